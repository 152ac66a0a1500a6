"""What a city's sources said, which its file keeps so that its places can be built again."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import Field

from tripwright.contracts.base import Contract, Point
from tripwright.contracts.money import Rates
from tripwright.guide.ingest.listings.listing import Listing, Text
from tripwright.guide.store.guide_file import Contents, Header, opened


class WikidataItem(Contract):
    sitelinks: int
    label: Text = None
    description: Text = None
    position: Point | None = None


class Records(Contract):
    live: dict[str, list[Listing]] = Field(default={})
    """By source. An update replaces these, and leaves the imported ones."""
    imported: list[Listing] = Field(default=[])
    items: dict[str, WikidataItem] = Field(default={})
    rates: Rates | None = None
    """For prices that are listed in dollars or euros."""


@dataclass(frozen=True)
class StoredCity:
    """The three lines of a city's file."""

    header: Header
    contents: Contents
    records: Records

    @classmethod
    def read(cls, path: Path) -> "StoredCity":
        with opened(path) as (header, lines):
            contents = Contents.model_validate_json(lines.readline())
            return cls(header, contents, Records.model_validate_json(lines.readline()))

    def with_header(self, **changes: object) -> "StoredCity":
        return replace(self, header=self.header.model_copy(update=changes))

    def with_records(self, **changes: object) -> "StoredCity":
        """Its contents stay as they were until it is built again."""
        return replace(self, records=self.records.model_copy(update=changes))

    def to_bytes(self) -> bytes:
        parts = (
            self.header.model_dump_json(),
            self.contents.model_dump_json(exclude_defaults=True),
            self.records.model_dump_json(exclude_defaults=True),
        )
        return "".join(f"{part}\n" for part in parts).encode()

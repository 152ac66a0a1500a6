"""A city's file: what its sources said, and the places that were built from that.

It has three lines of JSON, so that a reader stops at the part that it needs, and one rename
replaces them all together.
"""

import datetime as dt
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pydantic import Field

from tripwright.contracts.base import Contract, Point
from tripwright.contracts.money import Rates
from tripwright.contracts.places import City, Destination, Landmark, Place
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.listing import Listing

FORMAT = 1


class Header(Contract):
    format: int = FORMAT
    destination: Destination
    city: City
    edition: str
    """Of the code and the starter guide that built the places."""
    sights: int
    eateries: int
    fetched: dt.date | None = None
    missing: tuple[str, ...] = ()
    """The live sources that failed when it was fetched."""
    imports: tuple[str, ...] = ()


class Contents(Contract):
    places: list[Place]
    landmarks: list[Landmark]


class Item(Contract):
    """What Wikidata adds to a listing."""

    sitelinks: int
    label: str | None = None
    description: str | None = None
    position: Point | None = None


class Records(Contract):
    live: dict[str, list[Listing]] = Field(default={})
    """By source. An update replaces these, and leaves the imported ones."""
    imported: list[Listing] = Field(default=[])
    items: dict[str, Item] = Field(default={})
    rates: Rates | None = None
    """For prices that are listed in dollars or euros."""


@dataclass(frozen=True)
class Archive:
    header: Header
    contents: Contents
    records: Records

    def to_bytes(self) -> bytes:
        parts = (
            self.header.model_dump_json(),
            self.contents.model_dump_json(exclude_defaults=True),
            self.records.model_dump_json(exclude_defaults=True),
        )
        return "".join(f"{part}\n" for part in parts).encode()


def read_header(path: Path) -> Header:
    with _opened(path) as (header, _):
        return header


def read_contents(path: Path) -> tuple[Header, Contents]:
    with _opened(path) as (header, file):
        return header, Contents.model_validate_json(file.readline())


def read_archive(path: Path) -> Archive:
    with _opened(path) as (header, file):
        contents = Contents.model_validate_json(file.readline())
        return Archive(header, contents, Records.model_validate_json(file.readline()))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Header, BinaryIO]]:
    try:
        with path.open("rb") as file:
            first = json.loads(file.readline())
            if first["format"] > FORMAT:
                raise TripwrightError(
                    f"{path} was written by a newer Tripwright, in format {first['format']}. "
                    "Upgrade to read it."
                )
            yield Header.model_validate(first), file
    except OSError as error:
        raise TripwrightError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise TripwrightError(
            f"{path} is damaged. Move it away, then update or import that city again."
        ) from None

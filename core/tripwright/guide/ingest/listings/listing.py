"""What one source says about one place, before any of it is interpreted."""

import re
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from tripwright.contracts.base import Contract, Point

Kind = Literal[
    "see", "do", "buy", "eat", "drink", "hotel", "station", "port", "airport", "district"
]

WIKIVOYAGE = "Wikivoyage"
OPENSTREETMAP = "OpenStreetMap"
OWN_LIST = "Your own list"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff]")


def tidy(text: str, limit: int) -> str:
    """One line, with no control characters."""
    return " ".join(_CONTROL.sub(" ", text[:limit]).split())


class Listing(Contract):
    """Hours and prices stay as written, so that a stored listing gains from a better reader."""

    kind: Kind
    publisher: str
    source: str = Field(description="The address of the record.")
    as_of: str | None = Field(default=None, pattern=r"^\d{4}(-\d\d){0,2}$")
    name: str | None = Field(default=None, description="None where only Wikidata knows it.")
    local_name: str | None = None
    other_names: tuple[str, ...] = ()
    translations: str | None = Field(default=None, description="Its names in other languages.")
    district: str | None = None
    lat: float | None = Field(default=None, ge=-90, le=90)
    lon: float | None = Field(default=None, ge=-180, le=180)
    wikidata: str | None = None
    sitelinks: int | None = Field(default=None, ge=0)
    detail: int = Field(default=0, ge=0, description="How much trouble its mappers have taken.")
    billing: int = Field(default=0, ge=0, le=3, description="How much its page makes of it.")
    osm: str | None = None
    heading: str | None = Field(default=None, description="Such as Museums, or Budget.")
    description: str | None = None
    hours: str | None = None
    price: str | None = None
    minutes: int | None = Field(default=None, gt=0)
    tags: dict[str, str] = Field(default={}, description="In OpenStreetMap's vocabulary.")

    @property
    def names(self) -> list[str]:
        return [name for name in (self.name, self.local_name, *self.other_names) if name]

    @property
    def position(self) -> Point | None:
        return None if self.lat is None or self.lon is None else Point(lat=self.lat, lon=self.lon)


class Skipped(Contract):
    name: str
    reason: str = Field(description="A few words, shared by all that were left out for it.")


@dataclass
class Reading:
    listings: list[Listing] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append(Skipped(name=name, reason=reason))

    def extend(self, other: "Reading") -> None:
        self.listings += other.listings
        self.skipped += other.skipped

    @property
    def count(self) -> int:
        return len(self.listings) + len(self.skipped)

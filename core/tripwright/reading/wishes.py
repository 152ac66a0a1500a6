"""What has been said so far. Nothing here is a guess, and a later word replaces an earlier one."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

from tripwright.guide.store.gazetteer import Area, Match
from tripwright.reading.amounts import Amount
from tripwright.reading.dates import Span, When
from tripwright.reading.lengths import Length
from tripwright.reading.passage import Stance

DayOfTrip = int | When | None
"""A day's number, LAST_DAY, its date, or None for every day."""


@dataclass
class CityWish:
    typed: str
    matches: list[Match]
    days: int | None = None
    note: str | None = None


@dataclass
class Party:
    total: int | None = None
    adults: int | None = None
    companions: int = 0
    children: list[int | None] = field(default_factory=list)
    """Their ages, where given."""
    children_guessed: bool = False
    """Children were mentioned with no number."""
    plural: bool = False
    """Someone said "we" or "friends", and gave no number."""

    @property
    def counted(self) -> bool:
        return self.total is not None or bool(self.adults or self.companions or self.children)


@dataclass
class DayDetail:
    day: DayOfTrip
    fields: dict[str, Any]
    """Of a DayWish."""
    typed: str


@dataclass
class Booked:
    name: str
    time: dt.time
    day: DayOfTrip
    typed: str


@dataclass
class Wishes:
    amending: bool = False
    """The words change a plan, so a weekday is more likely one of its days than a new date."""
    any_language: bool = False
    """A model translates the words, so what looks familiar in them is wanted as a check on it."""
    cities: list[CityWish] = field(default_factory=list)
    either_city: bool = False
    area: Area | None = None
    unknown_city: str | None = None
    origin: str | None = None
    home: set[str] = field(default_factory=set)
    """The countries that the origin may be in."""
    span: Span | None = None
    span_typed: str = ""
    length: Length | None = None
    party: Party = field(default_factory=Party)
    budgets: list[Amount] = field(default_factory=list)
    unlimited: bool = False
    categories: dict[str, Stance] = field(default_factory=dict)
    places: dict[str, Stance] = field(default_factory=dict)
    place_days: dict[str, DayOfTrip] = field(default_factory=dict)
    diets: dict[str, Stance] = field(default_factory=dict)
    other_interests: list[str] = field(default_factory=list)
    bookings: list[Booked] = field(default_factory=list)
    details: list[DayDetail] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    """Fields of the request that need no further work, such as its pace."""
    notes: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)

"""A timetable as it was read: what is done each day, and when its words allow it to be."""

from dataclasses import dataclass, field
from typing import Literal

from tripwright.contracts.audit import Finding, Fix, Rule
from tripwright.contracts.base import Point
from tripwright.contracts.note import Note
from tripwright.contracts.places import Destination, Meal, Place
from tripwright.contracts.travel import Mode
from tripwright.domain.pace import OWN_MEAL_MINUTES
from tripwright.guide.store.city_guide import Guide
from tripwright.reading.amounts import Amount
from tripwright.text.clocks import PartOfDay
from tripwright_critic.trip import REWORK, fault

Light = Literal["dawn", "dusk"]

GLANCE_MINUTES = 10
WHOLE_DAY = PartOfDay(earliest=6 * 60, start=9 * 60, usual=9 * 60, end=22 * 60, latest=24 * 60 - 1)


@dataclass(kw_only=True)
class StatedWay:
    """What is said of the way to a stop."""

    modes: set[Mode] = field(default_factory=set)
    minutes: int | None = None
    price: Amount | None = None
    leaves: int | None = None


@dataclass(kw_only=True, eq=False)
class Activity:
    name: str
    written: str = ""
    line: int = 0
    depth: int = 0
    place: Place | None = None
    point: Point | None = None
    unknown: bool = False
    """It is somewhere, or something, that the guide lacks."""
    elsewhere: Destination | None = None
    meal: Meal | None = None
    snack: bool = False
    """Such as a breakfast with a price."""
    outside: bool = False
    light: Light | None = None
    """It is to be seen as the sun rises or sets."""
    in_passing: bool = False
    """It is suggested in another stop's description, and so needs no time of its own."""
    is_one_of_many: bool = False
    """It is in a long list of sights, of which not every one can be rushed."""
    unsure: bool = False
    """Its words may only mention it, so what would be a fault of it is listed as unchecked."""
    price: Amount | None = None
    length: int | None = None
    way: StatedWay = field(default_factory=StatedWay)
    said_start: int | None = None
    said_end: int | None = None
    earliest: int = WHOLE_DAY.earliest
    latest: int = WHOLE_DAY.latest
    """When it may start. The two are the same where an exact time is given."""
    waits: int = 0
    """How much longer it may wait for the doors to open."""
    usual: int = WHOLE_DAY.usual
    over_by: int = WHOLE_DAY.latest
    """The end of the part of the day that it is in."""
    start: int = 0
    end: int = 0
    """These two are set by `missing_times`."""

    @property
    def is_stop(self) -> bool:
        return bool(self.place or self.unknown or self.meal or self.snack)

    def fault(self, rule: Rule, message: Note, day: int, fix: Fix = REWORK) -> Finding:
        place_id = self.place.id if self.place else None
        return fault(rule, message, fix, day=day, stop=self.name, place_id=place_id)

    def is_part_of(self, other: "Activity") -> bool:
        """Or the same place, or its whole."""
        a, b = self.place, other.place
        return bool(a and b and (a.id in (b.id, b.part_of) or a.part_of == b.id))

    def take_in(self, other: "Activity") -> None:
        """Makes one visit of two mentions."""
        self.price, self.meal = self.price or other.price, self.meal or other.meal
        self.unsure &= other.unsure
        self.outside = self.outside and (other.outside or other.in_passing)

    @property
    def usual_minutes(self) -> int:
        if self.length or self.outside:
            return self.length or 2 * GLANCE_MINUTES
        return self.place.minutes if self.place else OWN_MEAL_MINUTES

    @property
    def least_minutes(self) -> int:
        """A hurried visit. One that has its own time may be as brief as its writer likes."""
        if self.in_passing:
            return 0
        share = 1 / 3 if self.said_start is not None else 2 / 3 if self.is_one_of_many else 1 / 2
        return self.length or max(round(self.usual_minutes * share), GLANCE_MINUTES * self.is_stop)

    @property
    def lacks_a_price(self) -> bool:
        free = self.place and not self.place.price.amount
        return self.is_stop and self.price is None and not free


@dataclass(kw_only=True)
class ReadDay:
    guide: Guide
    activities: list[Activity] = field(default_factory=list)
    stand_bys: list[Place] = field(default_factory=list)
    doubts: list[Activity] = field(default_factory=list)
    """Places that may be stops, and are listed as unchecked."""
    mentions: list[Activity] = field(default_factory=list)
    """Places that are named with no sign of a visit. An `unsure` one has a time beside it."""
    unchecked: list[Note] = field(default_factory=list)
    """On words that are neither a stop nor plainly something else."""

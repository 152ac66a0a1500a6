"""What every format shows of an item, and of the way to it. No format knows the kinds of item."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from tripwright.contracts import items
from tripwright.contracts.base import Point
from tripwright.contracts.money import Cost
from tripwright.contracts.places import Meal
from tripwright.contracts.travel import Leg, LegBasis, Ride
from tripwright.domain.money import written
from tripwright.render.phrases import capitalised, duration, price
from tripwright.render.text import counted, joined

_TIMED: dict[LegBasis, str] = {
    "distance": "",
    "streets": "timed along the streets",
    "lines": "at usual running times",
    "timetable": "by the timetable",
}


class Way:
    """A leg. Without an `origin`, directions start wherever the traveller is.

    It has no `length` where the position of either end is only a neighbour's.
    """

    def __init__(self, leg: Leg, origin: Point | None, *, is_measured: bool = True) -> None:
        self.leg, self.mode, self.cost, self.origin = leg, leg.mode, leg.cost, origin
        self.estimated = leg.basis in ("distance", "lines")
        distance = f", {leg.km:.1f} km" if leg.km >= 0.05 else ""
        self.length = duration(leg.minutes) + distance if is_measured else ""
        self.basis = _TIMED[leg.basis]
        self.rides = ", then ".join(map(_ride, leg.rides))

    def __str__(self) -> str:
        fare = price(self.cost) if self.cost.amount else ""
        facts = joined(joined(self.mode.capitalize(), self.length, by=" "), fare, self.basis)
        return joined(facts, self.rides, by=": ")


def _ride(ride: Ride) -> str:
    line = f"{ride.line} towards {ride.towards}" if ride.towards else ride.line
    return f"{line} from {ride.origin} to {ride.to} ({counted(ride.stops, 'stop')})"


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One row of a day. Its text is plain, and each format escapes it."""

    kind: str
    """Its style, and the category of its cost."""
    title: str
    start: dt.time
    end: dt.time | None = None
    text: str = ""
    event: str = ""
    """What identifies it in a calendar. Without this it is no event."""
    way: Way | None = None
    stop: int | None = None
    """Its index among its day's stops."""
    sign: str = ""
    """On its marker, at `point`. Without this it is not on the map."""
    point: Point | None = None
    position_is_known: bool = False
    in_guide: bool = False
    is_unlisted: bool = False
    """It is a place that the guide lacks, so its hours and position are unknown."""
    name: str = ""
    written: str = ""
    """What someone's itinerary called it, where that is not its name."""
    assumed: Collection[str] = ()
    """Which of its start, end and cost someone's itinerary did not give."""
    faults: Sequence[str] = ()
    unchecked: bool = False
    local_name: str = ""
    meal: Meal | None = None
    cost: Cost | None = None
    outside: bool = False
    has_hours: bool = False
    """It has doors that may be shut, unlike a meal of one's own choice or a look from outside."""
    hours: str = ""
    hours_are_estimated: bool = False
    booking: Literal["", "booked", "book ahead"] = ""
    pinned: bool = False
    past: bool = False
    """It was behind the party at the last edit."""
    cautions: Sequence[str] = ()
    fallback: str = ""
    source: str = ""
    website: str = ""

    @property
    def clocks(self) -> list[str]:
        given = {"start": self.start, "end": self.end}
        return [self._marked(key, f"{clock:%H:%M}") for key, clock in given.items() if clock]

    @property
    def span(self) -> str:
        return "–".join(self.clocks)

    @property
    def title_as_read(self) -> str:
        return joined(self.headline, self.written and f"(“{self.written}”)", by=" ")

    @property
    def price_as_read(self) -> str:
        cost = self.cost
        return self._marked("cost", written(cost) if cost.amount else "free") if cost else ""

    def _marked(self, key: str, text: str) -> str:
        return f"({text})" if key in self.assumed else text

    @property
    def headline(self) -> str:
        """For where there is room for one line. A pause's text says more than its title."""
        return self.title if self.sign else self.text or self.title

    @property
    def price_and_hours(self) -> str:
        hours = self.hours and self.hours + (" (estimated)" if self.hours_are_estimated else "")
        return capitalised(joined(price(self.cost) if self.cost else "", hours, by=" · "))

    @property
    def details(self) -> list[str]:
        """All that there is to know of it, as sentences."""
        facts = [self.way and f"Getting there: {self.way}", self.price_and_hours, self.booking]
        facts.append("not checked" if self.unchecked else "")
        sentences = (f"{capitalised(fact)}." for fact in facts if fact)
        return list(filter(None, [self.text, *sentences, *self.cautions, self.fallback]))


def entry_of(item: items.Item, day: int) -> Entry:
    """The item by itself. `DayView` adds what depends on the rest of its day."""
    match item:
        case items.Sight(outside=True):
            seen = replace(_listed(item, day), outside=True, has_hours=False, booking="")
            return replace(seen, title=f"{item.name}, from outside")
        case items.Sight() | items.MealOut():
            return _listed(item, day)
        case items.OwnMeal():
            return replace(_stop(item, day), title=item.name)
        case items.Unlisted():
            return _unlisted(item, day)
        case items.Rest():
            return _pause(item, "Rest")
        case items.FreeTime():
            return _pause(item, "Free time")
        case items.Journey():
            return replace(_pause(item, "Journey"), event=f"{day}/journey")
        case items.Block():
            return replace(_block(item), event=f"{day}/block/{item.start:%H%M}")
    assert_never(item)


def _listed(stop: items.BaseStop, day: int) -> Entry:
    return replace(_stop(stop, day), in_guide=True, position_is_known=True, has_hours=True)


def _unlisted(stop: items.Unlisted, day: int) -> Entry:
    """Its position is a neighbour's, and a cost of nothing may only mean that none was given."""
    cost = stop.cost if stop.cost.amount else None
    return replace(_stop(stop, day), is_unlisted=True, unchecked=True, point=None, cost=cost)


def _stop(stop: items.BaseStop, day: int) -> Entry:
    other = stop.fallback
    return Entry(
        kind=stop.kind,
        title=f"{stop.meal.capitalize()}: {stop.name}" if stop.meal else stop.name,
        start=stop.start,
        end=stop.end,
        text=stop.why,
        # A sight keeps its event when it moves, and a day's lunch when it is swapped.
        event=f"{day}/{stop.meal}" if stop.meal else ascii(stop.place_id or stop.name),
        point=stop,
        name=stop.name,
        local_name=stop.local_name if stop.local_name and stop.local_name != stop.name else "",
        meal=stop.meal,
        cost=stop.cost,
        hours_are_estimated=stop.hours.basis == "estimated",
        booking="booked" if stop.booked else "book ahead" if stop.book_ahead else "",
        pinned=stop.pinned,
        cautions=[caution.text for caution in stop.cautions],
        fallback=f"If it is shut: {other.name}, {other.walk_minutes} min on foot." if other else "",
        source=stop.source,
        website=stop.website or "",
    )


def _pause(pause: items.BasePause, title: str) -> Entry:
    return Entry(kind="pause", title=title, start=pause.start, end=pause.end, text=pause.note.text)


def _block(block: items.Block) -> Entry:
    """It is called what the traveller called it, such as "nap"."""
    if not (what := block.note.fields.get("what")):
        return _pause(block, "Your own plans")
    place = f"at {block.at.name}" if block.at else ""
    unsaid = block.meal and block.meal not in str(what).casefold()
    title = joined(capitalised(str(what)), place, f"(as {block.meal})" if unsaid else "", by=" ")
    return replace(_pause(block, title), text="")

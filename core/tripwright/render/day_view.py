"""A day as entries in order: where it starts, its stops and pauses, and where it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile
from zoneinfo import ZoneInfoNotFoundError

from opening_hours import ParserError  # type: ignore[attr-defined]

from tripwright.contracts.audit import Audit
from tripwright.contracts.base import Point
from tripwright.contracts.items import BaseStop, Block, FreeTime, Item
from tripwright.contracts.note import WORDS
from tripwright.contracts.places import Landmark
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import DAY_BREAK, MINUTES_A_DAY, hhmm, to_clock, to_minutes
from tripwright.domain.hours import windows_at
from tripwright.render.entries import Entry, Way, entry_of
from tripwright.render.phrases import long_date
from tripwright.render.text import joined, listed
from tripwright.text.names import fold


class DayView:
    def __init__(self, plan: Plan, day: Day, number: int) -> None:
        self.number, self.date, self.timezone = number, day.date, day.timezone
        self.title, self.city = day.title, day.city
        self.label = joined(f"Day {number}", long_date(day.date), day.city, by=" · ")
        self.start_at, self.end_at = day.start_at, day.end_at
        self.notes = [note.text for note in day.notes]
        self.resumes = day.resumes
        self.entries = list(_entries(plan, day, number))
        self.stops = [entry for entry in self.entries if entry.stop is not None]


def _entry(plan: Plan, item: Item, day: Day, number: int) -> Entry:
    entry = replace(entry_of(item, number), past=_is_behind(item, day))
    is_borrowed = plan.author == "other" or plan.adopted is not None
    if is_borrowed and isinstance(item, FreeTime) and item.note.code == WORDS:
        # The itinerary's words say better what it is, such as "Train to Nara".
        entry = replace(entry, title=entry.text, text="")
    # A repair's names, times and prices are Tripwright's, whatever the itinerary gave.
    if plan.author == "other":
        entry = replace(entry, assumed=item.assumed, written=_other_name(item))
    return _audited(entry, plan.audit, number) if plan.audit and entry.name else entry


def _other_name(item: Item) -> str:
    if not isinstance(item, BaseStop):
        return ""
    written, name = fold(item.written), fold(item.name)
    return "" if written in name or name in written else item.written


def _audited(entry: Entry, audit: Audit, number: int) -> Entry:
    this = (number, entry.name)
    faults = [each.message.text for each in audit.findings if (each.day, each.stop) == this]
    doubts = (each.fields for each in audit.notes if each.topic == "unchecked")
    is_doubted = any((each.get("day"), each.get("stop")) == this for each in doubts)
    return replace(entry, faults=faults, unchecked=(entry.unchecked or is_doubted) and not faults)


def _is_behind(item: Item, day: Day) -> bool:
    if isinstance(item, BaseStop):
        return item.past
    return day.resumes is not None and to_minutes(item.end) <= to_minutes(day.resumes)


def _in_order(day: Day) -> Iterator[Item]:
    """The stops in the plan's order, which a faulty plan's times may not follow, with pauses."""
    pauses = sorted(day.pauses, key=_start)
    for stop in day.stops:
        while pauses and _start(pauses[0]) < _start(stop):
            yield pauses.pop(0)
        yield stop
    yield from pauses


def _entries(plan: Plan, day: Day, number: int) -> Iterator[Entry]:
    """The traveller's own hours before the outing, or after it, are no part of its route."""
    items = list(_in_order(day))
    before = list(takewhile(_is_apart, items))
    outing = items[len(before) :]
    after: list[Item] = []
    while outing and _is_apart(outing[-1]) and _back(day, outing[:-1]) <= _start(outing[-1]):
        after.insert(0, outing.pop())
    yield from (_entry(plan, item, day, number) for item in before)
    yield from _outing(plan, day, number, outing) if outing else ()
    yield from (_entry(plan, item, day, number) for item in after)


def _is_apart(item: Item) -> bool:
    return isinstance(item, Block) and item.leg is None


def _start(item: Item) -> int:
    return to_minutes(item.start)


def _back(day: Day, items: Sequence[Item]) -> int:
    return to_minutes(items[-1].end) + (day.return_leg.minutes if day.return_leg else 0)


def _outing(plan: Plan, day: Day, number: int, items: Sequence[Item]) -> Iterator[Entry]:
    if day.start_at:
        start = _base("Start from", day.start_at, "S", _sets_off(items[0]))
        is_elsewhere = day.resumes_at not in (None, day.start_at)
        yield replace(start, past=is_elsewhere or _is_behind(items[0], day))
    here: Point | None = day.start_at
    indices = count()
    resumes_at, is_placed = day.resumes_at, True
    for item in items:
        entry = _entry(plan, item, day, number)
        if resumes_at and not entry.past:
            here, resumes_at, is_placed = resumes_at, None, True
        if isinstance(item, BaseStop):
            is_placed = is_placed and not entry.is_unlisted
            index, way = next(indices), _way(item.leg, here, is_measured=is_placed)
            hours = _hours_that_day(plan, day, item) if entry.in_guide and entry.has_hours else ""
            entry = replace(entry, stop=index, sign=str(index + 1), way=way, hours=hours)
            here, is_placed = item if entry.in_guide else None, is_placed or entry.in_guide
        elif isinstance(item, Block) and item.at:
            entry = replace(
                entry,
                kind="base",
                point=item.at,
                in_guide=True,
                way=_way(item.leg, here, is_measured=is_placed),
                sign=_sign(day, item.at),
                name=item.at.name,
            )
            here, is_placed = item.at, True
        yield entry
    if leg := day.return_leg:
        arrival = _base("Arrive at", day.end_at, _sign(day, day.end_at), _back(day, items))
        yield replace(arrival, way=Way(leg, resumes_at or here, is_measured=is_placed))


def _way(leg: Leg | None, origin: Point | None, *, is_measured: bool) -> Way | None:
    """A fare is always shown, since the total counts it."""
    if leg and (leg.cost.amount or (leg.minutes and is_measured)):
        return Way(leg, origin, is_measured=is_measured)
    return None


def _sign(day: Day, base: Landmark | None) -> str:
    return "S" if base == day.start_at else "E"


def _sets_off(first: Item) -> int:
    lead = first.leg.minutes if isinstance(first, BaseStop | Block) and first.leg else 0
    return _start(first) - lead


def _base(verb: str, place: Landmark | None, sign: str, minutes: int) -> Entry:
    name = place.name if place else "your base"
    title, start = f"{verb} {name}", to_clock(minutes)
    return Entry(
        kind="base", title=title, start=start, sign=sign, point=place, name=name, in_guide=True
    )


def _hours_that_day(plan: Plan, day: Day, stop: BaseStop) -> str:
    """Such as "open 09:00–17:00"."""
    cities = plan.request.destinations
    country = next((city for city in cities if city.name == day.city), cities[0]).country
    try:
        windows = windows_at(stop.hours.value, country, day.timezone, stop.lat, stop.lon, day.date)
    except (ParserError, ZoneInfoNotFoundError, ValueError, OSError):
        return f"open {stop.hours.value}"
    if not windows:
        return "closed that day"
    if windows[0][1] - windows[0][0] >= MINUTES_A_DAY:
        return "always open"
    # A window that runs through the small hours has been cut there, and would mislead.
    if windows[0][0] == DAY_BREAK or windows[-1][1] == DAY_BREAK + MINUTES_A_DAY:
        return f"open {stop.hours.value}"
    hours = listed(f"{hhmm(opens)}–{hhmm(closes)}" for opens, closes in windows)
    # A street that is wished for late at night must not look shut.
    start, end = to_minutes(stop.start), to_minutes(stop.end)
    unusual = stop.hours.advisory and not any(a <= start and end <= b for a, b in windows)
    return f"usually visited {hours}" if unusual else f"open {hours}"

"""A day as entries in order: where it starts, its stops and pauses, and where it ends."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from zoneinfo import ZoneInfoNotFoundError

from opening_hours import ParserError  # type: ignore[attr-defined]

from tripwright.contracts.base import Point
from tripwright.contracts.items import BaseStop, Item
from tripwright.contracts.places import Landmark
from tripwright.contracts.plan import Day, Plan
from tripwright.domain.clock import DAY_BREAK, MINUTES_A_DAY, hhmm, to_clock, to_minutes
from tripwright.domain.hours import windows_at
from tripwright.render.entries import Entry, Way, entry_of
from tripwright.render.text import listed


class DayView:
    def __init__(self, plan: Plan, day: Day, number: int) -> None:
        self.number, self.date, self.timezone = number, day.date, day.timezone
        self.title, self.city = day.title, day.city
        self.start_at, self.end_at = day.start_at, day.end_at
        self.notes = [note.text for note in day.notes]
        self.entries = list(_entries(plan, day, number))
        self.stops = [entry for entry in self.entries if entry.stop is not None]


def _in_order(day: Day) -> Iterator[Item]:
    """The stops in the plan's order, which a faulty plan's times may not follow, with pauses."""
    pauses = sorted(day.pauses, key=lambda pause: to_minutes(pause.start))
    for stop in day.stops:
        while pauses and to_minutes(pauses[0].start) < to_minutes(stop.start):
            yield pauses.pop(0)
        yield stop
    yield from pauses


def _entries(plan: Plan, day: Day, number: int) -> Iterator[Entry]:
    if not (items := list(_in_order(day))):
        return
    if day.start_at:
        yield _base("Start from", day.start_at, "S", _sets_off(items[0]))
    here: Point | None = day.start_at
    indices = count()
    for item in items:
        entry = entry_of(item, number)
        if isinstance(item, BaseStop):
            index, leg = next(indices), item.leg
            way = Way(leg, here) if leg and (leg.minutes or leg.cost.amount) else None
            hours = _hours_that_day(plan, day, item) if entry.in_guide else ""
            entry = replace(entry, stop=index, sign=str(index + 1), way=way, hours=hours)
            here = item if entry.in_guide else None
        yield entry
    if leg := day.return_leg:
        sign = "S" if day.end_at == day.start_at else "E"
        arrival = _base("Arrive at", day.end_at, sign, to_minutes(items[-1].end) + leg.minutes)
        yield replace(arrival, way=Way(leg, here))


def _sets_off(first: Item) -> int:
    lead = first.leg.minutes if isinstance(first, BaseStop) and first.leg else 0
    return to_minutes(first.start) - lead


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
    return f"open {listed(f'{hhmm(opens)}–{hhmm(closes)}' for opens, closes in windows)}"

"""What an itinerary's days hold, with what the findings, the wishes and an edit ask of each."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tripwright.contracts.audit import Finding
from tripwright.contracts.base import Point
from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import (
    BaseStop,
    Block,
    FreeTime,
    Journey,
    Pause,
    Sight,
    Stop,
    Unlisted,
)
from tripwright.contracts.places import Meal, Place
from tripwright.contracts.plan import Day
from tripwright.contracts.wishes import PartOfDay
from tripwright.domain.clock import DAY_BREAK, MINUTES_A_DAY, span, to_minutes
from tripwright.domain.hours import Window
from tripwright.domain.pace import visit_minutes
from tripwright.domain.tolerances import OUTSIDE_MINUTES
from tripwright.text.clocks import PARTS_OF_DAY
from tripwright.travel.table import spot
from tripwright_synthesizer.frames import GRID, DayFrame, round_up
from tripwright_synthesizer.inputs import Inputs, from_outside
from tripwright_synthesizer.pause_writer import blocks
from tripwright_synthesizer.windows import lengths, until_closing

GLANCE_MINUTES = 15
ANY_TIME = (DAY_BREAK, MINUTES_A_DAY + DAY_BREAK - 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class Entry:
    """A stop or a pause, and when it would like to be."""

    item: Stop | Pause
    day: int
    start: int
    minutes: int
    least: int
    """The fewest minutes that are worth going for."""
    candidate: Candidate | None = None
    at: Point | None = None
    """Without this, it is wherever its neighbours are."""
    faults: tuple[Finding, ...] = ()
    floats: bool = False
    """It has left its slot, and takes its time from its new neighbours."""
    only_on: int | None = None
    starts: Window | None = None
    """When a wish, a booking or an edit says that it must start."""
    owed: bool = False
    """Without it there is no plan."""
    ticket_alone: bool = False
    """To save money, it does without whatever made its stated price the higher."""

    @property
    def stop(self) -> Stop | None:
        return self.item if isinstance(self.item, BaseStop) else None

    @property
    def place(self) -> Place | None:
        return self.candidate.place if self.candidate else None

    @property
    def name(self) -> str:
        return self.item.name if isinstance(self.item, BaseStop) else self.item.note.text

    @property
    def meal(self) -> Meal | None:
        return self.stop.meal if self.stop else None

    @property
    def is_sight(self) -> bool:
        return isinstance(self.item, Sight)

    @property
    def is_appointment(self) -> bool:
        """A class or a table that the guide lacks may well be booked for its stated time."""
        return isinstance(self.item, Unlisted) and "start" not in self.item.assumed


def written_entries(day: Day, frame: DayFrame, inputs: Inputs) -> list[Entry]:
    """One for each stop, in the order of `day.stops`."""
    findings = [each for each in inputs.job.findings if each.day == frame.number]
    entries = []
    for stop, own in zip(day.stops, _own_positions(day), strict=True):
        entry = entry_for(stop, frame, inputs)
        faults = tuple(each for each in findings if each.stop == stop.name)
        entry = _unsqueezed(replace(entry, at=entry.at or own, faults=faults), findings, inputs)
        entries.append(as_wished(entry, frame, inputs))
    return entries


def _own_positions(day: Day) -> list[Point | None]:
    """None for each stop that is where a place of the guide is, since it may be borrowed."""
    taken = [*(stop for stop in day.stops if stop.place_id), day.start_at, day.end_at]
    known = {spot(each) for each in taken if each}
    return [None if spot(stop) in known else stop for stop in day.stops]


def _unsqueezed(entry: Entry, findings: Sequence[Finding], inputs: Inputs) -> Entry:
    """A length that nobody gave may have been squeezed to nothing by one of the day's faults."""
    crowded = any(each.rule in ("legs", "pace") for each in findings)
    if not (entry.place and "end" in entry.item.assumed and (entry.faults or crowded)):
        return entry
    usual = visit_minutes(entry.place, inputs.pace)
    least = max(entry.least, round_up(usual // 2))
    return replace(entry, minutes=max(entry.minutes, usual if entry.faults else least), least=least)


def entry_for(stop: Stop, frame: DayFrame, inputs: Inputs) -> Entry:
    candidate = inputs.candidates.get(stop.place_id or "")
    if candidate and isinstance(stop, Sight) and stop.outside:
        candidate = from_outside(candidate)
    start, end = span(stop.start, stop.end)
    minutes = max(end - start, GRID)
    usual = candidate.place.minutes if candidate else minutes
    return Entry(
        item=stop,
        day=frame.number,
        start=start,
        minutes=minutes,
        least=min(minutes, max(round_up(usual // 2), GLANCE_MINUTES)),
        candidate=candidate,
        at=candidate.place if candidate else None,
    )


def as_wished(entry: Entry, frame: DayFrame, inputs: Inputs) -> Entry:
    if entry.meal and (times := frame.wished.meals.get(entry.meal)):
        entry = replace(entry, starts=times)
    if not (place := entry.place):
        return entry
    if place.id in inputs.outside:
        entry = _lasting(entry, min(entry.minutes, OUTSIDE_MINUTES))
    if place.id in inputs.lengths:
        entry = replace(_lasting(entry, inputs.lengths[place.id]), least=lengths(place, inputs)[-1])
    return _as_fixed(entry, place, frame, inputs)


def _as_fixed(entry: Entry, place: Place, frame: DayFrame, inputs: Inputs) -> Entry:
    """With the day and the time that a wish or a booking gives it."""
    for wish in inputs.constraints.visit_times:
        if wish not in inputs.before.visit_times and inputs.find(wish.name or "") == place:
            entry = replace(entry, starts=starts_at(wish.when), only_on=wish.day)
    if booking := inputs.booked.get(place.id):
        minutes = until_closing(place, entry.minutes, frame, inputs)
        entry = replace(_lasting(entry, minutes), starts=starts_at(booking.time))
    if place.id in inputs.owed:
        entry = replace(entry, owed=True, only_on=inputs.owed[place.id] or entry.only_on)
    return entry


def starts_at(when: dt.time | PartOfDay) -> Window:
    if isinstance(when, str):
        return PARTS_OF_DAY[when].earliest, PARTS_OF_DAY[when].latest
    return to_minutes(when), to_minutes(when)


def _lasting(entry: Entry, minutes: int) -> Entry:
    return replace(entry, minutes=minutes, least=min(entry.least, minutes))


def own_hours(frame: DayFrame) -> Iterator[Entry]:
    for block in (block for own in frame.engagements for block in blocks(own)):
        entry = _pause(block, frame)
        yield replace(entry, least=entry.minutes, starts=starts_at(block.start), owed=True)


def written_pauses(day: Day, frame: DayFrame) -> Iterator[Entry]:
    """Free time that the planner wrote only followed from the rest, and wishes give the blocks."""
    for pause in day.pauses:
        if isinstance(pause, Block | FreeTime) and pause.note.topic == "pause":
            continue
        entry = _pause(pause, frame)
        # What opens or ends a day at a stated time may be an arrival or a flight.
        if "start" in pause.assumed or not day.stops:
            yield entry
        elif entry.start < to_minutes(day.stops[0].start):
            yield replace(entry, starts=(entry.start, ANY_TIME[1]))
        elif entry.start > to_minutes(day.stops[-1].start):
            yield replace(entry, starts=(ANY_TIME[0], entry.start))
        else:
            yield entry


def _pause(pause: Pause, frame: DayFrame) -> Entry:
    start, end = span(pause.start, pause.end)
    least = (
        end - start
        if isinstance(pause, Journey)
        else min(end - start, round_up((end - start) // 2))
    )
    return Entry(item=pause, day=frame.number, start=start, minutes=end - start, least=least)

"""The legs of a day whose entries are in a given order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tripwright.contracts.base import Point
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg, Mode
from tripwright.domain.clock import span, to_minutes
from tripwright.domain.tolerances import BETWEEN_CITIES_KM
from tripwright.travel.table import Spot, Way, spot
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import Entry
from tripwright_synthesizer.prices import Purse
from tripwright_synthesizer.transport import Style, habits_of, legs_of

# Nobody hails a taxi for less, however late.
STROLL_KM = 1


class Call(NamedTuple):
    entry: Entry
    at: Point
    way: Way | None
    start: int = 0
    minutes: int = 0

    @property
    def way_minutes(self) -> int:
        return self.way.minutes if self.way else 0


class DayWays:
    def __init__(self, inputs: Inputs, frame: DayFrame, written: Day, purse: Purse) -> None:
        self._table, self._frame = inputs.tables[frame.stay], frame
        self._walks_little = bool(frame.wished.longest_walk or frame.pace.avoids_strenuous)
        self._habits = habits_of(inputs, purse)
        self.start_at, self.end_at = inputs.day_ends(frame)
        self.written: dict[tuple[Spot, Spot], Leg] = {}
        """The legs with no finding against them."""
        faulted = {f.stop for f in inputs.job.findings if (f.rule, f.day) == ("legs", frame.number)}
        for origin, target, leg in legs_of(written):
            if getattr(target, "name", None) not in faulted:
                self.written.setdefault((spot(origin), spot(target)), leg)
        self._chosen: dict[tuple[Spot, Spot, Style], Way] = {}
        self.between_cities: dict[tuple[Spot, Spot], int] = {}
        """The minutes that a day trip leaves for its way out or back, which are taken on trust."""
        is_away = frame.city.id != inputs.cities[0].id
        for a, b in pairwise(written.stops if is_away else ()):
            if (ride := self.written.get((spot(a), spot(b)))) and ride.km > BETWEEN_CITIES_KM:
                gap = to_minutes(b.start) - span(a.start, a.end)[1]
                self.between_cities[spot(a), spot(b)] = max(min(gap, ride.minutes), 0)

    def route(self, entries: Sequence[Entry], style: Style) -> tuple[list[Call], Way | None]:
        """With the way back. The quick style is only for the legs that are short of time."""
        usual: Style = "usual" if style == "quick" else style
        calls: list[Call] = []
        here: Point | None = self.start_at
        for entry, there in zip(entries, self._positions(entries, style), strict=True):
            way = None
            if here and entry.stop:
                way = self._stated_ride(entry, here, there) or self.way(here, there, usual)
                if _calls_for_haste(calls, entry, way):
                    way = self.way(here, there, style)
            calls.append(Call(entry, there, way))
            here = there if entry.stop else here
        return calls, self._way_back(calls, usual)

    def _way_back(self, calls: Sequence[Call], style: Style) -> Way | None:
        last = next((call.at for call in reversed(calls) if call.entry.stop), None)
        return self.way(last, self.end_at, style) if last and self.end_at else None

    def _stated_ride(self, entry: Entry, origin: Point, target: Point) -> Way | None:
        """To or from a stop of unknown position, it has no length but still has its fare."""
        leg = entry.stop.leg if entry.stop and not entry.floats else None
        if leg and not leg.km and spot(origin) == spot(target) and leg.mode in self._habits.modes:
            return self._table.estimate(0, leg.mode)
        return None

    def _positions(self, entries: Sequence[Entry], style: Style) -> list[Point]:
        """Where the party is for each. One with no place of its own is before or after the leg."""
        placed = [(at, entry.at) for at, entry in enumerate(entries) if entry.at]
        here: Point = self.start_at or (placed[0][1] if placed else self.end_at or self._table.city)
        points = [here] * len(entries)
        done = -1
        for index, there in placed:
            first = self._after_the_leg(entries, done, index, self.way(here, there, style).minutes)
            points[done + 1 : index + 1] = [here] * (first - done - 1) + [there] * (
                index + 1 - first
            )
            here, done = there, index
        points[done + 1 :] = [here] * (len(entries) - done - 1)
        return points

    def _after_the_leg(
        self, entries: Sequence[Entry], origin: int, target: int, needed: int
    ) -> int:
        """The stop that the leg leads to: the last with time for it, or else the one with most."""
        first = max(origin, 0)
        gaps = {
            at: min(b.start - a.start - a.minutes, needed) if not (a.floats or b.floats) else needed
            for at, (a, b) in enumerate(pairwise(entries[first : target + 1]), first + 1)
            if b.stop
        }
        return max(reversed(gaps), key=gaps.__getitem__, default=target)

    def way(self, origin: Point, target: Point, style: Style) -> Way:
        key = spot(origin), spot(target), style
        if key not in self._chosen:
            way = self._table.way(origin, target, self._mode(origin, target, style))
            self._chosen[key] = replace(way, minutes=self.between_cities.get(key[:2], way.minutes))
        return self._chosen[key]

    def can_be_walked(self, ways: Sequence[Way]) -> bool:
        """By a party that has said how far it can walk."""
        frame, longest = self._frame, max((w.minutes for w in ways if w.mode == "walk"), default=0)
        if self._walks_little and longest > frame.pace.max_walk_leg:
            return False
        return not frame.wished.daily_km or sum(w.walk_minutes for w in ways) <= frame.max_walk

    def _mode(self, origin: Point, target: Point, style: Style) -> Mode:
        if spot(origin) == spot(target):
            return "walk"
        leg = self.written.get((spot(origin), spot(target)))
        # A longer walk than we would plan is the traveller's own choice.
        if leg and leg.mode == "walk" and not self._walks_little and style == "usual":
            return "walk"
        ways = {mode: self._table.way(origin, target, mode) for mode in self._habits.modes}
        hop = self._habits.choose(ways.values(), self._table.city, style, leg.mode if leg else None)
        return next(mode for mode in ways if mode == hop.mode)


def _calls_for_haste(earlier: Sequence[Call], entry: Entry, way: Way) -> bool:
    if not earlier or way.km <= STROLL_KM:
        return False
    before = earlier[-1].entry
    gap = entry.start - before.start - before.minutes
    return gap < way.minutes or before.floats or entry.floats

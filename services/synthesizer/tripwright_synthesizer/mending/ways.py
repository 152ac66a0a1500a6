"""The legs of a day whose entries are in a given order."""

from collections.abc import Sequence
from itertools import pairwise

from tripwright.contracts.base import Point
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg, Mode
from tripwright.travel.table import Spot, Way, spot
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import Entry
from tripwright_synthesizer.prices import Purse
from tripwright_synthesizer.transport import Style, habits_of, legs_of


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

    def positions(self, entries: Sequence[Entry], style: Style) -> list[Point]:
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
            self._chosen[key] = self._table.way(origin, target, self._mode(origin, target, style))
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

"""Times for a day whose entries are in a given order, as near as can be to those written."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tripwright.contracts.items import Unlisted
from tripwright.contracts.plan import Day
from tripwright.domain.clock import span
from tripwright.domain.hours import Window
from tripwright.travel.table import Way
from tripwright_synthesizer.frames import DayFrame, round_down, round_up
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import ANY_TIME, Entry
from tripwright_synthesizer.mending.hours import DayHours, clipped
from tripwright_synthesizer.mending.ways import Call, DayWays
from tripwright_synthesizer.prices import Purse
from tripwright_synthesizer.transport import Style

# The upset that a change causes, for making it at all and then for each minute.
ANY_CHANGE, SHIFTED, CUT_SHORT, TRAVELLED = 10, 1, 1.5, 1.2
A_TAXI = 60
# A time that nobody gave, or that is lost anyway, matters less. One that may be booked, more.
ASSUMED, FLOATING, APPOINTMENT = 0.3, 0.15, 10
# The trip's first morning and last evening may be needed for the journey.
LONGER_DAY, LONGER_TRIP = 0.3, 1
NO_END = 2 * ANY_TIME[1]


class Effort(NamedTuple):
    """How much may give way."""

    shares: tuple[float, ...]
    """Of its length, the least that each entry keeps. Each is tried, in rising order."""
    hurried: bool = False
    """The quickest way may be taken where the usual one is too slow."""
    loose: bool = False
    """Appointments may move."""
    thrifty: bool = False
    """Every leg goes the cheapest way."""


GENTLE = Effort((0.8, 1))
FIRM = Effort((0, 0.6, 0.8, 1))
HURRIED = FIRM._replace(hurried=True)
LOOSE = HURRIED._replace(loose=True)


class Room(NamedTuple):
    least: int
    starts: list[Window]


class Timed(NamedTuple):
    calls: list[Call]
    way_back: Way | None
    upset: float

    @property
    def entries(self) -> list[Entry]:
        return [call.entry for call in self.calls]


class DayTimer:
    def __init__(self, inputs: Inputs, frame: DayFrame, written: Day) -> None:
        self.frame, self.written = frame, written
        self.purse = Purse.of(inputs, frame.city)
        self.hours, self.ways = DayHours(inputs, frame), DayWays(inputs, frame, written, self.purse)
        self.is_thrifty = False
        spans = [span(each.start, each.end) for each in (*written.stops, *written.pauses)]
        self._span = min((a for a, _ in spans), default=0), max((b for _, b in spans), default=0)
        self._edges = frame.number == 1, frame.number == inputs.request.days

    def time(self, entries: Sequence[Entry], effort: Effort) -> Timed | None:
        """With the least upset, or None if they cannot be had in that order."""
        for style in self._styles(effort):
            calls, back = self.ways.route(entries, style)
            ways = [*filter(None, [*(call.way for call in calls), back])]
            if not self.ways.can_be_walked(ways):
                continue
            fits = (
                Timed(fit, back, self._upset(fit, ways)) for fit in self._fits(calls, back, effort)
            )
            if best := min(fits, key=lambda each: each.upset, default=None):
                return best
        return None

    def _fits(self, calls: list[Call], back: Way | None, effort: Effort) -> Iterator[list[Call]]:
        """Where time is short, what follows may be later or what comes before may be sooner."""
        for share in effort.shares:
            if (room := self._room(calls, back, share, effort)) is None:
                return  # Longer visits will not fit either.
            yield (later := self._fit(calls, room, back, [call.entry.start for call in calls]))
            sooner = [call.entry.start for call in calls]
            for at in reversed(range(len(calls) - 1)):
                last = sooner[at + 1] - calls[at + 1].way_minutes - room[at].least
                sooner[at] = sooner[at] if sooner[at] <= last else round_down(last)
            if any(call.start != call.entry.start for call in later):
                yield self._fit(calls, room, back, sooner)

    def _styles(self, effort: Effort) -> Iterator[Style]:
        thrifty = self.is_thrifty or effort.thrifty
        yield "thrifty" if thrifty else "usual"
        if self.frame.wished.daily_km:
            yield "light_on_feet"
        if effort.hurried and not thrifty:
            yield "quick"

    def _room(
        self, calls: list[Call], back: Way | None, share: float, effort: Effort
    ) -> list[Room] | None:
        """Working back from the end, the starts that leave time for all that follows."""
        room: list[Room] = []
        due = NO_END
        for call in reversed(calls):
            least = _least(call.entry, share, effort)
            possible = clipped(self._starts(call, least, back, effort), (0, due - least))
            if not (starts := _round_times(possible, call.entry)):
                return None
            room.append(Room(least, starts))
            due = starts[-1][1] - call.way_minutes
        return room[::-1]

    def _fit(
        self, calls: list[Call], room: list[Room], back: Way | None, wishes: list[int]
    ) -> list[Call]:
        timed: list[Call] = []
        for at, (call, (least, starts), wish) in enumerate(zip(calls, room, wishes, strict=True)):
            before = timed[-1] if timed else None
            free = before.start + before.minutes + call.way_minutes if before else 0
            if call.entry.floats:
                wish = self._between(call, before, calls[at + 1 : at + 2])
            start = _nearest(clipped(starts, (free, NO_END)), wish)
            timed.append(call._replace(start=start, minutes=least))
        ends = [*(call.start - call.way_minutes for call in timed[1:]), NO_END]
        return [self._lengthened(*each, back) for each in zip(timed, ends, strict=False)]

    def _starts(self, call: Call, minutes: int, back: Way | None, effort: Effort) -> list[Window]:
        entry, hours = call.entry, self.hours
        own = ANY_TIME if effort.loose and not entry.place else hours.sensible(entry, minutes)
        if entry.is_appointment and not (
            effort.loose or entry.faults or entry.starts or entry.floats
        ):
            own = entry.start, entry.start
        wished = hours.wished(entry, call.way_minutes, minutes + (back.minutes if back else 0))
        return clipped(hours.open(entry, minutes), own, wished)

    def _between(self, call: Call, before: Call | None, after: Sequence[Call]) -> int:
        """For one that floats, the start nearest its written one that leaves its neighbours be."""
        entry, wish = call.entry, call.entry.start
        for each in after:
            wish = min(wish, round_down(each.entry.start - each.way_minutes - entry.minutes))
        if before:
            wish = max(wish, round_up(before.start + before.entry.minutes + call.way_minutes))
        # It would rather be in time for its whole length.
        whole = self.hours.open(entry, entry.minutes)
        return _nearest(whole, wish) if whole else wish

    def _lengthened(self, call: Call, end: int, back: Way | None) -> Call:
        """To as much of its own length as the next leg, the doors and the day's end leave it."""
        room = end - call.start
        most = call.entry.minutes if call.entry.minutes <= room else round_down(room)
        for minutes in range(most, call.minutes, -5):
            wished = self.hours.wished(call.entry, 0, minutes + (back.minutes if back else 0))
            if clipped(self.hours.open(call.entry, minutes), wished, (call.start, call.start)):
                return call._replace(minutes=minutes)
        return call

    def _upset(self, calls: Sequence[Call], ways: Sequence[Way]) -> float:
        upset = TRAVELLED * sum(way.minutes for way in ways) + sum(map(_upset_to, calls))
        upset += A_TAXI * sum(way.mode == "taxi" for way in ways)
        if calls and self._span[1]:
            over = (
                self._span[0] - calls[0].start,
                calls[-1].start + calls[-1].minutes - self._span[1],
            )
            for minutes, is_edge in zip(over, self._edges, strict=True):
                upset += max(minutes, 0) * (LONGER_TRIP if is_edge else LONGER_DAY)
        return upset


def _least(entry: Entry, share: float, effort: Effort) -> int:
    stated = isinstance(entry.item, Unlisted) and "end" not in entry.item.assumed
    if stated and not (effort.loose or entry.faults):
        return entry.minutes
    return min(max(round_up(round(entry.minutes * share)), entry.least), entry.minutes)


def _round_times(starts: Sequence[Window], entry: Entry) -> list[Window]:
    """Those on the grid, and any odd minute that was written or wished for."""
    grid = [(round_up(a), round_down(b)) for a, b in starts if round_up(a) <= b]
    own = (clipped(starts, (time, time)) for time in (entry.start, *(entry.starts or ())))
    return sorted([*grid, *chain(*own)], key=lambda each: each[1])


def _nearest(starts: Sequence[Window], wish: int) -> int:
    """The wish itself, or else a round time where there is one."""
    if any(first <= wish <= last for first, last in starts):
        return wish
    nearest = (min(max(wish, round_up(first)), last) for first, last in starts)
    return min(nearest, key=lambda time: abs(time - wish))


def _upset_to(call: Call) -> float:
    entry = call.entry
    shift, cut = abs(call.start - entry.start), entry.minutes - call.minutes
    weight = (
        APPOINTMENT if entry.is_appointment else ASSUMED if "start" in entry.item.assumed else 1
    )
    shifted = (ANY_CHANGE + SHIFTED * shift) * (FLOATING if entry.floats else weight)
    # The first few minutes are hardly missed.
    shortened = ANY_CHANGE + CUT_SHORT * cut * (1 + 3 * cut / max(entry.minutes, 1))
    return shifted * bool(shift) + shortened * bool(cut)

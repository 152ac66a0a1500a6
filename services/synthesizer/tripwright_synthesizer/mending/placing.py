"""The trip as it stands, and finding a place in it for an entry that has none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from tripwright.contracts.items import Block, Unlisted
from tripwright.domain.clock import to_minutes
from tripwright_synthesizer.mending.entries import Entry
from tripwright_synthesizer.mending.timing import (
    FIRM,
    GENTLE,
    HURRIED,
    LOOSE,
    DayTimer,
    Effort,
    Timed,
)

# Once this many entries have been timed, the search is given up. Real trips need far fewer.
MOST_TIMED = 150_000
# No stop that was not asked for is worth more upset than a few taxis.
WORTH_A_HURRY = 300
# The upset of sending a stop with no fault to another day.
A_TRADE = 60

Option = dict[int, Timed]
"""The days that would change, by number."""


class Board:
    def __init__(self, timers: Iterable[DayTimer], stop: Callable[[], bool]) -> None:
        self.timers = {timer.frame.number: timer for timer in timers}
        self.days = {number: Timed([], None, 0) for number in self.timers}
        self._stop, self._timed = stop, 0

    @property
    def entries(self) -> list[Entry]:
        return [entry for day in self.days.values() for entry in day.entries]

    def settle(self, number: int, entries: Sequence[Entry]) -> list[Entry]:
        """Times the day in that order, and gives the entries that had to leave it."""
        timer, staying, leaving = self.timers[number], list(entries), list[Entry]()
        while True:
            suspects = [e for e in staying if e.faults and e.is_sight and not e.owed]
            # The rest do not give way much for the sake of a sight that is at fault.
            efforts = (GENTLE,) if suspects else (GENTLE, HURRIED, LOOSE)
            if timed := next(filter(None, (timer.time(staying, each) for each in efforts)), None):
                self.days[number] = timed
                return leaving
            leaving.append(self._in_the_way(number, staying, suspects or staying, efforts[-1]))
            staying.remove(leaving[-1])

    def _in_the_way(
        self, number: int, entries: list[Entry], suspects: list[Entry], effort: Effort
    ) -> Entry:
        """The least valued of those whose going is enough, or else the least valued."""
        ranked = sorted(suspects, key=worth)
        enough = (e for e in ranked if self._time(number, _without(entries, e), effort))
        return next((e for e in enough if not e.owed), ranked[0])

    def remove(self, entry: Entry) -> list[Entry]:
        """Gives any others that had to leave, as may happen if the new way is longer."""
        number = self.day_of(entry)
        return self.settle(number, _without(self.days[number].entries, entry))

    def day_of(self, entry: Entry) -> int:
        return next(number for number, day in self.days.items() if entry in day.entries)

    def city_days(self, entry: Entry) -> list[int]:
        city = self.timers[entry.day].frame.city.id
        return [number for number, timer in self.timers.items() if timer.frame.city.id == city]

    def open_days(self, entry: Entry) -> list[int]:
        """Those on which it could be had, the nearest first."""
        days = (n for n in self.city_days(entry) if self.timers[n].hours.open(entry, entry.least))
        return sorted(days, key=lambda number: abs(number - entry.day))

    def place(self, entry: Entry) -> bool:
        """False if no day can take it without losing another stop."""
        return any(map(self.take_best, self._ways_in(entry)))

    def _ways_in(self, entry: Entry) -> Iterator[Iterable[Option]]:
        """On its own day if it can, then in another's free time, then by a squeeze or a trade."""
        is_shut = not self.timers[entry.day].hours.admits(entry)
        entry = replace(entry, floats=True)
        home, away, free = self._days_for(entry)
        yield self.insertions(entry, home, GENTLE)
        # A day that is merely too full is better relieved than squeezed, and needs no trade.
        yield self.insertions(entry, home if is_shut else [], FIRM)
        yield filter(self._disturbs_nothing, self.insertions(entry, free, GENTLE))
        traded = away if is_shut or entry.owed else []
        for effort, where in ((GENTLE, free), (FIRM, [*home, *free])):
            yield chain(self.insertions(entry, where, effort), self._trades(entry, traded, effort))
        hurried = self.insertions(entry, [*home, *free], HURRIED)
        yield (each for each in hurried if self.added_upset(each) <= WORTH_A_HURRY)
        if entry.owed or not entry.place:
            yield self.insertions(entry, [*home, *free], LOOSE)

    def _days_for(self, entry: Entry) -> tuple[list[int], list[int], list[int]]:
        """Its own if that is open, the others that are, and those of them that lack its meal."""
        days = self.open_days(entry)
        away = [n for n in days if n != entry.day] if entry.place or entry.owed else []
        free = [n for n in away if not self.sittings(entry, n)]
        return [entry.day] if entry.day in days else [], away, free

    def _disturbs_nothing(self, option: Option) -> bool:
        return all(_slots(self.days[n]) <= _slots(timed) for n, timed in option.items())

    def sittings(self, entry: Entry, number: int) -> list[Entry]:
        """That day's stops for the same meal."""
        return [e for e in self.days[number].entries if entry.meal and e.meal == entry.meal]

    def force(self, entry: Entry) -> list[Entry] | None:
        """Places it at the cost of the least valued stops of one day, and gives those."""
        entry = replace(entry, floats=True)
        ways_in = []
        for number in self.open_days(entry):
            entries = self.days[number].entries
            for out in _sacrifices(entries):
                rest = [each for each in entries if each not in out]
                if timed := self._best_position(entry, number, rest, LOOSE):
                    fame = sum(worth(each)[-1] for each in out)
                    ways_in.append((len(out), fame, number, timed, out))
                    break
        if not ways_in:
            return None
        *_, number, self.days[number], out = min(ways_in, key=lambda each: each[:3])
        return out

    def insertions(self, entry: Entry, days: Iterable[int], effort: Effort) -> Iterator[Option]:
        for number in days:
            if timed := self._best_position(entry, number, self.days[number].entries, effort):
                yield {number: timed}

    def take_best(self, options: Iterable[Option]) -> bool:
        best = min(options, key=self.added_upset, default=None)
        self.days |= best or {}
        return best is not None

    def added_upset(self, option: Option) -> float:
        more = sum(timed.upset - self.days[number].upset for number, timed in option.items())
        return more + A_TRADE * (len(option) - 1)

    def _trades(self, entry: Entry, days: Iterable[int], effort: Effort) -> Iterator[Option]:
        """A stop of the same sort makes room, and goes to the day that this one leaves."""
        home = entry.day
        for number in days if self._timed <= MOST_TIMED else ():
            entries = self.days[number].entries
            for other in (each for each in entries if self._may_trade(entry, each)):
                moved = replace(other, floats=True)
                back = self._best_position(moved, home, self.days[home].entries, effort)
                rest = _without(entries, other)
                if back and (there := self._best_position(entry, number, rest, effort)):
                    yield {home: back, number: there}

    def _may_trade(self, entry: Entry, other: Entry) -> bool:
        alike = (other.is_sight, other.meal) == (entry.is_sight, entry.meal)
        return alike and bool(other.place) and not (other.starts or self.has(other, entry.day))

    def has(self, entry: Entry, number: int) -> bool:
        """Whether that day goes to the same place."""
        return any(
            each.place and entry.place and each.place.id == entry.place.id
            for each in self.days[number].entries
        )

    def _best_position(
        self, entry: Entry, number: int, entries: list[Entry], effort: Effort
    ) -> Timed | None:
        if self._timed > MOST_TIMED or not self.timers[number].hours.open(entry, entry.least):
            return None
        orders = ([*entries[:at], entry, *entries[at:]] for at in self._gaps(number, entries))
        tries = filter(None, (self._time(number, order, effort) for order in orders))
        return min(tries, key=lambda each: each.upset, default=None)

    def _gaps(self, number: int, entries: Sequence[Entry]) -> range:
        """Not before a pause that opens the day, or after one that ends it. It may be a flight."""
        stops = self.timers[number].written.stops
        first, last = (to_minutes(stops[at].start) if stops else 0 for at in (0, -1))
        pauses = [
            (at, e) for at, e in enumerate(entries) if not (e.stop or isinstance(e.item, Block))
        ]
        opening = max((at + 1 for at, pause in pauses if pause.start < first), default=0)
        closing = min((at for at, pause in pauses if pause.start > last > 0), default=len(entries))
        return range(opening, closing + 1)

    def _time(self, number: int, entries: Sequence[Entry], effort: Effort) -> Timed | None:
        self._timed += len(entries)
        if self._timed > MOST_TIMED or self._stop():
            return None
        return self.timers[number].time(entries, effort)


def worth(entry: Entry) -> tuple[int, ...]:
    """Sights go first, since another day may take them, and of those the least known."""
    fame = entry.place.fame if entry.place else 0
    unlisted = isinstance(entry.item, Unlisted)
    return entry.owed, unlisted, not entry.is_sight, bool(entry.meal), not entry.faults, fame


def _slots(day: Timed) -> set[tuple[Entry, int, int]]:
    return {(call.entry, call.start, call.minutes) for call in day.calls}


def _sacrifices(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each sight by itself, and then more and more of the least valued."""
    ranked = sorted((each for each in entries if not each.owed), key=worth)
    yield from ([each] for each in ranked if each.is_sight)
    yield from (ranked[:count] for count in range(1, len(ranked) + 1))


def _without(entries: Iterable[Entry], entry: Entry) -> list[Entry]:
    return [each for each in entries if each is not entry]

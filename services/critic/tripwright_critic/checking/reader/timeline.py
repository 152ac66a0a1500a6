"""Where a day has got to, as its times and parts of the day are read."""

from collections.abc import Sequence
from dataclasses import replace

from tripwright.contracts.places import Meal
from tripwright.domain.clock import NOON
from tripwright.text.clocks import PARTS_OF_DAY, clock_span
from tripwright_critic.checking.activity import WHOLE_DAY, Activity
from tripwright_critic.checking.reader.heads import Head
from tripwright_critic.checking.reader.slots import Slot, period_of
from tripwright_critic.checking.reader.tokens import Token, has, lead_of

# A stop may be written to start this long before the one above it, and still be in that half-day.
OVERLAP_MINUTES = 150
ROUGHLY_MINUTES = 15
# Someone who is to be there by a time may wait this long for the doors to open.
QUEUE_MINUTES = 30
LONGEST_JOURNEY = 60
LAST_DOORS = 23 * 60
NIGHT, LATE_NIGHT = 21 * 60 + 30, 25 * 60
EVENING = PARTS_OF_DAY["evening"].earliest


class Timeline:
    def __init__(self) -> None:
        self._slots: list[Slot] = []
        self.slot = self._period = self._new(Slot())
        """Where a stop with no time of its own goes, and the part of the day around that."""
        self.clock = self._reached = 0
        """The last start that was given, and the end that went with it."""
        self.is_lost = False
        """Prose has gone on from an evening to a morning, which must be some other day's."""

    def _new(self, slot: Slot) -> Slot:
        self._slots.append(slot)
        return slot

    def slot_of(self, activity: Activity) -> Slot:
        return next(slot for slot in reversed(self._slots) if activity in slot.activities)

    def settle(self) -> None:
        for slot in self._slots:
            slot.settle()

    def begin_period(self, word: Token, tokens: Sequence[Token], *, labelled: bool) -> None:
        period = period_of(word, lead_of(word, tokens, 3))
        self.is_lost |= bool(
            period and not labelled and period.latest <= NOON + 60 and self.clock >= EVENING
        )
        if period and (labelled or period.latest > self.clock):
            self.enter(self._new(Slot(period=period, labelled=labelled)))
            self.clock = max(self.clock, period.earliest)

    def enter(self, slot: Slot) -> None:
        self.slot = slot
        if slot.labelled or slot.start is None:
            self._period = slot

    def leave_the_time(self) -> None:
        self.slot = self._period

    def end_sentence(self) -> None:
        """What prose says of the time holds no further."""
        if not self._period.labelled:
            self._period = self._new(Slot())
        self.leave_the_time()

    def pass_meal(self, meal: Meal) -> None:
        """What is listed after lunch is not in the morning any more."""
        over = self.slot.end is None and self._period.period.latest <= PARTS_OF_DAY[meal].latest
        if over and self.slot is self._period:
            self.enter(self._new(Slot(labelled=self._period.labelled)))

    def minutes(self, time: Token, meal: Meal | None = None) -> tuple[int, int | None] | None:
        """Its start and end, in the half of the day that has been reached. None for no time."""
        assert time.times is not None
        period = PARTS_OF_DAY[meal] if meal else self._period.period
        reached = max(self.clock, self._reached - OVERLAP_MINUTES)
        # A timetable may overlap its stops, but prose goes forward.
        back = OVERLAP_MINUTES if time.start <= 2 or time.times.last else 0
        earliest = max(reached - back, period.earliest - 60, WHOLE_DAY.earliest)
        span = clock_span(time.times.first, time.times.last, earliest=earliest)
        # One misread time must not turn the rest of a day into a night.
        night = LATE_NIGHT if max(self.clock, period.earliest) >= EVENING else NIGHT
        if span and span[0] >= night:
            return clock_span(time.times.first, time.times.last, earliest=WHOLE_DAY.earliest)
        return span

    def timed(self, time: Token, tokens: Sequence[Token], head: Head | None) -> Slot | None:
        """A slot for that time, as exact as the words around it make it."""
        span = self.minutes(time, head.meal if head else None)
        if span is None or (span[1] or span[0]) < span[0]:
            return None
        start, end = span
        is_exact, is_in_prose = bool(time.times and time.times.first.exact), time.start > 2
        has_doors = head and head.token.place and not head.token.place.hours.advisory
        if has_doors and is_in_prose and self.clock >= EVENING:
            self.is_lost |= start < NOON or (start >= LAST_DOORS and not is_exact)
        # A doubtful time of nothing in particular must not set the day's clock.
        if head or is_exact or not is_in_prose:
            self.clock, self._reached = start, end or start
        return self._new(_slot(start, end, time, tokens, head))

    def end_at(self, time: Token, last: Activity, *, for_all: bool) -> None:
        """Takes "until noon". `for_all` is where the stops of that stretch are still to come."""
        assert time.times is not None
        span, slot = clock_span(time.times.first, None, earliest=self.clock + 1), self.slot_of(last)
        if span is None or span[0] <= self.clock or slot.end is not None:
            return
        if for_all and slot.start is not None:
            slot.end, slot.labelled = span[0], True
            self.enter(slot)
        elif last.said_end is None:
            last.said_end = span[0]


def _slot(
    start: int, end: int | None, time: Token, tokens: Sequence[Token], head: Head | None
) -> Slot:
    slot = Slot(start=start, end=end)
    if has([time, *lead_of(time, tokens, 3)], "rough"):
        slot.sooner = slot.later = ROUGHLY_MINUTES
    is_brief = (end or start) - start <= LONGEST_JOURNEY
    if head and head.sets_off and head.time is None and is_brief:
        head.way.leaves = start
        if end is None or head.way.modes != {"walk"}:
            slot.start, slot.end, slot.later = end or start, None, LONGEST_JOURNEY
    elif end is None and _is_an_arrival(time, tokens):
        slot.waits = QUEUE_MINUTES
    elif end is None and _opens_a_stretch(time, tokens):
        slot.start, slot.period = None, replace(WHOLE_DAY, earliest=start, usual=start)
    return slot


def _is_an_arrival(time: Token, tokens: Sequence[Token]) -> bool:
    by = any(each.word == "by" for each in lead_of(time, tokens, 2))
    return by or any(each.is_("arrives") and each.scope == "main" for each in tokens[:12])


def _opens_a_stretch(time: Token, tokens: Sequence[Token]) -> bool:
    """As in "after 7pm", "7pm onwards" and "Evening (from 7pm)"."""
    lead, following = lead_of(time, tokens, 3), tokens[tokens.index(time) + 1 :][:2]
    onwards = following[:1] and (following[0].is_("onwards") or following[-1].is_("closing"))
    onwards = onwards and following[0].word in ("on", "onward", "onwards")
    bracketed = bool(lead) and lead[0].is_("from") and time.scope == "bracket"
    return bool(onwards or bracketed or (lead and lead[0].is_("after")))

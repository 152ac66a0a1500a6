"""Which hours a typed span such as 9-5 means. Where it could mean two things, it means none."""

from itertools import pairwise
from typing import Any

from tripwright.domain.clock import MINUTES_A_DAY as MIDNIGHT
from tripwright.domain.clock import NOON
from tripwright.guide.ingest.listings.hours_tokens import Token, Unreadable
from tripwright.text.clocks import ClockTime

# A span beyond these is most often a slip between am and pm.
EARLIEST_OPENING, LATEST_NIGHT = 4 * 60, MIDNIGHT + 7 * 60
SHORTEST = 60
# "Till late" is taken as this, or as two hours after opening.
LATE = 22 * 60

# Minutes after midnight, or a word such as "sunset".
Spans = tuple[tuple[int | str, int | str], ...]


def spans_of(times: list[Token], old: Spans, clock_24: bool) -> Spans:
    """A lone closing time moves that of the day's `old` hours. `clock_24`: the text has 13:00."""
    spans: list[Any] = []
    for token in times:
        if token.sign == "U":
            if not old or not isinstance(opens := old[-1][0], int):
                raise Unreadable
            spans += [*old[:-1], (opens, _closing(token.value, opens, clock_24))]
            continue
        start, end = token.value
        if end == "late" and isinstance(start, ClockTime):
            opens = _opening(start, clock_24)
            spans.append((opens, max(LATE, opens + 120)))
        elif isinstance(start, str) or isinstance(end, str):
            if start in ("dusk", "sunset") or end not in ("dusk", "sunset"):
                raise Unreadable
            spans.append((start if isinstance(start, str) else _opening(start, True), end))
        else:
            after = spans[-1][1] if spans and isinstance(spans[-1][1], int) else 0
            spans.append(_span(start, end, after, clock_24))
    if overlap(spans):
        raise Unreadable
    return tuple(sorted(spans))


def _by_the_sun(spans: Any) -> bool:
    return any(isinstance(end, str) for each in spans for end in each)


def overlap(spans: list[Any]) -> bool:
    if _by_the_sun(spans):
        return len(spans) > 1
    return any(one[1] > other[0] for one, other in pairwise(sorted(spans)))


def shared(ones: tuple[Any, ...], others: tuple[Any, ...]) -> Spans:
    if _by_the_sun(ones + others):
        raise Unreadable
    both = ((max(one[0], other[0]), min(one[1], other[1])) for one in ones for other in others)
    return tuple(each for each in both if each[0] < each[1])


def _opening(start: ClockTime, clock_24: bool) -> int:
    if not (start.exact or (start.readings and clock_24)):
        raise Unreadable
    return start.readings[-1 if start.hour == 12 else 0]


def _closing(end: ClockTime, opens: int, clock_24: bool) -> int:
    """The first time after opening that the words could mean."""
    if not end.readings:
        raise Unreadable
    if end.hour == 12 and end.half == "pm" and not end.minute and opens >= NOON:
        return MIDNIGHT
    times = sorted(each if each > opens else each + MIDNIGHT for each in end.readings)
    if len(times) > 1 and end.hour <= 3 and clock_24:
        return end.readings[0] + MIDNIGHT
    if len(times) > 1 and end.hour <= 2 and 11 * 60 <= opens <= NOON:
        # 11:00-2:00 is a lunch or a late night.
        raise Unreadable
    return times[0]


def _span(start: ClockTime, end: ClockTime, after: int, clock_24: bool) -> tuple[int, int]:
    """`after` is when the day's previous span ended."""
    if start.hour in (0, 24) and end.hour in (0, 23, 24) and start.half is None:
        return 0, MIDNIGHT
    opens = _start(start, end, after, clock_24)
    closes = _closing(end, opens, clock_24)
    if opens < EARLIEST_OPENING or closes > LATEST_NIGHT or closes - opens < SHORTEST:
        raise Unreadable
    if closes == NOON and end.half == "pm" and opens >= 10 * 60:
        # 11AM-12PM is nearly always meant as midnight.
        raise Unreadable
    return opens, closes


def _start(start: ClockTime, end: ClockTime, after: int, clock_24: bool) -> int:
    if not (start.readings and end.readings):
        raise Unreadable
    if start.exact:
        return start.readings[0]
    morning, evening = start.readings
    if start.hour == 12 or morning < after <= evening:
        return evening
    if end.half == "pm":
        # 9-5pm starts in the morning and 5-10pm does not; 8-10pm could be either.
        if evening >= end.readings[0]:
            return morning
        if start.hour <= 7:
            return evening
    elif end.half == "am":
        if morning < end.readings[0] or clock_24:
            return morning
    elif clock_24 or end.on_24_hour_clock or _is_a_working_day(start, end):
        return morning
    raise Unreadable


def _is_a_working_day(start: ClockTime, end: ClockTime) -> bool:
    """Such as 9-5 or 8-12:30, which nobody means of the night."""
    until_lunch = end.hour == 12 and start.hour <= 9 and end.minute > 0
    return start.hour >= 7 and (end.hour <= start.hour or until_lunch)

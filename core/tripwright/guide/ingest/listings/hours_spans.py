"""Which hours a typed span such as 9-5 means. Where it could mean two things, it means none."""

from tripwright.domain.clock import MINUTES_A_DAY as MIDNIGHT
from tripwright.domain.clock import NOON
from tripwright.text.clocks import ClockTime

# A span beyond these is most often a slip between am and pm.
EARLIEST_OPENING, LATEST_NIGHT = 4 * 60, MIDNIGHT + 7 * 60
SHORTEST = 60


class Unreadable(Exception):
    """The text could mean more than one thing, or nothing."""


def opening_time(start: ClockTime, clock_24: bool) -> int:
    if not (start.exact or (start.readings and clock_24)):
        raise Unreadable
    return start.readings[start.hour == 12 and start.half is None]


def closing_time(end: ClockTime, opens: int, clock_24: bool) -> int:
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


def span(start: ClockTime, end: ClockTime, after: int, clock_24: bool) -> tuple[int, int]:
    """`after` is when the day's previous span ended; `clock_24` is whether the text has 13:00."""
    if start.hour in (0, 24) and end.hour in (0, 23, 24) and start.half is None:
        return 0, MIDNIGHT
    opens = _start(start, end, after, clock_24)
    closes = closing_time(end, opens, clock_24)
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
    if start.hour == 12:
        return evening
    if morning < after <= evening:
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

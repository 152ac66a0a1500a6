"""Which hours of the day a typed span such as 9-5 or 7.30-11pm means."""

from dataclasses import dataclass
from typing import Literal

NOON, MIDNIGHT = 12 * 60, 24 * 60
# A span beyond these is most often a slip between am and pm.
EARLIEST_OPENING, LATEST_NIGHT = 4 * 60, MIDNIGHT + 7 * 60
SHORTEST = 60


class Unreadable(Exception):
    """The text could mean more than one thing, or nothing."""


@dataclass(frozen=True)
class Typed:
    hour: int
    minute: int = 0
    half: Literal["a", "p"] | None = None
    padded: bool = False

    @property
    def on_24_hour_clock(self) -> bool:
        return self.half is None and (self.padded or self.hour > 12 or self.hour == 0)

    @property
    def readings(self) -> list[int]:
        """Each minute of the day that it could be."""
        if self.hour > 29 or self.minute > 59 or (self.hour in range(13, 24) and self.half == "a"):
            raise Unreadable
        if self.hour > 12 or self.on_24_hour_clock:
            return [(self.hour * 60 + self.minute) % MIDNIGHT]
        morning = self.hour % 12 * 60 + self.minute
        return {"a": [morning], "p": [morning + NOON], None: [morning, morning + NOON]}[self.half]


def opening_time(start: Typed, clock_24: bool) -> int:
    if len(start.readings) > 1 and not clock_24:
        raise Unreadable
    return start.readings[start.hour == 12 and start.half is None]


def closing_time(end: Typed, opens: int, clock_24: bool) -> int:
    """The first time after opening that the words could mean."""
    if end.hour == 12 and end.half == "p" and not end.minute and opens >= NOON:
        return MIDNIGHT
    times = sorted(each if each > opens else each + MIDNIGHT for each in end.readings)
    if len(times) > 1 and end.hour <= 3 and clock_24:
        return end.readings[0] + MIDNIGHT
    if len(times) > 1 and end.hour <= 2 and 11 * 60 <= opens <= NOON:
        # 11:00-2:00 is a lunch or a late night.
        raise Unreadable
    return times[0]


def span(start: Typed, end: Typed, after: int, clock_24: bool) -> tuple[int, int]:
    """`after` is when the day's previous span ended; `clock_24` is whether the text has 13:00."""
    if start.hour in (0, 24) and end.hour in (0, 23, 24) and start.half is None:
        return 0, MIDNIGHT
    opens = _start(start, end, after, clock_24)
    closes = closing_time(end, opens, clock_24)
    if opens < EARLIEST_OPENING or closes > LATEST_NIGHT or closes - opens < SHORTEST:
        raise Unreadable
    if closes == NOON and end.half == "p" and opens >= 10 * 60:
        # 11AM-12PM is nearly always meant as midnight.
        raise Unreadable
    return opens, closes


def _start(start: Typed, end: Typed, after: int, clock_24: bool) -> int:
    if len(start.readings) == 1:
        return start.readings[0]
    morning, evening = start.readings
    if start.hour == 12:
        return evening
    if morning < after <= evening:
        return evening
    if end.half == "p":
        # 9-5pm starts in the morning and 5-10pm does not; 8-10pm could be either.
        if evening >= end.readings[0]:
            return morning
        if start.hour <= 7:
            return evening
    elif end.half == "a":
        if morning < end.readings[0] or clock_24:
            return morning
    elif (
        clock_24
        or end.on_24_hour_clock
        or (
            start.hour >= 7
            and (end.hour <= start.hour or (end.hour == 12 and start.hour <= 9 and end.minute))
        )
    ):
        return morning
    raise Unreadable

"""Times of day, lengths of time and the parts of the day, as people write them.

Minutes count from midnight, and run on past 24:00 for a late night.
"""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tripwright.data_files import load_toml
from tripwright.domain.clock import DAY_BREAK, MINUTES_A_DAY, to_clock, to_minutes
from tripwright.text.currencies import SYMBOLS
from tripwright.text.numbers import SPELT_NUMBER, UNITS, count

# In Japan a bar may close at 26:00.
_LAST_HOUR = 29
_SPELT = "|".join(reversed(UNITS[1:]))
_FROM_THE_HOUR = {"quarter to": -15, "quarter past": 15, "half past": 30, "half": 30}
_CLOCK = re.compile(
    r"(?:12(?:[:.]00)? ?)?(?:(?P<noon>noon|midday)|(?P<midnight>midni(?:ght|te)))\b"
    rf"|(?:(?P<part>{'|'.join(_FROM_THE_HOUR)}) )?(?:(?P<spelt>{_SPELT})(?=ish|\b)"
    r"|(?P<hour>\d\d?)(?:(?P<mark>::?|[.h]|)(?P<minute>\d\d)(?::\d\d)?(?:hrs?\b)?)?(?!\d))"
    r"(?P<h>h\b)?(?P<rough>-?ish\b| ?o['’ ]?clock\b)?"
    r"(?: ?(?P<half>[ap]\.? ?m\b\.?|in the (?:morning|afternoon|evening)\b|at night\b)"
    r"|(?P<letter> ?p\b|a\b| a(?= ?[-–,;)]| to\b|$)))?",
    re.IGNORECASE,
)
CLOCK = "(?:{})".format(re.sub(r"\?P<\w+>", "?:", _CLOCK.pattern))
"""Whatever `read_clock` reads, for use inside a larger pattern."""

_IN_TEXT = re.compile(rf"(?<![\w{SYMBOLS}])(?<!\d[:.]){CLOCK}", re.IGNORECASE)
_RUNS_ON = re.compile(r"\w|[.:/]\d")
_PART_OF_A_NUMBER = re.compile(r"\d[,/]\d")
_LINE_START = re.compile(r"(?:^|\n)[^\w\n]{0,8}(?:\d\. \W{0,4})?\Z")
_REST_OF_WORD = re.compile("[a-z]+")
_LENGTH = re.compile(
    r"(?<![\w.:])(?=\w)(?:(?P<half>half an hour\b)"
    rf"|(?:(?P<hours>\d{{1,2}}(?:\.\d{{1,2}})?|an(?= )|{_SPELT})[ -]?(?:hours?|hrs?|h)(?![a-z])"
    r"(?P<and_half> and a half)?)?(?:(?(hours) ?)(?P<minutes>\d{1,3}|"
    rf"{SPELT_NUMBER})[ -]?min)?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class PartOfDay:
    earliest: int
    start: int
    usual: int
    end: int
    latest: int


PARTS_OF_DAY = {
    name: PartOfDay(**{key: to_minutes(clock) for key, clock in times.items()})
    for name, times in load_toml("tripwright.text", "clocks")["parts"].items()
}


@dataclass(frozen=True)
class ClockTime:
    """A time as it was written, which may not say which half of the day it is in."""

    hour: int
    minute: int = 0
    half: Literal["am", "pm"] | None = None
    padded: bool = False
    """Such as 09:00 or 1030."""

    @classmethod
    def exactly(cls, clock: dt.time) -> "ClockTime":
        return cls(clock.hour, clock.minute, padded=True)

    @property
    def on_24_hour_clock(self) -> bool:
        return self.half is None and (self.padded or not 0 < self.hour <= 12)

    @property
    def readings(self) -> list[int]:
        """Each minute of the day that it may be, morning first. None, if no clock shows it."""
        clashes = 12 < self.hour < 24 and self.half == "am"
        if clashes or self.hour > _LAST_HOUR or self.minute > 59:
            return []
        if self.hour > 12 or self.on_24_hour_clock:
            hours = [self.hour]
        else:
            am, pm = self.hour % 12, self.hour % 12 + 12
            hours = {"am": [am], "pm": [pm], None: [am, pm]}[self.half]
        return [(hour * 60 + self.minute) % MINUTES_A_DAY for hour in hours]

    @property
    def exact(self) -> bool:
        """It is clear which half of the day is meant."""
        return len(self.readings) == 1

    def clock(self, *, morning_from: int) -> dt.time:
        """Where it does not say, 12 or an hour before `morning_from` is in the afternoon."""
        return to_clock(self.readings[-1 if self.hour % 12 < morning_from else 0])


@dataclass(frozen=True)
class FoundClock:
    start: int
    end: int
    time: ClockTime
    form: Literal["sure", "likely", "bare"]
    """9:30 and 9am are sure. 9.30 and 9h may be a price or a length, and 9 or 1030 anything."""


def read_clock(text: str) -> ClockTime | None:
    found = _CLOCK.fullmatch(text)
    return _time(found) if found else None


def find_clocks(text: str) -> Iterator[FoundClock]:
    """All that is written like a time, in order. Only its context shows if a bare number is one."""
    for place in _IN_TEXT.finditer(text):
        if found := _CLOCK.match(text, place.start()):
            form = _form(found)
            if form == "sure" or _stands_alone(found, bare=form == "bare"):
                # The point of "3pm." is the sentence's, and that of "3 p.m." is its own.
                stop = found[0].endswith(".") and "." not in (found["half"] or "")[:-1]
                yield FoundClock(found.start(), found.end() - stop, _time(found), form)


def count_clocks(text: str) -> int:
    """How many times of day a text surely gives. One such as 9.30 counts where it opens a line."""
    times = [found for found in find_clocks(text) if found.time.readings]
    likely = [found.start for found in times if found.form == "likely"]
    opening = [start for start in likely if _LINE_START.search(text, max(0, start - 16), start)]
    return len(opening) + sum(found.form == "sure" for found in times)


def clock_span(
    first: ClockTime, last: ClockTime | None, *, earliest: int
) -> tuple[int, int | None] | None:
    """The likeliest start and end, or None if they are no times.

    In "7-10pm" the end shows which 7 is meant. Otherwise it is the first from `earliest` on.
    """
    starts, ends = _in_order(first), _in_order(last) if last else []
    if not starts or first.hour > 24 or (last and not ends):
        return None
    if len(ends) == 1 and (earlier := [start for start in starts if start <= ends[0]]):
        return earlier[-1], ends[0]
    start = next((each for each in starts if each >= earliest), starts[-1])
    return start, next((end for end in ends if end >= start), ends[-1] if ends else None)


def length_in(text: str) -> int | None:
    """The first length of time, in minutes: "1.5 hours", "1h 30min" or "a 20-minute walk"."""
    return next((minutes for _, _, minutes in find_lengths(text)), None)


def find_lengths(text: str) -> Iterator[tuple[int, int, int]]:
    """Each length of time: where it starts and ends, and its minutes."""
    for found in _LENGTH.finditer(text):
        if found[0]:
            rest = _REST_OF_WORD.match(text, found.end())
            yield found.start(), rest.end() if rest else found.end(), _minutes(found)


def _minutes(found: re.Match[str]) -> int:
    said = (found["hours"] or "0").lower()
    hours = float(said) if said[0].isdigit() else count(said) or 1
    half = bool(found["half"] or found["and_half"])
    return round(hours * 60) + 30 * half + count((found["minutes"] or "0").lower())


def _time(found: re.Match[str]) -> ClockTime:
    if found["noon"] or found["midnight"]:
        return ClockTime(12, half="pm" if found["noon"] else "am")
    typed = found["hour"] or found["spelt"].lower()
    hour = count(typed)
    minute = int(found["minute"] or 0) + _FROM_THE_HOUR.get((found["part"] or "").lower(), 0)
    padded = typed[0] == "0" or (found["mark"] == "" and len(typed) == 2)
    half = _half(found["half"] or found["letter"] or "", hour)
    return ClockTime(hour, minute, half, padded and not half)


def _half(said: str, hour: int) -> Literal["am", "pm"] | None:
    said = said.strip().lower()
    if said == "at night":
        return "am" if hour <= 4 or hour == 12 else "pm"
    return None if not said else "am" if said[0] == "a" or "morning" in said else "pm"


def _form(found: re.Match[str]) -> Literal["sure", "likely", "bare"]:
    if any(found.group("noon", "midnight", "part", "rough", "half")):
        return "sure"
    if found["mark"]:
        return "likely" if found["mark"] == "." else "sure"
    return "likely" if found["h"] else "bare"


def _stands_alone(found: re.Match[str], *, bare: bool) -> bool:
    """Whether a figure is no part of a word, a date or a longer number."""
    text, start, end = found.string, found.start(), found.end()
    if _RUNS_ON.match(text, end):
        return False
    if len(found[0]) == 3 and found[0].isdigit():  # 830 is a time, but 500 is a number.
        return found["hour"] >= "6" and found["minute"] in ("15", "30", "45")
    return not (bare and _PART_OF_A_NUMBER.search(text, max(0, start - 2), end + 2))


def _in_order(time: ClockTime) -> list[int]:
    return sorted(each + MINUTES_A_DAY * (each < DAY_BREAK) for each in time.readings)

"""Which of the numbers on a timetable's line say when it starts and ends."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from tripwright.text.clocks import PARTS_OF_DAY, ClockTime, FoundClock, find_clocks
from tripwright.text.currencies import currency_pattern

_LEAD = re.compile(r"[(\[~]?(?:(?:at|from|around|about|by) )?", re.IGNORECASE)
_AT = re.compile(r"\bat $", re.IGNORECASE)
_TO = re.compile(r" ?(?:->|-+|~|to|until|till?) ?", re.IGNORECASE)
_NEXT_CELL = re.compile(r" ?[,;|] ?| ")
_UNIT = re.compile(r" ?(?:min|hour|hr|h\b|day|night|people|adult|person|km|%)", re.IGNORECASE)
# A time after one of these is the place's own, or advice.
_NOT_A_START = re.compile(
    r"\b(?:opens?|opening|clos\w+|hours|last \w+|until|till|before|after|by)\b[\w :]{0,16}$",
    re.IGNORECASE,
)
# Not where the word starts a name, as in "10.00 Crown Jewels".
_PRICE = re.compile(
    rf"(?<![\d:.])\d[\d.,]{{0,12}}(?<![.,]) ?(?![A-Z][a-z]+ [A-Z]){currency_pattern()}(?!\w| \d)"
)


@dataclass(frozen=True)
class SlotTimes:
    start: ClockTime
    end: ClockTime | None
    position: int
    rest: str
    """The line without them."""
    leading: bool


def find_times(text: str) -> SlotTimes | None:
    figures = _PRICE.sub(lambda price: "#" * len(price[0]), text)
    clocks = [clock for clock in find_clocks(figures) if _may_be_a_time(clock, text)]
    for start, following in zip_longest(clocks, clocks[1:]):
        lead = _LEAD.fullmatch(text, 0, start.start)
        end = following if following and _ends(start, following, text, bool(lead)) else None
        if _leads(start, end, text) if lead else _is_inside(start, end, text):
            cut = 0 if lead else start.start
            rest = f"{text[:cut]} | {text[(end or start).end :]}".strip(" |:,;.-)]>")
            return SlotTimes(start.time, end.time if end else None, start.start, rest, bool(lead))
    return None


def _may_be_a_time(clock: FoundClock, text: str) -> bool:
    """A length, a count and a year are none, and "Midday:" heads a part of the day."""
    typed = text[clock.start : clock.end].lower()
    if re.match(r"\w+ (?:in the|at night)", typed):  # Not "bus 12 at night".
        opens = clock.start == 0 and typed[0].isdigit()
        return opens or bool(_AT.search(text, max(0, clock.start - 8), clock.start))
    if clock.form == "sure":
        return clock.start > 0 or typed not in PARTS_OF_DAY
    on_the_dial = clock.time.readings and clock.time.minute % 5 == 0 and not typed.isalpha()
    return bool(clock.form == "likely" or on_the_dial) and not _UNIT.match(text, clock.end)


def _ends(start: FoundClock, end: FoundClock, text: str, leading: bool) -> bool:
    between = text[start.end : end.start]
    # A spreadsheet's row with no header: "09.00,10.30,Louvre".
    cells = end.form == "sure" or (start.form == end.form == "likely" and between != " ")
    return bool(_TO.fullmatch(between) or (leading and cells and _NEXT_CELL.fullmatch(between)))


def _leads(start: FoundClock, end: FoundClock | None, text: str) -> bool:
    """A lone number that opens a line is as likely to be "3 temples" as three o'clock."""
    lone = start.form == "bare" and start.end <= 2 and start.start == 0 and end is None
    return not lone or text[start.end :].startswith((" -", " |"))


def _is_inside(start: FoundClock, end: FoundClock | None, text: str) -> bool:
    before = text[max(0, start.start - 40) : start.start]
    at = _AT.search(before) and not re.match(r" ?\w", text[start.end :])
    sure = any(clock and clock.form == "sure" for clock in (start, end))
    return bool(sure or at) and not _NOT_A_START.search(before)

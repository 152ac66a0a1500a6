"""Which of the numbers on a line are times of day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tripwright.text.clocks import PARTS_OF_DAY, ClockTime, FoundClock, find_clocks
from tripwright.text.dates import MONTHS

NAME = "\1"
"""Stands for each letter of a place's name, so that a time beside one can be told."""

_TO = re.compile(r" ?(?:->|-+|~|to|until|till?|'til) ?", re.IGNORECASE)
_BETWEEN = re.compile(r"\bbetween $", re.IGNORECASE)
_LISTED = re.compile(r"(?:[,;>.:]|then) $")
_OPENING = re.compile(r"[(\[~ ]*")
_LEADS_TO_ONE = re.compile(
    r"(?:\b(at|by|for|around|about|from|until|till?|after|before|between)|@) ~?$", re.IGNORECASE
)
# Anything else after a bare number is what it counts.
_AFTER_ONE = re.compile(
    rf"$| ?[-,.;:!)(|{NAME}]| (?:at|for|in|with|to|and|then|when|while|before|so|or|on|sharp|the|"
    r"we|you|i|be|it|is|as|because|if|until|till?|head|go|take|have|walk|visit|instead|only|today)\b",
    re.IGNORECASE,
)
_UNIT = re.compile(
    rf" ?(?:min|hour|hr|h\b|day|night|people|adult|person|km|%|star|(?:{'|'.join(MONTHS)})\b)", re.I
)
_MEAL = re.compile(rf" (?:{'|'.join(PARTS_OF_DAY)})\b|(?: [a-z]+){{1,2}} {NAME}", re.IGNORECASE)
# "For two" is the party, and "for ten" the hour.
_LARGEST_PARTY = 6


@dataclass(frozen=True)
class Times:
    start: int
    end: int
    first: ClockTime
    last: ClockTime | None = None


def times_in(text: str) -> Iterator[Times]:
    """Each time or range, in order. Prices and names must have been blanked out."""
    clocks = [each for each in find_clocks(text) if _may_be_one(each, text)]
    taken = -1
    for at, clock in enumerate(clocks):
        following = clocks[at + 1] if at + 1 < len(clocks) else None
        if at == taken:
            continue
        if following and _is_a_range(clock, following, text):
            taken = at + 1
            yield Times(clock.start, following.end, clock.time, following.time)
        elif clock.form == "sure" or _is_placed_as_one(clock, clock, text):
            yield Times(clock.start, clock.end, clock.time)


def _may_be_one(clock: FoundClock, text: str) -> bool:
    """A length, a count and a year are none, and "Midday:" heads a part of the day."""
    typed = text[clock.start : clock.end].lower()
    if re.match(r"\w+ (?:in the|at night)", typed):  # Not "bus 12 at night".
        return bool((clock.start == 0 and typed[0].isdigit()) or _cue(clock, text))
    if clock.form == "sure":
        return clock.start > 0 or typed not in PARTS_OF_DAY
    is_a_year = re.fullmatch(r"[12]\d{3}", typed) and clock.time.minute % 15 and clock.start
    on_the_dial = clock.time.readings and clock.time.minute % 5 == 0 and not is_a_year
    return bool(on_the_dial or clock.form == "likely") and not _UNIT.match(text, clock.end)


def _cue(clock: FoundClock, text: str) -> re.Match[str] | None:
    return _LEADS_TO_ONE.search(text, max(0, clock.start - 10), clock.start)


def _is_a_range(first: FoundClock, last: FoundClock, text: str) -> bool:
    between = text[first.end : last.start]
    both = between == " and " and _BETWEEN.search(text, max(0, first.start - 8), first.start)
    sure = "sure" in (first.form, last.form)
    if "-" in between and last.form == "bare" and not _AFTER_ONE.match(text, last.end):
        return False  # "8pm - One splurge", "10:00 - 2 museums"
    return bool(both or _TO.fullmatch(between)) and (sure or _is_placed_as_one(first, last, text))


def _is_placed_as_one(first: FoundClock, last: FoundClock, text: str) -> bool:
    typed = text[first.start : first.end]
    if _OPENING.fullmatch(text, 0, first.start):
        # A lone number that opens a line is as likely to be "3 temples" as three o'clock.
        lone = first is last and first.form == "bare" and (len(typed) <= 2 or typed.isalpha())
        follows = text[last.end : last.end + 2] in (" -", " |", f" {NAME}", ": ")
        eats = _MEAL.match(text, last.end)
        return not lone or (not typed.isalpha() and bool(follows or eats or first.time.hour > 12))
    if _LISTED.search(text, max(0, first.start - 6), first.start) and not typed.isalpha():
        if text[last.end : last.end + 2] == f" {NAME}" or _MEAL.match(text, last.end):
            return True
    if first.form == "likely" and "." in typed:
        return first.time.minute % 5 == 0  # 4.62 is a rating.
    if not (cue := _cue(first, text)):
        beside = text[: first.start].rstrip(" (-,:")[-1:] == NAME
        return beside and first is not last and bool(_AFTER_ONE.match(text, last.end))
    is_a_party = (cue[1] or "").lower() == "for" and first.time.hour <= _LARGEST_PARTY
    return not is_a_party and bool(_AFTER_ONE.match(text, last.end))

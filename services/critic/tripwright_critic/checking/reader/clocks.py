"""Which of the numbers on a line are times of day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tripwright.text.clocks import PARTS_OF_DAY, ClockTime, FoundClock, find_clocks
from tripwright.text.dates import MONTHS
from tripwright_critic.checking.reader.words import sorts_of

NAME = "\1"
"""Stands for each letter of a place's name, so that a time beside one can be told."""

_TO = re.compile(r" ?(?:->|-+|~|to|until|till?|'til) ?", re.IGNORECASE)
_BETWEEN = re.compile(r"\bbetween $", re.IGNORECASE)
_LISTED = re.compile(r"(?:[,;>.:/]|then) $")
_OPENING = re.compile(r"[(\[~ ]*")
_LEADS_TO_ONE = re.compile(
    r"(?:\b(at|by|for|around|about|from|until|till?|after|before|between)|@) ~?$", re.IGNORECASE
)
_NEXT = re.compile(rf"$| ?[-,.;:!?)(|{NAME}]| ([a-z]+)", re.IGNORECASE)
_UNIT = re.compile(
    r" ?(?:min|hour|hr|h\b|day|night|people|adult|person|km|%|star"
    rf"|(?:(?:and|to|-) ?\d\d? )?(?:{'|'.join(MONTHS)})\b)",
    re.I,
)
_A_STOP = re.compile(rf":? (?:(?:{'|'.join(PARTS_OF_DAY)})\b|(?:[a-z]+ ){{0,3}}{NAME})", re.I)
_NO_NOUNS = (
    "at", "to", "within", "for", "and", "or", "with", "slight", "then", "describes", "maybe",
    "remark", "tells", "go", "ends", "before", "period",
)  # fmt: skip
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
    if "-" in between and last.form == "bare" and not _counts_nothing(last, text):
        return False  # "8pm - One splurge", "10:00 - 2 museums"
    return bool(both or _TO.fullmatch(between)) and (sure or _is_placed_as_one(first, last, text))


def _counts_nothing(clock: FoundClock, text: str) -> bool:
    """As in "at 4 go on", and not "at 4 stalls"."""
    following = _NEXT.match(text, clock.end)
    if following is None or following[1] is None:
        return following is not None
    return not sorts_of(following[1].lower()).isdisjoint(_NO_NOUNS)


def _is_placed_as_one(first: FoundClock, last: FoundClock, text: str) -> bool:
    typed = text[first.start : first.end]
    leads_a_stop = not typed.isalpha() and bool(_A_STOP.match(text, last.end))
    if _OPENING.fullmatch(text, 0, first.start):
        # A lone number that opens a line is as likely to be "3 temples" as three o'clock.
        lone = first is last and first.form == "bare" and (len(typed) <= 2 or typed.isalpha())
        is_set_off = typed.isdecimal() and text[last.end : last.end + 3] in (" - ", " | ")
        return not lone or (first.time.hour < 24 and (leads_a_stop or is_set_off))
    if leads_a_stop and _LISTED.search(text, max(0, first.start - 6), first.start):
        return True
    if first.form == "likely" and "." in typed:
        return first.time.minute % 5 == 0  # 4.62 is a rating.
    if cue := _cue(first, text):
        is_a_party = (cue[1] or "").lower() == "for" and first.time.hour <= _LARGEST_PARTY
        return not is_a_party and _counts_nothing(last, text)
    beside = text[max(0, first.start - 4) : first.start].rstrip(" (-,:")[-1:] == NAME
    return beside and first is not last and _counts_nothing(last, text)

"""Hours given in words, such as "an afternoon" and "no early starts". Each is an assumption."""

import datetime as dt
from collections.abc import Sequence

from tripwright.contracts.wishes import (
    Booked,
    EndTime,
    StartTime,
)
from tripwright.domain.clock import to_clock
from tripwright.reading.days import Hours, hour_wishes, hours_assumed, own_day
from tripwright.reading.draft import DayOfTrip, Mention, RequestDraft
from tripwright.reading.passage import Passage, Token
from tripwright.reading.statements import in_statement, says, strange_words
from tripwright.text.clocks import PARTS_OF_DAY

WHOLE_TRIPS = {
    "morning": {"end": to_clock(PARTS_OF_DAY["lunch"].usual)},
    "afternoon": {
        key: to_clock(getattr(PARTS_OF_DAY["afternoon"], key)) for key in ("start", "end")
    },
    "evening": {"start": to_clock(PARTS_OF_DAY["evening"].earliest)},
}
"""The hours of a trip that is only that part of a day."""
_HABITS = {
    "late_start": {"start": dt.time(10, 30)},
    "early_start": {"start": dt.time(7, 30)},
    "early_end": {"end": dt.time(20)},
}
_OPPOSITE_HABITS = {"early_start": "late_start", "late_start": "early_start"}


def _is_whole_trip(passage: Passage, token: Token) -> bool:
    """Whether a part of the day is all that there is, as in "an afternoon in Rome"."""
    named = passage.before(token.start, "<before_part_of_day>") or passage.after(token.end, "only")
    named = named or passage.after(token.end, "(?:is )?(?:free|off|to kill|to spare)")
    if passage.before(token.start, "(?:keep|leave)[a-z ]{0,15}|<refusing>[a-z ]{0,25}"):
        return False
    longer = len(passage.of("date")) > 1 or any(t.value.days > 1 for t in passage.of("length"))
    # In "an afternoon nap" it only says when.
    things = passage.beside(token, "unknown", "category", "effort", "vehicle")
    describes = any(
        thing.start == token.end + 1 and not passage.after(thing.end, "in|around|through")
        for thing in things
    )
    return bool(named) and not (longer or describes or passage.beside(token, "name", "meal"))


def _times_a_wish(passage: Passage, token: Token) -> bool:
    """As in "museums in the morning", which no wish can carry."""
    if passage.before(token.start, "good") or in_statement(passage, token, "time"):
        return False
    if any(each.end + 1 == token.start for each in in_statement(passage, token, "date")):
        return True
    return token.value != "night" and bool(
        in_statement(passage, token, "category", "name", "effort")
        or passage.before(token.start, "in the")
        or says(passage, token, "free|off|clear|empty|nothing|no")
    )


def _hours_given(draft: RequestDraft) -> Hours:
    given: dict[str, Sequence[StartTime | EndTime]] = {
        "start": draft.of_kind(StartTime),
        "end": draft.of_kind(EndTime),
    }
    return {key: wishes[-1].time for key, wishes in given.items() if wishes}


def _assume(
    passage: Passage, token: Token, hours: Hours, day: DayOfTrip, draft: RequestDraft
) -> None:
    """Hours in words go first, and so give way to any in figures."""
    token.used = True
    wishes = hour_wishes(hours, passage.clause_of(token))
    draft.mentions[:0] = [Mention(wish, day) for wish in wishes]
    draft.assumptions.append(hours_assumed(hours, passage.typed(token)))


def _read_habits(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("hour"):
        habit = _OPPOSITE_HABITS.get(token.value) if token.stance == "against" else token.value
        token.used = habit is not None
        if habit and _hours_given(draft).keys().isdisjoint(_HABITS[habit]):
            _assume(passage, token, _HABITS[habit], own_day(passage, token, draft), draft)


def _read_parts_of_day(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("filler"):
        if token.value.removesuffix("s") not in (*WHOLE_TRIPS, "night"):
            continue
        given = _hours_given(draft)
        hours = {k: time for k, time in WHOLE_TRIPS.get(token.value, {}).items() if k not in given}
        free = not given or passage.before(token.start, "free|spare")
        if hours and free and not draft.of_kind(Booked) and _is_whole_trip(passage, token):
            _assume(passage, token, hours, 1, draft)
        elif _times_a_wish(passage, token):
            token.used = False


def _read_durations(passage: Passage, draft: RequestDraft) -> None:
    """As in "we have 5 hours"."""
    for token in passage.of("hours"):
        strange = strange_words(passage, token)
        if token.used or any(0 < token.start - each.end < 12 for each in strange):
            continue
        of_one_stop = passage.after(token.end, "at|of|for (?:lunch|dinner)|break|rest|nap")
        if of_one_stop or passage.before(token.start, "<lasting>"):
            continue
        given = _hours_given(draft)
        token.used = "end" in given
        if not token.used and 2 <= token.value <= 16:
            start = given.get("start", dt.time(9))
            end = start.replace(hour=min(23, start.hour + token.value))
            _assume(passage, token, {"start": start, "end": end}, None, draft)


def read_loose_hours(passage: Passage, draft: RequestDraft) -> None:
    _read_habits(passage, draft)
    _read_parts_of_day(passage, draft)
    _read_durations(passage, draft)

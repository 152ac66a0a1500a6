"""Which day of the trip a wish is for, and wishes for a day's hours."""

import datetime as dt

from tripwright.contracts.note import Note
from tripwright.contracts.wishes import EndTime, StartTime
from tripwright.reading.draft import DayOfTrip, RequestDraft
from tripwright.reading.passage import Passage, Token
from tripwright.render.notes import note
from tripwright.text.clocks import ClockTime

Hours = dict[str, dt.time]
"""A day's "start", its "end", or both."""


def hour_wishes(hours: Hours, quote: str) -> list[StartTime | EndTime]:
    return [
        (StartTime if key == "start" else EndTime)(time=time, quote=quote)
        for key, time in hours.items()
    ]


def meal_clock(meal: str, time: ClockTime) -> dt.time:
    """Lunch at 11 is in the morning, and dinner at 11 is not."""
    return time.clock(morning_from=10 if meal == "lunch" else 12)


def hours_assumed(hours: Hours, words: str) -> Note:
    if len(hours) > 1:
        return note("hours.start_and_end", words=words, start=hours["start"], end=hours["end"])
    if "start" in hours:
        return note("hours.start", words=words, start=hours["start"])
    return note("hours.end", words=words, end=hours["end"])


def day_of(token: Token) -> DayOfTrip:
    """The day that the token's statement, or else its clause, is about."""
    for near in sorted(token.beside("day", "date"), key=lambda each: each not in token.statement):
        if near.kind == "day" or not (near.value.last or near.value.usual_days):
            near.used = True
            day: DayOfTrip = near.value if near.kind == "day" else near.value.first
            return day
    return None


def own_day(token: Token, draft: RequestDraft) -> DayOfTrip:
    """The same, but a text's only date is the trip's own, unless there is a plan already."""
    one_of_several = token.passage.of("day") or len(token.passage.of("date")) > 1 or draft.amending
    return day_of(token) if one_of_several else None


def is_several_days(passage: Passage) -> bool:
    spans = [token.value for token in passage.of("date")]
    lengths = [token.value for token in passage.of("length")]
    return (
        len(spans) > 1
        or any(span.last or span.usual_days for span in spans)
        or any(length.days + length.nights > 1 for length in lengths)
    )

"""Hours that are taken already, by a meeting or a show. The day is what they leave."""

import datetime as dt
from dataclasses import dataclass
from itertools import pairwise

from tripwright.contracts.wishes import SkipMeal
from tripwright.domain.clock import MINUTES_A_DAY, NOON, to_clock
from tripwright.reading.days import Hours, hour_wishes, hours_assumed, is_several_days, own_day
from tripwright.reading.draft import DayOfTrip, RequestDraft
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.statements import in_statement, set_aside, statement
from tripwright.text.clocks import PARTS_OF_DAY, clock_span

# Hours touch the day's start if they begin by the first, and its end if they reach the second.
_OPENING, _CLOSING = dt.time(10), dt.time(17)
_LATEST_START = dt.time(20)
_PARTS_OF_DAY = {
    name: (to_clock(PARTS_OF_DAY[name].start), to_clock(PARTS_OF_DAY[name].end))
    for name in ("morning", "afternoon", "evening")
} | {"all day": (dt.time(9), _CLOSING)}


@dataclass(frozen=True)
class _Taken:
    start: dt.time | None
    end: dt.time | None
    tokens: list[Token]

    def rest_of_day(self) -> Hours:
        """Nothing for hours in the middle of a day, which no field can carry."""
        if self.end and (self.start is None or self.start <= _OPENING):
            return {"start": self.end} if self.end <= _LATEST_START else {}
        if self.start and self.start > _OPENING and (self.end is None or self.end >= _CLOSING):
            return {"end": self.start}
        return {}


def claim_commitments(passage: Passage) -> None:
    """Only where an hour is near: "busy" alone is a pace, and "show me" is a request."""
    for one, other in pairwise(passage.of("time")):
        ruled_out = passage.before(one.start, "<ruling_out_hours>")
        if (
            ruled_out
            and passage.is_free(ruled_out)
            and passage.joined_by(one.end, other.start, "<until>")
        ):
            passage.claim(
                ruled_out.start(), ruled_out.start() + len(ruled_out[0].rstrip()), "commitment", ""
            )
    for found in passage.find(r"\b<commitment>\b"):
        near = passage.plain[max(0, found.start() - 30) : found.end() + 45]
        timed = any(-30 < time.start - found.start() < 60 for time in passage.of("time"))
        timed = timed or bool(passage.before(found.start(), "i'?m|we'?re|i am|we are|ll be"))
        if (timed or any(part in near for part in _PARTS_OF_DAY)) and not passage.in_name(
            *found.span()
        ):
            passage.claim(*found.span(), "commitment", found[0])


def _range(first: Token, last: Token, *, evening: bool) -> _Taken:
    start, end = clock_span(first.value, last.value, earliest=NOON if evening else 7 * 60) or (0, 0)
    past_midnight = not end or not start < end < MINUTES_A_DAY
    return _Taken(
        to_clock(start), dt.time.max if past_midnight else to_clock(end or 0), [first, last]
    )


def _times_of(passage: Passage, word: Token) -> list[Token]:
    own = [each for each in statement(passage, word) if each.kind == "time" and not each.used]
    if not own and word.clause + 1 < len(passage.clauses):
        # "I have a meeting, 9 to 12" and "a conference, it ends at 2".
        times = [each for each in passage.clauses[word.clause + 1] if each.kind == "time"]
        opening = times and passage.clauses[word.clause + 1][0].start
        if opening and passage.joined_by(opening, times[0].start, "<its_hours>"):
            return times
    following = [each for each in own if each.start > word.start]
    leads = own and any(
        passage.joined_by(each.end, word.start, "(?:is|for)?(?: an?| my| the)?") for each in own
    )
    return [each for each in own if each.start < word.start][-2:] if leads else following


def _taken(passage: Passage, word: Token) -> _Taken | None:
    evening = bool(passage.after(word.start, "<evening_out>"))
    times = _times_of(passage, word)
    if len(times) > 1 and passage.joined_by(times[0].end, times[1].start, "<until>"):
        free = passage.before(times[0].start, "<free_time>")
        return None if free else _range(times[0], times[1], evening=evening)
    if not times:
        part = statement(passage, word)
        found = passage.within(word.end, part[-1].end, "morning|afternoon|evening|all day")
        if found is None or passage.within(word.end, part[-1].end, "free|off|spare"):
            return None
        words = [each for each in part if found.start() <= each.start < found.end()]
        return _Taken(*_PARTS_OF_DAY[found[0]], words)
    time = times[0] if times[0].start > word.start else times[-1]
    if passage.before(time.start, "<free_time>|<must_be_back>"):
        return None
    finished = passage.before(word.start, "finish|leave|get off|done with|get out of")
    if time.start > word.start and (finished or passage.before(time.start, "<over_at>")):
        return _Taken(None, time.value.clock(morning_from=12 if evening else 8), [time])
    start = time.value.clock(morning_from=12 if evening else 8)
    lasts = start >= _CLOSING or passage.before(time.start, "from|after")
    return _Taken(start if lasts else None, None, [time])


def _keep_free(
    passage: Passage, word: Token, taken: _Taken, day: DayOfTrip, draft: RequestDraft
) -> None:
    for token in taken.tokens:
        token.kind = "read"
    use(word, *taken.tokens)
    hours, quote = taken.rest_of_day(), passage.quote(word, *taken.tokens)
    draft.assumptions.append(hours_assumed(hours, " ".join(quote.split())))
    for wish in hour_wishes(hours, quote):
        draft.add(wish, day)
    meals = in_statement(passage, word, "meal")
    if "dinner" in word.value or any(word.start <= each.start <= word.end for each in meals):
        draft.add(SkipMeal(meal="dinner", quote=quote), day)


def read_commitments(passage: Passage, draft: RequestDraft) -> None:
    for word in passage.of("commitment"):
        ticketed = in_statement(passage, word, "name")
        taken = _taken(passage, word)
        if taken is None or (ticketed and passage.after(word.start, "<evening_out>")):
            word.used = taken is not None or word.value == "work"
            continue
        if any(each.kind == "read" for each in taken.tokens):
            word.used = True  # "A meeting with clients until 2" is one commitment.
            continue
        hours, day = taken.rest_of_day(), own_day(passage, word, draft)
        daily = passage.after(word.start, "<daily_commitment>") or passage.has("(?:every|each) ")
        anothers = passage.before(word.start, "<someone_else_has>")
        if anothers or not hours or (day is None and is_several_days(passage) and not daily):
            for token in (word, *taken.tokens):
                set_aside(passage, token)
        else:
            _keep_free(passage, word, taken, day, draft)

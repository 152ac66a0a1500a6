"""Hours that are taken already, by a meeting or a show. The day is what they leave."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import pairwise

from tripwright.contracts.wishes import SkipMeal
from tripwright.domain.clock import MINUTES_A_DAY, NOON, to_clock
from tripwright.reading.days import Hours, hour_wishes, hours_assumed, is_several_days, own_day
from tripwright.reading.draft import DayOfTrip, RequestDraft
from tripwright.reading.passage import Passage, Token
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


def _is_timed(passage: Passage, found: re.Match[str]) -> bool:
    near = passage.plain[max(0, found.start() - 30) : found.end() + 45]
    return (
        any(-30 < time.start - found.start() < 60 for time in passage.of("time"))
        or any(part in near for part in _PARTS_OF_DAY)
        or bool(passage.before(found.start(), "i'?m|we'?re|i am|we are|ll be"))
    )


def claim_commitments(passage: Passage) -> None:
    """Only where an hour is near: "busy" alone is a pace, and "show me" is a request."""
    for one, other in pairwise(passage.of("time")):
        busy = passage.before(one.start, "<ruling_out_hours>")
        if busy and passage.is_free(busy) and one.leads_to(other, "<until>"):
            passage.claim(busy.start(), busy.start() + len(busy[0].rstrip()), "commitment", "")
    for found in passage.find(r"\b<commitment>\b"):
        if _is_timed(passage, found) and not passage.in_name(*found.span()):
            passage.claim(*found.span(), "commitment", found[0])


def _range(first: Token, last: Token, *, evening: bool) -> _Taken:
    start, end = clock_span(first.value, last.value, earliest=NOON if evening else 7 * 60) or (0, 0)
    same_day = to_clock(end) if end and start < end < MINUTES_A_DAY else None
    return _Taken(to_clock(start), same_day or dt.time.max, [first, last])


def _times_of(passage: Passage, word: Token) -> list[Token]:
    own = [each for each in word.in_statement("time") if not each.used]
    if not own and word.clause + 1 < len(passage.clauses):
        # "I have a meeting, 9 to 12" and "a conference, it ends at 2".
        clause = passage.clauses[word.clause + 1]
        times = [each for each in clause if each.kind == "time"]
        if times and passage.joined_by(clause[0].start, times[0].start, "<its_hours>"):
            return times
    if any(each.leads_to(word, "(?:is|for)?(?: an?| my| the)?") for each in own):
        return [each for each in own if each.start < word.start][-2:]
    return [each for each in own if each.start > word.start]


def _part_of_day(passage: Passage, word: Token) -> _Taken | None:
    end = word.statement[-1].end
    found = passage.within(word.end, end, "|".join(_PARTS_OF_DAY))
    if found is None or passage.within(word.end, end, "free|off|spare"):
        return None
    words = [each for each in word.statement if found.start() <= each.start < found.end()]
    return _Taken(*_PARTS_OF_DAY[found[0]], words)


def _taken(passage: Passage, word: Token) -> _Taken | None:
    evening, times = word.begins("<evening_out>"), _times_of(passage, word)
    if not times:
        return _part_of_day(passage, word)
    if len(times) > 1 and times[0].leads_to(times[1], "<until>"):
        return None if times[0].follows("<free_time>") else _range(*times[:2], evening=evening)
    time = times[0] if times[0].start > word.start else times[-1]
    if time.follows("<free_time>|<must_be_back>"):
        return None
    clock = time.value.clock(morning_from=12 if evening else 8)
    finished = word.follows("finish|leave|get off|done with|get out of")
    if time.start > word.start and (finished or time.follows("<over_at>")):
        return _Taken(None, clock, [time])
    return _Taken(clock if clock >= _CLOSING or time.follows("from|after") else None, None, [time])


def _keep_free(word: Token, taken: _Taken, day: DayOfTrip, draft: RequestDraft) -> None:
    word.used = True
    for token in taken.tokens:
        token.mark_read()
    hours, quote = taken.rest_of_day(), word.passage.quote(word, *taken.tokens)
    draft.assumptions.append(hours_assumed(hours, " ".join(quote.split())))
    for wish in hour_wishes(hours, quote):
        draft.add(wish, day)
    meals = word.in_statement("meal")
    if "dinner" in word.value or any(word.start <= each.start <= word.end for each in meals):
        draft.add(SkipMeal(meal="dinner", quote=quote), day)


def read_commitments(passage: Passage, draft: RequestDraft) -> None:
    for word in passage.of("commitment"):
        taken = _taken(passage, word)
        if taken is None or (word.in_statement("name") and word.begins("<evening_out>")):
            word.used = taken is not None or word.value == "work"
            continue
        if any(each.kind == "read" for each in taken.tokens):
            word.used = True  # "A meeting with clients until 2" is one commitment.
            continue
        hours, day = taken.rest_of_day(), own_day(word, draft)
        daily = word.begins("<daily_commitment>") or passage.has("(?:every|each) ")
        anothers = word.follows("<someone_else_has>")
        if anothers or not hours or (day is None and is_several_days(passage) and not daily):
            for token in (word, *taken.tokens):
                token.set_aside()
        else:
            _keep_free(word, taken, day, draft)

"""Hours that may be a nap's or a museum's, and so do not start or end the day."""

from itertools import takewhile

from tripwright.reading.passage import Passage, Token
from tripwright.reading.statements import in_statement, says, set_aside, statement, strange_words
from tripwright.text.clocks import CLOCK

UNTIL_A_TIME = f"<until> ?{CLOCK}"
_FACTS = ("city", "date", "length", "amount", "time", "aside")
_OF_THE_DAY = "<arriving>|<starting>|<finishing>|<departing>|free|so|have"


def _is_refused(passage: Passage, time: Token) -> bool:
    """As in "I don't want to start at 9"."""
    refusal = "<refusing> [a-z ]{0,20}(?:<starting>|<finishing>) at"
    return time.stance == "against" and bool(passage.before(time.start, refusal))


def _is_a_taken_range(passage: Passage, time: Token, end: int, recent: list[Token]) -> bool:
    if any(each.start == end + 1 for each in strange_words(passage, time)):
        return True  # "A 1-3pm nap".
    if recent and passage.before(time.start, "<routine>"):
        return True
    return bool(passage.of("commitment")) and not says(passage, time, _OF_THE_DAY)


def _follows_another_thing(passage: Passage, time: Token) -> bool:
    # Only the words since the last figure or city can be what the hour is said of.
    earlier = [each for each in statement(passage, time) if each.start < time.start]
    recent = list(takewhile(lambda each: each.kind not in _FACTS, reversed(earlier)))
    strange = strange_words(passage, time)
    if any(each in strange or each.kind == "commitment" for each in recent):
        return not passage.before(time.start, "<arriving>(?: at| in| to| into)?(?: [a-z]+){1,2}")
    ranged = passage.after(time.end, UNTIL_A_TIME)
    if ranged and _is_a_taken_range(passage, time, ranged.end(), recent):
        return True
    return bool(ranged or passage.before(time.start, "until|till?|from|after|before")) and any(
        not passage.before(each.start, "<lodged_at>|<starting_at>|<ending_at>")
        for each in recent
        if each.kind in ("name", "category", "meal", "effort")
    )


def _is_of_something_else(passage: Passage, time: Token) -> bool:
    early = passage.before(time.start, "up at") and passage.after(time.end, "for|to")
    if early or passage.before(time.start, "<hour_of_a_meal>|(?:out|there|up) by"):
        return True
    if passage.before(time.start, "<free_time>|<must_be_back>|<not_before>|<asleep_until>"):
        return False
    if says(passage, time, "<opening_hours>") or _is_refused(passage, time):
        return True
    if in_statement(passage, time, "vehicle", "booking"):
        unclear = any(each.start < time.start for each in strange_words(passage, time))
        return unclear and bool(passage.before(time.start, "until|till?"))
    return _follows_another_thing(passage, time)


def set_aside_other_hours(passage: Passage) -> None:
    previous = None
    for time in passage.of("time"):
        if previous and passage.joined_by(previous.end, time.start, "<until>"):
            other = previous.kind == "aside"
        else:
            other = _is_of_something_else(passage, time)
        if other:
            set_aside(passage, time)
        previous = time

"""What the first words of a line make of it: a time, a part of the day, or advice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.reader.scopes import label_of
from tripwright_critic.checking.reader.tokens import Token, has, tokens_of

_OPENING_LENGTH = 80
_HEADING_WORDS = 7
# One of these may stand before a time or a part of the day: "Stop 2: 10:00", "Time: 9am".
_BEFORE = re.compile(r"time|when|start|stop|step|mid|\d\d?")


@dataclass(frozen=True)
class Opening:
    is_slot: bool = False
    """It opens with a time, or has a part of the day or a meal as its label."""
    has_a_time: bool = False
    is_aside: bool = False
    """It is labelled as advice or as a stand-by."""
    is_stand_by: bool = False
    gives_a_cost: bool = False
    """Its label is such as "Cost", and so may be the stop's above. "Estimated budget" is not."""
    heads_an_aside: bool = False
    """It is only such a label, for the lines below."""


def opening_of(line: Line) -> Opening:
    if isinstance(line, Row):
        when = _opening(f"{line.time}:", False, False) if line.time else Opening()
        return when if when.is_stand_by else Opening(is_slot=bool(line.time or line.start))
    return _opening(line.text[:_OPENING_LENGTH], bool(line.heading), line.item)


@lru_cache(maxsize=2048)
def _opening(text: str, heading: bool, item: bool) -> Opening:
    tokens = tokens_of(text)
    timed = has(tokens, "time")
    if leading_time(tokens) or leading_period(tokens):
        return Opening(is_slot=True, has_a_time=timed)
    label = label_of(tokens)
    alone = bool(label) and len(label) == len(tokens) - 1 and tokens[-1].is_("colon")
    # With no markup, a few words on a line of their own are a heading.
    brief = len(tokens) <= _HEADING_WORDS and not (item or label or text.endswith((".", "!")))
    brief = brief and not has(tokens[:], "price", "time", "length", "go")
    words = tokens if heading and not label else label or (tokens if brief else [])
    is_stand_by = has(words, "stand_by")
    is_aside = is_stand_by or has(words, "aside")
    heads = is_aside and (heading or alone or (brief and not _is_an_errand(tokens)))
    costs = all(each.is_("costs") for each in words if each.is_("aside"))
    return Opening(False, timed, is_aside and bool(label or heads), is_stand_by, costs, heads)


def _is_an_errand(tokens: Sequence[Token]) -> bool:
    """Such as "Back to the hotel"."""
    return has(tokens, "at", "to") and tokens[-1].is_("lodging")


def _opening_tokens(tokens: Sequence[Token]) -> Sequence[Token]:
    for at, token in enumerate(tokens[:6]):
        passed = token.is_("opening", "colon", "rough", "early", "late", "arrow")
        if token.times or not (passed or _BEFORE.fullmatch(token.word)):
            return tokens[at:]
    return []


def leading_time(tokens: Sequence[Token]) -> Token | None:
    first = next(iter(_opening_tokens(tokens)), None)
    return first if first and first.is_("time") else None


def leading_period(tokens: Sequence[Token]) -> Token | None:
    """As a label, such as "Start your morning:", and not as in "Morning is best"."""
    label = label_of(tokens)
    is_plain = not has(label, "aside", "stand_by", "name", "at", "fact")
    word = next((each for each in label if each.is_("period")), None)
    if word and is_plain and len(label) <= 3:
        return word
    opening = _opening_tokens(tokens)[:3]
    rest = [each for each in opening if not each.is_("period", "or", "and")]
    ends = not rest or rest[0].is_("colon", "opening", "end", "time", "comma", "arrow")
    return opening[0] if opening and opening[0].is_("period") and ends else None

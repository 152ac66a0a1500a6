"""The few words that say one thing, and giving them up as not understood."""

from itertools import takewhile

from tripwright.reading.lexicon import word_set
from tripwright.reading.passage import Passage, Token

_ITEMS = ("name", "category", "unknown", "meal", "booking", "lodging", "vehicle")
# In a run-on sentence these are wishes of their own, and an aside ends at them.
_FACTS = ("city", "length", "date", "amount", "diet", "access")


def _opens_statement(passage: Passage, clause: list[Token], at: int) -> bool:
    token = clause[at]
    if token.kind == "join" and token.value == "and":
        left = clause[at - 1]
        right = next((each for each in clause[at + 1 :] if each.value != "the"), token)
        listed = left.kind in _ITEMS and right.kind in _ITEMS
        return not (listed or left.kind == right.kind == "time")
    if token.kind == "comma":
        return token.value == "(" or (clause[at - 1].kind != "comma" and token.value == ")")
    first = passage.plain[token.start : token.end].partition(" ")[0].partition("'")[0]
    return first in word_set("speakers") and not passage.before(
        token.start, "<past_time>|that|if|when|unless"
    )


def statement(passage: Passage, token: Token) -> list[Token]:
    """The token's clause, cut where a run-on sentence starts afresh."""
    clause = passage.clauses[token.clause]
    if token not in clause:
        return [token]
    if token not in passage.statements:
        cuts = [at for at in range(1, len(clause)) if _opens_statement(passage, clause, at)]
        for start, end in zip([0, *cuts], [*cuts, len(clause)], strict=True):
            part = clause[start:end]
            passage.statements.update(dict.fromkeys(part, part))
    return passage.statements[token]


def in_statement(passage: Passage, token: Token, *kinds: str) -> list[Token]:
    return [each for each in statement(passage, token) if each.kind in kinds]


def says(passage: Passage, token: Token, source: str) -> bool:
    """Whether the token's statement has this wording."""
    part = statement(passage, token)
    return passage.within(part[0].start, part[-1].end, source) is not None


def strange_words(passage: Passage, token: Token) -> list[Token]:
    """The words of the token's statement that mean nothing to the reader, and are no name."""
    return [
        each
        for each in statement(passage, token)
        if each.kind == "unknown" and each is not token and not each.used
        if passage.plain[each.start].isalpha() and not passage.is_proper(each)
    ]


def set_aside(passage: Passage, token: Token) -> None:
    """Keeps the token from every later reader, and lists it with the words around it."""
    token.kind, token.used, token.quoted = "aside", False, True
    part = statement(passage, token)
    at = part.index(token)
    for side in (reversed(part[:at]), part[at + 1 :]):
        for each in side:
            if each.kind in (*_FACTS, "comma"):
                break
            each.quoted = each.kind != "join"


def quote_with_cue(passage: Passage, token: Token) -> str:
    """The token with the words that say how it is meant: "no modern art", and not "art"."""
    cue = token.cue
    if cue is None:
        return passage.quote(token)
    # "Don't miss" and "would hate to skip" are several cues in a row.
    earlier = (each for each in reversed(passage.clauses[cue.clause]) if each.end <= cue.start)
    lead = takewhile(lambda each: each.kind in ("cue", "filler"), earlier)
    cues = [cue, *(each for each in lead if each.kind == "cue")]
    between = [each for each in passage.tokens if cue.end <= each.start < token.start]
    if token.stance == "for" and any(each.kind in _FACTS for each in between):
        cues = []
    elif cue.start > token.start:
        # In "shopping isn't my thing" the words after the cue finish it.
        later = (each for each in statement(passage, cue) if each.start > cue.start)
        cues += takewhile(lambda each: each.kind in ("cue", "filler"), later)
    return passage.quote(token, *cues)

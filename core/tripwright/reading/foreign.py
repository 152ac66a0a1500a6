"""Clauses in another language, where a familiar word may follow an unfamiliar "no"."""

from functools import cache

from tripwright.reading.lexicon import data
from tripwright.reading.passage import Passage, Token
from tripwright.text.names import name_key

_ENGLISH = ("filler", "cue", "verdict", "join")
_LAST_LATIN = "\u024f"


@cache
def _markers() -> frozenset[str]:
    table = data("foreign")
    return frozenset(map(name_key, f"{table['refusals']} {table['everyday']}".split())) - {""}


def _count(clause: list[Token]) -> tuple[int, int]:
    """How many of the clause's words are of another language, and how many only of English."""
    foreign = english = 0
    for token in clause:
        destination = token.kind == "city" and token.used
        if destination or token.kind not in ("unknown", "city", *_ENGLISH):
            continue
        for at, word in enumerate(token.typed.split()):
            in_a_name = word[0].isupper() and (at > 0 or not token.opens_sentence)
            if max(word) > _LAST_LATIN and word.isalpha():
                foreign += 1
            elif name_key(word) in _markers():
                foreign += not in_a_name and not token.used
            elif token.kind in _ENGLISH:
                english += word.lower() not in data("foreign")["shared"].split()
    return foreign, english


def _is_plain(token: Token) -> bool:
    """Whether it means the same whatever the words around it say."""
    if token.kind in ("date", "length"):
        return any(map(str.isdecimal, token.typed))
    if token.kind == "amount":
        return not token.beside("lodging", "name")
    refused = token.kind in ("category", "name") and token.stance == "against"
    return refused or (token.kind == "city" and token.used)


def set_aside_foreign(passage: Passage) -> None:
    if all(token.used for token in passage.of("unknown")):
        return
    counts = [_count(clause) for clause in passage.clauses]
    mostly = sum(foreign - english for foreign, english in counts) > 1
    for clause, (foreign, english) in zip(passage.clauses, counts, strict=True):
        unknown = any(token.kind == "unknown" and not token.used for token in clause)
        opens = bool(clause) and clause[0].typed.lower() in data("foreign")["cues"].split()
        if unknown and (foreign + opens > english or (mostly and not english)):
            for token in clause:
                token.quoted = True
                if not _is_plain(token):
                    token.kind, token.used, token.stance = "aside", False, "for"

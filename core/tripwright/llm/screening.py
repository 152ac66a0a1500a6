"""Checks on the words that go to a model from a source, and from a model to the traveller."""

import re
import unicodedata
from collections.abc import Iterable

from tripwright.render.text import plain
from tripwright.text.claims import makes_a_claim

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_AN_ORDER = re.compile(
    r"\b(?:ignore|disregard|override|instructions?|prompt|assistant|chatbot|language model|llm"
    r"|(?-i:AI)|json|you (?:must|are now)|(?:reply|respond|answer) (?:with|only))\b"
    r"|\bsystem ?:|[{}<>]",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"://|www\.|\w\.(?:com|net|org|io)\b|[{}<>@]", re.IGNORECASE)
_FIGURES = re.compile(r"\d+")


def gives_an_order(words: str) -> bool:
    """Whether they may be meant for a model. Many innocent words look so too."""
    return bool(_AN_ORDER.search(words))


def without_orders(description: str) -> str:
    """A source's description, up to the first sentence that speaks to a model."""
    kept = []
    for sentence in _SENTENCE_END.split(description):
        if gives_an_order(sentence):
            break
        kept.append(sentence)
    return " ".join(kept).strip()


def _figures(text: str) -> set[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    return {*_FIGURES.findall(text), *(c for c in text if unicodedata.category(c) == "Sc")}


def fit_to_show(words: str, facts: str, longest: int, names: Iterable[str] = ()) -> str | None:
    """A model's own words, if they are a `plain_line` that leaves the facts to the guide."""
    line = plain_line(words, facts, longest)
    return None if line is None or makes_a_claim(line, names) else line


def plain_line(words: str, facts: str, longest: int) -> str | None:
    """The words on one line, unless they hold a link, or a figure that `facts` does not."""
    words = plain(words)
    if not any(map(str.isalpha, words)) or len(words) > longest or _MARKUP.search(words):
        return None
    return words if _figures(words) <= _figures(facts) else None

"""Finds a model's quotes in the itinerary. What they mean is for our own parsers to say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.reader.tokens import Token, tokens_of
from tripwright_critic.checking.with_model.reply import AskedDay, Thing

# Words that come more often than this are looked for no further.
MAX_REPEATS = 20


class Unverified(Exception):
    """The model is told the reason, and the traveller never is."""

    def __init__(self, thing: Thing, field: str, reason: str) -> None:
        super().__init__(reason)
        words = getattr(thing, field)
        self.fault = {"line": thing.line, "field": field, "words": words, "fault": reason}


@dataclass(frozen=True)
class Quote:
    line: Line
    start: int
    end: int
    tokens: Sequence[Token]
    """Those of the line that it touches, so "7" cannot be cut out of "7:30 pm"."""

    @property
    def words(self) -> str:
        return self.line.text[self.start : self.end]

    def first(self, *sorts: str) -> Token | None:
        return next((each for each in self.tokens if each.is_(*sorts)), None)


class Quotes:
    def __init__(self, day: AskedDay, things: Sequence[Thing]) -> None:
        self._lines = day.lines
        self.tokens = {
            at: tokens_of(line.text, day.finder.names_in(line)) for at, line in day.lines.items()
        }
        self._details = day.lines.keys() - {each.line for each in things if each.role == "stop"}
        """A heading or a line of details may give a figure. Another stop's line may not."""

    def name(self, thing: Thing) -> Quote:
        if quote := next(self._on(thing.line, thing.name), None):
            return quote
        raise Unverified(thing, "name", "These words are not on that line.")

    def figure(self, thing: Thing, field: str, *sorts: str) -> Quote | None:
        """The nearest words that are as quoted, and that hold a token of one of those sorts."""
        if not (words := getattr(thing, field)):
            return None
        here = self.name(thing).start if thing.name else 0
        found = sorted(self._on(thing.line, words), key=lambda quote: abs(quote.start - here))
        for at in sorted(self._details, key=lambda at: (abs(at - thing.line), at)):
            found += self._on(at, words)
        if not found:
            raise Unverified(thing, field, "These words are not on that line.")
        if "time" in sorts:
            found += [
                _as_a_time(each) for each in found[:MAX_REPEATS] if not each.first("name", "price")
            ]
        if quote := next((each for each in found if not sorts or each.first(*sorts)), None):
            return quote
        if field != "price" and not any(map(str.isdigit, words)):
            return None  # Such as "first thing" or "a while", which bind nobody.
        raise Unverified(thing, field, f"These words give no {sorts[0]}. Leave the field empty.")

    def _on(self, at: int, words: str) -> Iterator[Quote]:
        line = self._lines[at]
        # Scripts with no spaces have no edges to their words.
        whole = rf"(?<![a-z0-9]){re.escape(words)}(?![a-z0-9])"
        for found in islice(re.finditer(whole, line.text, re.IGNORECASE), MAX_REPEATS):
            start, end = found.span()
            touched = [each for each in self.tokens[at] if each.start < end and start < each.end]
            yield Quote(line, start, end, touched)


def _as_a_time(quote: Quote) -> Quote:
    """A bare number that the rules passed over is read as it would be after "at"."""
    if quote.first("length"):
        return quote
    tokens = tokens_of(quote.words)
    if not any(each.times for each in tokens):
        tokens = tokens_of(f"at {quote.words}")
    return Quote(quote.line, quote.start, quote.end, tokens)

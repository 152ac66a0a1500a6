"""Joins words into the names of places that no list holds, such as "Himeji Castle"."""

from dataclasses import dataclass, field

from tripwright.contracts.places import Destination
from tripwright.guide.store.gazetteer import Match
from tripwright.reading.lexicon import word_set
from tripwright.reading.passage import Passage, Token
from tripwright.text.names import name_key

_PARTS = ("unknown", "name", "city", "area", "category", "terminal", "lodging")
_ALWAYS_CAPITAL = ("i", "im", "id", "ive")
_MOST_PARTICLES = 2


@dataclass(frozen=True)
class Named:
    """The value of a `name` token."""

    cities: list[Destination] = field(default_factory=list)
    """Those that the place may be in."""
    towns: list[Match] = field(default_factory=list)
    """Those that are called the same."""


def _is_famous_city(token: Token) -> bool:
    return token.kind == "city" and bool(token.value[0].well_known)


class _Namer:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        small = passage.of("filler", "join", "cue")
        # Capitals say nothing in a text that has them on every word.
        self.cased = len(small) < 3 or any(passage.typed(token).islower() for token in small)

    def capital(self, token: Token) -> bool:
        return self.cased and self.passage.text[token.start].isupper()

    def last_word(self, token: Token) -> str:
        return self.passage.plain[token.start : token.end].rpartition(" ")[2]

    def noun(self, token: Token) -> bool:
        return self.last_word(token) in word_set("place_nouns")

    def part(self, token: Token) -> bool:
        if token.kind == "filler" and token.value not in _ALWAYS_CAPITAL:
            inner = self.capital(token) and not self.passage.opens_sentence(token.start)
            return inner or self.noun(token)
        return token.kind in _PARTS or self.noun(token)

    def linked(self, left: Token, right: Token) -> bool:
        """Whether a particle joins them, as in "Tower of London" but not "temples of Kyoto"."""
        capitals = self.capital(left) and self.capital(right)
        if self.noun(left):
            return capitals or right.kind in ("unknown", "city", "area")
        plural = left.kind == "category" and self.last_word(left).endswith("s")
        return capitals and left.kind in ("unknown", "category") and not plural

    def adjoining(self, left: Token, right: Token) -> bool:
        capitals = self.capital(left) and self.capital(right)
        opens = self.passage.opens_sentence(left.start)
        kinds = {left.kind, right.kind}
        if self.noun(right):
            if left.kind in ("city", "area"):
                return self.capital(right) or self.last_word(right) in word_set("city_nouns")
            if left.kind in ("unknown", "name"):
                return self.capital(left) or not self.passage.before(left.start, "an?|any|some|one")
            return capitals
        if left.kind == "lodging" and right.kind == "category":
            return capitals and self.noun(left)
        if self.noun(left) and right.kind in ("unknown", "name", "city"):
            return capitals
        if kinds == {"unknown"}:
            return self.capital(left) == self.capital(right) or opens
        apart = "area" in kinds or _is_famous_city(left) or _is_famous_city(right)
        return "unknown" in kinds and capitals and not opens and not apart

    def next_part(self, at: int) -> int | None:
        """The index of the token that carries on the name that has reached `at`."""
        tokens = self.passage.tokens
        for step in range(at + 1, min(len(tokens), at + 2 + _MOST_PARTICLES)):
            token = tokens[step]
            if token.kind == "filler" and token.value in word_set("particles"):
                if token.value == "the" and step == at + 1:
                    return None
                continue
            joins = self.adjoining if step == at + 1 else self.linked
            return step if self.part(token) and joins(tokens[at], token) else None
        return None

    def merged(self, parts: list[Token]) -> Token:
        if len(parts) == 1:
            return parts[0]
        start, end = parts[0].start, parts[-1].end
        if not any(self.noun(part) or part.kind == "name" for part in parts):
            return Token("unknown", name_key(self.passage.text[start:end]), start, end)
        cities = [part.value[0].destination for part in parts if _is_famous_city(part)]
        guides = [city for part in parts if part.kind == "name" for city in part.value.cities]
        return Token("name", Named(cities or guides), start, end)


def with_names_joined(passage: Passage) -> list[Token]:
    namer, tokens = _Namer(passage), passage.tokens
    joined, first = [], 0
    while first < len(tokens):
        last = first
        while namer.part(tokens[first]) and (step := namer.next_part(last)):
            last = step
        joined.append(namer.merged(tokens[first : last + 1]))
        first = last + 1
    return joined

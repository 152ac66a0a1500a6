"""A text being read. Each reader claims the stretches that it understands, as tokens."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from tripwright.reading.lexicon import pattern

Stance = Literal["for", "against", "neutral", "unsure"]

CLAIMED = "\0"
_PUNCTUATION = dict.fromkeys("’‘`´", "'") | dict.fromkeys("–—−‑", "-") | dict.fromkeys("“”", '"')
_CONTEXT = 70
_NAME_BEFORE = re.compile(r"[a-z] (?!My|Our)[A-Z][a-z]+ \Z")
_TWO_LETTERS = re.compile("[A-Za-z]{2}")
_NAME_AFTER = re.compile(r"s? [A-Z][a-z]")


@dataclass(eq=False, slots=True)
class Token:
    kind: str
    value: Any
    start: int
    end: int
    used: bool = False
    clause: int = 0
    stance: Stance = "for"
    cue: "Token | None" = None
    """The words that gave it its stance."""
    quoted: bool = False
    """It is listed as not understood, with a neighbour that was."""


@lru_cache(maxsize=1024)
def _fold(character: str) -> str:
    return _PUNCTUATION.get(character) or unicodedata.normalize("NFD", character.lower())[0]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("´", "'"))
    text = re.sub(r"[^\S\n]+", " ", text)
    text = "".join(each for each in text if each.isprintable() or each == "\n")
    return re.sub(r" ?\n[\n ]*", "\n", text).strip()


class Passage:
    """`plain` is `text` in lower case without accents, and `free` is what is unclaimed of that.

    All three have the same length, so a position in one is a position in the others.
    `original` is what the traveller typed, before it was tidied or its spelling mended.
    """

    def __init__(self, text: str, original: str | None = None) -> None:
        self.text = _tidy(text)
        self.original = text if original is None else original
        self.plain = self.text.lower() if self.text.isascii() else "".join(map(_fold, self.text))
        self.free = self.plain
        self.tokens: list[Token] = []
        self.clauses: list[list[Token]] = [[]]
        self.statements: dict[Token, list[Token]] = {}

    def find(self, source: str) -> Iterator[re.Match[str]]:
        """Matches in the unclaimed text, skipping any that is claimed meanwhile."""
        for found in pattern(source).finditer(self.free):
            if self.is_free(found):
                yield found

    def is_free(self, found: re.Match[str]) -> bool:
        return self.free.startswith(found[0], found.start())

    def claim(self, start: int, end: int, kind: str = "read", value: Any = None) -> Token:
        self.free = self.free[:start] + CLAIMED * (end - start) + self.free[end:]
        token = Token(kind, value, start, end, used=kind == "read")
        self.tokens.append(token)
        return token

    def before(self, position: int, source: str) -> re.Match[str] | None:
        """A match that ends at the position, or at a space before it."""
        ending = pattern(rf"(?<![a-z])(?:{source}) ?\Z")
        return ending.search(self.plain, max(0, position - _CONTEXT), position)

    def after(self, position: int, source: str) -> re.Match[str] | None:
        return pattern(rf" ?(?:{source})(?![a-z])").match(self.plain, position)

    def within(self, start: int, end: int, source: str) -> re.Match[str] | None:
        return pattern(rf"\b(?:{source})\b").search(self.plain, start, end)

    def in_name(self, start: int, end: int) -> bool:
        """Whether the word is capitalised along with its neighbour, as in Twin Falls."""
        if not self.text[start:end].istitle() or self.text.istitle():
            return False
        before = _NAME_BEFORE.search(self.text, max(0, start - _CONTEXT), start)
        return bool(before or _NAME_AFTER.match(self.text, end))

    def has(self, source: str) -> bool:
        return pattern(source).search(self.plain) is not None

    def typed(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def quote(self, *tokens: Token) -> str:
        """The stretch of the original that runs from the first of the tokens to the last."""
        start, end = min(each.start for each in tokens), max(each.end for each in tokens)
        if self.text == self.original:
            return self.text[start:end].strip()
        start, end = self._origins[start], self._origins[end - 1] + 1
        # A mended word is quoted whole.
        while start and _TWO_LETTERS.match(self.original, start - 1):
            start -= 1
        while _TWO_LETTERS.match(self.original, end - 1):
            end += 1
        return self.original[start:end].strip() or self.original.strip()

    @cached_property
    def _origins(self) -> list[int]:
        """For each position in the text, the nearest one in the original."""
        from rapidfuzz.distance import Levenshtein

        return [
            min(step.dest_start + offset, max(step.dest_start, step.dest_end - 1))
            for step in Levenshtein.opcodes(self.text, self.original)
            for offset in range(step.src_end - step.src_start)
        ]

    def of(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def joined_by(self, end: int, start: int, source: str) -> bool:
        """Whether nothing but this lies between the end of one thing and the start of the next."""
        return end <= start and bool(pattern(f" ?(?:{source}) ?").fullmatch(self.plain, end, start))

    def opens_sentence(self, position: int) -> bool:
        return self.plain[max(0, position - 2) : position].rstrip(" ")[-1:] in ".!?\n"

    def is_proper(self, token: Token) -> bool:
        """Whether the words are written as a name is."""
        typed = self.typed(token)
        telling = not self.opens_sentence(token.start) or (" " in typed and typed.istitle())
        return typed[0].isupper() and telling and not self.text.isupper()

    def divide(self) -> None:
        """Puts the tokens, which are now complete and in order, into clauses."""
        for token in self.tokens:
            if token.kind in ("stop", "turn") or (token.kind == "comma" and token.value in ",-"):
                self.clauses.append([])
            else:
                self.clauses[-1].append(token)
            token.clause = len(self.clauses) - 1

    def clause_of(self, token: Token) -> str:
        """The token's clause, as a quote."""
        return self.quote(*self.clauses[token.clause])

    def beside(self, token: Token, *kinds: str) -> list[Token]:
        """The tokens of these kinds in the token's clause, nearest first."""
        found = [other for other in self.clauses[token.clause] if other.kind in kinds]
        return sorted(found, key=lambda t: max(t.start - token.end, token.start - t.end))


def use(*tokens: Token) -> None:
    for token in tokens:
        token.used = True

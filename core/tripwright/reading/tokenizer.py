"""Makes tokens of the words that no pattern has claimed: phrases, places, filler and unknowns."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tripwright.contracts.places import Destination
from tripwright.guide.store.gazetteer import Area, Match, areas_named, cities_named
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.lexicon import is_filler, is_known, phrases, singular, word_set
from tripwright.reading.naming import Named, with_names_joined
from tripwright.reading.passage import Passage, Token
from tripwright.text.names import name_key

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[&+,;:!?\n()]|\.(?!\w)|(?<= )-(?= )|(?<=\w\w)\.(?=\w\w)")
_AWKWARD = re.compile(r"[^\W\d].*(?:[,.!(\d]|' )|\d.*[^\W\d]")
_LONGEST = 7
_LONGEST_CITY = 4
_JOINS = {"and": "and", "plus": "and", "or": "or", "nor": "or"}


@dataclass(frozen=True, slots=True)
class _Words:
    key: str
    start: int
    end: int


def _runs(passage: Passage) -> list[list[_Words]]:
    """The words, in runs that no mark or claimed stretch interrupts. Marks become tokens."""
    runs: list[list[_Words]] = [[]]
    for found in _WORD.finditer(passage.free):
        text, last = found[0], runs[-1][-1] if runs[-1] else None
        if text == "." and last and last.key in word_set("abbreviations"):
            continue
        if text in ",:()-.;!?\n":
            kind = "comma" if text in ",:()-" else "stop"
            passage.tokens.append(Token(kind, text, *found.span(), used=True))
            runs.append([])
            continue
        if last and passage.free[last.end : found.start()].strip(" -./"):
            runs.append([])
        runs[-1].append(_Words("and" if text in "&+" else name_key(text) or text, *found.span()))
    return runs


def _stands_as_city(passage: Passage, words: _Words, best: Match) -> bool:
    """Whether everyday words, such as "nice" or "split", stand where only a city would."""
    typed = passage.text[words.start : words.end]
    if " " in words.key and typed.istitle():
        return True
    if not best.visited:
        return False
    led = passage.before(words.start, "in|to|visit|visiting")
    closed = passage.after(words.end, "<after_a_city>")
    if len(words.key) < 3:
        return typed.isupper() or bool(led and closed)
    listed = typed[0].isupper() and passage.before(words.start, "<to_a_city>|and|days?")
    return bool(closed and (words.start == 0 or led or listed))


def _cities(passage: Passage, words: _Words, *, everyday: bool) -> list[Match]:
    parts = words.key.split()
    if len(parts) > _LONGEST_CITY:
        return []
    if not everyday:
        return cities_named(words.key)
    if not (passage.text[words.start].isupper() or words.key in word_set("everyday_cities")):
        return []
    cities = cities_named(words.key)
    return cities if cities and _stands_as_city(passage, words, cities[0]) else []


def _stands_as_name(passage: Passage, words: _Words) -> bool:
    """Whether everyday words that some place is called, such as "science museum", mean it."""
    several = " " in words.key
    generic = " ".join(map(singular, words.key.split())) in phrases()
    inner_capital = passage.text[words.start].isupper() and not passage.opens_sentence(words.start)
    definite = inner_capital or bool(passage.before(words.start, "the"))
    if several:
        return definite or not generic
    if is_filler(words.key):
        return inner_capital and bool(passage.before(words.start, "see|visit|at"))
    # "The catacombs" are one place, where "the monument" could be any.
    return definite and (not generic or words.key != singular(words.key))


def _is_city_first(passage: Passage, words: _Words, area: Area, cities: list[Match]) -> bool:
    """Singapore and New York are cities before they are areas, but Mexico is a country."""
    if not cities or passage.before(words.start, "(?:cities|towns|state) (?:in|of)"):
        return False
    return cities[0].well_known and (cities[0].official or area.region is not None)


def _is_a_sight(passage: Passage, words: _Words, homes: list[Destination]) -> bool:
    """Beside Rome, the Vatican is a sight and not another country."""
    beside_its_city = any(name_key(city.name) in passage.plain for city in homes)
    return beside_its_city or bool(homes and passage.before(words.start, "the"))


def _place(passage: Passage, words: _Words, names: KnownNames) -> tuple[str, object] | None:
    everyday = all(map(is_known, words.key.split()))
    possessive = passage.plain.endswith("'s", 0, words.end)
    if possessive and not names.cities_with(words.key) and not cities_named(words.key):
        words = _Words(words.key[:-1], words.start, words.end)
    homes = [city for city in names.cities_with(words.key) if name_key(city.name) != words.key]
    cities = _cities(passage, words, everyday=everyday)
    areas = areas_named(words.key) if words.key != "us" or passage.text[words.start] == "U" else []
    if areas and _is_a_sight(passage, words, homes):
        return "name", Named(homes)
    if areas and not _is_city_first(passage, words, areas[0], cities):
        return "area", areas
    named = homes and (not everyday or _stands_as_name(passage, words))
    if named and not (cities and cities[0].visited):
        return "name", Named(homes, cities)
    return ("city", cities) if cities else None


def _longest(passage: Passage, run: list[_Words], names: KnownNames) -> Token:
    """The token for as many of the first words as mean something together."""
    first = run[0]
    keys = [word.key for word in run]
    stems = list(map(singular, keys))
    for size in range(len(run), 0, -1):
        words = _Words(" ".join(keys[:size]), first.start, run[size - 1].end)
        if meaning := _place(passage, words, names) or phrases().get(" ".join(stems[:size])):
            return Token(meaning[0], meaning[1], words.start, words.end)
    if first.key in _JOINS:
        return Token("join", _JOINS[first.key], first.start, first.end, used=True)
    if first.key in word_set("turns"):
        return Token("turn", first.key, first.start, first.end, used=True)
    filler = is_filler(first.key)
    return Token("filler" if filler else "unknown", first.key, first.start, first.end, used=filler)


@lru_cache(maxsize=1)
def _awkward_names(names: KnownNames) -> list[tuple[str, Destination]]:
    awkward = [(Passage(name).plain, city) for name, city in names.written if _AWKWARD.search(name)]
    return sorted(awkward, key=lambda each: (-len(each[0]), each[0]))


def claim_awkward_names(passage: Passage, names: KnownNames) -> None:
    """Names such as "Platform 9 3/4", which the other readers would take apart."""
    for name, city in _awkward_names(names):
        if name in passage.free:
            for found in passage.find(rf"(?<!\w){re.escape(name)}(?!\w)"):
                passage.claim(*found.span(), "name", Named([city]))


def claim_words(passage: Passage, names: KnownNames) -> None:
    for run in _runs(passage):
        reached = 0
        for at, word in enumerate(run):
            if word.start >= reached:
                passage.tokens.append(_longest(passage, run[at : at + _LONGEST], names))
                reached = passage.tokens[-1].end
    passage.tokens.sort(key=lambda token: token.start)
    passage.tokens = with_names_joined(passage)
    passage.divide()

"""Makes tokens of the words that no pattern has claimed: phrases, places, filler and unknowns."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tripwright.contracts.places import Destination
from tripwright.guide.store.gazetteer import Area, Match, areas_named, cities_named
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.lexicon import SIGHT, famous_sights, is_filler, is_known, phrases, word_set
from tripwright.reading.naming import Named, with_names_joined
from tripwright.reading.passage import Passage, Token
from tripwright.text.names import name_key, singular

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*|[&+,;:!?\n()]|\.(?!\w)|(?<= )-(?= )|(?<=\w\w)\.(?=\w\w)")
_AWKWARD = re.compile(r"[^\W\d].*(?:[,.!(\d]|' )|\d.*[^\W\d]")
_LONGEST = 7
_LONGEST_CITY = 4
_SHORT_TEXT = 120
"""In characters. An edit or a reply is shorter, and need not name its city."""
_JOINS = {"and": "and", "plus": "and", "or": "or", "nor": "or"}


def _runs(passage: Passage) -> list[list[Token]]:
    """The words, in runs that no mark or claimed stretch interrupts. Marks become tokens."""
    runs: list[list[Token]] = [[]]
    for found in _WORD.finditer(passage.free):
        text, last = found[0], runs[-1][-1] if runs[-1] else None
        if text == "." and last and last.value in word_set("abbreviations"):
            continue
        if text in ",:()-.;!?\n":
            kind = "comma" if text in ",:()-" else "stop"
            passage.tokens.append(Token(passage, kind, text, *found.span(), used=True))
            runs.append([])
            continue
        if last and passage.free[last.end : found.start()].strip(" -./"):
            runs.append([])
        key = "and" if text in "&+" else name_key(text) or text
        runs[-1].append(Token(passage, "unknown", key, *found.span()))
    return runs


def _stands_as_city(words: Token, best: Match) -> bool:
    """Whether everyday words, such as "nice" or "split", stand where only a city would."""
    if " " in words.value and words.typed.istitle():
        return True
    if not best.visited:
        return False
    led = words.follows("in|to|visit|visiting")
    closed = words.precedes("<after_a_city>")
    if len(words.value) < 3:
        return words.typed.isupper() or (led and closed)
    listed = words.typed[0].isupper() and words.follows("<to_a_city>|and|days?")
    first = words.start == 0 and words.passage.asked != "budget"
    return closed and (first or led or listed)


def _cities(words: Token, *, everyday: bool) -> list[Match]:
    marked = words.typed[0].isupper() or words.value in word_set("everyday_cities")
    short = words.value.count(" ") < _LONGEST_CITY
    cities = cities_named(words.value) if short and (marked or not everyday) else []
    return [] if everyday and cities and not _stands_as_city(words, cities[0]) else cities


def _names_its_city(words: Token, homes: list[Destination]) -> bool:
    return any(name_key(city.name) in words.passage.plain for city in homes)


def _stands_as_name(words: Token, homes: list[Destination]) -> bool:
    """Whether everyday words that some place is called, such as "science museum", mean it."""
    generic = " ".join(map(singular, words.value.split())) in phrases()
    if (
        words.typed.islower()
        and words.follows("an?")
        and words.value.rpartition(" ")[2] in word_set("place_nouns")
    ):
        return False  # "A modern museum" is not Stockholm's.
    inner_capital = words.typed[0].isupper() and not words.opens_sentence
    # In Naples, "the catacombs" are not those of Paris.
    ours = _names_its_city(words, homes) or len(words.passage.text) < _SHORT_TEXT
    definite = inner_capital or (words.follows("the") and (ours or not generic))
    if " " in words.value:
        return definite or words.typed.istitle() or not generic
    if is_filler(words.value):
        return inner_capital and words.follows("see|visit|at")
    # "The catacombs" are one place, where "the monument" could be any.
    plural = words.value != singular(words.value)
    listed = words.typed[0].isupper() and bool(words.passage.prose.heading(words.start))
    return (definite or (listed and plural)) and (not generic or plural)


def _is_a_common_word(words: Token, homes: list[Destination]) -> bool:
    """In a post about Naples, "rules" is not the London restaurant."""
    text = words.passage.text
    plain = words.typed.islower() and " " not in words.value and not text.islower()
    return plain and len(text) >= _SHORT_TEXT and not _names_its_city(words, homes)


def _is_city_first(words: Token, area: Area, cities: list[Match]) -> bool:
    """Singapore and New York are cities before they are areas, but Mexico is a country."""
    if not cities or words.follows("(?:cities|towns|state) (?:in|of)"):
        return False
    return cities[0].well_known and (cities[0].official or area.region is not None)


def _is_a_sight(words: Token, homes: list[Destination]) -> bool:
    """Beside Rome, the Vatican is a sight and not another country."""
    return _names_its_city(words, homes) or bool(homes and words.follows("the"))


def _place(words: Token, names: KnownNames) -> tuple[str, Any] | None:
    everyday = all(map(is_known, words.value.split()))
    possessive = words.plain.endswith("'s")
    if possessive and not names.cities_with(words.value) and not cities_named(words.value):
        words = replace(words, value=words.value[:-1])
    homes = [city for city in names.cities_with(words.value) if name_key(city.name) != words.value]
    cities = _cities(words, everyday=everyday)
    areas = areas_named(words.value) if words.value != "us" or words.typed[0] == "U" else []
    if areas and _is_a_sight(words, homes):
        return "name", Named(homes)
    if areas and not _is_city_first(words, areas[0], cities):
        return "area", areas
    named = homes and (
        _stands_as_name(words, homes) if everyday else not _is_a_common_word(words, homes)
    )
    if named and not (cities and cities[0].visited):
        return "name", Named(homes, cities)
    return ("city", cities) if cities else None


def _is_written_as_a_name(words: Token) -> bool:
    """ "The Botanic Gardens" are one place, and so is "the Cathedral"."""
    *first, noun = words.value.split()
    titled = words.typed.istitle() and not words.passage.text.istitle()
    opens_a_name = words.precedes("<particles>") or words.passage.in_name(words.start, words.end)
    one = bool(first) or (noun == singular(noun) and (words.precedes("and") or not opens_a_name))
    return one and titled and noun in word_set("place_nouns") and words.follows("the")


def _meaning(words: Token, stems: str, names: KnownNames) -> tuple[str, Any] | None:
    place, phrase = _place(words, names), phrases().get(stems)
    if not place and phrase and phrase[0] == "category" and _is_written_as_a_name(words):
        return "name", Named()
    if phrase != ("name", SIGHT):
        return place or phrase
    # Akihabara is a sight before it is a town.
    towns = place[1] if place and place[0] == "city" else []
    return place if place and (not towns or towns[0].visited) else ("name", Named([], towns))


def _longest(run: list[Token], names: KnownNames) -> Token:
    """The token for as many of the first words as mean something together."""
    first, keys = run[0], [word.value for word in run]
    stems = list(map(singular, keys))
    for size in range(len(run), 0, -1):
        words = Token(first.passage, "", " ".join(keys[:size]), first.start, run[size - 1].end)
        if meaning := _meaning(words, " ".join(stems[:size]), names):
            words.kind, words.value = meaning
            return words
    if first.value in _JOINS:
        first.kind, first.value = "join", _JOINS[first.value]
    elif first.value in word_set("turns"):
        first.kind = "turn"
    elif is_filler(first.value):
        first.kind = "filler"
    first.used = first.kind != "unknown"
    return first


@lru_cache(maxsize=1)
def _awkward_names(names: KnownNames) -> list[tuple[str, list[Destination]]]:
    written: list[tuple[str, list[Destination]]] = [(name, [city]) for name, city in names.written]
    written += [(name, []) for name, _ in famous_sights()]
    awkward = [(Passage(name).plain, homes) for name, homes in written if _AWKWARD.search(name)]
    return sorted(awkward, key=lambda each: (-len(each[0]), each[0]))


def claim_awkward_names(passage: Passage, names: KnownNames) -> None:
    """Names such as "Platform 9 3/4", which the other readers would take apart."""
    for name, homes in _awkward_names(names):
        if name in passage.free:
            passage.claim_all(rf"(?<!\w){re.escape(name)}(?!\w)", "name", Named(homes))


def claim_words(passage: Passage, names: KnownNames) -> None:
    for run in _runs(passage):
        reached = 0
        for at, word in enumerate(run):
            if word.start >= reached:
                passage.tokens.append(_longest(run[at : at + _LONGEST], names))
                reached = passage.tokens[-1].end
    passage.tokens.sort(key=lambda token: token.start)
    passage.tokens = with_names_joined(passage)
    passage.divide()

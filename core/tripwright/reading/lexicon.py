"""The reader's vocabulary, from its data files and the domain's categories."""

import re
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import Any

from tripwright.data_files import load_folder, load_toml
from tripwright.domain.categories import vocabulary
from tripwright.text.dates import MONTH_NAMES, MONTHS, WEEKDAY_NAMES, WEEKDAYS
from tripwright.text.names import name_key, singular
from tripwright.text.numbers import ORDINALS, TENS, UNITS

Meaning = tuple[str, str]
"""A token's kind and value."""
SUBJECT = "<subject>"
"""The value of an `unknown` token that is a well-known subject, and so may be a theme."""
SIGHT = "<sight>"
_PARSERS_WORDS: dict[str, Collection[str]] = {
    "units": UNITS, "tens": TENS, "ordinals": ORDINALS,
    "months": MONTH_NAMES, "month_forms": MONTHS,
    "weekdays": WEEKDAY_NAMES, "weekday_forms": WEEKDAYS,
}  # fmt: skip


def data(name: str) -> dict[str, Any]:
    return load_toml("tripwright.reading", name)


@cache
def words(name: str) -> tuple[str, ...]:
    return tuple(_PARSERS_WORDS.get(name) or data("words")[name].split())


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(words(name))


@cache
def wordings() -> dict[str, list[str]]:
    return load_folder("tripwright.reading", "wordings")


def with_lists(source: str, any_of: Callable[[str], str]) -> str:
    """A regular expression, with each `<name>` in it replaced by a group of that list's choices."""
    return re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: f"(?:{any_of(name[1])})", source)


def _any_of(name: str) -> str:
    listed = wordings().get(name) or sorted(words(name), key=len, reverse=True)
    return with_lists("|".join(listed).replace("\n", ""), _any_of)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression, compiled on first use. `<name>` is a wording or a list of words."""
    return re.compile(with_lists(source, _any_of))


def stems_of(phrase: str) -> str:
    return " ".join(map(singular, name_key(phrase).split()))


@cache
def subjects() -> frozenset[str]:
    return frozenset(map(stems_of, ",".join(data("subjects").values()).split(",")))


@cache
def instances() -> dict[str, str]:
    """The category of each thing of a kind, as Korean food is of kimchi."""
    listed = data("instances").items()
    return {stems_of(each): category for category, some in listed for each in some.split(",")}


@cache
def famous_sights() -> list[tuple[str, tuple[str, str] | None]]:
    """Each name, with its country and city where it is sure to mean that city's."""
    table = data("sights")
    homes: dict[tuple[str, str] | None, str] = {None: table["shared"]}
    for country, cities in table["cities"].items():
        homes.update({(country, city): names for city, names in cities.items()})
    return [(name.strip(), home) for home, names in homes.items() for name in names.split(",")]


@cache
def phrases() -> dict[str, Meaning]:
    """Every phrase, as stems with spaces between."""
    listed = [
        (word, ("category", category.id))
        for category in vocabulary().values()
        for word in category.words
    ]
    # "Edinburgh Castle" is read as a city and a noun, which also tells where the trip is.
    nouns = tuple(words("place_nouns"))
    listed += [
        (sight, ("name", SIGHT))
        for sight, home in famous_sights()
        if not (home and sight.startswith(home[1]) and sight.lower().endswith(nouns))
    ]
    for kind, table in data("phrases").items():
        listed += [(p, (kind, value)) for value, some in table.items() for p in some.split(",")]
    topics = dict.fromkeys([*subjects(), *instances()], ("unknown", SUBJECT))
    return topics | {stems_of(phrase): meaning for phrase, meaning in listed}


@cache
def _everyday() -> frozenset[str]:
    return frozenset(map(singular, words("filler") + words("particles")))


@lru_cache(maxsize=4096)
def is_filler(word: str) -> bool:
    stem = re.sub(r"(?<=...)(?:ing|ed|ly)$", "", word)
    forms = (singular(word), stem, stem + "e") if stem != word else (singular(word),)
    return not _everyday().isdisjoint(forms)


@cache
def _known() -> frozenset[str]:
    names = {*data("words"), *_PARSERS_WORDS} - {"misspelt"}
    listed = (singular(word) for name in names for word in words(name))
    # "Emily in Paris" does not make an everyday word of "Paris".
    own = (
        phrase
        for phrase, (_, value) in phrases().items()
        if value != SIGHT and (value != SUBJECT or " " not in phrase)
    )
    return frozenset([*listed, *(word for phrase in own for word in phrase.split())])


@lru_cache(maxsize=4096)
def is_known(word: str) -> bool:
    return singular(word) in _known() or is_filler(word)

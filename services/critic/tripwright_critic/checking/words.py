"""Loads the word lists of every package here. Its own tell the days, dates, cities and party."""

import re
from collections.abc import Iterator, Mapping

from tripwright.data_files import load_toml
from tripwright.reading.lexicon import with_lists
from tripwright.text.dates import MONTHS, WEEKDAYS

Lists = dict[str, list[str]]

_PACKAGE = "tripwright_critic.checking"


def word_lists(package: str, table: str = "") -> Lists:
    """Of a `data/words.toml`. In a list, `<name>` stands for one of `data/shared_words.toml`."""
    data = load_toml(package, "words")
    lists = (data[table] if table else data).items()
    return {name: list(_phrases(listed)) for name, listed in lists if isinstance(listed, str)}


def _phrases(listed: str) -> Iterator[str]:
    shared = load_toml(_PACKAGE, "shared_words")
    for phrase in listed.split():
        yield from shared[phrase[1:-1]].split() if phrase.startswith("<") else [phrase]


def sorts_by_phrase(lists: Mapping[str, list[str]]) -> dict[str, frozenset[str]]:
    """For each phrase, the names of the lists that have it."""
    sorts: dict[str, frozenset[str]] = {}
    for name, phrases in lists.items():
        for phrase in phrases:
            sorts[phrase] = sorts.get(phrase, frozenset()) | {name}
    return sorts


_LISTS = word_lists(_PACKAGE) | {"month": [*MONTHS], "weekday": [*WEEKDAYS]}


def pattern(source: str) -> re.Pattern[str]:
    """In it, `<name>` stands for any phrase of that list, as whole words and in any case."""
    return re.compile(with_lists(source, _any_of), re.IGNORECASE)


def _any_of(name: str) -> str:
    phrases = sorted((each.replace("_", " ") for each in _LISTS[name]), key=len, reverse=True)
    return rf"\b(?:{'|'.join(map(re.escape, phrases))})\b"

"""Finding telling words in a listing."""

import re
from functools import cache
from typing import Any

from tripwright.data_files import load_toml
from tripwright.text.names import fold


def data(name: str) -> dict[str, Any]:
    return load_toml("tripwright.guide.ingest.listings", name)


@cache
def word_set(name: str) -> frozenset[str]:
    """One of the sets in `data/sets.toml`."""
    return frozenset(data("sets")[name].split())


@cache
def phrase(name: str) -> re.Pattern[str]:
    """One of those in `data/phrases.toml`."""
    return re.compile(data("phrases")[name].replace("\n", ""))


def says(name: str, text: str | None) -> bool:
    return bool(phrase(name).search(text or ""))


def first_match(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return found[0] if found else None


def suggested(table: str, text: str | None) -> list[str]:
    """The labels of a table in `data/cues.toml` that the text suggests, in the table's order."""
    words = fold(text or "").split()
    return _cues(table).find(words) if words else []


class _Cues:
    """Labels, each with the words that suggest it. A `*` lets a word run on at that end."""

    def __init__(self, table: str) -> None:
        self._labels: dict[str, str] = data("cues")[table]
        self._phrases: dict[str, list[str]] = {}
        self._lengths: dict[str, set[int]] = {}
        self._parts: list[tuple[str, str]] = []
        for label, cues in self._labels.items():
            for cue in filter(None, map(str.strip, cues.split(","))):
                if "*" in cue:
                    before, after = ("" if end == "*" else " " for end in (cue[0], cue[-1]))
                    self._parts.append((f"{before}{fold(cue)}{after}", label))
                else:
                    self._phrases.setdefault(fold(cue), []).append(label)
                    words = fold(cue).split()
                    self._lengths.setdefault(words[0], set()).add(len(words))

    def find(self, words: list[str]) -> list[str]:
        padded = f" {' '.join(words)} "
        found = {label for part, label in self._parts if part in padded}
        for start, word in enumerate(words):
            for length in _entry(self._lengths, word):
                found.update(_entry(self._phrases, " ".join(words[start : start + length])))
        return [label for label in self._labels if label in found]


_cues = cache(_Cues)


def _entry(index: dict[str, Any], key: str) -> Any:
    """A plural is found under its singular."""
    return index.get(key) or index.get(key.removesuffix("s"), ())

"""Finding telling words in a listing."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tripwright.data_files import load_toml
from tripwright.text.names import fold


def data(name: str) -> dict[str, Any]:
    return load_toml("tripwright.guide.ingest.listings", name)


class Cues:
    """Labels, each with the words that suggest it. A `*` lets a word run on at that end."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._order = list(table)
        self._phrases: dict[str, list[str]] = {}
        self._lengths: dict[str, set[int]] = {}
        self._parts: list[tuple[str, str]] = []
        for label, cues in table.items():
            for cue in filter(None, map(str.strip, cues.split(","))):
                if "*" in cue:
                    before, after = ("" if end == "*" else " " for end in (cue[0], cue[-1]))
                    self._parts.append((f"{before}{fold(cue)}{after}", label))
                else:
                    self._phrases.setdefault(fold(cue), []).append(label)
                    words = fold(cue).split()
                    self._lengths.setdefault(words[0], set()).add(len(words))

    def find(self, text: str | None) -> list[str]:
        """The labels that the text suggests, in the table's order."""
        words = fold(text or "").split()
        if not words:
            return []
        padded = f" {' '.join(words)} "
        found = {label for part, label in self._parts if part in padded}
        for start, word in enumerate(words):
            for length in (
                self._lengths.get(word) or self._lengths.get(word.removesuffix("s")) or ()
            ):
                phrase = " ".join(words[start : start + length])
                found.update(
                    self._phrases.get(phrase) or self._phrases.get(phrase.removesuffix("s"), ())
                )
        return [label for label in self._order if label in found]


@cache
def cues(file: str, table: str) -> Cues:
    return Cues(data(file)[table])


@cache
def word_set(name: str) -> frozenset[str]:
    """One of the sets in `data/sets.toml`."""
    return frozenset(data("sets")[name].split())

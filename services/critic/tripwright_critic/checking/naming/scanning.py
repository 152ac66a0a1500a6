"""Where the names of an index stand among a line's words."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tripwright.text.name_index import NameIndex
from tripwright_critic.checking.naming.words import Word

Item = TypeVar("Item")

MAX_WORDS = 24
# A name may have these in it, as "Vrak, Museum of Wrecks" and "Platform 9 3/4" do.
_INNER_MARKS = ("", "*", ",", "/", "!", "・")


def spelt_from(
    words: Sequence[Word], first: int, index: NameIndex[Item]
) -> Iterator[tuple[int, Item]]:
    """Each name that starts at that word, with the position after its last."""
    letters = ""
    for at in range(first, min(first + MAX_WORDS, len(words))):
        word = words[at]
        if at > first and word.gap not in _INNER_MARKS:
            return
        letters += word.letters
        if word.possessive and not index.begins(letters):
            letters = letters[:-1]
        is_an_initial = word.text.upper() == "A" and len(letters) == 1  # As the V&A's last is.
        if word.letters or is_an_initial:
            for item in _spelt(letters, index, possessive=word.possessive):
                yield at + 1, item
        if not (letters and index.begins(letters)):
            return


def _spelt(letters: str, index: NameIndex[Item], *, possessive: bool) -> list[Item]:
    return index.spelt(letters) or (index.spelt(letters[:-1]) if possessive else [])

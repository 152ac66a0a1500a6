"""Whether words that no guide knows are written as the name of something."""

from collections.abc import Sequence
from itertools import pairwise

from tripwright.data_files import load_toml
from tripwright.reading.lexicon import SIGHT, phrases, stems_of, word_set
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.words import (
    MEALS,
    NAMESAKES,
    THINGS,
    Word,
    has_proper,
    in_dictionary,
    is_plural,
    is_travel_word,
    shows_a_place,
)

_OFFICIAL = frozenset(load_toml("tripwright.text", "names")["weak"])
_OPENS_A_NAME = word_set("opening_a_name") | {"chez", "casa", "villa", "mount", "lake"}


def is_famous(sentence: Sentence, first: int, last: int) -> bool:
    """Such as the Plaza Mayor, which is a sight in whichever city it is."""
    named = sentence.words[last - 1].capital and last > first + 1
    return named and phrases().get(stems_of(sentence.text(first, last))) == ("name", SIGHT)


def is_a_name(sentence: Sentence, first: int, last: int) -> bool:
    words = sentence.words[first:last]
    if sentence.owns_something(last) or (_is_a_thing(words) and sentence.before(first) != "at"):
        return False
    if not words[-1].capital and is_plural(words[-1]):
        return False  # As in "Kyoto temples".
    if has_proper(words) and any(word.capital for word in words):
        return len(words) > 1 or len(words[0].key) > 2
    return not sentence.is_indefinite(first) and _is_placed_as_a_name(sentence, first, last)


def _is_placed_as_a_name(sentence: Sentence, first: int, last: int) -> bool:
    """For words that are ordinary, or that have no capital."""
    words = sentence.words[first:last]
    if has_proper(words):
        before = sentence.before(first)
        return shows_a_place(words) or before == "at" or (before in MEALS and sentence.is_caseless)
    if _is_headed(words):
        return len(words) > 1 and _is_a_particular_place(sentence, first, last)
    return words[-1].capital and _is_a_fanciful_name(sentence, first, last)


def _is_a_thing(words: Sequence[Word]) -> bool:
    """The Paris Museum Pass is, and the Bus Museum is not."""
    last = next(
        (word for word in reversed(words) if word.key in THINGS or word.role == "kind"), None
    )
    return last is not None and last.key in THINGS and last is not words[0]


def _is_headed(words: Sequence[Word]) -> bool:
    """Whether a kind of place is what it is, as in "Design Museum" and not "Museum Hopping"."""
    if words[-1].role == "kind":
        return not is_plural(words[-1])
    if words[0].kind in ("hotel", "eatery") or _opens_a_name(words[0]):
        return True
    links = (link for word, link in pairwise(words) if word.role == "kind")
    return any(link.key == "of" or link.role == "joint" for link in links)


def _opens_a_name(word: Word) -> bool:
    """Other languages put the kind first, as in "Teatro Valle"."""
    return word.key in _OPENS_A_NAME or (word.role == "kind" and not in_dictionary(word.key))


def _telling(words: Sequence[Word]) -> list[Word]:
    """Those that travellers do not use for a kind of place, as they do "rooftop" and "food"."""
    return [word for word in words if word.role == "ordinary" and not is_travel_word(word.key)]


def _is_a_particular_place(sentence: Sentence, first: int, last: int) -> bool:
    """The Golden Dragon Temple is, and a "Rooftop Bar" is not."""
    words = sentence.words[first:last]
    business = any(word.kind in NAMESAKES for word in words)
    if not words[-1].capital:
        told = len(words) > 2 and bool(_telling(words)) and bool(words[-1].kind)
        return told and not business and sentence.stands_alone(first, last)
    if _telling(words) or sentence.is_marked(first) or _opens_a_name(words[0]):
        return True
    sort, _ = phrases().get(stems_of(sentence.text(first, last)), ("", ""))
    official = any(word.key in _OFFICIAL or word.kind == "museum" for word in words)
    plain = (sort == "category" or sentence.is_titled(first)) and sentence.before(first) != "the"
    return not business and (official or not plain)


def _is_a_fanciful_name(sentence: Sentence, first: int, last: int) -> bool:
    """Such as "Noble Rot". Only its position tells it from a title."""
    words = sentence.words[first:last]
    if sentence.before(first) == "the" and sentence.follows_a_meal(first):
        return sentence.words[first - 1].capital or bool(_telling(words))
    if sentence.before(first) == "at" and sentence.is_marked(first):
        return sentence.follows_a_meal(first) or bool(_telling(words))
    if len(words) == 1 or not _telling(words) or sentence.is_label(last):
        return False
    alone = words[0].opens and sentence.stands_alone(first, last) and not sentence.is_titled(first)
    unusual = len(_telling(words)) == len(words) or any(word.text == "&" for word in words)
    return (alone and unusual) or sentence.follows_a_meal(first)

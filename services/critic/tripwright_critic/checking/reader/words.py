"""The vocabulary of itineraries. Its data file says what each sort of word does."""

from tripwright.text.clocks import PARTS_OF_DAY
from tripwright.text.names import singular
from tripwright_critic.checking.memo import once_a_check
from tripwright_critic.checking.words import sorts_by_phrase, word_lists

LONGEST_PHRASE = 3
_VERBS = ("go", "sees", "passes", "refuses", "travels")
_SORTS = sorts_by_phrase(
    word_lists("tripwright_critic.checking.reader") | {"period": [*PARTS_OF_DAY, "tonight"]}
)


def _stems(word: str) -> list[str]:
    bare = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    verbs = [bare, f"{bare}e", bare[:-1]] if bare != word and len(bare) > 1 else []
    # Of "evenings" nothing is said that holds for this one.
    plural = [] if singular(word) in PARTS_OF_DAY else [singular(word)]
    return [word, *plural, *(each for each in verbs if _is_a_verb(each, bare))]


def _is_a_verb(stem: str, bare: str) -> bool:
    doubled = len(stem) >= len(bare) or bare[-1] == bare[-2]
    return doubled and not _SORTS.get(stem, set()).isdisjoint(_VERBS)


@once_a_check
def sorts_of(first: str, *others: str) -> frozenset[str]:
    """Of a word, or of a phrase whose first word may be in any form."""
    phrases = ("_".join((stem, *others)) for stem in _stems(first))
    return next((_SORTS[each] for each in phrases if each in _SORTS), frozenset())

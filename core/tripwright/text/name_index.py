"""Finding what a traveller means by a name. A wrong place is worse than none."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from tripwright.text.names import is_unspaced, lexicon, name_words, place_key

Item = TypeVar("Item")

EATERY = "eatery"
MAX_NAME_LENGTH = 200
# Weights are on fame's scale, so the Picasso Museum outweighs a bar that is called just Picasso.
EXACT_BONUS = 25
OWN_NAME_BONUS = 10
# How far ahead of the next one a place must be, when the name could be either's.
CLEAR_LEAD = 10
# Only these are known well enough to be asked for by half a name, or by a badly misspelt one.
NOTABLE_FAME = 40
FAMOUS_FAME = 70


@dataclass(frozen=True, kw_only=True)
class Entry(Generic[Item]):
    item: Item
    names: Sequence[str]
    """Its own name first."""
    traits: frozenset[str]
    fame: int


@dataclass(frozen=True, slots=True)
class _Name:
    """In Kyoto, the Kyoto Railway Museum has the core "railway" and the kind "museum"."""

    whole: str
    core: tuple[str, ...]
    kinds: frozenset[str]

    @classmethod
    def of(cls, words: list[str], city: frozenset[str] = frozenset()) -> "_Name":
        kinds = lexicon().kinds
        return cls(
            whole="".join(words),
            core=tuple(word for word in words if word not in kinds and word not in city),
            kinds=frozenset(kinds[word] for word in words if word in kinds),
        )


@dataclass(frozen=True, slots=True)
class _Label(Generic[Item]):
    entry: Entry[Item]
    name: _Name
    own: bool

    def accepts(self, asked: _Name) -> bool:
        """Nijo Castle may be called a palace, but Westminster Abbey is not the cathedral."""
        traits, fits = self.entry.traits, lexicon().fits
        if EATERY in traits and asked.kinds - {EATERY}:
            return False  # The palace's café is not the palace.
        if self.name.kinds and not asked.kinds and len(self.name.core) == 1:
            return self.name.core[0] not in lexicon().weak
        return all(
            kind in traits or (not self.name.kinds and fits[kind] & traits)
            for kind in asked.kinds - self.name.kinds
        )

    def is_shortened_to(self, asked: _Name) -> bool:
        """What ends an eatery's name, or any alias, is often the place that it is next to."""
        core, eatery = self.name.core, EATERY in self.entry.traits
        if core[0] == asked.core[0]:
            return self.own or not eatery
        return self.own and not eatery and len(core) <= 2 * len(asked.core)

    def weight(self, asked: _Name) -> int:
        exact = self.name.whole == asked.whole
        return self.entry.fame + EXACT_BONUS * exact + OWN_NAME_BONUS * self.own


class NameIndex(Generic[Item]):
    def __init__(self, entries: Iterable[Entry[Item]], city: str) -> None:
        self._city = frozenset(name_words(city))
        self._whole: dict[str, list[_Label[Item]]] = defaultdict(list)
        self._core: dict[str, list[_Label[Item]]] = defaultdict(list)
        self._word: dict[str, list[_Label[Item]]] = defaultdict(list)
        self._top_fame: dict[str, int] = defaultdict(int)
        for entry in entries:
            for position, text in enumerate(entry.names):
                self._add(_Label(entry, _Name.of(name_words(text), self._city), position == 0))

    def _add(self, label: _Label[Item]) -> None:
        name, fame = label.name, label.entry.fame
        self._whole[name.whole].append(label)
        self._core["".join(name.core)].append(label)
        for kind in name.kinds:
            self._top_fame[kind] = max(self._top_fame[kind], fame)
        if fame >= NOTABLE_FAME:
            for word in set(name.core):
                self._word[word].append(label)

    @cached_property
    def _wholes(self) -> list[str]:
        return sorted(self._whole)

    @cached_property
    def _cores(self) -> dict[str, list[str]]:
        return _by_initial(self._core)

    @cached_property
    def _words(self) -> list[str]:
        return sorted(self._word)

    @cached_property
    def _famous_words(self) -> dict[str, list[str]]:
        fame = {word: max(x.entry.fame for x in labels) for word, labels in self._word.items()}
        return _by_initial(word for word in fame if fame[word] >= FAMOUS_FAME)

    def begins(self, letters: str) -> bool:
        """Whether some name's `name_words`, run together, start so. If not, a search can stop."""
        return bool(_starting(letters, self._wholes, 1))

    def spelt(self, letters: str) -> list[Item]:
        """Those with a name whose `name_words`, run together, are these. The likeliest first."""
        labels = self._whole.get(letters, ())
        return [x.entry.item for x in sorted(labels, key=lambda x: -x.weight(x.name))]

    def exactly(self, text: str) -> Item | None:
        """By a name that it has, give or take accents, spaces and "the"."""
        asked = self._asked(text)
        return _clear_best(self._whole.get(asked.whole, ()), asked) if asked.whole else None

    def named(self, text: str) -> Item | None:
        """By a name that it has, give or take words such as "museum"."""
        asked = self._asked(text)
        return _clear_best(self._same(asked), asked) if asked.whole else None

    def guessed(self, text: str) -> Item | None:
        """By part of a name, or a misspelt one."""
        words = [w for w in name_words(text[:MAX_NAME_LENGTH]) if w not in lexicon().asides]
        asked = _Name.of(words, self._city)
        if not asked.core or (not asked.kinds and lexicon().weak.issuperset(asked.core)):
            return None
        if labels := self._same(asked) or self._longer(asked):
            return _clear_best(labels, asked)
        asked = _Name.of([_mend_kind(word) for word in words], self._city)
        labels = self._same(asked) or self._misspelt(asked) or self._longer(self._mended(asked))
        return _clear_best(labels, asked)

    def famous_for(self, text: str, fame: int) -> Item | None:
        """By part of a name, if its fame is at least this."""
        asked = self._asked(text)
        return _clear_best([x for x in self._longer(asked) if x.entry.fame >= fame], asked)

    def _asked(self, text: str) -> _Name:
        return _Name.of(name_words(text[:MAX_NAME_LENGTH]), self._city)

    def _same(self, asked: _Name) -> list[_Label[Item]]:
        core = "".join(asked.core)
        alike = [label for label in self._core.get(core, ()) if label.accepts(asked)]
        if not core:
            # "The zoo" is the city's own, but "the museum" is only if no other is better known.
            top = max((self._top_fame[kind] for kind in asked.kinds), default=math.inf)
            alike = [x for x in alike if x.name.kinds == asked.kinds and x.entry.fame >= top]
        return [*self._whole.get(asked.whole, ()), *alike]

    def _longer(self, asked: _Name) -> list[_Label[Item]]:
        """Names that have every word asked for, and more."""
        words, known = set(asked.core), lexicon()
        if all(word in known.weak or len(word) < 4 for word in words):
            return []
        return [
            label
            for label in min((self._word.get(word, []) for word in words), key=len)
            if words.issubset(label.name.core)
            and label.is_shortened_to(asked)
            and known.telling.isdisjoint(set(label.name.core) - words)
            and label.accepts(asked)
        ]

    def _mended(self, asked: _Name) -> _Name:
        """With each word put right that is cut short, or is one slip from a famous name's."""
        famous = self._famous_words

        def mended(word: str) -> str:
            meant = set(_starting(word, self._words, 3)) - {word} if len(word) >= 6 else set()
            if word not in self._word and len(word) >= (4 if asked.kinds else 5):
                meant.update(near_spellings(word, famous.get(word[0], ()), 1))
                # The first letter may be French elision, as in "dorsay".
                if word[0] in "dl" and word[1:] in famous.get(word[1], ()):
                    meant.add(word[1:])
            return meant.pop() if len(meant) == 1 else word

        return replace(asked, core=tuple(map(mended, asked.core)))

    def _misspelt(self, asked: _Name) -> list[_Label[Item]]:
        core = "".join(asked.core)
        # One Chinese character is a whole word, so to change it is no slip.
        if len(core) < 5 or any(letter.isdigit() for letter in core) or is_unspaced(core):
            return []
        by_slips: dict[int, list[_Label[Item]]] = defaultdict(list)
        for other, slips in near_spellings(core, self._cores.get(core[0], ()), 3).items():
            by_slips[slips] += [
                label
                for label in self._core[other]
                if label.accepts(asked)
                and (slips == 1 or label.name.kinds <= asked.kinds)
                and slips <= _slips_allowed(core, other, label.entry.fame)
            ]
        return next(filter(None, by_slips.values()), [])


def _by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for word in words:
        grouped[word[:1]].append(word)
    return grouped


def _starting(letters: str, ordered: list[str], most: int) -> list[str]:
    first = bisect_left(ordered, letters)
    return [each for each in ordered[first : first + most] if each.startswith(letters)]


def near_spellings(word: str, known: Iterable[str], slips: int) -> dict[str, int]:
    """Those at most `slips` letters added, dropped, changed or swapped away, nearest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    # People seldom get the first letter wrong, and Todai-ji is not Kodai-ji.
    return {other: int(count) for other, count, _ in near if other[:1] == word[:1]}


def containing(asked: str, names: Iterable[str]) -> list[str]:
    """Those of a few names that have each word asked for."""
    words = set(place_key(asked).split())
    return [name for name in names if words and words <= set(place_key(name).split())]


def spelt_like(asked: str, names: Iterable[str]) -> list[str]:
    """Those of a few names that it may misspell. A shared "Temple" makes no two alike."""
    word, cores = _core_of(asked), {name: _core_of(name) for name in names}
    near = near_spellings(word, cores.values(), 3) if word else {}
    close = {core for core in near if near[core] <= _slips_allowed(word, core, FAMOUS_FAME)}
    return [name for name, core in cores.items() if core in close]


def _core_of(name: str) -> str:
    return "".join(_Name.of(name_words(name[:MAX_NAME_LENGTH])).core)


def are_variants(one: str, other: str) -> bool:
    """Whether two sources may be writing one folded name, differently or with a little more."""
    from rapidfuzz.fuzz import ratio

    short, long = sorted((one, other), key=len)
    # A few Chinese characters say as much as a longer word of letters.
    return len(short.encode()) >= 6 and (
        ratio(short, long) >= 86 or (short in long and 2 * len(short) >= len(long))
    )


def _slips_allowed(one: str, other: str, fame: int) -> int:
    length = max(len(one), len(other))
    if fame >= FAMOUS_FAME:
        return 1 + (length >= 9) + (length >= 14)
    return (length >= (7 if fame >= NOTABLE_FAME else 10)) + (length >= 14)


@lru_cache(maxsize=4096)
def _mend_kind(word: str) -> str:
    """The word for a kind of place that this is one slip from, such as "musuem", or itself."""
    kinds = lexicon().kinds
    if len(word) < 4 or word in kinds:
        return word
    near = near_spellings(word, kinds, 1)
    return next((kind for kind in near if kinds[kind] == kind and len(kind) > 4), word)


def _clear_best(labels: Iterable[_Label[Item]], asked: _Name) -> Item | None:
    ranked = sorted(labels, key=lambda label: -label.weight(asked))
    if not ranked:
        return None
    best = ranked[0]
    # Branches of one name are no rivals: any of them is what was asked for.
    rivals = [label for label in ranked if label.entry.names[0] != best.entry.names[0]]
    if not rivals or best.name.whole == asked.whole:
        return best.entry.item
    # The more places share it, as churches do "Santa Maria", the less a name says.
    lead = CLEAR_LEAD * min(len({label.entry.names[0] for label in rivals}), 3)
    return best.entry.item if best.weight(asked) - rivals[0].weight(asked) >= lead else None

"""Finding what a traveller means by a name. A wrong place is worse than none."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tripwright.text.names import lexicon, name_words, place_key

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
            for label in self._word.get(asked.core[0], ())
            if words.issubset(label.name.core)
            and label.is_shortened_to(asked)
            and known.telling.isdisjoint(set(label.name.core) - words)
            and label.accepts(asked)
        ]

    def _mended(self, asked: _Name) -> _Name:
        """With each word put right that is cut short, or is one slip from a famous name's."""
        from rapidfuzz.distance import OSA

        def is_meant(word: str, known: str) -> bool:
            if len(word) >= 6 and known.startswith(word):
                return known != word
            # The first letter may be French elision, as in "dorsay".
            return (
                word not in self._word
                and (known[0] == word[0] or (word[0] in "dl" and known == word[1:]))
                and len(word) >= (4 if asked.kinds else 5)
                and OSA.distance(known, word) == 1
                and any(label.entry.fame >= FAMOUS_FAME for label in self._word[known])
            )

        def mended(word: str) -> str:
            meant = [known for known in self._word if is_meant(word, known)]
            return meant[0] if len(meant) == 1 else word

        return replace(asked, core=tuple(map(mended, asked.core)))

    def _misspelt(self, asked: _Name) -> list[_Label[Item]]:
        core = "".join(asked.core)
        if len(core) < 5 or any(letter.isdigit() for letter in core):
            return []
        by_slips: dict[int, list[_Label[Item]]] = defaultdict(list)
        for other, slips in near_spellings(core, self._core, 3).items():
            by_slips[slips] += [
                label
                for label in self._core[other]
                if label.accepts(asked)
                and (slips == 1 or label.name.kinds <= asked.kinds)
                and slips <= _slips_allowed(core, other, label.entry.fame)
            ]
        return next(filter(None, by_slips.values()), [])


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

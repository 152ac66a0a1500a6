"""Whether a known name is only part of a longer one, as "Louvre" is of "Café du Louvre"."""

from collections.abc import Collection, Sequence

from tripwright.contracts.places import City, Landmark, Place
from tripwright.domain.categories import vocabulary
from tripwright.guide.store.gazetteer import cities_named
from tripwright.text.names import is_unspaced, kinds_in, lexicon, plain_words
from tripwright_critic.checking.naming.runs import MAX_JOINTS, next_in_name
from tripwright_critic.checking.naming.scanning import MAX_WORDS
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.words import (
    EXHIBITS,
    NAMESAKES,
    THINGS,
    Word,
    has_ending,
    has_proper,
    is_verb,
)

_PARTS_OF_A_TEMPLE = frozenset(["garden", "gardens", "temple", "shrine", "hall", "pagoda", "gate"])


def is_part_of_more(
    sentence: Sentence,
    first: int,
    last: int,
    found: Place | Landmark | None,
    known: Collection[int],
) -> bool:
    """`known` has the positions of the words that are in other known names."""
    after = _following(sentence, first, last, known)
    if is_unspaced(sentence.words[first].text) and last - first > 2:
        # With no spaces, anything may be next to it. Only an ending such as 駅 changes it.
        return bool(after) and has_ending(after[-1].text)
    changed = bool(after) and _changes_it(after, found, titled=sentence.is_titled(first))
    changed = changed or (bool(after) and _is_an_eatery(sentence, first, after, found))
    return changed or _is_led_by_more(sentence, first, last, known)


def _is_an_eatery(
    sentence: Sentence, first: int, after: Sequence[Word], found: Place | Landmark | None
) -> bool:
    """As in "Dinner at Pantheon Grill". People do eat at a market's stalls."""
    if not isinstance(found, Place) or found.kind != "sight" or "market" in found.categories:
        return False
    is_eaten_at = sentence.before(first) == "at" and sentence.follows_a_meal(first)
    return is_eaten_at and after[-1].capital and after[-1].role == "ordinary"


def is_an_exhibit(sentence: Sentence, first: int, last: int) -> bool:
    """As in "Parthenon Marbles" and "sculptures from the Parthenon"."""
    before = [word.key for word in sentence.lead_up(first) if word.key != "the"][:2]
    is_its_source = len(before) == 2 and before[0] in ("of", "from") and before[1] in EXHIBITS
    return is_its_source or (sentence.runs_on(last) and sentence.words[last].key in EXHIBITS)


def is_said_to_be_in(sentence: Sentence, first: int, last: int, city: City) -> bool:
    """As in "Barcelona Cathedral", "Louvre-Lens", "Notre-Dame in Paris" and "back in Paris"."""
    words = sentence.words
    is_linked = sentence.runs_on(last) and words[last].key in lexicon().fillers
    end = last + is_linked + sentence.runs_on(last + is_linked)
    own = plain_words(city.name)[0]
    before = " ".join(word.key for word in words[max(first - MAX_WORDS, 0) : first])
    return own in plain_words(sentence.text(first, end)) or f"back in {own}" in before


def _following(sentence: Sentence, first: int, last: int, known: Collection[int]) -> Sequence[Word]:
    """The words after it that are written as more of one name."""
    words, end = sentence.words, last
    if not sentence.runs_on(last):
        return []
    if words[last - 1].possessive and not (words[last].role == "kind" and words[last].capital):
        return []
    if words[last].kind in NAMESAKES - {"eatery"} and last not in known:
        return [words[last]]
    while end < last + MAX_WORDS and (step := next_in_name(sentence, first, end)):
        if step - 1 in known or words[end].text == "&":
            break
        end = step
    return words[last:end]


def _changes_it(after: Sequence[Word], found: Place | Landmark | None, *, titled: bool) -> bool:
    """ "Colosseum Underground" is the Colosseum, but "Gion Corner" is not the district."""
    if after[0].kind in NAMESAKES or after[-1].key in THINGS or has_proper(after):
        return True
    if after[0].role == "joint" and len(after) > 1:
        return True
    return _is_another_place(after, found, titled=titled)


def _is_another_place(
    after: Sequence[Word], found: Place | Landmark | None, *, titled: bool
) -> bool:
    """By the kind of place that the words after it say it is."""
    categories = found.categories if isinstance(found, Place) else []
    area = isinstance(found, Landmark) or "neighbourhood" in categories
    if area and not titled:
        return after[-1].capital or after[0].kind not in ("district", "street")
    if found and "palace" in kinds_in(found.name) and after[0].kind in ("garden", "park"):
        return True
    parts = _own_kinds(categories)
    return any(word.role == "kind" and word.capital and word.key not in parts for word in after)


def _own_kinds(categories: Sequence[str]) -> set[str]:
    """The words that may follow its name, as "Stadium" does Camp Nou's."""
    known = (vocabulary()[each] for each in categories if each in vocabulary())
    words = set(plain_words(" ".join(word for each in known for word in each.words)))
    return words | _PARTS_OF_A_TEMPLE if {"temple", "shrine"} & {*categories} else words


def _is_led_by_more(sentence: Sentence, first: int, last: int, known: Collection[int]) -> bool:
    at = _leader(sentence, first)
    if at is None or at in known:
        return False
    word, name, joined = sentence.words[at], sentence.words[first:last], at + 1 < first
    if word.possessive:
        # "Gaudí's Casa Batlló" is this city's, and "Tokyo's Science Museum" is not.
        return not has_proper(name) and any(city.visited for city in cities_named(word.key))
    if word.role != "ordinary":
        return word.capital or joined or word.kind in NAMESAKES
    if word.key in lexicon().telling or not word.capital:
        return word.key in lexicon().telling
    if joined or (sentence.before(at) == "at" and sentence.follows_a_meal(at)):
        return True
    return not (has_proper(name) or sentence.is_titled(at) or (word.opens and is_verb(word)))


def _leader(sentence: Sentence, first: int) -> int | None:
    """The word before it, if the two are written as one name."""
    words, at = sentence.words, first
    while sentence.runs_on(at) and first - at <= MAX_JOINTS:
        at -= 1
        if words[at].role in ("kind", "ordinary", "proper"):
            loosely = at + 1 == first and not words[first].capital and sentence.is_caseless
            return at if loosely or (next_in_name(sentence, at, at + 1) or 0) > first else None
    return None

"""Whether to trust a place that a guide found by part of its name, or by a misspelling.

A guide guesses for someone who is asking for one of its places. An itinerary names many others.
"""

from collections.abc import Sequence
from itertools import takewhile

from tripwright.contracts.places import Place
from tripwright.guide.store.city_guide import names_of
from tripwright.text.name_index import FAMOUS_FAME, NOTABLE_FAME
from tripwright.text.names import kinds_in, name_words, plain_words
from tripwright_critic.checking.naming.meant import is_generic, is_one_name, lost_ending
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.words import (
    THEMED,
    Word,
    has_proper,
    is_household_name,
    is_travel_word,
    shows_a_place,
)

# A city has one of each, so "the zoo" needs no more of a name.
ONE_IN_A_CITY = ("cathedral", "zoo", "aquarium")
# The fame that a misspelt name of so many letters needs. Kosai-ji is no slip for Kodai-ji.
SLIP_FAME = {13: NOTABLE_FAME, 8: FAMOUS_FAME, 0: 90}


def is_short_for(sentence: Sentence, first: int, last: int, place: Place, city: set[str]) -> bool:
    """`city` has the words of the city's name, which any name may be given."""
    words = sentence.words[first:last]
    if lost_ending(words[-1]) and not is_one_name(words[-1:], names_of(place)):
        return False
    if not has_proper(words):
        return place.kind == "sight" and _is_plainly_short_for(sentence, first, last)
    own = [word for word in words if word.letters and not word.kind and word.key not in city]
    if not _are_in_a_name(own, place):
        return _is_written_as_a_sight(sentence, first, last) and _is_a_slip(words, place)
    if place.kind == "eatery":
        return _is_short_for_eatery(sentence, first, last, place, len(own))
    return _is_short_for_sight(sentence, first, last, place, own)


def is_only_a_theme(sentence: Sentence, first: int, last: int, place: Place) -> bool:
    """A "Sherlock Holmes walk" does not go through the door of the Sherlock Holmes Museum."""
    has_a_door = place.hours and "market" not in place.categories
    if not has_a_door or shows_a_place(sentence.words[first:last]):
        return False
    after = list(takewhile(lambda word: not word.gap, sentence.words[last : last + 4]))
    keys = [word.key for word in after]
    if keys[:2] == ["and", "the"]:
        # A title, such as "Harry Potter and the Cursed Child".
        titled = [word for word in after[2:] if word.capital and word.role == "ordinary"]
        return last > first + 1 and len(titled) == 2
    told = keys[1:2] if keys[:1] in (["guided"], ["afternoon"]) else keys[:1]
    return not THEMED.difference(plain_words(" ".join(names_of(place)))).isdisjoint(told)


def _is_written_as_a_sight(sentence: Sentence, first: int, last: int) -> bool:
    is_set_off = sentence.words[first].capital or sentence.before(first) == "the"
    return (is_set_off or sentence.stands_alone(first, last)) and not sentence.follows_a_meal(first)


def _is_short_for_sight(
    sentence: Sentence, first: int, last: int, place: Place, own: Sequence[Word]
) -> bool:
    if shows_a_place(sentence.words[first:last]) or len(own) > 1:
        return True
    called = plain_words(f"{place.name} {place.local_name or ''}")
    return bool(own) and own[0].key in called and _is_the_stop(sentence, first, last)


def _are_in_a_name(words: Sequence[Word], place: Place) -> bool:
    asked = {part for word in words for part in name_words(word.key)}
    whole = "".join(word.letters for word in words)
    names = [name_words(name) for name in names_of(place)]
    stems = [{*name, *(part.removesuffix("s") for part in name), "".join(name)} for name in names]
    return any(asked <= each or whole in each for each in stems)


def _is_a_slip(words: Sequence[Word], place: Place) -> bool:
    """Kennington Park is none for Kensington Gardens."""
    letters = sum(len(word.letters) for word in words if not word.kind)
    fame = next(fame for least, fame in SLIP_FAME.items() if letters >= least)
    kinds = {word.kind for word in words if word.kind} - {"temple"}
    alike = kinds <= kinds_in(" ".join(names_of(place)))
    people = all(is_household_name(word) for word in words if word.role == "proper")
    return alike and not people and place.fame >= fame


def _is_short_for_eatery(
    sentence: Sentence, first: int, last: int, place: Place, size: int
) -> bool:
    """Eateries are many, so Bar Terra is not Terra Mia."""
    words = sentence.words[first:last]
    sizes = {len(name_words(name)) for name in names_of(place)}
    if any(word.kind for word in words):
        return size in sizes
    return sentence.stands_alone(first, last) and (size > 1 or sentence.follows_a_meal(first))


def _is_the_stop(sentence: Sentence, first: int, last: int) -> bool:
    """Picasso is a painter, unless he is all that there is to a stop."""
    if sentence.follows_a_meal(first) or sentence.owns_something(last):
        return False
    if not is_household_name(sentence.words[last - 1]):
        return sentence.before(first) == "the" or sentence.stands_alone(first, last)
    listed = sentence.words[first].gap in (",", "(") or sentence.mark_before(last) == ","
    told_of = sentence.before(first) in ("by", "and", "of", "with", "from", "about")
    return not (listed or told_of) and sentence.stands_alone(first, last)


def _is_plainly_short_for(sentence: Sentence, first: int, last: int) -> bool:
    words = sentence.words[first:last]
    if sentence.is_indefinite(first) or sentence.follows_a_meal(first):
        return False
    if len(words) == 1:
        return words[0].kind in ONE_IN_A_CITY and sentence.stands_alone(first, last)
    titled = sentence.is_titled(first) and all(is_travel_word(word.key) for word in words)
    capitals = all(word.capital or not word.letters or word.kind == "museum" for word in words)
    return capitals and not (titled or is_generic(words))

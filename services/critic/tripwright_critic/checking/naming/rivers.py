"""A river is no one place. Its name means a cruise only where a boat is spoken of."""

from collections.abc import Iterator, Sequence

from tripwright.contracts.places import Place
from tripwright.guide.store.city_guide import Guide, names_of
from tripwright.text.names import plain_words
from tripwright_critic.checking.forms.lines import Span
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.words import BY_BOAT, RIVERS, Word

_REACH = 7


def rivers_in(sentence: Sentence) -> Iterator[Span]:
    """Such as "Seine", "River Thames" and "Kamo River"."""
    words = sentence.words
    for at, word in enumerate(words):
        led = sentence.before(at) == "river"
        followed = sentence.runs_on(at + 1) and words[at + 1].key == "river"
        is_an_eatery = sentence.before(at) == "at" and sentence.follows_a_meal(at)
        if (word.key in RIVERS or (word.role == "proper" and followed)) and not is_an_eatery:
            yield at - led, at + 1 + followed


def cruise_on(sentence: Sentence, first: int, last: int, guides: Sequence[Guide]) -> Place | None:
    """The guide's boat trip on the river that those words name, if one is taken."""
    words = sentence.words
    river = {word.key for word in words[first:last]} - {"river"}
    near = {*_keys_near(words, first, -1), *_keys_near(words, last - 1, 1)}
    # "The boat down the Thames to Greenwich" is a way of getting there.
    is_a_ride = sentence.runs_on(last) and words[last].key == "to" and "cruise" not in near
    if is_a_ride or near.isdisjoint(BY_BOAT):
        return None
    boats = (place for guide in guides for place in guide.sights if "boat" in place.categories)
    return next((each for each in boats if river <= {*plain_words(" ".join(names_of(each)))}), None)


def _keys_near(words: Sequence[Word], at: int, step: int) -> Iterator[str]:
    """A few words on from that one in its sentence, or a few back."""
    for each in range(at + step, at + step * _REACH, step):
        if not 0 <= each < len(words) or words[each + (step < 0)].gap in (".", ";"):
            return
        yield words[each].key

"""Whether words that spell a place's name mean that place. A wrong place is worse than none."""

from collections.abc import Sequence

from tripwright.contracts.places import Landmark, Place
from tripwright.guide.store.city_guide import names_of
from tripwright.text.name_index import FAMOUS_FAME
from tripwright.text.names import fold, is_unspaced, kinds_in, lexicon, place_key, plain_words
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.words import (
    OF_A_VISIT,
    Word,
    has_proper,
    is_household_name,
    is_verb,
    shows_a_place,
)

_LINKS = ("and", "in", "at", "a", "an", "our", "my")


def is_one_name(words: Sequence[Word], names: Sequence[str]) -> bool:
    """An index passes over "in" and commas, but "a trattoria in Monti" is not Trattoria Monti."""
    marks = {word.gap for word in words[1:]} - {"", "*"}
    links = {word.key for word in words if word.key in _LINKS}
    if words[0].role == "proper" and words[-1].capital:
        links -= {"in", "at"}  # "Dishoom in King's Cross" is that branch.
    if len(words) == 1 and len(words[0].key) < 2:
        return False  # Nor is "V" the V&A.
    return not (marks or links or lost_ending(words[-1])) or any(
        all(mark in name for mark in marks)
        and links.issubset(plain_words(name))
        and lost_ending(words[-1]) in fold(name).replace(" ", "")
        for name in names
    )


def lost_ending(word: Word) -> str:
    """The whole word, if an index takes its end for a filler. Toji-in is not To-ji."""
    return word.key.replace(" ", "") if word.key.endswith((" in", " do")) else ""


def is_written_as(sentence: Sentence, first: int, last: int, found: Place | Landmark) -> bool:
    """A name that is made of ordinary words may be only those words."""
    words = sentence.words[first:last]
    if is_unspaced(words[0].text):
        return len(words) > 2 or has_proper(words)
    if len(words) == 1 and words[0].capital and sentence.has_article(first):
        return True
    if found.kind == "eatery" and len(words) == 1:
        unusual = has_proper(words) and not is_household_name(words[0])
        return unusual or _is_set_apart(sentence, first)
    if has_proper(words):
        return True
    own = place_key(sentence.text(first, last)) == place_key(found.name)
    if len(words) == 1:
        return _one_word_names(sentence, first, found, own=own)
    return _ordinary_words_name(sentence, first, last, found, own=own)


def _ordinary_words_name(
    sentence: Sentence, first: int, last: int, found: Place | Landmark, *, own: bool
) -> bool:
    """`own` is whether they spell its own name, and not an alias."""
    words = sentence.words[first:last]
    if not (own or shows_a_place(words)) and _describes(sentence.text(first, last), found):
        return False
    if words[0].capital and (words[-1].capital or words[-1].role == "number"):
        return own or sentence.before(first) not in ("a", "an")
    if found.kind == "eatery":
        return sentence.before(first) == "at" or sentence.follows_a_meal(first)
    return (own and not is_generic(words)) or _is_definite(sentence, first, last, own=own)


def _describes(text: str, found: Place | Landmark) -> bool:
    """The guide writes "Tea ceremony" so, as what is done there and not as what it is called."""
    return text.capitalize() in found.aliases and plain_words(text)[0] != plain_words(found.name)[0]


def _is_definite(sentence: Sentence, first: int, last: int, *, own: bool) -> bool:
    signs = own + sentence.is_caseless + (sentence.before(first) == "the")
    return (signs > 1 or sentence.stands_alone(first, last)) and not sentence.is_indefinite(first)


def is_generic(words: Sequence[Word]) -> bool:
    return all(word.role != "ordinary" or word.key in lexicon().weak for word in words)


def _is_set_apart(sentence: Sentence, at: int) -> bool:
    """As "Rules" is in "Dinner at Rules" and on a line of its own, and not in "Rules: no flash"."""
    word = sentence.words[at]
    if sentence.follows_a_meal(at):
        return word.capital or sentence.stands_alone(at, at + 1)
    if not word.capital or (sentence.line.heading and at == 0) or sentence.is_label(at + 1):
        return False
    opens = all(each.role in ("number", "beside") for each in sentence.words[max(at - 4, 0) : at])
    led = sentence.before(at) in ("of", "your", "my", "our", "with", "from", "by")
    return sentence.before(at) == "at" or (opens and not led and _is_the_entry(sentence, at))


def _is_the_entry(sentence: Sentence, at: int) -> bool:
    """As in "Rules for dinner", and not "Fish supper at Poppies"."""
    if sentence.runs_on(at + 1):
        following = sentence.words[at + 1]
        if following.key not in (*OF_A_VISIT, "for") and following.role != "number":
            return False
    return sentence.stands_alone(at, at + 1)


def _one_word_names(sentence: Sentence, at: int, found: Place | Landmark, *, own: bool) -> bool:
    """As "the Forum" does, and "born" does not."""
    word = sentence.words[at]
    article = sentence.before(at) in ("the", "el", "la", "le")
    alone = sentence.stands_alone(at, at + 1) and not sentence.is_indefinite(at)
    if word.kind or word.key in lexicon().weak:
        return article and (alone or own or not sentence.runs_on(at + 1)) and sentence.is_marked(at)
    if word.capital:
        is_plain = own or article or sentence.is_marked(at)
        is_toured = sentence.runs_on(at + 1) and sentence.words[at + 1].key in OF_A_VISIT
        return is_plain or (alone and (is_toured or not sentence.runs_on(at + 1)))
    famous = isinstance(found, Place) and found.fame >= FAMOUS_FAME
    return (famous and (own or article)) or (found.kind == "sight" and alone and not is_verb(word))


def is_only_its_grounds(text: str, place: Place | Landmark) -> bool:
    """A palace's gardens keep hours of their own."""
    grounds = {"garden", "park"}
    named = kinds_in(" ".join(names_of(place)))
    return "palace" in kinds_in(place.name) and bool(kinds_in(text) & grounds - named)

"""Whether words that spell a place's name mean that place. A wrong place is worse than none."""

from collections.abc import Sequence

from tripwright.contracts.places import Landmark, Place
from tripwright.guide.store.city_guide import names_of
from tripwright.reading.lexicon import phrases, stems_of
from tripwright.text.name_index import FAMOUS_FAME
from tripwright.text.names import fold, is_unspaced, lexicon, name_words, plain_words
from tripwright_critic.checking.naming.runs import (
    MAX_NAME_WORDS,
    NAMESAKES,
    ends_with_a_place,
    kind_of,
    next_in_name,
)
from tripwright_critic.checking.naming.sentence import Sentence, has_proper, shows_a_place
from tripwright_critic.checking.naming.words import (
    THINGS,
    Word,
    is_household_name,
    is_travel_word,
    is_verb,
)

_LINKS = ("and", "in", "at", "a", "an", "our", "my")


def is_one_name(words: Sequence[Word], names: Sequence[str]) -> bool:
    """An index passes over "in" and commas, but "a trattoria in Monti" is not Trattoria Monti."""
    marks = {word.gap for word in words[1:]} - {"", "*"}
    links = {word.key for word in words if word.key in _LINKS}
    if words[0].role == "proper" and words[-1].capital:
        links -= {"in", "at"}  # "Dishoom in King's Cross" is that branch.
    # Nor is Toji-in To-ji.
    lost = words[-1].key.endswith((" in", " do"))
    return not (marks or links or lost) or any(
        all(mark in name for mark in marks)
        and links.issubset(plain_words(name))
        and (not lost or words[-1].key.replace(" ", "") in fold(name).replace(" ", ""))
        for name in names
    )


def is_written_as(sentence: Sentence, first: int, last: int, found: Place | Landmark) -> bool:
    """A name made of ordinary words may be only those words."""
    words = sentence.words[first:last]
    eatery = found.kind == "eatery"
    if has_proper(words):
        person = eatery and len(words) == 1 and is_household_name(words[0])
        return not person or _is_set_apart(sentence, first, last)
    text = sentence.text(first, last)
    own = name_words(text) == name_words(found.name)
    if len(words) == 1:
        return (
            _is_set_apart(sentence, first, last)
            if eatery
            else _one_word_names(sentence, first, found, own=own)
        )
    if (
        not own
        and not shows_a_place(words)
        and phrases().get(stems_of(text), ("name",))[0] != "name"
    ):
        return False  # "Tea ceremony" is something to do, wherever the guide would have it done.
    if words[0].capital and words[-1].capital:
        return sentence.before(first) not in ("a", "an") or own
    if sentence.is_indefinite(first) and not (own and not _is_generic(words)):
        return False
    if eatery:
        return sentence.before(first) == "at" or sentence.follows_a_meal(first)
    definite = sentence.before(first) == "the" and (own or sentence.is_caseless)
    return definite or sentence.stands_alone(first, last) or (own and not _is_generic(words))


def _is_generic(words: Sequence[Word]) -> bool:
    return all(word.role != "ordinary" or word.key in lexicon().weak for word in words)


def _is_set_apart(sentence: Sentence, first: int, last: int) -> bool:
    """As "Rules" is in "Dinner at Rules" and on a line of its own, and not in "Rules: no flash"."""
    if sentence.follows_a_meal(first):
        return sentence.words[first].capital or sentence.stands_alone(first, last)
    if not sentence.words[first].capital or sentence.line.heading or sentence.is_label(last):
        return False
    opens = all(word.role in ("number", "beside") for word in sentence.words[:first][-4:])
    return sentence.before(first) == "at" or (
        opens
        and sentence.before(first)
        in ("", "the", "am", "pm", *(w.key for w in sentence.lead_up(first) if w.role == "number"))
        and sentence.stands_alone(first, last)
    )


def _one_word_names(sentence: Sentence, at: int, found: Place | Landmark, *, own: bool) -> bool:
    word, the = sentence.words[at], sentence.before(at) == "the"
    if word.role != "ordinary" or word.key in lexicon().weak:
        return the and sentence.is_marked(at) and sentence.stands_alone(at, at + 1)
    if sentence.is_indefinite(at) and not word.capital:
        return False
    famous = isinstance(found, Place) and found.fame >= FAMOUS_FAME
    if not word.capital:
        return (famous and (own or the)) or (
            found.kind == "sight" and not is_verb(word) and sentence.stands_alone(at, at + 1)
        )
    return own or the or sentence.is_marked(at) or sentence.stands_alone(at, at + 1)


def is_short_for(sentence: Sentence, first: int, last: int, place: Place) -> bool:
    """Whether to trust a place that was found by part of its name, or by a misspelling."""
    words = sentence.words[first:last]
    if (
        not is_one_name(words[-1:], names_of(place))
        or words[-1].possessive
        and len(words) == 1
        and sentence.runs_on(last)
    ):
        return False
    if not has_proper(words):
        whole = len(words) > 1 and all(word.capital or not word.letters for word in words)
        return (
            whole
            and shows_a_place(words)
            and place.kind == "sight"
            and not _is_generic(words)
            and not sentence.is_indefinite(first)
            and not (sentence.is_titled(first) and all(is_travel_word(w.key) for w in words))
        )
    if shows_a_place(words):
        return True
    if place.kind == "eatery":
        return sentence.follows_a_meal(first) or (len(words) > 1 and words[0].capital)
    # Picasso is a painter, unless he is all that there is to a stop.
    person = all(is_household_name(word) for word in words if word.letters)
    listed = words[0].gap in (",", "(") or sentence.before(first) in (
        "by",
        "and",
        "of",
        "with",
        "from",
    )
    return not person or (not listed and sentence.stands_alone(first, last))


def is_part_of_more(
    sentence: Sentence, first: int, last: int, known: set[int], *, area: bool
) -> bool:
    """As "Louvre" is of "Café du Louvre". `known` holds the positions of other names' words."""
    words = sentence.words[first:last]
    after = _following(sentence, first, last, known)
    if is_unspaced(words[0].text) and len(words) > 2:
        return ends_with_a_place(after)
    return _is_led_by_more(sentence, first, last, known) or _changes_it(
        sentence, words, after, area=area and not sentence.is_titled(first)
    )


def _following(sentence: Sentence, first: int, last: int, known: set[int]) -> list[Word]:
    end = last
    if (
        sentence.runs_on(last)
        and not sentence.words[last - 1].possessive
        and sentence.words[last].text != "&"
    ):
        if kind_of(sentence.words[last]) in NAMESAKES - {"eatery"} and last not in known:
            return [sentence.words[last]]
        while (
            end < last + MAX_NAME_WORDS
            and (step := next_in_name(sentence, first, end))
            and step - 1 not in known
            and sentence.words[end].text != "&"
        ):
            end = step
    return sentence.words[last:end]


def _changes_it(
    sentence: Sentence, name: Sequence[Word], after: Sequence[Word], *, area: bool
) -> bool:
    if not after:
        return False
    if kind_of(after[0]) in NAMESAKES or after[-1].key in THINGS:
        return True
    if not after[-1].capital and not has_proper(after):
        return area and kind_of(after[0]) not in ("district", "street")
    # A temple's garden is seen with it.
    grounds = ("garden", "temple", "shrine") if shows_a_place(name) and not area else ()
    return (
        area
        or has_proper(after)
        or any(w.role == "kind" and kind_of(w) not in grounds for w in after)
    )


def _is_led_by_more(sentence: Sentence, first: int, last: int, known: set[int]) -> bool:
    words, at = sentence.words, first - 1
    while (
        at >= max(first - 3, 0)
        and not words[at + 1].gap
        and (words[at].role == "joint" or words[at].key in ("of", "the"))
    ):
        at -= 1
    if (
        at < 0
        or words[at + 1].gap
        or at in known
        or words[at].role in ("beside", "number", "joint")
    ):
        return False
    word, name = words[at], words[first:last]
    if (next_in_name(sentence, at, at + 1) or 0) <= first and not (
        at + 1 == first and (word.capital or sentence.is_caseless) and not name[0].capital
    ):
        return False
    if word.possessive:
        return False
    if word.role == "ordinary":
        if not word.capital:
            return word.key in lexicon().telling
        changes = word.key in lexicon().telling or at + 1 < first
        return changes or not (
            has_proper(name) or sentence.is_titled(at) or (word.opens and is_verb(word))
        )
    return word.capital or at + 1 < first or kind_of(word) in NAMESAKES

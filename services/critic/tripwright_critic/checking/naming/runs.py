"""Where a name starts and ends, going only by how its words are written."""

from collections.abc import Iterator, Sequence

from tripwright.text.names import is_unspaced, lexicon, singular
from tripwright_critic.checking.naming.sentence import Sentence, has_proper, shows_a_place
from tripwright_critic.checking.naming.words import (
    THINGS,
    Word,
    has_ending,
    is_travel_word,
    is_verb,
)

Span = tuple[int, int]

MAX_NAME_WORDS = 12
# These are often called after a sight, and are not it.
NAMESAKES = frozenset(["hotel", "eatery", "station", "port", "airport"])
_NAMED_IN_THE_PLURAL = ("gardens", "museums", "baths", "studios", "falls")


def kind_of(word: Word) -> str:
    return lexicon().kinds.get(word.key, "")


def runs_in(sentence: Sentence, first: int, last: int) -> Iterator[Span]:
    """The stretches between those positions that may each be one name."""
    at = first
    while at < last:
        if _may_start(sentence, at):
            end = at + 1
            while (step := next_in_name(sentence, at, end)) and step <= last:
                end = step
            yield at, end
            at = end
        else:
            at += 1


def _is_part(word: Word) -> bool:
    return word.role in ("proper", "kind") or (word.capital and word.role != "beside")


def _may_start(sentence: Sentence, at: int) -> bool:
    word = sentence.words[at]
    if word.role == "kind" and not word.capital:
        # Not the first word of "temple Kodai-ji".
        return not (sentence.runs_on(at + 1) and sentence.words[at + 1].capital)
    return _is_part(word)


def next_in_name(sentence: Sentence, first: int, end: int) -> int | None:
    """Where the name ends if it takes in one more word, with any joints that lead to it."""
    words, at = sentence.words, end
    while at < end + 3 and sentence.runs_on(at) and _joins(sentence, first, at):
        at += 1
    if not sentence.runs_on(at):
        return None
    word, previous = words[at], words[end - 1]
    if word.role == "number":
        return at + 1 if _numbers_it(sentence, end, at) else None
    if is_unspaced(word.text) != is_unspaced(previous.text) or not _is_part(word):
        return None
    if word.capital or not previous.capital:
        return at + 1 if word.capital == previous.capital or at > end else None
    # "Zork temple" is one name, and "Zork ramen" is a name and a dish.
    follows = word.role == "kind" and previous.role == "proper" and not previous.possessive
    return (
        at + 1
        if at == end
        and (follows or (previous.opens and sentence.is_caseless and previous.role != "ordinary"))
        else None
    )


def _joins(sentence: Sentence, first: int, at: int) -> bool:
    word, previous = sentence.words[at], sentence.words[at - 1]
    if word.key == "of":
        return previous.capital and shows_a_place(sentence.words[max(first, at - 4) : at])
    if word.text == "&":
        return previous.capital and at - first <= 2 and not shows_a_place([previous])
    if word.key == "the":
        return previous.key == "of"
    return word.role == "joint" and not word.capital


def _numbers_it(sentence: Sentence, end: int, at: int) -> bool:
    """As in "Da Enzo al 29" and "Bar 68", and not "Septime 2 hours"."""
    words = sentence.words
    closes = not sentence.runs_on(at + 1) or words[at + 1].key in ("for", "in", "at", "and")
    led = at > end or (words[at - 1].capital and kind_of(words[at - 1]) == "eatery")
    return words[at].text.isdigit() and closes and led


def without_verb(sentence: Sentence, first: int, last: int) -> int:
    """Where it starts, once "Savour" is taken from "Savour Septime"."""
    words = sentence.words
    rest = words[first + 1 : last]
    opens = words[first].opens and is_verb(words[first]) and words[first].key not in lexicon().weak
    if not (opens and rest and rest[0].capital):
        return first
    return first + 1 if has_proper(rest) or len(rest) > 2 else first


def lower_case_start(sentence: Sentence, first: int, floor: int) -> int:
    """Where "golden dragon temple" starts, given where "temple" does."""
    words, start = sentence.words, first
    if words[first].capital or words[first].role != "kind" or not sentence.is_caseless:
        return first
    while (
        start > max(floor, first - 3)
        and not words[start].gap
        and words[start - 1].role == "ordinary"
    ):
        start -= 1
    return start


def is_a_name(sentence: Sentence, first: int, last: int) -> bool:
    """Whether words that nothing knows are written as the name of something."""
    words = sentence.words[first:last]
    if words[-1].key in THINGS or (
        words[-1].possessive and sentence.runs_on(last) and sentence.words[last].role != "beside"
    ):
        return False
    if not has_proper(words):
        return not sentence.is_indefinite(first) and _ordinary_words_name(sentence, first, last)
    if any(word.capital for word in words):
        return len(words) > 1 or len(words[0].key) > 2
    if sentence.is_indefinite(first):
        return False
    return shows_a_place(words) or sentence.before(first) == "at"


def _ordinary_words_name(sentence: Sentence, first: int, last: int) -> bool:
    words = sentence.words[first:last]
    own = [word for word in words if word.role == "ordinary"]
    telling = [word for word in own if not is_travel_word(word.key)]
    if not own:
        return (
            len(words) > 1
            and words[0].capital
            and words[-1].capital
            and not sentence.is_titled(first)
            and _is_headed(words)
        )
    if _is_headed(words):
        if not all(word.capital for word in own) or (words[0].opens and not words[-1].capital):
            return (
                len(own) > 1
                and bool(telling)
                and sentence.stands_alone(first, last)
                and kind_of(words[-1]) not in ("", *NAMESAKES)
            )
        plain = sentence.is_titled(first) or not NAMESAKES.isdisjoint(map(kind_of, words))
        return bool(telling) or not plain or sentence.is_marked(first)
    if not telling or sentence.is_label(last) or not words[-1].capital:
        return False
    if sentence.follows_a_meal(first) or (
        sentence.before(first) == "at" and sentence.is_marked(first)
    ):
        return len(own) > 1 or sentence.before(first) == "at"
    return (
        len(own) > 1
        and telling == own
        and not sentence.is_titled(first)
        and sentence.stands_alone(first, last)
    )


def _is_headed(words: Sequence[Word]) -> bool:
    """Whether a kind of place is what it is, as in "Design Museum" and not "Museum Hopping"."""
    last = words[-1]
    if last.role == "kind":
        return singular(last.key) == last.key or last.key in _NAMED_IN_THE_PLURAL
    opens = words[0].role == "kind" and (
        kind_of(words[0]) in NAMESAKES or words[0].key in ("chez", "casa", "villa", "mount")
    )
    return opens or any(
        one.role == "kind" and (other.key == "of" or other.role == "joint")
        for one, other in zip(words, words[1:], strict=False)
    )


def ends_with_a_place(words: Sequence[Word]) -> bool:
    return bool(words) and has_ending(words[-1].text)

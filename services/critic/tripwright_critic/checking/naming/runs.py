"""Where a name starts and ends, going only by how its words are written."""

from collections.abc import Iterator

from tripwright.text.names import is_unspaced, lexicon
from tripwright_critic.checking.forms.lines import Span
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.words import Word, has_proper, is_verb, shows_a_place

MAX_JOINTS = 3


def runs_in(sentence: Sentence, floor: int, ceiling: int) -> Iterator[Span]:
    """The stretches between those positions that may each be one name."""
    at = floor
    while at < ceiling:
        end = at + 1
        if _may_start(sentence, at):
            while (step := next_in_name(sentence, at, end)) and step <= ceiling:
                end = step
            yield _with_lower_case(sentence, at, floor), end
        at = end


def _is_part(word: Word) -> bool:
    return word.role in ("proper", "kind") or (word.capital and word.role != "beside")


def _may_start(sentence: Sentence, at: int) -> bool:
    word = sentence.words[at]
    if word.role == "kind" and not word.capital:
        # Not the first word of "temple Kodai-ji".
        return not (sentence.runs_on(at + 1) and sentence.words[at + 1].capital)
    return _is_part(word)


def _with_lower_case(sentence: Sentence, first: int, floor: int) -> int:
    """Where "golden dragon temple" starts, given where "temple" does."""
    words, start = sentence.words, first
    if words[first].role == "kind" and not words[first].capital and sentence.is_caseless:
        for word in sentence.lead_up(first)[: min(3, first - floor)]:
            if word.role not in ("ordinary", "proper"):
                break
            start -= 1
    return start


def next_in_name(sentence: Sentence, first: int, end: int) -> int | None:
    """Where the name ends if it takes in one more word, with any joints that lead to it."""
    at = end
    while at < end + MAX_JOINTS and sentence.runs_on(at) and _joins(sentence, first, at):
        at += 1
    if not sentence.runs_on(at):
        return None
    if sentence.words[at].role == "number":
        belongs = _numbers_it(sentence, end, at)
    else:
        belongs = _continues(sentence, sentence.words[end - 1], sentence.words[at], joined=at > end)
    return at + 1 if belongs else None


def _continues(sentence: Sentence, previous: Word, word: Word, *, joined: bool) -> bool:
    if is_unspaced(word.text) != is_unspaced(previous.text) or not _is_part(word):
        return False
    if word.capital == previous.capital:
        return True
    if word.capital:
        return joined
    if previous.opens and previous.role != "ordinary" and sentence.is_caseless:
        return True
    # "Zork temple" is one name, and "Zork okonomiyaki" is a name and a dish.
    is_own = previous.role == "proper" or (word.kind == "museum" and not previous.opens)
    return word.role == "kind" and is_own and not (joined or previous.possessive)


def _joins(sentence: Sentence, first: int, at: int) -> bool:
    word, previous = sentence.words[at], sentence.words[at - 1]
    if word.key == "of":
        return previous.capital and shows_a_place(sentence.words[max(first, at - 4) : at])
    if word.key == "and" and previous.role == "ordinary" and sentence.before(at - 1) == "of":
        # As in "Museum of Arts and Crafts".
        return (
            at - first > 2
            and sentence.runs_on(at + 1)
            and sentence.words[at + 1].role == "ordinary"
        )
    if word.text == "&":
        return previous.capital and at - first <= 2 and not shows_a_place([previous])
    return previous.key == "of" if word.key == "the" else word.role == "joint"


def _numbers_it(sentence: Sentence, end: int, at: int) -> bool:
    """As in "Da Enzo al 29" and "Bar 68", and not "Septime 2 hours"."""
    words = sentence.words
    closes = not sentence.runs_on(at + 1) or words[at + 1].key in ("for", "in", "at", "and")
    led = at > end or (words[at - 1].capital and words[at - 1].kind == "eatery")
    return words[at].text.isdigit() and closes and led


def without_verb(sentence: Sentence, first: int, last: int) -> int:
    """Where it starts, once "Savour" is taken from "Savour Septime"."""
    word, *rest = sentence.words[first:last]
    if not (rest and rest[0].capital and word.opens and is_verb(word)):
        return first
    # "Moon Palace" and "Grand Zork" open with words that can be verbs.
    whole = word.key in lexicon().weak or not (has_proper(rest) or len(rest) > 2)
    return first if whole else first + 1

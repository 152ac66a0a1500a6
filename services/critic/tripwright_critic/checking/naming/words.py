"""A line as words, each with what it can be in a name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from tripwright.guide.store.city_index import visited_names
from tripwright.reading.lexicon import SIGHT, instances, is_known, phrases, subjects, word_set
from tripwright.text.names import (
    UNSPACED,
    fold,
    is_unspaced,
    lexicon,
    name_words,
    plain_words,
    singular,
)
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.memo import once_a_check
from tripwright_critic.checking.words import word_lists

Role = Literal["beside", "joint", "number", "kind", "ordinary", "proper"]

_LISTS = word_lists("tripwright_critic.checking.naming")
THINGS, MEALS, OF_A_VISIT, _BESIDE, _OTHERS, _PLURALS = (
    frozenset(_LISTS[key])
    for key in ("things", "meals", "of_a_visit", "beside", "others", "plurals")
)
RIVERS, BY_BOAT, EXHIBITS, THEMED = (
    frozenset(_LISTS[key]) for key in ("rivers", "by_boat", "exhibits", "themed")
)
NAMESAKES = frozenset(["hotel", "eatery", "station", "port", "airport"])
"""The kinds of place that are often called after a sight, and are not it."""
_PLACES = word_set("place_nouns") | {*_LISTS["places"]}
_JOINTS = (lexicon().fillers - _BESIDE) | {*_LISTS["joints"]}
_ENDINGS = tuple(_LISTS["endings"])
_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f])"
# Where there are no spaces, each character is a word, but for those that `_BESIDE` lists.
_WORD = re.compile(
    "|".join(sorted(filter(is_unspaced, _BESIDE), key=len, reverse=True))
    + rf"|[{UNSPACED}]|&|\d+(?:[:.,]\d+)+|{_LETTER}+(?:['’·-]{_LETTER}+)*"
)
_HYPHENED = re.compile(r"(?<=\w{3})-(?=[A-ZÀ-Þ]\w\w)")
_HIRAGANA = re.compile("[\u3041-\u309f]")
_ENGLISH = re.compile("[a-z]{2}")
_CLOCK = re.compile(r"\d\d?[:.h]\d\d|\d*[ap]m", re.IGNORECASE)
_POSSESSIVE = re.compile("['’][sS]$")
_ELIDED = re.compile("[dl]['’]")
_CONTRACTION = re.compile("['’](?:s|ll|re|ve|d|m)$")
_SHORTENED = frozenset(["st", "ste", "mt", "dr", "bros", "sta"])
MAX_LETTERS = 40


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    key: str
    """Folded, without a possessive."""
    letters: str
    """What it adds to a name in a `NameIndex`: nothing, if it is a filler."""
    role: Role
    capital: bool
    gap: str
    """The marks between it and the word before: "" for a space, "*" at the
    edge of bold, and "^" at the start or after a time."""

    @property
    def kind(self) -> str:
        """Such as "museum" for "Musée", where the lexicon has it."""
        return lexicon().kinds.get(self.key, "")

    @property
    def possessive(self) -> bool:
        return self.text.endswith(("'s", "’s", "'S", "’S"))

    @property
    def opens(self) -> bool:
        """It would have a capital whatever it was."""
        return self.gap not in ("", ",", "*")


@once_a_check
def words_of(line: Line) -> Sequence[Word]:
    edges = {edge for span in line.bold for edge in span}
    english = _ENGLISH.search(line.text) is not None
    words: list[Word] = []
    for start, end in _spans(line.text):
        text = line.text[start:end]
        gap = _gap(words[-1], line.text[words[-1].end : start]) if words else "^"
        if not gap and (start in edges or words[-1].end in edges):
            gap = "*"
        words.append(Word(text, start, end, *_read(text, english), gap))
    return words


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """ "Trevi-Pantheon" is two words, and "Todai-ji" and "Skip-the-Line" are one."""
    for found in _WORD.finditer(text):
        start, word = found.start(), found[0]
        parted = "-" in word and _read(word, True)[2] == "proper" and not has_ending(word)
        for part in _HYPHENED.split(word) if parted else [word]:
            yield start, start + len(part)
            start += len(part) + 1


def _gap(before: Word, between: str) -> str:
    marks = between.strip()
    if not marks:
        return "^" if _CLOCK.fullmatch(before.text) else ""
    if between == "-" and before.role != "number":
        return ""
    initial = len(before.text) == 1 and before.text.isupper()
    if marks == "." and (initial or before.key in _SHORTENED):
        return ""
    # The apostrophe of "Campo de' Fiori" or "Speakers' Corner" is no quotation mark.
    elided = between in ("' ", "’ ") and (before.role == "joint" or before.key.endswith("s"))
    return "" if elided else marks


@once_a_check
def _read(text: str, english: bool) -> tuple[str, str, Role, bool]:
    bare = _POSSESSIVE.sub("", text)
    key = text if is_unspaced(text) else fold(bare)
    # In a Japanese sentence, hiragana is the grammar between the names.
    role = "beside" if not english and _HIRAGANA.match(text) and key != "の" else _role(text, key)
    caseless = role == "proper" and text.lower() == text.upper()
    # The capital of "d'Orsay" or "teamLab" is not its first letter.
    is_inside = not text.islower() and (role == "proper" or _ELIDED.match(text) is not None)
    capital = caseless or text[0].isupper() or is_inside
    return key, "".join(name_words(text)), role, capital


def _role(text: str, key: str) -> Role:
    if key in _BESIDE or _CONTRACTION.sub("", text.lower()) in _BESIDE:
        return "beside"
    if key in _JOINTS:
        return "joint"
    if text[0].isdigit():
        return "number"
    if is_unspaced(text):
        return "proper"
    if key in lexicon().kinds or lexicon().spellings.get(key, key) in _PLACES:
        return "kind"
    if "-" in text and key.split()[0] in _BESIDE and not has_ending(text):
        return "beside"  # Such as "skip-the-line" and "must-see".
    return "ordinary" if _is_ordinary_word(_POSSESSIVE.sub("", text)) else "proper"


def has_ending(text: str) -> bool:
    """Whether its end shows a place, as that of "Todai-ji" does and that of "walk-in" does not."""
    text = text.lower()
    english = text.endswith(("-in", "-do")) and in_dictionary(text[:-3])
    return text.endswith(_ENDINGS) and not english


def _is_ordinary_word(text: str) -> bool:
    parts = plain_words(text)
    if not parts or len(text) > MAX_LETTERS or has_ending(text):
        return False
    if "-" in text and (parts[-1].endswith("ed") or parts[-1] in THINGS):
        return True  # "Gaudí-designed" and "Kyoto-style" describe something else.
    if text[0].isupper() and not text.replace("’", "").isascii():
        return all(map(is_travel_word, parts))  # "Gloriès" is not "glories".
    return in_dictionary(text.lower()) or all(map(_is_english, parts))


def _is_english(word: str) -> bool:
    if word.isdigit() or word in _names_of_no_place() or in_dictionary(word):
        return True
    # A request's themes include people, such as Rodin.
    theme = singular(word) in subjects() and singular(word) not in instances()
    return is_travel_word(word) and not theme


def is_travel_word(word: str) -> bool:
    """Whether a request would use it for a kind of thing, as it does "rooftop" and "ramen"."""
    return is_known(word) and word not in word_set("particles")


@cache
def _names_of_no_place() -> frozenset[str]:
    """With the languages, which are also what peoples and their cooking are called."""
    from babel import Locale

    english = Locale("en")
    languages = (name for code, name in english.languages.items() if len(code) == 2)
    return _OTHERS.union(map(fold, languages), map(str.lower, english.currencies))


@cache
def _dictionary() -> Mapping[str, str]:
    """The base form of each English word. Unlike a list of frequent words, it keeps capitals."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def in_dictionary(word: str) -> bool:
    """In lower case. A louvre is a slat, but not in an itinerary."""
    named = word in _cities() or phrases().get(word) == ("name", SIGHT)
    return _dictionary().get(word, "").islower() and not named


@cache
def _cities() -> frozenset[str]:
    return frozenset(map(fold, visited_names())) - word_set("everyday_cities")


def is_household_name(word: Word) -> bool:
    """Such as Emma or Picasso."""
    return word.key.title() in _dictionary() or singular(word.key) in subjects()


def is_plural(word: Word) -> bool:
    inflected = _dictionary().get(word.key, word.key) != word.key
    return inflected and word.key.endswith("s") and word.key not in _PLURALS


def is_verb(word: Word) -> bool:
    """Or an adverb, which also opens a sentence and no name."""
    key = word.key
    forms = (key + "ing", key.removesuffix("e") + "ing", key + key[-1:] + "ing")
    return word.role == "ordinary" and (
        key.endswith(("ing", "ly")) or any(map(in_dictionary, forms))
    )


def shows_a_place(words: Sequence[Word]) -> bool:
    return any(word.role == "kind" or has_ending(word.text) for word in words)


def has_proper(words: Sequence[Word]) -> bool:
    return any(word.role == "proper" for word in words)

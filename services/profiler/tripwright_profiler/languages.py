"""What can be told of a text in any language without a model."""

import re

from tripwright.data_files import load_toml
from tripwright.guide.store.gazetteer import cities_named
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.lexicon import data, is_known
from tripwright.reading.spelling import mend_spelling
from tripwright.text.amounts import amounts_in_english
from tripwright.text.currencies import SYMBOLS
from tripwright.text.names import name_key

# English requests fall short of all only by their typos and rare words.
ENGLISH_SHARE = 0.7
_WORDS = load_toml("tripwright_profiler", "languages")
_WORD = re.compile(r"[^\W\d_]+")


def _is_a_name(word: str, names: KnownNames) -> bool:
    key = name_key(word)
    return len(key) > 3 and (key in names.words or bool(cities_named(key)))


def is_english(text: str, names: KnownNames) -> bool:
    """Errs towards no, since a model is then asked which language it is."""
    letters = [each for each in text if each.isalpha()]
    if sum(map(str.isascii, letters)) < ENGLISH_SHARE * len(letters):
        return False
    rest = re.sub(r"\d\S*|['’]", "", mend_spelling(text, names))
    words = [word.lower() for word in _WORD.findall(rest) if len(word) > 1]
    known = [is_known(word) for word in words if is_known(word) or not _is_a_name(word, names)]
    return sum(known) >= ENGLISH_SHARE * len(known)


def refuses(text: str) -> bool:
    refusals = {*_WORDS["refusals"].split(), *data("foreign")["refusals"].split()}
    worded = not refusals.isdisjoint(_WORD.findall(text.lower()))
    return worded or any(sign in text for sign in _WORDS["refusing_signs"].split())


def with_plain_amounts(text: str) -> str:
    """Makes "budget 15000 yen", which the rules can read, of "予算は1万5千円"."""
    budget = rf"(?i)(?:{'|'.join(_WORDS['budget'].split())})[^\d,.;]{{0,12}}?(?=[{SYMBOLS}]?\d)"
    return re.sub(budget, " budget ", amounts_in_english(text))


def figures_in(text: str) -> set[int]:
    return set(map(int, re.findall(r"\d+", with_plain_amounts(text))))

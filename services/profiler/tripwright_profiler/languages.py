"""What can be told of a text in any language without a model."""

import re
import tomllib
import unicodedata
from decimal import Decimal
from functools import cache, partial
from importlib.resources import files
from typing import Any

from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.gazetteer import cities_named
from tripwright.reading.lexicon import data, is_known
from tripwright.reading.sights import words_of_names
from tripwright.reading.spelling import mend_spelling

# English requests fall short of all only by their typos and rare words.
ENGLISH_SHARE = 0.7
_WORD = re.compile(r"[^\W\d_]+")
_END = r"(?![a-zà-ÿа-я])"


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data/languages.toml").read_text("utf-8"))


def _any_of(words: str) -> str:
    return "|".join(sorted(words.split(), key=len, reverse=True))


def _is_a_name(word: str) -> bool:
    key = name_key(word)
    return len(key) > 3 and (key in words_of_names() or bool(cities_named(key)))


def is_english(text: str) -> bool:
    """Errs towards no, since a model is then asked which language it is."""
    letters = [each for each in text if each.isalpha()]
    if sum(map(str.isascii, letters)) < ENGLISH_SHARE * len(letters):
        return False
    rest = re.sub(r"\d\S*|['’]", "", mend_spelling(text))
    words = [word.lower() for word in _WORD.findall(rest) if len(word) > 1]
    known = [is_known(word) for word in words if is_known(word) or not _is_a_name(word)]
    return sum(known) >= ENGLISH_SHARE * len(known)


def refuses(text: str) -> bool:
    words = set(_WORD.findall(text.lower()))
    signs = _table()["refusing_signs"].split()
    refusals = f"{_table()['refusals']} {data('foreign')['refusals']}".split()
    return not words.isdisjoint(refusals) or any(s in text for s in signs)


def _scaled(scale: int, found: re.Match[str]) -> str:
    figure = Decimal(found[1].replace(",", ".")) * scale + int(found[2] or 0)
    return f"{figure.normalize():f}"


def with_plain_amounts(text: str) -> str:
    """Makes "15000 yen", which the rules can read, of "1万5千円" and of "15 mil yenes"."""
    table = _table()
    text = unicodedata.normalize("NFKC", text)
    for scale, words in table["scales"].items():
        figure = rf"(?<![\d.,])(\d{{1,4}}(?:[.,]\d\d?)?) ?(?:{_any_of(words)}){_END}(\d{{1,4}})?"
        text = re.sub(figure, partial(_scaled, int(scale)), text)
    for english, words in table["money"].items():
        mark = rf"(?<![\d.,])(\d[\d.,]*) ?(?:{_any_of(words)}){_END}"
        text = re.sub(mark, rf" \1 {english} ", text, flags=re.IGNORECASE)
    budget = rf"(?:{_any_of(table['budget']['words'])})[^\d,.;]{{0,12}}?(?=[$€£¥]?\d)"
    return re.sub(budget, " budget ", text, flags=re.IGNORECASE)

"""Currencies by code, sign or name."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain

from babel.core import get_global
from babel.numbers import get_currency_name, list_currencies

from tripwright.data_files import load_toml
from tripwright.errors import TripwrightError
from tripwright.text.errors import Unclear, quoted

# A currency withdrawn since then may still be on a receipt.
IN_USE_SINCE = (2023, 1, 1)
# For the inside of a pattern's brackets.
SYMBOLS = "$¢-¥฿₠-₿"

Meanings = dict[str, tuple[str, ...]]
_TABLE = load_toml("tripwright.text", "currencies")
_ALSO_WORDS, _ONLY_AFTER = _TABLE["also_words"].split(), _TABLE["only_after"].split()
_NAMES = " ".join(_TABLE["names"].values()).split()
COMMON_WORDS: list[str] = _TABLE["common_words"].split()
_END_OF_A_FULL_NAME = re.compile(rf"[^\W\d] (?:{'|'.join(_TABLE['units'].split())})")
_WORD = re.compile("[a-z]+")


@cache
def known_codes() -> list[str]:
    used = chain(*get_global("territory_currencies").values())
    last_days = ((code, until or IN_USE_SINCE) for code, _, until, tender in used if tender)
    return sorted({code for code, until in last_days if until >= IN_USE_SINCE})


def _listed(table: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for codes, marks in _TABLE[table].items():
        yield from ((mark.replace("-", " "), tuple(codes.split())) for mark in marks.split())


@cache
def _marks(*, full_names: bool) -> Meanings:
    marks = {name + plural: codes for name, codes in _listed("names") for plural in ("", "s")}
    for code in known_codes():
        names = (get_currency_name(code, count, "en") for count in (1, 2) if full_names)
        marks |= {name.lower(): (code,) for name in (code, *names)}
    return marks | dict(_listed("signs"))


@cache
def _local_marks(*, full_names: bool) -> Meanings:
    marks = {code.lower(): (code,) for code in list_currencies()} | _marks(full_names=full_names)
    for mark, codes in _listed("local"):
        marks[mark] = tuple(dict.fromkeys(marks.get(mark, ()) + codes))
    return marks


def _marks_for(key: str, *, local: bool = False) -> Meanings:
    """The full names are slow to load, so they wait for a text that may hold one."""
    return (_local_marks if local else _marks)(full_names=bool(_END_OF_A_FULL_NAME.search(key)))


def _key(mark: str) -> str:
    # A search that ignores case also takes Turkish İ and ı for i.
    return " ".join(re.sub("[İı]", "i", mark).casefold().split()).rstrip(".")


def _any_of(marks: Iterable[str], *, in_capitals: Container[str] = _ALSO_WORDS) -> str:
    spelled = (
        f"(?-i:{mark.upper()})" if mark in in_capitals else re.escape(mark)
        for mark in sorted(marks, key=len, reverse=True)
    )
    # A symbol may touch a word, as in "adults€5" and "40€pp". Letters may not.
    start, end = r"(?:(?<![a-z])|(?<=[a-z]{3})(?=\W))", r"(?:(?![a-zà-ž]|['’]t)|(?<=[^\w./]))"
    return rf"(?i:{start}(?:{'|'.join(spelled) or '(?!)'}){end})"


def _any_leading(marks: Iterable[str]) -> str:
    return _any_of(mark for mark in marks if mark.removesuffix("s") not in _ONLY_AFTER)


@cache
def currency_pattern() -> str:
    """Any code, sign or name, in text that has kept its capitals. It has no groups."""
    return _any_of(_marks(full_names=True))


@cache
def sign_pattern() -> str:
    """Likewise, those that may come before an amount: "won 2" is none."""
    return _any_leading(_marks(full_names=True))


def patterns_for(text: str, *, local: bool = False) -> tuple[str, str]:
    """Those two with only the marks in this text, which is far quicker to compile and to try.

    On a `local` price list there are more marks, and each may be in either case and place.
    """
    key = _key(text)
    words = set(_WORD.findall(key))
    marks = [mark for mark in _marks_for(key, local=local) if mark in key]
    marks = [mark for mark in marks if words.issuperset(_WORD.findall(mark))]
    if not local:
        return _any_leading(marks), _any_of(marks)
    either = _any_of((mark for mark in marks if mark not in COMMON_WORDS), in_capitals=())
    return either, either


def may_be_a_word(mark: str, rest: str) -> bool:
    """Whether a mark may be none, given the rest of the text: "Euro 2028", "TRY 3 bars"."""
    key = _key(mark)
    is_a_name = key in _NAMES or key.removesuffix("s") in _NAMES
    kind = "names" if is_a_name else "also_words" if key in _ALSO_WORDS else "any_letters"
    return key.isalpha() and bool(re.match(_TABLE["in_doubt_before"][kind], rest, re.IGNORECASE))


def meant_locally(mark: str) -> tuple[str, ...]:
    """All that it may mean on a price list, the likeliest first."""
    key = _key(mark)
    return _marks_for(key, local=True).get(key, ())


def currencies_meant(*marks: str) -> tuple[str, ...]:
    """What all of these may mean, the likeliest first. Nothing if one is unknown, or they clash."""
    usual = [_marks_for(key).get(key, ()) for key in map(_key, marks)]
    codes = dict.fromkeys(chain(*usual) if all(usual) else ())
    return tuple(code for code in codes if all(code in meant_locally(mark) for mark in marks))


def needs_asking(mark: str) -> bool:
    """`$` is most likely USD, but nothing says whose `kr` is meant."""
    return _key(mark).removesuffix("s") in _TABLE["no_guess"].split()


def read_currency(*marks: str) -> str:
    """The one currency that all of these name, as `$` and `CAD` do."""
    for mark in marks:
        if not currencies_meant(mark):
            raise TripwrightError(
                f"{quoted(mark)} is not a currency that I know. "
                f"The known ones are {', '.join(known_codes())}."
            )
    codes = currencies_meant(*marks)
    if not codes:
        named = " and ".join(map(quoted, dict.fromkeys(marks)))
        raise TripwrightError(f"{named} are different currencies.")
    if len(codes) > 1 and (doubtful := next(filter(needs_asking, marks), None)):
        raise Unclear(f"{quoted(doubtful)} could be {' or '.join(codes)}.", list(codes))
    return codes[0]

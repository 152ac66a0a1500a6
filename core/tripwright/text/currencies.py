"""Currencies by code, sign or name."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain

from babel import Locale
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
_ALSO_WORDS = _TABLE["also_words"].split()
COMMON_WORDS: list[str] = _TABLE["common_words"].split()


@cache
def known_codes() -> list[str]:
    return sorted(
        {
            code
            for used in get_global("territory_currencies").values()
            for code, _, until, tender in used
            if tender and (until is None or until >= IN_USE_SINCE)
        }
    )


def _listed(table: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for codes, marks in _TABLE[table].items():
        yield from ((mark.replace("-", " "), tuple(codes.split())) for mark in marks.split())


@cache
def _marks() -> Meanings:
    english = Locale("en")
    marks = {name + plural: codes for name, codes in _listed("names") for plural in ("", "s")}
    for code in known_codes():
        names = (code, *(get_currency_name(code, count, english) for count in (1, 2)))
        marks |= {name.lower(): (code,) for name in names}
    return marks | dict(_listed("signs"))


@cache
def _local_marks() -> Meanings:
    marks = {code.lower(): (code,) for code in list_currencies()} | _marks()
    for mark, codes in _listed("local"):
        marks[mark] = tuple(dict.fromkeys(marks.get(mark, ()) + codes))
    return marks


def _any_of(marks: Iterable[str], *, in_capitals: Container[str] = ()) -> str:
    spelled = (
        f"(?-i:{mark.upper()})" if mark in in_capitals else re.escape(mark)
        for mark in sorted(marks, key=len, reverse=True)
    )
    # A symbol may touch a word, as in "adults€5" and "40€pp". Letters may not.
    start, end = r"(?:(?<![a-z])|(?<=[a-z]{3})(?=\W))", r"(?:(?![a-zà-ž]|['’]t)|(?<=[^\w./]))"
    return rf"(?i:{start}(?:{'|'.join(spelled)}){end})"


@cache
def currency_pattern() -> str:
    """Any code, sign or name, in text that has kept its capitals. It has no groups."""
    return _any_of(_marks(), in_capitals=_ALSO_WORDS)


@cache
def sign_pattern() -> str:
    """Likewise, those that may come before an amount: "won 2" is none."""
    words = _TABLE["only_after"].split()
    leading = (mark for mark in _marks() if mark.removesuffix("s") not in words)
    return _any_of(leading, in_capitals=_ALSO_WORDS)


@cache
def local_pattern() -> str:
    """Any mark that a price list may have, in either case."""
    return _any_of(_local_marks().keys() - COMMON_WORDS)


def _key(mark: str) -> str:
    # A search that ignores case also takes Turkish İ and ı for i.
    return " ".join(re.sub("[İı]", "i", mark).casefold().split()).rstrip(".")


def meant_locally(mark: str) -> tuple[str, ...]:
    """All that it may mean on a price list, the likeliest first."""
    return _local_marks().get(_key(mark), ())


def currencies_meant(*marks: str) -> tuple[str, ...]:
    """What all of these may mean, the likeliest first. Nothing if one is unknown, or they clash."""
    usual = [_marks().get(_key(mark), ()) for mark in marks]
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

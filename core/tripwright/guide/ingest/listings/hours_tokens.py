"""Typed opening hours as a row of signs, so that the grammar can be regular expressions.

d days   m month   b bare number   v number in words   o ordinal   n time   w dawn or dusk
- to   , and   ; full stop   ? an unknown word, and those in data/hours.toml. Runs of them become
T a span of hours, U a closing time, S a season or dates, and N a weekday of the month.
"""

import calendar
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

from tripwright.guide.ingest.listings.cues import data
from tripwright.text.clocks import CLOCK, ClockTime, read_clock
from tripwright.text.dates import FEASTS, MONTH_NAMES, MONTHS, WEEKDAY_NAMES, WEEKDAYS
from tripwright.text.numbers import UNITS

_VOCABULARY = data("hours")
HOLIDAY = 7
WEEK = frozenset(range(7))

_TOKEN = re.compile(rf"(\d\d?)(?:st|nd|rd|th)\b|({CLOCK})|([^\W\d_]+)(\.(?! [^\W\d_]{{4}}))?|(\S)")
_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su", "PH")
_LEAP_YEAR = 2000


class Unreadable(Exception):
    """The text could mean more than one thing, or nothing."""


@dataclass(frozen=True)
class Token:
    sign: str
    value: Any = None


def written_days(days: Iterable[int]) -> str:
    # Days in a row are the same distance from their place in the list. Holidays follow no day.
    runs = groupby(enumerate(sorted(days)), lambda each: (each[1] - each[0], each[1] == 7))
    names = [[_DAYS[day] for _, day in run] for _, run in runs]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(run) for run in names)


def signs(tokens: list[Token]) -> str:
    return "".join(token.sign for token in tokens)


def reduce(
    tokens: list[Token], pattern: str, make: Callable[[list[Token]], list[Token]]
) -> list[Token]:
    """Replaces each run of tokens whose signs match."""
    reduced, done = [], 0
    for match in re.finditer(pattern, signs(tokens)):
        reduced += tokens[done : match.start()] + make(tokens[match.start() : match.end()])
        done = match.end()
    return reduced + tokens[done:]


def tokenize(text: str) -> list[Token]:
    for phrase, word in _phrases():
        text = phrase.sub(word, text)
    tokens = []
    for match in _TOKEN.finditer(text):
        ordinal, clock, word, stop, mark = match.groups()
        if ordinal:
            tokens.append(Token("o", ClockTime(int(ordinal))))
        elif clock:
            sign = "v" if clock in UNITS else "b" if clock.isdigit() and len(clock) <= 2 else "n"
            tokens.append(Token(sign, read_clock(clock)))
        elif word:
            token = _words().get(word, Token("?"))
            tokens += [token] if token.sign else []
            # The dot of "Tues." ends no sentence.
            if stop and not (token.sign in ("d", "m") and len(word) < 6):
                tokens.append(Token(";"))
        elif mark in _words():
            tokens.append(_words()[mark])
    return _group(tokens)


@cache
def _phrases() -> list[tuple[re.Pattern[str], str]]:
    feasts = {name: f" {MONTH_NAMES[month - 1]} {day} " for name, (month, day) in FEASTS.items()}
    phrases = (_VOCABULARY["phrases"] | feasts).items()
    return [(re.compile(rf"(?<![\w:.])(?:{phrase})(?![a-z])"), word) for phrase, word in phrases]


@cache
def _words() -> dict[str, Token]:
    words = dict.fromkeys(_VOCABULARY["filler"].split(), Token(""))
    for sign, each in _VOCABULARY["signs"].items():
        words |= {word: Token(sign, word) for word in each.split()}
    days = WEEKDAYS | {f"{name}s": WEEKDAYS[name] for name in WEEKDAY_NAMES}
    days |= {name: day for day, names in enumerate(_VOCABULARY["days"]) for name in names.split()}
    words |= {name: Token("d", frozenset({day})) for name, day in days.items()}
    words |= {name: Token("m", name[:3].title()) for name in MONTHS}
    return words | {word: Token("o", ClockTime(n)) for word, n in _VOCABULARY["ordinals"].items()}


def _group(tokens: list[Token]) -> list[Token]:
    # "Open on holidays", after the hours, is a remark. Elsewhere the word says nothing.
    tokens = reduce(tokens, r"(?<=[,;(])O(?=[dm][^bnwA;]*(?:;|$))", lambda _: [Token("i")])
    tokens = [token for token in tokens if token.sign != "O"]
    tokens = reduce(tokens, r"--+", lambda run: run[:1])
    tokens = reduce(tokens, r"d-d", _day_range)
    tokens = reduce(tokens, r"(?<!m)o(?:,o)*dm?", _nth_weekday)
    date = r"(?:(?<![-bn])[bo]m|(?:e-?)?m(?:[bo](?!-[bn](?!m)))?)"
    tokens = reduce(tokens, rf"{date}-(?:[bo]m|(?:[ez]-?)?m(?:[bo](?!-[bnw]))?)", _date_range)
    tokens = reduce(tokens, r"m[bo](?:[-,][bo](?!m))*(?![-]n)|(?<![-bn])[bo](?:[-,][bo])*m", _dates)
    tokens = reduce(tokens, r"m", lambda run: [Token("S", run[0].value)])
    tokens = reduce(tokens, r"[bnvw]-[bnvwz]", _hours)
    tokens = reduce(tokens, r"v", lambda _: [Token("?")])
    tokens = reduce(tokens, r"A", lambda _: [Token("T", (ClockTime(0), ClockTime(24)))])
    # "11-9 (9:30 Fr-Sa)" gives those days a later closing.
    tokens = reduce(tokens, r"(?<=T\()n(?=d[d,]*\))", lambda run: [Token("U", run[0].value)])
    return reduce(tokens, r"-[bn]", lambda run: [Token("U", run[1].value)])


def _hours(run: list[Token]) -> list[Token]:
    return [Token("T", (run[0].value, run[2].value))]


def _day_range(run: list[Token]) -> list[Token]:
    (first,), (last,) = run[0].value, run[2].value
    if HOLIDAY in (first, last):
        raise Unreadable
    return [Token("d", frozenset((first + step) % 7 for step in range((last - first) % 7 + 1)))]


def _nth_weekday(run: list[Token]) -> list[Token]:
    """Such as "4th Th of Nov", or "2nd and 4th Tu" of any month."""
    parts = {token.sign: token.value for token in run}
    which = [token.value.hour for token in run if token.sign == "o"]
    if len(parts["d"]) > 1 or max(which) > 5:
        raise Unreadable
    days = f"{written_days(parts['d'])}[{','.join(map(str, which))}]"
    return [Token("N", f"{parts.get('m', '')} {days}".strip())]


def _date_range(run: list[Token]) -> list[Token]:
    first = signs(run).index("m")
    middle = signs(run).index("-", first)
    ends = [{token.sign: token.value for token in end} for end in (run[:middle], run[middle + 1 :])]
    if not any(end.keys() & {"b", "o", "e", "z"} for end in ends):
        return [Token("S", f"{ends[0]['m']}-{ends[1]['m']}")]
    return [Token("S", f"{_date(ends[0], 1)}-{_date(ends[1], 31)}")]


def _date(parts: dict[str, Any], otherwise: int) -> str:
    typed = parts.get("b") or parts.get("o")
    rough = parts.get("e") or parts.get("z")
    day = typed.hour if typed else _VOCABULARY["rough_dates"].get(rough, otherwise)
    if not 1 <= day <= 31:
        raise Unreadable
    _, longest = calendar.monthrange(_LEAP_YEAR, MONTHS[parts["m"].lower()])
    return f"{parts['m']} {min(day, longest):02}"


def _dates(run: list[Token]) -> list[Token]:
    """Such as "24, 25 December" or "Apr 8-28"."""
    month = next(token.value for token in run if token.sign == "m")
    parts = (
        _date({"m": month, "b": token.value}, 1) if token.sign in "bo" else token.sign
        for token in run
        if token.sign != "m"
    )
    return [Token("S", "".join(parts))]

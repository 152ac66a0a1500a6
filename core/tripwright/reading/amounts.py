"""The sums of money in a passage, and what each is for."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from tripwright.reading.lexicon import pattern
from tripwright.reading.passage import Passage
from tripwright.text.amounts import likeliest_amount
from tripwright.text.currencies import (
    SYMBOLS,
    currencies_meant,
    currency_pattern,
    needs_asking,
    sign_pattern,
)
from tripwright.text.numbers import NUMBER, SPELT_NUMBER, count

_NUMBER = rf"(?:(?<![\d.])(?P<figure>{NUMBER})(?:[.,]-(?!\d))?|(?P<spelt>{SPELT_NUMBER}))(?:ish)?"
_RATE = (
    r",? ?(?:max |budget |to spend )?"
    r"(?:(?P<both>pppd)|(?P<person><per_person>)|(?P<day><per_day>))"
)
# After these a number stands alone: "for 2 150 euros" is not 2150.
_NUMBERED = (
    r"for|(?:party|group|family) of|we(?:'| a)re|day|age[ds]?|bus|line|route|tram|#"
    r"|(?<!\d)\d\d?(?::|,| and| &)"
)
# Even in capitals, these are more often words than codes.
_SHOUTED = "(?!ALL|TOP|CUP)"
_LONGEST_SIGN = 12
# A smaller number with no currency is more likely days or people than a budget.
_LEAST_BARE_BUDGET = 15


@dataclass(frozen=True)
class Amount:
    value: Decimal
    currencies: tuple[str, ...] = ()
    """Those that its sign may stand for, the likeliest first. None if it has no sign."""
    per_person: bool = False
    per_day: bool = False
    no_guess: bool = False
    """None of several currencies is the likeliest, as with "kr"."""

    def total(self, people: int, days: int) -> Decimal:
        return self.value * (people if self.per_person else 1) * (days if self.per_day else 1)

    def currency(self, local: str | None = None) -> str | None:
        """What it is in, for someone going where `local` is spent."""
        if not self.currencies or local in self.currencies:
            return local
        return None if self.no_guess and len(self.currencies) > 1 else self.currencies[0]


@dataclass
class _Sum:
    """A number or a range, which grows to take in the marks beside it."""

    start: int
    end: int
    number: re.Match[str]
    marks: list[str]

    def value(self, number: re.Match[str]) -> Decimal | None:
        if number["spelt"]:
            return Decimal(count(number["spelt"]))
        return likeliest_amount(number["figure"], next(iter(currencies_meant(*self.marks)), None))


@cache
def _sign_before() -> re.Pattern[str]:
    # In "CAD $20" the code says which dollar it is.
    code = r"(?:(?P<code>[A-Z]{3}) ?(?=\W))??"
    return re.compile(rf"{code}(?<!\d){_SHOUTED}(?P<mark>{sign_pattern()})\.? ?\Z")


@cache
def _mark_after() -> re.Pattern[str]:
    # In "for 2 $300" the sign belongs to the next number. "40e" is in euros.
    next_sign = rf"(?! [a-zA-Z]{{0,3}}[{SYMBOLS}] ?\d)"
    return re.compile(rf"{next_sign} ?{_SHOUTED}(?P<mark>{currency_pattern()}|[eE](?![a-zA-Z]))")


def _is_unclaimed(passage: Passage, mark: re.Match[str]) -> bool:
    start, end = mark.span("mark")
    return passage.free[start:end] == passage.plain[start:end]


def _take_sign(passage: Passage, found: _Sum) -> None:
    sign = _sign_before().search(passage.text, max(0, found.start - _LONGEST_SIGN), found.start)
    if sign and _is_unclaimed(passage, sign):
        found.start, found.marks = sign.start("mark"), [sign["mark"]]
        if sign["code"] and currencies_meant(sign["code"], sign["mark"]):
            found.start, found.marks = sign.start(), [sign["code"], sign["mark"]]


def _take_top_of_range(passage: Passage, found: _Sum) -> None:
    joint = "-|and" if passage.before(found.start, "between") else "-|to|or"
    top = passage.after(found.end, rf"(?:{joint}) ?[{SYMBOLS}]?{_NUMBER}")
    if top and top["figure"]:
        low, high = found.value(found.number), found.value(top)
        if low is not None and high and (high > low or passage.before(found.start, "from")):
            found.number, found.end = top, top.end()


def _take_names(passage: Passage, found: _Sum) -> None:
    while (name := _mark_after().match(passage.text, found.end)) and _is_unclaimed(passage, name):
        mark = "€" if name["mark"] in "eE" else name["mark"]
        if currencies_meant(*found.marks, mark):
            found.marks.append(mark)
        elif found.end == found.number.end():
            # Of a sign and a name that clash, the more exact one is meant.
            found.marks = [min(found.marks[0], mark, key=lambda each: len(currencies_meant(each)))]
        else:
            return
        found.end = name.end()


def _first_group_stands_alone(passage: Passage, number: re.Match[str], signed: bool) -> bool:
    """Whether the spaces of a figure such as "2 150" part two numbers."""
    if not re.match(r"\d+ \d", number[0]):
        return False
    counted = passage.after(number.end(), "<counted_thing>")
    return bool(counted or (not signed and passage.before(number.start(), _NUMBERED)))


def _next_sum(passage: Passage, position: int) -> _Sum | None:
    numbers = pattern(_NUMBER)
    number = numbers.search(passage.free, position)
    if number is None:
        return None
    found = _Sum(*number.span(), number, [])
    _take_sign(passage, found)
    if _first_group_stands_alone(passage, number, bool(found.marks)):
        space = passage.free.index(" ", number.start())
        found.number = numbers.match(passage.free, number.start(), space) or number
        found.end = found.number.end()
    _take_top_of_range(passage, found)
    _take_names(passage, found)
    return found


def claim_amounts(passage: Passage) -> None:
    """Of a range, the amount is the top."""
    position = 0
    while found := _next_sum(passage, position):
        position, value = found.number.end(), found.value(found.number)
        if value is not None and (found.marks or _is_bare_budget(passage, found, value)):
            no_guess = any(map(needs_asking, found.marks))
            _claim(passage, found, Amount(value, currencies_meant(*found.marks), no_guess=no_guess))


def _is_bare_budget(passage: Passage, found: _Sum, value: Decimal) -> bool:
    metres = re.search(r"\dm$", found.number[0])
    counted = passage.after(found.end, r"-? ?<counted_thing>|:\d+")
    if value < _LEAST_BARE_BUDGET or metres or counted:
        return False
    follows = passage.after(found.end, "budget|to spend") or passage.after(found.end, _RATE)
    return bool(follows or passage.before(found.start, "<budget_of>"))


def _claim(passage: Passage, found: _Sum, amount: Amount) -> None:
    start, end = found.start, found.end
    person = bool(passage.before(start, r"(?:per[- ]person|each of us|we each)[a-z' :]{0,25}"))
    day = bool(passage.before(start, r"(?:daily|per[- ]day)[a-z' :]{0,25}"))
    while rate := passage.after(end, _RATE):
        person |= bool(rate["person"] or rate["both"])
        day |= bool(rate["day"] or rate["both"])
        end = rate.end()
    if scope := passage.after(end, "<budget_scope>"):
        end = scope.end()
    kind = "other_cost" if _is_other_cost(passage, start, end) else "amount"
    passage.claim(start, end, kind, replace(amount, per_person=person, per_day=day))


def _is_other_cost(passage: Passage, start: int, end: int) -> bool:
    if passage.after(end, r"(?:for|on|per|a|/) ?(?:the |our |my |a |each )?<other_cost>"):
        return True
    price_of = passage.before(
        start, "(?:<other_cost>|tickets?) (?:is|was|were|are|costs?|under|for)"
    )
    # "Food and tickets" are together what a plan spends.
    return bool(
        price_of and not passage.before(price_of.start(), "(?:food|meals|sights) (?:and|&)")
    )


def find_amounts(text: str) -> list[Amount]:
    """Every sum of money in the text, in order."""
    passage = Passage(text)
    claim_amounts(passage)
    return [token.value for token in passage.tokens]


def currency_marks() -> str:  # TEMPORARY
    return currency_pattern()

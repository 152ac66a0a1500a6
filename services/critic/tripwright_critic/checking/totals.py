"""Whether the totals that a timetable states are the sums of its prices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.money import Money, Rates
from tripwright.domain.money import convert, money, rate
from tripwright.guide.store.city_guide import Guide
from tripwright.reading.amounts import Amount, find_amounts
from tripwright.render.notes import note
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.outline import Outline
from tripwright_critic.checking.prices import prices_in, states_a_total
from tripwright_critic.trip import REWORK, Findings, fault

ROUGH_MARGIN = Decimal("0.05")
# The writer's exchange rate is not ours.
EXCHANGE_MARGIN = Decimal("0.15")
_ROUGH = re.compile(r"[~≈]|\b(?:about|approx|around|roughly|estimated?)", re.IGNORECASE)

Prices = list[list[Amount]]
"""The sums on each of some lines."""


@dataclass(frozen=True)
class Purse:
    """Turns amounts as they are written into money."""

    local: str
    people: int
    rates: Rates

    def currency(self, amount: Amount) -> str:
        return amount.currency(self.local) or self.local

    def worth(self, amount: Amount, currency: str) -> Decimal:
        return amount.value * rate(self.currency(amount), currency, self.rates)

    def sums(self, lines: Prices, currency: str) -> list[Decimal]:
        """What the lines may fairly be said to come to, the plainest reading first."""
        firsts = [line[0] for line in lines]
        every = [a for line in lines for a in line if a.currencies == line[0].currencies]
        readings = []
        for amounts in (firsts, [line[-1] for line in lines], every):
            plain = sum((self.worth(a, currency) for a in amounts), Decimal(0))
            each = sum((self.worth(a, currency) for a in amounts if a.per_person), Decimal(0))
            party = plain + each * (self.people - 1)
            readings += [party, plain, plain * self.people, party / self.people]
        return readings


def currencies_in(outline: Outline, guides: Sequence[Guide]) -> set[str]:
    """All that the timetable's prices may be in."""
    local = [guide.city.currency for guide in guides]
    amounts = (each for line in outline.lines for each in line_amounts(line))
    return {amount.currency(each) or each for amount in amounts for each in local}


def _text(line: Line) -> str:
    return f"{line.text} {line.price}" if isinstance(line, Row) else line.text


def line_amounts(line: Line) -> list[Amount]:
    """In "¥500 + ¥600 = ¥1,100" only the result counts."""
    worked, _, result = _text(line).rpartition("=")
    is_sum = any(sign in worked for sign in "+x×")
    return (is_sum and find_amounts(result)) or [each.amount for each in prices_in(_text(line))]


def wrong_totals(
    outline: Outline, read: Sequence[ReadDay], purse: Purse, budget: Money | None
) -> Findings:
    """A total that may cover unpriced stops is yielded as a judgement."""
    unpriced = any(each.lacks_a_price for day in read for each in day.activities)
    subtotals: Prices = []
    every: Prices = []
    for day in outline.days:
        own: Prices = []
        breakdown: Prices = []
        for line in sorted([*day.lines, *day.asides], key=lambda line: line.number):
            amounts = line_amounts(line)
            if not states_a_total(_text(line)):
                for each in (own, every) if line in day.lines else (breakdown,):
                    each += [amounts] * bool(amounts)
            elif amounts := [each for each in amounts if each.value]:
                bases = [each for each in (breakdown, own, every, subtotals + breakdown) if each]
                if bases:
                    incomplete = unpriced and not breakdown
                    yield from _mismatch(line, amounts, bases, purse, incomplete=incomplete)
                subtotals.append(amounts)
                breakdown = []
    if subtotals and budget:
        yield from _over_budget(subtotals[-1][0], budget, purse)


def _mismatch(
    line: Line, amounts: list[Amount], bases: list[Prices], purse: Purse, *, incomplete: bool
) -> Findings:
    # Of "¥9,000 (about $60)", the figure in the prices' own currency is the one to check.
    used = {purse.currency(prices[0]) for prices in bases[0] if prices[0].value}
    stated = next((each for each in amounts if purse.currency(each) in used), amounts[0])
    currency = purse.currency(stated)
    margin = EXCHANGE_MARGIN if used - {currency} else ROUGH_MARGIN * bool(_ROUGH.search(line.text))
    sums = [each for base in bases for each in purse.sums(base, currency)]
    if any(abs(stated.value - each) <= each * margin + Decimal("0.01") for each in sums):
        return
    facts = {"stated": money(stated.value, currency), "due": money(sums[0], currency)}
    message = note("stated_costs.wrong_sum", line=line.number, **facts)
    if excused := incomplete and stated.value > sums[0]:
        message = note("stated_costs.partial_sum", line=line.number, **facts)
    yield Finding(rule="costs", message=message, fix=REWORK, judgement=excused)


def _over_budget(stated: Amount, budget: Money, purse: Purse) -> Findings:
    total = money(stated.total(purse.people, days=1), purse.currency(stated))
    if convert(total, budget.currency, purse.rates).amount > budget.amount:
        yield fault("costs", note("stated_costs.total_over_budget", total=total, budget=budget))

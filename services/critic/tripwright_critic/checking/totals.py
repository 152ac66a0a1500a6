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
from tripwright_critic.checking.activities import DayActivities, amounts_in
from tripwright_critic.checking.lines import Line
from tripwright_critic.checking.outline import Outline, WrittenTotal
from tripwright_critic.trip import REWORK, Findings, fault

ROUGH_MARGIN = Decimal("0.05")
# The writer's exchange rate is not ours.
EXCHANGE_MARGIN = Decimal("0.15")
_ROUGH = re.compile(r"[~≈]|\b(?:about|approx|around|roughly|estimated?)", re.IGNORECASE)

Prices = list[list[Amount]]
"""The sums on each of some lines."""
Days = Sequence[DayActivities]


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
    lines = [line for day in outline.days for line in day.lines]
    lines += [line for total in outline.totals for line in (total.line, *total.breakdown)]
    local = [guide.city.currency for guide in guides]
    amounts = (each for line in lines for each in amounts_in(line.text, local[0]))
    return {amount.currency(each) or each for amount in amounts for each in local}


def line_amounts(line: Line, currency: str) -> list[Amount]:
    """In "¥500 + ¥600 = ¥1,100" only the result counts."""
    worked, _, result = line.text.rpartition("=")
    is_sum = any(sign in worked for sign in "+x×")
    return (is_sum and find_amounts(result)) or amounts_in(line.text, currency)


def wrong_totals(
    totals: Sequence[WrittenTotal], days: Days, purse: Purse, budget: Money | None
) -> Findings:
    """A total that may cover unpriced stops is yielded as a judgement."""
    subtotals: Prices = []
    for total in totals:
        amounts = [each for each in line_amounts(total.line, purse.local) if each.value]
        if not amounts:
            continue
        breakdown = [sums for line in total.breakdown if (sums := line_amounts(line, purse.local))]
        daily = total is not totals[-1] or re.search(r"\bda(?:y|ily)\b", total.line.text.lower())
        own = days[total.day : total.day + 1] if daily else days
        if bases := _bases(breakdown, subtotals, own, days):
            incomplete = len(breakdown) < 2 and any(day.unpriced for day in own)
            yield from _mismatch(total.line, amounts, bases, purse, incomplete=incomplete)
        subtotals.append(amounts)
    if subtotals and budget:
        yield from _over_budget(subtotals[-1][0], budget, purse)


def _bases(breakdown: Prices, subtotals: Prices, own: Days, days: Days) -> list[Prices]:
    """What a total may be the sum of, the likeliest first. `own` are the days that it follows."""
    near, every = ([line for day in some for line in day.prices] for some in (own, days))
    if len(breakdown) > 1:
        bases = [breakdown, subtotals + breakdown, near, every]
    else:
        bases = [near + breakdown, every, subtotals + breakdown]
    return [base for base in bases if base]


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

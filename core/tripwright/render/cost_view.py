"""What a plan costs: each charge, each category's share, and how it stands against the budget."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tripwright.contracts.money import Cost, Money
from tripwright.contracts.plan import Plan
from tripwright.domain.money import by_currency, money, rate, written
from tripwright.render.day_view import DayView
from tripwright.render.notes import note
from tripwright.render.phrases import short_date
from tripwright.render.text import counted

_CATEGORIES = {"sight": "Sights", "meal": "Meals", "travel": "Transport"}


class Charge(NamedTuple):
    day: int
    kind: str
    name: str
    cost: Cost


class Share(NamedTuple):
    kind: str
    label: str
    amount: str
    percent: Decimal
    """Of the budget, or of the total where that is over it or there is none."""


class CostView:
    def __init__(self, plan: Plan, days: Sequence[DayView]) -> None:
        total, budget = plan.total, plan.request.budget
        self._compared = total.budget or total.usd
        self._rates, self._per_usd = plan.rates, plan.rates.per_usd if plan.rates else {}
        self.charges = [charge for day in days for charge in _charges(day)]
        totals = filter(None, [total.local, total.budget, total.usd])
        self.totals = {each.currency: money(each.amount, each.currency).amount for each in totals}
        self.total = written(total.local)
        is_converted = self._compared.currency != total.local.currency
        self.converted = written(self._compared) if is_converted else ""
        self.budget = budget if budget and budget.currency == self._compared.currency else None
        left = self.budget.amount - self._compared.amount if self.budget else Decimal(0)
        self.is_over = left < 0
        self.gap = written(Money(amount=abs(left), currency=self._compared.currency))
        unpriced = [e.kind for day in days for e in day.stops if e.is_unlisted and not e.cost]
        self._unpriced_kinds = set(unpriced)
        self.left_out = note("shown.unpriced", count=len(unpriced)).text if unpriced else ""
        self.spent = (account := plan.spending) and (
            f"{written(account.spent)} in {counted(account.claims, 'claim')}, "
            f"against {written(account.planned)} planned."
        )

    @property
    def estimated(self) -> str:
        return _sum(each.cost for each in self.charges if each.cost.basis == "estimated")

    @property
    def shares(self) -> Iterator[Share]:
        room = self.budget.amount if self.budget and not self.is_over else 0
        used = 100 * self._compared.amount / room if room else Decimal(100)
        whole = self._in_usd(each.cost for each in self.charges) or 1
        for kind in dict.fromkeys([*_CATEGORIES, *(each.kind for each in self.charges)]):
            costs = [each.cost for each in self.charges if each.kind == kind]
            percent = used * self._in_usd(costs) / whole
            nothing = "Not known" if kind in self._unpriced_kinds else "Free"
            yield Share(kind, _CATEGORIES.get(kind, "Other"), _sum(costs) or nothing, percent)
        if room:
            yield Share("left", "Left", self.gap, 100 - used)

    @property
    def rate_sentence(self) -> str:
        currencies = dict.fromkeys([*self.totals, *(each.cost.currency for each in self.charges)])
        prices = " = ".join(
            f"{Decimal(f'{self._per_usd[each]:.6g}').normalize():,f} {each}"
            for each in currencies
            if each != "USD" and each in self._per_usd
        )
        if not (self._rates and prices):
            return ""
        return f"1 USD = {prices} on {short_date(self._rates.date)} ({self._rates.source})."

    def column(self, currency: str) -> Iterator[str]:
        """Running totals are rounded, not each charge, so that the charges add up to the total."""
        spent: dict[str, Decimal] = defaultdict(Decimal)
        for *_, cost in self.charges:
            if cost.currency == currency:
                factor = Decimal(1)
            elif self._rates and {cost.currency, currency} <= self._per_usd.keys():
                factor = rate(cost.currency, currency, self._rates)
            else:
                yield ""
                continue
            before = money(spent[cost.currency] * factor, currency).amount
            spent[cost.currency] += cost.amount
            amount = money(spent[cost.currency] * factor, currency).amount - before
            yield f"{'~' if cost.basis == 'estimated' else ''}{amount:,f}"

    def _in_usd(self, costs: Iterable[Cost]) -> Decimal:
        amounts = (cost.amount / self._per_usd.get(cost.currency, 1) for cost in costs)
        return sum(amounts, Decimal(0))


def _charges(day: DayView) -> Iterator[Charge]:
    """Each entry's own, and then the fares, added up by mode."""
    rides = defaultdict(list)
    for entry in day.entries:
        if entry.cost:
            yield Charge(day.number, entry.kind, entry.title, entry.cost)
        if (way := entry.way) and way.cost.amount:
            rides[way.mode, way.cost.currency, way.cost.basis].append(way.cost.amount)
    for (mode, currency, basis), fares in rides.items():
        cost = Cost(amount=sum(fares), currency=currency, basis=basis)
        name = f"{mode.capitalize()}, {counted(len(fares), 'ride')}"
        yield Charge(day.number, "travel", name, cost)


def _sum(costs: Iterable[Cost]) -> str:
    """Each currency stands apart, so that no rounding keeps the shares from adding up."""
    return " + ".join(written(each) for each in by_currency(costs) if each.amount)

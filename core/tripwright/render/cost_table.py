"""A plan's costs as a Markdown table whose every column adds up."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from tripwright.domain.money import minor_unit, rate
from tripwright.render.cost_view import CostView
from tripwright.render.text import escape_markdown, shortened, table

COLUMNS = 80
SHORTEST_ITEM = 16


def cost_table(costs: CostView, *, by_day: bool) -> str:
    columns = [
        [currency, *_column(costs, currency), f"**{_rounded(total.amount, currency):,f}**"]
        for currency, total in costs.totals.items()
    ]
    days = [["Day", *(str(each.day) for each in costs.charges), ""]] if by_day else []
    taken = sum(max(map(len, column)) + 3 for column in (*days, *columns)) + 4
    room = max(COLUMNS - taken, SHORTEST_ITEM)
    names = (escape_markdown(shortened(each.name, room)) for each in costs.charges)
    rows = list(zip(*days, ["Item", *names, "**Total**"], *columns, strict=True))
    return table(rows, right=range(len(days) + 1, len(rows[0])))


def _column(costs: CostView, currency: str) -> Iterator[str]:
    """Running totals are rounded, not each charge, so that the charges add up to the total."""
    spent: dict[str, Decimal] = defaultdict(Decimal)
    for *_, cost in costs.charges:
        if cost.currency == currency:
            factor = Decimal(1)
        elif costs.rates and {cost.currency, currency} <= costs.rates.per_usd.keys():
            factor = rate(cost.currency, currency, costs.rates)
        else:
            yield ""
            continue
        before = _rounded(spent[cost.currency] * factor, currency)
        spent[cost.currency] += cost.amount
        amount = _rounded(spent[cost.currency] * factor, currency) - before
        yield f"{'~' if cost.basis == 'estimated' else ''}{amount:,f}"


def _rounded(amount: Decimal, currency: str) -> Decimal:
    return amount.quantize(minor_unit(currency), ROUND_HALF_UP)

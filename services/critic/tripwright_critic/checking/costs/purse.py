"""Amounts as they are written, turned into money."""

from dataclasses import dataclass
from decimal import Decimal

from tripwright.contracts.money import Rates
from tripwright.domain.money import rate
from tripwright.reading.amounts import Amount


@dataclass(frozen=True, kw_only=True)
class AdultPrice(Amount):
    """One that has a child's price beside it."""

    child: Amount


@dataclass(frozen=True)
class Purse:
    local: str
    people: int
    rates: Rates
    children: int = 0
    days: int = 1

    def currency(self, amount: Amount) -> str:
        return amount.currency(self.local) or self.local

    def rate(self, amount: Amount, currency: str) -> Decimal:
        return rate(self.currency(amount), currency, self.rates)

    def for_everyone(self, price: Amount, currency: str) -> Decimal:
        """If the price is for one person."""
        child = price.child if isinstance(price, AdultPrice) else price
        adults = price.value * self.rate(price, currency) * (self.people - self.children)
        return adults + child.value * self.rate(child, currency) * self.children

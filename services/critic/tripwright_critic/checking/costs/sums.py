"""What some prices may fairly be said to come to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from tripwright_critic.checking.costs.entry import Entry
from tripwright_critic.checking.costs.purse import AdultPrice, Purse
from tripwright_critic.checking.prices import Price

_COUNTED = [("item",), ("item", "in_passing"), ("item", "in_passing", "extra")]


class Sum(NamedTuple):
    low: Decimal
    top: Decimal


class _Terms(NamedTuple):
    each: bool
    shared: bool
    daily: bool
    nightly: bool
    role: str


class Tally:
    """Prices in one currency, added up by the terms on which they are given."""

    def __init__(self, entries: Iterable[Entry], currency: str, purse: Purse) -> None:
        self._purse, self.exchanged, self._for_adults = purse, False, False
        self._sums: dict[_Terms, Sum] = defaultdict(lambda: Sum(Decimal(0), Decimal(0)))
        for entry in entries:
            price = in_currency(entry, currency, purse)
            rate, own = purse.rate(price.top, currency), entry.price
            self.exchanged |= rate != 1 and bool(price.low)
            self._for_adults |= own.said.has("adult") or entry.role == "reduced"
            self._for_adults |= isinstance(own.top, AdultPrice)
            daily = own.top.per_day and not entry.timetabled
            role: str = entry.role if entry.role in ("extra", "reduced") else "item"
            role = "in_passing" if entry.in_passing else role
            terms = _Terms(own.top.per_person, own.heads is not None, daily, own.nightly, role)
            low, top = self._sums[terms]
            self._sums[terms] = Sum(low + price.low * rate, top + price.top.value * rate)

    def plain(self, total: Price) -> Sum:
        """The sum that a reader would get."""
        people = total.heads or self._purse.people
        days = 1 if total.top.per_day else self._purse.days
        if total.top.per_person:
            return self._sum(1, 1, 1 / Decimal(people), days, max(days - 1, 1))
        is_mixed = len({terms.each for terms in self._sums}) > 1
        each = people if total.heads is not None or is_mixed else 1
        return self._sum(each, 1, 1, days, max(days - 1, 1))

    def is_for_each(self, total: Price) -> bool:
        """Whether the plain sum is one person's."""
        return total.top.per_person or (total.heads is None and all(e.each for e in self._sums))

    def for_the_party(self) -> Sum:
        """At the least: a price that does not say whom it is for is paid once."""
        purse = self._purse
        return self._sum(
            purse.people - purse.children * self._for_adults,
            1,
            1,
            purse.days,
            max(purse.days - 1, 1),
            ("item", "in_passing"),
        )

    def readings(self, total: Price) -> Iterator[Sum]:
        """Each way of reading the prices that holds for all of them alike."""
        purse = self._purse
        spans = {
            (1, 1),
            (purse.days, purse.days),
            (purse.days, max(purse.days - 1, 1)),
            (purse.days, purse.days + 1),
        }
        for whom, span, counted in product(self._heads(total), spans, _COUNTED):
            each, unsaid, shared, reduced = whom
            yield self._sum(each, unsaid, shared, *span, counted, reduced=reduced)

    def _heads(self, total: Price) -> Iterator[tuple[int, Decimal | int, Decimal | int, int]]:
        """How often to count a price for each, an unmarked one, one for all, and a child's."""
        purse = self._purse
        # A party that was never stated is taken to be one, and is most often two.
        for people in {total.heads or purse.people, 2 if purse.people == 1 else purse.people}:
            share, adults = 1 / Decimal(people), max(people - purse.children, 1)
            if total.top.per_person:
                yield 1, 1, share, 0
                yield 1, share, share, 0
            elif people == (total.heads or purse.people) or total.heads == 0:
                yield from [(people, 1, 1, 0), (people, people, 1, 0), (1, 1, 1, 1)]
                yield from [(adults, 1, 1, purse.children), (adults, adults, 1, purse.children)]
        if total.heads is None:
            yield 1, 1, 1, 0

    def _sum(
        self, each: int, unsaid: Decimal | int, shared: Decimal | int, days: int, nights: int,
        counted: Collection[str] = ("item",), *, reduced: int = 0,
    ) -> Sum:  # fmt: skip
        low = top = Decimal(0)
        for terms, part in self._sums.items():
            times = each if terms.each else shared if terms.shared else unsaid
            times = reduced if terms.role == "reduced" else times * (terms.role in counted)
            times *= days if terms.daily else nights if terms.nightly else 1
            low, top = low + part.low * times, top + part.top * times
        return Sum(max(low, Decimal(0)), max(top, Decimal(0)))  # A discount pays nothing back.


def in_currency(entry: Entry, currency: str, purse: Purse) -> Price:
    """Of "¥9,000 (about $60)", the figure that needs no exchange rate."""
    forms = [entry.price, *entry.forms]
    return next((each for each in forms if purse.currency(each.top) == currency), entry.price)

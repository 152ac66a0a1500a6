"""Whether the totals that an itinerary states are the sums of its prices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.note import Note
from tripwright.domain.money import money
from tripwright.render.notes import note
from tripwright.text.names import fold
from tripwright_critic.checking.costs.bases import Base, bases_of
from tripwright_critic.checking.costs.entry import Entry
from tripwright_critic.checking.costs.purse import Purse
from tripwright_critic.checking.costs.sums import Sum, Tally, in_currency
from tripwright_critic.trip import Findings, as_judgement, fault

# Each total is tried against all the prices, so those past this many are listed as unchecked.
MAX_TOTALS = 100
# A rough total may be off by the first share, or by the second if it is round enough.
ROUGH_MARGIN, ROUND_MARGIN = Decimal("0.02"), Decimal("0.1")
# The writer's exchange rate is not ours.
EXCHANGE_MARGIN = Decimal("0.15")
_ROUND_STEPS = [each * 10**power for power in range(6) for each in (5, 10)]


@dataclass
class Checked:
    total: Entry
    parts: list[Entry]
    """Empty where there is nothing to check it against."""
    finding: Finding | None = None


class Totals:
    def __init__(self, ledger: Sequence[Entry], purse: Purse, unpriced: set[int]) -> None:
        """`unpriced` holds the days that have a stop with no price."""
        self._ledger, self._purse, self._unpriced = ledger, purse, unpriced

    def check(self) -> Iterator[Checked]:
        sums = [(at, e) for at, e in enumerate(self._ledger) if e.role == "total" or e.parts]
        for at, total in sums[:MAX_TOTALS]:
            bases = [Base(total.parts, listed=True)] if total.parts else bases_of(self._ledger, at)
            checked = self._judge(total, [base for base in bases if _has_a_price(base.entries)])
            yield replace(checked, finding=checked.finding or self._for_more_people(total))
        yield from (Checked(total, []) for _, total in sums[MAX_TOTALS:])

    def _judge(self, total: Entry, bases: Sequence[Base]) -> Checked:
        """Right if any reading of any base gives it. Otherwise it is held to the likeliest."""
        tried = [_Comparison(total, base, self._purse) for base in bases]
        if right := next((each for each in tried if each.agrees()), None):
            return Checked(total, right.base.entries)
        if not tried or total.doubtful:
            return Checked(total, [])
        nearest = next((e for e in tried if e.base.listed), None) or min(tried, key=_Comparison.gap)
        if nearest.is_over and not nearest.base.listed and self._may_cover_more(total, nearest):
            finding = as_judgement(fault("costs", nearest.message("partial_sum")))
        elif nearest.may_be_right():
            finding = as_judgement(fault("costs", nearest.message("loose_sum")))
        else:
            finding = fault("costs", nearest.message("wrong_sum"))
        return Checked(total, nearest.base.entries, finding)

    def _may_cover_more(self, total: Entry, nearest: "_Comparison") -> bool:
        parts, said = nearest.base.entries, total.price.said
        days = {each.day for each in parts if each.timetabled}
        is_a_days = (
            len(days) == 1 and (total.timetabled or said.has("span")) and not said.has("whole")
        )
        unpriced = self._unpriced & days if is_a_days else self._unpriced
        also = said.coverage()[0] - {each.topic for each in parts}
        is_a_guess = said.has("rough", "budget") and _step(nearest.stated.top.value) > 1
        return bool(unpriced or also or is_a_guess or (not days and len(parts) < 2))

    def _for_more_people(self, total: Entry) -> Finding | None:
        """The second figure of "€68 each, or €136 for two"."""
        for form in total.forms:
            if form.heads and total.price.top.per_person:
                again = replace(total, price=form, forms=[])
                return self._judge(again, [Base([total], listed=True)]).finding
        return None


class _Comparison:
    def __init__(self, total: Entry, base: Base, purse: Purse) -> None:
        self.base, self._line = base, total.line.number
        first = next(each for each in base.entries if each.price.top.value)
        own = in_currency(total, purse.currency(first.price.top), purse)
        self.stated = replace(
            total.price, low=own.low, top=replace(total.price.top, value=own.top.value)
        )
        self._currency = purse.currency(own.top)
        self._tally = Tally(base.entries, self._currency, purse)
        self._due = self._tally.plain(self.stated)
        self._is_rough = any(e.price.said.has("rough") for e in (total, *base.entries[:60]))
        self.is_over = self.stated.top.value > self._due.top

    def agrees(self) -> bool:
        return any(map(self._is, (self._due, *self._tally.readings(self.stated))))

    def may_be_right(self) -> bool:
        """It may count only some of the extras or children, or narrow a range."""
        if not any(e.role in ("extra", "reduced") or e.in_passing for e in self.base.entries):
            return self._due.low < self.stated.low and self.stated.top.value < self._due.top
        most = max(each.top for each in self._tally.readings(self.stated))
        return self._due.low <= self.stated.low and self.stated.top.value <= most

    def gap(self) -> Decimal:
        return abs(self._due.top - self.stated.top.value) / (
            self._due.top + self.stated.top.value + 1
        )

    def message(self, code: str) -> Note:
        stated = self._written(Sum(self.stated.low, self.stated.top.value))
        due = self._written(self._due)
        if self._tally.is_for_each(self.stated):
            due = note("stated_costs.each", sum=due)
        return note(f"stated_costs.{code}", line=self._line, stated=stated, due=due)

    def _written(self, both: Sum) -> object:
        low, top = (money(each, self._currency) for each in both)
        return top if low == top else note("stated_costs.range", low=low, top=top)

    def _is(self, due: Sum) -> bool:
        low, top = self.stated.low, self.stated.top.value
        if low == top or due.low == due.top:
            return due.low - self._margin(top) <= top and low <= due.top + self._margin(low)
        return abs(low - due.low) <= self._margin(low) and abs(top - due.top) <= self._margin(top)

    def _margin(self, stated: Decimal) -> Decimal:
        if self._tally.exchanged:
            return stated * EXCHANGE_MARGIN
        cents = Decimal("0.99") if stated % 1 == 0 else Decimal("0.02")
        if not (self._is_rough or self.stated.low != self.stated.top.value):
            return cents
        return max(cents, stated * ROUGH_MARGIN, min(_step(stated) - cents, stated * ROUND_MARGIN))


def listed_for_less(ledger: Sequence[Entry], purse: Purse) -> Findings:
    """A breakdown adds up only because it has a place at less than the timetable does."""
    cheapest_last = sorted(ledger, key=lambda entry: -entry.price.low)
    stops = {fold(e.stop.name): e for e in cheapest_last if e.stop and e.stop.place}
    for entry in (e for e in ledger if e.is_paid and not e.timetabled and e.price.low):
        label = entry.price.lead.rstrip(" :-~").rpartition(":")[2]
        if not (stop := stops.get(fold(label))) or stop.price.terms != entry.price.terms:
            continue
        listed, due = entry.price.top.value, stop.price.low
        # One of the two may be for each, and the other for all.
        if listed < due * (1 - ROUND_MARGIN) and due not in (2 * listed, purse.people * listed):
            currency = purse.currency(entry.price.top)
            sums = {"listed": money(listed, currency), "due": money(due, currency)}
            lines = {"line": entry.line.number, "other": stop.line.number}
            yield fault("costs", note("stated_costs.two_prices", **sums, **lines))


def _step(value: Decimal) -> int:
    """What a figure seems to have been rounded to."""
    return max((each for each in _ROUND_STEPS if value % each == 0), default=1)


def _has_a_price(entries: Sequence[Entry]) -> bool:
    return any(each.price.top.value and each.role not in ("extra", "reduced") for each in entries)

"""Whether an itinerary is sure to cost more than its budget."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tripwright.contracts.money import Money
from tripwright.contracts.places import Place
from tripwright.domain.money import convert, money
from tripwright.domain.tolerances import LEAST_SHARE, PRICE_MARGIN
from tripwright.render.notes import note
from tripwright_critic.checking.activity import Activity
from tripwright_critic.checking.costs.entry import Entry
from tripwright_critic.checking.costs.purse import Purse
from tripwright_critic.checking.costs.sums import Tally
from tripwright_critic.checking.costs.totals import Checked
from tripwright_critic.checking.costs.words import AWAY, Said
from tripwright_critic.rules.costs import price_of
from tripwright_critic.tariff import added_up
from tripwright_critic.trip import Findings, Trip, TripDay, Visit, as_judgement, fault


def low_prices(trip: Trip) -> Findings:
    for day in trip.days:
        for visit, place in day.known:
            if _shortfall(trip, day, visit, place):
                due = price_of(day, visit, place)
                code = (
                    "stated_costs.low_estimate"
                    if place.price.basis == "estimated"
                    else "costs.price"
                )
                message = note(code, name=place.name, due=due, shown=visit.stop.cost)
                yield as_judgement(visit.fault("costs", message))


def _shortfall(trip: Trip, day: TripDay, visit: Visit, place: Place) -> Money | None:
    """How far a stated price is below the guide's, if it is well below."""
    assert trip.rates is not None
    due = price_of(day, visit, place)
    shown = convert(visit.stop.cost, due.currency, trip.rates).amount
    return (
        money(due.amount - shown, due.currency) if shown < due.amount * (1 - PRICE_MARGIN) else None
    )


def over_budget(
    trip: Trip,
    stated: Decimal,
    summed: Decimal = Decimal(0),
    left_out: frozenset[str] = frozenset(),
    covered: Container[int] = (),
) -> Findings:
    """In the budget's currency, `stated` is what the stops are said to cost, `summed` the trip.

    `covered` has the `id` of each stop that a pass pays for.
    """
    budget, rates = trip.limits.budget, trip.rates
    assert budget and rates
    unstated = list(_unstated(trip, left_out, covered))
    usual = added_up((cost for cost, _ in unstated), budget.currency, rates).amount
    floors = (money(cost.amount * share, cost.currency) for cost, share in unstated)
    least = added_up(floors, budget.currency, rates).amount
    waived = (s.cost for day in trip.plan.days for s in day.stops if id(s) in covered)
    likely = added_up(trip.costs, budget.currency, rates).amount
    likely -= added_up(waived, budget.currency, rates).amount
    for code, proven, shown in (
        ("total_over_budget", summed, max(summed, stated)),
        ("prices_over_budget", stated, stated),
        ("over_budget", stated + least, stated + usual),
        ("may_be_over_budget", likely, likely),
    ):
        if money(proven, budget.currency).amount > budget.amount:
            message = note(
                f"stated_costs.{code}", total=money(shown, budget.currency), budget=budget
            )
            finding = fault("costs", message)
            yield as_judgement(finding) if code == "may_be_over_budget" else finding
            return


def _unstated(
    trip: Trip, left_out: frozenset[str], covered: Container[int]
) -> Iterator[tuple[Money, Decimal]]:
    """What the guide's places cost beyond any stated price, and the share of it that is sure."""
    for day in trip.days:
        for visit, place in day.known:
            is_a_sight, is_unpriced = place.kind == "sight", "cost" in visit.stop.assumed
            if ("tickets" if is_a_sight else "food") in left_out or (
                is_unpriced and id(visit.stop) in covered
            ):
                continue
            share = 1 - PRICE_MARGIN * (place.price.basis == "estimated")
            if is_unpriced:
                yield visit.stop.cost, share if is_a_sight else LEAST_SHARE
            elif is_a_sight and (short := _shortfall(trip, day, visit, place)):
                yield short, share


class Spending:
    """The least that an itinerary's own figures say the party pays, of what a budget covers."""

    def __init__(self, purse: Purse, currency: str, terms: Said) -> None:
        self._purse, self._currency = purse, currency
        covered, self.left_out = terms.coverage()
        self._uncounted = self.left_out | (AWAY - covered)

    def on_stops(self, ledger: Sequence[Entry], for_each: set[Activity]) -> Decimal:
        """`for_each` holds the stops whose price the guide shows to be for one person."""
        paid = [each for each in ledger if each.is_paid]
        own = [
            _as_each(e) if e.stop in for_each and e.price.heads is None else e
            for e in paid
            if e.timetabled
        ]
        # Of several hotels or flights, the cheapest may be the one that is taken.
        away = (
            min(
                (self._sum([e], self._uncounted) for e in ledger if e.topic == topic and e.is_paid),
                default=0,
            )
            for topic in AWAY - {each.topic for each in own}
        )
        return self._sum(own, self._uncounted) + sum(away)

    def in_all(self, ledger: Sequence[Entry], totals: Sequence[Checked]) -> Decimal:
        """By its dearest total or breakdown, or by its days' totals."""
        sums, days = list(self._breakdowns(ledger, totals)), dict[int | None, Decimal]()
        for each in totals:
            total, named = each.total, each.total.named_day
            if total.role == "total" and (each.parts or not total.doubtful):
                sums.append(worth := self._worth(each))
                if named is not None or total.is_said_of_a_day:
                    days.setdefault(total.day if named is None else named, worth)
        return max([*sums, sum(days.values(), Decimal(0))])

    def _breakdowns(self, ledger: Sequence[Entry], totals: Sequence[Checked]) -> Iterator[Decimal]:
        """The sum of each that has no total."""
        sections = defaultdict(list)
        for entry in filter(_is_a_category, ledger):
            sections[entry.section].append(entry)
        summed = {part for each in totals for part in each.parts}
        for section in filter(summed.isdisjoint, sections.values()):
            yield self._sum({each.topic: each for each in section}.values(), self._uncounted)

    def is_a_dear_extra(self, entry: Entry, budget: Money) -> bool:
        """A price in a tip or an option, which would break the budget by itself if it were paid."""
        is_set_aside = entry.role in ("extra", "unpaid") and entry.price.role in ("item", "extra")
        is_open = is_set_aside and not entry.price.said.has("cancelled")
        return is_open and self.if_paid([entry]) > budget.amount

    def if_paid(self, entries: Iterable[Entry]) -> Decimal:
        return self._sum((replace(each, role="item") for each in entries), self._uncounted)

    def _worth(self, checked: Checked) -> Decimal:
        """A wrong total counts as its parts. A right one is for each where all its parts are."""
        total, parts = checked.total, checked.parts
        if checked.finding and not checked.finding.judgement:
            each = total.price.top.per_person
            return self._sum(
                (_as_each(e) if each and e.price.heads is None else e for e in parts), self.left_out
            )
        if not parts and self.left_out & total.price.said.coverage()[0]:
            return Decimal(0)
        own = replace(
            total, timetabled=total.timetabled or (total.day is not None and not total.in_costs)
        )
        whole = self._sum([own], frozenset())
        everything, kept = self._sum(parts, frozenset()), self._sum(parts, self.left_out)
        return max(whole * (kept / everything if everything else 1), kept * (not checked.finding))

    def _sum(self, entries: Iterable[Entry], left_out: frozenset[str]) -> Decimal:
        kept = (each for each in entries if each.topic not in left_out)
        return Tally(kept, self._currency, self._purse).for_the_party().low


def _is_a_category(entry: Entry) -> bool:
    return entry.is_paid and entry.in_costs and not entry.timetabled and bool(entry.topic)


def _as_each(entry: Entry) -> Entry:
    return replace(entry, price=replace(entry.price, top=replace(entry.price.top, per_person=True)))

"""All that is found of an itinerary's money. What cannot be checked is a judgement."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.items import Stop
from tripwright.contracts.money import Money
from tripwright.render.notes import note
from tripwright.render.text import shortened
from tripwright.text.workbooks import NO_VALUE
from tripwright_critic.checking.activity import Activity, ReadDay
from tripwright_critic.checking.costs.budget import Spending, low_prices, over_budget
from tripwright_critic.checking.costs.entry import Entry, text_of
from tripwright_critic.checking.costs.ledger import ledger_of
from tripwright_critic.checking.costs.purse import Purse
from tripwright_critic.checking.costs.totals import Checked, Totals, listed_for_less
from tripwright_critic.checking.costs.words import AWAY, NOTHING, Said, said_by
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.forms.lines import LOCAL_MONEY, Line
from tripwright_critic.checking.prices import prices_in
from tripwright_critic.tariff import added_up
from tripwright_critic.trip import Findings, Trip, as_judgement, fault

_QUOTE_LENGTH = 80


def written_costs(outline: Outline, read: Sequence[ReadDay], trip: Trip, asked: str) -> Findings:
    """`asked` is the traveller's request, which may say what the budget is for."""
    assert trip.rates is not None
    party, budget = trip.limits.party, trip.limits.budget
    purse = Purse(
        read[0].guide.city.currency, party.people, trip.rates, len(party.children), len(read)
    )
    ledger = ledger_of(outline, read)
    limits = [each for each in ledger if budget and _is_the_budget(each, budget, purse)]
    for entry in limits:
        entry.role = "unpaid"
    unpriced = {at for at, day in enumerate(read) if any(a.lacks_a_price for a in day.activities)}
    totals = list(Totals(ledger, purse, unpriced).check())
    yield from _of_totals(totals)
    yield from listed_for_less(ledger, purse)
    yield from low_prices(trip)
    yield from _unchecked(outline, ledger, totals)
    if budget:
        spending = Spending(purse, budget.currency, _terms(asked, limits))
        stated = spending.on_stops(ledger, _priced_for_each(read, trip, purse))
        summed, covered = spending.in_all(ledger, totals), _on_a_pass(outline, ledger, read, trip)
        yield from over_budget(trip, stated, summed, spending.left_out, covered)
        yield from _dear_extras([e for e in ledger if e not in limits], spending, budget, stated)


def _of_totals(totals: Sequence[Checked]) -> Findings:
    yield from filter(None, (each.finding for each in totals))
    if (summed := [each for each in totals if each.parts]) and not any(e.finding for e in summed):
        yield as_judgement(fault("costs", note("stated_costs.added_up", count=len(summed))))


def _dear_extras(
    entries: Sequence[Entry], spending: Spending, budget: Money, stated: Decimal
) -> Findings:
    """And the unclear prices, if the budget turns on them."""
    unclear = [
        e
        for e in entries
        if e.role == "extra" and e.price.unclear and not e.price.said.has("cancelled", "optional")
    ]
    deciding = set(unclear if stated <= budget.amount < stated + spending.if_paid(unclear) else [])
    for entry in entries:
        if spending.is_a_dear_extra(entry, budget):
            yield _doubt("dear_extra", entry.line, entry.price.end)
        elif entry in deciding:
            yield _doubt("price", entry.line, entry.price.end)


def shown_costs(trip: Trip) -> Findings:
    """Of a plan in JSON, which gives every cost."""
    yield from low_prices(trip)
    if (budget := trip.limits.budget) and trip.rates:
        yield from over_budget(trip, added_up(trip.costs, budget.currency, trip.rates).amount)


def _is_the_budget(entry: Entry, budget: Money, purse: Purse) -> bool:
    top = entry.price.top
    sums = (top.value, top.total(purse.people, purse.days))
    is_a_stops = entry.stop and entry.stop.place
    may_be = entry.day is None or (entry.price.said.has("budget") and not is_a_stops)
    is_a_sum = entry.role == "total" and not entry.price.said.has("budget")
    return may_be and not is_a_sum and budget.amount in sums


def _terms(asked: str, limits: Sequence[Entry]) -> Said:
    """The words around the budget's figure, in the request or else in the itinerary."""
    for text in (asked, *(each.line.text for each in limits)):
        if prices := [each for each in prices_in(text) if each.top.value]:
            price = next((each for each in prices if each.said.has("budget", "cost")), prices[0])
            before = re.split(r"[.,;!?]", text[: price.start])[-1]
            words = before + re.split(r"[.;!?] ", text[price.start :])[0]
            return said_by(words)
    return NOTHING


def _priced_for_each(read: Sequence[ReadDay], trip: Trip, purse: Purse) -> set[Activity]:
    found = set()
    for stop, item in _as_shown(read, trip):
        once = stop.price and stop.price.value * purse.rate(stop.price, item.cost.currency)
        if once and item.cost.amount > once + 1:
            found.add(stop)
    return found


def _as_shown(read: Sequence[ReadDay], trip: Trip) -> Iterator[tuple[Activity, Stop]]:
    for day, shown in zip(read, trip.plan.days, strict=True):
        yield from zip((e for e in day.activities if e.is_stop), shown.stops, strict=False)


def _on_a_pass(
    outline: Outline, ledger: Sequence[Entry], read: Sequence[ReadDay], trip: Trip
) -> set[int]:
    """The `id` of each stop that a pass has paid for."""
    said = ((each.number, said_by(text_of(each))) for each in outline.lines)
    covered = {number for number, words in said if words.has("covered") and words.has("pass")}
    again = {each.stop for each in ledger if each.price.is_a_pass and each.role == "extra"}
    return {
        id(item)
        for stop, item in _as_shown(read, trip)
        if stop in again or (stop.line in covered and not stop.price)
    }


def _unchecked(outline: Outline, ledger: Sequence[Entry], totals: Sequence[Checked]) -> Findings:
    summed = {part for each in totals for part in each.parts}
    for each in totals:
        if not (each.parts or each.total in summed):
            yield _doubt("total", each.total.line)
    for entry in ledger:
        if _is_stray(entry) and entry not in summed:
            yield _doubt("price", entry.line, entry.price.end)
    yield from (_doubt("formula", line) for line in outline.lines if NO_VALUE in text_of(line))


def _is_stray(entry: Entry) -> bool:
    has_a_place = entry.under_a_stop or entry.in_costs or entry.topic in (*AWAY, "transport")
    return entry.is_paid and bool(entry.price.low) and not (has_a_place or entry.parts)


def _doubt(code: str, line: Line, figure_ends: int = 0) -> Finding:
    text = text_of(line)
    if figure_ends > _QUOTE_LENGTH:
        text = "…" + text[figure_ends - _QUOTE_LENGTH : figure_ends].partition(" ")[2]
    words = shortened(text.replace(LOCAL_MONEY, "").strip(), _QUOTE_LENGTH + 1)
    return as_judgement(fault("costs", note(f"unchecked.{code}", words=words, line=line.number)))

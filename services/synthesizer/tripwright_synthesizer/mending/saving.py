"""Bringing a mended trip within its budget, with the least loss."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tripwright.contracts.items import OwnMeal, Unlisted
from tripwright.contracts.money import Money
from tripwright.contracts.plan import Day
from tripwright.domain.money import convert, money
from tripwright.errors import CannotBeDone
from tripwright.render.notes import note
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import Entry
from tripwright_synthesizer.mending.placing import Board, worth
from tripwright_synthesizer.mending.stand_ins import meal_of_ones_own
from tripwright_synthesizer.mending.timing import FIRM, GENTLE, HURRIED, DayTimer, Timed
from tripwright_synthesizer.mending.writing import DayScribe
from tripwright_synthesizer.totals import total_of

# What each way of saving loses. A sight loses more the better it is known.
SLOWER_WAYS, AN_EXTRA, A_NAMED_EATERY, A_SHOP_MEAL, A_SIGHT, AN_ICON = 1, 2, 3, 3, 4, 30
DEAREST_TRIED = 8


class Saving(NamedTuple):
    loss: float
    day: int
    timed: Timed
    lost: Entry | None = None
    slower: bool = False


def written_days(board: Board, inputs: Inputs) -> list[Day]:
    return [DayScribe(inputs, board.timers[n]).day(timed) for n, timed in board.days.items()]


def excess(board: Board, inputs: Inputs) -> Decimal:
    if not (budget := inputs.constraints.budget):
        return Decimal(0)
    return (
        total_of(written_days(board, inputs), budget.currency, inputs.rates).amount - budget.amount
    )


def economise(board: Board, inputs: Inputs) -> list[Entry]:
    """Gives the entries that had to go. Raises CannotBeDone if all that may go is not enough."""
    lost: list[Entry] = []
    savings: dict[int, list[tuple[Decimal, Saving]]] = {}
    over = excess(board, inputs)
    while over > 0:
        savings |= {n: _priced(n, board, inputs) for n in board.days if n not in savings}
        options = [each for day in savings.values() for each in day]
        if not options:
            raise _too_dear(board, inputs, over)
        saved, best = max(options, key=lambda each: float(min(each[0], over)) / each[1].loss)
        board.days[best.day] = best.timed
        board.timers[best.day].is_thrifty |= best.slower
        lost += filter(None, [best.lost])
        del savings[best.day]
        # Each day's sum is rounded by itself, so the whole is added up again at the end.
        over = over - saved if over > saved else excess(board, inputs)
    return [each for each in sorted(lost, key=worth)[::-1] if not _put_back(each, board, inputs)]


def spare(board: Board, inputs: Inputs, currency: str) -> Decimal:
    if not (budget := inputs.constraints.budget):
        return Decimal("Infinity")
    left = Money(amount=max(-excess(board, inputs), Decimal(0)), currency=budget.currency)
    return convert(left, currency, inputs.rates).amount


def _put_back(entry: Entry, board: Board, inputs: Inputs) -> bool:
    """A later and larger saving may have made this one needless."""
    if not (entry.is_sight and entry.place):
        return False
    timer, before = board.timers[entry.day], dict(board.days)
    if timer.purse.entry(entry.place, None) > spare(board, inputs, timer.frame.city.currency):
        return False
    placed = board.take_best(board.insertions(entry, board.open_days(entry), GENTLE))
    if placed and excess(board, inputs) <= 0:
        return True
    board.days = before
    return False


def _priced(number: int, board: Board, inputs: Inputs) -> list[tuple[Decimal, Saving]]:
    scribe, budget = DayScribe(inputs, board.timers[number]), inputs.constraints.budget
    assert budget is not None

    def cost(timed: Timed) -> Decimal:
        return total_of([scribe.day(timed)], budget.currency, inputs.rates).amount

    now = cost(board.days[number])
    priced = ((now - cost(each.timed), each) for each in _savings(number, board, inputs))
    return [each for each in priced if each[0] > 0]


def _savings(number: int, board: Board, inputs: Inputs) -> Iterator[Saving]:
    timer, entries = board.timers[number], board.days[number].entries
    if not timer.is_thrifty and (timed := timer.time(entries, FIRM._replace(thrifty=True))):
        yield Saving(SLOWER_WAYS, number, timed, slower=True)
    for entry in _dearest(entries):
        at = entries.index(entry)
        for loss, instead, lost in _cheaper(entry, timer, inputs):
            rest = [*entries[:at], *instead, *entries[at + 1 :]]
            if timed := timer.time(rest, GENTLE) or timer.time(rest, HURRIED):
                yield Saving(loss, number, timed, lost)


def _dearest(entries: list[Entry]) -> list[Entry]:
    """Of the stops that may be given up."""
    prices = {e: e.stop.cost.amount for e in entries if e.stop and not e.owed}
    listed = (entry for entry in prices if not isinstance(entry.item, Unlisted))
    return sorted(listed, key=prices.__getitem__)[-DEAREST_TRIED:]


def _cheaper(
    entry: Entry, timer: DayTimer, inputs: Inputs
) -> Iterator[tuple[float, list[Entry], Entry | None]]:
    """Each way to spend less on it: the loss, what stands in its slot, and what is given up."""
    if entry.is_sight and not (entry.ticket_alone or "cost" in entry.item.assumed):
        yield AN_EXTRA, [replace(entry, ticket_alone=True)], None
    if entry.meal:
        own = meal_of_ones_own(entry, timer, inputs, from_a_shop=isinstance(entry.item, OwnMeal))
        yield _loss(entry), [own], entry
    else:
        yield _loss(entry), [], entry


def _loss(entry: Entry) -> float:
    if entry.place and entry.is_sight:
        return A_SIGHT + AN_ICON * (entry.place.fame / 100) ** 4
    return A_NAMED_EATERY if entry.place else A_SHOP_MEAL


def _too_dear(board: Board, inputs: Inputs, over: Decimal) -> CannotBeDone:
    budget = inputs.constraints.budget
    assert budget is not None
    least = Money(amount=budget.amount + over, currency=budget.currency)
    stops = (stop for day in written_days(board, inputs) for stop in day.stops)
    unlisted = [stop for stop in stops if isinstance(stop, Unlisted) and stop.cost.amount]
    if not unlisted:
        reason = note("cannot.mend_within_budget", least=least, given=budget)
        return CannotBeDone(reason, note("instead.raise_budget", budget=least))
    amounts = (convert(stop.cost, budget.currency, inputs.rates).amount for stop in unlisted)
    cost = money(sum(amounts, Decimal(0)), budget.currency)
    names = list(dict.fromkeys(stop.name for stop in unlisted))
    reason = note("cannot.afford_unchecked", names=names, cost=cost, least=least, given=budget)
    return CannotBeDone(reason, note("instead.raise_budget_or_drop", budget=least, names=names))

"""Bringing a mended trip within its budget, with the least loss."""

from collections.abc import Iterator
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
from tripwright_synthesizer.mending.placing import Board
from tripwright_synthesizer.mending.stand_ins import meal_of_ones_own
from tripwright_synthesizer.mending.timing import FIRM, GENTLE, HURRIED, Timed
from tripwright_synthesizer.mending.writing import DayScribe
from tripwright_synthesizer.totals import total_of

# What each way of saving loses. A sight loses more the better it is known.
SLOWER_WAYS, A_NAMED_EATERY, A_SHOP_MEAL, A_SIGHT, AN_ICON = 1, 3, 3, 4, 30
DEAREST_TRIED = 8


class Saving(NamedTuple):
    loss: float
    day: int
    timed: Timed
    lost: Entry | None
    """None where it only changes the ways."""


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
        board.timers[best.day].is_thrifty |= best.lost is None
        lost += filter(None, [best.lost])
        del savings[best.day]
        # Each day's sum is rounded by itself, so the whole is added up again at the end.
        over = over - saved if over > saved else excess(board, inputs)
    return lost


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
        yield Saving(SLOWER_WAYS, number, timed, None)
    prices = {e: e.stop.cost.amount for e in entries if e.stop and not e.owed}
    listed = (entry for entry in prices if not isinstance(entry.item, Unlisted))
    for entry in sorted(listed, key=prices.__getitem__)[-DEAREST_TRIED:]:
        at, instead = entries.index(entry), []
        if entry.meal:
            shop = isinstance(entry.item, OwnMeal)
            instead = [meal_of_ones_own(entry, timer, inputs, from_a_shop=shop)]
        rest = [*entries[:at], *instead, *entries[at + 1 :]]
        if timed := timer.time(rest, GENTLE) or timer.time(rest, HURRIED):
            yield Saving(_loss(entry), number, timed, entry)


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

"""Why a request cannot be met, and the smallest change that has been tried and works."""

import datetime as dt
from collections.abc import Callable
from decimal import ROUND_CEILING, Decimal
from functools import partial

from tripwright.contracts.money import Money
from tripwright.contracts.note import Note
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import open_windows
from tripwright.domain.money import minor_unit
from tripwright.domain.pace import visit_minutes
from tripwright.errors import CannotBeDone
from tripwright.render.notes import note
from tripwright_synthesizer.easing import easier_requests
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs, Owed
from tripwright_synthesizer.prices import UNITS
from tripwright_synthesizer.solving import Attempt, attempt
from tripwright_synthesizer.windows import admits_booking, open_starts

# How far from the trip to look for a day on which a place is open.
SEARCH_DAYS = 14
MOST_DATES_NAMED = 3


def refuse_the_unreachable(inputs: Inputs) -> None:
    """Raises for a named place that no search could fit in."""
    for owed in inputs.owed.values():
        place = owed.candidate.place
        if objection := inputs.objection(place):
            raise CannotBeDone(objection, note("instead.leave_out", names=[place.name]))
        if not (frames := _frames_for(owed, inputs)):
            facts = {"name": place.name, "day": owed.day, "city": inputs.cities[owed.city].name}
            booked = note("cannot.booked_while_away", **facts)
            reason = booked if owed.booking else note("cannot.wanted_while_away", **facts)
            raise CannotBeDone(reason, note("instead.check_day"))
        # A booking shows that the place is open, whatever an estimate of its hours says.
        if not (owed.booking and place.hours.basis == "estimated"):
            _refuse_if_closed(owed, inputs, [frame.date for frame in frames])
            _refuse_if_shut_when_booked(owed, inputs, frames)


def refusal(failed: Attempt, stop: Callable[[], bool]) -> CannotBeDone:
    inputs = failed.formulation.inputs
    if failed.fits:
        return _too_dear(failed)
    reason, last_resort = _obstacle(failed)
    for suggestion, request in easier_requests(inputs, failed.missing):
        job = inputs.job.model_copy(update={"request": request})
        if attempt(Inputs(job, inputs.tables, judgements=False), stop).works:
            return CannotBeDone(reason, suggestion)
    return CannotBeDone(reason, last_resort)


def _frames_for(owed: Owed, inputs: Inputs) -> list[DayFrame]:
    return [f for f in inputs.frames if f.city == owed.city and owed.day in (None, f.number)]


def _refuse_if_closed(owed: Owed, inputs: Inputs, dates: list[dt.date]) -> None:
    place = owed.candidate.place
    opens = partial(open_starts, place, visit_minutes(place, inputs.pace), inputs.cities[owed.city])
    if any(map(opens, dates)):
        return
    steps = [dt.timedelta(days) for days in range(1, SEARCH_DAYS + 1)]
    sides = [dates[0] - step for step in steps], [dates[-1] + step for step in steps]
    nearest = [date for side in sides if (date := next(filter(opens, side), None))]
    raise CannotBeDone(
        note("cannot.closed", name=place.name, dates=dates)
        if len(dates) <= MOST_DATES_NAMED
        else note("cannot.always_closed", name=place.name),
        note("instead.go_on", dates=nearest)
        if nearest
        else note("instead.go_when_open", hours=place.hours.value),
    )


def _refuse_if_shut_when_booked(owed: Owed, inputs: Inputs, frames: list[DayFrame]) -> None:
    if owed.booking is None:
        return
    place, city, time = owed.candidate.place, inputs.cities[owed.city], owed.booking.time
    if any(admits_booking(place, to_minutes(time), f, inputs) for f in frames):
        return
    hours = next(filter(None, (open_windows(place.hours.value, city, f.date) for f in frames)))
    spans = [note("opening.span", opens=opens, closes=closes) for opens, closes in hours]
    reason = note("cannot.booked_while_shut", name=place.name, time=time, hours=spans)
    raise CannotBeDone(reason, note("instead.check_time"))


def _too_dear(cheapest: Attempt) -> CannotBeDone:
    inputs = cheapest.formulation.inputs
    budget, spendable = inputs.constraints.budget, inputs.spendable()
    assert budget is not None and spendable is not None
    amount = Decimal(cheapest.schedule.cost) / UNITS + budget.amount - spendable
    least, enough = (
        Money(amount=amount.quantize(step, ROUND_CEILING), currency=budget.currency)
        for step in (minor_unit(budget.currency), Decimal(1))
    )
    owed = [each.candidate.place.name for each in inputs.owed.values()]
    basics = [note("basics.places", names=owed) if owed else note("basics.cheapest_sights")]
    if any(frame.meals for frame in inputs.frames):
        basics.append(note("basics.shop_meals"))
    return CannotBeDone(
        note("cannot.too_dear", least=least, basics=basics, given=budget),
        note("instead.raise_budget", budget=enough),
    )


def _obstacle(failed: Attempt) -> tuple[Note, Note]:
    """The reason, and what to suggest if no easier request works."""
    inputs = failed.formulation.inputs
    if missing := failed.missing:
        leave_out = note("instead.leave_out", names=missing)
        if len(missing) < len(inputs.owed):
            return note("cannot.fit_places_with_others", names=missing), leave_out
        return note("cannot.fit_places", names=missing), leave_out
    if inputs.job.edit and inputs.job.edit.changes:
        return note("cannot.fit_change"), note("instead.other_time")
    for number, route in enumerate(failed.schedule.routes, 1):
        if route.day.due & ~route.filled:
            return note("cannot.fit_meals", day=number), note("instead.more_time_or_fewer_meals")
    return note("cannot.fit_a_sight"), note("instead.more_time_or_fewer_limits")

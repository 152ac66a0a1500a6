"""Why a request cannot be met, and the smallest change that has been tried and works."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import ROUND_CEILING, Decimal

from tripwright.contracts.money import Money
from tripwright.contracts.places import Meal
from tripwright.contracts.request import TripRequest
from tripwright.contracts.request_fields import DayWish
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.domain.clock import hhmm
from tripwright.domain.hours import open_windows
from tripwright.domain.money import minor_unit, written
from tripwright.domain.pace import visit_minutes
from tripwright.errors import CannotBeDone
from tripwright_synthesizer.brief import Brief, Owed
from tripwright_synthesizer.prices import UNITS
from tripwright_synthesizer.prose import listed
from tripwright_synthesizer.solving import Outcome, attempt
from tripwright_synthesizer.windows import open_starts

# How far from the trip to look for a day on which a place is open.
SEARCH_DAYS = 14


def refuse_the_unreachable(brief: Brief) -> None:
    """Raises for a named place that no search could fit in."""
    for owed in brief.owed.values():
        place, booking = owed.candidate.place, owed.booking
        if objection := brief.objection(place):
            raise CannotBeDone(f"{place.name} {objection}.", f"Leave out {place.name}.")
        frames = [frame for frame in brief.frames if frame.city == owed.city]
        if owed.day:
            if all(frame.number != owed.day for frame in frames):
                raise CannotBeDone(
                    f"{place.name} is {'booked' if booking else 'wanted'} for day {owed.day}, "
                    "when the trip is not in "
                    f"{brief.cities[owed.city].name}.",
                    "Check the day, or change the trip's dates.",
                )
            frames = [brief.frames[owed.day - 1]]
        if booking and place.hours.basis == "estimated":
            continue
        if not any(_opens(owed, brief, frame.date) for frame in frames):
            raise _closed(owed, brief, [frame.date for frame in frames])


def refusal(outcome: Outcome, stop: Callable[[], bool]) -> CannotBeDone:
    brief = outcome.setting.brief
    if outcome.fits:
        return _too_dear(outcome)
    reason, last_resort = _obstacle(outcome)
    for suggestion, request in _easier_requests(outcome):
        easier = Brief(brief.job.model_copy(update={"request": request}), judgements=False)
        if attempt(easier, stop).works:
            return CannotBeDone(reason, suggestion)
    return CannotBeDone(reason, last_resort)


def _opens(owed: Owed, brief: Brief, date: dt.date) -> bool:
    place = owed.candidate.place
    frame = replace(brief.frames[0], date=date)
    minutes = visit_minutes(place, brief.pace)
    return bool(open_starts(place, minutes, brief.cities[owed.city], frame))


def _written_day(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B}"


def _closed(owed: Owed, brief: Brief, dates: list[dt.date]) -> CannotBeDone:
    name = owed.candidate.place.name
    steps = [dt.timedelta(days) for days in range(1, SEARCH_DAYS + 1)]
    nearest = [
        date
        for side in ([dates[0] - step for step in steps], [dates[-1] + step for step in steps])
        if (date := next((each for each in side if _opens(owed, brief, each)), None))
    ]
    when = listed(map(_written_day, dates)) if len(dates) < 4 else "every day of the trip"
    suggestion = f"Leave it out, or go when it is open: {owed.candidate.place.hours.value}."
    if nearest:
        suggestion = f"Go on {listed(map(_written_day, nearest), 'or')}, when it is open."
    return CannotBeDone(f"{name} is closed on {when}.", suggestion)


def _too_dear(outcome: Outcome) -> CannotBeDone:
    brief = outcome.setting.brief
    budget, spendable = brief.request.budget, brief.spendable()
    assert budget is not None and spendable is not None
    least = Decimal(outcome.schedule.cost) / UNITS + budget.amount - spendable
    least_money, enough = (
        written(Money(amount=least.quantize(step, ROUND_CEILING), currency=budget.currency))
        for step in (minor_unit(budget.currency), Decimal(1))
    )
    owed = [each.candidate.place.name for each in brief.owed.values()]
    basics = [listed(owed) if owed else "the cheapest sights"]
    if any(frame.meals for frame in brief.frames):
        basics.append("meals from a shop")
    return CannotBeDone(
        f"The least that this trip can cost is {least_money}, with {' and '.join(basics)}; "
        f"the budget is {written(budget)}.",
        f"Raise the budget to {enough}.",
    )


def _obstacle(outcome: Outcome) -> tuple[str, str]:
    """The reason, and what to suggest if no easier request works."""
    brief = outcome.setting.brief
    for owed in brief.owed.values():
        place, booking = owed.candidate.place, owed.booking
        visits = [visit for day in outcome.setting.problem.days for visit in day.visits]
        if booking and not any(outcome.setting.place_of(visit) is place for visit in visits):
            frames = [f for f in brief.frames if booking.day in (None, f.number)]
            hours = open_windows(place.hours.value, brief.cities[owed.city], frames[0].date)
            times = listed(f"{hhmm(a)} to {hhmm(b)}" for a, b in hours) or "on other days"
            return (
                f"A visit to {place.name} at {booking.time:%H:%M} does not fit its hours: "
                f"it is open {times}.",
                "Check the booking's time.",
            )
    if missing := outcome.missing:
        others = " and your other stops" if len(missing) < len(brief.owed) else ""
        return (
            f"{listed(missing)} cannot be fitted in with the opening hours, the travel, "
            f"the meals{others}.",
            f"Leave out {listed(missing)}.",
        )
    if brief.job.edit and brief.job.edit.changes:
        return "That change does not fit in the day.", "Choose another day or time."
    for frame, route in zip(brief.frames, outcome.schedule.routes, strict=True):
        if route.day.due & ~route.filled:
            return (
                f"Day {frame.number} has no room for its meals between its fixed points.",
                "Give that day more time, or leave a meal out.",
            )
    return (
        "No sight that suits you is open and within reach in those hours.",
        "Give the day more time, or rule less out.",
    )


def _easier_requests(outcome: Outcome) -> Iterator[tuple[str, TripRequest]]:
    """The smallest changes first."""
    brief = outcome.setting.brief
    request = brief.request

    def changed(**fields: object) -> TripRequest:
        return request.model_copy(update=fields)

    if request.transport == "walk":
        yield "Allow public transport.", changed(transport="no_taxi")
    if request.transport in ("walk", "no_taxi"):
        yield "Allow taxis.", changed(transport="any")
    if request.max_walk_km or request.max_walk_minutes:
        yield "Lift the walking limit.", changed(max_walk_km=None, max_walk_minutes=None)
    if brief.owed:
        meals: list[Meal] = ["lunch", "dinner"]
        for meal in meals:
            if any(meal in frame.meals for frame in brief.frames):
                wishes = [*request.day_wishes, DayWish(skip_meals=[meal])]
                yield f"Leave {meal} out of the plan.", changed(day_wishes=wishes)
    for field, suggestion in (("end", "End the day later."), ("start", "Start the day earlier.")):
        if any(getattr(wish, field) for wish in request.day_wishes):
            cleared = {field: None} | ({"departure": None} if field == "end" else {})
            wishes = [wish.model_copy(update=cleared) for wish in request.day_wishes]
            yield suggestion, changed(day_wishes=wishes)
    if request.days < MAX_DAYS and not request.onward:
        leave_out = f", or leave out {listed(outcome.missing)}" if outcome.missing else ""
        yield f"Add a day{leave_out}.", changed(days=request.days + 1)

"""Why a request cannot be met, and the smallest change that has been tried and works."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import ROUND_CEILING, Decimal

from tripwright.contracts.money import Money
from tripwright.contracts.note import Note
from tripwright.contracts.places import Meal
from tripwright.contracts.request import TripRequest
from tripwright.contracts.request_fields import DayWish
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.domain.hours import open_windows
from tripwright.domain.money import minor_unit
from tripwright.domain.pace import visit_minutes
from tripwright.errors import CannotBeDone
from tripwright.render.notes import note
from tripwright_synthesizer.brief import Brief, Owed
from tripwright_synthesizer.prices import UNITS
from tripwright_synthesizer.solving import Outcome, attempt
from tripwright_synthesizer.windows import open_starts

# How far from the trip to look for a day on which a place is open.
SEARCH_DAYS = 14


def refuse_the_unreachable(brief: Brief) -> None:
    """Raises for a named place that no search could fit in."""
    for owed in brief.owed.values():
        place, booking = owed.candidate.place, owed.booking
        if objection := brief.objection(place):
            raise CannotBeDone(objection, note("instead.leave_out", names=[place.name]))
        frames = [frame for frame in brief.frames if frame.city == owed.city]
        if owed.day:
            if all(frame.number != owed.day for frame in frames):
                facts = {"name": place.name, "day": owed.day, "city": brief.cities[owed.city].name}
                raise CannotBeDone(
                    note("cannot.booked_while_away", **facts)
                    if booking
                    else note("cannot.wanted_while_away", **facts),
                    note("instead.check_day"),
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


def _closed(owed: Owed, brief: Brief, dates: list[dt.date]) -> CannotBeDone:
    name = owed.candidate.place.name
    steps = [dt.timedelta(days) for days in range(1, SEARCH_DAYS + 1)]
    nearest = [
        date
        for side in ([dates[0] - step for step in steps], [dates[-1] + step for step in steps])
        if (date := next((each for each in side if _opens(owed, brief, each)), None))
    ]
    return CannotBeDone(
        note("cannot.closed", name=name, dates=dates)
        if len(dates) < 4
        else note("cannot.always_closed", name=name),
        note("instead.go_on", dates=nearest)
        if nearest
        else note("instead.go_when_open", hours=owed.candidate.place.hours.value),
    )


def _too_dear(outcome: Outcome) -> CannotBeDone:
    brief = outcome.setting.brief
    budget, spendable = brief.request.budget, brief.spendable()
    assert budget is not None and spendable is not None
    least = Decimal(outcome.schedule.cost) / UNITS + budget.amount - spendable
    least_money, enough = (
        Money(amount=least.quantize(step, ROUND_CEILING), currency=budget.currency)
        for step in (minor_unit(budget.currency), Decimal(1))
    )
    owed = [each.candidate.place.name for each in brief.owed.values()]
    basics = [note("basics.places", names=owed) if owed else note("basics.cheapest_sights")]
    if any(frame.meals for frame in brief.frames):
        basics.append(note("basics.shop_meals"))
    return CannotBeDone(
        note("cannot.too_dear", least=least_money, basics=basics, given=budget),
        note("instead.raise_budget", budget=enough),
    )


def _obstacle(outcome: Outcome) -> tuple[Note, Note]:
    """The reason, and what to suggest if no easier request works."""
    brief = outcome.setting.brief
    for owed in brief.owed.values():
        place, booking = owed.candidate.place, owed.booking
        visits = [visit for day in outcome.setting.problem.days for visit in day.visits]
        if booking and not any(outcome.setting.place_of(visit) is place for visit in visits):
            frames = [f for f in brief.frames if booking.day in (None, f.number)]
            hours = open_windows(place.hours.value, brief.cities[owed.city], frames[0].date)
            spans = [note("opening.span", opens=opens, closes=closes) for opens, closes in hours]
            return (
                note("cannot.booked_while_shut", name=place.name, time=booking.time, hours=spans)
                if spans
                else note("cannot.booked_on_a_closed_day", name=place.name, time=booking.time),
                note("instead.check_time"),
            )
    if missing := outcome.missing:
        return (
            note("cannot.fit_places_with_others", names=missing)
            if len(missing) < len(brief.owed)
            else note("cannot.fit_places", names=missing),
            note("instead.leave_out", names=missing),
        )
    if brief.job.edit and brief.job.edit.changes:
        return note("cannot.fit_change"), note("instead.other_time")
    for frame, route in zip(brief.frames, outcome.schedule.routes, strict=True):
        if route.day.due & ~route.filled:
            return note("cannot.fit_meals", day=frame.number), note(
                "instead.more_time_or_fewer_meals"
            )
    return note("cannot.fit_a_sight"), note("instead.more_time_or_fewer_limits")


def _easier_requests(outcome: Outcome) -> Iterator[tuple[Note, TripRequest]]:
    """The smallest changes first."""
    brief = outcome.setting.brief
    request = brief.request

    def changed(**fields: object) -> TripRequest:
        return request.model_copy(update=fields)

    if request.transport == "walk":
        yield note("instead.allow_transit"), changed(transport="no_taxi")
    if request.transport in ("walk", "no_taxi"):
        yield note("instead.allow_taxis"), changed(transport="any")
    if request.max_walk_km or request.max_walk_minutes:
        yield note("instead.walk_further"), changed(max_walk_km=None, max_walk_minutes=None)
    if brief.owed:
        meals: list[Meal] = ["lunch", "dinner"]
        for meal in meals:
            if any(meal in frame.meals for frame in brief.frames):
                wishes = [*request.day_wishes, DayWish(skip_meals=[meal])]
                yield note("instead.skip_meal", meal=meal), changed(day_wishes=wishes)
    for field, suggestion in (
        ("end", note("instead.end_later")),
        ("start", note("instead.start_earlier")),
    ):
        if any(getattr(wish, field) for wish in request.day_wishes):
            cleared = {field: None} | ({"departure": None} if field == "end" else {})
            wishes = [wish.model_copy(update=cleared) for wish in request.day_wishes]
            yield suggestion, changed(day_wishes=wishes)
    if request.days < MAX_DAYS and not request.onward:
        missing = outcome.missing
        yield (
            note("instead.add_day_or_leave_out", names=missing)
            if missing
            else note("instead.add_day"),
            changed(days=request.days + 1),
        )

"""The frame of each day: its hours, its ends and the meals that it spans."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tripwright.contracts.places import City, Meal
from tripwright.contracts.request import TripRequest
from tripwright.domain import day_limits as limits
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import Window
from tripwright.domain.pace import OWN_MEAL_MINUTES, Pace, pace_of
from tripwright.travel.table import TravelTable
from tripwright_synthesizer.constraints import Constraints, compile_wishes


@dataclass(frozen=True, kw_only=True)
class DayFrame:
    number: int
    date: dt.date
    city: int
    wished: Constraints
    pace: Pace
    start: int
    """The earliest that the first leg, or the first stop where there is no leg, may begin."""
    end: int
    """The latest that the return leg, or the last stop, may end. A departure's margin is off it."""
    journey: Window | None
    """The morning's journey from the city before."""
    meals: dict[Meal, Window]
    """The meals that are due, and when each may start."""


def frames_of(request: TripRequest, tables: Sequence[TravelTable]) -> Iterator[DayFrame]:
    """`tables` are those of the request's destinations, in order."""
    before = 0
    for number, (date, city) in enumerate(zip(request.dates, request.city_of_day, strict=True), 1):
        wished = compile_wishes(request, number)
        pace = pace_of(request, wished.tempo)
        usual = meal_times(tables[city].city, for_children=pace.young_children)
        booked = [to_minutes(b.time) for b in wished.bookings if b.day in (None, number)]
        start, end = _hours(wished, usual["dinner"], booked)
        journey = None
        if city != before:
            journey = (start, min(start + tables[city].minutes_from(tables[before].city), end))
            start, before = journey[1], city
        yield DayFrame(
            number=number,
            date=date,
            city=city,
            wished=wished,
            pace=pace,
            start=start,
            end=max(end, start),
            journey=journey,
            meals=dict(_due_meals(wished, usual, booked, (start, end))),
        )


def meal_times(city: City, *, for_children: bool = False) -> dict[Meal, Window]:
    times = {
        meal: (to_minutes(usual.earliest), to_minutes(usual.latest))
        for meal, usual in city.meal_times.items()
    }
    if for_children:
        for meal, (first, _) in times.items():
            sooner, later, not_before, not_after = limits.CHILDRENS_MEALS[meal]
            times[meal] = max(first - sooner, not_before), min(first + later, max(first, not_after))
    return times


def _hours(wished: Constraints, dinner: Window, booked: Sequence[int]) -> Window:
    """Where the traveller has not set them, they stretch to hold bookings and meals."""
    firsts, lasts = zip(dinner, *filter(None, wished.meals.values()), strict=True)
    start = min(limits.USUAL_START[wished.tempo], min([*firsts, *booked]) - limits.BEFORE_BOOKING)
    end = max([max(lasts) + limits.EVENING_MINUTES, *(t + limits.AFTER_BOOKING for t in booked)])
    if wished.end is not None:
        end = wished.end - (limits.DEPARTURE_MARGIN[wished.departure] if wished.departure else 0)
    return start if wished.start is None else wished.start, end


def _due_meals(
    wished: Constraints, usual: dict[Meal, Window], booked: Sequence[int], hours: Window
) -> Iterator[tuple[Meal, Window]]:
    def choice(first: int, last: int) -> int:
        return min(last, hours[1] - OWN_MEAL_MINUTES) - max(first, hours[0])

    for meal, (first, last) in usual.items():
        if stated := wished.meals.get(meal):
            if choice(*stated) >= 0:
                yield meal, stated
        elif choice(first, last) >= limits.MEAL_CHOICE_MINUTES and meal not in wished.meals:
            near = range(first - limits.BOOKING_MAY_LAST, last + limits.BOOKING_LEEWAY + 1)
            leeway = limits.BOOKING_LEEWAY if any(time in near for time in booked) else 0
            yield meal, (first - leeway // 2, last + leeway)

"""The frame of each day that a request implies: its hours, its ends and the meals that it spans."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from tripwright.contracts.places import City, Meal
from tripwright.contracts.request import TripRequest
from tripwright.contracts.request_fields import DayWish
from tripwright.domain.clock import to_minutes
from tripwright.domain.day_limits import (
    BOOKING_LEEWAY,
    CHILDRENS_DINNER_BY,
    DEPARTURE_MARGIN,
    EVENING_MINUTES,
    MEAL_CHOICE_MINUTES,
    USUAL_START,
)
from tripwright.domain.hours import Window
from tripwright.domain.pace import OWN_MEAL_MINUTES, Pace, pace_of
from tripwright.travel.distance import journey_minutes


@dataclass(frozen=True, kw_only=True)
class Frame:
    number: int
    date: dt.date
    city: int
    start: int
    """The earliest that the first leg, or the first stop where there is no leg, may begin."""
    end: int
    """The latest that the return leg, or the last stop, may end. A departure's margin is off it."""
    start_at: str | None
    end_at: str | None
    departure: str | None
    journey: Window | None
    """The morning's journey from the city before."""
    meals: dict[Meal, Window]
    """The meals that are due, and when each may start."""
    max_sights: int
    max_sight_minutes: int
    skipped: tuple[Meal, ...] = ()
    """The meals that the traveller wants left out."""


def frames_of(request: TripRequest, cities: Sequence[City]) -> list[Frame]:
    """`cities` are those of the request's destinations, in order."""
    return [_frame(request, cities, number) for number in range(1, request.days + 1)]


def _wish(request: TripRequest, number: int) -> DayWish:
    """The wishes for every day, overruled by those for this one."""
    general = [wish for wish in request.day_wishes if wish.day is None]
    own = [wish for wish in request.day_wishes if wish.day == number]
    wishes = [*general, *own]
    merged = {key: value for wish in wishes for key, value in wish if value is not None}
    merged["skip_meals"] = [meal for wish in wishes for meal in wish.skip_meals]
    return DayWish(**merged)


def _meal_times(pace: Pace, city: City) -> dict[Meal, Window]:
    times = {
        meal: (to_minutes(usual.earliest), to_minutes(usual.latest))
        for meal, usual in city.meal_times.items()
    }
    if pace.young_children:
        earliest = times["dinner"][0]
        times["lunch"] = (max(times["lunch"][0] - 30, 11 * 60 + 30), times["lunch"][0] + 75)
        latest = min(earliest + 45, max(earliest, CHILDRENS_DINNER_BY))
        times["dinner"] = (max(earliest - 60, 17 * 60), latest)
    return times


def _frame(request: TripRequest, cities: Sequence[City], number: int) -> Frame:
    index = request.city_of_day[number - 1]
    wish = _wish(request, number)
    pace = pace_of(request, wish.pace)
    times = _meal_times(pace, cities[index])
    booked = [
        to_minutes(booking.time) for booking in request.bookings if booking.day in (None, number)
    ]

    start = min([USUAL_START[wish.pace or request.pace], *(time - 60 for time in booked)])
    end = max([times["dinner"][1] + EVENING_MINUTES, *(time + 240 for time in booked)])
    if wish.start is not None:
        start = to_minutes(wish.start)
    if wish.end is not None:
        end = to_minutes(wish.end) - (DEPARTURE_MARGIN[wish.departure] if wish.departure else 0)

    journey = None
    if number > 1 and (before := request.city_of_day[number - 2]) != index:
        journey = (start, min(start + journey_minutes(cities[before], cities[index]), end))
        start = journey[1]

    meals = {}
    for meal, (earliest, latest) in times.items():
        choice = min(latest, end - OWN_MEAL_MINUTES) - max(earliest, start)
        if choice >= MEAL_CHOICE_MINUTES and meal not in wish.skip_meals:
            # A booked visit may cover the usual time, and a booked table may lie outside it.
            clash = any(earliest - 180 <= time <= latest + BOOKING_LEEWAY for time in booked)
            leeway = BOOKING_LEEWAY if clash else 0
            meals[meal] = (earliest - leeway // 2, latest + leeway)

    return Frame(
        number=number,
        date=request.dates[number - 1],
        city=index,
        start=start,
        end=max(end, start),
        start_at=wish.start_at or request.staying_at,
        end_at=wish.end_at or request.staying_at,
        departure=wish.departure,
        journey=journey,
        meals=meals,
        max_sights=pace.max_sights,
        max_sight_minutes=pace.max_sight_minutes,
        skipped=tuple(wish.skip_meals),
    )

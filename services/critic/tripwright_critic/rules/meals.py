"""Meals are at meal times, near the route, and fit the diet."""

from collections.abc import Iterator

from tripwright.contracts.audit import Finding
from tripwright.contracts.items import MealOut, OwnMeal
from tripwright.contracts.places import Meal
from tripwright.contracts.wishes import OnDiet, SkipMeal
from tripwright.domain.diets import diet_fit
from tripwright.domain.hours import Window
from tripwright.render.notes import note
from tripwright_critic.trip import DROP, Trip, TripDay

MAX_DETOUR_MINUTES = 35


def at_usual_times(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        for meal, window in day.limits.meals.items():
            yield from served_within(day, meal, window)


def served_within(day: TripDay, meal: Meal, window: Window) -> Iterator[Finding]:
    sittings = [visit for visit in day.visits if visit.stop.meal == meal]
    if not sittings:
        yield day.fault("meals", note("meals.missing", day=day.number, meal=meal))
    for visit in sittings[1:]:
        yield visit.fault("meals", note("meals.second", name=visit.name, meal=meal))
    for visit in sittings:
        if not (visit.booked or window[0] <= visit.start <= window[1]):
            message = note("meals.wrong_time", meal=meal, start=visit.start, window=window)
            yield visit.fault("meals", message)


def left_out(trip: Trip, wish: SkipMeal) -> Iterator[Finding]:
    for day in trip.days_under(wish):
        for visit in day.visits:
            if visit.stop.meal == wish.meal and not visit.booked:
                yield visit.fault("wishes", note("broken.skip_meal", meal=wish.meal))


def at_the_right_places(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        for visit in day.visits:
            meal = visit.stop.meal
            if isinstance(visit.stop, MealOut | OwnMeal) != (meal is not None):
                yield visit.fault("meals", note("meals.neither", name=visit.name))
            elif meal and visit.place and meal not in visit.place.meals and not visit.booked:
                yield visit.fault("meals", note("meals.wrong_place", name=visit.name, meal=meal))


def suit_the_diet(trip: Trip, wish: OnDiet) -> Iterator[Finding]:
    diet = wish.diet
    for _, visit, place in trip.known():
        fit = diet_fit(place, diet) if place.kind == "eatery" else "yes"
        if fit == "no":
            yield visit.fault("meals", note("broken.diet", name=place.name, diet=diet), DROP)
        elif (
            fit == "unknown"
            and note("caution.diet_unconfirmed", diet=diet) not in visit.stop.cautions
        ):
            yield visit.fault("meals", note("doubt.diet", name=place.name, diet=diet))


def near_the_route(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        for index, visit in enumerate(day.visits):
            if not isinstance(visit.stop, MealOut) or visit.named:
                continue
            hops = day.hops[index : index + 2]
            added = sum(min(h.minutes, trip.usual_minutes(day, h.origin, h.target)) for h in hops)
            if len(hops) == 2:
                added -= trip.usual_minutes(day, hops[0].origin, hops[1].target)
            if added > MAX_DETOUR_MINUTES:
                yield visit.fault(
                    "meals", note("meals.detour", name=visit.name, minutes=added), DROP
                )

"""Meals are at meal times, near the route, and fit the diet."""

from collections.abc import Iterator

from tripwright.contracts.audit import Finding
from tripwright.domain.clock import hhmm
from tripwright.domain.diets import diet_fit
from tripwright_critic.trip import DROP, Trip
from tripwright_critic.wording import times

MAX_DETOUR_MINUTES = 35


def served_on_time(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for meal, (earliest, latest) in outing.frame.meals.items():
            sittings = [visit for visit in outing.visits if visit.stop.meal == meal]
            if not sittings:
                yield outing.fault("meals", f"Day {outing.number} has no {meal}.")
            for visit in sittings[1:]:
                yield visit.fault("meals", f"{visit.name} is a second {meal} on the same day.")
            for visit in sittings:
                if not (visit.booked or earliest <= visit.start <= latest):
                    yield visit.fault(
                        "meals",
                        f"{meal.capitalize()} starts at {hhmm(visit.start)}; "
                        f"it should start within {times([(earliest, latest)])}.",
                    )


def at_the_right_places(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for visit in outing.visits:
            meal = visit.stop.meal
            if (visit.stop.kind == "meal") != (meal is not None):
                yield visit.fault("meals", f"{visit.name} must be a sight, a lunch or a dinner.")
            elif meal and visit.place and meal not in visit.place.meals and not visit.booked:
                yield visit.fault("meals", f"{visit.name} is not a place for {meal}.")


def fit_the_diet(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        for diet in trip.request.diet:
            if place.kind == "eatery" and diet_fit(place, diet) == "no":
                message = f"{place.name} does not suit a {diet.replace('_', '-')} diet."
                yield visit.fault("meals", message, DROP)


def doubts_are_stated(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        cautions = " ".join(map(str, visit.stop.cautions)).casefold()
        for diet in trip.request.diet:
            unknown = place.kind == "eatery" and diet_fit(place, diet) == "unknown"
            if unknown and diet.removesuffix("_free") not in cautions:
                yield visit.fault(
                    "meals",
                    f"No source confirms {diet.replace('_', '-')} food at {place.name}, "
                    "and the plan does not say so.",
                )


def near_the_route(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for index, visit in enumerate(outing.visits):
            if visit.stop.kind != "meal" or visit.own_meal or visit.named:
                continue
            hops = outing.hops[index : index + 2]
            added = sum(min(hop.minutes, trip.travel(hop.origin, hop.target)) for hop in hops)
            if len(hops) == 2:
                added -= trip.travel(hops[0].origin, hops[1].target)
            if added > MAX_DETOUR_MINUTES:
                yield visit.fault("meals", f"{visit.name} is {added} minutes out of the way.", DROP)

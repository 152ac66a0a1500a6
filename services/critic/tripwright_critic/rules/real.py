"""Each stop is a real place, shown as the guide has it, and appears once."""

from collections.abc import Iterator

from tripwright.contracts.audit import Finding
from tripwright.contracts.base import Point
from tripwright.domain.geography import distance_km
from tripwright.render.text import listed
from tripwright_critic.trip import DROP, REWORK, SAME_SPOT_KM, Outing, Trip, Visit
from tripwright_critic.wording import day_name


def calendar(trip: Trip) -> Iterator[Finding]:
    if len(trip.plan.days) != trip.request.days:
        message = f"The trip is {trip.request.days} day(s), but the plan has {len(trip.plan.days)}."
        yield Finding(rule="real", message=message, fix=REWORK)
    for outing in trip.outings:
        day, city = outing.day, outing.city
        if day.date != outing.frame.date:
            yield outing.fault(
                "real",
                f"Day {outing.number} is dated {day_name(day.date)}, "
                f"but it falls on {day_name(outing.frame.date)}.",
            )
        if (day.city, day.timezone) != (city.name, city.timezone):
            yield outing.fault(
                "real", f"Day {outing.number} belongs in {city.name}, on {city.timezone} time."
            )


def places_exist(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for visit in outing.visits:
            if visit.place is None and not visit.own_meal:
                message = f"{visit.name} cannot be found in the guide to {outing.city.name}."
                yield visit.fault("real", message, DROP)


def shown_truly(trip: Trip) -> Iterator[Finding]:
    for outing, visit, place in trip.known():
        stop = visit.stop
        agrees = {
            "name": stop.name == place.name,
            "kind": (stop.kind == "sight") == (place.kind == "sight"),
            "position": distance_km(stop, place) <= SAME_SPOT_KM,
            "categories": set(stop.categories) == set(place.categories),
            "source": stop.source == place.source,
            "hours": stop.hours.value == place.hours.value,
            "basis for its hours": stop.hours.basis == place.hours.basis,
        }
        if wrong := [field for field, same in agrees.items() if not same]:
            yield visit.fault(
                "real", f"{stop.name} differs from the guide's {place.name} in its {listed(wrong)}."
            )
        if stop.fallback and outing.atlas.guide and not outing.atlas.find(stop.fallback.name):
            yield visit.fault(
                "real", f"{stop.fallback.name}, the fallback for {stop.name}, is not in the guide."
            )


def own_meals_stay_put(trip: Trip) -> Iterator[Finding]:
    """Otherwise a meal with no place could be put anywhere, to shorten the legs around it."""
    for outing in trip.outings:
        for index, visit in enumerate(outing.visits):
            if visit.own_meal and all(
                distance_km(visit.stop, spot) > SAME_SPOT_KM for spot in _neighbours(outing, index)
            ):
                yield visit.fault(
                    "real", f"{visit.name} is not beside the stop before or after it."
                )


def _neighbours(outing: Outing, index: int) -> list[Point]:
    def nearest(visits: list[Visit], otherwise: Point | None) -> Point | None:
        return next((visit.point for visit in visits if not visit.own_meal), otherwise)

    before = nearest(outing.visits[:index][::-1], outing.day.start_at)
    after = nearest(outing.visits[index + 1 :], outing.day.end_at)
    return [spot for spot in (before, after) if spot] or [outing.city]


def appears_once(trip: Trip) -> Iterator[Finding]:
    first: dict[str, Visit] = {}
    for _, visit, place in trip.known():
        earlier = first.setdefault(place.id, visit)
        if earlier is not visit and not (earlier.booked and visit.booked):
            yield visit.fault("real", f"{place.name} is already in the plan on day {earlier.day}.")
    for _, visit, place in trip.known():
        whole = first.get(place.part_of or "")
        if whole and not (visit.named and whole.named):
            message = f"The visit to {whole.name} already covers {place.name}."
            yield (whole if visit.named else visit).fault("real", message, DROP)

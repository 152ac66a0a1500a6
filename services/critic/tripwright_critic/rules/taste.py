"""The famous sights come first, with some variety, and good hours are not wasted."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from tripwright.contracts.audit import Finding, Fix
from tripwright.contracts.places import Place
from tripwright.domain.categories import label, vocabulary
from tripwright.domain.money import convert, money
from tripwright.domain.pace import REST_MINUTES, visit_minutes
from tripwright.travel.distance import TRANSIT_WALK_MINUTES
from tripwright_critic.rules.costs import ESTIMATE_MARGIN, spare_budget
from tripwright_critic.rules.opening import start_times
from tripwright_critic.rules.pace import walking_minutes
from tripwright_critic.tariff import entry_cost, fare
from tripwright_critic.trip import Outing, Trip, Visit
from tripwright_critic.wording import times

FAMOUS = 90
GOOD = 65
MUCH_WEAKER_BY = 30
LONG_FREE_MINUTES = 150
TYPICAL_RIDE_KM = 6
MONOTONOUS = 4
MONOTONOUS_IF_ASKED_FOR = 6


def has_variety(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        kinds = Counter(_kind(place) for _, place in outing.sights)
        if len(kinds) != 1 or all(visit.named for visit, _ in outing.sights):
            continue
        [(kind, count)] = kinds.items()
        asked_for = all(_interests(trip) & set(place.categories) for _, place in outing.sights)
        if count >= (MONOTONOUS_IF_ASKED_FOR if asked_for else MONOTONOUS):
            yield outing.fault(
                "taste",
                f"Day {outing.number} is {count} {label(kind)} and nothing else.",
                Fix(action="vary", category=kind, count=count - 1),
            )


def _kind(place: Place) -> str:
    return "museum" if place.categories[0].endswith("museum") else place.categories[0]


def famous_come_first(trip: Trip) -> Iterator[Finding]:
    """One finding at most: the best sight that a much weaker one is keeping out."""
    spare = spare_budget(trip)
    for outing in trip.outings:
        for place in _left_out(trip, outing, FAMOUS):
            for index, visit in enumerate(outing.visits):
                weak = visit.place
                if not weak or weak.kind != "sight" or visit.named:
                    continue
                if weak.fame > place.fame - MUCH_WEAKER_BY or _suits_better(trip, weak, place):
                    continue
                before, after = outing.visits[:index], outing.visits[index + 1 :]
                if _fits(trip, outing, place, before, after) and _affordable(
                    trip, outing, place, spare
                ):
                    message = (
                        f"{place.name} is left out, though it could take the place of {weak.name}."
                    )
                    yield _include(outing, place, message)
                    return


def _suits_better(trip: Trip, weak: Place, famous: Place) -> bool:
    """Whether the traveller has a reason to prefer the weaker sight."""
    request, interests = trip.request, _interests(trip)
    return (
        bool(request.other_interests)
        or bool(interests & set(weak.categories) - set(famous.categories))
        or (trip.pace.young_children and "family" in weak.categories)
        or (request.wheelchair and famous.wheelchair != "yes")
    )


def no_wasted_hours(trip: Trip) -> Iterator[Finding]:
    spare, offered = spare_budget(trip), set()
    for outing in trip.outings:
        for start, end in outing.pauses:
            if end - start < LONG_FREE_MINUTES or (start, end) == outing.frame.journey:
                continue
            before = [visit for visit in outing.visits if visit.start < start]
            after = outing.visits[len(before) :]
            for place in _left_out(trip, outing, GOOD):
                if place.id in offered or not _fits(trip, outing, place, before, after):
                    continue
                if _affordable(trip, outing, place, spare):
                    offered.add(place.id)
                    message = (
                        f"Day {outing.number} is free {times([(start, end)])}, "
                        f"when {place.name} is open and within reach."
                    )
                    yield _include(outing, place, message)
                    break


def _include(outing: Outing, place: Place, message: str) -> Finding:
    return Finding(
        rule="taste",
        message=message,
        day=outing.number,
        stop=place.name,
        place_id=place.id,
        fix=Fix(action="include"),
    )


def _interests(trip: Trip) -> set[str]:
    known = vocabulary()
    return {
        each for each in trip.request.interests if each in known and known[each].kind == "sight"
    }


def _left_out(trip: Trip, outing: Outing, fame: int) -> list[Place]:
    """The sights of at least this fame that would suit the party, best first."""
    if outing.atlas.guide is None:
        return []
    visited = [place for _, _, place in trip.known()]
    covered = {place.id for place in visited} | {
        place.part_of for place in visited if place.part_of
    }
    interests = _interests(trip)
    places = [
        place
        for place in outing.atlas.guide.sights
        if place.fame >= fame
        and place.id not in covered
        and place.part_of not in covered
        and (not interests or interests.intersection(place.categories))
        and _suits(trip, place)
    ]
    return sorted(places, key=lambda place: -place.fame)


def _suits(trip: Trip, place: Place) -> bool:
    return not (
        place.id in trip.avoided
        or place.by_appointment
        or trip.excluded(place)
        or (place.strenuous and trip.pace.avoids_strenuous)
        or (place.wheelchair == "no" and trip.request.wheelchair)
    )


def _fits(
    trip: Trip, outing: Outing, place: Place, before: list[Visit], after: list[Visit]
) -> bool:
    """Whether the sight can go between these visits, moving none and breaking no limit."""
    pace, minutes = trip.pace, visit_minutes(place, trip.pace)
    kept = [visit.end - visit.start for visit in (*before, *after) if visit.stop.kind == "sight"]
    if len(kept) >= outing.frame.max_sights or sum(kept) + minutes > outing.frame.max_sight_minutes:
        return False
    there = trip.travel(before[-1].point if before else outing.day.start_at, place)
    onward = trip.travel(place, after[0].point if after else outing.day.end_at)
    on_foot = 2 * TRANSIT_WALK_MINUTES
    if trip.request.transport == "walk":
        on_foot = (
            there + onward if max(there, onward) <= pace.max_walk_leg else pace.max_walk_day + 1
        )
    if walking_minutes(outing) + on_foot > pace.max_walk_day:
        return False
    first = (before[-1].end if before else outing.frame.start) + there + pace.slack
    last = (after[0].start if after else outing.frame.end) - onward - pace.slack - minutes
    last -= REST_MINUTES * pace.needs_rest
    return any(max(a, first) <= min(b, last) for a, b in start_times(trip, outing, place))


def _affordable(trip: Trip, outing: Outing, place: Place, spare: Decimal | None) -> bool:
    """With a ride each way, and without eating into the margin for wrong estimates."""
    request, city, rates = trip.request, outing.city, trip.plan.rates
    entry = entry_cost(place, None, request, city).amount * (1 + place.price.headroom)
    if spare is None or request.budget is None or rates is None:
        return request.spending != "low" or entry == 0
    ride = fare(
        "taxi" if request.transport == "taxi" else "transit", TYPICAL_RIDE_KM, request, city
    )
    cost = convert(money(entry + 2 * ride.amount, city.currency), request.budget.currency, rates)
    return cost.amount <= spare - request.budget.amount * ESTIMATE_MARGIN

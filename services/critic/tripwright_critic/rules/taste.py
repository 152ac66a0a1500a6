"""The famous sights come first, with some variety, and good hours are not wasted."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from tripwright.contracts.audit import Finding, Fix
from tripwright.contracts.items import Sight
from tripwright.contracts.places import Place
from tripwright.contracts.wishes import Exclusion, Interest, OnDiet, Theme, Wheelchair
from tripwright.domain.categories import vocabulary
from tripwright.domain.diets import diet_fit
from tripwright.domain.money import convert, money
from tripwright.domain.pace import REST_MINUTES, visit_minutes
from tripwright.render.notes import note
from tripwright_critic.rules.costs import ESTIMATE_MARGIN, spare_budget
from tripwright_critic.rules.opening import start_times
from tripwright_critic.rules.pace import walking_minutes
from tripwright_critic.tariff import entry_cost, way_cost
from tripwright_critic.trip import Trip, TripDay, Visit, missing

FAMOUS = 90
GOOD = 65
MUCH_WEAKER_BY = 30
LONG_FREE_MINUTES = 150
TYPICAL_RIDE_KM = 6
MONOTONOUS = 4
MONOTONOUS_IF_ASKED_FOR = 6


def has_variety(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        kinds = Counter(_kind(place) for _, place in day.sights)
        if len(kinds) != 1 or all(visit.named for visit, _ in day.sights):
            continue
        [(kind, count)] = kinds.items()
        asked_for = all(_interests(trip) & set(place.categories) for _, place in day.sights)
        if count >= (MONOTONOUS_IF_ASKED_FOR if asked_for else MONOTONOUS):
            yield day.fault(
                "taste",
                note("taste.monotonous", day=day.number, count=count, category=kind),
                Fix(action="vary", category=kind, count=count - 1),
            )


def _kind(place: Place) -> str:
    return "museum" if place.categories[0].endswith("museum") else place.categories[0]


def famous_come_first(trip: Trip) -> Iterator[Finding]:
    """One finding at most: the best sight that a much weaker one is keeping out."""
    spare = spare_budget(trip)
    for day in trip.days:
        for place in _left_out(trip, day, FAMOUS):
            if (weak := _could_give_way(trip, day, place)) and _affordable(trip, day, place, spare):
                message = note("taste.famous_left_out", name=place.name, weak=weak.name)
                yield missing(place, "taste", message, day.number)
                return


def _could_give_way(trip: Trip, day: TripDay, famous: Place) -> Place | None:
    for visit, weak in day.sights:
        if visit.named or weak.fame > famous.fame - MUCH_WEAKER_BY:
            continue
        index = day.visits.index(visit)
        before, after = day.visits[:index], day.visits[index + 1 :]
        if not _suits_better(trip, weak, famous) and _fits(trip, day, famous, before, after):
            return weak
    return None


def _suits_better(trip: Trip, weak: Place, famous: Place) -> bool:
    """Whether the traveller has a reason to prefer the weaker sight."""
    return bool(
        trip.limits.last(Theme)
        or _interests(trip) & set(weak.categories) - set(famous.categories)
        or (trip.pace.young_children and "family" in weak.categories)
        or (trip.limits.last(Wheelchair) and famous.wheelchair != "yes")
    )


def no_wasted_hours(trip: Trip) -> Iterator[Finding]:
    spare, offered = spare_budget(trip), set()
    for day in trip.days:
        for start, end in day.pauses:
            if end - start < LONG_FREE_MINUTES or (start, end) == day.limits.journey:
                continue
            before = [visit for visit in day.visits if visit.start < start]
            after = day.visits[len(before) :]
            for place in _left_out(trip, day, GOOD):
                fits = place.id not in offered and _fits(trip, day, place, before, after)
                if fits and _affordable(trip, day, place, spare):
                    offered.add(place.id)
                    free = {"day": day.number, "hours": (start, end), "name": place.name}
                    yield missing(place, "taste", note("taste.wasted_hours", **free), day.number)
                    break


def _interests(trip: Trip) -> set[str]:
    known, wished = vocabulary(), (wish.category for wish in trip.limits.every(Interest))
    return {each for each in wished if each in known and known[each].kind == "sight"}


def _left_out(trip: Trip, day: TripDay, fame: int) -> list[Place]:
    """The sights of at least this fame that would suit the party, best first."""
    covered = {each for _, _, place in trip.known() for each in (place.id, place.part_of) if each}
    interests = _interests(trip)
    places = [
        place
        for place in (day.facts.guide.sights if day.facts.guide else [])
        if place.fame >= fame
        and covered.isdisjoint([place.id, place.part_of])
        and (not interests or interests.intersection(place.categories))
        and suits(trip, place)
    ]
    return sorted(places, key=lambda place: -place.fame)


def suits(trip: Trip, place: Place) -> bool:
    limits = trip.limits
    diets = limits.every(OnDiet) if place.kind == "eatery" else []
    return not (
        place.id in trip.avoided
        or place.by_appointment
        or any(wish.category in place.categories for wish in limits.every(Exclusion))
        or any(diet_fit(place, wish.diet) == "no" for wish in diets)
        or (place.strenuous and trip.pace.avoids_strenuous)
        or (place.wheelchair == "no" and limits.last(Wheelchair))
    )


def _fits(trip: Trip, day: TripDay, place: Place, before: list[Visit], after: list[Visit]) -> bool:
    """Whether the sight can go between these visits, moving none and breaking no limit."""
    pace, minutes = day.limits.pace, visit_minutes(place, trip.pace)
    kept = [visit.end - visit.start for visit in (*before, *after) if isinstance(visit.stop, Sight)]
    if len(kept) >= pace.max_sights or sum(kept) + minutes > pace.max_sight_minutes:
        return False
    there = trip.usual_minutes(day, before[-1].point if before else day.shown.start_at, place)
    onward = trip.usual_minutes(day, place, after[0].point if after else day.shown.end_at)
    first = (before[-1].end if before else day.limits.start) + there + trip.pace.slack
    last = (after[0].start if after else day.limits.end) - onward - trip.pace.slack - minutes
    last -= REST_MINUTES * pace.needs_rest
    in_time = (max(a, first) <= min(b, last) for a, b in start_times(trip, day, place))
    return _can_walk_more(trip, day, [there, onward]) and any(in_time)


def _can_walk_more(trip: Trip, day: TripDay, legs: list[int]) -> bool:
    spare = trip.pace.max_walk_day - walking_minutes(day)
    if trip.limits.transport == "walk":
        return max(legs) <= trip.pace.max_walk_leg and sum(legs) <= spare
    return len(legs) * day.travel.estimate(TYPICAL_RIDE_KM, "transit").walk_minutes <= spare


def _affordable(trip: Trip, day: TripDay, place: Place, spare: Decimal | None) -> bool:
    """With a ride each way, and without eating into the margin for wrong estimates."""
    limits, city, rates = trip.limits, day.city, trip.plan.rates
    entry = entry_cost(place, None, limits.party, city).amount * (1 + place.price.headroom)
    if spare is None or limits.budget is None or rates is None:
        return limits.spending != "low" or entry == 0
    ride = day.travel.estimate(TYPICAL_RIDE_KM, "taxi" if limits.transport == "taxi" else "transit")
    cost = money(entry + 2 * way_cost(ride, limits.party, city).amount, city.currency)
    margin = limits.budget.amount * ESTIMATE_MARGIN
    return convert(cost, limits.budget.currency, rates).amount <= spare - margin

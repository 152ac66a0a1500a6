"""The stops are well chosen: the famous come first, with some variety, and preferences are met.

A missed preference is a judgement, if the guide could serve it and the plan does not say so.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal

from tripwright.contracts.audit import Fix
from tripwright.contracts.items import Sight
from tripwright.contracts.places import Place
from tripwright.contracts.wishes import Interest, SpendingLevel, Theme
from tripwright.domain.categories import vocabulary
from tripwright.domain.diets import diet_fit
from tripwright.domain.money import convert, money
from tripwright.domain.pace import REST_MINUTES, visit_minutes
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.place_index import Kind
from tripwright.render.notes import note
from tripwright_critic.rules.costs import ESTIMATE_MARGIN, spare_budget
from tripwright_critic.rules.opening import start_times
from tripwright_critic.rules.pace import walking_minutes
from tripwright_critic.tariff import adult_price, entry_cost, way_cost
from tripwright_critic.trip import DROP, Findings, Trip, TripDay, Visit, as_judgement, missing

FAMOUS = 90
GOOD = 65
MUCH_WEAKER_BY = 30
LONG_FREE_MINUTES = 150
TYPICAL_RIDE_KM = 6
MONOTONOUS = 4
MONOTONOUS_IF_ASKED_FOR = 6
KINDS: tuple[Kind, ...] = ("sight", "eatery")
# An interest in food as such is met by any meal.
ANY_FOOD = "restaurant"
# One adult's meal out, as a multiple of the city's allowance for that meal.
DEAREST_MEAL = {"low": Decimal("2.5"), "moderate": Decimal(6)}
TREAT = 2


def has_variety(day: TripDay) -> Findings:
    kinds = Counter(_kind(place) for _, place in day.sights)
    if len(kinds) != 1 or all(visit.named for visit, _ in day.sights):
        return
    [(kind, count)] = kinds.items()
    asked_for = all(_interests(day) & set(place.categories) for _, place in day.sights)
    if count >= (MONOTONOUS_IF_ASKED_FOR if asked_for else MONOTONOUS):
        message = note("taste.monotonous", day=day.number, count=count, category=kind)
        yield day.fault("taste", message, Fix(action="vary", category=kind, count=count - 1))


def _kind(place: Place) -> str:
    return "museum" if place.categories[0].endswith("museum") else place.categories[0]


def famous_come_first(trip: Trip) -> Findings:
    """One finding at most: the best sight that a much weaker one is keeping out."""
    for day in trip.days:
        for place in _left_out(trip, day, FAMOUS):
            if (weak := _could_give_way(day, place)) and _affordable(trip, day, place):
                message = note("taste.famous_left_out", name=place.name, weak=weak.name)
                yield missing(place, "taste", message, day.number)
                return


def _could_give_way(day: TripDay, famous: Place) -> Place | None:
    for visit, weak in day.sights:
        if visit.named or weak.fame > famous.fame - MUCH_WEAKER_BY:
            continue
        index = day.visits.index(visit)
        before, after = day.visits[:index], day.visits[index + 1 :]
        if not _suits_better(day, weak, famous) and _fits(day, famous, before, after):
            return weak
    return None


def _suits_better(day: TripDay, weak: Place, famous: Place) -> bool:
    """Whether the traveller has a reason to prefer the weaker sight."""
    return bool(
        day.trip_limits.last(Theme)
        or _interests(day) & set(weak.categories) - set(famous.categories)
        or (day.trip_pace.young_children and "family" in weak.categories)
        or (day.trip_limits.wheelchair and famous.wheelchair != "yes")
    )


def no_wasted_hours(trip: Trip) -> Findings:
    offered = set()
    for day in trip.days:
        for start, end in day.pauses:
            if end - start < LONG_FREE_MINUTES or (start, end) == day.limits.journey:
                continue
            before = [visit for visit in day.visits if visit.start < start]
            after = day.visits[len(before) :]
            for place in _left_out(trip, day, GOOD):
                fits = place.id not in offered and _fits(day, place, before, after)
                if fits and _affordable(trip, day, place):
                    offered.add(place.id)
                    free = {"day": day.number, "hours": (start, end), "name": place.name}
                    yield missing(place, "taste", note("taste.wasted_hours", **free), day.number)
                    break


def _interests(day: TripDay) -> set[str]:
    known, wished = vocabulary(), day.trip_limits.interests
    return {each for each in wished if each in known and known[each].kind == "sight"}


def _left_out(trip: Trip, day: TripDay, fame: int) -> list[Place]:
    """The sights of at least this fame that would suit the party, best first."""
    covered = {each for _, place in trip.known for each in (place.id, place.part_of) if each}
    interests = _interests(day)
    places = [
        place
        for place in day.guide.sights
        if place.fame >= fame
        and covered.isdisjoint([place.id, place.part_of])
        and (not interests or interests.intersection(place.categories))
        and _suits(trip, place)
    ]
    return sorted(places, key=lambda place: -place.fame)


def _suits(trip: Trip, place: Place) -> bool:
    limits = trip.limits
    return not (
        place.id in trip.avoided
        or place.by_appointment
        or set(limits.exclusions) & set(place.categories)
        or (place.kind == "eatery" and any(diet_fit(place, diet) == "no" for diet in limits.diets))
        or (place.strenuous and limits.pace.avoids_strenuous)
        or (place.wheelchair == "no" and limits.wheelchair)
    )


def _fits(day: TripDay, place: Place, before: list[Visit], after: list[Visit]) -> bool:
    """Whether the sight can go between these visits, moving none and breaking no limit."""
    pace, minutes = day.limits.pace, visit_minutes(place, day.trip_pace)
    kept = [visit.end - visit.start for visit in (*before, *after) if isinstance(visit.stop, Sight)]
    if len(kept) >= pace.max_sights or sum(kept) + minutes > pace.max_sight_minutes:
        return False
    there = day.usual_minutes(before[-1].point if before else day.shown.start_at, place)
    onward = day.usual_minutes(place, after[0].point if after else day.shown.end_at)
    first = (before[-1].end if before else day.limits.start) + there + day.trip_pace.slack
    last = (after[0].start if after else day.limits.end) - onward - day.trip_pace.slack - minutes
    last -= REST_MINUTES * pace.needs_rest
    return _can_walk_more(day, [there, onward]) and bool(start_times(day, place, first, last))


def _can_walk_more(day: TripDay, legs: list[int]) -> bool:
    spare = day.trip_pace.max_walk_day - walking_minutes(day)
    if day.trip_limits.transport == "walk":
        return max(legs) <= day.trip_pace.max_walk_leg and sum(legs) <= spare
    return len(legs) * day.travel.estimate(TYPICAL_RIDE_KM, "transit").walk_minutes <= spare


def _affordable(trip: Trip, day: TripDay, place: Place) -> bool:
    """With a ride each way, and without eating into the margin for wrong estimates."""
    limits, city, rates = trip.limits, day.city, trip.plan.rates
    spare = spare_budget(trip)
    entry = entry_cost(place, None, limits.party, city).amount * (1 + place.price.headroom)
    if spare is None or limits.budget is None or rates is None:
        return limits.spending != "low" or entry == 0
    ride = day.travel.estimate(TYPICAL_RIDE_KM, "taxi" if limits.transport == "taxi" else "transit")
    cost = money(entry + 2 * way_cost(ride, limits.party, city).amount, city.currency)
    margin = limits.budget.amount * ESTIMATE_MARGIN
    return convert(cost, limits.budget.currency, rates).amount <= spare - margin


def serves_the_interest(trip: Trip, wish: Interest) -> Findings:
    def serving(guide: Guide) -> Iterable[Place]:
        return (p for kind in KINDS for p in guide.index(kind).of_category(wish.category))

    met = {ANY_FOOD, *(each for _, place in trip.known for each in place.categories)}
    if wish.category in met or _is_declared(trip, wish.category):
        return
    if best := _best(trip, serving):
        message = note("ignored.interest", category=wish.category, name=best.name)
        yield as_judgement(missing(best, "taste", message))


def serves_the_theme(trip: Trip, wish: Theme) -> Findings:
    def serving(guide: Guide) -> Iterable[Place]:
        return (p for kind in KINDS for p in guide.index(kind).about(wish.theme))

    ids = {place.id for facts in trip.cities for place in serving(facts.guide)}
    ids |= {p.place.id for found in trip.plan.web for p in found.places if p.interest == wish.theme}
    if any(place.id in ids for _, place in trip.known) or _is_declared(trip, wish.theme):
        return
    if best := _best(trip, serving):
        message = note("ignored.theme", theme=wish.theme, name=best.name)
        yield as_judgement(missing(best, "taste", message))


def _is_declared(trip: Trip, interest: str) -> bool:
    """Whether the plan says that it has nothing for it."""
    for said in trip.plan.assumptions:
        if said.code == "interest.not_in_guide" and said.fields.get("interest") == interest:
            return True
        # Release 0.1 did not record which interests it meant.
        unmet = said.fields.get("interests", [interest])
        if said.code == "interest.does_not_fit" and isinstance(unmet, list) and interest in unmet:
            return True
    return False


def _best(trip: Trip, among: Callable[[Guide], Iterable[Place]]) -> Place | None:
    """The best known that suits the party and opens during their stay."""
    options = [(p, day) for day in trip.days for p in among(day.guide) if _suits(trip, p)]
    options.sort(key=lambda option: -option[0].fame)
    return next((place for place, day in options if day.opening_hours(place)), None)


def eats_modestly(day: TripDay, wish: SpendingLevel) -> Findings:
    """Spending is judged by the meals, since the famous sights cost what they cost."""
    for visit, place in day.known:
        meal, liked = visit.stop.meal, set(day.trip_limits.interests) & set(place.categories)
        if meal and not (visit.named or liked):
            price = money(adult_price(place, meal), day.city.currency)
            if price.amount > DEAREST_MEAL[wish.level] * day.city.meal_allowance[meal]:
                message = note("ignored.dear_meal", name=place.name, price=price, level=wish.level)
                yield as_judgement(visit.fault("taste", message, DROP))


def has_a_treat(trip: Trip) -> Findings:
    def treats(guide: Guide) -> Iterable[Place]:
        least = TREAT * guide.city.meal_allowance["dinner"]
        return (place for place in guide.eateries if adult_price(place, "dinner") >= least)

    # A sum of money, a diet or a table of their own choice may be why the meals are plain.
    if trip.limits.budget or trip.limits.diets:
        return
    plain = [
        not visit.named and adult_price(place, meal) < day.city.meal_allowance[meal]
        for day in trip.days
        for visit, place in day.known
        if (meal := visit.stop.meal)
    ]
    if len(plain) > 1 and all(plain) and (best := _best(trip, treats)):
        yield as_judgement(missing(best, "taste", note("ignored.no_treat", name=best.name)))

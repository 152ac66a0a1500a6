"""A missed preference is a judgement, if the guide could serve it and the plan does not say so."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.places import Place
from tripwright.contracts.wishes import Interest, OnDiet, SpendingLevel, Theme
from tripwright.domain.money import money
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.place_index import Kind
from tripwright.render.notes import note
from tripwright_critic.rules.taste import suits
from tripwright_critic.tariff import adult_price
from tripwright_critic.trip import DROP, Trip, as_judgement, missing

KINDS: tuple[Kind, ...] = ("sight", "eatery")
# An interest in food as such is met by any meal.
ANY_FOOD = "restaurant"
# One adult's meal out, as a multiple of the city's allowance for that meal.
DEAREST_MEAL = {"low": Decimal("2.5"), "moderate": Decimal(6)}
TREAT = 2


def serves_the_interest(trip: Trip, wish: Interest) -> Iterator[Finding]:
    def serving(guide: Guide) -> Iterable[Place]:
        return (p for kind in KINDS for p in guide.index(kind).of_category(wish.category))

    met = {ANY_FOOD, *(each for _, _, place in trip.known() for each in place.categories)}
    if wish.category in met or _is_declared(trip, wish.category):
        return
    if best := _best(trip, serving):
        message = note("ignored.interest", category=wish.category, name=best.name)
        yield as_judgement(missing(best, "taste", message))


def serves_the_theme(trip: Trip, wish: Theme) -> Iterator[Finding]:
    def serving(guide: Guide) -> Iterable[Place]:
        return (p for kind in KINDS for p in guide.index(kind).about(wish.theme))

    ids = {place.id for facts in trip.cities if facts.guide for place in serving(facts.guide)}
    ids |= {p.place.id for found in trip.plan.web for p in found.places if p.interest == wish.theme}
    if any(ids & day.place_ids for day in trip.days) or _is_declared(trip, wish.theme):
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
    options = [
        (place, day)
        for day in trip.days
        if day.facts.guide
        for place in among(day.facts.guide)
        if suits(trip, place)
    ]
    options.sort(key=lambda option: -option[0].fame)
    return next((place for place, day in options if day.opening_hours(place)), None)


def spends_as_asked(trip: Trip, wish: SpendingLevel) -> Iterator[Finding]:
    """Judged by the meals, since the famous sights cost what they cost."""
    found = _has_a_treat(trip) if wish.level == "high" else _eats_modestly(trip, wish)
    return map(as_judgement, found)


def _eats_modestly(trip: Trip, wish: SpendingLevel) -> Iterator[Finding]:
    liked = {each.category for each in trip.limits.every(Interest)}
    for day, visit, place in trip.known():
        meal = visit.stop.meal
        if meal and not visit.named and liked.isdisjoint(place.categories):
            price = money(adult_price(place, meal), day.city.currency)
            if price.amount > DEAREST_MEAL[wish.level] * day.city.meal_allowance[meal]:
                message = note("ignored.dear_meal", name=place.name, price=price, level=wish.level)
                yield visit.fault("taste", message, DROP)


def _has_a_treat(trip: Trip) -> Iterator[Finding]:
    def treats(guide: Guide) -> Iterable[Place]:
        least = TREAT * guide.city.meal_allowance["dinner"]
        return (place for place in guide.eateries if adult_price(place, "dinner") >= least)

    # A sum of money, a diet or a table of their own choice may be why the meals are plain.
    if trip.limits.budget or trip.limits.last(OnDiet):
        return
    plain = [
        not visit.named and adult_price(place, meal) < day.city.meal_allowance[meal]
        for day, visit, place in trip.known()
        if (meal := visit.stop.meal)
    ]
    if len(plain) > 1 and all(plain) and (best := _best(trip, treats)):
        yield missing(best, "taste", note("ignored.no_treat", name=best.name))

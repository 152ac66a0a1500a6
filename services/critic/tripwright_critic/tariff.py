"""What a party pays, worked out from the guide's prices and fares."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from tripwright.contracts.money import Money, Rates
from tripwright.contracts.places import ChildPrice, City, Meal, Place
from tripwright.contracts.plan import Day
from tripwright.contracts.request import TripRequest
from tripwright.contracts.travel import Mode
from tripwright.domain.money import convert, money
from tripwright.travel.distance import TAXI_SEATS, taxi_fare, transit_fare


def entry_cost(
    place: Place, meal: Meal | None, request: TripRequest, city: City, day: Collection[str] = ()
) -> Money:
    """`day` holds the ids of the places visited that day, whose tickets may admit here too."""
    price = place.price
    if price.included_with in day:
        return money(Decimal(0), city.currency)
    adult = price.dinner if meal == "dinner" and price.dinner is not None else price.amount
    return money(_for_party(adult, price.children, request), city.currency)


def fare(mode: Mode, km: float, request: TripRequest, city: City) -> Money:
    amount = Decimal(0)
    if mode == "transit":
        amount = _for_party(transit_fare(city.fares, km), city.fares.transit_children, request)
    elif mode == "taxi":
        amount = taxi_fare(city.fares, km) * math.ceil(request.people / TAXI_SEATS)
    return money(amount, city.currency)


def _for_party(adult: Decimal, children: Sequence[ChildPrice], request: TripRequest) -> Decimal:
    adults = request.people - len(request.children)
    return adult * adults + sum(
        next((band.amount for band in children if age <= band.up_to_age), adult)
        for age in request.children
    )


def costs_shown(days: Iterable[Day]) -> list[Money]:
    costs: list[Money] = []
    for day in days:
        legs = [*(stop.leg for stop in day.stops), day.return_leg]
        costs += [stop.cost for stop in day.stops] + [leg.cost for leg in legs if leg]
    return costs


def added_up(costs: Iterable[Money], currency: str, rates: Rates) -> Money:
    """Each currency's sum is converted and rounded once."""
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    for cost in costs:
        sums[cost.currency] += cost.amount
    parts = (convert(money(amount, own), currency, rates) for own, amount in sums.items())
    return money(sum((part.amount for part in parts), Decimal(0)), currency)

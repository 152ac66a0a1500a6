"""Varied requests for every starter city, through the finders, the synthesizer and the critic.

TRIPWRIGHT_TEST_SWEEP sets how many there are for each city.
"""

import datetime as dt
import os
from decimal import Decimal
from itertools import pairwise

import pytest

from tests.sweep.pipeline import plan_for
from tests.sweep.requests import CITIES, guide_to, request_for
from tripwright.domain.hours import open_windows
from tripwright.domain.money import convert, money
from tripwright.errors import CannotBeDone
from tripwright.rates.exchange import packaged_rates

SEEDS = range(int(os.environ.get("TRIPWRIGHT_TEST_SWEEP", "34")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("city", CITIES)
async def test_a_request_gets_a_sound_plan_or_a_budget_that_works(city, seed):
    request = request_for(city, seed)
    try:
        plan = await plan_for(request)
    except CannotBeDone as refusal:
        assert request.budget, refusal.reason
        assert request.budget.amount < surely_enough(request), refusal.reason
        budget = refusal.suggestion.fields["budget"]
        request = request.model_copy(update={"budget": budget})
        plan = await plan_for(request)

    assert [finding.message for finding in plan.audit.findings] == []
    assert plan.audit.verdict == "approved"
    document = plan.model_dump(mode="json")
    assert [day["date"] for day in document["days"]] == [str(date) for date in request.dates]
    assert_places_suit(document, request)
    assert_times_work(document, request)
    assert_sums_add_up(document, request)


def surely_enough(request):
    """Two shop meals a day, each named place, and the dearest way to and from anywhere fixed."""
    total = Decimal(0)
    fixed = request.staying_at or any(wish.end_at for wish in request.day_wishes)
    for day, index in enumerate(request.city_of_day):
        guide = guide_to(request.destinations[index])
        names = [*request.must_see, *(booking.name for booking in request.bookings)]
        places = [place for name in names if day == 0 and (place := guide.find(name))]
        prices = [(p.price.dinner or p.price.amount) * (1 + p.price.headroom) for p in places]
        fares = guide.city.fares
        km = 80 if any(wish.end_at for wish in request.day_wishes) else 25 if places else 5
        rides = 2 * (fares.taxi_base + km * fares.taxi_per_km) if fixed else 0
        local = (2 * guide.city.snack_allowance + sum(prices) + rides) * request.people
        rates = packaged_rates([guide.city.currency, request.budget.currency])
        total += convert(money(local, guide.city.currency), request.budget.currency, rates).amount
    return total + 1


def assert_places_suit(document, request):
    guides = [guide_to(destination) for destination in request.destinations]
    named = {*request.must_see, *(booking.name for booking in request.bookings)}
    seen = []
    for day, index in zip(document["days"], request.city_of_day, strict=True):
        for stop in day["stops"]:
            if stop["place_id"] is None:
                assert stop["kind"] == "meal"
                continue
            place = guides[index].by_id[stop["place_id"]]
            seen.append(place)
            assert (stop["name"], stop["source"]) == (place.name, place.source)
            assert place.name in named or not set(place.categories) & set(request.exclusions)
            assert place.name not in request.avoid
            assert all(place.diets.get(diet) != "no" for diet in request.diet)
            assert not (request.wheelchair and place.wheelchair == "no")
    assert len({place.id for place in seen}) == len(seen)
    unmet = " ".join(document["request"]["not_understood"])
    assert all(name in unmet for name in named - {place.name for place in seen})


def assert_times_work(document, request):
    def minutes(clock):
        hour, minute = map(int, clock.split(":"))
        return (hour + 24 * (hour < 4)) * 60 + minute

    for day, index in zip(document["days"], request.city_of_day, strict=True):
        guide, date = guide_to(request.destinations[index]), dt.date.fromisoformat(day["date"])
        for stop in (stop for stop in day["stops"] if stop["place_id"]):
            windows = open_windows(guide.by_id[stop["place_id"]].hours.value, guide.city, date)
            assert any(a <= minutes(stop["start"]) < minutes(stop["end"]) <= b for a, b in windows)
        for before, stop in pairwise(day["stops"]):
            assert minutes(before["end"]) + stop["leg"]["minutes"] <= minutes(stop["start"])
        if not request.day_wishes and not request.onward:
            assert [stop["meal"] for stop in day["stops"] if stop["meal"]] == ["lunch", "dinner"]
    for booking in request.bookings:
        starts = {stop["name"]: stop["start"] for stop in document["days"][0]["stops"]}
        assert starts[booking.name] == f"{booking.time:%H:%M}"


def assert_sums_add_up(document, request):
    stops = [stop for day in document["days"] for stop in day["stops"]]
    legs = [stop["leg"] for stop in stops] + [day["return_leg"] for day in document["days"]]
    costs = [item["cost"] for item in stops + legs if item]
    per_usd = {currency: Decimal(rate) for currency, rate in document["rates"]["per_usd"].items()}
    dollars = sum(Decimal(cost["amount"]) / per_usd[cost["currency"]] for cost in costs)
    for total in filter(None, document["total"].values()):
        rounding = 1 if total["currency"] == "JPY" else Decimal("0.01")
        assert abs(Decimal(total["amount"]) - dollars * per_usd[total["currency"]]) <= rounding
    if request.budget:
        assert Decimal(document["total"]["budget"]["amount"]) <= request.budget.amount

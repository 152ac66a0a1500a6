import asyncio
import datetime as dt
import subprocess
import sys
from decimal import Decimal

import pytest

from tests.synthesizer.trips import (
    COUNTRIES,
    WEDNESDAY,
    destination,
    faults,
    guide_to,
    job_for,
    names,
    planned,
    stops,
    trip,
    usd,
)
from tripwright.contracts.audit import Finding, Fix
from tripwright.contracts.request import Stay
from tripwright.contracts.request_fields import Booking, DayWish
from tripwright.render.notes import note
from tripwright.serving.agent import Call, Turn
from tripwright_synthesizer import agent
from tripwright_synthesizer.drafting import draft

TEMPLES = {"interests": ["historic", "temple", "local_cuisine"], "budget": usd(100)}


def sights(day):
    return [stop for stop in day.stops if stop.kind == "sight"]


@pytest.mark.parametrize("offset", range(7))
def test_a_day_of_temples_has_the_icons_and_two_real_meals(offset):
    plan = planned(trip(start_date=WEDNESDAY + dt.timedelta(offset), **TEMPLES))
    assert {"Kinkaku-ji", "Kiyomizu-dera"} <= set(names(plan))
    assert [stop.meal for stop in stops(plan) if stop.meal and stop.place_id] == ["lunch", "dinner"]
    assert all(stop.start.minute % 5 == 0 and stop.why for stop in stops(plan))
    assert plan.total.budget.amount <= 100


@pytest.mark.parametrize("city", COUNTRIES)
def test_three_days_have_nearly_every_icon_and_no_thin_day(city):
    plan = planned(trip(city, days=3))
    icons = {p.id for p in guide_to(destination(city)).sights if p.fame >= 93 and not p.part_of}
    assert len(icons - {stop.place_id for stop in stops(plan)}) <= 1
    assert min(len(sights(day)) for day in plan.days) >= 3


def test_the_plan_does_not_depend_on_hash_order():
    code = (
        "from tests.synthesizer.trips import *;"
        "print(draft(job_for(trip(days=2, interests=['temple', 'ramen']))).model_dump_json())"
    )
    plans = {
        subprocess.run(
            ["env", f"PYTHONHASHSEED={seed}", sys.executable, "-c", code],
            capture_output=True,
            check=True,
        ).stdout
        for seed in (1, 2)
    }
    assert len(plans) == 1


def test_a_wish_for_a_dish_is_met_once():
    plan = planned(trip(interests=["temple", "ramen"]))
    [ramen] = [stop for stop in stops(plan) if "ramen" in stop.categories]
    assert "your interest in ramen" in ramen.why


def test_a_booked_visit_ends_when_the_place_closes():
    booking = Booking(name="Tower of London", time="14:45")
    plan = planned(trip("London", start_date=dt.date(2027, 1, 7), bookings=[booking]))
    [booked] = [stop for stop in stops(plan) if stop.booked]
    assert (booked.end, len(booked.cautions)) == (dt.time(16, 30), 1)


def test_a_booking_off_the_grid_starts_on_time():
    plan = planned(trip("London", bookings=[Booking(name="Tower of London", time="14:47")]))
    [booked] = [stop for stop in stops(plan) if stop.booked]
    assert (booked.name, booked.start) == ("Tower of London", dt.time(14, 47))


def test_a_named_eatery_is_a_meal():
    plan = planned(trip(must_see=["Menya Inoichi"]))
    [pinned] = [stop for stop in stops(plan) if stop.pinned]
    assert (pinned.name, pinned.item) == ("Menya Inoichi", "meal")


def test_a_day_ashore_is_back_in_time_and_has_no_dinner():
    ship = DayWish(start="08:00", end="16:30", start_at="port", end_at="port", departure="ship")
    [day] = planned(trip("Barcelona", day_wishes=[ship])).days
    assert day.start_at.kind == day.end_at.kind == "port"
    assert day.return_leg.minutes > 0
    assert [stop.meal for stop in day.stops if stop.meal] == ["lunch"]
    assert "before your ship" in day.notes[0].text


def test_a_days_own_end_takes_no_margin_from_every_days_departure():
    ends = [DayWish(end="16:30", departure="ship"), DayWish(day=2, end="22:00")]
    plan = planned(trip("Barcelona", days=2, day_wishes=ends))
    assert [[each.code for each in day.notes] for day in plan.days] == [["day.back_by"], []]


def test_children_get_a_rest_and_their_own_prices():
    request = trip("Rome", people=4, children=[4, 9], staying_at="Termini", must_see=["Colosseum"])
    plan = planned(request)
    assert "rest" in [pause.kind for pause in plan.days[0].pauses]
    adult = guide_to(destination("Rome")).find("Colosseum").price.amount
    assert next(s for s in stops(plan) if s.name == "Colosseum").cost.amount == 2 * adult


def test_taxis_are_for_those_who_want_them():
    def modes(**wishes):
        return {s.leg.mode for s in stops(planned(trip("Paris", people=4, **wishes))) if s.leg}

    assert "taxi" not in modes()
    assert "taxi" in modes(limited_walking=True, transport="taxi")
    assert modes(transport="walk") == {"walk"}


def test_a_tight_budget_eats_from_a_shop():
    plan = planned(trip(budget=usd(8)))
    assert [stop.name for stop in stops(plan) if stop.meal] == [
        "Lunch from a shop",
        "Dinner from a shop",
    ]
    assert len(sights(plan.days[0])) >= 3


def test_a_guide_with_no_eateries_leaves_meals_to_the_traveller():
    job = job_for(trip())
    [city] = job.eateries.cities
    bare = job.eateries.model_copy(update={"cities": [city.model_copy(update={"candidates": []})]})
    plan = draft(job.model_copy(update={"eateries": bare}))
    assert faults(plan) == []
    assert [stop.cost.amount for stop in stops(plan) if stop.meal] == [1200, 2000]


def test_a_second_city_begins_with_the_journey():
    plan = planned(trip("Paris", days=3, onward=[Stay(destination=destination("London"), days=1)]))
    assert [day.city for day in plan.days] == ["Paris", "Paris", "London"]
    assert plan.days[2].pauses[0].kind == "journey"
    assert {stop.cost.currency for stop in plan.days[2].stops} == {"GBP"}


def test_a_return_to_a_city_repeats_no_place_and_may_hold_a_booking():
    onward = [Stay(destination=destination(city), days=1) for city in ("Paris", "Rome")]
    booking = Booking(name="Colosseum", time="16:00", day=3)
    plan = planned(trip("Rome", days=3, onward=onward, bookings=[booking]))
    places = [stop.place_id for stop in stops(plan) if stop.place_id]
    assert len(places) == len(set(places))
    assert [stop.name for stop in plan.days[2].stops if stop.booked] == ["Colosseum"]


def test_names_that_are_not_found_are_listed_once():
    request = trip(must_see=["Zorkblat Tower"], staying_at="Hotel Qwxyz")
    plan = planned(request)
    lost = [note("unused.not_found", name=name) for name in ("Zorkblat Tower", "Hotel Qwxyz")]
    assert plan.request.not_understood == lost
    assert plan.request.must_see == ["Zorkblat Tower"]
    assert planned(plan.request, previous=plan).request.not_understood == lost


def test_wet_hours_go_to_indoor_sights():
    job = job_for(trip("London"))
    indoor = {each.place.id for each in job.sights.cities[0].candidates if each.place.indoor}

    def minutes_in_the_rain(plan):
        return sum(
            max(
                0,
                min(18 * 60, s.end.hour * 60 + s.end.minute)
                - max(14 * 60, s.start.hour * 60 + s.start.minute),
            )
            for s in sights(plan.days[0])
            if s.place_id not in indoor
        )

    city = job.sights.cities[0].model_copy(update={"wet_hours": {WEDNESDAY: [14, 15, 16, 17]}})
    wet = draft(job.model_copy(update={"sights": job.sights.model_copy(update={"cities": [city]})}))
    assert minutes_in_the_rain(wet) == 0
    assert "Rain is forecast" in wet.days[0].notes[0].text


def test_estimated_hours_have_a_fallback_that_is_not_in_the_plan():
    plan = planned(trip("Rome"))
    doubtful = [stop for stop in stops(plan) if stop.hours.basis == "estimated"]
    assert doubtful
    assert all(stop.fallback and stop.fallback.name not in names(plan) for stop in doubtful)


def test_a_holiday_is_noted():
    assert "public holiday" in planned(trip(start_date=dt.date(2027, 1, 1))).days[0].notes[0].text


def finding(action, *, day=None, place_id=None, judgement=False, **fix):
    return Finding(
        rule="taste",
        message="",
        day=day,
        place_id=place_id,
        judgement=judgement,
        fix=Fix(action=action, **fix),
    )


def test_findings_bind_the_next_draft():
    findings = [
        finding("drop", place_id="kyoto/kinkaku-ji"),
        finding("not_that_day", day=1, place_id="kyoto/kiyomizu-dera"),
        finding("include", place_id="kyoto/byodo-in", judgement=True),
        finding("vary", day=1, category="temple", count=1, judgement=True),
        finding("reserve", amount=Decimal(50), judgement=True),
    ]
    plan = planned(trip(days=2, **TEMPLES), findings=findings)
    assert "Kinkaku-ji" not in names(plan)
    assert "Byodo-in" in names(plan)
    assert "Kiyomizu-dera" in [stop.name for stop in plan.days[1].stops]
    assert sum("temple" in stop.categories for stop in plan.days[0].stops) <= 1
    assert plan.total.budget.amount <= 50


def test_a_judgement_that_cannot_be_met_is_dropped():
    reserve = finding("reserve", amount=Decimal(7), judgement=True)
    assert planned(trip(budget=usd(8)), findings=[reserve]).total.budget.amount <= 8


async def test_plain_text_gets_a_plan_that_says_it_is_unaudited(resources):
    for example in agent.EXAMPLES:
        reply = await agent.create_agent(resources).converse(
            Call(turns=[Turn(example)], today=WEDNESDAY)
        )
        assert faults(reply.data) == []
        assert "unaudited" in reply.text()


async def test_cancelling_stops_the_search(monkeypatch, resources):
    loop, started, finished = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

    def watched(*arguments):
        loop.call_soon_threadsafe(started.set)
        try:
            return draft(*arguments)
        finally:
            loop.call_soon_threadsafe(finished.set)

    monkeypatch.setattr(agent, "draft", watched)
    monkeypatch.setattr("tripwright_synthesizer.solving.ITERATIONS_A_DAY", 10**5)
    task = asyncio.create_task(
        agent.create_agent(resources).skills[0].run(Call(), job_for(trip(days=14)))
    )
    await started.wait()
    task.cancel()
    await asyncio.wait_for(finished.wait(), 60)
    assert task.cancelled()


@pytest.mark.parametrize("days", [1, 3])
def test_one_ticket_for_two_sights_is_paid_once(days):
    both = ["Colosseum", "Roman Forum"]
    plan = planned(trip("Rome", days=days, people=2, must_see=both))

    costs = {stop.place_id: stop.cost.amount for stop in stops(plan)}
    assert (costs["rome/colosseum"], costs["rome/roman-forum-and-palatine-hill"]) == (36, 0)


def test_a_shared_ticket_is_paid_where_only_the_lesser_sight_is_visited():
    plan = planned(trip("Rome", must_see=["Roman Forum"], avoid=["Colosseum"]))

    assert [stop.cost.amount for stop in stops(plan) if "Forum and Pal" in stop.name] == [18]


def test_nobody_walks_across_the_water():
    wishes = {"staying_at": "Skeppsholmen", "must_see": ["Skansen"]}
    day = planned(
        trip(
            "Stockholm", **wishes, bookings=[Booking(name="Skansen", time="10:00")], pace="relaxed"
        )
    ).days[0]

    # It is 1 km as the gull flies.
    assert (day.stops[0].name, day.stops[0].leg.mode) == ("Skansen", "transit")
    assert day.stops[0].leg.km > 2.5


@pytest.mark.parametrize("day", [1, 2, 3])
def test_a_must_see_is_on_the_day_asked_for(day):
    plan = planned(trip("Paris", days=3, must_see=["Orsay"], must_see_days={"Orsay": day}))

    assert "Musée d'Orsay" in [stop.name for stop in plan.days[day - 1].stops]
    elsewhere = plan.request.model_copy(update={"must_see_days": {"Orsay": day % 3 + 1}})
    assert "is not on day" in faults(plan.model_copy(update={"request": elsewhere}))[0]


@pytest.mark.parametrize("city", COUNTRIES)
def test_young_children_dine_early_and_see_no_sight_at_night(city):
    plan = planned(trip(city, people=3, children=[4]))

    assert all(stop.end <= dt.time(19, 30) for stop in stops(plan) if stop.kind == "sight")
    assert [stop.start <= dt.time(19, 30) for stop in stops(plan) if stop.meal == "dinner"] == [
        True
    ]

"""Checking Tripwright's JSON, and the published shape that has no place ids."""

import json

import pytest

from tests.critic.checking import KYOTO, checked, faults
from tests.sweep.pipeline import plan_for
from tests.sweep.requests import CITIES
from tripwright.contracts.plan import CheckedPlan
from tripwright.contracts.request import TripRequest
from tripwright.errors import TripwrightError
from tripwright.render.markdown import plan_markdown


def yen(amount):
    return {"amount": str(amount), "currency": "JPY", "basis": "sourced"}


def published(*, total=1460, usd="9.27", **stop):
    visit = {
        "kind": "sight",
        "name": "Kinkaku-ji",
        "lat": 35.0395,
        "lon": 135.7285,
        "start": "09:00",
        "end": "10:00",
        "hours": {"value": "09:00-17:00", "basis": "sourced"},
        "cost": yen(1000),
        "leg": {"mode": "transit", "minutes": 35, "cost": yen(460)},
    }
    request = {
        "destination": {"name": "Kyoto", "country": "JP"},
        "start_date": "2027-04-06",
        "people": 2,
        "budget": {"amount": "100", "currency": "USD"},
    }
    dollars = {"amount": usd, "currency": "USD"}
    return json.dumps(
        {
            "format": 1,
            "request": request,
            "days": [{"date": "2027-04-06", "stops": [visit | stop], "return_leg": None}],
            "total": {"local": yen(total), "budget": dollars, "usd": dollars},
            "audit": {"verdict": "approved", "rounds": 1, "findings": []},
        }
    )


async def planned(city="paris", **wishes):
    return await plan_for(TripRequest(destination=CITIES[city], start_date="2027-04-07", **wishes))


@pytest.mark.parametrize("wrapping", ["{}", "\ufeff{}\r\n", "```json\n{}\n```"])
async def test_the_published_shape_is_matched_by_name(wrapping):
    plan = await checked(wrapping.format(published(name="Golden Pavilion")))

    assert (plan.audit.verdict, plan.days[0].stops[0].place_id) == ("approved", "kyoto/kinkaku-ji")


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (
            {"start": "18:00", "end": "19:00", "hours": {"value": "24/7", "basis": "sourced"}},
            "open",
        ),
        ({"name": "Senso-ji"}, "real"),
        ({"lat": 34.9}, "real"),
        ({"total": 1400}, "costs"),
        ({"usd": "3.00"}, "costs"),
    ],
)
async def test_nothing_that_the_json_claims_is_trusted(change, rule):
    assert [found for found, _ in faults(await checked(published(**change)))] == [rule]


@pytest.mark.parametrize(
    "stop", [{"name": "Moon Palace"}, {"name": "Lunch at Chez Bogus", "kind": "meal"}]
)
async def test_a_place_that_the_guide_lacks_is_unchecked(stop):
    audit = (await checked(published(**stop))).audit

    assert (audit.verdict, audit.unchecked) == ("incomplete", [stop["name"]])


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Morning: Kinkaku-ji and Ryoan-ji\nLunch\nAfternoon: Nijo Castle", "approved"),
        ("10:00 Kinkaku-ji\n19:00 Dinner at Chez Bogus", "incomplete"),
        ("Day 1\n10:00 Kinkaku-ji\n\nDays 2-3\n- Ryoan-ji", "incomplete"),
        ("Day 1: Day trip to Nara\n10:00 Todai-ji", "incomplete"),
        ("10:00 Kinkaku-ji ¥500\n13:00 Ryoan-ji ¥600\nTotal: ¥900", "rejected"),
        ("10:00 Kinkaku-ji\n13:00 Senso-ji", "rejected"),
    ],
)
async def test_a_checked_itinerarys_json_gets_the_same_verdict(text, verdict):
    first = await checked(text, KYOTO)

    again = await checked(first.model_dump_json())

    assert (first.audit.verdict, again.audit.verdict) == (verdict, verdict)
    assert (faults(again), again.audit.unchecked) == (faults(first), first.audit.unchecked)


async def test_a_wish_that_cannot_be_read_leaves_a_saved_plan_incomplete():
    document = (await planned()).model_dump_json()

    assert (await checked(document, "Is this doable?")).audit.verdict == "approved"
    assert (await checked(document, "We want a helicopter ride")).audit.verdict == "incomplete"


async def test_a_meal_with_no_name_is_ones_own_choice():
    assert faults(await checked(published(kind="meal", name="Lunch near Kinkaku-ji"))) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 2, "days": "new"}', "format 2"),
        ('{"format": 1', "not valid"),
        ('{"a":' * 30_000, "not valid"),
        (published(start="soon"), "days.0.stops.0.start"),
    ],
    ids=["newer", "cut", "deep", "field"],
)
async def test_bad_json_is_a_clear_error(text, words):
    with pytest.raises(TripwrightError, match=words):
        await checked(text)


async def test_our_own_plan_passes_until_it_is_tampered_with():
    document = (await planned()).model_dump(mode="json")
    assert faults(await checked(json.dumps(document))) == []

    document["days"][0]["stops"][0]["name"] = "Moon Palace"
    assert faults(await checked(json.dumps(document))) == [("real", "Moon Palace")]


@pytest.mark.parametrize(
    ("asked", "fault"),
    [
        ("on 13 April 2027", ("open", "Louvre")),
        ("skip the Louvre", ("wishes", "Louvre")),
        ("for 1000 yen", ("costs", None)),
        ("3 days", ("real", None)),
    ],
)
async def test_a_request_holds_a_saved_plan_to_new_wishes(asked, fault):
    plan = await planned(must_see=["Louvre"])

    assert fault in faults(await checked(plan.model_dump_json(), asked))


@pytest.mark.parametrize("city", CITIES)
async def test_our_own_markdown_reads_back(city):
    plan = await planned(city, days=2, people=2, staying_at="the station")

    again = await checked(plan_markdown(plan))

    assert faults(again) == []
    assert [[(s.place_id, s.start) for s in day.stops] for day in again.days] == [
        [(s.place_id, s.start) for s in day.stops] for day in plan.days
    ]


async def test_a_checked_timetable_keeps_its_verdict_when_exported():
    plan = CheckedPlan(**dict(await checked("9:00-9:30 Kinkaku-ji\n12:00 Lunch", KYOTO)))

    assert plan.author == "other"
    assert faults(await checked(plan.model_dump_json())) == []
    assert faults(await checked(plan.model_dump_json(exclude={"repair"}))) == []


async def test_a_faulty_timetable_is_repaired_with_its_good_stops_kept():
    text = "9:00-10:00 Kinkaku-ji\n10:05 Fushimi Inari\n13:00 Moon Palace\n18:00 Ryoan-ji"
    faulty = await checked(text, KYOTO)

    repair = await plan_for(faulty.request, previous=faulty)

    assert (faulty.audit.verdict, repair.audit.verdict) == ("rejected", "incomplete")
    kept = {stop.name for stop in repair.days[0].stops}
    assert kept >= {"Kinkaku-ji", "Fushimi Inari Taisha", "Ryoan-ji"}


async def test_a_repair_reorders_a_day_sooner_than_lose_a_good_stop():
    text = "10:00 British Museum\n13:00 Lunch\n14:30 Tower of London\n17:00 Borough Market"
    faulty = await checked(text, "London on 9 January 2027")

    repair = await plan_for(faulty.request, previous=faulty)

    assert {"British Museum", "Tower of London"} <= {stop.name for stop in repair.days[0].stops}

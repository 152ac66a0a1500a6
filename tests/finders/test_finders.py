import datetime as dt
from decimal import Decimal

import pytest

from tests.guide.conftest import sources  # noqa: F401
from tests.guide.stand_ins import Raw
from tests.guide.test_store import OWN_LIST, overpass
from tests.guide.towns import TUESDAY, city, eatery, import_file, trip
from tests.sweep.pipeline import ask, plan_for
from tripwright.contracts.guide import GuideJob
from tripwright.contracts.jobs import FindJob, RecommendJob
from tripwright.contracts.money import Money
from tripwright.contracts.request import Stay
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError
from tripwright.serving.agent import Call, File, Turn
from tripwright.wiring import Resources
from tripwright_activity_finder.agent import create_agent as activity_finder
from tripwright_activity_finder.agent import manage_guide
from tripwright_activity_finder.sights import find
from tripwright_restaurant_finder.agent import create_agent as restaurant_finder

EXAMPLES = [
    pytest.param(finder, example, id=example)
    for finder in (activity_finder, restaurant_finder)
    for skill in finder(Resources()).skills
    for example in skill.examples
]


async def said(finder, text):
    call = Call(turns=[Turn(text=text)], today=TUESDAY)
    return (await finder(Resources()).converse(call)).text()


async def answer(job):
    return await ask(activity_finder(Resources()), job)


@pytest.mark.parametrize(("finder", "example"), EXAMPLES)
async def test_each_example_on_a_card_is_answered(finder, example):
    text = await said(finder, example)
    assert any(name in text for name in ("Kyoto", "London", "Barcelona", "Stockholm"))
    assert len(text.splitlines()) >= 8


async def test_plain_text_gets_a_ranked_list_with_prices_and_sources():
    text = await said(restaurant_finder, "Ramen in Kyoto")
    first = next(line for line in text.splitlines() if line.startswith("1. "))
    assert "ramen" in first.lower()
    assert "JPY" in first
    assert "OpenStreetMap" in text


async def test_plain_text_with_no_city_asks_for_one():
    with pytest.raises(NeedsAnswer):
        await said(activity_finder, "some temples please")


async def test_each_city_is_searched_for_its_own_days_with_rates_for_all():
    request = trip(
        "London",
        start_date=TUESDAY - dt.timedelta(1),
        days=2,
        onward=[Stay(destination=city("Paris"), days=1)],
        budget=Money(amount=Decimal(900), currency="CHF"),
    )
    found = await answer(FindJob(request=request))
    assert [each.city.name for each in found.cities] == ["London", "Paris"]
    assert "Louvre" not in [each.place.name for each in found.cities[1].candidates]
    assert found.rates.per_usd.keys() == {"USD", "GBP", "EUR", "CHF"}


async def test_what_cannot_be_used_is_said():
    request = trip("Kyoto", staying_at="Hotel Nowhere", other_interests=["bungee", "ninjas"])
    unplaced, unmet = (await answer(FindJob(request=request))).notes
    assert (unplaced.code, unplaced.fields["name"]) == ("guide.not_placed", "Hotel Nowhere")
    assert (unmet.code, unmet.fields) == ("interest.not_in_guide", {"interest": "bungee"})


async def test_rain_and_a_missing_source_reach_the_plan(sources, resources):  # noqa: F811
    sources.always["overpass"] = Raw(b"", 403)
    sources.forecast = {
        "time": [f"{TUESDAY}T15:00"],
        "precipitation": [4],
        "precipitation_probability": [95],
    }
    found = (await find(resources, Call(today=TUESDAY), FindJob(request=trip("Porto")))).data
    assert found.cities[0].wet_hours == {TUESDAY: [14]}
    assert "Open-Meteo" in [credit.publisher for credit in found.credits]
    assert "OpenStreetMap did not answer" in found.notes[0].text


async def test_a_city_with_no_eateries_gets_meals_of_ones_own_choice():
    await import_file("mine.csv", OWN_LIST.replace(b"restaurant", b"garden"), "Porto")
    plan = await plan_for(trip("Porto"))
    assert plan.audit.verdict == "approved"
    assert {stop.place_id for stop in plan.days[0].stops if stop.kind == "meal"} == {None}
    assert "guide.no_suitable_eatery" in [each.code for each in plan.assumptions]


async def test_a_city_with_no_sights_says_so_and_still_has_its_eateries():
    await import_file("osm.json", overpass(eatery(1, "Adega Azul")), "Porto")
    with pytest.raises(CannotBeDone, match="no sights yet"):
        await plan_for(trip("Porto"))
    assert "Adega Azul" in await said(restaurant_finder, "Dinner in Porto")


async def test_a_recommendation_starts_with_the_icon_and_never_repeats_itself():
    skip = []
    with pytest.raises(CannotBeDone, match="no further sight"):
        while len(skip) < 100:
            pick = await answer(RecommendJob(request=trip("Stockholm"), skip=skip))
            skip.append(pick.place.id)
    assert "vasa" in skip[0]
    assert len(set(skip)) == len(skip) > 35


async def test_a_recommendation_follows_an_interest():
    pick = await answer(RecommendJob(request=trip("Stockholm", interests=["garden"])))
    assert "garden" in pick.place.categories
    assert "gardens" in pick.why


@pytest.mark.parametrize(("day", "time"), [(0, "closed on your dates"), (1, "09:00 on Wednesday")])
async def test_the_best_time_is_one_at_which_it_is_open(day, time):
    request = trip("Paris", must_see=["Louvre"], start_date=TUESDAY + dt.timedelta(day))
    assert time in (await answer(RecommendJob(request=request))).best_time


async def test_on_a_shared_server_only_editors_change_the_guide(resources, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_GUIDE_EDITORS", "ana, ben")
    turns = [Turn(files=[File("mine.csv", "text/csv", OWN_LIST)])]
    job = GuideJob(action="import", city="Porto")
    with pytest.raises(TripwrightError, match="TRIPWRIGHT_GUIDE_EDITORS"):
        await manage_guide(resources, Call(turns=turns, owner="cleo"), job)
    assert "Porto" not in (await manage_guide(resources, Call(owner="cleo"), GuideJob())).text()
    assert (
        await manage_guide(resources, Call(turns=turns, owner="ben"), job)
    ).data.change.added_sights == 1


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (GuideJob(action="update"), "Name the city"),
        (GuideJob(action="import", city="Porto"), "Attach"),
    ],
)
async def test_an_incomplete_guide_job_says_what_it_lacks(job, message):
    with pytest.raises(TripwrightError, match=message):
        await answer(job)

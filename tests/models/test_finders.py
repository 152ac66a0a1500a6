import pytest

from tests.guide.towns import guide_to
from tests.models.stand_in import SUGGESTIONS, Grounded, Status
from tests.models.trips import (
    ANSWER,
    AUTOMATA,
    TEMPLES,
    found,
    names_in,
    no_model,
    request_for,
    stops_of,
)
from tests.sweep.pipeline import ask, plan_for
from tripwright.contracts.jobs import FindJob
from tripwright.render.markdown import plan_markdown
from tripwright.render.notes import note
from tripwright.wiring import Resources
from tripwright_activity_finder.agent import create_agent as activity_finder
from tripwright_restaurant_finder.agent import create_agent as restaurant_finder

UNMET = note("interest.not_in_guide", interest="automata")


def choosing(*places):
    def reply(data):
        ids = {each["name"]: each["id"] for each in data["places"]}
        chosen = [9999, -1, *(ids[place.name] for place in places)]
        return {"matches": [{"interest": "automata", "places": chosen}], "found": []}

    return reply


async def offers(text, finder=activity_finder):
    result = await ask(finder(Resources()), FindJob(request=request_for(text)))
    return result, {each.place.name: each for each in result.cities[0].candidates}


@pytest.mark.parametrize("finder", [activity_finder, restaurant_finder], ids=["sights", "eateries"])
async def test_a_place_for_an_unusual_interest_rises_and_none_is_removed(either, finder):
    with no_model():
        _, before = await offers(AUTOMATA, finder)
    last = list(before.values())[-1]
    either.script[finder(Resources()).name] = choosing(last.place)
    result, after = await offers(AUTOMATA, finder)
    assert after[last.place.name].matches == ["automata"]
    assert after.pop(last.place.name).score > before.pop(last.place.name).score
    assert after == before
    assert UNMET not in result.notes


async def test_the_model_cannot_offer_an_excluded_place(model):
    guide = guide_to("Kyoto")
    modern = next(place for place in guide.sights if "modern_art" in place.categories)
    model.script["activity_finder"] = choosing(modern)
    result, after = await offers(AUTOMATA)
    assert modern.name not in after
    assert UNMET in result.notes


async def test_usual_interests_need_no_call_and_search_is_off_unless_asked_for(either):
    await offers(TEMPLES)
    assert either.requests == []


async def test_only_gemini_searches(model, use):
    use(TRIPWRIGHT_SEARCH="1")
    await offers(AUTOMATA)
    assert model.agents == ["activity_finder"]


async def test_search_comes_first_and_is_shown_unaltered(searching):
    searching.script["sight_search"] = ANSWER
    searching.script["activity_finder"] = {"matches": [], "found": [found("Karakuri Cabinet")]}
    result, after = await offers(f"{AUTOMATA}, wheelchair")
    search, structure = searching.requests
    assert search.body["tools"] == [{"googleSearch": {}}]
    assert "responseSchema" not in search.body.get("generationConfig", {})
    assert "tools" not in structure.body
    assert not any(word in str(search.data) for word in ("wheelchair", "2027", "100"))

    (web,) = result.web
    assert web.answer == "\n".join(text for text, _ in ANSWER.lines)
    assert web.suggestions_html == SUGGESTIONS
    place = after["Karakuri Cabinet"].place
    assert (place.unverified, place.source) == (True, "https://karakuri.example/page")
    assert (place.price.amount, place.price.basis) == (800, "estimated")
    assert guide_to("Kyoto").find("Karakuri Cabinet") is None


@pytest.mark.parametrize(
    "claim",
    [
        found("Zenmai Parlour", passage=3),
        found("Zenmai Parlour"),
        found("Hall of Invention"),
        found("Karakuri Cabinet", passage=1),
        found("Karakuri Cabinet", lat=48.85, lon=2.35),
        found("Karakuri Cabinet", lat=135.769, lon=35.005),
        found("Karakuri Cabinet", category="ramen"),
        found("Karakuri Cabinet", category="modern_art"),
    ],
)
async def test_a_place_that_is_uncited_elsewhere_or_excluded_is_dropped(searching, claim):
    searching.script["sight_search"] = ANSWER
    searching.script["activity_finder"] = {"matches": [], "found": [claim]}
    _, after = await offers(AUTOMATA)
    assert searching.agents == ["sight_search", "activity_finder"]
    assert claim["name"] not in after


async def test_a_price_that_the_source_did_not_give_is_not_used(searching):
    searching.script["sight_search"] = ANSWER
    cheap = found("Karakuri Cabinet", price="¥100")
    searching.script["activity_finder"] = {"matches": [], "found": [cheap]}
    _, after = await offers(AUTOMATA)
    assert after["Karakuri Cabinet"].place.price.amount > 800


@pytest.mark.parametrize("reply", [Status(400), "From memory", Grounded([("Somewhere", None)])])
async def test_a_failed_or_unsourced_search_leaves_the_guides_places(searching, reply):
    with no_model():
        _, before = await offers(TEMPLES)
    searching.script["sight_search"] = reply
    result, after = await offers(TEMPLES)
    assert (after, result.web) == (before, [])
    assert result.notes[-1].text.endswith("so the web was not searched for sights.")


async def test_a_must_see_and_an_eatery_that_the_guide_lacks_pass_the_audit(searching):
    diner = found("Haguruma Diner", passage=1, category="ramen", price="¥900")
    searching.script |= {
        "sight_search": ANSWER,
        "activity_finder": {"matches": [], "found": [found("Karakuri Cabinet", interest="")]},
        "eatery_search": Grounded([("Haguruma Diner: ramen for ¥900.", "diner.example")]),
        "restaurant_finder": {"matches": [], "found": [diner]},
    }
    plan = await plan_for(request_for(f"{AUTOMATA}, must see Karakuri Cabinet"))
    assert plan.audit.verdict == "approved"
    assert plan.request.not_understood == []
    assert {"Karakuri Cabinet", "Haguruma Diner"} <= set(names_in(plan))
    assert "interest.not_in_guide" not in [each.code for each in plan.assumptions]
    marked = [s.name for s in stops_of(plan) if any("Unverified" in c.text for c in s.cautions)]
    assert sorted(marked) == ["Haguruma Diner", "Karakuri Cabinet"]
    text = plan_markdown(plan)
    assert "[Karakuri Cabinet](https://karakuri.example/page)" in text
    assert "## From the web (unverified)" in text
    assert "[ticket prices](https://www.google.com/search?q=ticket+prices)" in text

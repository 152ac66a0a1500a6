import pytest

from tests.critic.checking import TODAY, run
from tests.sweep.requests import CITIES
from tripwright.contracts.jobs import ReviewJob
from tripwright.contracts.recommendation import Recommendation
from tripwright.contracts.request import TripRequest
from tripwright.contracts.request_fields import fields_of
from tripwright.errors import NeedsAnswer, TripwrightError
from tripwright.serving.agent import Call, File, Turn
from tripwright.wiring import Resources
from tripwright_critic.agent import create_agent
from tripwright_critic.review import review as review_of

SKILLS = create_agent(Resources()).skills


async def reviewed(name, city="paris", claims=None, **wishes):
    request = TripRequest(**{"destination": CITIES[city], "start_date": "2027-04-07", **wishes})
    place = Resources().guides.load(request.destination).find(name).model_copy(update=claims)
    words = dict.fromkeys(["description", "category", "why", "best_time"], "")
    offered = Recommendation(city=city, name=place.name, minutes=60, place=place, **words)
    return (await run(ReviewJob(request=request, recommendation=offered))).data


async def said(text, *files):
    return await create_agent(Resources()).converse(
        Call(turns=[Turn(text=text, files=files)], today=TODAY)
    )


async def test_a_review_is_made_of_the_guides_facts():
    review = await reviewed("Louvre", claims={"fame": 5})

    assert (review.popularity, review.verdict, review.visitor_rating) == (10, "go", None)
    assert any("closed on Tuesday" in con for con in review.cons)
    assert any("EUR" in con for con in review.cons)
    assert any("indoors" in pro for pro in review.pros)


@pytest.mark.parametrize(
    ("wishes", "verdict", "words"),
    [
        ({"start_date": "2027-04-06"}, "go if it suits you", "next opens on Wednesday"),
        ({"exclusions": ["museum"]}, "skip", "You excluded museums"),
        ({"budget": {"amount": 5, "currency": "USD"}}, "skip", "more than your budget"),
    ],
)
async def test_the_verdict_is_for_this_traveller(wishes, verdict, words):
    review = await reviewed("Louvre", **wishes)

    assert review.verdict == verdict
    assert words in review.cons[0]


def test_a_review_reads_the_wishes_and_not_their_summary(resources):
    wishes = {"wheelchair": True, "exclusions": ["church"], "staying_at": "Marais"}
    request, blind, plain = (
        TripRequest(destination=CITIES["paris"], start_date="2027-04-07", **each)
        for each in (wishes, wishes, {})
    )
    vars(blind).update(fields_of([]))
    guide = resources.guides.load(request.destination)
    place = guide.find("Sacré-Cœur")

    assert review_of(place, guide, blind) == review_of(place, guide, request)
    assert review_of(place, guide, blind) != review_of(place, guide, plain)


async def test_alternatives_are_real_open_and_allowed():
    review = await reviewed("Louvre", start_date="2027-04-05", exclusions=["church"])

    places = [Resources().guides.load(CITIES["paris"]).find(name) for name in review.alternatives]
    assert [place.name for place in places] == review.alternatives
    assert len(set(review.alternatives) - {"Louvre", "Musée d'Orsay"}) == 3
    assert not any("church" in place.categories for place in places)


async def test_a_place_that_the_guide_lacks_is_not_reviewed():
    with pytest.raises(TripwrightError, match="Moon Palace is not in the guide"):
        await reviewed("Louvre", claims={"id": "x", "name": "Moon Palace"})


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("Is Nijo Castle in Kyoto worth it?", "Nijo Castle"),
        ("is the vasa museum any good", "Vasa Museum"),
        ("Should I visit the Pantheon in Rome on Sunday?", "Pantheon"),
        ("What do you think of the London Eye?", "London Eye"),
    ],
)
async def test_a_plain_question_gets_a_review(question, name):
    reply = await said(question)

    assert reply.data.recommendation.name == name
    assert "Popularity" in reply.text()


async def test_a_question_that_cannot_be_answered_says_why():
    with pytest.raises(NeedsAnswer, match="Which city"):
        await said("Is the Pantheon worth it?")
    with pytest.raises(TripwrightError, match="no place like"):
        await said("Is the Moon Palace in Kyoto worth it?")


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.id)
async def test_each_example_on_the_card_is_answered(skill):
    for example in skill.examples:
        reply = await said(example)

        assert reply.data.review if skill.id == "review" else reply.data.audit.findings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_an_attached_file_is_checked_against_the_message(encoding):
    content = "10:00 Louvre\n15:00 Sacré-Cœur".encode(encoding)
    reply = await said("Check this for Tuesday", File("day.txt", "text/plain", content))

    assert [stop.name for stop in reply.data.days[0].stops] == ["Louvre", "Sacré-Cœur"]
    assert "Louvre is closed on Tuesday" in reply.text()
    with pytest.raises(TripwrightError, match="not text"):
        await said("", File("day.png", "image/png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))


async def test_a_greeting_is_told_what_the_critic_does():
    assert "itinerary" in (await said("hello")).text

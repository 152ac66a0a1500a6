from decimal import Decimal

import pytest

from tests.models.stand_in import Status, english
from tests.models.trips import TEMPLES, TODAY, no_model, request_for
from tests.reading.corpus import cases
from tests.sweep.pipeline import ask, plan_for
from tripwright.contracts.dialogue import Answer
from tripwright.contracts.jobs import ProfileJob
from tripwright.contracts.money import Money
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.guide.store.known_names import starter_names
from tripwright.render.wishes import worded
from tripwright.wiring import Resources
from tripwright_profiler.agent import create_agent
from tripwright_profiler.languages import is_english


async def profile(model, text, reply, **fields):
    model.script["profiler"] = reply
    job = ProfileJob(text=text, today=TODAY, **fields)
    read = await ask(create_agent(Resources()), job)
    typed = [text, TEMPLES, *(answer.text for answer in job.answers)]
    assert all(wish.quote and wish.quote in "\n".join(typed) for wish in read.request.wishes)
    return read


async def read(model, text, reply, **fields):
    return (await profile(model, text, reply, **fields)).request


def money(amount, currency):
    return Money(amount=Decimal(amount), currency=currency)


async def test_spanish_is_read_and_the_reading_is_shown(either):
    request = await read(
        either,
        "Dos días en Barcelona el 6 de abril, 80 euros por persona, somos dos, sin museos, "
        "soy vegetariana",
        english(
            "es",
            "2 days in Barcelona on 6 April",
            "80 euros per person",
            "2 people",
            "no museums",
            "I am vegetarian",
        ),
    )
    assert (request.destination.name, str(request.start_date)) == ("Barcelona", "2027-04-06")
    assert (request.days, request.people, request.budget) == (2, 2, money(160, "EUR"))
    assert (request.exclusions, request.diet) == (["museum"], ["vegetarian"])
    assert (request.language, request.not_understood) == ("es", [])
    assert "no museums" in request.assumptions[-1].fields["english"]
    assert [
        wish.quote for wish in request.wishes if wish.kind in ("budget", "party", "exclusion")
    ] == ["somos dos", "80 euros", "sin museos"]


async def test_japanese_is_read_with_its_own_way_of_writing_sums(model):
    request = await read(
        model,
        "京都で１日、予算は1万5千円。お寺が好きです。美術館は無し。",
        english("ja", "1 day in Kyoto", "budget 15,000 yen", "I like temples", "no art museums"),
    )
    assert (request.destination.name, request.budget) == ("Kyoto", money(15000, "JPY"))
    assert (request.interests, request.exclusions) == (["temple"], ["art_museum"])


async def test_the_rules_misreading_of_a_foreign_word_does_not_stand(model):
    request = await read(
        model,
        "En dag i Stockholm med min man, inga museum",
        english("sv", "A day in Stockholm with my husband", "no museums"),
    )
    assert (request.exclusions, request.interests, request.people) == (["museum"], [], 2)


async def test_free_wording_is_read(model):
    text = "A day in Rome, my pins gave out years ago, no museums"
    assert not request_for(text).limited_walking
    request = await read(model, text, english("en", "A day in Rome", "not much walking", "museums"))
    assert (request.limited_walking, request.exclusions) == (True, ["museum"])
    assert request.not_understood == []


async def test_a_text_that_the_rules_read_whole_needs_no_call(model):
    assert await read(model, TEMPLES, Status(400)) == worded(request_for(TEMPLES))
    assert model.requests == []


@pytest.mark.parametrize(
    "claim",
    [
        "budget 100 yen",
        "budget $500",
        "no budget",
        "on 9 May",
        "5 days in Rome",
        "I love modern art",
        "no temples",
    ],
)
@pytest.mark.parametrize("language", ["en", "fr"])
async def test_what_is_plain_overrules_the_model(model, claim, language):
    text = f"{TEMPLES}, the usual rigmarole"
    request = await read(model, text, english(language, *[claim] * 4))
    plain = {"destination", "start_date", "days", "budget", "exclusions", "interests", "language"}
    assert request.model_dump(include=plain) == request_for(text).model_dump(include=plain)


async def test_what_is_plain_in_a_foreign_text_overrules_the_model(model):
    request = await read(
        model,
        "Je veux aller à Kyoto le 2027-04-06, nous avons $100 pour la journée, pas de shopping",
        english("fr", "Rome on 2027-05-06", "budget 100 yen", "no parks but lots of shopping"),
    )
    assert (request.destination.name, str(request.start_date)) == ("Kyoto", "2027-04-06")
    assert (request.budget, request.interests) == (money(100, "USD"), [])
    assert "shopping" in request.exclusions


async def test_a_plain_refusal_of_a_famous_place_stands_in_a_foreign_text(model):
    request = await read(
        model,
        "Un día en París con mi marido, no Louvre",
        english("es", "A day in Paris with my husband", "no parks but see the Louvre"),
    )
    assert (request.avoid, request.must_see) == (["Louvre"], [])


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("A day in Rome, the usual rigmarole", "en"),
        ("Un jour à Rome, je paie en euros", "fr"),
        ("Un jour à Rome, nous sommes dans le bus 64", "fr"),
    ],
)
@pytest.mark.parametrize("claim", ["budget 64 euros", "budget 64", "two hundred dollars, temples"])
async def test_a_budget_that_nobody_gave_is_not_added(model, text, language, claim):
    request = await read(model, text, english(language, "A day in Rome", claim))
    assert request.budget is None
    assert request.not_understood


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("A day in London, no wax museums", english("en", "A day in London", "I like museums")),
        ("A day in London, no wax museums", english("en", "A day in London", "please")),
        ("A day in London, no wax museums", english("en", "A day in London")),
        ("Un jour à Londres, pas de musées", english("fr", "A day in London", "I like museums")),
        ("Un jour à Londres, pas de musées", english("fr", "A day in London", "please")),
        ("Un jour à Londres, pas de musées", english("fr", "A day in London")),
    ],
)
async def test_a_wish_is_neither_reversed_nor_lost(model, text, reply):
    request = await read(model, text, reply)
    assert request.interests == []
    assert any("mus" in each.text for each in request.not_understood)


@pytest.mark.parametrize("claim", ["I love art museums", "must see the Louvre"])
async def test_the_model_cannot_make_an_exception_to_an_exclusion(model, claim):
    text = "A day in Paris, no museums, the usual rigmarole"
    request = await read(model, text, english("en", "A day in Paris", "no museums", claim))
    assert (request.exclusions, request.interests, request.must_see) == (["museum"], [], [])


async def test_a_question_is_still_asked_and_its_answer_heard(model):
    text, reply = "Deux jours au Japon, sans musées", english("fr", "2 days in Japan", "no museums")
    with pytest.raises(NeedsAnswer, match="Which city in Japan"):
        await read(model, text, reply)
    request = await read(model, text, reply, answers=[Answer(text="Kyoto")])
    assert (request.destination.name, request.days, request.exclusions) == ("Kyoto", 2, ["museum"])


async def test_a_limit_is_enforced_on_the_traveller_and_not_for_the_model(model):
    text = "Rome, the usual rigmarole"
    assert (await read(model, text, english("en", "Rome", "30 days"))).days == 1
    with pytest.raises(CannotBeDone, match="30 days"):
        await read(model, "Rome pour 30 jours", english("fr", "Rome for 30 days"))


@pytest.mark.parametrize("reply", [Status(400), "gibberish", english("???", "x", "y")])
async def test_a_failure_leaves_the_rules_reading_and_says_so(model, reply):
    text = "A day in Rome for 50 euros, the usual rigmarole"
    request, ruled = await read(model, text, reply), worded(request_for(text))
    assert request.assumptions[-1].text.endswith("so the rules alone read the request.")
    assert request.model_copy(update={"assumptions": request.assumptions[:-1]}) == ruled


def test_english_is_told_from_other_languages_without_a_model():
    texts = [text for text, _ in cases()]
    assert sum(is_english(text, starter_names()) for text in texts) >= 0.9 * len(texts)
    foreign = ["Zwei Tage in Rom", "Annule", "Un week-end à Paris, pas de shopping", "京都で1日"]
    assert [text for text in foreign if is_english(text, starter_names())] == []


@pytest.fixture
async def plan(model):
    with no_model():
        return await plan_for(request_for(TEMPLES))


async def test_an_edit_in_another_language_is_read(model, plan):
    name = plan.days[0].stops[0].name
    edited = await profile(
        model,
        f"Enlève {name}, et nous avons seulement 70 dollars",
        english("fr", f"drop {name}", "make it 70 dollars"),
        plan=plan,
    )
    assert (edited.request.avoid, edited.request.budget) == ([name], money(70, "USD"))
    assert edited.edit is not None


@pytest.mark.parametrize("claim", ["make it 500", "make it $500", "no budget", "add parks"])
async def test_an_edit_keeps_what_the_rules_read_and_gains_no_budget(model, plan, claim):
    text = "no shopping, the usual rigmarole"
    edited = await profile(model, text, english("en", "I love shopping", claim), plan=plan)
    assert edited.request.budget == plan.request.budget
    assert "shopping" in edited.request.exclusions


async def test_a_plain_edit_needs_no_call(model, plan):
    edited = await profile(model, "make it $70", Status(400), plan=plan)
    assert (edited.request.budget, model.requests) == (money(70, "USD"), [])

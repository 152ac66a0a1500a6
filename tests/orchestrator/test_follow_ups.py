"""What a traveller says after a plan, from their words to the saved version."""

import pytest

from benchmarks.follow_ups.checks import faults
from tests.orchestrator.talk import Talk
from tripwright.contracts.orchestration import AskPlan, EditPlan
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright_orchestrator.plan_store import Subject

BORGHESE, VATICAN = "Borghese Gallery", "Vatican Museums and Sistine Chapel"
ALTERNATIVES = "what else could we do instead of the Borghese?"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("talk")


@pytest.fixture
def rome(home):
    return Talk.about("rome", home)


def names(plan):
    return [stop.name for day in plan.days for stop in day.stops]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("is there anything I need to book?", [BORGHESE, "Colosseum", "https://"]),
        ("why isn't the Appian Way in there?", ["Add Appian Way", "displaces"]),
        ("how do I get from Termini to the Vatican?", ["Roma Termini", VATICAN, " min "]),
        ("how much walking is there on Tuesday?", ["4.0 km", "Tuesday 13 April"]),
        ("which morning do we see a church?", ["Santa Maria Maggiore", "Wednesday 14 April"]),
        (ALTERNATIVES, ["\n1. ", "\n2. ", "\n3. "]),
    ],
)
async def test_a_question_is_answered_and_changes_nothing(rome, text, said):
    before = rome.plan
    answer = (await rome.say(text)).data.answer
    assert [words for words in said if words not in answer] == []
    assert rome.plan == before


@pytest.mark.parametrize(
    ("plan", "at", "text", "checks"),
    [
        (
            "rome",
            None,
            "it's 2pm on Monday and I'm running late, we only just got out of the Vatican",
            [{"resumes": "14:00", "day": 1}, {"done": VATICAN}, {"has": "St Peter's Basilica"}],
        ),
        ("rome", None, "The Borghese is sold out", [{"gone": BORGHESE}]),
        (
            "rome",
            "2027-04-12T14:30",
            "it's pouring",
            [{"indoors": 1, "from": "14:30"}, {"has": "Trevi Fountain"}],
        ),
        (
            "kyoto",
            None,
            "too many temples",
            [{"fewer": "temple"}, {"has": "Kinkaku-ji"}, {"has": "Kiyomizu-dera"}],
        ),
        (
            "kyoto",
            None,
            "move Fushimi Inari to 6:30am",
            [{"has": "Fushimi Inari Taisha", "at": "06:30"}],
        ),
        (
            "rome",
            None,
            "we have dinner with friends on Monday at 8 at Pierluigi",
            [{"own": "Pierluigi", "day": 1, "at": "20:00"}, {"gone": "Armando al Pantheon"}],
        ),
        ("kyoto", None, "less travel", [{"less": "travel"}]),
        ("paris", None, "only an hour at the Louvre", [{"length": "Louvre", "minutes": 60}]),
        (
            "kyoto",
            None,
            "we need to leave by 3pm on the last day",
            [
                {"ends_by": "15:00", "day": 3},
                {"has": "Fushimi Inari Taisha"},
                {"has": "Gion and Hanamikoji Street"},
            ],
        ),
    ],
)
async def test_a_change_does_what_was_meant(home, plan, at, text, checks):
    talk = Talk.about(plan, home, at)
    old = talk.plan
    await talk.say(text)
    guide = talk.resources.guides.load(old.request.destination)
    assert talk.plan.version == old.version + 1
    assert faults(checks, old, talk.plan, guide) == []


async def test_a_sold_out_place_is_replaced_and_stays_out(rome):
    stops = len(names(rome.plan))
    await rome.say("The Borghese is sold out")
    assert len(names(rome.plan)) == stops
    await rome.say("more art galleries")
    assert BORGHESE not in names(rome.plan)


@pytest.mark.parametrize(
    "choice", ["2", "the second one", "ok let's go with number 2", "#2 please"]
)
async def test_an_option_is_chosen_by_its_number(rome, choice):
    second = (await rome.say(ALTERNATIVES)).data.options[1]
    await rome.say("how much is the Colosseum?")
    await rome.say(choice)
    assert BORGHESE not in names(rome.plan)
    assert rome.plan.days[1].stops[0].name in second.text.text


async def test_a_number_that_picks_nothing_changes_nothing(rome):
    await rome.say(ALTERNATIVES)
    with pytest.raises(CannotBeDone, match="only 3 options"):
        await rome.say("4")
    await rome.say("drop the Trevi Fountain")
    with pytest.raises(CannotBeDone, match="has changed since"):
        await rome.say("1")
    assert BORGHESE in names(rome.plan)


async def test_a_lone_option_is_taken_by_a_yes_and_not_by_thanks(rome):
    await rome.say("why isn't the Appian Way in there?")
    await rome.say("great, thanks")
    assert "Appian Way" not in names(rome.plan)
    await rome.say("yes, add it")
    assert "Appian Way" in names(rome.plan)


@pytest.mark.parametrize("text", ["drop the Pantheon", "undo", "1", "make it 5 days in Paris"])
async def test_ask_changes_nothing_whatever_it_is_told(rome, text):
    await rome.say(ALTERNATIVES)
    before = rome.plan
    job = AskPlan(plan_id=before.id, text=text)
    assert (await rome.run(rome.conversation.follow_ups.ask, rome.call(), job)).data.answer
    assert rome.plan == before


async def test_a_change_and_a_question_in_one_message_get_both(rome):
    job = EditPlan(plan_id=rome.plan.id, text="Drop the Pantheon. What do I need to book?")
    reply = await rome.run(rome.conversation.follow_ups.edit, rome.call(), job)
    assert "Pantheon" not in names(rome.plan)
    assert "Colosseum" in reply.data.answer
    assert "- Pantheon" not in reply.data.answer


async def test_an_empty_question_is_an_error(rome):
    job = AskPlan(plan_id=rome.plan.id, text=" ")
    with pytest.raises(TripwrightError, match="what you would like to know"):
        await rome.run(rome.conversation.follow_ups.ask, rome.call(), job)


async def test_with_no_plan_there_is_nothing_to_undo(rome):
    rome.store.set_subject(rome.call(), Subject())
    with pytest.raises(CannotBeDone, match="nothing to undo"):
        await rome.say("Undo")


@pytest.mark.parametrize(
    ("plan", "text", "said"),
    [
        (
            "rome",
            "someone told me the vatican museums are closed mondays, is that right",
            "is open",
        ),
        ("london", "total walking over the weekend?", "on this trip"),
        ("paris", "how much walking over the weekend?", "Sunday 6 June"),
        ("london", "what should i pack for mid september", "cannot answer"),
    ],
)
async def test_a_day_in_a_question_is_only_what_it_asks_about(home, plan, text, said):
    assert said in (await Talk.about(plan, home).say(text)).data.answer


async def test_a_day_may_be_called_after_one_of_its_stops(home):
    talk = Talk.about("kyoto", home)
    await talk.say("My sister loved the monkey park. Please add it to the Arashiyama day.")
    assert "Iwatayama Monkey Park" in [stop.name for stop in talk.plan.days[0].stops]


async def test_a_day_outside_the_trip_is_said_to_be_so(rome):
    answer = (await rome.say("how much walking is there on Friday?")).data.answer
    assert "no such day" in answer
    assert "Monday 12 April" in answer


async def test_more_trials_than_the_limit_are_refused(rome):
    sights = [s.name for day in rome.plan.days for s in day.stops if s.kind == "sight"]
    questions = " ".join(f"Why is {name} in the plan?" for name in sights[:12])
    with pytest.raises(TripwrightError, match="at most 8"):
        await rome.say(questions)
    both = (await rome.say(f"Drop Tiber Island. {questions}")).data
    assert ("at most 8" in both.answer, both.version) == (True, 2)

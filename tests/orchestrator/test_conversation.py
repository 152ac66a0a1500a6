import pytest

from tests.agents import Rpc, all_agents, data_of, state_of, text_of
from tests.reading import corpus
from tripwright.intents import request_beside_a_file
from tripwright.serving.agent import File, Turn
from tripwright_orchestrator.plan_store import Subject
from tripwright_orchestrator.routing import route, takes_as_answer

TODAY = {"today": "2027-01-10"}


class Conversation:
    def __init__(self, rpc):
        self.rpc, self.context = rpc, ""

    def say(self, content):
        self.task = self.rpc.send(content, contextId=self.context, metadata=TODAY)
        self.context = self.task["contextId"]
        assert state_of(self.task) == "completed", text_of(self.task)
        return data_of(self.task)


def names(plan):
    return [stop["name"] for day in plan["days"] for stop in day["stops"]]


def test_edits_change_little_last_and_can_be_undone(rpc):
    talk = Conversation(rpc)
    first = talk.say("2 days in Kyoto from 6 April 2027, castles and temples")
    swapped = talk.say("swap the second lunch for something cheaper")
    assert swapped["days"][0] == first["days"][0]
    assert len(set(names(first)) - set(names(swapped))) == 1
    assert (swapped["id"], swapped["version"]) == (first["id"], 2)
    assert any("replaces" in change for change in swapped["changes"])

    assert "Nijo Castle" in names(swapped)
    dropped = talk.say("drop Nijo Castle")
    cheaper = talk.say("make it $70")
    assert "Nijo Castle" not in names(dropped) + names(cheaper)
    assert float(cheaper["total"]["usd"]["amount"]) <= 70

    assert talk.say("undo")["days"] == dropped["days"]
    assert talk.say("undo")["days"] == swapped["days"]
    assert (
        talk.say({"skill": "show", "plan_id": first["id"], "version": 1})["days"] == first["days"]
    )


def test_two_conversations_never_mix_and_a_new_trip_is_a_new_plan(rpc):
    one, other = Conversation(rpc), Conversation(rpc)
    rome, paris = (
        one.say("A day in Rome on 7 April 2027"),
        other.say("A day in Paris on 7 April 2027"),
    )
    assert one.say("make it €80")["id"] == rome["id"]
    assert other.say({"skill": "show", "plan_id": paris["id"]})["version"] == 1
    new = one.say("barcelona sat+sun, €60/day, veggie")
    assert (new["version"], new["request"]["destination"]["name"]) == (1, "Barcelona")
    assert new["id"] != rome["id"]


def test_a_faulty_timetable_gets_findings_and_a_saved_repair(rpc):
    talk = Conversation(rpc)
    checked = talk.say(
        "Check this for Paris on Tuesday 6 April 2027:\n"
        "09:00-12:00 Louvre\n12:05-14:00 Eiffel Tower\n15:00-17:00 Musée d'Orsay"
    )
    assert {"open", "legs"} <= {finding["rule"] for finding in checked["audit"]["findings"]}
    repair = checked["repair"]
    assert repair["audit"]["verdict"] == "approved"
    assert "Eiffel Tower" in names(repair)
    assert not any("Louvre" in name for name in names(repair))
    assert talk.say({"skill": "show", "plan_id": repair["id"]})["days"] == repair["days"]


def test_the_front_desk_recommends_another_and_plans_around_it(rpc):
    talk = Conversation(rpc)
    first = talk.say("I want to visit an attraction in Stockholm")
    assert 1 <= first["review"]["popularity"] <= 10
    second = talk.say("something else")["recommendation"]["name"]
    assert second != first["recommendation"]["name"]
    plan = talk.say("plan a day around it on 10 June 2027 for two people")
    assert second in names(plan)
    assert (plan["days"][0]["date"], plan["request"]["people"]) == ("2027-06-10", 2)


def test_the_buttons_of_a_recommendation_need_no_words(rpc):
    talk = Conversation(rpc)
    first = talk.say("I want to visit an attraction in Rome on 7 April 2027")["recommendation"]
    second = talk.say({"skill": "recommend", "another": True})["recommendation"]["name"]
    assert second != first["name"]
    assert second in names(talk.say({"skill": "plan", "around_recommendation": True}))
    afresh = rpc.send({"skill": "recommend", "another": True})
    assert "not about a recommendation" in text_of(afresh)


def test_a_follow_up_to_the_front_desk_may_add_a_wish(rpc):
    talk = Conversation(rpc)
    talk.say("I want to visit an attraction in London on 7 April 2027, no churches")
    park = talk.say("how about a park?")["recommendation"]
    assert (park["city"], park["category"]) == ("London", "park")
    plan = talk.say("plan a day around it")
    assert park["name"] in names(plan)
    assert (plan["request"]["exclusions"], plan["request"]["not_understood"]) == (["church"], [])


def test_plans_and_conversations_belong_to_their_owner(tmp_path):
    tokens = {"ana": "a" * 20, "ben": "b" * 20}
    listed = ",".join(f"{name}:{token}" for name, token in tokens.items())
    with all_agents(tmp_path, TRIPWRIGHT_TOKENS=listed) as agents:
        ana, ben = (Rpc(agents.url, token) for token in tokens.values())
        talk = Conversation(ana)
        plan = talk.say("A day in Rome on 7 April 2027")
        assert data_of(ben.send({"skill": "plans"})) == {"plans": []}
        for job in ({"skill": "show"}, {"skill": "edit", "text": "undo"}):
            assert "no saved plan" in text_of(ben.send(job | {"plan_id": plan["id"]}))
        assert state_of(ben.send("make it €50", contextId=talk.context)) == "input_required"
        assert "Rome" not in agents.supervisor.log
        assert tokens["ana"] not in agents.supervisor.log


ROUTES = {
    "greet": ["hi", "Hello, what can you do?", "help", "good morning!", ""],
    "thank": ["Thanks!", "great, thank you"],
    "plan": [
        "Hi, a day in Kyoto please",
        "Rome for 3 days, total expenses under $500",
        "Paris, we paid for Louvre tickets at 10am",
        "London tomorrow, check in at 3pm",
        "Recommend an itinerary for two days in Rome",
        "100 euros in Rome",
        "Kyoto\narrive 09:00\nleave 17:00",
        "Paris with a Muslim convert, halal food",
        "A day in London, I hear it claims the best curry",
        "London on Friday, the Royal Exchange is a must",
        "Rome, 3 days\nDay 1: Vatican\nDay 2: ancient stuff\nDay 3: relaxed",
        "2 days in Paris\nMorning: museums\nAfternoon: parks\nEvening: jazz",
        "Barcelona cruise stop\n08:00 ship docks at Moll Adossat\n16:30 all aboard",
        "Paris\nArrive 10:30 Gare du Nord\nLunch: 1pm Le Procope\nLeave 18:00 from Orly",
    ],
    "check": [
        "Can you check this itinerary? Louvre at 9",
        "Day 1\n- 09:00 Louvre\n- 1pm lunch\n- **15:00** Orsay",
        "9h00 – Kinkaku-ji\n10h30 – Ryōan-ji\n14h – Kiyomizu-dera",
        '{"format": 1, "days": []}',
        "Enjoy!\n\nBegin at the Vasa at nine. At 11 see Skansen. Be in Gamla Stan by two.",
        "| | Thu |\n|-|-|\n| Morning | Louvre |\n| Lunch | Angelina |\n| Evening | Polidor |",
        "**Morning**\nColosseum\n**Lunch**\nRoscioli\n**Afternoon**\nPantheon\nExpenses: €90",
        "Some advice on flights. " * 200 + "\nMorning: Louvre\nLunch: Angelina\nEvening: Polidor",
    ],
    "treasurer": [
        "Convert 1,250 USD to INR by bank transfer",
        "how much is $20 in yen?",
        "100 usd to eur",
        "2027-04-06, amount: 3000 yen, lunch with a client",
        "can you reimburse me $20 for lunch?",
        "list my expenses over $50",
        "what did I spend in April?",
        "I spent 12 euros on a taxi yesterday",
    ],
    "list": ["show my plans", "saved trips"],
    "show": ["open plan k3v7q2ab"],
    "recommend": ["I want to visit an attraction in Stockholm", "recommend a museum in Rome"],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, intent) for intent, texts in ROUTES.items() for text in texts]
)
def test_plain_words_are_routed(text, intent):
    assert route(Turn(text), Subject()).name == intent


@pytest.mark.parametrize(
    "text",
    [
        "undo",
        "make it $70",
        "actually it's on the Monday",
        "exchange lunch for ramen",
        "something else for dinner",
        "lunch at 1\ndinner at 8\nmove the Louvre to 10am",
    ],
)
def test_a_follow_up_is_a_change_to_the_plan(text):
    assert route(Turn(text), Subject(plan_id="abc")).name == "edit"


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("2027-04-06, 3000 yen, lunch with the export manager", True),
        ("I spent 12 euros on a taxi", True),
        ("What is the exchange rate from GBP to EUR?", False),
        ("set my expense cap to 50 EUR", False),
        ("Plan a day in Rome", False),
    ],
)
def test_a_new_subject_is_no_answer_to_a_question_about_a_claim(text, answers):
    assert takes_as_answer(Turn("reimburse me"), Turn(text)) is answers


def test_an_attached_file_is_checked_unless_it_is_for_the_treasurer():
    files = [File("a.txt", "text/plain", b"")]
    assert route(Turn("", files=files), Subject()).name == "check"
    assert route(Turn("attach this receipt to claim 3", files=files), Subject()).name == "treasurer"


@pytest.mark.parametrize(
    ("name", "text", "intent"),
    [
        ("trip.ics", "import this", "check"),
        ("TRIP.XLSX", "import this", "check"),
        ("trip.xlsx", "we paid for the Louvre already", "check"),
        ("trip.csv", "check this plan and its expenses", "check"),
        ("april.csv", "import this", "treasurer"),
        ("bill.xlsx", "attach this receipt to claim 3", "treasurer"),
    ],
)
def test_a_calendar_or_a_workbook_is_an_itinerary(name, text, intent):
    turn = Turn(text, files=[File(name, "", b"")])
    assert {route(turn, each).name for each in (Subject(), Subject(plan_id="abc"))} == {intent}


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("Check this please", ""),
        ("Hi, can you check my itinerary for Paris on Tuesday?", "for Paris on Tuesday?"),
        ("Does this plan work? Two of us, €150", "Two of us, €150"),
        ("Check in is at 3pm", "Check in is at 3pm"),
        ("Rome, vegetarian", "Rome, vegetarian"),
    ],
)
def test_beside_a_file_asking_for_the_check_is_no_wish(text, wishes):
    assert request_beside_a_file(text) == wishes


def test_no_labelled_request_is_taken_for_an_itinerary():
    files = [corpus.CORPUS, *corpus.CORPUS.with_name("tuning").glob("*.txt")]
    texts = [text for file in files for text, _ in corpus.cases(file) if "\n" in text]
    assert len(texts) > 50
    assert [text for text in texts if route(Turn(text), Subject()).name == "check"] == []


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Does our ticket work for the Forum too?", "edit"),
        ("is this plan realistic with a toddler?", "edit"),
        ("can you check whether this is open on Monday", "edit"),
        ("we spent too long at the Vatican and it's 2 now", "edit"),
        ("we paid for the Colosseum already", "edit"),
        ("what are the entry fees on day 2?", "edit"),
        ("recommend somewhere to eat near the Pantheon", "edit"),
        ("suggest something for Tuesday evening", "edit"),
        ("is there one thing we should book?", "edit"),
        ("plan the rest of today around the Borghese", "edit"),
        ("plan something for Tuesday", "edit"),
        ("undo", "edit"),
        ("Make please new plan from 14:30", "edit"),
        ("give me a new plan for today", "edit"),
        ("show me the whole plan", "show"),
        ("we spent 45 euros on a taxi", "treasurer"),
        ("I paid 12 for lunch", "treasurer"),
        ("what are the fees?", "treasurer"),
        ("recommend an attraction in Stockholm", "recommend"),
        ("plan a weekend in Paris", "plan"),
        ("Check this plan: 09:00 Louvre", "check"),
        ("does this work? 09:00 Louvre, 12:00 Orsay", "check"),
    ],
)
def test_beside_a_plan_only_what_plainly_starts_something_else_leaves_it(text, intent):
    assert route(Turn(text), Subject(plan_id="abc")).name == intent

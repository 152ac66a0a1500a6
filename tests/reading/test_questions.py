import jsonschema
import pytest

from tests.reading import corpus
from tripwright.contracts.dialogue import Answer
from tripwright.errors import CannotBeDone, NeedsAnswer


def read(text, *replies):
    answers = [Answer(values=each) if type(each) is dict else Answer(text=each) for each in replies]
    return corpus.read(text, answers)


def unquoted(request):
    return request.model_dump_json(exclude={"wishes": {"__all__": {"quote"}}})


def question(text, *replies):
    with pytest.raises(NeedsAnswer) as stop:
        read(text, *replies)
    return stop.value.question


@pytest.mark.parametrize(
    "text",
    [
        "Japan",
        "2 days in Texas",
        "Springfield",
        "Rome or Paris",
        "Rome 03/04",
        "Rome on Monday 3 March",
        "Rome for 3 days, 5-9 March",
        "London, 900 kr",
        "Rome, €30 for food and €20 for sights",
        "Rome and Florence in a day",
        "Rome, I love churches, no churches",
        "Paris, see the Louvre, skip the Louvre",
    ],
)
def test_every_option_settles_its_question_by_text_number_or_form(text):
    asked = question(text)
    (field,) = asked.form["required"]
    jsonschema.Draft202012Validator.check_schema(asked.form)
    results = [read(text, option) for option in asked.options]
    assert len(set(map(unquoted, results))) == len(asked.options) > 1
    assert not any(each.not_understood for each in results)
    assert read(text, {field: asked.options[1]}) == results[1]
    by_number = read(text, "2")
    assert "2" in [wish.quote for wish in by_number.wishes]
    assert unquoted(by_number) == unquoted(results[1])


def test_the_form_holds_what_is_known():
    fields = question("Italy for 3 days from 5 May, 2 people, €100 each").form["properties"]
    defaults = {name: field.get("default") for name, field in fields.items()}
    assert defaults == {
        "destination": None,
        "start_date": "2027-05-05",
        "days": 3,
        "people": 2,
        "budget": "200 EUR",
    }


def test_the_form_can_correct_other_facts_and_unchanged_guesses_stay_guesses():
    values = {"destination": "Kyoto", "days": 3.0, "people": 1.0, "budget": "20000 yen"}
    request = read("Japan", values)
    assert (request.destination.name, request.days, request.budget.amount) == ("Kyoto", 3, 20000)
    assert "party.one_adult" in [each.code for each in request.assumptions]
    assert [wish.quote for wish in request.wishes] == ["Kyoto", "3", "20000 yen"]


@pytest.mark.parametrize("reply", ["Missouri", "MO", "the one in Missouri", "Springfield, MO"])
def test_a_namesake_is_picked_by_its_state(reply):
    assert read("Springfield", reply).destination.region == "Missouri"


def test_an_answer_may_add_wishes():
    request = read("Japan, temples", "kyoto please, 2 days, we're vegan")
    assert (request.days, request.diet, request.interests) == (2, ["vegan"], ["temple"])


def test_a_useless_answer_is_asked_again():
    assert question("Plan a trip", "dunno").form["required"] == ["destination"]
    assert read("Plan a trip", "dunno", "Lisbon").destination.name == "Lisbon"


def test_questions_come_one_at_a_time():
    assert "03/04" in question("Springfield on 03/04", "1").question
    assert read("Springfield on 03/04", "1", "April").start_date.isoformat() == "2027-04-03"


def test_naming_one_namesake_keeps_the_other_cities():
    request = read("Lisbon and Cordoba, 4 days", "Córdoba, Spain")
    assert [city.country for city in request.destinations] == ["PT", "ES"]


def test_choosing_the_shorter_length_keeps_the_first_day():
    request = read("Rome for 3 days, 5-9 March", "3")
    assert (request.start_date.isoformat(), request.days) == ("2027-03-05", 3)


@pytest.mark.parametrize("reply", ["2", "Spain", "the Spanish one, Córdoba, Spain"])
def test_a_namesake_keeps_its_share_of_the_days(reply):
    text = "1 day in Lisbon and 3 days in Cordoba"
    spanish = question(text).options.index("Córdoba, Spain") + 1
    request = read(text, str(spanish) if reply == "2" else reply)
    assert (request.destinations[1].country, request.city_of_day) == ("ES", [0, 1, 1, 1])


def test_a_state_picks_one_of_two_cities():
    assert [city.name for city in read("Rome or Austin", "TX").destinations] == ["Austin"]


@pytest.mark.parametrize(("reply", "liked"), [("yes", ["church"]), ("No", [])])
def test_yes_or_no_settles_whether_a_thing_is_wanted(reply, liked):
    request = read("Rome, I love churches, no churches", reply)
    assert (request.interests, bool(request.exclusions)) == (liked, not liked)


@pytest.mark.parametrize(
    ("field", "code"), [("days", "too_many_days"), ("people", "too_many_people")]
)
def test_a_forms_number_is_held_to_the_limits(field, code):
    with pytest.raises(CannotBeDone) as stop:
        read("Japan", {"destination": "Kyoto", field: 500})
    assert stop.value.reason.code == f"refusal.{code}"


@pytest.mark.parametrize("field", ["destination", "budget"])
def test_what_a_field_holds_is_listed_just_as_it_was_typed(field):
    request = read("Rome 03/04", {"start_date": "1", field: "dunno"})
    assert [each.text for each in request.not_understood] == ["dunno"]


@pytest.mark.parametrize(("reply", "total"), [("about 300", 300), ("1,500", 1500), ("2k", 2000)])
def test_a_bare_figure_answers_a_question_about_the_budget(reply, total):
    assert read("Rome, €30 for food and €20 for sights", reply).budget.amount == total


@pytest.mark.parametrize("values", [{"budget": "nice"}, {"days": "Italy"}, {"people": "Ely"}])
def test_a_word_in_another_field_does_not_move_the_trip(values):
    assert read("Japan", {"destination": "Kyoto"} | values).destination.name == "Kyoto"


def test_an_unknown_city_is_named_whatever_else_the_form_holds():
    asked = question("Plan a trip", {"destination": "Xyzzyton", "budget": "200 EUR"})
    assert "Xyzzyton" in asked.question

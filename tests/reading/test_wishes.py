"""What is read becomes wishes, each with the traveller's own words."""

from contextlib import suppress

import pytest

from tests.reading.corpus import TODAY, cases, read
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.guide.store.known_names import CityNames, KnownNames
from tripwright.reading import read_request
from tripwright.text.dates import find_dates


def test_every_wish_of_the_corpus_quotes_its_text():
    quotes = []
    for text, _ in cases():
        with suppress(NeedsAnswer, CannotBeDone):
            quotes += [(wish.kind, wish.quote, text) for wish in read(text).wishes]
    assert len(quotes) > 2000
    assert [each for each in quotes if not each[1].strip() or each[1] not in each[2]] == []


@pytest.mark.parametrize(
    ("words", "kind", "quote"),
    [
        ("no modern art", "exclusion", "no modern art"),
        ("shopping isn't my thing", "exclusion", "shopping isn't my thing"),
        ("no musuems", "exclusion", "no musuems"),
        ("don't miss the Pantheon", "must_see", "don't miss the Pantheon"),
        ("nothing too hectic", "pace", "nothing too hectic"),
        ("no nuts", "diet", "no nuts"),
        ("my train leaves at 18:30", "end_time", "my train leaves at 18:30"),
        ("€40 per person", "budget", "€40 per person"),
        ("2 adults and a toddler", "party", "2 adults and a toddler"),
        ("5-9 March", "length", "5-9 March"),
        ("staying near Termini", "staying_at", "staying near Termini"),
    ],
)
def test_a_quote_is_enough_to_show_the_wish(words, kind, quote):
    wishes = read(f"Rome, gardens. {words}.").wishes
    assert [wish.quote for wish in wishes if wish.kind == kind] == [quote]


def test_what_is_said_is_a_wish_and_what_is_guessed_is_an_assumption_on_its_topic():
    guessed = read("The Louvre is a must")
    said = read("Paris, 2 days from 6 April 2027, 2 people, €300")
    assert [wish.kind for wish in guessed.wishes] == ["must_see"]
    assert [each.topic for each in guessed.assumptions] == [wish.topic for wish in said.wishes]
    assert guessed.with_wishes(said.wishes).assumptions == []


def test_a_text_adds_to_an_earlier_request():
    earlier = read("Kyoto on 6 April 2027, no museums")
    request = read("something for 2 people for $80, no zoos", earlier=earlier)
    assert (request.destination, request.dates) == (earlier.destination, earlier.dates)
    assert (request.people, request.budget.amount) == (2, 80)
    assert request.exclusions == ["museum", "zoo"]
    assert [each.code for each in request.assumptions] == ["length.not_given"]


def test_another_city_in_a_follow_up_is_listed():
    request = read("ramen in Osaka", earlier=read("Kyoto"))
    assert request.destination.name == "Kyoto"
    assert [each.text for each in request.not_understood] == ["Osaka"]


def test_a_given_city_is_used_where_the_text_names_none():
    kyoto = read("Kyoto").destination
    assert read("temples", city=kyoto).destination == kyoto
    assert read("churches in Rome", city=kyoto).destination.name == "Rome"


def test_the_places_of_any_guide_at_hand_are_known():
    oslo = read("Oslo").destination
    names = KnownNames([CityNames(version="", city=oslo, names=["Vigeland Sculptures"])])
    request = read_request("vigeland sculptures", today=TODAY, names=names)
    assert (request.destination, request.must_see) == (oslo, ["vigeland sculptures"])


def test_a_given_length_and_date_hold_unless_the_text_says_otherwise():
    (date,) = find_dates("6 april 2027", TODAY)
    given = read("Kyoto", days=3, dates=date)
    assert (given.start_date.isoformat(), given.days) == ("2027-04-06", 3)
    assert read("Kyoto, 2 days", days=3, dates=date).dates == given.dates[:2]

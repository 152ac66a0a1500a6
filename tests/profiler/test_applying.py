"""Wishes that need no reading, as the page's buttons and other agents send them."""

import datetime as dt

import pytest

from tests.profiler.plans import REQUEST, edit, plan
from tripwright.contracts import wishes as w
from tripwright.contracts.edit import Edit, Move, Swap, Undo, Withdraw
from tripwright.contracts.request import TripRequest
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright_profiler.applying import substance

FULL = (
    f"{REQUEST}, no museums, vegan, bad knees, taxis are fine, staying near Gion, start at 10, "
    "Nijo Castle tickets at 10:30, I love origami"
)


@pytest.fixture(scope="module")
def kyoto():
    return plan()


def press(of, *wishes):
    return edit("", of, wishes=wishes)


def meant(read):
    changes = [each.meaning for each in read.edit.changes]
    return substance(read.request), read.edit.undo, changes


@pytest.mark.parametrize(
    ("wish", "text"),
    [
        (Swap(day=1, stop=0), "swap Kinkaku-ji"),
        (Swap(day=1, stop=1, name="ginkakuji"), "replace Nijo Castle with Ginkaku-ji"),
        (Move(day=1, stop=1, to_day=2), "move Nijo Castle to day 2"),
        (w.Avoid(name="nijo castel"), "drop Nijo Castle"),
        (w.Avoid(name="Kinkaku-ji"), "drop the golden pavilion"),
        (w.SkipMeal(day=2, meal="lunch"), "drop the second lunch"),
        (w.MustSee(name="ryoanji"), "add Ryoan-ji"),
        (Withdraw(wish=w.MustSee(name="Kinkaku-ji")), "unpin the golden pavilion"),
        (w.TripLength(days=3), "one more day"),
        (w.Exclusion(category="temple"), "no temples"),
        (Undo(), "undo"),
    ],
)
def test_a_wish_does_what_its_words_would(kyoto, wish, text):
    assert meant(press(kyoto, wish)) == meant(edit(text, kyoto))


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        ([w.Interest(category="zeppelin")], "no_such_category"),
        ([Swap(day=1, stop=0, categories=["zeppelin"])], "no_such_category"),
        ([w.SkipMeal(day=3, meal="lunch")], "no_such_day"),
        ([w.MustSee(name="Ryoan-ji", day=3)], "no_such_day"),
        ([Swap(day=0, stop=0)], "no_such_day"),
        ([Move(day=1, stop=0, to_day=3)], "no_such_day"),
        ([Swap(day=1, stop=5)], "no_such_stop"),
        ([Swap(day=1, stop=-1)], "no_such_stop"),
        ([w.Party(people=1, children=[4, 6])], "too_many_children"),
        ([w.StartTime(time="15:00"), w.EndTime(time="11:00")], "day_ends_first"),
        ([w.MustSee(name=f"Blorp {n}") for n in range(50)], "too_many_wishes"),
        ([Undo(), w.Wheelchair()], "undo_with_more"),
    ],
)
def test_a_wish_that_cannot_be_meant_is_refused(kyoto, wishes, code):
    with pytest.raises(CannotBeDone) as stop:
        press(kyoto, *wishes)
    assert stop.value.reason.code == f"refusal.{code}"


def test_a_wish_may_be_for_a_day_that_another_adds(kyoto):
    request = press(kyoto, w.SkipMeal(day=3, meal="lunch"), w.TripLength(days=3)).request
    assert [each.day for each in request.of_kind(w.SkipMeal)] == [3]


@pytest.mark.parametrize("wish", [w.Avoid(name="Louvre"), w.MustSee(name="Kinkaku-ji")])
def test_a_wish_that_changes_nothing_is_a_question(kyoto, wish):
    with pytest.raises(NeedsAnswer):
        press(kyoto, wish)


@pytest.mark.parametrize(
    "text", ["drop Omen", "make it $70", "one more day", "a week later", "add a day in Osaka"]
)
def test_an_edit_carries_the_other_wishes_through_untouched(text):
    full = plan(FULL)
    settled = w.InCity | w.StartDate | w.TripLength | w.Budget
    lasting = [wish for wish in full.request.wishes if not isinstance(wish, settled)]
    assert len(lasting) >= 10
    after = edit(text, full).request.wishes
    assert [wish for wish in after if wish in lasting] == lasting


def test_a_shorter_trip_lists_what_was_wished_for_its_lost_day():
    longer = plan(f"{REQUEST}, Ryoan-ji on day 2, start at 11 on day 2")
    request = edit("one day less", longer).request
    assert (request.must_see_days, request.day_wishes) == ({}, [])
    assert "Ryoan-ji" in request.must_see
    assert [each.text for each in request.not_understood] == ["start at 11 on day 2"]


def test_an_arrival_stays_on_the_first_day_when_the_departure_moves():
    day_trip = plan("Kyoto, train arrives at 9, train leaves at 18:00")
    request = edit("make it 3 days", day_trip).request
    hours = [*request.of_kind(w.StartTime), *request.of_kind(w.EndTime)]
    assert [(each.day, each.time) for each in hours] == [(1, dt.time(9)), (3, dt.time(18))]


def test_a_citys_days_follow_a_change_of_length():
    two = plan("1 day in Kyoto then 2 days in Osaka")
    request = edit("one day less", two).request
    assert request.city_of_day == [0, 1]
    assert [city.days for city in request.of_kind(w.InCity)] == [1, None]


def test_too_few_days_for_the_cities_is_a_question_whose_options_work():
    two = plan("1 day in Kyoto then 1 day in Osaka")
    read = edit("make it 1 day", two, replies=["Only Osaka"])
    assert ([city.name for city in read.request.destinations], read.edit) == (["Osaka"], None)


def test_a_request_with_only_fields_can_be_edited():
    guessed = plan("Kyoto, no museums")
    stored = guessed.request.model_dump(mode="json", exclude={"wishes", "codes"})
    read = edit("2 people", guessed.model_copy(update={"request": TripRequest(**stored)}))
    assert (read.request.people, read.request.exclusions, read.edit) == (2, ["museum"], Edit())
    assert [each.topic for each in read.request.assumptions] == ["dates", "length", "budget"]


def test_a_trip_that_moves_keeps_its_dates_and_takes_the_new_citys_places(kyoto):
    request = edit(
        "make it Rome instead, skip the Colosseum, I'm busy Friday morning", kyoto
    ).request
    assert (request.dates, request.avoid) == (kyoto.request.dates, ["Colosseum"])


def test_not_minding_a_place_unpins_it(kyoto):
    assert edit("not fussed about Kinkakuji", kyoto).request.must_see == []

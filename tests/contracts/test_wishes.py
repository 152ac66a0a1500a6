import datetime as dt

import pytest

from tests.sweep.requests import CITIES, request_for
from tripwright.contracts import wishes as w
from tripwright.contracts.note import Note
from tripwright.contracts.request import TripRequest

EUROS = {"amount": "70", "currency": "EUR"}


def trip(*wishes, **fields):
    return TripRequest(destination=CITIES["rome"], start_date="2027-04-07", wishes=wishes, **fields)


@pytest.mark.parametrize("seed", range(40))
def test_the_wishes_alone_and_the_fields_alone_each_give_the_whole_request(seed):
    request = request_for("stockholm", seed)
    document = request.model_dump(mode="json")
    settled = ("destination", "onward", "start_date", "days", "people", "children")
    from_wishes = TripRequest(**{name: document[name] for name in (*settled, "wishes")})
    from_fields = TripRequest(**{name: document[name] for name in document.keys() - {"wishes"}})
    assert from_wishes.model_dump(mode="json") == document
    assert from_fields.model_dump(exclude={"wishes"}) == request.model_dump(exclude={"wishes"})


def test_a_field_that_a_program_changes_wins_and_the_other_wishes_keep_their_quotes():
    asked = trip(
        w.Budget(budget=EUROS, quote="70 euros"),
        w.OnDiet(diet="vegan", quote="vegan"),
        w.Party(people=1, quote="alone"),
    )
    changed = TripRequest(**asked.model_dump(mode="json") | {"budget": None, "people": 2})
    assert changed.wishes == [w.OnDiet(diet="vegan", quote="vegan")]
    assert (changed.budget, changed.people, changed.diet) == (None, 2, ["vegan"])


def test_a_later_wish_replaces_one_on_its_subject_and_no_other():
    asked = trip(w.Interest(category="church"), w.Interest(category="park"), w.MustSee(name="Zoo"))
    changed = asked.with_wishes([w.Exclusion(category="church"), w.Avoid(name="Zoo")])
    assert (changed.interests, changed.exclusions) == (["park"], ["church"])
    assert (changed.must_see, changed.avoid) == ([], ["Zoo"])


def test_a_wish_for_one_day_stands_beside_the_wish_for_every_day():
    changed = trip(w.StartTime(time="09:00"), days=2).with_wishes(
        [w.StartTime(time="11:00", day=2)]
    )
    starts = [(each.day, each.start) for each in changed.day_wishes]
    assert starts == [(None, dt.time(9)), (2, dt.time(11))]
    assert [wish.scope for wish in changed.wishes] == ["trip", "day"]


def test_a_wish_settles_what_was_assumed():
    assumed = [Note(code=f"{topic}.assumed", text="?") for topic in ("party", "budget")]
    changed = trip(assumptions=assumed).with_wishes([w.Party(people=3, children=[4])])
    assert (changed.people, changed.children, changed.assumptions) == (3, [4], assumed[1:])


def test_a_wish_can_be_taken_back():
    asked = trip(w.Budget(budget=EUROS), w.Wheelchair())
    changed = asked.without_wishes([w.Wheelchair()])
    assert (changed.wheelchair, changed.budget) == (False, asked.budget)

import datetime as dt

import pytest

from tests.synthesizer.trips import job_for, planned, trip, usd
from tripwright.contracts.money import Money
from tripwright.contracts.request_fields import Booking, DayWish
from tripwright.contracts.wishes import SkipMeal
from tripwright.errors import CannotBeDone
from tripwright_synthesizer.drafting import draft


def refused(request):
    with pytest.raises(CannotBeDone) as caught:
        draft(job_for(request))
    return caught.value


@pytest.mark.parametrize(
    "wishes",
    [
        {},
        {"days": 3, "people": 3, "staying_at": "station"},
        {"must_see": ["Nijo Castle", "Byodo-in"]},
    ],
)
def test_the_least_cost_is_a_budget_that_works_and_a_little_less_does_not(wishes):
    refusal = refused(trip(budget=usd(2), **wishes))
    least = Money(**refusal.reason.fields["least"])
    planned(trip(budget=least, **wishes))
    planned(trip(budget=Money(**refusal.suggestion.fields["budget"]), **wishes))
    refused(trip(budget=usd(least.amount * 99 / 100), **wishes))


def test_a_closed_must_see_names_the_days_that_it_is_open():
    refusal = refused(trip("Paris", dt.date(2027, 4, 13), must_see=["Louvre"]))
    assert refusal.reason.text == "Louvre is closed on Tuesday 13 April."
    assert "Monday 12 April or Wednesday 14 April" in refusal.suggestion.text


def test_a_must_see_that_breaks_a_diet_is_named():
    refusal = refused(trip(diet=["vegan"], must_see=["Honke Daiichi Asahi"]))
    assert refusal.reason.text == "Honke Daiichi Asahi does not suit a vegan diet."


def test_a_booking_after_closing_gives_the_hours():
    refusal = refused(trip(bookings=[Booking(name="Kinkaku-ji", time="20:00")]))
    assert "09:00 to 17:00" in refusal.reason.text


def test_must_sees_too_far_apart_to_walk_need_transport():
    request = trip(transport="walk", must_see=["Kinkaku-ji", "Byodo-in"])
    assert refused(request).suggestion.code == "instead.allow_transit"


def test_too_many_must_sees_need_another_day():
    wanted = ["Louvre", "Versailles", "Eiffel Tower", "Musée d'Orsay", "Sainte-Chapelle"]
    assert refused(trip("Paris", must_see=wanted)).suggestion.text.startswith("Add a day")
    planned(trip("Paris", days=2, must_see=wanted))


def test_a_day_too_short_for_any_sight():
    request = trip(day_wishes=[DayWish(start="10:00", end="10:10")])
    assert refused(request).suggestion.code == "instead.end_later"


def test_a_limit_with_no_advice_of_its_own_is_named_when_it_is_in_the_way():
    table = "Menya Inoichi"
    no_meals = [SkipMeal(meal="lunch"), SkipMeal(meal="dinner")]
    suggestion = refused(trip(must_see=[table]).with_wishes(no_meals)).suggestion
    assert suggestion.code == "instead.give_up"
    assert "lunch" in suggestion.text and "dinner" not in suggestion.text
    planned(trip(must_see=[table]).with_wishes(no_meals[1:]))


def test_must_sees_may_pass_the_limit_on_sights():
    wanted = ["Trevi Fountain", "Pantheon", "Piazza Navona", "Spanish Steps", "Colosseum"]
    [day] = planned(trip("Rome", pace="relaxed", must_see=wanted)).days
    assert sum(stop.kind == "sight" for stop in day.stops) == len(wanted)

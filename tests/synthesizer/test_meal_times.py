"""A meal's window, once narrowed in the constraints, binds drafts, edits and refusals."""

import datetime as dt

import pytest

from tests.synthesizer.trips import job_for, names, stops, trip
from tripwright.contracts.request_fields import Booking, DayWish
from tripwright.domain.clock import to_minutes
from tripwright.errors import CannotBeDone
from tripwright_synthesizer import frames
from tripwright_synthesizer.constraints import compile_wishes
from tripwright_synthesizer.drafting import draft


@pytest.fixture
def fix(monkeypatch):
    def fix_meal(meal, time):
        def compiled(request, day):
            constraints = compile_wishes(request, day)
            constraints.meals.setdefault(meal, (to_minutes(time), to_minutes(time)))
            return constraints

        monkeypatch.setattr(frames, "compile_wishes", compiled)

    return fix_meal


def starts(plan, meal):
    return [stop.start for stop in stops(plan) if stop.meal == meal]


@pytest.mark.parametrize(
    ("meal", "time"),
    [("lunch", "13:00"), ("lunch", "13:07"), ("lunch", "10:30"), ("dinner", "22:45")],
)
def test_a_meal_starts_when_it_is_fixed_even_outside_its_usual_hours(fix, meal, time):
    fix(meal, time := dt.time.fromisoformat(time))
    plan = draft(job_for(trip(days=2, staying_at="station")))
    assert starts(plan, meal) == [time, time]
    assert all(stop.start.minute % 5 == 0 for stop in stops(plan) if stop.meal != meal)


def test_an_edit_moves_the_meal_and_keeps_most_stops(fix):
    plan = draft(job_for(trip("Rome")))
    fix("lunch", dt.time(14))
    edited = draft(job_for(plan.request, previous=plan))
    assert starts(plan, "lunch") != starts(edited, "lunch") == [dt.time(14)]
    assert len(set(names(plan)) - set(names(edited))) <= 1


@pytest.mark.parametrize(
    "wishes",
    [
        {"bookings": [Booking(name="Kinkaku-ji", time="13:00")]},
        {"bookings": [Booking(name="Menya Inoichi", time="12:00")]},
        {"day_wishes": [DayWish(end="13:30")]},
    ],
)
def test_a_clash_with_the_meal_is_refused(fix, wishes):
    draft(job_for(trip(**wishes)))
    fix("lunch", dt.time(13))
    with pytest.raises(CannotBeDone) as refused:
        draft(job_for(trip(**wishes)))
    assert refused.value.reason.code in ("cannot.fit_places", "cannot.fit_meals")

import datetime as dt

import pytest

from tests.synthesizer.trips import guide_to, job_for, names, planned, stops, trip, usd
from tripwright.contracts.edit import Move, Swap
from tripwright.contracts.request_fields import DayWish
from tripwright.domain.hours import open_windows
from tripwright.errors import CannotBeDone
from tripwright_synthesizer.drafting import draft


@pytest.fixture(scope="module")
def plan():
    return planned(trip("Paris", days=3, people=2, budget=usd(1100), staying_at="Le Marais"))


def edited(plan, *changes, **fields):
    return planned(plan.request.model_copy(update=fields), previous=plan, changes=changes)


def names_on(day):
    return [stop.name for stop in day.stops]


def index_of(day, **fields):
    return next(
        index
        for index, stop in enumerate(day.stops)
        if all(getattr(stop, key) == value for key, value in fields.items())
    )


def in_the_same_order(before, after):
    return [n for n in before if n in after] == [n for n in after if n in before]


@pytest.mark.parametrize(
    "wishes",
    [
        {"budget": usd(40), "days": 2},
        {"people": 3, "children": [5], "days": 2},
        {"limited_walking": True, "staying_at": "station"},
        {"pace": "relaxed", "diet": ["vegan"]},
    ],
)
def test_no_change_changes_nothing(wishes):
    plan = planned(trip(**wishes))
    assert edited(plan).days == plan.days


def test_a_cheaper_lunch_replaces_only_that_meal(plan):
    dearest = max(
        range(3), key=lambda n: plan.days[n].stops[index_of(plan.days[n], meal="lunch")].cost.amount
    )
    day, index = plan.days[dearest], index_of(plan.days[dearest], meal="lunch")
    new = edited(plan, Swap(day=dearest + 1, stop=index, cheaper=True))
    assert [d for d in new.days if d.date != day.date] == [d for d in plan.days if d is not day]
    changed = new.days[dearest]
    assert [n for n in names_on(day) if n not in names_on(changed)] == [day.stops[index].name]
    assert changed.stops[index].meal == "lunch"
    assert changed.stops[index].cost.amount < day.stops[index].cost.amount


def test_with_no_budget_a_lunch_can_be_made_cheaper_until_it_comes_from_a_shop():
    plan = planned(trip())
    with pytest.raises(CannotBeDone) as refused:
        for _ in range(20):
            index = index_of(plan.days[0], meal="lunch")
            plan = edited(plan, Swap(day=1, stop=index, cheaper=True))
    assert refused.value.reason.text.startswith("Nothing cheaper is open")
    snack = guide_to(plan.request.destination).city.snack_allowance
    assert plan.days[0].stops[index].cost.amount == snack * plan.request.people


def test_a_sight_is_swapped_for_a_kind_or_a_name():
    plan = planned(trip(pace="relaxed", days=2))
    index = max(range(len(plan.days[0].stops)), key=lambda i: plan.days[0].stops[i].kind == "sight")
    swap = Swap(day=1, stop=index)
    for change in ({"categories": ["museum"]}, {"name": "Higashi Hongan-ji"}):
        new = edited(plan, swap.model_copy(update=change))
        [added] = [stop for stop in stops(new) if stop.name not in names(plan)]
        assert "museum" in added.categories or added.name == change.get("name")
        assert set(names(plan)) - set(names(new)) == {plan.days[0].stops[index].name}
        assert new.days[1] == plan.days[1]


def test_a_swap_for_what_the_city_lacks_is_refused(plan):
    change = Swap(day=1, stop=index_of(plan.days[0], kind="sight"), categories=["beach"])
    with pytest.raises(CannotBeDone) as refused:
        draft(job_for(plan.request, previous=plan, changes=[change]))
    assert refused.value.reason.text.startswith("Nothing in the way of beaches is open")


@pytest.mark.parametrize(
    ("change", "days", "code"),
    [
        (Swap(day=1, stop=0, name="Zorkblat Tower"), 3, "objection.not_in_guide"),
        (Move(day=1, stop=0, to_day=4), 3, "cannot.move_past_the_trip"),
        (Move(day=3, stop=0, to_time="11:00"), 2, "cannot.move_past_the_trip"),
        (Move(day=1, stop=0, to_time="05:00"), 3, "cannot.move_while_shut"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(plan, change, days, code):
    request = plan.request.model_copy(update={"days": days})
    with pytest.raises(CannotBeDone) as refused:
        draft(job_for(request, previous=plan, changes=[change]))
    assert refused.value.reason.code == code


def test_a_dropped_stop_leaves_the_rest_in_order(plan):
    new = edited(plan, avoid=["Eiffel Tower"])
    assert set(names(plan)) - set(names(new)) == {"Eiffel Tower"}
    assert len(names(new)) <= len(names(plan))
    assert in_the_same_order(names(plan), names(new))
    assert sum(a != b for a, b in zip(plan.days, new.days, strict=True)) == 1


def test_a_slightly_lower_budget_changes_few_stops(plan):
    new = edited(plan, budget=usd(round(plan.total.usd.amount * 95 / 100)))
    assert 1 <= len(set(names(plan)) - set(names(new))) <= 3
    assert in_the_same_order(names(plan), names(new))


def test_a_higher_budget_replaces_meals_from_a_shop():
    plan = planned(trip(budget=usd(8)))
    assert all(stop.place_id for stop in stops(edited(plan, budget=usd(100))))


def test_a_new_date_replaces_only_what_is_closed():
    plan, tuesday = planned(trip("Paris", interests=["art_museum"])), dt.date(2027, 4, 13)
    city = guide_to(plan.request.destination).city
    closed = {s.name for s in stops(plan) if not open_windows(s.hours.value, city, tuesday)}
    assert "Louvre" in closed
    assert set(names(plan)) - set(names(edited(plan, start_date=tuesday))) == closed


def test_an_added_day_is_planned_fresh(plan):
    new = edited(plan, days=4, budget=usd(1100))
    assert [names_on(day) for day in new.days[:3]] == [names_on(day) for day in plan.days]
    assert len(new.days[3].stops) >= 5


def test_a_new_must_see_touches_one_day(plan):
    new = edited(plan, must_see=["Père Lachaise"])
    assert sum(names_on(a) != names_on(b) for a, b in zip(plan.days, new.days, strict=True)) == 1
    assert len(set(names(plan)) - set(names(new))) <= 2


def test_an_unpinned_stop_no_longer_says_that_it_was_asked_for():
    plan = planned(trip(must_see=["Kinkaku-ji"]))
    [before] = [stop for stop in stops(plan) if stop.pinned]
    [after] = [stop for stop in stops(edited(plan, must_see=[])) if stop.name == before.name]
    assert not after.pinned
    assert before.why == f"{after.why} You asked for it."


def test_a_new_interest_brings_a_stop_for_it():
    plan = planned(trip("Rome", pace="relaxed"))
    new = edited(plan, interests=["park"])
    assert any("park" in stop.categories for stop in stops(new))
    assert len(set(names(plan)) - set(names(new))) == 1


def test_a_stop_moves_to_another_day_and_time(plan):
    day = next(n for n, each in enumerate(plan.days, 1) if "Notre-Dame" in names_on(each))
    index, target = index_of(plan.days[day - 1], name="Notre-Dame"), day % 3 + 1
    new = edited(plan, Move(day=day, stop=index, to_day=target, to_time="10:00"))
    moved = new.days[target - 1]
    assert moved.stops[index_of(moved, name="Notre-Dame")].start == dt.time(10)


def test_a_pace_for_one_day_leaves_the_others_as_they_were(plan):
    new = edited(plan, day_wishes=[DayWish(day=2, pace="relaxed")])

    assert (new.days[0], new.days[2]) == (plan.days[0], plan.days[2])
    assert set(names_on(new.days[1])) != set(names_on(plan.days[1]))
    assert sum(stop.kind == "sight" for stop in new.days[1].stops) <= 4

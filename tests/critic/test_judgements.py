from decimal import Decimal

import pytest

from tests.critic.town import SOUND, audited, draft, euros
from tripwright.render.notes import note

MEALS = ("12:00 Tavern lunch", "18:30 Bistro dinner")
CHAPELS = ("09:00 Chapel A", "09:30 Chapel B", "10:00 Chapel C", "10:30 Chapel D")
ZIG_ZAG = ("09:00 Quarry", "10:45 Citadel", MEALS[0], "14:00 Lighthouse", "16:00 Circus", MEALS[1])
WEAK_MORNING = ("09:30 Chapel A", MEALS[0], "14:00 Abbey", "16:00 Circus", MEALS[1])
GOOD_DAY = (*SOUND[:3], "16:00 Circus", SOUND[3])


def judged(plan):
    findings = audited(plan, last=False).findings
    assert all(finding.judgement for finding in findings)
    return {finding.fix.action: finding for finding in findings}


def test_an_ordinary_good_day_passes_first_time():
    assert judged(draft(*GOOD_DAY)) == {}


def test_a_monotonous_day_unless_it_was_asked_for():
    fix = judged(draft(*CHAPELS, *MEALS))["vary"].fix

    assert (fix.category, fix.count) == ("church", 3)
    assert "vary" not in judged(draft(*CHAPELS, *MEALS, interests=["church"]))


def test_a_famous_sight_kept_out_by_a_weak_one():
    finding = judged(draft(*WEAK_MORNING))["include"]

    assert (finding.place_id, finding.day) == ("Citadel", 1)
    assert "Chapel A" in finding.message.text


@pytest.mark.parametrize(
    "wishes",
    [
        {"interests": ["church"]},
        {"exclusions": ["castle"]},
        {"avoid": ["Citadel"]},
        {"budget": euros(80)},
    ],
)
def test_a_famous_sight_may_be_left_out_for_a_reason(wishes):
    assert "include" not in judged(draft(*WEAK_MORNING, **wishes))


def test_long_free_time_while_a_good_sight_is_open():
    finding = judged(draft(MEALS[0], "13:30 Windmill", MEALS[1], must_see=["Windmill"]))["include"]

    assert finding.place_id == "Citadel"
    assert "is free 14:30–18:12" in finding.message.text


def ignored(plan, *said):
    notes = audited(plan | {"assumptions": said}).notes
    return [(each.code, each.fields["name"]) for each in notes if each.topic == "ignored"]


def test_an_interest_is_served_or_said_not_to_fit():
    plan, caught = draft(*GOOD_DAY, interests=["park"]), [("ignored.interest", "Meadow")]

    assert ignored(plan) == caught
    assert ignored(plan, note("interest.does_not_fit", interests=["spa"])) == caught
    assert ignored(plan, note("interest.does_not_fit", interests=["spa", "park"])) == []


def test_any_meal_serves_an_interest_in_food():
    assert ignored(draft(SOUND[0], "12:00 own lunch", interests=["restaurant"])) == []


def test_a_theme_is_served_or_said_to_be_missing():
    plan = draft(*GOOD_DAY, other_interests=["windmills", "abbeys"])

    assert ignored(plan) == [("ignored.theme", "Windmill")]
    assert ignored(plan, note("interest.not_in_guide", interest="windmills")) == []


@pytest.mark.parametrize(
    "wishes",
    [
        {"interests": ["zoo"]},
        {"interests": ["palace"]},
        {"interests": ["park"], "avoid": ["Meadow"]},
        {"interests": ["meat"], "diet": ["vegetarian"]},
        {"interests": ["spa"], "start_date": "2027-11-02"},
    ],
)
def test_an_interest_that_the_guide_cannot_serve_is_not_missed(wishes):
    assert ignored(draft(*GOOD_DAY, **wishes)) == []


def test_meals_suit_the_level_of_spending():
    lavish = (*GOOD_DAY[:-1], "18:30 Salon dinner")
    plain = (SOUND[0], "12:00 Canteen lunch", SOUND[2], "18:30 Grill dinner")

    assert ignored(draft(*lavish, spending="low")) == [("ignored.dear_meal", "Salon")]
    assert ignored(draft(*lavish, spending="low", must_see=["Salon"])) == []
    assert ignored(draft(*lavish, spending="moderate")) == []
    assert ignored(draft(*plain, spending="high")) == [("ignored.no_treat", "Salon")]
    assert ignored(draft(*lavish, spending="high")) == []


def test_a_zig_zag_unless_bookings_force_it():
    bookings = [{"name": "Quarry", "time": "09:00"}, {"name": "Lighthouse", "time": "14:00"}]

    assert "doubles back" in judged(draft(*ZIG_ZAG))["rework"].message.text
    assert "rework" not in judged(draft(*ZIG_ZAG, bookings=bookings))


def test_a_budget_that_holds_only_if_the_estimates_are_right():
    day = (*SOUND[:3], "16:00 Aquarium", SOUND[3])

    assert judged(draft(*day, budget=euros(164)))["reserve"].fix.amount == Decimal(5)
    assert judged(draft(*day, budget=euros(165))) == {}


@pytest.mark.parametrize("job", [{"round": 2, "last": False}, {"edited": True, "last": False}, {}])
def test_a_judgement_is_raised_once_and_is_then_a_note(job):
    result = audited(draft(*ZIG_ZAG), **job)

    assert (result.verdict, result.findings) == ("approved", [])
    assert result.notes[0].code == "tiring.zig_zag"


def test_only_what_a_later_draft_mended_is_called_repaired():
    first = audited(draft(*ZIG_ZAG, must_see=["Abbey"]), last=False)
    mended = draft(*ZIG_ZAG[:4], "16:00 Abbey", MEALS[1], must_see=["Abbey"])

    second = audited(mended, round=2, earlier=first.findings)

    assert [finding.rule for finding in first.findings] == ["wishes", "pace"]
    assert [finding.rule for finding in second.repaired] == ["wishes"]

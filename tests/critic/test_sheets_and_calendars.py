"""Which cells and events are the timetable, and which only stand beside it."""

import pytest

from tests.critic.checking import checked, faults, names
from tests.critic.test_forms import calendar

MONDAY = "Rome on 5 April 2027"
ALL_DAY = "DTSTART;VALUE=DATE:20270405"
WORKING_DAY = "DTSTART:20270405T090000\nDTEND:20270405T170000"
COLOSSEUM = "SUMMARY:Colosseum\nDTSTART:20270405T100000\nDTEND:20270405T120000"


@pytest.mark.parametrize("hours", ["Opening hours", "Hours", "Visiting hours"])
@pytest.mark.parametrize("visit", ["Visit", "Plan", "Booked"])
async def test_a_visits_time_is_read_beside_opening_hours(hours, visit):
    rows = "Colosseum,08:30-19:15,10:00\nPantheon,09:00-19:00,20:00"

    plan = await checked(f"Place,{hours},{visit}\n{rows}", MONDAY)

    assert [f"{stop.start:%H:%M}" for stop in plan.days[0].stops] == ["10:00", "20:00"]


@pytest.mark.parametrize(
    ("heading", "cell", "kept"),
    [("Status", "Cancelled", False), ("Notes", "canceled - refunded", False),
     ("Cancelled?", "yes", False), ("Cancelled?", "no", True),
     ("Notes", "Cancelled if it rains", True), ("Status", "Booked", True)],
)  # fmt: skip
async def test_a_cancelled_row_is_no_stop_but_hands_down_its_day(heading, cell, kept):
    rows = f"2027-04-05,09:00,Borghese Gallery,{cell}\n,15:00,Colosseum,"

    plan = await checked(f"Date,Time,Activity,{heading}\n{rows}", "Rome")

    assert names(plan) == [["Borghese Gallery"] * kept + ["Colosseum"]]
    assert plan.audit.verdict == ("rejected" if kept else "approved")


@pytest.mark.parametrize("summary", ["Out of office", "OOO", "Annual leave"])
async def test_an_absence_is_no_stop(summary):
    plan = await checked(calendar(f"SUMMARY:{summary}\n{WORKING_DAY}", COLOSSEUM), MONDAY)

    assert (names(plan), plan.audit.verdict) == ([["Colosseum"]], "approved")


@pytest.mark.parametrize("event", ["Conference stream\nTRANSP:TRANSPARENT", "Anna out of office"])
@pytest.mark.parametrize("start", ["09", "10"])
async def test_a_free_event_gives_way_to_a_busy_one(event, start):
    times = WORKING_DAY.replace("T09", f"T{start}")

    assert faults(await checked(calendar(f"SUMMARY:{event}\n{times}", COLOSSEUM), MONDAY)) == []


async def test_a_free_event_at_a_closed_place_is_still_a_fault():
    event = f"SUMMARY:Borghese Gallery\nTRANSP:TRANSPARENT\n{WORKING_DAY}"

    plan = await checked(calendar(event, COLOSSEUM), MONDAY)

    assert "Borghese Gallery" in [stop for _, stop in faults(plan)]


@pytest.mark.parametrize("summary", ["Day 1", "Day 1: Ancient Rome", "Sightseeing", "Rome"])
@pytest.mark.parametrize(
    "description",
    [r"10:00 Colosseum\n15:00 Borghese Gallery", "- 10am Colosseum<br>- 3pm Borghese Gallery",
     r"Morning: Colosseum\nAfternoon: Borghese Gallery"],
)  # fmt: skip
async def test_a_days_event_may_hold_its_timetable(summary, description):
    event = f"SUMMARY:{summary}\n{ALL_DAY}\nDESCRIPTION:{description}"

    plan = await checked(calendar(event), MONDAY)

    assert (names(plan), plan.audit.verdict) == ([["Colosseum", "Borghese Gallery"]], "rejected")

"""Itineraries as people have them, each with its right result."""

from pathlib import Path

import pytest

from tests.critic.checking import checked, faults, names
from tripwright.text.tables import file_text

FOLDER = Path(__file__).parent / "itineraries"
WEDNESDAY = "Paris on 13 January 2027"


async def from_file(name, request=""):
    return await checked(file_text((FOLDER / name).read_bytes()), request)


def times(plan):
    return [f"{stop.start:%H:%M}-{stop.end:%H:%M}" for stop in plan.days[0].stops]


async def test_a_stop_after_a_bracket_is_read():
    assert faults(await from_file("check-after-bracket.txt")) == [("open", "Musée d'Orsay")]


async def test_bold_names_in_prose_have_their_own_times():
    plan = await from_file("check-prose-bullets.md")

    assert (names(plan)[0][1], times(plan)[1][:5]) == ("Trevi Fountain", "11:30")
    assert faults(plan) == [("open", "Vatican Museums and Sistine Chapel")]


async def test_stops_have_their_lengths_within_their_part_of_the_day():
    plan = await from_file("check-part-of-day-range.md")

    assert times(plan) == ["09:00-11:00", "11:10-11:40", "13:00-14:30", "14:35-15:05"]
    assert plan.audit.verdict == "approved"


async def test_a_label_is_no_place():
    plan = await from_file("check-label-bullet.md")

    assert names(plan) == [["Kinkaku-ji", "Yudofu Aoki"]]
    assert (plan.audit.verdict, plan.audit.unchecked) == ("incomplete", ["Yudofu Aoki"])


@pytest.mark.parametrize(
    ("name", "stops"),
    [
        ("check-flight-preamble.md", ["Louvre", "Eiffel Tower"]),
        ("check-appendix.md", ["Colosseum", "Pantheon"]),
        ("check-arrive-then-visit.md", ["Vatican Museums and Sistine Chapel"]),
    ],
)
async def test_flights_booking_notes_and_an_arrival_add_no_day_or_stop(name, stops):
    plan = await from_file(name)

    assert (names(plan), plan.audit.verdict) == ([stops], "approved")


async def test_a_party_size_is_no_price():
    plan = await from_file("check-party-size.csv", "London")

    assert (plan.request.people, names(plan)) == (2, [["Tower of London", "Duck & Waffle"]])
    assert all("cost" in stop.assumed for stop in plan.days[0].stops)


async def test_a_day_trip_is_checked_against_its_own_city():
    plan = await from_file("check-day-trip.md")

    assert ([day.city for day in plan.days], faults(plan)) == (["Kyoto", "Nara"], [])


async def test_a_chatbots_answer_has_every_stop_and_each_fault():
    plan = await from_file("check-chatbot-kyoto.md")

    assert [str(day.date) for day in plan.days] == ["2027-11-15", "2027-11-16"]
    assert [len(day.stops) for day in plan.days] == [8, 12]
    assert plan.audit.unchecked[:2] == ["Honke Owariya", "Shoraian"]
    assert {(each.message.code, each.stop) for each in plan.audit.findings} == {
        ("open.closed", "Kyoto National Museum"),
        ("open.closed", "Kyoto Imperial Palace"),
        ("timetable.understated", "Kiyomizu-dera"),
        ("open.closed_then", "Kinkaku-ji"),
        ("open.closed_then", "Nishiki Market"),
        ("timetable.elsewhere", "Todai-ji Temple"),
        ("timetable.overfull", "Nanzen-ji"),
    }


async def test_a_calendar_in_utc_is_on_the_citys_clock():
    plan = await from_file("booking-utc.ics", "Paris")

    assert (times(plan), faults(plan)) == (["10:00-13:00"], [("open", "Louvre")])


async def test_an_unknown_stop_counts_against_the_budget():
    text = "09:00-12:00 Cooking class (€250)\n15:00-17:00 Eiffel Tower (€36)"
    (finding,) = (await checked(text, f"{WEDNESDAY}, budget €100")).audit.findings

    assert finding.rule == "costs"
    assert "286" in finding.message.text


async def test_a_tour_of_a_place_is_a_visit_to_it():
    plan = await checked("09:00-12:00 Louvre private tour", "Paris on 12 January 2027")

    assert faults(plan) == [("open", "Louvre")]


async def test_a_price_at_the_end_of_a_long_line_is_counted():
    line = "09:00-12:00 Louvre, " + "with room after room of paintings, " * 12 + "all for €300"

    assert faults(await checked(line, f"{WEDNESDAY}, budget €100")) == [("costs", None)]


async def test_a_visit_after_dinner_is_after_it():
    text = (
        "Evening: Marvel at the stained glass of Sainte-Chapelle after dinner at Bouillon Chartier."
    )
    plan = await checked(text, WEDNESDAY)

    assert names(plan) == [["Bouillon Chartier", "Sainte-Chapelle"]]
    assert faults(plan) == [("open", "Sainte-Chapelle")]


async def test_seven_in_the_evening():
    assert times(await checked("Eiffel Tower at 7 in the evening", WEDNESDAY))[0][:5] == "19:00"


@pytest.mark.parametrize(
    ("text", "city", "words"),
    [
        ("09:00-12:00 Louvre\n20:00 Dinner at Septime", "Paris", "Septime"),
        ("13:00-15:00 京都空想博物館", "Kyoto", "京都空想博物館"),
    ],
)
async def test_a_place_that_the_guide_lacks_is_unchecked(text, city, words):
    audit = (await checked(text, f"{city} on 13 January 2027")).audit

    assert (audit.verdict, audit.findings, audit.unchecked) == ("incomplete", [], [words])

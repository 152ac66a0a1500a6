"""Someone's itinerary, and a repair of one, in every format."""

import datetime as dt

import gpxpy
import pytest
from bs4 import BeautifulSoup
from icalendar import Calendar

from tests.render.plans import HOSTILE, HOSTILE_SHOWN, cost, day, leg, plan, stop
from tripwright.contracts.audit import Audit, Finding
from tripwright.contracts.note import Note
from tripwright.contracts.plan import CheckedPlan
from tripwright.render import export
from tripwright.render.html import plan_fragment
from tripwright.render.markdown import plan_markdown
from tripwright.render.text import escape_markdown
from tripwright.render.today import today_in

SAYS_INCOMPLETE = "No fault was found, but 1 thing could not be checked."
CLOSED = Finding(rule="open", message="Nijo Castle is closed.", day=1, stop="Nijo Castle")


def doubt(words, **fields):
    return Note(code="unchecked.place", fields={"words": words, **fields}, text=f"{words}: unsure.")


def itinerary(*findings, name="Tea Hut", price=0, notes=(), author="other"):
    stops = day(
        stop("Kinkaku-ji", "09:00", "10:00", written="Golden Pavilion", assumed=["end", "cost"]),
        stop(name, "11:00", "12:00", price, place_id=None, source="", leg=leg("walk", 17, 0)),
        stop("Nijo Castle", "13:30", "15:00", 1300, lat=35.0142, leg=leg("walk", 43, 0)),
    )
    notes = [doubt(name), *notes]
    audit = Audit(
        verdict="rejected" if findings else "incomplete",
        findings=list(findings),
        unchecked=[each.fields["words"] for each in notes],
        notes=[*notes, "Take an umbrella."],
    )
    return plan(stops, audit=audit, author=author)


def checked(faulty, repair=None):
    return CheckedPlan(**dict(faulty), repair=repair)


def page_of(any_plan):
    return BeautifulSoup(plan_fragment(any_plan), "html.parser")


def words_of(element):
    return " ".join(element.get_text().split())


@pytest.mark.parametrize("format", ["md", "html", "ics", "gpx"])
def test_every_format_says_incomplete_and_neither_approves_nor_condemns(format):
    text = export(itinerary(author="tripwright"), format).decode()
    text = text.replace("\r\n ", "").replace("\\,", ",")
    assert SAYS_INCOMPLETE in text
    assert "Tea Hut: unsure." in text
    for claim in ("Approved", "Rejected", "Do not follow", "has not passed"):
        assert claim not in text


@pytest.mark.parametrize("findings", [[], [CLOSED]])
@pytest.mark.parametrize("repair", [None, plan(), itinerary(author="tripwright")])
def test_what_was_not_checked_is_said_once_and_before_the_timetable(findings, repair):
    result = checked(itinerary(*findings), repair)
    for text in (plan_markdown(result), words_of(page_of(result))):
        assert text.count("Tea Hut: unsure.") == 1
        order = ["Not checked", "Tea Hut: unsure.", "Kinkaku-ji", "Take an umbrella."]
        assert sorted(order, key=text.index) == order
        assert ("Do not follow" in text) == bool(findings)


def test_unchecked_words_with_no_note_are_shown_and_undo_an_approval():
    text = plan_markdown(plan(audit={"verdict": "approved", "unchecked": ["Tea Hut"]}))
    assert f"**Incomplete.** {SAYS_INCOMPLETE}" in text
    assert "## Not checked\n\n- Tea Hut\n" in text


def test_above_a_repair_the_timetable_is_a_table_with_its_faults_marked():
    result = checked(itinerary(CLOSED, price=2500), plan())
    above = plan_markdown(result).partition("# A repaired plan")[0]
    rows = [line.split("|")[1:-1] for line in above.splitlines() if line.startswith("|")]
    assert [[cell.strip() for cell in row] for row in rows[2:]] == [
        ["09:00–(10:00)", "Kinkaku-ji (“Golden Pavilion”)", "(500 JPY)", ""],
        ["11:00–12:00", "Tea Hut", "2,500 JPY", "Not checked"],
        ["13:30–15:00", "Nijo Castle", "1,300 JPY", "**Fault**"],
    ]
    assert "Tuesday 6 April 2027 · Kyoto" in above
    assert "A time in brackets is assumed" in above

    page = page_of(result)
    assert [words_of(row.select("td")[1]) for row in page.select(".as-read tbody tr")] == [
        "Kinkaku-ji (“Golden Pavilion”)",
        "Tea Hut Not checked",
        "Nijo Castle Fault",
    ]
    assert not page.select(".timeline, .map")


@pytest.mark.parametrize("findings", [[], [CLOSED]])
def test_with_no_repair_the_markdown_is_a_table_too(findings):
    text = plan_markdown(checked(itinerary(*findings)))
    assert "| 09:00–(10:00) | Kinkaku-ji (“Golden Pavilion”) |" in text
    assert "- **09:00" not in text


def test_with_no_repair_each_stop_carries_its_own_result():
    late = doubt("ferry at 9", day=1, stop="Kinkaku-ji")
    result = checked(itinerary(CLOSED, notes=[late]))
    text = plan_markdown(result)
    assert (text.count("| Not checked |"), text.count("| **Fault**")) == (2, 1)
    titles = [words_of(each) for each in page_of(result).select(".timeline h3")]
    assert titles == ["Kinkaku-ji Not checked", "Tea Hut Not checked", "Nijo Castle Fault"]


def test_time_away_from_any_stop_goes_by_the_itinerarys_words():
    train = {"kind": "free", "start": "07:00", "end": "08:00", "note": "Train from Nara"}
    text = plan_markdown(plan(day(pauses=[train]), author="other"))
    assert "| 07:00–08:00 | Train from Nara " in text


def test_a_repair_does_not_call_its_own_times_assumed():
    assert "**09:00–10:00 Kinkaku-ji**" in plan_markdown(itinerary(author="tripwright"))


def test_nothing_is_invented_for_a_place_that_the_guide_lacks():
    trip = itinerary(author="tripwright")
    text, page = plan_markdown(trip), page_of(trip)
    assert "- **11:00–12:00 Tea Hut**  \n  **not checked**\n- **13:30" in text
    assert "↓" not in text
    assert "The total leaves out 1 stop with no known price." in text
    assert words_of(page.select_one("li[data-stop='2'] .what h3")) == "Tea Hut Not checked"
    assert not page.select("li[data-stop='2'] .facts, .marker[data-stop='2']")
    route = gpxpy.parse(export(trip, "gpx").decode()).routes[0]
    assert [point.name for point in route.points] == ["Kinkaku-ji", "Nijo Castle"]
    notice, known, unknown, _ = Calendar.from_ical(export(trip, "ics")).events
    assert notice["summary"] == "Read first: 1 thing not checked"
    assert (known["status"], "geo" in known) == ("CONFIRMED", True)
    assert (unknown["status"], "geo" in unknown) == ("TENTATIVE", False)


def test_a_fare_that_the_total_counts_is_shown_without_a_length():
    unknown = stop("Tea Hut", "11:00", "12:00", place_id=None, leg=leg("taxi", 17, 900))
    text = plan_markdown(plan(day(stop("Kinkaku-ji", "09:00", "10:00"), unknown)))
    assert "*↓ Taxi, about 900 JPY*" in text


def test_a_day_of_unknown_places_has_no_map_and_is_not_called_free():
    page = page_of(plan(day(stop("Tea Hut", "11:00", "12:00", 0, place_id=None))))
    assert (len(page.select(".timeline h3")), page.select(".map")) == (1, [])
    assert page.select_one(".shares .sight dd").text == "Not known"


def test_today_warns_of_the_plan_and_of_the_stop():
    now = dt.datetime(2027, 4, 6, 1, 30, tzinfo=dt.UTC)
    today = today_in(itinerary(author="tripwright"), now)
    assert [each.text for each in today.notes] == [SAYS_INCOMPLETE]
    assert (today.next.title, today.next.directions, today.next.way) == ("Tea Hut", "", "")
    assert "not checked" in today.next.cautions[0]


def test_an_approval_claims_only_what_there_was_to_check():
    alone = stop("Kinkaku-ji", "09:00", "10:00", cost=cost(500), assumed=["cost"])
    result = checked(plan(day(alone), budget=None, author="other"))
    assert "**Approved** by the critic. Checked: opening hours.\n" in plan_markdown(result)
    ticked = words_of(page_of(result).select_one(".checklist"))
    assert "open for the whole visit" in ticked
    assert "get between" not in ticked
    assert "add up" not in ticked
    assert "real place" not in words_of(page_of(checked(itinerary())).select_one(".checklist"))


def test_an_itinerarys_words_stay_text_in_the_table():
    result = checked(itinerary(CLOSED, name=HOSTILE), plan())
    assert f"| {escape_markdown(HOSTILE)} |" in plan_markdown(result)
    page = page_of(result)
    assert not page.select("script")
    assert HOSTILE_SHOWN in words_of(page.select_one(".as-read"))

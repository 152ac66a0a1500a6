import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.listings.support import CITY
from tripwright.domain.hours import open_windows
from tripwright.guide.ingest.listings.figures import is_usable
from tripwright.guide.ingest.listings.hours import closed_days, is_by_appointment, read_hours

MONDAY = dt.date(2027, 6, 7)
DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


def on(text, date):
    """When the hours library finds it open, such as "9:30-17:00"."""
    date = MONDAY + dt.timedelta(DAYS.index(date)) if date in DAYS else dt.date.fromisoformat(date)
    windows = open_windows(read_hours(text).value, CITY, date)
    return " ".join(f"{a // 60}:{a % 60:02}-{b // 60}:{b % 60:02}" for a, b in windows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tu-Su 09:30-17:00", {"Mo": "", "Su": "9:30-17:00"}),
        ("W-M 12:00-23:00", {"Tu": "", "Mo": "12:00-23:00"}),
        ("Su-Th 11AM-midnight, F-Sa 11AM-1AM", {"Th": "11:00-24:00", "Sa": "11:00-25:00"}),
        ("10am-5pm Mon-Sat, 1-5pm Sun", {"Sa": "10:00-17:00", "Su": "13:00-17:00"}),
        ("Open every day except Mon 12PM-11PM", {"Mo": "", "Tu": "12:00-23:00"}),
        (
            "08:40-17:00 (until 16:30 from Dec to Feb)",
            {"2027-01-12": "8:40-16:30", "Mo": "8:40-17:00"},
        ),
        (
            "Lunch 11:30-14:30, dinner 18:00-21:30 (closed W)",
            {"We": "", "Th": "11:30-14:30 18:00-21:30"},
        ),
        ("Tu-Su 10-17, except W 10-20", {"Tu": "10:00-17:00", "We": "10:00-20:00"}),
        ("M-F noon-3PM, Th-Sa 6-10PM", {"Th": "12:00-15:00 18:00-22:00", "Sa": "18:00-22:00"}),
        ("Daily 9-6, open until 9pm on Fridays", {"Th": "9:00-18:00", "Fr": "9:00-21:00"}),
        ("Open 9-5, exception on Su", {"Su": "", "Mo": "9:00-17:00"}),
        ("Fri 13:00-2:00", {"Fr": "13:00-26:00"}),
        (
            "Tue-Sun 10AM-4PM. Mondays and holidays: closed",
            {"Mo": "", "2027-05-01": "", "Sa": "10:00-16:00"},
        ),
        ("M-F 9-18, Sa Su and holidays 10-14", {"2027-10-26": "10:00-14:00", "Tu": "9:00-18:00"}),
        (
            "9AM-6PM Apr-Sep, 9AM-4PM Oct-Mar, closed 24-26 Dec",
            {"2027-12-23": "9:00-16:00", "2027-12-25": ""},
        ),
        ("15 Apr-14 Oct: daily 8-20", {"2027-04-14": "", "2027-04-15": "8:00-20:00"}),
        (
            "M-Sa 10-18 and Su in December 1PM-5PM",
            {"2027-12-06": "10:00-18:00", "2027-12-05": "13:00-17:00", "Su": ""},
        ),
        ("9AM-5PM, closed 2nd Tu of the month", {"2027-06-08": "", "2027-06-15": "9:00-17:00"}),
        ("11:00-21:00, closed W in April and May", {"2027-04-07": "", "We": "11:00-21:00"}),
        (
            "10-17. Closed 1 Jan. Open on holiday Mondays",
            {"Mo": "10:00-17:00", "2027-10-26": "10:00-17:00"},
        ),
        ("１０：００～１７：００", {"Mo": "10:00-17:00"}),
    ],
)
def test_typed_hours(text, expected):
    assert read_hours(text).exact
    assert {date: on(text, date) for date in expected} == expected


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("Daily 09:00&ndash;16:00 (last entry 15:30)", 30),
        ("9am-5pm, last admission 1 hour before closing", 60),
        ("17:00-00:00 (last order 23:00)", 60),
    ],
)
def test_last_entry(text, minutes):
    assert read_hours(text).last_entry == minutes


@pytest.mark.parametrize(
    "text",
    [
        "early to late",
        "open by appointment",
        "",
        "7-10",
        "8-10PM",
        "11AM-12PM",
        "12AM-2PM",
        "5:30-midnight",
        "Box office M-F 11AM-5PM",
        "Shrine 05:00-18:00, shrine 09:00-16:00",
        "Summer only 10-18",
        "Shows at 14:00 and 19:00",
        "June 16-25, 2011",
        "9-5 M-F, Sa, Su 10-4",
        "Temporarily closed; usually 10-17",
        "10:00-17:00, " * 100,
    ],
)
def test_what_could_mean_two_things_is_unknown(text):
    assert read_hours(text) is None


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Summer 9-19, winter Tu-Su 10-16", "Tu-Su 10:00-16:00"),
        ("10-18. Closed Tu and, as ever, 1 May", "Mo,We-Su 10:00-18:00; May 01 off"),
        ("6PM till late", "18:00-22:00"),
        ("11AM-3PM, 6PM-10PM, closed Su dinner", "Mo-Sa 11:00-15:00,18:00-22:00"),
    ],
)
def test_vague_hours_are_read_narrowly_and_marked(text, value):
    read = read_hours(text)
    assert (read.value, read.exact) == (value, False)


def test_days_count_even_without_times():
    assert closed_days("Closed Tu") == "Tu"
    assert closed_days("Tu-Sa dinner only") == "Mo,Su"
    assert closed_days("Ask on Mondays") is None


def test_an_appointment_is_needed_only_when_there_is_no_other_way_in():
    assert is_by_appointment("open by appointment")
    assert is_by_appointment("Tours M-F at 10:00 (by appointment only)")
    assert not is_by_appointment("Tu-Sa 10AM-5PM or by appointment")


def _clock(minutes, style):
    hour, minute = divmod(minutes % 1440, 60)
    if style in ":.":
        return f"{hour:02}{style}{minute:02}"
    return f"{hour % 12 or 12}{f':{minute}' if minute else ''}{style.split('/')[hour >= 12]}"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    first=st.integers(0, 6),
    length=st.integers(1, 5),
    opens=st.integers(12, 38).map(lambda half_hours: half_hours * 30),
    open_for=st.integers(6, 16).map(lambda half_hours: half_hours * 30),
    names=st.sampled_from(["M Tu W Th F Sa Su", "Mon. Tues. Wed. Thurs. Fri. Sat. Sun."]),
    style=st.sampled_from([":", ".", "AM/PM", " a.m./ p.m."]),
    to=st.sampled_from(["-", " – ", " to ", "&ndash;"]),
    layout=st.sampled_from(
        ["{days} {times}", "{times} {days}", "Open {days}: {times}", "{times} ({days})"]
    ),
)
def test_any_way_of_typing_a_week_means_that_week(
    first, length, opens, open_for, names, style, to, layout
):
    names, closes = names.split(), opens + open_for
    days = f"{names[first]}{to}{names[(first + length) % 7]}"
    text = layout.format(days=days, times=f"{_clock(opens, style)}{to}{_clock(closes, style)}")
    value = read_hours(text).value
    for day in range(7):
        expected = ((opens, closes),) if (day - first) % 7 <= length else ()
        assert open_windows(value, CITY, MONDAY + dt.timedelta(day)) == expected


PIECES = """M Su daily holidays Dec May 1 2nd 31 9 17:00 5pm noon 24h sunset late
- , ; ( ) closed except summer lunch until and tours zzz"""


@settings(derandomize=True, deadline=None, max_examples=600)
@given(
    st.lists(
        st.sampled_from([*PIECES.split(), "10-17", "9am-1pm", "last entry 4pm"]), max_size=12
    ).map(" ".join)
)
def test_whatever_is_read_the_hours_library_can_read(text):
    read = read_hours(text)
    assert read is None or is_usable(read.value)


@pytest.mark.parametrize("noon", ["1200", "12:00", "12pm", "noon"])
def test_opening_at_noon_until_a_time_in_words(noon):
    assert read_hours(f"{noon} until dusk").value == "12:00-dusk"

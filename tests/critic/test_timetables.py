"""Timetables as chatbots, friends and spreadsheets write them."""

import asyncio
import datetime as dt
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.critic.checking import KYOTO, checked, faults, names, notes
from tripwright.contracts.dialogue import Answer
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError
from tripwright.text.clocks import clock_span
from tripwright_critic.checking.reader.clocks import times_in

CHATBOT = """\
Sure! Here's a full-day itinerary for **Kyoto** on Tuesday, April 6, 2027 for 2 people:

## 🌅 Morning

**8:00 AM – 10:00 AM: Fushimi Inari Shrine** ⛩️
- Walk through thousands of torii gates. Open 24 hours; go before 9 AM to beat the crowds.
- Walk to the summit (45 min)
- Cost: Free

**10:45 AM – 12:15 PM: Visit Kiyomizu-dera Temple, a UNESCO World Heritage Site**
- Entry: ¥500 per person

**12:30 PM – 1:30 PM: Lunch in Gion**
- Try Kyoto-style Nishin Soba (around ¥1,500)
- 🚌 Take bus 12 to Kinkaku-ji (40 min, ¥230)

## ☀️ Afternoon

**2:30 PM – 3:30 PM: Kinkaku-ji (Golden Pavilion)**
- Hours: 9:00 AM - 5:00 PM
- Entry: ¥500

**6:00 PM: Dinner at a Kaiseki Restaurant** - ¥3,000

### 💰 Budget Breakdown
- Entry fees: ¥1,000
- Food: ¥4,500
- Transport: ¥700
- **Total: ¥6,200 (approx. $42)**

### Tips
- Buy an ICOCA card. Nijo Castle is also lovely.

Enjoy your trip! Let me know if you'd like changes.
"""

ONE_DAY = {
    "ranges": "09:00-10:00 Kinkaku-ji\n10:30-11:30 Ryoan-ji\n14:00-15:30 Kiyomizu-dera",
    "12-hour": "* 9 AM to 10 AM: Golden Pavilion\n* 10:30–11:30am Ryoanji\n* 2:00-3:30 p.m. Kiyomizu",
    "starts": "1. 9.00 Kinkakuji\n2. 10.30 Ryoan-ji Temple\n3. 2.00 Kiyomizu-dera",
    "military": "⏰ 0900 kinkakuji\n⏰ 1030 ryoanji\n⏰ 1400 kiyomizu dera",
    "french": "9h00 – Kinkaku-ji\n10h30 – Ryōan-ji\n14h – Kiyomizu-dera",
    "spoken": "9 o'clock Kinkaku-ji\nHalf past ten: Ryoan-ji\n- one at night is lit up\nAt two in the afternoon, Kiyomizu-dera",
    "times last": "Kinkaku-ji (9:00-10:00)\nSee Ryoan-ji at 10:30\nKiyomizu-dera, 2pm",
    "times above": "### 9:00 AM\nVisit Kinkaku-ji\n### 10:30 AM\nRyoan-ji\n### 2 PM\nKiyomizu-dera",
    "chat": "ok so i was thinking 9am kinkakuji, then 10:30 ryoanji, 2ish kiyomizu temple",
    "out of order": "14:00 Kiyomizu-dera\n09:00 Kinkaku-ji\n10:30 Ryoan-ji",
    "links": "- `09:00` [Kinkaku-ji](https://example.org/9:30)\n- 10:30 _Ryoan-ji_\n- 14:00 清水寺",
    "table": "| Time | Activity | Notes |\n|:--|--|--|\n| 9:00 | **Kinkaku-ji** | Opens at 9 |\n"
    "| 10:30 | Ryoan-ji | |\n| 2:00 PM | Kiyomizu-dera | Near Gion |",
    "csv": 'Place,Start,End\r\nKinkaku-ji,9:00:00,10:00:00\r\n"Ryoan-ji",10:30,11:30\r\n,,\r\n'
    "Kiyomizu-dera,14:00,15:30\r\n",
    "bare csv": "\ufeff09:00;10:00;Kinkaku-ji;500\n10:30;11:30;Ryoan-ji;600\n14:00;15:00;Kiyomizu",
    "dotted csv": "09.00,10.00,Kinkaku-ji\n10.30,11.30,Ryoan-ji\n14.00,15.00,Kiyomizu-dera",
    "priced": "9:00 Kinkaku-ji\nAbout 10.00 USD\n10:30 Ryoan-ji\nAbout 1,200 JPY\n14:00 Kiyomizu-dera",
    "tabs": "Time\tPlace\n09:00\tKinkaku-ji\n10:30\tRyoan-ji\n14:00\tKiyomizu-dera",
    "with travel": "09:00 Kinkaku-ji\n10:00 Walk to Ryoan-ji (25 min)\n10:30 Ryoan-ji\n"
    "12:00 Coffee break\n13:00-13:50 Bus to Higashiyama\n14:00 Kiyomizu-dera\n17:00 Back to hotel",
}
UNTIMED = {
    "periods": "Morning: Kinkaku-ji and Ryoan-ji\nAfternoon: Kiyomizu-dera",
    "bullets": "**Morning**\n- Kinkaku-ji\n- Ryoan-ji\n**Afternoon**\n- Explore Kiyomizu-dera",
    "list": "My Kyoto Adventure\nKinkaku-ji\nRyoan-ji\nKiyomizu-dera",
    "heading": "Day 1: Kinkaku-ji → Ryoan-ji → Kiyomizu-dera",
    "prose": "In the morning, start at Kinkaku-ji. Then see Ryoan-ji, with views of Nijo Castle. "
    "After lunch, head to Kiyomizu-dera.",
    "grid": "| Day | Morning | Afternoon |\n|-|-|-|\n| 1 | Kinkaku-ji, Ryoan-ji | Kiyomizu-dera |",
    "stand-bys": "Morning\n- Kinkaku-ji\n- If it rains: Nijo Castle\n- Ryoan-ji\nAfternoon: Kiyomizu-dera",
    "title": "9:00-12:00 Northern Highlights\n  - Kinkaku-ji\n  - Ryoan-ji\n14:00 Kiyomizu-dera",
}
TEMPLES = [["Kinkaku-ji", "Ryoan-ji", "Kiyomizu-dera"]]


@pytest.mark.parametrize("text", ONE_DAY.values(), ids=ONE_DAY)
async def test_one_day_reads_the_same_however_it_is_written(text):
    plan = await checked(text, KYOTO)

    assert names(plan) == TEMPLES
    assert [f"{stop.start:%H:%M}" for stop in plan.days[0].stops] == ["09:00", "10:30", "14:00"]
    assert (plan.audit.verdict, faults(plan)) == ("approved", [])


@pytest.mark.parametrize("text", UNTIMED.values(), ids=UNTIMED)
async def test_stops_with_no_times_are_given_ones_that_work(text):
    plan = await checked(text, KYOTO)

    assert (names(plan), faults(plan)) == (TEMPLES, [])
    assert "gives no start or end" in notes(plan)


async def test_a_chatbots_answer_gives_its_own_city_date_and_party():
    plan = await checked(CHATBOT)

    request = plan.request
    assert (request.destination.name, str(request.start_date)) == ("Kyoto", "2027-04-06")
    assert request.people == 2
    assert [stop.place_id for stop in plan.days[0].stops] == [
        "kyoto/fushimi-inari",
        "kyoto/kiyomizu-dera",
        None,
        "kyoto/kinkaku-ji",
        None,
    ]
    assert plan.days[0].stops[1].cost.amount == 1000
    assert faults(plan) == []


# fmt: off
FAULTY = {
    "closed day": ("10:00 Louvre", "Paris on Tuesday", "open", "closed on Tuesday 5 January"),
    "closed hour": ("18:00-19:00 Kinkaku-ji", KYOTO, "open", "open 09:00–17:00"),
    "closed evening": ("Evening: Kinkaku-ji", KYOTO, "open", "open 09:00–17:00"),
    "closed second day": ("Day 1\n10:00 Orsay\nDay 3\n10:00 Louvre", "Paris on Sunday", "open", "Tuesday 12"),
    "far": ("9:00-10:00 Kinkaku-ji\n10:05 Fushimi Inari", KYOTO, "legs", "leaves 5 minutes"),
    "far, by starts": ("9:00 Kinkaku-ji\n9:30 Fushimi Inari", KYOTO, "legs", "11.7 km"),
    "far, past a meal": ("10:00-12:00 Kinkaku-ji\n12:00-13:00 Lunch\n13:00 Fushimi Inari", KYOTO, "legs", "11.7 km"),
    "far, from a meal nearby": ("9:00-10:00 Kinkaku-ji\n12:00-13:00 Lunch nearby\n13:05 Fushimi Inari", KYOTO, "legs", "11.7 km"),
    "stated, past a meal": ("9:00-10:00 Kinkaku-ji\n12:00-13:00 Lunch\nBus 25 min\n13:05 Nijo Castle", KYOTO, "legs", "given as 25"),
    "far, in one slot": ("9:00-10:00 Kinkaku-ji and Fushimi Inari", KYOTO, "legs", "11.7 km"),
    "no such walk": ("9:00 Kinkaku-ji\nWalk 10 min\n14:00 Fushimi Inari", KYOTO, "legs", "not 10"),
    "no such walk, by name": ("9:00-10:00 Kinkaku-ji\nWalk to Fushimi Inari (5 min)\n11:30 Fushimi Inari", KYOTO, "legs", "11.7 km"),
    "overlap": ("9:00-11:00 Kinkaku-ji\n10:30 Ryoan-ji", KYOTO, "legs", "before Kinkaku-ji"),
    "another city's": ("9:00 Kinkaku-ji\n12:00 Eiffel Tower", KYOTO, "real", "Eiffel Tower"),
    "breakdown": (CHATBOT.replace("6,200 (approx. $42)", "5,200"), "", "costs", "6,200 JPY"),
    "meal time": ("9:00 Kinkaku-ji\n12:00 Lunch", f"{KYOTO}, lunch at 13:00", "meals", "lunch at 13:00"),
    "excluded": ("9:00 Kinkaku-ji", f"{KYOTO}, no temples", "wishes", "excluded temples"),
    "must-see": ("9:00 Kinkaku-ji", f"{KYOTO}, must see Nijo Castle", "wishes", "Nijo Castle"),
    "diet": ("12:00 Lunch at Daiichi Asahi", f"{KYOTO}, vegetarian", "meals", "vegetarian"),
    "ship": ("14:00-16:20 Sagrada Familia", "Ship docks in Barcelona at 8 on 7 April, all aboard 16:30", "legs", "ship"),
}
UNKNOWN = {
    "invented": ("9:00 Golden Dragon Temple", "Golden Dragon Temple"),
    "lower case": ("9am golden dragon temple", "golden dragon temple"),
    "near": ("9:00 Moon Palace near Kinkaku-ji", "Moon Palace"),
    "listed": ("Morning\n- Kinkaku-ji\n- The Wizard Emporium", "Wizard Emporium"),
    "table": ("19:00 Dinner at Chez Bogus", "Chez Bogus"),
    "no place": ("9:00 Kinkaku-ji\n15:00 faff about", "faff about"),
    "no time": ("9:00 Kinkaku-ji\n25:00 Gion", "25:00 Gion"),
}
SOUND = {
    "back to back": "9:00-10:00 Kiyomizu-dera\n10:00-11:00 Sannenzaka",
    "travel before lunch": "9:00-10:00 Kinkaku-ji\n12:00-13:00 Lunch\n13:00 Fushimi Inari",
    "never shut": "5:00am Fushimi Inari",
    "hurried": "9:00-9:20 Kinkaku-ji",
    "hotel": "8:00 Check out of Hotel Granvia\n10:00 Kinkaku-ji",
}
# ruff: noqa: E501
# fmt: on


@pytest.mark.parametrize(("text", "asked", "rule", "words"), FAULTY.values(), ids=FAULTY)
async def test_a_fault_is_reported(text, asked, rule, words):
    audit = (await checked(text, asked)).audit

    assert audit.verdict == "rejected"
    assert [(f.rule, words in f.message.text) for f in audit.findings] == [(rule, True)], (
        audit.findings
    )


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
async def test_what_only_differs_from_our_style_is_approved(text):
    audit = (await checked(text, KYOTO)).audit

    assert (audit.verdict, audit.findings) == ("approved", [])


async def test_a_meal_with_no_time_is_taken_to_be_when_it_was_wished():
    text = "Morning: Kinkaku-ji\nLunch: Izuju\nAfternoon: Kiyomizu-dera"
    plan = await checked(text, "Kyoto on 9 April 2027, lunch at 13:15")

    assert (plan.days[0].stops[1].start, faults(plan)) == (dt.time(13, 15), [])


async def test_a_name_with_and_in_it_is_one_place_and_a_list_is_several():
    text = "Morning: Tower of London and Tower Bridge\nAfternoon: the Victoria and Albert Museum"

    assert names(await checked(text, "7 April")) == [
        ["Tower of London", "Tower Bridge", "Victoria and Albert Museum"]
    ]


async def test_weekday_headings_fall_in_the_week_of_the_title():
    plan = await checked("# Paris, April 7-9, 2027\nWednesday\n10:00 Louvre\nFriday\n10:00 Orsay")

    assert [(day.date.day, len(day.stops)) for day in plan.days] == [(7, 1), (8, 0), (9, 1)]


async def test_the_requests_date_moves_the_whole_trip():
    text = "2027-04-07\n10:00 Orsay\n2027-04-08\n10:00 Louvre"

    assert faults(await checked(text)) == []
    moved = await checked(text, "on 12 April 2027")
    assert faults(moved) == [("open", "Musée d'Orsay"), ("open", "Louvre")]
    assert 'begins on "2027-04-07", but is checked for a start on' in notes(moved)


async def test_each_days_city_comes_from_its_places():
    plan = await checked("Day 1\n10:00 Louvre\nDay 2\n14:00 Colosseum\n17:00 Trevi Fountain")

    assert [day.city for day in plan.days] == ["Paris", "Rome"]
    assert "taken to be Paris" in notes(plan)


async def test_an_assumed_date_is_said_and_is_never_the_fault():
    plan = await checked("10:00 Louvre")

    assert (plan.days[0].date, faults(plan)) == (dt.date(2027, 1, 6), [])
    assert "A start on a Tuesday would find Louvre closed" in notes(plan)


@pytest.mark.parametrize(("text", "words"), UNKNOWN.values(), ids=UNKNOWN)
async def test_what_is_unknown_is_unchecked_and_no_fault(text, words):
    audit = (await checked(text, KYOTO)).audit

    assert (audit.verdict, audit.findings) == ("incomplete", [])
    assert [each.removeprefix("The ") for each in audit.unchecked] == [words]


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("9:00 Foo Palace\n11:00 Baz Museum", "Which city", "Kyoto"),
        ("03/04/2027\n9:00 Kinkaku-ji", "Which date", "3 April 2027"),
    ],
)
async def test_what_cannot_be_told_is_asked(text, question, answer):
    with pytest.raises(NeedsAnswer, match=question):
        await checked(text)

    assert (await checked(text, answers=[Answer(text=answer)])).days[0].city == "Kyoto"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "No stop"),
        ("Dear diary", "No stop"),
        ("9:00 Louvre " * 20_000, "the most is 200,000"),
        ("9:00 Louvre\n" * 1501, "1,501 lines"),
        ("9:00 Louvre\n" * 61, "the most is 60"),
        ("".join(f"Day {n}\n9:00 Louvre\n" for n in range(1, 16)), "the most is 14"),
    ],
    ids=["empty", "prose", "bytes", "lines", "stops", "days"],
)
async def test_what_is_no_timetable_or_too_large_is_refused_clearly(text, words):
    with pytest.raises(TripwrightError, match=words):
        await checked(text)


@given(
    start=st.integers(6 * 60, 22 * 60),
    length=st.integers(1, 110),
    style=st.sampled_from(["%H:%M", "%I:%M %p", "%Hh%M", "%H.%M", "%I.%M%p"]),
    dash=st.sampled_from(["-", " - ", " to ", " until "]),
)
@settings(derandomize=True, deadline=None)
def test_a_range_reads_back_as_it_was_written(start, length, style, dash):
    first, last = (dt.time(*divmod(m, 60)).strftime(style) for m in (start, start + length))

    (times,) = times_in(f"{first}{dash}{last} Louvre")

    assert clock_span(times.first, times.last, earliest=start) == (start, start + length)


FRAGMENTS = [
    *CHATBOT.splitlines(),
    *(line for text in (*ONE_DAY.values(), *UNTIMED.values()) for line in text.splitlines()),
    *["Day 2", "Monday", "Total: $0", "23:59-00:30 Gion", "0:00", "|", '"', "999h", "¥" + "9" * 12],
]


@given(
    st.lists(st.tuples(st.sampled_from(FRAGMENTS) | st.text(), st.sampled_from("\n ,")), max_size=9)
)
@settings(derandomize=True, deadline=None, max_examples=150)
def test_any_text_gets_a_verdict_or_a_plain_refusal(pieces):
    with suppress(TripwrightError, NeedsAnswer, CannotBeDone):
        audit = asyncio.run(checked("".join(map("".join, pieces)), KYOTO)).audit

        assert (audit.verdict == "rejected") == bool(audit.findings)


async def test_a_meal_is_at_its_restaurant_and_not_in_its_district():
    text = "13:00 Lunch in Gion at Izuju\n19:00 Dinner in Gion at Chez Bogus"
    plan = await checked(text, "Kyoto on 9 April 2027")

    assert (names(plan), plan.audit.unchecked) == ([["Izuju", "Chez Bogus"]], ["Chez Bogus"])

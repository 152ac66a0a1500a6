"""Markdown, plain text, tables and calendars, read into the same lines."""

import csv
import datetime as dt
import io
from contextlib import suppress
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tripwright.errors import TripwrightError
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Row
from tripwright_critic.checking.forms.reading import read_lines

# fmt: off
# ruff: noqa: E501


def texts(text):
    return [line.text for line in read_lines(text)]


def cells(text):
    """Each row's text, with those of its other fields that are set."""
    found = []
    for line in read_lines(text):
        rest = {key: value for key, value in asdict(line).items() if value and key not in ("number", "text", "bold")}
        found.append((line.text, rest) if isinstance(line, Row) else line.text)
    return found


PLAIN = {
    "fence": ("```text\n9:00 Louvre\n```", ["9:00 Louvre"]),
    "indented": ("Plan\n\n    9:00 Louvre\n\t\t10:00 Orsay", ["Plan", "9:00 Louvre", "10:00 Orsay"]),
    "quote": ("> > - 9:00 Louvre", ["9:00 Louvre"]),
    "struck": ("9:00 ~~Orsay~~ <del>Rodin</del> Louvre\n~~10:00 Cluny~~", ["9:00 Louvre"]),
    "html": ("<div>9:00 Louvre<br>10:00 <i>Orsay</i> &amp; <Rodin></div>", ["9:00 Louvre", "10:00 Orsay & Rodin"]),
    "boxes": ("- [ ] Louvre\n- [x] Orsay\n☐ Rodin", ["Louvre", "Orsay", "Rodin"]),
    "emoji": ("1️⃣ 🏛️ Louvre → Orsay 👨‍👩‍👧\nDay 2️⃣ – €22", ["Louvre -> Orsay", "Day 2 - €22"]),
    "figures": ("9. Louvre\n12. April\n9.30 Louvre\n2027. A year\n3. May Fair", ["Louvre", "12. April", "9.30 Louvre", "2027. A year", "May Fair"]),
    "fractions": ("Louvre, 1½ hours, €22¹\nPlatform 9¾", ["Louvre, 1.5 hours, €22", "Platform 9 3/4"]),
    "addresses": ("[Louvre](https://example.org/9:30) (https://example.org/10:30) [1]", ["Louvre"]),
    "colours": ("\x1b[1;32m9:00\x1b[0m Louvre", ["9:00 Louvre"]),
    "dashes": ("9:00—10:00 Kinkaku‑ji—the golden one", ["9:00-10:00 Kinkaku-ji - the golden one"]),
    "a bill": ("9.00 Vasa ...... 240\nSkansen ...... 9.30\n   Sum for the day  240", ["9.00 Vasa - ¤ 240", "Skansen ...... 9.30", "Sum for the day - ¤ 240"]),
    "wide marks": ("【D1】Old town\n① 9:00 天龍寺｜A garden", ["D1: Old town", "9:00 天龍寺 | A garden"]),
    "no definition": ("[Morning]: Louvre", ["[Morning]: Louvre"]),
    "line ends": ("\ufeff9:00 Louvre\r10:00 Orsay\r\n11:00 Rodin", ["9:00 Louvre", "10:00 Orsay", "11:00 Rodin"]),
    "commas": ("Start early, plan ahead\nMonday, April 12, 2027\n9:00, Louvre, ¥1,200", ["Start early, plan ahead", "Monday, April 12, 2027", "9:00, Louvre, ¥1,200"]),
    "whatsapp": ("[02/04/2027, 21:14] Anna: 9am Louvre\n02/04/2027, 21:17 - Ben Li: ok", ["9am Louvre", "ok"]),
    "chat": ("[10:40] Anna: 9am Louvre\n[10:45] Anna: 2pm Orsay", ["9am Louvre", "2pm Orsay"]),
    "slack": ("Anna  10:42 AM\n9am Louvre\nAnna  10:47 AM\n2pm Orsay", ["9am Louvre", "2pm Orsay"]),
    "no chat": ("[09:00] Louvre: Mona Lisa\n[11:00] Orsay: Monet", ["[09:00] Louvre: Mona Lisa", "[11:00] Orsay: Monet"]),
    "no chat, at odd minutes": ("09:07 Lunch: Izuju\n11:13 Orsay: Monet", ["09:07 Lunch: Izuju", "11:13 Orsay: Monet"]),
    "email": ("From: a@example.org\nDate: Mon, 4 Jan 2027 10:42\nSubject: Paris\n\n9:00 Louvre", ["Subject: Paris", "9:00 Louvre"]),
    "no email": ("Date: 12 April, from 9:00", ["Date: 12 April, from 9:00"]),
}


@pytest.mark.parametrize(("text", "lines"), PLAIN.values(), ids=PLAIN)
def test_only_the_words_are_left(text, lines):
    assert texts(text) == lines


def test_a_line_keeps_its_number_and_its_place_in_the_structure():
    text = "Paris\n=====\n\n**Day 1:**\n1. Louvre\n   book ahead\n  - Mona Lisa\nDay 2\n4. Orsay\n• Rodin\n◦ garden\n\n9:00 Cluny\n---\n#Day 3\n> A quiet one"

    assert [(each.number, each.text, each.heading, each.depth, each.item) for each in read_lines(text)] == [
        (1, "Paris", 1, 0, False),
        (4, "Day 1:", BOLD_HEADING, 0, False),
        (5, "Louvre", 0, 1, True),
        (6, "book ahead", 0, 2, False),
        (7, "Mona Lisa", 0, 2, True),
        (8, "Day 2", 0, 0, False),
        (9, "Orsay", 0, 1, True),
        (10, "Rodin", 0, 1, True),
        (11, "garden", 0, 2, True),
        (13, "9:00 Cluny", 0, 0, False),
        (15, "Day 3", 1, 0, False),
        (16, "A quiet one", 0, 1, False),
    ]


def test_plain_text_is_as_deep_as_it_is_indented():
    text = "Monday\n   9.00 St Peter's\n        9.15 the Pietà\n  12.00 Lunch\n  - book\nTuesday"

    assert [line.depth for line in read_lines(text)] == [0, 1, 2, 1, 2, 0]


def test_bold_parts_and_links_are_marked():
    [line] = read_lines("🌅 **Lunch:**at ** Izuju ** 🍣, then [the *Louvre*](https://example.org) and __Orsay__")

    assert [line.text[start:end] for start, end in line.bold] == ["Lunch:", "Izuju", "the Louvre", "Orsay"]


def test_nothing_is_lost_however_deep_or_long():
    deep = "\n".join(f"{'  ' * depth}- stop {depth}" for depth in range(200))
    long = "9:00 Louvre " + "and so on " * 10_000 + "€22"

    assert texts(deep) == [f"stop {depth}" for depth in range(200)]
    assert texts("- " * 500 + "> " * 500 + "Louvre")[0].endswith("Louvre")
    assert texts(long) == [long]


def test_a_wrapped_sentence_is_one_line():
    wrapped = [
        "On Monday we thought we would start the day early and go to the Eiffel",
        "Tower before the crowds, then wander over the river and have lunch at",
        "12:30 somewhere near the Trocadero. After that there is the Arc de",
        "Triomphe, if we have the legs for it after all of that walking about",
    ]

    lines = read_lines("\n".join([*wrapped, "Tuesday"]))

    assert [(line.number, line.text) for line in lines] == [(1, " ".join(wrapped)), (5, "Tuesday")]


def test_long_entries_are_not_taken_for_a_wrapped_sentence():
    entries = [
        "9am columbia road flower market before it gets too rammed to move",
        "lunch at the beigel bake on brick lane, the one with the white front",
        "2pm Westminster Abbey, do the full audio tour and see Poets' Corner",
        "dinner at Dishoom",
    ]

    assert texts("\n".join(entries)) == entries


NINE = {"time": "9:00"}
TABLES = {
    "markdown": ("| Time | Activity | Notes |\n|:--|--|--|\n| 9:00 | **Louvre** | Opens at 9 | more |", [("Louvre", NINE | {"remark": "Opens at 9; more"})]),
    "unknown headings": ("Hora | Lugar | Precio\n--|--|--\n9:00 | Louvre | €22", [("Louvre", NINE | {"price": "€22"})]),
    "no header": ("09:00;10:00;Kinkaku-ji;500", [("Kinkaku-ji", {"time": "09:00 - 10:00", "price": "¤ 500"})]),
    "lined up": ("Time   Place     Notes   Cost\n9:00   Louvre            22", [("Louvre", NINE | {"price": "¤ 22"})]),
    "boxed": ("│ Time │ Place  │\n├──────┼────────┤\n│ 9:00 │ Louvre │", [("Louvre", NINE)]),
    "titles": ('sep=,\n"Paris, in May",,\n,,\nTime,Place,Notes\n\n9:00,Louvre,"Book, or\nqueue"\nBring a hat, and water.', ["Paris, in May", ("Louvre", NINE | {"remark": "Book, or; queue"}), "Bring a hat, and water."]),
    "unclosed quote": ('Time,Place\n9:00,"Louvre\n10:00,Orsay', [('"Louvre', NINE), ("Orsay", {"time": "10:00"})]),
    "party": ("venue,time,party_size\nDuck & Waffle,9:00,2", [("Duck & Waffle", NINE | {"people": 2})]),
    "currency in the heading": ("Place,Price pp (EUR)\nLouvre,22", [("Louvre", {"price": "EUR 22 each"})]),
    "rough price": ("Place,Cost each\nLouvre,about 22", [("Louvre", {"price": "¤ 22 each"})]),
    "currency column": ("Place,Amount,Currency\nLouvre,22,CHF", [("Louvre", {"price": "CHF 22"})]),
    "line total": ("Place,Unit price,Total\nLouvre,22,44", [("Louvre", {"price": "¤ 44 in all", "remark": "Unit price: 22"})]),
    "quantity": ("Place,Qty,Price\nLouvre,3,€22.50", [("Louvre", {"price": "€ 67.50 in all", "remark": "Qty: 3"})]),
    "lengths": ("Place,Duration\nLouvre,2.5\nOrsay,90\nRodin,1:15", [("Louvre", {"length": "150 min"}), ("Orsay", {"length": "90 min"}), ("Rodin", {"length": "75 min"})]),
    "time that is a length": ("Place,Time\nLouvre,2h", [("Louvre", {"length": "2h"})]),
    "times as numbers": ("Time,Place\n9,Louvre\n1230,Orsay\n14.3,Rodin\n0.75,Cluny", [("Louvre", NINE), ("Orsay", {"time": "12:30"}), ("Rodin", {"time": "14:30"}), ("Cluny", {"time": "18:00"})]),
    "way here": ("Time,Place,Travel time\n9:00,Louvre,15", [("Louvre", NINE | {"way": "15 min"})]),
    "way on": ("Place,Getting to next\nLouvre,walk\nOrsay,taxi", [("Louvre", {}), ("Orsay", {"way": "walk", "remark": "Onward: taxi"})]),
    "kinds": ("Type,Name,Address\nLunch,Chartier,Rue 7\nMuseum,Louvre,", [("Lunch: Chartier", {"where": "Rue 7"}), ("Louvre", {"remark": "Type: Museum"})]),
    "days carried down": ("Day,When,Place\n1,Morning,Louvre\n,,Orsay\n2,,Rodin\n3,,", [("Louvre", {"day": "Day 1", "time": "Morning"}), ("Orsay", {"day": "Day 1", "time": "Morning"}), ("Rodin", {"day": "Day 2"}), ("", {"day": "Day 3"})]),
    "sections": ("Time\tPlace\nMonday\n9:00\tLouvre\n\tDay 2\n9:00\tOrsay", [("Louvre", NINE | {"day": "Monday"}), ("Orsay", NINE | {"day": "Day 2"})]),
    "date and time": ("When,What\n2027-04-12T09:00,Louvre", [("Louvre", {"day": "2027-04-12", "time": "09:00"})]),
    "total": ("Day,Place,Cost\n1,Louvre,22\nTotal,,22", [("Louvre", {"day": "Day 1", "price": "¤ 22"}), ("Total", {"price": "¤ 22"})]),
    "days as rows": ("|Day|Morning|Lunch|Cost|\n|-|-|-|-|\n|1|• Louvre<br>• Orsay|Chartier|€60|", [("Louvre", {"day": "Day 1", "time": "Morning"}), ("Orsay", {"day": "Day 1", "time": "Morning"}), ("Lunch: Chartier", {"day": "Day 1"}), ("Day total", {"day": "Day 1", "price": "€60"})]),
    "days as columns": (",Mon,Tue\n9:00,Louvre,Orsay\nLunch,Chartier,\nHotel,,Ritz", [("Louvre", NINE | {"day": "Mon"}), ("Lunch: Chartier", {"day": "Mon"}), ("Orsay", NINE | {"day": "Tue"}), "Hotel: Ritz"]),
    "two header rows": (",2027-05-08,2027-05-09\n,Sat,Sun\nMorning,Louvre,\nIf wet,-,Orsay", [("Louvre", {"day": "Sat, 2027-05-08", "time": "Morning"}), ("Orsay", {"day": "Sun, 2027-05-09", "time": "If wet"})]),
    "one bar": ("**9:00 | Louvre**\nBook ahead", ["9:00 | Louvre", "Book ahead"]),
    "day columns": ("Date,Weekday,Day,Place\n13 April,Tue,2,Louvre", [("Louvre", {"day": "Day 2, Tue, 13 April"})]),
    "side by side": ("Monday,,,Tuesday,\nTime,Place,,Time,Place\n9:00,Louvre,,10:00,Orsay", [("Louvre", NINE | {"day": "Monday"}), ("Orsay", {"day": "Tuesday", "time": "10:00"})]),
    "a cost for each day": ("Time,Mon,Cost,Tue,Cost\n9:00,Louvre,22,Orsay,16", [("Louvre", NINE | {"day": "Mon", "price": "¤ 22"}), ("Orsay", NINE | {"day": "Tue", "price": "¤ 16"})]),
    "a cost for each part": ("Day,Morning,Cost,Evening,Cost\n1,Louvre,22,Orsay,16", [("Louvre", {"day": "Day 1", "time": "Morning", "price": "¤ 22"}), ("Orsay", {"day": "Day 1", "time": "Evening", "price": "¤ 16"})]),
    "a day in a cell": ('Day,Plan\n1,"9:00 Louvre\n14:00 Orsay"', [("9:00 Louvre", {"day": "Day 1"}), ("14:00 Orsay", {"day": "Day 1"})]),
    "no header and no clock": ("Day 1,Louvre,Morning", [("Louvre", {"day": "Day 1", "time": "Morning"})]),
    "journeys": ("Depart,From,Arrive,To\n9:00,Hotel,9:20,Louvre", [("Travel to Louvre", {"time": "9:00 - 9:20", "remark": "From: Hotel"})]),
    "budget by days": ("|Category|Day 1|Day 2|Total|\n|-|-|-|-|\n|Tickets|€48|€22|€70|", [("Tickets", {"price": "€70 in all", "remark": "Day 1: €48; Day 2: €22"})]),
    "budget by days, with no total": (",Mon,Tue\nTickets,48,22", [("Tickets", {"price": "¤ 48 + ¤ 22", "remark": "Mon: 48; Tue: 22"})]),
    "an empty hour": ("\tMon\tTue\n9:00\tLouvre\n10:00\n11:00\t\tOrsay", [("Louvre", NINE | {"day": "Mon"}), ("Orsay", {"day": "Tue", "time": "11:00"})]),
    "stay": ("Place,Stay (min),cost_eur\nLouvre,100,22", [("Louvre", {"length": "100 min", "price": "EUR 22"})]),
    "hours": ("Hours,Place\n10h-11h50,Louvre", [("Louvre", {"time": "10h-11h50"})]),
    "opening hours": ("Place,Opening hours\nLouvre,9:00-18:00", [("Louvre", {"remark": "Opening hours: 9:00-18:00"})]),
    "two tables": ("Time,Place\n9:00,Louvre\n\nItem;€\nFood;40", [("Louvre", NINE), ("Food", {"price": "€ 40"})]),
    "hotels": ("Hotel,Date,Price\nRitz,12 April,€900", ["Hotel: Ritz; Date: 12 April; Price: €900"]),
    "facts": ("| Dates | 12-14 April |\n|--|--|\n| Budget | €500 |", ["Dates: 12-14 April", "Budget: €500"]),
}


@pytest.mark.parametrize(("text", "rows"), TABLES.values(), ids=TABLES)
def test_a_table_is_read_by_its_columns(text, rows):
    assert cells(text) == rows


@pytest.mark.parametrize(("typed", "days"), [
    (["12/04/2027", "13/04/2027"], ["2027-04-12", "2027-04-13"]),
    (["4/12/27", "4/13/27"], ["2027-04-12", "2027-04-13"]),
    (["03.04.2027", "04.04.2027"], ["2027-04-03", "2027-04-04"]),
    (["46489", "46490"], ["2027-04-12", "2027-04-13"]),
    (["03/04/2027"], ["03/04/2027"]),
])
def test_dates_in_figures_are_put_in_order_only_where_the_column_shows_it(typed, days):
    rows = read_lines("Date,Place\n" + "".join(f"{each},Louvre\n" for each in typed))

    assert [row.day for row in rows] == days


HEADINGS = ["Day", "Time", "End", "Place", "Activity", "Notes", "Cost", "Total", "Duration", "Travel", "Travel to next", "Type", "City", "Qty", "People", "Mood", "Morning", "Evening", "Monday", "Tuesday", "Hotel", "Fare", "Currency"]


@given(headings=st.lists(st.sampled_from(HEADINGS), min_size=2, max_size=7, unique=True), separator=st.sampled_from(",;\t|"), data=st.data())
@settings(derandomize=True, deadline=None, max_examples=300)
def test_no_cell_is_lost(headings, separator, data):
    rows = [[f"x{row}y{at}z" * data.draw(st.booleans()) for at in range(len(headings))] for row in range(3)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([headings, *rows])

    read = str(read_lines(text.getvalue()))

    assert [cell for row in rows for cell in row if cell not in read] == []


FRAGMENTS = [line for text, _ in (*PLAIN.values(), *TABLES.values()) for line in text.splitlines()]


@given(st.lists(st.tuples(st.sampled_from(FRAGMENTS) | st.text(), st.sampled_from("\n\n\n ,|\t")), max_size=9))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_text_gives_tidy_lines(pieces):
    text = "".join(map("".join, pieces))

    for line in read_lines(text):
        assert 1 <= line.number <= len(text.splitlines())
        assert line.text.isprintable()
        assert all(0 <= start < end <= len(line.text) for start, end in line.bold)


def test_tables_past_the_limit_are_refused():
    with pytest.raises(TripwrightError, match="the most is 20,000"):
        read_lines("Time,Place\n" + ("9:00" + ",a" * 100 + "\n") * 200)


def calendar(*events, head=""):
    body = "".join(f"BEGIN:VEVENT\nUID:1\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}{body}END:VCALENDAR\n"


LOUVRE = "SUMMARY:Louvre\nDTSTART:20270412T090000"


@pytest.mark.parametrize(("times", "head", "start", "end"), [
    ("DTSTART:20270412T090000Z\nDTEND:20270412T100000Z", "", "2027-04-12 09:00:00+00:00", "2027-04-12 10:00:00+00:00"),
    ("DTSTART;TZID=Asia/Tokyo:20270412T090000\nDURATION:PT90M", "", "2027-04-12 09:00:00+09:00", "2027-04-12 10:30:00+09:00"),
    ("DTSTART;TZID=Romance Standard Time:20270412T090000", "", "2027-04-12 09:00:00+02:00", "None"),
    ("DTSTART:20270412T090000  ", "", "2027-04-12 09:00:00", "None"),
    ("DTSTART:20270412T090000", "X-WR-TIMEZONE:Europe/Paris\n", "2027-04-12 09:00:00+02:00", "None"),
    ("DTSTART;VALUE=DATE:20270412\nDTEND;VALUE=DATE:20270414", "", "2027-04-12", "None"),
])
def test_an_event_keeps_its_zone(times, head, start, end):
    [row] = read_lines(calendar(f"SUMMARY:Louvre\n{times}", head=head))

    assert (str(row.start), str(row.end)) == (start, end)


def test_a_zone_of_one_calendar_is_not_taken_for_anothers_of_that_name():
    def start(offset):
        zone = f"BEGIN:VTIMEZONE\nTZID:Customized\nBEGIN:STANDARD\nDTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD\nEND:VTIMEZONE\n"
        return read_lines(calendar("DTSTART;TZID=Customized:20270412T090000", head=zone))[0].start

    assert [f"{start(offset):%H:%M%z}" for offset in ("+0100", "+0900")] == ["09:00+0100", "09:00+0900"]


def test_a_calendar_is_read_in_the_order_of_time():
    text = calendar(
        "SUMMARY:🎨 Or\n say\nDTSTART:20270412T140000Z\nLOCATION:Rue 7\\, Paris\nDESCRIPTION:<b>Book</b><br>€16",
        "SUMMARY:Rodin\nDTSTART:20270412T110000\nSTATUS:CANCELLED",
        LOUVRE,
        head="X-WR-CALNAME:Paris\nX-WR-CALDESC:For two\n",
    )

    title, about, louvre, orsay = read_lines(text)

    assert (title.text, title.heading, about.text, louvre.text) == ("Paris", 1, "For two", "Louvre")
    assert (orsay.number, orsay.text, orsay.where, orsay.remark) == (5, "Orsay", "Rue 7, Paris", "Book; €16")


@pytest.mark.parametrize(("rule", "others", "starts"), [
    ("FREQ=DAILY;COUNT=3\nEXDATE:20270413T090000", [], [(12, 9), (14, 9)]),
    ("FREQ=DAILY;COUNT=2", ["SUMMARY:Louvre\nRECURRENCE-ID:20270413T090000\nDTSTART:20270413T110000"], [(12, 9), (13, 11)]),
    ("FREQ=DAILY", ["SUMMARY:Orsay\nDTSTART:20270413T150000"], [(12, 9), (13, 9), (13, 15)]),
    ("FREQ=YEARLY", [], [(12, 9)]),
])
def test_repeats_last_no_longer_than_the_trip(rule, others, starts):
    rows = read_lines(calendar(f"{LOUVRE}\nRRULE:{rule}", *others))

    assert [row.start for row in rows] == [dt.datetime(2027, 4, *each) for each in starts]


@pytest.mark.parametrize(("text", "cause"), [
    (calendar("SUMMARY:Louvre"), "Louvre.* on line 3 has no start"),
    (calendar("SUMMARY:Louvre\nDTSTART:tomorrow"), "broken DTSTART"),
    (calendar(f"{LOUVRE}\nDTEND:20270412T080000"), "ends before it starts"),
    (calendar(f"{LOUVRE}\nRRULE:FREQ=SECONDLY"), "repeats in a way"),
    (calendar(*[f"{LOUVRE}\nRRULE:FREQ=DAILY;COUNT=60"] * 30), "over 1,500 events"),
    (calendar(*[f"{LOUVRE}\nRRULE:FREQ=DAILY"] * 51), "51 repeating events"),
    (calendar(f"{LOUVRE}\nRRULE:FREQ=DAILY", "DTSTART:20300412T090000"), "only the days of the trip"),
    (calendar(LOUVRE).removesuffix("END:VCALENDAR\n"), "calendar is broken"),
])
def test_a_broken_calendar_is_refused_with_its_cause(text, cause):
    with pytest.raises(TripwrightError, match=cause):
        read_lines(text)


PROPERTIES = [
    *calendar(LOUVRE).splitlines(), "DTEND;VALUE=DATE:20270413", "DTEND:20270412T100000Z", "DURATION:-PT1H", "DURATION:P9999999D",
    "DTSTART:00010101T000000Z", "DTSTART:99991231T235959", "DTSTART:090000", "DTSTART;TZID=../x:20270412T090000", "RRULE:", "RRULE:FREQ=DAILY;UNTIL=20270414",
    "RRULE:FREQ=WEEKLY;BYDAY=9MO;COUNT=-1", "RDATE;VALUE=PERIOD:20270413T090000Z/PT1H", "RECURRENCE-ID;RANGE=THISANDFUTURE:20270412T090000", "SEQUENCE:x",
    "EXDATE:20270412", "BEGIN:VALARM", "END:VALARM", "BEGIN:VTIMEZONE", "END:VTIMEZONE", "X-WR-TIMEZONE:Nowhere", "nonsense",
]


@given(inside=st.lists(st.sampled_from(PROPERTIES), max_size=4), head=st.sampled_from(["VERSION:2.0", *PROPERTIES]), start=st.sampled_from([LOUVRE, "SUMMARY:Louvre"]))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_calendar_is_read_or_plainly_refused(inside, head, start):
    with suppress(TripwrightError):
        rows = read_lines(calendar("\n".join([start, *inside]), head=f"{head}\n"))

        assert all(row.start for row in rows)

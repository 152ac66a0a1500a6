"""An itinerary's days, dates, cities, party and budget. Today is Monday 4 January 2027."""

import datetime as dt
import random

import pytest

from tests.critic.checking import checked, faults, names
from tripwright.contracts.dialogue import Answer
from tripwright.errors import NeedsAnswer, TripwrightError

WEDNESDAY = "Paris from 7 April 2027"
THREE_DAYS = [["Louvre"], ["Eiffel Tower"], ["Panthéon"]]


def dates(plan):
    return [f"{day.date:%Y-%m-%d}" for day in plan.days]


def cities(plan):
    return [day.city for day in plan.days]


def said(plan, code):
    return [note.fields for note in plan.audit.notes if note.code == code]


def timetable(*heads, places=("Louvre", "Eiffel Tower", "Pantheon")):
    days = zip(heads, places, strict=False)
    return "".join(f"{head}\n- 10:00-12:00 {place}\n\n" for head, place in days)


def calendar(*events):
    body = (
        f"BEGIN:VEVENT\nDTSTART:{start}\nSUMMARY:{name}\nEND:VEVENT\n" for start, name in events
    )
    return f"BEGIN:VCALENDAR\n{''.join(body)}END:VCALENDAR\n"


@pytest.mark.parametrize(
    "heads",
    [
        ("Day 1", "Day 2", "Day 3"),
        ("## Day 0", "## Day 1", "## Day 2"),
        ("## Arrival day", "## Day 2", "## Departure day"),
        ("**Arrival Day**", "**Day 1**", "**Day 2**"),
        ("## Day 1", "**Day Two**", "DAY 3:"),
        ("## Wednesday", "## Thursday", "Friday:"),
        ("wed 4/7", "thu 4/8", "fri 4/9"),
        ("7 April", "8 April", "9 April"),
        ("## Wed 7 - Art", "## Thu 8 - Iron", "## Fri 9 - Tombs"),
        ("## Art (Day 1)", "## Iron (Day 2)", "## Tombs (Day 3)"),
        ("## Day 1: Hotel and art", "## Day 2: Rainy day", "## Day 3: Budget day"),
        ("## Day 1\nWednesday 7 April", "## Day 2\nThursday 8 April", "## Day 3\nFriday 9 April"),
        ("## Day 1 - 7 April", "## Day 2 - 8 April", "## Day 2 - 9 April"),
        ("## Day 1\nToday is for art.", "## Day 2\nOn Sunday it is busier.", "## Day 3"),
        ("", "Day 2", "Day 3"),
        ("【D1】Art", "【D2】Iron", "【D3】Tombs"),
        ("7/4/27 wed", "8/4 thu", "9/4 fri"),
        ("Stage one (Wed)", "Stage two (Thurs)", "Stage three (Fri)"),
        ("Giorno 1 · mercoledì / Wednesday", "Act two, Thursday.", "By Friday we are tired."),
    ],
)
async def test_days_have_many_kinds_of_heading(heads):
    plan = await checked(timetable(*heads), WEDNESDAY)

    assert (names(plan), dates(plan)[0]) == (THREE_DAYS, "2027-04-07")
    assert plan.audit.verdict == "approved"


@pytest.mark.parametrize(
    "text",
    [
        "On Wednesday, visit the Louvre. On Thursday, climb the Eiffel Tower. "
        "On Friday, see the Pantheon.",
        "We began at the Louvre.\n\nThe next morning we climbed the Eiffel Tower.\n\n"
        "Our last day was for the Pantheon.",
        "We woke up early on Wednesday and went to the Louvre.\n\n"
        "We spent our second day at the Eiffel Tower.\n\nThe day after, we saw the Pantheon.",
        "The sun sets late. We love the Sainte-Chapelle.\n\nWednesday is for the Louvre. "
        "Saturday is its busiest day.\n\nThursday starts at the Eiffel Tower.\n\n"
        "Give Friday to the Pantheon. On Monday it is closed.",
        "Start at the Louvre at 10.\n\nOn Thursday, climb the Eiffel Tower.\n\n"
        "On Friday, see the Pantheon.",
        "## Wednesday\n10:00 Louvre\n\n## Thursday\n10:00 Eiffel Tower\n\n"
        "On Friday we finish with the Pantheon at 10.",
        "Wed AM: Louvre\nThu PM: Eiffel Tower\nFri AM: Pantheon",
        "Day 1: visit the Louvre; Day 2: climb the Eiffel Tower; Day 3: see the Pantheon",
    ],
)
async def test_days_are_told_apart_in_prose(text):
    assert names(await checked(text, WEDNESDAY)) == THREE_DAYS


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Overview\n- Day 1: art\n- Day 2: views\n- Day 3: tombs\n\n", ""),
        ("| Day | Theme |\n|-|-|\n| 1 | Art |\n| 2 | Views |\n| 3 | Tombs |\n\n", ""),
        ("", "## Costs\n- Day 1: €32\n- Day 2: €36\n- Day 3: €13\n"),
        ("", "## Closing days\n- Saturday: nothing\n- Monday: Orsay\n- Tuesday: Louvre\n"),
        ("", "## Tips\nSaturday is market day.\n\nOn your last day, leave your bags with us."),
    ],
)
async def test_an_overview_or_an_appendix_adds_no_days(before, after):
    days = timetable("## Day 1, Wednesday", "## Day 2, Thursday", "## Day 3, Friday")

    plan = await checked(before + days + after, WEDNESDAY)

    assert (names(plan), plan.audit.verdict) == (THREE_DAYS, "approved")


@pytest.mark.parametrize(
    "again", ["## Day 1 (continued)", "## Wednesday afternoon", "Day 1, cont."]
)
async def test_a_day_goes_on_under_a_second_heading(again):
    text = f"## Day 1: Wednesday\n- 10:00 Louvre\n\n{again}\n- 15:00 Pantheon\n\n"

    plan = await checked(text + timetable("## Day 2: Thursday"), WEDNESDAY)

    assert (names(plan), plan.audit.unchecked) == ([["Louvre", "Panthéon"], ["Louvre"]], [])


async def test_a_second_heading_may_give_the_part_of_the_day():
    text = "## Saturday morning\n- Pantheon\n## Saturday night\n- Musée Rodin\n## Sunday\n- Louvre"

    assert faults(await checked(text, "Paris")) == [("open", "Musée Rodin")]


@pytest.mark.parametrize("heads", [("Day 1", "Day 3", "Day 2"), ("7 April", "9 April", "8 April")])
async def test_days_are_put_in_order(heads):
    text = timetable(*heads, places=("Louvre", "Pantheon", "Eiffel Tower"))

    assert names(await checked(text, WEDNESDAY)) == THREE_DAYS


@pytest.mark.parametrize("times", [("10:00", "15:00"), ("10am", "3pm"), ("Morning:", "Afternoon:")])
async def test_a_day_begins_where_the_clock_goes_back(times):
    text = "Art\n- {0} Louvre\n- {1} Orsay\n\nViews\n- {0} Pantheon\n- {1} Eiffel Tower"

    plan = await checked(text.format(*times), WEDNESDAY)

    assert [len(day.stops) for day in plan.days] == [2, 2]
    assert said(plan, "checked_as.new_day") == [{"line": 5}]


@pytest.mark.parametrize(
    "after",
    [
        "Day 1 total: approx. €32 pp",
        "\n| Item | Cost |\n|---|---|\n| Louvre | €32 |\n| Pantheon | €13 |\n| Total | €45 |",
        "\n> On Tuesday Tom wrote:\n> Visit the Pantheon?",
    ],
)
async def test_what_closes_a_day_adds_no_stop(after):
    plan = await checked(f"09:00-12:00 Louvre, for the paintings €32\n{after}", WEDNESDAY)
    assert names(plan) == [["Louvre"]]


async def test_a_grids_first_row_is_no_header():
    text = "\tWed 7 April\tThu 8 April\nMorning\tLouvre (9:30 slot)\tPantheon (all day)"
    text += "\nSleep\tCitadines Les Halles\tCitadines Les Halles"
    assert names(await checked(text, WEDNESDAY)) == [["Louvre"], ["Panthéon"]]


async def test_a_range_of_times_with_full_stops_is_no_date():
    plan = await checked("Time,Plan\n15.00-16.20,Louvre", WEDNESDAY)
    assert f"{plan.days[0].stops[0].end:%H:%M}" == "16:20"


async def test_the_trip_starts_when_it_is_said_to_begin():
    text = (
        "# Paris\n\nWe land late on the Sunday, so the trip really begins on Monday 10 May 2027. "
        "We visit the Louvre at ten.\n\nOn Tuesday we visit the Pantheon at ten."
    )
    assert dates(await checked(text)) == ["2027-05-10", "2027-05-11"]


@pytest.mark.parametrize(
    ("words", "budget"),
    [
        ("Your limit: €100 per person, not counting the hostel.", 100),
        ("Max €150", 150),
        ("# Paris for under €120", 120),
        ("Navigo cap: €12", None),
        ("# Paris meals under €15", None),
        ("Limit: 2 bags", None),
    ],
)
async def test_a_ceiling_above_the_timetable_is_its_budget(words, budget):
    request = (await checked(f"{words}\n\nDay 1\n- 10:00 Louvre", WEDNESDAY)).request
    assert (request.budget and request.budget.amount) == budget


async def test_an_unsorted_list_is_one_day():
    text = "14:00 Orsay\n19:00 Eiffel Tower\n09:00 Louvre\n12:00 Lunch"

    assert len((await checked(text, WEDNESDAY)).days) == 1


@pytest.mark.parametrize(
    "asked",
    [
        "Tickets and meals need to stay under €120.",
        "Solo, and I'd like to keep tickets and meals under 120 euros. The Louvre is a must.",
        "We told the agent our limit was €120 for both of us, all in.",
    ],
)
async def test_a_limit_in_the_request_is_the_budget(asked):
    plan = await checked(timetable("Day 1"), asked)

    assert (plan.request.budget.amount, plan.audit.unchecked) == (120, [])


async def test_a_day_that_is_passed_over_is_empty():
    plan = await checked(timetable("Day 1", "Day 3"), WEDNESDAY)

    assert names(plan) == [["Louvre"], [], ["Eiffel Tower"]]


async def test_stops_that_may_be_on_either_of_two_days_are_unchecked():
    plan = await checked(timetable("## Day 1", "## Days 2-3", "## Day 4"), WEDNESDAY)

    assert names(plan) == [["Louvre"], [], [], ["Panthéon"]]
    assert plan.audit.unchecked == ["Eiffel Tower"]


async def test_a_stop_in_the_introduction_is_unchecked():
    plan = await checked(f"We have tickets for Orsay at 3pm.\n\n{timetable('Day 1')}", WEDNESDAY)

    assert plan.audit.unchecked == ["Orsay"]


async def test_only_the_first_of_two_timetables_is_checked():
    first, second = timetable("## Day 1", "## Day 2"), timetable("## Day 1", "## Day 2", "## Day 3")

    plan = await checked(f"# Option A\n{first}# Option B\n{second}", WEDNESDAY)

    assert (names(plan), plan.audit.verdict) == (THREE_DAYS[:2], "incomplete")
    assert said(plan, "unchecked.other_plan") == [{"words": "Day 1", "line": 9}]


async def test_a_stand_by_with_its_own_times_is_unchecked():
    text = "## Option 1\n10:00-12:00 Louvre\n\n## Option 2\n10:00-12:00 Pantheon"

    plan = await checked(text, WEDNESDAY)

    assert (names(plan), faults(plan), plan.audit.unchecked) == ([["Louvre"]], [], ["Pantheon"])


@pytest.mark.parametrize(
    ("heading", "stop"),
    [
        ("### Rainy morning at the Louvre", "Louvre"),
        ("### Weather Museum", "Weather Museum"),
        ("### Hôtel des Invalides", "Invalides"),
        ("## The Louvre", "Louvre"),
    ],
)
async def test_a_stop_is_not_taken_for_advice(heading, stop):
    text = f"## Day 1\n### Pantheon\nTombs.\n{heading}\nA fine place.\n"

    assert any(stop in name for name in names(await checked(text, WEDNESDAY))[0])


async def test_a_day_goes_on_after_a_list_of_tips():
    text = "Day 1\n\nVisit the Louvre.\n\nTips:\n- Book ahead\n\nThen see the Pantheon.\n\n"

    assert names(await checked(text + timetable("Day 2"), WEDNESDAY))[0] == ["Louvre", "Panthéon"]


async def test_what_follows_midnight_is_not_moved_to_the_morning():
    text = "Day 1\n- 10:00 Louvre\n- 22:00 Eiffel Tower\n- 00:30 Pont Neuf\n\n" + timetable("Day 2")

    plan = await checked(text, WEDNESDAY)

    assert (names(plan)[0][:2], faults(plan)) == (["Louvre", "Eiffel Tower"], [])


@pytest.mark.parametrize(
    ("text", "asked", "start"),
    [
        (timetable("Day 1", "Day 2", "Day 3 (9 April)"), "", "2027-04-07"),
        ("# Paris, 7-9 April\n" + timetable("Day 1", "Day 2"), "", "2027-04-07"),
        ("# Paris, 8-9 April\n" + timetable("Day 0", "Day 1", "Day 2"), "", "2027-04-07"),
        ("# Paris, 3-12 April\n" + timetable("Wednesday", "Thursday"), "", "2027-04-07"),
        ("# Paris, April 2027\n" + timetable("Wed 7th", "Thu 8th"), "", "2027-04-07"),
        ("# Paris, 7-8 April 2028\n" + timetable("7 April", "8 April"), "", "2028-04-07"),
        (timetable("Day 1", "Day 2") + "Enjoy your trip on 7-8 April!", "", "2027-04-07"),
        ("Posted 9 February 2027\n\nWe go on 7 April.\n" + timetable("Day 1"), "", "2027-04-07"),
        ("Book by 1 March for 7 April.\n" + timetable("Day 1"), "", "2027-04-07"),
        (timetable("Wednesday (7 April)", "Thursday"), "", "2027-04-07"),
        (timetable("wed 7 apr", "thu 8"), "", "2027-04-07"),
        ("4/7/2027 - 4/8/2027 in Paris\n" + timetable("Wednesday, April 7th"), "", "2027-04-07"),
        (
            "- Day 1: 7 April\n- Day 2: 8 April\n" + timetable("# Day 1", "# Day 2"),
            "",
            "2027-04-07",
        ),
        ("Departure: 9 April\nArrival: 7 April\n" + timetable("Day 1"), "", "2027-04-07"),
        ("# Christmas Day in Paris\n" + timetable(""), "", "2027-12-25"),
        (timetable("wed 10/6"), "", "2027-10-06"),
        (timetable("03/04", "04/04"), "", "2027-04-03"),
        (timetable("03/04", "03/05"), "", "2027-03-04"),
        (timetable("31 December", "1 January"), "", "2027-12-31"),
        (timetable("Saturday 12 October 2019"), "", "2019-10-12"),
        (timetable("Wednesday 7 April", "Thursday 8 April"), "from 2 June", "2027-06-02"),
        (timetable("Saturday", "Sunday"), "on 7 and 8 April", "2027-04-07"),
        (timetable("Saturday", "Sunday"), "We are there 5-14 April", "2027-04-10"),
        (timetable("Saturday 10 April", "Sunday 11 April"), "A weekend for two", "2027-04-10"),
        (timetable("Saturday 10 April", "Sunday 11 April"), "in April", "2027-04-10"),
        (timetable("Saturday 10 April", "Sunday 11 April"), "on Sunday we rest", "2027-04-10"),
        (timetable("Day 1", "Day 2"), "from Friday", "2027-01-08"),
    ],
)
async def test_the_start_is_found_wherever_it_is_said(text, asked, start):
    plan = await checked(text, asked, yes=True)

    assert dates(plan)[0] == start
    assert not said(plan, "checked_as.date")


@pytest.mark.parametrize(
    "stamp", ["Posted on 9 March 2027 by Ann", "March 5, 2024", "Last updated: 2 March 2027"]
)
async def test_a_posts_own_date_is_not_the_trips(stamp):
    assert said(await checked(f"# Paris\n{stamp}\n\n{timetable('Day 1')}"), "checked_as.date")


@pytest.mark.parametrize(
    ("text", "answer", "start"),
    [
        (timetable("03/04/2027"), "3 April 2027", "2027-04-03"),
        (timetable("Thursday 7 April 2027", "Friday 8 April 2027"), "8 April", "2027-04-08"),
        ("# Paris, 7-8 April\n" + timetable("Saturday", "Sunday"), "10 April", "2027-04-10"),
        ("Paris, Friday 7 April 2027\n10:00 Louvre", "7 April", "2027-04-07"),
    ],
)
async def test_a_doubtful_start_is_asked_about(text, answer, start):
    with pytest.raises(NeedsAnswer):
        await checked(text)

    assert dates(await checked(text, answers=[Answer(text=answer)]))[0] == start


async def test_a_later_day_on_the_wrong_weekday_is_a_finding():
    plan = await checked(timetable("Wednesday 7 April", "Friday 8 April"))

    assert [(each.message.code, each.day) for each in plan.audit.findings] == [
        ("checked_as.weekday", 2)
    ]


async def test_with_no_date_it_says_which_weekdays_would_not_do():
    plan = await checked("10:00 Louvre\n15:00 Musée d'Orsay")

    assert (plan.audit.verdict, dates(plan)) == ("approved", ["2027-01-06"])
    assert said(plan, "checked_as.bad_weekday") == [
        {"weekday": "Monday", "closed": ["Musée d'Orsay"]},
        {"weekday": "Tuesday", "closed": ["Louvre"]},
    ]


async def test_a_weekday_alone_can_be_at_fault():
    assert faults(await checked(timetable("Tuesday"))) == [("open", "Louvre")]


@pytest.mark.parametrize("text", ["# Paris in May\nSaturday\n", "# Paris in May\n"])
async def test_a_holiday_that_was_only_assumed_is_no_fault(text):
    plan = await checked(f"{text}- 10:00 Louvre")

    assert (faults(plan), plan.days[0].date.month) == ([], 5)
    assert said(plan, "checked_as.part_date")


async def test_a_season_that_was_only_assumed_is_no_fault():
    assert faults(await checked("Stockholm\n\nSaturday\n- 15:00-17:00 Gröna Lund")) == []


async def test_a_request_of_another_length_is_remarked_on():
    plan = await checked(timetable("Day 1", "Day 2"), "7-10 April")

    assert dates(plan) == ["2027-04-07", "2027-04-08"]
    assert said(plan, "checked_as.length") == [{"asked": 4, "days": 2}]


@pytest.mark.parametrize("seed", range(8))
async def test_any_dates_are_read_back(seed):
    chance = random.Random(seed)
    start = dt.date(2027, 1, 5) + dt.timedelta(chance.randrange(350))
    days = [start + dt.timedelta(n) for n in [0, *sorted(chance.sample(range(1, 7), 2))]]
    form = chance.choice(["## %A %d %B", "**%a, %b %d**", "%Y-%m-%d", "%a %d/%m/%Y", "%d %B %Y:"])

    plan = await checked(timetable(*(day.strftime(form) for day in days)), "Paris")

    assert [day.date for day in plan.days if day.stops] == days


def kyoto(second, first="Day 1\n- 10:00 Kinkaku-ji"):
    return f"# Kyoto from 7 April 2027\n{first}\n\n{second}\n\nDay 3\n- 10:00 Ryoan-ji"


@pytest.mark.parametrize(
    ("second", "city"),
    [
        ("Day 2: Day Trip to Nara\n- 10:00 Todai-ji", "Nara"),
        ("Day 2: Osaka\n- 10:00 Osaka Castle\n- 14:00 Dotonbori", "Osaka"),
        ("Day 2\n- 09:00 Train to Nara\n- 10:00 Todai-ji\n- 19:00 Dinner at Chao Chao", "Nara"),
        ("Day 2\n- 08:00 Fushimi Inari\n- 12:00 Train to Nara\n- 14:00 Todai-ji", "Nara"),
        ("Day 2: nara day trip. 10 todai-ji, then back by 5", "Nara"),
        (
            "Day 2\nAs the crowds head back to Osaka, we begin the long climb up Fushimi Inari.",
            "Kyoto",
        ),
        ("Day 2: Day trip to Uji\n- 10:00 Byodo-in", "Kyoto"),
        ("Day 2\n- 10:00 Nijo Castle\n- If you have time, take the train to Nara", "Kyoto"),
    ],
)
async def test_a_day_trip_is_checked_against_its_own_city(second, city):
    plan = await checked(kyoto(second))

    assert (cities(plan), faults(plan)) == (["Kyoto", city, "Kyoto"], [])


async def test_the_first_day_may_be_a_day_trip():
    first = "Day 1: Day trip to Nara\n- 10:00 Todai-ji\n- 19:00 Kinkaku-ji"

    plan = await checked(kyoto("Day 2\n- 10:00 Nijo Castle", first))

    assert (cities(plan), faults(plan)) == (["Nara", "Kyoto", "Kyoto"], [("open", "Kinkaku-ji")])


@pytest.mark.parametrize(
    ("city", "outing"),
    [
        ("Paris", "Day trip to Versailles\n- 10:00 Palace of Versailles"),
        ("Rome", "Day trip to Tivoli\n- 10:00 Villa d'Este"),
    ],
)
async def test_an_outing_from_the_guide_is_a_day_at_home(city, outing):
    plan = await checked(f"Day 1: {outing}", f"{city} on 8 April 2027")

    assert (cities(plan), faults(plan)) == ([city], [])


@pytest.mark.parametrize(
    ("city", "outing"),
    [
        ("Rome", "Day trip to Pompeii\n- 11:00 Pompeii"),
        ("Paris", "Day trip to Giverny\n- 10:00 Monet's Garden"),
        ("London", "Windsor\n- 10:00 Windsor Castle"),
        ("Barcelona", "Montserrat\n- 10:00 Montserrat Monastery"),
    ],
)
async def test_an_outing_that_no_guide_has_is_unchecked(city, outing):
    plan = await checked(f"Day 1: {outing}", f"{city} on 8 April 2027")

    assert plan.audit.verdict == "incomplete"


async def test_misplaced_sights_do_not_make_a_day_trip():
    plan = await checked(kyoto("Day 2\n- 10:00 Senso-ji\n- 14:00 Tokyo Tower"))

    assert faults(plan) == [("real", "Senso-ji"), ("real", "Tokyo Tower")]


async def test_a_column_may_give_each_days_city():
    rows = ["Day,City,Time,Activity", "1,Kyoto,10:00,Kinkaku-ji", "2,Nara,10:00,Todai-ji"]

    plan = await checked("\n".join(rows), "from 7 April")

    assert (cities(plan), faults(plan)) == (["Kyoto", "Nara"], [])


async def test_a_trip_may_move_on_to_another_city():
    heads = ("Day 1", "Day 2: Train to London", "Day 3")
    text = timetable(*heads, places=("Louvre", "British Museum", "Tower of London"))

    plan = await checked(f"# Paris and London, 7-9 April\n{text}- 15:00 Eiffel Tower")

    assert cities(plan) == ["Paris", "London", "London"]
    assert faults(plan) == [("real", "Eiffel Tower")]


async def test_a_city_that_the_request_only_mentions_is_not_the_trips():
    text = "# London\n10:00 British Museum\n14:00 Tower of London\n18:00 London Eye"

    plan = await checked(text, "No waxworks, we hated the one in Amsterdam.", yes=True)

    assert cities(plan) == ["London"]


async def test_a_calendar_is_on_the_clock_of_each_days_city():
    text = calendar(
        ("20270407T080000Z", "Louvre"),
        ("20270407T130000Z", "Eiffel Tower"),
        ("20270407T150000Z", "Arc de Triomphe"),
        ("20270408T223000Z", "Fushimi Inari"),
        ("20270409T020000Z", "Kiyomizu-dera"),
        ("20270409T060000Z", "Kinkaku-ji"),
    )

    plan = await checked(text)

    starts = [[f"{stop.start:%H:%M}" for stop in day.stops] for day in plan.days]
    assert starts == [["10:00", "15:00", "17:00"], [], ["07:30", "11:00", "15:00"]]


@pytest.mark.parametrize(
    ("words", "people", "budget"),
    [
        ("A plan for 2 adults and a child", 3, None),
        ("Traveller: 1 adult", 1, None),
        ("Travellers: 4\nBudget: €500 per person", 4, 2000),
        ("A day for two, on a €150 budget", 2, 150),
        ("Budget: 80 EUR in total. Hotel: 300 EUR", 1, 80),
        ("Estimated budget: €20", 1, None),
        ("Budget: €20-30", 1, None),
        ("Budget: €80 a night", 1, None),
        ("We walk for 2 hours", 1, None),
    ],
)
async def test_the_party_and_budget_are_read_from_the_text(words, people, budget):
    request = (await checked(f"{words}\n\n{timetable('Day 1')}")).request

    assert (request.people, request.budget and request.budget.amount) == (people, budget)


async def test_the_request_overrules_the_text():
    text = f"For 2 adults. Budget: €500\n\n{timetable('Day 1')}"

    request = (await checked(text, "3 people, budget €200")).request

    assert (request.people, request.budget.amount) == (3, 200)


@pytest.mark.parametrize(
    "asked",
    [
        "check this please",
        "Is this doable?",
        "Thinking of copying this for Sunday 24 January",
        "My friend sent me this, will everything be open?",
        "Does this itinerary work? ChatGPT made it.",
        "Found this on a blog. Is it too much for one day?",
    ],
)
async def test_asking_for_the_check_is_no_wish(asked):
    plan = await checked(timetable("Day 1"), asked)

    assert (plan.audit.verdict, plan.request.people) == ("approved", 1)


@pytest.mark.parametrize(
    "wish", ["We want a helicopter ride", "is it ok with a dog", "We must see the Moon Palace"]
)
async def test_a_wish_that_is_not_checked_is_never_approved(wish):
    plan = await checked(timetable("Day 1"), f"Check this, please. {wish}")

    assert plan.audit.verdict != "approved"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (timetable("Day 1", "Day 15"), "covers 15 days"),
        ("".join(f"Day {n % 99 + 1}: Louvre. " for n in range(5000)), "the most is 14"),
        (timetable("7 April", "27 April"), "covers 21 days"),
        (timetable("## 30 February 2027"), "not in the calendar"),
        ("10:00 Louvre\n" * 1501, "1,501 lines"),
    ],
    ids=["numbers", "marks", "dates", "calendar", "lines"],
)
async def test_what_is_past_a_limit_is_refused(text, words):
    with pytest.raises(TripwrightError, match=words):
        await checked(text)


async def test_a_column_of_dates_counts_under_a_days_heading():
    text = "# Rome\n## Day 1\n| Date | Start | What |\n|-|-|-|\n| 2027-04-12 | 9:00 | Pantheon |"
    assert dates(await checked(text)) == ["2027-04-12"]


@pytest.mark.parametrize(
    "date", ["lundi 12 avril 2027", "12 de abril", "12. Apríl 2027", "4月12日"]
)
async def test_a_date_that_cannot_be_read_is_unchecked(date):
    plan = await checked(f"Paris, {date}\n15:00 Musée d'Orsay")
    assert dates(plan) == ["2027-04-12"] or said(plan, "unchecked.date")


async def test_two_days_may_share_a_chatty_paragraph():
    text = "hi!! right so saturday do the Louvre at 10. sunday have a lie in, Pantheon at 11."
    assert names(await checked(text, "Paris")) == [["Louvre"], ["Panthéon"]]


@pytest.mark.parametrize("header", ["Time,Plan\n", ""])
async def test_a_sheets_first_day_may_be_named_above_its_header(header):
    text = f"WED 7 APRIL,,\nTime,Plan\n10am,Louvre\n,,\nTHU 8 APRIL,,\n{header}10am,Pantheon"
    assert names(await checked(text, "Paris")) == [["Louvre"], ["Panthéon"]]


async def test_the_speakers_of_a_chat_are_no_stops():
    said = ["Marco: 10.00 Louvre", "Me: great", "Marco: 15.00 Pantheon", "Marco: enjoy"]
    assert names(await checked("\n".join(said), WEDNESDAY)) == [["Louvre", "Panthéon"]]


async def test_a_list_of_changes_is_no_day():
    changes = "## What changed\n- Day 1: Notre-Dame replaces the Orsay at 15:00.\n\n"
    plan = await checked(changes + timetable("## Day 1", "## Day 2", "## Day 3"), WEDNESDAY)
    assert names(plan) == THREE_DAYS


async def test_a_day_that_ends_with_a_journey_is_in_the_city_that_heads_it():
    plan = await checked(
        "## Wed 14 April 2027 - London\n- 10:00-12:00 British Museum\n- 15:31 Eurostar to Paris\n"
        "- 20:00 Dinner at Bouillon Chartier\n## Thu 15 April 2027 - Paris\n- 09:00-12:00 Louvre"
    )
    assert cities(plan) == ["London", "Paris"]
    assert names(plan) == [["British Museum", "Bouillon Chartier"], ["Louvre"]]


async def test_a_web_page_is_refused_by_name():
    with pytest.raises(TripwrightError, match="HTML"):
        await checked("<!doctype html>\n<p>10:00 Louvre</p>", WEDNESDAY)


async def test_a_title_and_a_budget_are_not_among_the_prices():
    text = (
        "# A day for under €80\n\nI have a hard budget of €80.\n\nLouvre, 10am. €32\n\nTotal: €32"
    )
    plan = await checked(text, WEDNESDAY)
    assert (names(plan), plan.audit.verdict) == ([["Louvre"]], "approved")


@pytest.mark.parametrize(("price", "verdict"), [(400, "incomplete"), (40, "approved")])
async def test_a_tip_that_would_break_the_budget_is_unchecked(price, verdict):
    text = f"10:00-12:00 Louvre\nTip: book the private guide, it's €{price} and we've paid it."
    assert (await checked(text, f"{WEDNESDAY}, budget €100")).audit.verdict == verdict


async def test_a_sum_for_one_person_says_so():
    text = "10:00-12:00 Louvre €32 each\n13:00-14:00 Lunch €30 each\nTotal: €80"
    (finding,) = (await checked(text, f"{WEDNESDAY} for two")).audit.findings
    assert finding.message.text.endswith("add up to 62.00 EUR each.")


async def test_a_riverside_walk_has_no_hours_and_no_legs():
    text = "08:00 Walk along the Seine\n10:00-12:00 Louvre\n12:00-12:30 Stroll by the Seine"

    plan = await checked(text, WEDNESDAY)

    assert (plan.audit.verdict, names(plan)) == ("approved", [["Louvre"]])


@pytest.mark.parametrize(
    ("base", "title", "stop"),
    [
        ("Barcelona", "Day trip to Girona", "Cathedral"),
        ("Barcelona", "Girona", "Cathedral"),
        ("Paris", "Day trip to Reims", "Notre-Dame Cathedral"),
        ("Paris", "Day trip to Strasbourg", "Notre-Dame"),
        ("Paris", "Day trip to Lens", "Louvre-Lens"),
        ("London", "Day trip to Oxford", "Natural History Museum"),
    ],
)
async def test_a_namesake_on_a_day_trip_is_not_the_one_at_home(base, title, stop):
    plan = await checked(f"Day 1: {title}\n21:00 {stop}", f"{base} on 8 April 2027")

    assert faults(plan) == []
    assert (plan.audit.verdict, plan.audit.unchecked) == ("incomplete", [stop])


@pytest.mark.parametrize(
    ("evening", "place"),
    [
        ("Louvre", "Louvre"),
        ("Back in Paris, Notre-Dame", "Notre-Dame"),
        ("Dinner at Angelina", "Angelina"),
    ],
)
async def test_a_well_named_place_at_home_is_checked_after_a_day_trip(evening, place):
    text = f"Day 1: Day trip to Reims\n10:00 Cathedral\n22:00 {evening}"

    assert faults(await checked(text, WEDNESDAY)) == [("open", place)]


@pytest.mark.parametrize(
    "text",
    [
        "We'll see the Colosseum at 10. The next day we visit the Borghese Gallery.",
        "Colosseum at 10. The day after, Borghese Gallery at 3pm.",
        "Colosseum at 10. The following morning, Borghese Gallery.",
        "Colosseum at 10. Next day Borghese Gallery at 9.",
        "Colosseum at 10. On day two we visit the Borghese Gallery.",
        "We see the Colosseum at 10, and the next day we visit the Borghese Gallery.",
        "We see the Colosseum at 10 and then the next day the Borghese Gallery.",
        "We see the Colosseum at 10. We visit the Borghese Gallery the next day.",
        "Today we see the Colosseum. Tomorrow we see the Borghese Gallery.",
        "Today we see the Colosseum.\n\nTomorrow we see the Borghese Gallery. Tomorrow we rest.",
    ],
)
async def test_the_day_may_change_inside_a_paragraph(text):
    plan = await checked(text, "Rome on 11 April 2027")

    assert names(plan) == [["Colosseum"], ["Borghese Gallery"]]
    assert faults(plan) == [("open", "Borghese Gallery")]


@pytest.mark.parametrize(
    "text",
    [
        "We see the Colosseum at 10. The next day we fly home.",
        "We see the Colosseum at 10. Tomorrow is an early start.",
        "Colosseum at 10. Your ticket also covers the Roman Forum the next day.",
        "Hello Anna. Tomorrow we see the Colosseum at 10.",
        "Day 1\n10:00 Colosseum\nGet some sleep. Tomorrow is a long day.",
    ],
)
async def test_a_look_ahead_begins_no_day(text):
    assert names(await checked(text, "Rome on 11 April 2027")) == [["Colosseum"]]

"""Tripwright's own Markdown and calendar, checked as anyone's itinerary is."""

import asyncio
import re
from functools import cache

import pytest

from tests.critic.checking import checked, faults
from tests.sweep.pipeline import plan_for
from tripwright.render.calendar import plan_calendar
from tripwright.render.markdown import plan_markdown

PLAIN = "Rome on 8 April 2027 for two, tickets for the Colosseum at 10:00"
REQUESTS = {
    "booking": PLAIN,
    "wheelchair": "Kyoto on 7 April 2027, wheelchair, vegetarian",
    "children": "Barcelona on 5 July 2027, one adult with kids aged 4 and 12, €300",
    "two cities": "1 day in Paris then 1 day in Rome from 7 April 2027",
    "from outside": "Barcelona on 8 April 2027, see Sagrada Familia from outside only, $200",
    "own meals": "Stockholm on 9 June 2027 for 3 people, we'll bring a picnic lunch, no dinner",
    "base": "London on 1 February 2027 for 2, vegan, staying in Soho",
    "station": "Kyoto on 9 November 2027, staying near Kyoto Station, relaxed pace",
    "ship": "Ship docks in Barcelona at 8 on 7 April 2027, all aboard 16:30",
}
EXPORTS = {"markdown": plan_markdown, "calendar": lambda plan: plan_calendar(plan).decode()}


@cache
def planned(request):
    return asyncio.run(plan_for(text=request))


def check(text):
    return asyncio.run(checked(text))


def visits(plan):
    stops = ((day.date, stop) for day in plan.days for stop in day.stops if stop.place_id)
    return [(date, stop.start, stop.end, stop.place_id) for date, stop in stops]


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
@pytest.mark.parametrize("asked", REQUESTS.values(), ids=REQUESTS)
def test_an_export_is_approved_as_the_plan_that_it_is(asked, export):
    plan = planned(asked)

    read = check(export(plan))

    assert (read.audit.verdict, read.audit.findings, read.audit.unchecked) == ("approved", [], [])
    assert visits(read) == visits(plan)
    assert (read.request.people, read.request.children) == (
        plan.request.people,
        plan.request.children,
    )


def test_the_markdown_keeps_its_base_its_fares_and_its_budget():
    plan = planned(f"{REQUESTS['station']}, budget 30000 JPY")

    read = check(plan_markdown(plan))

    assert (read.total.local, read.request.budget) == (plan.total.local, plan.request.budget)


def altered(text, pattern, replacement):
    text, count = re.subn(pattern, replacement, text, count=1)
    assert count == 1
    return check(text)


def test_a_time_altered_in_the_markdown_is_caught():
    read = altered(plan_markdown(planned(PLAIN)), r"10:00–\d\d:\d\d Colo", "05:00–06:30 Colo")

    assert ("open", "Colosseum") in faults(read)


def test_a_time_altered_in_the_calendar_is_caught():
    text = plan_calendar(planned(PLAIN)).decode()

    read = altered(text, r"(DTSTART;\S+T)100000", r"\g<1>050000")

    assert ("open", "Colosseum") in faults(read)


@pytest.mark.parametrize(
    "pattern",
    [r"(Colosseum\*\*.*\n.*\n +About )", r"(\| Colosseum +\| +~)", r"(\*\*Total\*\* +\| \*\*)"],
    ids=["at the stop", "in the table", "the total"],
)
def test_a_price_altered_in_the_markdown_is_caught(pattern):
    read = altered(plan_markdown(planned(PLAIN)), pattern, r"\g<1>1")

    assert ("costs", None) in faults(read)


def test_an_added_line_is_accounted_for():
    text, end = plan_markdown(planned(PLAIN)), r"\n\n(?=## Book ahead)"

    shut = altered(text, end, "\n- 23:30 Vatican Museums\n\n")
    unknown = altered(text, end, "\n- 23:30 Drinks at Bar Bogus\n\n")

    assert "open" in {rule for rule, _ in faults(shut)}
    assert (unknown.audit.verdict, unknown.audit.unchecked) == ("incomplete", ["Bar Bogus"])

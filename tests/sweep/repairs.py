"""Checking a timetable and repairing it, and random timetables to do that to."""

import datetime as dt
from collections import Counter

from tests.sweep.pipeline import InProcess, plan_for
from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.plan import Plan
from tripwright.domain.choices import slots_in
from tripwright.domain.clock import hhmm
from tripwright.wiring import Resources

TODAY = dt.date(2027, 1, 4)
UNLISTED = ["Atelier Zephyrine", "Maison Quillon", "Casa Vesperina", "The Gilded Marmot"]


async def checked(itinerary, request=""):
    job = CheckJob(itinerary=itinerary, request=request, today=TODAY, yes=True)
    return await InProcess(Resources()).ask("critic", job, Plan)


async def repaired(itinerary, request=""):
    """The itinerary as it was checked, and its repair."""
    faulty = await checked(itinerary, request)
    assert faulty.audit.verdict == "rejected"
    return faulty, await plan_for(faulty.request, faulty)


def timetable(plan):
    """Each stop's day, name, hours and price."""
    return Counter(
        (slot.day, slot.stop.name, (slot.start, slot.start + slot.minutes), slot.stop.cost.amount)
        for slot in slots_in(plan)
    )


def random_timetable(guide, rng):
    """Fuller than Tripwright would plan, and blind to opening hours and distances."""
    days = rng.randint(1, 4)
    sights = rng.sample(sorted(guide.sights, key=lambda each: -each.fame)[:50], 8 * days)
    eateries, unlisted = rng.sample(guide.eateries, 2 * days), [*UNLISTED]
    lines = []
    for number in range(1, days + 1):
        lines.append(f"Day {number}")
        clock, meals = rng.choice([7 * 60, 9 * 60, 10 * 60]), {"Dinner": 19 * 60, "Lunch": 12 * 60}
        for _ in range(rng.randint(3, 8)):
            meal = next((meal for meal, due in meals.items() if clock >= due), None)
            name = (eateries if meal else sights).pop().name
            if unlisted and rng.random() < 0.15:
                name = f"{unlisted.pop()} ({rng.randint(1, 40)} {guide.city.currency})"
            meals = {each: due for each, due in meals.items() if due > clock}
            end = clock + rng.choice([30, 60, 90, 120])
            if end < 23 * 60:
                lines.append(f"{hhmm(clock)}-{hhmm(end)} {f'{meal} at ' if meal else ''}{name}")
            clock = end + rng.choice([0, 15, 30, 45, 60])
    return "\n".join(lines)

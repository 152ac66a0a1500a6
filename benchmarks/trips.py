"""Varied requests over the starter cities, the same on every run."""

import datetime as dt
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from random import Random
from typing import Any

from tripwright.contracts.jobs import DraftJob, FindJob
from tripwright.contracts.money import Money
from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.guide.store.city_guide import Guide
from tripwright.rates.exchange import packaged_rates
from tripwright.wiring import Resources
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.from_guide import job_from_guides
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.objective import FIRST_SIGHT
from tripwright_synthesizer.scheduler.problem import Problem
from tripwright_synthesizer.scheduler.schedule import Schedule

GUIDES = Resources().guides
CITIES = {
    "Kyoto": "JP",
    "Paris": "FR",
    "London": "GB",
    "Rome": "IT",
    "Barcelona": "ES",
    "Stockholm": "SE",
}
INTERESTS = ["historic", "religious", "art", "museum", "garden", "viewpoint", "architecture"]
INTERESTS += ["market", "neighbourhood", "local_cuisine", "street_food", "seafood"]


def guide_of(request: TripRequest) -> Guide:
    guide = GUIDES.load(request.destination)
    assert guide is not None
    return guide


def job_of(request: TripRequest, guide: Guide | None = None) -> DraftJob:
    guide = guide or guide_of(request)
    rates = packaged_rates(["USD", guide.city.currency])
    return job_from_guides(FindJob(request=request), [guide], rates)


def trip_requests(days: int, seed: int = 0) -> Iterator[TripRequest]:
    random = Random(seed)
    cities = list(CITIES.items())
    for number in count():
        name, country = cities[number % len(cities)]
        people = random.choice([1, 2, 2, 4])
        wishes: dict[str, Any] = {
            "interests": random.sample(INTERESTS, random.choice([0, 1, 2, 3])),
            "pace": random.choice(["relaxed", "normal", "normal", "normal", "packed"]),
            "diet": random.choice([[], [], [], ["vegetarian"]]),
            "children": random.choice([[], [6, 9]]) if people == 4 else [],
            "staying_at": random.choice([None, None, "station"]),
        }
        if random.random() < 0.5:
            amount = Decimal(random.choice([50, 80, 120, 200]) * people * days)
            wishes["budget"] = Money(amount=amount, currency="USD")
        yield TripRequest(
            destination=Destination(name=name, country=country),
            start_date=dt.date(2027, 1, 4) + dt.timedelta(random.randrange(350)),
            days=days,
            people=people,
            **wishes,
        )


def problem_of(job: DraftJob) -> Problem:
    return Formulation(Inputs(job)).problem


def score(schedule: Schedule) -> int:
    """The objective, less the large bonus for a day's first sight, which would hide gaps."""
    return schedule.value - FIRST_SIGHT * sum(route.sights > 0 for route in schedule.routes)


def gap(schedule: Schedule, better: Schedule) -> float:
    """In percent."""
    return 100 * (better.value - schedule.value) / score(better)

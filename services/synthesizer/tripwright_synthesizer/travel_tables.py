"""Each city's travel table, filled before the search from a router and from the earlier plan."""

import asyncio
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from tripwright.contracts.base import Point
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.domain.pace import pace_of
from tripwright.travel.table import TravelTable
from tripwright_synthesizer.inputs import Inputs

if TYPE_CHECKING:
    from tripwright.travel.streets import StreetRouter


async def with_streets(inputs: Inputs, router: "StreetRouter") -> list[TravelTable]:
    walks = (
        router.measure(table, inputs.points(city), inputs.pace.max_walk_leg)
        for city, table in enumerate(inputs.tables)
    )
    return await asyncio.gather(*walks)


def legs_of(day: Day) -> Iterator[tuple[Point, Point, Leg]]:
    points: list[Point | None] = [day.start_at, *day.stops, day.end_at]
    legs = [*(stop.leg for stop in day.stops), day.return_leg]
    for (origin, target), leg in zip(pairwise(points), legs, strict=True):
        if origin and target and leg:
            yield origin, target, leg


def earlier_legs(inputs: Inputs) -> list[tuple[Point, Point, Leg]]:
    """Those that still hold. Someone else's may be guesses, and a new speed retimes every walk."""
    previous = inputs.job.previous
    if previous is None or previous.author != "tripwright":
        return []
    if pace_of(previous.request).walk_kmh != inputs.pace.walk_kmh:
        return []
    faulted = {finding.day for finding in inputs.fixes("rework") if finding.rule == "legs"}
    days = [day for number, day in enumerate(previous.days, 1) if number not in faulted]
    return [leg for day in days for leg in legs_of(day)]

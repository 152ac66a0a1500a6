"""Distances, and the estimated time and fare of a leg within a city."""

import math
from decimal import Decimal
from itertools import pairwise, starmap

from tripwright.contracts.base import Point
from tripwright.contracts.places import Fares
from tripwright.contracts.travel import Mode
from tripwright.data_files import load_toml
from tripwright.domain.geography import distance_km

# Streets are about this much longer than the straight line.
DETOUR = 1.3
TAXI_SEATS = 4
# Getting to and from the stops is part of each ride, and counts towards the day's walking.
TRANSIT_WALK_MINUTES = 8
FLAT_FARE_KM = 5
_ISLANDS = [
    (island["bounds"], Point(**island["bridge"]))
    for island in load_toml("tripwright.travel", "islands").values()
]


def bridge_to(point: Point) -> Point | None:
    """The only way on to the island that the point is on, if it is on one."""
    for (south, west, north, east), bridge in _ISLANDS:
        if south <= point.lat <= north and west <= point.lon <= east:
            return bridge
    return None


def street_km(a: Point, b: Point) -> float:
    leaving, reaching = bridge_to(a), bridge_to(b)
    if leaving is reaching:
        return round(distance_km(a, b) * DETOUR, 2)
    way = [point for point in (a, leaving, reaching, b) if point]
    return round(sum(starmap(distance_km, pairwise(way))) * DETOUR, 2)


def leg_minutes(mode: Mode, km: float, walk_kmh: float) -> int:
    """Door to door. Past the centre, trains and roads are quicker."""
    near, far = min(km, 8), max(km - 8, 0)
    if mode == "walk":
        return math.ceil(km / walk_kmh * 60)
    if mode == "transit":
        return math.ceil(13 + 3 * near + 1.5 * far)
    return math.ceil(6 + 2.6 * near + 1.3 * far)


def transit_fare(fares: Fares, km: float) -> Decimal:
    """For one adult."""
    return fares.transit + fares.transit_per_km * math.ceil(max(km - FLAT_FARE_KM, 0))


def taxi_fare(fares: Fares, km: float) -> Decimal:
    """For one car."""
    return fares.taxi_base + fares.taxi_per_km * math.ceil(km)


def journey_minutes(a: Point, b: Point) -> int:
    """Between two cities, hotel to hotel, by train or by air, to the half hour."""
    km = distance_km(a, b)
    return math.ceil(min(75 + km / 140 * 60, 270 + km / 750 * 60) / 30) * 30

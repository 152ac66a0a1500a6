"""The ways between a city's places."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.contracts.travel import Leg, LegBasis, Mode, Ride
from tripwright.domain.geography import distance_km
from tripwright.travel.distance import street_km

Spot = tuple[float, float]

TAXI_SEATS = 4
# Getting to and from the stops is part of each ride, and counts towards the day's walking.
TRANSIT_WALK_MINUTES = 8
FLAT_FARE_KM = 5
# Past this, trains and roads are quicker.
CENTRE_KM = 8


def spot(point: Point) -> Spot:
    return point.lat, point.lon


@dataclass(frozen=True, slots=True, kw_only=True)
class Way:
    mode: Mode
    minutes: int
    """Door to door."""
    km: float
    walk_minutes: int
    fare: Decimal
    """For one adult, or for one taxi."""
    basis: LegBasis = "distance"
    rides: tuple[Ride, ...] = ()

    def timed(self, minutes: int, basis: LegBasis) -> "Way":
        walked = minutes if self.mode == "walk" else self.walk_minutes
        return replace(self, minutes=minutes, walk_minutes=walked, basis=basis)


@dataclass(frozen=True)
class TravelTable:
    """Directed: the way there need not be the way back. What no source measured is estimated."""

    city: City
    walk_kmh: float
    measured: Mapping[tuple[Spot, Spot, Mode], Way] = field(default_factory=dict)

    def way(self, origin: Point, target: Point, mode: Mode) -> Way:
        known = self.measured.get((spot(origin), spot(target), mode))
        return known or self.estimate(street_km(origin, target), mode)

    def estimate(self, km: float, mode: Mode) -> Way:
        fares, near, far = self.city.fares, min(km, CENTRE_KM), max(km - CENTRE_KM, 0)
        if mode == "transit":
            minutes, walked = math.ceil(13 + 3 * near + 1.5 * far), TRANSIT_WALK_MINUTES
            fare = fares.transit + fares.transit_per_km * math.ceil(max(km - FLAT_FARE_KM, 0))
        elif mode == "taxi":
            minutes, walked = math.ceil(6 + 2.6 * near + 1.3 * far), 0
            fare = fares.taxi_base + fares.taxi_per_km * math.ceil(km)
        else:
            minutes = walked = math.ceil(km / self.walk_kmh * 60)
            fare = Decimal(0)
        return Way(mode=mode, minutes=minutes, km=km, walk_minutes=walked, fare=fare)

    def least_walk(self, origin: Point, target: Point) -> int:
        """In minutes. A real street can beat the estimate, but never the straight line."""
        return self.estimate(distance_km(origin, target), "walk").minutes

    def minutes_from(self, other: City) -> int:
        """Hotel to hotel, by train or by air, to the half hour."""
        km = distance_km(other, self.city)
        return math.ceil(min(75 + km / 140 * 60, 270 + km / 750 * 60) / 30) * 30

    def with_legs(self, legs: Iterable[tuple[Point, Point, Leg]]) -> "TravelTable":
        """A plan's legs keep their basis, so an edit retimes none that it leaves alone."""
        measured = dict(self.measured)
        for origin, target, leg in legs:
            key, way = (spot(origin), spot(target), leg.mode), self.way(origin, target, leg.mode)
            if leg.basis == "distance":
                measured.pop(key, None)
            else:
                timed = way.timed(leg.minutes, leg.basis)
                measured[key] = replace(timed, km=leg.km, rides=tuple(leg.rides))
        return replace(self, measured=measured)

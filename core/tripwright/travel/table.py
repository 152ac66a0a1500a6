"""The ways between a city's places."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.contracts.travel import Leg, LegBasis, Mode, Ride
from tripwright.domain.geography import distance_km
from tripwright.travel import distance

Spot = tuple[float, float]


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


@dataclass(frozen=True)
class TravelTable:
    """Directed: the way there need not be the way back. What no source measured is estimated."""

    city: City
    walk_kmh: float
    measured: Mapping[tuple[Spot, Spot, Mode], Way] = field(default_factory=dict)

    def way(self, origin: Point, target: Point, mode: Mode) -> Way:
        known = self.measured.get((spot(origin), spot(target), mode))
        return known or self.estimate(distance.street_km(origin, target), mode)

    def estimate(self, km: float, mode: Mode) -> Way:
        minutes, fares = distance.leg_minutes(mode, km, self.walk_kmh), self.city.fares
        walked, fare = minutes, Decimal(0)
        if mode == "transit":
            walked, fare = distance.TRANSIT_WALK_MINUTES, distance.transit_fare(fares, km)
        elif mode == "taxi":
            walked, fare = 0, distance.taxi_fare(fares, km)
        return Way(mode=mode, minutes=minutes, km=km, walk_minutes=walked, fare=fare)

    def least_walk(self, origin: Point, target: Point) -> int:
        """In minutes. A real street can beat the estimate, but never the straight line."""
        return distance.leg_minutes("walk", distance_km(origin, target), self.walk_kmh)

    def minutes_from(self, other: City) -> int:
        return distance.journey_minutes(other, self.city)

    def with_legs(self, legs: Iterable[tuple[Point, Point, Leg]]) -> "TravelTable":
        """A plan's legs keep their basis, so an edit retimes none that it leaves alone."""
        measured = dict(self.measured)
        for origin, target, leg in legs:
            key, way = (spot(origin), spot(target), leg.mode), self.way(origin, target, leg.mode)
            if leg.basis == "distance":
                measured.pop(key, None)
            else:
                measured[key] = replace(
                    way,
                    minutes=leg.minutes,
                    km=leg.km,
                    walk_minutes=leg.minutes if leg.mode == "walk" else way.walk_minutes,
                    basis=leg.basis,
                    rides=tuple(leg.rides),
                )
        return replace(self, measured=measured)

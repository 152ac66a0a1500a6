"""The ways between a city's places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.contracts.travel import LegBasis, Mode, Ride
from tripwright.travel import distance

Spot = tuple[float, float]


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
        known = self.measured.get(((origin.lat, origin.lon), (target.lat, target.lon), mode))
        return known or self.estimate(distance.street_km(origin, target), mode)

    def estimate(self, km: float, mode: Mode) -> Way:
        minutes, fares = distance.leg_minutes(mode, km, self.walk_kmh), self.city.fares
        walked, fare = {
            "walk": (minutes, Decimal(0)),
            "transit": (distance.TRANSIT_WALK_MINUTES, distance.transit_fare(fares, km)),
            "taxi": (0, distance.taxi_fare(fares, km)),
        }[mode]
        return Way(mode=mode, minutes=minutes, km=km, walk_minutes=walked, fare=fare)

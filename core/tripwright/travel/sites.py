"""The estimated lengths between many places at once, quickly enough for a search."""

import math
from collections.abc import Iterable

from tripwright.contracts.base import Point
from tripwright.domain.geography import EARTH_RADIUS_KM
from tripwright.travel.distance import DETOUR, bridge_to, street_km
from tripwright.travel.table import spot

# Lengths are rounded up to this, so that few ways need working out.
STEP_KM = 0.05
_RADIUS_STEPS = EARTH_RADIUS_KM * DETOUR / STEP_KM


class Sites:
    """Distinct positions, numbered from 0."""

    def __init__(self, points: Iterable[Point]) -> None:
        self.points = list({spot(point): point for point in points}.values())
        self.numbers = {spot(point): number for number, point in enumerate(self.points)}
        self._vectors = list(map(_vector, self.points))
        self._on_islands = [number for number, each in enumerate(self.points) if bridge_to(each)]

    def steps_from(self, site: int) -> list[int]:
        """To each site. An estimate is the same in both directions."""
        here, dist, ceil = self._vectors[site], math.dist, math.ceil
        steps = [ceil(dist(here, there)) for there in self._vectors]
        for other in range(len(steps)) if site in self._on_islands else self._on_islands:
            steps[other] = ceil(street_km(self.points[site], self.points[other]) / STEP_KM)
        return steps


def km_of(steps: int) -> float:
    """Steps measure a chord, which falls short of the arc over a long way."""
    return round(2 * _RADIUS_STEPS * math.asin(min(steps / _RADIUS_STEPS / 2, 1)) * STEP_KM, 2)


def _vector(point: Point) -> tuple[float, float, float]:
    lat, lon = math.radians(point.lat), math.radians(point.lon)
    across = math.cos(lat) * _RADIUS_STEPS
    return across * math.cos(lon), across * math.sin(lon), math.sin(lat) * _RADIUS_STEPS

"""The estimated length of a leg within a city."""

from itertools import pairwise, starmap

from tripwright.contracts.base import Point
from tripwright.data_files import load_toml
from tripwright.domain.geography import distance_km

# Streets are about this much longer than the straight line.
DETOUR = 1.3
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

"""Distances on the globe."""

import math

from tripwright.contracts.base import Point

EARTH_RADIUS_KM = 6371.0
KM_A_DEGREE = 111.0


def distance_km(a: Point, b: Point) -> float:
    lat_a, lat_b = math.radians(a.lat), math.radians(b.lat)
    across = math.sin(math.radians(b.lon - a.lon) / 2) ** 2 * math.cos(lat_a) * math.cos(lat_b)
    return 2 * EARTH_RADIUS_KM * math.asin(math.sqrt(math.sin((lat_b - lat_a) / 2) ** 2 + across))

"""A day's route, laid out for `templates/map.html` to draw."""

from itertools import pairwise
from typing import NamedTuple

from tripwright.render import map_layout as layout
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry
from tripwright.render.text import plain

# Laying out costs the square of the count, and more markers than this could not be read anyway.
MAX_STOPS = 40


class Marker(NamedTuple):
    entry: Entry
    spot: layout.Spot
    at: layout.Spot
    """Away from its true `spot` where that would cover another marker."""
    label: layout.Label | None


class RouteMap:
    def __init__(self, day: DayView) -> None:
        visited = [entry for entry in day.entries if entry.point]
        # A base has one marker, however often the day comes back to it.
        first: dict[str, Entry] = {}
        for entry in visited:
            first.setdefault(entry.sign, entry)
        places = list(first.values())
        self.window = layout.Window([each.point for each in places if each.point])
        positions = layout.spread(self.window.spots)
        by_sign = dict(zip(first, positions, strict=True))
        route = [by_sign[entry.sign] for entry in visited]
        labels = layout.labels([plain(each.name) for each in places], positions, route)
        self.markers = list(map(Marker, places, self.window.spots, positions, labels))
        self.legs = [
            (start, layout.bend(start, end), end, entry.way.mode if entry.way else "walk")
            for (start, end), entry in zip(pairwise(route), visited[1:], strict=True)
        ]


def route_map(day: DayView) -> RouteMap | None:
    """None for a day with nothing to draw, or too much."""
    is_placed = any(each.point for each in day.stops)
    return RouteMap(day) if is_placed and len(day.stops) <= MAX_STOPS else None

"""How the party gets about a city: the mode of each leg, in each of a few styles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.contracts.travel import Mode
from tripwright.domain.geography import EARTH_RADIUS_KM
from tripwright.domain.pace import Pace
from tripwright.travel.distance import (
    DETOUR,
    TRANSIT_WALK_MINUTES,
    bridge_to,
    leg_minutes,
    street_km,
)
from tripwright_synthesizer import worth
from tripwright_synthesizer.brief import Brief
from tripwright_synthesizer.prices import Purse
from tripwright_synthesizer.scheduler.model import Hop
from tripwright_synthesizer.windows import round_up

Style = Literal["usual", "thrifty", "light_on_feet", "quick"]
Spot = tuple[float, float]

# The site of a day's end that was not given, which is no distance from anywhere.
NOWHERE = 0
# Distances are rounded up to this, so that few legs need working out.
STEP_KM = 0.05
_STEPS_PER_RADIUS = EARTH_RADIUS_KM * DETOUR / STEP_KM
_NO_WAY = Hop(10_000, mode="walk")
_NO_HOP = Hop(0, mode="walk")
# With less walking than this in a day, each minute of it is dear.
_SHORT_WALK_DAY = 80


@dataclass(frozen=True)
class KnownLeg:
    """What an earlier version of the plan says of the way between two spots."""

    mode: Mode | None
    routed_minutes: int | None


@dataclass(frozen=True, kw_only=True)
class Habits:
    """All that a leg's mode depends on, besides its length and the city."""

    pace: Pace
    purse: Purse
    modes: tuple[Mode, ...]
    welcomes_taxis: bool
    points_per_lunch: int

    def hop(self, km: float, city: City, style: Style, known: KnownLeg | None = None) -> Hop:
        hops = [self._by(mode, km, city, known) for mode in self.modes]
        hops = [hop for hop in hops if hop.mode != "walk" or hop.walk <= self.pace.max_walk_leg]
        hops = [hop for hop in hops if hop.walk <= self.pace.max_walk_day]
        if not hops:
            return _NO_WAY
        direct = min(hop.riding for hop in hops if hop.mode != "taxi" or len(hops) == 1)
        if style == "thrifty":
            best = min(hops, key=lambda hop: (hop.cost, hop.penalty))
        elif style == "light_on_feet":
            best = min(hops, key=lambda hop: (max(hop.walk, 3), hop.penalty))
        elif style == "quick":
            best = min(hops, key=lambda hop: (hop.minutes, hop.penalty))
        else:
            best = min(hops, key=lambda hop: (not known or hop.mode != known.mode, hop.penalty))
            if known and best.mode == known.mode:
                # A leg that the traveller has already seen is worth keeping as it is.
                best.penalty = 0
        best.direct = min(direct, best.riding)
        return best

    def _by(self, mode: Mode, km: float, city: City, known: KnownLeg | None) -> Hop:
        routed = known.routed_minutes if known and mode == "walk" else None
        minutes = leg_minutes(mode, km, self.pace.walk_kmh) if routed is None else routed
        walk = minutes if mode == "walk" else TRANSIT_WALK_MINUTES if mode == "transit" else 0
        fare = self.purse.fare(mode, km, city)
        if mode == "walk":
            penalty = worth.WALK_MINUTE * minutes
        else:
            penalty = worth.RIDE_MINUTE * minutes + worth.BOARDING
            penalty += self.points_per_lunch * self.purse.lunches(fare)
        if mode == "taxi" and not self.welcomes_taxis:
            penalty += worth.TAXI_RELUCTANCE
        if self.pace.max_walk_day < _SHORT_WALK_DAY:
            penalty += walk * worth.WALK_MINUTE
        return Hop(
            round_up(minutes),
            penalty=round(penalty),
            cost=self.purse.units(fare, city.fares.basis),
            walk=walk,
            riding=minutes,
            mode=mode,
            routed=routed is not None,
        )


def habits_of(brief: Brief, purse: Purse) -> Habits:
    request = brief.request
    modes: dict[str, tuple[Mode, ...]] = {"walk": ("walk",), "no_taxi": ("walk", "transit")}
    return Habits(
        pace=brief.pace,
        purse=purse,
        modes=modes.get(request.transport, ("walk", "transit", "taxi")),
        welcomes_taxis=request.transport == "taxi"
        or (request.spending != "low" and brief.pace.avoids_strenuous)
        or request.spending == "high",
        points_per_lunch=worth.points_per_lunch(brief),
    )


def styles_of(brief: Brief) -> list[Style]:
    """The usual style is the pleasantest, so another helps only where some limit may bind."""
    request = brief.request
    styles: list[Style] = ["usual"]
    if request.transport != "walk":
        if request.budget:
            styles.append("thrifty")
        if brief.pace.max_walk_day < _SHORT_WALK_DAY:
            styles.append("light_on_feet")
        if brief.owed or any(wish.end for wish in request.day_wishes):
            styles.append("quick")
    return styles


class Sites:
    """A city's spots, numbered for the scheduler."""

    def __init__(self) -> None:
        self.numbers: dict[Spot, int] = {}
        self.vectors: list[tuple[float, float, float]] = []
        self.points: list[Point] = []
        self.on_islands: list[int] = []

    def number(self, point: Point) -> int:
        spot = (point.lat, point.lon)
        if spot not in self.numbers:
            lat, lon = math.radians(point.lat), math.radians(point.lon)
            across = math.cos(lat) * _STEPS_PER_RADIUS
            self.vectors.append(
                (across * math.cos(lon), across * math.sin(lon), math.sin(lat) * _STEPS_PER_RADIUS)
            )
            self.numbers[spot] = len(self.vectors)
            self.points.append(point)
            if bridge_to(point):
                self.on_islands.append(len(self.vectors))
        return self.numbers[spot]


class _HopsByLength(dict[int, Hop]):
    def __init__(self, habits: Habits, city: City, style: Style) -> None:
        self._habits, self._city, self._style = habits, city, style

    def __missing__(self, steps: int) -> Hop:
        # The steps measure a chord, which falls short of the arc over a long way.
        arc = 2 * _STEPS_PER_RADIUS * math.asin(min(steps / _STEPS_PER_RADIUS / 2, 1))
        self[steps] = self._habits.hop(round(arc * STEP_KM, 2), self._city, self._style)
        return self[steps]


@lru_cache(maxsize=128)
def _hops_by_length(habits: Habits, city_json: str, style: Style) -> _HopsByLength:
    return _HopsByLength(habits, City.model_validate_json(city_json), style)


class CityNetwork(dict[int, Sequence[Hop]]):
    """The hops from a site to every other, worked out when a route first goes there."""

    def __init__(
        self,
        sites: Sites,
        habits: Habits,
        city: City,
        style: Style,
        known: Mapping[tuple[Spot, Spot], KnownLeg],
    ) -> None:
        self._sites, self._habits, self._city = sites, habits, city
        self._style, self._known = style, known
        self._by_length = _hops_by_length(habits, city.model_dump_json(), style)

    def __missing__(self, site: int) -> Sequence[Hop]:
        vectors, numbers = self._sites.vectors, self._sites.numbers
        if site == NOWHERE:
            hops = [_NO_HOP] * (len(vectors) + 1)
        else:
            here, by_length, dist, ceil = vectors[site - 1], self._by_length, math.dist, math.ceil
            hops = [_NO_HOP, *[by_length[ceil(dist(here, there))] for there in vectors]]
            points, on_islands = self._sites.points, self._sites.on_islands
            for other in range(1, len(hops)) if site in on_islands else on_islands:
                km = street_km(points[site - 1], points[other - 1])
                hops[other] = by_length[ceil(km / STEP_KM)]
            for (a, b), known in self._known.items():
                if numbers.get(a) == site and b in numbers:
                    km = street_km(Point(lat=a[0], lon=a[1]), Point(lat=b[0], lon=b[1]))
                    hops[numbers[b]] = self._habits.hop(km, self._city, self._style, known)
        self[site] = hops
        return hops

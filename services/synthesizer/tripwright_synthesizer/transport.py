"""How the party gets about a city: the mode of each leg, in each of a few styles."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Literal, cast

from tripwright.contracts.base import Point
from tripwright.contracts.edit import LessTravel
from tripwright.contracts.items import Block
from tripwright.contracts.places import City
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg, Mode
from tripwright.domain.clock import to_minutes
from tripwright.domain.pace import STATION_WALK_METRES, Pace
from tripwright.travel.sites import Sites, km_of
from tripwright.travel.table import TravelTable, Way, spot
from tripwright_synthesizer import objective
from tripwright_synthesizer.frames import round_up
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.prices import Purse
from tripwright_synthesizer.scheduler.problem import Hop, Lazy, Network

Style = Literal[
    "usual", "afresh", "thrifty", "light_on_feet", "quick", "less_travel", "less_walking"
]

# The site of a day's end that was not given, which is no distance from anywhere.
NOWHERE = 0
_NO_WAY = Hop(10_000, mode="walk")
_NO_HOP = Hop(0, mode="walk")
# With less walking than this in a day, each minute of it is dear.
_SHORT_WALK_DAY = 80
# Nobody who can walk this far wants to hail a taxi for it.
_STROLL_KM = 0.8
# The longest walk in the rain, or for a tired party, where it may ride instead.
_GENTLE_WALK_MINUTES = 12
# And each minute on the way is this many times the bother.
_GENTLE_BOTHER = 3
_BEST = {
    "usual": lambda hop: hop.penalty,
    "thrifty": lambda hop: (hop.cost, hop.penalty),
    "light_on_feet": lambda hop: (max(hop.walk, 3), hop.penalty),
    "quick": lambda hop: (hop.minutes, hop.penalty),
}


@dataclass(frozen=True, kw_only=True)
class Habits:
    """All that the choice among a leg's ways depends on."""

    pace: Pace
    purse: Purse
    modes: tuple[Mode, ...]
    welcomes_taxis: bool
    bother: int = 1

    def choose(self, ways: Iterable[Way], city: City, style: Style, kept: Mode | None) -> Hop:
        """`kept` is the mode that the traveller has already seen, which is worth keeping."""
        usable = list(filter(self._within_reach, ways))
        stroll = any(way.mode == "walk" and way.km <= _STROLL_KM for way in usable)
        hops = [self._hop(way, city, stroll=stroll) for way in usable]
        if not hops:
            return _NO_WAY
        direct = min(hop.riding for hop in hops if hop.mode != "taxi" or len(hops) == 1)
        if style in ("less_travel", "less_walking"):
            hops = self._sparing(hops, kept, on_foot=style == "less_walking")
        best = min(hops, key=_BEST.get(style, _BEST["usual"]))
        for hop in hops:
            if hop.mode == kept and style == "usual":
                best, hop.penalty = hop, 0
        best.direct = min(direct, best.riding)
        return best

    def _sparing(self, hops: list[Hop], kept: Mode | None, *, on_foot: bool) -> list[Hop]:
        """With a high price on the minutes. They are not saved by taking more taxis."""
        usual = min(hops, key=_BEST["usual"])
        as_ever = kept == "taxi" or (kept is None and self.welcomes_taxis and usual.mode == "taxi")
        if as_ever and (taxis := [hop for hop in hops if hop.mode == "taxi"]):
            hops = taxis
        hops = [hop for hop in hops if hop.mode != "taxi"] or hops
        for hop in hops:
            spared = hop.walk if on_foot else hop.riding
            hop.penalty += objective.SPARED_MINUTE * spared
            hop.penalty += objective.RIDING_INSTEAD * (hop.riding - spared)
            hop.penalty += objective.ANOTHER_MODE * (hop.mode != (kept or "walk"))
            # So that a stop is not brought closer by choosing one that only a taxi reaches.
            hop.penalty += objective.NEW_TAXI * (hop.mode == "taxi" and not as_ever)
        return hops

    def _within_reach(self, way: Way) -> bool:
        limit = self.pace.max_walk_leg if way.mode == "walk" else self.pace.max_walk_day
        metres = {"walk": round(way.km * 1000), "transit": STATION_WALK_METRES}.get(way.mode, 0)
        return way.walk_minutes <= limit and metres <= (self.pace.max_walk_metres or metres)

    def _hop(self, way: Way, city: City, *, stroll: bool) -> Hop:
        fare = self.purse.fare(way, city)
        if way.mode == "walk":
            penalty = objective.WALK_MINUTE * way.minutes
        else:
            penalty = objective.RIDE_MINUTE * way.minutes + objective.BOARDING
            penalty += self.purse.points(fare)
        if way.mode == "taxi" and (stroll or not self.welcomes_taxis):
            penalty += objective.TAXI_RELUCTANCE
        if self.pace.max_walk_day < _SHORT_WALK_DAY:
            penalty += way.walk_minutes * objective.WALK_MINUTE
        return Hop(
            round_up(way.minutes),
            penalty=round(penalty * self.bother),
            cost=self.purse.units(fare, city.fares.basis),
            walk=way.walk_minutes,
            riding=way.minutes,
            mode=way.mode,
        )


class CityTransport:
    """One city's travel table, as a network for each style. Its sites are numbered from 1."""

    def __init__(self, inputs: Inputs, stay: int, purse: Purse, *, gentle: bool = False) -> None:
        legs, old, new = _earlier_legs(inputs), inputs.before, inputs.constraints
        same = (old.transport, old.spending) == (new.transport, new.spending)
        self.table = inputs.tables[stay].with_legs(legs)
        self._sites = Sites(inputs.points(stay))
        self._habits = habits_of(inputs, purse)
        if gentle and new.transport != "walk":
            longest = min(inputs.pace.max_walk_leg, _GENTLE_WALK_MINUTES)
            pace = replace(inputs.pace, max_walk_leg=longest)
            self._habits = replace(self._habits, pace=pace, bother=_GENTLE_BOTHER)
        self._kept = {(spot(a), spot(b)): leg.mode if same else None for a, b, leg in legs}
        # Where a source or the earlier plan knows the way, its length alone does not give the hop.
        self._known_from: dict[int, set[int]] = defaultdict(set)
        self._known_to: dict[int, set[int]] = defaultdict(set)
        numbers = self._sites.numbers
        for a, b, *_ in (*self.table.measured, *self._kept):
            if a in numbers and b in numbers:
                self._known_from[numbers[a]].add(numbers[b])
                self._known_to[numbers[b]].add(numbers[a])
        styles = {style: self._network(style) for style in _styles(inputs)}
        self.networks = list(styles.values())
        welcome = self._habits.welcomes_taxis
        self.unhurried = [each for style, each in styles.items() if welcome or style != "quick"]
        """Without the style that takes a taxi whenever it is quicker, unless taxis are welcome."""

    def afresh(self) -> Network:
        """The usual style, with no favour for the legs of an earlier plan."""
        return self._network("afresh")

    def sparing(self, *, on_foot: bool) -> Network:
        """For a day on which the travel, or the walking, should fall."""
        return self._network("less_walking" if on_foot else "less_travel")

    def site(self, point: Point | None) -> int:
        return self._sites.numbers[spot(point)] + 1 if point else NOWHERE

    def way(self, network: Network, origin: Point, target: Point) -> Way:
        """The one that the search chose. A meal made in place is no walk at all."""
        stays = spot(origin) == spot(target)
        hop = _NO_HOP if stays else network.outward[self.site(origin)][self.site(target)]
        return self.table.way(origin, target, cast(Mode, hop.mode))

    def _network(self, style: Style) -> Network:
        by_length = _hops_by_length(self._habits, self.table.city.model_dump_json(), style)
        between = cache(partial(self._hop, style))

        def row(site: int, *, outward: bool) -> Sequence[Hop]:
            if site == NOWHERE:
                return [_NO_HOP] * (len(self._sites.points) + 1)
            here = site - 1
            hops = [_NO_HOP, *map(by_length.__getitem__, self._sites.steps_from(here))]
            for other in (self._known_from if outward else self._known_to)[here]:
                hops[other + 1] = between(here, other) if outward else between(other, here)
            return hops

        outward = Lazy(partial(row, outward=True))
        return Network(outward, Lazy(partial(row, outward=False)) if self._known_to else outward)

    def _hop(self, style: Style, origin: int, target: int) -> Hop:
        a, b = self._sites.points[origin], self._sites.points[target]
        ways = [self.table.way(a, b, mode) for mode in self._habits.modes]
        return self._habits.choose(ways, self.table.city, style, self._kept.get((spot(a), spot(b))))


@lru_cache(maxsize=128)
def _hops_by_length(habits: Habits, city_json: str, style: Style) -> Lazy[Hop]:
    """Kept between drafts. A city cannot be a key, so it comes as JSON."""
    table = TravelTable(City.model_validate_json(city_json), habits.pace.walk_kmh)

    def hop(steps: int) -> Hop:
        km = km_of(steps)
        return habits.choose([table.estimate(km, m) for m in habits.modes], table.city, style, None)

    return Lazy(hop)


def legs_of(day: Day) -> Iterator[tuple[Point, Point, Leg]]:
    """Each with where it starts and ends, the way to a nap at the base among them."""
    calls: list[tuple[dt.time, Point, Leg | None]] = [(s.start, s, s.leg) for s in day.stops]
    calls += [(p.start, p.at, p.leg) for p in day.pauses if isinstance(p, Block) and p.at]
    calls.sort(key=lambda call: to_minutes(call[0]))
    points = [day.start_at, *(point for _, point, _ in calls), day.end_at]
    legs = [*(leg for *_, leg in calls), day.return_leg]
    for (origin, target), leg in zip(pairwise(points), legs, strict=True):
        if origin and target and leg:
            yield origin, target, leg


def _earlier_legs(inputs: Inputs) -> list[tuple[Point, Point, Leg]]:
    """Those that still hold. Someone else's may be guesses, and a new speed retimes every walk."""
    previous = inputs.job.previous
    if previous is None or previous.author != "tripwright":
        return []
    if inputs.before.pace.walk_kmh != inputs.pace.walk_kmh:
        return []
    faulted = {finding.day for finding in inputs.fixes["rework"] if finding.rule == "legs"}
    days = [day for number, day in enumerate(previous.days, 1) if number not in faulted]
    return [leg for day in days for leg in legs_of(day)]


def habits_of(inputs: Inputs, purse: Purse) -> Habits:
    transport, spending = inputs.constraints.transport, inputs.constraints.spending
    inclined = spending == "high" or (inputs.pace.avoids_strenuous and spending != "low")
    return Habits(
        pace=inputs.pace,
        purse=purse,
        modes=inputs.constraints.modes,
        welcomes_taxis=transport == "taxi" or (inclined and not _would_buy_a_saving(inputs)),
    )


def _would_buy_a_saving(inputs: Inputs) -> bool:
    """Less travel is asked of a plan that has done without taxis."""
    aims = inputs.job.edit.aims if inputs.job.edit else []
    asked = any(isinstance(aim, LessTravel) for aim in aims)
    return asked and all(leg.mode != "taxi" for *_, leg in _earlier_legs(inputs))


def _styles(inputs: Inputs) -> list[Style]:
    """The usual style is the pleasantest, so another helps only where some limit may bind."""
    helps: dict[Style, object] = {
        "thrifty": inputs.constraints.budget,
        "light_on_feet": any(frame.max_walk < _SHORT_WALK_DAY for frame in inputs.frames),
        "quick": inputs.asked or any(f.wished.end or f.is_upset for f in inputs.frames),
    }
    may_ride = inputs.constraints.transport != "walk"
    return ["usual", *(style for style in helps if helps[style] and may_ride)]

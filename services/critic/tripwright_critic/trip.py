"""A plan set beside the guide's facts and the traveller's wishes: what every rule reads."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tripwright.contracts.audit import Finding, Fix, Rule
from tripwright.contracts.base import Point
from tripwright.contracts.items import Sight, Stop
from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Plan
from tripwright.contracts.travel import Leg
from tripwright.contracts.wishes import Avoid, Booked, DayBound, MustSee, Wish
from tripwright.domain.clock import MINUTES_A_DAY, to_minutes
from tripwright.domain.hours import Window, open_windows
from tripwright.guide.store.city_guide import Guide
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.limits import DayLimits, TripLimits
from tripwright_critic.tariff import costs_shown

SAME_SPOT_KM = 0.05

REWORK = Fix(action="rework")
DROP = Fix(action="drop")
INCLUDE = Fix(action="include")

Findings = Iterator[Finding]


@dataclass(frozen=True)
class CityFacts:
    """What is known of one city: its guide, then the finders' records of what the guide lacks."""

    guide: Guide
    extra: Sequence[Place] = ()

    def place(self, place_id: str | None) -> Place | None:
        extra = (place for place in self.extra if place.id == place_id)
        return self.guide.by_id.get(place_id or "") or next(extra, None)

    def find(self, name: str) -> Place | None:
        extra = (
            p for p in self.extra if name.casefold() in map(str.casefold, (p.name, *p.aliases))
        )
        return self.guide.find(name) or next(extra, None)


def span(start: dt.time, end: dt.time) -> Window:
    begins = to_minutes(start)
    return begins, begins + (to_minutes(end) - begins) % MINUTES_A_DAY


def as_judgement(finding: Finding) -> Finding:
    return finding.model_copy(update={"judgement": True})


def fault(rule: Rule, message: Note, fix: Fix | None = REWORK, **where: Any) -> Finding:
    """`where` gives the finding's day and stop, unless it is of the whole trip."""
    return Finding(rule=rule, message=message, fix=fix, **where)


def missing(place: Place, rule: Rule, message: Note, day: int | None = None) -> Finding:
    return fault(rule, message, INCLUDE, day=day, stop=place.name, place_id=place.id)


class Visit:
    def __init__(self, stop: Stop, day: int, place: Place | None, trip: "Trip") -> None:
        self.stop, self.name, self.day, self.place = stop, stop.name, day, place
        self.point: Point = place or stop
        self.start, self.end = span(stop.start, stop.end)
        self.leg_minutes = stop.leg.minutes if stop.leg else 0
        self.named = stop.place_id in trip.named
        self.booked = any(trip.keeps(each, stop, day) for each in trip.limits.every(Booked))

    def fault(self, rule: Rule, message: Note, fix: Fix | None = REWORK) -> Finding:
        return fault(rule, message, fix, day=self.day, stop=self.name, place_id=self.stop.place_id)


@dataclass(frozen=True)
class Hop:
    """A way between two points of a day. `visit` is None on the way back."""

    origin: Point | None
    target: Point
    name: str
    leg: Leg | None
    visit: Visit | None

    @property
    def minutes(self) -> int:
        return self.leg.minutes if self.leg else 0


class TripDay:
    def __init__(self, trip: "Trip", number: int) -> None:
        self.number, self.shown = number, trip.plan.days[number - 1]
        route = trip.plan.request.city_of_day
        index, before = route[number - 1], route[max(number - 2, 0)]
        self.destination, self.facts = trip.plan.request.destinations[index], trip.cities[index]
        self.guide, self.city = self.facts.guide, self.facts.guide.city
        came_from = trip.cities[before].guide.city if before != index else None
        self.limits = DayLimits(trip.limits, number, self.city, came_from)
        # The whole trip's pace sets the walking and the slack, whatever this day's own tempo.
        self.trip_limits, self.trip_pace = trip.limits, trip.limits.pace
        self.travel = TravelTable(self.city, self.trip_pace.walk_kmh)

        self.pauses = sorted(span(pause.start, pause.end) for pause in self.shown.pauses)
        self.visits = [
            Visit(stop, number, self.facts.place(stop.place_id), trip) for stop in self.shown.stops
        ]
        self.known = [(visit, visit.place) for visit in self.visits if visit.place]
        self.sights = [(v, place) for v, place in self.known if isinstance(v.stop, Sight)]
        self.place_ids = {place.id for _, place in self.known}

    @cached_property
    def hops(self) -> list[Hop]:
        """One for each stop, then the way back where the day has somewhere to end."""
        origins = [self.shown.start_at, *(visit.point for visit in self.visits)]
        hops = [
            Hop(origin, visit.point, visit.name, visit.stop.leg, visit)
            for origin, visit in zip(origins, self.visits, strict=False)
        ]
        if end := self.shown.end_at:
            hops.append(Hop(origins[-1], end, end.name, self.shown.return_leg, None))
        return hops

    @cached_property
    def legs(self) -> list[tuple[Hop, Leg, Way]]:
        """Each leg that the plan gives, with the critic's own estimate of it."""
        return [
            (hop, leg, self.travel.way(hop.origin, hop.target, leg.mode))
            if hop.origin
            else (hop, leg, self.travel.estimate(leg.km, leg.mode))
            for hop in self.hops
            if (leg := hop.leg)
        ]

    def usual_minutes(self, a: Point | None, b: Point | None) -> int:
        return self.trip_limits.usual_way(self.travel, a, b).minutes if a and b else 0

    def opening_hours(self, place: Place) -> tuple[Window, ...]:
        return open_windows(place.hours.value, self.city, self.shown.date)

    def fault(self, rule: Rule, message: Note, fix: Fix = REWORK) -> Finding:
        return fault(rule, message, fix, day=self.number)

    def hop_fault(self, hop: Hop, rule: Rule, message: Note) -> Finding:
        return (hop.visit or self).fault(rule, message)


class Trip:
    def __init__(self, plan: Plan, cities: Sequence[CityFacts], rates: Rates | None) -> None:
        """`rates` come from a source other than the plan."""
        self.plan, self.cities, self.rates = plan, cities, rates
        self.limits = limits = TripLimits(plan.request)
        self.costs = costs_shown(plan.days)
        asked_for: list[MustSee | Booked] = [*limits.every(MustSee), *limits.every(Booked)]
        self._ids = {wish.name: self.ids_of(wish.name) for wish in asked_for}
        self.named = set[str]().union(*self._ids.values())
        self.avoided = set[str]().union(*(self.ids_of(wish.name) for wish in limits.every(Avoid)))
        days = min(len(plan.days), plan.request.days)
        self.days = [TripDay(self, number) for number in range(1, days + 1)]
        self.known = [pair for day in self.days for pair in day.known]

    def days_under(self, wish: Wish) -> list[TripDay]:
        bound = isinstance(wish, DayBound)
        return [day for day in self.days if not bound or wish in day.limits.wishes]

    def find(self, name: str) -> list[Place]:
        return [place for facts in self.cities if (place := facts.find(name))]

    def ids_of(self, name: str) -> set[str]:
        return {place.id for place in self.find(name)}

    def declared_missing(self, name: str) -> bool:
        """Whether the plan tells the traveller that it could not use this name."""
        return any(
            entry.code == "unused.not_found" and entry.fields.get("name") == name
            for entry in self.plan.request.not_understood
        )

    def keeps(self, booking: Booked, stop: Stop, day: int) -> bool:
        there = stop.place_id in self._ids[booking.name]
        return there and stop.start == booking.time and booking.day in (None, day)

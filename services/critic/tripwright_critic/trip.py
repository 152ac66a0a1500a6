"""A plan set beside the guide's facts and the traveller's wishes: what every rule reads."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tripwright.contracts.audit import Finding, Fix, Rule
from tripwright.contracts.base import Point
from tripwright.contracts.items import Sight, Stop
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import City, Destination, Landmark, Place
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.travel import Leg
from tripwright.contracts.wishes import Avoid, Booked, DayBound, MustSee
from tripwright.domain.clock import MINUTES_A_DAY, to_minutes
from tripwright.domain.geography import distance_km
from tripwright.domain.hours import Window, open_windows
from tripwright.domain.pace import Pace
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.limits import DayLimits, TripLimits

# A finder's record further than this from the centre is not in the city.
CITY_RADIUS_KM = 60
SAME_SPOT_KM = 0.05

REWORK = Fix(action="rework")
DROP = Fix(action="drop")
INCLUDE = Fix(action="include")

LoadGuide = Callable[[Destination], Guide | None]


@dataclass(frozen=True)
class CityFacts:
    """What is known of one city: its guide, then the finders' records of what the guide lacks."""

    city: City
    guide: Guide | None
    extra: Sequence[Place] = ()

    def place(self, place_id: str | None) -> Place | None:
        known = self.guide.by_id.get(place_id) if self.guide and place_id else None
        return known or next((place for place in self.extra if place.id == place_id), None)

    def find(self, name: str) -> Place | None:
        if self.guide and (known := self.guide.find(name)):
            return known
        for place in self.extra:
            if name.casefold() in (each.casefold() for each in (place.name, *place.aliases)):
                return place
        return None

    def locate(self, name: str) -> Landmark | None:
        return self.guide.locate(name) if self.guide else None


def facts_of(destination: Destination, guide: Guide | None, job: AuditJob) -> CityFacts:
    offered = (city for city in job.cities if city.name.casefold() == destination.name.casefold())
    city = guide.city if guide else next(offered, None)
    if city is None:
        raise TripwrightError(f"There is no guide to {destination.name} to check the plan against.")
    nearby = [p for p in job.places if p.source and distance_km(p, city) <= CITY_RADIUS_KM]
    return CityFacts(city, guide, nearby)


def span(start: dt.time, end: dt.time) -> Window:
    begins = to_minutes(start)
    return begins, begins + (to_minutes(end) - begins) % MINUTES_A_DAY


def as_judgement(finding: Finding) -> Finding:
    return finding.model_copy(update={"judgement": True})


def missing(place: Place, rule: Rule, message: Note, day: int | None = None) -> Finding:
    return Finding(
        rule=rule, message=message, day=day, stop=place.name, place_id=place.id, fix=INCLUDE
    )


@dataclass(frozen=True, kw_only=True)
class Visit:
    stop: Stop
    place: Place | None
    day: int
    start: int
    end: int
    named: bool
    booked: bool

    @property
    def name(self) -> str:
        return self.stop.name

    @property
    def point(self) -> Point:
        return self.place or self.stop

    @property
    def leg_minutes(self) -> int:
        return self.stop.leg.minutes if self.stop.leg else 0

    def fault(self, rule: Rule, message: Note, fix: Fix | None = REWORK) -> Finding:
        place_id = self.stop.place_id
        return Finding(
            rule=rule, message=message, day=self.day, stop=self.name, place_id=place_id, fix=fix
        )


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


@dataclass(frozen=True, kw_only=True)
class TripDay:
    number: int
    shown: Day
    destination: Destination
    facts: CityFacts
    limits: DayLimits
    travel: TravelTable
    visits: list[Visit]

    @property
    def city(self) -> City:
        return self.facts.city

    @property
    def known(self) -> list[tuple[Visit, Place]]:
        return [(visit, visit.place) for visit in self.visits if visit.place]

    @cached_property
    def place_ids(self) -> set[str]:
        return {place.id for _, place in self.known}

    @property
    def sights(self) -> list[tuple[Visit, Place]]:
        return [(visit, place) for visit, place in self.known if isinstance(visit.stop, Sight)]

    @cached_property
    def pauses(self) -> list[Window]:
        return sorted(span(pause.start, pause.end) for pause in self.shown.pauses)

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

    def opening_hours(self, place: Place) -> tuple[Window, ...]:
        return open_windows(place.hours.value, self.city, self.shown.date)

    def fault(self, rule: Rule, message: Note, fix: Fix = REWORK) -> Finding:
        return Finding(rule=rule, message=message, day=self.number, fix=fix)

    def hop_fault(self, hop: Hop, rule: Rule, message: Note) -> Finding:
        return (hop.visit or self).fault(rule, message)


class Trip:
    def __init__(self, plan: Plan, cities: Sequence[CityFacts], rates: Rates | None) -> None:
        """`rates` come from a source other than the plan."""
        self.plan, self.cities, self.rates = plan, cities, rates
        self.limits = limits = TripLimits(plan.request)
        self.pace: Pace = limits.pace
        asked_for: list[MustSee | Booked] = [*limits.every(MustSee), *limits.every(Booked)]
        self._places = {wish.name: self.find(wish.name) for wish in asked_for}
        self._named = {place.id for places in self._places.values() for place in places}
        self.avoided = {place.id for wish in limits.every(Avoid) for place in self.find(wish.name)}
        self.days = [
            self._day(number, day) for number, day in enumerate(plan.days[: plan.request.days], 1)
        ]

    def known(self) -> Iterator[tuple[TripDay, Visit, Place]]:
        return ((day, *pair) for day in self.days for pair in day.known)

    def days_under(self, wish: DayBound) -> list[TripDay]:
        return [day for day in self.days if day.limits.is_in_force(wish)]

    def find(self, name: str) -> list[Place]:
        return [place for facts in self.cities if (place := facts.find(name))]

    def declared_missing(self, name: str) -> bool:
        """Whether the plan tells the traveller that it could not use this name."""
        return any(
            entry.code == "unused.not_found" and entry.fields.get("name") == name
            for entry in self.plan.request.not_understood
        )

    def usual_minutes(self, day: TripDay, a: Point | None, b: Point | None) -> int:
        return self.limits.usual_way(day.travel, a, b).minutes if a and b else 0

    def keeps(self, booking: Booked, stop: Stop, day: int) -> bool:
        there = any(place.id == stop.place_id for place in self._places[booking.name])
        return there and stop.start == booking.time and booking.day in (None, day)

    def _day(self, number: int, day: Day) -> TripDay:
        route = self.plan.request.city_of_day
        index, before = route[number - 1], route[max(number - 2, 0)]
        facts, came_from = self.cities[index], self.cities[before].city if before != index else None
        return TripDay(
            number=number,
            shown=day,
            destination=self.plan.request.destinations[index],
            facts=facts,
            limits=DayLimits(self.limits, number, facts.city, came_from),
            travel=TravelTable(facts.city, self.pace.walk_kmh),
            visits=[self._visit(stop, number, facts) for stop in day.stops],
        )

    def _visit(self, stop: Stop, day: int, facts: CityFacts) -> Visit:
        start, end = span(stop.start, stop.end)
        return Visit(
            stop=stop,
            place=facts.place(stop.place_id),
            day=day,
            start=start,
            end=end,
            named=stop.place_id in self._named,
            booked=any(self.keeps(each, stop, day) for each in self.limits.every(Booked)),
        )

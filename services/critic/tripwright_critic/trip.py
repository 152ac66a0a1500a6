"""A plan set beside the guide's facts: what every rule reads."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tripwright.contracts.audit import Finding, Fix, Rule
from tripwright.contracts.base import Point
from tripwright.contracts.items import Stop
from tripwright.contracts.money import Rates
from tripwright.contracts.places import City, Destination, Landmark, Place
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.request_fields import Booking
from tripwright.contracts.travel import Leg, Mode
from tripwright.domain.clock import MINUTES_A_DAY, to_minutes
from tripwright.domain.frame import Frame, frames_of
from tripwright.domain.geography import distance_km
from tripwright.domain.hours import Window
from tripwright.domain.pace import Pace, pace_of
from tripwright.errors import TripwrightError
from tripwright.guide.store.guides import Guide, load_guide
from tripwright.travel.distance import leg_minutes, street_km

# A finder's record further than this from the centre is not in the city.
CITY_RADIUS_KM = 60
SAME_SPOT_KM = 0.05

REWORK = Fix(action="rework")
DROP = Fix(action="drop")


@dataclass(frozen=True)
class Atlas:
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

    def locate(self, name: str | None) -> Landmark | None:
        return self.guide.locate(name) if self.guide and name else None


def atlas_of(destination: Destination, cities: Sequence[City], places: Sequence[Place]) -> Atlas:
    guide = load_guide(destination)
    offered = (city for city in cities if city.name.casefold() == destination.name.casefold())
    city = guide.city if guide else next(offered, None)
    if city is None:
        raise TripwrightError(f"There is no guide to {destination.name} to check the plan against.")
    nearby = [each for each in places if each.source and distance_km(each, city) <= CITY_RADIUS_KM]
    return Atlas(city, guide, nearby)


def span(start: dt.time, end: dt.time) -> Window:
    begins = to_minutes(start)
    return begins, begins + (to_minutes(end) - begins) % MINUTES_A_DAY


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
    def own_meal(self) -> bool:
        return self.stop.kind == "meal" and self.stop.place_id is None

    def fault(self, rule: Rule, message: str, fix: Fix = REWORK) -> Finding:
        return Finding(
            rule=rule,
            message=message,
            day=self.day,
            stop=self.name,
            place_id=self.stop.place_id,
            fix=fix,
        )


@dataclass(frozen=True)
class Hop:
    """A way between two points of a day. `visit` is None on the way back."""

    origin: Point | None
    target: Point
    name: str
    leg: Leg | None
    visit: Visit | None

    @cached_property
    def km(self) -> float:
        if self.origin is None:
            return self.leg.km if self.leg else 0
        return street_km(self.origin, self.target)

    @property
    def minutes(self) -> int:
        return self.leg.minutes if self.leg else 0


@dataclass(frozen=True, kw_only=True)
class Outing:
    """One day of the plan."""

    day: Day
    frame: Frame
    atlas: Atlas
    visits: list[Visit]

    @property
    def number(self) -> int:
        return self.frame.number

    @property
    def city(self) -> City:
        return self.atlas.city

    @property
    def known(self) -> list[tuple[Visit, Place]]:
        return [(visit, visit.place) for visit in self.visits if visit.place]

    @cached_property
    def place_ids(self) -> set[str]:
        return {place.id for _, place in self.known}

    @property
    def sights(self) -> list[tuple[Visit, Place]]:
        return [(visit, place) for visit, place in self.known if place.kind == "sight"]

    @cached_property
    def pauses(self) -> list[Window]:
        return sorted(span(pause.start, pause.end) for pause in self.day.pauses)

    @cached_property
    def hops(self) -> list[Hop]:
        """One for each stop, then the way back where the day has somewhere to end."""
        origins = [self.day.start_at, *(visit.point for visit in self.visits)]
        hops = [
            Hop(origin, visit.point, visit.name, visit.stop.leg, visit)
            for origin, visit in zip(origins, self.visits, strict=False)
        ]
        if end := self.day.end_at:
            hops.append(Hop(origins[-1], end, end.name, self.day.return_leg, None))
        return hops

    def fault(self, rule: Rule, message: str, fix: Fix = REWORK) -> Finding:
        return Finding(rule=rule, message=message, day=self.number, fix=fix)

    def hop_fault(self, hop: Hop, rule: Rule, message: str) -> Finding:
        return (hop.visit or self).fault(rule, message)


class Trip:
    def __init__(self, plan: Plan, atlases: Sequence[Atlas], rates: Rates | None) -> None:
        """`rates` come from a source other than the plan."""
        self.plan = plan
        self.request: TripRequest = plan.request
        self.pace: Pace = pace_of(plan.request)
        self.atlases = atlases
        self.rates = rates

        self.wanted = {name: self._find(name) for name in self.request.must_see}
        self.bookings = [(each, self._find(each.name)) for each in self.request.bookings]
        self.avoided = {place.id for name in self.request.avoid for place in self._find(name)}
        asked_for = [*self.wanted.values(), *(places for _, places in self.bookings)]
        self._named = {place.id for places in asked_for for place in places}

        frames = frames_of(self.request, [atlas.city for atlas in atlases])
        self.outings = [self._outing(*pair) for pair in zip(plan.days, frames, strict=False)]

    def known(self) -> Iterator[tuple[Outing, Visit, Place]]:
        return ((outing, *pair) for outing in self.outings for pair in outing.known)

    def excluded(self, place: Place) -> list[str]:
        return [each for each in self.request.exclusions if each in place.categories]

    def declared_missing(self, name: str) -> bool:
        """Whether the plan tells the traveller that it could not use this name."""
        return any(
            name.casefold() in entry.text.casefold() for entry in self.request.not_understood
        )

    def travel(self, a: Point | None, b: Point | None) -> int:
        return usual_way(street_km(a, b), self.request, self.pace)[0] if a and b else 0

    def _find(self, name: str) -> list[Place]:
        return [place for atlas in self.atlases if (place := atlas.find(name))]

    def _outing(self, day: Day, frame: Frame) -> Outing:
        atlas = self.atlases[frame.city]
        visits = []
        for stop in day.stops:
            start, end = span(stop.start, stop.end)
            booked = any(keeps(*booking, stop, frame.number) for booking in self.bookings)
            visits.append(
                Visit(
                    stop=stop,
                    place=atlas.place(stop.place_id),
                    day=frame.number,
                    start=start,
                    end=end,
                    named=stop.place_id in self._named,
                    booked=booked,
                )
            )
        return Outing(day=day, frame=frame, atlas=atlas, visits=visits)


def keeps(booking: Booking, places: Sequence[Place], stop: Stop, day: int) -> bool:
    there = any(place.id == stop.place_id for place in places)
    return there and stop.start == booking.time and booking.day in (None, day)


def usual_way(km: float, request: TripRequest, pace: Pace) -> tuple[int, Mode]:
    """The minutes and mode that this party would choose for a distance."""
    walk = leg_minutes("walk", km, pace.walk_kmh)
    mode: Mode = "taxi" if request.transport == "taxi" else "transit"
    ride = leg_minutes(mode, km, pace.walk_kmh)
    if request.transport == "walk" or walk <= min(ride, pace.max_walk_leg):
        return walk, "walk"
    return ride, mode

"""A plan set beside the guide's facts and the traveller's wishes: what every rule reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from tripwright.contracts import wishes as w
from tripwright.contracts.audit import Finding, Fix, Rule
from tripwright.contracts.base import Point
from tripwright.contracts.items import Block, Journey, Sight, Stop
from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Plan
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import span, to_minutes
from tripwright.domain.hours import Window, open_windows
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.place_index import Kind
from tripwright.text.clocks import PARTS_OF_DAY
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.limits import DayLimits, TripLimits
from tripwright_critic.past import rest_of, today_in
from tripwright_critic.tariff import costs_shown

SAME_SPOT_KM = 0.05
# A plan's times are rounded up to this.
ROUNDING_MINUTES = 5
KINDS: tuple[Kind, ...] = ("sight", "eatery")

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

    def find(self, name: str, *, booked: bool = False) -> Place | None:
        extra = (
            p for p in self.extra if name.casefold() in map(str.casefold, (p.name, *p.aliases))
        )
        return (self.guide.find_booked if booked else self.guide.find)(name) or next(extra, None)

    def of_category(self, category: str) -> list[Place]:
        return [place for kind in KINDS for place in self.guide.index(kind).of_category(category)]


def wished_starts(wish: w.VisitTime) -> Window:
    if isinstance(wish.when, str):
        return PARTS_OF_DAY[wish.when].earliest, PARTS_OF_DAY[wish.when].latest
    return to_minutes(wish.when) - ROUNDING_MINUTES, to_minutes(wish.when) + ROUNDING_MINUTES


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
        self.booked = any(trip.keeps(each, stop, day) for each in trip.limits.every(w.Booked))
        self.outside = isinstance(stop, Sight) and stop.outside
        self.minutes = self.end - self.start
        about = trip.about.get(stop.place_id or "", [])
        lengths = (wish.minutes for wish in about if isinstance(wish, w.VisitLength))
        self.wished_minutes = next(lengths, None)
        self.wished_outside = any(isinstance(wish, w.FromOutside) for wish in about)
        self.wished_outside |= bool(trip.plan.adopted and stop.name in trip.plan.adopted.outside)
        self.timed = any(
            (wish in about or wish.category in stop.categories) and self.is_on_time_for(wish)
            for wish in trip.limits.every(w.VisitTime)
        )

    def is_on_time_for(self, wish: w.VisitTime) -> bool:
        first, last = wished_starts(wish)
        return first <= self.start <= last and wish.day in (None, self.day)

    def fault(self, rule: Rule, message: Note, fix: Fix | None = REWORK) -> Finding:
        return fault(rule, message, fix, day=self.day, stop=self.name, place_id=self.stop.place_id)


@dataclass(frozen=True)
class Hop:
    """A way between two points of a day. `visit` is None on the way back, or to a `block`."""

    origin: Point | None
    target: Point
    name: str
    leg: Leg | None
    visit: Visit | None
    block: Block | None = None

    @property
    def minutes(self) -> int:
        return self.leg.minutes if self.leg else 0


class TripDay:
    def __init__(self, trip: "Trip", number: int) -> None:
        self.number, self.whole = number, trip.plan.days[number - 1]
        self.is_resumed = trip.ahead_only and number == trip.today
        self.shown = rest_of(self.whole) if self.is_resumed else self.whole
        self.is_ours = trip.is_ours
        route = trip.plan.request.city_of_day
        index, before = route[number - 1], route[max(number - 2, 0)]
        self.destination, self.facts = trip.plan.request.destinations[index], trip.cities[index]
        self.guide, self.city = self.facts.guide, self.facts.guide.city
        self.is_away = self.destination != trip.plan.request.destination
        # Someone else's day in another city may be a day trip, and has its own way there.
        came_from = trip.cities[before].guide.city if before != index and trip.is_ours else None
        self.blocks = [pause for pause in self.shown.pauses if isinstance(pause, Block)]
        every_block = (pause for pause in self.whole.pauses if isinstance(pause, Block))
        unlisted = (each for each in trip.limits.every(w.Booked) if not trip.ids_of(each.name))
        times = {each.time for each in unlisted if each.day in (None, number)}
        held = [block for block in every_block if block.start in times]
        self.limits = DayLimits(trip.limits, number, self.city, came_from, held)
        # The whole trip's pace sets the walking and the slack, whatever this day's own tempo.
        self.trip_limits, self.trip_pace = trip.limits, trip.limits.pace
        self.travel = TravelTable(self.city, self.trip_pace.walk_kmh)

        self.pauses = sorted(span(pause.start, pause.end) for pause in self.shown.pauses)
        self.visits = [
            Visit(stop, number, self.facts.place(stop.place_id), trip) for stop in self.shown.stops
        ]
        self.known = [(visit, visit.place) for visit in self.visits if visit.place]
        self.entered = [(visit, place) for visit, place in self.known if not visit.outside]
        self.sights = [(v, place) for v, place in self.entered if isinstance(v.stop, Sight)]
        self.place_ids = {place.id for _, place in self.entered}
        self.with_past = trip.with_past.days[number - 1] if self.is_resumed else self
        """The whole day, where this is only the rest of it."""
        if self.is_resumed and self.whole.resumes:
            self.place_ids = self.with_past.place_ids
            behind = [pause for pause in self.whole.pauses if pause not in self.shown.pauses]
            had = {stop.meal for stop in self.whole.stops if stop.past}
            had |= {pause.meal for pause in behind if isinstance(pause, Block)}
            travelled = any(isinstance(pause, Journey) for pause in behind)
            self.limits.resume(to_minutes(self.whole.resumes), had, travelled=travelled)

    @cached_property
    def hops(self) -> list[Hop]:
        """One for each stop and each block that the party travels to, then the way back."""
        hops, here = list[Hop](), cast("Point | None", self.shown.start_at)
        blocks = sorted(self.blocks, key=lambda block: to_minutes(block.start))
        for visit in [*self.visits, None]:
            while blocks and (visit is None or to_minutes(blocks[0].start) < visit.start):
                block = blocks.pop(0)
                if block.at and block.leg:
                    hops.append(Hop(here, block.at, block.at.name, block.leg, None, block))
                    here = block.at
            if visit:
                hops.append(Hop(here, visit.point, visit.name, visit.stop.leg, visit))
                here = visit.point
        if end := self.shown.end_at:
            hops.append(Hop(here, end, end.name, self.shown.return_leg, None))
        return hops

    @cached_property
    def sets_off(self) -> int:
        """This and `way_back` are for a day that has stops."""
        return self.visits[0].start - self.visits[0].leg_minutes

    @cached_property
    def way_back(self) -> Window:
        """As soon as the day is done, or after a block that it would run into."""
        minutes = self.shown.return_leg.minutes if self.shown.return_leg else 0
        within = (p for p in self.shown.pauses if not isinstance(p, Block) or p.leg)
        leaves = max([self.visits[-1].end, *(span(p.start, p.end)[1] for p in within)])
        for start, end in sorted(span(block.start, block.end) for block in self.blocks):
            if leaves <= start < leaves + minutes:
                leaves = end
        return leaves, leaves + minutes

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
    def __init__(
        self,
        plan: Plan,
        cities: Sequence[CityFacts],
        rates: Rates | None,
        *,
        is_ours: bool = True,
        with_past: "Trip | None" = None,
    ) -> None:
        """`rates` come from a source other than the plan, which has no say in `is_ours` either.

        Given the trip `with_past`, this one has only the days and stops that are still ahead.
        """
        self.is_ours, self.with_past, self.ahead_only = is_ours, with_past or self, bool(with_past)
        self.today = today_in(plan) if is_ours or plan.adopted else 0
        """The day that the trip has reached, from 1, or 0 before it begins."""
        self.plan, self.cities, self.rates = plan, cities, rates
        self.limits = limits = TripLimits(plan.request)
        self.costs = costs_shown(plan.days)
        self._found: dict[str, list[Place]] = {}
        self.about: dict[str, list[w.Wish]] = {}
        """The wishes that ask for a place by name, under its id."""
        for wish in limits.wishes:
            if isinstance(wish, w.MustSee | w.Booked | w.AboutAVisit) and wish.name:
                for place_id in self.ids_of(wish.name):
                    self.about.setdefault(place_id, []).append(wish)
        self.named = set(self.about)
        self.avoided = {key for wish in limits.every(w.Avoid) for key in self.ids_of(wish.name)}
        wider = (self.ruled_out_by(wish.name) for wish in limits.every(w.Avoid))
        self.ruled_out = self.avoided.union(*wider)
        days = min(len(plan.days), plan.request.days)
        self.days = [
            TripDay(self, number) for number in range(self.today if with_past else 1, days + 1)
        ]
        self.known = [pair for day in self.days for pair in day.known]
        self.entered = [pair for day in self.days for pair in day.entered]
        self._covered = {key for _, p in self.with_past.known for key in (p.id, p.part_of) if key}

    @cached_property
    def ahead(self) -> "Trip":
        """Without what is behind the party, which no rule can fault."""
        if self.ahead_only or not self.today:
            return self
        return Trip(self.plan, self.cities, self.rates, is_ours=self.is_ours, with_past=self)

    def declares(self, codes: Sequence[str], place: Place) -> bool:
        """Whether a day's notes say that of the place."""
        notes = (each for day in self.plan.days for each in day.notes)
        return any(each.code in codes and each.fields.get("name") == place.name for each in notes)

    def is_past(self, finding: Finding) -> bool:
        """Whether it faults a stop that is behind the party."""
        stops = (
            s
            for n, day in enumerate(self.plan.days[: self.today], 1)
            if n == finding.day
            for s in day.stops
        )
        return any(stop.past and stop.name == finding.stop for stop in stops)

    def covers(self, place: Place) -> bool:
        """Whether the plan has it, its whole, or another part of that."""
        return place.id in self._covered or place.part_of in self._covered

    def days_under(self, wish: w.Wish) -> list[TripDay]:
        """Those that it holds on, or that it may be met on."""
        if isinstance(wish, w.DayBound):
            return [day for day in self.days if wish in day.limits.wishes]
        return [day for day in self.days if getattr(wish, "day", None) in (None, day.number)]

    def find(self, name: str) -> list[Place]:
        """A booking is for what has tickets, which someone else may call by the whole's name."""
        if name not in self._found:
            booked = any(wish.name == name for wish in self.limits.every(w.Booked))
            senses = [True, False] if booked and not self.is_ours else [booked]
            found = (facts.find(name, booked=each) for each in senses for facts in self.cities)
            self._found[name] = list(filter(None, found))
        return self._found[name]

    @cached_property
    def special_meal(self) -> Visit | None:
        """The dearest meal out that could be the special one that was wished for."""
        wish = self.limits.last(w.SpecialMeal)
        days = self.days_under(wish) if wish else []
        meals = [
            (v, day) for day in days for v, _ in day.known if wish and v.stop.meal == wish.meal
        ]
        # Days in different cities have different currencies.
        meals.sort(key=lambda m: m[0].stop.cost.amount / (m[1].city.meal_allowance["dinner"] or 1))
        return meals[-1][0] if meals else None

    def visits_to(self, name: str) -> list[Visit]:
        return [visit for visit, place in self.known if place.id in self.ids_of(name)]

    def ids_of(self, name: str) -> set[str]:
        return {place.id for place in self.find(name)}

    def ruled_out_by(self, name: str) -> set[str]:
        """The place with its parts, a district's sights, or each place that the name fits."""
        return {key for facts in self.cities for key in facts.guide.ruled_out_by(name)}

    def declared_missing(self, name: str) -> bool:
        """Whether the plan tells the traveller that it could not use this name."""
        return any(
            entry.code == "unused.not_found" and entry.fields.get("name") == name
            for entry in self.plan.request.not_understood
        )

    def keeps(self, booking: w.Booked, stop: Stop, day: int) -> bool:
        there = stop.place_id in self.ids_of(booking.name)
        on_time = stop.start == booking.time or (stop.past and stop.booked)
        return there and on_time and booking.day in (None, day)

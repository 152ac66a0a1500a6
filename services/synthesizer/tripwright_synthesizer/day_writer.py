"""Turning one route into a day of the plan: times, legs, pauses and notes."""

import math
from itertools import chain

from tripwright.contracts import items
from tripwright.contracts.base import Point
from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import Pause, Stop
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import to_clock, to_minutes
from tripwright.domain.geography import distance_km
from tripwright.domain.pace import MAX_IDLE_MINUTES, OWN_MEAL_MINUTES
from tripwright.render.notes import note
from tripwright.travel.table import Way, spot
from tripwright_synthesizer import prose
from tripwright_synthesizer.constraints import Constraints
from tripwright_synthesizer.fillers import MEAL_OF_SLOT, Allowance
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.frames import round_down, round_up
from tripwright_synthesizer.own_hours import Engagement
from tripwright_synthesizer.pause_writer import PauseWriter, blocks
from tripwright_synthesizer.resuming import Breather
from tripwright_synthesizer.scheduler.problem import Visit
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.stop_writer import leg_by, own_meal, stop_at
from tripwright_synthesizer.windows import lengths

# With time in hand a day starts later, but by no more than this.
LIE_IN_MINUTES = 90
# And a meal is this long after the earliest that anyone eats it.
MEAL_DELAY_MINUTES = 30
FALLBACK_WAIT_MINUTES = 30
MAX_FALLBACK_WALK_MINUTES = 45
# A fallback whose own hours are sourced is worth being this much further off.
SOURCED_FALLBACK_KM = 0.385


def may_walk_to_a_fallback(way: Way, wished: Constraints) -> bool:
    """It may be further than a planned walk, except for a party that cannot go further."""
    pace = wished.pace
    limited = wished.longest_walk or pace.avoids_strenuous or pace.young_children
    most = pace.max_walk_leg if limited else MAX_FALLBACK_WALK_MINUTES
    return way.minutes <= most and way.km * 1000 <= (pace.max_walk_metres or math.inf)


class DayWriter:
    def __init__(self, formulation: Formulation, schedule: Schedule, number: int) -> None:
        self._formulation, self._schedule, self._inputs = formulation, schedule, formulation.inputs
        self._route, self._frame = schedule.routes[number], formulation.inputs.frames[number]
        self._city, self._purse = self._frame.city, formulation.purses[self._frame.stay]
        self._transport = formulation.transport[self._frame.stay]

    def day(self) -> Day:
        frame, real = self._frame, self._formulation.chosen(self._route)
        start_at, end_at = self._inputs.ends(frame)
        sights = [each for each in real if each.place.kind == "sight"]
        first = start_at or (real[0].place if real else end_at or self._city)
        stops, pauses, last = self._items(first, with_first_leg=start_at is not None)
        is_out = stops or (frame.resumed and end_at and spot(last) != spot(end_at))
        return Day(
            date=frame.date,
            city=self._city.name,
            timezone=self._city.timezone,
            title=prose.title(sights, self._city.name, travelling=frame.journey is not None),
            start_at=start_at,
            stops=stops,
            pauses=sorted([*self._journey(), *pauses], key=lambda each: to_minutes(each.start)),
            end_at=end_at,
            return_leg=self._leg(last, end_at) if end_at and is_out else None,
            notes=self._notes(has_sights=bool(sights or frame.resumed)),
        )

    def _items(self, here: Point, *, with_first_leg: bool) -> tuple[list[Stop], list[Pause], Point]:
        """And where the party is after them."""
        stops: list[Stop] = []
        gaps, unwritten = PauseWriter(self._inputs.pace), list(self._frame.engagements)
        today = self._frame.resumed
        if today and today.behind.stops:
            gaps.go_on(today.behind.stops[-1], today.time)
        for visit, start in zip(self._route.visits, self._starts(), strict=True):
            subject = self._formulation.subjects[visit.place]
            if subject is None:
                gaps.rest_is_next = bool(stops or (today and today.behind.stops))
            elif isinstance(subject, Breather):
                base = self._inputs.base(self._frame) if visit.site >= 0 else None
                leg = self._leg(here, base) if base and spot(here) != spot(base) else None
                gaps.take_a_breather(start, start + visit.length, base, leg)
                here = base or here
            elif isinstance(subject, Engagement):
                if subject.end < self._frame.end:
                    base = self._inputs.base(self._frame) if visit.site >= 0 else None
                    leg = self._leg(here, base) if base and spot(here) != spot(base) else None
                    gaps.reach_own_hours(subject, base, leg)
                    unwritten.remove(subject)
                    here = base or here
            else:
                there = subject.place if isinstance(subject, Candidate) else here
                leg = self._leg(here, there) if stops or with_first_leg else None
                if isinstance(subject, Candidate):
                    stops.append(self._stop(subject, visit, start, leg))
                else:
                    stops.append(self._own_meal(subject, visit, start, here, leg))
                gaps.reach_stop(stops[-1], start, visit.length)
                here = there
        # These lie outside the day's hours, or after the way home.
        return stops, [*gaps.pauses, *chain(*map(blocks, unwritten))], here

    def _starts(self) -> list[int]:
        """As they were in an earlier version, or else with waits spent on a later start."""
        route, frame = self._route, self._frame
        wished = [visit.usual for visit in route.visits]
        if not route.visits:
            return []
        may_lie_in = frame.wished.start is None and not (frame.journey or frame.resumed)
        if any(time is not None for time in wished):
            return route.starts(route.late_start(wished) if may_lie_in else wished)
        waits = route.waits()
        if may_lie_in and route.visits[0].site >= 0:
            first_wait = next(filter(None, waits[1:4]), 0)
            delay = min(max(first_wait, sum(waits[1:]) // 3), LIE_IN_MINUTES - waits[0])
            wished[0] = route.starts(wished)[0] + round_down(max(delay, 0))
        for index, visit in enumerate(route.visits):
            meal = MEAL_OF_SLOT.get(visit.slot)
            if meal in frame.meals and sum(waits[index:]) > MAX_IDLE_MINUTES + MEAL_DELAY_MINUTES:
                wished[index] = round_up(frame.sittings[meal][0].starts[0]) + MEAL_DELAY_MINUTES
        return route.starts(wished)

    def _way(self, here: Point, there: Point) -> Way:
        """With nothing left but to catch a departure, the search has had no say in how to go."""
        frame, way = self._frame, self._transport.way(self._route.network, here, there)
        late = frame.wished.departure and frame.start + way.minutes > frame.due_back
        if self._route.visits or not late:
            return way
        spare = self._schedule.problem.budget - self._schedule.cost
        ways = [self._transport.way(network, here, there) for network in self._transport.networks]
        ways = [w for w in ways if self._purse.units(self._purse.fare(w, self._city)) <= spare]
        return min(ways, key=lambda each: each.minutes, default=way)

    def _leg(self, here: Point, there: Point) -> Leg:
        return leg_by(self._way(here, there), self._purse, self._city)

    def _stop(self, candidate: Candidate, visit: Visit, start: int, leg: Leg | None) -> Stop:
        inputs, place, meal = self._inputs, candidate.place, MEAL_OF_SLOT.get(visit.slot)
        today = {each.place.id for each in self._formulation.chosen(self._route)} - inputs.outside
        today |= self._frame.seen
        hours = start, start + visit.length
        stop = stop_at(
            candidate, inputs, self._frame, self._purse, meal=meal, hours=hours, today=today
        )
        cautions = [*stop.cautions]
        if visit.length < lengths(place, inputs)[-1]:
            cautions.append(note("caution.cut_short"))
        if self._formulation.preferences.is_special(visit):
            cautions.insert(0, note("caution.special_meal"))
        doubtful = place.hours.basis == "estimated" and not (
            stop.booked or place.id in inputs.outside
        )
        fallback = self._fallback(place, visit, start) if doubtful else None
        return stop.model_copy(update={"leg": leg, "cautions": cautions, "fallback": fallback})

    def _own_meal(
        self, own: Allowance, visit: Visit, start: int, at: Point, leg: Leg | None
    ) -> Stop:
        hours = start, start + OWN_MEAL_MINUTES
        stop = own_meal(own, MEAL_OF_SLOT[visit.slot], hours, at, self._city.currency)
        return stop.model_copy(update={"leg": leg})

    def _fallback(self, own: Place, visit: Visit, start: int) -> items.Fallback | None:
        """The nearest place of the same kind that is open then and is not in the plan."""

        def far(place: Place) -> float:
            return distance_km(own, place) - SOURCED_FALLBACK_KM * (place.hours.basis == "sourced")

        others = [
            place
            for other in self._route.day.visits
            if other.slot == visit.slot
            and self._schedule.day_of[other.place] < 0
            and other.earliest - FALLBACK_WAIT_MINUTES <= start <= other.latest
            and not self._formulation.preferences.is_special(other)
            and (place := self._formulation.place_of(other))
            and not (place.unverified or own.id == place.part_of or own.part_of == place.id)
        ]
        if not others:
            return None
        place = min(others, key=far)
        way = self._transport.table.way(own, place, "walk")
        if not may_walk_to_a_fallback(way, self._inputs.constraints):
            return None
        return items.Fallback(
            name=place.name, lat=place.lat, lon=place.lon, walk_minutes=way.minutes
        )

    def _journey(self) -> list[Pause]:
        start, end = self._frame.journey or (0, 0)
        if start >= end:
            return []
        origin = self._inputs.cities[self._frame.stay - 1].name
        words = note("pause.journey", origin=origin, city=self._city.name)
        return [items.Journey(start=to_clock(start), end=to_clock(end), note=words)]

    def _notes(self, *, has_sights: bool) -> list[Note]:
        frame = self._frame
        notes = prose.day_notes(frame, self._inputs)
        for meal, stated in frame.wished.meals.items():
            if stated and meal not in frame.meals:
                notes.append(note("day.meal_outside_hours", meal=meal, time=stated[0]))
        notes += [note("day.no_room_for_meal", meal=meal) for meal in frame.crowded_out]
        if not has_sights and not frame.journey:
            notes.append(note("day.no_sights"))
        return notes

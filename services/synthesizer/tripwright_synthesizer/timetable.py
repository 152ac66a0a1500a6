"""Turning one route into a day of the plan: times, legs, pauses and notes."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import cast

from tripwright.contracts import items
from tripwright.contracts.base import Point
from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import (
    Fallback,
    FreeTime,
    Journey,
    MealOut,
    Pause,
    Rest,
    Sight,
    Stop,
)
from tripwright.contracts.money import Cost
from tripwright.contracts.note import Note
from tripwright.contracts.places import Hours, Place
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg, Mode
from tripwright.domain.clock import to_clock
from tripwright.domain.day_limits import DEPARTURE_MARGIN
from tripwright.domain.hours import holiday_name
from tripwright.domain.pace import MAX_IDLE_MINUTES, OWN_MEAL_MINUTES, REST_MINUTES, visit_minutes
from tripwright.render.notes import note
from tripwright.travel.distance import leg_minutes, street_km
from tripwright_synthesizer import prose
from tripwright_synthesizer.scheduler.model import Hop, Visit
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.setting import MEAL_OF_SLOT, REST_SLOT, OwnMeal, Setting
from tripwright_synthesizer.windows import round_down, round_up

# With time in hand a day starts later, but by no more than this.
LIE_IN_MINUTES = 90
# And a meal is this long after the earliest that anyone eats it.
MEAL_DELAY_MINUTES = 30
# A longer wait is shown as free time.
FREE_TIME_MINUTES = 30
FALLBACK_WAIT_MINUTES = 30
MAX_FALLBACK_WALK_MINUTES = 45
# A fallback whose own hours are sourced is worth this much further a walk, in steps of 50 m.
SOURCED_FALLBACK_STEPS = 10


class Timetable:
    def __init__(self, setting: Setting, schedule: Schedule, number: int) -> None:
        self._setting, self._schedule, self._brief = setting, schedule, setting.brief
        self._route, self._frame = schedule.routes[number], setting.brief.frames[number]
        self._city = self._brief.cities[self._frame.city]
        self._purse = setting.purses[self._frame.city]

    def day(self) -> Day:
        brief, frame, route = self._brief, self._frame, self._route
        start_at = brief.landmark(frame.start_at, frame.city)
        end_at = brief.landmark(frame.end_at, frame.city)
        subjects = [self._setting.subjects[visit.place] for visit in route.visits]
        real = [subject for subject in subjects if isinstance(subject, Candidate)]
        here: Point = start_at or (real[0].place if real else end_at or self._city)
        site = route.day.origin
        stops: list[Stop] = []
        pauses = self._journey()
        free_from, rest_due = None, False
        for visit, subject, start in zip(route.visits, subjects, self._starts(), strict=True):
            if visit.slot == REST_SLOT:
                rest_due = True
                continue
            there = subject.place if isinstance(subject, Candidate) else here
            hop = route.network[site][visit.site] if visit.site >= 0 else Hop(0, mode="walk")
            leg = self._leg(here, there, hop) if stops or start_at else None
            if free_from is not None and leg:
                pauses += self._pauses(free_from, start - leg.minutes, stops[-1], rest=rest_due)
            if isinstance(subject, Candidate):
                minutes = self._setting.minutes_at(subject.place, frame)
                stops.append(self._stop(subject, visit, start, minutes, leg))
                here, site = there, visit.site
            else:
                minutes = OWN_MEAL_MINUTES
                stops.append(self._own_meal(cast(OwnMeal, subject), visit, start, here, leg))
            free_from, rest_due = start + minutes, False
        sights = [each for each in real if each.place.kind == "sight"]
        way_back = route.network[site][route.day.terminus]
        return Day(
            date=frame.date,
            city=self._city.name,
            timezone=self._city.timezone,
            title=prose.title(sights, self._city.name, travelling=frame.journey is not None),
            start_at=start_at,
            stops=stops,
            pauses=pauses,
            end_at=end_at,
            return_leg=self._leg(here, end_at, way_back) if end_at and stops else None,
            notes=self._notes(has_sights=bool(sights)),
        )

    def _starts(self) -> list[int]:
        """As they were in an earlier version, or else with waits spent on a later start."""
        route, frame = self._route, self._frame
        wished = [visit.usual for visit in route.visits]
        if not route.visits or any(time is not None for time in wished):
            return route.starts(wished)
        waits = route.waits()
        wishes = self._brief.request.day_wishes
        told = any(wish.start and wish.day in (None, frame.number) for wish in wishes)
        if not told and not frame.journey and route.visits[0].site >= 0:
            first_wait = next(filter(None, waits[1:4]), 0)
            delay = min(max(first_wait, sum(waits[1:]) // 3), LIE_IN_MINUTES - waits[0])
            wished[0] = route.starts(wished)[0] + round_down(max(delay, 0))
        for index, visit in enumerate(route.visits):
            meal = MEAL_OF_SLOT.get(visit.slot)
            if meal in frame.meals and sum(waits[index:]) > MAX_IDLE_MINUTES + MEAL_DELAY_MINUTES:
                wished[index] = round_up(frame.meals[meal][0]) + MEAL_DELAY_MINUTES
        return route.starts(wished)

    def _leg(self, here: Point, there: Point, hop: Hop) -> Leg:
        mode, km = cast(Mode, hop.mode), street_km(here, there)
        return Leg(
            mode=mode,
            minutes=hop.riding if hop.routed else leg_minutes(mode, km, self._brief.pace.walk_kmh),
            cost=Cost(
                amount=self._purse.fare(mode, km, self._city),
                currency=self._city.currency,
                basis="sourced" if mode == "walk" else "estimated",
            ),
            km=km,
            basis="streets" if hop.routed else "distance",
        )

    def _stop(
        self, candidate: Candidate, visit: Visit, start: int, minutes: int, leg: Leg | None
    ) -> Stop:
        brief, place, meal = self._brief, candidate.place, MEAL_OF_SLOT.get(visit.slot)
        owed = brief.owed.get(place.id)
        booked = owed is not None and owed.booking is not None
        doubtful = place.hours.basis == "estimated" and not booked
        cautions = prose.cautions(candidate, brief)
        if minutes < visit_minutes(place, brief.pace):
            cautions.append(note("caution.cut_short"))
        return (MealOut if meal else Sight)(
            name=place.name,
            place_id=place.id,
            local_name=place.local_name,
            lat=place.lat,
            lon=place.lon,
            meal=meal,
            categories=place.categories,
            source=place.source,
            start=to_clock(start),
            end=to_clock(start + minutes),
            hours=place.hours,
            cost=Cost(
                amount=Decimal(0) if self._is_paid_for(place) else self._purse.entry(place, meal),
                currency=self._city.currency,
                basis=place.price.basis,
                note=place.price.covers,
            ),
            leg=leg,
            why=prose.why(candidate, brief),
            cautions=cautions,
            pinned=owed is not None,
            booked=booked,
            book_ahead=(place.book_ahead or place.by_appointment) and not booked,
            fallback=self._fallback(visit, start) if doubtful else None,
        )

    def _is_paid_for(self, place: Place) -> bool:
        """Whether the ticket for another of the day's stops admits here too."""
        others = map(self._setting.place_of, self._route.visits)
        holder = place.price.included_with
        return holder is not None and any(other and other.id == holder for other in others)

    def _own_meal(self, own: OwnMeal, visit: Visit, start: int, at: Point, leg: Leg | None) -> Stop:
        meal = MEAL_OF_SLOT[visit.slot]
        return items.OwnMeal(
            from_a_shop=own.from_a_shop,
            name=prose.own_meal_name(meal, from_a_shop=own.from_a_shop),
            lat=at.lat,
            lon=at.lon,
            meal=meal,
            start=to_clock(start),
            end=to_clock(start + OWN_MEAL_MINUTES),
            hours=Hours(value="24/7", basis="estimated", note="wherever you choose"),
            cost=Cost(
                amount=own.amount, currency=self._city.currency, basis="estimated", note="allowance"
            ),
            leg=leg,
            why=prose.own_meal_why(from_a_shop=own.from_a_shop),
        )

    def _fallback(self, visit: Visit, start: int) -> Fallback | None:
        """The nearest place of the same kind that is open then and is not in the plan."""
        setting, vectors = self._setting, self._setting.sites[self._frame.city].vectors
        own = setting.place_of(visit)
        assert own is not None
        nearby = [
            (
                math.dist(vectors[visit.site - 1], vectors[other.site - 1])
                - SOURCED_FALLBACK_STEPS * (place.hours.basis == "sourced"),
                place,
            )
            for other in self._route.day.visits
            if other.slot == visit.slot
            and self._schedule.day_of[other.place] < 0
            and other.earliest <= start + FALLBACK_WAIT_MINUTES
            and start <= other.latest
            and (place := setting.place_of(other))
            and own.id != place.part_of
            and own.part_of != place.id
            and not place.unverified
        ]
        if not nearby:
            return None
        _, place = min(nearby, key=lambda entry: entry[0])
        minutes = leg_minutes("walk", street_km(own, place), self._brief.pace.walk_kmh)
        if minutes > MAX_FALLBACK_WALK_MINUTES:
            return None
        return Fallback(name=place.name, lat=place.lat, lon=place.lon, walk_minutes=minutes)

    def _journey(self) -> list[Pause]:
        if self._frame.journey is None or self._frame.journey[0] >= self._frame.journey[1]:
            return []
        start, end = map(to_clock, self._frame.journey)
        origin = self._brief.cities[self._frame.city - 1].name
        return [
            Journey(
                start=start,
                end=end,
                note=note("pause.journey", origin=origin, city=self._city.name),
            )
        ]

    def _pauses(self, start: int, leave: int, after: Stop, *, rest: bool) -> Sequence[Pause]:
        end = round_down(leave - self._brief.pace.slack)
        pauses: list[Pause] = []
        if rest:
            long = end - start > REST_MINUTES + MAX_IDLE_MINUTES
            until = start + REST_MINUTES if long else max(end, start + REST_MINUTES)
            pauses.append(Rest(start=to_clock(start), end=to_clock(until), note=note("pause.rest")))
            start = until
        if leave - self._brief.pace.slack - start > FREE_TIME_MINUTES:
            wander = after.kind == "meal" or end - start > 2 * MAX_IDLE_MINUTES
            idea = note("pause.wander") if wander else note("pause.linger", name=after.name)
            pauses.append(FreeTime(start=to_clock(start), end=to_clock(end), note=idea))
        return pauses

    def _notes(self, *, has_sights: bool) -> list[Note]:
        frame, notes = self._frame, []
        if holiday := holiday_name(self._city.country, frame.date):
            notes.append(note("day.holiday", name=holiday))
        if wet := [
            h for h in self._brief.wet_hours(frame) if frame.start // 60 <= h <= frame.end // 60
        ]:
            notes.append(note("day.rain", start=min(wet) * 60, end=max(wet) * 60 + 60))
        if departure := frame.departure:
            margin = DEPARTURE_MARGIN[departure]
            notes.append(note("day.back_by", time=frame.end, margin=margin, departure=departure))
        if not has_sights and not frame.journey:
            notes.append(note("day.no_sights"))
        return notes

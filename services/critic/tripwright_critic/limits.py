"""The critic's own reading of a request: the wishes in force, and the limits that they imply.

It shares only tables of numbers with the planner, and reads none of the request's summary fields.
"""

from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from tripwright.contracts import wishes as w
from tripwright.contracts.base import Point
from tripwright.contracts.places import City, Meal
from tripwright.contracts.request import TripRequest
from tripwright.domain import day_limits as usual
from tripwright.domain import pace as paces
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import Window
from tripwright.travel.table import TravelTable, Way

Kind = TypeVar("Kind", bound=w.BaseWish)


class TripLimits:
    def __init__(self, request: TripRequest) -> None:
        self.party = w.Party(people=request.people, children=request.children)
        # What was assumed for want of a wish is held to as if it had been wished.
        self.wishes: list[w.Wish] = [
            w.StartDate(start_date=request.start_date),
            w.TripLength(days=request.days),
            *(w.InCity(destination=each) for each in request.destinations),
            self.party,
            w.AtPace(pace="normal"),
            *request.wishes,
        ]
        self.budget = wish.budget if (wish := self.last(w.Budget)) else None
        self.spending = level.level if (level := self.last(w.SpendingLevel)) else None
        self.transport = way.transport if (way := self.last(w.Transport)) else None
        self.tempo = [each.pace for each in self.every(w.AtPace) if each.day is None][-1]
        self.tempos = paces.TEMPOS_ON_FOOT if self.transport == "walk" else paces.TEMPOS
        self.pace = self.pace_at(self.tempo)

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [wish for wish in self.wishes if isinstance(wish, kind)]

    def last(self, kind: type[Kind]) -> Kind | None:
        return next(reversed(self.every(kind)), None)

    def pace_at(self, tempo: w.Tempo) -> paces.Pace:
        needs = {
            paces.WITH_YOUNG_CHILDREN: has_young_children(self.party),
            paces.IN_A_WHEELCHAIR: self.last(w.Wheelchair),
            paces.WALKING_LITTLE: self.last(w.LimitedWalking),
        }
        pace = paces.strictest([self.tempos[tempo], *(each for each in needs if needs[each])])
        if longest := self.last(w.LongestWalk):
            pace = replace(pace, max_walk_leg=longest.minutes)
        if daily := self.last(w.DailyWalk):
            pace = replace(pace, max_walk_day=minutes_on_foot(daily, pace))
        return pace

    def usual_way(self, travel: TravelTable, a: Point, b: Point) -> Way:
        """The way that this party would choose."""
        walk = travel.way(a, b, "walk")
        ride = travel.way(a, b, "taxi" if self.transport == "taxi" else "transit")
        easy = walk.minutes <= min(ride.minutes, self.pace.max_walk_leg, self.pace.max_walk_day)
        return walk if easy or self.transport == "walk" else ride


class DayLimits:
    def __init__(self, trip: TripLimits, number: int, city: City, came_from: City | None = None):
        """`came_from` is the city of the day before, where that was another."""
        self._trip, self._number, self._city = trip, number, city
        holding = [wish for wish in trip.every(w.DayBound) if wish.holds_on(number)]
        # A wish for this one day overrules one for every day.
        self._in_force = {
            wish.model_copy(update={"day": number}).subject: wish
            for wish in sorted(holding, key=lambda wish: wish.day is not None)
        }
        self._booked = [
            to_minutes(wish.time) for wish in trip.every(w.Booked) if wish.day in (None, number)
        ]
        self._tempo = own.pace if (own := self.wish(w.AtPace)) else trip.tempo
        self.pace = trip.pace_at(self._tempo)

        self.start, self.end = self._hours()
        """The earliest to set off, after any journey, and the latest to be back."""
        self.journey: Window | None = None
        if came_from:
            minutes = TravelTable(city, self.pace.walk_kmh).minutes_from(came_from)
            arrives = min(self.start + minutes, self.end)
            self.journey, self.start = (self.start, arrives), arrives

    def wish(self, kind: type[Kind]) -> Kind | None:
        return next((each for each in self._in_force.values() if isinstance(each, kind)), None)

    def is_in_force(self, wish: w.DayBound) -> bool:
        return wish in self._in_force.values()

    @property
    def ends(self) -> tuple[str | None, str | None]:
        """The names of the places where it starts and ends."""
        base = self._trip.last(w.StayingAt)
        start, end = self.wish(w.StartPlace) or base, self.wish(w.EndPlace) or base
        return start.place if start else None, end.place if end else None

    @cached_property
    def meals(self) -> dict[Meal, Window]:
        """Those that are due with no wish to say otherwise, and when each may start."""
        due = {}
        for meal, (first, last) in self._meal_times.items():
            choice = min(last, self.end - paces.OWN_MEAL_MINUTES) - max(first, self.start)
            if choice >= usual.MEAL_CHOICE_MINUTES and not self._wish_for(meal):
                near = range(first - usual.BOOKING_MAY_LAST, last + usual.BOOKING_LEEWAY + 1)
                leeway = usual.BOOKING_LEEWAY * any(time in near for time in self._booked)
                due[meal] = (first - leeway // 2, last + leeway)
        return due

    @cached_property
    def _meal_times(self) -> dict[Meal, Window]:
        times = {}
        for meal, local in self._city.meal_times.items():
            first, last = to_minutes(local.earliest), to_minutes(local.latest)
            if self.pace.young_children:
                theirs = usual.CHILDRENS_MEALS[meal]
                last = min(first + theirs.later, max(first, theirs.not_after))
                first = max(first - theirs.sooner, theirs.not_before)
            times[meal] = first, last
        return times

    def _wish_for(self, meal: Meal) -> w.DayBound | None:
        return self._in_force.get((w.SkipMeal.TOPIC, meal, self._number))

    def _hours(self) -> Window:
        """The usual ones stretch to hold a booking, or a meal whose wish gives a time."""
        timed = (getattr(self._wish_for(meal), "time", None) for meal in self._meal_times)
        fixed = [*self._booked, *map(to_minutes, filter(None, timed))]
        starts = [usual.USUAL_START[self._tempo], *(time - usual.BEFORE_BOOKING for time in fixed)]
        ends = [self._meal_times["dinner"][1] + usual.EVENING_MINUTES]
        ends += [time + usual.AFTER_BOOKING for time in fixed]
        start, end = self.wish(w.StartTime), self.wish(w.EndTime)
        return to_minutes(start.time) if start else min(starts), back_by(end) if end else max(ends)


def has_young_children(party: w.Party) -> bool:
    return any(age <= paces.YOUNG_CHILD_AGE for age in party.children)


def minutes_on_foot(wish: w.DailyWalk, pace: paces.Pace) -> int:
    return int(wish.km / pace.walk_kmh * 60)


def back_by(wish: w.EndTime) -> int:
    margin = usual.DEPARTURE_MARGIN[wish.departure] if wish.departure else 0
    return to_minutes(wish.time) - margin

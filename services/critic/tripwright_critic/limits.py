"""The critic's own reading of a request: the wishes in force, and the limits that they imply.

It shares only tables of numbers with the planner, and reads none of the request's summary fields.
"""

from collections.abc import Iterator
from dataclasses import replace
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


class Wishes:
    def __init__(self, wishes: list[w.Wish]) -> None:
        self.wishes = wishes

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [wish for wish in self.wishes if isinstance(wish, kind)]

    def last(self, kind: type[Kind]) -> Kind | None:
        return next(reversed(self.every(kind)), None)


class TripLimits(Wishes):
    def __init__(self, request: TripRequest) -> None:
        self.party = w.Party(people=request.people, children=request.children)
        # What was assumed for want of a wish is held to as if it had been wished.
        assumed: list[w.Wish] = [
            w.StartDate(start_date=request.start_date),
            w.TripLength(days=request.days),
            *(w.InCity(destination=each) for each in request.destinations),
        ]
        super().__init__([*assumed, self.party, w.AtPace(pace="normal"), *request.wishes])
        self.dates = request.dates
        self.budget = wish.budget if (wish := self.last(w.Budget)) else None
        self.spending = level.level if (level := self.last(w.SpendingLevel)) else None
        self.transport = way.transport if (way := self.last(w.Transport)) else None
        self.base = stay.place if (stay := self.last(w.StayingAt)) else None
        self.interests = [each.category for each in self.every(w.Interest)]
        self.exclusions = [each.category for each in self.every(w.Exclusion)]
        self.diets = [each.diet for each in self.every(w.OnDiet)]
        self.wheelchair = bool(self.every(w.Wheelchair))
        self.tempo = [each.pace for each in self.every(w.AtPace) if each.day is None][-1]
        self.tempos = paces.TEMPOS_ON_FOOT if self.transport == "walk" else paces.TEMPOS
        self.pace = self.pace_at(self.tempo)

    def pace_at(self, tempo: w.Tempo) -> paces.Pace:
        needs = {
            paces.WITH_YOUNG_CHILDREN: has_young_children(self.party),
            paces.IN_A_WHEELCHAIR: self.wheelchair,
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


class DayLimits(Wishes):
    def __init__(self, trip: TripLimits, number: int, city: City, came_from: City | None = None):
        """`came_from` is the city of the day before, where that was another."""
        super().__init__(_in_force(trip, number))
        tempo = own.pace if (own := self.last(w.AtPace)) else trip.tempo
        self.pace = trip.pace_at(tempo)
        start, end = self.last(w.StartPlace), self.last(w.EndPlace)
        self.ends = start.place if start else trip.base, end.place if end else trip.base
        """The names of the places where it starts and ends."""
        self.timed_meals = {wish.meal: to_minutes(wish.time) for wish in self.every(w.MealAt)}
        self._booked = [to_minutes(b.time) for b in trip.every(w.Booked) if b.day in (None, number)]
        meal_times = {meal: self._usual_times(meal, city) for meal in city.meal_times}

        self.start, self.end = self._hours(tempo, meal_times["dinner"][1])
        """The earliest to set off, after any journey, and the latest to be back."""
        self.journey: Window | None = None
        if came_from:
            minutes = TravelTable(city, self.pace.walk_kmh).minutes_from(came_from)
            arrives = min(self.start + minutes, self.end)
            self.journey, self.start = (self.start, arrives), arrives
        self.meals = dict(self._due(meal_times))
        """Those that are due with no wish to say otherwise, and when each may start."""

    def room_for_meal(self, first: int, last: int) -> int:
        """The minutes of choice in starting it between these times. Negative if there is none."""
        return min(last, self.end - paces.OWN_MEAL_MINUTES) - max(first, self.start)

    def _usual_times(self, meal: Meal, city: City) -> Window:
        local = city.meal_times[meal]
        first, last = to_minutes(local.earliest), to_minutes(local.latest)
        if not self.pace.young_children:
            return first, last
        sooner, later, not_before, not_after = usual.CHILDRENS_MEALS[meal]
        return max(first - sooner, not_before), min(first + later, max(first, not_after))

    def _hours(self, tempo: w.Tempo, last_dinner: int) -> Window:
        """The usual ones stretch to hold a booking, or a meal whose wish gives a time."""
        meals = self.timed_meals.values()
        starts = [time - usual.BEFORE_BOOKING for time in (*meals, *self._booked)]
        ends = [time + usual.EVENING_MINUTES for time in (*meals, last_dinner)]
        ends += [time + usual.AFTER_BOOKING for time in self._booked]
        start, end = self.last(w.StartTime), self.last(w.EndTime)
        earliest = to_minutes(start.time) if start else min([usual.USUAL_START[tempo], *starts])
        return earliest, back_by(end) if end else max(ends)

    def _due(self, meal_times: dict[Meal, Window]) -> Iterator[tuple[Meal, Window]]:
        wished = {*self.timed_meals, *(wish.meal for wish in self.every(w.SkipMeal))}
        for meal, (first, last) in meal_times.items():
            if meal not in wished and self.room_for_meal(first, last) >= usual.MEAL_CHOICE_MINUTES:
                near = range(first - usual.BOOKING_MAY_LAST, last + usual.BOOKING_LEEWAY + 1)
                leeway = usual.BOOKING_LEEWAY * any(time in near for time in self._booked)
                yield meal, (first - leeway // 2, last + leeway)


def _in_force(trip: TripLimits, number: int) -> list[w.Wish]:
    """A wish for this one day overrules one for every day."""
    bound = (wish for wish in trip.wishes if isinstance(wish, w.DayBound) and wish.holds_on(number))
    holding = sorted(bound, key=lambda wish: wish.day is not None)
    return [*{wish.model_copy(update={"day": number}).subject: wish for wish in holding}.values()]


def has_young_children(party: w.Party) -> bool:
    return any(age <= paces.YOUNG_CHILD_AGE for age in party.children)


def minutes_on_foot(wish: w.DailyWalk, pace: paces.Pace) -> int:
    return int(wish.km / pace.walk_kmh * 60)


def back_by(wish: w.EndTime) -> int:
    margin = usual.DEPARTURE_MARGIN[wish.departure] if wish.departure else 0
    return to_minutes(wish.time) - margin

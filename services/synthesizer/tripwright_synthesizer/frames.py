"""The frame of each day: its hours, its ends and the meals that it spans."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tripwright.contracts.items import Block, Journey, Rest, Sight
from tripwright.contracts.places import City, Meal
from tripwright.contracts.plan import Day
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import Booked
from tripwright.domain import day_limits as limits
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import Window
from tripwright.domain.pace import OWN_MEAL_MINUTES, REST_MINUTES
from tripwright.travel.table import TravelTable
from tripwright_synthesizer.constraints import compile_wishes
from tripwright_synthesizer.own_hours import booked_hours, busy_hours, engagements, kept_hours
from tripwright_synthesizer.progress import Progress, has_a_rest, sets_off

# Stops start on multiples of this many minutes, unless a time is fixed.
GRID = 5
LONG_DAY_MINUTES = 6 * 60
# Own hours this close to a day's start or end may have no stop on that side.
EDGE_OF_THE_DAY = 120
SITTING_STEP = 30
EARLIEST_BEDTIME, BEFORE_BEDTIME = 18 * 60 + 30, 30
OWN_HOURS_TIRE, FEWEST_SIGHT_MINUTES = 0.6, 180
TIRED_SIGHT_MINUTES = 150
# From setting off for a late lunch until dinner.
BETWEEN_MEALS = 4 * 60


def round_up(minutes: int) -> int:
    return -(-minutes // GRID) * GRID


def round_down(minutes: int) -> int:
    return minutes // GRID * GRID


class Sitting(NamedTuple):
    """When a meal may start, and by how many minutes that may miss its usual time."""

    starts: Window
    sooner: int = 0
    later: int = 0
    after_a_nap: bool = False


class DayFrame:
    def __init__(
        self,
        request: TripRequest,
        number: int,
        tables: Sequence[TravelTable],
        unlisted: Sequence[Booked] = (),
        adopted: Day | None = None,
    ) -> None:
        """`number` counts from 1. `tables` are those of the request's destinations, in order.

        `unlisted` are that day's bookings at places that the guide lacks. `adopted` is the
        day as someone else wrote it, with only those stops that the planner must leave alone.
        """
        self.number, self.date = number, request.dates[number - 1]
        self.stay = stay = request.city_of_day[number - 1]
        """Which of the request's destinations it is in."""
        self.city = tables[stay].city
        self.wished = wished = compile_wishes(request, number)
        self.pace = wished.pace
        self._usual = meal_times(self.city, for_children=self.pace.young_children)
        self._booked = [to_minutes(b.time) for b in wished.bookings if b.day in (None, number)]
        clocks = [each.when for each in wished.visit_times if each.day in (None, number)]
        self._fixed = self._booked + [to_minutes(c) for c in clocks if not isinstance(c, str)]
        start, end = self._hours(self._fixed)
        self.usual_hours = self._hours(self._booked)
        """As they would be with no wish for the time of a visit."""
        own = [*map(busy_hours, wished.busy)]
        own += [booked_hours(each, meal_times(self.city)) for each in unlisted]
        self.kept = adopted.stops if adopted else []
        own += map(kept_hours, self.kept)
        self.journey: Window | None = None
        """The journey from the city before."""
        # Someone else's day in another city may be a day trip, and has its own way there.
        if stay and request.city_of_day[number - 2] != stay and not adopted:
            minutes = tables[stay].minutes_from(tables[stay - 1].city)
            busy = [(each.start, each.end) for each in own if not each.nap]
            _, start = self.journey = limits.journey_hours(minutes, busy, (start, end))
        self.start = start
        """The earliest that the first leg, or the first stop where there is no leg, may begin."""
        self.end = max(end, start)
        """The latest that the return leg, or the last stop, may end, less a departure's margin."""
        self.engagements = engagements(own)
        wished.meals |= {each.meal: None for each in own if each.meal}
        due = dict(self._due_meals())
        self.meals = {meal: times for meal, times in due.items() if times}
        """The meals that are due, and when each may start."""
        self.sittings = {meal: self._sittings(meal) for meal in self.meals}
        self.crowded_out = [meal for meal in due if meal not in self.meals]
        """Those that the traveller's own hours leave no room for."""
        self.due_back = end
        self.max_sights = self.pace.max_sights
        self.max_walk = compile_wishes(request).pace.max_walk_day
        """The whole trip's pace sets the walking."""
        # A tour or a meeting tires too, and takes a share of the time at sights.
        taken = sum(own.tiring_minutes for own in self.engagements)
        most = self.pace.max_sight_minutes - round(OWN_HOURS_TIRE * taken)
        self.sight_minutes = max(most, FEWEST_SIGHT_MINUTES)
        self.rest_is_due = self._is_long_without_a_rest()
        self.over = False
        self.seen: set[str] = set()
        """The ids of the sights that the party has been into that day."""
        self.late_for: list[int] = []
        """When own plans started that have begun without the party."""
        self.resumed: Progress | None = None

    def close(self) -> None:
        """The day is over, and nothing can be planned in it."""
        self.over, self.rest_is_due, self.engagements, self.meals = True, False, [], {}

    def resume(self, today: Progress, minutes_at_sights: int) -> None:
        """Leaves only the rest of the day, and of its limits."""
        self.resumed, behind = today, today.behind
        if any(isinstance(pause, Journey) for pause in behind.pauses):
            self.journey = None
        planned = round_down(sets_off(today.next_stop)) if today.next_stop else today.time
        setting_off = min(today.time, planned)
        self.start = setting_off if behind.stops else max(self.start, setting_off)
        self.end = max(self.end, self.start)
        parts = (part for own in self.engagements for part in own.parts if not part.nap)
        self.late_for = [part.start for part in parts if part.start < today.time < part.end]
        self.engagements = engagements(
            replace(part, start=max(part.start, today.time))
            for own in self.engagements
            for part in own.parts
            if part.end > today.time
        )
        self._keep_meals_to_come(behind)
        sights = [stop for stop in behind.stops if isinstance(stop, Sight) and not stop.outside]
        self.seen = {stop.place_id for stop in sights}
        self.max_sights = max(self.max_sights - len(sights), 0)
        self.sight_minutes = max(self.sight_minutes - minutes_at_sights, 0)
        self.max_walk = max(self.max_walk - today.walked, limits.LAST_WALK_MINUTES)
        if today.tired:
            to_come = sum(stop.kind == "sight" for stop in today.ahead.stops)
            self.max_sights = min(self.max_sights, to_come // 2)
            self.sight_minutes = min(self.sight_minutes, TIRED_SIGHT_MINUTES)
        planned_rest = not today.off_plan and has_a_rest(today.ahead, (Rest,))
        rested = today.tired or has_a_rest(behind, (Rest, Block))
        self.rest_is_due &= planned_rest or (not rested and self._is_long_without_a_rest())

    @property
    def has_begun(self) -> bool:
        return self.over or bool(self.resumed and self.resumed.behind.stops)

    @property
    def is_upset(self) -> bool:
        """The day is under way, and has not gone to plan."""
        return bool(self.resumed and self.resumed.off_plan)

    @property
    def is_disrupted(self) -> bool:
        """By a delay, tiredness, rain or a shut door."""
        shut = any(each.day == self.number for each in self.wished.not_on)
        return not self.over and (self.is_upset or shut or self.wished.indoors is not None)

    @property
    def is_gentle(self) -> bool:
        """Its walks are short, for rain or for tired legs."""
        return bool(self.wished.indoors or (self.resumed and self.resumed.tired))

    def _keep_meals_to_come(self, behind: Day) -> None:
        """One that has not been had may come later than it usually would."""
        blocks = (pause for pause in behind.pauses if isinstance(pause, Block))
        for each in chain(behind.stops, blocks):
            if each.meal:
                self.wished.meals[each.meal] = None
                self.meals.pop(each.meal, None)
        for meal, (first, last) in list(self.meals.items()):
            if meal in self.wished.meals and first >= self.start:
                continue
            self.wished.meals.pop(meal, None)
            usual = self._usual[meal]
            self.meals[meal] = min(first, usual[0]), max(last, limits.latest_when_late(usual))
            if self.meals[meal][1] < self.start:
                del self.meals[meal]
        self.sittings = {meal: self._sittings(meal) for meal in self.meals}
        if self.is_upset and self.meals.keys() - self.wished.meals.keys() == {"lunch", "dinner"}:
            hungry = min(self.start + BETWEEN_MEALS, self._usual["dinner"][1] - SITTING_STEP)
            self.sittings["dinner"] = [
                each._replace(starts=(max(each.starts[0], hungry), each.starts[1]))
                for each in self.sittings["dinner"]
            ]

    def _is_long_without_a_rest(self) -> bool:
        """In a long day, unless own hours in its midst will serve a party that sits down less."""
        start, end = self.start, self.end
        for own in self.engagements:
            restful = any(not p.meal and p.end - p.start >= REST_MINUTES for p in own.parts)
            edge = EDGE_OF_THE_DAY if restful else 0
            if own.start <= start + edge:
                start = max(start, own.end)
            elif own.end >= end - edge:
                end = min(end, own.start)
            elif restful and not self.pace.sits_between_sights:
                return False
        return self.pace.needs_rest and end - start >= LONG_DAY_MINUTES

    @property
    def last_stop_ends(self) -> int:
        """An evening's end is a young child's bedtime, so unasked stops leave time to get there."""
        end = self.wished.end or 0
        bedtime = self.pace.young_children and end >= EARLIEST_BEDTIME and not self.wished.departure
        return self.end - BEFORE_BEDTIME * bedtime

    def clear_starts(self, minutes: int) -> list[Window]:
        """Those within the day that leave so many minutes before any own hours."""
        firsts = [self.start, *(max(own.end, self.start) for own in self.engagements)]
        lasts = [*(min(own.start - minutes, self.end) for own in self.engagements), self.end]
        return list(zip(firsts, lasts, strict=True))

    def _sittings(self, meal: Meal) -> list[Sitting]:
        """The usual one, then ever wider ones where the meal has had to make room."""
        first, last = self.meals[meal]
        if meal in self.wished.meals:
            return [Sitting((first, last))]
        a, b = self._usual[meal]
        sooner, later = (range(far, 0, -SITTING_STEP) for far in (a - first, last - b))
        nap = any(own.nap and own.start <= b < own.end for own in self.engagements)
        return [
            Sitting((a, b)),
            *(Sitting((a - minutes, b), sooner=minutes) for minutes in sooner),
            *(Sitting((a, b + minutes), later=minutes, after_a_nap=nap) for minutes in later),
        ]

    def _hours(self, fixed: list[int]) -> Window:
        """Where the traveller has not set them, they stretch to hold meals and the fixed times."""
        wished = self.wished
        meals = [*self._usual["dinner"], *chain(*filter(None, wished.meals.values()))]
        start = min(limits.USUAL_START[wished.tempo], min(meals + fixed) - limits.BEFORE_BOOKING)
        after_bookings = [time + limits.AFTER_BOOKING for time in fixed]
        end = max([max(meals) + limits.EVENING_MINUTES, *after_bookings])
        if wished.end is not None:
            end = wished.end - limits.DEPARTURE_MARGIN.get(wished.departure or "", 0)
        return start if wished.start is None else wished.start, end

    def _due_meals(self) -> Iterator[tuple[Meal, Window | None]]:
        def choice(first: int, last: int) -> int:
            return min(last, self.end - OWN_MEAL_MINUTES) - max(first, self.start)

        longest = max(self.wished.lengths.values(), default=0)
        busy = [(own.start, own.end) for own in self.engagements]
        for meal, usual in self._usual.items():
            if meal in self.wished.meals:
                if (stated := self.wished.meals[meal]) and choice(*stated) >= 0:
                    yield meal, stated
            elif choice(*usual) >= limits.MEAL_CHOICE_MINUTES:
                # A long visit may run into lunch, as a booked one may.
                long = meal == "lunch" and longest >= limits.LONG_VISIT_MINUTES
                times = _with_leeway(usual, usual if long else self._fixed)
                yield meal, limits.round_busy_hours(meal, times, busy, (self.start, self.end))


def _with_leeway(usual: Window, fixed: Sequence[int]) -> Window:
    first, last = usual
    near = range(first - limits.BOOKING_MAY_LAST, last + limits.BOOKING_LEEWAY + 1)
    leeway = limits.BOOKING_LEEWAY if any(time in near for time in fixed) else 0
    return first - leeway // 2, last + leeway


def meal_times(city: City, *, for_children: bool = False) -> dict[Meal, Window]:
    times = {
        meal: (to_minutes(usual.earliest), to_minutes(usual.latest))
        for meal, usual in city.meal_times.items()
    }
    if for_children:
        for meal, (first, _) in times.items():
            sooner, later, not_before, not_after = limits.CHILDRENS_MEALS[meal]
            times[meal] = max(first - sooner, not_before), min(first + later, max(first, not_after))
    return times

"""A draft's inputs, put as a problem for the scheduler."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, chain

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import OwnMeal, Stop
from tripwright.contracts.places import Meal, Place
from tripwright.domain.pace import OWN_MEAL_MINUTES, REST_MINUTES
from tripwright_synthesizer import objective
from tripwright_synthesizer.frames import DayFrame, round_up
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.prices import UNITS, Purse
from tripwright_synthesizer.scheduler.problem import NEVER, UNLIMITED, DayProblem, Problem, Visit
from tripwright_synthesizer.scheduler.schedule import Route
from tripwright_synthesizer.transport import CityTransport
from tripwright_synthesizer.windows import minutes_at, timings, within

MEAL_SLOTS: dict[Meal, int] = {"lunch": 1, "dinner": 2}
MEAL_OF_SLOT = {slot: meal for meal, slot in MEAL_SLOTS.items()}
REST_SLOT = 4
MAX_DETOUR_MINUTES = 35
LONG_DAY_MINUTES = 6 * 60
BEST_TIME_TO_REST = (14 * 60 + 30, 17 * 60)
# More than any tally can reach.
_TALLY_LENGTH = 300


@dataclass(frozen=True)
class Allowance:
    """For a meal of the traveller's own choice."""

    amount: Decimal
    from_a_shop: bool


Subject = Candidate | Allowance | None
"""None is a rest."""


class Formulation:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.subjects: list[Subject] = []
        """What each of the problem's places stands for."""
        self.purses = [Purse.of(inputs, city) for city in inputs.cities]
        self.transport = [CityTransport(inputs, *each) for each in enumerate(self.purses)]
        self._tally_numbers: dict[Hashable, int] = {}
        self._tallies: list[Sequence[int]] = []
        offered = list(map(self._offered_in, range(len(inputs.cities))))
        # A city that the trip comes back to offers its places twice, and each has one number.
        distinct = {each.place.id: each for each in chain(*offered)}
        self._numbers = {key: self._subject(each) for key, each in distinct.items()}
        places = list(map(inputs.place, chain(*inputs.allowed)))
        self._parts = {place.id: place.part_of for place in places if place.part_of}
        self._tickets = {place.price.included_with for place in places}
        visits = [v for n, some in enumerate(offered) for c in some for v in self._visits(c, n)]
        days = [self._day(frame, visits) for frame in inputs.frames]
        spendable = inputs.spendable()
        self.problem = Problem(
            days=days,
            places=len(self.subjects),
            typical_prize=objective.typical_worth(distinct.values(), inputs),
            tallies=self._tallies,
            budget=UNLIMITED if spendable is None else math.floor(spendable * UNITS),
        )

    def tally(self, key: Hashable, steps: Sequence[int]) -> int:
        """The number of the tally with that key. Its last step stands for any further visit."""
        if key not in self._tally_numbers:
            self._tally_numbers[key] = len(self._tallies)
            self._tallies.append([*steps, *[steps[-1]] * _TALLY_LENGTH])
        return self._tally_numbers[key]

    def place_of(self, visit: Visit) -> Place | None:
        subject = self.subjects[visit.place]
        return subject.place if isinstance(subject, Candidate) else None

    def chosen(self, *routes: Route) -> list[Candidate]:
        subjects = (self.subjects[visit.place] for route in routes for visit in route.visits)
        return [subject for subject in subjects if isinstance(subject, Candidate)]

    def stands_for(self, visit: Visit, stop: Stop) -> bool:
        subject = self.subjects[visit.place]
        if isinstance(subject, Allowance) and isinstance(stop, OwnMeal):
            return (MEAL_OF_SLOT[visit.slot], subject.from_a_shop) == (stop.meal, stop.from_a_shop)
        return isinstance(subject, Candidate) and subject.place.id == stop.place_id

    def _subject(self, subject: Subject) -> int:
        self.subjects.append(subject)
        return len(self.subjects) - 1

    def _offered_in(self, stay: int) -> list[Candidate]:
        """A poor sight is offered only if asked for, or where a day might otherwise have none."""
        inputs, allowed = self.inputs, self.inputs.allowed[stay].values()
        wanted = inputs.earlier_ids | inputs.owed.keys()
        sights = sorted((c for c in allowed if c.place.kind == "sight"), key=lambda c: -c.score)
        spare = sights[2 + 2 * inputs.days_in(stay) :]
        poor = {each.place.id for each in spare if each.score < objective.POOR_SCORE} - wanted
        return [each for each in allowed if each.place.id not in poor]

    def _day(self, frame: DayFrame, to_places: Sequence[Visit]) -> DayProblem:
        pace, transport = self.inputs.pace, self.transport[frame.stay]
        origin, terminus = map(transport.site, self.inputs.ends(frame))
        visits = [visit for visit in to_places if visit.day == frame.number - 1]
        visits += self._own_meals(frame)
        due = sum(MEAL_SLOTS[meal] for meal in frame.meals)
        if pace.needs_rest and frame.end - frame.start >= LONG_DAY_MINUTES:
            visits += self._rests(frame)
            due |= REST_SLOT
        return DayProblem(
            opens=round_up(frame.start),
            # Each visit's minutes include the slack after it, which the last does not need.
            closes=frame.end + pace.slack,
            origin=origin,
            terminus=terminus,
            networks=transport.networks,
            visits=visits,
            due=due,
            max_sights=frame.pace.max_sights,
            max_load=frame.pace.max_sight_minutes,
            max_walk=pace.max_walk_day,
            fullness=[0, *accumulate([objective.FIRST_SIGHT, *objective.FURTHER_SIGHTS])],
            patience=objective.PATIENCE_MINUTES,
            idle_penalty=objective.IDLE_MINUTE,
        )

    def _visits(self, candidate: Candidate, stay: int) -> Iterator[Visit]:
        """Each way to go there, on each day in that destination."""
        inputs, place = self.inputs, candidate.place
        number, site = self._numbers[place.id], self.transport[stay].site(place)
        required, points = place.id in inputs.owed, objective.worth(candidate, inputs)
        prices, trip_tallies = dict(self._prices(place, stay)), list(self._trip_tallies(candidate))
        for frame in (frame for frame in inputs.frames if frame.stay == stay):
            minutes = minutes_at(place, frame, inputs)
            tallies = (*trip_tallies, *self._day_tallies(candidate, frame))
            for meal, (earliest, latest), share in timings(place, minutes, frame, inputs):
                price, cost = prices[meal]
                yield Visit(
                    place=number,
                    day=frame.number - 1,
                    site=site,
                    earliest=earliest,
                    latest=latest,
                    minutes=self._span(earliest, minutes),
                    prize=round(points * share - price),
                    cost=cost,
                    load=0 if meal else minutes,
                    slot=MEAL_SLOTS[meal] if meal else 0,
                    required=required,
                    tallies=tallies,
                    max_detour=MAX_DETOUR_MINUTES if meal and not required else None,
                )

    def _prices(self, place: Place, stay: int) -> Iterator[tuple[Meal | None, tuple[float, int]]]:
        """For a visit or for each meal, what its price takes off its worth, and its cost."""
        inputs, purse, price = self.inputs, self.purses[stay], place.price
        # The search counts a shared ticket twice, unless both visits are sure to share a day.
        paid = price.included_with in inputs.owed and inputs.days_in(stay) == 1
        for meal in MEAL_SLOTS if place.kind == "eatery" else [None]:
            amount = Decimal(0) if paid else purse.entry(place, meal)
            yield meal, (purse.points(amount), purse.units(amount, price.basis, price.headroom))

    def _trip_tallies(self, candidate: Candidate) -> Iterator[int]:
        for interest in candidate.matches:
            yield self.tally(("wish", interest), (objective.INTEREST_MET, 0))
        for part, whole in self._parts.items():
            if candidate.place.id in (part, whole):
                yield self.tally(("part", part), (0, NEVER))
        kind, steps = objective.kind_of(candidate)
        if steps is objective.SAME_DISH and self.inputs.request.days > 1:
            yield self.tally(("dish", kind), objective.SAME_DISH_ON_THE_TRIP)

    def _day_tallies(self, candidate: Candidate, frame: DayFrame) -> Iterator[int]:
        place, (kind, steps) = candidate.place, objective.kind_of(candidate)
        yield self.tally((frame.number, kind), steps)
        if ticket := place.id if place.id in self._tickets else place.price.included_with:
            yield self.tally((frame.number, "ticket", ticket), objective.SHARED_TICKET)
        for category, count in self.inputs.most_of_a_kind(frame).items():
            if category in place.categories and place.id not in self.inputs.owed:
                yield self.tally((frame.number, "vary", category), [0] * count + [NEVER])

    def _span(self, start: int, minutes: int) -> int:
        """With the slack after it. A fixed time may be off the grid, and what follows is on it."""
        return round_up(start + minutes) - start + self.inputs.pace.slack

    def _own_meals(self, frame: DayFrame) -> Iterator[Visit]:
        city, purse = frame.city, self.purses[frame.stay]
        # An edit may ask for something cheaper, with or without a budget.
        may_save = self.inputs.constraints.budget or self.inputs.job.previous
        for meal, times in frame.meals.items():
            [(earliest, latest)] = within([times], *times) or [times]
            usual = purse.party(city.meal_allowance[meal])
            allowances = [Allowance(usual, from_a_shop=False)]
            if may_save and city.snack_allowance < city.meal_allowance[meal]:
                allowances.append(Allowance(purse.party(city.snack_allowance), from_a_shop=True))
            for own in allowances:
                yield Visit(
                    place=self._subject(own),
                    day=frame.number - 1,
                    earliest=earliest,
                    latest=latest,
                    minutes=self._span(earliest, OWN_MEAL_MINUTES),
                    prize=round(objective.SNACK * own.from_a_shop - purse.points(usual)),
                    cost=purse.units(own.amount),
                    slot=MEAL_SLOTS[meal],
                )

    def _rests(self, frame: DayFrame) -> Iterator[Visit]:
        place = self._subject(None)
        all_day = (frame.start, frame.end)
        for times, prize in ((BEST_TIME_TO_REST, 0), (all_day, objective.LATE_REST)):
            for earliest, latest in within([times], *all_day):
                yield Visit(
                    place=place,
                    day=frame.number - 1,
                    earliest=earliest,
                    latest=latest,
                    minutes=REST_MINUTES,
                    prize=prize,
                    slot=REST_SLOT,
                    between=True,
                )

"""A draft's inputs, put as a problem for the scheduler."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import OwnMeal, Stop
from tripwright.contracts.places import Meal, Place
from tripwright.domain.pace import OWN_MEAL_MINUTES, REST_MINUTES, visit_minutes
from tripwright_synthesizer import objective
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.prices import UNITS, Purse
from tripwright_synthesizer.scheduler.problem import (
    IN_PLACE,
    NEVER,
    UNLIMITED,
    DayProblem,
    Problem,
    Visit,
)
from tripwright_synthesizer.transport import CityTransport
from tripwright_synthesizer.windows import minutes_at, round_up, timings, within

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
_Value = tuple[float, float, int]
"""Its worth, what its price takes off that, and its cost."""


@dataclass(frozen=True, slots=True)
class _Offer:
    """What holds for a place on any day."""

    candidate: Candidate
    number: int
    site: int
    tallies: tuple[int, ...]
    kind: str
    kind_steps: Sequence[int]
    ticket: str | None
    """Names a ticket that it shares with another place."""
    values: dict[Meal | None, _Value]
    """For a visit, or for each meal."""


class Formulation:
    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.subjects: list[Subject] = []
        """What each of the problem's places stands for."""
        self.purses = [Purse.of(inputs, city) for city in inputs.cities]
        self.transport = [CityTransport(inputs, *each) for each in enumerate(self.purses)]
        self._points_per_lunch = objective.points_per_lunch(inputs)
        self._tally_numbers: dict[Hashable, int] = {}
        self._tallies: list[Sequence[int]] = []
        self._offers = [list(self._offers_in(city)) for city in range(len(inputs.cities))]
        days = [self._day(frame) for frame in inputs.frames]
        spendable = inputs.spendable()
        self.problem = Problem(
            days=days,
            places=len(self.subjects),
            typical_prize=self._typical_prize(),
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

    def stands_for(self, visit: Visit, stop: Stop) -> bool:
        subject = self.subjects[visit.place]
        if isinstance(subject, Allowance) and isinstance(stop, OwnMeal):
            return (MEAL_OF_SLOT[visit.slot], subject.from_a_shop) == (stop.meal, stop.from_a_shop)
        return isinstance(subject, Candidate) and subject.place.id == stop.place_id

    def _subject(self, subject: Subject) -> int:
        self.subjects.append(subject)
        return len(self.subjects) - 1

    def _typical_prize(self) -> float:
        sights = [o.values[None][0] for city in self._offers for o in city if None in o.values]
        likely = sorted(sights)[::-1][: self.inputs.pace.max_sights * self.inputs.request.days]
        return max(sum(likely) / len(likely), 1) if likely else 100

    def _offers_in(self, city: int) -> Iterator[_Offer]:
        allowed = self.inputs.allowed[city]
        parts = [each.place for each in allowed if each.place.part_of]
        tickets = {each.place.price.included_with for each in allowed}
        for candidate in self._without_padding(allowed, city):
            place = candidate.place
            kind, kind_steps = objective.kind_of(candidate)
            tallies = [
                self.tally(("wish", w), (objective.INTEREST_MET, 0)) for w in candidate.matches
            ]
            tallies += [
                self.tally(("part", part.id), (0, NEVER))
                for part in parts
                if place.id in (part.id, part.part_of)
            ]
            if kind_steps is objective.SAME_DISH and self.inputs.request.days > 1:
                tallies.append(self.tally(("dish", kind), objective.SAME_DISH_ON_THE_TRIP))
            number, site = self._subject(candidate), self.transport[city].site(place)
            ticket = place.id if place.id in tickets else place.price.included_with
            values = dict(self._values(candidate, city))
            yield _Offer(candidate, number, site, tuple(tallies), kind, kind_steps, ticket, values)

    def _values(self, candidate: Candidate, city: int) -> Iterator[tuple[Meal | None, _Value]]:
        inputs, purse, place = self.inputs, self.purses[city], candidate.place
        points = objective.worth(candidate, round_up(visit_minutes(place, inputs.pace)), inputs)
        # The search counts a shared ticket twice, unless both visits are sure to share a day.
        paid_for = (
            place.price.included_with in inputs.owed and inputs.request.city_of_day.count(city) == 1
        )
        for meal in MEAL_SLOTS if place.kind == "eatery" else [None]:
            amount = Decimal(0) if paid_for else purse.entry(place, meal)
            cost = purse.units(amount, place.price.basis, place.price.headroom)
            yield meal, (points, self._points_per_lunch * purse.lunches(amount), cost)

    def _without_padding(self, allowed: list[Candidate], city: int) -> list[Candidate]:
        """A poor sight is offered only if asked for, or where a day might otherwise have none."""
        inputs = self.inputs
        earlier = inputs.job.previous.days if inputs.job.previous else []
        wanted = {stop.place_id for day in earlier for stop in day.stops} | inputs.owed.keys()
        sights = sorted((c for c in allowed if c.place.kind == "sight"), key=lambda c: -c.score)
        poor = {
            each.place.id
            for each in sights[2 + 2 * inputs.request.city_of_day.count(city) :]
            if each.score < objective.POOR_SCORE
        }
        return [each for each in allowed if each.place.id not in poor or each.place.id in wanted]

    def _day(self, frame: DayFrame) -> DayProblem:
        inputs, pace, transport = self.inputs, self.inputs.pace, self.transport[frame.city]
        origin, terminus = map(transport.site, inputs.ends(frame))
        barred = {f.place_id for f in inputs.fixes("not_that_day") if f.day == frame.number}
        limits = {
            finding.fix.category: min(finding.fix.count, frame.pace.max_sights)
            for finding in inputs.fixes("vary")
            if finding.fix and finding.fix.count is not None and finding.day in (None, frame.number)
        }
        visits = [
            visit
            for offer in self._offers[frame.city]
            if offer.candidate.place.id not in barred
            for visit in self._visits(offer, frame, limits)
        ]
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

    def _visits(
        self, offer: _Offer, frame: DayFrame, limits: Mapping[str | None, int]
    ) -> Iterator[Visit]:
        inputs, place = self.inputs, offer.candidate.place
        required, minutes = place.id in inputs.owed, minutes_at(place, frame, inputs)
        tallies = (*offer.tallies, self.tally((frame.number, offer.kind), offer.kind_steps))
        if offer.ticket:
            tallies += (
                self.tally((frame.number, "ticket", offer.ticket), objective.SHARED_TICKET),
            )
        for category, count in limits.items():
            if category in place.categories and not required:
                tallies += (self.tally((frame.number, "vary", category), [0] * count + [NEVER]),)
        for meal, (earliest, latest), share in timings(place, minutes, frame, inputs):
            points, price, cost = offer.values[meal]
            yield Visit(
                place=offer.number,
                day=frame.number - 1,
                site=offer.site,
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

    def _span(self, start: int, minutes: int) -> int:
        """With the slack after it. A fixed time may be off the grid, and what follows is on it."""
        return round_up(start + minutes) - start + self.inputs.pace.slack

    def _own_meals(self, frame: DayFrame) -> Iterator[Visit]:
        city, purse = self.inputs.cities[frame.city], self.purses[frame.city]
        # An edit may ask for something cheaper, with or without a budget.
        may_save = self.inputs.constraints.budget or self.inputs.job.previous
        for meal, times in frame.meals.items():
            [(earliest, latest)] = within([times], *times) or [times]
            allowances = [(city.meal_allowance[meal], False)]
            if may_save and city.snack_allowance < city.meal_allowance[meal]:
                allowances.append((city.snack_allowance, True))
            price = self._points_per_lunch * purse.lunches(purse.each(city.meal_allowance[meal]))
            for each, from_a_shop in allowances:
                yield Visit(
                    place=self._subject(Allowance(purse.each(each), from_a_shop)),
                    day=frame.number - 1,
                    site=IN_PLACE,
                    earliest=earliest,
                    latest=latest,
                    minutes=self._span(earliest, OWN_MEAL_MINUTES),
                    prize=round(objective.SNACK * from_a_shop - price),
                    cost=purse.units(purse.each(each)),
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
                    site=IN_PLACE,
                    earliest=earliest,
                    latest=latest,
                    minutes=REST_MINUTES,
                    prize=prize,
                    slot=REST_SLOT,
                    between=True,
                )

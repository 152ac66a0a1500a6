"""A route for each day, and what the days share: places, tallies and money."""

from collections.abc import Iterable
from dataclasses import dataclass

from tripwright_synthesizer.scheduler.problem import MUST, Problem, Visit
from tripwright_synthesizer.scheduler.route import Route


@dataclass(slots=True)
class Schedule:
    problem: Problem
    routes: list[Route]
    day_of: list[int]
    """For each place, the day of its visit, or -1."""
    counts: list[int]
    value: int
    """The objective. Each required place that is missing takes `MUST` off it."""
    cost: int

    @classmethod
    def empty(cls, problem: Problem) -> "Schedule":
        routes = [Route(day, day.networks[0], []) for day in problem.days]
        required = {visit.place for day in problem.days for visit in day.visits if visit.required}
        value = sum(route.value for route in routes) - MUST * len(required)
        return cls(problem, routes, [-1] * problem.places, [0] * len(problem.tallies), value, 0)

    @property
    def complete(self) -> bool:
        """It has all that it must, and breaks no limit."""
        return self.value > -MUST // 2 and self.cost <= self.problem.budget

    def copy(self) -> "Schedule":
        routes, day_of, counts = self.routes.copy(), self.day_of.copy(), self.counts.copy()
        return Schedule(self.problem, routes, day_of, counts, self.value, self.cost)

    def change(
        self, day: int, route: Route, *, removed: Iterable[Visit] = (), added: Iterable[Visit] = ()
    ) -> None:
        tallies, counts, old = self.problem.tallies, self.counts, self.routes[day]
        value = self.value + route.value - old.value
        for visit in removed:
            self.day_of[visit.place] = -1
            value -= MUST * visit.required
            for tally in visit.tallies:
                counts[tally] -= 1
                value -= tallies[tally][counts[tally]]
        for visit in added:
            self.day_of[visit.place] = day
            value += MUST * visit.required
            for tally in visit.tallies:
                value += tallies[tally][counts[tally]]
                counts[tally] += 1
        self.routes[day] = route
        self.value = value
        self.cost += route.cost - old.cost

    def insert(self, visit: Visit, index: int) -> None:
        self.change(visit.day, self.routes[visit.day].with_visit(visit, index), added=(visit,))

    def remove(self, day: int, removed: list[Visit]) -> None:
        route = self.routes[day]
        left = [visit for visit in route.visits if visit not in removed]
        self.change(day, Route(route.day, route.network, left), removed=removed)

"""The least that a schedule can cost, with taste set aside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tripwright_synthesizer.scheduler.problem import (
    NEVER,
    UNLIMITED,
    DayProblem,
    Hop,
    Lazy,
    Network,
    Problem,
)
from tripwright_synthesizer.scheduler.route import Route
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.scheduler.search import solve

# What the dearest way to fill a slot is worth, in the points that stand in for money.
_SCALE = 2000


def cheapest(problem: Problem, *, iterations: int, stop: Callable[[], bool]) -> Schedule:
    """With all that it must have, and a sight on each day that can, whatever the budget."""
    dearest = max((v.cost for day in problem.days for v in day.visits if v.slot), default=0)
    unit = max(dearest or max((v.cost for d in problem.days for v in d.visits), default=0), _SCALE)
    unit //= _SCALE
    days = [_by_cost(day, unit) for day in problem.days]
    tallies: list[Sequence[int]] = [
        [step if step == NEVER else 0 for step in steps] for steps in problem.tallies
    ]
    bare = replace(problem, days=days, tallies=tallies, budget=UNLIMITED, typical_prize=_SCALE / 50)

    schedule = Schedule.empty(problem)
    for number, route in enumerate(solve(bare, iterations=iterations, stop=stop).routes):
        day = problem.days[number]
        style = [network is route.network for network in route.day.networks].index(True)
        visits = [day.visits[route.day.visits.index(visit)] for visit in route.visits]
        schedule.change(number, Route(day, day.networks[style], visits), added=visits)
    return schedule


def _by_cost(day: DayProblem, unit: int) -> DayProblem:
    def fares(rows: Mapping[int, Sequence[Hop]]) -> Mapping[int, Sequence[Hop]]:
        return Lazy(lambda site: [replace(hop, penalty=hop.cost // unit) for hop in rows[site]])

    networks = []
    for outward, inward in day.networks:
        priced = fares(outward)
        networks.append(Network(priced, priced if inward is outward else fares(inward)))
    return replace(
        day,
        visits=[replace(visit, prize=-(visit.cost // unit), usual=None) for visit in day.visits],
        networks=networks,
        fullness=day.fullness[:2],
        idle_penalty=0,
        shift_penalty=0,
    )

"""From a draft's inputs to the best schedule that can be found, or else the nearest miss."""

from collections.abc import Callable
from dataclasses import dataclass

from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.revision import Revision
from tripwright_synthesizer.scheduler.cheapest import cheapest
from tripwright_synthesizer.scheduler.problem import MUST
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.scheduler.search import solve

ITERATIONS_A_DAY = 100
# Days vie for the same places, so each further one needs more than the first.
ITERATIONS_A_FURTHER_DAY = 250
# A refusal must be right, so the search before one is longer.
DOUBT = 3


@dataclass(frozen=True)
class Attempt:
    formulation: Formulation
    schedule: Schedule
    revision: Revision | None

    @property
    def missing(self) -> list[str]:
        """The names of the places that were owed and are not there."""
        formulation, schedule = self.formulation, self.schedule
        visits = [visit for route in schedule.routes for visit in route.visits]
        present = {place.id for visit in visits if (place := formulation.place_of(visit))}
        owed = formulation.inputs.owed
        return [each.candidate.place.name for key, each in owed.items() if key not in present]

    @property
    def fits(self) -> bool:
        """It keeps every rule, the budget aside."""
        has_sights = any(route.sights for route in self.schedule.routes)
        # Someone who asks only for a table has all that they came for.
        has_a_point = has_sights or bool(self.formulation.inputs.owed)
        return self.schedule.value > -MUST // 2 and has_a_point and not self.missing

    @property
    def works(self) -> bool:
        return self.fits and self.schedule.complete


def default_iterations(days: int) -> int:
    return ITERATIONS_A_DAY + ITERATIONS_A_FURTHER_DAY * (days - 1)


def attempt(inputs: Inputs, stop: Callable[[], bool]) -> Attempt:
    """Where it does not work but fits, its schedule is the cheapest that fits."""
    formulation = Formulation(inputs)
    revision = Revision(formulation, inputs.job.previous) if inputs.job.previous else None
    problem, iterations = formulation.problem, default_iterations(len(inputs.frames))
    best = solve(
        problem, iterations=iterations, start=revision.start() if revision else None, stop=stop
    )
    if _shortfall(best) == (False, 0):
        return Attempt(formulation, best, revision)
    if not best.complete or inputs.constraints.budget:
        effort = ITERATIONS_A_DAY * len(inputs.frames) * (1 if best.complete else DOUBT)
        bare = cheapest(problem, iterations=effort, stop=stop)
        if not best.complete or _shortfall(bare, any_cost=True) < _shortfall(best):
            best = bare
            if bare.complete:
                best = solve(problem, iterations=iterations, start=bare, stop=stop)
    return Attempt(formulation, best, revision)


def _shortfall(schedule: Schedule, *, any_cost: bool = False) -> tuple[bool, int]:
    """Whether it breaks a rule, and how many days have no sight."""
    sound = schedule.value > -MUST // 2 if any_cost else schedule.complete
    return not sound, sum(not route.sights for route in schedule.routes)

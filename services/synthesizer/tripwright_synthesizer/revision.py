"""Editing a plan: the same problem, with most of its worth in changing nothing."""

from collections.abc import Iterator
from itertools import chain

from tripwright.contracts.edit import Move, Swap
from tripwright.contracts.plan import Plan
from tripwright.domain.money import convert
from tripwright_synthesizer.aims import Aims
from tripwright_synthesizer.constraints import compile_wishes
from tripwright_synthesizer.day_revision import DayRevision, Terms
from tripwright_synthesizer.focus import days_in_question
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.keeping import Keeping
from tripwright_synthesizer.scheduler.problem import NEVER
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.scheduler.search import Focus
from tripwright_synthesizer.stop_changes import (
    Replacement,
    may_go_unfilled,
    require_move,
    stop_of,
    swap_refusal,
)


class Revision:
    """Rewrites the problem, and gives the earlier plan as a schedule to start from."""

    def __init__(self, formulation: Formulation, previous: Plan) -> None:
        self._formulation, self._previous = formulation, previous
        self._inputs = inputs = formulation.inputs
        keeping = Keeping(inputs, previous)
        self._aims = Aims(inputs, previous, keeping)
        asked = inputs.job.edit.changes if inputs.job.edit else []
        changes = {(change.day, change.stop): change for change in asked}
        changed = [(each, stop_of(each, previous.days, inputs)) for each in changes.values()]
        self._swaps = [
            Replacement(formulation, change, stop)
            for change, stop in changed
            if isinstance(change, Swap) and change.day <= len(inputs.frames)
        ]
        unsettled = {stop.place_id for _, stop in changed}
        unsettled |= {swap.named_id for swap in self._swaps if swap.named_id}
        unsettled |= set(self._out_of_favour()) - inputs.asked
        terms = Terms(
            previous=previous,
            keeping=keeping,
            aims=self._aims,
            changes=changes,
            swaps=self._swaps,
            unsettled=unsettled,
            richer=self._has_more_to_spend(),
        )
        self._days = [DayRevision(formulation, terms, frame) for frame in inputs.frames]
        for change, stop in changed:
            if isinstance(change, Move):
                require_move(formulation, change, stop)

    def start(self) -> Schedule:
        problem = self._formulation.problem
        schedule = Schedule.empty(problem)
        for visit in chain.from_iterable(day.kept for day in self._days):
            route = schedule.routes[visit.day]
            steps = [problem.tallies[tally][schedule.counts[tally]] for tally in visit.tallies]
            taken = visit.slot & route.filled or schedule.day_of[visit.place] >= 0
            if not taken and NEVER not in steps:
                schedule.insert(visit, len(route.visits))
        return schedule

    def focus(self, start: Schedule) -> Focus:
        """The days that the edit speaks of or that no longer stand, and the places not to lose."""
        spoken_of = days_in_question(self._inputs, self._previous)
        days = [
            index
            for index, (day, route) in enumerate(zip(self._days, start.routes, strict=True))
            if index + 1 in spoken_of or route.faults or not day.stands_in(route)
        ]
        return Focus(days, sorted({place for day in self._days for place in day.claimants()}))

    def allow_taxis(self) -> None:
        """For an edit that cannot be made without them."""
        for day in self._days:
            day.allow_taxis()

    def allow_a_sight_less(self, schedule: Schedule) -> bool:
        """Where that is all that is left to try for a tighter route."""
        if self._aims.shortfall(schedule) is None:
            return False
        for day in self._days:
            day.allow_a_sight_less()
        return True

    def check(self, schedule: Schedule) -> None:
        """Refuses the edit if a swap found nothing, or a route is no tighter."""
        for swap in self._swaps:
            filled = schedule.counts[swap.tally]
            if not (filled or may_go_unfilled(swap.swap, swap.stop, self._inputs)):
                raise swap_refusal(swap.swap, swap.stop)
        if refusal := self._aims.shortfall(schedule):
            raise refusal

    def _out_of_favour(self) -> Iterator[str]:
        """The earlier stops that a new wish has left with no claim to stay."""
        inputs, is_near = self._inputs, self._formulation.preferences.is_near
        if inputs.constraints.less_famous and not inputs.before.less_famous:
            yield from inputs.best_known
        for frame, old in zip(inputs.frames, self._previous.days, strict=False):
            if frame.wished.near != compile_wishes(self._previous.request, frame.number).near:
                keys = inputs.candidates.keys() & {stop.place_id for stop in old.stops}
                yield from (key for key in keys if is_near(inputs.place(key), frame) is False)

    def _has_more_to_spend(self) -> bool:
        inputs = self._inputs
        old, new, rates = inputs.before.budget, inputs.constraints.budget, inputs.rates
        if old is None or new is None or old.currency not in rates.per_usd:
            return old is not None and new is None
        return convert(old, new.currency, rates).amount < new.amount

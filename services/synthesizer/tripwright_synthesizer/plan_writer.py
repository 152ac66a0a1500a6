"""Turning a schedule into a plan."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import filterfalse
from operator import attrgetter

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import Fallback, Sight, Stop
from tripwright.contracts.plan import Day, Plan, Total
from tripwright_synthesizer import prose
from tripwright_synthesizer.constraints import compile_wishes
from tripwright_synthesizer.day_writer import DayWriter, may_walk_to_a_fallback
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.stitching import stitched
from tripwright_synthesizer.totals import total_of
from tripwright_synthesizer.unlisted import with_unlisted


def write_plan(formulation: Formulation, schedule: Schedule) -> Plan:
    inputs, job = formulation.inputs, formulation.inputs.job
    days = [DayWriter(formulation, schedule, number).day() for number in range(len(inputs.frames))]
    if job.previous:
        for number, old in enumerate(job.previous.days[: len(days)]):
            allowed = partial(_may_fall_back, frame=inputs.frames[number], formulation=formulation)
            days[number] = _in_the_old_words(days[number], old, allowed)
    for number, day in inputs.day_trips.items():
        days[number - 1] = day.model_copy(update={"date": inputs.frames[number - 1].date})
    days = stitched(
        [with_unlisted(*each) for each in zip(days, inputs.frames, strict=True)], inputs
    )
    seen = (stop.place_id or "" for day in inputs.past.parts for stop in day.stops)
    chosen = [
        *filter(None, map(inputs.candidates.get, seen)),
        *formulation.chosen(*schedule.routes),
    ]
    return plan_of(days, chosen, inputs)


def plan_of(days: list[Day], chosen: Sequence[Candidate], inputs: Inputs) -> Plan:
    job = inputs.job
    credits = {each.publisher: each for each in (*job.sights.credits, *job.eateries.credits)}
    budget = inputs.constraints.budget
    return Plan(
        author="tripwright",
        adopted=job.previous.handed_down(job.request) if job.previous else None,
        request=job.request.model_copy(update={"not_understood": prose.not_understood(inputs)}),
        introduction=prose.introduction([c for c in chosen if c.place.kind == "sight"], inputs),
        days=days,
        total=Total(
            local=total_of(days, inputs.cities[0].currency, inputs.rates),
            budget=total_of(days, budget.currency, inputs.rates) if budget else None,
            usd=total_of(days, "USD", inputs.rates),
        ),
        rates=inputs.rates,
        assumptions=prose.assumptions(chosen, inputs),
        credits=list(credits.values()),
        web=[*job.sights.web, *job.eateries.web],
    )


def _is_outside(stop: Stop) -> bool:
    return isinstance(stop, Sight) and stop.outside


def _may_fall_back(stop: Stop, other: Fallback, frame: DayFrame, formulation: Formulation) -> bool:
    """Whether the day's wishes still allow that place, and the walk to it."""
    inputs, name = formulation.inputs, other.name
    if not may_walk_to_a_fallback(inputs.tables[frame.stay].way(stop, other, "walk"), frame.wished):
        return False
    if any(each.place.name == name for each in inputs.candidates.values()):
        visits = formulation.problem.days[frame.number - 1].visits
        plain = filterfalse(formulation.preferences.is_special, visits)
        return any(place.name == name for place in filter(None, map(formulation.place_of, plain)))
    # The finders no longer offer it, which a new wish may be the reason for.
    ruling_out = attrgetter(
        "exclusions", "avoid", "diets", "needs", "meal_caps", "less_famous", "outside"
    )
    before = compile_wishes((inputs.job.previous or inputs.job).request, frame.number)
    return ruling_out(frame.wished) == ruling_out(before)


def _in_the_old_words(day: Day, old: Day, may_fall_back: Callable[[Stop, Fallback], bool]) -> Day:
    """What the traveller has read stays as it was, even where a model wrote it."""
    earlier = {stop.place_id: stop for stop in old.stops if stop.place_id}
    present = {stop.name for stop in day.stops}

    def restored(stop: Stop) -> Stop:
        before = earlier.get(stop.place_id or "")
        if before is None or before.booked != stop.booked or before.pinned > stop.pinned:
            return stop
        if _is_outside(before) != _is_outside(stop):
            return stop
        same_time = (old.date, before.start) == (day.date, stop.start)
        other = before.fallback
        allowed = not other or (other.name not in present and may_fall_back(stop, other))
        still_good = same_time and allowed
        fallback = before.fallback if still_good else stop.fallback
        return stop.model_copy(update={"why": before.why or stop.why, "fallback": fallback})

    def sights(each: Day) -> list[str | None]:
        return [stop.place_id for stop in each.stops if stop.kind == "sight"]

    title = old.title if sights(old) == sights(day) and old.city == day.city else day.title
    return day.model_copy(update={"stops": list(map(restored, day.stops)), "title": title})

"""An edit that only brings in one named place needs no search, if the place slots in.

Every position is tried, so the result does not depend on which other places are on offer.
"""

from collections.abc import Iterator, Sequence

from tripwright.contracts.edit import Edit, Swap
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Plan
from tripwright.contracts.wishes import AboutAVisit, Avoid, Booked, MustSee
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.own_hours import Engagement
from tripwright_synthesizer.scheduler.problem import MUST, Visit
from tripwright_synthesizer.scheduler.schedule import Route, Schedule

OfAPlace = MustSee | Avoid | Booked | AboutAVisit
Opening = tuple[Visit, int]
"""A visit, and its position in its day."""


def slotted(formulation: Formulation, start: Schedule) -> Schedule | None:
    """`start` with the place, where every other stop keeps its day and its order."""
    inputs = formulation.inputs
    previous, place = inputs.job.previous, _newcomer(inputs)
    if not (previous and place and _keeps_the_rest(formulation, start, previous)):
        return None
    start = with_own_hours(formulation, start)
    tries = [each for visit in _visits_to(place, formulation) for each in openings(start, visit)]
    return best_of(start, tries)


def best_of(schedule: Schedule, tries: Sequence[Opening], forgiven: int = 0) -> Schedule | None:
    """With one of them made and no limit broken, in the usual style of getting about if it can be.

    `forgiven` is what the schedule has lost with a stop that the traveller may give up.
    """
    for style in range(max(len(day.networks) for day in schedule.problem.days)):
        made = [each for one in tries if (each := _made(schedule, one, style))]
        affordable = (each for each in made if each.cost <= schedule.problem.budget)
        best = max(affordable, key=lambda each: each.value, default=None)
        if best and best.value + forgiven > -MUST // 2:
            return best
    return None


def _visits_to(place: Place, formulation: Formulation) -> list[Visit]:
    visits = (visit for day in formulation.problem.days for visit in day.visits)
    return [v for v in visits if (other := formulation.place_of(v)) and other.id == place.id]


def with_own_hours(formulation: Formulation, schedule: Schedule) -> Schedule:
    """With the traveller's naps and meetings, which an earlier plan does not hold as stops."""
    for number, subject in enumerate(formulation.subjects):
        if isinstance(subject, Engagement) and schedule.day_of[number] < 0:
            forms = (v for day in schedule.problem.days for v in day.visits if v.place == number)
            made = (_made(schedule, each, 0) for v in forms for each in openings(schedule, v))
            schedule = max(filter(None, made), key=lambda each: each.value, default=schedule)
    return schedule


def openings(schedule: Schedule, visit: Visit) -> Iterator[Opening]:
    """The positions that the clock does not rule out, even with no time for travel."""
    route = schedule.routes[visit.day]
    if visit.slot & route.filled:
        return
    free_from, limits = route.day.opens, [route.day.closes]
    for other in reversed(route.visits):
        limits.append(min(limits[-1] - other.minutes, other.latest))
    for index, limit in enumerate(reversed(limits)):
        if max(free_from, visit.earliest) <= min(visit.latest, limit - visit.minutes):
            yield visit, index
        for other in route.visits[index : index + 1]:
            free_from = max(free_from, other.earliest) + other.minutes


def _made(schedule: Schedule, opening: Opening, style: int) -> Schedule | None:
    visit, index = opening
    route = schedule.routes[visit.day]
    if style >= len(route.day.networks):
        return None
    visits, changed = [*route.visits[:index], visit, *route.visits[index:]], schedule.copy()
    changed.change(visit.day, Route(route.day, route.day.networks[style], visits), added=[visit])
    return changed


def _newcomer(inputs: Inputs) -> Place | None:
    """The place that the edit brings in, where it does nothing else."""
    job, edit = inputs.job, inputs.job.edit or Edit()
    if job.previous is None or job.findings:
        return None
    if edit != Edit(changes=edit.changes, resume=edit.resume) or inputs.is_upset:
        return None
    were, are = ({w.meaning: w for w in each.request.wishes} for each in (job.previous, job))
    if not all(isinstance(were[key], OfAPlace) for key in were.keys() - are.keys()):
        return None
    match [*edit.changes, *(are[key] for key in are.keys() - were.keys())]:
        case [Swap(name=str(name)) | MustSee(name=name)]:
            place = inputs.find(name)
            return place if place and place.id not in inputs.earlier_ids else None
    return None


def _keeps_the_rest(formulation: Formulation, start: Schedule, previous: Plan) -> bool:
    edit = formulation.inputs.job.edit or Edit()
    swapped = {(change.day, change.stop) for change in edit.changes}
    return all(
        (number, index) in swapped or any(formulation.stands_for(v, stop) for v in route.visits)
        for number, (day, route) in enumerate(zip(previous.days, start.routes, strict=False), 1)
        for index, stop in enumerate(day.stops)
    )

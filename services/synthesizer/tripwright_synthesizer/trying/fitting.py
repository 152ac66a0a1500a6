"""Places that fit a plan as it stands. A quick look ranks them, and a real draft proves each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.edit import Swap, Withdraw
from tripwright.contracts.inquiry import Option
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Plan
from tripwright.contracts.wishes import MustSee
from tripwright.domain.categories import lineage
from tripwright.domain.choices import Slot
from tripwright.render.difference import compare
from tripwright_synthesizer.fillers import MEAL_OF_SLOT
from tripwright_synthesizer.mending.stand_ins import appeal
from tripwright_synthesizer.scheduler.problem import MUST, Visit
from tripwright_synthesizer.slotting import best_of, openings
from tripwright_synthesizer.trying.options import option, slot_in
from tripwright_synthesizer.trying.trials import Change, Trials

# The quick look is seldom wrong, so few drafts are made in vain.
MOST_DRAFTS = 6
# A stop's replacement starts no further than this from its hours.
LEEWAY_MINUTES = 90
SMALL_SHIFT_MINUTES = 30
# In the objective's points. A glance at a fountain is a poor answer to two free hours.
UNFILLED_MINUTE = 4

Wanted = Callable[[Place], bool]


class Fit(NamedTuple):
    gain: int
    place: Place
    day: int
    replacing: Slot | None


def best_first(candidates: Iterable[Candidate], kind: str | None) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (_only_in_part(each.place, kind), -each.score))


def replacements(trials: Trials, slot: Slot, kind: str | None, wanted: Wanted) -> list[Fit]:
    """The best first. Shifting other stops counts against a place, as travel does."""
    offers = _offers(trials, wanted).values()
    fits = (_in_place_of(trials, slot, *each) for each in offers)
    return sorted(filter(None, fits), key=lambda fit: (_only_in_part(fit.place, kind), -fit.gain))


def left_out(trials: Trials, day: int | None, kind: str | None, wanted: Wanted) -> Iterator[Fit]:
    """The best-liked sights first, each as well as the plan's stops or else in place of one."""
    offers = _offers(trials, wanted)
    spare = [each for each in trials.slots if day in (None, each.day) and _is_spare(trials, each)]
    for candidate in best_first((trials.inputs.candidates[key] for key in offers), kind):
        place, visits = offers[candidate.place.id]
        visits = [each for each in visits if day in (None, each.day + 1) and not each.slot]
        swaps = filter(None, (_in_place_of(trials, slot, place, visits) for slot in spare))
        best = _as_well(trials, place, visits) or max(swaps, key=lambda f: f.gain, default=None)
        if best:
            yield best


def proved(
    trials: Trials, fits: Iterator[Fit], *, cheaper: bool = False, told: Slot | None = None
) -> Iterator[Option]:
    """Those that put the other stops out by much come last."""
    upsetting = []
    for _, place, day, slot in islice(fits, MOST_DRAFTS):
        changes = _swap(trials, slot, place) if slot else [MustSee(name=place.name, day=day)]
        new = None if trials.stop() else trials.slotted(changes, place)
        if new is None or (slot and not _takes_over(slot, place, new)):
            continue
        if cheaper and new.total.local.amount >= trials.plan.total.local.amount:
            continue
        difference = compare(trials.plan, new)
        found = option(place, changes, trials.plan, new, difference, told=told)
        if any(abs(b.start - a.start) > SMALL_SHIFT_MINUTES for a, b in difference.retimed):
            upsetting.append(found)
        else:
            yield found
    yield from upsetting


def _only_in_part(place: Place, kind: str | None) -> bool:
    """A temple with a garden is not what someone who asks for a garden means first."""
    return kind is not None and kind not in lineage(place.categories[0])


def _swap(trials: Trials, slot: Slot, place: Place) -> list[Change]:
    withdrawn = [Withdraw(wish=each) for each in trials.wishes_about(slot.stop.place_id)]
    return [*withdrawn, Swap(day=slot.day, stop=slot.index_in_day, name=place.name)]


def _takes_over(slot: Slot, place: Place, new: Plan) -> bool:
    taken = slot_in(new, place)
    early, late = slot.start - LEEWAY_MINUTES, slot.start + slot.minutes + LEEWAY_MINUTES
    return taken.stop.meal == slot.stop.meal and bool(
        slot.stop.meal or early <= taken.start <= late
    )


def _is_spare(trials: Trials, slot: Slot) -> bool:
    ordinary = slot.stop.place_id not in (None, *trials.inputs.best_known)
    return ordinary and not (slot.stop.meal or slot.stop.pinned or trials.is_past(slot))


def _offers(trials: Trials, wanted: Wanted) -> dict[str, tuple[Place, list[Visit]]]:
    """Each wanted place that the plan lacks and that its own name finds, with its visits."""
    inputs, formulation = trials.inputs, trials.formulation
    visits: dict[str, list[Visit]] = defaultdict(list)
    for number, day in enumerate(formulation.problem.days, 1):
        for visit in () if trials.is_over(number) else day.visits:
            if (place := formulation.place_of(visit)) and place.id not in trials.planned:
                visits[place.id].append(visit)
    places = (place for place in map(inputs.place, visits) if inputs.find(place.name) is place)
    return {place.id: (place, visits[place.id]) for place in places if wanted(place)}


def _in_place_of(trials: Trials, slot: Slot, place: Place, visits: Sequence[Visit]) -> Fit | None:
    day, schedule = slot.day - 1, trials.schedule
    alike = [v for v in visits if v.day == day and MEAL_OF_SLOT.get(v.slot) == slot.stop.meal]
    if alike and trials.plan.adopted:
        # Its days are not the scheduler's kind, so only the draft can tell whether it fits.
        return Fit(appeal(trials.inputs.candidates[place.id], slot.stop), place, slot.day, slot)
    if not (alike and (old := trials.visit_at(slot))):
        return None
    index, without = schedule.routes[day].visits.index(old), trials.without(old)
    timed, forgiven = [replace(each, usual=slot.start) for each in alike], MUST * old.required
    best = best_of(without, [(each, index) for each in timed], forgiven)
    if best is None and slot.stop.meal:
        # Lunch is still lunch on the other side of a sight.
        best = best_of(without, [o for each in timed for o in openings(without, each)], forgiven)
    if best is None:
        return None
    unfilled = 0 if slot.stop.meal else max(slot.minutes - alike[0].length, 0)
    return Fit(best.value - schedule.value - UNFILLED_MINUTE * unfilled, place, slot.day, slot)


def _as_well(trials: Trials, place: Place, visits: Sequence[Visit]) -> Fit | None:
    schedule = trials.schedule
    # One of a visit's tallies keeps an edit from adding sights unasked.
    free = (replace(visit, tallies=()) for visit in visits)
    best = best_of(schedule, [each for visit in free for each in openings(schedule, visit)])
    if best is None:
        return None
    return Fit(best.value - schedule.value, place, best.day_of[visits[0].place] + 1, None)

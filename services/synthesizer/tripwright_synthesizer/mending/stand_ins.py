"""Stops that the itinerary did not have: one that a wish names, or one in place of another."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import Stop
from tripwright.contracts.places import City, Meal, Place
from tripwright.domain.geography import distance_km
from tripwright.domain.pace import OWN_MEAL_MINUTES
from tripwright_synthesizer.fillers import Allowance
from tripwright_synthesizer.frames import meal_times, round_up
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import Entry, as_wished, entry_for
from tripwright_synthesizer.mending.placing import Board
from tripwright_synthesizer.mending.timing import FIRM, GENTLE, DayTimer
from tripwright_synthesizer.stop_writer import own_meal, stop_at
from tripwright_synthesizer.windows import lengths

# In a finder's points, what a kilometre from the old stop costs a place, and a point of upset.
A_KILOMETRE, AN_UPSET = 150, 4
MOST_TRIED = 12
MID_MORNING = 10 * 60


def newcomer(
    candidate: Candidate, timer: DayTimer, inputs: Inputs, start: int, meal: Meal | None
) -> Entry:
    hours = start, start + lengths(candidate.place, inputs)[0]
    stop = stop_at(candidate, inputs, timer.frame, timer.purse, meal=meal, hours=hours)
    return as_wished(
        replace(entry_for(stop, timer.frame, inputs), floats=True), timer.frame, inputs
    )


def named(place_id: str, board: Board, inputs: Inputs) -> Entry:
    """A place that a wish asks for. An eatery is for the meal nearest its booking, or dinner."""
    candidate, day = inputs.candidates[place_id], inputs.owed.get(place_id)
    timers = [t for t in board.timers.values() if place_id in inputs.allowed[t.frame.stay]]
    timer = board.timers.get(day or 0) or next(iter(timers), board.timers[1])
    entry = newcomer(candidate, timer, inputs, MID_MORNING, None)
    if candidate.place.kind == "sight":
        return entry
    times = meal_times(timer.frame.city)
    wish = entry.starts[0] if entry.starts else times["dinner"][0]
    meals = [*times] if entry.starts else candidate.place.meals or [*times]
    meal = min(meals, key=lambda each: abs(sum(times[each]) / 2 - wish))
    return newcomer(candidate, timer, inputs, round_up(sum(times[meal]) // 2), meal)


def replace_with_a_place(
    old: Entry, board: Board, inputs: Inputs, suits: Callable[[Place], bool], most_upset: float
) -> bool:
    """In the gap that `old` has left, the best of its kind that is near and open."""
    timer, options = board.timers[old.day], []
    for candidate in _offered(old, board, inputs, suits):
        entry = newcomer(candidate, timer, inputs, old.start, old.meal)
        for option in board.insertions(entry, [old.day], GENTLE):
            if (upset := board.added_upset(option)) <= most_upset:
                options.append((candidate.score - AN_UPSET * upset, option))
        if len(options) >= MOST_TRIED:
            break
    return board.take_best([max(options, key=lambda each: each[0])[1]] if options else [])


def appeal(candidate: Candidate, instead_of: Stop) -> int:
    return round(candidate.score - A_KILOMETRE * distance_km(candidate.place, instead_of))


def _offered(
    old: Entry, board: Board, inputs: Inputs, suits: Callable[[Place], bool]
) -> Iterator[Candidate]:
    frame, stop = board.timers[old.day].frame, old.stop
    assert stop is not None
    taken = _taken(board, inputs)
    offered = inputs.allowed[frame.stay].values()
    for each in sorted(offered, key=lambda each: -appeal(each, stop)):
        place = each.place
        is_new = taken.isdisjoint([place.id, place.part_of])
        if is_new and _serves_as(stop, place, frame.city, inputs) and suits(place):
            yield each


def _taken(board: Board, inputs: Inputs) -> set[str]:
    """The ids of the places that the trip has or had, and of those that they are part of."""
    places = [entry.place for entry in board.entries if entry.place]
    wholes = (place.part_of for place in places if place.part_of)
    return {*filter(None, inputs.earlier_ids), *(place.id for place in places), *wholes}


def _serves_as(old: Stop, place: Place, city: City, inputs: Inputs) -> bool:
    if (place.kind == "sight") != (old.kind == "sight"):
        return False
    return not old.meal or (old.meal in place.meals and inputs.within_cap(place, old.meal, city))


def meal_of_ones_own(old: Entry, timer: DayTimer, inputs: Inputs, *, from_a_shop: bool) -> Entry:
    meal, city = old.meal, timer.frame.city
    assert meal is not None
    amount = city.snack_allowance if from_a_shop else city.meal_allowance[meal]
    amount = min(amount, inputs.cap(meal, city) or Decimal("Infinity"))
    allowance = Allowance(timer.purse.party(amount), from_a_shop)
    hours = old.start, old.start + min(old.minutes, 2 * OWN_MEAL_MINUTES)
    stop = own_meal(allowance, meal, hours, city, city.currency)
    return as_wished(entry_for(stop, timer.frame, inputs), timer.frame, inputs)


def replace_with_own_meal(old: Entry, board: Board, inputs: Inputs) -> bool:
    entry = meal_of_ones_own(old, board.timers[old.day], inputs, from_a_shop=False)
    return board.take_best(board.insertions(entry, [old.day], FIRM))

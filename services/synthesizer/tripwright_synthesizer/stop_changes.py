"""The changes that act once on a stop: a swap or a move."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.edit import Move, StopChange, Swap
from tripwright.contracts.items import Stop
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Day
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import open_windows
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.notes import note
from tripwright_synthesizer.earlier_visits import minutes_of
from tripwright_synthesizer.fillers import MEAL_OF_SLOT, Allowance
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.frames import DayFrame, round_up
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.prices import Purse
from tripwright_synthesizer.scheduler.problem import NEVER, Visit

# Less than keeping a stop or its order is worth, so a swap upsets neither.
SWAPPED = 4000
OUT_OF_ITS_GAP = 1500
# A nicer meal that is dearer may be this much less well known.
FAME_LEEWAY = 10


def stop_of(change: StopChange, days: Sequence[Day], inputs: Inputs) -> Stop:
    """Raises unless that stop exists and may be changed."""
    if not (1 <= change.day <= len(days) and 0 <= change.stop < len(days[change.day - 1].stops)):
        raise TripwrightError(f"The plan has no stop {change.stop + 1} on day {change.day}.")
    stop = days[change.day - 1].stops[change.stop]
    drop_it = note("instead.drop_first", name=stop.name)
    if stop.place_id in inputs.booked:
        raise CannotBeDone(note("cannot.change_booked", name=stop.name), drop_it)
    if stop.place_id in inputs.asked and isinstance(change, Swap):
        raise CannotBeDone(note("cannot.change_must_see", name=stop.name), drop_it)
    return stop


class Replacement:
    """What may take the place of a swapped stop."""

    def __init__(self, formulation: Formulation, swap: Swap, stop: Stop) -> None:
        self.formulation, self.swap, self.stop, inputs = formulation, swap, stop, formulation.inputs
        self.tally = formulation.tally(("swap", swap.day, swap.stop), (SWAPPED, NEVER))
        self.named_id = named_in(swap, inputs)

    def among(self, offered: Sequence[Visit], worth: int = 0) -> list[Visit]:
        time = to_minutes(self.stop.start)
        return [
            replace(v, tallies=(*v.tallies, self.tally), usual=usual, prize=v.prize + worth - loss)
            for v in offered
            if MEAL_OF_SLOT.get(v.slot) == self.stop.meal and self._suits(v)
            for usual, loss in ((time, 0), (None, OUT_OF_ITS_GAP))
        ]

    def anywhere(self, offered: Sequence[Visit], worth: int) -> list[Visit]:
        """A named sight that misses the gap goes where it can, and `worth` makes room for it."""
        worth -= 2 * OUT_OF_ITS_GAP
        named = [v for v in offered if self.named_id and not v.slot and self._suits(v)]
        return [
            replace(v, tallies=(*v.tallies, self.tally), wished=True, prize=v.prize + worth)
            for v in named
        ]

    def _suits(self, visit: Visit) -> bool:
        swap = self.swap
        match self.formulation.subjects[visit.place]:
            case Allowance(amount=amount) if not (swap.name or swap.categories or swap.nicer):
                return swap.cheaper and amount < self.stop.cost.amount
            case Candidate(place=place) if swap.name:
                return place.id == self.named_id
            case Candidate(place=place) if place.id not in self.formulation.inputs.earlier_ids:
                inputs = self.formulation.inputs
                purse = self.formulation.purses[inputs.frames[visit.day].stay]
                return is_as_asked(swap, self.stop, inputs, purse, place)
        return False


def named_in(swap: Swap, inputs: Inputs) -> str | None:
    """The id of the very place that it asks for. Raises if the party cannot go there."""
    if not swap.name:
        return None
    found, unknown = inputs.find(swap.name), note("objection.not_in_guide", name=swap.name)
    if fault := inputs.objection(found) if found else unknown:
        raise CannotBeDone(fault, note("instead.name_another"))
    return found.id if found else None


def is_as_asked(swap: Swap, stop: Stop, inputs: Inputs, purse: Purse, place: Place) -> bool:
    extra = purse.entry(place, stop.meal) - stop.cost.amount
    old = inputs.candidates.get(stop.place_id or "")
    gain = place.fame - (old.place.fame if old else 0)
    return (
        (not swap.categories or not set(swap.categories).isdisjoint(place.categories))
        and (not swap.cheaper or extra < 0)
        and (not swap.nicer or gain > 0 or (extra > 0 and gain >= -FAME_LEEWAY))
    )


def may_go_unfilled(swap: Swap, stop: Stop, inputs: Inputs) -> bool:
    """The stop is sold out or seen already, and so goes whether or not another is found."""
    plain = not (swap.name or swap.categories or swap.cheaper or swap.nicer)
    return plain and inputs.is_unwanted(stop)


def swap_refusal(swap: Swap, stop: Stop) -> CannotBeDone:
    name, kinds = stop.name, swap.categories
    better = [each for each in ("cheaper", "nicer") if getattr(swap, each)]
    if swap.name:
        reason = note("cannot.swap_for_place", name=name, other=swap.name)
    elif better and kinds:
        reason = note("cannot.swap_for_better_kind", name=name, qualities=better, kinds=kinds)
    elif better:
        reason = note("cannot.swap_for_better", name=name, qualities=better)
    elif kinds:
        reason = note("cannot.swap_for_kind", name=name, kinds=kinds)
    else:
        reason = note("cannot.swap", name=name)
    keep = note("instead.keep_meal") if stop.meal else note("instead.keep_sight")
    return CannotBeDone(reason, keep)


def require_move(formulation: Formulation, move: Move, stop: Stop) -> None:
    """Leaves the stop no visit but the one asked for."""
    days, number = formulation.problem.days, move.to_day or move.day
    if not 1 <= number <= len(days):
        reason = note("cannot.move_past_the_trip", day=number)
        raise CannotBeDone(reason, note("instead.add_day_first"))
    options = [v for v in days[number - 1].visits if formulation.stands_for(v, stop)]
    if move.to_time:
        at = round_up(to_minutes(move.to_time))
        options = [
            replace(v, earliest=at, latest=at) for v in options if v.earliest <= at <= v.latest
        ]
    if not options:
        raise why_not_moved(stop, move.to_time, formulation.inputs.frames[number - 1])
    for day in days:
        day.visits = [visit for visit in day.visits if visit.place != options[0].place]
    days[number - 1].visits += [replace(v, required=True, usual=None, tallies=()) for v in options]


def why_not_moved(stop: Stop, time: dt.time | None, frame: DayFrame) -> CannotBeDone:
    """The place's own hours come first, since no other change would help."""
    hours = open_windows(stop.hours.value, frame.city, frame.date)
    facts = {"name": stop.name, "day": frame.number, "time": time, "kind": stop.kind}
    at, elsewhen = to_minutes(time) if time else None, note("instead.other_time")
    if not hours:
        return CannotBeDone(note("cannot.closed", name=stop.name, dates=[frame.date]), elsewhen)
    if at is None:
        return CannotBeDone(note("cannot.move_to_day", **facts), elsewhen)
    needed = max(minutes_of(stop), stop.hours.last_entry)
    if not stop.hours.advisory and not any(a <= at <= b - needed for a, b in hours):
        spans = [note("opening.span", opens=opens, closes=closes) for opens, closes in hours]
        key = "move_near_closing" if any(a <= at < b for a, b in hours) else "move_while_shut"
        return CannotBeDone(note(f"cannot.{key}", hours=spans, **facts), elsewhen)
    window = frame.meals.get(stop.meal) if stop.meal else None
    reason = note("cannot.move_to_time", hours=window or (frame.start, frame.end), **facts)
    return CannotBeDone(reason, note("instead.other_time_or_hours"))

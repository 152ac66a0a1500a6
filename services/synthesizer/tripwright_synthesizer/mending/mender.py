"""An itinerary and its findings in, a plan out. An edit of that plan is mended in the same way."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tripwright.contracts.edit import Move, Swap
from tripwright.contracts.items import OwnMeal
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.plan import Day, Plan
from tripwright.errors import CannotBeDone
from tripwright.render.notes import note
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending import stand_ins
from tripwright_synthesizer.mending.entries import (
    Entry,
    own_hours,
    starts_at,
    written_entries,
    written_pauses,
)
from tripwright_synthesizer.mending.placing import Board, worth
from tripwright_synthesizer.mending.reasons import barred, homeless
from tripwright_synthesizer.mending.saving import economise, excess, spare, written_days
from tripwright_synthesizer.mending.timing import DayTimer
from tripwright_synthesizer.plan_writer import plan_of
from tripwright_synthesizer.stop_changes import (
    is_as_asked,
    may_go_unfilled,
    named_in,
    stop_of,
    swap_refusal,
    why_not_moved,
)

# A stand-in that nobody asked for may cause this much upset, and cost this many of the old stop.
UNASKED_UPSET, UNASKED_PRICE = 45, 2


class Mender:
    """`mend` raises CannotBeDone where a wish, an edit or the budget cannot be kept."""

    def __init__(self, inputs: Inputs, previous: Plan, stop: Callable[[], bool]) -> None:
        self._inputs, self._previous = inputs, previous
        spare = (Day(date=frame.date, stops=[]) for frame in inputs.frames)
        days = zip(inputs.frames, [*previous.days, *spare], strict=False)
        self._board = Board((DayTimer(inputs, frame, day) for frame, day in days), stop)
        changes = inputs.job.edit.changes if inputs.job.edit else []
        self._changes = {(change.day, change.stop): change for change in changes}
        self._dropped: list[tuple[Entry, Note]] = []
        self._swapped: list[tuple[Entry, Swap]] = []

    def mend(self) -> Plan:
        board, inputs = self._board, self._inputs
        for change in self._changes.values():
            stop_of(change, self._previous.days, inputs)
        waiting = [entry for timer in board.timers.values() for entry in self._settle(timer)]
        for entry, swap in self._swapped:
            self._swap(entry, swap)
        waiting += (stand_ins.named(key, board, inputs) for key in self._missing(waiting))
        for entry in sorted(waiting, key=partial(_urgency, board)):
            self._rehouse(entry)
        # A meal must be had, so it comes before the budget. A sight takes only what is left.
        self._refill_all(waiting, meals=True)
        self._dropped += [(entry, note("dropped.budget")) for entry in economise(board, inputs)]
        self._refill_all(waiting, meals=False)
        return self._plan()

    def _refill_all(self, moved: list[Entry], *, meals: bool) -> None:
        for entry in [*(entry for entry, _ in self._dropped), *moved]:
            was_written = entry.item in self._board.timers[entry.day].written.stops
            if was_written and bool(entry.meal) == meals and not entry.owed:
                self._refill(entry)

    def _missing(self, waiting: list[Entry]) -> list[str]:
        """The ids of the places that are owed, or that a new wish names, and are nowhere yet."""
        inputs = self._inputs
        present = {each.place.id for each in (*self._board.entries, *waiting) if each.place}
        wanted = inputs.owed.keys() | (inputs.asked - inputs.ids(inputs.before.visited))
        entered = present - inputs.outside
        covered = {key for key in wanted if inputs.place(key).part_of in entered}
        return sorted(wanted - present - (covered - inputs.booked.keys()))

    def _settle(self, timer: DayTimer) -> list[Entry]:
        """Times what stays on a day, and gives what must find another slot."""
        frame, staying, leaving = timer.frame, [], []
        for index, entry in enumerate(written_entries(timer.written, frame, self._inputs)):
            change = self._changes.get((frame.number, index))
            if isinstance(change, Swap):
                self._swapped.append((entry, change))
            elif isinstance(change, Move):
                leaving.append(self._moved(entry, change))
            elif reason := barred(entry, frame, self._inputs):
                self._dropped.append((entry, reason))
            elif timer.hours.admits(entry):
                staying.append(entry)
            else:
                leaving.append(entry)
        for pause in _pauses(timer, staying):
            staying.insert(sum(each.start < pause.start for each in staying), pause)
        return [*leaving, *self._board.settle(frame.number, staying)]

    def _moved(self, entry: Entry, move: Move) -> Entry:
        number = move.to_day or move.day
        if number not in self._board.timers:
            reason = note("cannot.move_past_the_trip", day=number)
            raise CannotBeDone(reason, note("instead.add_day_first"))
        starts = starts_at(move.to_time) if move.to_time else None
        moved = replace(entry, only_on=number, starts=starts, owed=True)
        if entry.stop and not self._board.open_days(moved):
            raise why_not_moved(entry.stop, move.to_time, self._board.timers[number].frame)
        return moved

    def _swap(self, old: Entry, swap: Swap) -> None:
        board, inputs, stop = self._board, self._inputs, old.stop
        assert stop is not None
        if place_id := named_in(swap, inputs):
            candidate, timer = inputs.candidates[place_id], board.timers[old.day]
            entry = stand_ins.newcomer(candidate, timer, inputs, old.start, old.meal)
            for each in board.entries:
                if each.place == candidate.place:
                    board.remove(each)
            self._rehouse(replace(entry, owed=True, only_on=old.day if old.meal else None))
            return
        suits = partial(is_as_asked, swap, stop, inputs, board.timers[old.day].purse)
        done = stand_ins.replace_with_a_place(old, board, inputs, suits, float("inf"))
        if not (done or may_go_unfilled(swap, stop, inputs)):
            raise swap_refusal(swap, stop)

    def _rehouse(self, entry: Entry) -> None:
        board = self._board
        if entry.meal and entry.owed:
            entry = self._with_its_sitting_free(entry)
        twin = next((n for n in board.days if board.has(entry, n)), None)
        if twin and entry.is_sight and not entry.starts:
            self._dropped.append((entry, note("dropped.repeated", day=twin)))
        elif not board.place(entry):
            self._force_or_drop(entry)

    def _force_or_drop(self, entry: Entry) -> None:
        if not entry.owed:
            self._dropped.append((entry, homeless(entry, self._board)))
        elif (displaced := self._board.force(entry)) is None:
            reason = note("cannot.fit_places_with_others", names=[entry.name])
            raise CannotBeDone(reason, note("instead.leave_out", names=[entry.name]))
        else:
            for each in displaced:
                self._rehouse(each)

    def _with_its_sitting_free(self, entry: Entry) -> Entry:
        """A table that was asked for takes the place of that meal, where that loses least."""
        board = self._board
        sittings = partial(board.sittings, entry)
        days = [n for n in board.open_days(entry) if not any(each.owed for each in sittings(n))]
        if not days:
            return entry
        number = min(days, key=lambda n: max(map(worth, sittings(n)), default=()))
        for each in sittings(number):
            self._dropped.append((each, note("dropped.for_another", name=entry.name)))
            self._dropped += [(other, homeless(other, board)) for other in board.remove(each)]
        return replace(entry, only_on=number)

    def _leaves_a_gap(self, entry: Entry) -> bool:
        """A meal must still be had. A sight is replaced only if its day is left with no other."""
        frame, others = self._board.timers[entry.day].frame, self._board.days[entry.day].entries
        if entry.meal:
            wanted = frame.wished.meals.get(entry.meal, True) is not None
            return wanted and all(each.meal != entry.meal for each in others)
        return entry.item.kind == "sight" and all(each.item.kind != "sight" for each in others)

    def _refill(self, old: Entry) -> None:
        board, inputs, before = self._board, self._inputs, dict(self._board.days)
        if not (old.stop and self._leaves_a_gap(old)):
            return
        timer = board.timers[old.day]
        most = UNASKED_PRICE * max(old.stop.cost.amount, timer.purse.lunch)
        if not old.meal:
            most = min(most, spare(board, inputs, timer.frame.city.currency))
        if not isinstance(old.item, OwnMeal):
            suits = partial(_costs_at_most, most, timer, old)
            stand_ins.replace_with_a_place(
                old, board, inputs, suits, UNASKED_UPSET * (1 if old.meal else 3)
            )
        if excess(board, inputs) > 0:
            board.days = before
        if old.meal and self._leaves_a_gap(old):
            stand_ins.replace_with_own_meal(old, board, inputs)

    def _plan(self) -> Plan:
        days = written_days(self._board, self._inputs)
        for entry, why in self._dropped:
            day = days[entry.day - 1]
            if entry.item in self._board.timers[entry.day].written.stops:
                said = note("dropped.stop", name=entry.name, why=why)
                days[entry.day - 1] = day.model_copy(update={"notes": [*day.notes, said]})
        chosen = [entry.candidate for entry in self._board.entries if entry.candidate]
        return plan_of(days, chosen, self._inputs)


def _pauses(timer: DayTimer, stops: list[Entry]) -> list[Entry]:
    """The party's own hours, and each written pause that is not just a heading over a stop."""
    own = list(own_hours(timer.frame))
    written = written_pauses(timer.written, timer.frame)
    return [*own, *(p for p in written if not any(_spans(p, each) for each in (*stops, *own)))]


def _spans(outer: Entry, inner: Entry) -> bool:
    return outer.start <= inner.start and inner.start + inner.minutes <= outer.start + outer.minutes


def _urgency(board: Board, entry: Entry) -> tuple[int, ...]:
    """Meals have the least choice of times. Then what is owed or may stay on its day."""
    leaves, fame = entry.day not in board.open_days(entry), entry.place.fame if entry.place else 0
    return not entry.meal, not entry.owed, leaves, -fame


def _costs_at_most(most: Decimal, timer: DayTimer, old: Entry, place: Place) -> bool:
    return timer.purse.entry(place, old.meal) <= most

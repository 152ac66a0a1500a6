"""How a plan differs from the one before it. `changes` puts that into words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tripwright.contracts.items import Block, Rest, Stop
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.travel import Leg
from tripwright.contracts.wishes import Wish
from tripwright.domain.choices import Slot, slots_in


class Pair(NamedTuple):
    before: Slot
    after: Slot


class Paused(NamedTuple):
    day: int
    pause: Block | Rest


@dataclass(frozen=True, kw_only=True)
class Difference:
    gone: list[Slot]
    """With nothing in their place."""
    added: list[Slot]
    replaced: list[Pair]
    moved: list[Pair]
    """To another day, or to another meal."""
    kept: list[Pair]
    """On their day, at whatever time."""
    retimed: list[Pair]
    resized: list[Pair]
    """Visits that are shorter or longer. One may have moved too."""
    new_pauses: list[Paused]
    lost_pauses: list[Paused]
    new_wishes: list[Wish]
    lost_wishes: list[Wish]
    """Withdrawn, and not replaced by another on the same subject."""
    travel: int
    """Minutes added between stops, or saved where it is negative."""
    walking: int
    days: list[int]
    """Those of the new plan, from 1, on which the traveller has something else to do."""

    @property
    def lost(self) -> list[Slot]:
        """All that left the plan, whether or not something took its place."""
        return sorted([*self.gone, *(each.before for each in self.replaced)], key=_when)


def compare(old: Plan, new: Plan) -> Difference:
    before, after = slots_in(old), slots_in(new)
    # How long a visit that is over really took is no change to the plan.
    kept = [each for each in _take(before, after, _stays) if not each.after.stop.past]
    moved = _take(before, after, _is_same_place)
    replaced = _take(before, after, _takes_the_slot)
    was, now = _pauses(old), _pauses(new)
    meanings = {wish.meaning for wish in old.request.wishes}
    subjects = {wish.subject for wish in new.request.wishes}
    outlines = dict(enumerate(map(_outline, old.days), 1))
    return Difference(
        gone=before,
        added=after,
        replaced=replaced,
        moved=moved,
        kept=kept,
        retimed=[each for each in kept if each.before.start != each.after.start],
        resized=[each for each in kept + moved if each.before.minutes != each.after.minutes],
        new_pauses=_beyond(now, was),
        lost_pauses=_beyond(was, now),
        new_wishes=[wish for wish in new.request.wishes if wish.meaning not in meanings],
        lost_wishes=[wish for wish in old.request.wishes if wish.subject not in subjects],
        travel=_minutes(new) - _minutes(old),
        walking=_minutes(new, "walk") - _minutes(old, "walk"),
        days=[at for at, day in enumerate(new.days, 1) if _outline(day) != outlines.get(at)],
    )


def _when(placed: Slot) -> tuple[int, int]:
    return placed.day, placed.start


def _take(before: list[Slot], after: list[Slot], match: Callable[[Slot, Slot], bool]) -> list[Pair]:
    """Takes the pairs that match out of both lists, the nearest in time first."""
    possible = [Pair(old, new) for old in before for new in after if match(old, new)]
    pairs = []
    for pair in sorted(possible, key=lambda each: abs(each.before.start - each.after.start)):
        if pair.before in before and pair.after in after:
            before.remove(pair.before)
            after.remove(pair.after)
            pairs.append(pair)
    return sorted(pairs, key=lambda each: _when(each.after))


def _identity(stop: Stop) -> str:
    return stop.place_id or stop.name


def _stays(old: Slot, new: Slot) -> bool:
    is_same = _identity(old.stop) == _identity(new.stop)
    return is_same and (old.day, old.stop.meal) == (new.day, new.stop.meal)


def _is_same_place(old: Slot, new: Slot) -> bool:
    return old.stop.item != "own_meal" and _identity(old.stop) == _identity(new.stop)


def _takes_the_slot(old: Slot, new: Slot) -> bool:
    if (old.day, old.stop.kind, old.stop.meal) != (new.day, new.stop.kind, new.stop.meal):
        return False
    overlap = old.start < new.start + new.minutes and new.start < old.start + old.minutes
    return overlap or old.stop.meal is not None


def _pauses(plan: Plan) -> list[Paused]:
    """Free time and journeys only follow from the rest."""
    return [
        Paused(at, pause)
        for at, day in enumerate(plan.days, 1)
        for pause in day.pauses
        if isinstance(pause, Block | Rest)
    ]


def _beyond(these: list[Paused], those: list[Paused]) -> list[Paused]:
    """A rest that only shifts within its day is the same rest."""

    def key(each: Paused) -> object:
        day, pause = each
        return (day, pause.start, pause.end, pause.note) if isinstance(pause, Block) else day

    others, extra = list(map(key, those)), []
    for each in sorted(these, key=lambda each: each not in those):
        if key(each) in others:
            others.remove(key(each))
        else:
            extra.append(each)
    return extra


def legs_on(day: Day) -> Iterator[Leg]:
    blocks = (pause.leg for pause in day.pauses if isinstance(pause, Block))
    return filter(None, [*(stop.leg for stop in day.stops), *blocks, day.return_leg])


def _minutes(plan: Plan, mode: str | None = None) -> int:
    return sum(leg.minutes for day in plan.days for leg in legs_on(day) if mode in (None, leg.mode))


def _outline(day: Day) -> object:
    """What is done, when, and how it is reached. Prices and reasons are no part of it."""
    stops = [(_identity(stop), stop.start, stop.end, stop.booked) for stop in day.stops]
    pauses = [(pause.kind, pause.start, pause.end) for pause in day.pauses]
    legs = [(leg.mode, leg.minutes) for leg in legs_on(day)]
    return day.date, day.start_at, day.end_at, stops, pauses, legs

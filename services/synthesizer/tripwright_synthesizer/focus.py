"""Which days an edit bears on. The search starts from those, and leaves the rest alone."""

from collections.abc import Iterator

from tripwright.contracts import wishes as w
from tripwright.contracts.edit import Edit, Move, SwapDays
from tripwright.contracts.plan import Plan
from tripwright_synthesizer.inputs import Inputs


def days_in_question(inputs: Inputs, previous: Plan) -> set[int]:
    """From 1. Where a change does not say which, it is all of them."""
    old, new = previous.request, inputs.request
    every = set(range(1, new.days + 1))
    same_trip = (old.dates, old.city_of_day) == (new.dates, new.city_of_day)
    if inputs.job.findings or not same_trip:
        return every
    before, now = ({wish.meaning: wish for wish in each.wishes} for each in (old, new))
    changed = [(before | now)[key] for key in before.keys() ^ now.keys()]
    days = {day for wish in changed for day in _days_of(wish, inputs, previous)}
    days |= set(_days_edited(inputs.job.edit or Edit()))
    days |= {frame.number for frame in inputs.frames if frame.is_upset}
    return every if None in days else every & days


def _days_of(wish: w.Wish, inputs: Inputs, previous: Plan) -> list[int | None]:
    day, place = getattr(wish, "day", None), inputs.find(getattr(wish, "name", None) or "")
    numbered = enumerate(previous.days, 1) if place else ()
    there = [n for n, old in numbered if place and place.id in (s.place_id for s in old.stops)]
    return [*there, day] if day or not there else [*there]


def _days_edited(edit: Edit) -> Iterator[int | None]:
    for each in (*edit.changes, *edit.aims):
        yield each.day
        if isinstance(each, Move):
            yield each.to_day or each.day
        elif isinstance(each, SwapDays):
            yield each.other

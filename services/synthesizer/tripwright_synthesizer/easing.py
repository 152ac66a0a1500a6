"""Requests a little easier than one that cannot be met, by taking wishes away or adding them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tripwright.contracts import wishes as w
from tripwright.contracts.note import Note
from tripwright.contracts.request import TripRequest
from tripwright.render.notes import note
from tripwright.render.wishes import wish_text
from tripwright_synthesizer.inputs import Inputs

# Who is going, where, and what for. Nobody is advised to give these up.
_GIVEN = (
    *(w.InCity, w.StartDate, w.TripLength, w.StayingAt, w.StartPlace, w.EndPlace),
    *(w.Party, w.Budget, w.OnDiet, w.LimitedWalking, w.Wheelchair, w.AtPace),
    *(w.MustSee, w.Booked, w.Avoid, w.Exclusion),
)
_WITH_OWN_ADVICE = (w.Transport, w.LongestWalk, w.DailyWalk, w.StartTime, w.EndTime)
# Each try is a whole search, so more limits of one kind than this are only tried together.
_MOST_TRIED_ALONE = 3

Easier = Iterator[tuple[Note, TripRequest]]


def easier_requests(inputs: Inputs, missing: Sequence[str]) -> Easier:
    """The smallest changes first. `missing` names the places that did not fit."""
    request, transport = inputs.request, inputs.constraints.transport

    def without(suggestion: Note, *kinds: type[w.BaseWish]) -> Easier:
        if wishes := [wish for wish in request.wishes if isinstance(wish, kinds)]:
            yield suggestion, request.without_wishes(wishes)

    if transport == "walk":
        yield note("instead.allow_transit"), request.with_wishes([w.Transport(transport="no_taxi")])
    if transport in ("walk", "no_taxi"):
        yield from without(note("instead.allow_taxis"), w.Transport)
    yield from without(note("instead.walk_further"), w.LongestWalk, w.DailyWalk)
    yield from _without_another_limit(request)
    yield from _without_a_meal(inputs) if inputs.owed else ()
    yield from without(note("instead.end_later"), w.EndTime)
    yield from without(note("instead.start_earlier"), w.StartTime)
    if request.days < w.MAX_DAYS and not request.onward:
        yield (
            note("instead.add_day_or_leave_out", names=missing)
            if missing
            else note("instead.add_day"),
            request.with_wishes([w.TripLength(days=request.days + 1)]),
        )


def _without_another_limit(request: TripRequest) -> Easier:
    """A new kind of limit is tried here, with no code of its own."""
    by_kind: dict[str, list[w.Wish]] = defaultdict(list)
    for wish in request.wishes:
        if wish.limit and not isinstance(wish, _GIVEN + _WITH_OWN_ADVICE):
            by_kind[wish.kind].append(wish)
    for wishes in by_kind.values():
        alone = [[wish] for wish in wishes] if 1 < len(wishes) <= _MOST_TRIED_ALONE else []
        for group in [*alone, wishes]:
            suggestion = note("instead.give_up", wishes=list(map(wish_text, group)))
            yield suggestion, request.without_wishes(group)


def _without_a_meal(inputs: Inputs) -> Easier:
    for meal in inputs.cities[0].meal_times:
        if any(meal in frame.meals for frame in inputs.frames):
            skipped = inputs.request.with_wishes([w.SkipMeal(meal=meal)])
            yield note("instead.skip_meal", meal=meal), skipped

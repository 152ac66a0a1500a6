"""The day does not zig-zag: no simple reordering that still works saves much travel."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from tripwright.contracts.audit import Finding
from tripwright.domain.hours import Window
from tripwright.render.notes import note
from tripwright_critic.rules.opening import start_times
from tripwright_critic.trip import Trip, TripDay, Visit

MAX_WASTED_MINUTES = 30
# A place that is best at one time of day is not moved further than this.
BEST_TIME_LEEWAY = 90
# The search is cubic in the stops, and a day with more than this has worse faults.
MAX_STOPS = 16


def no_zig_zag(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        if 3 <= len(day.visits) <= MAX_STOPS and (better := _better_order(trip, day)):
            saved, visits = better
            names = [visit.name for visit in visits]
            message = note("tiring.zig_zag", day=day.number, minutes=saved, names=names)
            yield day.fault("pace", message)


def _travel_minutes(trip: Trip, day: TripDay) -> list[list[int]]:
    """From each stop to each other. The day's start and end come last."""
    points = [*(visit.point for visit in day.visits), day.shown.start_at, day.shown.end_at]
    count, travel = len(day.visits), [[0] * len(points) for _ in points]
    for a, b in combinations(range(len(points)), 2):
        # An estimate is the same both ways.
        travel[a][b] = travel[b][a] = trip.usual_minutes(day, points[a], points[b])
    # What looks like a detour on the map may be a quick ride.
    for (a, b), hop in zip(pairwise([count, *range(count), count + 1]), day.hops, strict=False):
        if hop.leg and hop.leg.basis != "distance":
            travel[a][b] = min(travel[a][b], hop.minutes)
    return travel


def _better_order(trip: Trip, day: TripDay) -> tuple[int, list[Visit]] | None:
    visits, count, travel = day.visits, len(day.visits), _travel_minutes(trip, day)

    def legs(order: Sequence[int]) -> list[int]:
        return [travel[a][b] for a, b in pairwise([count, *order, count + 1])]

    now = sum(legs(range(count)))
    savings = ((now - sum(legs(order)), order) for order in _reorderings(count))
    for saved, order in sorted((s for s in savings if s[0] > MAX_WASTED_MINUTES), reverse=True):
        reordered = [visits[index] for index in order]
        if _can_be_timed(trip, day, reordered, legs(order)):
            return saved, reordered
    return None


def _reorderings(count: int) -> Iterator[list[int]]:
    """Each way to reverse a run of stops, move one stop, or swap two."""
    order = list(range(count))
    for first, last in combinations(order, 2):
        run = order[first : last + 1]
        swapped = [run[-1], *run[1:-1], run[0]]
        for changed in (run[::-1], run[1:] + run[:1], run[-1:] + run[:-1], swapped):
            yield order[:first] + changed + order[last + 1 :]


def _can_be_timed(trip: Trip, day: TripDay, visits: list[Visit], legs: list[int]) -> bool:
    # The party's rest has to go somewhere, so it stays after the stop that it follows now.
    rests = {start: end - start for start, end in day.pauses} if trip.pace.needs_rest else {}
    clock = day.limits.start - trip.pace.slack
    for visit, minutes in zip(visits, legs, strict=False):
        arrives = clock + trip.pace.slack + minutes
        starts = (max(arrives, a) for a, b in _starts(trip, day, visit) if max(arrives, a) <= b)
        if (start := next(starts, None)) is None:
            return False
        clock = start + visit.end - visit.start + rests.get(visit.end, 0)
    return clock + legs[-1] <= day.limits.end


def _starts(trip: Trip, day: TripDay, visit: Visit) -> list[Window]:
    if visit.booked:
        return [(visit.start, visit.start)]
    first, last = day.limits.start, day.limits.end
    if visit.stop.meal:
        first, last = day.limits.meals.get(visit.stop.meal, (visit.start, visit.start))
    if visit.place is None:
        return [(first, last)]
    if visit.place.best_time and not visit.stop.meal:
        first, last = visit.start - BEST_TIME_LEEWAY, visit.start + BEST_TIME_LEEWAY
    return [(max(a, first), min(b, last)) for a, b in start_times(trip, day, visit.place)]

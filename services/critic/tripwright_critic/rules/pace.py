"""The day is within what the party can enjoy.

Each need is checked against its own limits. A finding quotes the strictest of the party's limits,
so that a fault against several needs is reported once.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from tripwright.contracts.audit import Finding
from tripwright.contracts.wishes import AtPace, DailyWalk, LongestWalk
from tripwright.domain.pace import MAX_IDLE_MINUTES, REST_MINUTES, Pace
from tripwright.render.notes import note
from tripwright_critic.trip import DROP, Trip, TripDay

LONG_DAY_MINUTES = 6 * 60


def at_tempo(trip: Trip, wish: AtPace) -> Iterator[Finding]:
    """One day's own tempo sets its sights, and the whole trip's sets the walking."""
    pace = trip.limits.tempos[wish.pace]
    yield from _few_sights(trip.days_under(wish), pace)
    if wish.day is None and wish.pace == trip.limits.tempo:
        yield from _easy_walks(trip, pace)


def within(trip: Trip, pace: Pace) -> Iterator[Finding]:
    yield from _few_sights(trip.days, pace)
    yield from _easy_walks(trip, pace)
    if pace.avoids_strenuous:
        yield from _nothing_strenuous(trip)
    if pace.needs_rest:
        yield from _has_a_rest(trip)


def _few_sights(days: Iterable[TripDay], pace: Pace) -> Iterator[Finding]:
    for day in days:
        visits, strictest = [visit for visit, _ in day.sights], day.limits.pace
        if all(visit.named for visit in visits):
            continue
        if len(visits) > pace.max_sights:
            figures = {"count": len(visits), "limit": strictest.max_sights}
            yield day.fault("pace", note("tiring.sights", day=day.number, **figures))
        if (minutes := sum(visit.end - visit.start for visit in visits)) > pace.max_sight_minutes:
            figures = {"minutes": minutes, "limit": strictest.max_sight_minutes}
            yield day.fault("pace", note("tiring.sightseeing", day=day.number, **figures))


def _easy_walks(trip: Trip, pace: Pace) -> Iterator[Finding]:
    """A figure of the traveller's own overrules the usual one, up or down."""
    if not trip.limits.last(LongestWalk):
        yield from short_walks(trip, pace.max_walk_leg)
    if not trip.limits.last(DailyWalk):
        yield from little_walking(trip, pace.max_walk_day)


def short_walks(trip: Trip, most: int) -> Iterator[Finding]:
    for day in trip.days:
        for hop, leg, _ in day.legs:
            if leg.mode == "walk" and leg.minutes > most:
                figures = {"minutes": leg.minutes, "limit": trip.pace.max_walk_leg}
                yield day.hop_fault(hop, "pace", note("tiring.walk", name=hop.name, **figures))


def little_walking(trip: Trip, most: int) -> Iterator[Finding]:
    for day in trip.days:
        if (minutes := walking_minutes(day)) > most:
            figures = {"minutes": minutes, "limit": trip.pace.max_walk_day}
            yield day.fault("pace", note("tiring.walking", day=day.number, **figures))


def walking_minutes(day: TripDay) -> int:
    # A quick ride cannot hold more walking than its whole length.
    return sum(
        leg.minutes if leg.mode == "walk" else min(way.walk_minutes, leg.minutes)
        for _, leg, way in day.legs
    )


def _nothing_strenuous(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        if place.strenuous and not visit.named:
            yield visit.fault("pace", note("doubt.strenuous", name=place.name), DROP)


def _has_a_rest(trip: Trip) -> Iterator[Finding]:
    for day in (each for each in trip.days if each.visits):
        first, last = day.visits[0].start, day.visits[-1].end
        rested = any(
            end - start >= REST_MINUTES and first <= start < last for start, end in day.pauses
        )
        if last - first >= LONG_DAY_MINUTES and not rested:
            yield day.fault("pace", note("tiring.no_rest", day=day.number))


def no_unstated_wait(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        for before, visit in pairwise(day.visits):
            stated = sum(
                end - start for start, end in day.pauses if before.end <= start < visit.start
            )
            wait = visit.start - before.end - visit.leg_minutes - trip.pace.slack - stated
            if wait > MAX_IDLE_MINUTES:
                yield visit.fault("pace", note("tiring.wait", minutes=wait, name=visit.name))

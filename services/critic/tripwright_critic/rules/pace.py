"""The day is within what the party can enjoy."""

from collections.abc import Iterator
from itertools import pairwise

from tripwright.contracts.audit import Finding
from tripwright.domain.pace import MAX_IDLE_MINUTES, REST_MINUTES
from tripwright.travel.distance import TRANSIT_WALK_MINUTES
from tripwright_critic.trip import DROP, Outing, Trip

LONG_DAY_MINUTES = 6 * 60


def sightseeing_minutes(outing: Outing) -> int:
    return sum(visit.end - visit.start for visit, _ in outing.sights)


def walking_minutes(outing: Outing) -> int:
    legs = [hop.leg for hop in outing.hops if hop.leg]
    on_foot = sum(leg.minutes for leg in legs if leg.mode == "walk")
    return on_foot + TRANSIT_WALK_MINUTES * sum(leg.mode == "transit" for leg in legs)


def not_too_many_sights(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        frame = outing.frame
        if all(visit.named for visit, _ in outing.sights):
            continue
        day = f"Day {outing.number} has"
        if (count := len(outing.sights)) > frame.max_sights:
            yield outing.fault("pace", f"{day} {count} sights; {frame.max_sights} is plenty.")
        if (minutes := sightseeing_minutes(outing)) > frame.max_sight_minutes:
            message = f"{day} {minutes} minutes of sights; {frame.max_sight_minutes} is plenty."
            yield outing.fault("pace", message)


def not_too_much_walking(trip: Trip) -> Iterator[Finding]:
    pace = trip.pace
    for outing in trip.outings:
        for hop in outing.hops:
            if hop.leg and hop.leg.mode == "walk" and hop.minutes > pace.max_walk_leg:
                yield outing.hop_fault(
                    hop,
                    "pace",
                    f"The walk to {hop.name} takes {hop.minutes} minutes; "
                    f"the limit is {pace.max_walk_leg}.",
                )
        if (minutes := walking_minutes(outing)) > pace.max_walk_day:
            yield outing.fault(
                "pace",
                f"Day {outing.number} has {minutes} minutes on foot between stops; "
                f"the limit is {pace.max_walk_day}.",
            )


def nothing_strenuous(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        if trip.pace.avoids_strenuous and place.strenuous and not visit.named:
            message = f"{place.name} has long climbs, many steps or rough ground."
            yield visit.fault("pace", message, DROP)


def no_unstated_wait(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for (before, visit), hop in zip(pairwise(outing.visits), outing.hops[1:], strict=False):
            stated = sum(
                end - start for start, end in outing.pauses if before.end <= start < visit.start
            )
            wait = visit.start - before.end - hop.minutes - trip.pace.slack - stated
            if wait > MAX_IDLE_MINUTES:
                message = f"There are {wait} minutes with nothing to do before {visit.name}."
                yield visit.fault("pace", message)


def has_a_rest(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        if not (trip.pace.needs_rest and outing.visits):
            continue
        first, last = outing.visits[0].start, outing.visits[-1].end
        rested = any(
            end - start >= REST_MINUTES and first <= start < last for start, end in outing.pauses
        )
        if last - first >= LONG_DAY_MINUTES and not rested:
            yield outing.fault("pace", f"Day {outing.number} is long, and has no rest.")

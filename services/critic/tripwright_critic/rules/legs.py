"""There is time to get between the stops, within the day's frame."""

from collections.abc import Iterator
from itertools import pairwise

from tripwright.contracts.audit import Finding
from tripwright.domain.clock import hhmm
from tripwright.domain.geography import distance_km
from tripwright.travel.distance import DETOUR, leg_minutes
from tripwright_critic.trip import SAME_SPOT_KM, Outing, Trip, span
from tripwright_critic.wording import BY_MODE, times


def right_ends(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        frame, day = outing.frame, outing.day
        for verb, name, shown in (
            ("start", frame.start_at, day.start_at),
            ("end", frame.end_at, day.end_at),
        ):
            if name is None:
                continue
            if spot := outing.atlas.locate(name):
                if shown is None or distance_km(shown, spot) > SAME_SPOT_KM:
                    yield outing.fault("legs", f"Day {outing.number} must {verb} at {spot.name}.")
            elif not (
                shown
                or trip.declared_missing(name)
                # One hotel is in only one of a trip's cities.
                or any(atlas.locate(name) for atlas in trip.atlases)
            ):
                yield outing.fault(
                    "legs", f"Day {outing.number} does not {verb} at {name}, nor say why not."
                )


def timed_truly(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for hop in outing.hops:
            if hop.origin is None:
                continue
            if hop.leg is None:
                if outing.visits:
                    yield outing.hop_fault(hop, "legs", f"There is no way given to {hop.name}.")
                continue
            # A real street can beat the estimate, but never the straight line.
            routed = hop.leg.routed and hop.leg.mode == "walk"
            km = hop.km / DETOUR if routed else hop.km
            needed = leg_minutes(hop.leg.mode, km, trip.pace.walk_kmh) - routed
            if hop.minutes < needed:
                yield outing.hop_fault(
                    hop,
                    "legs",
                    f"The {hop.km:.1f} km to {hop.name} take at least {needed} minutes "
                    f"{BY_MODE[hop.leg.mode]}, not {hop.minutes}.",
                )


def fit_their_gaps(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        for (before, visit), hop in zip(pairwise(outing.visits), outing.hops[1:], strict=False):
            needed = hop.minutes + trip.pace.slack
            if visit.start - before.end < needed:
                yield visit.fault(
                    "legs",
                    f"{before.name} ends at {hhmm(before.end)} and {visit.name} starts at "
                    f"{hhmm(visit.start)}, but the way needs {needed} minutes with time to spare.",
                )
        for visit, hop in zip(outing.visits, outing.hops, strict=False):
            for start, end in outing.pauses:
                if start < visit.end and end > visit.start - hop.minutes:
                    yield visit.fault(
                        "legs",
                        f"The pause at {times([(start, end)])} runs into {visit.name} "
                        "or the way there.",
                    )


def within_the_day(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        frame = outing.frame
        journeys = [span(p.start, p.end) for p in outing.day.pauses if p.kind == "journey"]
        if frame.journey and frame.journey[0] < frame.journey[1] and frame.journey not in journeys:
            yield outing.fault(
                "legs", f"The journey to {outing.city.name} needs {times([frame.journey])}."
            )
        if outing.visits:
            yield from too_early(outing)
            yield from too_late(outing)


def too_early(outing: Outing) -> Iterator[Finding]:
    leaves, earliest = outing.visits[0].start - outing.hops[0].minutes, outing.frame.start
    if leaves < earliest:
        message = (
            f"Day {outing.number} sets off at {hhmm(leaves)}, and cannot before {hhmm(earliest)}."
        )
        yield outing.fault("legs", message)


def too_late(outing: Outing) -> Iterator[Finding]:
    frame, way_back = outing.frame, outing.day.return_leg
    last = max([outing.visits[-1].end, *(end for _, end in outing.pauses)])
    if (back := last + (way_back.minutes if way_back else 0)) > frame.end:
        reason = f" to catch the {frame.departure}" if frame.departure else ""
        message = (
            f"Day {outing.number} ends at {hhmm(back)}, and must by {hhmm(frame.end)}{reason}."
        )
        yield outing.fault("legs", message)

"""The legs and the days of a timetable that even someone who hurries could not keep to."""

from collections.abc import Sequence

from tripwright.contracts.base import Point
from tripwright.contracts.note import Note
from tripwright.contracts.places import City
from tripwright.contracts.travel import Mode
from tripwright.domain.geography import distance_km
from tripwright.render.notes import note
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.checking.activity import Activity, StatedWay
from tripwright_critic.checking.missing_times import BRISK_KMH, DayTimes, quickest
from tripwright_critic.trip import ROUNDING_MINUTES, Findings, TripDay, as_judgement

# Travel times are estimates, so only a leg that is short by more than this is impossible.
GRACE_MINUTES = 10
NEXT_TOWN_KM = 50
_TIGHT = "timetable.tight"
_OPEN_TO: dict[str | None, set[Mode]] = {"walk": set(), "no_taxi": {"transit"}}


def impossible_legs(day: TripDay, activities: Sequence[Activity]) -> Findings:
    """One that is only tight is a judgement."""
    times = DayTimes(activities, day.city, day.shown.date)
    travel = TravelTable(day.city, BRISK_KMH)
    allowed = _OPEN_TO.get(day.trip_limits.transport, {"transit", "taxi"})
    run: list[Activity] = []
    """Those in a row of which each holds the next one up."""
    origin: Activity | None = None
    began = free_from = spare = 0
    for activity in (e for e in activities if (e.is_stop or e.point) and not e.in_passing):
        before = run[-1] if run else None
        if before and before.said_end is None:
            free_from = max(free_from, activity.way.leaves or 0)
        latest = min(
            times.starts[activity][-1][1], max(activity.latest, times.starts[activity][0][0])
        )
        gap, needed, far = latest - free_from, 0, None
        there = _position(activity, day.city)
        if origin and there and (here := _position(origin, day.city)):
            said = activity.way if origin is before else StatedWay()
            way = quickest(travel, here, there, {"walk", *(said.modes or allowed)})
            needed = way.minutes
            if not (origin.elsewhere or activity.elsewhere):
                far = _too_far(origin, activity, way, gap + spare, said)
        arrives = free_from + max(needed - spare, 0)
        if before and _is_overfull(run, activity, arrives - latest):
            yield from _overfull(day, run, activity, began, arrives)
        elif before and (worst := _worst(before, activity, gap, far)):
            finding = activity.fault("legs", worst, day.number)
            if worst.code != _TIGHT or activity.said_start is not None:
                yield as_judgement(finding) if worst.code == _TIGHT else finding
        begins = next((max(a, arrives) for a, b in times.starts[activity] if arrives <= b), latest)
        if begins > arrives or activity.said_start is not None or not run:
            run, began = [], begins
        run.append(activity)
        # Time before a meal with no address can be spent on the way to the stop after it.
        spare = 0 if there else spare + max(begins - free_from, 0)
        origin = activity if there else origin
        free_from = activity.said_end or begins + activity.least_minutes


def _position(activity: Activity, city: City) -> Point | None:
    """A sight in the next town could be gone to, and then the rest of the day would suffer."""
    town = activity.elsewhere
    if town and town.lat is not None and town.lon is not None and activity.said_start is None:
        there = Point(lat=town.lat, lon=town.lon)
        return there if distance_km(city, there) <= NEXT_TOWN_KM else None
    return activity.point


def _is_overfull(run: Sequence[Activity], activity: Activity, late: int) -> bool:
    return len(run) > 1 and run[-1].said_end is None and late > GRACE_MINUTES


def _overfull(
    day: TripDay, run: list[Activity], last: Activity, began: int, arrives: int
) -> Findings:
    names = [each.name for each in run if each.is_stop]
    message = note(
        "timetable.overfull",
        day=day.number,
        names=names,
        start=began,
        name=last.name,
        arrives=arrives,
    )
    yield last.fault("legs", message, day.number)


def _too_far(
    origin: Activity, target: Activity, way: Way, gap: int, said: StatedWay
) -> Note | None:
    facts = {"origin": origin.name, "name": target.name, "km": way.km, "mode": way.mode}
    facts |= {"minutes": way.minutes, "gap": max(gap, 0)}
    # A district is wide, and its nearer edge may do.
    grace = max(GRACE_MINUTES, way.minutes // 4) + GRACE_MINUTES * (
        not (origin.place and target.place)
    )
    if way.minutes - gap > grace:
        return note("timetable.too_far", **facts)
    # People give a train's own minutes, without the walk and the wait.
    grace += GRACE_MINUTES * (said.modes not in ({"walk"}, {"taxi"}))
    if said.minutes is not None and way.minutes - said.minutes > grace:
        return note("timetable.understated", stated=said.minutes, **facts)
    return note("timetable.tight", **facts) if way.minutes > gap else None


def _worst(before: Activity, activity: Activity, gap: int, far: Note | None) -> Note | None:
    name, stated = activity.name, activity.way.minutes or 0
    both_timed = before.said_start is not None and activity.said_start is not None
    is_firm = before.said_end or (
        both_timed
        and (activity.latest <= before.earliest or (before.length and -gap > GRACE_MINUTES))
    )
    if gap < 0 and is_firm and activity.said_start is not None:
        return note("timetable.overlap", name=name, start=activity.said_start, before=before.name)
    if (
        stated > max(gap, 0) + ROUNDING_MINUTES
        and before.said_end
        and (far is None or far.code == _TIGHT)
    ):
        return note("timetable.no_time", name=name, stated=stated, gap=max(gap, 0))
    return far

"""Whether someone who hurries could keep a day's times."""

from collections.abc import Iterator, Sequence

from tripwright.contracts.audit import Finding
from tripwright.contracts.note import Note
from tripwright.contracts.travel import Mode
from tripwright.render.notes import note
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.checking.activities import Activity, StatedWay
from tripwright_critic.checking.missing_times import BRISK_KMH, least_minutes, quickest
from tripwright_critic.trip import TripDay, as_judgement

# Travel times are estimates, so only a leg that is short by more than this is impossible.
GRACE_MINUTES = 10
_TIGHT = "timetable.tight"
_OPEN_TO: dict[str | None, set[Mode]] = {"walk": set(), "no_taxi": {"transit"}}


def impossible_legs(
    activities: Sequence[Activity], day: TripDay, transport: str | None
) -> Iterator[Finding]:
    """A leg that is only tight is yielded as a judgement."""
    travel = TravelTable(day.city, BRISK_KMH)
    allowed = _OPEN_TO.get(transport, {"transit", "taxi"})
    before: Activity | None = None
    origin: Activity | None = None
    free_from = spare = 0
    for activity in (each for each in activities if each.is_stop or each.point):
        if before and before.firm_end is None:
            free_from = max(free_from, activity.way.leaves or 0)
        gap, needed, far = activity.latest - free_from, 0, None
        if origin and origin.point and activity.point:
            said = activity.way if origin is before else StatedWay()
            way = quickest(travel, origin.point, activity.point, {"walk", *(said.modes or allowed)})
            needed, far = way.minutes, _too_far(origin, activity, way, gap + spare, said)
        if fault := _worst(before, activity, gap, far) if before else None:
            finding = activity.fault("legs", fault, day.number)
            yield as_judgement(finding) if fault.code == _TIGHT else finding
        begins = min(max(activity.earliest, free_from + max(needed - spare, 0)), activity.latest)
        # Time before a meal with no address can be spent on the way to the stop after it.
        spare = 0 if activity.point else spare + max(begins - free_from, 0)
        before, origin = activity, activity if activity.point else origin
        free_from = activity.firm_end or begins + least_minutes(activity)


def _too_far(
    origin: Activity, target: Activity, way: Way, gap: int, said: StatedWay
) -> Note | None:
    facts = {"origin": origin.name, "name": target.name, "km": way.km, "mode": way.mode}
    facts |= {"minutes": way.minutes, "gap": max(gap, 0)}
    grace = max(GRACE_MINUTES, way.minutes // 4)
    if way.minutes - gap > grace:
        return note("timetable.too_far", **facts)
    # People give a train's own minutes, without the walk and the wait.
    grace += GRACE_MINUTES * (said.modes not in ({"walk"}, {"taxi"}))
    if said.minutes is not None and way.minutes - said.minutes > grace:
        return note("timetable.understated", stated=said.minutes, **facts)
    return note("timetable.tight", **facts) if way.minutes > gap else None


def _worst(before: Activity, activity: Activity, gap: int, far: Note | None) -> Note | None:
    name, stated = activity.name, activity.way.minutes or 0
    if gap < 0 and (before.firm_end or activity.latest <= before.earliest):
        return note("timetable.overlap", name=name, start=activity.latest, before=before.name)
    if stated > max(gap, 0) and (far is None or far.code == _TIGHT):
        return note("timetable.no_time", name=name, stated=stated, gap=max(gap, 0))
    return far

"""The legs and the days of a timetable that even someone who hurries could not keep to."""

import math
from collections.abc import Sequence

from tripwright.contracts.base import Point
from tripwright.contracts.note import Note
from tripwright.contracts.places import City, Landmark
from tripwright.contracts.travel import Mode
from tripwright.domain.geography import distance_km
from tripwright.domain.tolerances import BETWEEN_CITIES_KM
from tripwright.render.notes import note
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.checking.activity import Activity, StatedWay
from tripwright_critic.checking.missing_times import BRISK_KMH, DayTimes, quickest
from tripwright_critic.rules.legs import TOP_KMH
from tripwright_critic.trip import ROUNDING_MINUTES, Findings, TripDay, as_judgement

# Travel times are estimates, so only a leg that is short by more than this is impossible.
GRACE_MINUTES = 10
NEXT_TOWN_KM = 50
_SEVERAL = 4
_TIGHT = "timetable.tight"
_OPEN_TO: dict[str | None, set[Mode]] = {"walk": set(), "no_taxi": {"transit"}}


def impossible_legs(day: TripDay, activities: Sequence[Activity]) -> Findings:
    """One that is only tight is a judgement."""
    hurry = _Hurry(day, DayTimes(activities, day.city, day.shown.date))
    for activity in (e for e in activities if (e.is_stop or e.point) and not e.in_passing):
        if message := hurry.reach(activity):
            finding = activity.fault("legs", message, day.number)
            yield as_judgement(finding) if message.code == _TIGHT else finding


class _Hurry:
    """Goes through a day as soon and as quickly as its words and its doors allow."""

    def __init__(self, day: TripDay, times: DayTimes) -> None:
        self._day, self._times, self._travel = day, times, TravelTable(day.city, BRISK_KMH)
        self._allowed = _OPEN_TO.get(day.trip_limits.transport, {"transit", "taxi"})
        self._run: list[Activity] = []
        """Those in a row of which each holds the next one up."""
        self._origin: tuple[Activity, Point] | None = None
        self._began = self._free = 0
        self._spare = 0
        """Time before a meal with no address, which can be spent on the way to the next stop."""
        self._is_overfull = False

    def reach(self, activity: Activity) -> Note | None:
        """Moves on to the activity, and says what is wrong with getting there."""
        before, starts = self._run[-1] if self._run else None, self._times.starts[activity]
        if before and before.said_end is None:
            self._free = max(self._free, activity.way.leaves or 0)
        latest = min(starts[-1][1], max(activity.latest, starts[0][0]))
        gap, there = latest - self._free, _position(activity, self._day.city)
        minutes, far = self._leg(activity, there, gap + self._spare)
        arrives = self._free + max(minutes - self._spare, 0)
        message = _worst(before, activity, gap, far) if before else None
        is_a_run = activity.is_one_of_many or sum(bool(each.place) for each in self._run) > 1
        if is_a_run and before and before.said_end is None:
            # Several visits at half their length have been given more than the grace already.
            is_late = arrives - latest > GRACE_MINUTES * (len(self._run) < _SEVERAL)
            message = self._overfull(activity, arrives) if is_late else message
        begins = next((max(first, arrives) for first, last in starts if arrives <= last), latest)
        if begins > arrives or activity.said_start is not None or not before:
            self._run, self._began, self._is_overfull = [], begins, False
        self._run.append(activity)
        self._spare = 0 if there else self._spare + max(begins - self._free, 0)
        self._origin = (activity, there) if there else self._origin
        self._free = activity.said_end or begins + activity.least_minutes
        return message

    def _leg(self, activity: Activity, there: Point | None, gap: int) -> tuple[int, Note | None]:
        if not (self._origin and there):
            return 0, None
        origin, here = self._origin
        said = activity.way if origin is self._run[-1] else StatedWay()
        way = quickest(self._travel, here, there, {"walk", *(said.modes or self._allowed)})
        if self._day.is_away and way.km > BETWEEN_CITIES_KM:
            # Our estimates know nothing of the trains between cities.
            way = way.timed(math.ceil(distance_km(here, there) / TOP_KMH * 60), way.basis)
        is_local = not (origin.elsewhere or activity.elsewhere)
        return way.minutes, _too_far(origin, activity, way, gap, said) if is_local else None

    def _overfull(self, activity: Activity, arrives: int) -> Note | None:
        """Said once for a run, though each stop after that one is late too."""
        was_said, self._is_overfull = self._is_overfull, True
        names = [each.name for each in self._run if each.is_stop]
        facts = {"names": names, "start": self._began, "name": activity.name, "arrives": arrives}
        return None if was_said else note("timetable.overfull", **facts)


def _position(activity: Activity, city: City) -> Point | None:
    """A sight in the next town could be gone to, and then the rest of the day would suffer."""
    town = activity.elsewhere
    if town and town.lat is not None and town.lon is not None and activity.said_start is None:
        there = Point(lat=town.lat, lon=town.lon)
        return there if distance_km(city, there) <= NEXT_TOWN_KM else None
    return activity.point


def _too_far(
    origin: Activity, target: Activity, way: Way, gap: int, said: StatedWay
) -> Note | None:
    facts = {"origin": origin.name, "name": target.name, "km": way.km, "mode": way.mode}
    facts |= {"minutes": way.minutes, "gap": max(gap, 0)}
    # A district is wide, and its nearer edge may do.
    is_wide = isinstance(origin.point, Landmark) or isinstance(target.point, Landmark)
    grace = max(GRACE_MINUTES, way.minutes // 4) + GRACE_MINUTES * is_wide
    if way.minutes - gap > grace:
        return note("timetable.too_far", **facts)
    # People give a train's own minutes, without the walk and the wait.
    grace += GRACE_MINUTES * (said.modes not in ({"walk"}, {"taxi"}))
    if said.minutes is not None and way.minutes - said.minutes > grace:
        return note("timetable.understated", stated=said.minutes, **facts)
    is_tight = way.minutes > gap and target.said_start is not None
    return note(_TIGHT, **facts) if is_tight else None


def _worst(before: Activity, activity: Activity, gap: int, far: Note | None) -> Note | None:
    name, stated = activity.name, activity.way.minutes or 0
    if gap < 0 and activity.said_start is not None and _is_firm(before, activity, gap):
        return note("timetable.overlap", name=name, start=activity.said_start, before=before.name)
    is_short = stated > max(gap, 0) + ROUNDING_MINUTES and before.said_end
    if is_short and (far is None or far.code == _TIGHT):
        return note("timetable.no_time", name=name, stated=stated, gap=max(gap, 0))
    return far


def _is_firm(before: Activity, activity: Activity, gap: int) -> bool:
    """Whether the itinerary's own figures, and not our idea of a visit, make the two overlap."""
    if before.said_end or before.said_start is None:
        return bool(before.said_end)
    return activity.latest <= before.earliest or bool(before.length and -gap > GRACE_MINUTES)

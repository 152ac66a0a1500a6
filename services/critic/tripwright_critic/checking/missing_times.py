"""Times for a timetable's stops. Where it gives none, they are the kindest that it allows."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from tripwright.contracts.base import Point
from tripwright.contracts.places import City, Meal
from tripwright.contracts.travel import Mode
from tripwright.domain.hours import Window, open_windows
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.checking.activity import GLANCE_MINUTES, WHOLE_DAY, Activity

BRISK_KMH = 5
_ROUND_TO = 5


def quickest(travel: TravelTable, origin: Point, target: Point, modes: Iterable[Mode]) -> Way:
    ways = (travel.way(origin, target, mode) for mode in sorted(modes))
    return min(ways, key=lambda way: way.minutes)


class DayTimes:
    """When each activity may start, by the stated times around it and by its doors."""

    def __init__(self, activities: Sequence[Activity], city: City, date: dt.date) -> None:
        self._activities, self._date = activities, date
        self._travel = TravelTable(city, BRISK_KMH)
        self.bounds = _between_stated_times(activities)
        self.starts = {each: self._while_open(each) or [self.bounds[each]] for each in activities}
        """The stretches in which it could begin. Where its doors allow none, its bounds."""

    def set(self, timed_meals: dict[Meal, int]) -> None:
        """Gives each its usual length, as far as that leaves room for those that follow."""
        activities = self._activities
        pairs = list(zip_longest(activities, activities[1:]))
        last_starts, limit = {}, WHOLE_DAY.latest * 2
        for activity, following in reversed(pairs):
            room = limit - activity.least_minutes - self._between(activity, following)
            last_starts[activity] = limit = min(self.starts[activity][-1][1], room)
        free = soonest = 0
        for activity, following in pairs:
            usual = timed_meals.get(activity.meal) if activity.meal else None
            wished = max(usual or activity.usual, free)
            if activity.said_start is not None:
                wished = max(activity.said_start, soonest)
            else:
                wished = max(min(wished + -wished % _ROUND_TO, last_starts[activity]), soonest)
            options = (min(max(wished, a), b) for a, b in self.starts[activity])
            activity.start = min(options, key=lambda start: abs(start - wished))
            way = self._between(activity, following)
            free = (activity.said_end or activity.start + activity.usual_minutes) + way
            soonest = (activity.said_end or activity.start + activity.least_minutes) + way
        for activity, following in reversed(pairs):
            # A day that is too full is still shown in its order.
            if following and activity.said_start is None and following.start < activity.start:
                activity.start = max(following.start, self.starts[activity][0][0])
        for activity, following in pairs:
            activity.end = activity.said_end or self._end(activity, following)

    def _end(self, activity: Activity, following: Activity | None) -> int:
        start, usual = activity.start, activity.usual_minutes
        limits = [start + usual, activity.over_by]
        if following:
            sets_off = following.start - self._between(activity, following)
            limits.append(following.way.leaves or sets_off)
        end = max(min(limits), start + min(GLANCE_MINUTES, usual))
        if activity.length and activity.said_start is not None:
            return max(end, start + activity.length)
        return min(
            [end, *(shuts for opens, shuts in self._hours(activity) if opens <= start < shuts)]
        )

    def _hours(self, activity: Activity) -> tuple[Window, ...]:
        if activity.place is None or activity.outside:
            return ()
        return open_windows(activity.place.hours.value, self._travel.city, self._date)

    def _while_open(self, activity: Activity) -> list[Window]:
        if activity.place is None or activity.place.hours.advisory:
            return []
        first, last = self.bounds[activity]
        last, hours = last + activity.waits, self._hours(activity)
        # A visit that closing time cuts short is still no closed door.
        for minutes in (activity.least_minutes, GLANCE_MINUTES):
            needed = max(minutes, GLANCE_MINUTES, activity.place.hours.last_entry)
            spans = [(max(opens, first), min(shuts - needed, last)) for opens, shuts in hours]
            if spans := [(a, b) for a, b in spans if a <= b]:
                break
        return spans

    def _between(self, a: Activity, b: Activity | None) -> int:
        if not (a.point and b and b.point):
            return 0
        return quickest(self._travel, a.point, b.point, ("walk", "transit")).minutes


def _between_stated_times(activities: Sequence[Activity]) -> dict[Activity, Window]:
    """One with no time of its own comes after those written above it, and before those below."""
    firsts, floor = {}, 0
    for each in activities:
        is_timed = each.said_start is not None
        firsts[each] = each.earliest if is_timed else min(max(each.earliest, floor), each.latest)
        if not each.in_passing:
            floor = max(firsts[each], 0 if is_timed else floor)
    bounds, ceiling = {}, WHOLE_DAY.latest * 2
    for each in reversed(activities):
        last = each.latest if each.said_start is not None else min(each.latest, ceiling)
        bounds[each] = firsts[each], max(last, firsts[each])
        ceiling = each.latest if each.said_start is not None else ceiling
    return bounds

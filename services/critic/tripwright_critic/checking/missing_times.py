"""Times for a timetable's stops. Where it gives none, they are the kindest that it allows."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from tripwright.contracts.base import Point
from tripwright.contracts.places import Meal
from tripwright.contracts.travel import Mode
from tripwright.domain.hours import Window, open_windows
from tripwright.travel.table import TravelTable, Way
from tripwright_critic.checking.activities import GLANCE_MINUTES, Activity, DayActivities
from tripwright_critic.checking.outline import WHOLE_DAY, Slot

BRISK_KMH = 5
BETWEEN_SLOTS_MINUTES = 15


def quickest(travel: TravelTable, origin: Point, target: Point, modes: Iterable[Mode]) -> Way:
    ways = (travel.way(origin, target, mode) for mode in sorted(modes))
    return min(ways, key=lambda way: way.minutes)


def set_times(day: DayActivities, date: dt.date, timed_meals: dict[Meal, int]) -> None:
    times, clock = _Timer(TravelTable(day.guide.city, BRISK_KMH), date, timed_meals), 0
    for index, (slot, activities) in enumerate(day.slots):
        later = (other.start for other, _ in day.slots[index + 1 :] if other.start is not None)
        clock = times.set_starts(slot, activities, clock, next(later, None))
    for activity, following in zip_longest(day.all, day.all[1:]):
        activity.end = activity.firm_end or times.end_of(activity, following)


@dataclass(frozen=True)
class _Timer:
    travel: TravelTable
    date: dt.date
    timed_meals: dict[Meal, int]

    def set_starts(
        self, slot: Slot, activities: list[Activity], clock: int, next_start: int | None
    ) -> int:
        """Spreads the activities over their slot, and gives when the next slot may begin."""
        first, last = _bounds(slot, next_start)
        if slot.start is None and activities[0].meal and activities[1:]:
            last = WHOLE_DAY.latest  # The list goes on after the meal.
        begins = first if slot.start is not None else min(max(slot.period.usual, clock), last)
        steps = [
            activity.usual_minutes + self._between(activity, following)
            for activity, following in zip_longest(activities, activities[1:])
        ]
        squeeze = min(1, (last - begins) / sum(steps)) if any(steps) else 1
        for activity, step in zip(activities, steps, strict=True):
            timed = slot.start is not None and activity is activities[0]
            activity.earliest = first
            activity.latest = first if timed else max(first, last - activity.least_minutes)
            if activity.meal in self.timed_meals:
                begins = max(self.timed_meals[activity.meal], first)
            wished = min(begins, activity.latest)
            activity.start = _while_open(activity, wished, self._hours(activity))
            begins = activity.start + round(step * squeeze)
        activities[-1].firm_end = slot.end
        return begins + BETWEEN_SLOTS_MINUTES

    def end_of(self, activity: Activity, following: Activity | None) -> int:
        start, usual = activity.start, activity.usual_minutes
        limits = [start + usual]
        if following:
            sets_off = following.start - self._between(activity, following)
            limits.append(following.way.leaves or sets_off)
        if not activity.length:
            limits += [closes for opens, closes in self._hours(activity) if opens <= start < closes]
        return max(min(limits), start + min(GLANCE_MINUTES, usual))

    def _hours(self, activity: Activity) -> tuple[Window, ...]:
        place = activity.place
        return open_windows(place.hours.value, self.travel.city, self.date) if place else ()

    def _between(self, a: Activity, b: Activity | None) -> int:
        if not (a.point and b and b.point):
            return 0
        return quickest(self.travel, a.point, b.point, ("walk", "transit")).minutes


def _bounds(slot: Slot, next_start: int | None) -> Window:
    if slot.start is None:
        return slot.period.earliest, slot.period.latest
    return slot.start, max(slot.start, slot.end or next_start or WHOLE_DAY.latest)


def _while_open(activity: Activity, wished: int, windows: tuple[Window, ...]) -> int:
    """The start nearest to the one wished for that finds the doors open, if there is one."""
    needed = max(activity.least_minutes, activity.place.hours.last_entry if activity.place else 0)
    spans = (
        (max(opens, activity.earliest), min(closes - needed, activity.latest))
        for opens, closes in windows
    )
    starts = [min(max(wished, first), last) for first, last in spans if first <= last]
    return min(starts, key=lambda start: abs(start - wished), default=wished)

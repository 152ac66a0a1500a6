"""Times for a timetable's stops. Where it gives none, they are the kindest that it allows."""

import datetime as dt
from itertools import pairwise

from tripwright.contracts.places import City
from tripwright.domain.hours import Window, open_windows
from tripwright.domain.pace import OWN_MEAL_MINUTES
from tripwright.travel.distance import leg_minutes, street_km
from tripwright_critic.checking.items import Item, ReadDay
from tripwright_critic.checking.timetable import WHOLE_DAY, Slot

BRISK_KMH = 5
GLANCE_MINUTES = 10


def usual_minutes(item: Item) -> int:
    if item.length:
        return item.length
    return item.place.minutes if item.place else OWN_MEAL_MINUTES if item.is_stop else 0


def least_minutes(item: Item) -> int:
    """A hurried visit. Any shorter and it is not a visit at all."""
    return item.length or (max(usual_minutes(item) // 3, GLANCE_MINUTES) if item.is_stop else 0)


def set_times(day: ReadDay, city: City, date: dt.date) -> None:
    def hours(item: Item) -> tuple[Window, ...]:
        return open_windows(item.place.hours.value, city, date) if item.place else ()

    clock = 0
    for index, (slot, items) in enumerate(day.slots):
        later = (other.start for other, _ in day.slots[index + 1 :] if other.start is not None)
        first, last = _bounds(slot, next(later, None))
        if slot.start is None and items[0].meal and items[1:]:
            last = WHOLE_DAY.latest  # The list goes on after the meal.
        begins = first if slot.start is not None else min(max(slot.period.usual, clock), last)
        wanted = sum(usual_minutes(item) for item in items) + sum(
            _travel(*p) for p in pairwise(items)
        )
        squeeze = min(1, (last - begins) / wanted) if wanted else 1
        for before, item in zip([None, *items], items, strict=False):
            item.earliest, item.latest = first, max(first, last - least_minutes(item))
            if before:
                begins += round((usual_minutes(before) + _travel(before, item)) * squeeze)
            elif slot.start is not None:
                item.latest = first
            item.start = begins = _while_open(item, min(begins, item.latest), hours(item))
        items[-1].firm_end = slot.end
        clock = begins + round(usual_minutes(items[-1]) * squeeze) + 15

    items = day.items
    for item, following in zip(items, [*items[1:], None], strict=False):
        limits = [item.start + usual_minutes(item)]
        if following:
            limits.append(following.way.leaves or following.start - _travel(item, following))
        if not item.length:
            limits += [closes for opens, closes in hours(item) if opens <= item.start < closes]
        shortest = min(GLANCE_MINUTES, usual_minutes(item))
        item.end = item.firm_end or max(min(limits), item.start + shortest)


def _bounds(slot: Slot, next_start: int | None) -> Window:
    if slot.start is None:
        return slot.period.earliest, slot.period.latest
    return slot.start, max(slot.start, slot.end or next_start or WHOLE_DAY.latest)


def _while_open(item: Item, wished: int, windows: tuple[Window, ...]) -> int:
    """The start nearest to the one wished for that finds the doors open, if the item has one."""
    needed = max(least_minutes(item), item.place.hours.last_entry if item.place else 0)
    spans = (
        (max(opens, item.earliest), min(closes - needed, item.latest)) for opens, closes in windows
    )
    starts = [min(max(wished, first), last) for first, last in spans if first <= last]
    return min(starts, key=lambda start: abs(start - wished), default=wished)


def _travel(a: Item, b: Item) -> int:
    if a.point is None or b.point is None:
        return 0
    km = street_km(a.point, b.point)
    return min(leg_minutes("walk", km, BRISK_KMH), leg_minutes("transit", km, BRISK_KMH))

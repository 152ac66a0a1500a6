"""When a visit may start, and which of those times are the good ones."""

import datetime as dt
from collections.abc import Sequence

from tripwright.contracts.places import City, Place
from tripwright.domain.clock import MINUTES_A_DAY
from tripwright.domain.hours import Window, daylight, open_windows
from tripwright.domain.pace import SHORTEST_BOOKED_MINUTES
from tripwright.text.clocks import PARTS_OF_DAY
from tripwright_synthesizer import objective

GRID = 5
# The latest start for a sight that is at its best in the morning.
LATEST_MORNING_START = 11 * 60
# Unless it is at its best then, a sight should be over by this time.
SIGHTSEEING_ENDS = 19 * 60 + 30
# An evening sight that shuts early is at its best over its last starting times.
LAST_CHANCE_MINUTES = 60
_ALL_DAY = (0, 2 * MINUTES_A_DAY)


def round_up(minutes: int) -> int:
    return -(-minutes // GRID) * GRID


def round_down(minutes: int) -> int:
    return minutes // GRID * GRID


def open_starts(place: Place, minutes: int, city: City, date: dt.date) -> list[Window]:
    """The starts that leave the whole visit within opening hours and, if need be, daylight."""
    closing = max(minutes, place.hours.last_entry)
    starts = [(a, b - closing) for a, b in open_windows(place.hours.value, city, date)]
    dawn, dusk = daylight(city, date) if place.daylight else _ALL_DAY
    return [
        (max(a, dawn), last) for a, b in starts if max(a, dawn) <= (last := min(b, dusk - minutes))
    ]


def until_closing(place: Place, start: int, minutes: int, city: City, date: dt.date) -> int:
    """A booked visit's length, which is less than `minutes` if the place closes first."""
    for opens, closes in open_windows(place.hours.value, city, date):
        if opens <= start <= closes - SHORTEST_BOOKED_MINUTES:
            return min(minutes, closes - start)
    return minutes


def admits_booking(place: Place, start: int, minutes: int, city: City, date: dt.date) -> bool:
    minutes = until_closing(place, start, round_up(minutes), city, date)
    starts = open_starts(place.model_copy(update={"daylight": False}), minutes, city, date)
    return place.hours.basis == "estimated" or any(a <= start <= b for a, b in starts)


def within(starts: Sequence[Window], first: int, last: int) -> list[Window]:
    """On the grid, unless `first` and `last` fix the very minute."""
    if first == last and any(a <= first <= b for a, b in starts):
        return [(first, last)]
    clipped = [(round_up(max(a, first)), round_down(min(b, last))) for a, b in starts]
    return [(a, b) for a, b in clipped if a <= b]


def graded(
    starts: Sequence[Window], place: Place, minutes: int, wet_hours: Sequence[int]
) -> list[tuple[Window, float]]:
    """Each window with the share of the sight's worth that it earns. Better ones lie in worse."""
    if not starts:
        return []
    last_chance = starts[-1][1] - LAST_CHANCE_MINUTES
    best = {
        "morning": (0, LATEST_MORNING_START),
        "afternoon": (PARTS_OF_DAY["afternoon"].start, SIGHTSEEING_ENDS),
        "evening": (min(PARTS_OF_DAY["evening"].earliest, last_chance), _ALL_DAY[1]),
        None: (0, SIGHTSEEING_ENDS - minutes),
    }[place.best_time]
    dry = starts
    if wet_hours and not place.indoor:
        dry = [w for a, b in _dry_spells(wet_hours) for w in within(starts, a, b - minutes)]
    shares: dict[Window, float] = {}
    for windows, share in (
        (within(dry, *best), 1),
        (dry, objective.OFF_PEAK[place.best_time]),
        (starts, objective.IN_THE_RAIN),
    ):
        for window in windows:
            shares.setdefault(window, share)
    return list(shares.items())


def _dry_spells(wet_hours: Sequence[int]) -> list[Window]:
    wet = sorted(set(wet_hours))
    begins = [0, *((hour + 1) * 60 for hour in wet)]
    ends = [*(hour * 60 for hour in wet), _ALL_DAY[1]]
    return [(a, b) for a, b in zip(begins, ends, strict=True) if a < b]

"""When a visit may start, and which of those times are the good ones."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from tripwright.contracts.places import City, Meal, Place
from tripwright.domain.clock import MINUTES_A_DAY, to_minutes
from tripwright.domain.day_limits import UNLISTED_BOOKING_MINUTES
from tripwright.domain.hours import Window, daylight, open_windows
from tripwright.domain.pace import SHORTEST_BOOKED_MINUTES, visit_minutes
from tripwright.text.clocks import PARTS_OF_DAY
from tripwright_synthesizer import objective
from tripwright_synthesizer.frames import DayFrame, Sitting, meal_times, round_down, round_up
from tripwright_synthesizer.inputs import Inputs

# The latest start for a sight that is at its best in the morning.
LATEST_MORNING_START = 11 * 60
# Unless it is at its best then, a sight should be over by this time, which is also bedtime.
SIGHTSEEING_ENDS = 19 * 60 + 30
# An evening sight that shuts early is at its best over its last starting times.
LAST_CHANCE_MINUTES = 60
LATEST_FROM_OUTSIDE = 21 * 60 + 30
CLOSING_MARGIN = 10
LENGTH_STEP = 30
_ALL_DAY = (0, 2 * MINUTES_A_DAY)


class Timing(NamedTuple):
    """When a visit or a meal may start, the share of its worth that it earns then, and any loss."""

    meal: Meal | None
    starts: Window
    share: float = 1
    loss: int = 0


def open_starts(place: Place, minutes: int, city: City, date: dt.date) -> list[Window]:
    """The starts that leave the whole visit within opening hours and, if need be, daylight."""
    closing = max(minutes, place.hours.last_entry)
    dawn, dusk = daylight(city, date) if place.daylight else _ALL_DAY
    hours = open_windows(place.hours.value, city, date)
    starts = [(max(a, dawn), min(b - closing, dusk - minutes)) for a, b in hours]
    return [(a, b) for a, b in starts if a <= b]


def lengths(place: Place, inputs: Inputs) -> list[int]:
    """The best first. A long visit that is wished for may have to be shorter."""
    usual = place.minutes if place.id in inputs.booked else visit_minutes(place, inputs.pace)
    usual = max(usual, UNLISTED_BOOKING_MINUTES * inputs.has_a_show(place))
    wished = inputs.lengths.get(place.id, usual)
    steps = [*range(wished, usual, -LENGTH_STEP), min(wished, usual)]
    return list(dict.fromkeys(map(round_up, steps)))


def until_closing(place: Place, minutes: int, frame: DayFrame, inputs: Inputs) -> int:
    """A booked visit is cut short only if the place closes first."""
    if (booking := inputs.booked.get(place.id)) and not inputs.has_a_show(place):
        start = to_minutes(booking.time)
        for opens, closes in open_windows(place.hours.value, frame.city, frame.date):
            if opens <= start <= closes - SHORTEST_BOOKED_MINUTES:
                return min(minutes, closes - start)
    return minutes


def admits_booking(place: Place, start: int, frame: DayFrame, inputs: Inputs) -> bool:
    minutes, city = until_closing(place, lengths(place, inputs)[-1], frame, inputs), frame.city
    starts = open_starts(place.model_copy(update={"daylight": False}), minutes, city, frame.date)
    trusted = place.hours.basis == "estimated" or inputs.has_a_show(place)
    return trusted or any(a <= start <= b for a, b in starts)


def within(starts: Sequence[Window], first: int, last: int) -> list[Window]:
    """On the grid, unless `first` and `last` fix the very minute."""
    if first == last and any(a <= first <= b for a, b in starts):
        return [(first, last)]
    clipped = [(round_up(max(a, first)), round_down(min(b, last))) for a, b in starts]
    return [(a, b) for a, b in clipped if a <= b]


def timings(place: Place, minutes: int, frame: DayFrame, inputs: Inputs) -> list[Timing]:
    if inputs.is_shut(place, frame.number) or inputs.owed.get(place.id) not in (None, frame.number):
        return []
    if booking := inputs.booked.get(place.id):
        elsewhen = place.id in inputs.excused.bookings and not frame.resumed
        return [] if elsewhen else _as_booked(place, to_minutes(booking.time), frame, inputs)
    excluded = not set(frame.wished.exclusions).isdisjoint(place.categories)
    if excluded and place.id not in inputs.asked:
        return []
    if place.kind == "eatery":
        return _sittings(place, minutes, frame, named=place.id in inputs.asked)
    starts = _sight_starts(place, minutes, frame, inputs)
    if place.id in inputs.outside and not frame.wished.visit_times:
        # The street never shuts, so nothing else keeps it from being left until midnight.
        starts = within(starts, 0, LATEST_FROM_OUTSIDE) or starts
    forecast = [(hour * 60, hour * 60 + 60) for hour in inputs.wet_hours(frame)]
    if not frame.wished.indoors:
        return _graded(starts, place, minutes, forecast)
    # A place that was asked for by name is seen in the rain sooner than not at all.
    owed = place.id in inputs.owed or place.id in inputs.excused.places
    wet = [
        Timing(None, each, loss=objective.SOAKED if owed else objective.WISH // 2)
        for each in starts
    ]
    dry = _graded(
        dry_starts(starts, place, minutes, [frame.wished.indoors]), place, minutes, forecast
    )
    return dry + wet if place.id in inputs.asked and not place.indoor else dry


def _sight_starts(place: Place, minutes: int, frame: DayFrame, inputs: Inputs) -> list[Window]:
    margin, end = 0, frame.end
    if place.id not in inputs.asked:
        margin = CLOSING_MARGIN * inputs.cautious
        if inputs.pace.young_children:
            end = min(frame.last_stop_ends, max(SIGHTSEEING_ENDS, frame.start + 180))
    if any(inputs.find(each.name) is place for each in frame.wished.visit_times if each.name):
        place = at_any_hour(place)
    starts = open_starts(place, minutes + margin, frame.city, frame.date)
    return within(starts, frame.start, end - minutes)


def at_any_hour(place: Place) -> Place:
    """Without the limits that are only advice: daylight, and the usual hours of a street."""
    hours = place.hours
    if hours.advisory:
        hours = hours.model_copy(update={"value": "24/7", "last_entry": 0})
    return place.model_copy(update={"daylight": False, "hours": hours})


def _as_booked(place: Place, time: int, frame: DayFrame, inputs: Inputs) -> list[Timing]:
    """A table is for the nearest meal, and must agree with a time that is wished for that."""
    if not admits_booking(place, time, frame, inputs):
        return []
    if place.kind == "sight":
        return [Timing(None, (time, time))]
    times = meal_times(frame.city)
    times |= {meal: each for meal, each in frame.wished.meals.items() if each}
    meal = min(times, key=lambda meal: abs(sum(times[meal]) / 2 - time))
    first, last = frame.wished.meals.get(meal) or (time, time)
    return [Timing(meal, (time, time))] if first <= time <= last else []


def _sittings(place: Place, minutes: int, frame: DayFrame, *, named: bool) -> list[Timing]:
    """A named eatery may have a meal that the day is too short to make due."""
    times = meal_times(frame.city) | frame.wished.meals if named else {}
    sittings = {meal: [Sitting(each)] for meal, each in times.items() if each}
    sittings |= frame.sittings
    starts = open_starts(place, minutes, frame.city, frame.date)
    end = frame.end if named or "dinner" in frame.wished.meals else frame.last_stop_ends
    starts = [(max(a, frame.start), min(b, end - minutes)) for a, b in starts]
    return [
        Timing(meal, window, loss=objective.untimely(sitting))
        for meal in sittings
        if meal in place.meals
        for sitting in sittings[meal]
        for window in within(starts, *sitting.starts)
    ]


def _graded(starts: list[Window], place: Place, minutes: int, wet: list[Window]) -> list[Timing]:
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
    dry = dry_starts(starts, place, minutes, wet)
    graded: dict[Window, Timing] = {}
    for windows, share in (
        (within(dry, *best), 1),
        (dry, objective.OFF_PEAK[place.best_time]),
        (starts, objective.IN_THE_RAIN),
    ):
        for window in windows:
            graded.setdefault(window, Timing(None, window, share))
    return list(graded.values())


def dry_starts(starts: list[Window], place: Place, minutes: int, wet: list[Window]) -> list[Window]:
    """The starts that keep the party out of the rain."""
    if place.indoor or not wet:
        return starts
    begins = [0, *sorted(end for _, end in wet)]
    ends = [*sorted(start for start, _ in wet), _ALL_DAY[1]]
    spells = zip(begins, ends, strict=True)
    return [each for a, b in spells for each in within(starts, a, b - minutes)]

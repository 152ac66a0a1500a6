"""A timetable with no full date is not at fault for a day that was only assumed."""

import calendar
import datetime as dt
from collections.abc import Callable
from functools import cache

from tripwright.contracts.note import Note
from tripwright.render.notes import note
from tripwright_critic.checking.implied.dates import Dating

# Past a holiday, and then into each other season.
_WEEKS_ON = (1, 2, 13, 26, 39)


def assumed_start(
    first: dt.date, dating: Dating, closed_from: Callable[[dt.date], list[str]]
) -> tuple[dt.date, list[Note]]:
    """The start, from `first` on, with the fewest closed doors, and what to say of it."""
    closed = cache(closed_from)
    days = range(7 if dating.weekday is None else 1)
    week = [first + dt.timedelta(day) for day in days]
    best = min(week, key=lambda date: len(closed(date)))
    for later in [best + dt.timedelta(weeks=each) for each in _WEEKS_ON]:
        if closed(best) and dating.month in (None, later.month):
            best = min(best, later, key=lambda date: len(closed(date)))

    def worse(date: dt.date) -> list[str]:
        return [name for name in dict.fromkeys(closed(date)) if name not in closed(best)]

    notes = [note("checked_as.date" if dating.start is None else "checked_as.part_date", date=best)]
    if best not in week:
        same = week[(best - first).days % 7]
        notes.append(note("checked_as.later_date", date=same, closed=worse(same)))
    for date in (best + dt.timedelta(day) for day in days):
        if shut := worse(date):
            weekday = calendar.day_name[date.weekday()]
            notes.append(note("checked_as.bad_weekday", weekday=weekday, closed=shut))
    return best, notes

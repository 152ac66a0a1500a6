"""The days of a table or a calendar, where each row says which it is on."""

import datetime as dt
from collections.abc import Sequence
from functools import cache, partial

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.text.dates import FoundDate
from tripwright.text.partial_dates import DateRange, PartialDate
from tripwright_critic.checking.days.marks import DayMark, mark_in, same_day
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import Line, Row


def days_of_rows(rows: Sequence[Row], today: dt.date) -> list[WrittenDay]:
    """A sheet may be sorted by anything, so a day's rows need not be together."""
    days: list[tuple[DayMark, WrittenDay]] = []
    mark_of, day = cache(partial(mark_in, today=today)), None
    for row in rows:
        if mark := _calendar_day(row.start) if row.start else mark_of(row.day):
            # In a long trip a bare weekday comes round again.
            is_bare = mark.number is None and not (mark.date and mark.date.range.first.day)
            recent = days[-6 if is_bare else -2 * MAX_DAYS :]
            day = next((each for m, each in recent if m == mark or same_day(m, mark)), None)
            if day is None:
                text = row.day[mark.end :].strip(" :,.-|()")
                title = Line(number=row.number, text=text) if text else None
                day = WrittenDay(number=mark.number, date=mark.date, title=title)
                days.append((mark, day))
        if day:
            day.lines.append(row)
    return [day for _, day in days]


def date_of_rows(lines: Sequence[Line], today: dt.date) -> FoundDate | None:
    """Under a heading such as "Day 1", a table may have a column of dates."""
    days = days_of_rows([each for each in lines if isinstance(each, Row) and each.day], today)
    return days[0].date if len(days) == 1 else None


def _calendar_day(start: dt.date) -> DayMark:
    date = PartialDate.exactly(start)
    return DayMark(date=FoundDate(0, 0, start.isoformat()[:10], DateRange(date), has_year=True))

"""Which date each written day falls on."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import TripwrightError
from tripwright.text.dates import FoundDate
from tripwright.text.partial_dates import DateRange, PartialDate
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.implied.stated_dates import is_exact, stated_dates

_DAY, _MONTH = dt.timedelta(1), 31
Days = Sequence[WrittenDay]


@dataclass(frozen=True)
class Dating:
    offsets: list[int]
    """How far into the trip each written day falls."""
    start: PartialDate | None = None
    """If it is ambiguous, or on another weekday than it says, the traveller is asked."""
    is_known: bool = True
    """If not, `start` is only the first date that has the month and weekday given."""
    month: int | None = None
    weekday: int | None = None
    words: str = ""
    """The itinerary's, that the start is taken from."""


def dating_of(outline: Outline, asked: DateRange | None, today: dt.date) -> Dating:
    """`asked` is from the request. It moves the trip, unless the timetable's dates lie in it."""
    days, stated = outline.days, stated_dates(outline, today)
    own = _dating(days, stated.range if stated else None, today)
    if asked is None or (own.is_known and _holds(asked, own, today)):
        source = _dated(days) or stated
        return replace(own, words=source.typed if source else "")
    length = next((days for _, days in asked.readings(today)), None)
    if is_exact(asked) and (length or 0) <= own.offsets[-1] + 1:
        return Dating(own.offsets, _first_day(asked, today))
    # In a month or a longer stay, the days keep their weekdays.
    weekday = _written(days[0]).weekday
    if weekday is None or not (asked.opening.month or asked.last):
        return replace(_dating([WrittenDay()], asked, today), offsets=own.offsets)
    first = FoundDate(0, 0, "", DateRange(PartialDate(weekday=weekday)), has_year=False)
    return replace(_dating([WrittenDay(date=first)], asked, today), offsets=own.offsets)


def misdated(days: Days, start: dt.date, offsets: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The offset and words of each day whose date is on another weekday than it says."""
    for day, offset in zip(days, offsets, strict=True):
        date, written = start + offset * _DAY, _written(day)
        if day.date and _fits(written, date) and written.weekday not in (None, date.weekday()):
            yield offset, day.date.typed


def moved_from(days: Days, start: dt.date) -> str | None:
    """The words of the first day's date, if the trip is checked for another."""
    date = days[0].date
    return date.typed if date and not _fits(_written(days[0]), start) else None


def _written(day: WrittenDay) -> PartialDate:
    return day.date.range.first if day.date else PartialDate()


def _dated(days: Days) -> FoundDate | None:
    return next((day.date for day in days if _written(day).month), None)


def _fits(written: PartialDate, date: dt.date) -> bool:
    return written.fits(date) or written.swapped().fits(date)


def _first_day(span: DateRange, today: dt.date) -> PartialDate:
    """The last day may settle which way round it is."""
    starts = [start for start, _ in span.readings(today)]
    if len(starts) != 1:
        return span.opening
    return replace(PartialDate.exactly(starts[0]), weekday=span.first.weekday)


def _holds(asked: DateRange, own: Dating, today: dt.date) -> bool:
    """Whether the request speaks of the same days, as "in May" and "on the Sunday" may."""
    start = own.start.first_from(today) if own.start and not own.start.either_order else None
    if start is None:
        return False
    dates = [start + offset * _DAY for offset in own.offsets]
    if not is_exact(asked):
        is_a_weekend = asked.usual_days and not asked.first.month
        return bool(is_a_weekend) or any(map(replace(asked.first, day=None).fits, dates))
    stays = asked.readings(today)
    return any(day < start and dates[-1] < day + (days or 0) * _DAY for day, days in stays)


def _dating(days: Days, period: DateRange | None, today: dt.date) -> Dating:
    """Of the starts that the words allow, the one that makes the shortest trip."""
    dated = _dated(days)
    starts = _before(dated.range, period, today) if dated else _within(period, days, today)
    trips = {start: offsets for start in starts if (offsets := _offsets(days, start))}
    if not trips:
        return _at_odds(days, period, today)
    flaws = {at: (each[-1], len([*misdated(days, at, each)])) for at, each in trips.items()}
    start = min(trips, key=flaws.__getitem__)
    source = dated.range if dated else period or DateRange(PartialDate())
    if not is_exact(source):
        return _roughly(days, source.opening, start, trips[start])
    tied = [each for each, _ in source.readings(today) if flaws.get(each) == flaws[start]]
    if len(tied) > 1 and not (dated and period and period.opening.month):
        return Dating(trips[start], source.opening)
    return Dating(trips[start], _with_its_weekday(start, days, source))


def _with_its_weekday(start: dt.date, days: Days, source: DateRange) -> PartialDate:
    """The one that was written, so that a wrong one is asked about."""
    said = _written(days[0]) if _dated(days) or _written(days[0]).day else source.opening
    return replace(PartialDate.exactly(start), weekday=said.weekday if _fits(said, start) else None)


def _roughly(days: Days, period: PartialDate, start: dt.date, offsets: list[int]) -> Dating:
    has_weekday = any(day.date for day in days) or period.weekday is not None
    return Dating(
        offsets,
        PartialDate.exactly(start) if has_weekday or period.month else None,
        is_known=bool(period.month) and any(_written(day).day for day in days),
        month=period.month,
        weekday=start.weekday() if has_weekday else None,
    )


def _before(date: DateRange, period: DateRange | None, today: dt.date) -> list[dt.date]:
    """The starts of trips that have that date. The period may give its year, or settle 03/04."""
    opens = [each for each, _ in period.readings(today)] if period and period.opening.month else []
    since = min(opens) - MAX_DAYS * _DAY if opens and period and period.opening.year else today
    dates = [each for each, _ in date.readings(since)]
    dates.sort(key=lambda each: min((abs(each - day) for day in opens), default=_DAY))
    return [each - back * _DAY for each in dates for back in range(_MONTH)]


def _within(period: DateRange | None, days: Days, today: dt.date) -> list[dt.date]:
    """The starts that the period allows, the likeliest first."""
    if period is None or (days[0].date and not (period.opening.month or period.opening.day)):
        # "Friday 13th" may be a year off.
        ahead = 14 * _MONTH if any(_written(day).day for day in days) else 7
        return [today + step * _DAY for step in range(1, ahead + 1)]
    if not is_exact(period):
        since = today + _DAY * bool(period.opening.month)
        return [day + step * _DAY for day, _ in period.readings(since) for step in range(_MONTH)]
    return [day + n * _DAY for day, length in period.readings(today) for n in _steps(days, length)]


def _steps(days: Days, length: int | None) -> list[int]:
    """From a stated date to the first written day. A lone date may be the eve, or a later day."""
    if length is None:
        return [0, 1, *range(-1, -len(days), -1)]
    first, last = days[0].number, days[-1].number
    # A range may be of "Day 1" to "Day 3", where the timetable begins with "Day 0" or "Day 2".
    return [first - 1 if first is not None and last == length else 0, *range(length), -1]


def _offsets(days: Days, start: dt.date) -> list[int] | None:
    """None where the days cannot start then."""
    offsets: list[int] = []
    for before, day in zip([None, *days], days, strict=False):
        earliest = offsets[-1] + _step(before, day) if before else 0
        tried = range(earliest, earliest + (_MONTH if before else 1))
        offset = next((n for n in tried if _fits(_written(day), start + n * _DAY)), None)
        if offset is None:
            return None
        offsets.append(offset)
    return offsets


def _step(before: WrittenDay, day: WrittenDay) -> int:
    if before.number is None or day.number is None or (before.date and day.date):
        return before.length
    return max(day.number - before.number, before.length)


def _at_odds(days: Days, period: DateRange | None, today: dt.date) -> Dating:
    """Headings whose weekdays are not those of the stated date are asked about."""
    if period and not _dated(days):
        own = _dating(days, None, today)
        return Dating(own.offsets, replace(period.opening, weekday=own.weekday))
    dates = [day.date for day in days if day.date]
    for date in dates:
        if not date.range.readings(today):
            raise TripwrightError(f'"{date.typed}" is not in the calendar.')
    span = f'from "{dates[0].typed}" to "{dates[-1].typed}"'
    raise TripwrightError(f"The dates {span} do not make a trip of up to {MAX_DAYS} days.")

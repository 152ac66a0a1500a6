"""Which date each written day falls on."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import TripwrightError
from tripwright.text.dates import FoundDate, find_dates
from tripwright.text.partial_dates import DateRange, PartialDate
from tripwright_critic.checking.outline import Outline, WrittenDay
from tripwright_critic.checking.words import pattern

_LINES_SEARCHED, _CHARACTERS_SEARCHED = 30, 600
_STAMP, _OF_THE_TRIP = pattern("<stamps>"), pattern("<of_the_trip>")
_ANOTHER_DATE = pattern("<other_dates>[^.!?]{0,30}$")
_DAY = dt.timedelta(1)


@dataclass(frozen=True)
class Dating:
    offsets: list[int]
    """How far into the trip each written day falls."""
    start: DateRange | None = None
    """If it is ambiguous, or on another weekday than it says, the traveller is asked."""
    words: str = ""
    """Those that the start is taken from."""
    is_known: bool = False
    """False where no more than a month or a weekday is given."""
    month: int | None = None
    weekday: int | None = None


def dating_of(outline: Outline, asked: DateRange | None, today: dt.date) -> Dating:
    """`asked` is from the request. It moves the trip, unless the timetable's dates lie in it."""
    stated = max(_stated(outline, today), key=lambda e: _fitness(e, outline, today), default=None)
    own = _dating(outline.days, stated.range if stated else None, today)
    own = replace(own, words=own.words or (stated.typed if stated else ""))
    if asked is None or (own.is_known and own.start and _holds(asked, own, today)):
        return own
    if own.is_known or any(_written(day).day for day in outline.days):
        # Only the weekdays still say anything.
        first = _written(outline.days[0]).weekday
        moved = _dating([WrittenDay(date=_on_weekday(first))], asked, today)
    else:
        moved = _dating(outline.days, asked, today)
    last = asked.readings(today)[0][1] if asked.readings(today) else None
    if _is_exact(asked) and (last or 0) <= own.offsets[-1] + 1:
        return Dating(own.offsets, DateRange(asked.opening) if not last else asked, is_known=True)
    return replace(moved, offsets=own.offsets, words="")


def _on_weekday(weekday: int | None) -> FoundDate | None:
    date = DateRange(PartialDate(weekday=weekday))
    return None if weekday is None else FoundDate(0, 0, "", date, has_year=False)


def _written(day: WrittenDay) -> PartialDate:
    return day.date.range.first if day.date else PartialDate()


def _is_exact(span: DateRange) -> bool:
    return bool(span.opening.day) and not span.first.rough


def _holds(asked: DateRange, own: Dating, today: dt.date) -> bool:
    """Whether the request only speaks of the same days, as "in May" or "on the Sunday" may."""
    for start, _ in own.start.readings(today) if own.start else []:
        dates = [start + offset * _DAY for offset in own.offsets]
        if not asked.opening.day:
            return any(map(asked.first.fits, dates))
        for first, days in asked.readings(min(today, start - MAX_DAYS * _DAY)):
            if first == start or (first < start and dates[-1] < first + (days or 0) * _DAY):
                return len(own.start.readings(today)) == 1 if own.start else False
    return False


def _stated(outline: Outline, today: dt.date) -> Iterator[FoundDate]:
    """The dates around the timetable that may be the trip's."""
    last = outline.days[-1]
    closing = [*last.lines[-2:], *last.asides[-_LINES_SEARCHED:]]
    opening = outline.preamble[:_LINES_SEARCHED]
    for at, line in enumerate([*opening, *closing]):
        text = line.text[:_CHARACTERS_SEARCHED]
        for date in find_dates(text, today):
            before, exact = text[: date.start], _is_exact(date.range)
            sentence = re.split(r"[.!?] ", before)[-1] + re.split(r"[.!?] ", text[date.start :])[0]
            if _ANOTHER_DATE.search(before) or _is_a_stamp(date, sentence, today):
                continue
            # A feast, a "today" or a "weekend" is more often a figure of speech.
            written = not date.range.opening.day or any(map(str.isdigit, date.typed))
            written &= not (date.range.usual_days and not date.range.first.month)
            written &= exact or bool(date.range.first.month) or date.typed.lower().endswith("day")
            if written and (at < len(opening) or (exact and _OF_THE_TRIP.search(sentence))):
                yield date


def _is_a_stamp(date: FoundDate, sentence: str, today: dt.date) -> bool:
    """A day gone by, alone or after a writer's name, is when the post was written."""
    if date.range.last:
        return False
    first = date.range.first
    is_past = bool(
        first.year and first.weekday is None and (first.first_from(today) or today) < today
    )
    is_alone = sentence.startswith(("By ", "by ")) or len(sentence) <= len(date.typed) + 1
    return (is_past and is_alone) or bool(_STAMP.search(sentence) and len(sentence) < 80)


def _fitness(date: FoundDate, outline: Outline, today: dt.date) -> tuple[bool, ...]:
    span = date.range
    start, days = next(iter(span.readings(today)), (None, None))
    weekdays = {_written(day).weekday for day in outline.days}
    agrees = bool(start and start.weekday() in weekdays)
    ahead = bool(start and start >= today)
    named = bool(span.opening.month)
    return _is_exact(span), ahead, days == len(outline.days), agrees, named, bool(span.last)


def _dating(days: Sequence[WrittenDay], period: DateRange | None, today: dt.date) -> Dating:
    """Of the starts that the words allow, the one that makes the shortest trip."""
    dated = next((day.date for day in days if day.date and _written(day).month), None)
    starts = _near(dated, period, today) if dated else _within(period, days, today)
    trips = {start: offsets for start in starts if (offsets := _offsets(days, start))}
    if not trips:
        return _in_doubt(days, dated, period, today)

    def badness(start: dt.date) -> tuple[int, int]:
        return trips[start][-1], len(list(misdated(days, start, trips[start])))

    start = min(trips, key=badness)
    offsets, first = trips[start], _written(days[0])
    source = dated.range if dated else period
    if source is None or not _is_exact(source):
        month = source.opening.month if source else None
        weekday = any(day.date for day in days) or (source and source.first.weekday is not None)
        known = bool(month and first.day)
        partial = DateRange(PartialDate.exactly(start)) if source or weekday else None
        return Dating(offsets, partial, "", known, month, start.weekday() if weekday else None)
    readings = [each for each, _ in source.readings(today)]
    if len(readings) > 1 and start in readings and not (dated and period and _is_exact(period)):
        if sum(each in trips and badness(each) == badness(start) for each in readings) > 1:
            return Dating(offsets, source, dated.typed if dated else "", is_known=True)
    said = first.weekday if dated or start not in readings else source.first.weekday
    exact = replace(PartialDate.exactly(start), weekday=said if first.day or not dated else None)
    return Dating(offsets, DateRange(exact), dated.typed if dated else "", is_known=True)


def _near(dated: FoundDate, period: DateRange | None, today: dt.date) -> list[dt.date]:
    """The starts of trips that have that day. The title may give its year, or settle 03/04."""
    opens = period.opening.first_from(today) if period and period.opening.month else None
    since = opens - MAX_DAYS * _DAY if opens and period and period.opening.year else today
    dates = sorted(
        (date for date, _ in dated.range.readings(since)),
        key=lambda date: abs(date - opens) if opens else _DAY,
    )
    return [date - back * _DAY for date in dates for back in range(2 * MAX_DAYS)]


def _within(period: DateRange | None, days: Sequence[WrittenDay], today: dt.date) -> list[dt.date]:
    """The starts that the stated period allows, the likeliest first."""
    starts = []
    for first, length in period.readings(today + _DAY * (not _is_exact(period))) if period else []:
        if period and not period.opening.day and not period.opening.month:
            return [first] if not days[0].date else _within(None, days, today)
        if period and not _is_exact(period):
            steps = list(range(31))
        elif length:
            # A range may be of "Day 1" to "Day 3", where the timetable has a "Day 0" too.
            skipped = (days[0].number or 0) - 1 if days[-1].number == length else 0
            steps = [skipped, *range(length), -1]
        else:
            steps = [0, 1, *range(-1, -len(days), -1)]
        starts += [first + step * _DAY for step in steps]
    ahead = 400 if any(_written(day).day for day in days) else 7
    return starts if period else [today + (1 + step) * _DAY for step in range(ahead)]


def _offsets(days: Sequence[WrittenDay], start: dt.date) -> list[int] | None:
    """None where the days cannot start then."""
    offsets: list[int] = []
    for before, day in zip([None, *days], days, strict=False):
        earliest = offsets[-1] + _step(before, day) if before else 0
        orders = {_written(day), _written(day).swapped()}
        tried = range(earliest, earliest + (31 if before else 1))
        offset = next((n for n in tried if any(e.fits(start + n * _DAY) for e in orders)), None)
        if offset is None:
            return None
        offsets.append(offset)
    return offsets


def _step(before: WrittenDay, day: WrittenDay) -> int:
    if before.number is None or day.number is None or (before.date and day.date):
        return before.length
    return max(day.number - before.number, before.length)


def _in_doubt(
    days: Sequence[WrittenDay], dated: FoundDate | None, period: DateRange | None, today: dt.date
) -> Dating:
    if period and not dated:
        # The headings' weekdays are not those of the stated date.
        own = _dating(days, None, today)
        return Dating(
            own.offsets, DateRange(replace(period.opening, weekday=own.weekday)), "", True
        )
    dates = [day.date for day in days if day.date]
    for date in dates:
        if not date.range.readings(today):
            raise TripwrightError(f'"{date.typed}" is not in the calendar.')
    span = f'from "{dates[0].typed}" to "{dates[-1].typed}"'
    raise TripwrightError(f"The dates {span} do not make a trip of up to {MAX_DAYS} days.")


def misdated(
    days: Sequence[WrittenDay], start: dt.date, offsets: Sequence[int]
) -> Iterator[tuple[int, str]]:
    """The offset and words of each day whose date is on another weekday than it says."""
    for day, offset in zip(days, offsets, strict=True):
        date, written = start + offset * _DAY, _written(day)
        is_that_date = written.day and (written.fits(date) or written.swapped().fits(date))
        if day.date and is_that_date and written.weekday not in (None, date.weekday()):
            yield offset, day.date.typed

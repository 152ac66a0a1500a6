"""The outline of an itinerary: its days, and what stands around them. No place is looked up."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from zoneinfo import ZoneInfo

from tripwright.text.dates import FoundDate
from tripwright.text.partial_dates import DateRange, PartialDate
from tripwright_critic.checking.day_marks import (
    DayMark,
    mark_in,
    marks_on,
    same_day,
    timetables_days,
)
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.reader.openings import Opening, opening_of

# A label ranks below any heading.
_LABEL = BOLD_HEADING + 1


@dataclass(kw_only=True)
class WrittenDay:
    number: int | None = None
    date: FoundDate | None = None
    title: Line | None = None
    """What its heading says besides which day it is."""
    lines: list[Line] = field(default_factory=list)
    asides: list[Line] = field(default_factory=list)
    """The tips, stand-bys and costs that come after its heading and before the next day's."""


@dataclass
class Outline:
    lines: Sequence[Line]
    preamble: list[Line]
    """All that comes before the first time, part of the day or day's heading."""
    days: list[WrittenDay]


def outline_of(lines: Sequence[Line], today: dt.date, zone: ZoneInfo | None = None) -> Outline:
    """`zone` is the city's. Until that is known, a calendar's own clock says which day it is."""
    rows = [line for line in lines if isinstance(line, Row) and (line.start or line.day)]
    marks = [m for at, line in enumerate(lines) for m in _marks(line, at, today)]
    chosen = timetables_days(marks, lines, today)
    by_rows = _days_of_rows(rows, today, zone)
    # A table of the days at a glance has a row for each.
    if by_rows and (len(rows) > len(by_rows) + 1 or len(chosen) < len(by_rows)):
        if len(chosen) < 2 or _outweighs(rows, lines[chosen[0].index : chosen[-1].index]):
            return _of_rows(lines, rows, by_rows)
    return _of_marks(lines, chosen)


def _marks(line: Line, index: int, today: dt.date) -> list[DayMark]:
    if isinstance(line, Row) or (not line.heading and opening_of(line).is_aside):
        return []
    return list(marks_on(line, index, today))


def _outweighs(rows: Sequence[Row], between: Sequence[Line]) -> bool:
    """Sheets or tables that each have a heading for their day, and also a column for it."""
    timed = sum(bool(row.time or row.start) for row in rows)
    return timed > sum(opening_of(line).is_slot for line in between if line not in rows)


def _days_of_rows(rows: Sequence[Row], today: dt.date, zone: ZoneInfo | None) -> list[WrittenDay]:
    days: list[tuple[DayMark, WrittenDay]] = []
    for row in rows:
        mark = _calendar_day(row.start, zone) if row.start else mark_in(row.day, today)
        same = (day for each, day in days[-30:] if mark and same_day(each, mark, adjacent=False))
        if mark and (day := next(same, None)) is None:
            title = Line(number=row.number, text=row.day[mark.end :].strip(" :,.-|()"))
            day = WrittenDay(
                number=mark.number, date=mark.date, title=title if title.text else None
            )
            days.append((mark, day))
        if days:
            (day if mark and day else days[-1][1]).lines.append(row)
    return _in_order([day for _, day in days], today)


def _in_order(days: list[WrittenDay], today: dt.date) -> list[WrittenDay]:
    """A sheet may be sorted by anything."""
    if all(day.number for day in days):
        return sorted(days, key=lambda day: day.number or 0)
    dates = [
        day.date.range.readings(today) if day.date and day.date.has_year else [] for day in days
    ]
    if all(len(each) == 1 for each in dates):
        return [days[at] for at in sorted(range(len(days)), key=lambda at: dates[at][0][0])]
    return days


def _calendar_day(start: dt.datetime | dt.date, zone: ZoneInfo | None) -> DayMark:
    if isinstance(start, dt.datetime):
        start = (start.astimezone(zone) if start.tzinfo and zone else start).date()
    date = FoundDate(0, 0, start.isoformat(), DateRange(PartialDate.exactly(start)), True)
    return DayMark(index=0, date=date)


def _of_rows(lines: Sequence[Line], rows: Sequence[Row], days: list[WrittenDay]) -> Outline:
    owners = {id(row): day for day in days for row in day.lines}
    preamble, day = list[Line](), None
    for line in lines:
        if id(line) in owners:
            day = owners[id(line)]
        else:
            (day.asides if day else preamble).append(line)
    return Outline(lines, preamble, days)


def _of_marks(lines: Sequence[Line], marks: Sequence[DayMark]) -> Outline:
    before = _between(lines, None, marks[0] if marks else None)
    first_slot = next((at for at, line in enumerate(before) if opening_of(line).is_slot), None)
    sections = _Sections()
    days = []
    if not marks or (first_slot is not None and marks[0].number != 1 and len(before) < 70):
        # The first day needs no heading of its own.
        opening = sections.day(WrittenDay(), before, 0)
        timed = sum(opening_of(line).is_slot for line in opening.lines)
        if not marks or timed > 1 or (timed and marks[0].number == 2):
            days.append(opening)
            before = before[:first_slot] if first_slot is not None else before[:8]
    for mark, following in zip_longest(marks, marks[1:]):
        head, body = lines[mark.index], _between(lines, mark, following)
        day = WrittenDay(number=mark.number, date=mark.date)
        day.title, rest = _title(body[0], mark, head)
        days.append(sections.day(day, [*rest, *body[1:]], head.heading or _LABEL))
    if marks and len(days) == 1:
        before += [line for line in days[0].lines[:4] if not opening_of(line).is_slot]
    return Outline(lines, before, days)


def _between(lines: Sequence[Line], mark: DayMark | None, following: DayMark | None) -> list[Line]:
    """From the end of one mark to the start of the next, which may be inside a line."""
    first, start = (mark.index, mark.end) if mark else (0, 0)
    last, end = (following.index, following.start) if following else (len(lines), 0)
    if first == last and mark:
        return [cut(lines[first], start, end)]
    found = list(lines[first:last])
    if found and mark:
        found[0] = cut(found[0], start, len(found[0].text))
    return [*found, cut(lines[last], 0, end)] if end else found


def cut(line: Line, start: int, end: int) -> Line:
    text = line.text[start:end].lstrip(" :,;.-|·•)")
    start = end - len(text)
    bold = ((max(a - start, 0), min(b, end) - start) for a, b in line.bold if b > start and a < end)
    return replace(line, text=text.rstrip(), bold=tuple(bold))


def _title(rest: Line, mark: DayMark, head: Line) -> tuple[Line | None, list[Line]]:
    """What follows a day's mark is its title, or its first stops, or one and then the other."""
    if not rest.text:
        return None, []
    plain = replace(rest, heading=0)
    if not mark.is_label:
        return None, [plain]
    if opening_of(plain).is_slot:
        return None, [plain]
    if rest.bold and rest.bold[0][0] == 0 and head.bold[0][0] == 0 and not head.heading:
        end = rest.bold[0][1]
        more = cut(plain, end, len(rest.text))
        return cut(rest, 0, end), [more] if more.text else []
    is_brief = len(rest.text.split()) <= 8 and not opening_of(plain).has_a_time
    return (rest, []) if (head.heading and len(rest.text) < 120) or is_brief else (None, [plain])


class _Sections:
    """Parts a day's lines from the sections of advice that follow them."""

    def __init__(self) -> None:
        self._ranks: set[int] = set()
        """Of the headings that have been seen inside a day."""

    def day(self, day: WrittenDay, lines: Sequence[Line], rank: int) -> WrittenDay:
        aside: tuple[Line, Opening] | None = None
        for line in lines:
            opening = opening_of(line)
            if aside and _ends(aside, line, opening, rank):
                aside = None
            if aside is None and self._starts_an_aside(day, line, opening, rank):
                aside = line, opening
            (day.asides if aside else day.lines).append(line)
            if line.heading and not aside:
                self._ranks.add(line.heading)
        return day

    def _starts_an_aside(self, day: WrittenDay, line: Line, opening: Opening, rank: int) -> bool:
        if opening.is_slot or opening.has_a_time and not opening.is_aside:
            return False
        if opening.heads_an_aside:
            return True
        outranks = 0 < line.heading <= min(rank, BOLD_HEADING - 1)
        return outranks and line.heading not in self._ranks and bool(day.lines)


def _ends(aside: tuple[Line, Opening], line: Line, opening: Opening, day_rank: int) -> bool:
    head, kind = aside
    rank = head.heading or _LABEL
    if 0 < head.heading <= day_rank < BOLD_HEADING:
        return line.heading == rank and opening.is_slot
    if line.heading and line.heading <= rank and (opening.is_slot or not opening.is_aside):
        return opening.is_slot or rank < BOLD_HEADING or line.heading <= rank
    if head.depth and line.depth <= head.depth:
        return True
    return opening.is_slot and not (kind.is_stand_by and (line.depth > head.depth))

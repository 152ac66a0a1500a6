"""The outline of an itinerary: its days, and what stands around them."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from tripwright.guide.store.known_names import KnownNames
from tripwright_critic.checking.days.from_rows import date_of_rows, days_of_rows
from tripwright_critic.checking.days.marks import DayMark, fullest
from tripwright_critic.checking.days.runs import DayRuns, MarkedDay, Run
from tripwright_critic.checking.days.sections import LABEL, Sections, has_stops
from tripwright_critic.checking.days.unmarked import split_by_the_clock
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.elsewhere import cities_of
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.words import pattern

_TITLE_LINES = 8
_TITLE_WORDS = 8
_CONTINUED = pattern(r"\(?<continued>\.?\)?")


@dataclass
class Outline:
    lines: Sequence[Line]
    preamble: list[Line]
    """All that comes before the first time, part of the day or day's heading."""
    days: list[WrittenDay]
    alternatives: list[Line] = field(default_factory=list)
    """The first line of each further timetable. The rest of the outline stops short of them."""
    guessed: list[Line] = field(default_factory=list)
    """The first line of each day that only the clock parts from the one before."""


def outline_of(lines: Sequence[Line], today: dt.date, known: KnownNames) -> Outline:
    runs = DayRuns(lines, today, known)
    run, *others = runs.timetables() or [[]]
    alternatives = [lines[each[0].mark.index] for each in others]
    lines = lines[: others[0][0].mark.index] if others else lines
    rows = [line for line in lines if isinstance(line, Row) and (line.start or line.day)]
    by_rows = days_of_rows(rows, today)
    if by_rows and _are_the_timetable(rows, len(by_rows), lines, run):
        preamble, days = _around_rows(lines, by_rows), by_rows
    else:
        preamble, days = _marked_days(lines, run, known)
    guessed = [] if run or by_rows else [day.lines[0] for day in days[1:]]
    _add_dates(days, runs, by_rows, today)
    return Outline(lines, preamble, _in_order(days, today), alternatives, guessed)


def _add_dates(
    days: Sequence[WrittenDay], runs: DayRuns, by_rows: Sequence[WrittenDay], today: dt.date
) -> None:
    """An overview, or the day's own table, may have the date that its heading lacks."""
    dates = runs.dates() | {day.number: day.date for day in by_rows if day.date}
    for day in days:
        listed = None if day.number is None else dates.get(day.number)
        day.date = fullest([day.date or listed, date_of_rows(day.lines, today)])


def _are_the_timetable(rows: Sequence[Row], days: int, lines: Sequence[Line], run: Run) -> bool:
    """A table of the days at a glance has a row for each, and the timetable is under headings."""
    if len(rows) <= days + 1 and len(run) >= days:
        return False
    under_marks = lines[run[0].mark.index : run[-1].mark.index] if run else []
    dated = set(map(id, rows))
    slots = sum(opening_of(line).is_slot for line in under_marks if id(line) not in dated)
    return len(run) < 2 or sum(opening_of(row).is_slot for row in rows) > slots


def _around_rows(lines: Sequence[Line], days: list[WrittenDay]) -> list[Line]:
    """Gives the preamble. Any other line goes with the day above it."""
    owners = {id(row): day for day in days for row in day.lines}
    preamble, day = list[Line](), None
    for line in lines:
        if id(line) in owners:
            day = owners[id(line)]
        elif day:
            day.asides.append(line)
            day.unplaced += [line] if opening_of(line).is_slot else []
        else:
            preamble.append(line)
    return preamble


def _in_order(days: list[WrittenDay], today: dt.date) -> list[WrittenDay]:
    dates = [day.date.range for day in days if day.date and day.date.range.first.month]
    if len(dates) == len(days) and not any(each.first.either_order for each in dates):
        # With no year, each is the one nearest to the first.
        first = dates[0].first.first_from(today) or today
        since = dt.date.fromordinal(max(first.toordinal() - 180, 1))
        starts = [each.first.first_from(since) or first for each in dates]
        return [days[at] for at in sorted(range(len(days)), key=starts.__getitem__)]
    if all(day.number is not None for day in days):
        return sorted(days, key=lambda day: day.number or 0)
    return days


def _marked_days(
    lines: Sequence[Line], run: Run, known: KnownNames
) -> tuple[list[Line], list[WrittenDay]]:
    marks = [day.mark for day in run]
    preamble, days = _between(lines, None, marks[0] if marks else None), []
    sections, unmarked = Sections(known), WrittenDay()
    sections.fill(unmarked, _below_the_title(preamble, known), 0, last_day=not run)
    stops = [line for line in unmarked.lines if marks and has_stops(line, known)]
    if not marks or _is_a_day(unmarked, marks[0], stops):
        days.append(unmarked)
        slots = (at for at, line in enumerate(preamble) if opening_of(line).is_slot)
        preamble = preamble[: next(slots, _TITLE_LINES)]
    for marked, following in zip_longest(run, marks[1:]):
        days.append(_marked_day(lines, marked, following, sections))
    days[0].unplaced += [] if days[0] is unmarked else stops
    if not marks:
        days = split_by_the_clock(unmarked)
    elif len(days) == 1:
        preamble += [line for line in days[0].lines[:4] if not opening_of(line).is_slot]
    return preamble, days


def _below_the_title(lines: list[Line], known: KnownNames) -> list[Line]:
    """A title that names no place is no entry of the first day."""
    is_titled = [at for at, line in enumerate(lines) if line.heading == 1] == [0]
    is_plain = is_titled and not (opening_of(lines[0]).is_slot or cities_of(lines[:1], known))
    return lines[1:] if is_plain else lines


def _is_a_day(unmarked: WrittenDay, first: DayMark, stops: Sequence[Line]) -> bool:
    """The first day needs no heading of its own."""
    if first.number in (0, 1) or not unmarked.lines:
        return False
    slots = sum(opening_of(line).is_slot for line in unmarked.lines)
    is_second = first.turn == "next" or (first.number == 2 and (slots > 0 or not first.is_label))
    is_told = any(opening_of(line).is_slot or not first.is_label for line in stops)
    return slots > 1 or is_second or is_told


def _marked_day(
    lines: Sequence[Line], marked: MarkedDay, following: DayMark | None, sections: Sections
) -> WrittenDay:
    mark, head = marked.mark, lines[marked.mark.index]
    body = _between(lines, mark, following)
    for again in marked.again:
        if 0 < (at := again.index - mark.index) < len(body):
            body[at] = _resumed(body[at], again)
    day = WrittenDay(number=mark.number, date=mark.date)
    day.title, rest = _title(body[0], mark, head)
    own = [line for line in [*rest, *body[1:]] if line.text or isinstance(line, Row)]
    sections.fill(day, own, head.heading or LABEL, last_day=following is None)
    first, last = mark.number or 0, mark.last_number or 0
    if first < last and not (following and (following.number or last + 1) <= last):
        # Nothing says which of the days a stop is on.
        day.length, day.unplaced = last - first + 1, [*filter(None, [day.title]), *day.lines]
        day.asides, day.lines, day.title = [*day.lines, *day.asides], [], None
    return day


def _resumed(line: Line, mark: DayMark) -> Line:
    """What is left of "Saturday night" or "Day 1 (continued)"."""
    rest = _cut(line, mark.end, len(line.text))
    continued = _CONTINUED.match(rest.text)
    return replace(_cut(rest, continued.end() if continued else 0, len(rest.text)), heading=0)


def _between(lines: Sequence[Line], mark: DayMark | None, following: DayMark | None) -> list[Line]:
    """From the end of one mark to the start of the next, which may be inside a line."""
    first, start = (mark.index, mark.end) if mark else (0, 0)
    last, end = (following.index, following.start) if following else (len(lines), 0)
    if first == last and mark:
        return [_cut(lines[first], start, end)]
    found = list(lines[first:last])
    if found and mark:
        found[0] = _cut(found[0], start, len(found[0].text))
    return [*found, _cut(lines[last], 0, end)] if end else found


def _cut(line: Line, start: int, end: int) -> Line:
    text = line.text[start:end].lstrip(" :,;.-|·•)]】")
    start = end - len(text)
    bold = ((max(a - start, 0), min(b, end) - start) for a, b in line.bold if b > start and a < end)
    return replace(line, text=text.rstrip(), bold=tuple(bold))


def _title(rest: Line, mark: DayMark, head: Line) -> tuple[Line | None, list[Line]]:
    """What follows a day's mark is its title, or its first stops, or one and then the other."""
    plain = replace(rest, heading=0)
    opening = opening_of(plain)
    if not rest.text or not mark.is_label or opening.is_slot:
        return None, [plain]
    if rest.bold and rest.bold[0][0] == 0 and head.bold[0][0] == 0 and not head.heading:
        end = rest.bold[0][1]
        return _cut(rest, 0, end), [_cut(plain, end, len(rest.text))]
    is_brief = len(rest.text.split()) <= _TITLE_WORDS and not opening.has_a_time
    return (rest, []) if (head.heading and len(rest.text) < 120) or is_brief else (None, [plain])

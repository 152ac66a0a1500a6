"""Which marks begin the timetable's days. An overview or an appendix may name them all again."""

import datetime as dt
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise, zip_longest

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.guide.store.known_names import KnownNames
from tripwright.text.dates import FoundDate
from tripwright_critic.checking.days.marks import (
    REMARK,
    DayMark,
    fullest,
    is_gone_by,
    marks_on,
    same_day,
    weekdays_on,
)
from tripwright_critic.checking.days.sections import has_stops
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.naming.elsewhere import cities_of
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.words import pattern

# A heading or a label says more surely than a sentence does that a day begins.
_ONE_STYLE, _ANY_LABEL, _ANYTHING = 3, 2, 1
_LATER_IN_THE_DAY = pattern(" ?<later_in_the_day>")


@dataclass
class MarkedDay:
    mark: DayMark
    again: list[DayMark] = field(default_factory=list)
    """Such as "Day 1 (continued)", or the date under "Day 1"."""


Run = list[MarkedDay]


class DayRuns:
    def __init__(self, lines: Sequence[Line], today: dt.date, known: KnownNames) -> None:
        self._lines, self._today, self._known = lines, today, known
        self._written = [0, *accumulate(len(line.text) + 20 for line in lines)]
        self._marks = self._with_one_tomorrow(list(self._all_marks()))
        if self._marks and self._is_the_posts_date(*self._marks):
            del self._marks[0]

    def timetables(self) -> list[Run]:
        """The run that has most written in it, with any alternatives, in the order of the file."""
        runs = [(weight, list(self._runs(marks))) for weight, marks in self._groups()]
        rated = ((self._worth(run, weight), run, all_) for weight, all_ in runs for run in all_)
        _, best, alike = max(rated, key=lambda each: each[0], default=(0, [], []))
        if len(best) < 2 and not any(self._can_stand_alone(day.mark) for day in best):
            return []
        found = [run for run in alike if self._is_rival(run, best)]
        if len(found[0]) > MAX_DAYS:
            return found  # It will be refused.
        return [list(map(self._with_the_date_below, self._filled(found[0]))), *found[1:]]

    def dates(self) -> dict[int | None, FoundDate]:
        """By the day's number, wherever the two are given together."""
        return {each.number: each.date for each in reversed(self._marks) if each.date}

    def _groups(self) -> Iterator[tuple[int, list[DayMark]]]:
        """The sets of marks that may be the timetable's, each with its weight."""
        labels = [each for each in self._marks if each.is_label]
        styles: dict[Hashable, list[DayMark]] = {}
        for mark in labels:
            styles.setdefault(mark.style, []).append(mark)
        yield from ((_ONE_STYLE, each) for each in styles.values())
        yield _ANY_LABEL, [each for each in labels if not each.weak]
        yield _ANYTHING, [each for each in self._marks if not (each.weak and each.is_label)]

    def _all_marks(self) -> Iterator[DayMark]:
        in_advice = False
        for index, line in enumerate(self._lines):
            if line.heading:
                in_advice = _heads_advice(line)
            for mark in [] if isinstance(line, Row) else marks_on(line, self._today):
                doubtful = in_advice and not line.heading and (mark.number is None or line.item)
                is_own_line = mark.is_label and not mark.weak
                if is_own_line or not (opening_of(line).is_aside or (line.heading and not index)):
                    yield replace(mark, index=index, weak=mark.weak or doubtful)

    def _with_one_tomorrow(self, marks: list[DayMark]) -> list[DayMark]:
        """Under a day's heading it only looks ahead, and said again it is the same day."""
        said = [] if any(e.is_label for e in marks) else [e for e in marks if e.is_tomorrow]
        kept = next(filter(self._parts_stops, said[:MAX_DAYS]), None)
        return [each for each in marks if each is kept or not each.is_tomorrow]

    def _can_stand_alone(self, mark: DayMark) -> bool:
        if not mark.weak and (mark.is_label or (mark.index > 0 and not mark.start)):
            return True
        is_second = mark.turn == "next" or (mark.number == 2 and not mark.weak)
        return is_second and self._parts_stops(mark)

    def _parts_stops(self, mark: DayMark) -> bool:
        """Whether known places are named before it, and in the rest of its line."""
        line = self._lines[mark.index]
        before = [*self._lines[: mark.index], Line(number=0, text=line.text[: mark.start])]
        after = [Line(number=0, text=line.text[mark.start :])]
        return bool(cities_of(after, self._known) and cities_of(before, self._known))

    def _is_the_posts_date(self, first: DayMark, *others: DayMark) -> bool:
        """It is the only one, it is gone by, and no stop comes under it."""
        below = self._lines[first.index : first.index + 2]
        if first.number or any(line.item or opening_of(line).is_slot for line in below):
            return False
        alone = not any(each.date and each.date.range.first.day for each in others)
        return bool(alone and first.date and is_gone_by(first.date, self._today))

    def _runs(self, marks: Sequence[DayMark]) -> Iterator[Run]:
        """Each stretch in which no day comes twice."""
        run: Run = []
        for mark in marks:
            if run and _goes_on_with(run[-1].mark, mark):
                self._add_to(run, mark)
            elif not run or self._follows(run, mark):
                run.append(MarkedDay(mark))
            elif mark.is_label or (len(run) == 1 and run[0].mark.weak >= mark.weak):
                yield self._without_introduction(run)
                run = [MarkedDay(mark)]
        if run:
            yield self._without_introduction(run)

    def _add_to(self, run: Run, mark: DayMark) -> None:
        day, first = run[-1], run[-1].mark
        date = fullest([first.date, mark.date])
        number = mark.number if first.number is None else first.number
        resumes = _LATER_IN_THE_DAY.match(self._lines[mark.index].text, mark.end)
        if first.weak and not (mark.weak or resumes):
            first = mark
        elif mark.is_label:
            day.again.append(mark)
        day.mark = replace(first, number=number, date=date)

    def _follows(self, run: Run, mark: DayMark) -> bool:
        last, before = run[-1].mark, [day.mark for day in run[-MAX_DAYS:]]
        if mark.weak and (last.is_label and not mark.is_label):
            return False
        gap = self._gap(last, mark)
        numbers = [each.number for each in before if each.number is not None]
        if mark.number is not None and numbers:
            misnumbered = mark.number == last.number and gap == 1
            return misnumbered or _is_a_new_number(mark.number, numbers, _are_alike(last, mark))
        return self._follows_by_date(before, mark, gap)

    def _follows_by_date(self, before: Sequence[DayMark], mark: DayMark, gap: int | None) -> bool:
        last = before[-1]
        if gap is None:
            return mark.number != 1 or not last.date or self._lines[last.index].heading > 0
        if any(same_day(each, mark) for each in before[-6:]):
            return False
        if mark.weak or not _are_alike(last, mark):
            return 0 < gap <= (1 if mark.weak else 3)
        return -MAX_DAYS < gap <= 2 * MAX_DAYS

    def _gap(self, one: DayMark, other: DayMark) -> int | None:
        """In days, by the nearest readings of their dates."""
        a, b = (mark.date.range if mark.date else None for mark in (one, other))
        if not (a and b and a.first.day and b.first.day):
            return weekdays_on(one, other)
        gaps = (
            (end - start).days
            for start, _ in a.readings(self._today)
            for end, _ in b.readings(start - dt.timedelta(MAX_DAYS))
        )
        return min(gaps, key=abs, default=1)

    def _at(self, day: MarkedDay) -> int:
        return self._written[day.mark.index] + day.mark.start

    def _without_introduction(self, run: Run) -> Run:
        """ "We land on Friday" is no day if little is said of it."""
        if len(run) < 2 or not run[0].mark.weak:
            return run
        sizes = [self._at(later) - self._at(day) for day, later in pairwise(run[:3])]
        lines = self._lines[run[0].mark.index : max(run[1].mark.index, run[0].mark.index + 1)]
        is_slight = 3 * sizes[0] < sizes[-1] or not (
            run[0].mark.start or cities_of(lines, self._known)
        )
        return run[1:] if is_slight else run

    def _worth(self, run: Run, weight: int) -> tuple[int, bool, int]:
        marks = [day.mark for day in run]
        counted = all(each.number == at for at, each in enumerate(marks, 1))
        daily = weight == _ANY_LABEL and all(self._gap(a, b) == 1 for a, b in pairwise(marks))
        weight = _ONE_STYLE if counted or daily else weight
        weight = _ANYTHING if all(each.weak for each in marks) else weight
        return (self._at(run[-1]) - self._at(run[0])) * weight, not marks[0].weak, weight + counted

    def _is_rival(self, run: Run, best: Run) -> bool:
        """Whether it is a timetable too, and not a summary of one."""
        if run is best or len(run) < 2 or run[0].mark.style != best[0].mark.style:
            return run is best
        own, its = ((self._at(r[-1]) - self._at(r[0])) / (len(r) - 1 or 1) for r in (run, best))
        above = self._lines[max(run[0].mark.index - 1, 0)]
        return 1.5 * own > its and (opening_of(above).is_stand_by or not opening_of(above).is_aside)

    def _filled(self, run: Run) -> Iterator[MarkedDay]:
        """With any day that is told in a paragraph, among others that have headings."""
        for day, following in zip_longest(run, run[1:]):
            yield day
            last, end = day.mark, following.mark.index if following else len(self._lines)
            for mark in (each for each in self._marks if day.mark.index + 1 < each.index < end):
                is_next = self._gap(last, mark) == 1 or mark.number == (last.number or -2) + 1
                is_new = not (mark.weak or mark.start or any(same_day(e.mark, mark) for e in run))
                if is_next and is_new and has_stops(self._lines[mark.index], self._known):
                    yield MarkedDay(last := mark)

    def _with_the_date_below(self, day: MarkedDay) -> MarkedDay:
        """Or just above, and in any style."""
        for index in (day.mark.index + 1, day.mark.index - 1):
            line = self._lines[index] if 0 <= index < len(self._lines) else None
            is_near = line and (index > day.mark.index or line.heading) and not day.mark.date
            mark = next(marks_on(line, self._today), None) if line and is_near else None
            if mark and mark.is_label and mark.number is None and not mark.weak and index:
                day.mark = replace(day.mark, date=mark.date)
        return day


def _are_alike(last: DayMark, mark: DayMark) -> bool:
    """Labels that are written alike may be out of order."""
    return mark.is_label and mark.style == last.style


def _is_a_new_number(number: int, before: Sequence[int], may_go_back: bool) -> bool:
    return number > max(before) or (may_go_back and number > min(before) and number not in before)


def _heads_advice(heading: Line) -> bool:
    is_advice = opening_of(heading).heads_an_aside or REMARK.search(heading.text)
    return bool(is_advice) and heading.heading < BOLD_HEADING


def _goes_on_with(day: DayMark, mark: DayMark) -> bool:
    """A date next to "Day 2" is that day's."""
    halves = (day.date is None) != (mark.date is None) and None in (day.number, mark.number)
    is_beside = mark.index - day.index <= 1 and day.is_label and mark.is_label and not day.turn
    return same_day(day, mark) or (halves and is_beside and not mark.turn)

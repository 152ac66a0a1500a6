"""Where an itinerary's days begin. An overview or a list of costs may name them all again."""

import datetime as dt
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.text.dates import MONTHS, WEEKDAYS, FoundDate, find_dates
from tripwright.text.numbers import ORDINALS, UNITS, count, ordinal
from tripwright_critic.checking.forms.lines import Line

_ORDINAL = rf"{'|'.join(ORDINALS[:MAX_DAYS])}|\d\d?(?:st|nd|rd|th)"
_NUMBERED = re.compile(
    rf"(?:day[ -]?#?|d)0?(?P<number>\d\d?|(?<= )(?:{'|'.join(UNITS[1 : MAX_DAYS + 1])}))\b(?![:.]\d)"
    rf"|(?P<ordinal>{_ORDINAL}) (?:full )?(?:day|morning)\b"
    r"|(?:next|following|last|final) (?:full )?(?:day|morning)\b(?! of the)",
    re.IGNORECASE,
)
_LEAD = re.compile(
    r"(?:\d\d?(?:\.\d)?[.)]? (?=[a-z]))?(?:(?:and|then|so|finally|on|for|come|give|spend|start|begin"
    r"|the|our|your|my|date|dates?:)\b[,:]? ){0,3}[\"(]?",
    re.IGNORECASE,
)
_MAY_BE_DATED = re.compile(rf"{'|'.join([*WEEKDAYS, *MONTHS])}|tomorrow|today|\d", re.IGNORECASE)
_DATE_FOLLOWS = re.compile(r"[ ,:(|·•/-]*")
_LABEL_ENDS = re.compile(r" ?(?:$|[-:(|·•.,/!)]|\d)|(?: morning| afternoon| evening)? ?[:-]", re.I)
_SENTENCE = re.compile(r"(?<=[.!?]) (?=\w)")
_HEAD_LENGTH = 70
# A heading or a label says more surely than a sentence does that a day begins.
_ONE_STYLE, _ANY_LABEL, _ANYTHING = 3.0, 2.0, 1.0
_PROSE = "prose"


@dataclass(frozen=True, kw_only=True)
class DayMark:
    index: int
    """Of its line."""
    start: int = 0
    end: int = 0
    number: int | None = None
    date: FoundDate | None = None
    style: Hashable = _PROSE
    """Marks that are written alike have the same."""

    @property
    def is_label(self) -> bool:
        return self.style != _PROSE


def mark_in(text: str, today: dt.date, *, at: int = 0, index: int = 0) -> DayMark | None:
    """The day that the text names at that point: by number, by date or by both."""
    start = _LEAD.match(text, at).end()  # type: ignore[union-attr]
    numbered = _NUMBERED.match(text, start)
    end, number = (numbered.end(), _number(numbered)) if numbered else (start, None)
    joint = _DATE_FOLLOWS.match(text, end).end()  # type: ignore[union-attr]
    date = _date_at(text, joint, today) or (None if numbered else _date_at(text, at, today))
    if date:
        end = date.end
        joint = _DATE_FOLLOWS.match(text, end).end()  # type: ignore[union-attr]
        if not numbered and (numbered := _NUMBERED.match(text, joint)):
            end, number = numbered.end(), _number(numbered)
    if not (numbered or date) or text[end : end + 2].lower() == "'s":
        return None
    return DayMark(index=index, start=at, end=end, number=number, date=date)


def _number(found: re.Match[str]) -> int | None:
    if found["number"]:
        return count(found["number"].lower())
    return ordinal(found["ordinal"].lower()) if found["ordinal"] else None


def _date_at(text: str, at: int, today: dt.date) -> FoundDate | None:
    if not _MAY_BE_DATED.match(text, at):
        return None
    head = text[at : at + _HEAD_LENGTH]
    # In "Tue 9 Nov - 10 Louvre" the second figure is the hour.
    for part in (head, re.split(r" [-|] |: ", head)[0]):
        date = next(iter(find_dates(part, today)), None)
        if date and not date.start and date.range.first.is_one_day and not date.range.last:
            is_a_clock = re.fullmatch(r"\d\d?[.-]\d\d?", date.typed)
            is_plural = date.typed.lower().endswith("days")
            return None if is_a_clock or is_plural else replace(date, start=at, end=at + date.end)
        if date and date.range.last and date.range.last.month:
            break
    return None


def date_in(text: str, today: dt.date) -> FoundDate | None:
    """The first day or range of days that the text gives, by preference with its month."""
    dates = [each for each in find_dates(text, today) if each.range.first.is_one_day]
    return max(dates, key=lambda date: date.range.first.day is not None, default=None)


def marks_on(line: Line, index: int, today: dt.date) -> Iterator[DayMark]:
    text, first = line.text, mark_in(line.text, today, index=index)
    if line.heading:
        if mark := _in_a_heading(text, first, index, today):
            yield replace(mark, style=line.heading)
        return
    if first:
        is_label = _LABEL_ENDS.match(text, first.end) and not text.lower().startswith("on ")
        yield replace(first, style=(line.depth, line.item)) if is_label else first
    for sentence in _SENTENCE.finditer(text):
        if later := mark_in(text, today, at=sentence.end(), index=index):
            yield later


def _in_a_heading(text: str, first: DayMark | None, index: int, today: dt.date) -> DayMark | None:
    """Its day may come anywhere in it, unless it is the title of the whole."""
    if first and first.date:
        return first
    date = date_in(text[: 3 * _HEAD_LENGTH], today)
    date = date if date and not date.range.last else None
    if first:
        return replace(first, date=date)
    numbered = re.search(r"(?i)\bday \w+", text)
    later = mark_in(text, today, at=numbered.start(), index=index) if numbered else None
    if (later or date) and index:
        return DayMark(index=index, end=len(text), number=later and later.number, date=date)
    return None


def same_day(one: DayMark, other: DayMark, *, adjacent: bool) -> bool:
    """A date just under "Day 2" is that day's."""
    if one.number is not None and other.number is not None:
        return one.number == other.number
    if one.date and other.date:
        a, b = one.date.range.first, other.date.range.first
        return a.day == b.day if a.day and b.day else _weekday(one) == _weekday(other)
    return adjacent and bool(one.date or other.date)


def _weekday(mark: DayMark) -> int | None:
    first = mark.date.range.first if mark.date else None
    if first and first.weekday is None and first.year and (date := first.first_from(dt.date.min)):
        return date.weekday()
    return first.weekday if first else None


def _follows(run: Sequence[DayMark], mark: DayMark, today: dt.date) -> bool:
    numbers = [each.number for each in run[-MAX_DAYS:] if each.number is not None]
    if mark.number is not None and numbers:
        return mark.number > numbers[-1]
    last = next((each.date for each in reversed(run[-MAX_DAYS:]) if each.date), None)
    if mark.number == 1 or not (last and mark.date):
        return mark.number != 1
    if not (last.range.first.day and mark.date.range.first.day):
        return len(run) >= 7 or _weekday(mark) not in map(_weekday, run)
    starts = (start for start, _ in last.range.readings(today))
    gaps = ((end - start).days for start in starts for end, _ in mark.date.range.readings(start))
    return any(0 < gap <= 2 * MAX_DAYS for gap in gaps)


def _runs(marks: Sequence[DayMark], today: dt.date) -> Iterator[list[DayMark]]:
    """Each stretch in which the days go forward, with one mark for each day."""
    run: list[DayMark] = []
    for mark in marks:
        if run and same_day(run[-1], mark, adjacent=mark.index - run[-1].index <= 1):
            last = run[-1]
            run[-1] = replace(last, number=last.number or mark.number, date=last.date or mark.date)
        elif not run or _follows(run, mark, today):
            run.append(mark)
        elif mark.is_label or len(run) == 1:
            yield run
            run = [mark]
    if run:
        yield run


def timetables_days(
    marks: Sequence[DayMark], lines: Sequence[Line], today: dt.date
) -> list[DayMark]:
    """Of all the runs of days, the one that has most written between them."""
    written = [0, *accumulate(len(line.text) + 20 for line in lines)]
    styles: dict[Hashable, list[DayMark]] = {}
    for mark in (each for each in marks if each.is_label):
        styles.setdefault(mark.style, []).append(mark)
    groups = [(_ONE_STYLE, each) for each in styles.values()]
    groups += [(_ANY_LABEL, [each for each in marks if each.is_label]), (_ANYTHING, list(marks))]
    runs = [(weight, run) for weight, group in groups for run in _runs(group, today)]

    def worth(weight: float, run: list[DayMark]) -> tuple[float, float]:
        span = written[run[-1].index] + run[-1].start - written[run[0].index] - run[0].start
        counted = all(each.number == at for at, each in enumerate(run, 1))
        return span * (max(weight, _ONE_STYLE) if counted else weight), weight + counted

    best = max(runs, key=lambda each: worth(*each), default=(0, []))[1]
    return [_with_the_date_below(mark, marks) for mark in best if len(best) > 1 or mark.is_label]


def _with_the_date_below(mark: DayMark, marks: Sequence[DayMark]) -> DayMark:
    below = (e for e in marks if e.index == mark.index + 1 and e.is_label and e.number is None)
    return replace(mark, date=mark.date or next((each.date for each in below), None))

"""The words that may begin a day, such as "Day 2", "Tuesday 13 April" and "The next morning"."""

import datetime as dt
import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.text.dates import MONTHS, WEEKDAY_NAMES, WEEKDAYS, FoundDate, find_dates
from tripwright.text.numbers import ORDINALS, UNITS, count, ordinal
from tripwright.text.partial_dates import DateRange, PartialDate
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.prices import states_a_total
from tripwright_critic.checking.words import pattern

_PROSE = "prose"
_HEAD_LENGTH = 70
_EARLY_WORDS = 4
_WORD = re.compile(r"\w+")
_SLASHED = pattern(r"\d\d?/\d\d?(?=:?$|: |[ ,(]+<weekday>)")
_ORDINAL = rf"{'|'.join(ORDINALS[:MAX_DAYS])}|\d\d?(?:st|nd|rd|th)"
_NUMBER = rf"\d\d?|(?<= )(?:{'|'.join(UNITS[1 : MAX_DAYS + 1])})"
# A part of the day is left in the text, since it says when the first stop is.
_DAY = r"(?:full )?(?:day\b|(?=morning\b))(?! of the| ?trip)"
_NUMBERED = re.compile(
    r"days? (?P<first>\d\d?)(?:-|–| ?(?:&|and|to|\+) |(?<=s \d) - )(?P<last>\d\d?)(?=$|[:)]| [-(])"
    rf"|(?:day[ -]?#?|d)(?P<number>{_NUMBER})\b(?![:.]\d)|(?P<ordinal>{_ORDINAL}) {_DAY}"
    rf"|(?P<turn>next|following|last|final|arrival|departure) {_DAY}"
    r"|day after(?: that| tomorrow|(?=[,:]| we\b|$))",
    re.IGNORECASE,
)
_SECTION_NUMBER = r"\d\d?(?:\.\d)?[.)]? (?=[a-z])(?!<month>)"
_LEAD = pattern(rf'(?:{_SECTION_NUMBER})?(?:<leads_to_a_day>[,:]? ){{0,3}}["(\[【: ]{{0,2}}')
_INSIDE = pattern(rf"<on_a_day> (?=day \w|\w+ (?:day|morning)\b|{'|'.join(WEEKDAY_NAMES)})")
REMARK = pattern("<remarks_on_a_day>")
_IS_FOR = pattern(" (?:is|was|will be) (?:<given_to> )?")
_MAY_BE_DATED = re.compile(rf"{'|'.join([*WEEKDAYS, *MONTHS])}|tomorrow|today|\d", re.IGNORECASE)
_JOINT = re.compile(r"[ ,:(|·•/-]*")
_LABEL_ENDS = pattern(
    r" ?(?:$|[-:(|·•.,/!)\]】]|\d)| (?:am|pm|morning|<later_in_the_day>) ?(?:$|[:-])"
)
_DAY_OF_THE_MONTH = re.compile(r" (3[01]|[12]\d|0?[1-9])(?=:?$|: | \(| [-|·] \D)")
_NEXT_DAY = r"(?:next|following) (?:day|morning)\b"
# A clause that opens with the next day is as good as a sentence.
_SENTENCE = re.compile(
    rf"(?<=[.!?;]) (?=\w)|(?:(?<=,) |(?<!\band) (?=and |then ))"
    rf"(?=(?:and )?(?:then )?(?:on )?the {_NEXT_DAY})"
)
# As in "We see it the next day", and not "The ticket covers it the next day".
_ENDS_ON_THE_NEXT = re.compile(
    rf"^(?:We|I|Visit|See)\b.*(?<!\bfor)(?<!\bof)(?<!\bby) (?=the {_NEXT_DAY}(?:[.!]| at \d|$))"
)
_TOMORROW = pattern(r"(?:<leads_to_a_day>,? ){0,2}tomorrow\b(?!')")


@dataclass(frozen=True, kw_only=True)
class DayMark:
    index: int = 0
    """Of its line."""
    start: int = 0
    end: int = 0
    number: int | None = None
    last_number: int | None = None
    """As in "Days 2-3"."""
    turn: str = ""
    """Such as "next" or "last"."""
    date: FoundDate | None = None
    style: Hashable = _PROSE
    """Marks that are written alike have the same."""
    is_tomorrow: bool = False
    """It is the next day only where the writer has told of today."""
    weak: bool = False
    """It may well only mention the day."""

    @property
    def is_label(self) -> bool:
        return self.style != _PROSE


def mark_in(text: str, today: dt.date, at: int = 0) -> DayMark | None:
    """The day that the text names at that point: by number, by date or by both."""
    start = _past(_LEAD, text, at)
    numbered = _NUMBERED.match(text, start)
    end = numbered.end() if numbered else start
    date = _date_at(text, _past(_JOINT, text, end), today)
    if date := date or (None if numbered or at == start else _date_at(text, at, today)):
        date = _with_its_day(date, text, today)
        numbered = numbered or _NUMBERED.match(text, _past(_JOINT, text, date.end))
        end = max(date.end, numbered.end() if numbered else 0)
    if not (numbered or date) or text[end : end + 2].lower() == "'s":
        return None
    mark = DayMark(start=at, end=end, date=date)
    return _with_number(mark, numbered) if numbered else mark


def _past(skipped: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := skipped.match(text, at)) else at


def _with_number(mark: DayMark, found: re.Match[str]) -> DayMark:
    if figure := found["number"] or found["first"]:
        last = int(found["last"]) if found["last"] else None
        return replace(mark, number=count(figure.lower()), last_number=last)
    if found["ordinal"]:
        return replace(mark, number=ordinal(found["ordinal"].lower()))
    turn = (found["turn"] or "next").lower()
    return replace(mark, turn={"following": "next", "final": "last"}.get(turn, turn))


def _date_at(text: str, at: int, today: dt.date) -> FoundDate | None:
    if not _MAY_BE_DATED.match(text, at):
        return None
    head = text[at : at + _HEAD_LENGTH]
    if slashed := _SLASHED.match(head):
        # Alone it would be a fraction.
        dates = find_dates(f"on {slashed[0]}", today)
        return next((replace(each, start=at, end=at + slashed.end()) for each in dates), None)
    # In "Tue 9 Nov - 10 Louvre" the second figure is the hour.
    for part in dict.fromkeys([head, re.split(r" [-|] |: ", head)[0]]):
        date = next(iter(find_dates(part, today)), None)
        if date and not date.start and _is_a_day(date):
            is_a_word = date.range.first.days_ahead is not None and part[date.end :][:1] == " "
            return None if is_a_word else replace(date, start=at, end=at + date.end)
        if date and date.range.last and date.range.last.month:
            break
    return None


def _with_its_day(date: FoundDate, text: str, today: dt.date) -> FoundDate:
    """As in "Thursday (22 April)", "25/5 Tue" and "Mon 19"."""
    more = _date_at(text, _past(_JOINT, text, date.end), today)
    first, second = date.range.first, more.range.first if more else PartialDate()
    if more and first.day and first.weekday is None and not second.day:
        whole, end = replace(first, weekday=second.weekday), more.end
    elif more and not first.day and second.month and second.weekday is None:
        whole, end = replace(second, weekday=first.weekday), more.end
    elif not first.day and (figure := _DAY_OF_THE_MONTH.match(text, date.end)):
        whole, end = replace(first, day=int(figure[1])), figure.end()
    else:
        return date
    return replace(date, end=end, typed=text[date.start : end], range=DateRange(whole))


def _is_a_day(date: FoundDate) -> bool:
    """And no clock, stretch of days or habit, as "10.05", "Easter" and "Sundays" may be."""
    first, typed = date.range.first, date.typed.lower()
    written = first.weekday is not None or first.days_ahead is not None or re.search(r"\d", typed)
    other = re.fullmatch(r"\d\d?[.-]\d\d?|.*days", typed)
    return bool(first.is_one_day and written and not (date.range.last or first.rough or other))


def fullest(dates: Iterable[FoundDate | None]) -> FoundDate | None:
    """The first that has a day of the month, or else the first."""
    return max(filter(None, dates), key=lambda each: each.range.first.day is not None, default=None)


def is_gone_by(date: FoundDate, today: dt.date) -> bool:
    """And is written as a post's own date is, with a year and no weekday."""
    first = date.range.first
    is_bare = first.year and first.weekday is None and not date.range.last
    return bool(is_bare) and (first.first_from(today) or today) < today


def marks_on(line: Line, today: dt.date) -> Iterator[DayMark]:
    text = line.text
    if line.heading:
        if mark := _in_a_heading(text[: 3 * _HEAD_LENGTH], today):
            yield replace(mark, style=line.heading)
        return
    starts = [0, *(each.end() for each in _SENTENCE.finditer(text))]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        sentence = text[start : min(end, start + 3 * _HEAD_LENGTH)]
        mark = _opening(sentence, line, today, first=not start)
        if not (mark or line.item):
            mark = (None if start else _early(sentence, today)) or _inside(sentence, today)
        if mark and (mark.is_label or not states_a_total(sentence)):
            yield replace(mark, start=start, end=start + mark.end)


def _opening(sentence: str, line: Line, today: dt.date, *, first: bool) -> DayMark | None:
    mark = mark_in(sentence, today)
    if (said := _TOMORROW.match(sentence)) and not (mark and first):
        mark = DayMark(end=said.end(), turn="next", is_tomorrow=True)
    if mark is None:
        return None
    is_remark = mark.number is None and bool(REMARK.search(sentence.partition(",")[0]))
    is_label = _LABEL_ENDS.match(sentence, mark.end) and not sentence.lower().startswith("on ")
    if first and is_label and not mark.is_tomorrow:
        return replace(mark, style=(line.depth, line.item), weak=is_remark and line.item)
    is_short = mark.date and len(mark.date.typed) <= len("thur") and not is_label  # "The sun sets".
    if is_short or (is_remark and (line.item or not first)):
        return None
    weak = is_remark or (line.item and mark.number is None)
    return replace(mark, end=_past(_IS_FOR, sentence, mark.end), weak=weak)


def _early(sentence: str, today: dt.date) -> DayMark | None:
    """Among a paragraph's first words, as in "By Wednesday" and "Stage two (Weds)"."""
    words = list(islice(_WORD.finditer(sentence), 2 * _EARLY_WORDS))
    is_brief = len(words) < 2 * _EARLY_WORDS
    for word in words[1 : None if is_brief else _EARLY_WORDS]:
        mark = mark_in(sentence, today, word.start()) if word[0][0].isupper() else None
        if mark and not REMARK.search(sentence.partition(",")[0]):
            is_a_label = not sentence[word.start() - 2].isalpha() and word.start() < _HEAD_LENGTH
            return replace(mark, end=mark.end if is_a_label else 0, weak=True)
    return None


def _inside(sentence: str, today: dt.date) -> DayMark | None:
    """As in "We began early on Monday". The whole sentence is that day's."""
    leads = [*_INSIDE.finditer(sentence), *_ENDS_ON_THE_NEXT.finditer(sentence)]
    named = (mark_in(sentence, today, each.end()) for each in leads)
    # Of "we land on Sunday and begin on Monday 10 May", the fuller date is the point.
    mark = max(filter(None, named), key=lambda e: len(e.date.typed) if e.date else 0, default=None)
    return replace(mark, end=0, weak=True) if mark and not REMARK.search(sentence) else None


def _in_a_heading(text: str, today: dt.date) -> DayMark | None:
    """Its day may come anywhere in it, as in "Old Town (Day 2)"."""
    first = mark_in(text, today)
    if first and first.date:
        return first
    dates = (each for each in find_dates(text, today) if _is_a_day(each))
    # A "Sunday" or a "14 July" with a capital after it is part of a name.
    alone = [each for each in dates if not re.match(r" (?!Day\b)[A-Z]", text[each.end :])]
    date = fullest(alone)
    if first:
        return replace(first, date=date)
    numbered = re.search(r"(?i)\bday \w+", text)
    later = mark_in(text, today, numbered.start()) if numbered else None
    if not (later or date) or REMARK.search(text):
        return None
    return DayMark(number=later.number if later else None, date=date, weak=not later)


def same_day(one: DayMark, other: DayMark) -> bool:
    a, b = (mark.date.range.first if mark.date else None for mark in (one, other))
    if a and b and a.day and b.day:
        return a.day == b.day and (a.month == b.month or not (a.month and b.month))
    if one.number is not None and other.number is not None:
        return one.number == other.number and weekdays_on(one, other) in (0, None)
    return weekdays_on(one, other) == 0 or one.turn == other.turn == "last"


def weekdays_on(one: DayMark, other: DayMark) -> int | None:
    """From the first to the second, where both are known."""
    a, b = _weekday(one), _weekday(other)
    return None if a is None or b is None else (b - a) % 7


def _weekday(mark: DayMark) -> int | None:
    first = mark.date.range.first if mark.date else None
    if first and first.weekday is None and first.year and (date := first.first_from(dt.date.min)):
        return date.weekday()
    return first.weekday if first else None

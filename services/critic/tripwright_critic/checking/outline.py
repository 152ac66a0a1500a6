"""The outline of a pasted timetable: its days, slots and totals. No place is looked up."""

import datetime as dt
import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tripwright.domain.clock import NOON
from tripwright.text.clocks import PARTS_OF_DAY, PartOfDay, clock_span
from tripwright.text.dates import WEEKDAYS, FoundDate, find_dates
from tripwright.text.names import plain_words
from tripwright.text.numbers import count
from tripwright_critic.checking import timetable_words as words
from tripwright_critic.checking.lines import Line, plain_lines
from tripwright_critic.checking.slot_times import SlotTimes, find_times

# What a line says past this is description.
MAX_LINE_LENGTH = 400
WHOLE_DAY = PartOfDay(earliest=6 * 60, start=9 * 60, usual=9 * 60, end=22 * 60, latest=24 * 60 - 1)
# A stop may be written to start this long before the one above it, and still be in that half-day.
OVERLAP_MINUTES = 150

_DAY = re.compile(r"day ?(\d\d?|one|two|three|four|five|six|seven)\b(?![:.]\d)", re.IGNORECASE)
# A line that opens with a feast or "tonight" is a stop, and heads no day.
_DATED = re.compile(rf"{'|'.join(WEEKDAYS)}|tomorrow|today|\D{{0,16}}\d", re.IGNORECASE)
_TOTAL = re.compile(r"\b(?:(?:sub)?total|comes to|altogether|in all)\b|^sum\b", re.IGNORECASE)
_PERIOD = re.compile(
    r"(?:(?:then|and|in the|at|for|early|late|mid)[ -]){0,3}([a-z]+)\b(?! (?:option|tip))",
    re.IGNORECASE,
)
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE = re.compile(r"(?<=[.!]) ")
_MOVES_ON = re.compile(r"(?:then|next|after\w*|later|finally|finish|end)\b", re.IGNORECASE)
_PAUSE = re.compile(r"(?<=[.!;,]) (?:and )?(?:then )?| (?:and )?then | -> ")


@dataclass(kw_only=True)
class Slot:
    """A time or a part of the day, with the line that names it and the lines under that."""

    head: Line
    start: int | None = None
    end: int | None = None
    period: PartOfDay = WHOLE_DAY
    details: list[Line] = field(default_factory=list)


@dataclass(kw_only=True)
class WrittenDay:
    number: int | None = None
    date: FoundDate | None = None
    title: Line | None = None
    slots: list[Slot] = field(default_factory=list)
    loose: list[Line] = field(default_factory=list)
    """The lines before its first slot."""

    @property
    def lines(self) -> list[Line]:
        return [line for slot in self.slots for line in (slot.head, *slot.details)]

    def goes_on_under(self, number: int | None, date: FoundDate | None) -> bool:
        """Whether a heading is this day's too, as a date is just under "Day 2"."""
        if number not in (None, self.number):
            return False
        return date is None or (date.range == self.date.range if self.date else not self.slots)

    def close(self) -> None:
        if all(slot.start is not None for slot in self.slots):
            self.slots.sort(key=lambda slot: slot.start or 0)
        # Before a time or a morning, loose lines are an introduction. Otherwise they are stops.
        if self.slots and (self.slots[0].start is not None or self.slots[0].period.usual < NOON):
            return
        lines = [line for line in self.loose if not (line.heading or line.text.endswith(":"))]
        if not (lines or self.slots) and self.title:
            lines = [self.title]
        if lines:
            self.slots.insert(0, Slot(head=Line(lines[0].number, ""), details=lines))


@dataclass(frozen=True)
class WrittenTotal:
    line: Line
    day: int
    """The index of the day that it follows."""
    breakdown: list[Line]
    """The lines just above it that it adds up."""


class Outline:
    def __init__(self, text: str, today: dt.date) -> None:
        self._today = today
        self.days = [WrittenDay()]
        self.totals: list[WrittenTotal] = []
        self.asides: list[Line] = []
        self.unread: list[Line] = []
        self._breakdown: list[Line] | None = None
        self._clock = 0
        for whole in plain_lines(text):
            for line in _pieces(whole):
                self._read(replace(line, text=line.text[:MAX_LINE_LENGTH]))
        self.preamble = list(self.days[0].loose)
        if len(self.days) > 1 and not self.days[0].slots:
            del self.days[0]
            self.totals = [replace(total, day=max(total.day - 1, 0)) for total in self.totals]
        for day in self.days:
            day.close()

    @property
    def is_empty(self) -> bool:
        """It is one line of prose at most."""
        slots = [slot for day in self.days for slot in day.slots]
        return not (slots[1:] or any(s.start or s.head.text or s.details[1:] for s in slots))

    def _read(self, line: Line) -> None:
        times = find_times(line.text)
        timed = times is not None and times.leading
        if not timed and self._is_total(line):
            self.totals.append(WrittenTotal(line, len(self.days) - 1, self._breakdown or []))
            self._breakdown = []
        elif (rest := self._heading(line)) is not None:
            if find_times(rest.text) or _period(rest.text):
                self._read(rest)
            elif rest.text:
                self.days[-1].title = rest
        elif not timed and self._is_aside(line):
            self.asides.append(line)
        elif times and (timed or self._is_own_slot(line)):
            self._timed(line, times)
        else:
            self._untimed(line)

    def _is_total(self, line: Line) -> bool:
        label = plain_words(re.split(r"[:|\d]", line.text)[0])
        if not (_TOTAL.search(line.text) and _DIGIT.search(line.text)):
            return False
        of_one_stop = bool(label) and label[0] in words.PRICES and "total" not in label
        allowed = "budget" in label and not self.days[-1].slots
        return not (of_one_stop or allowed or words.PARTS.intersection(label))

    def _heading(self, line: Line) -> Line | None:
        """Starts a day if the line heads one, and gives what else it says."""
        text, number = line.text, None
        if named := _DAY.match(text):
            text, number = text[named.end() :].lstrip(" :,.-|("), count(named[1].lower())
        date, text = find_date(text, self._today, anywhere=bool(named))
        if number is None and date is None:
            return None
        day = self.days[-1]
        if self._breakdown is not None and number and number <= (day.number or 1):
            return None  # A row of the costs.
        if day is self.days[0] or not day.goes_on_under(number, date):
            self.days.append(day := WrittenDay(number=number))
            self._clock = 0
        day.date = day.date or date
        self._breakdown = None
        return Line(line.number, text.strip(" :,;.-|()"))

    def _is_aside(self, line: Line) -> bool:
        label, colon, rest = line.text.partition(":")
        label_words = plain_words(label)
        titled = 0 < len(label_words) <= 4 and not _DIGIT.search(label)
        aside = titled and not _period(label) and bool(words.ASIDES.intersection(label_words))
        if aside and not rest.strip() and (line.heading or colon or len(label_words) <= 2):
            self._breakdown = []
            return True
        if self._breakdown is not None:
            if _period(line.text) and not _DIGIT.search(line.text):
                return False
            self._breakdown.append(line)
            return True
        return aside and bool(colon) and label_words[0] not in words.PRICES

    def _is_own_slot(self, line: Line) -> bool:
        """A time inside a line starts a slot, unless the line describes the slot above it."""
        slots = self.days[-1].slots
        described = bool(slots) and slots[-1].head.heading and slots[-1].start is not None
        return not described or line.heading or _period(line.text) is not None

    def _timed(self, line: Line, times: SlotTimes) -> None:
        period = _period(times.rest)
        reached = max(self._clock, period.earliest if period else 0)
        earliest = max(reached - OVERLAP_MINUTES, WHOLE_DAY.earliest)
        settled = clock_span(times.start, times.end, earliest=earliest)
        if settled is None:
            self.unread.append(line)
            return
        self._clock, self._breakdown = settled[0], None
        head = Line(line.number, times.rest, line.heading or times.leading)
        self.days[-1].slots.append(Slot(head=head, start=settled[0], end=settled[1]))

    def _untimed(self, line: Line) -> None:
        day, period = self.days[-1], _period(line.text)
        last = day.slots[-1] if day.slots else None
        if last and last.start is not None:
            if not last.head.text:  # The time stood on a line of its own.
                last.head = replace(line, heading=True)
                return
            # Under "12:30 Lunch", "Lunch: ¥1,200" is more of the same.
            if period and (period == _period(last.head.text) or last.start > period.latest):
                period = None
        if period:
            self._clock, self._breakdown = max(self._clock, period.earliest), None
            day.slots.append(Slot(head=line, period=period))
        else:
            (last.details if last else day.loose).append(line)


def _pieces(line: Line) -> list[Line]:
    """Splits "on Monday 9am Louvre, then 1pm lunch" where each time is given."""
    parts = _PAUSE.split(line.text) if " | " not in line.text else [line.text]
    times = [find_times(part[:MAX_LINE_LENGTH]) for part in parts]
    timed = [(at, each) for at, each in enumerate(times) if each and _LETTER.search(each.rest)]
    if len(timed) < 2:
        return _sentences(line)
    (first, opening), (_, second) = timed[:2]
    pieces = [" ".join(parts[a:b]) for a, b in pairwise([*(at for at, _ in timed), len(parts)])]
    lead = parts[:first]
    # Where the times come before their places, whatever precedes the first is a title.
    if second.leading and not opening.leading:
        lead, pieces[0] = [*lead, pieces[0][: opening.position]], pieces[0][opening.position :]
    return [Line(line.number, text) for text in (" ".join(lead).strip(), *pieces) if text]


def _sentences(line: Line) -> list[Line]:
    """Splits a paragraph where it moves on: "In the evening, ..." or "Then ..."."""
    first, *others = _SENTENCE.split(line.text)
    pieces = [[first]]
    for sentence in others:
        if _period(sentence) or _MOVES_ON.match(sentence):
            pieces.append([])
        pieces[-1].append(sentence)
    return [replace(line, text=" ".join(piece)) for piece in pieces]


def _period(text: str) -> PartOfDay | None:
    text = re.sub(r"(?i)^after lunch", "afternoon", text)
    found = _PERIOD.match(text)
    return PARTS_OF_DAY.get(found[1].lower()) if found else None


def find_date(text: str, today: dt.date, *, anywhere: bool) -> tuple[FoundDate | None, str]:
    """A day's date, at the start of the text or anywhere in it, and the text without it."""
    for date in find_dates(text, today) if anywhere or _DATED.match(text) else []:
        before, after = text[: date.start], text[date.end :]
        leads = before.strip(" :(").lower() in ("", "date", "on")
        if (anywhere or leads) and date.range.first.is_one_day:
            return date, after if leads else before + after
    return None, text

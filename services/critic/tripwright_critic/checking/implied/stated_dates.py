"""The trip's dates where a title, an introduction or the closing words give them."""

import datetime as dt
import re
from collections.abc import Iterator
from functools import cache

from babel.dates import get_month_names

from tripwright.contracts.note import Note
from tripwright.render.notes import note
from tripwright.text.dates import FoundDate, find_dates
from tripwright.text.partial_dates import DateRange
from tripwright_critic.checking.days.marks import is_gone_by
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.words import pattern

_LINES, _CHARACTERS = 30, 600
_STAMP_LENGTH = 80
_LANGUAGES = ("fr", "es", "it", "de", "pt", "nl", "sv", "ca")
_STAMP, _OF_THE_TRIP = pattern("<stamps>"), pattern("<of_the_trip>")
_ANOTHER_DATE = pattern(r"<other_dates>[^.!?\d]{0,10}$")
_ARRIVAL = pattern(r"<arrival>[^.!?\d]{0,12}$")
_A_NAMED_DAY = re.compile(r"^tomorrow$| (?:\w*day|eve)$")
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})\. |(?<=\d{4})\. |[!?] ")


def is_exact(span: DateRange) -> bool:
    return bool(span.opening.day) and not span.first.rough


def stated_dates(outline: Outline, today: dt.date) -> FoundDate | None:
    """Of several, the one that best fits the days."""
    last = outline.days[-1]
    found = list(_dates_in(outline.preamble[:_LINES], today))
    found += (
        (date, sentence)
        for date, sentence in _dates_in([*last.lines[-2:], *last.asides[-_LINES:]], today)
        if is_exact(date.range) and _OF_THE_TRIP.search(sentence)
    )
    weekdays = {day.date.range.first.weekday for day in outline.days if day.date}

    def fitness(date: FoundDate, sentence: str) -> tuple[object, ...]:
        span, arrives = date.range, bool(_ARRIVAL.search(sentence[: date.start]))
        start, days = next(iter(span.readings(today)), (dt.date.min, None))
        fits = days == len(outline.days), start.weekday() in weekdays
        whole = bool(span.opening.month), bool(span.last)
        return is_exact(span), start >= today, fits, whole, arrives

    return max(found, key=lambda each: fitness(*each))[0] if found else None


def unread_dates(outline: Outline, today: dt.date) -> Iterator[Note]:
    """Those that look like the trip's, and that no parser reads, such as "12 avril 2027"."""
    titles = (day.title for day in outline.days if day.title)
    heads = (line for line in outline.lines if line.heading or isinstance(line, Row))
    for line in dict.fromkeys([*outline.preamble[:_LINES], *titles, *heads]):
        text = (line.day if isinstance(line, Row) else line.text)[:_CHARACTERS]
        found = _date_like().search(text)
        if found and not any(is_exact(each.range) for each in find_dates(text, today)):
            yield note("unchecked.date", words=found[0], line=line.number)


@cache
def _date_like() -> re.Pattern[str]:
    names = (name for each in _LANGUAGES for name in get_month_names(locale=each).values())
    months = "|".join(map(re.escape, names))
    return re.compile(
        rf"\b\d\d?(?:er|º|\.)? (?:de )?(?:(?:{months})\b|[^\W\d]+\.? 20[2-9]\d\b)"
        r"|\b\d\d?/\d\d?/\d{2,4}\b|\b\d\d?\.\d\d?\.20\d\d|\b20\d\d-\d\d?-\d\d?|\d\d?月\d\d?日",
        re.IGNORECASE,
    )


def _dates_in(lines: list[Line], today: dt.date) -> Iterator[tuple[FoundDate, str]]:
    for sentence in (
        each for line in lines for each in _SENTENCE_END.split(line.text[:_CHARACTERS])
    ):
        for date in filter(_is_literal, find_dates(sentence, today)):
            is_another = _ANOTHER_DATE.search(sentence[: date.start])
            if not (is_another or _is_a_stamp(date, sentence, today)):
                yield date, sentence


def _is_literal(date: FoundDate) -> bool:
    """An "Easter", a "today" or a "weekend" is more often a figure of speech."""
    first, typed = date.range.opening, date.typed.lower()
    if is_exact(date.range):
        return any(map(str.isdigit, typed)) or bool(_A_NAMED_DAY.search(typed))
    return bool(first.month) or (first.weekday is not None and typed.endswith("day"))


def _is_a_stamp(date: FoundDate, sentence: str, today: dt.date) -> bool:
    """It says when the post was written."""
    is_alone = sentence.lower().startswith("by ") or len(sentence) <= len(date.typed) + 1
    is_labelled = _STAMP.search(sentence) and len(sentence) < _STAMP_LENGTH and not date.range.last
    return bool(is_labelled) or (is_alone and is_gone_by(date, today))

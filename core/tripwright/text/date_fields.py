"""A field or a cell that holds one date or period and nothing else. It looks back."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import replace

from tripwright.errors import TripwrightError
from tripwright.text.dates import FoundDate, find_dates
from tripwright.text.errors import Unclear, quoted
from tripwright.text.partial_dates import DateRange, Period

_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2\d\d")
# After this word a month, a year or a feast may stand alone.
_CUE = "since "
_ADVICE = "Write it like 2027-04-06."


def period_of(date: FoundDate, today: dt.date) -> Period:
    """Its first and last day. It is `Unclear` if day and month could be either way round."""
    periods = date.range.periods(today)
    if not periods:
        raise TripwrightError(f"{quoted(date.typed)} is not a date.")
    if len(periods) > 1:
        options = [" to ".join(map(str, dict.fromkeys(period))) for period in periods]
        raise Unclear(f"{quoted(date.typed)} could be {' or '.join(options)}.", options)
    return periods[0]


def read_period(text: str, today: dt.date) -> Period:
    return period_of(_whole(text, today), today)


def read_day(text: str, today: dt.date) -> dt.date:
    return _single(text, read_period(text, today))


def read_cell(text: str, order: str | None) -> dt.date:
    """A file's date, the same on whichever day it is read. `order` is "dmy" or "mdy", if known."""
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + dt.timedelta(days=int(text[:5]))
    dashed = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text.lstrip("'"))
    date = _whole(dashed, _SPREADSHEET_EPOCH)
    if not date.has_year:
        raise TripwrightError(f"{quoted(text)} has no year. {_ADVICE}")
    if order and (figures := _DAY_AND_MONTH.search(text)):
        day, month = map(int, figures.group(1, 3) if order == "dmy" else figures.group(3, 1))
        first = replace(date.range.first, day=day, month=month, either_order=False)
        date = replace(date, range=DateRange(first, date.range.last))
    return _single(text, period_of(date, _SPREADSHEET_EPOCH))


def proven_orders(cells: Iterable[str]) -> set[str]:
    """What dates such as 25/12/2027 show about the order of day and month."""
    figures = filter(None, map(_DAY_AND_MONTH.search, cells))
    pairs = [(int(found[1]), int(found[3])) for found in figures]
    return {"dmy" if first > 12 else "mdy" for first, second in pairs if max(first, second) > 12}


def _whole(text: str, today: dt.date) -> FoundDate:
    phrase = _CUE + " ".join(text[:100].strip("\ufeff\u200b .").split())
    for date in find_dates(phrase, today, back=True):
        if (date.start, date.end) == (len(_CUE), len(phrase)):
            return date
    raise TripwrightError(f"{quoted(text)} is not a date. {_ADVICE}")


def _single(text: str, period: Period) -> dt.date:
    if period[0] != period[1]:
        raise TripwrightError(f"{quoted(text)} is more than one day. {_ADVICE}")
    return period[0]

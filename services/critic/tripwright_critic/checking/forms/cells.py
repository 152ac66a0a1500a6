"""What a table's cell holds, as far as its own text shows."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tripwright.errors import TripwrightError
from tripwright.text.amounts import find_figures
from tripwright.text.clocks import CLOCK, PARTS_OF_DAY, find_clocks, find_lengths
from tripwright.text.date_fields import read_cell
from tripwright.text.dates import MONTHS, WEEKDAYS
from tripwright.text.names import plain_words
from tripwright_critic.checking.forms import words
from tripwright_critic.checking.forms.inline import read_inline
from tripwright_critic.checking.memo import once_a_check

LONGEST_TRIP = dt.timedelta(days=27)
# A cell of more characters is never just a time, a length or a price.
BRIEF = 30
_MONTH, _WEEKDAY = "|".join(MONTHS), "|".join(WEEKDAYS)
# With one mark throughout, since "10.00-12.15" is two times.
_NUMERIC_DATE = "|".join(
    rf"\d{{4}}{m}\d\d?{m}\d\d?|\d\d?{m}\d\d?{m}\d{{2,4}}" for m in ("-", "/", r"\.")
)
_DAY = re.compile(
    rf"(?:day ?#?\d\d?|d\d\d?|day (?:one|two|three|four|five|six|seven)|{_NUMERIC_DATE}|\d\d?/\d\d?"
    r"|(?:20[2-9]\d[01]\d[0-3]\d|4[5-9]\d{3})$"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[ -]?(?:{_MONTH})|(?:{_MONTH})\.? \d\d?(?:st|nd|rd|th)?"
    rf"|(?:{_WEEKDAY})(?! [a-z]{{4}})|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?:\b|(?=T\d))",
    re.IGNORECASE,
)
_TIMES = re.compile(rf"~? ?{CLOCK}(?: ?(?:-|to|->) ?{CLOCK})?", re.IGNORECASE)
_DATED_TIME = re.compile(r"(.{5,40}?)(?:,? (?:at )?|T)(\d\d?:\d\d.{0,24})")
_NUMBER = re.compile(r"[~≈]? ?-?\d[\d.,' ]*(?:[Ee][+-]\d\d?)?(?:- ?\d[\d.,]*)?\+?")


@once_a_check
def cell_text(markdown: str) -> str:
    return "; ".join(part.text.removeprefix("- ") for part in read_inline(markdown))


def is_day(cell: str) -> bool:
    """It opens with a day's number, a weekday or a date."""
    return _DAY.match(cell) is not None


def is_time(cell: str, *, surely: bool = False) -> bool:
    """A time or a range of them. "9.30" and "0930" are, but not `surely`."""
    if len(cell) > BRIEF or not _TIMES.fullmatch(cell):
        return False
    found = [each for each in find_clocks(cell) if each.time.readings]
    likely = any(each.form == "likely" or each.time.padded for each in found)
    return any(each.form == "sure" for each in found) or (likely and not surely)


def is_period(cell: str) -> bool:
    """Such as "Morning", "Late afternoon (3-6)" or "Lunch"."""
    said = plain_words(cell.partition("(")[0]) if len(cell) <= BRIEF else []
    named = bool(said) and (said[-1] in PARTS_OF_DAY or said[-1] in words.MEALS)
    return (named and len(said) <= 2) or said in (["am"], ["pm"])


def is_total(cell: str) -> bool:
    return not words.TOTALS.isdisjoint(plain_words(cell[:BRIEF])[:4])


def is_number(cell: str) -> bool:
    return len(cell) <= BRIEF and _NUMBER.fullmatch(cell) is not None


def is_money(cell: str) -> bool:
    if len(cell) > BRIEF or len(cell.split()) > 3:
        return False
    figures = find_figures(cell) if any(map(str.isdigit, cell)) else []
    priced = any(each.marks and cell[: each.start].strip("~ ") == "" for each in figures)
    return priced or cell.lower() == "free"


def is_length(cell: str) -> bool:
    found = next(find_lengths(cell), None) if len(cell) <= BRIEF else None
    return found is not None and found[0] <= 2 and found[1] >= len(cell) - 2


def day_and_time(cell: str) -> tuple[str, str]:
    """The two parts of "2027-04-12 09:00" or "Monday morning". Either may be empty."""
    if not is_day(cell):
        return "", cell
    if found := _DATED_TIME.fullmatch(cell):
        return found[1], found[2]
    day, _, last = cell.rpartition(" ")
    return (
        (day.rstrip(" ,-"), last) if is_period(last) or is_time(last, surely=True) else (cell, "")
    )


def joined_day(parts: Iterable[str]) -> str:
    """In the usual order, whatever the columns': "Day 2, Tuesday, 13 April", and then any title."""

    def rank(part: str) -> int:
        if not _DAY.fullmatch(part):
            return 2 + (not is_day(part) or part.lower().startswith("day"))
        return 0 if part.lower().startswith("day") else 1 + any(map(str.isdigit, part))

    return ", ".join(sorted(dict.fromkeys(filter(None, parts)), key=rank))


def clock_text(cell: str) -> str:
    """A time that a spreadsheet kept as a number: 9, 930, 9.3, or 0.375 of a day."""
    if re.fullmatch(r"0[.,](?:\d{3,}|25|5|75)", cell):
        return "{:02}:{:02}".format(*divmod(round(float(cell.replace(",", ".")) * 1440), 60))
    if found := re.fullmatch(r"(\d\d?)(?:[.,]([0-5]\d?)|([0-5]\d))?", cell):
        return f"{found[1]}:{found[2] or found[3] or '':0<2}"
    return cell


def iso_dates(cells: Sequence[str]) -> dict[str, str]:
    """Each date in figures, if one order of day and month suits them all, or makes them a trip."""
    figures = {cell: re.search(rf"{_NUMERIC_DATE}|^\d{{5}}(?:\d{{3}})?$", cell) for cell in cells}
    typed = sorted({found[0] for found in figures.values() if found})
    readings = set()
    for order in ("dmy", "mdy"):
        with suppress(TripwrightError):
            readings.add(tuple(read_cell(each, order) for each in typed))
    if len(readings) > 1:
        readings = {dates for dates in readings if max(dates) - min(dates) <= LONGEST_TRIP}
    if len(readings) != 1:
        return {}
    dates = dict(zip(typed, readings.pop(), strict=True))
    return {
        cell: cell.replace(found[0], str(dates[found[0]]))
        for cell, found in figures.items()
        if found
    }

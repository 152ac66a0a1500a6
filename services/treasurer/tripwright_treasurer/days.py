"""Dates and periods. Money has been spent already, so words with no year look back."""

import calendar
import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass

from tripwright.errors import TripwrightError
from tripwright.text.errors import Unclear, quoted
from tripwright_treasurer.vocabulary import one_line

MONTHS = [
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
DAYS_AGO = {
    **dict.fromkeys(["today", "tonight", "this morning", "this afternoon", "this evening"], 0),
    **{"the day before yesterday": 2, "yesterday": 1, "last night": 1, "tomorrow": -1},
}
YEARS = range(1970, 2100)
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)

_MONTH = rf"(?P<name>{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept)\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
# In "6 April 2000 yen" the caller has taken the money out first.
_YEAR = r"(?P<year>(?:19|20)\d\d)(?![.,]\d)"
_WEEKDAY = rf"(?:(?:{'|'.join(f'{name}|{name[:3]}' for name in WEEKDAYS)})\.?,? )?"
_TIME = (
    r"(?:(?:T|,? | at )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?Z| UTC| ?[+-]\d\d:?\d\d)?)?"
)
_AFTER_PREPOSITION = "|".join(
    f"(?<={word} )"
    for word in ("in", "for", "from", "to", "and", "since", "until", "before", "after", "during")
)
_NUMERIC = r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(rf"(?<![\w.]){form}(?!\w)", re.IGNORECASE)
    for form in (
        rf"{_WEEKDAY}(?P<year>\d{{4}})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?{_TIME}",
        rf"{_WEEKDAY}{_NUMERIC}{_TIME}",
        rf"{_DAY}(?P<mark>[-/]){_MONTH}(?P=mark)(?P<year>\d{{4}}|\d\d){_TIME}",
        rf"(?P<first>\d\d?)(?:st|nd|rd|th)?(?: ?[-–] ?| to | and ){_DAY} {_MONTH}(?:,? {_YEAR})?",
        rf"{_MONTH} (?P<first>\d\d?)(?: ?[-–] ?| to | and ){_DAY}(?:,? {_YEAR})?",
        rf"{_WEEKDAY}(?:the )?{_DAY}\.?(?: of)? ?{_MONTH}(?:,? {_YEAR})?{_TIME}",
        rf"{_WEEKDAY}{_MONTH} {_DAY}(?![.,]\d)(?:,? {_YEAR})?{_TIME}",
        rf"{_MONTH},? {_YEAR}",
        rf"{_YEAR}-(?P<month>\d\d)",
        rf"(?P<ago>{'|'.join(DAYS_AGO)})(?:'s)?",
        r"(?P<count>\d{1,3}) days? ago",
        r"(?:last|past) (?P<span>\d{1,3}) (?P<unit>day|week)s",
        r"(?P<which>this|last) (?P<unit>week|month|year)(?:'s)?",
        rf"(?P<which>last )?(?P<weekday>{'|'.join(WEEKDAYS)})(?:'s)?",
        rf"(?:{_AFTER_PREPOSITION}|(?<=between )){_MONTH}",
        rf"{_MONTH}(?= (?:expense|claim|spending))",
        rf"(?:{_AFTER_PREPOSITION}){_YEAR}",
    )
]


@dataclass(frozen=True)
class Mention:
    """A day or a period in a text. It is read only when asked, since that may fail."""

    match: re.Match[str]

    @property
    def has_year(self) -> bool:
        return bool(self.match.groupdict().get("year"))

    def period(self, today: dt.date, order: str | None = None) -> tuple[dt.date, dt.date]:
        parts = {key: value.lower() for key, value in self.match.groupdict().items() if value}
        try:
            if "a" in parts:
                parts |= _day_and_month(self.match, order)
            if parts.keys() & {"year", "name"}:
                return _on_calendar(parts, today)
            return _counted_back(parts, today)
        except (ValueError, OverflowError):
            raise TripwrightError(f"{quoted(self.match[0])} is not a date.") from None


def find_mentions(text: str) -> list[Mention]:
    found: list[re.Match[str]] = []
    for form in _FORMS:
        found += form.finditer(text)
        text = form.sub(lambda match: "\0" * len(match[0]), text)
    return [Mention(match) for match in sorted(found, key=re.Match.start)]


def read_period(text: str, today: dt.date) -> tuple[dt.date, dt.date]:
    return _whole(text).period(today)


def read_day(text: str, today: dt.date) -> dt.date:
    return _single(text, read_period(text, today))


def read_cell(text: str, order: str | None) -> dt.date:
    """A file's date, which means the same on whichever day the file is read."""
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):
        return SPREADSHEET_EPOCH + dt.timedelta(days=int(text[:5]))
    mention = _whole(re.sub(r"^'?(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text).lstrip("'"))
    if not mention.has_year:
        raise TripwrightError(f"{quoted(text)} has no year. Write it like 2027-04-06.")
    return _single(text, mention.period(dt.date.max, order))


def proven_orders(cells: Iterable[str]) -> set[str]:
    """What dates such as 25/12/2027 show about the order of day and month."""
    matches = (re.match(_NUMERIC + r"\b", cell) for cell in cells)
    return {order for match in matches if match and (order := _proven_order(match))}


def _whole(text: str) -> Mention:
    # The preposition lets a month or a year stand alone.
    phrase = f"in {one_line(text[:100])}"
    for form in _FORMS:
        if match := form.fullmatch(phrase, len("in ")):
            return Mention(match)
    raise TripwrightError(f"{quoted(text)} is not a date. Write it like 2027-04-06.")


def _single(text: str, period: tuple[dt.date, dt.date]) -> dt.date:
    if period[0] != period[1]:
        raise TripwrightError(f"{quoted(text)} is more than one day. Write it like 2027-04-06.")
    return period[0]


def _proven_order(match: re.Match[str]) -> str | None:
    return "dmy" if int(match["a"]) > 12 else "mdy" if int(match["b"]) > 12 else None


def _day_and_month(match: re.Match[str], order: str | None) -> dict[str, str]:
    a, b = int(match["a"]), int(match["b"])
    # No country writes the month first with dots.
    order = order or _proven_order(match) or ("dmy" if match["mark"] == "." or a == b else None)
    if order is None:
        options = [dt.date(_year(match["year"]), *each).isoformat() for each in ((b, a), (a, b))]
        raise Unclear(f"{quoted(match[0])} could be {' or '.join(options)}.", options)
    day, month = (a, b) if order == "dmy" else (b, a)
    return {"day": str(day), "month": str(month)}


def _year(written: str) -> int:
    year = int(written) + (2000 if len(written) == 2 else 0)
    if year not in YEARS:
        raise ValueError(year)
    return year


def _on_calendar(parts: dict[str, str], today: dt.date) -> tuple[dt.date, dt.date]:
    if "name" in parts:
        month = [name[:3] for name in MONTHS].index(parts["name"][:3]) + 1
    elif "month" in parts:
        month = int(parts["month"])
    else:
        return dt.date(_year(parts["year"]), 1, 1), dt.date(_year(parts["year"]), 12, 31)
    first = int(parts.get("first") or parts.get("day") or 1)
    if "year" in parts:
        year = _year(parts["year"])
    else:
        year = today.year - ((month, first) > (today.month, today.day))
    last = int(parts.get("day") or calendar.monthrange(year, month)[1])
    return dt.date(year, month, first), dt.date(year, month, last)


def _counted_back(parts: dict[str, str], today: dt.date) -> tuple[dt.date, dt.date]:
    def ago(days: int) -> dt.date:
        return today - dt.timedelta(days=days)

    last = parts.get("which", "").startswith("last")
    if "span" in parts:
        return ago(int(parts["span"]) * (7 if parts["unit"] == "week" else 1) - 1), today
    match parts.get("unit"):
        case "week":
            monday = today.weekday() + 7 * last
            return ago(monday), ago(monday - 6)
        case "month":
            within = ago(today.day) if last else today
            return _on_calendar({"year": str(within.year), "month": str(within.month)}, today)
        case "year":
            return _on_calendar({"year": str(today.year - last)}, today)
    if "weekday" in parts:
        day = ago((today.weekday() - WEEKDAYS.index(parts["weekday"])) % 7 or 7 * last)
    else:
        day = ago(DAYS_AGO[parts["ago"]] if "ago" in parts else int(parts["count"]))
    return day, day

"""An iCalendar file's events, as rows in the order of time."""

import datetime as dt
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar

from tripwright.errors import TripwrightError
from tripwright.text.clocks import CLOCK
from tripwright.text.errors import quoted
from tripwright.text.names import plain_words
from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.forms.inline import plain_text, read_inline
from tripwright_critic.checking.forms.lines import Line, Row

MAX_EVENTS = 1_500
MAX_REPEATING = 50
# From a calendar's first event to its last, if any of them repeats.
MAX_SPAN = dt.timedelta(days=62)
# A free event of this length is the background of its day.
_BACKGROUND = dt.timedelta(hours=4)
_RULE_PARTS = {"FREQ", "COUNT", "UNTIL", "INTERVAL", "BYDAY", "WKST"}
_ZONE_RULE_PARTS = _RULE_PARTS | {"BYMONTH", "BYMONTHDAY"}
_LINE = "X-TRIPWRIGHT-LINE"
# Pasting leaves it. Before a fold it is part of the value.
_TRAILING_SPACE = re.compile(r"(?<![ \t])[ \t]+(?=\n[^ \t])")
_CLOCK = re.compile(CLOCK, re.IGNORECASE)
_HTML = re.compile(r"</\w+>|<br", re.IGNORECASE)


def is_calendar(text: str) -> bool:
    return text.lstrip()[:15].upper() == "BEGIN:VCALENDAR"


def calendar_rows(lines: list[str]) -> list[Line]:
    """Under the calendar's name, as a heading, and its description."""
    try:
        calendars: list[Any] = Calendar.from_ical(_numbered(lines).encode(), multiple=True)
        if not calendars:
            raise ValueError("it stops before END:VCALENDAR")
        events = [each for calendar in calendars for each in _occurrences(calendar)]
        rows = list(_rows(events))
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        cause = " ".join(str(error).split())[:120].rstrip(".")
        raise TripwrightError(f"The calendar is broken: {cause}.") from error
    name = _field(calendars[0], "X-WR-CALNAME") or _field(calendars[0], "NAME")
    about = _field(calendars[0], "X-WR-CALDESC") or _field(calendars[0], "DESCRIPTION")
    head = [Line(number=1, text=name, heading=1), Line(number=1, text=about)]
    title = [line for line in head if line.text]
    zone = _zone([row.start for row in rows])
    return [*title, *sorted(rows, key=lambda row: (_moment(row.start, zone), row.number))]


def _numbered(lines: list[str]) -> str:
    """Each event is told its line, since the parser keeps no positions."""
    text = "\n".join(
        f"BEGIN:VEVENT\n{_LINE}:{number}" if line.rstrip().upper() == "BEGIN:VEVENT" else line
        for number, line in enumerate(lines, 1)
    )
    return _TRAILING_SPACE.sub("", text.strip())


def _occurrences(calendar: Any) -> Iterator[Any]:
    events = calendar.walk("VEVENT")
    zones = {zone.tz_name: _own_zone(zone) for zone in calendar.timezones}
    for event in events:
        _use_own_zones(event, zones)
        _check(event)
    _part_namesakes(events)
    if not events:
        return
    days = [_day(event.start) for event in events]
    first, last = min(days), max(days)
    if (repeating := sum("RRULE" in event for event in events)) > MAX_REPEATING:
        raise TripwrightError(
            f"The calendar has {repeating:,} repeating events, and the most is {MAX_REPEATING}."
        )
    if repeating and last - first > MAX_SPAN:
        raise TripwrightError(
            f"The calendar has repeating events, and runs from {first} to {last}. "
            "Export only the days of the trip."
        )
    margin = dt.timedelta(days=2)
    found = recurring_ical_events.of(calendar, keep_recurrence_attributes=True)
    for count, event in enumerate(found.between(first - margin, last + MAX_SPAN), 1):
        if count > MAX_EVENTS:
            raise TripwrightError(f"With its repeats, the calendar has over {MAX_EVENTS:,} events.")
        rule = event.get("RRULE")
        # A repeat with no end lasts as long as the trip.
        endless = rule and not {"COUNT", "UNTIL"} & set(rule) and _day(event.start) > last
        if not endless and str(event.get("STATUS", "")).upper() != "CANCELLED":
            yield event


def _own_zone(zone: Any) -> dt.tzinfo:
    for rule in (rule for part in zone.subcomponents for rule in part.rrules):
        if rule.get("FREQ") != ["YEARLY"] or not set(rule) <= _ZONE_RULE_PARTS:
            raise ValueError(f"the time zone {quoted(zone.tz_name)} does not change by the year")
    own: dt.tzinfo = zone.to_tz(lookup_tzid=False)
    return own


def _use_own_zones(event: Any, zones: dict[str, dt.tzinfo]) -> None:
    """icalendar keeps the first zone that it ever met under a name such as "Customized"."""
    for _, value in event.property_items(recursive=False):
        if zone := zones.get(getattr(value, "params", {}).get("TZID", "")):
            for time in getattr(value, "dts", [value]):
                if isinstance(time.dt, dt.datetime) and not isinstance(time.dt.tzinfo, ZoneInfo):
                    time.dt = time.dt.replace(tzinfo=zone)


def _check(event: Any) -> None:
    named = f"The event {quoted(_field(event, 'SUMMARY'))} on line {event[_LINE]}"
    if event.errors:
        raise TripwrightError(f"{named} has a broken {event.errors[0][0] or 'line'}.")
    if "DTSTART" not in event:
        raise TripwrightError(f"{named} has no start.")
    zone = _zone([event.start, event.end])
    if _moment(event.end, zone) < _moment(event.start, zone):
        raise TripwrightError(f"{named} ends before it starts.")
    rules = event.rrules
    if all(rule.get("FREQ") in (["MONTHLY"], ["YEARLY"]) for rule in rules):
        event.pop("RRULE", None)  # It does not come round again during a trip.
    elif len(rules) > 1 or not _is_by_days(rules[0]):
        raise TripwrightError(f"{named} repeats in a way that is not read. Use days or weeks.")


def _is_by_days(rule: Any) -> bool:
    """Any other rule may give millions of events, or be searched for ever and give none."""
    interval = rule.get("INTERVAL", [1])[0]
    daily = rule.get("FREQ") == ["DAILY"] and (interval % 7 or "BYDAY" not in rule)
    return set(rule) <= _RULE_PARTS and interval > 0 and (daily or rule.get("FREQ") == ["WEEKLY"])


def _part_namesakes(events: list[Any]) -> None:
    """A calendar written by hand may give many events one UID, and only one would be kept."""
    seen = set()
    for event in (each for each in events if "RECURRENCE-ID" not in each):
        if (key := (str(event.get("UID")), event.sequence)) in seen or "UID" not in event:
            event["UID"] = f"line {event[_LINE]}"
        seen.add(key)


def _rows(events: list[Any]) -> Iterator[Row]:
    events = [each for each in events if _absence(each) != _summary(each) or not _summary(each)]
    zone = _zone([each.start for each in events])
    busy = sorted(_moment(e.start, zone) for e in events if _is_timed(e) and not _is_free(e))
    for event in events:
        row = _row(event)
        if timetable := _timetable(event, row):
            yield from timetable
        else:
            yield _giving_way(row, busy, zone) if _is_free(event) else row


def _giving_way(row: Row, busy: list[dt.datetime], zone: dt.tzinfo) -> Row:
    """Only to a busy event that starts during it, since some programs mark every event as free."""
    start, end = _moment(row.start, zone), _moment(row.end or row.start, zone)
    if bisect_left(busy, start) == bisect_left(busy, end):
        return row
    return replace(row, start=start.date() if end - start >= _BACKGROUND else row.start, end=None)


def _summary(event: Any) -> str:
    return "_".join(plain_words(_field(event, "SUMMARY")))


def _absence(event: Any) -> str:
    """Such as "out_of_office", if its summary has those words."""
    summary = f"_{_summary(event)}_"
    return max((each for each in words.ABSENCES if f"_{each}_" in summary), key=len, default="")


def _is_free(event: Any) -> bool:
    """A short absence, such as "OOO: Louvre", is the visit itself."""
    is_long = (
        _is_timed(event)
        and _moment(event.end, dt.UTC) - _moment(event.start, dt.UTC) >= _BACKGROUND
    )
    return _field(event, "TRANSP").upper() == "TRANSPARENT" or (is_long and bool(_absence(event)))


def _is_timed(event: Any) -> bool:
    return isinstance(event.start, dt.datetime) and isinstance(event.end, dt.datetime)


def _timetable(event: Any, row: Row) -> list[Row]:
    """An event that stands for a whole day may list the day's stops in its description."""
    is_a_day = cells.is_day(row.text)
    if _is_timed(event) and not is_a_day:
        return []
    lines = _field(event, "DESCRIPTION", by="\n").splitlines()
    texts = [line.lstrip("-*• ") for line in lines]
    if sum(map(_opens_a_slot, texts)) < (1 if is_a_day else 2):
        return []
    day = Row(number=row.number, text=row.text, start=_day(event.start), heading=2)
    return [day, *(replace(day, text=text, heading=0) for text in texts)]


def _opens_a_slot(text: str) -> bool:
    clock = _CLOCK.match(text)
    return bool(clock and cells.is_time(clock[0].strip())) or cells.is_period(text.split(":")[0])


def _row(event: Any) -> Row:
    start, end = event.start, event.end
    return Row(
        number=int(event[_LINE]),
        text=_field(event, "SUMMARY"),
        start=start,
        end=end if _is_timed(event) and end != start else None,
        where=_field(event, "LOCATION", by=", "),
        remark=_field(event, "DESCRIPTION"),
    )


def _field(event: Any, name: str, *, by: str = "; ") -> str:
    value = event.get(name, "")
    text = "\n".join(map(str, value if isinstance(value, list) else [value]))
    lines = text.splitlines()
    if _HTML.search(text):  # Google Calendar writes a description so.
        return by.join(part.text for line in lines for part in read_inline(line))
    return by.join(filter(None, map(plain_text, lines)))


def _day(moment: dt.date) -> dt.date:
    return moment.date() if isinstance(moment, dt.datetime) else moment


def _zone(times: list[dt.date | None]) -> dt.tzinfo:
    """A time with no zone is compared as if it were in that of the others."""
    zones = (each.tzinfo for each in times if isinstance(each, dt.datetime))
    return next(filter(None, zones), dt.UTC)


def _moment(time: dt.date | None, zone: dt.tzinfo) -> dt.datetime:
    if isinstance(time, dt.datetime):
        return time.replace(tzinfo=time.tzinfo or zone)
    return dt.datetime.combine(time or dt.date.min, dt.time.min, zone)

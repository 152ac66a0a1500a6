"""A plan as an iCalendar file."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from icalendar import Calendar, Event

from tripwright.contracts.plan import Plan
from tripwright.domain.clock import MINUTES_A_DAY, to_minutes
from tripwright.errors import TripwrightError
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry
from tripwright.render.plan_view import PlanView
from tripwright.render.text import plain, web_address


def plan_calendar(plan: Plan) -> bytes:
    view = PlanView(plan)
    calendar = Calendar()
    calendar.add("prodid", "-//Tripwright//Tripwright//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", plain(view.title))
    for event in _events(view):
        calendar.add_component(event)
    if dates := [day.date for day in view.days]:
        # With its rules in the file, a calendar needs no zone database of its own.
        margin = dt.timedelta(days=2)
        calendar.add_missing_timezones(min(dates) - margin, max(dates) + margin)
    return bytes(calendar.to_ical())


def _moments(day: DayView, entry: Entry) -> tuple[dt.datetime, dt.datetime]:
    """When it starts and ends, in the destination's zone."""
    try:
        midnight = dt.datetime.combine(day.date, dt.time(), ZoneInfo(day.timezone))
    except (ZoneInfoNotFoundError, ValueError):
        raise TripwrightError(f"The time zone {plain(day.timezone)} is not known.") from None
    start = to_minutes(entry.start)
    end = start + (to_minutes(entry.end or entry.start) - start) % MINUTES_A_DAY
    return midnight + dt.timedelta(minutes=start), midnight + dt.timedelta(minutes=end)


def _events(view: PlanView) -> Iterator[Event]:
    seen: Counter[str] = Counter()
    written_at = dt.datetime.now(dt.UTC)
    events = [(day, entry) for day in view.days for entry in day.entries if entry.event]
    for day, entry in events:
        seen[entry.event] += 1
        start, end = _moments(day, entry)
        event = Event()
        event.add("uid", str(uuid5(NAMESPACE_URL, f"{view.id}/{entry.event}/{seen[entry.event]}")))
        event.add("sequence", view.version - 1)
        event.add("dtstamp", written_at)
        event.add("dtstart", start)
        if end > start:
            event.add("dtend", end)
        event.add("status", "CONFIRMED" if view.approved else "TENTATIVE")
        event.add("summary", plain(entry.headline))
        if entry.sign:
            _describe(event, view, day, entry)
        yield event


def _describe(event: Event, view: PlanView, day: DayView, stop: Entry) -> None:
    lines, last = [view.warning, *stop.details], day.entries[-1]
    if day.end_at and stop is day.stops[-1] and last is not stop and last.way:
        lines.append(f"Then to {last.name}: {last.way}.")
    event.add("description", "\n".join(filter(None, map(plain, [*lines, view.credit_line]))))
    if stop.point and stop.position_is_known:
        place = dict.fromkeys(filter(None, [stop.name, stop.local_name, day.city]))
        event.add("location", plain(", ".join(place)))
        event.add("geo", (stop.point.lat, stop.point.lon))
    if address := web_address(stop.source):
        event.add("url", address)

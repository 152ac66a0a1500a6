"""A plan as an iCalendar file."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from icalendar import Calendar, Event

from tripwright.contracts.items import BasePause, BaseStop, Pause, Stop
from tripwright.contracts.plan import Day, Plan
from tripwright.domain.clock import MINUTES_A_DAY, to_minutes
from tripwright.errors import TripwrightError
from tripwright.render import words
from tripwright.render.text import plain, web_address
from tripwright.render.timetable import in_order


def plan_calendar(plan: Plan) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Tripwright//Tripwright//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", plain(words.trip_title(plan)))
    for event in _events(plan):
        calendar.add_component(event)
    if plan.days:
        # With its rules in the file, a calendar needs no zone database of its own.
        margin = dt.timedelta(days=2)
        dates = [day.date for day in plan.days]
        calendar.add_missing_timezones(min(dates) - margin, max(dates) + margin)
    return bytes(calendar.to_ical())


def moments(day: Day, part: Stop | Pause) -> tuple[dt.datetime, dt.datetime]:
    """When it starts and ends, in the destination's zone."""
    try:
        midnight = dt.datetime.combine(day.date, dt.time(), ZoneInfo(day.timezone))
    except (ZoneInfoNotFoundError, ValueError):
        raise TripwrightError(f"The time zone {plain(day.timezone)} is not known.") from None
    start = to_minutes(part.start)
    end = start + (to_minutes(part.end) - start) % MINUTES_A_DAY
    return midnight + dt.timedelta(minutes=start), midnight + dt.timedelta(minutes=end)


def _events(plan: Plan) -> Iterator[Event]:
    seen: Counter[str] = Counter()
    written_at = dt.datetime.now(dt.UTC)
    for number, day in enumerate(plan.days, 1):
        for part in in_order(day):
            if isinstance(part, BasePause) and part.kind != "journey":
                continue
            identity = _identity(number, part)
            seen[identity] += 1
            start, end = moments(day, part)
            event = Event()
            event.add("uid", str(uuid5(NAMESPACE_URL, f"{plan.id}/{identity}/{seen[identity]}")))
            event.add("sequence", plan.version - 1)
            event.add("dtstamp", written_at)
            event.add("dtstart", start)
            if end > start:
                event.add("dtend", end)
            event.add("status", "CONFIRMED" if words.is_approved(plan) else "TENTATIVE")
            if isinstance(part, BaseStop):
                _describe(event, plan, day, part)
            else:
                event.add("summary", plain(part.note.text) or words.PAUSES[part.kind])
            yield event


def _identity(day: int, part: Stop | Pause) -> str:
    """A sight keeps its event when it moves, and a day's lunch when it is swapped."""
    if isinstance(part, BasePause):
        return f"{day}/{part.kind}"
    return f"{day}/{part.meal}" if part.meal else ascii(part.place_id or part.name)


def _describe(event: Event, plan: Plan, day: Day, stop: Stop) -> None:
    event.add("summary", plain(words.stop_title(stop)))
    lines = [words.warning(plan), *words.details(plan, day, stop)]
    if day.return_leg and day.end_at and stop is day.stops[-1]:
        lines.append(f"Then to {day.end_at.name}: {words.way(day.return_leg)}.")
    lines.append(words.credit_line(plan))
    event.add("description", "\n".join(filter(None, map(plain, lines))))
    if stop.place_id or stop.kind == "sight":
        place = dict.fromkeys(filter(None, [stop.name, stop.local_name, day.city]))
        event.add("location", plain(", ".join(place)))
        event.add("geo", (stop.lat, stop.lon))
    if address := web_address(stop.source):
        event.add("url", address)

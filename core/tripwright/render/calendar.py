"""A plan as an iCalendar file."""

import datetime as dt
from collections import Counter
from uuid import NAMESPACE_URL, UUID, uuid5

from icalendar import STATUS, TRANSP, Calendar, Event

from tripwright.contracts.plan import Plan
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry
from tripwright.render.moments import span_of
from tripwright.render.plan_view import PlanView
from tripwright.render.text import counted, joined, plain, web_address


def plan_calendar(plan: Plan) -> bytes:
    view = PlanView(plan)
    calendar = Calendar()
    calendar.add("prodid", "-//Tripwright//Tripwright//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", plain(view.title))
    calendar.add("x-wr-caldesc", plain(view.subtitle))
    if view.verdict.lead and view.days:
        calendar.add_component(_notice(view))
    seen: Counter[str] = Counter()
    for day in view.days:
        for entry in (each for each in day.entries if each.event):
            seen[entry.event] += 1
            uid = uuid5(NAMESPACE_URL, f"{view.id}/{entry.event}/{seen[entry.event]}")
            calendar.add_component(_event(uid, view, day, entry))
    if dates := [day.date for day in view.days]:
        # With its rules in the file, a calendar needs no zone database of its own.
        margin = dt.timedelta(days=2)
        calendar.add_missing_timezones(min(dates) - margin, max(dates) + margin)
    return bytes(calendar.to_ical())


def _notice(view: PlanView) -> Event:
    """It lasts all of the first day, so a calendar shows it above that day's stops."""
    lead, unchecked = view.verdict.lead, len(view.verdict.unchecked)
    missed = len(lead) - unchecked
    about = joined(
        f"{counted(unchecked, 'thing')} not checked" if unchecked else "",
        f"{counted(missed, 'wish', 'wishes')} not fully met" if missed else "",
    )
    return Event.new(
        uid=uuid5(NAMESPACE_URL, f"{view.id}/wishes"),
        sequence=view.version - 1,
        start=view.days[0].date,
        summary=f"Read first: {about}",
        description="\n".join(map(plain, lead)),
        transparency=TRANSP.TRANSPARENT,
    )


def _event(uid: UUID, view: PlanView, day: DayView, entry: Entry) -> Event:
    start, end = span_of(day, entry)
    event = Event.new(
        uid=uid,
        sequence=view.version - 1,
        start=start,
        end=end if end > start else None,
        status=STATUS.TENTATIVE if view.verdict.rejected or entry.unchecked else STATUS.CONFIRMED,
        summary=plain(entry.headline),
    )
    if entry.sign:
        _describe(event, view, day, entry)
    return event


def _describe(event: Event, view: PlanView, day: DayView, stop: Entry) -> None:
    lines = [str(view.verdict.warning or ""), *stop.details]
    *_, last, end = [None, *(each for each in day.entries if each.sign)]
    if day.end_at and stop is last and end and end.way and not end.event:
        lines.append(f"Then to {end.name}: {end.way}.")
    event.add("description", "\n".join(filter(None, map(plain, [*lines, view.credit_line]))))
    if stop.point and stop.position_is_known:
        place = dict.fromkeys(filter(None, [stop.name, stop.local_name, day.city]))
        event.add("location", plain(", ".join(place)))
        event.add("geo", (stop.point.lat, stop.point.lon))
    if address := web_address(stop.website) or web_address(stop.source):
        event.add("url", address)

"""Where the party should be at a moment, what is next, and when to leave for it."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.contracts.today import Stage, Step, Today
from tripwright.contracts.wishes import EndTime
from tripwright.domain.clock import to_minutes
from tripwright.errors import TripwrightError
from tripwright.render.day_view import DayView
from tripwright.render.directions import directions
from tripwright.render.entries import Entry
from tripwright.render.moments import day_at, instant, minutes_until, read_moment, span_of, zone_of
from tripwright.render.notes import note
from tripwright.render.plan_view import PlanView

IN_HAND = dt.timedelta(minutes=10)
"""Added to a leg, where nothing keeps the party until then."""
LONGEST_COUNTDOWN = 18 * 60


class _Row(NamedTuple):
    day: DayView
    entry: Entry
    start: dt.datetime
    end: dt.datetime
    leave: dt.datetime | None

    @property
    def is_idle(self) -> bool:
        """A rest or free time, which is nowhere to go to."""
        return not (self.entry.event or self.entry.sign)


def today_in(plan: Plan, now: dt.datetime, at: str | None = None) -> Today:
    """`at` names another moment, as `read_moment` reads it."""
    view = PlanView(plan)
    if not view.days:
        raise TripwrightError(note("today.no_days").text)
    now = (read_moment(at, view.days, now) if at else now).replace(second=0, microsecond=0)
    rows = [row for day in view.days for row in _rows(day)]
    ahead = [row for row in rows if row.start > now and not row.entry.past]
    coming = next((row for row in ahead if not row.is_idle), None)
    current = next((row for row in reversed(rows) if row.start <= now < row.end), None)
    day = current.day if current else day_at(view.days, now)
    stage = _stage(now, day, view.days, rows, current, coming)
    if stage == "on_the_way":
        current = None
    shown = day or view.days[-1 if stage == "after_trip" else 0]
    now = now.astimezone(zone_of(shown))
    cut = ahead.index(coming) if coming else len(ahead)
    leave = coming.leave if coming else None
    is_out = stage not in ("before_trip", "after_day", "after_trip")
    return Today(
        plan_id=plan.id,
        version=plan.version,
        city=shown.city or plan.request.destination.name,
        now=now,
        day=day.number if day else None,
        stage=stage,
        status=_status(stage, now, shown, current, coming),
        current=_step(current) if current else None,
        next=_step(coming) if coming else None,
        leave_at=leave,
        leave_in_minutes=minutes_until(leave, now) if leave else None,
        going=_going(coming, now) if coming else None,
        meanwhile=[_step(row) for row in ahead[:cut] if row.day is day],
        later=[_step(row) for row in ahead[cut + 1 :] if coming and row.day is coming.day],
        notes=list(_notes(plan, view, now, day, coming)),
        to_book=view.to_book if stage == "before_trip" else [],
        hint=note("today.hint", id=plan.id) if is_out else None,
    )


def _rows(day: DayView) -> Iterator[_Row]:
    free: dt.datetime | None = None
    resumes = instant(day, to_minutes(day.resumes)) if day.resumes else None
    for entry in day.entries:
        start, end = span_of(day, entry)
        if resumes and entry.past:
            end = min(end, resumes)
        elif resumes and resumes <= start:
            free = max(free or resumes, resumes)
        leave = None
        if entry.way:
            latest = start - dt.timedelta(minutes=entry.way.leg.minutes)
            leave = min(latest, max(free or latest, latest - IN_HAND))
        # Where the day starts from is only a time to leave.
        if entry.end or entry.way:
            yield _Row(day, entry, start, end, leave)
        free = end


def _stage(
    now: dt.datetime,
    day: DayView | None,
    days: list[DayView],
    rows: list[_Row],
    current: _Row | None,
    coming: _Row | None,
) -> Stage:
    if day is None:
        return "before_trip" if now < instant(days[-1], 0) or coming else "after_trip"
    if coming and coming.leave and coming.leave <= now:
        return "on_the_way"
    if current:
        return "in_pause" if current.is_idle else "at_stop"
    if coming is None or coming.day is not day:
        return "after_day"
    has_begun = any(row.day is day and row.start <= now for row in rows)
    return "in_pause" if has_begun else "before_day"


def _status(
    stage: Stage, now: dt.datetime, day: DayView, current: _Row | None, coming: _Row | None
) -> Note:
    if current:
        kind = "at" if current.entry.stop is not None else "during"
        what, left = current.entry.headline.rstrip("."), minutes_until(current.end, now)
        what = current.entry.title if current.is_idle else what
        return note(f"today.{kind}", what=what, end=current.end.time(), left=left)
    match stage:
        case "before_trip" if day.date > now.date() + dt.timedelta(days=1):
            return note("today.starts_in", days=(day.date - now.date()).days, date=day.date)
        case "before_trip":
            return note("today.starts_today" if day.date == now.date() else "today.starts_tomorrow")
        case "on_the_way" if coming:
            return note("today.on_the_way", name=coming.entry.name)
        case "after_day" if not day.entries:
            return note("today.empty_day")
        case "after_day" if coming is None:
            return note("today.last_day_done")
    return note(f"today.{stage}", date=day.date)


def _going(coming: _Row, now: dt.datetime) -> Note:
    time, left = coming.start.time(), minutes_until(coming.leave or coming.start, now)
    if coming.leave is None:
        what = note("today.be_there" if coming.entry.sign else "today.begins", time=time)
    elif left < 0:
        return note("today.due", left=coming.leave.time(), time=time)
    elif left == 0:
        return note("today.leave_now", time=time)
    else:
        origin = coming.entry.way.origin if coming.entry.way else None
        is_from_base = origin is not None and origin == coming.day.start_at
        name = coming.day.start_at.name if coming.day.start_at else ""
        code = "today.leave_from" if is_from_base else "today.leave"
        what = note(code, time=coming.leave.time(), name=name)
    return note("today.then" if left > LONGEST_COUNTDOWN else "today.soon", what=what, left=left)


def _notes(
    plan: Plan, view: PlanView, now: dt.datetime, day: DayView | None, coming: _Row | None
) -> Iterator[Note]:
    if warning := view.verdict.warning:
        yield warning
    for each in dict.fromkeys(filter(None, [day, coming and coming.day])):
        if each is day:
            yield from _departures(plan, each, now)
        if coming and each is coming.day:
            yield from plan.days[each.number - 1].notes
            yield from _other_clock(view.days, each, now)


def _departures(plan: Plan, day: DayView, now: dt.datetime) -> Iterator[Note]:
    for wish in plan.request.of_kind(EndTime):
        left = minutes_until(instant(day, to_minutes(wish.time)), now)
        if wish.departure and wish.holds_on(day.number) and left > 0:
            yield note("today.departure", departure=wish.departure, time=wish.time, left=left)


def _other_clock(days: list[DayView], day: DayView, now: dt.datetime) -> Iterator[Note]:
    """Until the party has reached a day's city, the clocks around it may say otherwise."""
    origin = days[max(day.number - 2, 0)]
    here, there = (now.astimezone(zone_of(each)) for each in (origin, day))
    first = next((entry for entry in day.entries if entry.sign and entry.end), None)
    if here.utcoffset() != there.utcoffset() and not (first and span_of(day, first)[0] <= now):
        yield note(
            "today.other_clock",
            day=day.number,
            here=here.time(),
            there=there.time(),
            city=day.city,
            origin=origin.city,
        )


def _step(row: _Row) -> Step:
    entry, way = row.entry, row.entry.way
    point = entry.point if entry.in_guide else None
    return Step(
        day=row.day.number,
        title=entry.title if row.is_idle else entry.headline.rstrip("."),
        start=row.start,
        end=row.end if entry.end else None,
        local_name=entry.local_name,
        leg=way.leg if way else None,
        way=str(way or ""),
        # With no origin, the map starts from wherever the party really is.
        directions=directions(point, None, way.mode if way else "transit") if point else "",
        price_and_hours=entry.price_and_hours,
        booking=entry.booking,
        cautions=[*entry.cautions, *[note("today.unchecked").text] * entry.unchecked],
        fallback=entry.fallback,
    )

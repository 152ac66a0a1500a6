"""Checking a timetable that is plain text."""

import datetime as dt
from collections.abc import Iterator, Sequence

from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan, Total
from tripwright.contracts.request import TripRequest
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.checking.activities import DayActivities
from tripwright_critic.checking.lines import Line
from tripwright_critic.checking.missing_times import set_times
from tripwright_critic.checking.outline import Outline, WrittenDay
from tripwright_critic.checking.plan_days import DayBuilder
from tripwright_critic.checking.totals import Purse, wrong_totals
from tripwright_critic.checking.verdict import verdict, written_trip
from tripwright_critic.limits import TripLimits
from tripwright_critic.rules.opening import doors
from tripwright_critic.tariff import added_up, costs_shown
from tripwright_critic.trip import Trip

MAX_UNREAD_SHOWN = 10
NO_STOPS = 'No stop can be read from the text. Give one a line, such as "09:00-10:30 Louvre".'


def check_timetable(
    outline: Outline,
    request: TripRequest,
    offsets: Sequence[int],
    guides: Sequence[Guide],
    rates: Rates,
) -> Plan:
    """`offsets` say how far into the trip each written day falls."""
    written = dict(zip(offsets, outline.days, strict=True))
    read = [
        DayActivities(written.get(offset, WrittenDay()), guides[city])
        for offset, city in enumerate(request.city_of_day)
    ]
    if not any(activity.place or activity.unknown for day in read for activity in day.all):
        raise TripwrightError(NO_STOPS)
    if any(each.code == "dates.not_given" for each in request.assumptions):
        request = _on_an_open_day(read, request, guides, rates)

    trip = _laid_out(read, request, guides, rates)
    purse = Purse(guides[0].city.currency, request.people, rates)
    sums = wrong_totals(
        outline.totals, [read[offset] for offset in offsets], purse, trip.limits.budget
    )
    unread = [*outline.unread, *(line for day in read for line in day.unread)]
    notes = [*request.assumptions, *_remarks(read, unread)]
    audit = verdict(trip, [day.all for day in read], list(sums), notes)
    # The assumptions are among the audit's notes, and a repair makes its own.
    request = request.model_copy(update={"assumptions": []})
    return trip.plan.model_copy(update={"audit": audit, "request": request})


def _laid_out(
    read: Sequence[DayActivities], request: TripRequest, guides: Sequence[Guide], rates: Rates
) -> Trip:
    limits, days = TripLimits(request), []
    for index, (day, date) in enumerate(zip(read, request.dates, strict=True)):
        guide = guides[request.city_of_day[index]]
        set_times(day, guide.city, date)
        days.append(DayBuilder(limits, guide, rates).day(day.all, index + 1, date))
    costs = costs_shown(days)
    total = Total(
        local=added_up(costs, guides[0].city.currency, rates),
        budget=added_up(costs, limits.budget.currency, rates) if limits.budget else None,
        usd=added_up(costs, "USD", rates),
    )
    credits = list(dict.fromkeys(credit for guide in guides for credit in guide.credits))
    plan = Plan(request=request, days=days, total=total, rates=rates, credits=credits)
    return written_trip(plan, guides, rates)


def _on_an_open_day(
    read: Sequence[DayActivities], request: TripRequest, guides: Sequence[Guide], rates: Rates
) -> TripRequest:
    """A timetable with no date is not at fault for a day that was only assumed."""
    shut: dict[dt.date, list[str]] = {}
    for wait in range(7):
        date = request.start_date + dt.timedelta(wait)
        trip = _laid_out(read, request.model_copy(update={"start_date": date}), guides, rates)
        shut[date] = [finding.stop or "" for day in trip.days for finding in doors(day)]
        if not shut[date]:
            break
    best = min(shut, key=lambda date: len(shut[date]))
    closed = [name for name in shut[request.start_date] if name not in shut[best]]
    said = note("checked_as.date", date=best)
    if closed:
        said = note("checked_as.later_date", date=best, closed=closed)
    others = [each for each in request.assumptions if each.topic != "dates"]
    return request.model_copy(update={"start_date": best, "assumptions": [said, *others]})


def _remarks(days: Sequence[DayActivities], unread: Sequence[Line]) -> Iterator[Note]:
    stops = [activity for day in days for activity in day.all if activity.is_stop]
    if any(stop.firm_end is None or stop.earliest != stop.latest for stop in stops):
        yield note("checked_as.times")
    yield note("checked_as.prices")
    for line in unread[:MAX_UNREAD_SHOWN]:
        yield note("checked_as.unread_line", line=line.number, words=line.text[:80])
    if len(unread) > MAX_UNREAD_SHOWN:
        yield note("checked_as.more_unread", count=len(unread) - MAX_UNREAD_SHOWN)

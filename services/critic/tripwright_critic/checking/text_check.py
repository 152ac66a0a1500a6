"""Checking a timetable that is plain text."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan, Total
from tripwright.contracts.request import TripRequest
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.costs.check import written_costs
from tripwright_critic.checking.day_builder import DayBuilder
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.implied.assumed_start import assumed_start
from tripwright_critic.checking.implied.request import Setting
from tripwright_critic.checking.missing_times import DayTimes
from tripwright_critic.checking.verdict import verdict, written_trip
from tripwright_critic.limits import DayLimits, TripLimits
from tripwright_critic.rules.facts import closed_doors
from tripwright_critic.tariff import added_up, costs_shown
from tripwright_critic.trip import Trip

NO_STOPS = 'No stop can be read from the text. Give one a line, such as "09:00-10:30 Louvre".'

Days = Sequence[ReadDay]


def check_timetable(
    outline: Outline,
    read: Days,
    setting: Setting,
    guides: Sequence[Guide],
    rates: Rates,
    asked: str,
) -> Plan:
    """`read` has one for each of the setting's days."""
    if not any(each.place or each.unknown for day in read for each in day.activities):
        raise TripwrightError(NO_STOPS)
    # The assumptions go among the audit's notes, and a repair makes its own.
    notes = setting.request.assumptions
    request = setting.request.model_copy(update={"assumptions": []})

    def starting(date: dt.date) -> Trip:
        return _laid_out(read, request.model_copy(update={"start_date": date}), guides, rates)

    start = request.start_date
    if not setting.dating.is_known:
        start, said = assumed_start(start, setting.dating, lambda date: _closed(starting(date)))
        notes = [*said, *(each for each in notes if each.topic != "dates")]
    trip = starting(start)
    costs = written_costs(replace(outline, days=setting.days), read, trip, asked)
    found = [*setting.findings, *costs]
    audit = verdict(trip, read, found, [*notes, *setting.notes, *_remarks(read)])
    return trip.plan.model_copy(update={"audit": audit})


def _closed(trip: Trip) -> list[str]:
    found = (each for day in trip.days for each in closed_doors(day))
    return [each.stop or "" for each in found if not each.judgement]


def _remarks(days: Days) -> Iterator[Note]:
    stops = [each for day in days for each in day.activities if each.is_stop]
    if any(stop.said_start is None or stop.said_end is None for stop in stops):
        yield note("checked_as.times")
    yield note("checked_as.prices")


def _laid_out(read: Days, request: TripRequest, guides: Sequence[Guide], rates: Rates) -> Trip:
    limits, days = TripLimits(request), []
    for number, (day, date) in enumerate(zip(read, request.dates, strict=True), 1):
        own = DayLimits(limits, number, day.guide.city)
        DayTimes(day.activities, day.guide.city, date).set(own.timed_meals)
        days.append(DayBuilder(limits, day.guide, rates).day(day.activities, own, date))
    costs = costs_shown(days)
    total = Total(
        local=added_up(costs, guides[0].city.currency, rates),
        budget=added_up(costs, limits.budget.currency, rates) if limits.budget else None,
        usd=added_up(costs, "USD", rates),
    )
    credits = list(dict.fromkeys(credit for guide in guides for credit in guide.credits))
    plan = Plan(request=request, days=days, total=total, rates=rates, credits=credits)
    return written_trip(plan, guides, rates)

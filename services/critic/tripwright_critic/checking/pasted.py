"""Checking a timetable that is plain text."""

import datetime as dt
from collections.abc import Iterator, Sequence

from tripwright.contracts.money import Rates
from tripwright.contracts.plan import Plan, Total
from tripwright.contracts.request import TripRequest
from tripwright.domain.frame import frames_of
from tripwright.errors import TripwrightError
from tripwright.guide.store.guides import Guide
from tripwright.reading.settle import NO_DATE
from tripwright.render.text import listed
from tripwright_critic.checking.assembly import Assembler
from tripwright_critic.checking.items import DayReader, ReadDay
from tripwright_critic.checking.lines import Line
from tripwright_critic.checking.sums import Purse, wrong_totals
from tripwright_critic.checking.timetable import Timetable
from tripwright_critic.checking.timing import set_times
from tripwright_critic.checking.verdict import verdict
from tripwright_critic.rules.opening import doors
from tripwright_critic.tariff import added_up, costs_shown
from tripwright_critic.trip import Atlas, Trip
from tripwright_critic.wording import day_name

MAX_UNREAD_SHOWN = 10
NO_STOPS = 'No stop can be read from the text. Give one a line, such as "09:00-10:30 Louvre".'


def check_timetable(
    timetable: Timetable,
    request: TripRequest,
    offsets: Sequence[int],
    guides: Sequence[Guide],
    rates: Rates,
) -> Plan:
    """`offsets` say how far into the trip each written day falls."""
    written = dict(zip(offsets, timetable.days, strict=True))
    read = [
        DayReader(written[offset], guides[city]).result if offset in written else ReadDay()
        for offset, city in enumerate(request.city_of_day)
    ]
    if not any(item.place or item.unknown for day in read for item in day.items):
        raise TripwrightError(NO_STOPS)
    if any(note.text.startswith(NO_DATE) for note in request.assumptions):
        request = _on_an_open_day(read, request, guides, rates)

    trip = _laid_out(read, request, guides, rates)
    purse = Purse(guides[0].city.currency, request.people, rates)
    sums = wrong_totals(timetable.totals, [read[offset] for offset in offsets], purse, request)
    unread = [*timetable.unread, *(line for day in read for line in day.unread)]
    notes = [*request.assumptions, *_assumed(read), *_unread(unread)]
    audit = verdict(trip, [day.items for day in read], list(sums), notes)
    # The assumptions are among the audit's notes, and a repair makes its own.
    request = request.model_copy(update={"assumptions": []})
    return trip.plan.model_copy(update={"audit": audit, "request": request})


def _laid_out(
    read: Sequence[ReadDay], request: TripRequest, guides: Sequence[Guide], rates: Rates
) -> Trip:
    days = []
    for day, frame in zip(read, frames_of(request, [guide.city for guide in guides]), strict=True):
        guide = guides[frame.city]
        set_times(day, guide.city, frame.date)
        purse = Purse(guide.city.currency, request.people, rates)
        days.append(Assembler(request, guide, purse).day(day.items, frame))
    costs = costs_shown(days)
    total = Total(
        local=added_up(costs, guides[0].city.currency, rates),
        budget=added_up(costs, request.budget.currency, rates) if request.budget else None,
        usd=added_up(costs, "USD", rates),
    )
    credits = list(dict.fromkeys(credit for guide in guides for credit in guide.credits))
    plan = Plan(
        author="other", request=request, days=days, total=total, rates=rates, credits=credits
    )
    return Trip(plan, [Atlas(guide.city, guide) for guide in guides], rates)


def _on_an_open_day(
    read: Sequence[ReadDay], request: TripRequest, guides: Sequence[Guide], rates: Rates
) -> TripRequest:
    """A timetable with no date is not at fault for a day that was only assumed."""
    shut: dict[dt.date, list[str]] = {}
    for wait in range(7):
        date = request.start_date + dt.timedelta(wait)
        trip = _laid_out(read, request.model_copy(update={"start_date": date}), guides, rates)
        shut[date] = [finding.stop or "" for finding in doors(trip)]
        if not shut[date]:
            break
    best = min(shut, key=lambda date: len(shut[date]))
    note = f"No date was given, so it is checked for a start on {day_name(best)}."
    if closed := [name for name in shut[request.start_date] if name not in shut[best]]:
        note += f" A start tomorrow would find {listed(closed)} closed."
    others = [each for each in request.assumptions if not each.text.startswith(NO_DATE)]
    return request.model_copy(update={"start_date": best, "assumptions": [note, *others]})


def _assumed(days: Sequence[ReadDay]) -> Iterator[str]:
    stops = [item for day in days for item in day.items if item.is_stop]
    if any(item.firm_end is None or item.earliest != item.latest for item in stops):
        yield "Where the timetable gives no start or end, the time shown is one that would suit it."
    yield "Fares, and any price that the timetable does not give, are from the guide."


def _unread(lines: list[Line]) -> Iterator[str]:
    for line in lines[:MAX_UNREAD_SHOWN]:
        yield f'Line {line.number} names no place or time that can be checked: "{line.text[:80]}".'
    if len(lines) > MAX_UNREAD_SHOWN:
        yield f"Nor do {len(lines) - MAX_UNREAD_SHOWN} more lines."

"""From any itinerary to a `Plan` that carries its audit."""

import datetime as dt
from asyncio import to_thread
from collections.abc import Iterable

from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.money import Rates
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import TripwrightError
from tripwright.guide.store.guides import Guide, Progress, obtain_guide
from tripwright.rates.exchange import current_rates
from tripwright_critic.checking.document import (
    check_foreign,
    check_own,
    read_document,
    with_request,
)
from tripwright_critic.checking.items import amounts_in
from tripwright_critic.checking.pasted import NO_STOPS, check_timetable
from tripwright_critic.checking.setting import settle_request
from tripwright_critic.checking.timetable import Timetable
from tripwright_critic.tariff import costs_shown

MAX_BYTES = 200_000
MAX_LINES = 1500
MAX_SLOTS = 60


async def check(job: CheckJob, today: dt.date, progress: Progress) -> Plan:
    text = job.itinerary.strip("\ufeff \t\r\n")
    is_json = text.removeprefix("```").removeprefix("json").lstrip().startswith("{")
    # Tripwright's own JSON for a fortnight is larger than any timetable, and cheaper to read.
    limit = MAX_BYTES * (5 if is_json else 1)
    if (size := len(text.encode(errors="replace"))) > limit:
        raise TripwrightError(f"The itinerary is {size:,} bytes, and the most is {limit:,}.")
    if is_json:
        return await _check_json(text.strip("`").removeprefix("json"), job, today, progress)
    if (lines := sum(bool(line.strip()) for line in text.splitlines())) > MAX_LINES:
        raise TripwrightError(f"The itinerary has {lines:,} lines, and the most is {MAX_LINES:,}.")
    return await _check_text(job.itinerary.removeprefix("\ufeff"), job, today, progress)


async def _check_json(text: str, job: CheckJob, today: dt.date, progress: Progress) -> Plan:
    original, ours = await to_thread(read_document, text)
    plan = original
    if job.request.strip():
        plan = await to_thread(with_request, plan, job.request, job.answers, today)
    total = plan.total
    shown = [*costs_shown(plan.days), total.local, total.usd, total.budget or total.usd]
    guides = await _guides(plan.request, progress)
    rates = await _rates(plan.request, guides, (each.currency for each in shown))
    if ours:
        rebudgeted = plan.request.budget != original.request.budget
        return await to_thread(check_own, plan, rates, rebudgeted=rebudgeted)
    return await to_thread(check_foreign, plan, guides, rates)


async def _check_text(text: str, job: CheckJob, today: dt.date, progress: Progress) -> Plan:
    timetable = await to_thread(Timetable, text, today)
    slots = [slot for day in timetable.days for slot in day.slots]
    if (
        not any(slot.start or slot.head.text or slot.details[1:] or slots[1:] for slot in slots)
        and not job.request
    ):
        raise TripwrightError(NO_STOPS)
    _check_size(timetable)
    request, offsets = await to_thread(settle_request, timetable, job.request, job.answers, today)
    guides = await _guides(request, progress)
    rates = await _rates(request, guides, await to_thread(_currencies, timetable, guides))
    return await to_thread(check_timetable, timetable, request, offsets, guides, rates)


def _check_size(timetable: Timetable) -> None:
    if (days := len(timetable.days)) > MAX_DAYS:
        raise TripwrightError(f"The timetable has {days} days, and the most is {MAX_DAYS}.")
    if (slots := max(len(day.slots) for day in timetable.days)) > MAX_SLOTS:
        raise TripwrightError(f"One day has {slots} entries, and the most is {MAX_SLOTS}.")


def _currencies(timetable: Timetable, guides: list[Guide]) -> set[str]:
    slots = [slot for day in timetable.days for slot in day.slots]
    lines = [line for slot in slots for line in (slot.head, *slot.details)]
    lines += [line for total in timetable.totals for line in (total.line, *total.items)]
    amounts = [each for line in lines for each in amounts_in(line.text, guides[0].city.currency)]
    local = {guide.city.currency for guide in guides}
    return {amount.currency(each) or each for amount in amounts for each in local}


async def _guides(request: TripRequest, progress: Progress) -> list[Guide]:
    return [await obtain_guide(destination, progress) for destination in request.destinations]


async def _rates(request: TripRequest, guides: list[Guide], others: Iterable[str]) -> Rates:
    budget = [request.budget.currency] if request.budget else []
    return await current_rates({*others, *budget, *(guide.city.currency for guide in guides)})

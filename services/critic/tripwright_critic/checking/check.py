"""From any itinerary to a `Plan` that carries its audit."""

import datetime as dt
from asyncio import to_thread
from collections.abc import Callable, Iterable
from functools import partial

from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.money import Rates
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import Progress
from tripwright.reading import read_request
from tripwright.wiring import Resources
from tripwright_critic.checking.activities import amounts_in
from tripwright_critic.checking.implied_request import implied_request
from tripwright_critic.checking.json_check import (
    check_foreign,
    check_own,
    read_document,
    with_request,
)
from tripwright_critic.checking.outline import Outline
from tripwright_critic.checking.text_check import NO_STOPS, check_timetable
from tripwright_critic.tariff import costs_shown

MAX_BYTES = 200_000
MAX_LINES = 1500
MAX_SLOTS = 60


async def check(job: CheckJob, today: dt.date, resources: Resources, progress: Progress) -> Plan:
    text = job.itinerary.strip("\ufeff \t\r\n")
    is_json = text.removeprefix("```").removeprefix("json").lstrip().startswith("{")
    # Tripwright's own JSON for a fortnight is larger than any timetable, and cheaper to read.
    limit = MAX_BYTES * (5 if is_json else 1)
    if (size := len(text.encode(errors="replace"))) > limit:
        raise TripwrightError(f"The itinerary is {size:,} bytes, and the most is {limit:,}.")
    if is_json:
        return await _check_json(
            text.strip("`").removeprefix("json"), job, today, resources, progress
        )
    if (lines := sum(bool(line.strip()) for line in text.splitlines())) > MAX_LINES:
        raise TripwrightError(f"The itinerary has {lines:,} lines, and the most is {MAX_LINES:,}.")
    return await _check_text(job.itinerary.removeprefix("\ufeff"), job, today, resources, progress)


async def _check_json(
    text: str, job: CheckJob, today: dt.date, resources: Resources, progress: Progress
) -> Plan:
    plan, ours = await to_thread(read_document, text)
    earlier = request = plan.request
    if job.request.strip():
        read = partial(read_request, today=today, answers=job.answers, earlier=earlier)
        request = await to_thread(lambda: read(job.request, names=resources.guides.names()))
        plan = with_request(plan, request)
    total = plan.total
    shown = [*costs_shown(plan.days), total.local, total.usd, total.budget or total.usd]
    guides, rates = await _facts(
        request, lambda _: (each.currency for each in shown), resources, progress
    )
    if ours:
        rebudgeted = request.budget != earlier.budget
        return await to_thread(check_own, plan, rates, resources.guides.load, rebudgeted=rebudgeted)
    return await to_thread(check_foreign, plan, guides, rates)


async def _check_text(
    text: str, job: CheckJob, today: dt.date, resources: Resources, progress: Progress
) -> Plan:
    outline = await to_thread(Outline, text, today)
    slots = [slot for day in outline.days for slot in day.slots]
    if not (
        job.request or slots[1:] or any(s.start or s.head.text or s.details[1:] for s in slots)
    ):
        raise TripwrightError(NO_STOPS)
    _check_size(outline)
    request, offsets = await to_thread(implied_request, outline, job, today, resources.guides)
    guides, rates = await _facts(request, partial(_currencies, outline), resources, progress)
    return await to_thread(check_timetable, outline, request, offsets, guides, rates)


def _check_size(outline: Outline) -> None:
    if (days := len(outline.days)) > MAX_DAYS:
        raise TripwrightError(f"The timetable has {days} days, and the most is {MAX_DAYS}.")
    if (slots := max(len(day.slots) for day in outline.days)) > MAX_SLOTS:
        raise TripwrightError(f"One day has {slots} entries, and the most is {MAX_SLOTS}.")


def _currencies(outline: Outline, guides: list[Guide]) -> set[str]:
    lines = [line for day in outline.days for line in day.lines]
    lines += [line for total in outline.totals for line in (total.line, *total.breakdown)]
    amounts = [each for line in lines for each in amounts_in(line.text, guides[0].city.currency)]
    local = {guide.city.currency for guide in guides}
    return {amount.currency(each) or each for amount in amounts for each in local}


async def _facts(
    request: TripRequest,
    currencies: Callable[[list[Guide]], Iterable[str]],
    resources: Resources,
    progress: Progress,
) -> tuple[list[Guide], Rates]:
    """The guide to each city, and rates for their currencies, the budget's and the itinerary's."""
    guides = [await resources.guides.obtain(each, progress) for each in request.destinations]
    wanted = {guide.city.currency for guide in guides}.union(await to_thread(currencies, guides))
    budget = [request.budget.currency] if request.budget else []
    return guides, await resources.rates.current({*wanted, *budget})

"""From any itinerary to a `Plan` that carries its audit."""

import datetime as dt
from asyncio import to_thread
from functools import partial
from zoneinfo import ZoneInfo

from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MealCap
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import Progress
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading import read_request
from tripwright.text.itinerary_size import is_json, within_limit
from tripwright.wiring import Resources
from tripwright_critic.checking import json_check
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.forms import read_lines
from tripwright_critic.checking.forms.calendars import is_calendar
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.implied_request import implied_request
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.outline import Outline, WrittenDay, outline_of
from tripwright_critic.checking.reader.timetable import read_day
from tripwright_critic.checking.text_check import NO_STOPS, check_timetable
from tripwright_critic.checking.totals import currencies_in
from tripwright_critic.tariff import costs_shown

MAX_LINES = 1500
MAX_STOPS = 60


async def check(job: CheckJob, today: dt.date, resources: Resources, progress: Progress) -> Plan:
    text = within_limit(job.itinerary).strip("\ufeff \t\r\n")
    if is_json(text):
        return await _check_json(
            text.strip("`").removeprefix("json"), job, today, resources, progress
        )
    lines = await to_thread(_lines_of, job.itinerary)
    outline = await to_thread(outline_of, lines, today)
    if len(lines) < 2 and not job.request and not any(map(str.isdigit, text)):
        raise TripwrightError(NO_STOPS)
    store = resources.guides
    request, offsets = await to_thread(implied_request, outline, job, today, store)
    if any(isinstance(line, Row) and line.start for line in lines):
        zone = ZoneInfo(request.destination.timezone or "UTC")
        outline = await to_thread(outline_of, lines, today, zone)
        request, offsets = await to_thread(implied_request, outline, job, today, store)
    for city in request.destinations:
        await store.up_to_date(city, progress)
    guides = await store.obtain_route(request.destinations, progress)
    notes = list(filter(None, map(store.outdated, request.destinations)))
    read = await to_thread(_read, outline, offsets, request, guides, store.names())
    named = await to_thread(currencies_in, outline, guides)
    rates = await resources.rates.current(named | _currencies(request, guides))
    return await to_thread(check_timetable, outline, read, request, guides, rates, notes)


def _lines_of(text: str) -> list[Line]:
    if (count := sum(bool(line.strip()) for line in text.splitlines())) > MAX_LINES:
        if not is_calendar(text):
            raise TripwrightError(
                f"The itinerary has {count:,} lines, and the most is {MAX_LINES:,}."
            )
    return read_lines(text)


def _read(
    outline: Outline,
    offsets: list[int],
    request: TripRequest,
    guides: list[Guide],
    known: KnownNames,
) -> list[ReadDay]:
    written = dict(zip(offsets, outline.days, strict=True))
    finders = [NameFinder([guide, *guides[: at and 1]], known) for at, guide in enumerate(guides)]
    read = []
    for offset, city in enumerate(request.city_of_day):
        read.append(day := read_day(written.get(offset, WrittenDay()), guides[city], finders[city]))
        if (stops := len(day.activities)) > MAX_STOPS:
            raise TripwrightError(f"One day has {stops} entries, and the most is {MAX_STOPS}.")
    return read


async def _check_json(
    text: str, job: CheckJob, today: dt.date, resources: Resources, progress: Progress
) -> Plan:
    plan, ours = await to_thread(json_check.read_document, text)
    earlier = request = plan.request
    if job.request.strip():
        read = partial(read_request, today=today, answers=job.answers, earlier=earlier, yes=job.yes)
        request = await to_thread(lambda: read(job.request, names=resources.guides.names()))
        plan = json_check.with_request(plan, request)
    guides = await resources.guides.obtain_route(request.destinations, progress)
    shown = [*costs_shown(plan.days), plan.total.local, plan.total.usd, plan.total.budget]
    named = {each.currency for each in shown if each}
    rates = await resources.rates.current(named | _currencies(request, guides))
    if not ours:
        return await to_thread(
            json_check.check_foreign, plan, guides, rates, resources.guides.names()
        )
    return await to_thread(json_check.check_own, plan, earlier.budget, rates, resources.guides.load)


def _currencies(request: TripRequest, guides: list[Guide]) -> set[str]:
    budget = [request.budget.currency] if request.budget else []
    caps = (wish.most.currency for wish in request.of_kind(MealCap))
    return {*budget, *caps, *(guide.city.currency for guide in guides)}

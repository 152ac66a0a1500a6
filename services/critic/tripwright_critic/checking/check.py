"""From any itinerary to a `Plan` that carries its audit."""

import datetime as dt
import re
from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Destination, Place
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MealCap
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import Progress
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.dialogue import request_from
from tripwright.render.notes import note
from tripwright.text.currencies import SYMBOLS
from tripwright.text.itinerary_size import is_json, within_limit
from tripwright.wiring import Resources
from tripwright_critic.checking import json_check
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.costs.ledger import check_price_count, currencies_in
from tripwright_critic.checking.days.outline import Outline, outline_of
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.calendars import is_calendar
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.forms.reading import read_lines
from tripwright_critic.checking.implied.cities import Route, Whereabouts, along, on_local_clocks
from tripwright_critic.checking.implied.request import (
    Setting,
    request_draft,
    setting_of,
    unread_wishes,
)
from tripwright_critic.checking.memo import one_check
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.reader.timetable import read_day
from tripwright_critic.checking.text_check import NO_STOPS, check_timetable
from tripwright_critic.checking.with_model.asking import check_with_model
from tripwright_critic.checking.with_model.reply import days_to_ask
from tripwright_critic.tariff import costs_shown

MAX_LINES = 1500
_SIGNED_SUM = re.compile(rf"[{SYMBOLS}] ?\d[\d.,]*(?:[-–][{SYMBOLS}])?|\d ?[{SYMBOLS}]")
_WEB_PAGE = re.compile(r"[\ufeff\s]*<(?:!doctype html|html)\b", re.IGNORECASE)


async def check(job: CheckJob, today: dt.date, resources: Resources, progress: Progress) -> Plan:
    text = within_limit(job.itinerary).strip("\ufeff \t\r\n")
    with one_check():
        if is_json(text):
            document = text.strip("`").removeprefix("json")
            return await _check_json(document, job, today, resources, progress)
        return await _check_text(job, today, resources, progress)


async def _check_text(
    job: CheckJob, today: dt.date, resources: Resources, progress: Progress
) -> Plan:
    store = resources.guides
    outline, setting = await to_thread(_outlined, job, today, store.names())
    home = await store.obtain(setting.cities[0], progress)
    route = await to_thread(lambda: list(Route(home, setting.cities, store).of(setting.days)))
    request = along(setting.request, [day.city for day in route])
    # Where the first day is a day trip, its base may be no day's city.
    others = (day.other for day in route)
    cities = list(dict.fromkeys([setting.cities[0], *request.destinations, *others]))
    for city in cities:
        await store.up_to_date(city, progress)
    guide_to = dict(zip(cities, await store.obtain_route(cities, progress), strict=True))
    guides = [guide_to[city] for city in [*request.destinations, cities[0]]]
    notes = [*setting.notes, *filter(None, map(store.outdated, cities))]
    if request.destination != cities[0]:
        notes.append(note("checked_as.day_trip", name=cities[0].name, base=cities[0]))
    setting = replace(setting, request=request, notes=notes)

    finders = await to_thread(_finders, route, guide_to, store.names())
    days = zip(setting.days, route, finders, strict=True)
    named = await to_thread(currencies_in, outline, guides)
    read = await to_thread(lambda: [_read(d, guide_to[at.city], f) for d, at, f in days])
    rates = await resources.rates.current(named | _currencies(request, guides))

    def judge(reading: Sequence[ReadDay], more: Sequence[Note]) -> Plan:
        noted = replace(setting, notes=[*notes, *more])
        return check_timetable(outline, reading, noted, guides, rates, job.request)

    if resources.model:
        asked = days_to_ask(setting.days, finders, read)
        return await check_with_model(read, asked, judge, resources.model)
    return await to_thread(judge, read, ())


def _outlined(job: CheckJob, today: dt.date, names: KnownNames) -> tuple[Outline, Setting]:
    lines = _lines_of(job.itinerary)
    if len(lines) < 2 and not job.request and not any(map(str.isdigit, job.itinerary)):
        raise TripwrightError(NO_STOPS)
    outline = outline_of(lines, today, names)
    setting = setting_of(outline, job, today, names)
    if is_calendar(job.itinerary):
        # Which day an event is on is not known until its city is.
        outline = outline_of(on_local_clocks(lines, setting.cities[0], names), today, names)
        setting = setting_of(outline, job, today, names)
    return outline, setting


def _lines_of(text: str) -> list[Line]:
    if _WEB_PAGE.match(text):
        raise TripwrightError("The itinerary is a web page in HTML. Copy its text, and check that.")
    count = sum(bool(line.strip()) for line in text.splitlines())
    if count > MAX_LINES and not is_calendar(text):
        raise TripwrightError(f"The itinerary has {count:,} lines, and the most is {MAX_LINES:,}.")
    check_price_count(len(_SIGNED_SUM.findall(text)))  # Before the slower work of reading them.
    return read_lines(text)


def _finders(
    route: list[Whereabouts], guide_to: dict[Destination, Guide], names: KnownNames
) -> list[NameFinder]:
    """For each day, of the places in both its cities."""
    finders = {}
    for day in set(route):
        guides = [guide_to[city] for city in dict.fromkeys([day.city, day.other])]
        finders[day] = NameFinder(guides, names, is_away=day.is_away)
    return [finders[day] for day in route]


def _read(written: WrittenDay, guide: Guide, finder: NameFinder) -> ReadDay:
    day = read_day(written, guide, finder)
    visited = {each.place.id for each in day.activities if each.place}
    day.unchecked += [
        note("unchecked.mention", words=name.words, line=line.number)
        for line in written.unplaced
        for name in finder.names_in(line)
        if (name.found.id not in visited if isinstance(name.found, Place) else _is_unknown(name))
    ]
    return day


def _is_unknown(name: Name) -> bool:
    return name.sure and not (name.found or name.city)


async def _check_json(
    text: str, job: CheckJob, today: dt.date, resources: Resources, progress: Progress
) -> Plan:
    plan, ours = await to_thread(json_check.read_document, text)
    earlier = request = plan.request
    if job.request.strip():
        draft = await to_thread(request_draft, job.request, today, resources.guides.names())
        request = await to_thread(request_from, draft, job.answers, earlier, yes=job.yes)
        plan = json_check.with_request(plan, request)
    store = resources.guides
    cities = [json_check.base_of(plan), *request.destinations]
    for city in () if ours else dict.fromkeys(cities):
        await store.up_to_date(city, progress)
    base, *own = await store.obtain_route(cities, progress)
    guides = [*own, base]
    shown = [*costs_shown(plan.days), plan.total.local, plan.total.usd, plan.total.budget]
    named = {each.currency for each in shown if each}
    rates = await resources.rates.current(named | _currencies(request, guides))
    unread = [each for each in unread_wishes(request) if each not in unread_wishes(earlier)]
    if not ours:
        return await to_thread(
            json_check.check_foreign,
            plan,
            guides,
            rates,
            store.names(),
            unread,
            is_changed=request != earlier,
        )
    return await to_thread(json_check.check_own, plan, earlier.budget, rates, store.load, unread)


def _currencies(request: TripRequest, guides: list[Guide]) -> set[str]:
    budget = [request.budget.currency] if request.budget else []
    caps = (wish.most.currency for wish in request.of_kind(MealCap))
    return {*budget, *caps, *(guide.city.currency for guide in guides)}

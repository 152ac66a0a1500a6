"""The city, dates, party and budget of a timetable: from the request, else from the text."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.places import Destination
from tripwright.contracts.request import Stay, TripRequest
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError
from tripwright.guide.store.guides import GuideStore
from tripwright.reading import read_request
from tripwright.render.notes import note
from tripwright.text.currencies import sign_pattern
from tripwright.text.dates import FoundDate
from tripwright.text.partial_dates import DateRange, PartialDate
from tripwright_critic.checking.day_marks import date_in
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.elsewhere import cities_of
from tripwright_critic.checking.outline import Outline, WrittenDay

TITLE_LINES = 8
# The names on this many lines are enough to tell one city from another.
SAMPLE_LINES = 25
_HEADS = r"(?:\d\d?|two|three|four|five|six)"
_PARTY = re.compile(
    rf"\b{_HEADS} (?:people|persons|adults|travell?ers|of us)\b"
    rf"(?:(?:,| and| \+) {_HEADS} (?:kids?|child(?:ren)?))?|\bfamily of {_HEADS}\b"
    rf"|\bfor {_HEADS}\b(?![ -]?(?:\w|[.:,]\d))|\bfor a couple\b(?! of)",
    re.IGNORECASE,
)
_BUDGET = re.compile(
    rf"\bbudget(?: of| is|:)? ~?[^\s\d]{{0,4}} ?\d[^;|()]{{0,30}}|{sign_pattern()} ?[\d,.]+ budget",
    re.IGNORECASE,
)


def implied_request(
    outline: Outline, job: CheckJob, today: dt.date, guides: GuideStore
) -> tuple[TripRequest, list[int]]:
    """The trip that the timetable is for, and how far into it each written day falls."""
    title = outline.preamble[:TITLE_LINES]
    in_title = (date_in(line.text, today) for line in title)
    dates = filter(None, [outline.days[0].date, *in_title])
    # Under "7-9 April", a heading of "Wednesday" is that week's.
    dated = max(dates, key=lambda date: date.range.first.day is not None, default=None)
    # What is said later overrules what was said before, so the request goes after the text.
    read = partial(
        read_request,
        ". ".join(_party_and_budget(outline)),
        today=today,
        names=guides.names(),
        answers=[Answer(text=job.request), *job.answers],
        yes=job.yes or not job.request,
        days=len(outline.days),
        dates=dated and _first_day(dated, today),
    )
    try:
        request = read()
    except NeedsAnswer:
        if (city := _city_of(outline, title, today, guides)) is None:
            raise
        request = read(city=city)
        if request.destination == city and not any(city.name in line.text for line in title):
            assumed = [note("checked_as.city", city=city.name), *request.assumptions]
            request = request.model_copy(update={"assumptions": assumed})

    offsets = _offsets(outline.days, dated, request.start_date, today)
    cities = _cities_by_day(dict(zip(offsets, outline.days, strict=True)), request, guides)
    stays = [Stay(destination=city, days=len(list(run))) for city, run in groupby(cities)]
    route = {"days": len(cities), "destination": cities[0], "onward": stays[1:]}
    return request.model_copy(update=route), offsets


def _first_day(dated: FoundDate, today: dt.date) -> FoundDate:
    """The timetable's own days say how long it is, so a range gives only the start."""
    starts = dated.range.readings(today) if dated.range.last else []
    return replace(dated, range=DateRange(PartialDate.exactly(starts[0][0]))) if starts else dated


def _party_and_budget(outline: Outline) -> Iterator[str]:
    """The writer's own words for them."""
    around = [*outline.preamble, *(line for day in outline.days for line in day.asides)]
    for pattern, lines in ((_PARTY, around), (_BUDGET, around)):
        if found := next(filter(None, (pattern.search(line.text) for line in lines)), None):
            yield found[0]


def _city_of(
    outline: Outline, title: list[Line], today: dt.date, guides: GuideStore
) -> Destination | None:
    """The one that has most of the places, or else the city in the title."""
    if known := cities_of(outline.days[0].lines or outline.lines, guides.names()).most_common(1):
        return known[0][0]
    for line in title:
        with suppress(NeedsAnswer, CannotBeDone):
            words = re.sub(r"\S*\d\S*", "", line.text)
            return read_request(words, today=today, names=guides.names(), yes=True).destination
    return None


def _offsets(
    days: list[WrittenDay], dated: FoundDate | None, start: dt.date, today: dt.date
) -> list[int]:
    # Where the request moves the trip, the days keep their distance from the first.
    written = [date for date, _ in dated.range.readings(today)] if dated else []
    first = start if start in written or not written else written[0]
    offsets = [0]
    for before, day in pairwise(days):
        step = max(day.number - before.number, 1) if day.number and before.number else 1
        offset = offsets[-1] + step
        if day.date:
            readings = day.date.range.readings(first + dt.timedelta(offsets[-1]))
            later = [gap for date, _ in readings if (gap := (date - first).days) > offsets[-1]]
            if not later:
                raise TripwrightError(f'"{day.date.typed}" does not come after the day before it.')
            offset = min(later)
        offsets.append(offset)
    if (covered := offsets[-1] + 1) > MAX_DAYS:
        raise TripwrightError(f"The timetable covers {covered} days, and the most is {MAX_DAYS}.")
    return offsets


def _cities_by_day(
    written: dict[int, WrittenDay], request: TripRequest, guides: GuideStore
) -> list[Destination]:
    """A day is where the day before was, unless its places are plainly somewhere else."""
    cities = [request.destination]
    for offset in range(1, max(written) + 1):
        city, day = cities[-1], written.get(offset)
        if request.onward:
            city = request.destinations[request.city_of_day[min(offset, request.days - 1)]]
        known = cities_of(day.lines, guides.names()).most_common(1) if day else []
        if known and known[0][1] > 1 and known[0][0].name != city.name:
            city = next((each for each in cities if each.name == known[0][0].name), known[0][0])
        cities.append(city)
    return cities

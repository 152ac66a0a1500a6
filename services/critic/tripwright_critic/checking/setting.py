"""The city, dates, party and budget of a timetable: from the request, else from the text."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.places import Destination
from tripwright.contracts.request import Stay, TripRequest
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError
from tripwright.guide.store.gazetteer import full_name
from tripwright.guide.store.guides import load_guide
from tripwright.guide.store.starter_files import every_starter
from tripwright.reading import read_request
from tripwright_critic.checking.lines import Line
from tripwright_critic.checking.mentions import mentions
from tripwright_critic.checking.timetable import Dated, Timetable, WrittenDay, find_date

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
    r"\bbudget(?: of| is|:)? ~?[^\s\d]{0,4} ?\d[^;|()]{0,30}|[$€£¥][\d,.]+ budget", re.IGNORECASE
)


def settle_request(
    timetable: Timetable, asked: str, answers: Sequence[Answer], today: dt.date
) -> tuple[TripRequest, list[int]]:
    """The trip that the timetable is for, and how far into it each written day falls."""
    title = timetable.preamble[:TITLE_LINES]
    first = timetable.days[0]
    in_title = (find_date(line.text, today, anywhere=True)[0] for line in title)
    dates = list(filter(None, [first.date, *in_title]))
    # Under "7-9 April", a heading of "Wednesday" is that week's.
    dated = max(dates, key=lambda date: date.span.first.day is not None, default=None)
    facts = [f"{len(timetable.days)} days", *_facts(timetable, dated, today)]
    # What is said later overrules what was said before, so the request goes after the text.
    later = [Answer(text=asked), *answers]
    try:
        request = read_request(". ".join(facts), today=today, answers=later)
    except NeedsAnswer:
        if (city := _city_of(timetable, title, today)) is None:
            raise
        request = read_request(
            ". ".join([f"in {full_name(city)}", *facts]), today=today, answers=later
        )
        if request.destination.name == city.name and not any(
            city.name in line.text for line in title
        ):
            note = f"The city is taken to be {city.name}, from the places named."
            request = request.model_copy(update={"assumptions": [note, *request.assumptions]})

    offsets = _offsets(timetable.days, dated, request.start_date, today)
    cities = _cities_by_day(timetable.days, offsets, request)
    stays = [Stay(destination=city, days=len(list(run))) for city, run in groupby(cities)]
    fields = {"days": len(cities), "destination": cities[0], "onward": stays[1:]}
    return request.model_copy(update=fields), offsets


def _facts(timetable: Timetable, dated: Dated | None, today: dt.date) -> list[str]:
    facts = []
    if dated:
        starts = dated.span.readings(today) if dated.span.last else []
        facts.append(str(starts[0][0]) if starts else dated.typed)
    around = [*timetable.preamble, *(total.line for total in timetable.totals)]
    for pattern, lines in ((_PARTY, around), (_BUDGET, [*timetable.preamble, *timetable.asides])):
        found = next(filter(None, (pattern.search(line.text) for line in lines)), None)
        facts += [found[0]] if found else []
    return facts


def _city_of(timetable: Timetable, title: list[Line], today: dt.date) -> Destination | None:
    """The city in the title, unless the places say otherwise."""
    titled = None
    for line in [*title, *filter(None, [timetable.days[0].title])]:
        with suppress(NeedsAnswer, CannotBeDone):
            titled = (
                titled or read_request(re.sub(r"\S*\d\S*", "", line.text), today=today).destination
            )
    if titled and _known(timetable.days[0], titled):
        return titled
    return (
        _likeliest(
            timetable.days[0], [each.destination for each in every_starter()], 2 if titled else 1
        )
        or titled
    )


def _known(day: WrittenDay, city: Destination) -> int:
    """On how many of the day's lines the city's guide knows a place."""
    guide = load_guide(city)
    lines = [line for slot in day.slots for line in (slot.head, *slot.details)][:SAMPLE_LINES]
    return sum(any(m.found for m in mentions(line.text, guide)) for line in lines) if guide else 0


def _likeliest(day: WrittenDay, cities: list[Destination], least: int) -> Destination | None:
    scores = [_known(day, city) for city in cities]
    best = max(scores)
    return cities[scores.index(best)] if best >= least and scores.count(best) == 1 else None


def _offsets(
    days: list[WrittenDay], dated: Dated | None, start: dt.date, today: dt.date
) -> list[int]:
    # Where the request moves the trip, the days keep their distance from the first.
    written = [date for date, _ in dated.span.readings(today)] if dated else []
    first = start if start in written or not written else written[0]
    offsets = [0]
    for before, day in pairwise(days):
        step = max(day.number - before.number, 1) if day.number and before.number else 1
        offset = offsets[-1] + step
        if day.date:
            readings = day.date.span.readings(first + dt.timedelta(offsets[-1]))
            later = [
                (date - first).days for date, _ in readings if (date - first).days > offsets[-1]
            ]
            if not later:
                raise TripwrightError(f'"{day.date.typed}" does not come after the day before it.')
            offset = min(later)
        offsets.append(offset)
    if offsets[-1] >= MAX_DAYS:
        raise TripwrightError(
            f"The timetable covers {offsets[-1] + 1} days, and the most is {MAX_DAYS}."
        )
    return offsets


def _cities_by_day(
    days: list[WrittenDay], offsets: list[int], request: TripRequest
) -> list[Destination]:
    """A day is where the day before was, unless its places are plainly somewhere else."""
    written = dict(zip(offsets, days, strict=True))
    cities = [request.destination]
    for offset in range(1, offsets[-1] + 1):
        city, day = cities[-1], written.get(offset)
        if request.onward:
            city = request.destinations[request.city_of_day[min(offset, request.days - 1)]]
        if day and _known(day, city) == 0 and load_guide(city):
            others = (
                request.destinations
                if request.onward
                else [each.destination for each in every_starter()]
            )
            city = _likeliest(day, others, 2) or city
        cities.append(city)
    return cities

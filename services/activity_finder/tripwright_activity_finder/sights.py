"""Ranked sights, with the exchange rates and the rain that a plan needs beside them."""

import asyncio
from collections.abc import Iterator, Sequence

from tripwright.contracts.candidates import Candidates, CityCandidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.note import Note
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MealCap
from tripwright.errors import CannotBeDone
from tripwright.guide.ranking.finders import candidates_markdown, completed
from tripwright.guide.ranking.selection import day_ends, days_in
from tripwright.guide.ranking.shortlist import sights_for
from tripwright.guide.store.city_guide import Guide, credit
from tripwright.render.notes import note
from tripwright.serving.agent import Call, Reply
from tripwright.text.names import place_key
from tripwright.wiring import Resources


async def find(resources: Resources, call: Call, job: FindJob) -> Reply:
    request = job.request
    route = request.destinations
    guides = await resources.guides.obtain_route(route, call.progress, strict=not job.adopted)
    for guide in [] if job.adopted else guides:
        require_sights(guide)
    currencies = [guide.city.currency for guide in guides]
    currencies += [cap.most.currency for cap in request.of_kind(MealCap)]
    if request.budget:
        currencies.append(request.budget.currency)
    rates, cities = await asyncio.gather(
        resources.rates.current(currencies), _cities(resources, call, guides, job)
    )
    found = Candidates(
        cities=cities,
        rates=rates,
        credits=[credit("Open-Meteo")] if any(city.wet_hours for city in cities) else [],
        notes=[*_unusable(request, cities), *_gaps(request, guides)],
        elsewhere=_elsewhere(job.names, guides, resources) if job.choices else {},
    )
    found = await completed(resources.model, found, guides, job, "sight", call.progress)
    return Reply(found, lambda: candidates_markdown(found, "What to see"))


def require_sights(guide: Guide) -> None:
    if not guide.sights:
        raise CannotBeDone(
            note("guide.no_sights", city=guide.city.name, eateries=len(guide.eateries)),
            note("guide.add_sights"),
        )


async def _cities(
    resources: Resources, call: Call, guides: Sequence[Guide], job: FindJob
) -> list[CityCandidates]:
    cities = []
    for guide in guides:
        dates = list(days_in(job.request, guide.city).values())
        wet = await resources.weather.wet_hours(guide.city, dates, call.today)
        cities.append(sights_for(guide, job).model_copy(update={"wet_hours": wet}))
    return cities


def _elsewhere(
    names: Sequence[str], guides: Sequence[Guide], resources: Resources
) -> dict[str, str]:
    lost = [name for name in names if not any(g.find(name) or g.locate(name) for g in guides)]
    cities = {name: resources.guides.names().cities_with(place_key(name)) for name in lost}
    return {name: found[0].name for name, found in cities.items() if len(found) == 1}


def _unusable(request: TripRequest, cities: Sequence[CityCandidates]) -> Iterator[Note]:
    for each in cities:
        for name in day_ends(request, each.city):
            if name not in each.landmarks:
                yield note("guide.not_placed", name=name, city=each.city.name)
        if not each.candidates:
            yield note("guide.no_suitable_sight", city=each.city.name)


def _gaps(request: TripRequest, guides: Sequence[Guide]) -> Iterator[Note]:
    for topic in request.other_interests:
        if not any(guide.about(topic) for guide in guides):
            yield note("interest.not_in_guide", interest=topic)
    for guide in guides:
        if guide.missing:
            yield note("guide.incomplete", city=guide.city.name, sources=guide.missing)

"""Ranked sights, with the exchange rates and the rain that a plan needs beside them."""

import asyncio
import datetime as dt
from collections.abc import Iterator, Sequence

from tripwright.contracts.candidates import Candidates, CityCandidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.note import Note
from tripwright.contracts.request import TripRequest
from tripwright.errors import CannotBeDone
from tripwright.guide.ranking.finders import candidates_markdown, credits_of, guides_for
from tripwright.guide.ranking.selection import day_ends
from tripwright.guide.ranking.shortlist import sights_for
from tripwright.guide.store.credits import credit
from tripwright.guide.store.guides import Guide
from tripwright.llm import model_is_set
from tripwright.rates.exchange import current_rates
from tripwright.render.notes import note
from tripwright.serving.agent import Call, Reply
from tripwright.weather.forecast import WetHours, wet_hours


async def find(call: Call, job: FindJob) -> Reply:
    request = job.request
    guides = await guides_for(request, call.progress)
    for guide in guides:
        require_sights(guide)
    cities = [sights_for(guide, job) for guide in guides]
    currencies = [city.city.currency for city in cities]
    if request.budget:
        currencies.append(request.budget.currency)
    rates, rain = await asyncio.gather(
        current_rates(currencies), _rain(request, cities, call.today)
    )
    found = Candidates(
        cities=[
            city.model_copy(update={"wet_hours": wet})
            for city, wet in zip(cities, rain, strict=True)
        ],
        rates=rates,
        credits=credits_of(cities) + ([credit("Open-Meteo")] if any(rain) else []),
        notes=[
            *_notes(request, cities),
            *_unmet_topics(request, guides),
            *(_incomplete(guide) for guide in guides if guide.missing),
        ],
    )
    if job.web or model_is_set():
        from tripwright.guide.ranking.model_picks import with_model

        found = await with_model(found, guides, job, "sight", call.progress)
    offered = sum(len(city.candidates) for city in found.cities)
    known = sum(len(guide.sights) for guide in guides)
    await call.progress(f"Picked {offered} of {known:,} sights")
    return Reply(found, lambda: candidates_markdown(found, "What to see"))


def require_sights(guide: Guide) -> None:
    if not guide.sights:
        raise CannotBeDone(
            note("guide.no_sights", city=guide.city.name, eateries=len(guide.eateries)),
            note("guide.add_sights"),
        )


async def _rain(
    request: TripRequest, cities: Sequence[CityCandidates], today: dt.date
) -> list[WetHours]:
    dates = request.dates
    return [
        await wet_hours(city.city, [dates[day - 1] for day in _days_in(request, index)], today)
        for index, city in enumerate(cities)
    ]


def _days_in(request: TripRequest, city: int) -> list[int]:
    return [number for number, each in enumerate(request.city_of_day, 1) if each == city]


def _unmet_topics(request: TripRequest, guides: Sequence[Guide]) -> Iterator[Note]:
    for topic in request.other_interests:
        if not any(g.sight_shelf.about(topic) or g.eatery_shelf.about(topic) for g in guides):
            yield note("interest.not_in_guide", interest=topic)


def _incomplete(guide: Guide) -> Note:
    return note("guide.incomplete", city=guide.city.name, sources=guide.missing)


def _notes(request: TripRequest, cities: Sequence[CityCandidates]) -> Iterator[Note]:
    for index, city in enumerate(cities):
        for name in day_ends(request, _days_in(request, index)):
            if name not in city.landmarks:
                yield note("guide.not_placed", name=name, city=city.city.name)
        if not city.candidates:
            yield note("guide.no_suitable_sight", city=city.city.name)

"""A model's part in either finder: places for unusual interests, and places from the web.

A finder makes one typed call for both, after a search for each city where searching is on.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from tripwright.contracts.candidates import Candidate, Candidates, CityCandidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.plan import WebFinding
from tripwright.guide.ranking import web_places
from tripwright.guide.ranking.scores import INTEREST_FLOORS
from tripwright.guide.ranking.selection import Selection
from tripwright.guide.ranking.web_places import FoundPlace, Search
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.credits import credits_for
from tripwright.guide.store.guides import Progress
from tripwright.llm import model_is_set
from tripwright.llm.model import ask
from tripwright.llm.prompt import ModelFailed, Output, Prompt
from tripwright.llm.screening import outline
from tripwright.llm.settings import usable_settings
from tripwright.render.notes import note

Kind = Literal["sight", "eatery"]
Picks = dict[str, list[Place]]
"""For each interest, the best first."""

PLACES_SHOWN = 120
INSTRUCTION = """You help to choose places for a city trip.
In `matches`, for each of `interests`, give the ids of up to four of `places` that really suit it,
the best first. Give none where nothing does.
In `found`, list each place that `passages` recommends: the passage's id, the name exactly as it is
written there, one of `categories`, its latitude and longitude, the price exactly as it is written
there or "", and which of `interests` it suits or "". With no passages, `found` is empty."""


class Match(Output):
    interest: str
    places: list[int]


class Choice(Output):
    matches: list[Match]
    found: list[FoundPlace]


async def with_model(
    found: Candidates, guides: Sequence[Guide], job: FindJob, kind: Kind, progress: Progress
) -> Candidates:
    """Only adds to what the rules found. An edit keeps its plan's searches, and makes none."""
    what = "sights" if kind == "sight" else "places to eat"
    notes: list[Note] = []
    searches: list[Search] = []
    if not job.keep and _searching():
        await progress(f"Searching the web for {what}")
        try:
            searches = await _search(found, guides, job, kind)
        except ModelFailed as failure:
            notes.append(failure.note(f"the web was not searched for {what}"))

    picks: Picks = {}
    web = [each for each in job.web if each.kind == kind]
    choice = Choice(matches=[], found=[])
    shown = _shown(guides, kind) if job.request.other_interests else []
    if model_is_set() and (shown or any(each.passages for each in searches)):
        await progress(f"Asking the model about {what}")
        try:
            choice = await ask(_errand(job, kind, shown, searches), Choice)
        except ModelFailed as failure:
            notes.append(failure.note(f"the rules alone ranked the {what}"))
    for match in choice.matches:
        if match.interest in job.request.other_interests:
            ids = [each for each in dict.fromkeys(match.places) if 0 < each <= len(shown)]
            picks[match.interest] = [shown[each - 1] for each in ids]
    web += web_places.findings(searches, choice.found, job.request, kind)

    cities = [
        _enriched(city, guide, job, kind, picks, web)
        for city, guide in zip(found.cities, guides, strict=True)
    ]
    offered = [each for city in cities for each in city.candidates]
    met = {note("interest.not_in_guide", interest=m) for each in offered for m in each.matches}
    credits = credits_for(each.place for each in offered if not each.place.unverified)
    standing = [each for each in found.notes if each not in met]
    return found.model_copy(
        update={
            "cities": cities,
            "credits": list({c.publisher: c for c in (*found.credits, *credits)}.values()),
            "notes": standing + notes,
            "web": web,
        }
    )


def _searching() -> bool:
    # The other agents say why a model cannot be used at all.
    with suppress(ModelFailed):
        return model_is_set() and usable_settings().searches
    return False


async def _search(
    found: Candidates, guides: Sequence[Guide], job: FindJob, kind: Kind
) -> list[Search]:
    results = await asyncio.gather(
        *(
            web_places.search_city(city, guide, job.request, kind)
            for city, guide in zip(found.cities, guides, strict=True)
        ),
        return_exceptions=True,
    )
    searches = [each for each in results if isinstance(each, Search)]
    if not searches:
        raise next(each for each in results if isinstance(each, BaseException))
    return searches


def _shown(guides: Sequence[Guide], kind: Kind) -> list[Place]:
    shelves = [guide.sight_shelf if kind == "sight" else guide.eatery_shelf for guide in guides]
    return [place for shelf in shelves for place in shelf.best[: PLACES_SHOWN // len(shelves)]]


def _errand(job: FindJob, kind: Kind, shown: Sequence[Place], searches: Sequence[Search]) -> Prompt:
    passages = [passage.text for _, passage in web_places.numbered(searches).values()]
    return Prompt(
        "activity_finder" if kind == "sight" else "restaurant_finder",
        INSTRUCTION,
        {
            "cities": [each.name for each in job.request.destinations],
            "interests": job.request.other_interests,
            "places": [{"id": n, **outline(place)} for n, place in enumerate(shown, 1)],
            "passages": [{"id": n, "text": text} for n, text in enumerate(passages, 1)],
            "categories": web_places.categories(kind) if passages else [],
        },
    )


def _enriched(
    city: CityCandidates,
    guide: Guide,
    job: FindJob,
    kind: Kind,
    picks: Picks,
    web: Sequence[WebFinding],
) -> CityCandidates:
    offered = {each.place.id: each for each in city.candidates}
    for interest, places in picks.items():
        chosen = Selection(guide, job, kind)
        # `cover` passes over what is excluded, closed or unfit for this party.
        fitting = (p for p in places if p.id in guide.by_id and chosen.cover([p], 1))
        best = list(islice(fitting, len(INTEREST_FLOORS)))
        chosen.lift(best, INTEREST_FLOORS)
        for each in chosen.result().candidates:
            if each.place in best:
                _offer(offered, each, interest)

    named = dict(city.named)
    extra = [each for finding in web if finding.city == guide.city.id for each in finding.places]
    if extra:
        # A guide of their own, which is never stored, puts them through the usual selection.
        chosen = Selection(Guide(guide.city, [each.place for each in extra], []), job, kind)
        chosen.fill(len(extra))
        wished = {each.place.id: each.interest for each in extra if each.interest}
        chosen.lift([p for p in chosen.places.values() if p.id in wished], INTEREST_FLOORS)
        result = chosen.result()
        for each in result.candidates:
            _offer(offered, each, wished.get(each.place.id))
        named |= {name: key for name, key in result.named.items() if not guide.find(name)}
    ranked = sorted(offered.values(), key=lambda each: -each.score)
    return city.model_copy(update={"candidates": ranked, "named": named})


def _offer(offered: dict[str, Candidate], new: Candidate, interest: str | None) -> None:
    old = offered.get(new.place.id, new)
    offered[new.place.id] = Candidate(
        place=new.place,
        score=max(old.score, new.score),
        matches=list(dict.fromkeys(filter(None, [*old.matches, interest]))),
    )

"""A model's part in either finder: places for unusual interests, and places from the web.

A finder makes one typed call for both, after a search for each city where searching is on.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from tripwright.contracts.candidates import Candidate, Candidates, CityCandidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.plan import WebFinding
from tripwright.domain.categories import categories_of
from tripwright.guide.ranking import web_places
from tripwright.guide.ranking.scores import INTEREST_FLOORS
from tripwright.guide.ranking.selection import Selection
from tripwright.guide.ranking.web_places import FoundPlace, Search
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import Progress
from tripwright.guide.store.place_index import PLURALS, Kind
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.llm.prompt import Output, Prompt
from tripwright.render.outline import outline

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
    model: Model | None,
    found: Candidates,
    guides: Sequence[Guide],
    job: FindJob,
    kind: Kind,
    progress: Progress,
) -> Candidates:
    """Only adds to what the rules found. An edit keeps its plan's searches, and makes none."""
    notes: list[Note] = []
    searches: list[Search] = []
    if model and model.searches and not job.keep:
        await progress(f"Searching the web for {PLURALS[kind]}")
        try:
            searches = await web_places.search(model, found.cities, guides, job.request, kind)
        except ModelFailed as failure:
            notes.append(failure.to_note(f"search_{kind}"))

    choice = Choice(matches=[], found=[])
    shown = _shown(guides, kind) if job.request.other_interests else []
    if model and (shown or any(each.passages for each in searches)):
        await progress(f"Asking the model about {PLURALS[kind]}")
        try:
            choice = await model.ask(_prompt(job, kind, shown, searches), Choice)
        except ModelFailed as failure:
            notes.append(failure.to_note(f"rank_{kind}"))

    picks = _picks(choice, shown, job.request.other_interests)
    web = [each for each in job.web if each.kind == kind]
    web += web_places.findings(searches, choice.found, job.request, kind)
    cities = [
        _with_web(_with_picks(city, guide, job, kind, picks), guide, job, kind, web)
        for city, guide in zip(found.cities, guides, strict=True)
    ]
    notes = [*_still_true(found.notes, cities), *notes]
    return found.model_copy(update={"cities": cities, "notes": notes, "web": web})


def _picks(choice: Choice, shown: Sequence[Place], interests: Sequence[str]) -> Picks:
    return {
        match.interest: [shown[n - 1] for n in dict.fromkeys(match.places) if 0 < n <= len(shown)]
        for match in choice.matches
        if match.interest in interests
    }


def _still_true(notes: Sequence[Note], cities: Sequence[CityCandidates]) -> list[Note]:
    met = {match for city in cities for each in city.candidates for match in each.matches}
    return [
        each
        for each in notes
        if not (each.code == "interest.not_in_guide" and each.fields["interest"] in met)
    ]


def _shown(guides: Sequence[Guide], kind: Kind) -> list[Place]:
    share = PLACES_SHOWN // len(guides)
    return [place for guide in guides for place in guide.index(kind).best[:share]]


def _prompt(job: FindJob, kind: Kind, shown: Sequence[Place], searches: Sequence[Search]) -> Prompt:
    passages = [passage.text for _, passage in web_places.numbered(searches).values()]
    return Prompt(
        "activity_finder" if kind == "sight" else "restaurant_finder",
        INSTRUCTION,
        {
            "cities": [each.name for each in job.request.destinations],
            "interests": job.request.other_interests,
            "places": [{"id": n, **outline(place)} for n, place in enumerate(shown, 1)],
            "passages": [{"id": n, "text": text} for n, text in enumerate(passages, 1)],
            "categories": categories_of(kind) if passages else [],
        },
    )


def _with_picks(
    city: CityCandidates, guide: Guide, job: FindJob, kind: Kind, picks: Picks
) -> CityCandidates:
    for interest, places in picks.items():
        chosen = Selection(guide, job, kind)
        # `cover` passes over what is excluded, closed or unfit for this party.
        fitting = (p for p in places if p.id in guide.by_id and chosen.cover([p], 1))
        best = list(islice(fitting, len(INTEREST_FLOORS)))
        chosen.lift(best, INTEREST_FLOORS)
        lifted = [each for each in chosen.result().candidates if each.place in best]
        city = _offering(city, lifted, {place.id: interest for place in best})
    return city


def _with_web(
    city: CityCandidates, guide: Guide, job: FindJob, kind: Kind, web: Sequence[WebFinding]
) -> CityCandidates:
    extra = [each for finding in web if finding.city == guide.city.id for each in finding.places]
    wished = {each.place.id: each.interest for each in extra if each.interest}
    # A guide of their own, which is never stored, puts them through the usual selection.
    chosen = Selection(Guide(guide.city, [each.place for each in extra], []), job, kind)
    chosen.fill(len(extra))
    chosen.lift([place for place in chosen.places.values() if place.id in wished], INTEREST_FLOORS)
    result = chosen.result()
    named = city.named | {name: key for name, key in result.named.items() if not guide.find(name)}
    return _offering(city, result.candidates, wished).model_copy(update={"named": named})


def _offering(
    city: CityCandidates, further: Sequence[Candidate], interests: Mapping[str, str]
) -> CityCandidates:
    """`interests` has the one that each further place meets, by its id."""
    offered = {each.place.id: each for each in city.candidates}
    for new in further:
        old = offered.get(new.place.id, new)
        matches = dict.fromkeys(filter(None, [*old.matches, interests.get(new.place.id)]))
        score = max(old.score, new.score)
        offered[new.place.id] = Candidate(place=new.place, score=score, matches=list(matches))
    ranked = sorted(offered.values(), key=lambda each: -each.score)
    return city.model_copy(update={"candidates": ranked})

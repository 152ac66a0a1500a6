"""A model's part in either finder: places for unusual interests, and places from the web.

A finder makes one typed call for both, after a search for each city where searching is on.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from tripwright.contracts.candidates import Candidate, Candidates, CityCandidates
from tripwright.contracts.jobs import FindJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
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

PLACES_SHOWN = 120
INSTRUCTION = """You help to choose places for a city trip.
In `matches`, for each of `interests`, give the ids of up to four of `places` that really suit it,
the best first. Give none where nothing does.
In `found`, list each place that `passages` recommends: the passage's id, the name exactly as it is
written there, one of `categories`, its latitude and longitude, the price exactly as it is written
there or "", and which of `interests` it suits or "". With no passages, `found` is empty."""


class Suited(Output):
    interest: str
    places: list[int]


class Choice(Output):
    matches: list[Suited]
    found: list[FoundPlace]


class ModelPicks:
    """Only adds to what the rules found. Neither an edit nor a repair makes a search."""

    def __init__(self, guides: Sequence[Guide], job: FindJob, kind: Kind) -> None:
        self._guides, self._job, self._kind = guides, job, kind
        self._web = [each for each in job.web if each.kind == kind]
        self._picks: dict[str, list[Place]] = {}
        """For each interest, the best first."""
        self._failures: list[Note] = []

    async def consult(self, model: Model, found: Candidates, progress: Progress) -> None:
        request, kind = self._job.request, self._kind
        searches = await self._search(model, found.cities, progress)
        choice, shown = Choice(matches=[], found=[]), self._shown()
        if shown or any(each.passages for each in searches):
            await progress(f"Asking the model about {PLURALS[kind]}")
            try:
                choice = await model.ask(self._prompt(shown, searches), Choice)
            except ModelFailed as failure:
                self._failures.append(failure.to_note(f"rank_{kind}"))
        self._picks = {
            match.interest: [shown[n] for n in dict.fromkeys(match.places) if n in shown]
            for match in choice.matches
            if match.interest in request.other_interests
        }
        self._web += [web_places.finding(each, choice.found, request, kind) for each in searches]

    def added_to(self, found: Candidates) -> Candidates:
        cities = [
            self._with_web(self._with_picks(city, guide), guide)
            for city, guide in zip(found.cities, self._guides, strict=True)
        ]
        notes = [*_still_true(found.notes, cities), *self._failures]
        return found.model_copy(update={"cities": cities, "notes": notes, "web": self._web})

    async def _search(
        self, model: Model, cities: Sequence[CityCandidates], progress: Progress
    ) -> list[Search]:
        job, kind = self._job, self._kind
        if not model.searches or job.keep or job.adopted:
            return []
        await progress(f"Searching the web for {PLURALS[kind]}")
        try:
            return await web_places.search(model, cities, self._guides, job.request, kind)
        except ModelFailed as failure:
            self._failures.append(failure.to_note(f"search_{kind}"))
            return []

    def _shown(self) -> dict[int, Place]:
        share = PLACES_SHOWN // len(self._guides) if self._job.request.other_interests else 0
        best = (place for guide in self._guides for place in guide.index(self._kind).best[:share])
        return dict(enumerate(best, 1))

    def _prompt(self, shown: Mapping[int, Place], searches: Sequence[Search]) -> Prompt:
        request, kind = self._job.request, self._kind
        passages = [passage for each in searches for passage in each.passages.items()]
        data = {
            "cities": [each.name for each in request.destinations],
            "interests": request.other_interests,
            "places": [{"id": n, **outline(place)} for n, place in shown.items()],
            "passages": [{"id": n, "text": line.text} for n, line in passages],
            "categories": categories_of(kind) if passages else [],
        }
        name = "activity_finder" if kind == "sight" else "restaurant_finder"
        return Prompt(name, INSTRUCTION, data)

    def _with_picks(self, city: CityCandidates, guide: Guide) -> CityCandidates:
        for interest, places in self._picks.items():
            chosen = Selection(guide, self._job, self._kind)
            # `cover` passes over what is excluded, closed or unfit for this party.
            fitting = (p for p in places if p.id in guide.by_id and chosen.cover([p], 1))
            best = list(islice(fitting, len(INTEREST_FLOORS)))
            chosen.lift(best, INTEREST_FLOORS)
            lifted = [each for each in chosen.result().candidates if each.place in best]
            city = _offering(city, lifted, {place.id: interest for place in best})
        return city

    def _with_web(self, city: CityCandidates, guide: Guide) -> CityCandidates:
        extra = [each for web in self._web if web.city == guide.city.id for each in web.places]
        wished = {each.place.id: each.interest for each in extra if each.interest}
        # A guide of their own, which is never stored, puts them through the usual selection.
        apart = Guide(guide.city, [each.place for each in extra], [])
        chosen = Selection(apart, self._job, self._kind)
        chosen.fill(len(extra))
        chosen.lift([each for each in chosen.places.values() if each.id in wished], INTEREST_FLOORS)
        result = chosen.result()
        new = {name: key for name, key in result.named.items() if not guide.find(name)}
        city = _offering(city, result.candidates, wished)
        return city.model_copy(update={"named": city.named | new})


def _still_true(notes: Sequence[Note], cities: Sequence[CityCandidates]) -> list[Note]:
    met = {match for city in cities for each in city.candidates for match in each.matches}
    return [
        each
        for each in notes
        if not (each.code == "interest.not_in_guide" and each.fields["interest"] in met)
    ]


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

"""A model's judgement, laid on top of the rules'. It can add to a verdict and take nothing away."""

from collections.abc import Iterator
from typing import Literal

from tripwright.contracts.audit import Audit, Finding, WishResult, verdict_for
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.recommendation import Review, VisitorRating
from tripwright.contracts.wishes import Exclusion, Theme
from tripwright.domain.categories import label
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.llm.prompt import Output, Prompt
from tripwright.llm.screening import fit_to_show
from tripwright.render.notes import note
from tripwright.render.outline import outline
from tripwright_critic.audit import rejects
from tripwright_critic.review import WELL_KNOWN
from tripwright_critic.trip import DROP, Trip, Visit, as_judgement

MAX_OBJECTIONS = 2
LEAST_WORDS, LONGEST_REASON = 3, 200
JUDGING = f"""You are the last check on an itinerary whose hours, routes and sums already hold.
Object to at most {MAX_OBJECTIONS} of `stops`, and usually to none. Use "exclusion" for a stop that
goes against one of `unwanted` or `other_wishes`, and copy that entry into `wish`. Use "taste", with
`wish` empty, for a stop that this party would clearly regret. Give the reason in one short
English sentence with no numbers, and nothing about diet, access, hours or price."""
RATING = """Say how visitors generally rate the place, from 1 to 5 stars.
If you do not know this very place, `known` is false."""


class Objection(Output):
    stop: int
    kind: Literal["exclusion", "taste"]
    wish: str
    reason: str


class Judgement(Output):
    objections: list[Objection]


class Rating(Output):
    known: bool
    stars: float


def _prompt(trip: Trip, stops: dict[int, tuple[Visit, Place]]) -> Prompt:
    themes = [wish.theme for wish in trip.limits.every(Theme)]
    return Prompt(
        "critic",
        JUDGING,
        {
            "cities": [each.name for each in trip.plan.request.destinations],
            "with_children": bool(trip.limits.party.children),
            "interests": [*map(label, trip.limits.interests), *themes],
            "unwanted": list(map(label, trip.limits.exclusions)),
            "other_wishes": list(map(str, trip.plan.request.not_understood)),
            "stops": [
                {"id": number, "day": visit.day, **outline(place)}
                for number, (visit, place) in stops.items()
            ],
        },
    )


def _finding(objection: Objection, visit: Visit, place: Place, trip: Trip) -> Finding | None:
    """One with no fix is only worth a note. A wish that nobody made is worth nothing."""
    wish = objection.wish
    reason = fit_to_show(
        objection.reason, f"{place.name} {wish}", LONGEST_REASON, [place.name, wish]
    )
    if reason is None or len(reason.split()) < LEAST_WORDS:
        return None
    # The guide knows its famous places, and the traveller their interests, better than a model.
    fix = None if place.fame >= WELL_KNOWN else DROP
    if objection.kind == "taste":
        liked = not set(trip.limits.interests).isdisjoint(place.categories)
        message = note("opinion.taste", name=place.name, reason=reason)
        return visit.fault("taste", message, None if liked else fix)
    message = note("opinion.exclusion", name=place.name, wish=wish, reason=reason)
    if wish in map(str, trip.plan.request.not_understood):
        return visit.fault("wishes", message, DROP)
    excluded = wish in map(label, trip.limits.exclusions)
    return visit.fault("wishes", message, fix) if excluded else None


async def _objections(trip: Trip, model: Model) -> list[Finding]:
    # What the traveller asked for by name is not open to objection.
    stops = dict(enumerate(((visit, place) for visit, place in trip.entered if not visit.named), 1))
    if not stops:
        return []
    objections = (await model.ask(_prompt(trip, stops), Judgement)).objections
    findings = {
        each.stop: as_judgement(finding)
        for each in objections
        if each.stop in stops and (finding := _finding(each, *stops[each.stop], trip))
    }
    if (objections and not findings) or len(findings) > max(MAX_OBJECTIONS, len(stops) // 2):
        raise ModelFailed("nonsense")
    return sorted(findings.values(), key=lambda each: each.rule == "taste")[:MAX_OBJECTIONS]


def _unmended(job: AuditJob, trip: Trip) -> list[Finding]:
    """The model's earlier objections to stops that are still there."""
    present = {place.id for _, place in trip.known}
    return [f for f in job.earlier if f.message.topic == "opinion" and f.place_id in present]


def _in_doubt(audit: Audit, trip: Trip, said: list[Note]) -> Iterator[WishResult]:
    """An exclusion that the model thinks is broken is not shown as met."""
    doubts = {each.fields["wish"]: each for each in said if each.code == "opinion.exclusion"}
    for wish, result in zip(trip.plan.request.wishes, audit.wishes, strict=False):
        doubt = doubts.get(label(wish.category)) if isinstance(wish, Exclusion) else None
        lowered = doubt and result.status == "met"
        yield result.model_copy(update={"status": "partly", "why": doubt}) if lowered else result


async def with_judgement(audit: Audit, job: AuditJob, trip: Trip, model: Model) -> Audit:
    unmended = _unmended(job, trip)
    findings, notes = [*audit.findings], [*audit.notes, *(each.message for each in unmended)]
    try:
        for objection in await _objections(trip, model):
            if rejects(objection, job):
                findings.append(objection)
            elif all(objection.place_id != each.place_id for each in unmended):
                notes.append(objection.message)
    except ModelFailed as failure:
        notes.append(failure.to_note("audit"))
    return audit.model_copy(
        update={
            "verdict": verdict_for(findings, audit.unchecked),
            "findings": findings,
            "wishes": list(_in_doubt(audit, trip, [*notes, *(each.message for each in findings)])),
            "notes": notes,
            "repaired": [each for each in audit.repaired if each not in unmended],
        }
    )


async def with_rating(review: Review, place: Place, city: str, model: Model) -> Review:
    prompt = Prompt("concierge", RATING, {"city": city, **outline(place)})
    try:
        rating = await model.ask(prompt, Rating)
        if rating.known and not 1 <= rating.stars <= 5:
            raise ModelFailed("nonsense")
    except ModelFailed as failure:
        why_not = failure.to_note("rating")
        return review.model_copy(update={"reasoning": f"{review.reasoning} {why_not}"})
    if not rating.known:
        return review
    opinion = VisitorRating(value=round(rating.stars, 1), source=note("review.by_a_model").text)
    return review.model_copy(update={"visitor_rating": opinion})

"""A model's judgement, laid on top of the rules'. It can add to a verdict and take nothing away."""

from typing import Literal

from tripwright.contracts.audit import Audit, Finding
from tripwright.contracts.concierge import Review, VisitorRating
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.request import TripRequest
from tripwright.domain.categories import label
from tripwright.llm.model import ask
from tripwright.llm.prompt import NONSENSE, ModelFailed, Output, Prompt
from tripwright.llm.screening import fit_to_show, outline
from tripwright_critic.review import WELL_KNOWN
from tripwright_critic.trip import DROP, Trip, Visit, atlas_of

OPINION = "a model's opinion"
IN_ITS_OPINION = "In a model's opinion, "
MAX_OBJECTIONS = 2
LEAST_WORDS, LONGEST_REASON = 3, 200
JUDGING = f"""You are the last check on an itinerary whose hours, routes and sums already hold.
Object to at most {MAX_OBJECTIONS} of `stops`, and usually to none. Use "exclusion" for a stop that
goes against one of `unwanted` or `other_wishes`, and copy that entry into `wish`. Use "taste", with
`wish` empty, for a stop that this party would clearly regret. Give the reason in one short
English sentence with no numbers."""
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


def _errand(request: TripRequest, stops: dict[int, tuple[Visit, Place]]) -> Prompt:
    return Prompt(
        "critic",
        JUDGING,
        {
            "cities": [each.name for each in request.destinations],
            "with_children": bool(request.children),
            "interests": [*map(label, request.interests), *request.other_interests],
            "unwanted": list(map(label, request.exclusions)),
            "other_wishes": list(map(str, request.not_understood)),
            "stops": [
                {"id": number, "day": visit.day, **outline(place)}
                for number, (visit, place) in stops.items()
            ],
        },
    )


def _finding(
    objection: Objection, visit: Visit, place: Place, request: TripRequest
) -> Finding | None:
    """One with no fix is only worth a note. A wish that nobody made is worth nothing."""
    excluded = objection.kind == "exclusion"
    in_own_words = excluded and objection.wish in map(str, request.not_understood)
    if excluded and not in_own_words and objection.wish not in map(label, request.exclusions):
        return None
    reason = fit_to_show(objection.reason, f"{place.name} {objection.wish}", LONGEST_REASON)
    if reason is None or len(reason.split()) < LEAST_WORDS:
        return None
    # The guide knows its famous places, and the traveller their interests, better than a model.
    liked = not excluded and not set(request.interests).isdisjoint(place.categories)
    stands = not in_own_words and (liked or place.fame >= WELL_KNOWN)
    fault = f'goes against your wish ("{objection.wish}")' if excluded else "is a poor choice"
    message = f"{IN_ITS_OPINION}{place.name} {fault}: {reason}"
    finding = visit.fault("wishes" if excluded else "taste", message, DROP)
    return finding.model_copy(update={"judgement": True, "fix": None if stands else DROP})


async def _objections(job: AuditJob) -> list[Finding]:
    request = job.plan.request
    atlases = [atlas_of(each, job.cities, job.places) for each in request.destinations]
    known = Trip(job.plan, atlases, job.rates).known()
    # What the traveller asked for by name is not open to objection.
    stops = dict(enumerate(((visit, place) for _, visit, place in known if not visit.named), 1))
    if not stops:
        return []
    objections = (await ask(_errand(request, stops), Judgement)).objections
    findings = {
        each.stop: finding
        for each in objections
        if each.stop in stops and (finding := _finding(each, *stops[each.stop], request))
    }
    if (objections and not findings) or len(findings) > max(MAX_OBJECTIONS, len(stops) // 2):
        raise ModelFailed(NONSENSE)
    return sorted(findings.values(), key=lambda each: each.rule == "taste")[:MAX_OBJECTIONS]


async def with_judgement(audit: Audit, job: AuditJob) -> Audit:
    """Only a first audit can reject on a model's word, so it costs one redraft at the most."""
    present = {stop.place_id for day in job.plan.days for stop in day.stops}
    unmended = [
        each
        for each in job.earlier
        if each.message.text.startswith(IN_ITS_OPINION) and each.place_id in present
    ]
    notes = [*audit.notes, *(each.message for each in unmended)]
    try:
        objections = await _objections(job)
    except ModelFailed as failure:
        objections = []
        notes.append(Note.quoting(failure.note("the rules alone audited the plan")))
    raised = {each.place_id for each in unmended}
    binding = job.round == 1 and not job.last and not job.edited
    added = [each for each in objections if binding and each.fix]
    notes += [f.message for f in objections if f not in added and f.place_id not in raised]
    return audit.model_copy(
        update={
            "verdict": "rejected" if added else audit.verdict,
            "findings": [*audit.findings, *added],
            "notes": notes,
            "repaired": [each for each in audit.repaired if each not in unmended],
        }
    )


async def with_rating(review: Review, place: Place, city: str) -> Review:
    try:
        rating = await ask(Prompt("concierge", RATING, {"city": city, **outline(place)}), Rating)
        if rating.known and not 1 <= rating.stars <= 5:
            raise ModelFailed(NONSENSE)
    except ModelFailed as failure:
        note = failure.note("there is no visitor rating")
        return review.model_copy(update={"reasoning": f"{review.reasoning} {note}"})
    if not rating.known:
        return review
    opinion = VisitorRating(value=round(rating.stars, 1), source=OPINION)
    return review.model_copy(update={"visitor_rating": opinion})

"""The steps of the planning workflow. ADK fills each one's parameters from the session's state."""

from collections.abc import Sequence

from google.adk.agents.context import Context
from google.adk.events import Event
from google.genai import types

from tripwright.contracts.audit import Audit, Finding, verdict_for
from tripwright.contracts.candidates import Candidates
from tripwright.contracts.edit import Edit, EditWish, Swap
from tripwright.contracts.jobs import AuditJob, DraftJob, FindJob, Profile, ProfileJob
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.typed_wishes import Carried
from tripwright.domain.money import written
from tripwright.errors import CannotBeDone
from tripwright.render.markdown import plan_markdown
from tripwright.render.text import counted
from tripwright.serving.agent import current_call
from tripwright_orchestrator.specialists import Specialists, call_in_hand, finished, starting

MAX_AUDITS = 3


async def read_request(specialists: Specialists, job: ProfileJob) -> Profile:
    call = call_in_hand()
    await starting("profiler", "Reading the message" if job.plan else "Reading the request")
    asked = {"answers": call.answers, "yes": call.yes, "memo": dict(call.memo)}
    job = job.model_copy(update=asked | {"today": call.today, "now": call.now})
    read = await specialists.ask("profiler", job, Profile)
    request = read.request
    facts = [
        " and ".join(destination.name for destination in request.destinations),
        counted(request.days, "day"),
        counted(request.people, "person", "people"),
        written(request.budget) if request.budget else "no set budget",
    ]
    await finished("profiler", ", ".join(facts))
    return read


class PlanningSteps:
    def __init__(self, specialists: Specialists) -> None:
        self._specialists = specialists

    async def profile(
        self,
        ctx: Context,
        node_input: str,
        previous: Plan | None = None,
        given: TripRequest | None = None,
        wishes: list[EditWish] | None = None,
        carried: Carried | None = None,
        wordless: bool = False,
    ) -> None:
        """`previous` is the plan to edit or repair. `given` and `wishes` need no reading."""
        text = "" if wordless else node_input
        job = ProfileJob(text=text, wishes=wishes or [], carried=carried, plan=previous)
        read = Profile(request=given) if given else await read_request(self._specialists, job)
        ctx.state["user_preferences"] = read.request
        ctx.state["edit"] = read.edit
        ctx.state["critique_feedback"] = None
        ctx.state["questions"] = read.questions
        # A request with no edit or question to go with it is a new trip.
        ctx.state["previous"] = previous if given or read.edit else None
        ctx.route = "no_planning" if (read.edit.undo if read.edit else read.questions) else "plan"

    async def stand(self) -> None:
        """A question or an undo drafts nothing. Whoever ran the workflow deals with it."""

    async def find_activities(self, ctx: Context) -> str:
        return await self._find(ctx, "activity_finder", "sights", "activity_recommendations")

    async def find_restaurants(self, ctx: Context) -> str:
        return await self._find(
            ctx, "restaurant_finder", "places to eat", "restaurant_recommendations"
        )

    async def draft(self, ctx: Context, known_faults: list[Finding] | None = None) -> None:
        await self._draft(ctx, "Choosing and ordering the stops", known_faults or [])

    async def audit(self, ctx: Context, critique_feedback: Audit | None) -> None:
        job = _audit_job(ctx, critique_feedback)
        await starting("critic", f"Audit {job.round} of at most {MAX_AUDITS}")
        result = await self._specialists.ask("critic", job, Audit)
        # Only an adopted plan may have something unchecked.
        passing = ("approved", "incomplete") if job.plan.adopted else ("approved",)
        passed = result.verdict in passing and not result.findings
        verdict = verdict_for([], result.unchecked) if passed else "rejected"
        ctx.state["critique_feedback"] = Audit(
            verdict=verdict,
            rounds=job.round,
            findings=result.findings,
            unchecked=result.unchecked,
            notes=result.notes,
            wishes=result.wishes,
            repaired=job.earlier,
        )
        said = verdict if passed else counted(len(result.findings), "finding")
        await finished("critic", f"Audit {job.round}: {said}", result.findings)
        ctx.route = "verdict" if passed or job.last else "findings"

    async def refine(
        self, ctx: Context, critique_feedback: Audit, known_faults: list[Finding] | None = None
    ) -> None:
        findings = [*(known_faults or []), *critique_feedback.repaired, *critique_feedback.findings]
        try:
            await self._draft(ctx, "Mending what the audit found", findings)
        except CannotBeDone:
            await finished("synthesizer", "No other plan meets the findings")
            ctx.route = "beyond_repair"
        else:
            ctx.route = "redrafted"

    async def conclude(
        self, ctx: Context, final_itinerary: Plan, critique_feedback: Audit
    ) -> Event | None:
        # What is still a finding or a note was not repaired.
        standing = {*critique_feedback.notes, *(f.message for f in critique_feedback.findings)}
        repaired = [each for each in critique_feedback.repaired if each.message not in standing]
        verdict = critique_feedback.model_copy(update={"repaired": repaired})
        plan = ctx.state["final_itinerary"] = final_itinerary.model_copy(update={"audit": verdict})
        if current_call.get():
            return None
        markdown = types.Part(text=plan_markdown(plan))
        return Event(content=types.Content(role="model", parts=[markdown]))

    async def _find(self, ctx: Context, name: str, what: str, key: str) -> str:
        await starting(name, f"Looking for {what}")
        found = ctx.state[key] = await self._specialists.ask(name, _find_job(ctx), Candidates)
        best = [each.place.name for city in found.cities for each in city.candidates[:3]]
        await finished(name, f"Best: {', '.join(best[:3])}" if best else f"No {what} found")
        return key

    async def _draft(self, ctx: Context, doing: str, findings: Sequence[Finding]) -> None:
        state = ctx.state
        job = DraftJob(
            request=state["user_preferences"],
            sights=state["activity_recommendations"],
            eateries=state["restaurant_recommendations"],
            findings=list(findings),
            previous=state["previous"],
            edit=state["edit"],
        )
        await starting("synthesizer", doing)
        plan = await self._specialists.ask("synthesizer", job, Plan)
        # The plan is audited against what was asked, whatever its maker says that was.
        unmet = list(dict.fromkeys([*job.request.not_understood, *plan.request.not_understood]))
        request = job.request.model_copy(update={"not_understood": unmet})
        adopted = job.previous.handed_down(request) if job.previous else None
        facts = {"request": request, "adopted": adopted, "audit": None}
        state["final_itinerary"] = plan.model_copy(update=facts)
        stops = counted(sum(len(day.stops) for day in plan.days), "stop")
        total = written(plan.total.budget or plan.total.local)
        await finished("synthesizer", f"{stops} for {total}")


def find_job(
    request: TripRequest, previous: Plan | None, names: list[str], categories: list[str]
) -> FindJob:
    stops = [stop for day in previous.days for stop in day.stops] if previous else []
    return FindJob(
        request=request,
        keep=[stop.place_id for stop in stops if stop.place_id],
        names=names,
        categories=categories,
        web=previous.web if previous else [],
        adopted=bool(previous and previous.handed_down(request)),
    )


def _find_job(ctx: Context) -> FindJob:
    edit: Edit = ctx.state["edit"] or Edit()
    swaps = [change for change in edit.changes if isinstance(change, Swap)]
    names = [swap.name for swap in swaps if swap.name]
    categories = [category for swap in swaps for category in swap.categories]
    job = find_job(ctx.state["user_preferences"], ctx.state["previous"], names, categories)
    spots = [edit.resume.place] if edit.resume and edit.resume.place else []
    return job.model_copy(update={"spots": spots})


def _audit_job(ctx: Context, before: Audit | None) -> AuditJob:
    plan: Plan = ctx.state["final_itinerary"]
    sights: Candidates = ctx.state["activity_recommendations"]
    offers = [*sights.cities, *ctx.state["restaurant_recommendations"].cities]
    previous, edit = ctx.state["previous"], ctx.state["edit"]
    number = before.rounds + 1 if before else 1
    used = {stop.place_id for day in plan.days for stop in day.stops}
    return AuditJob(
        plan=plan,
        round=number,
        last=number == MAX_AUDITS,
        edited=previous is not None,
        previous=previous if edit else None,
        edit=edit,
        earlier=[*before.repaired, *before.findings] if before else [],
        places=[each.place for city in offers for each in city.candidates if each.place.id in used],
        cities=[offer.city for offer in sights.cities],
        rates=sights.rates,
    )

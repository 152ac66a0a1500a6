"""The synthesizer: which places, on which day, in what order."""

import asyncio
import threading

from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.plan import Plan
from tripwright.llm import model_is_set
from tripwright.render.notes import note
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources
from tripwright_synthesizer.drafting import draft
from tripwright_synthesizer.streets import on_real_streets

EXAMPLES = [
    "A day in Kyoto for $100: temples and local food, no modern art",
    "Three relaxed days in Rome for two, vegetarian",
]


async def _in_a_thread(job: DraftJob) -> Plan:
    cancelled = threading.Event()
    try:
        return await asyncio.to_thread(draft, job, cancelled.is_set)
    finally:
        cancelled.set()


async def _plan(call: Call, job: DraftJob) -> Plan:
    places = sum(len(c.candidates) for found in (job.sights, job.eateries) for c in found.cities)
    if job.findings:
        await call.progress("Reworking the plan to meet the audit")
    elif job.previous:
        await call.progress("Changing as little of the plan as possible")
    else:
        await call.progress(f"Choosing among {places} places, and routing between them")
    plan = await _in_a_thread(job)
    plan = await on_real_streets(plan, job, _in_a_thread)
    if model_is_set():
        from tripwright_synthesizer.model import with_prose

        await call.progress("Asking the model for the prose")
        plan = await with_prose(plan, job)
    return plan


def _reply(plan: Plan) -> Reply:
    def text() -> str:
        from tripwright.render.markdown import plan_markdown

        return plan_markdown(plan)

    return Reply(plan, text)


async def _draft(call: Call, job: DraftJob) -> Reply:
    return _reply(await _plan(call, job))


async def _converse(call: Call) -> Reply:
    # Only a caller who skips the orchestrator needs the reader and the guide.
    from tripwright_synthesizer.alone import job_from_text

    plan = await _plan(call, await job_from_text(call))
    caveat = note("draft.unaudited")
    return _reply(plan.model_copy(update={"assumptions": [caveat, *plan.assumptions]}))


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="synthesizer",
        description="Builds a timed, priced itinerary: which places, on which day, in what order.",
        skills=[
            Skill(
                id="draft",
                name="Draft an itinerary",
                description=(
                    "Schedules ranked sights and eateries within opening hours, budget and pace. "
                    "Given findings or an earlier plan, it changes only what it must."
                ),
                examples=EXAMPLES,
                input=DraftJob,
                run=_draft,
            )
        ],
        converse=_converse,
    )


AGENT = create_agent(Resources())  # TEMPORARY

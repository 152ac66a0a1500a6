"""The synthesizer: which places, on which day, in what order."""

import asyncio
import threading
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.plan import Plan
from tripwright.render.notes import note
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.travel.table import TravelTable
from tripwright.wiring import Resources
from tripwright_synthesizer.drafting import draft
from tripwright_synthesizer.inputs import Inputs

if TYPE_CHECKING:
    from tripwright.travel.streets import StreetRouter

EXAMPLES = [
    "A day in Kyoto for $100: temples and local food, no modern art",
    "Three relaxed days in Rome for two, vegetarian",
]


async def _with_streets(inputs: Inputs, router: "StreetRouter") -> list[TravelTable]:
    longest, cities = inputs.pace.max_walk_leg, enumerate(inputs.tables)
    return await asyncio.gather(*(router.measure(t, inputs.points(n), longest) for n, t in cities))


async def _in_a_thread(job: DraftJob, tables: Sequence[TravelTable]) -> Plan:
    cancelled = threading.Event()
    try:
        return await asyncio.to_thread(draft, job, cancelled.is_set, tables)
    finally:
        cancelled.set()


async def _plan(resources: Resources, call: Call, job: DraftJob) -> Plan:
    places = sum(len(c.candidates) for found in (job.sights, job.eateries) for c in found.cities)
    if job.findings:
        await call.progress("Reworking the plan to meet the audit")
    elif job.previous:
        await call.progress("Changing as little of the plan as possible")
    else:
        await call.progress(f"Choosing among {places} places, and routing between them")
    tables = await _with_streets(Inputs(job), resources.streets) if resources.streets else ()
    plan = await _in_a_thread(job, tables)
    if resources.model:
        from tripwright_synthesizer.model_prose import with_prose

        await call.progress("Asking the model for the prose")
        plan = await with_prose(resources.model, plan, job)
    return plan


def _reply(plan: Plan) -> Reply:
    def text() -> str:
        from tripwright.render.markdown import plan_markdown

        return plan_markdown(plan)

    return Reply(plan, text)


async def _draft(resources: Resources, call: Call, job: DraftJob) -> Reply:
    return _reply(await _plan(resources, call, job))


async def _converse(resources: Resources, call: Call) -> Reply:
    # Only a caller who skips the orchestrator needs the reader and the guide.
    from tripwright_synthesizer.from_guide import job_from_text

    job = await job_from_text(call, resources.guides, resources.rates)
    plan = await _plan(resources, call, job)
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
                run=partial(_draft, resources),
            )
        ],
        converse=partial(_converse, resources),
    )

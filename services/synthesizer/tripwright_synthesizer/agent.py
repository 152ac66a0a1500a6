"""The synthesizer: which places, on which day, in what order."""

import asyncio
import threading
from functools import partial

from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.note import Note
from tripwright.render.notes import note
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources
from tripwright_synthesizer.drafting import draft
from tripwright_synthesizer.inputs import Inputs

EXAMPLES = [
    "A day in Kyoto for $100: temples and local food, no modern art",
    "Three relaxed days in Rome for two, vegetarian",
]


async def _draft(resources: Resources, call: Call, job: DraftJob, *caveats: Note) -> Reply:
    await call.progress(_doing(job))
    tables = []
    if router := resources.streets:
        inputs = Inputs(job)
        longest, stays = inputs.pace.max_walk_leg, enumerate(inputs.tables)
        measuring = (router.measure(table, inputs.points(n), longest) for n, table in stays)
        tables = await asyncio.gather(*measuring)
    cancelled = threading.Event()
    try:
        plan = await asyncio.to_thread(draft, job, cancelled.is_set, tables)
    finally:
        cancelled.set()
    if resources.model:
        from tripwright_synthesizer.model_prose import with_prose

        await call.progress("Asking the model for the prose")
        plan = await with_prose(resources.model, plan, job)
    plan = plan.model_copy(update={"assumptions": [*caveats, *plan.assumptions]})

    def text() -> str:
        from tripwright.render.markdown import plan_markdown

        return plan_markdown(plan)

    return Reply(plan, text)


def _doing(job: DraftJob) -> str:
    if job.findings:
        return "Reworking the plan to meet the audit"
    if job.previous:
        return "Changing as little of the plan as possible"
    places = sum(len(city.candidates) for city in (*job.sights.cities, *job.eateries.cities))
    return f"Choosing among {places} places, and routing between them"


async def _converse(resources: Resources, call: Call) -> Reply:
    # Only a caller who skips the orchestrator needs the reader and the guide.
    from tripwright_synthesizer.from_guide import job_from_text

    job = await job_from_text(call, resources.guides, resources.rates)
    return await _draft(resources, call, job, note("draft.unaudited"))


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

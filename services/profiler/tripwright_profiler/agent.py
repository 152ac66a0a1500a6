"""The profiler: a traveller's words to a typed request, or one question."""

import asyncio
import datetime as dt

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.jobs import Profile, ProfileJob
from tripwright.llm import model_is_set
from tripwright.reading import read_request
from tripwright.render.markdown import request_markdown
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources


def _read(job: ProfileJob, today: dt.date, answers: list[Answer]) -> Profile:
    if job.plan is None:
        return Profile(request=read_request(job.text, today=today, answers=answers))
    from tripwright_profiler.edits import read_edit

    return read_edit(job.text, job.plan, today=today, answers=answers)


async def profile(call: Call, job: ProfileJob) -> Reply:
    today, answers = job.today or call.today, [*job.answers, *call.answers]
    if model_is_set():
        from tripwright_profiler.model import read_with_model

        read = await read_with_model(job, today, answers)
    else:
        # The first reading on a machine builds the index of cities, which takes a moment.
        read = await asyncio.to_thread(_read, job, today, answers)
    return Reply(read, lambda: request_markdown(read.request))


async def converse(call: Call) -> Reply:
    return await profile(call, ProfileJob(text=call.text))


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="profiler",
        description="Reads a trip request, or a change to a plan, from ordinary English.",
        skills=[
            Skill(
                id="profile",
                name="Understand a request",
                description=(
                    "Finds the destination, dates, party, budget, interests, exclusions, diet and "
                    "fixed times in a traveller's words. It states each guess, lists what it could "
                    "not use, and asks when a guess could matter."
                ),
                examples=[
                    "2 days in Rome, 100 euros each for the two of us, anything but museums",
                    "Ship docks in Barcelona at 8, all aboard 16:30",
                    "Paris on Friday with my mother, bad knees, taxis are fine",
                ],
                input=ProfileJob,
                run=profile,
            )
        ],
        converse=converse,
    )


AGENT = create_agent(Resources())  # TEMPORARY

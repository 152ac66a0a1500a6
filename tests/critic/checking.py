import datetime as dt

from tripwright.contracts.jobs import CheckJob
from tripwright.serving.agent import Call
from tripwright.wiring import Resources
from tripwright_critic.agent import create_agent

TODAY = dt.date(2027, 1, 4)
KYOTO = "Kyoto on 7 April 2027"


async def run(job):
    skill = next(skill for skill in create_agent(Resources()).skills if skill.id == job.skill)
    return await skill.run(Call(today=TODAY), job)


async def checked(itinerary, request="", **job):
    return (await run(CheckJob(itinerary=itinerary, request=request, **job))).data


def faults(plan):
    return [(finding.rule, finding.stop) for finding in plan.audit.findings]


def names(plan):
    return [[stop.name for stop in day.stops] for day in plan.days]


def notes(plan):
    return " ".join(note.text for note in plan.audit.notes)

"""Talks to the treasurer in process, one turn at a time, as the serving layer does."""

import datetime as dt
import uuid

from tripwright.contracts.treasury import ExpensesJob
from tripwright.errors import NeedsAnswer
from tripwright.serving.agent import Call, File, Turn
from tripwright.wiring import Resources
from tripwright_treasurer.agent import create_agent

TODAY = dt.date(2025, 4, 10)
LUNCH = {
    "date": "2025-04-07",
    "amount": "3000",
    "currency": "JPY",
    "purpose": "lunch with a client",
}


def call(*turns, owner="local", task_id=None, **fields):
    turns = [
        Turn(text=t) if isinstance(t, str) else Turn(data=t) if isinstance(t, dict) else t
        for t in turns
    ]
    task_id = task_id or uuid.uuid4().hex
    return Call(turns=turns or [Turn()], owner=owner, task_id=task_id, today=TODAY, **fields)


async def _result(running):
    try:
        return await running
    except NeedsAnswer as need:
        return need.question


def treasurer():
    """A new one each time, so that whatever it remembers is in the test's home."""
    return create_agent(Resources())


async def run(job, calling):
    [skill] = (each for each in treasurer().skills if each.id == job.skill)
    return await _result(skill.run(calling, job))


async def say(*turns, **fields):
    """The reply, or the question."""
    return await _result(treasurer().converse(call(*turns, **fields)))


async def do(action, *answers, file=None, owner="local", extras=None, **fields):
    if isinstance(file, str | bytes):
        file = File("claims.csv", "text/csv", file.encode() if isinstance(file, str) else file)
    running = call(Turn(files=[file] if file else []), *answers, owner=owner, extras=extras or {})
    return await run(ExpensesJob(action=action, **fields), running)


async def add(**fields):
    return (await do("add", **LUNCH | fields)).data


async def claims(**fields):
    return (await do("list", **fields)).data.claims


def filled(question):
    return {name: f["default"] for name, f in question.form["properties"].items() if "default" in f}


def text(reply):
    return reply.text if isinstance(reply.text, str) else reply.text()

"""An agent on the real serving layer that does as it is told. Run it with a port."""

import asyncio
import sys
from pathlib import Path

from pydantic import BaseModel, RootModel

from tests.agents import Process, free_port, on_path
from tripwright.contracts.dialogue import Question
from tripwright.contracts.note import Note
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.serving import server
from tripwright.serving.agent import Agent, Reply, Skill
from tripwright.serving.app import create_app
from tripwright.settings import Settings
from tripwright.storage.database import Database
from tripwright.wiring import Resources


class Echo(BaseModel):
    number: int


async def echo(call, job):
    return Reply(job, f"{call.owner} sent {job.number}")


async def converse(call):
    command, _, argument = call.text.partition(" ")
    if command == "extras" and call.answers:
        return Reply(RootModel(call.extras), "")
    if command in ("ask", "extras") and not call.answers:
        raise NeedsAnswer(Question(question="Which?", options=["this", "that"]))
    if command == "refuse":
        raise CannotBeDone(Note(code="door.shut", text="It is shut."), Note.quoting("Go tomorrow."))
    if command == "crash":
        raise ValueError(argument)
    if command == "outage" and not Path(argument).exists():  # noqa: ASYNC240
        Path(argument).touch()  # noqa: ASYNC240
        away = Settings(database_url=f"postgresql://127.0.0.1:{free_port()}")
        Database(away).scratch("away").connect()
    if command == "say":
        await call.progress(argument)
    if command == "wait":
        await wait_for(Path(argument), call)
    return Reply(None, " | ".join(turn.text for turn in call.turns))


async def wait_for(gate, call):
    await call.progress("waiting")
    try:
        while not gate.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    except asyncio.CancelledError:
        gate.with_suffix(".stopped").touch()
        raise
    await call.progress("released")


AGENT = Agent(
    name="scripted",
    description="Does as it is told.",
    converse=converse,
    takes_as_answer=lambda opening, turn: turn.text != "new subject",
    skills=[
        Skill(id="echo", name="Echo", description="Echoes.", examples=["hi"], input=Echo, run=echo)
    ],
)


def scripted(**env):
    port = free_port()
    command = [sys.executable, "-m", "tests.serving.scripted", str(port)]
    return Process(command, f"http://127.0.0.1:{port}", on_path(Path(__file__).parents[2]) | env)


if __name__ == "__main__":
    resources = Resources()
    app = create_app(AGENT, resources.serving, resources.database)
    listener = server.listen("127.0.0.1", int(sys.argv[1]), resources.serving)
    server.run(AGENT.name, lambda name: app, listener, resources.serving)

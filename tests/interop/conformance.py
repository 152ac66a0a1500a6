"""The serving layer, for the A2A TCK to test: `python -m tests.interop.conformance PORT`.

The TCK chooses the reply that it expects by the start of each messageId.
"""

import asyncio
import sys
from uuid import uuid4

import uvicorn
from a2a.types import Message, Part, Role
from pydantic import BaseModel, RootModel

from tripwright.contracts.dialogue import Question
from tripwright.contracts.note import Note
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.serving.agent import Agent, File, Reply, Skill
from tripwright.serving.app import create_app
from tripwright.serving.handler import Handler
from tripwright.serving.settings import ServingSettings
from tripwright.wiring import Resources

FILE = File("output.txt", "text/plain", b"tck")


async def converse(call):
    cue = call.turns[-1].text.rpartition("\n")[2]
    if cue.startswith("tck-input-required"):
        raise NeedsAnswer(Question(question="And then?"))
    if cue.startswith("tck-reject-task"):
        raise CannotBeDone(Note.quoting("Rejected."), Note.quoting("Ask for something else."))
    if cue.startswith("test-resubscribe"):
        await asyncio.sleep(4)
    if "artifact-file" in cue:
        return Reply(None, "", [FILE])
    if "artifact-data" in cue:
        return Reply(RootModel({"key": "value", "count": 42}), "")
    return Reply(None, "Generated text content")


class CuedHandler(Handler):
    """Shows the agent the messageId, and gives the two replies that no Tripwright agent needs."""

    async def _accept(self, params, context):
        params.message.parts.append(Part(text=params.message.message_id))
        # The TCK sends the same message again when it wants a new task.
        params.message.message_id += uuid4().hex
        return await super()._accept(params, context)

    async def on_message_send(self, params, context):
        cue = params.message.message_id
        if cue.startswith("tck-message-response"):
            parts = [Part(text="Direct message response")]
            return Message(message_id=f"re-{cue}", role=Role.ROLE_AGENT, parts=parts)
        task = await super().on_message_send(params, context)
        if cue.startswith("tck-artifact-file-url"):
            task.artifacts[0].parts[0].url = "https://example.com/output.txt"
        return task


AGENT = Agent(
    name="conformance",
    description="Gives the replies that the TCK expects.",
    converse=converse,
    skills=[
        Skill(
            id="reply",
            name="Reply",
            description="Replies on cue.",
            examples=["Hello"],
            input=BaseModel,
            run=lambda call, job: converse(call),
        )
    ],
)

if __name__ == "__main__":
    settings = ServingSettings(push_hosts="127.0.0.1,localhost", strict_card=True)
    app = create_app(AGENT, settings, Resources().database, CuedHandler)
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")

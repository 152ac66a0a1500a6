"""Calls to the specialists. Each is one durable step, and its progress reaches the client."""

import os
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from a2a.types import Part
from pydantic import BaseModel, RootModel, ValidationError

from tripwright.contracts.audit import Finding
from tripwright.contracts.dialogue import Impossible, Question
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError, in_a_sentence
from tripwright.serving import messages
from tripwright.serving.agent import Call, Progress, Reply, current_call
from tripwright.serving.peer import Outcome, Peer
from tripwright.serving.roster import default_port, spoken, url_variable
from tripwright.serving.settings import ServingSettings
from tripwright.serving.telemetry import trace_headers
from tripwright.serving.tokens import delegated_token
from tripwright.wiring import Resources
from tripwright_orchestrator.durable import step

Output = TypeVar("Output", bound=BaseModel)

_settings = cache(ServingSettings)


def call_in_hand() -> Call:
    """There is no A2A task under `adk web`."""
    return current_call.get() or Call()


class Specialists:
    def __init__(self, resources: Resources) -> None:
        self._peer = cache(self._peer)  # type: ignore[method-assign]

    def _peer(self, name: str, patience: float | None) -> Peer:
        url = os.getenv(url_variable(name)) or f"http://127.0.0.1:{default_port(name)}"
        return Peer(url, spoken(name), patience=patience or _settings().retry_seconds)

    def _headers(self, name: str, owner: str) -> dict[str, str]:
        token = os.getenv(f"TRIPWRIGHT_{name.upper()}_TOKEN")
        if not token and _settings().owners:
            token = delegated_token(_settings(), name, owner)
        return trace_headers() | ({"Authorization": f"Bearer {token}"} if token else {})

    async def _send(
        self, name: str, parts: Sequence[Part], reply: str, patience: float | None
    ) -> Outcome:
        call = call_in_hand()

        async def relay(progress: Progress) -> None:
            if progress.text:
                await call.relay(Progress(name, progress.text))

        async def send() -> Outcome:
            return await self._peer(name, patience).send(
                parts,
                context_id=call.context_id,
                notes={"step_of": call.task_id or "adk", "reply": reply, "today": str(call.today)},
                headers=self._headers(name, call.owner),
                on_progress=relay,
            )

        outcome = await step(name, send)
        if outcome.state == "input_required":
            raise NeedsAnswer(_said(outcome, Question) or Question(question=outcome.text))
        if outcome.state == "rejected" and (why := _said(outcome, Impossible)):
            raise CannotBeDone(why.reason, why.suggestion)
        if outcome.state == "failed" and reply == "both" and outcome.text:
            # Its words are for the traveller, as with an unknown currency.
            raise TripwrightError(outcome.text)
        if outcome.state != "completed":
            cause = outcome.text or f"its task was {outcome.state}."
            raise TripwrightError(f"The {spoken(name)} failed: {cause}")
        return outcome

    async def ask(
        self, name: str, job: BaseModel, output: type[Output], *, patience: float | None = None
    ) -> Output:
        part = messages.json_part(job.model_dump_json(exclude_none=True))
        outcome = await self._send(name, [part], "json", patience)
        try:
            return output.model_validate_json(outcome.json or outcome.text)
        except ValidationError as error:
            raise TripwrightError(
                f"The {spoken(name)} failed: its answer is not a {output.__name__}. "
                f"{in_a_sentence(error)}"
            ) from None

    async def hand_over(self, name: str) -> Reply:
        """Passes the whole exchange to a specialist, and its reply back."""
        call = call_in_hand()
        await starting(name, "Looking into it")
        outcome = await self._send(name, messages.relayed_parts(call.turns), "both", None)
        await finished(name, "Done")
        data = None if outcome.json is None else RootModel[object](outcome.data)
        return Reply(data, outcome.text, outcome.files)


def _said(outcome: Outcome, kind: type[Output]) -> Output | None:
    try:
        return kind.model_validate_json(outcome.json or "")
    except ValidationError:
        return None


async def starting(name: str, text: str) -> None:
    await call_in_hand().relay(Progress(name, text, "start"))


async def finished(name: str, text: str, findings: Sequence[Finding] = ()) -> None:
    said = [finding.message.text for finding in findings]
    await call_in_hand().relay(Progress(name, text, "done", said))

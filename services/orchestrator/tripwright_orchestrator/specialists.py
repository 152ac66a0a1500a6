"""Calls to the specialists. Each is one durable step, and its progress reaches the client."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pydantic import BaseModel, RootModel, ValidationError

from tripwright.contracts.audit import Finding
from tripwright.contracts.dialogue import Impossible
from tripwright.errors import CannotBeDone, NeedsAnswer, TripwrightError, in_a_sentence
from tripwright.serving import messages
from tripwright.serving.agent import Call, Progress, Reply, current_call, spoken
from tripwright.serving.delegation import Peers
from tripwright.serving.peer import TaskResult
from tripwright_orchestrator.durable import step

Output = TypeVar("Output", bound=BaseModel)


def call_in_hand() -> Call:
    """There is no A2A task under `adk web`."""
    return current_call.get() or Call()


class SpecialistFailed(TripwrightError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"The {spoken(name)} failed: {cause}")
        self.cause = cause


class Specialists:
    def __init__(self, peers: Peers) -> None:
        self._peers = peers

    async def ask(
        self, name: str, job: BaseModel, output: type[Output], *, patience: float | None = None
    ) -> Output:
        parts = [messages.json_part(job.model_dump_json(exclude_none=True))]
        send = partial(self._peers.send, name, parts, call_in_hand(), patience=patience)
        result = _completed(name, await step(name, partial(send, json_only=True)))
        try:
            return output.model_validate_json(result.json or result.text)
        except ValidationError as error:
            raise TripwrightError(
                f"The {spoken(name)} failed: its answer is not a {output.__name__}. "
                f"{in_a_sentence(error)}"
            ) from None

    async def hand_over(self, name: str, extras: Mapping[str, object] | None = None) -> Reply:
        """Passes the whole exchange to a specialist, and its reply back."""
        call = call_in_hand()
        await starting(name, "Looking into it")
        parts = messages.relayed_parts(call.turns)
        result = await step(name, partial(self._peers.send, name, parts, call, extras=extras))
        if result.state == "failed" and result.text:
            # Its words are for the traveller, as with an unknown currency.
            raise TripwrightError(result.text)
        data = None if _completed(name, result).json is None else RootModel[object](result.data)
        await finished(name, "Done")
        return Reply(data, result.text, result.files)


def _wordless(stop: Exception) -> Exception:
    """ADK puts an exception's message in its span, and a question may quote the traveller."""
    stop.args = ()
    return stop


def _completed(name: str, result: TaskResult) -> TaskResult:
    if result.state == "input_required":
        raise _wordless(NeedsAnswer(result.question))
    if result.state == "rejected":
        with suppress(ValidationError):
            why = Impossible.model_validate(result.data)
            raise _wordless(CannotBeDone(why.reason, why.suggestion))
    if result.state == "failed" and result.text:
        raise SpecialistFailed(name, result.text)
    if result.state != "completed":
        cause = result.text or f"its task was {result.state}."
        raise TripwrightError(f"The {spoken(name)} failed: {cause}")
    return result


async def starting(name: str, text: str) -> None:
    await call_in_hand().relay(Progress(name, text, "start"))


async def finished(name: str, text: str, findings: Sequence[Finding] = ()) -> None:
    said = [finding.message.text for finding in findings]
    await call_in_hand().relay(Progress(name, text, "done", said))

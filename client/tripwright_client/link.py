"""The traveller's line to one A2A agent."""

import datetime as dt
from collections.abc import Sequence

from pydantic import BaseModel, ValidationError

from tripwright.contracts.dialogue import Question
from tripwright.errors import TripwrightError
from tripwright.serving import messages
from tripwright.serving.agent import File, Turn
from tripwright.serving.peer import OnProgress, Peer, TaskResult, Unauthorized
from tripwright_client.locate import ClientSettings

# Long enough for an orchestrator to restart and take its tasks up again.
PATIENCE_SECONDS = 60


def job_turn(job: BaseModel, files: Sequence[File] = ()) -> Turn:
    return Turn(data=job.model_dump(mode="json", exclude_none=True), files=files)


def question_of(result: TaskResult) -> Question:
    """Another vendor's agent may ask in words alone, or send a bare JSON Schema as its form."""
    try:
        return Question.model_validate(result.data)
    except ValidationError:
        data = result.data if isinstance(result.data, dict) else {}
        form = data.get("form", data)
        is_schema = isinstance(form, dict) and "properties" in form
        return Question(question=result.text, form=form if is_schema else None)


def failure_of(result: TaskResult) -> str:
    return result.text or f"The task was {result.state}, and the agent gave no reason."


class Link:
    def __init__(self, url: str, *, json_only: bool = False) -> None:
        # A result that is asked for as JSON keeps the order of its keys, as a data part does not.
        self._metadata = {"reply": "json"} if json_only else {}
        self._peer = Peer(url, patience=PATIENCE_SECONDS)
        token = ClientSettings().token
        self._token = token.get_secret_value().strip() if token else ""
        if not (self._token.isascii() and self._token.isprintable()):
            raise TripwrightError("TRIPWRIGHT_TOKEN holds a character that no token has.")
        self._headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}

    async def close(self) -> None:
        await self._peer.__aexit__()

    async def connect(self) -> None:
        """Fails at once where `send` would wait for the agent to come back."""
        self.card = await self._peer.card()

    async def send(
        self,
        turn: Turn,
        *,
        context_id: str = "",
        task_id: str = "",
        on_progress: OnProgress | None = None,
    ) -> TaskResult:
        try:
            return await self._peer.send(
                messages.turn_parts(turn),
                context_id=context_id,
                task_id=task_id,
                metadata={"today": dt.date.today().isoformat(), **self._metadata},
                headers=self._headers,
                on_progress=on_progress,
            )
        except Unauthorized:
            fault = "does not accept" if self._token else "needs a token in"
            raise TripwrightError(f"The agent {fault} TRIPWRIGHT_TOKEN.") from None

    async def cancel(self, task_id: str) -> None:
        await self._peer.cancel(task_id, self._headers)

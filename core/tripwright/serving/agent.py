"""What a service declares in order to be served. Nothing here knows the wire."""

import datetime as dt
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from tripwright.errors import TripwrightError

if TYPE_CHECKING:
    from pydantic import BaseModel
    from starlette.routing import BaseRoute

    from tripwright.contracts.dialogue import Answer

Input = TypeVar("Input", bound="BaseModel")


def spoken(name: str) -> str:
    """An agent's name in a sentence."""
    return name.replace("_", " ")


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Turn:
    """One message from the caller."""

    text: str = ""
    data: dict[str, Any] | None = None
    files: Sequence[File] = ()
    yes: bool = False
    """It accepts the agent's reading of it, and wants no question about that."""

    @classmethod
    def of(cls, job: "BaseModel", files: Sequence[File] = ()) -> "Turn":
        return cls(data=job.model_dump(mode="json", exclude_none=True), files=files)


@dataclass(frozen=True)
class Progress:
    agent: str
    text: str
    phase: Literal["start", "update", "done"] = "update"
    findings: Sequence[str] = ()


OnProgress = Callable[[Progress], Awaitable[None]]


async def _ignore(news: object) -> None:
    return


@dataclass(frozen=True)
class Call:
    """One run of a task. After a question the task runs again, with one more turn."""

    turns: Sequence[Turn] = (Turn(),)
    owner: str = "local"
    task_id: str = ""
    context_id: str = ""
    opens_context: bool = False
    """The server made the context for this task, so nothing was said in it before."""
    today: dt.date = field(default_factory=dt.date.today)
    now: dt.datetime | None = None
    """When the task began, on the caller's clock. None if it gave only a date."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """JSON that the caller sent beside its turns, in their metadata. It is not yet validated."""
    memo: Mapping[str, str] = field(default_factory=dict)
    """What the task's last question kept for this run."""
    lessons: set[str] = field(default_factory=set)
    """What its agents have found out on the way. These go out with each step, and come back."""
    progress: Callable[[str], Awaitable[None]] = _ignore
    relay: OnProgress = _ignore
    """Reports progress in another agent's name."""

    @property
    def text(self) -> str:
        return self.turns[0].text

    @property
    def yes(self) -> bool:
        return any(turn.yes for turn in self.turns)

    @property
    def answers(self) -> list["Answer"]:
        # Every command imports this module, and pydantic is slow to load.
        from tripwright.contracts.dialogue import Answer

        return [Answer(text=turn.text, values=turn.data or {}) for turn in self.turns[1:]]

    @property
    def files(self) -> list[File]:
        return [file for turn in self.turns for file in turn.files]

    def only_file(self) -> File | None:
        """For a skill that takes one, and must not pass over a second in silence."""
        if len(files := self.files) > 1:
            raise TripwrightError(f"Send one file at a time. This task has {len(files)}.")
        return files[0] if files else None


# For code that cannot be handed the call, such as a workflow's nodes.
current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)


@dataclass(frozen=True)
class Reply:
    """A result. `text` may be a function, because a program that asked for JSON never reads it."""

    data: "BaseModel | None"
    text: str | Callable[[], str]
    files: Sequence[File] = ()
    rejected: bool = False
    """The result is shown, but it failed its audit."""


@dataclass(frozen=True, kw_only=True)
class Skill(Generic[Input]):
    """Runs when a message's JSON has `"skill": id`."""

    id: str
    name: str
    description: str
    examples: Sequence[str]
    input: type[Input]
    run: Callable[[Call, Input], Awaitable[Reply]]


Execute = Callable[[str], Awaitable[None]]


class Engine(Protocol):
    """Calls `Execute` with a task's id, and may record its steps so that none is done twice."""

    async def start(self, task_id: str, turn: int) -> None: ...

    async def resume(self, task_id: str, turn: int) -> None:
        """Carries on after the process that had the task was lost."""


@dataclass(frozen=True, kw_only=True)
class Agent:
    """Its functions share an event loop, so they hand long or blocking work to a thread."""

    name: str
    description: str
    skills: Sequence[Skill[Any]]
    converse: Callable[[Call], Awaitable[Reply]]
    """Answers a message that names no skill: plain text from a person or a foreign agent."""
    takes_as_answer: Callable[[Turn, Turn], bool] | None = None
    """Given a waiting task's first turn: does a turn that names only the context answer it?"""
    engine: Callable[[Execute], AbstractAsyncContextManager[Engine]] | None = None
    tags: Sequence[str] = ()
    """On the card, for each skill."""
    routes: Callable[[], Sequence["BaseRoute"]] = tuple

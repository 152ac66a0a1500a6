"""What is asked of a model, and what can come of it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict


class Output(BaseModel):
    """A model's typed answer. No field has a default, as strict JSON modes allow none."""

    model_config = ConfigDict(hide_input_in_errors=True, str_strip_whitespace=True)


@dataclass(frozen=True)
class Prompt:
    name: str
    instruction: str
    """Fixed text. Whatever a traveller or a source wrote belongs in `data`."""
    data: Mapping[str, object]
    tools: Sequence[Callable[..., Awaitable[dict[str, Any]]]] = ()
    done: Callable[[], bool] = bool
    """Whether the tools have the result, so that the model need not be called again."""
    max_calls: int = 1
    max_tokens: int = 4096


@dataclass(frozen=True)
class Said:
    text: str
    grounding: "Grounding | None" = None


@dataclass(frozen=True)
class Passage:
    """A line of a search's answer, and the page that Google cites for it."""

    text: str
    title: str
    url: str


@dataclass(frozen=True)
class Grounding:
    passages: list[Passage]
    pages: list[tuple[str, str]]
    """The title and address of each page consulted."""
    queries: list[str]
    suggestions_html: str

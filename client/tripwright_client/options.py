"""What every command shares: its options and its exit codes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from tripwright_client.settings import ClientSettings

FAILED = 1
NEEDS_ANSWER = 3
REJECTED = 4
INCOMPLETE = 5
TERMINATED = 143


@dataclass
class Options:
    agent: str | None = None
    as_json: bool = False
    yes: bool = False
    answers: list[str] = field(default_factory=list)

    @cached_property
    def settings(self) -> "ClientSettings":
        from tripwright_client.settings import ClientSettings

        return ClientSettings.read()


def options_of(ctx: typer.Context) -> Options:
    return ctx.ensure_object(Options)

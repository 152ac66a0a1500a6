"""The agents' progress on standard error: redrawn in a terminal, and plain lines elsewhere."""

import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from tripwright.render.text import plain
from tripwright.serving.agent import spoken

if TYPE_CHECKING:
    from tripwright.serving.agent import Progress

FINDERS = {"activity_finder", "restaurant_finder"}
NAME_WIDTH = len("activity finder")


@dataclass
class AgentStep:
    agent: str
    text: str = ""
    done: bool = False
    findings: Sequence[str] = ()
    spinner: Spinner = field(default_factory=lambda: Spinner("dots", style="cyan"))


class ProgressBoard:
    """One row for each step. The two finders, which work at once, share a row."""

    def __init__(self) -> None:
        self.steps: list[AgentStep] = []
        self.ended = False
        self._idle = Spinner("dots", style="cyan")

    def take(self, news: "Progress") -> None:
        step = next((s for s in self.steps if s.agent == news.agent and not s.done), None)
        if step is None:
            step = AgentStep(news.agent)
            self.steps.append(step)
        step.text, step.done, step.findings = news.text, news.phase == "done", news.findings

    def __rich__(self) -> RenderableType:
        rows: list[RenderableType] = []
        waiting = list(self.steps)
        while waiting:
            if {step.agent for step in waiting[:2]} == FINDERS:
                pair = sorted([waiting.pop(0), waiting.pop(0)], key=lambda step: step.agent)
                rows.append(self._side_by_side(pair))
            else:
                rows.append(self._row(waiting.pop(0)))
        return Group(*rows) if rows or self.ended else self._idle

    def _mark(self, step: AgentStep) -> RenderableType:
        if step.done:
            return Text("!", "bold yellow") if step.findings else Text("✓", "green")
        return Text("·", "dim") if self.ended else step.spinner

    def _row(self, step: AgentStep) -> RenderableType:
        grid = Table.grid(padding=(0, 1))
        grid.add_column(width=1)
        grid.add_column(min_width=NAME_WIDTH if step.agent else 0, no_wrap=True)
        grid.add_row(self._mark(step), _name(step), Text(plain(step.text), "dim"))
        findings = Table.grid(padding=(0, 1))
        for finding in step.findings:
            findings.add_row("", "–", Text(plain(finding), "yellow"))
        return Group(grid, findings) if step.findings else grid

    def _side_by_side(self, pair: Sequence[AgentStep]) -> Table:
        grid = Table.grid(padding=(0, 1))
        for _ in pair:
            grid.add_column(width=1)
            grid.add_column(width=36)
        grid.add_row(*(cell for step in pair for cell in (self._mark(step), _name(step))))
        grid.add_row(*(cell for step in pair for cell in ("", Text(plain(step.text), "dim"))))
        return grid


def _name(step: AgentStep) -> Text:
    return Text(plain(spoken(step.agent)), "bold")


def _print(news: "Progress") -> None:
    name = f"[{plain(spoken(news.agent))}] " if news.agent else ""
    lines = [name + plain(news.text), *(f"  - {plain(finding)}" for finding in news.findings)]
    print("\n".join(lines), file=sys.stderr, flush=True)


def _live_console() -> Console | None:
    console = Console(stderr=True)
    return console if sys.stderr.isatty() and console.is_interactive else None


@contextmanager
def showing_progress() -> Iterator[Callable[["Progress"], Awaitable[None]]]:
    console, board = _live_console(), ProgressBoard()

    async def show(news: "Progress") -> None:
        if news.text:
            (board.take if console else _print)(news)

    if console is None:
        yield show
        return
    with Live(board, console=console, refresh_per_second=10, redirect_stdout=False):
        try:
            yield show
        finally:
            board.ended = True
    if board.steps:
        console.print()


@contextmanager
def waiting(text: str) -> Iterator[None]:
    if console := _live_console():
        spinner = Spinner("dots", Text(text, "dim"), style="cyan")
        with Live(spinner, console=console, transient=True, redirect_stdout=False):
            yield
    else:
        yield

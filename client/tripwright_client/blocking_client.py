"""An agent client for code that blocks: it shows progress, asks questions and heeds Ctrl-C."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from tripwright.contracts.dialogue import Question
from tripwright.serving.agent import Turn
from tripwright.serving.peer import TaskResult
from tripwright_client.agent_client import AgentClient
from tripwright_client.options import TERMINATED
from tripwright_client.progress import showing_progress

Result = TypeVar("Result")


class BlockingClient:
    def __init__(self, agent: AgentClient, loop: asyncio.AbstractEventLoop) -> None:
        self.agent = agent
        self._loop = loop
        # This fails at once, where a message would wait for the agent to come back.
        self.card = self._wait(agent.peer.card())

    def exchange(self, turn: Turn, ask: Callable[[Question], Turn | None]) -> TaskResult:
        """Runs a task to its end, or to a question that `ask` has no answer for."""
        result = self._send(turn, "")
        while result.state == "input_required":
            answer = None
            try:
                answer = ask(result.question)
            finally:
                if answer is None:
                    self._wait(self.agent.cancel(result.task_id))
            if answer is None:
                break
            result = self._send(answer, result.task_id)
        return result

    def _send(self, turn: Turn, task_id: str) -> TaskResult:
        with showing_progress() as show:
            return self._wait(self.agent.send(turn, task_id, show))

    def _wait(self, work: Coroutine[Any, Any, Result]) -> Result:
        """Ctrl-C or SIGTERM cancels the work, which tells the agent, and only then interrupts."""
        task = self._loop.create_task(work)
        received: list[int] = []

        def stop(number: int, frame: object) -> None:
            received.append(number)
            self._loop.call_soon_threadsafe(task.cancel)

        before = {each: signal.signal(each, stop) for each in (signal.SIGINT, signal.SIGTERM)}
        try:
            return self._loop.run_until_complete(task)
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
        finally:
            for each, handler in before.items():
                signal.signal(each, handler)
            if signal.SIGTERM in received:
                sys.exit(TERMINATED)

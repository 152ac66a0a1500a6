"""One conversation with an agent, for code that blocks: it shows progress and asks questions."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from tripwright_client.locate import agents
from tripwright_client.options import TERMINATED, Options

if TYPE_CHECKING:
    from tripwright.contracts.dialogue import Question
    from tripwright.serving.agent import Turn
    from tripwright.serving.peer import TaskResult
    from tripwright_client.link import Link

Result = TypeVar("Result")
Ask = Callable[["Question"], "Turn | None"]


class Session:
    def __init__(self, link: "Link", loop: asyncio.AbstractEventLoop) -> None:
        self.link = link
        self.context_id = ""
        self._loop = loop

    def exchange(self, turn: "Turn", ask: Ask) -> "TaskResult":
        """Runs a task to its end, or to a question that `ask` has no answer for."""
        from tripwright_client.link import question_of

        result = self._send(turn)
        while result.state == "input_required":
            answer = None
            try:
                answer = ask(question_of(result))
            finally:
                if answer is None:
                    self.wait(self.link.cancel(result.task_id))
            if answer is None:
                break
            result = self._send(answer, result.task_id)
        return result

    def _send(self, turn: "Turn", task_id: str = "") -> "TaskResult":
        from tripwright_client.progress import showing_progress

        with showing_progress() as show:
            result = self.wait(
                self.link.send(turn, context_id=self.context_id, task_id=task_id, on_progress=show)
            )
        self.context_id = result.context_id or self.context_id
        return result

    def wait(self, work: Coroutine[Any, Any, Result]) -> Result:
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


@contextmanager
def open_session(options: Options) -> Iterator[Session]:
    with agents(options.agent) as address, asyncio.Runner() as runner:
        # Imported only now, so that the client's libraries load while the agents do.
        from tripwright_client.progress import waiting

        with waiting("Reaching the agents"):
            from tripwright_client.link import Link

            link = Link(address(), json_only=options.as_json)
        session = Session(link, runner.get_loop())
        try:
            session.wait(link.connect())
            yield session
        finally:
            runner.run(link.close())

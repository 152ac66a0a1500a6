"""Runs an agent's tasks: starts them, keeps their leases, and takes over abandoned ones."""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import AsyncIterator, Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any

from a2a.types import Task, TaskState

from tripwright.serving import messages, push
from tripwright.serving.agent import Agent, Engine, Execute, Progress, spoken
from tripwright.serving.execution import answer, failed
from tripwright.serving.settings import ServingSettings
from tripwright.serving.task_store import TaskStore, Webhooks
from tripwright.serving.telemetry import working_on

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
TICKS_BETWEEN_SWEEPS = 4
MAX_RECOVERIES = 5
MAX_HISTORY = 200


@dataclass(eq=False)
class Run:
    """A task at work in this process."""

    task: Task
    owner: str
    stored: bool = True
    headers: Mapping[str, str] = field(default_factory=dict)
    work: "asyncio.Task[Task] | None" = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def report(self, progress: Progress) -> None:
        if len(self.task.history) < MAX_HISTORY:
            message = messages.progress_message(self.task, progress)
            self.task.history.append(message)
            self.task.status.message.CopyFrom(message)
            self.announce()


@dataclass(frozen=True)
class _Restarting:
    """For agents whose work is short and safe to repeat: an abandoned task starts again."""

    execute: Execute

    async def start(self, task_id: str, turn: int) -> None:
        await self.execute(task_id)

    resume = start


class Runner:
    def __init__(self, agent: Agent, store: TaskStore, settings: ServingSettings) -> None:
        self.runs: dict[str, Run] = {}
        self._agent = agent
        self._store = store
        self._settings = settings
        self._engine: Engine = _Restarting(self._execute)
        self._background: set[asyncio.Task[None]] = set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            if self._agent.engine:
                self._engine = await stack.enter_async_context(self._agent.engine(self._execute))
            self._spawn(self._keep_watch())
            yield
            for each in self._background:
                each.cancel()
            await asyncio.gather(*self._background, return_exceptions=True)
            for run in list(self.runs.values()):
                self.stop(run)
            await self._store.release()

    def start(self, run: Run) -> None:
        self.runs[run.task.id] = run
        self._spawn(self._start(run))

    def stop(self, run: Run) -> None:
        if self.runs.get(run.task.id) is run:
            del self.runs[run.task.id]
        if run.work:
            run.work.cancel()
        run.announce()

    def notify(self, task: Task, webhooks: Webhooks) -> None:
        for webhook in webhooks:
            self._spawn(push.notify(task, webhook, self._settings))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def finished(done: asyncio.Task[None]) -> None:
            self._background.discard(done)
            if not done.cancelled() and done.exception():
                log.error("Background work failed", exc_info=done.exception())

        started = asyncio.create_task(work)
        self._background.add(started)
        started.add_done_callback(finished)

    async def _start(self, run: Run) -> None:
        try:
            if run.stored:
                await self._engine.start(run.task.id, len(messages.asked(run.task)))
            elif self.runs.get(run.task.id) is run:
                await self._work_on(run)
        finally:
            # If the engine failed, the lease now runs out and the task is tried again.
            self.stop(run)

    async def _execute(self, task_id: str) -> None:
        run = self.runs.get(task_id)
        if run is None or run.work is not None:
            if run is not None:
                self.stop(run)
            taken = await self._store.take(task_id)
            if taken is None:
                return
            run = self.runs[task_id] = Run(*taken)
        await self._work_on(run)

    async def _work_on(self, run: Run) -> None:
        task_id = messages.metadata(run.task.history[0], "step_of") or run.task.id
        with working_on(self._agent.name, task_id, run.headers):
            run.work = asyncio.create_task(answer(self._agent, run.task, run.owner, run.report))
            try:
                await asyncio.wait([run.work])
                if run.work.cancelled():
                    log.info("Stopped")
                    return
                settled = run.work.result()
                webhooks = await self._store.record(settled) if run.stored else []
                if webhooks is not None:
                    run.task = settled
                    self.notify(settled, webhooks)
                    log.info("Ended as %s", TaskState.Name(settled.status.state))
            finally:
                self.stop(run)

    async def _keep_watch(self) -> None:
        seen: set[Run] = set()
        for tick in itertools.count():
            try:
                # Most tasks end within a tick, and are spared the write.
                stored = {run for run in self.runs.values() if run.stored}
                await asyncio.gather(*map(self._renew, stored & seen))
                seen = stored
                if tick % TICKS_BETWEEN_SWEEPS == 0:
                    await self._recover()
            except Exception:
                log.exception("The database cannot be reached")
            await asyncio.sleep(TICK_SECONDS)

    async def _renew(self, run: Run) -> None:
        """Also shares progress with other replicas, and learns of a cancel made at one."""
        if await self._store.record(run.task) is None and not (run.work and run.work.done()):
            self.stop(run)

    async def _recover(self) -> None:
        room = max(self._settings.max_tasks - len(self.runs), 0)
        for task, recoveries in await self._store.abandoned(room):
            if recoveries > MAX_RECOVERIES:
                cause = f"The {spoken(self._agent.name)} kept stopping while it had this task."
                given_up = failed(task, cause)
                self.notify(given_up, await self._store.replace(task, given_up) or [])
            else:
                log.info("Taking over task %s", task.id)
                self._spawn(self._engine.resume(task.id, len(messages.asked(task))))

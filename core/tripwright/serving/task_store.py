"""An agent's tasks in the database. Each change is one conditional write, so replicas cannot clash.

A working task is leased to the process that runs it. A lease that runs out marks the task as
abandoned.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast
from uuid import uuid4

import sqlalchemy as sa
from a2a.types import ListTasksRequest, Task, TaskState
from a2a.utils.task import ListTasksCursor

from tripwright.storage.database import Database

Webhooks = list[dict[str, Any]]

WORKING = TaskState.TASK_STATE_WORKING
UNLEASED = {"runner": None, "lease_ns": None}

tasks = sa.Table(
    "tasks",
    sa.MetaData(),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("agent", sa.Text),
    sa.Column("owner", sa.Text),
    sa.Column("context_id", sa.Text),
    sa.Column("state", sa.Integer),
    sa.Column("updated_ns", sa.BigInteger),
    sa.Column("runner", sa.Text),
    sa.Column("lease_ns", sa.BigInteger),
    sa.Column("recoveries", sa.Integer),
    sa.Column("webhooks", sa.JSON),
    # The Task in protobuf's wire format, which A2A keeps compatible.
    sa.Column("body", sa.LargeBinary),
)


class TaskStore:
    def __init__(self, database: Database, agent: str, lease_seconds: float) -> None:
        self._engine = database.open("tasks", Path(__file__).parent / "migrations")
        self._agent = agent
        self._runner = uuid4().hex
        self._lease_ns = int(lease_seconds * 1e9)

    async def _run(self, statement: sa.Executable, values: Any = None) -> Sequence[sa.Row[Any]]:
        def execute() -> Sequence[sa.Row[Any]]:
            with self._engine.begin() as connection:
                result = connection.execute(statement, values)
                return result.all() if result.returns_rows else []

        return await asyncio.to_thread(execute)

    def _lease(self) -> dict[str, Any]:
        return {"runner": self._runner, "lease_ns": time.time_ns() + self._lease_ns}

    def _columns(self, task: Task) -> dict[str, Any]:
        return {
            "state": task.status.state,
            "updated_ns": task.status.timestamp.ToNanoseconds(),
            "body": task.SerializeToString(),
            **(self._lease() if task.status.state == WORKING else UNLEASED),
        }

    def _owned_by(self, owner: str) -> sa.ColumnElement[bool]:
        return (tasks.c.agent == self._agent) & (tasks.c.owner == owner)

    async def _update(self, task: Task, condition: sa.ColumnElement[bool]) -> Webhooks | None:
        update = tasks.update().where(tasks.c.id == task.id, condition)
        rows = await self._run(update.returning(tasks.c.webhooks), self._columns(task))
        return cast(Webhooks, rows[0].webhooks) if rows else None

    async def ping(self) -> None:
        await self._run(sa.select(1))

    async def add(self, task: Task, owner: str, webhooks: Webhooks) -> bool:
        """False if a task with that id exists."""
        row = {"id": task.id, "agent": self._agent, "owner": owner, "context_id": task.context_id}
        try:
            await self._run(tasks.insert(), row | self._columns(task) | {"webhooks": webhooks})
        except sa.exc.IntegrityError:
            return False
        return True

    async def get(self, task_id: str, owner: str) -> Task | None:
        query = sa.select(tasks.c.body).where(tasks.c.id == task_id, self._owned_by(owner))
        rows = await self._run(query)
        return Task.FromString(rows[0].body) if rows else None

    async def page(
        self, owner: str, filters: ListTasksRequest, after: ListTasksCursor | None, size: int
    ) -> tuple[list[Task], int]:
        """Up to `size` tasks, the latest changed first, and how many match in all."""
        conditions = [self._owned_by(owner)]
        if filters.context_id:
            conditions.append(tasks.c.context_id == filters.context_id)
        if filters.status:
            conditions.append(tasks.c.state == filters.status)
        if filters.HasField("status_timestamp_after"):
            since = max(0, min(filters.status_timestamp_after.ToNanoseconds(), 2**63 - 1))
            conditions.append(tasks.c.updated_ns >= since)
        total = (await self._run(sa.select(sa.func.count()).where(*conditions)))[0][0]
        if after is not None:
            position = sa.tuple_(tasks.c.updated_ns, tasks.c.id)
            conditions.append(position < (after.timestamp_ns or 0, after.task_id))
        query = sa.select(tasks.c.body).where(*conditions).limit(size)
        rows = await self._run(query.order_by(tasks.c.updated_ns.desc(), tasks.c.id.desc()))
        return [Task.FromString(row.body) for row in rows], total

    async def record(self, task: Task) -> Webhooks | None:
        """Writes a task that this process runs, and renews its lease. None if it has lost it."""
        return await self._update(task, tasks.c.runner == self._runner)

    async def replace(self, old: Task, new: Task) -> Webhooks | None:
        """None if the task has changed since `old` was read."""
        return await self._update(new, tasks.c.updated_ns == old.status.timestamp.ToNanoseconds())

    async def abandoned(self, limit: int) -> list[tuple[Task, int]]:
        """Tasks whose runner is lost, with how often that has happened. Each is handed out once."""
        now = time.time_ns()
        expired = (tasks.c.lease_ns < now) & (tasks.c.agent == self._agent)
        found = await self._run(sa.select(tasks.c.id).where(expired).limit(limit))
        if not found:
            return []
        rows = await self._run(
            tasks.update()
            .where(expired, tasks.c.id.in_([row.id for row in found]))
            .values(runner=None, lease_ns=now + self._lease_ns, recoveries=tasks.c.recoveries + 1)
            .returning(tasks.c.body, tasks.c.recoveries)
        )
        return [(Task.FromString(row.body), row.recoveries) for row in rows]

    async def take(self, task_id: str) -> tuple[Task, str] | None:
        """Leases a working task to this process. Gives it and its owner."""
        update = tasks.update().where(tasks.c.id == task_id, tasks.c.state == WORKING)
        rows = await self._run(update.returning(tasks.c.body, tasks.c.owner), self._lease())
        return (Task.FromString(rows[0].body), rows[0].owner) if rows else None

    async def release(self) -> None:
        """Lets another process take this one's tasks at once."""
        mine = (tasks.c.lease_ns > 0) & (tasks.c.runner == self._runner)
        await self._run(tasks.update().where(mine).values(runner=None, lease_ns=0))

    async def webhooks(self, task_id: str, owner: str) -> Webhooks | None:
        query = sa.select(tasks.c.webhooks).where(tasks.c.id == task_id, self._owned_by(owner))
        rows = await self._run(query)
        return cast(Webhooks, rows[0].webhooks) if rows else None

    async def change_webhooks(
        self, task_id: str, owner: str, change: Callable[[Webhooks], Webhooks]
    ) -> bool:
        """False if the owner has no such task."""
        update = tasks.update().where(tasks.c.id == task_id, self._owned_by(owner))

        def execute() -> bool:
            with self._engine.begin() as connection:
                # A write that changes nothing locks the row in both databases.
                locking = update.values(state=tasks.c.state).returning(tasks.c.webhooks)
                current = connection.scalar(locking)
                if current is not None:
                    connection.execute(update.values(webhooks=change(current)))
                return current is not None

        return await asyncio.to_thread(execute)

"""One owner's claims, receipts, fees and policy in the database."""

import asyncio
import datetime as dt
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from tripwright.contracts.treasury import Claim, Fee, FeeTable, Policy
from tripwright.data_files import load_toml
from tripwright.storage.database import Database

Result = TypeVar("Result")
OWNER_LOCKS = 0x7E45
IDS_PER_QUERY = 500
EXAMPLES = load_toml("tripwright_treasurer", "examples")

# The migrations define them. A column has a type here only where its values must be converted.
claims = sa.table(
    "claims",
    *map(sa.column, ("owner", "id", "number", "plan_id", "body")),
    sa.column("date", sa.Date),
)
receipts = sa.table(
    "receipts", sa.column("owner"), sa.column("claim_id"), sa.column("content", sa.LargeBinary)
)
settings = sa.table("expense_settings", *map(sa.column, ("owner", "name", "body")))


class Ledger:
    """Its methods block, and share one connection."""

    def __init__(self, connection: sa.Connection, owner: str) -> None:
        self._connection = connection
        self._owner = owner

    def _claims(self, *conditions: sa.ColumnElement[bool]) -> list[Claim]:
        query = sa.select(claims.c.body).where(claims.c.owner == self._owner, *conditions)
        bodies = self._connection.scalars(query.order_by(claims.c.date, claims.c.number))
        return [Claim.model_validate_json(body) for body in bodies]

    def claims(
        self, since: dt.date = dt.date.min, until: dt.date = dt.date.max, plan_id: str | None = None
    ) -> list[Claim]:
        """By date, then in the order recorded."""
        of_plan = [claims.c.plan_id == plan_id] if plan_id else []
        return self._claims(claims.c.date.between(since, until), *of_plan)

    def by_id(self, ids: Sequence[str]) -> dict[str, Claim]:
        return {
            claim.claim_id: claim
            for start in range(0, len(ids), IDS_PER_QUERY)
            for claim in self._claims(claims.c.id.in_(ids[start : start + IDS_PER_QUERY]))
        }

    def latest(self, count: int) -> list[Claim]:
        """The last recorded first."""
        query = sa.select(claims.c.body).where(claims.c.owner == self._owner)
        bodies = self._connection.scalars(query.order_by(claims.c.number.desc()).limit(count))
        return [Claim.model_validate_json(body) for body in bodies]

    def add(self, new: Iterable[Claim]) -> None:
        highest = sa.select(sa.func.max(claims.c.number)).where(claims.c.owner == self._owner)
        rows = [
            {"owner": self._owner, "id": claim.claim_id, "number": number, **_columns(claim)}
            for number, claim in enumerate(new, (self._connection.scalar(highest) or 0) + 1)
        ]
        if rows:
            self._connection.execute(claims.insert(), rows)

    def update(self, claim: Claim) -> None:
        this = claims.c.owner == self._owner, claims.c.id == claim.claim_id
        self._connection.execute(claims.update().where(*this).values(_columns(claim)))

    def receipt(self, claim_id: str) -> bytes | None:
        this = receipts.c.owner == self._owner, receipts.c.claim_id == claim_id
        content: bytes | None = self._connection.scalar(sa.select(receipts.c.content).where(*this))
        return content

    def set_receipt(self, claim_id: str, content: bytes) -> None:
        self._replace(receipts, {"claim_id": claim_id}, {"content": content})

    def policy(self) -> Policy:
        if body := self._setting("policy"):
            return Policy.model_validate_json(body)
        return Policy(**EXAMPLES["policy"], example=True)

    def set_policy(self, policy: Policy) -> None:
        self._replace(settings, {"name": "policy"}, {"body": policy.model_dump_json()})

    def fees(self) -> FeeTable:
        if body := self._setting("fees"):
            return FeeTable.model_validate_json(body)
        examples = EXAMPLES["fees"].items()
        return FeeTable(fees=[Fee(method=m, percent=p, example=True) for m, p in examples])

    def set_fees(self, table: FeeTable) -> None:
        self._replace(settings, {"name": "fees"}, {"body": table.model_dump_json()})

    def _setting(self, name: str) -> str | None:
        this = settings.c.owner == self._owner, settings.c.name == name
        body: str | None = self._connection.scalar(sa.select(settings.c.body).where(*this))
        return body

    def _replace(
        self, table: sa.TableClause, key: dict[str, str], values: dict[str, object]
    ) -> None:
        self._connection.execute(table.delete().filter_by(owner=self._owner, **key))
        self._connection.execute(table.insert().values(owner=self._owner, **key, **values))


def _columns(claim: Claim) -> dict[str, object]:
    return {"date": claim.date, "plan_id": claim.plan_id, "body": claim.model_dump_json()}


class Books:
    """Opens an owner's ledger for one piece of work at a time, in a thread."""

    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner

    async def read(self, look: Callable[[Ledger], Result]) -> Result:
        return await asyncio.to_thread(self._run, look, exclusive=False)

    async def write(self, change: Callable[[Ledger], Result]) -> Result:
        """All or nothing, and one at a time for an owner, so what `change` has read stays true."""
        return await asyncio.to_thread(self._run, change, exclusive=True)

    def _run(self, work: Callable[[Ledger], Result], *, exclusive: bool) -> Result:
        engine = self._database.open("expenses", Path(__file__).parent / "migrations")
        with engine.begin() as connection:
            if exclusive and connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif exclusive:
                key = zlib.crc32(self._owner.encode()) >> 1
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(OWNER_LOCKS, key)))
            return work(Ledger(connection, self._owner))

"""One owner's claims, receipts, fees and policy in the database."""

import datetime as dt
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from tripwright.contracts.treasury import Claim, Fee, FeeTable, Policy
from tripwright.data_files import load_toml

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
BODIES = sa.select(claims.c.body)


class Ledger:
    """Its methods block, and share one connection."""

    def __init__(self, connection: sa.Connection, owner: str) -> None:
        self._connection = connection
        self._owner = owner

    def lock(self) -> None:
        """Until the transaction ends, nobody else changes this owner's ledger."""
        if self._connection.dialect.name == "sqlite":
            self._connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            key = zlib.crc32(self._owner.encode()) >> 1
            self._connection.execute(sa.select(sa.func.pg_advisory_xact_lock(OWNER_LOCKS, key)))

    def _claims(self, query: sa.Select[Any]) -> list[Claim]:
        bodies = self._connection.scalars(query.where(claims.c.owner == self._owner))
        return [Claim.model_validate_json(body) for body in bodies]

    def claims(
        self, since: dt.date = dt.date.min, until: dt.date = dt.date.max, plan_id: str | None = None
    ) -> list[Claim]:
        """By date, then in the order recorded."""
        query = BODIES.where(claims.c.date.between(since, until))
        if plan_id:
            query = query.where(claims.c.plan_id == plan_id)
        return self._claims(query.order_by(claims.c.date, claims.c.number))

    def by_id(self, ids: Sequence[str]) -> dict[str, Claim]:
        batches = (ids[at : at + IDS_PER_QUERY] for at in range(0, len(ids), IDS_PER_QUERY))
        queries = (BODIES.where(claims.c.id.in_(batch)) for batch in batches)
        return {claim.claim_id: claim for query in queries for claim in self._claims(query)}

    def latest(self, count: int) -> list[Claim]:
        """The last recorded first."""
        return self._claims(BODIES.order_by(claims.c.number.desc()).limit(count))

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
        content: bytes | None = self._value(receipts.c.content, claim_id=claim_id)
        return content

    def set_receipt(self, claim_id: str, content: bytes) -> None:
        self._replace(receipts, {"claim_id": claim_id}, content=content)

    def policy(self) -> Policy:
        if body := self._value(settings.c.body, name="policy"):
            return Policy.model_validate_json(body)
        return Policy(**EXAMPLES["policy"], example=True)

    def set_policy(self, policy: Policy) -> None:
        self._replace(settings, {"name": "policy"}, body=policy.model_dump_json())

    def fees(self) -> FeeTable:
        if body := self._value(settings.c.body, name="fees"):
            return FeeTable.model_validate_json(body)
        examples = EXAMPLES["fees"].items()
        return FeeTable(fees=[Fee(method=m, percent=p, example=True) for m, p in examples])

    def set_fees(self, table: FeeTable) -> None:
        self._replace(settings, {"name": "fees"}, body=table.model_dump_json())

    def _value(self, column: sa.ColumnClause[Any], **key: str) -> Any:
        return self._connection.scalar(sa.select(column).filter_by(owner=self._owner, **key))

    def _replace(self, table: sa.TableClause, key: dict[str, str], **values: object) -> None:
        self._connection.execute(table.delete().filter_by(owner=self._owner, **key))
        self._connection.execute(table.insert().values(owner=self._owner, **key, **values))


def _columns(claim: Claim) -> dict[str, object]:
    return {"date": claim.date, "plan_id": claim.plan_id, "body": claim.model_dump_json()}

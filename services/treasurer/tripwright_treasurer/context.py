"""What each of the treasurer's actions works with."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tripwright.rates.exchange import ExchangeRates
from tripwright.serving.agent import Call
from tripwright.storage.database import Database
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.trips import KnownTrips

Result = TypeVar("Result")


@dataclass(frozen=True)
class Context:
    call: Call
    trips: KnownTrips
    database: Database
    rates: ExchangeRates

    async def read(self, look: Callable[[Ledger], Result]) -> Result:
        """Opens the caller's ledger, in a thread."""
        return await asyncio.to_thread(self._run, look, exclusive=False)

    async def write(self, change: Callable[[Ledger], Result]) -> Result:
        """All or nothing, and one at a time for an owner, so what `change` has read stays true."""
        return await asyncio.to_thread(self._run, change, exclusive=True)

    def _run(self, work: Callable[[Ledger], Result], *, exclusive: bool) -> Result:
        engine = self.database.open("expenses", Path(__file__).parent / "migrations")
        with engine.begin() as connection:
            ledger = Ledger(connection, self.call.owner)
            if exclusive:
                ledger.lock()
            return work(ledger)

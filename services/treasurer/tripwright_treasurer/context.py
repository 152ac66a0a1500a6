"""What each of the treasurer's actions works with."""

from dataclasses import dataclass

from tripwright.llm.model import Model
from tripwright.rates.exchange import ExchangeRates
from tripwright.serving.agent import Call
from tripwright_treasurer.ledger import Books
from tripwright_treasurer.trips import KnownTrips


@dataclass(frozen=True)
class Context:
    call: Call
    books: Books
    trips: KnownTrips
    rates: ExchangeRates
    model: Model | None

"""Exchange rates from Frankfurter, which blends those of many central banks."""

import datetime as dt
import re
from decimal import Decimal
from typing import Any

from tripwright.outside.service import Service
from tripwright.outside.settings import SourceSettings
from tripwright.rates.quotes import DatedRate, Quotes

SOURCE = "Frankfurter"
# A currency that has gone out of use keeps its last rate in the reply.
STALE = dt.timedelta(days=45)


class Frankfurter(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(SOURCE, settings.rates_url, settings.quick_seconds, settings=settings)

    async def fetch_quotes(self, on: dt.date | None) -> Quotes:
        return await self.ask(_read, query={"base": "USD"} | ({"date": str(on)} if on else {}))


def _read(rows: Any) -> Quotes:
    quotes = {
        row["quote"]: DatedRate(date=row["date"], per_usd=Decimal(str(row["rate"])))
        for row in rows
        if row["base"] == "USD" and re.fullmatch("[A-Z]{3}", row["quote"]) and row["rate"]
    }
    newest = max(quote.date for quote in quotes.values())
    current = {key: quote for key, quote in quotes.items() if newest - quote.date <= STALE}
    current["USD"] = DatedRate(date=newest, per_usd=Decimal(1))
    return Quotes(source=SOURCE, quotes=current)

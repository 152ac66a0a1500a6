"""Dated exchange rates: the day's own where there is a network, else the newest at hand."""

import datetime as dt
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from tripwright.contracts.money import Rates
from tripwright.errors import TripwrightError
from tripwright.outside.settings import SourceSettings
from tripwright.rates.quotes import Quotes, packaged_quotes
from tripwright.storage import disk

if TYPE_CHECKING:
    from tripwright.rates.frankfurter import Frankfurter


def packaged_rates(currencies: Iterable[str], on: dt.date | None = None) -> Rates:
    """The newest that need no network, or those of the last working day up to `on`."""
    return _newest({"USD", *currencies}, on, [packaged_quotes(on)])


class ExchangeRates:
    def __init__(self, settings: SourceSettings) -> None:
        self._settings = settings

    async def current(self, currencies: Iterable[str], on: dt.date | None = None) -> Rates:
        wanted = {"USD", *currencies}
        past = on if on and on < dt.date.today() else None
        packaged = packaged_quotes(past)
        if past and packaged and packaged.are_of(past) and wanted <= packaged.quotes.keys():
            return _newest(wanted, past, [packaged])

        folder = self._settings.home / "rates"
        live = await self._live(folder / f"{past or 'latest'}.json", past)
        return _newest(wanted, past, [live, _kept(folder / "latest.json"), packaged])

    async def _live(self, path: Path, past: dt.date | None) -> Quotes | None:
        """A past day is fetched once, and the latest rates once a day."""
        kept = _kept(path)
        if self._settings.offline or (kept and (past or _written_today(path))):
            return kept

        async def fetch() -> Quotes:
            quotes = await self._source.fetch_quotes(past)
            disk.replace(path, quotes.model_dump_json().encode())
            return quotes

        return await self._source.if_it_answers(path, fetch) or kept

    @cached_property
    def _source(self) -> "Frankfurter":
        from tripwright.rates.frankfurter import Frankfurter

        return Frankfurter(self._settings)


def _written_today(path: Path) -> bool:
    return dt.date.fromtimestamp(path.stat().st_mtime) == dt.date.today()


def _kept(path: Path) -> Quotes | None:
    stamp = disk.stamp(path)
    return _read(path, stamp) if stamp else None


@lru_cache(maxsize=16)
def _read(path: Path, _stamp: disk.Stamp) -> Quotes | None:
    try:
        return Quotes.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None  # It is only a copy, and is fetched again.


def _newest(wanted: set[str], on: dt.date | None, offers: list[Quotes | None]) -> Rates:
    """All of a plan's rates come from one source, and bear the date of the oldest of them."""
    timely = [each for each in offers if each and (on is None or each.date <= on)]
    if not timely:
        raise TripwrightError(f"There are no exchange rates as early as {on}.")
    whole = [each for each in timely if wanted <= each.quotes.keys()]
    if not whole:
        known = max((each.quotes.keys() for each in timely), key=len)
        raise TripwrightError(
            f"There is no exchange rate for {' or '.join(sorted(wanted - known))}"
            f"{f' on {on}' if on else ''}. The known currencies are {', '.join(sorted(known))}."
        )
    best = max(whole, key=lambda each: each.date)
    quotes = {currency: best.quotes[currency] for currency in sorted(wanted)}
    return Rates(
        date=min(quote.date for quote in quotes.values()),
        source=best.source,
        per_usd={currency: quote.per_usd for currency, quote in quotes.items()},
    )

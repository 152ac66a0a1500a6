"""How far a price may have risen since it was written down."""

import datetime as dt
import math
from decimal import Decimal
from functools import lru_cache

from tripwright.guide.ingest.listings.countries import usual

# The years at which each of a country's three rates takes over.
_ERAS = (2000, 2021, 2024, math.inf)


@lru_cache(maxsize=4096)
def headroom(country: str, as_of: str | None, today: dt.date) -> Decimal:
    """0.25 is a quarter more. A date with no month is taken as the middle of its year."""
    if not as_of:
        return Decimal(0)
    then = int(as_of[:4]) + int(as_of[5:7] or 6) / 12
    now = today.year + today.month / 12
    growth = math.prod(
        (1 + rate) ** max(min(now, end) - max(then, start), 0)
        for rate, start, end in zip(usual("inflation", country), _ERAS, _ERAS[1:], strict=False)
    )
    return Decimal(f"{growth - 1:.2f}")

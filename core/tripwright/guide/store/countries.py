"""What is usual in a country, in coarse bands: its prices, inflation, meal times and food."""

import datetime as dt
import math
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, Literal

from tripwright.data_files import load_toml

Topic = Literal["price_level", "eating_out", "inflation", "meal_times", "cuisine"]

# The years at which each of a country's three rates takes over.
_ERAS = (2000, 2021, 2024, math.inf)


@cache
def usual(topic: Topic, country: str) -> Any:
    bands = load_toml("tripwright.guide.store", "countries")[topic]
    named = [band for band in bands if country in band["countries"].split()]
    return (named or [band for band in bands if band.get("usual")])[0]["value"]


@lru_cache(maxsize=4096)
def inflation_since(country: str, as_of: str | None, today: dt.date) -> Decimal:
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

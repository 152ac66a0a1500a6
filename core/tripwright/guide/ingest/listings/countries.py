"""What is usual in a country, in coarse bands."""

from functools import cache
from typing import Any, Literal

from tripwright.guide.ingest.listings.words import data

Topic = Literal["price_level", "eating_out", "inflation", "meal_times", "cuisine"]


@cache
def usual(topic: Topic, country: str) -> Any:
    bands = data("countries")[topic]
    named = [band for band in bands if country in band["countries"].split()]
    return (named or [band for band in bands if band.get("usual")])[0]["value"]

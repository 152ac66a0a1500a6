"""OpenStreetMap's eateries, sights and landmarks around a point, through Overpass."""

import datetime as dt
import math
import tomllib
from importlib.resources import files
from typing import Any

from tripwright.contracts.base import Point
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.listing import Reading
from tripwright.guide.ingest.listings.osm import read_overpass
from tripwright.guide.ranking.sorted_places import KM_A_DEGREE
from tripwright.outside.service import Service, SourceError
from tripwright.outside.settings import guide_settings

# Its operators ask for this long a wait after a 429.
BUSY_PAUSE = 30
# Less than its defaults of 180 s and 512 MiB, which gets a query admitted more readily.
_LIMITS = "[out:json][timeout:90][maxsize:268435456];"


def service() -> Service:
    settings = guide_settings()
    return Service(
        name="Overpass",
        url=settings.overpass_url,
        seconds=settings.source_seconds,
        megabytes=48,
        attempts=3,
        one_at_a_time=True,
        busy_pause=BUSY_PAUSE,
        least_busy_pause=BUSY_PAUSE,
    )


async def fetch_around(centre: Point, *, few_sights: bool) -> Reading:
    text = (files("tripwright.guide") / "data" / "overpass.toml").read_text("utf-8")
    searches = [
        statement(centre, each["km"], each["filters"], each["limit"])
        for each in tomllib.loads(text)["search"]
        if few_sights or not each.get("where_thin")
    ]
    return await run("\n".join(searches))


def statement(centre: Point, km: float, filters: list[str], limit: int) -> str:
    down = km / KM_A_DEGREE
    across = down / max(math.cos(math.radians(centre.lat)), 0.1)
    south, north = max(centre.lat - down, -90), min(centre.lat + down, 90)
    west, east = max(centre.lon - across, -180), min(centre.lon + across, 180)
    box = f"({south:.4f},{west:.4f},{north:.4f},{east:.4f})"
    return f"({''.join(f'nwr{each}{box};' for each in filters)});out center tags {limit};"


async def run(statements: str) -> Reading:
    return await service().ask(_read, form={"data": f"{_LIMITS}\n{statements}"})


def _read(document: Any) -> Reading:
    # A feature that several searches find is sent once for each.
    unique = {(each["type"], each["id"]): each for each in document["elements"]}
    try:
        return read_overpass({**document, "elements": [*unique.values()]}, str(dt.date.today()))
    except TripwrightError as error:
        raise SourceError(str(error)) from None

"""OpenStreetMap's eateries, sights and landmarks around a point, through Overpass."""

import datetime as dt
import math
from typing import Any

from tripwright.contracts.base import Point
from tripwright.data_files import load_toml
from tripwright.domain.geography import KM_A_DEGREE
from tripwright.guide.ingest.listings.listing import Reading
from tripwright.guide.ingest.listings.osm import read_overpass
from tripwright.guide.ingest.sources import Source
from tripwright.outside.settings import SourceSettings

# Its operators ask for this long a wait after a 429.
BUSY_PAUSE = 30
# Less than its defaults of 180 s and 512 MiB, which gets a query admitted more readily.
_LIMITS = "[out:json][timeout:90][maxsize:268435456];"


class Overpass(Source):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__("Overpass", settings.overpass_url, settings, megabytes=48, attempts=3)
        self.busy_pause = self.least_busy_pause = BUSY_PAUSE

    async def fetch_around(self, centre: Point, *, few_sights: bool) -> Reading:
        searches = [
            statement(centre, each["km"], each["filters"], each["limit"])
            for each in load_toml("tripwright.guide.ingest.sources", "overpass")["search"]
            if few_sights or not each.get("where_thin")
        ]
        return await self.run("\n".join(searches))

    async def run(self, statements: str) -> Reading:
        return await self.ask(_read, form={"data": f"{_LIMITS}\n{statements}"})


def statement(centre: Point, km: float, filters: list[str], limit: int) -> str:
    down = km / KM_A_DEGREE
    across = down / max(math.cos(math.radians(centre.lat)), 0.1)
    south, north = max(centre.lat - down, -90), min(centre.lat + down, 90)
    west, east = max(centre.lon - across, -180), min(centre.lon + across, 180)
    box = f"({south:.4f},{west:.4f},{north:.4f},{east:.4f})"
    return f"({''.join(f'nwr{each}{box};' for each in filters)});out center tags {limit};"


def _read(document: Any) -> Reading:
    # A feature that several searches find is sent once for each.
    unique = {(each["type"], each["id"]): each for each in document["elements"]}
    return read_overpass({**document, "elements": [*unique.values()]}, str(dt.date.today()))

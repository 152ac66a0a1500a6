"""Walking times from an OSRM server that holds the foot profile."""

import math
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from tripwright.outside.service import Service, SourceError
from tripwright.outside.settings import guide_settings

Position = tuple[float, float]

# A table may have 100 positions.
PAIRS_A_REQUEST = 50
# A place this far from any path on the server's map is off that map.
OFF_MAP_METRES = 400
# These demonstration servers allow one request a second.
_PUBLIC = ("openstreetmap.de", "project-osrm.org")


def service(url: str) -> Service:
    public = (urlsplit(url).hostname or "").endswith(_PUBLIC)
    seconds = guide_settings().quick_seconds
    return Service(name="OSRM", url=url, seconds=seconds, one_at_a_time=public, pause=public)


async def fetch_minutes(url: str, pairs: Sequence[tuple[Position, Position]]) -> list[int | None]:
    """Positions are latitude first here, and longitude first on the wire."""
    minutes: list[int | None] = []
    for start in range(0, len(pairs), PAIRS_A_REQUEST):
        minutes += await _table(url, pairs[start : start + PAIRS_A_REQUEST])
    return minutes


async def _table(url: str, pairs: Sequence[tuple[Position, Position]]) -> list[int | None]:
    positions = list(dict.fromkeys(position for pair in pairs for position in pair))

    def read(document: Any) -> list[int | None]:
        if document["code"] != "Ok":
            raise SourceError(f"OSRM gave no routes ({str(document['code'])[:60]}).")
        on_map = [each.get("distance", 0) <= OFF_MAP_METRES for each in document["sources"]]
        cells = [(positions.index(a), positions.index(b)) for a, b in pairs]
        seconds = [
            document["durations"][a][b] if on_map[a] and on_map[b] else None for a, b in cells
        ]
        return [None if each is None or each < 0 else math.ceil(each / 60) for each in seconds]

    path = "/table/v1/foot/" + ";".join(f"{lon:.5f},{lat:.5f}" for lat, lon in positions)
    return await service(url).ask(read, path=path)

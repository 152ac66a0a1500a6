"""Walking times on real streets, from an OSRM server that holds the foot profile."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any
from urllib.parse import urlsplit

from tripwright.contracts.base import Point
from tripwright.outside.service import Service, SourceError
from tripwright.outside.settings import SourceSettings
from tripwright.travel.table import Spot, TravelTable, spot

Pair = tuple[Spot, Spot]

POSITIONS_A_TABLE = 100
# The speed that the foot profile assumes.
ROUTER_KMH = 5
# A place this far from any path on the server's map is off that map.
OFF_MAP_METRES = 400
MAX_REMEMBERED = 50_000
# These demonstration servers allow one request a second.
_PUBLIC = ("openstreetmap.de", "project-osrm.org")


class StreetRouter(Service):
    def __init__(self, settings: SourceSettings, url: str) -> None:
        public = (urlsplit(url).hostname or "").endswith(_PUBLIC)
        super().__init__(
            "OSRM",
            url,
            settings.quick_seconds,
            one_at_a_time=public,
            pause=public,
            settings=settings,
        )
        self._minutes: dict[Pair, int | None] = {}

    async def measure(
        self, table: TravelTable, points: Iterable[Point], longest: int
    ) -> TravelTable:
        """Adds each walk that might take `longest` minutes or less, if the server times it."""
        spots = {spot(point): point for point in points}
        least = {(a, b): table.least_walk(spots[a], spots[b]) for a, b in permutations(spots, 2)}
        pairs = [pair for pair in least if least[pair] <= longest]
        await self._learn(pairs)
        measured = dict(table.measured)
        for a, b in pairs:
            if (minutes := self._minutes.get((a, b))) is not None:
                paced = max(math.ceil(minutes * ROUTER_KMH / table.walk_kmh), least[a, b])
                way = table.way(spots[a], spots[b], "walk")
                measured[a, b, "walk"] = way.timed(paced, "streets")
        return replace(table, measured=measured)

    async def fetch_minutes(self, spots: Sequence[Spot]) -> dict[Pair, int | None]:
        """The minutes between every two, or None where there is no route. Raises SourceError."""

        def read(reply: Any) -> dict[Pair, int | None]:
            if reply["code"] != "Ok":
                raise SourceError(f"OSRM gave no routes ({str(reply['code'])[:60]}).")
            on_map = [each.get("distance", 0) <= OFF_MAP_METRES for each in reply["sources"]]
            minutes = {}
            for (row, a), (column, b) in permutations(enumerate(spots), 2):
                seconds = reply["durations"][row][column]
                routed = on_map[row] and on_map[column] and seconds is not None and seconds >= 0
                minutes[a, b] = math.ceil(seconds / 60) if routed else None
            return minutes

        path = "/table/v1/foot/" + ";".join(f"{lon:.5f},{lat:.5f}" for lat, lon in spots)
        return await self.ask(read, path=path)

    async def _learn(self, pairs: Sequence[Pair]) -> None:
        """Each table is kept as it comes, so those before a failure are still used."""
        if len(self._minutes) > MAX_REMEMBERED:
            self._minutes.clear()

        async def fetch_all() -> None:
            for spots in _tables_for(new):
                self._minutes.update(await self.fetch_minutes(spots))

        if new := tuple(pair for pair in pairs if pair not in self._minutes):
            await self.if_it_answers(new, fetch_all)


def _tables_for(pairs: Sequence[Pair]) -> Iterator[list[Spot]]:
    """Few lists of positions, such that each pair is in one."""
    while pairs:
        spots: dict[Spot, None] = {}
        for pair in sorted(pairs):
            if len(spots) + sum(each not in spots for each in pair) <= POSITIONS_A_TABLE:
                spots |= dict.fromkeys(pair)
        yield list(spots)
        pairs = [(a, b) for a, b in pairs if a not in spots or b not in spots]

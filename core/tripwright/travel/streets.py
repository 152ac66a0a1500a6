"""Walking times on real streets."""

from collections.abc import Sequence

from tripwright.contracts.base import Point
from tripwright.outside.settings import SourceSettings, guide_settings

MAX_REMEMBERED = 20_000

_minutes: dict[tuple[str, object], int | None] = {}


async def walking_minutes(pairs: Sequence[tuple[Point, Point]]) -> list[int | None]:
    """None for each pair that has no route, and for all when no router is set or answering."""
    settings = guide_settings()
    url = settings.osrm_url
    if url is None or settings.offline:
        return [None] * len(pairs)

    from tripwright.outside.service import if_it_answers
    from tripwright.travel import osrm

    if len(_minutes) > MAX_REMEMBERED:
        _minutes.clear()
    walks = [((a.lat, a.lon), (b.lat, b.lon)) for a, b in pairs]
    known = {walk: _minutes[url, walk] for walk in walks if (url, walk) in _minutes}
    if new := tuple(walk for walk in dict.fromkeys(walks) if walk not in known):
        found = await if_it_answers(osrm.service(url), new, lambda: osrm.fetch_minutes(url, new))
        for walk, minutes in zip(new, found or (), strict=False):
            known[walk] = _minutes[url, walk] = minutes
    return [known.get(walk) for walk in walks]


class StreetRouter:
    def __init__(self, settings: SourceSettings) -> None:
        self._settings = settings

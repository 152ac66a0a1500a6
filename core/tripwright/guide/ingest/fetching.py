"""Reading a city from the live sources."""

import datetime as dt
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from typing import TypeVar

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.domain.geography import distance_km
from tripwright.guide.ingest.listings.listing import (
    OPENSTREETMAP,
    WIKIVOYAGE,
    Listing,
    Reading,
    Skipped,
)
from tripwright.guide.ingest.records import Draft
from tripwright.guide.ingest.sources.overpass import Overpass
from tripwright.guide.ingest.sources.wikidata import WIKIDATA, Wikidata
from tripwright.guide.ingest.sources.wikivoyage import Wikivoyage
from tripwright.guide.store.guides import Progress
from tripwright.outside.service import SourceError
from tripwright.outside.settings import SourceSettings

Result = TypeVar("Result")

# With fewer sights than this on Wikivoyage, OpenStreetMap is asked for lesser ones too.
FEW_SIGHTS = 40
# A city's sights may lie this far from its official centre.
CENTRE_KM = 10


@dataclass
class FetchLog:
    read: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)


async def fetch(
    settings: SourceSettings, draft: Draft, region: str | None, progress: Progress
) -> tuple[Draft, FetchLog]:
    """The draft with fresh live records.

    It can do without a source that it never had. If one that it has now fails or comes back
    empty, the whole update fails, because its places would be lost.
    """
    city, old = draft.city, draft.records
    log = FetchLog()

    async def attempt(source: str, work: Awaitable[Result], *, had: bool) -> Result | None:
        try:
            return await work
        except SourceError as error:
            if had:
                raise
            log.failures[source] = str(error)
            return None

    async def listings_of(source: str, work: Awaitable[Reading]) -> list[Listing]:
        had = bool(old.live.get(source))
        reading = await attempt(source, work, had=had) or Reading()
        if had and not reading.listings:
            raise SourceError(f"{source} now lists nothing in {city.name}.")
        log.read += reading.count
        log.skipped += reading.skipped
        return reading.listings

    await progress(f"Reading {city.name} on Wikivoyage")
    written = await listings_of(WIKIVOYAGE, Wikivoyage(settings).fetch_city(city, region, progress))
    sights = [listing for listing in written if listing.kind == "see"]

    await progress(f"Asking OpenStreetMap for eateries and sights in {city.name}")
    around = Overpass(settings).fetch_around(
        _heart(city, sights), few_sights=len(sights) < FEW_SIGHTS
    )
    mapped = await listings_of(OPENSTREETMAP, around)
    if not written and not mapped:
        nothing = f"Neither Wikivoyage nor OpenStreetMap lists anything in {city.name}."
        raise SourceError(" ".join(log.failures.values()) or nothing)

    items = old.items
    if ids := [each.wikidata for each in (*written, *old.imported, *mapped) if each.wikidata]:
        await progress("Looking up fame and positions on Wikidata")
        fresh = await attempt(WIKIDATA, Wikidata(settings).fetch_items(ids), had=bool(old.items))
        items = old.items | (fresh or {})

    live = {WIKIVOYAGE: written, OPENSTREETMAP: mapped}
    records = old.model_copy(update={"live": live, "items": items})
    fetched = replace(draft, records=records, fetched=dt.date.today(), missing=[*log.failures])
    return fetched, log


def _heart(city: City, sights: Sequence[Listing]) -> Point:
    """Where visitors spend their day, which is where they will want to eat."""
    placed = [(each.lat, each.lon) for each in sights if each.lat and each.lon]
    if len(placed) < 5:
        return city
    lats, lons = zip(*placed, strict=True)
    middle = Point(lat=median(lats), lon=median(lons))
    return middle if distance_km(middle, city) <= CENTRE_KM else city

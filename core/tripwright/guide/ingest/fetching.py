"""Reading a city from the live sources."""

import datetime as dt
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import TypeVar

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.domain.geography import distance_km
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, WIKIVOYAGE, Listing, Reading
from tripwright.guide.ingest.records import StoredCity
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
class Fetched(Reading):
    failures: dict[str, str] = field(default_factory=dict)
    """Why each source that failed did so."""


async def fetch(
    settings: SourceSettings, draft: StoredCity, progress: Progress
) -> tuple[StoredCity, Fetched]:
    """The draft with fresh live records.

    It can do without a source that it never had. If one that it has now fails or comes back
    empty, the whole update fails, because its places would be lost.
    """
    city, region, old = draft.header.city, draft.header.destination.region, draft.records
    log = Fetched()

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
        log.extend(reading)
        return reading.listings

    await progress(f"Reading {city.name} on Wikivoyage")
    written = await listings_of(WIKIVOYAGE, Wikivoyage(settings).fetch_city(city, region, progress))
    sights = [listing for listing in written if listing.kind == "see"]

    await progress(f"Asking OpenStreetMap for eateries and sights in {city.name}")
    few = len(sights) < FEW_SIGHTS
    around = Overpass(settings).fetch_around(_heart(city, sights), few_sights=few)
    mapped = await listings_of(OPENSTREETMAP, around)
    if not written and not mapped:
        nothing = f"Neither Wikivoyage nor OpenStreetMap lists anything in {city.name}."
        raise SourceError(" ".join(log.failures.values()) or nothing)

    items = old.items
    if ids := [each.wikidata for each in (*written, *old.imported, *mapped) if each.wikidata]:
        await progress("Looking up fame and positions on Wikidata")
        fresh = await attempt(WIKIDATA, Wikidata(settings).fetch_items(ids), had=bool(old.items))
        items = old.items | (fresh or {})

    draft = draft.with_records(live={WIKIVOYAGE: written, OPENSTREETMAP: mapped}, items=items)
    return draft.with_header(fetched=dt.date.today(), missing=tuple(log.failures)), log


def _heart(city: City, sights: Sequence[Listing]) -> Point:
    """Where visitors spend their day, which is where they will want to eat."""
    placed = [(each.lat, each.lon) for each in sights if each.lat and each.lon]
    if len(placed) < 5:
        return city
    lats, lons = zip(*placed, strict=True)
    middle = Point(lat=median(lats), lon=median(lons))
    return middle if distance_km(middle, city) <= CENTRE_KM else city

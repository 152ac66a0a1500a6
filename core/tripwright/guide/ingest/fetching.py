"""Reading a city from the live sources."""

import datetime as dt
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.domain.geography import distance_km
from tripwright.guide.ingest.building import StoredCity
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, WIKIVOYAGE, Listing, Reading
from tripwright.guide.ingest.sources.overpass import Overpass
from tripwright.guide.ingest.sources.wikidata import WIKIDATA, Wikidata
from tripwright.guide.ingest.sources.wikivoyage import Wikivoyage
from tripwright.guide.store.guides import Progress
from tripwright.outside.service import SourceError
from tripwright.outside.settings import SourceSettings

# With fewer sights than this on Wikivoyage, OpenStreetMap is asked for lesser ones too.
FEW_SIGHTS = 40
# A city's sights may lie this far from its official centre.
CENTRE_KM = 10


async def fetch(
    settings: SourceSettings, draft: StoredCity, progress: Progress
) -> tuple[StoredCity, Reading, list[str]]:
    """The draft with fresh live records, all that was read, and why any source failed.

    It can do without a source that it never had. If one that it has now fails or comes back
    empty, the whole update fails, because its places would be lost.
    """
    city, region, old = draft.header.city, draft.header.destination.region, draft.records
    log = Reading()
    failures: dict[str, str] = {}

    @contextmanager
    def attempt(source: str, *, had: bool) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            if had:
                raise
            failures[source] = str(error)

    async def listings_of(source: str, work: Awaitable[Reading]) -> list[Listing]:
        had, reading = bool(old.live.get(source)), Reading()
        with attempt(source, had=had):
            reading = await work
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
        raise SourceError(" ".join(failures.values()) or nothing)

    items = old.items
    if ids := [each.wikidata for each in (*written, *old.imported, *mapped) if each.wikidata]:
        await progress("Looking up fame and positions on Wikidata")
        with attempt(WIKIDATA, had=bool(items)):
            items = items | await Wikidata(settings).fetch_items(ids)

    draft = draft.with_header(fetched=dt.date.today(), missing=tuple(failures))
    live = {WIKIVOYAGE: written, OPENSTREETMAP: mapped}
    return draft.with_records(live=live, items=items), log, [*failures.values()]


def _heart(city: City, sights: Sequence[Listing]) -> Point:
    """Where visitors spend their day, which is where they will want to eat."""
    placed = [(each.lat, each.lon) for each in sights if each.lat and each.lon]
    if len(placed) < 5:
        return city
    lats, lons = zip(*placed, strict=True)
    middle = Point(lat=median(lats), lon=median(lons))
    return middle if distance_km(middle, city) <= CENTRE_KM else city

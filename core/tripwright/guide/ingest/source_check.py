"""One small real request to each live source, read as a plan would read it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import urlsplit

from tripwright.contracts.base import Point
from tripwright.contracts.guide import SourceCheck
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.wikivoyage import read_page
from tripwright.guide.ingest.sources.overpass import Overpass, statement
from tripwright.guide.ingest.sources.wikidata import Wikidata
from tripwright.guide.ingest.sources.wikivoyage import Wikivoyage
from tripwright.guide.store.starter_files import every_starter
from tripwright.outside.service import Service, SourceError
from tripwright.outside.settings import SourceSettings
from tripwright.rates.frankfurter import Frankfurter
from tripwright.travel.streets import StreetRouter
from tripwright.weather.open_meteo import OpenMeteo

Probed = TypeVar("Probed", bound=Service)

# Things in Kyoto that each source is sure to have.
_PAGE = "Kyoto/North"
_ITEM = "Q270983"
_MARKET, _SHRINE = Point(lat=35.0050, lon=135.7649), Point(lat=35.0037, lon=135.7785)


async def check_sources(settings: SourceSettings) -> list[SourceCheck]:
    checks = [
        _check(Wikivoyage(settings), _wikivoyage),
        _check(Overpass(settings), _overpass),
        _check(Wikidata(settings), _wikidata),
        _check(Frankfurter(settings), _rates),
        _check(OpenMeteo(settings), _weather),
    ]
    if settings.osrm_url:
        router = StreetRouter(settings, settings.osrm_url)
        return await asyncio.gather(*checks, _check(router, _walk))
    detail = "TRIPWRIGHT_OSRM_URL is not set, so walking times are estimated."
    unset = SourceCheck(source="OSRM", url="", status="off", detail=detail)
    return [*await asyncio.gather(*checks), unset]


async def _check(source: Probed, probe: Callable[[Probed], Awaitable[str]]) -> SourceCheck:
    # An address may hold a password or a key.
    address = urlsplit(source.url)
    url = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
    if source.settings.offline:
        detail = "TRIPWRIGHT_OFFLINE is set."
        return SourceCheck(source=source.name, url=url, status="off", detail=detail)
    try:
        detail = await probe(source)
    except TripwrightError as error:
        return SourceCheck(source=source.name, url=url, status="failed", detail=str(error))
    source.end_rest()
    return SourceCheck(source=source.name, url=url, status="ok", detail=detail)


def _some(count: int, what: str) -> str:
    if not count:
        raise SourceError(f"It answered, but with no {what}.")
    return f"Read {count:,} {what}."


async def _wikivoyage(source: Wikivoyage) -> str:
    pages = [read_page(*article) for article in await source.fetch_articles([_PAGE])]
    return _some(sum(len(page.listings) for page in pages), f"listings on {_PAGE}")


async def _overpass(source: Overpass) -> str:
    reading = await source.run(statement(_MARKET, 0.3, ["[amenity=restaurant][name]"], 20))
    return _some(len(reading.listings), "restaurants in Kyoto")


async def _wikidata(source: Wikidata) -> str:
    item = (await source.fetch_items([_ITEM])).get(_ITEM)
    return _some(item.sitelinks if item and item.position else 0, "sitelinks for Kinkaku-ji")


async def _rates(source: Frankfurter) -> str:
    quotes = await source.fetch_quotes(None)
    return _some(len(quotes.quotes), f"rates dated {quotes.date}")


async def _weather(source: OpenMeteo) -> str:
    city = every_starter()[0].city
    wet = await source.fetch_wet_hours(city, 2)
    return f"Read a forecast for {city.name}, with {sum(map(len, wet.values()))} wet hours."


async def _walk(source: StreetRouter) -> str:
    walk = (_MARKET.lat, _MARKET.lon), (_SHRINE.lat, _SHRINE.lon)
    minutes = (await source.fetch_minutes(walk))[walk]
    if minutes is None:
        return "It answered; its map does not cover Kyoto."
    if minutes < 10:
        raise SourceError(f"It takes {minutes} minutes over 1.3 km, so it is not routing on foot.")
    return f"Nishiki Market to Yasaka Shrine takes {minutes} minutes on foot."

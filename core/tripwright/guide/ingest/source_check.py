"""One small real request to each live source, read as a plan would read it."""

import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from tripwright.contracts.base import Point
from tripwright.contracts.guide import GuideReport, SourceCheck
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.wikivoyage import read_page
from tripwright.guide.ingest.sources import overpass, wikidata, wikivoyage
from tripwright.guide.store.starter_files import every_starter
from tripwright.outside.service import Service, SourceError
from tripwright.outside.settings import guide_settings
from tripwright.rates import frankfurter
from tripwright.storage import disk
from tripwright.travel import osrm
from tripwright.weather import open_meteo

# Things in Kyoto that each source is sure to have.
_PAGE = "Kyoto/North"
_ITEM = "Q270983"
_MARKET, _SHRINE = (35.0050, 135.7649), (35.0037, 135.7785)


async def check_sources() -> GuideReport:
    checks = [
        _check(wikivoyage.service(), _wikivoyage),
        _check(overpass.service(), _overpass),
        _check(wikidata.service(), _wikidata),
        _check(frankfurter.service(), _rates),
        _check(open_meteo.service(), _weather),
    ]
    if url := guide_settings().osrm_url:
        checks.append(_check(osrm.service(url), lambda: _walk(url)))
    results = list(await asyncio.gather(*checks))
    if not url:
        detail = "TRIPWRIGHT_OSRM_URL is not set, so walking times are estimated."
        results.append(SourceCheck(source="OSRM", url="", status="off", detail=detail))
    return GuideReport(checks=results)


async def _check(service: Service, probe: Callable[[], Awaitable[str]]) -> SourceCheck:
    # An address may hold a password or a key.
    address = urlsplit(service.url)
    url = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
    if guide_settings().offline:
        detail = "TRIPWRIGHT_OFFLINE is set."
        return SourceCheck(source=service.name, url=url, status="off", detail=detail)
    try:
        detail = await probe()
    except TripwrightError as error:
        return SourceCheck(source=service.name, url=url, status="failed", detail=str(error))
    disk.hold(service.mark(".down"), 0)
    return SourceCheck(source=service.name, url=url, status="ok", detail=detail)


def _some(count: int, what: str) -> str:
    if not count:
        raise SourceError(f"It answered, but with no {what}.")
    return f"Read {count:,} {what}."


async def _wikivoyage() -> str:
    articles = await wikivoyage.fetch_articles([_PAGE])
    pages = [read_page(each.title, each.text, each.edited) for each in articles]
    return _some(sum(len(page.listings) for page in pages), f"listings on {_PAGE}")


async def _overpass() -> str:
    market = Point(lat=_MARKET[0], lon=_MARKET[1])
    reading = await overpass.run(
        overpass.statement(market, 0.3, ["[amenity=restaurant][name]"], 20)
    )
    return _some(len(reading.listings), "restaurants in Kyoto")


async def _wikidata() -> str:
    item = (await wikidata.fetch_items([_ITEM])).get(_ITEM)
    return _some(item.sitelinks if item and item.position else 0, "sitelinks for Kinkaku-ji")


async def _rates() -> str:
    quotes = await frankfurter.fetch_quotes(None)
    return _some(len(quotes.quotes), f"rates dated {quotes.date}")


async def _weather() -> str:
    city = every_starter()[0].city
    wet = await open_meteo.fetch_wet_hours(city, 2)
    return f"Read a forecast for {city.name}, with {sum(map(len, wet.values()))} wet hours."


async def _walk(url: str) -> str:
    (minutes,) = await osrm.fetch_minutes(url, [(_MARKET, _SHRINE)])
    if minutes is None:
        return "It answered; its map does not cover Kyoto."
    if minutes < 10:
        raise SourceError(f"It takes {minutes} minutes over 1.3 km, so it is not routing on foot.")
    return f"Nishiki Market to Yasaka Shrine takes {minutes} minutes on foot."

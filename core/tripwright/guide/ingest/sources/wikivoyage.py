"""A city's page on Wikivoyage, and the pages of its districts."""

import asyncio
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tripwright.contracts.base import Point
from tripwright.contracts.places import City
from tripwright.domain.geography import distance_km
from tripwright.guide.ingest.listings.listing import WIKIVOYAGE, Reading
from tripwright.guide.ingest.listings.wikivoyage import read_page
from tripwright.guide.ingest.sources import Source
from tripwright.guide.store.gazetteer import country_name
from tripwright.guide.store.guides import Progress
from tripwright.outside.service import Busy, SourceError
from tripwright.outside.settings import SourceSettings
from tripwright.text.names import plain_words

TITLES_A_REQUEST = 50
MAX_PAGES = 150
MAX_CONTINUATIONS = 30
# A page whose map is centred further off than this is about another place.
SAME_CITY_KM = 40

_QUERY = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_LATEST_TEXT = {"prop": "revisions", "rvprop": "ids|timestamp|content", "rvslots": "main"}
_CENTRE = re.compile(r"\{\{ ?geo ?\| ?(-?\d{1,2}(?:\.\d+)?) ?\| ?(-?\d{1,3}(?:\.\d+)?)", re.I)
_CITY_STATUS = re.compile(r"\{\{ ?(outline|usable|guide|star)(city|district)", re.I)
_DISAMBIGUATION = re.compile(r"\{\{ ?disamb", re.I)


class Article(NamedTuple):
    title: str
    text: str
    edited: str | None

    def is_near(self, city: City) -> bool:
        centre = _CENTRE.search(self.text)
        if centre is None:
            return not _DISAMBIGUATION.search(self.text)
        at = Point.model_construct(lat=float(centre[1]), lon=float(centre[2]))
        return distance_km(at, city) <= SAME_CITY_KM

    def likeness_to_a_city(self) -> tuple[bool, bool]:
        """A province or a country often shares its capital's name."""
        return bool(_CITY_STATUS.search(self.text)), bool(_CENTRE.search(self.text))


class Wikivoyage(Source):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(WIKIVOYAGE, settings.wikivoyage_url, settings, megabytes=32, attempts=4)

    async def fetch_city(self, city: City, region: str | None, progress: Progress) -> Reading:
        """Empty when Wikivoyage has no page for the city."""
        reading = Reading()
        main = await self._main_article(city, region)
        if main is None:
            return reading
        # Neither a listing by prefix nor the links find every district, so both are followed.
        titles = await self._titles(
            "allpages", apprefix=f"{main.title}/", apfilterredir="nonredirects", aplimit="max"
        )
        articles, asked, seen = [main], {main.title}, {main.title}
        while articles:
            for article in articles:
                page = await asyncio.to_thread(read_page, *article)
                reading.extend(page)
                titles += page.districts
            titles = [title for title in dict.fromkeys(titles) if title not in asked]
            titles = titles[: MAX_PAGES - len(asked)]
            if titles:
                await progress(
                    f"Reading {len(titles)} district pages of {main.title} on Wikivoyage"
                )
            asked.update(titles)
            articles = [each for each in await self._near(city, titles) if each.title not in seen]
            seen.update(article.title for article in articles)
        return reading

    async def _main_article(self, city: City, region: str | None) -> Article | None:
        name = city.name.replace("|", " ")
        qualifiers = filter(None, [region, country_name(city.country), "city"])
        titles = [*(f"{name} ({each})" for each in qualifiers), name, f"{name} City"]
        found = await self._near(city, titles)
        if not any(_CITY_STATUS.search(article.text) for article in found):
            others = [title for title in await self._titles_around(city) if title not in titles]
            found += await self._near(city, others)
        return max(found, key=Article.likeness_to_a_city, default=None)

    async def _near(self, city: City, titles: list[str]) -> list[Article]:
        return [article for article in await self.fetch_articles(titles) if article.is_near(city)]

    async def _titles_around(self, city: City) -> list[str]:
        """Pages at the city's position under a name like its own, as Frankfurt is to "am Main"."""
        at, own = f"{city.lat}|{city.lon}", set(plain_words(city.name))
        nearby = await self._titles("geosearch", gscoord=at, gsradius="10000", gslimit="50")
        roots = dict.fromkeys(title.partition("/")[0] for title in nearby)
        alike = [root for root in roots if own <= (words := set(plain_words(root))) or words <= own]
        return alike[:3]

    async def _titles(self, search: str, **parameters: str) -> list[str]:
        def read(part: Any) -> list[str]:
            return [str(page["title"]) for page in part.get(search, ())]

        return await self._query(read, list=search, **parameters)

    async def fetch_articles(self, titles: Sequence[str]) -> list[Article]:
        """Those that exist, after redirects, in the order of their titles."""
        articles: dict[str, Article] = {}
        for start in range(0, len(titles), TITLES_A_REQUEST):
            asked = "|".join(titles[start : start + TITLES_A_REQUEST])
            batch = await self._query(_articles, **_LATEST_TEXT, redirects="1", titles=asked)
            articles |= {article.title: article for article in batch}
        return [articles[title] for title in sorted(articles)]

    async def _query(self, read: Callable[[Any], list[Any]], **parameters: str) -> list[Any]:
        def read_part(document: Any) -> tuple[list[Any], dict[str, str]]:
            if error := document.get("error"):
                if error["code"] in ("maxlag", "ratelimited"):
                    raise Busy
                raise SourceError(f"Wikivoyage refused the request ({str(error['code'])[:60]}).")
            return read(document["query"]), dict(document.get("continue", {}))

        items: list[Any] = []
        onward: dict[str, str] = {}
        for _ in range(MAX_CONTINUATIONS):
            part, onward = await self.ask(read_part, query=_QUERY | parameters | onward)
            items += part
            if not onward:
                return items
        raise SourceError("Wikivoyage's reply goes on without end.")


def _articles(part: Any) -> list[Article]:
    # A page has no revision here when it is missing, or when a continuation will bring it.
    return [
        Article(
            title=str(page["title"]),
            text=str(revision["slots"]["main"]["content"]),
            edited=revision.get("timestamp", "")[:10] or None,
        )
        for page in part["pages"]
        for revision in page.get("revisions", ())[:1]
    ]

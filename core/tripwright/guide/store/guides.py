"""The one place that the agents get a city's guide from."""

import asyncio
import datetime as dt
import threading
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from tripwright.contracts.note import Note
from tripwright.contracts.places import City, Destination, Place
from tripwright.errors import TripwrightError
from tripwright.guide.store import guide_file
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.countries import inflation_since
from tripwright.guide.store.folder import GuideFolder
from tripwright.guide.store.guide_file import Contents, GuideFile, Header
from tripwright.guide.store.known_names import KnownNames, names_at_hand
from tripwright.guide.store.starter_files import Starter, every_starter
from tripwright.outside.settings import SourceSettings
from tripwright.render.notes import note
from tripwright.storage import disk

Progress = Callable[[str], Awaitable[None]]

MAX_IN_MEMORY = 12
# A guide that lacks a live source is fetched again, but no more often than this.
RETRY_SECONDS = 60 * 60
FRESH_FOR = dt.timedelta(days=30)

_Version = tuple[disk.Stamp | None, dt.date]


class Updater(Protocol):
    """What writes the files. It is slow to load, so a store asks for it only when needed."""

    async def fetch_once(
        self, file: GuideFile, seen: disk.Stamp | None, progress: Progress
    ) -> None: ...

    def rebuild(self, file: GuideFile, seen: disk.Stamp) -> tuple[Header, Contents]: ...


class GuideStore:
    def __init__(self, settings: SourceSettings, updater: Callable[[], Updater]) -> None:
        self._folder = GuideFolder(settings.home)
        self._offline = settings.offline
        self._refresh_seconds = settings.refresh_seconds
        self._updater = updater
        self._refreshing: set[asyncio.Task[None]] = set()
        self._loaded: dict[Path, tuple[_Version, Guide]] = {}
        self._loading = threading.Lock()
        self._names: tuple[object, KnownNames] | None = None

    def load(self, destination: Destination) -> Guide | None:
        """What is at hand, with no network. Another process's update is seen at once."""
        try:
            file = self._folder.file_for(destination)
        except TripwrightError:
            return None
        return self._in_memory(file) or self._read(file)

    async def obtain(self, destination: Destination, progress: Progress) -> Guide:
        """Fetches a city that has no guide yet, and keeps it."""
        file = self._folder.file_for(destination)
        seen, retry = disk.stamp(file.path), _retry_path(file)
        guide = self._in_memory(file) or await asyncio.to_thread(self._read, file)
        if guide and (guide.whole or self._offline or disk.held_for(retry)):
            return guide
        if self._offline:
            raise self._no_guide(file, "TRIPWRIGHT_OFFLINE is set, so it was not fetched.")
        try:
            await self._updater().fetch_once(file, seen, progress)
        except TripwrightError as error:
            if guide is None:
                raise self._no_guide(file, str(error)) from None
        disk.hold(retry, RETRY_SECONDS)
        if guide := await asyncio.to_thread(self._read, file):
            return guide
        raise self._no_guide(file, "Its file was removed.")

    async def obtain_route(
        self, destinations: Sequence[Destination], progress: Progress, *, strict: bool = False
    ) -> list[Guide]:
        """Unless `strict`, a further city for which no guide can be had gets a blank one."""
        guides = [await self.obtain(destinations[0], progress)]
        for destination in destinations[1:]:
            if strict:
                guides.append(await self.obtain(destination, progress))
            else:
                guide = await self._if_any(destination, progress)
                guides.append(guide or blank_guide(destination, guides[0].city))
        return guides

    async def _if_any(self, destination: Destination, progress: Progress) -> Guide | None:
        """A city that can be done without is not waited for at length, or tried again at once."""
        with suppress(TripwrightError):
            at_hand = await asyncio.to_thread(self.load, destination)
            return at_hand or await self.up_to_date(destination, progress)
        return None

    async def up_to_date(self, destination: Destination, progress: Progress) -> Guide | None:
        """Fetches a city that is `outdated`. If that fails or is slow, gives what is at hand."""
        file = self._folder.file_for(destination)
        seen = disk.stamp(file.path)
        if self.outdated(destination) and not disk.held_for(_retry_path(file)):
            await progress(f"Bringing the guide to {file.destination.name} up to date")
            await self._refresh(file, seen, progress)
            disk.hold(_retry_path(file), RETRY_SECONDS)
        return self._in_memory(file) or await asyncio.to_thread(self._read, file)

    def outdated(self, destination: Destination) -> Note | None:
        """How the guide falls short of the live sources. Offline, they are not expected."""
        if self._offline:
            return None
        file = self._folder.file_for(destination)
        header = guide_file.read_header(file.path) if disk.stamp(file.path) else None
        city = file.destination.name
        if header is None or header.fetched is None:
            return note("guide.never_fetched", city=city)
        if dt.date.today() - header.fetched > FRESH_FOR:
            return note("guide.stale", city=city, date=header.fetched)
        if header.missing:
            return note("guide.incomplete", city=city, sources=list(header.missing))
        return None

    async def _refresh(self, file: GuideFile, seen: disk.Stamp | None, progress: Progress) -> None:
        """A fetch that outlasts the wait goes on unheard, for the sake of the next caller."""
        is_awaited = True

        async def report(line: str) -> None:
            if is_awaited:
                await progress(line)

        async def fetch() -> None:
            with suppress(TripwrightError):
                await self._updater().fetch_once(file, seen, report)

        task = asyncio.create_task(fetch())
        # The event loop keeps only a weak reference to a task.
        self._refreshing.add(task)
        task.add_done_callback(self._refreshing.discard)
        try:
            await asyncio.wait([task], timeout=self._refresh_seconds)
        finally:
            is_awaited = False

    def names(self) -> KnownNames:
        """Of the places in every city at hand. The same object until a guide changes."""
        stamps = {path: disk.stamp(path) for path in self._folder.paths()}
        if self._names is None or self._names[0] != stamps:
            self._names = stamps, names_at_hand([*stamps])
        return self._names[1]

    def _no_guide(self, file: GuideFile, reason: str) -> TripwrightError:
        from tripwright.guide.store.gazetteer import full_name

        available = {starter.city.name for starter in every_starter()}
        for path in self._folder.paths():
            with suppress(TripwrightError):
                available.add(guide_file.read_header(path).city.name)
        city = full_name(file.destination)
        return TripwrightError(
            f"There is no guide to {city} yet. {reason} "
            f"The cities available now are {', '.join(sorted(available))}. "
            f'To add it, run `tripwright guide update "{city}"` with a network, '
            f'or `tripwright guide import FILE --city "{city}"`.'
        )

    def _in_memory(self, file: GuideFile) -> Guide | None:
        version, guide = self._loaded.get(file.path, (None, None))
        return guide if version == _version(file) else None

    def _read(self, file: GuideFile) -> Guide | None:
        with self._loading:
            if guide := self._in_memory(file):
                return guide
            version = stamp, month = _version(file)
            if stamp:
                guide = self._stored_guide(file, stamp, month)
            elif file.starter:
                guide = _starter_guide(file.starter, month)
            else:
                return None
            self._loaded.pop(file.path, None)
            self._loaded[file.path] = (version, guide)
            if len(self._loaded) > MAX_IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
            return guide

    def _stored_guide(self, file: GuideFile, stamp: disk.Stamp, month: dt.date) -> Guide:
        header, contents = guide_file.read_contents(file.path)
        if header.edition != file.edition:
            header, contents = self._updater().rebuild(file, stamp)
        return Guide(
            header.city,
            _aged(contents.places, header.city, month),
            contents.landmarks,
            missing=() if file.starter else header.missing,
            whole=bool(file.starter or (header.fetched and not header.missing)),
        )


def blank_guide(destination: Destination, like: City) -> Guide:
    """With no places, and the money and habits of the city that the party comes from."""
    own = destination.model_dump(include={*City.model_fields}, exclude_none=True)
    return Guide(like.model_copy(update=own | {"id": destination.name.casefold()}), [], [])


def _retry_path(file: GuideFile) -> Path:
    return file.path.with_suffix(".wait")


def _version(file: GuideFile) -> _Version:
    """Prices age by the month."""
    return disk.stamp(file.path), dt.date.today().replace(day=1)


@lru_cache(maxsize=MAX_IN_MEMORY)
def _starter_guide(starter: Starter, month: dt.date) -> Guide:
    """The same in every home, so all stores share it."""
    return Guide(starter.city, _aged(starter.places(), starter.city, month), starter.landmarks)


def _aged(places: Sequence[Place], city: City, month: dt.date) -> list[Place]:
    """With the headroom of each price raised by the inflation since it was written down."""

    def aged(place: Place) -> Place:
        price = place.price
        risen = inflation_since(city.country, price.as_of, month)
        if risen <= 0 or not price.amount:
            return place
        total = round((1 + price.headroom) * (1 + risen) - 1, 4)
        return place.model_copy(update={"price": price.model_copy(update={"headroom": total})})

    return list(map(aged, places))

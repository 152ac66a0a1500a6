"""The one place that the agents get a city's guide from."""

import asyncio
import datetime as dt
import threading
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tripwright.contracts.places import City, Destination, Place
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.inflation import headroom
from tripwright.guide.store.locations import SUFFIX, Home, guides_folder, home_of
from tripwright.guide.store.starter_files import Starter, every_starter
from tripwright.outside.settings import guide_settings
from tripwright.storage import disk

__all__ = ["Guide", "GuideStore", "Progress", "load_guide", "obtain_guide"]

Progress = Callable[[str], Awaitable[None]]

MAX_IN_MEMORY = 12
# A guide that lacks a live source is fetched again, but no more often than this.
RETRY_SECONDS = 60 * 60

_Version = tuple[disk.Stamp | None, dt.date]
_loaded: dict[Path, tuple[_Version, Guide]] = {}
_loading = threading.Lock()


def load_guide(destination: Destination) -> Guide | None:
    """What is at hand, with no network. Another process's update is seen at once."""
    try:
        home = home_of(destination)
    except TripwrightError:
        return None
    return _in_memory(home) or _load(home)


async def obtain_guide(destination: Destination, progress: Progress) -> Guide:
    """Fetches a city that has no guide yet, and keeps it."""
    home = home_of(destination)
    seen = disk.stamp(home.path)
    guide = _in_memory(home) or await asyncio.to_thread(_load, home)
    offline = guide_settings().offline
    if guide is None and offline:
        raise TripwrightError(_no_guide(home, "TRIPWRIGHT_OFFLINE is set, so it was not fetched."))
    if guide and (guide.whole or offline or disk.held_for(home.path.with_suffix(".wait"))):
        return guide

    from tripwright.guide.ingest.updates import fetch_once

    try:
        await fetch_once(home, seen, progress)
    except TripwrightError as error:
        if guide is None:
            raise TripwrightError(_no_guide(home, str(error))) from None
    disk.hold(home.path.with_suffix(".wait"), RETRY_SECONDS)
    guide = await asyncio.to_thread(_load, home)
    if guide is None:
        raise TripwrightError(_no_guide(home, "Its file was removed."))
    return guide


def _no_guide(home: Home, reason: str) -> str:
    from tripwright.guide.store.gazetteer import full_name
    from tripwright.guide.store.guide_file import read_header

    available = {starter.city.name for starter in every_starter()}
    for path in guides_folder().glob(f"*{SUFFIX}"):
        with suppress(TripwrightError):
            available.add(read_header(path).city.name)
    city = full_name(home.destination)
    return (
        f"There is no guide to {city} yet. {reason} "
        f"The cities available now are {', '.join(sorted(available))}. "
        f'To add it, run `tripwright guide update "{city}"` with a network, '
        f'or `tripwright guide import FILE --city "{city}"`.'
    )


def _version(home: Home) -> _Version:
    """Prices age by the month."""
    return disk.stamp(home.path), dt.date.today().replace(day=1)


def _in_memory(home: Home) -> Guide | None:
    version, guide = _loaded.get(home.path, (None, None))
    return guide if version == _version(home) else None


def _load(home: Home) -> Guide | None:
    with _loading:
        if guide := _in_memory(home):
            return guide
        version = stamp, month = _version(home)
        if stamp:
            guide = _stored_guide(home, stamp, month)
        elif home.starter:
            guide = _starter_guide(home.starter, month)
        else:
            return None
        _loaded.pop(home.path, None)
        _loaded[home.path] = (version, guide)
        if len(_loaded) > MAX_IN_MEMORY:
            del _loaded[next(iter(_loaded))]
        return guide


@lru_cache(maxsize=MAX_IN_MEMORY)
def _starter_guide(starter: Starter, month: dt.date) -> Guide:
    return Guide(starter.city, _aged(starter.places(), starter.city, month), starter.landmarks)


def _stored_guide(home: Home, stamp: disk.Stamp, month: dt.date) -> Guide:
    from tripwright.guide.store.guide_file import read_archive, read_contents

    header, contents = read_contents(home.path)
    if header.edition != home.edition:
        from tripwright.guide.ingest.building import Draft, build

        before = read_archive(home.path)
        rebuilt, _ = build(Home(header.destination, home.starter), Draft.of(before), before)
        disk.replace_if_unchanged(home.path, stamp, rebuilt.to_bytes())
        header, contents = rebuilt.header, rebuilt.contents
    return Guide(
        header.city,
        _aged(contents.places, header.city, month),
        contents.landmarks,
        missing=() if home.starter else header.missing,
        whole=bool(home.starter or (header.fetched and not header.missing)),
    )


def _aged(places: Sequence[Place], city: City, month: dt.date) -> list[Place]:
    """With the headroom of each price raised by the inflation since it was written down."""

    def aged(place: Place) -> Place:
        price = place.price
        risen = headroom(city.country, price.as_of, month)
        if risen <= 0 or not price.amount:
            return place
        total = round((1 + price.headroom) * (1 + risen) - 1, 4)
        return place.model_copy(update={"price": price.model_copy(update={"headroom": total})})

    return list(map(aged, places))


class GuideStore:
    load = staticmethod(load_guide)
    obtain = staticmethod(obtain_guide)

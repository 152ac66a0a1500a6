"""The names of places in every city at hand, for reading a request before its city is known.

Parsing every guide takes far longer than a reading, so each city's names are kept in a small file.
"""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import ValidationError

from tripwright.contracts.base import Contract
from tripwright.contracts.places import Destination, Place
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import names_of
from tripwright.guide.store.guide_file import read_contents
from tripwright.guide.store.starter_files import starter, starter_keys, starter_text
from tripwright.storage import disk
from tripwright.text.name_index import NOTABLE_FAME
from tripwright.text.names import place_key

FORMAT = 2
WELL_KNOWN_FAME = 55
_Read = tuple[Destination, list[str], Sequence[Place]]


class CityNames(Contract):
    version: str
    """Of the guide that they were taken from."""
    city: Destination
    names: list[str]
    sights: Sequence[list[str]] = ()
    """The names of each well-known sight, its own first."""


class KnownNames:
    def __init__(self, cities: Sequence[CityNames]) -> None:
        self.sights = [(names, each.city) for each in cities for names in each.sights]
        self.written = [(name, each.city) for each in cities for name in each.names]
        self._cities: dict[str, dict[object, Destination]] = {}
        for each in cities:
            for key in {*map(place_key, each.names)} - {"", place_key(each.city.name)}:
                # A starter city that was added to comes twice.
                self._cities.setdefault(key, {})[each.city.name, each.city.geonames] = each.city
        self.words = frozenset(word for key in self._cities for word in key.split())

    def cities_with(self, key: str) -> list[Destination]:
        """Those that have a place with this `place_key`."""
        return list(self._cities.get(key, {}).values())


@cache
def starter_names() -> KnownNames:
    return KnownNames([_of_starter(key) for key in starter_keys()])


def names_at_hand(stored: Sequence[Path]) -> KnownNames:
    """A guide file that cannot be read adds none. Its fault is told when that city is planned."""
    cities = []
    for path in stored:
        with suppress(TripwrightError):
            cities.append(_of_file(path))
    return KnownNames([*map(_of_starter, starter_keys()), *cities]) if cities else starter_names()


def _of_starter(key: str) -> CityNames:
    def read() -> _Read:
        city = starter(key)
        places = city.places()
        names = chain(*map(names_of, city.landmarks), *map(names_of, places))
        return city.destination, list(names), places

    path = user_cache_path("tripwright", appauthor=False) / f"{key}.names"
    return _kept(path, str(zlib.crc32(starter_text(key))), read)


def _of_file(path: Path) -> CityNames:
    """A map calls something by nearly every word, so only the notable, and no "Sunday" café."""

    def read() -> _Read:
        header, contents = read_contents(path)
        names = [
            name
            for place in contents.places
            if place.fame >= NOTABLE_FAME
            for name in names_of(place)
            if place.kind == "sight" or " " in place_key(name)
        ]
        names += [name for each in contents.landmarks if each.main for name in names_of(each)]
        return header.destination, names, contents.places

    return _kept(path.with_suffix(".names"), str(disk.stamp(path)), read)


def _is_well_known(place: Place) -> bool:
    """A district's name is borrowed too often to say where one is: Soho is in New York too."""
    district = "neighbourhood" in place.categories
    return place.kind == "sight" and place.fame >= WELL_KNOWN_FAME and not district


def _kept(path: Path, version: str, read: Callable[[], _Read]) -> CityNames:
    version = f"{FORMAT} {version}"
    with suppress(OSError, ValidationError):
        if (kept := CityNames.model_validate_json(path.read_bytes())).version == version:
            return kept
    city, names, places = read()
    sights = [names_of(place) for place in places if _is_well_known(place)]
    fresh = CityNames(version=version, city=city, names=names, sights=sights)
    with suppress(TripwrightError):  # With nowhere to write, they are read each time.
        disk.replace(path, fresh.model_dump_json().encode())
    return fresh

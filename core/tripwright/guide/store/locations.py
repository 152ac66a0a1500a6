"""Which city a destination is, and where its guide is kept."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from zoneinfo import available_timezones

from tripwright.contracts.base import Point
from tripwright.contracts.places import Destination
from tripwright.domain.geography import distance_km
from tripwright.errors import TripwrightError
from tripwright.guide.store.starter_files import SAME_CITY_KM, Starter, starter_for
from tripwright.outside.settings import guide_settings

SUFFIX = ".jsonl"


@dataclass(frozen=True)
class Home:
    destination: Destination
    starter: Starter | None

    @cached_property
    def path(self) -> Path:
        return _path(guide_settings().home, self.destination)

    @property
    def edition(self) -> str:
        """Places that another edition built are built again from their records."""
        from importlib.metadata import version

        written = self.starter.text() if self.starter else b""
        return f"{version('tripwright')}-{sha256(written).hexdigest()[:12]}"


def guides_folder() -> Path:
    return guide_settings().home / "guides"


@lru_cache(maxsize=256)
def _path(home: Path, destination: Destination) -> Path:
    # A town that GeoNames lacks is filed by all that was said of it, so no caller shapes another's.
    key = destination.geonames or sha256(destination.model_dump_json().encode()).hexdigest()[:16]
    return home / "guides" / f"{key}{SUFFIX}"


def home_of(destination: Destination) -> Home:
    """A caller may give as little as a name and a country."""
    if starter := starter_for(destination):
        return Home(starter.destination, starter)
    if destination.geonames and (given := Home(destination, None)).path.exists():
        return given
    known = _completed(destination)
    starter = starter_for(known)
    return Home(starter.destination if starter else known, starter)


@lru_cache(maxsize=256)
def _completed(given: Destination) -> Destination:
    from tripwright.guide.store.gazetteer import find_cities, resolve_city

    namesakes = [each for each in find_cities(given.name) if each.country == given.country]
    for each in namesakes:
        if each.geonames == given.geonames or _are_near(each, given):
            return each
    if given.lat is None or given.lon is None:
        return resolve_city(f"{given.name}, {given.region or given.country}")
    if given.timezone not in _timezones():
        raise TripwrightError(f"The time zone of {given.name} is not known.")
    return given.model_copy(update={"geonames": None})


def _are_near(a: Destination, b: Destination) -> bool:
    if a.lat is None or a.lon is None or b.lat is None or b.lon is None:
        return False
    return distance_km(Point(lat=a.lat, lon=a.lon), Point(lat=b.lat, lon=b.lon)) <= SAME_CITY_KM


@cache
def _timezones() -> set[str]:
    return available_timezones()

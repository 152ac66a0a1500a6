"""The folder of guides in a home, and which of its files a destination means."""

from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from zoneinfo import available_timezones

from tripwright.contracts.places import Destination
from tripwright.errors import TripwrightError
from tripwright.guide.store.guide_file import GuideFile
from tripwright.guide.store.starter_files import are_near, starter_for


class GuideFolder:
    def __init__(self, home: Path) -> None:
        self._path = home / "guides"

    def paths(self) -> list[Path]:
        return sorted(self._path.glob("*.jsonl"))

    def file_for(self, destination: Destination) -> GuideFile:
        """A caller may give as little as a name and a country."""
        starter = starter_for(destination)
        if not (starter or (destination.geonames and self._path_of(destination).exists())):
            destination = _completed(destination)
            starter = starter_for(destination)
        destination = starter.destination if starter else destination
        return GuideFile(self._path_of(destination), destination, starter)

    def _path_of(self, city: Destination) -> Path:
        # A town that GeoNames lacks is filed by all its fields, so no caller can shape another's.
        key = city.geonames or sha256(city.model_dump_json().encode()).hexdigest()[:16]
        return self._path / f"{key}.jsonl"


@lru_cache(maxsize=256)
def _completed(given: Destination) -> Destination:
    from tripwright.guide.store.gazetteer import find_cities, resolve_city

    namesakes = [each for each in find_cities(given.name) if each.country == given.country]
    for each in namesakes:
        if each.geonames == given.geonames or are_near(each, given):
            return each
    if given.lat is None or given.lon is None:
        return resolve_city(f"{given.name}, {given.region or given.country}")
    if given.timezone not in _timezones():
        raise TripwrightError(f"The time zone of {given.name} is not known.")
    return given.model_copy(update={"geonames": None})


_timezones = cache(available_timezones)

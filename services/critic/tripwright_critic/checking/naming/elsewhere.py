"""Which city a name belongs to: a famous sight's, or a city's own."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from tripwright.contracts.base import Point
from tripwright.contracts.places import City, Destination
from tripwright.domain.geography import distance_km
from tripwright.guide.store.gazetteer import cities_named
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.lexicon import data, famous_sights
from tripwright.text.name_index import Entry, NameIndex
from tripwright.text.names import name_key, name_words
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.memo import once_a_check
from tripwright_critic.checking.naming.scanning import spelt_from
from tripwright_critic.checking.naming.words import (
    Word,
    has_ending,
    has_proper,
    is_household_name,
    words_of,
)

# Tivoli and Versailles are outings from their cities. Nara, at 36 km from Kyoto, is another city.
OWN_REACH_KM = 30
# A town nearer than this is a suburb, and one further than a day trip is a chance namesake.
SUBURB_KM, DAY_TRIP_KM = 12, 200


@dataclass(frozen=True)
class Known:
    """A place in some city."""

    name: str
    city: Destination
    proves: bool
    """No other city is likely to have a place of the name that it was found by."""


def km_between(city: City, other: Destination) -> float:
    if other.lat is None or other.lon is None:
        return 0 if other.name == city.name else DAY_TRIP_KM
    return distance_km(city, Point(lat=other.lat, lon=other.lon))


@cache
def _home(country: str, name: str) -> Destination:
    if listed := data("sights")["positions"].get(name):
        lat, lon, timezone = listed
        return Destination(name=name, country=country, lat=lat, lon=lon, timezone=timezone)
    cities = (match.destination for match in cities_named(name_key(name)))
    return next(city for city in cities if city.country == country)


@cache
def _listed_towns() -> dict[str, tuple[str, str]]:
    cities = data("sights")["cities"]
    return {name_key(name): (country, name) for country in cities for name in cities[country]}


def _is_unmistakable(name: str, own: str) -> bool:
    """Any city may have a Science Museum, a Picasso Museum, a St Paul's or a "Vasa"."""
    words = words_of(Line(number=1, text=name))
    whole = name == own or len(words) > 1 or has_ending(name)
    rare = any(word.role == "proper" and not is_household_name(word) for word in words)
    return whole and rare and "st" not in name_words(name) and not name.isupper()


@cache
def _shared_names() -> frozenset[str]:
    return frozenset("".join(name_words(name)) for name, home in famous_sights() if home is None)


def is_one_of_a_kind(written: str, own: str, index: NameIndex[Known]) -> bool:
    """Whether no other town is likely to have a place that is written so."""
    letters = "".join(name_words(written))
    is_shared = not _shared_names().isdisjoint([letters, "".join(name_words(own))])
    proves = any(place.proves for place in index.spelt(letters))
    return not is_shared and (proves or _is_unmistakable(written, written))


def _known_places(known: KnownNames) -> Iterator[tuple[str, Known]]:
    own_names = {(name, city.name): names[0] for names, city in known.sights for name in names}
    for name, city in known.written:
        own = own_names.get((name, city.name))
        proves = own is not None and _is_unmistakable(name, own)
        proves = proves and "".join(name_words(name)) not in _shared_names()
        yield name, Known(own or name, city, proves)
    for name, home in famous_sights():
        if home:
            yield name, Known(own_names.get((name, home[1]), name), _home(*home), proves=True)


@lru_cache(maxsize=1)
def known_index(known: KnownNames) -> NameIndex[Known]:
    entries = (
        Entry(item=place, names=[name], traits=frozenset(), fame=0)
        for name, place in _known_places(known)
    )
    return NameIndex(entries, "")


def proven_city(places: Sequence[Known], here: Sequence[City]) -> Destination | None:
    """The other city that a name is known to be in, given all the places that have that name."""
    # Beside Rome, "Tivoli Gardens" are those of the town, and not Copenhagen's.
    towns = (_listed_towns().get(name_key(place.name).partition(" ")[0]) for place in places)
    homes = [*(place.city for place in places), *(_home(*town) for town in towns if town)]
    if any(km_between(city, home) <= OWN_REACH_KM for home in homes for city in here):
        return None
    alone = len({(place.city.name, place.city.country) for place in places}) == 1
    return next((place.city for place in places if place.proves and alone), None)


def city_called(name: str, here: City, *, ordinary: bool) -> Destination | None:
    """An ordinary word, such as "March" or "Bath", is only a city that people visit."""
    key = name_key(name)
    matches = [match for match in cities_named(key) if match.visited or not ordinary]
    for match in matches:
        km = km_between(here, match.destination)
        own = key == name_key(here.name)
        if km <= DAY_TRIP_KM and (match.well_known or own or (match.official and km > SUBURB_KM)):
            return match.destination
    if key in _listed_towns():
        return _home(*_listed_towns()[key])
    return next((match.destination for match in matches if match.well_known), None)


@once_a_check
def _places_on(line: Line, index: NameIndex[Known]) -> Sequence[Known]:
    return list(_named_in(words_of(line), index))


def _named_in(words: Sequence[Word], index: NameIndex[Known]) -> Iterator[Known]:
    at = 0
    while at < len(words):
        found = list(spelt_from(words, at, index))
        end = found[-1][0] if found else at + 1
        written = has_proper(words[at:end]) or (end > at + 1 and words[end - 1].capital)
        meant = (place for last, place in found if last == end and (written or place.proves))
        yield from {place.city.name: place for place in meant}.values()
        at = end


def cities_of(lines: Iterable[Line], known: KnownNames) -> Counter[Destination]:
    """How many different places of each city the lines name."""
    index = known_index(known)
    places = {
        (place.city.name, place.city.country, place.name): place.city
        for line in lines
        for place in _places_on(line, index)
    }
    # A guide and the gazetteer put one city's centre in different places.
    first: dict[tuple[str, str], Destination] = {}
    return Counter(first.setdefault(key[:2], city) for key, city in places.items())

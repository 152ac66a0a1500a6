"""Which city each day is spent in."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from zoneinfo import ZoneInfo

from tripwright.contracts.base import Point
from tripwright.contracts.places import Destination
from tripwright.contracts.request import Stay, TripRequest
from tripwright.domain.geography import distance_km
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import GuideStore, blank_guide
from tripwright.guide.store.known_names import KnownNames
from tripwright.text.names import fold
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.elsewhere import (
    DAY_TRIP_KM,
    OWN_REACH_KM,
    cities_of,
    km_between,
)
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.words import pattern

# Fewer of another city's places than this may be mistakes.
ENOUGH_PLACES = 3
_SAME_TOWN_KM = 6
_LONG_DAY_TRIP_KM = 300
_BY_FAST_TRAIN_KM = 500
_BRIEF = 60
_OUTING = pattern("<outings>")
_JOURNEY = pattern(r"(?:<outings>|<journeys>)[^.;!?]{0,40}(?:\b(?:to|for|in)|->) $|<outings>: $")
_MAY_TRAVEL = pattern("<outings>|<journeys>")
_UNDECIDED = pattern("<undecided>[^.;!?]{0,60}$")


@dataclass(frozen=True)
class Whereabouts:
    city: Destination
    other: Destination
    """Where it begins or ends, if that is elsewhere."""
    is_away: bool = False
    """It is headed as a day in `city`, which is not the base."""


def _places(lines: Sequence[Line], known: KnownNames) -> Counter[Destination]:
    cells = (replace(e, text=f"{e.text}; {e.where}") if isinstance(e, Row) else e for e in lines)
    return cities_of(cells, known)


def _in(places: Counter[Destination], city: Destination) -> int:
    return sum(count for each, count in places.items() if _is_same(each, city))


def _is_same(one: Destination, other: Destination) -> bool:
    """A guide and the gazetteer describe one city differently."""
    return (one.name, one.country) == (other.name, other.country)


def home_of(
    outline: Outline, named: Sequence[Destination], known: KnownNames
) -> Destination | None:
    """The city that the trip begins in. Enough places outweigh a city that is `named`."""
    days = [_places([*filter(None, [day.title]), *day.lines], known) for day in outline.days]
    everywhere = sum(days, Counter[Destination]())
    # A day trip leaves from the city of the other days.
    stays = [e for e, day in zip(days, outline.days, strict=True) if not _is_an_outing(day)]
    for places in [*stays[:1], sum(stays, Counter[Destination]())]:
        for city, count in places.most_common(1):
            same = [each for each in named if _is_same(each, city)]
            is_plain = _in(everywhere, city) >= ENOUGH_PLACES and count > 1
            if same or is_plain or (not named and everywhere.total() <= ENOUGH_PLACES):
                return [*same, city][0]
    with_guides = [city for city in named if any(_is_same(city, e) for _, e in known.sights)]
    return next(iter([*with_guides, *named, *dict(everywhere.most_common(1))]), None)


def _is_an_outing(day: WrittenDay) -> bool:
    heads = [*filter(None, [day.title]), *day.lines[:1]]
    return any(_OUTING.search(line.text[:_BRIEF]) for line in heads)


def _is_headed(day: WrittenDay, city: Destination) -> bool:
    return day.title is not None and fold(day.title.text) == fold(city.name)


class Route:
    """Follows the party from one day to the next."""

    def __init__(self, home: Guide, named: Sequence[Destination], store: GuideStore) -> None:
        """`named` has the first city, and then all that the request and the title name."""
        self._home, self._named, self._store = home, named, store
        self._known = store.names()

    def of(self, days: Sequence[WrittenDay]) -> Iterator[Whereabouts]:
        base = last = self._named[0]
        places = [_places(day.lines, self._known) for day in days]
        everywhere = sum(places, Counter[Destination]())
        expected = self._expected(everywhere)
        for day, own in zip(days, places, strict=True):
            guide = self._guide(base)
            city = self._announced(day, own, base, guide)
            if city is None and _in(everywhere, self._named[0]):
                city = _plainly_in(own, base, [*expected, last])
            city = self._as_named(base if city is None or _is_covered(city, guide) else city, last)
            is_far = km_between(guide.city, city) > DAY_TRIP_KM
            leaves_late = is_far and _in(own, base) and _is_headed(day, base)
            is_away = city != base and (_is_an_outing(day) or _is_headed(day, city))
            yield Whereabouts(base, city) if leaves_late else Whereabouts(city, base, is_away)
            # The party has moved if it went far, or is there for a second whole day.
            if (is_far and not _is_an_outing(day)) or (city == last and not _in(own, base)):
                base = city
            last = city

    def _expected(self, places: Counter[Destination]) -> list[Destination]:
        enough = ENOUGH_PLACES if self._named[1:] else ENOUGH_PLACES - 1
        return [*self._named, *(each for each in places if _in(places, each) >= enough)]

    def _as_named(self, city: Destination, last: Destination) -> Destination:
        return next((each for each in (*self._named, last) if _is_same(each, city)), city)

    def _guide(self, city: Destination) -> Guide:
        return self._store.load(city) or blank_guide(city, self._home.city)

    def _announced(
        self, day: WrittenDay, places: Counter[Destination], base: Destination, guide: Guide
    ) -> Destination | None:
        finder, at_base = NameFinder([guide], self._known), _in(places, base)
        for city, is_outing in _cities_named(day, finder):
            reach = _BY_FAST_TRAIN_KM if _is_an_outing(day) else DAY_TRIP_KM
            is_near = km_between(guide.city, city) <= reach
            # With none of its places, it may be where the night train goes, or a namesake.
            is_visited = _in(places, city) or not at_base or (is_near and is_outing)
            if is_visited and not _is_same(city, base):
                return city
        # A day trip may be named only by its sight.
        titled = _places([day.title], self._known) if day.title and not at_base else Counter()
        said = places if _is_an_outing(day) else titled
        near = (city for city in said if km_between(guide.city, city) <= _LONG_DAY_TRIP_KM)
        return next((city for city in near if not _is_same(city, base)), None)


def _plainly_in(
    places: Counter[Destination], base: Destination, expected: Sequence[Destination]
) -> Destination | None:
    for city, count in places.most_common(1):
        if count > 3 * _in(places, base) and any(_is_same(city, each) for each in expected):
            return city
    return None


def _cities_named(day: WrittenDay, finder: NameFinder) -> Iterator[tuple[Destination, bool]]:
    """Those that the day is said to go to, each with whether it is plainly for a visit."""
    for name in reversed(finder.names_in(day.title)) if day.title else []:
        if name.city:
            yield name.city, _is_an_outing(day)
    yield from _cities_in_cells(day, finder)
    for at, line in enumerate(day.lines):
        is_early = len(line.text) < _BRIEF and at < len(day.lines) - 2
        for city, before in _cities_gone_to(line, finder):
            yield city, is_early or bool(_OUTING.search(before))


def _cities_in_cells(day: WrittenDay, finder: NameFinder) -> Iterator[tuple[Destination, bool]]:
    columns = Counter(line.where for line in day.lines if isinstance(line, Row) and line.where)
    for where, rows in columns.most_common(3):
        names = finder.names_in(Line(number=0, text=where))
        if names and names[-1].city and (names[-1].words == where or rows > 1):
            yield names[-1].city, names[-1].words == where


def _cities_gone_to(line: Line, finder: NameFinder) -> Iterator[tuple[Destination, str]]:
    """Each with the words before it."""
    if opening_of(line).is_aside or not (line.heading or _MAY_TRAVEL.search(line.text)):
        return
    for name in finder.names_in(line):
        before = line.text[max(name.start - 80, 0) : name.start]
        is_said = line.heading or _JOURNEY.search(before) or name.words == line.text
        if name.city and is_said and not _UNDECIDED.search(before):
            yield name.city, before


def _is_covered(town: Destination, guide: Guide) -> bool:
    """Whether it is an outing that the guide has, as Rome's has Tivoli."""
    is_near = km_between(guide.city, town) <= OWN_REACH_KM
    if is_near or town.lat is None or town.lon is None:
        return is_near
    centre = Point(lat=town.lat, lon=town.lon)
    return any(distance_km(centre, place) <= _SAME_TOWN_KM for place in guide.by_id.values())


def along(request: TripRequest, cities: Sequence[Destination]) -> TripRequest:
    """With a city for each day."""
    stays = [Stay(destination=city, days=len(list(run))) for city, run in groupby(cities)]
    return request.model_copy(update={"destination": cities[0], "onward": stays[1:]})


def on_local_clocks(lines: Sequence[Line], home: Destination, known: KnownNames) -> list[Line]:
    """A calendar's events, each on the clock of its city, or else of the event before."""
    cities = [each for each, count in _places(lines, known).items() if count > 1]
    found, city = [], home
    for line in lines:
        if isinstance(line, Row) and isinstance(line.start, dt.datetime) and line.start.tzinfo:
            places = _places([line], known)
            city = next((each for each in cities if _in(places, each)), city)
            line = replace(line, start=line.start.astimezone(ZoneInfo(city.timezone or "UTC")))
        found.append(line)
    return found

"""One city's places, the ways to look them up, and the publishers that a plan must name."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from tripwright.contracts.base import Point
from tripwright.contracts.places import City, Landmark, Place
from tripwright.contracts.plan import Credit
from tripwright.data_files import load_toml
from tripwright.domain.geography import distance_km
from tripwright.guide.store.place_index import Kind, PlaceIndex
from tripwright.guide.store.themes import ThemeIndex
from tripwright.text import name_index
from tripwright.text.name_index import FAMOUS_FAME, NOTABLE_FAME, Entry, NameIndex
from tripwright.text.names import fold, name_words

# An airport can be this far out. Coordinates beyond it are a slip, or meant for another city.
REACH_KM = 120
SAME_BUILDING_KM = 0.07
BEST_KNOWN = 10
# Stands in for fame when a name fits several landmarks. Hotels are never guessed at.
_PROMINENCE = {"district": FAMOUS_FAME, "station": 55, "airport": 45, "port": 45}
# A sight this much better known than an eatery is what half of its name means.
SHADOW_FAME = 30
_TERMINAL = re.compile(r" (terminal ?|t)\d\w?$", re.IGNORECASE)
_COORDINATES = re.compile(r"(?<![\d.])(-?\d{1,2}\.\d+) ?[, ] ?(-?\d{1,3}\.\d+)")
_WORDS = load_toml("tripwright.guide.store", "locating")
_LINK = re.compile(rf"[,()]|\b(?:{'|'.join(_WORDS['links'])}) ", re.IGNORECASE)
_USUAL = {phrase: kind for kind, phrases in _WORDS["usual"].items() for phrase in phrases}


def names_of(place: Place | Landmark) -> list[str]:
    """Its own name first."""
    local = place.local_name if isinstance(place, Place) else None
    return [place.name, *place.aliases, *filter(None, [local])]


def is_called(place: Place | Landmark, name: str) -> bool:
    """Whether that is one of its names, give or take accents and words such as "the"."""
    return name_words(name) in map(name_words, names_of(place))


def _has_words(place: Place, words: set[str]) -> bool:
    return any(words.issubset(name_words(name)) for name in names_of(place))


def credit(publisher: str) -> Credit:
    known = load_toml("tripwright.guide.store", "publishers").get(publisher, {})
    return Credit(**{"publisher": publisher, **known})


def credits_for(places: Iterable[Place]) -> list[Credit]:
    publishers = {
        publisher
        for place in places
        for publisher in (place.publisher, place.hours.publisher, place.price.publisher)
        if publisher
    }
    return [credit(publisher) for publisher in sorted(publishers)]


class Guide:
    def __init__(
        self,
        city: City,
        places: Sequence[Place],
        landmarks: Sequence[Landmark],
        *,
        missing: Sequence[str] = (),
        whole: bool = True,
    ) -> None:
        self.missing = missing
        """The live sources that failed when it was fetched."""
        self.whole = whole
        """It is a starter guide, or every live source has had its say."""
        self.city = city
        self.sights = [place for place in places if place.kind == "sight"]
        self.eateries = [place for place in places if place.kind == "eatery"]
        self.landmarks = list(landmarks)
        self.by_id = {place.id: place for place in places}
        self._indexes: dict[Kind, PlaceIndex] = {}

    @cached_property
    def credits(self) -> list[Credit]:
        return credits_for(self.by_id.values())

    def index(self, kind: Kind) -> PlaceIndex:
        if kind not in self._indexes:
            self._indexes[kind] = PlaceIndex(self.sights if kind == "sight" else self.eateries)
        return self._indexes[kind]

    def find(self, name: str) -> Place | None:
        """The sight or eatery that a traveller means, or None where that is in doubt."""
        names = self.place_names
        found = names.named(name) or names.guessed(name)
        if found and found.kind == "eatery":
            # A café is often named after the sight next door.
            return names.famous_for(name, max(found.fame + SHADOW_FAME, FAMOUS_FAME)) or found
        return found

    def find_booked(self, name: str) -> Place | None:
        """Tickets for Buckingham Palace are for its State Rooms, and not for its gates."""
        found = self.find(name)
        return self.by_id.get(found.inside or "", found) if found else None

    def about(self, theme: str) -> list[Place]:
        """The sights and eateries that meet a theme, the best match first."""
        return self._themes.about(theme)

    @cached_property
    def best_known(self) -> frozenset[str]:
        """The ids of the ten best-known sights and their parts. A small town keeps half its own."""
        insides = {place.inside for place in self.sights}
        whole = (p for p in self.sights if not p.part_of and p.id not in insides)
        count = min(BEST_KNOWN, len(self.sights) // 2)
        top = heapq.nsmallest(count, whole, key=lambda place: (-place.fame, place.id))
        return self.with_parts(top)

    def with_parts(self, places: Iterable[Place]) -> frozenset[str]:
        """The ids of the places, of the visits inside them, and of their parts."""
        wholes = list(places)
        ids = {key for place in wholes for key in (place.id, place.inside) if key}
        parts = (p for p in self.sights if p.part_of in ids or any(_is_wing(p, w) for w in wholes))
        return frozenset(ids | {place.id for place in parts})

    def ruled_out_by(self, name: str) -> frozenset[str]:
        """The ids of what avoiding that name leaves out. "The Vatican" is more than its museums."""
        words, found = name_words(name), self.find(name)
        meant = [found] if found else []
        if words and not (found and words == name_words(found.name)):
            districts = {place.district for place in self.sights if place.district}
            called = {each for each in districts if name_words(each) == words}
            meant += [place for place in self.sights if place.district in called]
        if words and not meant:
            # A name that fits several places finds none, and must not let them all in.
            meant = [place for place in self.by_id.values() if _has_words(place, set(words))]
        return self.with_parts(meant)

    def locate(self, name: str) -> Landmark | None:
        """Where a day starts or ends: a landmark, a place, coordinates, or "a hotel near" one."""
        name = _TERMINAL.sub("", " ".join(name.split())[: name_index.MAX_NAME_LENGTH])
        if given := _COORDINATES.search(name):
            lat, lon = map(float, given.groups())
            near = self.is_near(lat, lon, REACH_KM)
            return Landmark(name=name, kind="place", lat=lat, lon=lon) if near else None
        if found := self._landmark(name):
            return found
        # What follows a link may be a name with links of its own, or one of several names.
        tails = [name[link.end() :] for link in _LINK.finditer(name)]
        return next(filter(None, map(self._landmark, [*tails, *_LINK.split(name)])), None)

    def is_near(self, lat: float, lon: float, km: float) -> bool:
        """Whether those are real coordinates, within that distance of the centre."""
        real = abs(lat) <= 90 and abs(lon) <= 180
        return real and distance_km(Point(lat=lat, lon=lon), self.city) <= km

    def _landmark(self, name: str) -> Landmark | None:
        city = name_words(self.city.name)
        words = name_words(name)
        rest = " ".join(word for word in words if word not in city)
        usual = "centre" if words and not rest else _USUAL.get(rest)
        landmarks, places = self.landmark_names, self.place_names
        if usual:
            return landmarks.exactly(name) or self._main(usual)
        for look in (NameIndex.exactly, NameIndex.named, NameIndex.guessed):
            if landmark := look(landmarks, name):
                return landmark
            if (place := look(places, name)) and (
                place.kind == "sight" or place.fame >= NOTABLE_FAME
            ):
                return Landmark(name=place.name, kind="place", lat=place.lat, lon=place.lon)
        return None

    def _main(self, kind: str) -> Landmark | None:
        city = self.city
        if kind == "centre":
            return Landmark(
                name=f"central {city.name}", kind="district", lat=city.lat, lon=city.lon
            )
        every = [landmark for landmark in self.landmarks if landmark.kind == kind]
        main = [landmark for landmark in every if landmark.main] or every
        return main[0] if len(main) == 1 else None

    @cached_property
    def _themes(self) -> ThemeIndex:
        return ThemeIndex(self.by_id.values(), self.city)

    @cached_property
    def place_names(self) -> NameIndex[Place]:
        entries = (
            Entry(
                item=place,
                names=names_of(place),
                traits=frozenset([place.kind, *place.categories]),
                fame=place.fame,
            )
            for place in self.by_id.values()
        )
        return NameIndex(entries, self.city.name)

    @cached_property
    def landmark_names(self) -> NameIndex[Landmark]:
        # Which branch of a chain is meant cannot be told, and they are far apart.
        hotels = Counter(each.name for each in self.landmarks if each.kind == "hotel")
        entries = (
            Entry(
                item=landmark,
                names=names_of(landmark),
                traits=frozenset([landmark.kind]),
                fame=_PROMINENCE.get(landmark.kind, 0) + 10 * landmark.main,
            )
            for landmark in self.landmarks
            if landmark.kind != "hotel" or hotels[landmark.name] == 1
        )
        return NameIndex(entries, self.city.name)


def _is_wing(place: Place, whole: Place) -> bool:
    """A visit of its own in the same building, such as the Towers of Notre-Dame."""
    # The first test is the cheap one, and settles nearly every pair.
    if abs(place.lat - whole.lat) > 0.001 or distance_km(place, whole) > SAME_BUILDING_KM:
        return False
    name = f" {fold(place.name)} "
    return any(f" {fold(each)} " in name for each in names_of(whole))

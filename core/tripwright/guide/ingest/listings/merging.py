"""Finding the listings that describe one place."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from tripwright.contracts.base import Point
from tripwright.contracts.places import City, Place
from tripwright.domain.geography import KM_A_DEGREE, distance_km
from tripwright.guide.ingest.listings.cues import cues, word_set
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, OWN_LIST, WIKIVOYAGE, Listing
from tripwright.text.name_index import are_variants
from tripwright.text.names import fold

# How far apart two records of one name may be. Grounds are wide, and a chain's branches are close.
SAME_NAME_KM = {"sight": 0.6, "eatery": 0.15, "hotel": 0.15, "gateway": 0.6, "district": 2.0}
LIKE_NAME_KM = 0.12
# Only so many neighbours are compared loosely, so that a pile of records at one point stays cheap.
MAX_NEIGHBOURS = 40

_FAMILIES = {"see": "sight", "do": "sight", "buy": "sight", "eat": "eatery", "drink": "eatery"}
_FAMILIES |= dict.fromkeys(("station", "port", "airport"), "gateway")
_TRUST = {OWN_LIST: 0, WIKIVOYAGE: 1, OPENSTREETMAP: 2}


@dataclass(eq=False)
class Group:
    family: str
    at: Point | None
    known: Place | None = None
    listings: list[Listing] = field(default_factory=list)
    """The most trusted first."""
    names: set[str] = field(default_factory=set)
    wikidata: str | None = None


def grouped(listings: Sequence[Listing], known: Sequence[Place], city: City) -> list[Group]:
    index = _Index(city)
    for place in known:
        group = Group(place.kind, Point(lat=place.lat, lon=place.lon), known=place)
        index.groups.append(group)
        index.file(
            group, [place.name, place.local_name or "", *place.aliases], place.wikidata, place.osm
        )
    # Those with no position come last, when there are places for them to join.
    newest_first = sorted(listings, key=lambda each: each.as_of or "", reverse=True)
    for listing in sorted(
        newest_first,
        key=lambda each: (each.lat is None, _TRUST.get(each.publisher, 1), not _is_namesake(each)),
    ):
        index.add(listing)
    return index.groups


def _is_namesake(listing: Listing) -> bool:
    """A gate or garden often carries its palace's Wikidata id. The one that is described leads."""
    opening = fold((listing.description or "")[:120])
    return any(
        len(word) > 4 and word in opening
        for word in fold(listing.local_name or listing.name or "").split()[-1:]
    )


class _Index:
    def __init__(self, city: City) -> None:
        self.groups: list[Group] = []
        self._common = word_set("generic_words") | set(fold(city.name).split())
        self._km_a_degree = KM_A_DEGREE * math.cos(math.radians(city.lat))
        self._by_id: dict[tuple[str, str], Group] = {}
        self._by_name: dict[tuple[str, str], list[Group]] = defaultdict(list)
        self._by_name_near: dict[tuple[str, str, int, int], list[Group]] = defaultdict(list)
        self._near: dict[tuple[str, int, int], list[Group]] = defaultdict(list)

    def add(self, listing: Listing) -> None:
        family, at = _FAMILIES.get(listing.kind, listing.kind), listing.position
        group = next(self._matches(listing, family, at), None)
        if group is None:
            self.groups.append(group := Group(family, at))
        group.listings.append(listing)
        self.file(group, listing.names, listing.wikidata, listing.osm)

    def file(self, group: Group, written: list[str], wikidata: str | None, osm: str | None) -> None:
        group.wikidata = group.wikidata or wikidata
        for each in filter(None, (wikidata, osm)):
            self._by_id.setdefault((group.family, each), group)
        if group.at and not group.names:
            self._near[group.family, *self._cell(group.at, LIKE_NAME_KM)].append(group)
        for name in {fold(each) for each in written} - group.names - {""}:
            group.names.add(name)
            core = self._core(name)
            self._by_name[group.family, core].append(group)
            if group.at:
                cell = self._cell(group.at, SAME_NAME_KM[group.family])
                self._by_name_near[group.family, core, *cell].append(group)

    def _core(self, name: str) -> str:
        words = name.split()
        telling = [word for word in words if word not in self._common] or words
        # Daigo-ji is also written Daigoji.
        return "".join(telling).removesuffix("ji")

    def _matches(self, listing: Listing, family: str, at: Point | None) -> Iterator[Group]:
        """The surest first."""
        for each in (listing.osm, listing.wikidata):
            group = self._by_id.get((family, each or ""))
            # A chain's Wikidata id is sometimes put on each of its branches.
            if group and (each == listing.osm or family != "eatery" or _within(at, group.at, 0.3)):
                yield group
        folded = [fold(name) for name in listing.names]
        if at is None:
            yield from self._only_ones_named(folded, family)
        else:
            yield from self._named_nearby(listing, folded, family, at)
            yield from self._alike_next_door(listing, folded, family, at)

    def _only_ones_named(self, folded: list[str], family: str) -> Iterator[Group]:
        for name in folded:
            same = self._by_name.get((family, self._core(name)), [])[:MAX_NEIGHBOURS]
            if len(exact := {group for group in same if name in group.names}) == 1:
                yield exact.pop()

    def _named_nearby(
        self, listing: Listing, folded: list[str], family: str, at: Point
    ) -> Iterator[Group]:
        reach = SAME_NAME_KM[family]
        for name in folded:
            core = self._core(name)
            for cell in self._around(at, reach):
                for group in self._by_name_near.get((family, core, *cell), ())[:MAX_NEIGHBOURS]:
                    if _within(at, group.at, reach) and (
                        name in group.names or self._may_be(listing, folded, group)
                    ):
                        yield group

    def _alike_next_door(
        self, listing: Listing, folded: list[str], family: str, at: Point
    ) -> Iterator[Group]:
        for cell in self._around(at, LIKE_NAME_KM):
            for group in self._near.get((family, *cell), ())[:MAX_NEIGHBOURS]:
                # One source seldom lists a place twice under two spellings.
                other_source = group.known or group.listings[0].publisher != listing.publisher
                if (
                    other_source
                    and (self._alike(folded, group) or self._translated(folded, group))
                    and _within(at, group.at, LIKE_NAME_KM)
                    and self._may_be(listing, folded, group)
                ):
                    yield group

    def _cell(self, point: Point, km: float) -> tuple[int, int]:
        return math.floor(point.lat * KM_A_DEGREE / km), math.floor(
            point.lon * self._km_a_degree / km
        )

    def _around(self, point: Point, km: float) -> list[tuple[int, int]]:
        row, column = self._cell(point, km)
        return [(row + down, column + across) for down in (0, -1, 1) for across in (0, -1, 1)]

    def _may_be(self, listing: Listing, folded: list[str], group: Group) -> bool:
        """Ueno Park is not Ueno Zoo, and two Wikidata items are two things."""
        if listing.wikidata and group.wikidata and listing.wikidata != group.wikidata:
            return False
        if group.family != "sight":
            return True
        ours, theirs = (
            set(cues("cues", "sights").find(" | ".join(each))) for each in (folded, group.names)
        )
        return not ours or not theirs or bool(ours & theirs)

    def _translated(self, folded: list[str], group: Group) -> bool:
        """Names of one kind of sight with a proper name in common, as in two languages."""
        if group.family != "sight":
            return False
        kinds = cues("cues", "sights")
        ours, theirs = " ".join(folded), " ".join(group.names)
        shared = set(ours.split()).intersection(theirs.split()) - self._common
        named = any(len(word) >= 6 and not kinds.find(word) for word in shared)
        return named and kinds.find(ours) == kinds.find(theirs) != []

    def _alike(self, folded: list[str], group: Group) -> bool:
        pairs = product(map(self._core, folded), map(self._core, group.names))
        return any(are_variants(ours, theirs) for ours, theirs in pairs)


def _within(one: Point | None, other: Point | None, km: float) -> bool:
    return one is None or other is None or distance_km(one, other) <= km

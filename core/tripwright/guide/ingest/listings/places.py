"""From every source's listings to a city's places."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast

from tripwright.contracts.base import Point
from tripwright.contracts.money import Rates
from tripwright.contracts.places import City, Landmark, Place
from tripwright.domain.categories import vocabulary
from tripwright.domain.geography import distance_km
from tripwright.guide.ingest.listings.categories import (
    first_sentence,
    food_categories,
    sight_categories,
)
from tripwright.guide.ingest.listings.cues import cues, word_set
from tripwright.guide.ingest.listings.fame import eatery_fame, sight_evidence, sight_fames
from tripwright.guide.ingest.listings.figures import hours_of, price_of
from tripwright.guide.ingest.listings.hours import is_by_appointment
from tripwright.guide.ingest.listings.listing import (
    OPENSTREETMAP,
    OWN_LIST,
    WIKIVOYAGE,
    Listing,
    Skipped,
)
from tripwright.guide.ingest.listings.merging import Group, grouped
from tripwright.guide.ingest.listings.suitability import diets_of, meals_of, why_not_visit
from tripwright.text.names import fold, id_words, latin_first

CITY_KM = 35
AIRPORT_KM = 80
CHAIN_BRANCHES = 3
MAX_ALIASES = 6
SUMMARY_LENGTH = 160
# The traveller chose it, so it comes before all but the sights that everyone goes for.
OWN_CHOICE_FAME = 72

_WHEELCHAIR: dict[str, Any] = {"yes": "yes", "designated": "yes", "limited": "limited", "no": "no"}
_FILLED_FROM_OTHERS = (
    "local_name", "translations", "district", "wikidata", "osm", "heading", "description", "hours",
    "price", "minutes",
)  # fmt: skip
_STRENUOUS = re.compile(
    r"(?i)steep (climb|hike|walk|stairs)|\b\d{3,} (steps|stairs)|strenuous|uphill"
)
_BOOK_AHEAD = re.compile(
    r"(?i)(?<!no )(reservations?|booking) (is |are )?(required|essential|necessary)"
    r"|must (book|reserve)|book (well )?(ahead|in advance)"
)


@dataclass
class Built:
    places: list[Place] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


@dataclass
class _Draft:
    listing: Listing
    sources: list[Listing]
    at: Point
    categories: list[str]

    @property
    def publishers(self) -> set[str]:
        return {each.publisher for each in self.sources}


def build_places(
    listings: Sequence[Listing], city: City, known: Sequence[Place] = (), rates: Rates | None = None
) -> Built:
    """The known places unchanged, then the new. `rates` convert prices in a foreign currency."""
    built = Built(places=list(known))
    drafts: dict[str, list[_Draft]] = {"sight": [], "eatery": [], "landmark": []}
    for same in grouped(listings, known, city):
        if same.known:
            continue
        draft = _drafted(same, city)
        if isinstance(draft, str):
            name = same.listings[0].name or same.wikidata or "(nameless)"
            built.skipped.append(Skipped(name=name, reason=draft))
        else:
            drafts.get(same.family, drafts["landmark"]).append(draft)
    ids = {place.id for place in known}
    sights, eateries = drafts["sight"], drafts["eatery"]
    evidence = [
        (sight_evidence(each.listing, each.publishers, each.categories[0]), each.categories[0])
        for each in sights
    ]
    fames = sight_fames(evidence, [place.fame for place in known if place.kind == "sight"])
    for draft, fame in zip(sights, fames, strict=True):
        built.places.append(_sight(draft, fame, city, rates, _new_id(draft, city, ids)))
    for draft, chain in zip(eateries, _chains([each.listing for each in eateries]), strict=True):
        built.places.append(_eatery(draft, chain, city, rates, _new_id(draft, city, ids)))
    # A written guide names its own main station.
    built.landmarks = _landmarks(drafts["landmark"], choose_main=not known)
    return built


def _chains(eateries: list[Listing]) -> Iterator[bool]:
    branches = Counter(fold(each.name or "") for each in eateries)
    brands = {fold(each.tags.get("brand", "")) for each in eateries}
    for listing in eateries:
        name = fold(listing.name or "")
        words = name.split()
        # A branch adds its street to the brand. A short brand may be anyone's first word.
        starts = (" ".join(words[:count]) for count in range(1, len(words)))
        yield (
            any(key.startswith("brand") for key in listing.tags)
            or branches[name] >= CHAIN_BRANCHES
            or name in brands
            or any(start in brands for start in starts if len(start.encode()) > 7)
            or bool(re.search(r"(?<!not a )\bchain\b", first_sentence(listing.description)))
        )


def _landmarks(drafts: list[_Draft], *, choose_main: bool) -> list[Landmark]:
    """The main one of a kind is the first that a guidebook lists, else the best documented."""

    def standing(each: _Draft) -> tuple[bool, int, int]:
        return WIKIVOYAGE in each.publishers, each.listing.sitelinks or 0, each.listing.detail

    mains = {
        kind: max(
            (each for each in drafts if each.listing.kind == kind), key=standing, default=None
        )
        for kind in (("station", "port", "airport") if choose_main else ())
    }
    return [
        Landmark(
            name=draft.listing.names[0],
            kind=cast(Any, draft.listing.kind),
            aliases=draft.listing.names[1 : MAX_ALIASES + 1],
            lat=draft.at.lat,
            lon=draft.at.lon,
            main=mains.get(draft.listing.kind) is draft,
        )
        for draft in drafts
    ]


def _drafted(same: Group, city: City) -> _Draft | str:
    """A place or landmark to be, or why it is left out."""
    listing = _combined(same.listings)
    if not fold(listing.name or ""):
        return "no name"
    if same.at is None:
        return "no position"
    # A map's position is surveyed, and a guidebook's is a click on a map.
    mapped = next((each for each in same.listings if each.publisher == OPENSTREETMAP), listing)
    draft = _Draft(listing, same.listings, mapped.position or same.at, [])
    if distance_km(draft.at, city) > (AIRPORT_KM if listing.kind == "airport" else CITY_KM):
        return "far outside the city"
    if same.family == "sight":
        categories = sight_categories(listing)
        draft.categories = categories or ["architecture"]
        return why_not_visit(listing, categories) or draft
    if same.family == "eatery":
        draft.categories = food_categories(listing, city.country)
        return _why_not_eat(listing, draft.categories) or draft
    return draft


def _why_not_eat(listing: Listing, categories: list[str]) -> str | None:
    if reason := why_not_visit(listing, categories):
        return reason
    if not meals_of(listing, categories):
        return "serves no meal"
    return "no name" if fold(listing.name or "") in word_set("nameless") else None


def _combined(listings: list[Listing]) -> Listing:
    """The most trusted listing, with its gaps filled from the others."""
    first = listings[0]
    if len(listings) == 1:
        return first
    filled = {
        name: next(filter(None, (getattr(each, name) for each in listings)), None)
        for name in _FILLED_FROM_OTHERS
    }
    written = latin_first(name for each in listings for name in each.names)
    sitelinks = [each.sitelinks for each in listings if each.sitelinks is not None]
    return first.model_copy(
        update=filled
        | {
            "kind": "see" if any(each.kind == "see" for each in listings) else first.kind,
            "name": written[0] if written else None,
            "other_names": tuple(name for name in written[1:] if name != filled["local_name"]),
            "sitelinks": max(sitelinks, default=None),
            "billing": max(each.billing for each in listings),
            "detail": max(each.detail for each in listings),
            "tags": {key: value for each in reversed(listings) for key, value in each.tags.items()},
        }
    )


def _new_id(draft: _Draft, city: City, taken: set[str]) -> str:
    """From the place alone, so that it does not change when others are added."""
    listing = draft.listing
    words = " ".join(id_words(listing.name or ""))
    slug = "-".join(re.findall(r"[a-z0-9]+", words))[:40].strip("-")
    identity = listing.osm or f"{listing.name} {draft.at.lat:.4f} {draft.at.lon:.4f}"
    while True:
        identity = hashlib.sha256(identity.encode()).hexdigest()
        if (new := f"{city.id}/{slug or 'place'}-{identity[:6]}") not in taken:
            taken.add(new)
            return new


def _common(draft: _Draft) -> dict[str, Any]:
    listing = draft.listing
    summary = first_sentence(listing.description)
    if len(summary) > SUMMARY_LENGTH:
        summary = summary[:SUMMARY_LENGTH].rpartition(" ")[0].rstrip(",;:") + "…"
    return {
        "name": listing.name,
        "local_name": listing.local_name if listing.local_name != listing.name else None,
        "aliases": listing.other_names[:MAX_ALIASES],
        "district": listing.district,
        "lat": draft.at.lat,
        "lon": draft.at.lon,
        "summary": summary[:1].upper() + summary[1:],
        "source": listing.source,
        "publisher": listing.publisher,
        "wikidata": listing.wikidata,
        "osm": listing.osm,
        "wheelchair": _WHEELCHAIR.get(listing.tags.get("wheelchair", "")),
        "book_ahead": listing.tags.get("reservation") == "required"
        or bool(_BOOK_AHEAD.search(listing.description or "")),
        "by_appointment": is_by_appointment(listing.hours or ""),
    }


def _sight(draft: _Draft, fame: int, city: City, rates: Rates | None, id: str) -> Place:
    listing, categories = draft.listing, draft.categories
    main = vocabulary()[categories[0]]
    if OWN_LIST in draft.publishers and listing.sitelinks is None:
        fame = max(fame, OWN_CHOICE_FAME)
    # The great sights take longer and cost more than is usual for their kind.
    scale = 1.5 if fame >= 88 else 1.2 if fame >= 72 else 1 if fame >= 45 else 0.75
    dollars = main.usd or (vocabulary()["landmark"].usd if listing.tags.get("fee") == "yes" else 0)
    return Place(
        id=id,
        kind="sight",
        categories=list(dict.fromkeys([*categories, "landmark"])) if fame >= 88 else categories,
        fame=fame,
        minutes=listing.minutes or 5 * round(main.minutes * scale / 5),
        hours=hours_of(draft.sources, main, city),
        price=price_of(draft.sources, main, dollars * Decimal(str(max(scale, 1))), city, rates),
        indoor=main.indoor,
        daylight=not main.indoor and bool(word_set("dark_at_night").intersection(categories)),
        strenuous=main.id == "hike" or bool(_STRENUOUS.search(listing.description or "")),
        best_time="evening" if main.id == "nightlife" else None,
        **_common(draft),
    )


def _eatery(draft: _Draft, chain: bool, city: City, rates: Rates | None, id: str) -> Place:
    listing, categories = draft.listing, draft.categories
    main = vocabulary()["fine_dining" if "fine_dining" in categories else categories[0]]
    tier = cues("cues", "headings").find(listing.heading)
    dollars = Decimal(main.usd)
    if "splurge" in tier:
        dollars = max(dollars, Decimal(70))
    elif "budget" in tier:
        dollars = min(dollars, Decimal(18))
    return Place(
        id=id,
        kind="eatery",
        categories=categories,
        fame=eatery_fame(listing, draft.publishers, categories, chain),
        minutes=listing.minutes or main.minutes,
        hours=hours_of(draft.sources, main, city),
        price=price_of(draft.sources, main, dollars, city, rates),
        indoor=main.id != "street_food",
        diets=diets_of(listing),
        meals=meals_of(listing, categories),
        chain=chain,
        **_common(draft),
    )

"""Whether a place can be visited at all, and whom and which meals it suits."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from tripwright.contracts.places import Diet, Meal
from tripwright.guide.ingest.listings.categories import definition, first_sentence
from tripwright.guide.ingest.listings.cues import cues, data, word_set
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, OWN_LIST, Listing
from tripwright.text.names import fold

_BOTH: list[Meal] = ["lunch", "dinner"]
_REFUSAL = re.compile(
    r"(?i)\b(no|not|non|nothing|few|little|hard|difficult|without|avoid|beware)\b|n't"
)
_OF_THE_WHOLE = re.compile(
    r"\W*(it|this|note|now|currently|temporarily|permanently|closed|not open|as of|unfortunately"
    r"|the (museum|restaurant|building|site|house|palace) (is|has|will))\b",
    re.IGNORECASE,
)


def why_not_visit(listing: Listing, categories: Sequence[str]) -> str | None:
    if _is_closed(listing):
        return "closed"
    if _is_private(listing):
        return "private"
    said = [listing.name, listing.hours, listing.price, *_about_the_whole(listing)]
    if reasons := cues("cues", "unvisitable").find(" | ".join(filter(None, said))):
        return reasons[0]
    eatery = listing.kind in ("eat", "drink")
    unfit = _is_canteen(listing) if eatery else _is_no_sight(listing, categories)
    return "not a place to visit" if unfit else None


def _is_closed(listing: Listing) -> bool:
    tags = listing.tags
    return (
        fold(listing.hours or "") in ("closed", "off")
        or bool(re.search(r"(?i)\((closed|former)\)", listing.name or ""))
        or ("end_date" in tags and "historic" not in tags)
        or any(tags.get(key) == "yes" for key in data("osm")["gone"])
    )


def _is_private(listing: Listing) -> bool:
    tags = listing.tags
    # Mappers also call a place private when one needs a ticket to get in.
    ticketed = tags.get("fee") == "yes" and "tourism" in tags
    return (
        (tags.get("access") in ("private", "no", "permit", "members") and not ticketed)
        or tags.get("fast_food") == "cafeteria"
        or tags.get("garden:type") in ("residential", "private")
    )


def _about_the_whole(listing: Listing) -> list[str]:
    """Not "The tower is closed until May", which is about a part."""
    sentences = re.split(r"(?<=[.!?])\s", listing.description or "")
    return sentences[:1] + list(filter(_OF_THE_WHOLE.match, sentences[1:]))


def _is_a_service(listing: Listing) -> bool:
    return "service" in cues("cues", "not_for_visitors").find(listing.name)


def _is_canteen(listing: Listing) -> bool:
    return _is_a_service(listing) and listing.publisher == OPENSTREETMAP and not listing.hours


def _is_no_sight(listing: Listing, categories: Sequence[str]) -> bool:
    if listing.publisher == OPENSTREETMAP:
        return _is_map_clutter(listing, categories)
    if listing.publisher == OWN_LIST and listing.sitelinks is None:
        # The traveller knows what they want to see.
        return False
    if "event" in cues("cues", "headings").find(listing.heading):
        return True
    if listing.kind != "see" and not word_set("outings").intersection(categories):
        return True
    if not word_set("lasting").intersection(categories):
        described = f"{listing.name} | {definition(listing)}"
        return bool(cues("cues", "not_for_visitors").find(described))
    return listing.publisher == OWN_LIST and _no_longer_stands(listing, categories)


def _is_map_clutter(listing: Listing, categories: Sequence[str]) -> bool:
    """A map has every plaque, parish hall, fairground ride and pen in the zoo."""
    tags = listing.tags
    if any(tags.get(key) in data("osm")["parts"] for key in ("attraction", "memorial")):
        return True
    if not word_set("lasting").intersection(categories) and _is_a_service(listing):
        return True
    minor = tags.get("tourism") != "attraction" and word_set("slight").issuperset(categories[:1])
    return not listing.wikidata and (minor or not categories)


def _no_longer_stands(listing: Listing, categories: Sequence[str]) -> bool:
    """An encyclopedia says "was" of such a place."""
    tense = re.search(r"\b(is|are|was|were) (an?|the|one)\b", first_sentence(listing.description))
    survives = re.search(
        r"\b(now|today|is|remains|ruins?|houses|residence)\b", listing.description or ""
    )
    return bool(tense and tense[1].startswith("w") and not survives and "ruins" not in categories)


def meals_of(listing: Listing, categories: Sequence[str]) -> list[Meal]:
    """None for a bar, an ice-cream shop or a coffee stand."""
    if said := [meal for meal in _BOTH if meal in fold(listing.heading or "").split()]:
        return said
    if _has_no_tables(listing):
        return []
    if "izakaya" in categories:
        return ["dinner"]
    cooks = not word_set("venues").issuperset(categories) or listing.tags.get("food") == "yes"
    if categories[0] in ("bar", "pub"):
        return _BOTH if _bar_serves_food(listing, categories, cooks=cooks) else []
    if cooks:
        return _BOTH if listing.hours or categories[0] != "cafe" else ["lunch"]
    if categories[0] == "restaurant":
        return _BOTH
    return [] if _is_for_treats(listing, categories) else ["lunch"]


def _has_no_tables(listing: Listing) -> bool:
    shop = "shop" in cues("cues", "no_meal").find(first_sentence(listing.description))
    return (
        listing.tags.get("food") == "no"
        or listing.tags.get("takeaway") == "only"
        or (shop and "restaurant" not in definition(listing))
    )


def _bar_serves_food(listing: Listing, categories: Sequence[str], *, cooks: bool) -> bool:
    eaten = re.search(r"(?i)\b(food|meals?|lunch|dinner)\b", listing.description or "")
    return bool(
        listing.kind == "eat" or (cooks and listing.tags) or (eaten and "pub" in categories)
    )


def _is_for_treats(listing: Listing, categories: Sequence[str]) -> bool:
    named = " | ".join([listing.tags.get("cuisine", ""), *listing.names])
    drinks = bool(cues("cues", "no_meal").find(named))
    return "dessert" in categories or (drinks and "bakery" not in categories)


def diets_of(listing: Listing) -> dict[Diet, Any]:
    sentences = re.split(r"[.;!]", listing.description or "")
    said = [sentence for sentence in sentences if not _REFUSAL.search(sentence)]
    named = " | ".join([*listing.names, listing.tags.get("cuisine", ""), listing.heading or ""])
    if not re.search(r"(?i)\bnon\b", named):
        said.append(named)
    diets = {diet: "yes" for text in said for diet in cues("cues", "diets").find(text)}
    for key, value in listing.tags.items():
        diet = key.removeprefix("diet:")
        if key.startswith("diet:") and value in ("yes", "only", "no"):
            diets[data("osm")["diets"].get(diet, diet)] = value
    return {diet: diets[diet] for diet in get_args(Diet) if diet in diets}

"""Whether a place can be visited at all, and whom and which meals it suits."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from tripwright.contracts.places import Diet, Meal
from tripwright.guide.ingest.listings.categories import definition, first_sentence
from tripwright.guide.ingest.listings.cues import data, phrase, says, suggested, word_set
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, OWN_LIST, Listing
from tripwright.guide.ingest.listings.osm import marks
from tripwright.text.names import fold

_BOTH: list[Meal] = ["lunch", "dinner"]


def why_not_visit(listing: Listing, categories: Sequence[str]) -> str | None:
    if _is_closed(listing):
        return "closed"
    if _is_private(listing.tags):
        return "private"
    said = [listing.name, listing.hours, listing.price, *_about_the_whole(listing)]
    if reasons := suggested("unvisitable", " | ".join(filter(None, said))):
        return reasons[0]
    if listing.family == "eatery":
        return _why_not_eat(listing, categories)
    return "not a place to visit" if _is_no_sight(listing, categories) else None


def _is_closed(listing: Listing) -> bool:
    return (
        fold(listing.hours or "") in ("closed", "off")
        or says("former", listing.name)
        or ("end_date" in listing.tags and "historic" not in listing.tags)
        or not marks(listing.tags).isdisjoint(data("osm")["gone"])
    )


def _is_private(tags: dict[str, str]) -> bool:
    # Mappers also call a place private when one needs a ticket to get in.
    ticketed = tags.get("fee") == "yes" and "tourism" in tags
    barred = tags.get("access") in ("private", "no", "permit", "members") and not ticketed
    return barred or not marks(tags).isdisjoint(data("osm")["private"])


def _about_the_whole(listing: Listing) -> list[str]:
    """Not "The tower is closed until May", which is about a part."""
    first, *others = re.split(r"(?<=[.!?])\s", listing.description or "")
    return [first, *filter(phrase("of_the_whole").match, others)]


def _is_a_service(listing: Listing) -> bool:
    return "service" in suggested("not_for_visitors", listing.name)


def _why_not_eat(listing: Listing, categories: Sequence[str]) -> str | None:
    # Such as a school's canteen.
    if _is_a_service(listing) and listing.publisher == OPENSTREETMAP and not listing.hours:
        return "not a place to visit"
    if not meals_of(listing, categories):
        return "serves no meal"
    return "no name" if fold(listing.name or "") in word_set("nameless") else None


def _is_no_sight(listing: Listing, categories: Sequence[str]) -> bool:
    if listing.publisher == OPENSTREETMAP:
        return _is_map_clutter(listing, categories)
    if listing.publisher == OWN_LIST and listing.sitelinks is None:
        # The traveller knows what they want to see.
        return False
    if "event" in suggested("headings", listing.heading):
        return True
    if listing.kind != "see" and not word_set("outings").intersection(categories):
        return True
    if not word_set("lasting").intersection(categories):
        described = f"{listing.name} | {definition(listing)}"
        return bool(suggested("not_for_visitors", described))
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
    survives = says("survives", listing.description) or "ruins" in categories
    return bool(tense and tense[1].startswith("w") and not survives)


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
    if listing.tags.get("food") == "no" or listing.tags.get("takeaway") == "only":
        return True
    shop = "shop" in suggested("no_meal", first_sentence(listing.description))
    return shop and "restaurant" not in definition(listing)


def _bar_serves_food(listing: Listing, categories: Sequence[str], *, cooks: bool) -> bool:
    pub_food = "pub" in categories and says("food", listing.description)
    return listing.kind == "eat" or pub_food or (cooks and bool(listing.tags))


def _is_for_treats(listing: Listing, categories: Sequence[str]) -> bool:
    named = " | ".join([listing.tags.get("cuisine", ""), *listing.names])
    drinks = bool(suggested("no_meal", named))
    return "dessert" in categories or (drinks and "bakery" not in categories)


def diets_of(listing: Listing) -> dict[Diet, Any]:
    sentences = re.split(r"[.;!]", listing.description or "")
    said = [sentence for sentence in sentences if not says("refusal", sentence)]
    named = " | ".join([*listing.names, listing.tags.get("cuisine", ""), listing.heading or ""])
    if not re.search(r"(?i)\bnon\b", named):
        said.append(named)
    diets = {diet: "yes" for text in said for diet in suggested("diets", text)}
    for key, value in listing.tags.items():
        diet = key.removeprefix("diet:")
        if key.startswith("diet:") and value in ("yes", "only", "no"):
            diets[data("osm")["diets"].get(diet, diet)] = value
    return {diet: diets[diet] for diet in get_args(Diet) if diet in diets}

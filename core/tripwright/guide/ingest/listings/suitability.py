"""Whether a place can be visited at all, and whom and which meals it suits."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from tripwright.contracts.places import Diet, Meal
from tripwright.guide.ingest.listings.categories import definition, first_sentence
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, OWN_LIST, Listing
from tripwright.guide.ingest.listings.words import cues
from tripwright.text.names import fold

_GONE = ("disused", "abandoned", "demolished", "closed")
# Of what there is to do or buy, only these are somewhere to turn up and look around.
_OUTINGS = {
    "museum",
    "gallery",
    "nature",
    "family",
    "spa",
    "boat",
    "viewpoint",
    "market",
    "religious",
    "shopping",
}
_LASTING = {"museum", "religious", "monument", "nature", "market", "palace", "castle"}
_SLIGHT = {"monument", "theatre", "literature", "historic"}
_PARTS = {"animal", "amusement_ride", "roller_coaster", "plaque", "blue_plaque", "stolperstein"}
_LIGHT = {"cafe", "bakery", "dessert", "bar", "pub", "fast_food", "restaurant"}
_BOTH: list[Meal] = ["lunch", "dinner"]
_OF_THE_WHOLE = re.compile(
    r"\W*(it|this|note|now|currently|temporarily|permanently|closed|not open|as of|unfortunately"
    r"|the (museum|restaurant|building|site|house|palace) (is|has|will))\b",
    re.IGNORECASE,
)
_DIET_TAGS = {"lactose_free": "dairy_free", "pescetarian": "pescatarian"}


def why_not_visit(listing: Listing, categories: Sequence[str]) -> str | None:
    if _is_closed(listing):
        return "closed"
    if _is_private(listing):
        return "private"
    said = [listing.name, listing.hours, listing.price, *_about_the_whole(listing)]
    if reasons := cues("cues", "unvisitable").find(" | ".join(filter(None, said))):
        return reasons[0]
    unfit = (
        _is_canteen(listing)
        if listing.kind in ("eat", "drink")
        else _is_no_sight(listing, categories)
    )
    return "not a place to visit" if unfit else None


def _is_closed(listing: Listing) -> bool:
    tags = listing.tags
    return (
        fold(listing.hours or "") in ("closed", "off")
        or bool(re.search(r"(?i)\((closed|former)\)", listing.name or ""))
        or ("end_date" in tags and "historic" not in tags)
        or any(tags.get(key) == "yes" for key in _GONE)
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


def _is_canteen(listing: Listing) -> bool:
    named = "service" in cues("cues", "not_for_visitors").find(listing.name)
    return named and listing.publisher == OPENSTREETMAP and not listing.hours


def _is_no_sight(listing: Listing, categories: Sequence[str]) -> bool:
    if listing.publisher == OPENSTREETMAP:
        return _is_map_clutter(listing, categories)
    if listing.publisher == OWN_LIST and listing.sitelinks is None:
        # The traveller knows what they want to see.
        return False
    if "event" in cues("cues", "headings").find(listing.heading):
        return True
    if listing.kind != "see" and not _OUTINGS.intersection(categories):
        return True
    if not _LASTING.intersection(categories):
        return bool(
            cues("cues", "not_for_visitors").find(f"{listing.name} | {definition(listing)}")
        )
    return listing.publisher == OWN_LIST and _no_longer_stands(listing, categories)


def _is_map_clutter(listing: Listing, categories: Sequence[str]) -> bool:
    """A map has every plaque, parish hall, fairground ride and pen in the zoo."""
    tags = listing.tags
    if tags.get("attraction") in _PARTS or tags.get("memorial") in _PARTS:
        return True
    if not _LASTING.intersection(categories) and "service" in cues("cues", "not_for_visitors").find(
        listing.name
    ):
        return True
    minor = tags.get("tourism") != "attraction" and _SLIGHT.issuperset(categories[:1])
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
    tags = listing.tags
    said: list[Meal] = [meal for meal in _BOTH if meal in fold(listing.heading or "").split()]
    if said:
        return said
    unfed = cues("cues", "no_meal")
    if tags.get("food") == "no" or tags.get("takeaway") == "only":
        return []
    if "shop" in unfed.find(first_sentence(listing.description)) and "restaurant" not in definition(
        listing
    ):
        return []
    if "izakaya" in categories:
        return ["dinner"]
    cooks = bool(set(categories) - _LIGHT) or tags.get("food") == "yes"
    if categories[0] in ("bar", "pub"):
        eaten = re.search(r"(?i)\b(food|meals?|lunch|dinner)\b", listing.description or "")
        serves = listing.kind == "eat" or (cooks and tags) or (eaten and "pub" in categories)
        return _BOTH if serves else []
    if (cooks and (listing.hours or categories[0] != "cafe")) or categories[0] == "restaurant":
        return _BOTH
    drinks = unfed.find(" | ".join([tags.get("cuisine", ""), *listing.names]))
    sweet = "dessert" in categories or (drinks and "bakery" not in categories)
    return [] if sweet and not cooks else ["lunch"]


def diets_of(listing: Listing) -> dict[Diet, Any]:
    diets: dict[Any, str] = {}
    for sentence in re.split(r"[.;!]", listing.description or ""):
        refused = re.search(
            r"(?i)\b(no|not|non|nothing|few|little|hard|difficult|without|avoid|beware)\b|n't",
            sentence,
        )
        diets |= {} if refused else dict.fromkeys(cues("cues", "diets").find(sentence), "yes")
    named = " | ".join([*listing.names, listing.tags.get("cuisine", ""), listing.heading or ""])
    if not re.search(r"(?i)\bnon\b", named):
        diets |= dict.fromkeys(cues("cues", "diets").find(named), "yes")
    for key, value in listing.tags.items():
        diet = key.removeprefix("diet:")
        if key.startswith("diet:") and value in ("yes", "only", "no"):
            diets[_DIET_TAGS.get(diet, diet)] = value
    return {diet: diets[diet] for diet in get_args(Diet) if diet in diets}

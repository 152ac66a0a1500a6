"""What kind of place a listing is. Where an exclusion is at stake, it leans towards tagging."""

import re
from collections.abc import Iterable, Set

from tripwright.domain.categories import vocabulary, with_parents
from tripwright.guide.ingest.listings.cues import data, phrase, suggested, word_set
from tripwright.guide.ingest.listings.listing import OWN_LIST, Listing
from tripwright.guide.ingest.listings.osm import marks
from tripwright.guide.store.countries import usual
from tripwright.text.names import fold


def first_sentence(text: str | None) -> str:
    plain = re.sub(r" ?\([^()]*\)", "", text or "")
    return re.split(r"(?<=[^\WA-Z]{3}[.!?])\s|。", plain, maxsplit=1)[0]


def definition(listing: Listing) -> str:
    """The words that say what it is: "art museum", of "X is an art museum in Y Square"."""
    sentence = phrase("is_a").split(first_sentence(listing.description), maxsplit=1)[-1]
    return phrase("where").split(sentence, maxsplit=1)[0]


def listed_categories(listing: Listing, country: str) -> list[str]:
    """The main one first. Empty when nothing says what a sight is."""
    is_a_sight = listing.family == "sight"
    return with_parents(_of_sight(listing) if is_a_sight else _of_eatery(listing, country))


def _of_sight(listing: Listing) -> list[str]:
    found = _kinds_of_sight(listing)
    words = " | ".join([*listing.names, listing.translations or "", listing.description or ""])
    themes = suggested("themes", words)
    if word_set("settings").issuperset(found):
        found = [each for each in themes if each in word_set("exhibits")] + found
    found += themes
    if word_set("exhibits").intersection(with_parents(found)):
        found += _collections(words, with_parents(found))
    # An art museum is described better by that than by `museum`.
    if found and found[0] in ("museum", "religious"):
        found[:0] = [each for each in found if found[0] in with_parents([each])[1:]][:1]
    return found


def _kinds_of_sight(listing: Listing) -> list[str]:
    held = marks(listing.tags)
    tagged = [category for mark, category in data("osm")["categories"].items() if mark in held]
    named, defined = _named_kinds(listing, tagged), suggested("sights", definition(listing))
    found = [
        *_stated(listing, "sight"),
        *(each for each in tagged if each not in ("historic", "shopping")),
        *(each for each in named + defined if each not in word_set("settings")),
    ]
    found += _headed_kinds(listing.heading, exhibits_only=bool(found))
    found = found or named or defined or suggested("sights", first_sentence(listing.description))
    return found + tagged


def _named_kinds(listing: Listing, tagged: list[str]) -> list[str]:
    named = _in_each("sights", (phrase("street").sub("street", name) for name in listing.names))
    return _only(named, {"museum"}) if word_set("namesakes").intersection(tagged[:1]) else named


def _in_each(table: str, texts: Iterable[str | None]) -> list[str]:
    return [label for text in texts for label in suggested(table, text)]


def _headed_kinds(heading: str | None, *, exhibits_only: bool) -> list[str]:
    # A heading such as "Parks and museums" does not say which this is.
    if re.search(r"\band\b|[&,]", heading or ""):
        return []
    headed = suggested("sights", heading)
    return _only(headed, word_set("exhibits")) if exhibits_only else headed


def _collections(words: str, found: list[str]) -> list[str]:
    shown = suggested("collections", words)
    kinds = [each for each in shown if "museum" in found and each.endswith("_museum")]
    # Art that is not said to be old is taken to be modern, as that of most galleries is.
    if "art" in with_parents(found + kinds) and ("modern_art" in shown or "old_art" not in shown):
        kinds.append("modern_art")
    return kinds


def _of_eatery(listing: Listing, country: str) -> list[str]:
    tags = listing.tags
    cuisines = [each for key in tags if key.startswith("cuisine") for each in tags[key].split(";")]
    said = _in_each("food", [*cuisines, *listing.names, listing.heading, definition(listing)])
    if listing.kind == "eat":
        # A restaurant that is praised for its desserts is still a restaurant.
        mentioned = suggested("food", first_sentence(listing.description))
        said += [each for each in mentioned if each not in word_set("counters")]
    found = _stated(listing, "eatery") + said
    if "only" in (tags.get("diet:vegan"), tags.get("diet:vegetarian")):
        found = _without(found, {"meat", "seafood"})
    found = _venue_first(found, listing)
    if not word_set("counters").intersection(with_parents(found[:1])):
        found.append("restaurant")
    own = {*usual("cuisine", country), "regional", "local"}
    if own.intersection([*with_parents(found), *map(fold, cuisines)]) and found[0] != "fast_food":
        found.append("local_cuisine")
    return found


def _venue_first(found: list[str], listing: Listing) -> list[str]:
    amenity = listing.tags.get("amenity")
    if amenity == "restaurant" or "restaurant" in definition(listing).lower():
        # One that lists nothing but sweets is a sweet shop, whatever it is mapped as.
        cooked = _without(found, word_set("counters")) or ["restaurant"]
        return found if set(found) == {"dessert"} else cooked + found
    if venue := data("osm")["venues"].get(amenity):
        return [venue, *found]
    if listing.kind == "drink" and not {"cafe", "pub", "izakaya"}.intersection(found[:1]):
        return ["bar", *found]
    return found


def _only(categories: Iterable[str], wanted: Set[str]) -> list[str]:
    return [each for each in categories if not wanted.isdisjoint(with_parents([each]))]


def _without(categories: Iterable[str], unwanted: Set[str]) -> list[str]:
    return [each for each in categories if unwanted.isdisjoint(with_parents([each]))]


def _stated(listing: Listing, kind: str) -> list[str]:
    """A traveller may give a category by its id or by any word for it."""
    if listing.publisher != OWN_LIST or not listing.heading:
        return []
    said = [fold(part) for part in re.split(r"[,;/|]", listing.heading)]
    return [
        category.id
        for word in said
        for category in vocabulary().values()
        if category.kind == kind
        if {word, word.removesuffix("s")} & {category.id.replace("_", " "), *category.words}
    ]

"""How well known a place is within its city, on the starter guide's scale."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tripwright.contracts.places import Place
from tripwright.guide.ingest.listings.cues import says, word_set
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, OWN_LIST, WIKIVOYAGE, Listing

# The fame of a city's first, fifth, fifteenth... sight.
_BY_RANK = ((0, 97), (4, 90), (14, 75), (39, 55), (99, 38), (399, 20))
# However little else a city has, no sight is one that all go for on less evidence than this.
_LEAST_FOR_THE_TOP = 30
# A city's sixth church is less of a draw than its write-ups suggest.
_SAME_KIND_AGAIN, _SAME_KIND_AT_MOST = 0.97, 0.85


def sight_evidence(listing: Listing, publishers: set[str], category: str) -> float:
    """Sitelinks where they are known, else how much trouble mappers and writers have taken."""
    tags = listing.tags
    praised = says("praise", listing.description)
    if listing.sitelinks is not None:
        points = 13 * math.log1p(listing.sitelinks) + praised
    else:
        points = 7 * bool(listing.wikidata) + 5 * ("wikipedia" in tags) + 5 * praised
        points += 3 * math.sqrt(min(listing.detail, 100))
    if WIKIVOYAGE in publishers:
        points += (18 if listing.kind == "see" else 8) + 7 * listing.billing
        points += min(len(listing.description or "") / 150, 5)
    points += 4 * (tags.get("tourism") in ("attraction", "museum", "zoo", "aquarium"))
    return points * (0.75 if category in word_set("seldom_a_visit") else 1)


def sight_fames(points: list[float], categories: list[str], known: Sequence[Place]) -> list[int]:
    """From each one's evidence and category. They rank below the best of a written guide."""
    seen: Counter[str] = Counter()
    evidence = {}
    for at in sorted(range(len(points)), key=lambda at: -points[at]):
        category = categories[at]
        evidence[at] = points[at] * max(_SAME_KIND_AGAIN ** seen[category], _SAME_KIND_AT_MOST)
        seen[category] += 1
    ranked = sorted(evidence, key=lambda at: -evidence[at])
    top = max(_LEAST_FOR_THE_TOP, evidence[ranked[:5][-1]] if ranked else 0)
    written = sum(place.kind == "sight" and place.fame >= 55 for place in known)
    fames = [0] * len(points)
    for rank, at in enumerate(ranked, written):
        fames[at] = round(min(_at_rank(rank), 15 + 75 * (evidence[at] / top) ** 1.3))
    return fames


def _at_rank(rank: int) -> float:
    for (first, high), (last, low) in pairwise(_BY_RANK):
        if rank <= last:
            return high - (high - low) * (rank - first) / (last - first)
    return _BY_RANK[-1][1]


def eatery_fame(listing: Listing, publishers: set[str], categories: list[str], chain: bool) -> int:
    """One that only a map lists stays under 35, below any that a person chose to write up."""
    if OWN_LIST in publishers:
        return 70
    if WIKIVOYAGE in publishers:
        praised = says("praise", listing.description)
        fame = 50 + 8 * praised + 3 * listing.billing + 6 * bool(listing.wikidata)
        return fame + 3 * (OPENSTREETMAP in publishers) - 8 * chain - 6 * (listing.kind == "drink")
    if chain:
        return 10
    cared_for = 4 * bool(listing.hours) + min(listing.detail // 3, 5)
    notable = 6 * bool(listing.wikidata) + 2 * ("local_cuisine" in categories)
    seated = 2 * ("restaurant" in categories) - 3 * ("fast_food" in categories)
    return min(18 + cared_for + notable + seated, 34)

"""The vocabulary of prices. Its data file says what each sort of word does."""

import re
from dataclasses import dataclass

from tripwright.text.names import plain_words, singular
from tripwright_critic.checking.memo import once_a_check
from tripwright_critic.checking.words import sorts_by_phrase, word_lists

_PACKAGE = "tripwright_critic.checking.costs"
_TOPICS = word_lists(_PACKAGE, "topics")
TOPICS = frozenset(_TOPICS)
# A budget is not for these unless it is said to be.
AWAY = frozenset(["lodging", "flights"])
_LONGEST_PHRASE = 3
# A word of only these sorts may be about anything.
_EVERYDAY = frozenset(["hearsay", "pays", "verb", "local", "cancelled", "pass"])
_SORTS = sorts_by_phrase(
    {
        sort: ["_".join(map(singular, phrase.split("_"))) for phrase in phrases]
        for sort, phrases in (word_lists(_PACKAGE) | _TOPICS).items()
    }
)
_NO_TOPIC = re.compile(r"\b(?:from|to|near|by) (?:the|your|our) \w+", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    """What some words say of a price."""

    phrases: tuple[frozenset[str], ...] = ()
    """The sorts of each in turn. A word that is not in the vocabulary has none."""

    def __add__(self, other: "Said") -> "Said":
        return Said(self.phrases + other.phrases)

    def has(self, *sorts: str) -> bool:
        return any(not each.isdisjoint(sorts) for each in self.phrases)

    @property
    def topic(self) -> str | None:
        return next((min(each & TOPICS) for each in self.phrases if each & TOPICS), None)

    @property
    def strange(self) -> int:
        """How many of the words are not about money."""
        return sum(each <= _EVERYDAY for each in self.phrases)

    @property
    def names_nothing(self) -> bool:
        return not (self.strange or self.topic)

    def coverage(self) -> tuple[frozenset[str], frozenset[str]]:
        """The topics that a total or a budget is said to cover, and those said to be left out."""
        groups: dict[str, set[str]] = {"only": set(), "including": set(), "excluding": set()}
        group, last = "only", frozenset[str]()
        for each, following in zip(self.phrases, (*self.phrases[1:], last), strict=False):
            turn = "including" if each & {"including", "included"} else ""
            turn = "excluding" if "excluding" in each else turn
            if turn and last and not following & {*TOPICS, "plain"}:  # As in "hotel included".
                listed = last | (groups[group] & {*AWAY, "transport"})
                groups[group] -= listed
                groups[turn] |= listed
            elif "included" in each:
                groups[turn] |= TOPICS
            group, last = turn or group, each & TOPICS
            groups[group] |= last
        only, also, out = groups.values()
        out |= TOPICS - only - also if only else set()
        return frozenset((only | also) - out), frozenset(out)


NOTHING = Said()


@once_a_check
def said_by(text: str) -> Said:
    """Numbers are passed over, and so is the hotel in "from the hotel"."""
    text = _NO_TOPIC.sub(_unless_plain, text).replace("n't", "nt")
    words = [singular(each) for each in plain_words(text)]
    words = [each for each in words if (each.isalpha() and len(each) > 1) or each == "a"]
    phrases, at = [], 0
    while at < len(words):
        sizes = range(_LONGEST_PHRASE, 1, -1)
        size = next((n for n in sizes if "_".join(words[at : at + n]) in _SORTS), 1)
        phrases.append(_SORTS.get("_".join(words[at : at + size]), frozenset()))
        at += size
    return Said(tuple(phrases))


def _unless_plain(place: re.Match[str]) -> str:
    is_lodging = "lodging" in _SORTS.get(place[0].split()[-1].lower(), ())
    return "somewhere" if is_lodging else place[0]

"""Finds every name in a line: the guides' places, those of other cities, and any others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

from tripwright.contracts.places import Destination, Landmark, Place
from tripwright.guide.store.city_guide import Guide, is_called, names_of
from tripwright.guide.store.gazetteer import areas_named
from tripwright.guide.store.known_names import KnownNames
from tripwright.text.name_index import NameIndex
from tripwright.text.names import is_latin, name_key, name_words, place_key
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming import meant, rivers, runs
from tripwright_critic.checking.naming.elsewhere import (
    city_called,
    is_one_of_a_kind,
    known_index,
    proven_city,
)
from tripwright_critic.checking.naming.guesses import is_only_a_theme, is_short_for
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.naming.namesakes import (
    is_an_exhibit,
    is_part_of_more,
    is_said_to_be_in,
)
from tripwright_critic.checking.naming.scanning import MAX_WORDS, spelt_from
from tripwright_critic.checking.naming.sentence import Sentence
from tripwright_critic.checking.naming.unknown import is_a_name, is_famous
from tripwright_critic.checking.naming.words import NAMESAKES, THEMED, has_proper, shows_a_place

MAX_CITY_WORDS = 4


@dataclass(frozen=True)
class _Hit:
    """Counted in words, where a `Name` is counted in characters."""

    first: int
    last: int
    found: Place | Landmark | None = None
    elsewhere: Destination | None = None
    city: Destination | None = None
    sure: bool = True
    is_a_namesake: bool = False
    """It spells a place of the guide's, and is something else."""


class NameFinder:
    def __init__(
        self, guides: Sequence[Guide], known: KnownNames, *, is_away: bool = False
    ) -> None:
        """The first guide is of the day's city. On a day trip, a second is of the base.

        With `is_away`, the day is given to the first city, so a name that both may have is its.
        """
        self._guides, self._is_away = guides, is_away
        self._cities = [guide.city for guide in guides]
        self._city_words = {word for city in self._cities for word in name_words(city.name)}
        self._known = known_index(known)
        self._indexes: list[NameIndex[Any]] = [
            index for guide in guides for index in (guide.place_names, guide.landmark_names)
        ]
        self.names_in = cache(self._names_in)
        self._guess = cache(self._in_guides)
        self._city_called = cache(partial(city_called, here=self._cities[0]))

    def _names_in(self, line: Line) -> list[Name]:
        """In order, and with none overlapping."""
        sentence = Sentence(line)
        hits: list[_Hit] = []
        floor = 0
        for hit in self._whole_names(sentence):
            hits += [*self._other_names(sentence, floor, hit.first), hit]
            floor = hit.last
        hits += self._other_names(sentence, floor, len(sentence.words))
        hits = [self._as_meant(sentence, hit) for hit in self._with_rivers(sentence, hits)]
        ceilings = [*(hit.first for hit in hits), len(sentence.words)][1:]
        return [
            _name(sentence, self._in_full(sentence, *each))
            for each in zip(hits, ceilings, strict=True)
        ]

    def _in_full(self, sentence: Sentence, hit: _Hit, ceiling: int) -> _Hit:
        """A namesake with the words that tell it apart, such as "walking tour"."""
        while hit.is_a_namesake and hit.last < ceiling and sentence.runs_on(hit.last):
            key = sentence.words[hit.last].key
            if not (key in THEMED or key in self._city_words or key in ("guided", "tour")):
                break
            hit = replace(hit, last=hit.last + 1)
        return hit

    def _with_rivers(self, sentence: Sentence, hits: list[_Hit]) -> list[_Hit]:
        """A river's name is left out or is its cruise, unless it is part of a longer name."""
        owners = {at: hit for hit in hits for at in range(hit.first, hit.last)}
        for first, last in rivers.rivers_in(sentence):
            touched = [owners[at] for at in range(first, last) if at in owners]
            if all(first <= hit.first and hit.last <= last for hit in touched):
                for at in range(first, last):
                    owners.pop(at, None)
                if cruise := rivers.cruise_on(sentence, first, last, self._guides):
                    owners.update(dict.fromkeys(range(first, last), _Hit(first, last, cruise)))
        return [hit for at, hit in sorted(owners.items()) if at == hit.first]

    def _as_meant(self, sentence: Sentence, hit: _Hit) -> _Hit:
        """As a name that no guide has, where it is of something else than the place it spells."""
        if hit.elsewhere and is_an_exhibit(sentence, hit.first, hit.last):
            return _Hit(hit.first, hit.last, sure=False)
        if self._is_away and hit.found and not self._is_plainly_meant(sentence, hit, hit.found):
            return _Hit(hit.first, hit.last, is_a_namesake=True)
        return hit

    def _is_plainly_meant(self, sentence: Sentence, hit: _Hit, found: Place | Landmark) -> bool:
        """On a day trip, "the cathedral" and "Notre-Dame" are the town's and not the base's."""
        town, base = self._guides[0], self._guides[-1]
        if found in (town.landmarks if isinstance(found, Landmark) else town.by_id.values()):
            return True
        if is_said_to_be_in(sentence, hit.first, hit.last, town.city):
            return False
        words, text = sentence.words[hit.first : hit.last], sentence.text(hit.first, hit.last)
        if found.kind not in ("sight", "district", "place") and not meant.is_generic(words):
            return True
        is_said = is_said_to_be_in(sentence, hit.first, hit.last, base.city)
        return is_said or is_one_of_a_kind(text, found.name, self._known)

    def _whole_names(self, sentence: Sentence) -> list[_Hit]:
        """Known names in full, less those that are only part of a longer name."""
        hits: list[_Hit] = []
        at = 0
        while at < len(sentence.words):
            if hit := max(self._spelt_from(sentence, at), key=lambda x: x.last, default=None):
                floor = hits[-1].last if hits else 0
                hits.append(_with_article(sentence, self._with_kinds(sentence, hit, floor), floor))
            at = hits[-1].last if hit else at + 1
        branches = _other_branches(sentence, hits)
        hits = [hit for hit in hits if hit.first not in branches]
        known = {at for hit in hits for at in range(hit.first, hit.last)}
        known.update(at for at, word in enumerate(sentence.words) if word.key in self._city_words)
        return [x for x in hits if not is_part_of_more(sentence, x.first, x.last, x.found, known)]

    def _spelt_from(self, sentence: Sentence, first: int) -> Iterator[_Hit]:
        """Those to prefer come first."""
        words = sentence.words
        for index in self._indexes:
            for last, found in spelt_from(words, first, index):
                whole = meant.is_one_name(words[first:last], names_of(found))
                if whole and meant.is_written_as(sentence, first, last, found):
                    yield _Hit(first, last, found)
        known = list(spelt_from(words, first, self._known))
        for last in {last for last, place in known if place.proves}:
            places = [place for end, place in known if end == last]
            whole = meant.is_one_name(words[first:last], [place.name for place in places])
            if whole and self._is_not_ours(sentence, first, last):
                # Many a restaurant is called the Taj Mahal.
                eatery = sentence.follows_a_meal(first)
                yield _Hit(first, last, None, None if eatery else proven_city(places, self._cities))

    def _is_not_ours(self, sentence: Sentence, first: int, last: int) -> bool:
        """Whether it is written as a name, and is none of this city's."""
        words = sentence.words[first:last]
        loosely = sentence.is_caseless and len(words) > 1 and not sentence.is_indefinite(first)
        written = has_proper(words) or (words[0].capital and words[-1].capital) or loosely
        text = sentence.text(first, last)
        return written and not any(index.named(text) for index in self._indexes)

    def _with_kinds(self, sentence: Sentence, hit: _Hit, floor: int) -> _Hit:
        """With the "Temple" of "Tenryu-ji Temple", or the "Museo" of "Museo MAXXI"."""
        words, first, last = sentence.words, hit.first, hit.last
        if sentence.runs_on(last) and words[last].role == "kind" and not words[last - 1].possessive:
            hit = self._with_last_word(sentence, hit)
        led = first > floor and sentence.runs_on(first) and words[first - 1].capital
        if led and hit.found and words[first - 1].kind:
            found = self._named(sentence.text(first - 1, hit.last))
            return _Hit(first - 1, hit.last, found) if found else hit
        return hit

    def _with_last_word(self, sentence: Sentence, hit: _Hit) -> _Hit:
        kind, longer = sentence.words[hit.last].kind, replace(hit, last=hit.last + 1)
        if hit.found is None:
            return hit if kind in NAMESAKES else longer
        found = self._named(sentence.text(hit.first, longer.last))
        if found is None and kind == "eatery":
            # The guide may have the place's café under its English name.
            found = self._named(f"{hit.found.name} {sentence.words[hit.last].text}")
        if found is None and kind == "district":
            # "The Louvre area" is no visit to the Louvre.
            at = hit.found
            found = Landmark(name=at.name, kind="district", lat=at.lat, lon=at.lon)
        return replace(longer, found=found) if found else hit

    def _named(self, text: str) -> Place | Landmark | None:
        found = next(filter(None, (index.named(text) for index in self._indexes)), None)
        return None if found is None or meant.is_only_its_grounds(text, found) else found

    def _other_names(self, sentence: Sentence, floor: int, ceiling: int) -> list[_Hit]:
        """Those between two known names."""
        hits: list[_Hit] = []
        for first, last in runs.runs_in(sentence, floor, ceiling):
            # Ordinary words that run into a known name only describe it.
            touches = any(at in (floor, ceiling) and sentence.runs_on(at) for at in (first, last))
            if touches and not has_proper(sentence.words[first:last]):
                continue
            if hit := self._read(sentence, first, last):
                while hits and hits[-1].last > hit.first:
                    hit = replace(hit, first=min(hit.first, hits.pop().first))
                hits.append(hit)
        return hits

    def _read(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        """Words that are no known name in full."""
        start = runs.without_verb(sentence, first, last)
        for each in dict.fromkeys([first, start]):
            if hit := self._city(sentence, each, last) or self._shortened(sentence, each, last):
                return hit
            if is_famous(sentence, each, last):
                return _Hit(each, last)
        country = areas_named(name_key(sentence.text(start, last)))
        if country or not is_a_name(sentence, start, last):
            return None
        sure = shows_a_place(sentence.words[start:last])
        proper = [at for at in range(start, last) if sentence.words[at].role == "proper"]
        if not sure and len(proper) == 1 and sentence.words[proper[0]].key in self._city_words:
            return self._city(sentence, proper[0], proper[0] + 1)  # As in "Ancient Rome".
        return _Hit(start, last, sure=sure)

    def _city(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        words, before = sentence.words[first:last], sentence.before(first)
        if len(words) > MAX_CITY_WORDS or (before == "at" and sentence.follows_a_meal(first)):
            return None
        # After "day trip to", even Lens is a town.
        is_the_goal = before == "to" and sentence.before(first - 1) in ("trip", "excursion")
        led = before in ("to", "in", "from")
        ordinary = not (has_proper(words) or (is_the_goal and words[0].capital))
        if ordinary:
            heads = bool(sentence.line.heading) and not sentence.runs_on(last)
            written = words[0].capital and (led or heads or sentence.is_marked(first))
        else:
            written = words[0].capital or led or sentence.is_caseless
        name = " ".join(word.key for word in words)
        written = written and any(word.letters for word in words)  # "La" is no Los Angeles.
        city = self._city_called(name, ordinary=ordinary) if written else None
        return _Hit(first, last, city=city) if city else None

    def _shortened(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        """By part of a name, or a misspelt one."""
        words = sentence.words[first:last]
        if len(words) > MAX_WORDS or not (has_proper(words) or shows_a_place(words)):
            return None
        found = self._guess(sentence.text(first, last))
        if isinstance(found, Place):
            if is_only_a_theme(sentence, first, last, found):
                return _Hit(first, last, is_a_namesake=True)
            # "International Manga Museum" lacks only the city's name.
            is_whole = (
                len(words) > 2
                and words[0].capital
                and self._named(sentence.text(first, last)) is found
            )
            trusted = is_whole or is_short_for(sentence, first, last, found, self._city_words)
        else:
            trusted = has_proper(words) or (len(words) > 1 and words[-1].capital)
        return _Hit(first, last, found) if found and trusted else None

    def _in_guides(self, text: str) -> Place | Landmark | None:
        for guide in self._guides if is_latin(text) else ():
            # A district's whole name is likelier than half of a sight's.
            landmark = None if guide.place_names.named(text) else guide.landmark_names.named(text)
            if found := landmark or guide.find(text):
                return None if meant.is_only_its_grounds(text, found) else found
        return None


def _with_article(sentence: Sentence, hit: _Hit, floor: int) -> _Hit:
    """With the "La" of "La Boqueria", unless that joins it to more."""
    at = hit.first - 1
    if at < floor or not sentence.runs_on(hit.first):
        return hit
    article, text = sentence.words[at], sentence.text(at, hit.last)
    if article.role != "joint" or article.letters:
        return hit
    joins = sentence.runs_on(at) and sentence.words[at - 1].role != "beside"
    own = hit.found and place_key(text) in map(place_key, names_of(hit.found))
    return replace(hit, first=at) if (article.capital or own) and not joins else hit


def _other_branches(sentence: Sentence, hits: Sequence[_Hit]) -> set[int]:
    """Where the halves of "Dishoom Shoreditch" start, which is not the Dishoom in the guide."""
    return {
        half.first
        for one, other in pairwise(hits)
        if one.found and one.found.kind == "eatery" and other.found and other.found.kind != "eatery"
        if all(map(sentence.runs_on, range(one.last, other.first + 1)))
        if all(word.role == "joint" for word in sentence.words[one.last : other.first])
        if not is_called(other.found, getattr(one.found, "district", None) or "")
        for half in (one, other)
    }


def _name(sentence: Sentence, hit: _Hit) -> Name:
    start, end = sentence.words[hit.first].start, sentence.words[hit.last - 1].end
    return Name(
        start=start,
        end=end,
        words=sentence.line.text[start:end],
        found=hit.found,
        elsewhere=hit.elsewhere,
        city=hit.city,
        sure=hit.sure,
    )

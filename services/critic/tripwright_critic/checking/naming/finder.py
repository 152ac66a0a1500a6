"""Finds every name in a line: the guides' places, those of other cities, and any others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from tripwright.contracts.places import Destination, Landmark, Place
from tripwright.guide.store.city_guide import Guide, names_of
from tripwright.guide.store.gazetteer import areas_named
from tripwright.guide.store.known_names import KnownNames
from tripwright.text.name_index import NameIndex
from tripwright.text.names import is_latin, name_key, name_words
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming import meant, runs
from tripwright_critic.checking.naming.elsewhere import city_called, known_index, proven_city
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.naming.scanning import spelt_from
from tripwright_critic.checking.naming.sentence import Sentence, has_proper, shows_a_place


@dataclass(frozen=True)
class _Hit:
    """Counted in words, where a `Name` is counted in characters."""

    first: int
    last: int
    found: Place | Landmark | None = None
    elsewhere: Destination | None = None
    city: Destination | None = None
    sure: bool = True


class NameFinder:
    def __init__(self, guides: Sequence[Guide], known: KnownNames) -> None:
        """The first guide is of the day's city. On a day trip, a second is of the base."""
        self._guides = guides
        self._cities = [guide.city for guide in guides]
        self._city_words = {word for city in self._cities for word in name_words(city.name)}
        self._known = known_index(known)
        self._indexes: list[NameIndex[Place] | NameIndex[Landmark]] = [
            index for guide in guides for index in (guide.place_names, guide.landmark_names)
        ]
        self._guess = cache(self._in_guides)
        self._city_called = cache(lambda name: city_called(name, self._cities[0]))

    def names_in(self, line: Line) -> list[Name]:
        """In order, and with none overlapping."""
        sentence = Sentence(line)
        hits: list[_Hit] = []
        for hit in self._whole_names(sentence):
            hits += self._other_names(sentence, hits[-1].last if hits else 0, hit.first, upto=hit)
            hits.append(hit)
        hits += self._other_names(sentence, hits[-1].last if hits else 0, len(sentence.words))
        return [_name(sentence, hit) for hit in hits]

    def _whole_names(self, sentence: Sentence) -> list[_Hit]:
        """Known names in full, less those that are only part of a longer name."""
        hits, at = [], 0
        while at < len(sentence.words):
            if hit := max(self._spelt_from(sentence, at), key=lambda x: x.last, default=None):
                hits.append(self._widened(sentence, hit, hits[-1].last if hits else 0))
            at = hits[-1].last if hit else at + 1
        known = {at for hit in hits for at in range(hit.first, hit.last)}
        known.update(at for at, word in enumerate(sentence.words) if word.key in self._city_words)
        return [
            hit
            for hit in hits
            if not meant.is_part_of_more(
                sentence, hit.first, hit.last, known, area=_is_area(hit.found)
            )
        ]

    def _spelt_from(self, sentence: Sentence, first: int) -> Iterator[_Hit]:
        words = sentence.words
        if not words[first].letters:
            return
        for index in self._indexes:
            found: Place | Landmark
            for last, found in spelt_from(words, first, index):
                if meant.is_one_name(words[first:last], names_of(found)) and meant.is_written_as(
                    sentence, first, last, found
                ):
                    yield _Hit(first, last, found)
        for last in dict(spelt_from(words, first, self._known)):
            if hit := self._of_another_city(sentence, first, last):
                yield hit

    def _of_another_city(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        words, text = sentence.words[first:last], sentence.text(first, last)
        letters = "".join(word.letters for word in words)
        places = self._known.spelt(letters) or self._known.spelt(letters[:-1])
        written = (
            has_proper(words)
            or (words[0].capital and words[-1].capital)
            or (len(words) > 1 and sentence.is_caseless and not sentence.is_indefinite(first))
        )
        if not (written and any(place.proves for place in places)) or not meant.is_one_name(
            words, [place.name for place in places]
        ):
            return None
        if self._guess(text):
            return None
        # Many a restaurant is called the Taj Mahal.
        proof = None if sentence.follows_a_meal(first) else proven_city(places, self._cities)
        return _Hit(first, last, elsewhere=proof)

    def _widened(self, sentence: Sentence, hit: _Hit, floor: int) -> _Hit:
        """With the "Temple" of "Tenryu-ji Temple", and the "La" of "La Boqueria"."""
        words = sentence.words
        first, last = hit.first, hit.last
        if sentence.runs_on(last) and words[last].role == "kind" and not words[last - 1].possessive:
            hit = self._with_kind(sentence, hit, first, last + 1, last)
        if (
            first > floor
            and not words[first].gap
            and words[first - 1].role == "kind"
            and words[first - 1].capital
        ):
            hit = self._with_kind(sentence, hit, first - 1, hit.last, first - 1)
        article = words[hit.first - 1] if hit.first > floor and not words[hit.first].gap else None
        if (
            article
            and article.role == "joint"
            and not article.letters
            and (article.capital or sentence.is_caseless)
        ):
            led = (
                hit.first - 1 > floor and not article.gap and words[hit.first - 2].role != "beside"
            )
            return hit if led else replace(hit, first=hit.first - 1)
        return hit

    def _with_kind(self, sentence: Sentence, hit: _Hit, first: int, last: int, kind: int) -> _Hit:
        said = runs.kind_of(sentence.words[kind])
        if hit.found is None:
            fits = kind == hit.last and said not in runs.NAMESAKES
            return replace(hit, last=last) if fits else hit
        text = sentence.text(first, last)
        found = next(filter(None, (index.named(text) for index in self._indexes)), None)
        if found is None and said == "district":
            # "The Louvre area" is no visit to the Louvre.
            at = hit.found
            found = Landmark(name=at.name, kind="district", lat=at.lat, lon=at.lon)
        return _Hit(first, last, found) if found else hit

    def _other_names(
        self, sentence: Sentence, floor: int, ceiling: int, upto: _Hit | None = None
    ) -> Iterator[_Hit]:
        for first, last in runs.runs_in(sentence, floor, ceiling):
            # What runs straight into a known name only describes it.
            describes = upto and last == ceiling and sentence.runs_on(last)
            trails = first == floor > 0 and sentence.runs_on(first)
            if (describes or trails) and not has_proper(sentence.words[first:last]):
                continue
            start = runs.lower_case_start(sentence, first, floor)
            if hit := self._read(sentence, start, last):
                yield hit

    def _read(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        """Words that are no known name in full."""
        start = runs.without_verb(sentence, first, last)
        for each in dict.fromkeys([first, start]):
            if hit := self._city(sentence, each, last) or self._shortened(sentence, each, last):
                return hit
        words = sentence.words[start:last]
        if areas_named(name_key(sentence.text(start, last))) or not runs.is_a_name(
            sentence, start, last
        ):
            return None
        if (
            not shows_a_place(words)
            and all(w.role != "proper" or w.key in self._city_words for w in words)
            and has_proper(words)
        ):
            at = next(at for at in range(start, last) if sentence.words[at].role == "proper")
            return self._city(sentence, at, at + 1)  # As in "Classic Rome Highlights".
        return _Hit(start, last, sure=shows_a_place(words))

    def _city(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        words = sentence.words[first:last]
        led = sentence.before(first) in ("to", "in", "from")
        if len(words) > 4 or not (
            has_proper(words)
            or (
                words[0].capital
                and (
                    led
                    or sentence.is_marked(first)
                    or (sentence.line.heading and sentence.stands_alone(first, last))
                )
            )
        ):
            return None
        city = self._city_called(" ".join(word.key for word in words))
        if city is None or sentence.follows_a_meal(first) and sentence.before(first) == "at":
            return None
        return (
            _Hit(first, last, city=city)
            if words[0].capital or led or sentence.is_caseless
            else None
        )

    def _shortened(self, sentence: Sentence, first: int, last: int) -> _Hit | None:
        words = sentence.words[first:last]
        if len(words) > runs.MAX_NAME_WORDS or not (
            has_proper(words) or (len(words) > 1 and shows_a_place(words))
        ):
            return None
        found = self._guess(sentence.text(first, last))
        if isinstance(found, Place) and not meant.is_short_for(sentence, first, last, found):
            return None
        if isinstance(found, Landmark) and not (has_proper(words) or words[-1].capital):
            return None
        return _Hit(first, last, found) if found else None

    def _in_guides(self, text: str) -> Place | Landmark | None:
        if not is_latin(text):
            return None
        for guide in self._guides:
            if (
                found := guide.place_names.named(text)
                and guide.find(text)
                or guide.landmark_names.named(text)
                or guide.find(text)
            ):
                return found
        return None


def _is_area(found: Place | Landmark | None) -> bool:
    return isinstance(found, Landmark) or bool(found and "neighbourhood" in found.categories)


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

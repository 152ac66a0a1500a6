"""Which place a model's quote names. Only the guide can say, whatever name the model offers."""

from dataclasses import replace

from tripwright.contracts.places import Landmark, Place
from tripwright.guide.store.city_guide import names_of
from tripwright.text.names import kinds_in, lexicon, name_words
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.with_model.quotes import Quote


def name_in(quote: Quote, finder: NameFinder) -> Name:
    """As the whole line shows it, so "Louvre" cannot be cut out of "Hôtel du Louvre"."""
    names = [each.name for each in quote.tokens if each.name]
    if names:
        return max(names, key=lambda name: (bool(name.found), not name.city, len(name.words)))
    unknown = Name(start=quote.start, end=quote.end, words=quote.words)
    return replace(unknown, found=place_called(quote.words, finder))


def place_called(words: str, finder: NameFinder) -> Place | Landmark | None:
    """What the words would be as an entry of their own, where they are all one name."""
    names = finder.names_in(Line(number=0, text=words, item=True, bold=((0, len(words)),)))
    whole = (each.found for each in names if name_words(each.words) == name_words(words))
    return next(whole, None)


def is_borne_out(words: str, place: Place | Landmark) -> bool:
    """Whether the guide says of the place all that sets the words apart, as with "Nero's house"."""
    known = lexicon()
    said = [*names_of(place), *([*place.topics, place.summary] if isinstance(place, Place) else [])]
    own = {_stem(word) for word in name_words(" ".join(said))}
    telling = {_stem(w) for w in name_words(words) if w not in known.weak and w not in known.kinds}
    kinds, its_kinds = kinds_in(words), kinds_in(" ".join(names_of(place)))
    fits = not (kinds and its_kinds) or not kinds.isdisjoint(its_kinds)
    return bool(telling) and telling <= own and fits


def _stem(word: str) -> str:
    return word.removesuffix("s")

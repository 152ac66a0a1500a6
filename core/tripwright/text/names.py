"""Names in a form that can be compared, whatever their case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from tripwright.data_files import load_toml
from tripwright.domain.categories import vocabulary

# Letters that Unicode does not split into a plain letter and an accent.
_LETTERS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "'": "", "’": "", "&": " and "}
)
_SIGNS = str.maketrans(dict.fromkeys("’‘`´ʻʼ", "'") | dict.fromkeys("™℠"))
_ELISION = re.compile("'(?![sS])")
_WORD = re.compile(r"[^\W_]+")
UNSPACED = "\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
"""Chinese characters and Japanese kana, for a pattern's brackets."""
_UNSPACED = re.compile(f"[{UNSPACED}]")
_SHORT_FORMS = {"saint": "st", "fort": "ft", "mount": "mt"}


def id_words(name: str) -> list[str]:
    """The words that an id is made of. Saved plans hold ids, so these must never change."""
    text = name.casefold().translate(_LETTERS)
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if unicodedata.category(each)[0] != "M")
    return _WORD.findall(text)


def _standard(text: str) -> str:
    """With one kind of apostrophe, and forms such as Ｔ and № as ordinary letters."""
    return unicodedata.normalize("NFKD", text.translate(_SIGNS)).translate(_SIGNS)


@lru_cache(maxsize=256)
def fold(text: str) -> str:
    """In lower case, without accents or punctuation: "Musée d'Orsay" is "musee dorsay"."""
    return " ".join(id_words(_standard(text)))


def plain_words(text: str) -> list[str]:
    """The folded words, with "d'Orsay" as two and "Paul's" as one."""
    return id_words(_ELISION.sub(" ", _standard(text)))


def singular(word: str) -> str:
    """A stem that a word shares with its plural. It need not be a word."""
    if len(word) < 4 or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and word not in ("movies", "veggies", "foodies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "xes", "coes", "noes")):
        return word[:-2]
    return word.removesuffix("s")


def name_key(name: str) -> str:
    """Folded, and the same for "Saint Ives" as for "St. Ives"."""
    return " ".join(_SHORT_FORMS.get(word, word) for word in fold(name).split())


def place_key(name: str) -> str:
    """The `name_key` without a leading "the"."""
    return name_key(name).removeprefix("the ")


def is_latin(text: str) -> bool:
    """Whether it is mostly in the Latin alphabet."""
    letters = [each for each in text if each.isalpha()]
    latin = sum(each < "\u0250" or "\u1e00" <= each <= "\u1eff" for each in letters)
    return latin > 0.8 * len(letters)


def is_unspaced(text: str) -> bool:
    """Whether it starts in a script that puts no spaces between words."""
    return _UNSPACED.match(text) is not None


def latin_first(names: Iterable[str | None]) -> list[str]:
    """Each name once, with those that a reader of English can say before the rest."""
    return sorted(dict.fromkeys(filter(None, names)), key=lambda name: not is_latin(name))


class Lexicon:
    """The words that names are built from. `data/names.toml` describes each list."""

    def __init__(self) -> None:
        table = load_toml("tripwright.text", "names")
        categories = [word for each in vocabulary().values() for word in each.words]
        kinds: dict[str, dict[str, list[str]]] = table["kinds"]
        self.fillers = frozenset[str](table["fillers"])
        self.weak = frozenset[str]([*table["weak"], *categories])
        self.telling = frozenset[str](table["telling"])
        self.asides = frozenset[str](table["asides"])
        self.spellings = {word: key for key, each in table["spellings"].items() for word in each}
        self.kinds = {word: key for key, kind in kinds.items() for word in kind["words"]}
        self.fits = {key: frozenset(kind["fits"]) for key, kind in kinds.items()}


lexicon = cache(Lexicon)


def name_words(name: str) -> list[str]:
    """Its words in one spelling, without those such as "the" and "de"."""
    known = lexicon()
    words = [known.spellings.get(word, word) for word in plain_words(name)]
    return [word for word in words if word not in known.fillers]


def is_same_name(one: str, other: str) -> bool:
    """Whether one is the other, or short for it: "Borghese" for "the Borghese Gallery"."""
    first, second = set(name_words(one)), set(name_words(other))
    return bool(first and second) and (first <= second or second <= first)


def kinds_in(name: str) -> set[str]:
    """What it says the place is: "Musée Rodin" is a "museum"."""
    kinds = lexicon().kinds
    return {kinds[word] for word in plain_words(name) if word in kinds}

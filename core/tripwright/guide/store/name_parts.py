"""Taking a name apart into the words that identify a place and those that say what it is."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tripwright.domain.categories import vocabulary

# Letters that are not a plain letter and an accent, and apostrophes as people type them.
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ı": "i", "ł": "l", "đ": "d", "’": "'", "`": "'", "´": "'"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    fillers: frozenset[str]
    weak: frozenset[str]
    telling: frozenset[str]
    asides: frozenset[str]
    links: re.Pattern[str]
    spellings: dict[str, str]
    usual: dict[str, str]
    kinds: dict[str, str]
    fits: dict[str, frozenset[str]]


@cache
def lexicon() -> Lexicon:
    table = tomllib.loads((files("tripwright.guide") / "data" / "names.toml").read_text("utf-8"))
    categories = [word for each in vocabulary().values() for word in each.words]
    return Lexicon(
        fillers=frozenset(table["fillers"]),
        weak=frozenset([*table["weak"], *categories]),
        telling=frozenset(table["telling"]),
        asides=frozenset(table["asides"]),
        links=re.compile(rf"[,()]|\b(?:{'|'.join(table['links'])}) ", re.IGNORECASE),
        spellings={word: key for key, each in table["spellings"].items() for word in each},
        usual={phrase: key for key, each in table["usual"].items() for phrase in each},
        kinds={word: key for key, kind in table["kinds"].items() for word in kind["words"]},
        fits={key: frozenset(kind["fits"]) for key, kind in table["kinds"].items()},
    )


def plain_words(text: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)))
    return _WORD.findall(plain.replace("'s", "s"))


def name_words(text: str) -> list[str]:
    known = lexicon()
    words = [known.spellings.get(word, word) for word in plain_words(text)]
    return [word for word in words if word not in known.fillers]


@dataclass(frozen=True, slots=True)
class Name:
    """In Kyoto, the Kyoto Railway Museum has the core "railway" and the kind "museum"."""

    whole: str
    core: tuple[str, ...]
    kinds: frozenset[str]

    @classmethod
    def of(cls, words: list[str], city: frozenset[str]) -> "Name":
        kinds = lexicon().kinds
        return cls(
            whole="".join(words),
            core=tuple(word for word in words if word not in kinds and word not in city),
            kinds=frozenset(kinds[word] for word in words if word in kinds),
        )

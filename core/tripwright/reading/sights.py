"""The names in the starter guide, so that "tower of london" is one name however it is typed."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from tripwright.guide.store.city_index import name_key
from tripwright.reading.naming import Named
from tripwright.reading.passage import Passage

# Picking out these lines takes a fiftieth of the time that parsing the guides does.
_NAME_LINE = re.compile(r'^(?:name|local_name|aliases) = (".*|\[[^\]]*)', re.MULTILINE)
_AWKWARD = re.compile(r"[^\W\d].*(?:[,.!(\d]|' )|\d.*[^\W\d]")
_QUOTED = re.compile(r'"([^"]+)"')


def _listed() -> Iterator[tuple[str, str]]:
    """Each name, with its city."""
    for city in (files("tripwright.guide") / "starter").iterdir():
        for part in city.iterdir() if city.is_dir() else []:
            for line in _NAME_LINE.findall(part.read_text("utf-8")):
                yield from ((name, city.name) for name in _QUOTED.findall(line))


@cache
def known_names() -> dict[str, list[str]]:
    """The cities that have a place of each name, by its key."""
    names: dict[str, list[str]] = {}
    for name, city in _listed():
        key = name_key(name.replace("&", "and")).removeprefix("the ")
        if key and key != city and city not in names.setdefault(key, []):
            names[key].append(city)
    return names


@cache
def _awkward_names() -> list[tuple[str, str]]:
    awkward = {(Passage(name).plain, city) for name, city in _listed() if _AWKWARD.search(name)}
    return sorted(awkward, key=lambda each: (-len(each[0]), each))


def claim_awkward_names(passage: Passage) -> None:
    """Names such as "Platform 9 3/4", which the other readers would take apart."""
    for name, city in _awkward_names():
        if name in passage.free:
            for found in passage.find(rf"(?<!\w){re.escape(name)}(?!\w)"):
                passage.claim(*found.span(), "name", Named([city]))


@cache
def words_of_names() -> frozenset[str]:
    return frozenset(word for name in known_names() for word in name.split())

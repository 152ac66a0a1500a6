"""The vocabulary of timetables."""

import datetime as dt
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from tripwright.contracts.places import Meal
from tripwright.contracts.travel import Mode
from tripwright.domain.categories import vocabulary
from tripwright.domain.clock import to_minutes
from tripwright.guide.store.name_parts import plain_words


@dataclass(frozen=True)
class Period:
    earliest: int
    usual: int
    latest: int


@dataclass(frozen=True, kw_only=True)
class Words:
    fillers: frozenset[str]
    joints: frozenset[str]
    common: frozenset[str]
    """Every word that cannot by itself name a place."""
    whereabouts: frozenset[str]
    journeys: frozenset[str]
    transfers: frozenset[str]
    measures: frozenset[str]
    asides: frozenset[str]
    prices: frozenset[str]
    parts: frozenset[str]
    modes: dict[str, Mode]
    periods: dict[str, Period]
    meals: dict[str, Meal]
    columns: dict[str, str]


@cache
def words() -> Words:
    table = tomllib.loads((files(__package__) / "data" / "words.toml").read_text("utf-8"))

    def listed(key: str) -> frozenset[str]:
        return frozenset(table[key].split())

    def meanings(key: str) -> dict[str, Any]:
        return {word: meaning for meaning, each in table[key].items() for word in each.split()}

    kinds = plain_words(" ".join(word for each in vocabulary().values() for word in each.words))
    everyday = [*kinds, *(f"{kind}s" for kind in kinds), *meanings("modes")]
    lists = ("fillers", "joints", "everyday", "journeys", "transfers", "measures")
    return Words(
        fillers=listed("fillers"),
        joints=listed("joints"),
        common=frozenset(everyday).union(*map(listed, lists)),
        whereabouts=listed("whereabouts"),
        journeys=listed("journeys") | listed("transfers"),
        transfers=listed("transfers"),
        measures=listed("measures"),
        asides=listed("asides"),
        prices=listed("prices"),
        parts=listed("parts"),
        modes=meanings("modes"),
        periods={
            name: Period(*(to_minutes(dt.time.fromisoformat(clock)) for clock in clocks))
            for name, clocks in table["periods"].items()
        },
        meals=meanings("meals"),
        columns=meanings("columns"),
    )

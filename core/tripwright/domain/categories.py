"""The vocabulary of sights and food."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from tripwright.data_files import load_toml


@dataclass(frozen=True, kw_only=True)
class Category:
    id: str
    kind: Literal["sight", "eatery"]
    label: str
    words: list[str]
    hours: str
    usd: int
    minutes: int
    indoor: bool = False
    within: list[str] = field(default_factory=list)


@cache
def vocabulary() -> dict[str, Category]:
    def read(name: str, kind: Literal["sight", "eatery"]) -> dict[str, Category]:
        table = load_toml("tripwright.domain", name)
        return {key: Category(id=key, kind=kind, **entry) for key, entry in table.items()}

    return read("sights", "sight") | read("food", "eatery")


def categories_of(kind: Literal["sight", "eatery"]) -> list[str]:
    return [each.id for each in vocabulary().values() if each.kind == kind]


@cache
def lineage(category: str) -> tuple[str, ...]:
    """The category, and every wider one that it is within."""
    parents = vocabulary()[category].within if category in vocabulary() else []
    return (category, *(ancestor for parent in parents for ancestor in lineage(parent)))


def with_parents(categories: Iterable[str]) -> list[str]:
    """The categories in their order, followed by every wider one that they are within."""
    own = list(categories)
    return list(dict.fromkeys([*own, *(wider for each in own for wider in lineage(each))]))


def label(category: str) -> str:
    known = vocabulary().get(category)
    return known.label if known else category.replace("_", " ")

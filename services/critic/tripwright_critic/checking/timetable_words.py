"""The vocabulary of timetables. Its data file says what each list is for."""

from typing import Any

from tripwright.contracts.places import Meal
from tripwright.contracts.travel import Mode
from tripwright.data_files import load_toml
from tripwright.domain.categories import vocabulary
from tripwright.text.names import plain_words

_TABLE = load_toml("tripwright_critic.checking", "timetable_words")


def _listed(key: str) -> frozenset[str]:
    return frozenset(_TABLE[key].split())


def _meanings(key: str) -> dict[str, Any]:
    return {word: meaning for meaning, each in _TABLE[key].items() for word in each.split()}


FILLERS = _listed("fillers")
JOINTS = _listed("joints")
WHEREABOUTS = _listed("whereabouts")
TRANSFERS = _listed("transfers")
JOURNEYS = _listed("journeys") | TRANSFERS
MEASURES = _listed("measures")
ASIDES = _listed("asides")
PRICES = _listed("prices")
PARTS = _listed("parts")
MODES: dict[str, Mode] = _meanings("modes")
MEALS: dict[str, Meal] = _meanings("meals")
COLUMNS: dict[str, str] = _meanings("columns")

_KINDS = plain_words(" ".join(word for each in vocabulary().values() for word in each.words))
COMMON = _listed("everyday").union(
    FILLERS, JOINTS, JOURNEYS, MEASURES, MODES, _KINDS, (f"{kind}s" for kind in _KINDS)
)
"""Every word that cannot by itself name a place."""

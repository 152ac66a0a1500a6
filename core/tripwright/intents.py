"""What a message in plain words is about. Each agent chooses among its own intents here."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from tripwright.data_files import load_toml

# A message shows what it is about early, and this bounds the patterns' work.
READ_CHARACTERS = 3000
# An itinerary may spend longer than that on flights and hotels before its first day.
TIMETABLE_CHARACTERS = 20_000
_CLAUSE_END = re.compile(r"\n|(?<=[^\W\d]{3}[.!?]) |→")
_BULLET = re.compile(r"^[^\w\n]{0,8}(?:\d\. \W{0,4})?", re.MULTILINE)


@dataclass(frozen=True)
class Intent:
    name: str = ""
    """Empty where no rule fits."""
    plan_id: str = ""


def intent_of(text: str, among: Collection[str], facts: Collection[str] = ()) -> Intent:
    """By the first rule in `data/intents.toml` that fits. Only the caller knows `facts`."""
    longer = text.strip()[:TIMETABLE_CHARACTERS].replace("’", "'")
    text = longer[:READ_CHARACTERS]

    def holds(test: str) -> bool:
        if test == "@mostly_stops":
            return "\n" in longer and _is_mostly_stops(longer)
        if not test.startswith("@"):
            return _pattern(test).search(text) is not None
        return _FACTS[test](text) if test in _FACTS else test[1:] in facts

    for rule in _table()["rule"]:
        if rule["intent"] not in among or not all(map(holds, rule.get("all", []))):
            continue
        found = next(filter(holds, rule["any"]), None)
        if found and not any(map(holds, rule.get("unless", []))):
            named = _pattern(found).search(text)
            return Intent(rule["intent"], named.groupdict().get("id", "") if named else "")
    return Intent()


def request_beside_a_file(text: str) -> str:
    """The message without its opening "check this, please", which is no wish for the trip."""
    return _pattern("<hands_it_over>").sub("", text.strip().replace("’", "'"))


def _table() -> dict[str, Any]:
    return load_toml("tripwright", "intents")


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(expanded(source), re.IGNORECASE)


def expanded(source: str) -> str:
    """The pattern, with each `<name>` written out."""
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{_part(name[1])})", source)


def _part(name: str) -> str:
    if name != "currency":
        return expanded(_table()["parts"][name])
    from tripwright.text.currencies import currency_pattern

    return currency_pattern()


def _times(text: str) -> int:
    from tripwright.text.clocks import count_clocks

    return count_clocks(text)


def _is_a_timetable(text: str) -> bool:
    from tripwright.text.clocks import find_clocks

    clocks = (found for line in _BULLET.sub("", text).split("\n") for found in find_clocks(line))
    return sum(found.start == 0 and found.form in ("sure", "likely") for found in clocks) > 2


def _is_mostly_stops(text: str) -> bool:
    """An itinerary says when to be where. A request may too, but says more of its writer."""
    clauses = [each.strip() for each in _CLAUSE_END.split(text) if any(map(str.isalnum, each))]
    timed = list(filter(_is_timed, clauses))
    placed = _having(r"<a_name>|<a_label>\W*$", timed)
    wishes = len(_having("<of_a_request>", clauses))
    if len(placed) >= 3 or len(timed) >= 6:
        return len(timed) > 2 * wishes
    # Beneath its title and header, a short one has nothing but rows.
    rows = _having("<a_row>", placed)
    names = len(_pattern("<a_name>").findall("\n".join(rows)))
    return not wishes and names > 1 and len(rows) >= max(len(timed), len(clauses) - 2)


def _is_timed(clause: str) -> bool:
    has_time = _times(clause) > 0 or _pattern("<a_moment>").search(clause) is not None
    return has_time and not _pattern("<of_a_request>|<a_day_edge>").search(clause)


def _having(pattern: str, clauses: list[str]) -> list[str]:
    return list(filter(_pattern(pattern).search, clauses))


_FACTS: dict[str, Callable[[str], bool]] = {
    "@a_time": lambda text: _times(text) > 0,
    "@several_times": lambda text: _times(text) > 1,
    "@three_timed_lines": lambda text: text.count("\n") > 1 and _is_a_timetable(text),
}

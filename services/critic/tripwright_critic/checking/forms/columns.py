"""What each column of a table is for, by its heading and by its cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tripwright.text.clocks import PARTS_OF_DAY
from tripwright.text.currencies import currencies_meant, patterns_for
from tripwright.text.names import plain_words
from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.memo import once_a_check

LONGEST_HEADING = 6
# Enough of a column's cells to tell what it holds.
SAMPLE = 30
DOING = frozenset(["what", "place", "period", "date"])
"""The roles of the columns that may say what is done."""
_SAY_ANYTHING = ("what", "place")
_MAY_SAY_WHAT = ("destination", "", "remark", "kind", "area")


@dataclass(frozen=True)
class Column:
    heading: str
    role: str
    """A key of `columns` in the data file, "period" or "date" in a grid, or "index"."""
    position: int = 0

    def says(self, listed: frozenset[str]) -> bool:
        return not listed.isdisjoint(heading_words(self.heading))

    @property
    def currency(self) -> str:
        found = re.search(patterns_for(self.heading)[1], self.heading.replace("_", " "))
        mark = found[0] if found and currencies_meant(found[0]) else ""
        return mark.upper() if mark.upper() in currencies_meant(mark) else mark


Cell = tuple[Column, str]


def heading_words(heading: str) -> list[str]:
    return plain_words(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).replace("p.p", "pp"))


@once_a_check
def heading_role(heading: str) -> str:
    """Nothing for one that is not known, or is no heading."""
    said = heading_words(heading)
    if cells.is_day(heading):
        return "date"
    if cells.is_period(heading) or cells.is_time(heading, surely=True):
        return "period"
    if len(said) > LONGEST_HEADING or cells.is_money(heading):
        return ""
    # What is in brackets is a unit, unless it is all that there is to go by.
    for part in (heading_words(heading.partition("(")[0]), said):
        phrase = f" {' '.join(part)} "
        if role := next((role for key, role in words.COLUMNS.items() if f" {key} " in phrase), ""):
            return role
    if Column(heading, "").currency:
        return "cost"
    return words.DOUBTFUL.get(" ".join(said), "")


def read_columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Column]:
    full = [row for row in rows if sum(map(bool, row)) > 1]
    held = [
        [cell for row in full for cell in row[at : at + 1] if cell][:SAMPLE]
        for at in range(len(headings))
    ]
    roles = list(map(_role, headings, held))
    if "start" not in roles and (at := _only_times(headings, roles, held)) is not None:
        roles[at] = "start"
    if roles.count("period") == 1 and {"what", "place"} & set(roles):
        roles[roles.index("period")] = "other"
    if (at := _says_what(roles, held)) is not None:
        roles[at] = "what"
    return [Column(*each) for each in zip(headings, roles, range(len(roles)), strict=True)]


def _says_what(roles: list[str], held: list[list[str]]) -> int | None:
    """The column that says what is done, in a timetable where no heading does."""
    if not DOING.isdisjoint(roles) or not _is_a_timetable(roles):
        return None
    spare = (at for role in _MAY_SAY_WHAT for at in range(len(roles)) if roles[at] == role)
    return next((at for at in spare if not all(map(cells.is_number, held[at]))), None)


def _only_times(headings: Sequence[str], roles: list[str], held: list[list[str]]) -> int | None:
    """A column of clock times under a heading such as "Hours", in a table with no other."""
    # Beside "Booked", "Hours" are the place's own.
    for at, heading in sorted(enumerate(headings), key=lambda e: "hours" in heading_words(e[1])):
        timed = sum(cells.is_time(cell, surely=True) for cell in held[at]) * 2 > len(held[at])
        if timed and roles[at] in ("other", "") and not Column(heading, "").says(words.OPENING):
            return at
    return None


def _is_a_timetable(roles: list[str]) -> bool:
    """Or a budget, though no heading says what is done. A table of hotels opens with them."""
    bookings = roles[:1] in (["lodging"], ["origin"]) or "flight" in roles
    return not bookings and bool({"day", "start", "cost"} & set(roles))


def _role(heading: str, held: list[str]) -> str:
    def mostly(*tests: Callable[[str], bool]) -> bool:
        return sum(any(test(cell) for test in tests) for cell in held) * 2 > len(held)

    role = heading_role(heading)
    doubtful = " ".join(heading_words(heading)) in words.DOUBTFUL
    if role in ("", "what", "place") and held[:2] and mostly(str.isdigit) and held[0] in "01":
        return "index"
    if role == "day" and held and not any(map(_may_be_a_day, held)):
        return ""
    # "Visit" or "Plan" may say when, or for how long.
    if role in _SAY_ANYTHING and mostly(_is_only_a_length, _says_only_when):
        role = ""
    if role and not doubtful:
        lasts = role in ("start", "lodging") and mostly(_is_only_a_length)
        lasts |= role == "lodging" and bool(re.search(r"\((?:min|h)", heading, re.IGNORECASE))
        return "length" if lasts else role
    for test, fits in _BY_CELLS:
        if mostly(test) and (found := fits.get(role, fits.get("", ""))):
            return found
    # "From" and "To" may hold places.
    return {"start": "origin", "end": "destination"}.get(role, "")


def _says_only_when(cell: str) -> bool:
    return cells.is_time(cell) or (cells.is_period(cell) and cell.lower() in PARTS_OF_DAY)


def _may_be_a_day(cell: str) -> bool:
    return cells.is_day(cell) or cell[0].isdigit() or cells.is_day(cell.split()[-1])


def _is_only_a_length(cell: str) -> bool:
    """ "14h" is a time, and "2h" is not."""
    return cells.is_length(cell) and not re.match(r"(?:0\d|[6-9]|\d\d) ?h(?![ro])", cell)


# For each kind of cell, the role that a doubtful heading's column then has. "" is any other.
_BY_CELLS: list[tuple[Callable[[str], bool], dict[str, str]]] = [
    (cells.is_day, {"": "day"}),
    (_is_only_a_length, {"": "length"}),
    (lambda cell: cells.is_time(cell, surely=True), {"": "start", "end": "end", "length": "other"}),
    (cells.is_period, {"": "start"}),
    (cells.is_money, {"": "cost"}),
    (cells.is_number, {role: role for role in ("start", "end", "cost", "length")}),
    (cells.is_time, {"": "start", "end": "end"}),
]


def guessed_columns(row: Sequence[str]) -> list[Column]:
    """For a row with no header, such as "09:00;10:00;Kinkaku-ji;500"."""
    roles: list[str] = []
    for cell in row:
        named = "what" in roles or (bool(roles) and row[0].lower() in words.MEALS)
        roles.append(_guessed_role(cell, roles, named=named) if cell else "")
    return [Column("", role) for role in roles]


def _guessed_role(cell: str, before: Sequence[str], *, named: bool) -> str:
    """`named` is whether an earlier cell has said what is done."""
    if cells.is_time(cell, surely=named):
        return "end" if "start" in before else "start"
    if cells.is_period(cell):
        return "start"
    if not named and cells.is_day(cell):
        return "day"
    if not before and cell.isdigit():
        return "index"
    if named and (cells.is_number(cell) or cells.is_money(cell)):
        return "cost"
    return "length" if cells.is_length(cell) else "what"

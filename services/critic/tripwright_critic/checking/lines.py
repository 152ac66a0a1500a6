"""Markdown, tables and spreadsheet rows, turned into plain lines."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from tripwright.text.clocks import PARTS_OF_DAY
from tripwright.text.currencies import sign_pattern
from tripwright.text.names import plain_words
from tripwright.text.tables import DELIMITERS, is_rule, split_row
from tripwright_critic.checking import timetable_words as words

# Stands for the city's currency, which is not known yet.
LOCAL_MONEY = "¤"
BARE_NUMBER = r"\d[\d.,]*(?:[Ee][+-]\d\d?)?"

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_NOISE = re.compile(r"https?://\S+|</?\w+ ?/?>|\d\ufe0f?\u20e3|[*_`\\]|\[[ xX]\]")
_BULLET = re.compile(r"^(?:[\s>•·◦‣+]|-(?!>)|\d{1,2}[.)](?=\s))*")
_PLAIN = str.maketrans(dict.fromkeys("–—‒−‑〜", "-") | dict.fromkeys("→➡➔⇒", " -> ") | {"’": "'"})


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    heading: bool = False
    """It was set as one, with `#` or in bold alone."""


def plain_lines(text: str) -> Iterator[Line]:
    table: _Table | None = None
    for number, raw in enumerate(text.splitlines(), 1):
        raw = unicodedata.normalize("NFKC", html.unescape(raw)).translate(_PLAIN).strip(" ")
        if is_rule(raw):
            continue
        if header := _Table.headed_by(raw):
            table = header
        elif table and (cells := table.cells(raw)):
            yield from (Line(number, each) for each in table.read(cells))
        elif clean := _clean(raw.replace("\t", " | ")).strip("|, "):
            bold = raw.startswith("**") and raw.rstrip(":").endswith("**") and raw.count("**") == 2
            yield Line(number, clean, raw.startswith("#") or bold)


def _clean(text: str) -> str:
    text = _NOISE.sub(" ", _LINK.sub(r"\1", text.lstrip("# ")).replace("**", "").replace("\\", ""))
    # Emoji are symbols, marks that vary them, and invisible joiners. Currency signs stay.
    kept = (c for c in text if unicodedata.category(c) not in ("So", "Sk", "Cf") and c != "\ufe0f")
    text = " ".join("".join(c if c.isprintable() else " " for c in kept).split())
    return _BULLET.sub("", text)


class _Table:
    def __init__(self, separator: str, headings: list[str], roles: list[str]) -> None:
        self._separator, self._headings, self._roles = separator, headings, roles
        self._day = ""

    @classmethod
    def headed_by(cls, raw: str) -> "_Table | None":
        if any(character.isdigit() for character in raw):
            return None
        for separator in (each for each in reversed(DELIMITERS) if each in raw):
            headings = [_clean(cell) for cell in split_row(raw, separator)]
            roles = [_role(heading) for heading in headings]
            brief = all(len(heading.split()) <= 4 for heading in headings)
            if brief and len(set(roles) - {""}) >= 2:
                return cls(separator, headings, roles)
        return None

    def cells(self, raw: str) -> list[str]:
        """Nothing for a line that is not one of its rows."""
        cells = split_row(raw, self._separator)
        least = 2 if self._separator == "|" else max(2, len(self._roles) - 1)
        return [_clean(cell) for cell in cells] if len(cells) >= least else []

    def read(self, cells: list[str]) -> Iterator[str]:
        """A row as a line such as "09:00 - 10:00 | Louvre | ¤ 22", after any new day's heading."""
        found: dict[str, list[str]] = {}
        columns = zip(self._roles, self._headings, cells, strict=False)
        for role, heading, cell in (column for column in columns if column[2]):
            found.setdefault(role, []).append(_labelled(role, heading, cell))
        if (day := " ".join(found.get("day", []))) and day != self._day:
            self._day = day
            yield day
        clocks = " - ".join([*found.get("start", [])[:1], *found.get("end", [])[:1]])
        rest = [cell for role in ("what", "length", "cost", "") for cell in found.get(role, [])]
        if clocks or rest:
            yield " | ".join(filter(None, [clocks, *rest]))
        for period in self._roles:
            if period in PARTS_OF_DAY:
                yield from (f"{period}: {cell}" for cell in found.get(period, []))


def _role(heading: str) -> str:
    parts = plain_words(heading)
    if len(parts) == 1 and parts[0] in PARTS_OF_DAY:
        return parts[0]
    if re.fullmatch(sign_pattern(), heading):
        return "cost"
    if words.JOURNEYS.intersection(parts) - words.COLUMNS.keys():
        return ""  # "Travel time" is neither a start nor a length of visit.
    return next((words.COLUMNS[word] for word in parts if word in words.COLUMNS), "")


def _labelled(role: str, heading: str, cell: str) -> str:
    """A bare number means nothing without its column's heading."""
    if not re.fullmatch(rf"~?{BARE_NUMBER}", cell.replace(" ", "")):
        return cell
    if role == "cost":
        unit = re.search(sign_pattern(), heading)
        return f"{unit[0] if unit else LOCAL_MONEY} {cell.lstrip('~')}"
    if role == "length":
        return f"{cell} min"
    return f"Day {cell}" if role == "day" and cell.isdigit() else cell

"""Markdown, tables and spreadsheet rows, turned into plain lines."""

import csv
import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tripwright.guide.store.name_parts import plain_words
from tripwright_critic.checking.words import words

# Stands for the city's currency, which is not known yet.
LOCAL_MONEY = "¤"

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_NOISE = re.compile(r"https?://\S+|</?\w+ ?/?>|\d\ufe0f?\u20e3|[*_`\\]|\[[ xX]\]")
_BULLET = re.compile(r"(?:[\s>•·◦‣+]|-(?!>)|\d{1,2}[.)](?=\s))*")
_RULE = re.compile(r"[\s|:=+-]*")
_NUMBER = re.compile(r"~?\d[\d,. ]*")
_EXPONENT = re.compile(r"(?<![\w.])\d(?:[.,]\d{1,15})?[Ee][+-]\d\d?\b")
_PLAIN = str.maketrans(dict.fromkeys("–—‒−‑〜", "-") | dict.fromkeys("→➡➔⇒", " -> ") | {"’": "'"})
_CURRENCY = re.compile(r"\b(?!DAY|END|FEE)[A-Z]{3}\b|[$€£¥]")
_SEPARATORS = "|\t;,"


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
        if _RULE.fullmatch(raw.replace(",", "").replace(";", "")):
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
    text = _EXPONENT.sub(_in_full, text)
    # Emoji are symbols, marks that vary them, and invisible joiners. Currency signs stay.
    kept = (c for c in text if unicodedata.category(c) not in ("So", "Sk", "Cf") and c != "\ufe0f")
    text = " ".join("".join(c if c.isprintable() else " " for c in kept).split())
    return text[_BULLET.match(text).end() :]  # type: ignore[union-attr]


def _split(raw: str, separator: str) -> list[str]:
    if separator == "|":
        return raw.strip("| ").split("|") if raw[:1] != "|" else raw[1:].split("|")
    return next(csv.reader([raw], delimiter=separator, skipinitialspace=True))


class _Table:
    def __init__(self, separator: str, headings: list[str], roles: list[str]) -> None:
        self._separator, self._headings, self._roles = separator, headings, roles
        self._day = ""

    @classmethod
    def headed_by(cls, raw: str) -> "_Table | None":
        if any(character.isdigit() for character in raw):
            return None
        for separator in (each for each in _SEPARATORS if each in raw):
            headings = [_clean(cell) for cell in _split(raw, separator)]
            roles = [_role(heading) for heading in headings]
            brief = all(len(heading.split()) <= 4 for heading in headings)
            if brief and len(set(roles) - {""}) >= 2:
                return cls(separator, headings, roles)
        return None

    def cells(self, raw: str) -> list[str]:
        """Nothing for a line that is not one of its rows."""
        cells = _split(raw, self._separator)
        fits = len(cells) > 1 if self._separator == "|" else len(cells) >= len(self._roles) - 1 > 0
        return [_clean(cell) for cell in cells] if fits and len(cells) > 1 else []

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
            if period in words().periods:
                yield from (f"{period}: {cell}" for cell in found.get(period, []))


def _role(heading: str) -> str:
    known, parts = words(), plain_words(heading)
    if len(parts) == 1 and parts[0] in known.periods:
        return parts[0]
    if _CURRENCY.fullmatch(heading):
        return "cost"
    if known.journeys.intersection(parts) - known.columns.keys():
        return ""  # "Travel time" is neither a start nor a length of visit.
    return next((known.columns[word] for word in parts if word in known.columns), "")


def _in_full(found: re.Match[str]) -> str:
    """Two decimals at most, since a third would be read as a group of thousands."""
    return f"{Decimal(found[0].replace(',', '.')):.2f}".removesuffix(".00")


def _labelled(role: str, heading: str, cell: str) -> str:
    """A bare number means nothing without its column's heading."""
    if not _NUMBER.fullmatch(cell):
        return cell
    if role == "cost":
        unit = _CURRENCY.search(heading)
        return f"{unit[0] if unit else LOCAL_MONEY} {cell.lstrip('~')}"
    return {"day": f"Day {cell}" if cell.isdigit() else cell, "length": f"{cell} min"}.get(
        role, cell
    )

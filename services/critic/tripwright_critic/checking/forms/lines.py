"""What every form of itinerary is turned into: lines of plain text that keep their structure."""

import datetime as dt
from dataclasses import dataclass

Span = tuple[int, int]
BOLD_HEADING = 7
# Stands for the city's currency, which is not known yet.
LOCAL_MONEY = "¤"


@dataclass(frozen=True, kw_only=True)
class Line:
    number: int
    """In the file, from 1."""
    text: str
    """With no markup, bullet, emoji or address. Dashes are "-", and arrows are "->"."""
    heading: int = 0
    """Its level from 1 to 6, or `BOLD_HEADING` for a line that is bold from end to end."""
    depth: int = 0
    """How many lists or indents it is in. An item's further lines are one deeper than its first."""
    item: bool = False
    """It opens an item of a list."""
    bold: tuple[Span, ...] = ()
    """The parts of `text` that are bold or are links."""


@dataclass(frozen=True, kw_only=True)
class Row(Line):
    """Of a table or a calendar. `text` says what is done, and the rest are its other cells."""

    day: str = ""
    """Such as "Day 2, Tuesday 13 April", in each of that day's rows."""
    time: str = ""
    """Such as "9:00", "9:00 - 10:30" or "Morning"."""
    start: dt.datetime | dt.date | None = None
    end: dt.datetime | None = None
    """A calendar's, in place of `day` and `time`. With no zone, they are on the city's clock."""
    length: str = ""
    price: str = ""
    """With its currency or `LOCAL_MONEY`, then "each" or "in all" where its column says so."""
    way: str = ""
    """How the stop is reached, such as "walk, 15 min"."""
    where: str = ""
    """A second cell that may name the place, or give its address or city."""
    people: int | None = None
    remark: str = ""
    """Notes and descriptions."""

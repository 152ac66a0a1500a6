"""A day of an itinerary, as lines that have yet to be read."""

from dataclasses import dataclass, field

from tripwright.text.dates import FoundDate
from tripwright_critic.checking.forms.lines import Line


@dataclass(kw_only=True)
class WrittenDay:
    number: int | None = None
    length: int = 1
    """More for "Days 2-3"."""
    date: FoundDate | None = None
    title: Line | None = None
    """What its heading says besides which day it is."""
    lines: list[Line] = field(default_factory=list)
    asides: list[Line] = field(default_factory=list)
    """The tips, stand-bys and costs that come after its heading and before the next day's."""
    unplaced: list[Line] = field(default_factory=list)
    """Those of the asides that may hold stops after all."""

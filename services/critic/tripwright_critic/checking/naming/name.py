"""A place's name, where it stands in a line."""

from dataclasses import dataclass

from tripwright.contracts.places import Destination, Landmark, Place


@dataclass(frozen=True, kw_only=True)
class Name:
    start: int
    end: int
    words: str
    """As they were written."""
    found: Place | Landmark | None = None
    elsewhere: Destination | None = None
    """The other city that it is known to be in."""
    city: Destination | None = None
    """It is the name of this city, and of no place in one."""
    sure: bool = True
    """False for words that only look like a name: a person's, a dish's or a title's may too."""

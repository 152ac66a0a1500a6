"""The words that tell an itinerary's days, dates, cities, party and budget."""

import re

from tripwright.data_files import load_toml
from tripwright.text.dates import MONTHS, WEEKDAYS

_LISTS = {
    name: [phrase.replace("_", " ") for phrase in listed.split()]
    for name, listed in load_toml("tripwright_critic.checking", "words").items()
} | {"month": [*MONTHS], "weekday": [*WEEKDAYS]}


def pattern(source: str) -> re.Pattern[str]:
    """In it, `<name>` stands for any phrase of that list, as whole words and in any case."""

    def any_of(name: re.Match[str]) -> str:
        phrases = sorted(_LISTS[name[1]], key=len, reverse=True)
        return rf"\b(?:{'|'.join(map(re.escape, phrases))})\b"

    return re.compile(re.sub(r"(?<!\?P)<([a-z_]+)>", any_of, source), re.IGNORECASE)

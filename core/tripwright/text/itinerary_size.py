"""The most that an itinerary may hold. Each way in refuses more before it does any work."""

from tripwright.errors import TripwrightError

MAX_BYTES = 200_000
# Tripwright's own JSON for a fortnight is larger than any timetable, and cheaper to read.
MAX_JSON_BYTES = 1_000_000


def is_json(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n`").removeprefix("json").lstrip().startswith("{")


def within_limit(text: str) -> str:
    limit = MAX_JSON_BYTES if is_json(text) else MAX_BYTES
    if (size := len(text.strip().encode(errors="replace"))) > limit:
        raise TripwrightError(f"The itinerary is {size:,} bytes, and the most is {limit:,}.")
    return text

"""When a place is open on a date, in its own local time."""

import datetime as dt
import re
from functools import lru_cache
from zoneinfo import ZoneInfo

from opening_hours import OpeningHours, State

from tripwright.contracts.places import City
from tripwright.domain.clock import DAY_BREAK, MINUTES_A_DAY

Window = tuple[int, int]

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


def open_windows(hours: str, city: City, date: dt.date) -> tuple[Window, ...]:
    """Minutes after that date's midnight. A late night's window runs on past 24:00."""
    return windows_at(hours, city.country, city.timezone, city.lat, city.lon, date)


def daylight(city: City, date: dt.date) -> Window:
    """From dawn to dusk, and never less than the middle of the day."""
    light = open_windows("dawn-dusk", city, date) or ((10 * 60, 15 * 60),)
    return min(light[0][0], 10 * 60), max(light[-1][1], 15 * 60)


def holiday_name(country: str, date: dt.date) -> str | None:
    return _holidays(country, date.year).get(date)


@lru_cache(maxsize=64)
def _holidays(country: str, year: int) -> dict[dt.date, str]:
    import holidays  # Slow to load, and most hours never mention a holiday.

    try:
        return dict(holidays.country_holidays(country, years=year, language="en_US"))
    except NotImplementedError:
        return {}


# Room for a fortnight in a large city. Dates seldom repeat, so more would only fill memory.
@lru_cache(maxsize=8192)
def windows_at(
    hours: str, country: str, timezone: str, lat: float, lon: float, date: dt.date
) -> tuple[Window, ...]:
    if "PH" in hours and holiday_name(country, date):
        # The hours library lacks many countries' holidays. It is given no calendar, and on a
        # holiday `PH` is rewritten as that weekday, which selects the same rules.
        weekday = _WEEKDAYS[date.weekday()]
        hours = re.sub(r"\bPH\b(?! ?[+-]\d)", weekday, hours)
    midnight = dt.datetime.combine(date, dt.time())
    spans = _parsed(hours, timezone, lat, lon).intervals(
        midnight + dt.timedelta(minutes=DAY_BREAK),
        midnight + dt.timedelta(minutes=MINUTES_A_DAY + DAY_BREAK),
    )

    def minutes(moment: dt.datetime) -> int:
        return (moment.replace(tzinfo=None) - midnight) // dt.timedelta(minutes=1)

    return tuple((minutes(a), minutes(b)) for a, b, state, _ in spans if state == State.OPEN)


@lru_cache(maxsize=10_000)
def _parsed(hours: str, timezone: str, lat: float, lon: float) -> OpeningHours:
    return OpeningHours(hours, timezone=ZoneInfo(timezone), coords=(lat, lon), auto_country=False)

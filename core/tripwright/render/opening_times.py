"""A stop's opening hours on the day of the visit, which is all that a traveller needs of them."""

from zoneinfo import ZoneInfoNotFoundError

from opening_hours import ParserError  # type: ignore[attr-defined]

from tripwright.contracts.items import BaseStop
from tripwright.contracts.plan import Day, Plan
from tripwright.domain.clock import DAY_BREAK, MINUTES_A_DAY, hhmm
from tripwright.domain.hours import windows_at
from tripwright.render.text import listed


def hours_that_day(plan: Plan, day: Day, stop: BaseStop) -> str:
    """Such as "open 09:00–17:00"."""
    cities = plan.request.destinations
    country = next((city for city in cities if city.name == day.city), cities[0]).country
    try:
        windows = windows_at(stop.hours.value, country, day.timezone, stop.lat, stop.lon, day.date)
    except (ParserError, ZoneInfoNotFoundError, ValueError):
        return f"open {stop.hours.value}"
    if not windows:
        return "closed that day"
    if windows[0][1] - windows[0][0] >= MINUTES_A_DAY:
        return "always open"
    # A window that runs through the small hours has been cut there, and would mislead.
    if windows[0][0] == DAY_BREAK or windows[-1][1] == DAY_BREAK + MINUTES_A_DAY:
        return f"open {stop.hours.value}"
    return f"open {listed(f'{hhmm(opens)}–{hhmm(closes)}' for opens, closes in windows)}"

"""An adopted plan's unlisted stops. The planner keeps their hours free, and they are put back."""

from collections.abc import Iterator
from decimal import Decimal

from tripwright.contracts.items import Stop
from tripwright.contracts.money import Cost
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import span, to_clock, to_minutes
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.own_hours import kept_hours


def with_unlisted(day: Day, frame: DayFrame) -> Day:
    if frame.over or not frame.kept:
        return day
    held = {kept_hours(stop).note for stop in frame.kept}
    pauses = [each for each in day.pauses if each.note not in held]
    notes = [each for each in day.notes if each.code != "day.no_sights"]
    return day.model_copy(update={"stops": _merged(day, frame), "pauses": pauses, "notes": notes})


def _merged(day: Day, frame: DayFrame) -> list[Stop]:
    """An unlisted stop is where the party was before it, or else where it goes next."""
    free = Cost(amount=Decimal(0), currency=frame.city.currency, basis="sourced")
    no_way, kept = Leg(mode="walk", minutes=0, cost=free), list(_still_to_come(frame))
    stops: list[Stop] = []
    first = day.start_at or next(iter(day.stops), frame.city)
    for stop in sorted([*day.stops, *kept], key=lambda each: to_minutes(each.start)):
        here = stops[-1] if stops else first
        placed = {"lat": here.lat, "lon": here.lon} if stop in kept else {}
        stays = {"leg": no_way} if stop.leg is None and (stops or day.start_at) else {}
        stops.append(stop.model_copy(update=placed | stays))
    return stops


def _still_to_come(frame: DayFrame) -> Iterator[Stop]:
    """A party that is late has what is left of each."""
    now = frame.resumed.time if frame.resumed else 0
    for stop in frame.kept:
        start, end = span(stop.start, stop.end)
        if end > now:
            yield stop.model_copy(update={"start": to_clock(max(start, now))})

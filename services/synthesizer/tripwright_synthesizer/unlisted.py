"""An adopted plan's unlisted stops. The planner keeps their hours free, and they are put back."""

from decimal import Decimal

from tripwright.contracts.items import Block, Stop
from tripwright.contracts.money import Cost
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import to_minutes
from tripwright_synthesizer.frames import DayFrame


def with_unlisted(day: Day, frame: DayFrame) -> Day:
    """Each is where the party was before it, or else where it goes next."""
    if frame.over or not frame.kept:
        return day
    free = Cost(amount=Decimal(0), currency=frame.city.currency, basis="sourced")
    no_way = Leg(mode="walk", minutes=0, cost=free)
    stops: list[Stop] = []
    first = day.start_at or next(iter(day.stops), frame.city)
    for stop in sorted([*day.stops, *frame.kept], key=lambda each: to_minutes(each.start)):
        here = stops[-1] if stops else first
        placed = {"lat": here.lat, "lon": here.lon} if stop in frame.kept else {}
        stays = {"leg": no_way} if stop.leg is None and (stops or day.start_at) else {}
        stops.append(stop.model_copy(update=placed | stays))
    held = {(stop.start, stop.end) for stop in frame.kept}
    pauses = [p for p in day.pauses if not (isinstance(p, Block) and (p.start, p.end) in held)]
    notes = [each for each in day.notes if each.code != "day.no_sights"]
    return day.model_copy(update={"stops": stops, "pauses": pauses, "notes": notes})

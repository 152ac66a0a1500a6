"""A day as the rows of a timeline: its stops and pauses, and the way between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from tripwright.contracts.base import Point
from tripwright.contracts.items import BasePause, BaseStop, Pause, Stop
from tripwright.contracts.money import Cost
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import hhmm, to_minutes
from tripwright.domain.money import written
from tripwright.render import words
from tripwright.render.opening import hours_that_day
from tripwright.render.text import web_address
from tripwright.render.timetable import in_order

_TRAVEL_MODES = {"walk": "walking", "transit": "transit", "taxi": "driving"}


@dataclass(frozen=True)
class Fact:
    text: str
    estimated: bool = False
    url: str = ""
    strong: bool = False


@dataclass(frozen=True, kw_only=True)
class Row:
    """A place has a `sign`, as on the map. A leg or a pause has an `icon`."""

    kind: str
    sign: str = ""
    icon: str = ""
    start: str = ""
    end: str = ""
    title: str = ""
    local_name: str = ""
    text: str = ""
    tag: str = ""
    facts: Sequence[Fact] = ()
    notes: Sequence[str] = ()
    cautions: Sequence[str] = ()


def _directions(origin: Point | None, target: Point, mode: str = "transit") -> Fact:
    query = {"api": "1", "destination": f"{target.lat:.5f},{target.lon:.5f}"}
    if origin:
        query["origin"] = f"{origin.lat:.5f},{origin.lon:.5f}"
    query["travelmode"] = _TRAVEL_MODES[mode]
    return Fact("Directions", url=f"https://www.google.com/maps/dir/?{urlencode(query)}")


def _price(cost: Cost) -> Fact:
    return Fact(written(cost) if cost.amount else "Free", cost.basis == "estimated", strong=True)


def _leg(leg: Leg, origin: Point | None, target: Point | None) -> Row:
    time = f"{leg.mode.capitalize()} {'' if leg.routed else 'about '}{words.duration(leg.minutes)}"
    facts = [Fact(f"{time}, {leg.km:.1f} km" if leg.km >= 0.05 else time)]
    if leg.cost.amount:
        facts.append(_price(leg.cost))
    if target:
        facts.append(_directions(origin, target, leg.mode))
    return Row(kind=leg.mode, icon=leg.mode, facts=facts)


def _stop_facts(stop: Stop, hours: str) -> Iterator[Fact]:
    yield _price(stop.cost) if stop.place_id or stop.cost.amount else Fact("No cost is counted")
    if hours:
        yield Fact(hours[0].upper() + hours[1:], stop.hours.basis == "estimated")
        if stop.leg is None:
            yield _directions(None, stop)
    if source := web_address(stop.source):
        yield Fact("Source", url=source)


def _stop(stop: Stop, number: int, hours: str) -> Row:
    ticket = stop.cost.note and f"Price: {stop.cost.note.rstrip('.')}."
    return Row(
        kind=stop.kind,
        sign=str(number),
        start=f"{stop.start:%H:%M}",
        end=f"{stop.end:%H:%M}",
        title=words.stop_title(stop),
        local_name=stop.local_name if stop.local_name and stop.local_name != stop.name else "",
        text=stop.why,
        tag="Booked" if stop.booked else "Book ahead" if stop.book_ahead else "",
        facts=list(_stop_facts(stop, hours)),
        notes=list(filter(None, [ticket, words.fallback(stop)])),
        cautions=list(map(str, stop.cautions)),
    )


def _pause(pause: Pause) -> Row:
    name = words.PAUSES[pause.kind]
    note = pause.note.text.removeprefix(f"{name}: ")
    facts = [
        Fact(f"{name} until {pause.end:%H:%M}", strong=True),
        Fact(note[:1].upper() + note[1:]),
    ]
    return Row(kind="pause", icon="pause", start=f"{pause.start:%H:%M}", facts=facts)


def timeline(plan: Plan, day: Day) -> Iterator[Row]:
    parts = in_order(day)
    if not parts:
        return
    if day.start_at:
        first = parts[0]
        lead = first.leg.minutes if isinstance(first, BaseStop) and first.leg else 0
        leave = hhmm(to_minutes(first.start) - lead)
        yield Row(kind="base", sign="S", start=leave, title=f"Start from {day.start_at.name}")
    here: Point | None = day.start_at
    number = 0
    for part in parts:
        if isinstance(part, BasePause):
            yield _pause(part)
            continue
        if part.leg and (part.leg.minutes or part.leg.cost.amount):
            yield _leg(part.leg, here, part)
        # From somewhere of the traveller's own choice, directions start where the phone is.
        here, number = part if part.place_id else None, number + 1
        yield _stop(part, number, hours_that_day(plan, day, part))
    if day.return_leg:
        yield _leg(day.return_leg, here, day.end_at)
        yield Row(
            kind="base",
            sign="S" if day.end_at == day.start_at else "E",
            start=hhmm(to_minutes(parts[-1].end) + day.return_leg.minutes),
            title=f"Arrive at {day.end_at.name if day.end_at else 'your base'}",
        )

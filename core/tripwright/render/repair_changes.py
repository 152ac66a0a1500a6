"""Every way in which a repair differs from the itinerary that it mends, one to a sentence."""

from collections.abc import Iterator
from decimal import Decimal

from tripwright.contracts.items import Pause, Sight
from tripwright.contracts.money import Money
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.travel import Mode
from tripwright.domain.choices import Slot
from tripwright.domain.clock import span
from tripwright.domain.hours import Window
from tripwright.domain.money import by_currency
from tripwright.render.difference import Difference, Pair, compare, legs_on
from tripwright.render.notes import note


def repair_notes(old: Plan, new: Plan) -> list[Note]:
    """What is lost or goes to another day comes first. The rest is in the order of the days."""
    found = compare(old, new)
    added = [*found.added, *(each.after for each in found.replaced)]
    said = [*(_dropped(each, new) for each in found.lost), *map(_moved, found.moved)]
    said += map(_added, added)
    for number, (was, day) in enumerate(zip(old.days, new.days, strict=True), 1):
        said += _stops(number, found)
        said += [*_pauses(number, was, day), *_ways(number, was, day), *_fares(number, was, day)]
    now, before = new.total.local, old.total.local
    total = note("changed.total", now=now, was=before)
    if now == before:
        total = note("mended.same_total", now=now)
    return [*(said or [note("changed.nothing")]), total]


def _stops(number: int, found: Difference) -> Iterator[Note]:
    yield from (_retimed(p) for p in found.kept if p.after.day == number and _is_retimed(p))
    for pair in (*found.kept, *found.moved):
        if pair.after.day == number and _price(pair.before) != _price(pair.after):
            yield _repriced(pair)


def _hours(slot: Slot) -> Window:
    return slot.start, slot.start + slot.minutes


def _price(slot: Slot) -> Money:
    return Money(amount=slot.stop.cost.amount, currency=slot.stop.cost.currency)


def _about(slot: Slot) -> dict[str, object]:
    return {"day": slot.day, "name": slot.stop.name, "hours": _hours(slot)}


def _dropped(slot: Slot, new: Plan) -> Note:
    # Of two visits to one place, it may be the other that the synthesizer left out.
    days = [new.days[slot.day - 1], *new.days]
    notes = (each for day in days for each in day.notes if each.code == "dropped.stop")
    why = [
        Note.model_validate(n.fields["why"]) for n in notes if n.fields["name"] == slot.stop.name
    ]
    return note("mended.dropped", why=why[:1], **_about(slot))


def _added(slot: Slot) -> Note:
    return note("mended.added", cost=_price(slot), **_about(slot))


def _moved(pair: Pair) -> Note:
    return note(
        "mended.moved", was_day=pair.before.day, was=_hours(pair.before), **_about(pair.after)
    )


def _is_retimed(pair: Pair) -> bool:
    return _hours(pair.before) != _hours(pair.after)


def _retimed(pair: Pair) -> Note:
    more = pair.after.minutes - pair.before.minutes
    code = "lengthened" if more > 0 else "shortened" if more else "retimed"
    return note(f"mended.{code}", was=_hours(pair.before), by=abs(more), **_about(pair.after))


def _repriced(pair: Pair) -> Note:
    cost, was = _price(pair.after), _price(pair.before)
    why = [note("mended.ticket_alone")] if _lost_its_extras(pair) else []
    return note("mended.repriced", cost=cost, was=was, why=why, **_about(pair.after))


def _lost_its_extras(pair: Pair) -> bool:
    was, now = pair.before.stop, pair.after.stop
    is_entered = isinstance(now, Sight) and not now.outside
    return is_entered and "cost" not in was.assumed and now.cost.amount < was.cost.amount


def _pauses(number: int, old: Day, new: Day) -> Iterator[Note]:
    def facts(pause: Pause) -> dict[str, object]:
        what = pause.note.text.rstrip(".")
        return {"day": number, "what": what, "hours": span(pause.start, pause.end)}

    fresh = [each for each in new.pauses if each not in old.pauses]
    for gone in (each for each in old.pauses if each not in new.pauses):
        if same := next((each for each in fresh if each.note == gone.note), None):
            fresh.remove(same)
            yield note("mended.pause_retimed", was=span(gone.start, gone.end), **facts(same))
        else:
            yield note("mended.pause_gone", **facts(gone))
    yield from (note("mended.pause_added", **facts(each)) for each in fresh)


def _ways(number: int, old: Day, new: Day) -> Iterator[Note]:
    """A leg between stops that were not neighbours before is new with them, and only costs."""
    before = _modes(old)
    for ends, (name, mode) in _modes(new).items():
        if ends in before and before[ends][1] != mode:
            yield note("mended.way", day=number, name=name, mode=mode, was=before[ends][1])


def _fares(number: int, old: Day, new: Day) -> Iterator[Note]:
    was, now = (
        by_currency(leg.cost for leg in legs_on(day) if leg.cost.amount) for day in (old, new)
    )
    if now != was:
        nothing = [Money(amount=Decimal(0), currency=(now or was)[0].currency)]
        yield note("mended.fares", day=number, now=now or nothing, was=was or nothing)


def _modes(day: Day) -> dict[tuple[float, ...], tuple[str, Mode]]:
    """By the positions of each leg's ends, where it goes to and how."""
    origins, targets = [day.start_at, *day.stops], [*day.stops, day.end_at]
    legs = [*(stop.leg for stop in day.stops), day.return_leg]
    return {
        (a.lat, a.lon, b.lat, b.lon): (b.name, leg.mode)
        for a, b, leg in zip(origins, targets, legs, strict=True)
        if a and b and leg and leg.km
    }

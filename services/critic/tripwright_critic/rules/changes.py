"""An edit's swap or move has been made."""

from typing import assert_never

from tripwright.contracts.edit import Move, StopChange, Swap
from tripwright.contracts.items import OwnMeal, Stop
from tripwright.contracts.plan import Plan
from tripwright.contracts.wishes import Avoid
from tripwright.domain.clock import to_minutes
from tripwright.errors import TripwrightError
from tripwright.render.notes import note
from tripwright_critic.tariff import entry_cost
from tripwright_critic.trip import ROUNDING_MINUTES, Findings, Trip, TripDay, Visit, fault


def is_made(trip: Trip, change: StopChange, previous: Plan | None) -> Findings:
    """A swap or a move is a wish too, made of the plan before this one."""
    days = previous.days if previous else []
    stops = days[change.day - 1].stops if 1 <= change.day <= len(days) else []
    if not 0 <= change.stop < len(stops):
        raise TripwrightError(
            f"The previous plan has no stop {change.stop + 1} on day {change.day}."
        )
    match change:
        case Swap():
            return _swapped(trip, change, stops)
        case Move():
            return _moved(trip, change, stops[change.stop])
        case _:
            assert_never(change)


def _identity(stop: Stop) -> object:
    return (
        (stop.meal, stop.from_a_shop) if isinstance(stop, OwnMeal) else stop.place_id or stop.name
    )


def _visits_to(stop: Stop, trip: Trip, number: int) -> list[Visit]:
    visits = (visit for day in trip.days if day.number == number for visit in day.visits)
    return [visit for visit in visits if _identity(visit.stop) == _identity(stop)]


def _swapped(trip: Trip, swap: Swap, before: list[Stop]) -> Findings:
    old = before[swap.stop]
    # The same edit may have taken that day off the trip.
    for day in trip.days[swap.day - 1 : swap.day]:
        if stays := _visits_to(old, trip, swap.day):
            yield stays[0].fault("wishes", note("broken.not_swapped", name=old.name))
        elif swap.day < trip.today or _needs_no_stop_in_its_place(trip, swap, old):
            continue
        elif not any(_replaces(day, visit, swap, before) for visit in day.visits):
            yield day.fault("wishes", note("broken.wrong_swap", name=old.name))


def _replaces(day: TripDay, new: Visit, swap: Swap, before: list[Stop]) -> bool:
    old = before[swap.stop]
    if swap.name:
        return new.place is not None and new.place == day.facts.find(swap.name)
    return (
        new.stop.meal == old.meal
        and _identity(new.stop) not in map(_identity, before)
        and (not swap.categories or not set(swap.categories).isdisjoint(new.stop.categories))
        and (not swap.cheaper or new.stop.cost.amount < old.cost.amount)
        and (not swap.nicer or _is_nicer(day, new, old))
    )


def _is_nicer(day: TripDay, new: Visit, old: Stop) -> bool:
    """Better known, or dearer."""
    if new.place is None:
        return False
    was = day.facts.place(old.place_id)
    price = entry_cost(new.place, new.stop.meal, day.trip_limits.party, day.city)
    return was is None or new.place.fame > was.fame or price.amount > old.cost.amount


def _moved(trip: Trip, move: Move, old: Stop) -> Findings:
    number, time = move.to_day or move.day, move.to_time
    starts = [visit.start for visit in _visits_to(old, trip, number)]
    if not starts:
        message = note("broken.not_moved", name=old.name, day=number)
    elif time and not any(0 <= start - to_minutes(time) < ROUNDING_MINUTES for start in starts):
        message = note("broken.not_retimed", name=old.name, time=time)
    else:
        return
    yield fault("wishes", message, day=number, stop=old.name, place_id=old.place_id)


def _needs_no_stop_in_its_place(trip: Trip, swap: Swap, old: Stop) -> bool:
    """A named sight may go on any day, and a stop that is also avoided may simply go."""
    if swap.name:
        return old.kind == "sight" and bool(trip.visits_to(swap.name))
    plain = not (swap.categories or swap.cheaper or swap.nicer)
    by_name = any(wish.name == old.name for wish in trip.limits.every(Avoid))
    return plain and (old.place_id in trip.avoided or by_name)

"""The wishes that drop, pin, move or pass one stop of a plan, however that was asked for."""

import datetime as dt

from tripwright.contracts import wishes as w
from tripwright.contracts.edit import EditWish, Move, Resume, Swap, Withdraw
from tripwright.contracts.items import OwnMeal
from tripwright_profiler.stops import Located, PlanStops


def dropping(at: Located, quote: str, *, by_name: bool) -> list[EditWish]:
    """An eatery that is dropped by name is replaced, and a meal that is dropped is not."""
    stop, is_a_place = at.stop, not isinstance(at.stop, OwnMeal)
    if stop.meal and not (by_name and is_a_place):
        return [w.SkipMeal(day=at.day, meal=stop.meal, quote=quote)]
    return [w.Avoid(name=stop.name, quote=quote)] if is_a_place else []


def replacing(at: Located, quote: str) -> list[EditWish]:
    """For a place that is sold out or was seen already: it stays out, and its slot is filled."""
    if at.stop.past or isinstance(at.stop, OwnMeal):
        return []
    return [Swap(day=at.day, stop=at.index, quote=quote), w.Avoid(name=at.stop.name, quote=quote)]


def shutting(at: Located, quote: str, day: int | None = None) -> list[EditWish]:
    """On the day of its visit, unless another is given."""
    return [w.NotOn(name=at.stop.name, day=day or at.day, quote=quote)]


def resuming(at: Located, time: dt.time, quote: str, *, reached: bool = True) -> Resume:
    """The party goes on at `time`, from that stop or, if it was not reached, towards it."""
    return Resume(day=at.day, time=time, done=at.index + reached, quote=quote)


def pinning(at: Located, quote: str, *, pinned: bool) -> list[EditWish]:
    # A stop that is seen from outside is pinned already, and a must-see would be a visit.
    if not at.stop.place_id or (pinned and getattr(at.stop, "outside", False)):
        return []
    wish = w.MustSee(name=at.stop.name, quote=quote)
    return [wish if pinned else Withdraw(wish=wish, quote=quote)]


def moving(
    stops: PlanStops,
    at: Located,
    quote: str,
    *,
    day: int | None = None,
    time: dt.time | None = None,
    hours: int = 0,
) -> list[EditWish]:
    """To a day, to a time, or by some hours."""
    start, meal = at.stop.start, at.stop.meal
    if hours:
        time = _at_a_meal_time(stops, at, start.replace(hour=(start.hour + hours) % 24))
    move = Move(day=at.day, stop=at.index, to_day=day, to_time=time, quote=quote)
    if time and meal:
        return [w.MealAt(meal=meal, time=time, day=day or at.day, quote=quote), move]
    return [move]


def _at_a_meal_time(stops: PlanStops, at: Located, time: dt.time) -> dt.time:
    """An hour earlier may be before anywhere serves the meal."""
    request = stops.plan.request
    guide = stops.guides.load(request.destinations[request.city_of_day[at.day - 1]])
    if guide is None or at.stop.meal is None:
        return time
    usual = guide.city.meal_times[at.stop.meal]
    nearest = min(max(time, usual.earliest), usual.latest)
    same_way = nearest != at.stop.start and (nearest < at.stop.start) == (time < at.stop.start)
    return nearest if same_way else time

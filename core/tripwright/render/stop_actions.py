"""The page's buttons for a stop, each with the wish that it sends to the `edit` skill."""

from collections.abc import Iterator
from typing import NamedTuple

from tripwright.contracts.edit import EditWish, Swap, Withdraw
from tripwright.contracts.wishes import Avoid, MustSee, SkipMeal
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry


class Action(NamedTuple):
    verb: str
    subject: str
    icon: str
    wish: EditWish
    is_on: bool = False


def stop_actions(day: DayView, stop: Entry, *, is_repeated: bool) -> Iterator[Action]:
    """Where its name does not single a meal out, dropping it skips that day's meal."""
    by_name = stop.in_guide and not is_repeated
    subject = stop.name if by_name else f"{stop.meal or stop.name} on day {day.number}"
    yield Action("Swap", subject, "swap", Swap(day=day.number, stop=int(stop.sign) - 1))
    if stop.meal and not by_name:
        yield Action("Drop", subject, "fail", SkipMeal(day=day.number, meal=stop.meal))
    else:
        yield Action("Drop", subject, "fail", Avoid(name=stop.name))
    if stop.in_guide and stop.pinned:
        yield Action("Unpin", subject, "pin", Withdraw(wish=MustSee(name=stop.name)), is_on=True)
    elif stop.in_guide:
        yield Action("Pin", subject, "pin", MustSee(name=stop.name))

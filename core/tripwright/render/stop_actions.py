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


def stop_actions(day: DayView, entry: Entry, *, is_repeated: bool) -> Iterator[Action]:
    """Where its name does not single a meal out, dropping it skips that day's meal."""
    if entry.stop is None:
        return
    by_name = entry.in_guide and not is_repeated
    subject = entry.name if by_name else f"{entry.meal or entry.name} on day {day.number}"
    yield Action("Swap", subject, "swap", Swap(day=day.number, stop=entry.stop))
    if entry.meal and not by_name:
        yield Action("Drop", subject, "fail", SkipMeal(day=day.number, meal=entry.meal))
    else:
        yield Action("Drop", subject, "fail", Avoid(name=entry.name))
    if entry.in_guide and entry.pinned:
        yield Action("Unpin", subject, "pin", Withdraw(wish=MustSee(name=entry.name)), is_on=True)
    elif entry.in_guide:
        yield Action("Pin", subject, "pin", MustSee(name=entry.name))

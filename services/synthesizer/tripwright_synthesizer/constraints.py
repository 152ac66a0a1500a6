"""The one place where the traveller's wishes are read. The rest of the planner works from this."""

from dataclasses import dataclass, field
from typing import assert_never

from tripwright.contracts import wishes as w
from tripwright.contracts.money import Money
from tripwright.contracts.places import Diet, Meal
from tripwright.contracts.request import TripRequest
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import Window


@dataclass(kw_only=True)
class Constraints:
    budget: Money | None = None
    spending: str | None = None
    interests: list[str] = field(default_factory=list)
    exclusions: list[str] = field(default_factory=list)
    diets: list[Diet] = field(default_factory=list)
    must_see: dict[str, int | None] = field(default_factory=dict)
    """Each name, with its day if it has one."""
    avoid: list[str] = field(default_factory=list)
    bookings: list[w.Booked] = field(default_factory=list)
    wheelchair: bool = False
    transport: str = "any"
    tempo: w.Tempo = "normal"
    start: int | None = None
    end: int | None = None
    departure: w.Departure | None = None
    start_at: str | None = None
    end_at: str | None = None
    meals: dict[Meal, Window | None] = field(default_factory=dict)
    """When a meal must start, in place of its usual hours, or None to leave it out."""

    def add(self, wish: w.Wish) -> None:
        match wish:
            case w.InCity() | w.StartDate() | w.TripLength() | w.Party():
                pass  # The request has settled where, when and who.
            case w.LimitedWalking() | w.LongestWalk() | w.DailyWalk():
                pass  # These are part of the party's pace, which `domain.pace` works out.
            case w.Budget():
                self.budget = wish.budget
            case w.SpendingLevel():
                self.spending = wish.level
            case w.Interest(category=interest) | w.Theme(theme=interest):
                self.interests.append(interest)
            case w.Exclusion():
                self.exclusions.append(wish.category)
            case w.OnDiet():
                self.diets.append(wish.diet)
            case w.MustSee():
                self.must_see[wish.name] = wish.day
            case w.Avoid():
                self.avoid.append(wish.name)
            case w.Booked():
                self.bookings.append(wish)
            case w.StayingAt():
                self.start_at, self.end_at = self.start_at or wish.place, self.end_at or wish.place
            case w.Wheelchair():
                self.wheelchair = True
            case w.Transport():
                self.transport = wish.transport
            case w.StartPlace():
                self.start_at = wish.place
            case w.EndPlace():
                self.end_at = wish.place
            case w.StartTime():
                self.start = to_minutes(wish.time)
            case w.EndTime():
                self.end, self.departure = to_minutes(wish.time), wish.departure
            case w.SkipMeal():
                self.meals[wish.meal] = None
            case w.MealAt():
                self.meals[wish.meal] = to_minutes(wish.time), to_minutes(wish.time)
            case w.AtPace():
                self.tempo = wish.pace
            case _:
                assert_never(wish)


def compile_wishes(request: TripRequest, day: int | None = None) -> Constraints:
    """Those for the whole trip, overruled by any for that `day`."""
    constraints = Constraints()
    for wish in sorted(request.wishes, key=lambda wish: _day_of(wish) or 0):
        if _day_of(wish) in (None, day):
            constraints.add(wish)
    return constraints


def _day_of(wish: w.Wish) -> int | None:
    return wish.day if isinstance(wish, w.DayBound) else None

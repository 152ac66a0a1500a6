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
class DayConstraints:
    tempo: w.Tempo = "normal"
    start: int | None = None
    end: int | None = None
    departure: w.Departure | None = None
    start_at: str | None = None
    end_at: str | None = None
    meals: dict[Meal, Window | None] = field(default_factory=dict)
    """When a meal must start, in place of its usual hours, or None to leave it out."""


@dataclass(kw_only=True)
class Constraints:
    days: list[DayConstraints]
    budget: Money | None = None
    spending: str | None = None
    interests: list[str] = field(default_factory=list)
    exclusions: list[str] = field(default_factory=list)
    diets: list[Diet] = field(default_factory=list)
    must_see: dict[str, int | None] = field(default_factory=dict)
    """Each name, with its day if it has one."""
    avoid: list[str] = field(default_factory=list)
    bookings: list[w.Booked] = field(default_factory=list)
    staying_at: str | None = None
    wheelchair: bool = False
    transport: str = "any"


def compile_wishes(request: TripRequest) -> Constraints:
    trip = Constraints(days=[DayConstraints() for _ in range(request.days)])
    # A wish for one day comes last, to overrule that for every day.
    for wish in sorted(request.wishes, key=lambda e: isinstance(e, w.DayBound) and bool(e.day)):
        if isinstance(wish, w.DayBound):
            for number in filter(wish.holds_on, range(1, request.days + 1)):
                _apply(wish, trip, trip.days[number - 1])
        else:
            _apply(wish, trip, trip.days[0])
    return trip


def _apply(wish: w.Wish, trip: Constraints, day: DayConstraints) -> None:
    """`day` concerns only a wish that is bound to days."""
    match wish:
        case w.InCity() | w.StartDate() | w.TripLength() | w.Party():
            pass  # The request has settled where, when and who.
        case w.LimitedWalking() | w.LongestWalk() | w.DailyWalk():
            pass  # These are part of the party's pace, which `domain.pace` works out.
        case w.Budget():
            trip.budget = wish.budget
        case w.SpendingLevel():
            trip.spending = wish.level
        case w.Interest(category=interest) | w.Theme(theme=interest):
            trip.interests.append(interest)
        case w.Exclusion():
            trip.exclusions.append(wish.category)
        case w.OnDiet():
            trip.diets.append(wish.diet)
        case w.MustSee():
            trip.must_see[wish.name] = wish.day
        case w.Avoid():
            trip.avoid.append(wish.name)
        case w.Booked():
            trip.bookings.append(wish)
        case w.StayingAt():
            trip.staying_at = wish.place
        case w.Wheelchair():
            trip.wheelchair = True
        case w.Transport():
            trip.transport = wish.transport
        case w.StartPlace():
            day.start_at = wish.place
        case w.EndPlace():
            day.end_at = wish.place
        case w.StartTime():
            day.start = to_minutes(wish.time)
        case w.EndTime():
            day.end, day.departure = to_minutes(wish.time), wish.departure or day.departure
        case w.SkipMeal():
            day.meals[wish.meal] = None
        case w.AtPace():
            day.tempo = wish.pace
        case _:
            assert_never(wish)

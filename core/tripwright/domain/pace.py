"""The limits that make a day humane for a given party. Maker and checker both work to them."""

from dataclasses import dataclass

from tripwright.contracts.places import Place
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import Tempo

YOUNG_CHILD_AGE = 11
# Longer than this with nothing to do must be stated as free time.
MAX_IDLE_MINUTES = 40
REST_MINUTES = 30
OWN_MEAL_MINUTES = 45
# Closing time may cut a booked visit short, down to this.
SHORTEST_BOOKED_MINUTES = 30


@dataclass(frozen=True, kw_only=True)
class Pace:
    slack: int
    """Minutes to spare on each leg between two stops."""
    max_sights: int
    max_sight_minutes: int
    walk_kmh: float
    max_walk_leg: int
    max_walk_day: int
    """Minutes on foot between stops, those of transit rides included."""
    young_children: bool
    needs_rest: bool
    """A day of six hours or more has a rest."""
    avoids_strenuous: bool


def pace_of(request: TripRequest, tempo: Tempo | None = None) -> Pace:
    """`tempo` is one day's own."""
    children = any(age <= YOUNG_CHILD_AGE for age in request.children)
    slow = request.limited_walking or request.wheelchair
    slack, sights, sight_minutes, leg, day = {
        "relaxed": (10, 4, 330, 20, 90),
        "normal": (5, 7, 450, 25, 130),
        "packed": (5, 9, 570, 30, 170),
    }[tempo or request.pace]
    if request.transport == "walk":
        leg, day = leg * 2, day + 60
    if children:
        slack, sights, sight_minutes = 10, min(sights, 5), min(sight_minutes, 330)
        leg, day = min(leg, 20), min(day, 90)
    if slow:
        slack, sights, sight_minutes = 10, min(sights, 4), min(sight_minutes, 330)
        leg, day = (10, 45) if request.limited_walking else (15, 75)
    kmh = 3.2 if slow else 3.6 if children else 4.5
    if request.max_walk_km is not None:
        day = int(request.max_walk_km / kmh * 60)
    return Pace(
        slack=slack,
        max_sights=sights,
        max_sight_minutes=sight_minutes,
        walk_kmh=kmh,
        max_walk_leg=min(request.max_walk_minutes or leg, day),
        max_walk_day=day,
        young_children=children,
        needs_rest=children or request.limited_walking,
        avoids_strenuous=slow,
    )


def visit_minutes(place: Place, pace: Pace) -> int:
    """Children tire of a long visit, unless the place is meant for them."""
    if pace.young_children and place.kind == "sight" and "family" not in place.categories:
        return min(place.minutes, max(30, min(120, round(place.minutes * 0.8 / 5) * 5)))
    return place.minutes

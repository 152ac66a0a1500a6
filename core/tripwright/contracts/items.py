"""What fills a day: its stops, which have a place and a way there, and its pauses."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tripwright.contracts.base import Clock, Point
from tripwright.contracts.money import Cost
from tripwright.contracts.note import Noted, Sentence
from tripwright.contracts.places import Hours, Landmark, Meal
from tripwright.contracts.travel import Leg
from tripwright.contracts.upgrade import upgraded_stop

Assumed = Annotated[
    list[Literal["start", "end", "cost"]],
    Field(description="Which of these someone's itinerary did not give."),
]


class Fallback(Point):
    """Somewhere near to go if a stop with estimated hours turns out to be shut."""

    name: str
    walk_minutes: int


class BaseStop(Point, Noted):
    kind: Literal["sight", "meal"]
    name: str
    place_id: str | None = None
    local_name: str | None = None
    meal: Meal | None = None
    categories: list[str] = []
    source: str = ""
    website: str | None = Field(default=None, description="The place's own site, if it is known.")
    start: Clock
    end: Clock = Field(description="Earlier than `start` when the stop runs past midnight.")
    hours: Hours
    cost: Cost
    leg: Leg | None = Field(default=None, description="The way to this stop.")
    why: str = ""
    cautions: list[Sentence] = Field(
        default=[], description="Such as a diet that no source confirms."
    )
    pinned: bool = Field(default=False, description="The traveller asked for it by name.")
    booked: bool = False
    book_ahead: bool = False
    past: bool = Field(default=False, description="It was behind the party at the last edit.")
    fallback: Fallback | None = None
    written: str = Field(default="", description="What someone's itinerary called it.")
    assumed: Assumed = []


class Sight(BaseStop):
    item: Literal["sight"] = "sight"
    kind: Literal["sight"] = "sight"
    place_id: str
    outside: bool = Field(default=False, description="Seen from the street: no ticket or hours.")


class MealOut(BaseStop):
    item: Literal["meal"] = "meal"
    kind: Literal["meal"] = "meal"
    place_id: str


class OwnMeal(BaseStop):
    """A meal of the traveller's own choice, which takes its position from a neighbouring stop."""

    item: Literal["own_meal"] = "own_meal"
    kind: Literal["meal"] = "meal"
    place_id: None = None
    from_a_shop: bool = False


class Unlisted(BaseStop):
    """A place in someone's itinerary that the guide lacks."""

    item: Literal["unlisted"] = "unlisted"
    place_id: None = None


def _tagged(stop: object) -> object:
    """A program that writes a plan may know only `kind` and `place_id`, so those decide."""
    if not isinstance(stop, dict):
        return stop
    eating = stop.get("kind") == "meal"
    if stop.get("place_id") is not None:
        item = "meal" if eating else "sight"
    else:
        item = "own_meal" if eating and stop.get("item") != "unlisted" else "unlisted"
    return upgraded_stop(stop) | {"item": item}


class BasePause(Noted):
    """Stated time without a stop. It is spent before the leg to the next one."""

    start: Clock
    end: Clock
    note: Sentence
    assumed: Assumed = []


class Rest(BasePause):
    kind: Literal["rest"] = "rest"


class FreeTime(BasePause):
    kind: Literal["free"] = "free"


class Journey(BasePause):
    """From the city of the day before."""

    kind: Literal["journey"] = "journey"


class Block(BasePause):
    """The traveller's own hours, such as a nap or a tour."""

    kind: Literal["block"] = "block"
    meal: Meal | None = Field(default=None, description="The meal that it counts as.")
    at: Landmark | None = Field(
        default=None, description="Where the party goes for it. The next leg starts there."
    )
    leg: Leg | None = Field(default=None, description="The way to `at`, which ends by `start`.")


Stop = Annotated[
    Sight | MealOut | OwnMeal | Unlisted, Field(discriminator="item"), BeforeValidator(_tagged)
]
Pause = Annotated[Rest | FreeTime | Journey | Block, Field(discriminator="kind")]
Item = Stop | Pause

"""One thing that a traveller wants. A request, an edit, a form and a button all become these."""

import datetime as dt
from typing import Annotated, ClassVar, Literal

from pydantic import Field, computed_field

from tripwright.contracts.base import Clock, Contract
from tripwright.contracts.money import Money
from tripwright.contracts.places import Destination, Diet, Meal

MAX_DAYS = 14
MAX_PEOPLE = 100

Tempo = Literal["relaxed", "normal", "packed"]
Departure = Literal["ship", "train", "Eurostar", "flight"]
Age = Annotated[int, Field(ge=0, le=17)]
Scope = Literal["trip", "city", "day", "stop"]


class BaseWish(Contract):
    kind: str
    quote: str = Field(default="", description="The traveller's words, where there were any.")
    text: str = Field(default="", description="How they were read.")

    LIMIT: ClassVar[bool] = True
    SCOPE: ClassVar[Scope] = "trip"
    TOPIC: ClassVar[str] = ""
    """What it settles, where that is wider than its kind. Assumptions on that topic lapse."""
    KEYS: ClassVar[tuple[str, ...]] = ()
    """The fields that tell it from other wishes on its topic."""

    @computed_field(description="A plan must keep a limit, and may miss a preference.")  # type: ignore[prop-decorator]
    @property
    def limit(self) -> bool:
        return self.LIMIT

    @computed_field  # type: ignore[prop-decorator]
    @property
    def scope(self) -> Scope:
        return "day" if self.SCOPE == "trip" and getattr(self, "day", None) else self.SCOPE

    @property
    def topic(self) -> str:
        return self.TOPIC or self.kind

    @property
    def subject(self) -> tuple[object, ...]:
        """A later wish replaces an earlier one with the same subject."""
        return self.topic, *(getattr(self, key) for key in self.KEYS)

    @property
    def meaning(self) -> str:
        """The same for two wishes that differ only in their words."""
        return self.model_dump_json(exclude={"quote", "text"})


class DayBound(BaseWish):
    day: int | None = Field(default=None, ge=1, description="From 1; every day when not given.")
    KEYS: ClassVar[tuple[str, ...]] = ("day",)

    def holds_on(self, day: int) -> bool:
        return self.day in (None, day)


class InCity(BaseWish):
    """Together, in their order, these are the trip's route."""

    kind: Literal["city"] = "city"
    destination: Destination
    days: int | None = Field(default=None, ge=1, le=MAX_DAYS)
    SCOPE = "city"


class StartDate(BaseWish):
    kind: Literal["dates"] = "dates"
    start_date: dt.date


class TripLength(BaseWish):
    kind: Literal["length"] = "length"
    days: int = Field(ge=1, le=MAX_DAYS)


class Party(BaseWish):
    kind: Literal["party"] = "party"
    people: int = Field(ge=1, le=MAX_PEOPLE, description="Children included.")
    children: list[Age] = Field(default=[], description="Their ages.")


class Budget(BaseWish):
    kind: Literal["budget"] = "budget"
    budget: Money = Field(description="For the whole party and trip.")


class SpendingLevel(BaseWish):
    kind: Literal["spending"] = "spending"
    level: Literal["low", "moderate", "high"]
    LIMIT = False


class Interest(BaseWish):
    kind: Literal["interest"] = "interest"
    category: str
    LIMIT, TOPIC, KEYS = False, "category", ("category",)


class Exclusion(BaseWish):
    kind: Literal["exclusion"] = "exclusion"
    category: str
    TOPIC, KEYS = "category", ("category",)


class Theme(BaseWish):
    """An interest that no category covers."""

    kind: Literal["theme"] = "theme"
    theme: str
    LIMIT, KEYS = False, ("theme",)


class OnDiet(BaseWish):
    kind: Literal["diet"] = "diet"
    diet: Diet
    KEYS = ("diet",)


class MustSee(BaseWish):
    kind: Literal["must_see"] = "must_see"
    name: str
    day: int | None = Field(default=None, ge=1, description="From 1; any day when not given.")
    TOPIC, KEYS = "place", ("name",)


class Avoid(BaseWish):
    kind: Literal["avoid"] = "avoid"
    name: str
    TOPIC, KEYS = "place", ("name",)


class Booked(BaseWish):
    """A ticket or table that is already held."""

    kind: Literal["booking"] = "booking"
    name: str
    time: Clock
    day: int | None = Field(default=None, ge=1, description="From 1; any day when not given.")
    KEYS = ("name",)


class StayingAt(BaseWish):
    """Where each day starts and ends."""

    kind: Literal["staying_at"] = "staying_at"
    place: str
    SCOPE = "city"


class StartPlace(DayBound):
    kind: Literal["start_place"] = "start_place"
    place: str = Field(description='A name, or "port", "station", "airport".')


class EndPlace(DayBound):
    kind: Literal["end_place"] = "end_place"
    place: str


class StartTime(DayBound):
    kind: Literal["start_time"] = "start_time"
    time: Clock
    TOPIC, KEYS = "hours", ("kind", "day")


class EndTime(DayBound):
    kind: Literal["end_time"] = "end_time"
    time: Clock
    departure: Departure | None = Field(
        default=None, description="What leaves then, so that the day needs a margin."
    )
    TOPIC, KEYS = "hours", ("kind", "day")


class SkipMeal(DayBound):
    kind: Literal["skip_meal"] = "skip_meal"
    meal: Meal
    TOPIC, KEYS = "meal", ("meal", "day")


class MealAt(DayBound):
    kind: Literal["meal_time"] = "meal_time"
    meal: Meal
    time: Clock = Field(description="When it starts.")
    TOPIC, KEYS = "meal", ("meal", "day")


class AtPace(DayBound):
    kind: Literal["pace"] = "pace"
    pace: Tempo


class LimitedWalking(BaseWish):
    kind: Literal["limited_walking"] = "limited_walking"


class LongestWalk(BaseWish):
    kind: Literal["longest_walk"] = "longest_walk"
    minutes: int = Field(ge=1, description="At a stretch.")


class DailyWalk(BaseWish):
    kind: Literal["daily_walk"] = "daily_walk"
    km: float = Field(gt=0, description="Between stops, in a day.")


class Wheelchair(BaseWish):
    kind: Literal["wheelchair"] = "wheelchair"


class Transport(BaseWish):
    kind: Literal["transport"] = "transport"
    transport: Literal["taxi", "no_taxi", "walk"] = Field(
        description="`taxi` welcomes taxis; `walk` allows nothing else."
    )


Wish = Annotated[
    InCity
    | StartDate
    | TripLength
    | Party
    | Budget
    | SpendingLevel
    | Interest
    | Exclusion
    | Theme
    | OnDiet
    | MustSee
    | Avoid
    | Booked
    | StayingAt
    | StartPlace
    | EndPlace
    | StartTime
    | EndTime
    | SkipMeal
    | MealAt
    | AtPace
    | LimitedWalking
    | LongestWalk
    | DailyWalk
    | Wheelchair
    | Transport,
    Field(discriminator="kind"),
]
"""Those that last: they stay in the request, and hold through later edits."""

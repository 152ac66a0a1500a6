"""An itinerary. This is also the published JSON format, and what is stored."""

import datetime as dt
import re
from typing import Any, Literal

from pydantic import Field, computed_field, model_validator

from tripwright.contracts.audit import Audit
from tripwright.contracts.base import Clock, Contract
from tripwright.contracts.items import Pause, Sight, Stop, Unlisted
from tripwright.contracts.money import Money, Rates
from tripwright.contracts.note import Noted, Sentence
from tripwright.contracts.places import Landmark, Place
from tripwright.contracts.request import TripRequest
from tripwright.contracts.travel import Leg
from tripwright.contracts.upgrade import upgraded_plan

_WEB_PAGE = re.compile("https?://", re.IGNORECASE)


class Day(Noted):
    date: dt.date
    city: str = ""
    timezone: str = "UTC"
    title: str = ""
    start_at: Landmark | None = None
    stops: list[Stop]
    pauses: list[Pause] = []
    end_at: Landmark | None = None
    return_leg: Leg | None = Field(default=None, description="From the last stop to `end_at`.")
    notes: list[Sentence] = []
    resumes: Clock | None = Field(
        default=None, description="When the rest of it was planned from, during the trip."
    )
    resumes_at: Landmark | None = Field(
        default=None, description="Where the party was then. The next leg starts there."
    )


class Total(Contract):
    local: Money = Field(description="In the first city's currency.")
    budget: Money | None = None
    usd: Money


class Credit(Contract):
    publisher: str
    licence: str = ""
    url: str = ""


class Citation(Contract):
    title: str
    url: str


class WebPlace(Contract):
    place: Place
    interest: str | None = Field(default=None, description="The unusual one that it meets.")


class WebFinding(Contract):
    """A search-grounded answer: unverified, and shown unaltered to the person who asked."""

    answer: str
    citations: list[Citation]
    suggestions_html: str = ""
    searches: list[str] = Field(default=[], description="The suggestions, as text.")
    city: str = Field(default="", description="Its id.")
    kind: Literal["sight", "eatery"] = "sight"
    places: list[WebPlace] = Field(default=[], description="Those it cites that the guide lacks.")


class Spending(Contract):
    """The treasurer's account of a trip. Both amounts are in one currency."""

    planned: Money
    spent: Money
    claims: int


class ToBook(Contract):
    name: str
    date: dt.date
    time: Clock
    url: str = Field(
        description="Its own site, else the page that the guide has it from, or empty."
    )
    official: bool = Field(description="`url` is its own site. No other is a place to book.")

    @classmethod
    def of(cls, stop: Stop, date: dt.date) -> "ToBook":
        pages = (url for url in (stop.website, stop.source) if url and _WEB_PAGE.match(url))
        url = next(pages, "")
        return cls(
            name=stop.name, date=date, time=stop.start, url=url, official=url == stop.website
        )


def _needs_booking(stop: Stop) -> bool:
    is_a_look = isinstance(stop, Sight) and stop.outside
    return stop.book_ahead and not (stop.booked or stop.past or is_a_look)


class Adopted(Noted):
    """What a repair takes over from someone's itinerary without being able to check it."""

    unlisted: list[str] = Field(default=[], description="Its stops that the guide lacks.")
    outside: list[str] = Field(default=[], description="Those that it sees only from the street.")
    unchecked: list[Sentence] = Field(default=[], description="The check's note on each thing.")


class Plan(Noted):
    format: Literal[1] = 1
    id: str = ""
    version: int = Field(default=1, description="Raised by each edit.")
    author: Literal["tripwright", "other"] = "tripwright"
    adopted: Adopted | None = Field(
        default=None,
        description="It is a repair of someone's itinerary, or an edit of one. It is held to the "
        "facts and the wishes, and not to Tripwright's style.",
    )
    request: TripRequest
    introduction: str = ""
    days: list[Day]
    total: Total
    rates: Rates | None = None
    assumptions: list[Sentence] = Field(default=[], description="The request's and the planner's.")
    credits: list[Credit] = []
    web: list[WebFinding] = []
    changes: list[str] = Field(default=[], description="How it differs from the version before.")
    changed_days: list[int] = Field(default=[], description="The days, from 1, that differ.")
    audit: Audit | None = None
    spending: Spending | None = Field(default=None, description="Once a claim belongs to it.")

    @computed_field(description="The stops that need booking, and are not booked or past.")  # type: ignore[prop-decorator]
    @property
    def to_book(self) -> list[ToBook]:
        stops = ((stop, day.date) for day in self.days for stop in day.stops)
        return [ToBook.of(stop, date) for stop, date in stops if _needs_booking(stop)]

    def handed_down(self, request: TripRequest) -> Adopted | None:
        """The `adopted` of a plan made from this one. A trip to another city starts afresh."""
        if request.destination != self.request.destination:
            return None
        return self.adopted if self.author == "tripwright" else self._to_adopt()

    def _to_adopt(self) -> Adopted:
        stops = [stop for day in self.days for stop in day.stops]
        notes = self.audit.notes if self.audit else []
        return Adopted(
            unlisted=[stop.name for stop in stops if isinstance(stop, Unlisted)],
            outside=[stop.name for stop in stops if isinstance(stop, Sight) and stop.outside],
            unchecked=[each for each in notes if each.topic == "unchecked"],
        )

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, data: Any) -> Any:
        return upgraded_plan(data) if isinstance(data, dict) else data


class CheckedPlan(Plan):
    """Someone's itinerary with its audit, and a repair where it failed."""

    repair: Plan | None = None

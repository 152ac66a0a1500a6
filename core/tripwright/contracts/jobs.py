"""Each planning specialist's typed input. `skill` names the skill on its card."""

import datetime as dt
from typing import Literal

from pydantic import AwareDatetime, Field

from tripwright.contracts.audit import Finding
from tripwright.contracts.base import Contract, Point
from tripwright.contracts.candidates import Candidates
from tripwright.contracts.dialogue import Answer
from tripwright.contracts.edit import Edit, Resume
from tripwright.contracts.inquiry import Inquiry
from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import City, Diet, Place
from tripwright.contracts.plan import Plan, WebFinding
from tripwright.contracts.recommendation import Recommendation
from tripwright.contracts.request import TripRequest
from tripwright.contracts.typed_wishes import WithWishes


class ProfileJob(WithWishes):
    """To the profiler, for a `Profile`. With `plan`, the text and the wishes change it."""

    skill: Literal["profile"] = "profile"
    text: str = ""
    earlier: TripRequest | None = Field(
        default=None, description="A request that the text adds to."
    )
    answers: list[Answer] = Field(default=[], description="To its earlier questions, in order.")
    memo: dict[str, str] = Field(default={}, description="From the last question.")
    today: dt.date | None = None
    now: AwareDatetime | None = Field(
        default=None, description='With it, "today" is on the destination\'s clock.'
    )
    plan: Plan | None = None
    asking: bool = Field(default=False, description="The text is a question about `plan`.")


class Profile(Contract):
    request: TripRequest
    edit: Edit | None = None
    questions: list[Inquiry] = Field(
        default=[], description="About the plan. With these and no `edit`, nothing changes."
    )
    unsure: list[Note] = Field(default=[], description="Why a change may have been misread.")


class Choices(Contract):
    """Where a traveller wants other places to choose from."""

    sights_near: list[Point] = []
    eateries_near: list[Point] = []
    diets: list[Diet] = []


class FindJob(Contract):
    """To either finder, for `Candidates`."""

    skill: Literal["find"] = "find"
    request: TripRequest
    keep: list[str] = Field(default=[], description="Ids of places to offer whatever their rank.")
    names: list[str] = Field(default=[], description="Further names to look up and offer.")
    spots: list[str] = Field(default=[], description="Further names to locate, as landmarks.")
    categories: list[str] = Field(default=[], description="Further kinds of place to offer.")
    web: list[WebFinding] = Field(default=[], description="From the plan being edited.")
    choices: Choices | None = Field(default=None, description="For a question about a plan.")
    adopted: bool = Field(
        default=False, description="For someone's itinerary, whose day trips need no guide."
    )


class DraftJob(Contract):
    """To the synthesizer, for a `Plan`. With `previous`, it changes as little as it can."""

    skill: Literal["draft"] = "draft"
    request: TripRequest
    sights: Candidates
    eateries: Candidates
    findings: list[Finding] = Field(default=[], description="From every audit so far.")
    previous: Plan | None = Field(default=None, description="The plan being edited or repaired.")
    edit: Edit | None = None


class TryJob(Contract):
    """To the synthesizer, for `Tellings`. It tries changes to the plan, and keeps none."""

    skill: Literal["try"] = "try"
    plan: Plan
    questions: list[Inquiry]
    sights: Candidates
    eateries: Candidates
    resume: Resume | None = Field(default=None, description="Where the trip is under way.")


class AnswerJob(Contract):
    """To the critic, for `Tellings` from the plan and the guide."""

    skill: Literal["answer"] = "answer"
    plan: Plan
    questions: list[Inquiry]
    now: AwareDatetime | None = None


class AuditJob(Contract):
    """To the critic, for an `Audit`."""

    skill: Literal["audit"] = "audit"
    plan: Plan
    round: int = 1
    last: bool = Field(default=False, description="No further draft will follow.")
    edited: bool = Field(default=False, description="The traveller has shaped this plan by hand.")
    previous: Plan | None = Field(default=None, description="The plan whose stops `edit` changes.")
    edit: Edit | None = None
    earlier: list[Finding] = []
    places: list[Place] = Field(
        default=[], description="The finders' records of its stops, for any that the guide lacks."
    )
    cities: list[City] = []
    rates: Rates | None = None


class CheckJob(Contract):
    """To the critic, for a `Plan` that carries its audit."""

    skill: Literal["check"] = "check"
    itinerary: str = Field(default="", description="As text or JSON. Or attach it as a file.")
    request: str = ""
    answers: list[Answer] = []
    yes: bool = Field(default=False, description="Accepts the reading of `request`.")
    today: dt.date | None = None


class RecommendJob(Contract):
    """To the activity finder, for a `Recommendation`."""

    skill: Literal["recommend"] = "recommend"
    request: TripRequest
    skip: list[str] = Field(default=[], description="Ids of places already offered.")


class ReviewJob(Contract):
    """To the critic, for a `Review`."""

    skill: Literal["review"] = "review"
    request: TripRequest
    recommendation: Recommendation

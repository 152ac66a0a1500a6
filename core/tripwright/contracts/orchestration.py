"""The orchestrator's typed inputs, for programs that would rather not be routed by their words."""

import datetime as dt
from typing import Literal

from pydantic import ConfigDict, Field

from tripwright.contracts.audit import Verdict
from tripwright.contracts.base import Contract
from tripwright.contracts.money import Money
from tripwright.contracts.request import TripRequest
from tripwright.contracts.typed_wishes import WithWishes

ExportFormat = Literal["md", "json", "ics", "gpx", "html"]


class PlanTrip(WithWishes):
    """For a `Plan`. Where the text and the wishes differ, the wishes hold."""

    model_config = ConfigDict(extra="forbid")
    skill: Literal["plan"] = "plan"
    text: str = ""
    around_recommendation: bool = Field(default=False, description="This conversation's last.")


class Understand(Contract):
    """For `Understood`."""

    skill: Literal["understand"] = "understand"
    text: str


class Understood(TripRequest):
    confirm: bool = Field(default=False, description="Whether `plan` would ask before going on.")
    unsure: list[str] = Field(default=[], description="Why it would.")


class EditPlan(WithWishes):
    """For the next version of a `Plan`, or for a `PlanAnswer` where the text is a question."""

    model_config = ConfigDict(extra="forbid")
    skill: Literal["edit"] = "edit"
    plan_id: str
    text: str = ""


class AskPlan(Contract):
    """For a `PlanAnswer`. It never changes the plan."""

    model_config = ConfigDict(extra="forbid")
    skill: Literal["ask"] = "ask"
    plan_id: str
    text: str = ""


class ShowToday(Contract):
    """For what is next in a plan, on the destination's clock."""

    model_config = ConfigDict(extra="forbid")
    skill: Literal["today"] = "today"
    plan_id: str
    at: str | None = Field(
        default=None,
        max_length=100,
        description='In place of now, on that clock unless it has an offset: "2027-04-12T14:00", '
        '"Tuesday 2pm", "day 2 9:30" or "14:00".',
    )


class CheckItinerary(Contract):
    """For a `CheckedPlan`."""

    skill: Literal["check"] = "check"
    itinerary: str = Field(default="", description="Or attach it as a file.")
    request: str = ""
    yes: bool = Field(default=False, description="Accepts the reading of `request`.")


class Recommend(Contract):
    """For a `ReviewedRecommendation`."""

    skill: Literal["recommend"] = "recommend"
    text: str = ""
    another: bool = Field(default=False, description="Than this conversation has had so far.")
    yes: bool = Field(default=False, description="Accepts the reading without being shown it.")


class ListPlans(Contract):
    """For `SavedPlans`."""

    skill: Literal["plans"] = "plans"


class ShowPlan(Contract):
    """For a saved `Plan`, which becomes the subject of the conversation."""

    skill: Literal["show"] = "show"
    plan_id: str
    version: int | None = Field(default=None, ge=1, lt=2**31)


class ExportPlan(Contract):
    """For a file."""

    skill: Literal["export"] = "export"
    plan_id: str
    format: ExportFormat
    version: int | None = Field(default=None, ge=1, lt=2**31)


class SavedPlan(Contract):
    id: str
    version: int
    city: str
    start_date: dt.date
    days: int
    total: Money
    verdict: Verdict
    saved_at: dt.datetime


class SavedPlans(Contract):
    plans: list[SavedPlan] = Field(description="The latest first.")

"""The orchestrator's typed inputs, for programs that would rather not be routed by their words."""

import datetime as dt
from typing import Literal, Self

from pydantic import Field, model_validator

from tripwright.contracts.base import Contract
from tripwright.contracts.edit import EditWish
from tripwright.contracts.money import Money
from tripwright.contracts.request import MAX_WISHES

ExportFormat = Literal["md", "json", "ics", "gpx", "html"]


class PlanTrip(Contract):
    """For a `Plan`."""

    skill: Literal["plan"] = "plan"
    text: str = ""
    around_recommendation: bool = Field(default=False, description="This conversation's last.")


class Understand(Contract):
    """For a `TripRequest`."""

    skill: Literal["understand"] = "understand"
    text: str


class EditPlan(Contract):
    """For the next version of a `Plan`."""

    skill: Literal["edit"] = "edit"
    plan_id: str
    text: str = ""
    wishes: list[EditWish] = Field(default=[], max_length=MAX_WISHES)

    @model_validator(mode="after")
    def _says_it_one_way(self) -> Self:
        if self.text and self.wishes:
            raise ValueError("give text or wishes, and not both")
        return self


class CheckItinerary(Contract):
    """For a `CheckedPlan`."""

    skill: Literal["check"] = "check"
    itinerary: str = Field(default="", description="Or attach it as a file.")
    request: str = ""


class Recommend(Contract):
    """For a `ReviewedRecommendation`."""

    skill: Literal["recommend"] = "recommend"
    text: str = ""
    another: bool = Field(default=False, description="Than this conversation has had so far.")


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
    verdict: Literal["approved", "rejected"]
    saved_at: dt.datetime


class SavedPlans(Contract):
    plans: list[SavedPlan] = Field(description="The latest first.")

"""The way from one place to the next."""

from typing import Any, Literal

from pydantic import ConfigDict, Field, computed_field, model_validator

from tripwright.contracts.base import Contract
from tripwright.contracts.money import Cost
from tripwright.contracts.upgrade import upgraded_leg

Mode = Literal["walk", "transit", "taxi"]
LegBasis = Literal["distance", "streets", "lines", "timetable"]


class Ride(Contract):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    line: str
    towards: str = ""
    origin: str = Field(alias="from", description="A station's name.")
    to: str
    stops: int = Field(ge=1)


class Leg(Contract):
    mode: Mode
    minutes: int = Field(ge=0)
    cost: Cost
    km: float = 0
    basis: LegBasis = Field(default="distance", description="What its minutes rest on.")
    rides: list[Ride] = Field(default=[], description="The evidence for `lines` or `timetable`.")

    @computed_field(description="Timed on real streets, not estimated.")  # type: ignore[prop-decorator]
    @property
    def routed(self) -> bool:
        return self.basis == "streets"

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, data: Any) -> Any:
        return upgraded_leg(data) if isinstance(data, dict) else data

"""The wishes that act once on a plan. What lasts, such as a new budget, is in the request."""

from typing import Annotated, Literal

from pydantic import Field

from tripwright.contracts.base import Clock, Contract
from tripwright.contracts.wishes import BaseWish, Wish


class StopBound(BaseWish):
    day: int = Field(description="The stop's day, from 1.")
    stop: int = Field(description="Its index in that day's `stops`, from 0.")
    SCOPE = "stop"


class Swap(StopBound):
    kind: Literal["swap"] = "swap"
    cheaper: bool = False
    nicer: bool = False
    categories: list[str] = Field(default=[], description="What to swap it for.")
    name: str | None = Field(default=None, description="The very place to swap it for.")


class Move(StopBound):
    kind: Literal["move"] = "move"
    to_day: int | None = None
    to_time: Clock | None = None


class Withdraw(BaseWish):
    """Takes an earlier wish back, as unpinning a place does."""

    kind: Literal["withdraw"] = "withdraw"
    wish: Wish


class Undo(BaseWish):
    kind: Literal["undo"] = "undo"


StopChange = Annotated[Swap | Move, Field(discriminator="kind")]
EditWish = Annotated[Wish | Swap | Move | Withdraw | Undo, Field(discriminator="kind")]


class Edit(Contract):
    undo: bool = False
    changes: list[StopChange] = []

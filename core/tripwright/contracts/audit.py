"""The critic's verdict on a plan."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from tripwright.contracts.base import Amount, Contract
from tripwright.contracts.note import Noted, Sentence

Rule = Literal["real", "open", "legs", "meals", "wishes", "costs", "pace", "taste"]
Verdict = Literal["approved", "incomplete", "rejected"]

RULES: dict[Rule, str] = {
    "real": "Every stop is a real place, and appears once",
    "open": "By the hours shown, each is open for the whole visit",
    "legs": "There is time to get between them",
    "meals": "Meals are at meal times, near the route, and not known to break the diet",
    "wishes": "Exclusions and bookings hold, and so do the must-sees that the guide has",
    "costs": "The costs add up and fit the budget",
    "pace": "The pace is humane",
    "taste": "The best sights are in, with some variety",
}


class Fix(Contract):
    """What the next draft must do about a finding."""

    action: Literal[
        "drop",  # leave the place out
        "not_that_day",  # the place may stay, on another day
        "include",  # add the place
        "reserve",  # keep `amount` of the budget, in its currency, unspent
        "vary",  # at most `count` sights of `category` on that day
        "rework",  # time, route and price that day again
    ]
    amount: Amount | None = None
    category: str | None = None
    count: int | None = None


class Finding(Noted):
    rule: Rule
    message: Sentence
    day: int | None = Field(default=None, description="From 1.")
    stop: str | None = Field(default=None, description="The place's name.")
    place_id: str | None = None
    fix: Fix | None = None
    judgement: bool = Field(
        default=False,
        description="A matter of degree. It is raised once, and is a note if no draft can mend it.",
    )


def verdict_for(findings: Sequence[Finding], unchecked: Sequence[str]) -> Verdict:
    if findings:
        return "rejected"
    return "incomplete" if unchecked else "approved"


class WishResult(Noted):
    """How far the plan meets one wish."""

    quote: str = Field(description="The traveller's words, where there were any.")
    text: str = Field(description="How they were read.")
    status: Literal["met", "partly", "unmet"]
    why: Sentence


class Audit(Noted):
    verdict: Verdict = Field(description="`incomplete` has no finding, but something `unchecked`.")
    rounds: int = 1
    findings: list[Finding] = []
    unchecked: list[str] = Field(
        default=[], description="Words of someone's itinerary. A note says why of each."
    )
    wishes: list[WishResult] = Field(default=[], description="In the order of `request.wishes`.")
    notes: list[Sentence] = Field(default=[], description="Worth knowing, but no fault.")
    repaired: list[Finding] = Field(default=[], description="What earlier audits found.")

"""The front desk's recommendation, and the concierge's review of it."""

from typing import Literal

from pydantic import Field

from tripwright.contracts.base import Contract
from tripwright.contracts.places import Place


class Recommendation(Contract):
    city: str
    name: str
    description: str
    category: str
    minutes: int
    why: str
    best_time: str
    place: Place


class VisitorRating(Contract):
    value: float = Field(ge=1, le=5)
    source: str = Field(description="Who says so; a model's opinion is named as one.")


class Review(Contract):
    popularity: int = Field(ge=1, le=10)
    reasoning: str
    pros: list[str]
    cons: list[str]
    verdict: Literal["go", "go if it suits you", "skip"]
    alternatives: list[str]
    visitor_rating: VisitorRating | None = None


class ReviewedRecommendation(Contract):
    recommendation: Recommendation
    review: Review

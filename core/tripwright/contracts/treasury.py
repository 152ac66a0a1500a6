"""The treasurer's jobs and results."""

import datetime as dt
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BeforeValidator, Field

from tripwright.contracts.base import Amount, Contract, Currency
from tripwright.contracts.money import Money, Rates
from tripwright.contracts.note import Noted, Sentence

if TYPE_CHECKING:
    from tripwright.contracts.plan import Plan

MAX_RECEIPT_BYTES = 2 * 1024 * 1024
MAX_PURPOSE_CHARACTERS = 500


def as_typed(value: object) -> object:
    """A JSON number as the text that was meant: 12.5 and never 12.4999..., 3000 for 3000.0."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return value
    text = f"{Decimal(str(value)).normalize():f}"
    # As text, 1.234 could mean a thousand and more. As a number it cannot.
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


# As a person would type it, such as "1,250", "3000 yen" or "6 April". The treasurer reads it.
Typed = Annotated[str, BeforeValidator(as_typed), Field(max_length=100)]
Status = Literal["approved", "held"]
Action = Literal["add", "list", "import", "export", "attach", "receipt", "policy", "fees"]


class ConvertJob(Contract):
    """For a `Conversion`."""

    skill: Literal["convert"] = "convert"
    amount: Typed
    source: Typed
    target: Typed
    method: Typed | None = Field(default=None, description="No method means no fee.")
    rate: Typed | None = Field(default=None, description="What one of `source` buys.")
    date: Typed | None = Field(default=None, description="For the rate of an earlier day.")


class Conversion(Contract):
    result: Money
    amount: Money
    method: str | None
    fee_percent: Amount
    fee_is_example: bool
    fee: Money
    net: Money = Field(description="What is left to convert after the fee.")
    rate: Amount
    rate_date: dt.date | None = Field(description="Null for a rate that the caller gave.")
    rate_source: str


class ExpensesJob(Contract):
    """Each action reads its own fields, and takes what they leave out from `text`.

    add      date, amount, currency, purpose, claim_id, plan_id, duplicate; a receipt may be sent.
             With the first four it is a filled form; otherwise the form comes back.  -> Recorded
    list     date, since, until, amount, min_amount, max_amount, currency, purpose, plan_id,
             status, claim_id                                                         -> ClaimList
    export   the same filters                                        -> ClaimList, and a CSV file
    import   a CSV file; currency, plan_id, date_order, decimal_mark, duplicate       -> Imported
    attach   claim_id, and a file or a plan_id                                        -> Recorded
    receipt  claim_id                                                   -> Recorded, and the file
    policy   cap, future_dates; with neither it only shows the policy                 -> Policy
    fees     method and percent; with neither it only shows the table                 -> FeeTable
    """

    skill: Literal["expenses"] = "expenses"
    action: Action
    text: str = Field(default="", max_length=2000, description="Plain words.")
    claim_id: Typed | None = None
    date: Typed | None = None
    amount: Typed | None = None
    currency: Typed | None = None
    purpose: str | None = Field(default=None, max_length=2000)
    plan_id: Typed | None = None
    duplicate: Literal["ask", "record", "skip"] = Field(
        default="ask", description="What to do with a claim that looks like an earlier one."
    )
    since: Typed | None = None
    until: Typed | None = None
    min_amount: Typed | None = None
    max_amount: Typed | None = None
    status: Status | None = None
    date_order: Literal["dmy", "mdy"] | None = Field(
        default=None, description="How a file writes 01/02/2027."
    )
    decimal_mark: Literal[".", ","] | None = Field(
        default=None, description="Which mark comes before the decimals in a file."
    )
    cap: Typed | None = Field(default=None, description='Such as "200 EUR", or "none".')
    future_dates: Literal["hold", "allow"] | None = None
    method: Typed | None = None
    percent: Typed | None = Field(default=None, description='"none" removes the method.')


class SpendingJob(Contract):
    """For a `Spending`, whose `claims` is 0 where none belongs to the plan."""

    skill: Literal["spending"] = "spending"
    plan_id: str
    planned: list[Money] = Field(
        default=[], description="The plan's total in each of its currencies, the preferred first."
    )


class Spent(Contract):
    """In place of a `Spending`, where the caller has not said what was planned."""

    planned: None = None
    spent: Money
    claims: int


class Trip(Contract):
    """What the treasurer needs to know of a saved plan."""

    id: str
    cities: list[str] = []
    planned: list[Money] = Field(default=[], description="As in `SpendingJob`.")

    @classmethod
    def of(cls, plan: "Plan") -> Self:
        totals = (plan.total.budget, plan.total.local, plan.total.usd)
        cities = [destination.name for destination in plan.request.destinations]
        return cls(id=plan.id, cities=cities, planned=[total for total in totals if total])


class Trips(Contract):
    """The plans that a message may speak of. They travel beside it, as `trips` in its extras."""

    plans: list[Trip] = Field(default=[], description="The latest first.")
    subject: str | None = Field(default=None, description='The id that "this trip" means.')
    complete: bool = Field(
        default=False, description="A plan that the message names, and is not here, does not exist."
    )


class Receipt(Contract):
    name: str
    media_type: str
    size: int


class Claim(Noted):
    claim_id: str
    date: dt.date
    amount: Amount
    currency: Currency
    purpose: str
    plan_id: str | None = None
    status: Status
    reason: Sentence | None = Field(default=None, description="Why it is held.")
    rates: Rates | None = Field(description="Fixed when it is recorded. Null if none was known.")
    receipt: Receipt | None = None

    @property
    def spent(self) -> Money:
        return Money(amount=self.amount, currency=self.currency)


class Recorded(Claim):
    outcome: Literal[
        "recorded", "already_recorded", "receipt_attached", "receipt_fetched", "trip_attached"
    ]


class Declined(Contract):
    """The result of `add` where the traveller chose not to record the claim."""

    outcome: Literal["not_recorded"] = "not_recorded"


class ClaimList(Contract):
    claims: list[Claim] = Field(description="By date; of a very long list, only the latest.")
    count: int
    totals: list[Money] = Field(description="One for each currency that was spent.")
    total: Money | None = Field(description="At each claim's own rate. Null if one has no rate.")
    held: int
    planned: Money | None = Field(default=None, description="Where the list is of one trip.")


class Imported(Contract):
    recorded: int
    held: int = Field(description="How many of those recorded are held.")
    skipped: int = Field(description="Rows that were recorded before.")


class Policy(Contract):
    cap: Money | None = Field(description="For each claim. Totals are in its currency.")
    future_dates: Literal["hold", "allow"]
    example: bool = Field(default=False, description="As shipped: the user has not set it.")


class Fee(Contract):
    method: str
    percent: Amount
    example: bool = False


class FeeTable(Contract):
    fees: list[Fee]

"""Each owner's table of fees by payment method."""

from decimal import Decimal

from tripwright.contracts.treasury import ExpensesJob, Fee, FeeTable
from tripwright.errors import TripwrightError
from tripwright.serving.agent import Reply
from tripwright.text.errors import quoted
from tripwright.text.numbers import read_number
from tripwright_treasurer import replies
from tripwright_treasurer.context import Context
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.vocabulary import is_placeholder, listed, words_of

MAX_METHODS = 100


def _telling_words(method: str) -> list[str]:
    return [word for word in words_of(method) if word not in listed("around_a_method")]


def _fitting(table: FeeTable, method: str) -> list[Fee]:
    """A "platinum card" is the platinum credit card. "Credit card" may be some other card."""
    said = set(_telling_words(method))
    named = [(fee, _telling_words(fee.method)) for fee in table.fees]
    exact = [fee for fee, words in named if said == set(words)]
    return exact or [fee for fee, words in named if words[0] in said and said <= set(words)]


def fee_for(table: FeeTable, method: str) -> Fee:
    if len(fitting := _fitting(table, method)) == 1:
        return fitting[0]
    known = ", ".join(fee.method for fee in table.fees)
    raise TripwrightError(
        f"{quoted(method)} is not a payment method that I know. "
        + (f"The known ones are {known}." if known else "The table of fees is empty.")
    )


def _read_percent(text: str) -> Decimal:
    number = text.strip().removesuffix("%").strip()
    percent = read_number(number, mark="," if "," in number else ".")
    if percent >= 100 or percent != round(percent, 4):
        raise TripwrightError("A fee must be less than 100%, with at most four decimals.")
    return percent


async def show_or_set(context: Context, job: ExpensesJob) -> Reply:
    if job.percent is None:
        table = await context.read(Ledger.fees)
        return Reply(table, replies.fee_table(table))
    method = " ".join(words_of(job.method or ""))
    if is_placeholder(method) or not _telling_words(method):
        raise TripwrightError("Name the payment method whose fee this is.")
    percent = None if job.percent.strip().lower() == "none" else _read_percent(job.percent)

    def change(ledger: Ledger) -> Reply:
        before = ledger.fees()
        # Only the whole name will do: "gold card" may be a new card, not the gold debit card.
        same = set(_telling_words(method))
        fees = [fee for fee in before.fees if set(_telling_words(fee.method)) != same]
        if percent is not None:
            fees.append(Fee(method=method, percent=percent))
            news = f"The fee for {method} is now {percent:f}%."
        else:
            removed = len(fees) < len(before.fees)
            news = f"Removed {method}." if removed else f"The table has no {method}."
        if len(fees) > MAX_METHODS:
            raise TripwrightError(f"The table holds at most {MAX_METHODS} payment methods.")
        ledger.set_fees(after := FeeTable(fees=fees))
        return Reply(after, f"{news}\n\n{replies.fee_table(after)}")

    return await context.write(change)

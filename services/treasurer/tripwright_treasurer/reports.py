"""Claims with their totals, and a trip's planned against spent."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from tripwright.contracts.money import Money
from tripwright.contracts.plan import Spending
from tripwright.contracts.treasury import Claim, ClaimList, ExpensesJob, SpendingJob, Spent
from tripwright.domain.money import money
from tripwright.errors import TripwrightError
from tripwright.render.notes import note
from tripwright.serving.agent import File, Reply
from tripwright_treasurer import replies, spreadsheet
from tripwright_treasurer.claims import read_id
from tripwright_treasurer.context import Context
from tripwright_treasurer.filters import read_filter
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.policy import worth

MAX_LISTED = 1000


def total_of(claims: Sequence[Claim], currencies: Sequence[str]) -> Money | None:
    """In the first of the currencies that every claim has kept a rate for."""
    for currency in currencies:
        values = [worth(claim.spent, claim.rates, currency) for claim in claims]
        if all(values):
            return money(sum((value.amount for value in values if value), Decimal(0)), currency)
    return None


def _summed(claims: list[Claim], planned: list[Money], cap: Money | None) -> ClaimList:
    by_currency: dict[str, Decimal] = defaultdict(Decimal)
    for claim in claims:
        by_currency[claim.currency] += claim.amount
    total = total_of(claims, [*(each.currency for each in [*planned, cap] if each), "USD"])
    comparable = [each for each in planned if total is None or each.currency == total.currency]
    return ClaimList(
        claims=claims[-MAX_LISTED:],
        count=len(claims),
        totals=[money(amount, currency) for currency, amount in sorted(by_currency.items())],
        total=total,
        held=sum(claim.status == "held" for claim in claims),
        planned=comparable[0] if comparable else None,
    )


async def list_or_export(context: Context, job: ExpensesJob) -> Reply:
    wanted = read_filter(job, context.call.today)

    def look(ledger: Ledger) -> tuple[list[Claim], ClaimList]:
        claims = ledger.claims(wanted.since, wanted.until, wanted.plan_id)
        # Imported claims may belong to a plan that is saved elsewhere.
        if not claims:
            context.trips.check(wanted.plan_id)
        claims = [claim for claim in claims if wanted.admits(claim)]
        return claims, _summed(claims, context.trips.planned(wanted.plan_id), ledger.policy().cap)

    claims, found = await context.read(look)
    if job.action == "list":
        return Reply(found, lambda: replies.claim_list(found, wanted.in_words()))
    content = await asyncio.to_thread(spreadsheet.write_claims, claims)
    file = File("expenses.csv", "text/csv", content)
    return Reply(found, replies.exported(found, wanted.in_words()), [file])


async def spending(context: Context, job: SpendingJob) -> Reply:
    plan_id = read_id(job.plan_id).lower()
    claims = await context.read(lambda ledger: ledger.claims(plan_id=plan_id))
    planned = {total.currency: total for total in job.planned or context.trips.planned(plan_id)}
    spent = total_of(claims, [*planned, "USD"])
    if spent is None:
        raise TripwrightError(
            f"A claim of plan {plan_id} has no exchange rate, so its claims have no one total."
        )
    if spent.currency not in planned:
        said = note("spending.unplanned", spent=spent, claims=len(claims))
        return Reply(Spent(spent=spent, claims=len(claims)), said.text)
    result = Spending(planned=planned[spent.currency], spent=spent, claims=len(claims))
    return Reply(result, replies.against_plan(result.planned, spent))

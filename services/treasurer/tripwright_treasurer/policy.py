"""Which claims are approved, and which are held."""

import datetime as dt

from tripwright.contracts.money import Money, Rates
from tripwright.contracts.note import Note
from tripwright.contracts.treasury import ExpensesJob, Policy
from tripwright.domain.money import convert
from tripwright.render.notes import note
from tripwright.serving.agent import Reply
from tripwright.text.amounts import read_figure, read_money
from tripwright_treasurer import replies
from tripwright_treasurer.context import Context
from tripwright_treasurer.ledger import Ledger


def worth(spent: Money, rates: Rates | None, currency: str) -> Money | None:
    """In another currency, where these rates reach it."""
    if spent.currency == currency:
        return spent
    if rates is None or not {spent.currency, currency} <= rates.per_usd.keys():
        return None
    return convert(spent, currency, rates)


def reason_to_hold(
    policy: Policy, date: dt.date, spent: Money, rates: Rates | None, today: dt.date
) -> Note | None:
    early = policy.future_dates == "hold" and date > today
    future = note("held.future", date=date) if early else None
    dear = _against_cap(spent, rates, policy.cap) if policy.cap else None
    return note("held.twice", first=future, second=dear) if future and dear else future or dear


def _against_cap(spent: Money, rates: Rates | None, cap: Money) -> Note | None:
    value = worth(spent, rates, cap.currency)
    if value is None:
        return note("held.no_rate", currency=spent.currency, cap=cap)
    return note("held.over_cap", worth=value, cap=cap) if value.amount > cap.amount else None


def _read_cap(job: ExpensesJob, before: Money | None) -> Money | None:
    if job.cap is None:
        return before
    if job.cap.strip().lower() == "none":
        return None
    if before and not job.currency and not read_figure(job.cap).marks:
        return read_money(job.cap, before.currency)
    return read_money(job.cap, job.currency or "")


async def show_or_set(context: Context, job: ExpensesJob) -> Reply:
    def change(ledger: Ledger) -> Policy:
        before = ledger.policy()
        cap, future_dates = _read_cap(job, before.cap), job.future_dates or before.future_dates
        ledger.set_policy(after := Policy(cap=cap, future_dates=future_dates))
        return after

    if job.cap is None and job.future_dates is None:
        policy = await context.read(Ledger.policy)
    else:
        policy = await context.write(change)
    return Reply(policy, replies.policy(policy))

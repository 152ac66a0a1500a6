"""From what a traveller spent to a decided claim, recorded once."""

import asyncio
import datetime as dt
import hashlib
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tripwright.contracts.money import Money, Rates
from tripwright.contracts.treasury import MAX_PURPOSE_CHARACTERS, Claim
from tripwright.errors import TripwrightError
from tripwright.rates.exchange import ExchangeRates
from tripwright.text.errors import quoted
from tripwright_treasurer.context import Context
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.policy import reason_to_hold
from tripwright_treasurer.vocabulary import is_placeholder, one_line

MADE_ID = r"c[0-9a-f]{10}"


@dataclass(frozen=True)
class Expense:
    claim_id: str
    date: dt.date
    spent: Money
    purpose: str
    plan_id: str | None = None


class IdTaken(TripwrightError):
    def __init__(self, claim_id: str) -> None:
        super().__init__(
            f"Claim {claim_id} is already recorded with other details, and stays as it is. "
            "A new claim needs a new id."
        )
        self.claim_id = claim_id


@dataclass
class Sorted:
    """Claims by how they stand to those in the ledger."""

    new: list[Claim]
    repeated: list[Claim]
    """As they were first recorded."""
    alike: dict[str, Claim]
    """For the id of a new claim, an earlier claim of the same amount on the same day."""


def id_from(*seed: object) -> str:
    """The same for the same seed, so that work which runs again records nothing twice."""
    # The letter keeps a spreadsheet from reading the id as a number.
    return "c" + hashlib.sha256(ascii(seed).encode()).hexdigest()[:10]


def read_id(text: str) -> str:
    if is_placeholder(text) or not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", text.strip(), re.ASCII):
        raise TripwrightError(f"{quoted(text)} is not an id: use up to 64 letters, digits or -._")
    return text.strip()


def read_purpose(text: str) -> str:
    if len(text) > MAX_PURPOSE_CHARACTERS:
        raise TripwrightError(f"The purpose is over {MAX_PURPOSE_CHARACTERS} characters.")
    purpose = unicodedata.normalize("NFC", one_line(text))
    if is_placeholder(purpose):
        raise TripwrightError(f"{quoted(text)} is not a purpose. Say what the money was for.")
    return purpose


async def decided(context: Context, expenses: Sequence[Expense]) -> list[Claim]:
    """Each with the policy's decision, and the rates of its date that its totals will need."""
    policy = await context.books.read(Ledger.policy)
    wanted = {policy.cap.currency} if policy.cap else set()
    wanted |= {total.currency for each in expenses for total in context.trips.planned(each.plan_id)}
    days = sorted({(expense.date, expense.spent.currency) for expense in expenses})
    rates = {day: await _rates_on(context.rates, *day, wanted) for day in days}

    def claim(expense: Expense) -> Claim:
        kept = rates[expense.date, expense.spent.currency]
        reason = reason_to_hold(policy, expense.date, expense.spent, kept, context.call.today)
        return Claim(
            claim_id=expense.claim_id,
            date=expense.date,
            amount=expense.spent.amount,
            currency=expense.spent.currency,
            purpose=expense.purpose,
            plan_id=expense.plan_id,
            status="held" if reason else "approved",
            reason=reason,
            rates=kept,
        )

    return await asyncio.to_thread(lambda: [claim(expense) for expense in expenses])


async def _rates_on(
    rates: ExchangeRates, date: dt.date, currency: str, wanted: set[str]
) -> Rates | None:
    # A file may hold thousands of dates, and a rate that is at hand is found without a pause.
    await asyncio.sleep(0)
    for currencies in ({currency, *wanted}, {currency}):
        with suppress(TripwrightError):
            return await rates.current(currencies, date)
    return None


def sort_out(ledger: Ledger, claims: Sequence[Claim]) -> Sorted:
    known = ledger.by_id([claim.claim_id for claim in claims])
    dates = [claim.date for claim in claims]
    # A claim that is listed again beside the new one is plainly not the same expense.
    earlier = {
        (claim.date, claim.amount, claim.currency): claim
        for claim in ledger.claims(min(dates), max(dates))
        if claim.claim_id not in known
    }
    result = Sorted(new=[], repeated=[], alike={})
    for claim in claims:
        if first := known.get(claim.claim_id):
            if _details(first) != _details(claim) or claim.plan_id not in (None, first.plan_id):
                raise IdTaken(claim.claim_id)
            result.repeated.append(first)
            continue
        known[claim.claim_id] = claim
        result.new.append(claim)
        if twin := earlier.get((claim.date, claim.amount, claim.currency)):
            result.alike[claim.claim_id] = twin
    return result


def _details(claim: Claim) -> tuple[object, ...]:
    return claim.date, claim.amount, claim.currency, claim.purpose

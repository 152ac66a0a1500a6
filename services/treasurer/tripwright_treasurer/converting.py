"""Converting money: a fee, a rate, and the arithmetic between them."""

import datetime as dt
import decimal
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import TypeVar

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.money import Money
from tripwright.contracts.treasury import Conversion, ConvertJob, Fee
from tripwright.domain.money import money, rate
from tripwright.errors import TripwrightError
from tripwright.llm.model import Model
from tripwright.serving.agent import Call, Reply
from tripwright.text.amounts import read_amount, read_figure
from tripwright.text.currencies import read_currency
from tripwright.text.date_fields import read_day
from tripwright.text.errors import Unclear
from tripwright.text.numbers import read_number
from tripwright_treasurer import replies
from tripwright_treasurer.context import Context
from tripwright_treasurer.fees import fee_for
from tripwright_treasurer.ledger import Ledger

Value = TypeVar("Value")
# The rate is rounded before it is used, so that the figures shown multiply out.
RATE_DIGITS = decimal.Context(prec=8)
MAX_RATE_DECIMALS = 20


@dataclass(frozen=True)
class Quote:
    """How much of the target currency one of the source buys."""

    rate: Decimal
    date: dt.date | None = None
    source: str = "given by you"


def calculate(amount: Money, target: str, fee: Fee | None, quote: Quote) -> Conversion:
    """The fee comes off first, in the source currency; what is left is converted."""
    percent = fee.percent if fee else Decimal(0)
    # Wide enough that nothing is rounded but to a minor unit.
    with localcontext(prec=80):
        charged = money(amount.amount * percent / 100, amount.currency)
        net = money(amount.amount - charged.amount, amount.currency)
        result = money(net.amount * quote.rate, target)
    return Conversion(
        result=result,
        amount=amount,
        method=fee.method if fee else None,
        fee_percent=percent,
        fee_is_example=fee is not None and fee.example,
        fee=charged,
        net=net,
        rate=quote.rate,
        rate_date=quote.date,
        rate_source=quote.source,
    )


@dataclass(frozen=True)
class Order:
    """A conversion with nothing left to ask about."""

    amount: Money
    target: str
    method: str | None
    given_rate: Decimal | None
    day: dt.date | None

    async def fee(self, context: Context) -> Fee | None:
        return fee_for(await context.read(Ledger.fees), self.method) if self.method else None

    async def quote(self, context: Context) -> Quote:
        source, target = self.amount.currency, self.target
        if self.given_rate:
            return Quote(self.given_rate)
        if source == target:
            return Quote(Decimal(1), source="the same currency")
        rates = await context.rates.current([source, target], self.day)
        return Quote(RATE_DIGITS.normalize(rate(source, target, rates)), rates.date, rates.source)

    async def carried_out(self, context: Context) -> Conversion:
        fee, quote = await self.fee(context), await self.quote(context)
        return calculate(self.amount, self.target, fee, quote)


def read_rate(text: str) -> Decimal:
    # Rates often have three decimals, so here a point is always a decimal point.
    number = read_number(text, mark=None if "," in text else ".")
    if not number or len(f"{number:f}".partition(".")[2]) > MAX_RATE_DECIMALS:
        raise TripwrightError(
            f"The rate must be more than zero, with at most {MAX_RATE_DECIMALS} decimals."
        )
    return number


def _settled(
    text: str, read: Callable[[str], Value], question: str, answers: Iterator[Answer]
) -> Value:
    """Reads the text, or else the answers that have been given in its place."""
    while True:
        asking = replies.question(question)
        try:
            if text.strip():
                return read(text.strip())
        except Unclear as doubt:
            asking = replies.question(f"{doubt} Which is it?", *doubt.options)
        if (answer := next(answers, None)) is None:
            raise asking
        text = answer.text


def _order(call: Call, job: ConvertJob) -> Order:
    answers = iter(call.answers)
    figure = _settled(job.amount, read_figure, "How much shall I convert?", answers)
    source = _settled(
        job.source or " ".join(figure.marks[:1]),
        lambda name: read_currency(*figure.marks, name),
        "From which currency?",
        answers,
    )
    number = _settled(figure.number, lambda text: read_amount(text, source), "How much?", answers)
    target = _settled(job.target, read_currency, "Into which currency?", answers)
    amount = money(number, source)
    if not amount.amount:
        raise TripwrightError("The amount must be more than zero.")

    given, day = None, None
    if job.rate:
        given = _settled(job.rate, read_rate, "At what rate?", answers)
        if source == target and given != 1:
            raise TripwrightError(f"The rate from {source} to {target} can only be 1.")
    elif job.date:
        day = _settled(job.date, lambda text: read_day(text, call.today), "Which day?", answers)
    return Order(amount, target, job.method, given, day)


async def convert(context: Context, job: ConvertJob, model: Model | None) -> Reply:
    order = _order(context.call, job)
    if model:
        from tripwright_treasurer.conversion_tools import convert_with_tools

        return await convert_with_tools(model, order, context)
    conversion = await order.carried_out(context)
    return Reply(conversion, replies.conversion(conversion))

"""Converting money: a fee, a rate and the arithmetic, which a model may call as tools."""

import datetime as dt
import decimal
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import Any, TypeVar

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.money import Money
from tripwright.contracts.treasury import Conversion, ConvertJob, Fee
from tripwright.domain.money import money, rate
from tripwright.errors import TripwrightError
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.llm.prompt import Prompt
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
# One for each tool, and one to recover from a slip.
MAX_CALLS = 4
INSTRUCTION = """You convert money by calling tools, and never do arithmetic yourself.
Call `look_up_fee` if there is a `method`, and `look_up_rate`. Then call `calculate`."""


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


class _Tools:
    """They act on the order as the rules read it, so no figure passes through the model."""

    def __init__(self, order: Order, context: Context) -> None:
        self._order, self._context = order, context
        self._fee: Fee | None = None
        self._quote: Quote | None = None
        self.conversion: Conversion | None = None
        self.refusal: TripwrightError | None = None

    def prompt(self) -> Prompt:
        order = self._order
        return Prompt(
            "treasurer",
            INSTRUCTION,
            {"source": order.amount.currency, "target": order.target, "method": order.method},
            tools=[self.look_up_fee, self.look_up_rate, self.calculate],
            done=lambda: bool(self.conversion or self.refusal),
            max_calls=MAX_CALLS,
        )

    def _refused(self, error: TripwrightError) -> dict[str, Any]:
        self.refusal = self.refusal or error
        return {"error": str(error)}

    async def look_up_fee(self) -> dict[str, Any]:
        """Finds the fee of the order's payment method."""
        await self._context.call.progress("The model is looking up the fee")
        try:
            self._fee = await self._order.fee(self._context)
        except TripwrightError as error:
            return self._refused(error)
        return {"percent": f"{self._fee.percent:f}" if self._fee else "0"}

    async def look_up_rate(self) -> dict[str, Any]:
        """Finds the exchange rate between the order's currencies."""
        await self._context.call.progress("The model is looking up the rate")
        try:
            self._quote = await self._order.quote(self._context)
        except TripwrightError as error:
            return self._refused(error)
        return {"rate": f"{self._quote.rate:f}"}

    async def calculate(self) -> dict[str, Any]:
        """Takes the fee off and converts the rest, once both have been looked up."""
        order = self._order
        if order.method and self._fee is None:
            return {"error": "Call look_up_fee first."}
        if self._quote is None:
            return {"error": "Call look_up_rate first."}
        try:
            self.conversion = calculate(order.amount, order.target, self._fee, self._quote)
        except TripwrightError as error:
            return self._refused(error)
        return self.conversion.result.model_dump(mode="json")


async def convert(context: Context, job: ConvertJob, model: Model | None) -> Reply:
    order = _order(context.call, job)
    tools, caution = _Tools(order, context), ""
    if model:
        try:
            await model.use_tools(tools.prompt())
        except ModelFailed as failure:
            caution = f"\n\n{failure.to_note('conversion').text}"
    if tools.refusal:
        raise tools.refusal
    conversion = tools.conversion or calculate(
        order.amount, order.target, await order.fee(context), await order.quote(context)
    )
    return Reply(conversion, replies.conversion(conversion) + caution)

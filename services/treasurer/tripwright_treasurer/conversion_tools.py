"""A conversion by an ADK agent with three tools. No figure ever passes through the model."""

from typing import Any

from tripwright.contracts.treasury import Conversion, Fee
from tripwright.errors import TripwrightError
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.llm.prompt import Prompt
from tripwright.serving.agent import Reply
from tripwright_treasurer import replies
from tripwright_treasurer.context import Context
from tripwright_treasurer.converting import Order, Quote, calculate

# One for each tool, and one to recover from a slip.
MAX_CALLS = 4
INSTRUCTION = """You convert money by calling tools, and never do arithmetic yourself.
Call `look_up_fee` if there is a `method`, and `look_up_rate`. Then call `calculate`."""


class _Tools:
    """They act on the order as the rules read it, so a model cannot change what is converted."""

    def __init__(self, order: Order, context: Context) -> None:
        self._order, self._context = order, context
        self._fee: Fee | None = None
        self._quote: Quote | None = None
        self.conversion: Conversion | None = None
        self.refusal: TripwrightError | None = None

    def done(self) -> bool:
        return self.conversion is not None or self.refusal is not None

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


async def convert_with_tools(model: Model, order: Order, context: Context) -> Reply:
    tools = _Tools(order, context)
    prompt = Prompt(
        "treasurer",
        INSTRUCTION,
        {"source": order.amount.currency, "target": order.target, "method": order.method},
        tools=[tools.look_up_fee, tools.look_up_rate, tools.calculate],
        done=tools.done,
        max_calls=MAX_CALLS,
    )
    note = ""
    try:
        await model.use_tools(prompt)
    except ModelFailed as failure:
        note = f"\n\n{failure.to_note('conversion').text}"
    if tools.refusal:
        raise tools.refusal
    conversion = tools.conversion or await order.carried_out(context)
    return Reply(conversion, replies.conversion(conversion) + note)

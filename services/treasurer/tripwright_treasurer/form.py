"""The claim form: what is filled in, what is wrong with it, and how it is asked for."""

import datetime as dt
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from tripwright.contracts.dialogue import Question
from tripwright.contracts.treasury import MAX_PURPOSE_CHARACTERS, as_typed
from tripwright.errors import TripwrightError
from tripwright.text.amounts import exact_money, read_amount, read_figure
from tripwright.text.currencies import read_currency
from tripwright.text.date_fields import read_day
from tripwright_treasurer.claims import Expense, read_id, read_purpose

Value = TypeVar("Value")
# Amounts are strings, because a JSON number is a float.
FIELDS: dict[str, dict[str, Any]] = {
    "date": {"title": "Date", "format": "date", "description": "Such as 2027-04-06"},
    "amount": {"title": "Amount", "description": "Such as 1250.50"},
    "currency": {"title": "Currency", "description": "Such as USD"},
    "purpose": {"title": "Purpose", "maxLength": MAX_PURPOSE_CHARACTERS},
    "claim_id": {"title": "Claim id", "readOnly": True},
    "plan_id": {"title": "Trip", "description": "The id of a saved plan"},
}
REQUIRED = ["date", "amount", "currency", "purpose", "claim_id"]


def values_in(data: Mapping[str, object]) -> dict[str, str]:
    """The form's fields among a message's JSON."""
    values = {name: as_typed(data[name]) for name in FIELDS if data.get(name) is not None}
    return {name: value.strip() if isinstance(value, str) else "" for name, value in values.items()}


class Form:
    """`expense` is None until every field is there and valid."""

    def __init__(self, values: Mapping[str, str], today: dt.date) -> None:
        self.valid: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        self.expense: Expense | None = None
        date = self._read("date", values.get("date"), lambda text: read_day(text, today))
        figure = self._read("amount", values.get("amount"), read_figure)
        signs = figure.marks if figure else ()
        named = values.get("currency") or " ".join(signs[:1])
        currency = self._read("currency", named, lambda name: read_currency(*signs, name))
        number = figure.number if figure else None
        amount = self._read("amount", number, lambda text: _amount(text, currency))
        purpose = self._read("purpose", values.get("purpose"), read_purpose)
        claim_id = self._read("claim_id", values.get("claim_id"), read_id)
        plan_id = self._read("plan_id", values.get("plan_id", "").lower(), read_id)
        if date and amount and currency and purpose and claim_id and not self.faults:
            self.expense = Expense(claim_id, date, amount, currency, purpose, plan_id)

    def _read(self, name: str, text: str | None, read: Callable[[str], Value]) -> Value | None:
        if not text:
            return None
        try:
            value = read(text)
        except TripwrightError as error:
            self.valid.pop(name, None)
            self.faults[name] = str(error)
            return None
        self.valid[name] = str(value)
        return value

    def _sentences(self) -> list[str]:
        missing = [name for name in REQUIRED if name not in self.valid | self.faults]
        known = [f"{name} {self.valid[name]}" for name in REQUIRED[:4] if name in self.valid]
        sentences = [f"{FIELDS[name]['title']}: {fault}" for name, fault in self.faults.items()]
        if known:
            sentences.append(f"So far this claim has {', '.join(known)}.")
        if missing:
            sentences.append(f"Please give its {', '.join(missing).replace('_', ' ')}.")
        elif not self.faults:
            sentences.append("Send the form, or say yes, to record it.")
        return sentences

    def question(self) -> Question:
        properties = {
            name: {"type": "string", **schema}
            | ({"default": self.valid[name]} if name in self.valid else {})
            for name, schema in FIELDS.items()
            if name in REQUIRED or name in self.valid | self.faults
        }
        form = {"type": "object", "title": "Expense claim", "required": REQUIRED}
        return Question(
            question=" ".join(self._sentences()), form=form | {"properties": properties}
        )


def _amount(number: str, currency: str | None) -> Decimal:
    amount = read_amount(number, currency)
    return exact_money(amount, currency).amount if currency else amount

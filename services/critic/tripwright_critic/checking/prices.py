"""The prices on a line of an itinerary."""

import re
from dataclasses import dataclass
from decimal import Decimal

from tripwright.reading.amounts import Amount, claim_amounts
from tripwright.reading.passage import Passage
from tripwright_critic.checking.forms.lines import LOCAL_MONEY

_FREE = re.compile(r"(?<![\w-])free(?= ?(?:$|[).,;|!]|entry|admission))", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_TOTAL = re.compile(r"\b(?:(?:sub)?total|comes to|altogether)\b|^sum\b", re.IGNORECASE)


@dataclass(frozen=True)
class Price:
    start: int
    end: int
    amount: Amount


def prices_in(text: str) -> list[Price]:
    """In order. "Free" is one too, and one in `LOCAL_MONEY` has no currency."""
    found = []
    if _DIGIT.search(text):
        passage = Passage(text.replace(LOCAL_MONEY, "€"))
        claim_amounts(passage)
        for token in passage.tokens:
            amount = token.value
            if LOCAL_MONEY in text[token.start : token.end]:
                amount = Amount(amount.value, (), amount.per_person, amount.per_day)
            found.append(Price(token.start, token.end, amount))
    return found or [Price(*free.span(), Amount(Decimal(0))) for free in _FREE.finditer(text)][:1]


def states_a_total(text: str) -> bool:
    return bool(_TOTAL.search(text) and _DIGIT.search(text))

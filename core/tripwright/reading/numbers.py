"""TEMPORARY: use tripwright.text.numbers."""

from decimal import Decimal

from tripwright.text.numbers import count, ordinal, readings

__all__ = ["count", "decimal", "ordinal"]


def decimal(text: str) -> Decimal:
    return readings(text)[0]

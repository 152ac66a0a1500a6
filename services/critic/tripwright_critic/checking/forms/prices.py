"""A row's price, with what its column's heading says of it."""

import re

from tripwright.text.amounts import find_figures, likeliest_amount
from tripwright.text.currencies import currencies_meant
from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.forms.columns import Cell, Column
from tripwright_critic.checking.forms.lines import LOCAL_MONEY

_ROUGHLY = re.compile(rf"^(?:[~≈]|(?:{'|'.join(words.ROUGHLY)})\b\.?) ?", re.IGNORECASE)


def with_currency(column: Column, cell: str, currency: str) -> str:
    """A bare number means nothing without its column's heading."""
    number = _ROUGHLY.sub("", cell)
    figures = find_figures(number[: cells.BRIEF])
    if not figures or figures[0].start or any(each.marks for each in figures):
        return cell
    return f"{currency or column.currency or LOCAL_MONEY} {number}"


def row_price(costs: list[Cell], currency: str, quantity: str) -> tuple[str, list[Cell]]:
    """The price, and the cells that it was not taken from. A line's total is preferred."""
    figured = [each for each in costs if any(map(str.isdigit, each[1]))] or costs
    if not figured:
        return "", []
    column, cell = chosen = next((each for each in figured if _is_in_all(each[0])), figured[0])
    rest = [each for each in costs if each is not chosen]
    return _with_terms(column, cell, currency, quantity), rest


def _with_terms(column: Column, cell: str, currency: str, quantity: str) -> str:
    """With "each" or "in all", where the cell is only a figure."""
    price, bare = with_currency(column, cell, currency), _ROUGHLY.sub("", cell)
    if not any(map(str.isdigit, price)) or not (cells.is_number(bare) or cells.is_money(bare)):
        return price
    if _is_in_all(column):
        return f"{price} in all"
    if quantity.isdecimal() and (product := _times(price, int(quantity[:6]))):
        return f"{product} in all"
    return f"{price} each" if column.says(words.EACH) else price


def _is_in_all(column: Column) -> bool:
    return column.says(words.IN_ALL) and not column.says(words.EACH)


def _times(price: str, quantity: int) -> str:
    figures = find_figures(price)
    if len(figures) != 1:
        return ""
    mark = next(iter(figures[0].marks), LOCAL_MONEY)
    amount = likeliest_amount(figures[0].number, next(iter(currencies_meant(mark)), None))
    return "" if amount is None else f"{mark} {amount * quantity:f}"

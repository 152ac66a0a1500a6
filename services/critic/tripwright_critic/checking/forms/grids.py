"""Tables whose days stand side by side, as the plain rows that they stand for."""

from collections.abc import Iterator
from itertools import pairwise

from tripwright_critic.checking.forms import cells
from tripwright_critic.checking.forms.columns import Cell, Column, read_columns
from tripwright_critic.checking.forms.prices import with_currency
from tripwright_critic.checking.forms.tables import Table

DAY_TOTAL = "Day total"
_WHAT = Column("", "what")

Placed = tuple[int, list[Cell]]
"""A row's line, and its cells in Markdown."""


def plain_rows(table: Table, columns: list[Column]) -> Iterator[Placed]:
    # A cell past the last heading is kept too.
    widest = max(len(row) for _, row in table.rows)
    columns = [*columns, *[Column("", "remark")] * (widest - len(columns))]
    rows = [(number, list(zip(columns, row, strict=False))) for number, row in table.rows]
    days = [at for at, column in enumerate(columns) if column.role == "date"]
    if len(days) > 1 and _holds_only_sums(rows, days):
        return ((number, _as_a_cost(row, days)) for number, row in rows)
    if len(days) > 1:
        return _by_days(table, rows, days)
    return _by_blocks(table, rows) if table.above else iter(rows)


def _holds_only_sums(rows: list[Placed], days: list[int]) -> bool:
    """It is a budget with a column for each day."""
    held = (cells.cell_text(row[at][1]) for _, row in rows for at in days if at < len(row))
    return all(cells.is_money(each) or cells.is_number(each) for each in held if each)


def _as_a_cost(row: list[Cell], days: list[int]) -> list[Cell]:
    daily = [
        (Column(column.heading, "other"), cell)
        for at, (column, cell) in enumerate(row)
        if at in days
    ]
    rest = [each for at, each in enumerate(row) if at not in days]
    if days[0]:
        rest[0] = _WHAT, rest[0][1]
    if not any(column.role == "cost" for column, _ in rest):
        sums = (with_currency(column, cells.cell_text(cell), "") for column, cell in daily)
        rest.append((Column("", "cost"), " + ".join(filter(None, sums))))
    return [*rest, *daily]


def _by_blocks(table: Table, rows: list[Placed]) -> Iterator[Placed]:
    """Each day has the same columns again, under its name."""
    starts = [at for at, title in enumerate(table.above) if cells.is_day(title)]
    for start, end in pairwise([*starts, None]):
        yield table.number, [(_WHAT, table.above[start or 0])]
        for number, row in rows:
            if any(cell for _, cell in row[start:end]):
                yield number, [*row[: starts[0]], *row[start:end]]


def _by_days(table: Table, rows: list[Placed], days: list[int]) -> Iterator[Placed]:
    """Each day has a column, and may have one for its costs or notes after it."""
    step = days[1] - days[0]
    for day, end in pairwise([*days, days[-1] + step]):
        yield table.number, [(_WHAT, table.header[day])]
        for number, row in rows:
            if any(cells.cell_text(cell) for _, cell in row[day:end]):
                shared = [*row[: days[0]], *row[days[-1] + step :]]
                label = cells.cell_text(shared.pop(0)[1]) if days[0] else ""
                yield number, [*_under_label(label, row[day][1]), *row[day + 1 : end], *shared]


def _under_label(label: str, markdown: str) -> list[Cell]:
    """A cell, with the first of its row: a time, or such as "If wet", "Hotel" or "Cost"."""
    column = read_columns([label], [])[0]
    if column.role == "cost":
        return [(_WHAT, DAY_TOTAL), (column, markdown)]
    if column.role in ("remark", "area"):
        return [(column, markdown)]
    if column.role == "lodging":
        return [(column, f"Hotel: {markdown}")]
    if column.role in ("way", "flight"):
        return [(_WHAT, f"{label}: {markdown}")]
    return [(Column("", "start"), label), (_WHAT, markdown)]

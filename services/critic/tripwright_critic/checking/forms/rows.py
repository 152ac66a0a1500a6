"""A table's rows as lines, with what each hands down to the next."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.forms.columns import (
    DOING,
    Cell,
    Column,
    guessed_columns,
    read_columns,
)
from tripwright_critic.checking.forms.entries import Entry, labelled
from tripwright_critic.checking.forms.grids import DAY_TOTAL, plain_rows
from tripwright_critic.checking.forms.inline import read_inline
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.forms.tables import Table

_SUNDAY_ROAST = re.compile(r"[A-Z]\w+day [a-z]")


def table_lines(table: Table) -> list[Line]:
    texts = [list(map(cells.cell_text, row)) for _, row in table.rows]
    columns = read_columns(table.header, texts)
    roles = [column.role for column in columns]
    if columns and (not texts or DOING.isdisjoint(roles) or _opens_with_a_fact(table)):
        return list(_as_words(table, texts))
    reader = _Reader([table.above, table.header, *texts])
    if columns:
        for number, row in plain_rows(table, columns):
            reader.read(number, row)
    else:
        for (number, markdown), text in zip(table.rows, texts, strict=True):
            reader.read(number, list(zip(guessed_columns(text), markdown, strict=True)))
    return reader.finish()


def _as_words(table: Table, texts: list[list[str]]) -> Iterator[Line]:
    """A table of hotels, of flights or of facts about the trip."""
    facts = len(table.header) == 2
    if not table.resumed and (not texts or _opens_with_a_fact(table)):
        yield Line(
            number=table.number, text=(": " if texts else " | ").join(filter(None, table.header))
        )
    for (number, _), row in zip(table.rows, texts, strict=True):
        headings = [*table.header, *[""] * len(row)]
        held = [(Column(headings[at], ""), cell) for at, cell in enumerate(row) if cell]
        if held:
            yield Line(
                number=number, text=": ".join(filter(None, row)) if facts else labelled(held)
            )


def _opens_with_a_fact(table: Table) -> bool:
    """Markdown needs a header, so "Dates | 12-14 April" may stand in the place of one."""
    header = table.header
    return len(header) == 2 and not cells.is_day(header[0]) and any(map(str.isdigit, header[1][:2]))


class _Reader:
    def __init__(self, rows: list[list[str]]) -> None:
        dated = [cells.day_and_time(cell) for row in rows for cell in row]
        self._iso = cells.iso_dates([day for day, _ in dated if day])
        self._lines: list[Line] = []
        self._section: Row | None = None
        """A day that has been named, and has had no rows yet."""
        self._title = self._period = self._onward = ""
        self._days: dict[Column, str] = {}
        self._last_stop = 0

    def finish(self) -> list[Line]:
        self._end_section()
        self._end_day()
        return self._lines

    def read(self, number: int, row: list[Cell]) -> None:
        held = [(column, text) for column, cell in row if (text := cells.cell_text(cell))]
        if not held or (len(held) == 1 and self._reads_title(number, *held[0])):
            return
        self._section = None
        if not any(column.role == "period" for column, _ in held):
            self._lines += _one_by_one(self._row(number, Entry(held)), [cell for _, cell in row])
            return
        slots, rest = _slots(row)
        own = [(column, text) for column, cell in rest if (text := cells.cell_text(cell))]
        self._lines += _by_periods(self._row(number, Entry(own)), slots)

    def _reads_title(self, number: int, column: Column, cell: str) -> bool:
        """A row's only cell may run across the table: a day, a part of one, or a remark."""
        if cells.day_and_time(cell) == (cell, "") and not _SUNDAY_ROAST.match(cell):
            self._begin_day(number, column, self._iso.get(cell, cell))
        elif cells.is_period(cell) and cell.lower() not in words.MEALS:
            self._period = cell
        elif column.role in ("day", "start", "index", "lodging") and not _is_a_figure(cell):
            self._end_section()
            brief = len(cell.split()) <= 4 and not any(map(str.isdigit, cell))
            self._lines.append(Line(number=number, text=cell, heading=BOLD_HEADING * brief))
        else:
            return False
        return True

    def _begin_day(self, number: int, column: Column, title: str) -> None:
        self._end_section()
        self._end_day()
        first = next((each for each in self._lines if isinstance(each, Row)), None)
        if first and not first.day and column.role != "day":
            # The first day was named above the header, so the others are lines too.
            self._lines.append(Line(number=number, text=title))
            return
        self._section = Row(number=number, text="", day=title)
        self._title, self._days = ("", {column: title}) if column.role == "day" else (title, {})

    def _row(self, number: int, entry: Entry) -> Row:
        days = {column: self._iso.get(day, day) for column, day in entry.days.items()}
        # An empty day cell is the one above, unless another shows that the day has changed.
        if any(self._days.get(column) != day for column, day in days.items()):
            self._end_day()
            self._days = days
        day = cells.joined_day([self._title, *self._days.values()])
        row = replace(entry.row(number), way=entry.way)
        if entry.is_cancelled:
            # A sheet's total may still count its price.
            return Row(number=number, text=f"Cancelled: {row.price}" * bool(row.price), day=day)
        if cells.is_total(row.text) and not row.time:
            # With no day of its own, it may be the whole trip's.
            day = day if days or row.text == DAY_TOTAL else ""
            return replace(row, day=day, way=_and(entry.way, entry.onward))
        # A part of the day holds until the next, as it does where its cell is merged.
        if row.time or entry.is_a_meal:
            self._period = row.time if cells.is_period(row.time) else ""
        way, self._onward = _and(self._onward, row.way), entry.onward
        self._last_stop = len(self._lines)
        return replace(row, day=day, time=row.time or self._period, way=way)

    def _end_section(self) -> None:
        self._lines += filter(None, [self._section])
        self._section = None

    def _end_day(self) -> None:
        """The way on from a day's last stop leads to no other."""
        if self._onward and isinstance(last := self._lines[self._last_stop], Row):
            remark = _and(last.remark, f"Onward: {self._onward}")
            self._lines[self._last_stop] = replace(last, remark=remark)
        self._period = self._onward = ""


def _slots(row: list[Cell]) -> tuple[list[list[Cell]], list[Cell]]:
    """Each part of the day with any columns of its own, such as its cost, and the day's others."""
    starts = [at for at, (column, _) in enumerate(row) if column.role == "period"]
    last = starts[-1] + min((after - at for at, after in pairwise(starts)), default=1)
    slots = [row[start:end] for start, end in pairwise([*starts, last])]
    return slots, [*row[: starts[0]], *row[last:]]


def _by_periods(day: Row, slots: list[list[Cell]]) -> Iterator[Row]:
    """A grid's row, which has a column for each part of its day."""
    title = f"{day.day}: {day.text}" if day.day and day.text else day.day or day.text
    remark, way = _and(day.time, day.remark), day.way
    for (column, markdown), *own in slots:
        held = [(Column("", "start"), column.heading), (Column("", "what"), markdown), *own]
        texts = [(each, text) for each, cell in held if (text := cells.cell_text(cell))]
        if len(texts) > 1:
            entry = Entry(texts)
            row = entry.row(day.number)
            row = replace(row, day=title, where=row.where or day.where, people=day.people)
            way, remark = _and(way, entry.way, entry.onward), _and(row.remark, remark)
            yield from _one_by_one(replace(row, way=way, remark=remark), [markdown])
            remark = way = ""
    if day.price or day.length:
        yield replace(day, text=DAY_TOTAL, day=title, time="", way="", where="", remark="")


def _one_by_one(row: Row, markdown: list[str]) -> Iterator[Row]:
    """A cell of several lines is several entries, unless they share a time or a price."""
    parts = [read_inline(cell) for cell in markdown if cells.cell_text(cell) == row.text][:1]
    texts = [part.text.removeprefix("- ") for cell in parts for part in cell]
    if len(texts) < 2 or row.price or (row.time and not cells.is_period(row.time)):
        texts = [row.text]
    for text in texts:
        yield _with_bold(replace(row, text=text), markdown)
        row = Row(number=row.number, text="", day=row.day, time=row.time, where=row.where)


def _with_bold(row: Row, markdown: list[str]) -> Row:
    marked = (part for cell in markdown if "*" in cell or "[" in cell for part in read_inline(cell))
    spans = [
        (at + start, at + end)
        for part in marked
        if part.bold and (at := row.text.find(part.text)) >= 0
        for start, end in part.bold
    ]
    return replace(row, bold=tuple(sorted(set(spans))))


def _and(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _is_a_figure(cell: str) -> bool:
    return cells.is_day(cell) or cells.is_number(cell) or cells.is_time(cell)

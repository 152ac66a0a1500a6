"""A table's rows as lines, with what each hands down to the next."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.forms.columns import Cell, Column, guessed_columns, read_columns
from tripwright_critic.checking.forms.entries import Entry, labelled
from tripwright_critic.checking.forms.inline import read_inline
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.forms.tables import Table

DAY_TOTAL = "Day total"
_SUNDAY_ROAST = re.compile(r"[A-Z]\w+day [a-z]")
_DOING = {"what", "place", "period", "date"}


def table_lines(table: Table) -> list[Line]:
    texts = [list(map(cells.cell_text, row)) for _, row in table.rows]
    columns = read_columns(table.header, texts)
    roles = [column.role for column in columns]
    if columns and (not texts or _DOING.isdisjoint(roles) or _opens_with_a_fact(table)):
        return list(_as_words(table, texts))
    reader = _Reader([table.header, *texts])
    if roles.count("date") >= 2:
        for number, own, markdown in _by_days(table, columns):
            reader.read(number, own, markdown)
    else:
        for (number, markdown), row in zip(table.rows, texts, strict=True):
            # A cell past the last heading is kept too.
            own = [*columns, *[Column("", "remark")] * (len(row) - len(columns))]
            reader.read(number, own if columns else guessed_columns(row), markdown)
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


def _by_days(table: Table, columns: list[Column]) -> Iterator[tuple[int, list[Column], list[str]]]:
    """The rows that a grid with a column for each day stands for."""
    days = [at for at, column in enumerate(columns) if column.role == "date"]
    shared = [at for at in range(max(len(row) for _, row in table.rows)) if at not in days]
    others = [*columns, *[Column("", "remark")] * len(shared)]
    for day in days:
        yield table.number, [Column("", "what")], [table.header[day]]
        for number, row in (
            each for each in table.rows if cells.cell_text("".join(each[1][day : day + 1]))
        ):
            own = [(others[at], row[at]) for at in shared if at < len(row)]
            label = own.pop(0) if 0 in shared else (Column("", ""), "")
            held = [*_under_label(cells.cell_text(label[1]), row[day]), *own]
            yield number, [column for column, _ in held], [cell for _, cell in held]


def _under_label(label: str, markdown: str) -> list[Cell]:
    """A grid's cell, with the first of its row: a time, or such as "If wet", "Hotel" or "Cost"."""
    column, what = read_columns([label], [])[0], Column("", "what")
    if column.role == "cost":
        return [(what, DAY_TOTAL), (column, markdown)]
    if column.role in ("remark", "area"):
        return [(column, markdown)]
    if column.role in ("lodging", "way", "flight"):
        return [(what, f"{label}: {markdown}")]
    return [(Column("", "start"), label), (what, markdown)]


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

    def read(self, number: int, columns: list[Column], markdown: list[str]) -> None:
        row = map(cells.cell_text, markdown)
        held = [(column, cell) for column, cell in zip(columns, row, strict=False) if cell]
        if not held or (len(held) == 1 and self._reads_title(number, *held[0])):
            return
        self._section = None
        entry = self._row(number, Entry([each for each in held if each[0].role != "period"]))
        if any(column.role == "period" for column, _ in held):
            slots = zip(columns, markdown, strict=False)
            self._lines += _by_periods(entry, [each for each in slots if each[0].role == "period"])
        else:
            self._lines.append(_with_bold(entry, markdown))

    def _reads_title(self, number: int, column: Column, cell: str) -> bool:
        """A row's only cell may run across the table: a day, a part of one, or a remark."""
        if cells.day_and_time(cell) == (cell, "") and not _SUNDAY_ROAST.match(cell):
            self._end_section()
            self._end_day()
            self._title, self._days = self._iso.get(cell, cell), {}
            self._section = Row(number=number, text="", day=self._title)
            if column.role == "day":
                self._title, self._days = "", {column: self._title}
        elif cells.is_period(cell) and cell.lower() not in words.MEALS:
            self._period = cell
        elif column.role in ("day", "start", "index") and not _is_a_figure(cell):
            self._end_section()
            brief = len(cell.split()) <= 4 and not any(map(str.isdigit, cell))
            self._lines.append(Line(number=number, text=cell, heading=BOLD_HEADING * brief))
        else:
            return False
        return True

    def _row(self, number: int, entry: Entry) -> Row:
        days = {column: self._iso.get(day, day) for column, day in entry.days.items()}
        # An empty day cell is the one above, unless another shows that the day has changed.
        if any(self._days.get(column) != day for column, day in days.items()):
            self._end_day()
            self._days = days
        day = cells.joined_day([self._title, *self._days.values()])
        row = replace(entry.row(number), way=entry.way)
        if cells.is_total(row.text) and not row.time:
            # With no day of its own, it may be the whole trip's.
            return replace(row, day=day if days or row.text == DAY_TOTAL else "")
        # A part of the day holds until the next, as it does where its cell is merged.
        if row.time or entry.is_a_meal:
            self._period = row.time if cells.is_period(row.time) else ""
        way, self._onward = row.way or self._onward, entry.onward
        self._last_stop = len(self._lines)
        return replace(row, day=day, time=row.time or self._period, way=way)

    def _end_section(self) -> None:
        self._lines += filter(None, [self._section])
        self._section = None

    def _end_day(self) -> None:
        """The way on from a day's last stop leads to no other."""
        if self._onward and isinstance(last := self._lines[self._last_stop], Row):
            remark = "; ".join(filter(None, [last.remark, f"Onward: {self._onward}"]))
            self._lines[self._last_stop] = replace(last, remark=remark)
        self._period = self._onward = ""


def _by_periods(day: Row, slots: list[Cell]) -> Iterator[Row]:
    """A grid's row, which has a column for each part of its day."""
    if day.text:
        day = replace(day, day=f"{day.day}: {day.text}" if day.day else day.text)
    rest = replace(day, price="", remark="; ".join(filter(None, [day.time, day.remark])))
    for column, markdown in slots:
        for part in read_inline(markdown):
            text = part.text.removeprefix("- ")
            if column.says(words.MEALS):
                entry = replace(rest, text=f"{column.heading}: {text}", time="")
            else:
                entry = replace(rest, text=text, time=column.heading)
            yield _with_bold(entry, [markdown])
            rest = Row(number=day.number, text="", day=day.day, where=day.where)
    if day.price:
        yield Row(number=day.number, text=DAY_TOTAL, day=day.day, price=day.price)


def _with_bold(row: Row, markdown: list[str]) -> Row:
    marked = (part for cell in markdown if "*" in cell or "[" in cell for part in read_inline(cell))
    spans = [
        (at + start, at + end)
        for part in marked
        if part.bold and (at := row.text.find(part.text)) >= 0
        for start, end in part.bold
    ]
    return replace(row, bold=tuple(sorted(set(spans))))


def _is_a_figure(cell: str) -> bool:
    return cells.is_day(cell) or cells.is_number(cell) or cells.is_time(cell)

"""A table's rows, as the entries of a timetable."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tripwright.text.names import plain_words
from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.forms.columns import Column, guessed_columns, read_columns
from tripwright_critic.checking.forms.inline import read_inline
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.forms.prices import Cell, row_price, with_currency
from tripwright_critic.checking.forms.tables import Table

_MINUTES = re.compile(r"\bmin", re.IGNORECASE)
_HOURS = re.compile(r"\b(?:h|hrs?|hours?)\b", re.IGNORECASE)
# A bare length of up to so many is in hours.
_MOST_HOURS = 8


def table_lines(table: Table) -> Iterator[Line]:
    texts = [[cells.cell_text(cell) for cell in row] for _, row in table.rows]
    if not texts:
        return
    width = len(table.header)
    full = [row + [""] * (width - len(row)) for row in texts if sum(map(bool, row)) > 1]
    columns = read_columns(table.header, full)
    reader = _Reader(texts, table.header)
    if sum(column.role == "date" for column in columns) >= 2:
        yield from _by_columns(table, columns, reader)
        return
    for (number, markdown), row in zip(table.rows, texts, strict=True):
        # A cell past the last heading is kept too.
        own = [*columns, *[Column("", "remark")] * (len(row) - width)]
        yield from reader.read(number, own if columns else guessed_columns(row), row, markdown)
    yield from reader.empty_day()


def _by_columns(table: Table, columns: list[Column], reader: "_Reader") -> Iterator[Line]:
    """A grid with a column for each day."""
    days = [at for at, column in enumerate(columns) if column.role == "date"]
    shared = [at for at in range(len(columns)) if at not in days]
    for day in days:
        own = [Column("", "day"), Column("", "what")]
        own += [columns[at] if at else Column("", "start") for at in shared]
        for number, row in table.rows:
            padded = [*row, *[""] * len(columns)]
            markdown = [table.header[day], padded[day], *(padded[at] for at in shared)]
            if text := cells.cell_text(padded[day]):
                priced = cells.is_money(text) or cells.is_number(text)
                own[1] = Column("", "cost" if priced else "what")
                yield from reader.read(number, own, list(map(cells.cell_text, markdown)), markdown)


class _Reader:
    """Holds what one row hands down to the next."""

    def __init__(self, rows: list[list[str]], header: list[str]) -> None:
        dated = [cells.day_and_time(cell) for row in (header, *rows) for cell in row]
        self._iso = cells.iso_dates([day or rest for day, rest in dated if day or len(rest) == 5])
        self._section: Row | None = None
        self._title = self._day = self._period = self._way = ""
        self._days: dict[int, str] = {}

    def empty_day(self) -> Iterator[Row]:
        """A day that was named and has had no rows."""
        if self._section:
            yield self._section
        self._section = None

    def read(
        self, number: int, columns: list[Column], row: list[str], markdown: list[str]
    ) -> Iterator[Line]:
        held = [(column, cell) for column, cell in zip(columns, row, strict=False) if cell]
        if len(held) == 1 and cells.is_day(held[0][1]) and held[0][0].role != "day":
            yield from self.empty_day()
            self._title, self._days, self._period, self._way = held[0][1], {}, "", ""
            self._section = Row(number=number, text="", day=self._title)
        elif len(held) == 1 and _is_a_title(*held[0]):
            yield Line(number=number, text=held[0][1], heading=BOLD_HEADING * _is_brief(held[0][1]))
        elif held:
            self._section = None
            found = self._by_role(columns, row)
            entry = self._entry(number, found)
            if _is_total(entry.text) and not any(
                each.role == "day" for each, cell in held if not _is_total(cell)
            ):
                entry = replace(entry, day="")  # It may be the whole trip's.
            slots = [at for at, each in enumerate(columns[: len(row)]) if each.role == "period"]
            if any(row[at] for at in slots):
                yield from _by_periods(entry, [(columns[at], markdown[at]) for at in slots])
            else:
                yield _with_bold(entry, markdown)

    def _by_role(self, columns: list[Column], row: list[str]) -> dict[str, list[Cell]]:
        found: dict[str, list[Cell]] = defaultdict(list)
        days: dict[int, str] = {}
        for at, (column, cell) in enumerate(zip(columns, row, strict=False)):
            role = column.role
            if role in ("day", "start", "end", "index") and _is_total(cell):
                role = "total"
            elif role in ("day", "start", "end"):
                day, cell = _day_and_time(column, cell)
                if day and role != "end":
                    days[at] = self._iso.get(day, day)
                role = "start" if role == "day" else role
            if cell:
                found[role].append((column, cell))
        self._turn_to(days)
        return found

    def _turn_to(self, days: dict[int, str]) -> None:
        """An empty day cell is the one above, unless another shows that the day has changed."""
        if any(self._days.get(at) != day for at, day in days.items()):
            self._days, self._period, self._way = days, "", ""
        self._day = ", ".join(dict.fromkeys(filter(None, [self._title, *self._days.values()])))

    def _entry(self, number: int, found: dict[str, list[Cell]]) -> Row:
        def take(role: str) -> str:
            return found[role].pop(0)[1] if found[role] else ""

        currency = take("currency")
        quantity = found["quantity"][0][1] if found["quantity"] else ""
        price, found["cost"] = row_price(found["cost"], currency, quantity)
        text, where = _text_and_place(found)
        way = self._way_here(found.pop("way", []), found.pop("fare", []), currency)
        people = take("people") if re.fullmatch(r"\d{1,3}", _joined(found["people"])) else ""
        length = _length(*found["length"].pop(0)) if found["length"] else ""
        time = self._time(found)
        return Row(
            number=number,
            text=text,
            day=self._day,
            time="" if _is_total(text) else time,
            length=length,
            price=price,
            way=way,
            where=where,
            people=int(people) if people else None,
            remark=_remark(found),
        )

    def _time(self, found: dict[str, list[Cell]]) -> str:
        """A part of the day holds until the next, as it does where its cell is merged."""
        said = [cell for _, cell in found.pop("start", [])]
        clocks = [cell for cell in said if not cells.is_period(cell)]
        period = next((cell for cell in said if cells.is_period(cell)), "")
        if period.lower() in words.MEALS:
            self._period = ""
        elif said:
            self._period = period
        ends = [cell for _, cell in found.pop("end", [])]
        if ends and not clocks:
            return f"until {ends[0]}"
        return " - ".join([*clocks, *ends]) or period or self._period

    def _way_here(self, ways: list[Cell], fares: list[Cell], currency: str) -> str:
        said = [(column, _way(column, cell)) for column, cell in ways]
        said += [(column, with_currency(column, cell, currency)) for column, cell in fares]
        onward = any(column.says(words.ONWARD) for column, _ in said)
        here, self._way = (self._way, _joined(said)) if onward else (_joined(said), "")
        return here


def _by_periods(day: Row, slots: list[tuple[Column, str]]) -> Iterator[Row]:
    """A grid's row, which has a column for each part of its day."""
    if day.text:
        day = replace(day, day=f"{day.day}: {day.text}" if day.day else day.text)
    rest = replace(day, price="")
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
        yield Row(number=day.number, text="Day total", day=day.day, price=day.price)


def _day_and_time(column: Column, cell: str) -> tuple[str, str]:
    day, time = cells.day_and_time(cell)
    if column.role != "day":
        return day, cells.clock_text(time)
    if day or cells.is_time(cell, surely=True):
        return day, time
    return f"Day {cell}" if re.match(r"\d\d?(?:$| ?[(:] ?\D| - \D)", cell) else cell, ""


def _text_and_place(found: dict[str, list[Cell]]) -> tuple[str, str]:
    doing = [cell for _, cell in [*found.pop("total", []), *found.pop("what", [])]]
    places = [cell for _, cell in found.pop("place", [])]
    text = " - ".join(doing) or (places.pop(0) if places else "")
    where = ", ".join([*places, *(cell for _, cell in found.pop("area", []))])
    kind = _joined(found["kind"])
    if kind and (not text or kind.lower() in words.TELLING_KINDS):
        text = f"{kind}: {text}" if kind.lower() not in text.lower() and text else text or kind
        del found["kind"]
    return text, where


def _remark(found: dict[str, list[Cell]]) -> str:
    """Every cell that is left, with its heading."""
    rest = (each for role in found if role not in ("index", "period") for each in found[role])
    return "; ".join(
        f"{column.heading}: {cell}" if column.heading and column.role != "remark" else cell
        for column, cell in rest
    )


def _length(column: Column, cell: str) -> str:
    if found := re.fullmatch(r"(\d\d?):(\d\d)(?::00)?", cell):
        return f"{int(found[1]) * 60 + int(found[2])} min"
    if not re.fullmatch(r"\d{1,4}(?:[.,]\d+)?", cell):
        return cell
    number, heading = float(cell.replace(",", ".")), column.heading.replace("_", " ")
    in_hours = _HOURS.search(heading) or (number <= _MOST_HOURS and not _MINUTES.search(heading))
    return f"{round(number * 60 if in_hours else number)} min"


def _way(column: Column, cell: str) -> str:
    """A bare figure takes its unit from the heading, and its mode too."""
    said = plain_words(column.heading)
    if cells.is_number(cell) and (unit := {"km", "miles", "distance"}.intersection(said)):
        cell = f"{cell} {max(unit)}"
    elif cells.is_number(cell) or cells.is_time(cell):
        cell = _length(Column(f"{column.heading} min", ""), cell)
    walked = not {"walk", "walking"}.isdisjoint(said) and cell[0].isdigit()
    return f"walk {cell}" if walked else cell


def _with_bold(row: Row, markdown: list[str]) -> Row:
    marked = (part for cell in markdown if "*" in cell or "[" in cell for part in read_inline(cell))
    spans = [
        (at + start, at + end)
        for part in marked
        if (at := row.text.find(part.text)) >= 0
        for start, end in part.bold
    ]
    return replace(row, bold=tuple(sorted(set(spans))))


def _is_a_title(column: Column, cell: str) -> bool:
    """Whether a row's only cell is words that run across the table."""
    if column.role in ("day", "start", "end", "index"):
        return not (cells.is_day(cell) or cells.is_number(cell) or cells.is_time(cell))
    return False


def _is_brief(cell: str) -> bool:
    return len(cell.split()) <= 4 and not any(map(str.isdigit, cell))


def _is_total(cell: str) -> bool:
    return not words.TOTALS.isdisjoint(plain_words(cell)[:4])


def _joined(held: list[Cell]) -> str:
    return ", ".join(cell for _, cell in held)

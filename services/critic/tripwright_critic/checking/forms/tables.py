"""Where a text's tables are, whatever parts their cells."""

import csv
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from tripwright.errors import TripwrightError
from tripwright.text.tables import DELIMITERS, is_rule, split_row
from tripwright_critic.checking.forms import cells
from tripwright_critic.checking.forms.columns import heading_role, heading_words

# A quote that is not closed within so many lines is only text.
TALLEST_CELL = 30
# A line with more separators is read as a sentence.
WIDEST_ROW = 200
MAX_CELLS = 20_000
_SEPARATORS = DELIMITERS[::-1]
_BOXES = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬", "-"))
_LISTED = re.compile(r"\s*(?:[-*+•]|#{1,6}|\d\d?[.)])\s(?![\s|,;])")
_HEADING = re.compile(r"\s*#{1,6} (?![\s|,;])")
_ALIGNED = re.compile(r"\S+(?: \S+)*")
_SEPARATOR_HINT = re.compile(r'"?sep=.?"?')


@dataclass
class Table:
    number: int
    separator: str
    header: list[str]
    """Empty if it has none."""
    spaced: bool
    """Its separators have a space after them, as those of a sentence do."""
    above: list[str] = field(default_factory=list)
    """A row of days above the header."""
    resumed: bool = False
    """It goes on under the header of one further up."""
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each with its line's number. The cells are still Markdown."""


def split_tables(source: list[str]) -> tuple[list[str], list[Table]]:
    """The lines with those of tables left empty, and the tables."""
    source = [line.translate(_BOXES) if "│" in line or "──" in line else line for line in source]
    source = list(_with_tabs(source))
    prose = [""] * len(source)
    tables: list[Table] = []
    table: Table | None = None
    at = 0
    while at < len(source):
        line, height = source[at], 1
        if is_rule(line) or _SEPARATOR_HINT.fullmatch(line):
            prose[at] = line if is_rule(line) and not set(line) & set(DELIMITERS) else ""
        elif headed := _headed(source, at, table):
            tables.append(table := _with_upper_row(headed, tables))
            height = _record(source, at, table.separator)[1]
        elif table := _table_of(source, at, table):
            row, height = _record(source, at, table.separator)
            if not tables or tables[-1] is not table:
                tables.append(table)
            table.rows.append((at + 1, row))
        else:
            prose[at] = _without_cells(line)
            table = _after_prose(tables, line, at)
        at += height
    _check_size(tables)
    return prose, tables


def _check_size(tables: list[Table]) -> None:
    count = sum(bool(cell) for each in tables for _, row in each.rows for cell in row)
    if count > MAX_CELLS:
        raise TripwrightError(f"The tables have {count:,} cells, and the most is {MAX_CELLS:,}.")


def _with_tabs(source: list[str]) -> Iterator[str]:
    """For a table that is lined up with spaces. A cell may start a little before its heading."""
    starts: list[int] = []
    for line in source:
        found = list(_ALIGNED.finditer(line))
        if 2 < len(found) <= WIDEST_ROW and all(
            heading_role(each[0]) not in ("", "period") for each in found
        ):
            starts = [each.start() for each in found] if not set(line) & set(DELIMITERS) else []
        elif not found:
            starts = []
        row = [""] * len(starts)
        for each in found if starts and len(found) > 1 else []:
            at = max(bisect(starts, min(each.start() + 3, each.end() - 1)) - 1, 0)
            row[at] = f"{row[at]} {each[0]}".lstrip()
        yield "\t".join(row) if any(row) else line


def _with_upper_row(table: Table, earlier: list[Table]) -> Table:
    """A row of days may stand above the header: dates above weekdays, or each above its columns."""
    upper = earlier[-1] if earlier else None
    if not upper or upper.rows or upper.resumed or sum(map(cells.is_day, upper.header)) < 2:
        return table
    above = earlier.pop().header
    if not any(map(cells.is_day, table.header)):
        return replace(table, above=above)
    pairs = zip_longest(above, table.header, fillvalue="")
    return replace(table, header=list(map(cells.joined_day, pairs)))


def _after_prose(tables: list[Table], line: str, at: int) -> Table | None:
    """The header holds for rows further down, unless a heading comes between."""
    if not tables:
        return None
    if _HEADING.match(line):
        tables.append(Table(at + 1, "", [], spaced=False))
    elif tables[-1].header:
        last = tables[-1]
        tables.append(Table(at + 1, last.separator, last.header, last.spaced, resumed=True))
    return tables[-1] if tables[-1].header else None


def _separators(line: str) -> list[str]:
    return [
        each for each in _SEPARATORS if each in line and line.rstrip(each).count(each) <= WIDEST_ROW
    ]


def _record(source: list[str], at: int, separator: str) -> tuple[list[str], int]:
    """The row's cells, and how many lines it takes."""
    line = source[at]
    if separator != "|" and line.count('"') % 2:
        lines = (f"{each}\n" for each in source[at : at + TALLEST_CELL])
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return [cell.strip() for cell in next(reader)], reader.line_num
        except csv.Error:
            pass
    row = split_row(line, separator)
    return [re.sub('^"([^"]*)"$', r"\1", cell) for cell in row] if separator == "|" else row, 1


def _is_spaced(line: str, separator: str) -> bool:
    return separator in ",;" and not re.search(rf"{separator}(?! )(?<!\d,)|,(?!\d{{3}}\b| )", line)


def _headed(source: list[str], at: int, table: Table | None) -> Table | None:
    """The table that this line is the header of."""
    line, below = source[at], "".join(source[at + 1 : at + 2])
    if _LISTED.match(line):
        return None
    for separator in _separators(line):
        header = [cells.cell_text(cell) for cell in _record(source, at, separator)[0]]
        del header[WIDEST_ROW + 1 :]  # They are empty.
        spaced = _is_spaced(line, separator)
        # Some tables have a rule under every row.
        opens = not (table and table.rows and _follows_a_row(source, at))
        ruled = separator == "|" and is_rule(below) and {"|", "-"} <= set(below) and opens
        if spaced and not _is_dated(split_row(below, separator)):
            continue
        if ruled and not _has_a_time(header[:1]):
            return Table(at + 1, separator, header, spaced)
        if _is_header(header, spaced=spaced) and not _is_a_grids_row(header, table):
            return Table(at + 1, separator, header, spaced)
    return None


def _is_a_grids_row(row: list[str], table: Table | None) -> bool:
    """Under days, "Morning | Tower (9:30 slot) | Park (all day)" only has the words of headings."""
    return bool(table and sum(map(cells.is_day, table.header)) > 1 and _is_slot(row[0]))


def _is_header(row: list[str], *, spaced: bool) -> bool:
    named = [cell for cell in row if cell]
    roles = [heading_role(cell) for cell in named]
    if spaced and not _are_labels(named):
        return False
    if (is_a_grids := _heads_a_grid(row, roles, spaced=spaced)) is not None:
        return is_a_grids
    if any(cells.is_day(cell) or cells.is_number(cell) or cells.is_money(cell) for cell in named):
        return False
    return _has_known_roles(named, roles, spaced=spaced)


def _heads_a_grid(row: list[str], roles: list[str], *, spaced: bool) -> bool | None:
    """None unless it has several days, or several parts of one."""
    if roles.count("date") >= 2 and set(roles[1:]) <= {"date", "cost", "remark"}:
        return not spaced and (not row[0] or roles[0] != "period")
    if roles.count("period") >= 2 and roles[0] != "date" and (not row[0] or roles[0] == "day"):
        return bool(row[0]) or all(map(_is_slot, filter(None, row)))
    return None


def _has_known_roles(named: list[str], roles: list[str], *, spaced: bool) -> bool:
    known = list(filter(None, roles))
    enough = len(known) == len(named) if spaced else len(known) * 2 >= len(named)
    return enough and len(set(known) - {"period"}) >= 2 and not _has_a_time(named)


def _are_labels(row: list[str]) -> bool:
    """ "Time, Place" are, and "Start early, plan ahead" is a sentence."""
    brief = all(len(heading_words(cell.partition("(")[0])) <= 2 for cell in row)
    return brief and len({cell[0].islower() for cell in row}) == 1


def _follows_a_row(source: list[str], at: int) -> bool:
    return "|" in source[at - 1] or (is_rule(source[at - 1]) and "-" in source[at - 1])


def _is_slot(cell: str) -> bool:
    return cells.is_period(cell) or cells.is_time(cell)


def _has_a_time(row: list[str]) -> bool:
    return any(cells.is_time(cells.day_and_time(cell)[1]) for cell in row)


def _is_dated(row: list[str]) -> bool:
    return any(_is_slot(cell) or cells.is_day(cell) or cell.isdigit() for cell in row)


def _is_dated_row(row: list[str]) -> bool:
    return cells.is_period(row[0]) or (cells.is_day(row[0]) and len(row[0].split()) <= 3)


def _table_of(source: list[str], at: int, table: Table | None) -> Table | None:
    """The table that the line is a row of: the open one, or a new one with no header."""
    line = source[at]
    if _LISTED.match(line):
        return None
    if table and table.separator in _separators(line) and _fits(source, at, table):
        return table
    if table and table.separator != "|" and _is_a_section(source, at, table):
        return table
    return _without_header(source, at)


def _without_header(source: list[str], at: int) -> Table | None:
    line = source[at]
    for separator in _separators(line):
        row = _record(source, at, separator)[0]
        first = [cells.cell_text(cell) for cell in row[:4]]
        timed = _has_a_time(first) or (separator != "|" and _is_dated_row(first))
        # A bar in a line that stands alone, as in "9:00 | Louvre", is only punctuation.
        alone = (
            separator == "|" and sum("|" in each for each in source[max(0, at - 1) : at + 2]) < 2
        )
        if timed and sum(map(bool, row)) >= 2 and not (alone or _is_spaced(line, separator)):
            return Table(at + 1, separator, [], spaced=False)
    return None


def _fits(source: list[str], at: int, table: Table) -> bool:
    line = source[at]
    row = _record(source, at, table.separator)[0]
    if _is_spaced(line, table.separator):
        if table.spaced and len(row) == len(table.header):
            return _is_dated(row) or not (row[0] and line.rstrip().endswith((".", "!", "?")))
        return bool(table.header) and _has_a_time(row[:3])
    if table.separator == "|" and not (table.header and _follows_a_row(source, at)):
        return line.lstrip().startswith("|") or _has_a_time(row[:3])
    return len(row) >= 2 or line.lstrip().startswith(("|", '"'))


def _is_a_section(source: list[str], at: int, table: Table) -> bool:
    """A row that holds only a day or a time may have no separators after it."""
    line, below = source[at], "".join(source[at + 1 : at + 2])
    if table.separator in line:
        return False
    follows = bool(table.header and table.rows and source[at - 1].strip())
    return (follows and _is_slot(line)) or (table.separator in below and cells.is_day(line))


def _without_cells(line: str) -> str:
    """A spreadsheet's title has quotes around it, and empty cells after it."""
    for separator in ",;\t":
        if line.endswith(separator * 2) or line.startswith('"') or line.endswith(f'{separator}""'):
            row = split_row(line, separator)
            if len(row) > 1 and not _is_spaced(re.sub('"[^"]*"', "", line), separator):
                return " | ".join(filter(None, row))
    return line

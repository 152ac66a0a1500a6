"""Tables: CSV and TSV as spreadsheets save them, and Markdown."""

import csv
import io
import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tripwright.errors import TripwrightError

DELIMITERS = ",;\t|"
MAX_ROWS = 100_000
# A title and notes may come before the header.
# It warns of bytes that are not text, and `decode` says that better.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

HEADER_WITHIN = 30
_RULE = re.compile(r"[\s|,;:=+-]*")
_MARKDOWN_RULE = re.compile(r"^\|? ?:?--+:? ?\| ?:?--", re.MULTILINE)
_ZIP = b"PK\x03\x04"
_NOT_READ = {
    b"%PDF-": "a PDF. Copy its text into a text file",
    b"{\\rtf": "rich text (RTF). Save it as plain text",
    b"\xd0\xcf\x11\xe0": "an old .xls or .doc, or has a password. Save it as xlsx, CSV or text",
}
_UNIT = re.compile(r"\((?:in )?([^()]*)\)")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    """Every column that was asked for, trimmed; empty where the file has none."""
    units: Mapping[str, str]
    """What each column's heading has in brackets, such as the EUR of "Price (EUR)"."""

    def __getitem__(self, column: str) -> str:
        return self.cells[column]


def decode(content: bytes) -> str:
    """By its byte-order mark, else as UTF-8, else as Excel's Western code page."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise TripwrightError("The file is not text.")
    return text


def file_text(content: bytes) -> str:
    """The text of a text file, or of an xlsx workbook's sheets."""
    for signature, kind in _NOT_READ.items():
        if content.startswith(signature):
            raise TripwrightError(f"The file is {kind}.")
    if content.startswith(_ZIP):
        from tripwright.text.workbooks import workbook_text

        return workbook_text(content)
    return decode(content)


def split_row(line: str, delimiter: str) -> list[str]:
    """One line's cells, trimmed. With bars it is Markdown's row, in which quotes are only text."""
    if delimiter != "|":
        # A quote that is never closed is only text.
        unquoted = [cell.strip() for cell in line.split(delimiter)]
        return next((cells for _, cells in _records(line, delimiter)), unquoted)
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def is_rule(line: str) -> bool:
    """Whether it holds only what draws a table, as "|---|:-:|" and ";;;" do."""
    return _RULE.fullmatch(line) is not None


def read_table(
    content: bytes, columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> list[Row]:
    """The rows under the header. `columns` gives each column's other headings, best first."""
    text = decode(content)
    delimiter, header_line, header = _find_header(text, columns, required)
    positions = _positions(header, columns)
    headings = [_heading(cell) for cell in header]
    for position in positions.values():
        if headings.count(headings[position]) > 1:
            raise TripwrightError(f'Line {header_line} has two "{header[position]}" columns.')
    units = {name: unit[1] for name, at in positions.items() if (unit := _UNIT.search(header[at]))}
    rows: list[Row] = []
    for line, cells in _records(text, delimiter, strict=True):
        if line <= header_line or cells == header:
            continue
        if any(cells[len(header) :]):
            raise TripwrightError(
                f"Line {line} has more cells than the header. "
                f"Put quotes around any value that holds {delimiter!r}."
            )
        if len(rows) == MAX_ROWS:
            raise TripwrightError(f"The file has more than {MAX_ROWS:,} rows.")
        found = {name: cells[at] for name, at in positions.items() if at < len(cells)}
        rows.append(Row(line, dict.fromkeys(columns, "") | found, units))
    return rows


def _find_header(
    text: str, columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> tuple[str, int, list[str]]:
    """The delimiter and the line that between them name the most columns."""
    best: dict[str, int] = {}
    header: tuple[str, int, list[str]] | None = None
    for delimiter in DELIMITERS:
        for line, cells in islice(_records(text, delimiter), HEADER_WITHIN):
            if len(positions := _positions(cells, columns)) > len(best):
                best, header = positions, (delimiter, line, cells)
    missing = [name for name in required if name not in best]
    if header is None or missing:
        names = " or ".join(f'"{name}"' for name in missing or columns)
        raise TripwrightError(f"The file has no {names} column. Name the columns in a header row.")
    return header


def _records(text: str, delimiter: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line on which it starts."""
    if delimiter == "|" and _MARKDOWN_RULE.search(text):
        lines = enumerate(io.StringIO(text, newline=None), 1)
        yield from ((line, split_row(row, "|")) for line, row in lines if not is_rule(row))
        return
    # A quote that is never closed takes in this last line, and so gives itself away.
    reader = csv.reader(
        io.StringIO(f"{text}\n\0", newline=None), delimiter=delimiter, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            if cells and cells != ["\0"] and cells[-1].endswith("\0"):
                raise csv.Error
            cells = [cell.strip().strip("\0\ufeff\u200b") for cell in cells]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise TripwrightError(
                f"Line {line} has a quote that is never closed, or a cell that is too long."
            ) from None


def _positions(cells: Sequence[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    headings = [_heading(cell) for cell in cells]
    # "Price (EUR)" is a price, unless a column is asked for by that very name.
    bare = [_heading(cell.partition("(")[0]) for cell in cells]
    positions: dict[str, int] = {}
    for written in (headings, bare):
        for name, others in columns.items():
            for heading in map(_heading, (name, *others)):
                if heading in written and written.index(heading) not in positions.values():
                    positions.setdefault(name, written.index(heading))
    return positions


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())

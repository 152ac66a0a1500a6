"""An xlsx workbook's cells, written as a person would type them."""

import csv
import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.styles.numbers import is_datetime

from tripwright.errors import TripwrightError
from tripwright.text.currencies import SYMBOLS, currencies_meant

MAX_UNPACKED_BYTES = 10_000_000
MAX_CELLS = 1_000_000
MAX_CHARACTERS = 10_000_000
NO_VALUE = "(a formula with no saved value)"
_OTHER_PACKAGES = {
    "word/document.xml": "a Word document. Save it as text",
    "mimetype": "an OpenDocument file. Save it as xlsx, CSV or text",
}
_UNNAMED = re.compile(r"Sheet ?\d*")
# In a number format: [$€-407], "kr" or a bare sign. [$-409] is only a language, and _€ a space.
_FORMAT_MARK = re.compile(rf'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|_.|([{SYMBOLS}])')


def workbook_text(content: bytes) -> str:
    """Each sheet as rows parted by tabs, under its name as a Markdown heading."""
    sheets = read_sheets(content)
    text = io.StringIO()
    for name, rows in sheets.items():
        # With no heading, a line's number is its row's.
        if len(sheets) > 1 or not _UNNAMED.fullmatch(name):
            text.write(f"# {name}\n")
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def read_sheets(content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds anything. A merged cell is in its first place."""
    sheets: dict[str, list[list[str]]] = {}
    cells = characters = 0
    try:
        _check_package(content)
        # openpyxl warns of each feature that it could not save again.
        with warnings.catch_warnings(action="ignore"):
            for name, row in _rows(content):
                cells, characters = cells + 1 + len(row), characters + sum(map(len, row))
                if cells > MAX_CELLS or characters > MAX_CHARACTERS:
                    raise TripwrightError(
                        f"The workbook is too large: the most is {MAX_CELLS:,} cells, "
                        f"with the empty ones, and {MAX_CHARACTERS:,} characters."
                    )
                sheets.setdefault(name, []).append(_trimmed(row))
    except TripwrightError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part.
        raise TripwrightError("The workbook is damaged. Save it again, as xlsx or CSV.") from error
    return {name: _trimmed(rows) for name, rows in sheets.items() if any(rows)}


def _check_package(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        # zipfile never unpacks more of a member than the size that is listed for it.
        sizes = {each.filename: each.file_size for each in package.infolist()}
    if "xl/workbook.xml" not in sizes:
        kinds = (kind for part, kind in _OTHER_PACKAGES.items() if part in sizes)
        other = next(kinds, "a zip archive, and no xlsx workbook. Give one file")
        raise TripwrightError(f"The file is {other}.")
    size = sum(size for name, size in sizes.items() if not name.startswith("xl/media/"))
    if size > MAX_UNPACKED_BYTES:
        raise TripwrightError(
            f"The workbook unpacks to {size:,} bytes, and the most is {MAX_UNPACKED_BYTES:,}."
        )


def _rows(content: bytes) -> Iterator[tuple[str, list[str]]]:
    # One reading gives the formulas' saved values, and the other shows which cells are formulas.
    saved, typed = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)
        for values in (True, False)
    )
    sheets: Iterator[tuple[Any, Any]] = zip(saved.worksheets, typed.worksheets, strict=True)
    for sheet, formulas in sheets:
        if sheet.sheet_state == "visible":
            # Some programs write the sheet's size wrongly.
            sheet.reset_dimensions()
            formulas.reset_dimensions()
            for rows in zip(sheet.rows, formulas.rows, strict=True):
                yield sheet.title, list(map(_written, *rows))


def _trimmed(parts: list[Any]) -> list[Any]:
    while parts and not parts[-1]:
        parts.pop()
    return parts


def _written(cell: Any, typed: Any) -> str:
    match value := cell.value:
        case None:
            # A formula that gave empty text is marked as text.
            return NO_VALUE if typed.data_type == "f" and cell.data_type == "n" else ""
        case dt.datetime() | dt.time():
            return _moment(value, is_datetime(cell.number_format))
        case dt.timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return _number(value, cell.number_format)
    return str(value).strip()


def _moment(value: dt.datetime | dt.time, shown: str | None) -> str:
    if isinstance(value, dt.time):
        value, shown = dt.datetime.combine(dt.date.min, value), "time"
    # Sums of times fall a little short, as in 09:59:59.999.
    value += dt.timedelta(seconds=1)
    clock = f"{value:%H:%M}"
    if shown == "time":
        return clock
    return f"{value.date()} {clock}" if clock != "00:00" else str(value.date())


def _number(value: float, number_format: str) -> str:
    if "%" in number_format:
        return f"{value * 100:g}%"
    places = re.search(r"\.(0+)", number_format)
    figure = f"{value:.{len(places[1])}f}" if places else f"{value:.15g}"
    if re.fullmatch(r"-?\d+\.\d{3}", figure):
        figure += "0"  # Or it would be taken for thousands.
    marks = ("".join(found).strip() for found in _FORMAT_MARK.findall(number_format))
    mark = next(filter(None, marks), "")
    return f"{mark} {figure}" if currencies_meant(mark) else f"{figure} {mark}".strip()

"""Workbooks as text, and the files that are neither."""

import datetime as dt
import io
import zipfile

import pytest
from openpyxl import Workbook

from tripwright.errors import TripwrightError
from tripwright.text.tables import file_text
from tripwright.text.workbooks import MAX_UNPACKED_BYTES, NO_VALUE


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def one_cell(value, number_format=None, at="A1"):
    book = Workbook()
    book.active[at] = value
    if number_format:
        book.active[at].number_format = number_format
    return saved(book)


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return content.getvalue()


def with_sheet_changed(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    return zipped(parts | {sheet: parts[sheet].replace(old, new)})


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (dt.date(2027, 4, 3), "mm/dd/yy", "2027-04-03"),
        (dt.datetime(2027, 4, 3, 9, 30), None, "2027-04-03 09:30"),
        (dt.time(9, 59, 59, 999_000), "h:mm AM/PM", "10:00"),
        (dt.datetime(2027, 4, 3, 9, 30), "hh:mm", "09:30"),
        (dt.timedelta(minutes=90), "[h]:mm", "1:30"),
        (22.5, '#,##0.00 "€"', "€ 22.50"),
        (22, "[$£-809]#,##0", "£ 22"),
        (1500, "[$JPY] #,##0", "JPY 1500"),
        (22, '_("$"* #,##0.00_)', "$ 22.00"),
        (22, "#,##0\\ _€", "22"),
        (90, '0" min"', "90 min"),
        (0.1 + 0.2, None, "0.3"),
        (12.345, None, "12.3450"),
        ("=SUM(B1:B2)", None, NO_VALUE),
        ("Book, or\nqueue", None, '"Book, or\nqueue"'),
    ],
)
def test_a_cell_is_written_as_it_would_be_typed(value, number_format, text):
    assert file_text(one_cell(value, number_format)) == f"{text}\n"


def test_a_formula_gives_its_saved_value():
    content = one_cell("=1+2")
    empty = next(each for each in (b"<v/>", b"<v />", b"<v></v>") if each in _sheet(content))

    assert file_text(with_sheet_changed(content, empty, b"<v>3</v>")) == "3\n"


def _sheet(content):
    return zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


def test_each_visible_sheet_is_under_its_name_and_a_merged_cell_counts_once():
    book = Workbook()
    book.active.title = "Monday"
    book.active.append(["Louvre", 22])
    book.active.append(["Tuileries"])
    book.active.merge_cells("B1:B2")
    book.create_sheet("Empty")
    book.create_sheet("Lists").append(["Yes"])
    book["Lists"].sheet_state = "hidden"
    book.create_sheet("Tuesday")["B2"] = "Orsay"

    assert file_text(saved(book)) == "# Monday\nLouvre\t22\nTuileries\n# Tuesday\n\n\tOrsay\n"


def test_text_is_only_decoded():
    assert file_text("9:00 Musée".encode("utf-16")) == "9:00 Musée"


REFUSED = {
    "a PDF": b"%PDF-1.7\n",
    "an old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "a Word document": zipped({"word/document.xml": ""}),
    "an OpenDocument": zipped({"mimetype": ""}),
    "a zip archive": zipped({"trip.txt": ""}),
    "damaged": one_cell("Louvre")[:500],
    "is damaged": with_sheet_changed(one_cell("Louvre"), b"</row>", b""),
    "unpacks to": zipped({"xl/workbook.xml": " " * (MAX_UNPACKED_BYTES + 1)}),
    "too large": one_cell("Louvre", at="A1048576"),
}


@pytest.mark.parametrize(("cause", "content"), REFUSED.items(), ids=list(REFUSED))
def test_what_cannot_be_read_is_refused_with_its_cause(cause, content):
    with pytest.raises(TripwrightError, match=cause):
        file_text(content)

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tripwright.errors import TripwrightError
from tripwright.text.tables import DELIMITERS, read_table, split_row

COLUMNS = {"name": ["place"], "amount": ["total"], "note": []}
CLEAN = 'name,amount\nCafé,"1,50"\nÖlgarten,2\n'


def cells(content):
    return [
        (row["name"], row["amount"], row["note"]) for row in read_table(content, COLUMNS, ["name"])
    ]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r").encode(),
        "# Trip\n\n| Name | Amount |\n|:--|--:|\n| Café | 1,50 |\n| Ölgarten | 2 |\n".encode(),
        "sep=;\nTotal (EUR);PLACE\n1,50;Café\n2;Ölgarten\n".encode(),
        "Trip\n\n|Name|Amount|\n| Café |1,50|\n|||\n|Name|Amount|\n|Ölgarten|2".replace(
            "|", "\t"
        ).encode(),
    ],
)
def test_however_it_is_saved(content):
    assert cells(content) == [("Café", "1,50", ""), ("Ölgarten", "2", "")]


@pytest.mark.parametrize("name", ["Casa da Avó €6", "Café " + "岗航抗敛" * 9, "Ã"])
def test_valid_utf_8_is_never_taken_for_anything_else(name):
    assert cells(f"name\n{name}\n".encode())[0][0] == name


def test_rows_know_the_line_on_which_they_start():
    rows = read_table(b'title\n\nname,note\nA,"two\nlines"\n\nB\n', COLUMNS, ["name"])
    assert [(row.line, row["note"]) for row in rows] == [(4, "two\nlines"), (7, "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"name\n\0\1", "not text"),
        (b"amount\n1\n", 'no "name" column'),
        (b"name,amount\nA,1,50\n", "Line 2 has more cells"),
        (b'name,amount\nA,1\n"B,2\nC,3\n', "Line 3 has a quote that is never closed"),
        (b"name,amount,Amount\nA,1,2\n", 'two "amount" columns'),
    ],
)
def test_what_is_ambiguous_names_the_cause(content, message):
    with pytest.raises(TripwrightError, match=message):
        cells(content)


def test_a_heading_may_give_its_columns_unit():
    [row] = read_table(b"name,Total (in EUR)\nA,1\n", COLUMNS, ["name"])
    assert row.units == {"amount": "EUR"}


@pytest.mark.parametrize(
    ("line", "delimiter", "expected"),
    [
        ('9:00, "Louvre, Paris",22', ",", ["9:00", "Louvre, Paris", "22"]),
        ("\tLouvre\t", "\t", ["", "Louvre", ""]),
        ('| | "Starry" room | a \\| b |', "|", ["", '"Starry" room', "a | b"]),
        ("9:00 | Louvre", "|", ["9:00", "Louvre"]),
        ('9:00,"Louvre,22', ",", ["9:00", '"Louvre', "22"]),
    ],
)
def test_one_line_is_split(line, delimiter, expected):
    assert split_row(line, delimiter) == expected


cell = st.text('aé1 ,;|\t"\n-', max_size=6).map(str.strip)


@given(
    st.lists(st.tuples(cell.filter(bool), cell, cell), max_size=4),
    st.sampled_from(DELIMITERS),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_a_spreadsheet_writes_is_read_back(rows, delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([list(COLUMNS), *rows])
    assert cells(text.getvalue().encode(encoding)) == rows

import pytest

from tripwright.errors import TripwrightError
from tripwright.text.tables import read_table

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

import csv
import io

import pytest

from tests.treasurer.traveller import add, claims, do
from tripwright.errors import TripwrightError
from tripwright_treasurer.spreadsheet import MAX_ROWS

HEADER = "date,amount,currency,purpose\n"
MEANT = [("2025-03-02", "1250.00", "EUR", "Hôtel"), ("2025-03-25", "12.50", "EUR", "Taxi")]
SAVED = {
    "German Excel": "Datum;Betrag;Währung;Zweck\r\n02.03.2025;1.250;EUR;Hôtel\r\n"
    "25.03.2025;12,50 €;EUR;Taxi\r\n;;;\r\n".encode("cp1252"),
    "US Excel": '\ufeffDate,Description,Amount\n3/2/25,Hôtel,"€1,250.00 "\n3/25/25,Taxi,€12.50\n',
    "Unicode text": "Date\tItem\tAmount (EUR)\n2-Mar-25\tHôtel\t1250\n45741\tTaxi\t12.5\n".encode(
        "utf-16"
    ),
    "report": f"March expenses\n\n{HEADER}02/03/2025,1250,euros,Hôtel\n\n25/03/2025,12.5,eur,Taxi\n"
    "Total,1262.50,,\nPrinted on 1 April\n",
}


async def recorded():
    return [(str(c.date), str(c.amount), c.currency, c.purpose) for c in await claims()]


@pytest.mark.parametrize("style", SAVED)
async def test_a_file_is_read_as_spreadsheets_save_it_and_only_once(style):
    for counts in [(2, 0), (0, 2)]:
        done = (await do("import", file=SAVED[style])).data
        assert (done.recorded, done.skipped) == counts
    assert await recorded() == MEANT


@pytest.mark.parametrize(
    ("heading", "cells", "given", "meant"),
    [
        ("Price (EUR)", "5,", None, "EUR"),
        ("Price (in euros)", "5,", "USD", "EUR"),
        ("Price (EUR)", "5,CHF", None, "CHF"),
        ("Price ($)", "5,", "CAD", "CAD"),
        ("Price (net)", "5,", "USD", "USD"),
    ],
)
async def test_a_heading_names_the_currency_of_rows_that_name_none(heading, cells, given, meant):
    file = f"Date,Item,{heading},Currency\n2025-03-02,Tea,{cells}\n"
    await do("import", file=file, currency=given)
    assert await recorded() == [("2025-03-02", "5.00", meant, "Tea")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-02-30,5,EUR,Tea", "not a date"),
        ("yesterday,5,EUR,Tea", "has no year"),
        (",5,EUR,Tea", "date is missing"),
        ("2025-03-01,-5,EUR,Refund", "negative"),
        ("2025-03-01,#DIV/0!,EUR,Tea", "not an amount"),
        ("2025-03-01,$5,EUR,Tea", "different currencies"),
        ("2025-03-01,5,XYZ,Tea", "not a currency"),
        ("2025-03-01,5,EUR,unknown", "not a purpose"),
        ("2025-03-01,1,250,EUR,Tea", "more cells"),
    ],
)
async def test_one_bad_line_imports_nothing(row, cause):
    with pytest.raises(TripwrightError, match=f"Line 3.*{cause}"):
        await do("import", file=f"{HEADER}2025-03-02,9,EUR,Bus\n{row}\n")
    assert await recorded() == []


async def test_what_a_file_leaves_open_is_asked():
    file = "date,amount,purpose\n01/02/2025,1.250,Hotel\n"
    answers = []
    for doubt, answer in [
        ("2025-02-01 or 2025-01-02", "Month first"),
        ("no currency", "euros"),
        ("1250 or 1.25", "Decimal comma"),
    ]:
        question = (await do("import", *answers, file=file)).question
        assert question.startswith("Line 2") and doubt in question
        answers.append(answer)
    assert await recorded() == []
    await do("import", *answers, file=file)
    await do("import", file=file, date_order="dmy", currency="GBP", decimal_mark=".")
    assert await recorded() == [
        ("2025-01-02", "1250.00", "EUR", "Hotel"),
        ("2025-02-01", "1.25", "GBP", "Hotel"),
    ]


async def test_other_lines_never_shrink_a_thousand_to_one():
    taxi = "2025-03-01,12.50,EUR,Taxi\n"
    assert (
        "could be" in (await do("import", file=f"{HEADER}{taxi}2025-03-02,1.250,EUR,Inn")).question
    )
    await do("import", file=f"{HEADER}{taxi}2025-03-02,3.000,JPY,Inn")
    assert (await recorded())[1][1] == "3000"


async def test_twin_lines_are_both_kept_but_a_look_alike_of_an_earlier_claim_asks():
    earlier = await add()
    file = HEADER + "2025-04-07,3000,JPY,Lunch\n" + "2025-04-08,2,EUR,Bus\n" * 2
    assert earlier.claim_id in (await do("import", file=file)).question
    done = (await do("import", "No, skip them", file=file)).data
    assert (done.recorded, done.skipped) == (2, 1)


async def test_an_export_imports_back_to_the_same_claims(database):
    purposes = ["=SUM(A1)", "'=quoted", "-5 off", 'say "hi", twice;@x', "金閣寺", "Total"]
    for number, purpose in enumerate(purposes):
        await add(purpose=purpose, amount=f"{number + 1}.250", currency="KWD")
    await add(duplicate="record")
    await add(duplicate="record")
    [file] = (await do("export")).files
    rows = list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))
    assert rows[0]["purpose"] == "'=SUM(A1)"

    assert (await do("import", file=file)).data.recorded == 0
    await do("import", file=file, owner="ben")
    assert await claims(owner="ben") == await claims()
    assert [claim.purpose for claim in await claims()][:6] == purposes

    changed = file.content.replace(b"6.250", b"7.250") + b"new1,2025-01-01,5,USD,Tea\r\n"
    with pytest.raises(TripwrightError, match=r"Line 7: .* other details"):
        await do("import", file=changed)
    assert len(await claims()) == 8


async def test_a_file_cannot_approve_itself():
    await do("import", file="date,amount,purpose,status\n2025-03-01,$9000,Yacht,approved\n")
    assert [claim.status for claim in await claims()] == ["held"]


async def test_too_many_lines_are_refused():
    with pytest.raises(TripwrightError, match="more than 10,000 claims"):
        await do("import", file=HEADER + "2025-03-02,9,EUR,Bus\n" * (MAX_ROWS + 1))

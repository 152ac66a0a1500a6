"""Claims to and from CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from tripwright.contracts.treasury import Claim, ExpensesJob
from tripwright.errors import TripwrightError
from tripwright.text.amounts import exact_money, read_amount, read_figure
from tripwright.text.currencies import currencies_meant, read_currency
from tripwright.text.date_fields import proven_orders, read_cell
from tripwright.text.errors import Unclear
from tripwright.text.numbers import decimal_marks
from tripwright.text.tables import Row, read_table
from tripwright_treasurer import replies
from tripwright_treasurer.claims import Expense, id_from, read_id, read_purpose
from tripwright_treasurer.policy import worth
from tripwright_treasurer.vocabulary import WORDS, is_placeholder

MAX_ROWS = 10_000
DATE_ORDERS = {"Day first": "dmy", "Month first": "mdy"}
DECIMAL_MARKS = {"Decimal point": ".", "Decimal comma": ","}
HEADER = [
    *("claim_id", "date", "amount", "currency", "purpose", "plan_id", "status", "reason"),
    *("in_usd", "rate_date", "rate_source", "receipt"),
]
# Where a formula could start: some spreadsheets also split a line at a semicolon. Apostrophes
# that are already there get one more, so that reading takes off exactly what writing put on.
_FORMULA = r"(?='*[=+\-@＝＋－＠])"
_TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|sum)\b[^\d]{0,20}", re.IGNORECASE)


def as_text(cell: str) -> str:
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", cell)


def from_text(cell: str) -> str:
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", cell)


def write_claims(claims: Iterable[Claim]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for claim in claims:
        usd = worth(claim.spent, claim.rates, "USD")
        cells = [
            *(claim.claim_id, claim.date, claim.amount, claim.currency, claim.purpose),
            *(claim.plan_id, claim.status, claim.reason, usd and usd.amount),
            *((claim.rates.date, claim.rates.source) if claim.rates else (None, None)),
            claim.receipt and claim.receipt.name,
        ]
        writer.writerow("" if cell is None else as_text(str(cell)) for cell in cells)
    # Without the byte-order mark, Excel reads the file in the system's own code page.
    return text.getvalue().encode("utf-8-sig")


def read_expenses(content: bytes, given: ExpensesJob) -> list[tuple[int, Expense]]:
    """Each expense with its line. The job gives what the file leaves unsaid."""
    rows = _claim_rows(content)
    order = given.date_order or _only(proven_orders(row["date"] for row in rows))
    usual_mark = _only(decimal_marks(_numbers(rows)))
    seen: Counter[object] = Counter()
    expenses = []
    for row in rows:
        try:
            expense = _expense(row, given, order, usual_mark)
        except TripwrightError as error:
            raise TripwrightError(f"Line {row.line}: {error} Nothing was imported.") from None
        if not expense.claim_id:
            # From the row itself, so that importing the file again adds nothing.
            details = expense.date, expense.amount, expense.currency, expense.purpose
            seen[details] += 1
            expense = replace(expense, claim_id=id_from(*map(str, details), seen[details]))
        expenses.append((row.line, expense))
    return expenses


def _claim_rows(content: bytes) -> list[Row]:
    rows = read_table(content, WORDS["columns"], ["date", "amount", "purpose"])
    rows = [row for row in rows if any(row.cells.values()) and not _is_total(row)]
    while rows and _is_note(rows[-1]):
        rows.pop()
    if not rows:
        raise TripwrightError("The file has a header and no claims.")
    if len(rows) > MAX_ROWS:
        raise TripwrightError(f"The file has more than {MAX_ROWS:,} claims. Import it in parts.")
    return rows


def _is_total(row: Row) -> bool:
    undated = not any(char.isdigit() for char in row["date"])
    return undated and any(_TOTAL.fullmatch(cell) for cell in row.cells.values())


def _is_note(row: Row) -> bool:
    """Such as "Exported on 6 April", alone on a line under the table."""
    filled = [cell for cell in row.cells.values() if cell]
    return len(filled) == 1 and not row["purpose"] and not filled[0][0].isdigit()


def _only(found: set[str]) -> str | None:
    return found.pop() if len(found) == 1 else None


def _numbers(rows: Sequence[Row]) -> Iterable[str]:
    for row in rows:
        with suppress(TripwrightError):
            yield read_figure(row["amount"]).number


def _currency(signs: Sequence[str], row: Row, of_file: str | None) -> str:
    """The file's currency settles a bare number or a `$`, and gives way to any other."""
    unit = row.units.get("amount", "")
    of_column = unit if currencies_meant(unit) else ""
    names = [*signs, *filter(None, [row["currency"] or of_column])]
    if of_file:
        with suppress(TripwrightError):
            return read_currency(*names, of_file)
    if not names:
        raise Unclear("The amount has no currency.", [])
    return read_currency(*names)


@contextmanager
def _asking(row: Row, question: str, options: Iterable[str] = ()) -> Iterator[None]:
    """Turns a doubt about one cell into a question about the whole file."""
    try:
        yield
    except Unclear as doubt:
        text = f"Line {row.line}: {doubt} {question}"
        raise replies.question(text, *options or doubt.options) from None


def _expense(row: Row, given: ExpensesJob, order: str | None, usual_mark: str | None) -> Expense:
    for column in ("date", "amount", "purpose"):
        if not row[column]:
            raise TripwrightError(f"The {column} is missing.")
    with _asking(row, "Is the day or the month first in this file?", DATE_ORDERS):
        date = read_cell(row["date"], order)
    figure, mark = read_figure(row["amount"]), given.decimal_mark
    with _asking(row, "Which currency is this file in?"):
        currency = _currency(figure.marks, row, given.currency)
    with _asking(row, "How does this file write decimals?", DECIMAL_MARKS):
        amount = read_amount(figure.number, currency, mark=mark, usual_mark=usual_mark)
    plan_id = None if is_placeholder(row["plan_id"]) else read_id(row["plan_id"]).lower()
    claim_id = row["claim_id"] and read_id(row["claim_id"])
    amount = exact_money(amount, currency).amount
    purpose = read_purpose(from_text(row["purpose"]))
    return Expense(claim_id, date, amount, currency, purpose, plan_id or given.plan_id)

"""Recording a file of claims: all of them, or none."""

import asyncio
from contextlib import suppress

from tripwright.contracts.treasury import ExpensesJob, Imported
from tripwright.errors import TripwrightError
from tripwright.serving.agent import Call, Reply
from tripwright.text.currencies import read_currency
from tripwright_treasurer import replies
from tripwright_treasurer.claims import IdTaken, decided, read_id, sort_out
from tripwright_treasurer.context import Context
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.spreadsheet import DATE_ORDERS, DECIMAL_MARKS, read_expenses
from tripwright_treasurer.vocabulary import words_of, yes_or_no


def _chosen(options: dict[str, str], said: list[str]) -> str | None:
    """The last option that was named, in words or by its value."""
    for text in reversed(said):
        for name, value in options.items():
            if text.strip() == value or set(words_of(name)) <= set(words_of(text)):
                return value
    return None


def _with_its_answers(call: Call, job: ExpensesJob) -> ExpensesJob:
    said = [job.text, *(answer.text[:200] for answer in call.answers)]
    currency = job.currency and read_currency(job.currency)
    for text in said[1:]:
        with suppress(TripwrightError):
            currency = read_currency(text)
    settled = {
        "date_order": job.date_order or _chosen(DATE_ORDERS, said),
        "decimal_mark": job.decimal_mark or _chosen(DECIMAL_MARKS, said),
        "plan_id": job.plan_id and read_id(job.plan_id),
    }
    return job.model_copy(update={**settled, "currency": currency})


async def import_file(context: Context, job: ExpensesJob) -> Reply:
    call = context.call
    context.trips.check(job.plan_id)
    if not call.files:
        raise replies.question("Please send the claims as a CSV file.")
    if len(call.files) > 1:
        raise TripwrightError("Import one file at a time.")
    given = _with_its_answers(call, job)
    rows = await asyncio.to_thread(read_expenses, call.files[0].content, given)
    line_of = {expense.claim_id: line for line, expense in rows}
    claims = await decided(context, [expense for _, expense in rows])
    record_alike = {"record": True, "skip": False}.get(job.duplicate)
    if record_alike is None and call.answers:
        record_alike = yes_or_no(call.turns[-1].text)

    def record(ledger: Ledger) -> Imported:
        new, alike = sort_out(ledger, claims)
        if alike and record_alike is None:
            (claim_id, twin), *others = alike.items()
            text = f"Line {line_of[claim_id]} looks like claim {replies.summary(twin)}. "
            if others:
                text += f"Other lines that look like earlier claims: {len(others)}. "
            text += "Record such lines as well? The rest are recorded either way."
            raise replies.question(text, "Yes, record them", "No, skip them")
        new = [claim for claim in new if record_alike or claim.claim_id not in alike]
        ledger.add(new)
        held = sum(claim.status == "held" for claim in new)
        return Imported(recorded=len(new), held=held, skipped=len(claims) - len(new))

    try:
        imported = await context.write(record)
    except IdTaken as error:
        line = line_of[error.claim_id]
        raise TripwrightError(f"Line {line}: {error} Nothing was imported.") from None
    return Reply(imported, replies.imported(imported))

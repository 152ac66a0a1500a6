"""Recording a file of claims: all of them, or none."""

import asyncio
from contextlib import suppress

from tripwright.contracts.dialogue import Question
from tripwright.contracts.treasury import ExpensesJob, Imported
from tripwright.errors import NeedsAnswer, TripwrightError
from tripwright.serving.agent import Call, Reply
from tripwright.text.currencies import read_currency
from tripwright_treasurer import replies
from tripwright_treasurer.claims import IdTaken, decided, read_id, sort_out
from tripwright_treasurer.context import Context
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.spreadsheet import DATE_ORDERS, DECIMAL_MARKS, Conventions, read_expenses
from tripwright_treasurer.vocabulary import words_of, yes_or_no


def _chosen(options: dict[str, str], said: list[str]) -> str | None:
    """The last option that was named, in words or by its value."""
    for text in reversed(said):
        for name, value in options.items():
            if text.strip() == value or set(words_of(name)) <= set(words_of(text)):
                return value
    return None


def _conventions(call: Call, job: ExpensesJob) -> Conventions:
    said = [job.text, *(answer.text[:200] for answer in call.answers)]
    currency = job.currency and read_currency(job.currency)
    for text in said[1:]:
        with suppress(TripwrightError):
            currency = read_currency(text)
    return Conventions(
        date_order=job.date_order or _chosen(DATE_ORDERS, said),
        decimal_mark=job.decimal_mark or _chosen(DECIMAL_MARKS, said),
        currency=currency or "",
        plan_id=job.plan_id and read_id(job.plan_id),
    )


async def import_file(context: Context, job: ExpensesJob) -> Reply:
    call = context.call
    context.trips.check(job.plan_id)
    if not call.files:
        raise NeedsAnswer(Question(question="Please send the claims as a CSV file."))
    if len(call.files) > 1:
        raise TripwrightError("Import one file at a time.")
    conventions = _conventions(call, job)
    rows = await asyncio.to_thread(read_expenses, call.files[0].content, conventions)
    line_of = {expense.claim_id: line for line, expense in rows}
    claims = await decided(context, [expense for _, expense in rows])
    record_alike = {"record": True, "skip": False}.get(job.duplicate)
    if record_alike is None and call.answers:
        record_alike = yes_or_no(call.turns[-1].text)

    def record(ledger: Ledger) -> Imported:
        standing = sort_out(ledger, claims)
        if standing.alike and record_alike is None:
            claim_id, twin = next(iter(standing.alike.items()))
            others = len(standing.alike) - 1
            question = (
                f"Line {line_of[claim_id]} looks like claim {replies.summary(twin)}. "
                + (f"Other lines that look like earlier claims: {others}. " if others else "")
                + "Record such lines as well? The rest are recorded either way."
            )
            options = ["Yes, record them", "No, skip them"]
            raise NeedsAnswer(Question(question=question, options=options))
        new = [each for each in standing.new if record_alike or each.claim_id not in standing.alike]
        ledger.add(new)
        held = sum(claim.status == "held" for claim in new)
        return Imported(recorded=len(new), held=held, skipped=len(claims) - len(new))

    try:
        imported = await context.books.write(record)
    except IdTaken as error:
        line = line_of[error.claim_id]
        raise TripwrightError(f"Line {line}: {error} Nothing was imported.") from None
    return Reply(imported, replies.imported(imported))

"""The conversation that records one claim: a form, then a question if it looks like another."""

import datetime as dt
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from tripwright.contracts.treasury import Claim, Declined, ExpensesJob
from tripwright.errors import NeedsAnswer
from tripwright.serving.agent import Call, File, Reply, Turn
from tripwright_treasurer import receipts, replies
from tripwright_treasurer.claim_text import read_claim
from tripwright_treasurer.claims import decided, id_from, sort_out
from tripwright_treasurer.context import Context
from tripwright_treasurer.form import Form, values_in
from tripwright_treasurer.ledger import Ledger
from tripwright_treasurer.sentence import MAX_CHARACTERS
from tripwright_treasurer.vocabulary import yes_or_no

DECLINED = Reply(Declined(), "Nothing was recorded.")


@dataclass
class Draft:
    values: dict[str, str]
    stage: Literal["filling", "submitted", "insisted", "declined"]

    def hear(self, turn: Turn, call: Call) -> None:
        # A valid form that was submitted stops short of the ledger only as a look-alike.
        warned = self.stage != "filling" and Form(self.values, call.today).expense is not None
        agrees = yes_or_no(turn.text)
        if sent := form_in(turn):
            self.values |= {name: text for name, text in sent.items() if text or name != "claim_id"}
            self.stage = "submitted"
        elif agrees is not None:
            self.stage = "declined" if not agrees else "insisted" if warned else "submitted"
        else:
            self._hear_words(turn.text, call.today, warned)

    def _hear_words(self, text: str, today: dt.date, warned: bool) -> None:
        said, guessed_purpose = read_claim(text)
        restated = {"date", "amount"} <= said.keys()
        if guessed_purpose and (restated or "purpose" not in Form(self.values, today).valid):
            said["purpose"] = guessed_purpose
        self.values |= said
        # Words that may have been misread are shown back before they are recorded.
        understood = bool(said) and not guessed_purpose
        self.stage = "submitted" if understood or (warned and not said) else "filling"


def form_in(turn: Turn) -> dict[str, str]:
    """Some clients send a form's JSON back as text."""
    data = turn.data
    if data is None and turn.text.lstrip().startswith("{") and len(turn.text) <= MAX_CHARACTERS:
        with suppress(ValueError, RecursionError):
            data = json.loads(turn.text)
    return values_in(data or {})


def _first_draft(call: Call, job: ExpensesJob) -> Draft:
    said, guessed_purpose = read_claim(job.text)
    typed = {name: text for name, text in values_in(job.model_dump()).items() if text}
    values = {"claim_id": id_from(call.task_id), "purpose": guessed_purpose}
    filled = {"date", "amount", "purpose"} <= typed.keys()
    return Draft(values | said | typed, "submitted" if filled else "filling")


async def add(context: Context, job: ExpensesJob) -> Reply:
    call = context.call
    receipt = receipts.sent_with(call)
    draft = _first_draft(call, job)
    for turn in call.turns[1:]:
        draft.hear(turn, call)
    if draft.stage == "declined":
        return DECLINED
    form = Form(draft.values, call.today)
    context.trips.check(form.valid.get("plan_id"))
    if form.expense is None or draft.stage == "filling":
        raise NeedsAnswer(form.question())

    [claim] = await decided(context, [form.expense])
    duplicate = "record" if draft.stage == "insisted" else job.duplicate
    return await context.write(lambda ledger: _record(ledger, claim, receipt, duplicate))


def _record(ledger: Ledger, claim: Claim, receipt: File | None, duplicate: str) -> Reply:
    new, alike = sort_out(ledger, [claim])
    if alike and duplicate == "skip":
        return DECLINED
    if alike and duplicate == "ask":
        text = f"This looks like claim {replies.summary(alike[claim.claim_id])}. Record it as well?"
        raise replies.question(text, "Yes, record it", "No, skip it")
    ledger.add(new)
    [kept] = new or ledger.by_id([claim.claim_id]).values()
    if receipt and kept.receipt is None:
        kept = receipts.keep(ledger, kept, receipt)
    return replies.recorded(kept, "recorded" if new else "already_recorded")

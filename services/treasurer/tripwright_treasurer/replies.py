"""The treasurer's results as Markdown, and its questions."""

from tripwright.contracts import treasury
from tripwright.contracts.dialogue import Question
from tripwright.contracts.money import Money
from tripwright.domain.money import convert, money, written
from tripwright.errors import NeedsAnswer
from tripwright.render.notes import note
from tripwright.render.text import counted, escape_markdown, table
from tripwright.serving.agent import File, Reply


def question(text: str, *options: str) -> NeedsAnswer:
    return NeedsAnswer(Question(question=text, options=list(options)))


def _in(currency: str, claim: treasury.Claim) -> str:
    if claim.rates is None or claim.currency == currency:
        return written(claim.spent)
    return written(convert(claim.spent, currency, claim.rates))


def conversion(done: treasury.Conversion) -> str:
    charge = note("conversion.no_fee")
    if done.method:
        fee = {"percent": done.fee_percent, "method": escape_markdown(done.method), "fee": done.fee}
        example = done.fee_is_example
        charge = note("conversion.example_fee", **fee) if example else note("conversion.fee", **fee)
    origin = ", ".join(map(str, filter(None, [done.rate_date, escape_markdown(done.rate_source)])))
    return note("conversion.done", **dict(done), charge=charge, origin=origin).text


def fee_table(fees: treasury.FeeTable) -> str:
    rows = [
        [escape_markdown(fee.method), f"{fee.percent:f}%", "example" if fee.example else "yours"]
        for fee in fees.fees
    ]
    change = 'To change it, say "set the fee for bank transfer to 0.5%".'
    return f"{table([['Payment method', 'Fee', 'Whose'], *rows], right=[1])}\n\n{change}"


def policy(rules: treasury.Policy) -> str:
    whose = note("expense_policy.example") if rules.example else note("expense_policy.own")
    cap = note("expense_policy.cap", cap=rules.cap) if rules.cap else note("expense_policy.no_cap")
    return note("expense_policy.shown", whose=whose, cap=cap, future_dates=rules.future_dates).text


def summary(claim: treasury.Claim) -> str:
    """Plain text, for a question."""
    return f"{claim.claim_id} ({claim.date}, {written(claim.spent)}, {claim.purpose[:60]})"


def recorded(claim: treasury.Claim, outcome: str, *files: File) -> Reply:
    headline = note(f"claim_outcome.{outcome}", id=claim.claim_id, status=claim.status)
    facts = [f"{claim.date}, {written(claim.spent)}, {escape_markdown(claim.purpose)}"]
    if claim.reason:
        facts.append(f"Held: {claim.reason}")
    if claim.rates and claim.currency != "USD":
        nearest = "" if claim.rates.date == claim.date else ", the nearest known to its date"
        source = escape_markdown(claim.rates.source)
        facts.append(f"{_in('USD', claim)} at the rate of {claim.rates.date}{nearest} ({source})")
    if claim.plan_id:
        facts.append(f"Trip: plan `{claim.plan_id}`")
    if claim.receipt:
        facts.append(
            f"Receipt: {escape_markdown(claim.receipt.name)}, {claim.receipt.size:,} bytes"
        )
    paragraphs = [f"**{headline}**", "\n".join(f"- {fact}" for fact in facts)]
    if outcome == "recorded":
        paragraphs.append("This records a decision; no money is moved.")
    result = treasury.Recorded.model_validate({**dict(claim), "outcome": outcome})
    return Reply(result, "\n\n".join(paragraphs), list(files))


def _which(wanted: str) -> str:
    return f" ({escape_markdown(wanted)})" if wanted else ""


def claim_list(found: treasury.ClaimList, wanted: str) -> str:
    paragraphs = [f"**{counted(found.count, 'claim')}**{_which(wanted)}"]
    if found.count > len(found.claims):
        paragraphs.append(f"The latest {len(found.claims):,} are shown. The totals cover them all.")
    if found.claims:
        paragraphs += [_claim_table(found), _totals(found)]
    if found.planned and found.total:
        paragraphs.append(against_plan(found.planned, found.total))
    if held := [f"- `{c.claim_id}` is held. {c.reason}" for c in found.claims if c.reason]:
        paragraphs.append("\n".join(held))
    return "\n\n".join(paragraphs)


def _claim_table(found: treasury.ClaimList) -> str:
    common = found.total.currency if found.total and found.totals != [found.total] else None
    with_trips = any(claim.plan_id for claim in found.claims)
    rows = [_row(claim, common, with_trips) for claim in found.claims]
    amounts = (2, 3) if common else (2,)
    return table([list(rows[0]), *(list(row.values()) for row in rows)], right=amounts)


def _row(claim: treasury.Claim, common: str | None, with_trips: bool) -> dict[str, str]:
    row = {"Date": str(claim.date), "Purpose": escape_markdown(claim.purpose)}
    row["Amount"] = written(claim.spent)
    if common:
        row[f"In {common}"] = _in(common, claim)
    row["Status"] = claim.status
    if with_trips:
        row["Trip"] = escape_markdown(claim.plan_id or "")
    row["Claim"] = f"`{claim.claim_id}`{' + receipt' if claim.receipt else ''}"
    return row


def _totals(found: treasury.ClaimList) -> str:
    line = f"**Total: {' + '.join(map(written, found.totals))}**"
    if found.total is None:
        line += ". A claim has no exchange rate, so there is no total in one currency"
    elif found.totals != [found.total]:
        line += f", which is **{written(found.total)}** at the rate that each claim keeps"
    return f"{line}. That includes {found.held:,} held." if found.held else f"{line}."


def against_plan(planned: Money, spent: Money) -> str:
    gap = money(abs(planned.amount - spent.amount), planned.currency)
    code = "spending.over" if spent.amount > planned.amount else "spending.within"
    return note(code, planned=planned, spent=spent, gap=gap).text


def exported(found: treasury.ClaimList, wanted: str) -> str:
    return f"Exported {counted(found.count, 'claim')}{_which(wanted)} as CSV."


def imported(done: treasury.Imported) -> str:
    held = f", of which {done.held:,} held" if done.held else ""
    skipped = f" Skipped {done.skipped:,} recorded before." if done.skipped else ""
    return f"Imported {counted(done.recorded, 'claim')}{held}.{skipped}"

"""Converting money, and expense claims. Values go to the treasurer as they were typed."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tripwright_client.commands.trips import OutputFile
from tripwright_client.files import read_file, read_text
from tripwright_client.jobs import deliver, deliver_text, file_of, perform, run, show
from tripwright_client.options import options_of
from tripwright_client.output import write

if TYPE_CHECKING:
    from tripwright.serving.peer import TaskResult

app = typer.Typer()
expenses = typer.Typer(help="Keep expense claims.", no_args_is_help=True)
app.add_typer(expenses, name="expenses")


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


Words = Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="Plain words.")]
ClaimId = Annotated[str, typer.Argument(metavar="CLAIM_ID")]
Date = Annotated[str | None, _option("DATE", "Such as 2027-04-06.", "--date")]
Amount = Annotated[str | None, _option("AMOUNT", 'Such as 12.50 or "3000 yen".', "--amount")]
Currency = Annotated[str | None, _option("CODE", "Such as EUR.", "--currency")]
Purpose = Annotated[str | None, _option("TEXT", "What it was for.", "--purpose")]
Trip = Annotated[
    str | None, _option("PLAN_ID", "The saved plan it belongs to.", "--plan", "--trip")
]
Since = Annotated[str | None, _option("DATE", "On or after.", "--since", "--from")]
Until = Annotated[str | None, _option("DATE", "On or before.", "--until", "--to")]
Least = Annotated[str | None, _option("AMOUNT", "At least this much.", "--min")]
Most = Annotated[str | None, _option("AMOUNT", "At most this much.", "--max")]
Status = Annotated[Literal["approved", "held"] | None, typer.Option(help="Only these claims.")]
Duplicate = Annotated[
    Literal["ask", "record", "skip"], typer.Option(help="For one that looks like an earlier claim.")
]


def _perform(ctx: typer.Context, action: str, attached: Path | None = None) -> "TaskResult":
    """The command's parameters are named after the job's fields."""
    from tripwright.contracts.treasury import ExpensesJob

    fields = {name: value for name, value in ctx.params.items() if name in ExpensesJob.model_fields}
    text = read_text(words) if (words := ctx.params.get("words")) else ""
    job = ExpensesJob.model_validate({**fields, "action": action, "text": text})
    return perform(options_of(ctx), job, [read_file(attached)] if attached else [])


def _run(ctx: typer.Context, action: str, attached: Path | None = None) -> None:
    show(options_of(ctx), _perform(ctx, action, attached))


@app.command()
def convert(
    ctx: typer.Context,
    amount: Annotated[str, typer.Argument(metavar="AMOUNT")],
    source: Annotated[str, typer.Argument(metavar="FROM")],
    target: Annotated[str, typer.Argument(metavar="TO")],
    method: Annotated[str | None, _option("M", 'Such as "bank transfer".', "--method")] = None,
    rate: Annotated[str | None, _option("R", "What one FROM buys.", "--rate")] = None,
) -> None:
    """Convert money, after fees."""
    from tripwright.contracts.treasury import ConvertJob

    job = ConvertJob(amount=amount, source=source, target=target, method=method, rate=rate)
    run(options_of(ctx), job)


@expenses.command()
def add(
    ctx: typer.Context,
    words: Words = None,
    date: Date = None,
    amount: Amount = None,
    currency: Currency = None,
    purpose: Purpose = None,
    plan_id: Trip = None,
    claim_id: Annotated[
        str | None, _option("ID", "The same id twice records one claim.", "--claim-id", "--id")
    ] = None,
    receipt: Annotated[Path | None, _option("FILE", "A receipt to keep.", "--receipt")] = None,
    duplicate: Duplicate = "ask",
) -> None:
    """Record a claim. What the options leave out is asked for in a form."""
    _run(ctx, "add", receipt)


@expenses.command("list")
def list_claims(
    ctx: typer.Context,
    words: Words = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    amount: Amount = None,
    min_amount: Least = None,
    max_amount: Most = None,
    currency: Currency = None,
    purpose: Purpose = None,
    plan_id: Trip = None,
    status: Status = None,
) -> None:
    """List claims, with totals."""
    _run(ctx, "list")


@expenses.command("import")
def import_claims(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    currency: Currency = None,
    plan_id: Trip = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="How the file writes 01/02/2027.")
    ] = None,
    decimal_mark: Annotated[
        Literal[".", ","] | None, typer.Option(help="The mark before the decimals.")
    ] = None,
    duplicate: Duplicate = "ask",
) -> None:
    """Record every claim in a CSV file, or none of them."""
    _run(ctx, "import", file)


@expenses.command("export")
def export_claims(
    ctx: typer.Context,
    words: Words = None,
    output: OutputFile = None,
    date: Date = None,
    since: Since = None,
    until: Until = None,
    amount: Amount = None,
    min_amount: Least = None,
    max_amount: Most = None,
    currency: Currency = None,
    purpose: Purpose = None,
    plan_id: Trip = None,
    status: Status = None,
) -> None:
    """Write claims as CSV."""
    deliver_text(options_of(ctx), file_of(_perform(ctx, "export")), output)


@expenses.command()
def attach(
    ctx: typer.Context, claim_id: ClaimId, file: Annotated[Path, typer.Argument(metavar="FILE")]
) -> None:
    """Keep a receipt with a claim."""
    _run(ctx, "attach", file)


@expenses.command()
def receipt(ctx: typer.Context, claim_id: ClaimId, output: OutputFile = None) -> None:
    """Fetch a claim's receipt, into this folder unless a file is named."""
    file = file_of(_perform(ctx, "receipt"))
    if str(output) == "-":
        write(file.content)
    else:
        deliver(options_of(ctx), file, output)


@expenses.command()
def policy(
    ctx: typer.Context,
    cap: Annotated[str | None, _option("AMOUNT", 'Such as "200 EUR", or none.', "--cap")] = None,
    future_dates: Annotated[
        Literal["hold", "allow"] | None, typer.Option(help="For a claim dated after today.")
    ] = None,
) -> None:
    """Show or set the policy that approves or holds a claim."""
    _run(ctx, "policy")


@expenses.command()
def fees(
    ctx: typer.Context,
    method: Annotated[str | None, typer.Argument(metavar="METHOD")] = None,
    percent: Annotated[
        str | None, typer.Argument(metavar="PERCENT", help="none removes the method.")
    ] = None,
) -> None:
    """Show or set the fee of each payment method, which convert uses."""
    _run(ctx, "fees")

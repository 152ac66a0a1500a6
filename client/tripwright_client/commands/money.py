"""Converting money, and expense claims. Values go to the treasurer as they were typed."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from tripwright_client.commands.trips import OutputFile
from tripwright_client.files import read_text
from tripwright_client.jobs import deliver, deliver_text, fetch_file, run
from tripwright_client.output import write

if TYPE_CHECKING:
    from tripwright.contracts.treasury import ExpensesJob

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
Status = Literal["approved", "held"]
Duplicate = Annotated[
    Literal["ask", "record", "skip"], typer.Option(help="For one that looks like an earlier claim.")
]


def _job(ctx: typer.Context) -> "ExpensesJob":
    """The command is named after the job's action, and its parameters after the job's fields."""
    from tripwright.contracts.treasury import ExpensesJob

    fields = {name: value for name, value in ctx.params.items() if name in ExpensesJob.model_fields}
    text = read_text(words) if (words := ctx.params.get("words")) else ""
    return ExpensesJob.model_validate({**fields, "action": ctx.command.name, "text": text})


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
    run(ctx, job)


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
    run(ctx, _job(ctx), receipt)


def find_claims(
    ctx: typer.Context,
    words: Words = None,
    output: OutputFile = None,
    date: Date = None,
    since: Annotated[str | None, _option("DATE", "On or after.", "--since", "--from")] = None,
    until: Annotated[str | None, _option("DATE", "On or before.", "--until", "--to")] = None,
    amount: Amount = None,
    min_amount: Annotated[str | None, _option("AMOUNT", "At least this much.", "--min")] = None,
    max_amount: Annotated[str | None, _option("AMOUNT", "At most this much.", "--max")] = None,
    currency: Currency = None,
    purpose: Purpose = None,
    plan_id: Trip = None,
    status: Annotated[Status | None, typer.Option(help="Only these claims.")] = None,
) -> None:
    if ctx.command.name == "export":
        deliver_text(ctx, fetch_file(ctx, _job(ctx)), output)
    else:
        run(ctx, _job(ctx))


class _WithoutOutput(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return [param for param in super().get_params(ctx) if param.name != "output"]


expenses.command("list", help="List claims, with totals.", cls=_WithoutOutput)(find_claims)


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
    run(ctx, _job(ctx), file)


expenses.command("export", help="Write claims as CSV.")(find_claims)


@expenses.command()
def attach(
    ctx: typer.Context, claim_id: ClaimId, file: Annotated[Path, typer.Argument(metavar="FILE")]
) -> None:
    """Keep a receipt with a claim."""
    run(ctx, _job(ctx), file)


@expenses.command()
def receipt(ctx: typer.Context, claim_id: ClaimId, output: OutputFile = None) -> None:
    """Fetch a claim's receipt, into this folder unless a file is named."""
    file = fetch_file(ctx, _job(ctx))
    if str(output) == "-":
        write(file.content)
    else:
        deliver(ctx, file, output)


@expenses.command()
def policy(
    ctx: typer.Context,
    cap: Annotated[str | None, _option("AMOUNT", 'Such as "200 EUR", or none.', "--cap")] = None,
    future_dates: Annotated[
        Literal["hold", "allow"] | None, typer.Option(help="For a claim dated after today.")
    ] = None,
) -> None:
    """Show or set the policy that approves or holds a claim."""
    run(ctx, _job(ctx))


@expenses.command()
def fees(
    ctx: typer.Context,
    method: Annotated[str | None, typer.Argument(metavar="METHOD")] = None,
    percent: Annotated[
        str | None, typer.Argument(metavar="PERCENT", help="none removes the method.")
    ] = None,
) -> None:
    """Show or set the fee of each payment method, which convert uses."""
    run(ctx, _job(ctx))

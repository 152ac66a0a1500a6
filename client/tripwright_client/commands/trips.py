"""Planning, changing, checking and exporting trips."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tripwright.render import MEDIA_TYPES
from tripwright.render.text import plain, plain_lines
from tripwright_client.files import itinerary_text, read_file, read_json, read_text
from tripwright_client.jobs import deliver_text, fetch_file, run
from tripwright_client.options import INCOMPLETE, REJECTED, options_of
from tripwright_client.output import show_json

if TYPE_CHECKING:
    from tripwright.contracts.orchestration import ExportFormat

app = typer.Typer()

Words = Annotated[
    list[str] | None, typer.Argument(metavar="TEXT", help="Plain words; - reads standard input.")
]
PlanId = Annotated[str, typer.Argument(metavar="PLAN_ID", help="As `tripwright plans` lists it.")]
Version = Annotated[int | None, typer.Option(min=1, help="An earlier version of the plan.")]
OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
WishesFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Typed wishes as JSON, or - to pipe them in. See `schema`."),
]
READERS = ("plan", "understand", "edit", "check", "recommend")
"""The commands that read a traveller's words, and so take --yes."""


def _said(words: list[str] | None, wishes: Path | None) -> dict[str, Any]:
    if wishes is None:
        return {"text": read_text(words)}
    if words == ["-"] == [str(wishes)]:
        raise typer.BadParameter("only one of TEXT and --wishes can be piped in.")
    return {"text": read_text(words) if words else "", "wishes": read_json(wishes)}


@app.command()
def plan(ctx: typer.Context, words: Words = None, wishes: WishesFile = None) -> None:
    """Plan a trip from words, typed wishes or both."""
    from tripwright.contracts.orchestration import PlanTrip

    planned = run(ctx, PlanTrip(**_said(words, wishes))) or {}
    if sys.stdout.isatty() and (plan_id := plain(str(planned.get("id", "")))):
        print(
            f"\nTo change it:  tripwright edit {plan_id} 'a cheaper lunch'"
            f"\nTo ask:        tripwright ask {plan_id} 'what do I need to book?'"
            f"\nOn the day:    tripwright today {plan_id}"
            f"\nTo carry it:   tripwright export {plan_id} -o trip.html  (or .ics, .gpx)",
            file=sys.stderr,
        )


@app.command()
def understand(ctx: typer.Context, words: Words = None) -> None:
    """Show how a request is read, without planning it."""
    from tripwright.contracts.orchestration import Understand

    run(ctx, Understand(text=read_text(words)))


@app.command()
def schema() -> None:
    """Print the JSON Schema of typed wishes."""
    from tripwright.render.wish_schema import wishes_schema

    show_json(wishes_schema())


@app.command()
def edit(
    ctx: typer.Context, plan_id: PlanId, words: Words = None, wishes: WishesFile = None
) -> None:
    """Change a saved plan. A number takes that option of the last answer; "undo" goes back."""
    from tripwright.contracts.orchestration import EditPlan

    _say_how_to_choose(plan_id, run(ctx, EditPlan(plan_id=plan_id, **_said(words, wishes))))


@app.command()
def ask(ctx: typer.Context, plan_id: PlanId, words: Words = None) -> None:
    """Ask about a saved plan. This never changes it."""
    from tripwright.contracts.orchestration import AskPlan

    _say_how_to_choose(plan_id, run(ctx, AskPlan(plan_id=plan_id, text=read_text(words))))


def _say_how_to_choose(plan_id: str, result: Any) -> None:
    if sys.stdout.isatty() and (result or {}).get("options"):
        print(f"\nTo take the first:  tripwright edit {plain(plan_id)} 1", file=sys.stderr)


@app.command()
def today(
    ctx: typer.Context,
    plan_id: PlanId,
    at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help='Not now, but 14:00, "Tuesday 2pm" or 2027-04-12T14:00.'),
    ] = None,
) -> None:
    """Show what is next and when to leave, on the destination's clock."""
    from tripwright.contracts.orchestration import ShowToday

    run(ctx, ShowToday(plan_id=plan_id, at=at))


@app.command()
def check(
    ctx: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="Text, Markdown, CSV, xlsx, ics or JSON; - for piped."),
    ],
    request: Annotated[
        str, typer.Option(metavar="TEXT", help="The city, date, budget or wishes to hold it to.")
    ] = "",
) -> None:
    """Audit an itinerary, and offer a repair. Exits 4 for a fault, 5 if a part is unchecked."""
    from tripwright.contracts.orchestration import CheckItinerary

    itinerary = itinerary_text(read_file(file).content)
    checked = run(ctx, CheckItinerary(itinerary=itinerary, request=plain_lines(request))) or {}
    verdict = (checked.get("audit") or {}).get("verdict")
    if verdict != "approved":
        raise typer.Exit(INCOMPLETE if verdict == "incomplete" else REJECTED)


@app.command()
def plans(ctx: typer.Context) -> None:
    """List the saved plans."""
    from tripwright.contracts.orchestration import ListPlans

    run(ctx, ListPlans())


@app.command()
def show(ctx: typer.Context, plan_id: PlanId, version: Version = None) -> None:
    """Show a saved plan."""
    from tripwright.contracts.orchestration import ShowPlan

    run(ctx, ShowPlan(plan_id=plan_id, version=version))


@app.command()
def export(
    ctx: typer.Context,
    plan_id: PlanId,
    format: Annotated[
        Literal["md", "json", "ics", "gpx", "html"] | None,
        typer.Option("--format", "-f", help="By default the file's ending, or else md."),
    ] = None,
    output: OutputFile = None,
    version: Version = None,
) -> None:
    """Write a saved plan as md, json, ics, gpx or html."""
    from tripwright.contracts.orchestration import ExportPlan

    ending = output.suffix.lower()[1:] if output else ""
    usual: ExportFormat = "json" if options_of(ctx).as_json else "md"
    chosen = format or next((each for each in MEDIA_TYPES if each == ending), usual)
    job = ExportPlan(plan_id=plan_id, format=chosen, version=version)
    deliver_text(ctx, fetch_file(ctx, job), output)


@app.command()
def recommend(
    ctx: typer.Context,
    city: Annotated[
        list[str], typer.Argument(metavar="CITY", help='Wishes may follow: "Rome, no churches".')
    ],
) -> None:
    """Recommend one attraction, with a concierge's review of it."""
    from tripwright.contracts.orchestration import Recommend

    run(ctx, Recommend(text=read_text(city)))

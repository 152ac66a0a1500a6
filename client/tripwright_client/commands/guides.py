"""The place store: that of the running agents, or else this home's, with no agent started."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tripwright_client import output
from tripwright_client.files import read_file, read_text
from tripwright_client.jobs import run
from tripwright_client.locate import recorded_agents, running_agents
from tripwright_client.options import FAILED, Options, options_of

if TYPE_CHECKING:
    from tripwright.contracts.guide import GuideJob, GuideReport

MAX_IMPORT_BYTES = 200 * 2**20

app = typer.Typer(help="Look after the store of places.", no_args_is_help=True)


def _run(ctx: typer.Context, city: str | None = None, path: Path | None = None) -> None:
    """The command is named after the job's action."""
    from tripwright.contracts.guide import GuideJob, GuideReport

    options = options_of(ctx)
    job = GuideJob.model_validate({"action": ctx.command.name, "city": city})
    url = running_agents(options)
    # This home's own agents read the same folder, so a file for them need not fit in a message.
    if url is None or (path and url == recorded_agents(options.settings.home)):
        report = _run_here(options, job, path)
    else:
        report = GuideReport.model_validate(run(ctx, job, path))
    if any(check.status == "failed" for check in report.checks):
        raise typer.Exit(FAILED)


def _run_here(options: Options, job: "GuideJob", path: Path | None) -> "GuideReport":
    import asyncio

    from tripwright.render.guide_report import report_markdown
    from tripwright.wiring import Resources

    async def progress(text: str) -> None:
        output.say(text)

    files = [read_file(path, MAX_IMPORT_BYTES)] if path else []
    attached = [(file.name, file.content) for file in files]
    report = asyncio.run(Resources().guide_updater.run(job, attached, progress))
    if options.as_json:
        output.show_json(report.model_dump(mode="json"))
    else:
        output.show_markdown(report_markdown(report))
    return report


@app.command("list")
def list_guides(ctx: typer.Context) -> None:
    """List the cities that can be planned with no network."""
    _run(ctx)


@app.command()
def update(ctx: typer.Context, city: Annotated[list[str], typer.Argument(metavar="CITY")]) -> None:
    """Fetch a city from Wikivoyage and OpenStreetMap."""
    _run(ctx, read_text(city))


@app.command("import")
def import_places(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    city: Annotated[str, typer.Option("--city", metavar="CITY", help="The city that they are in.")],
) -> None:
    """Add places from GeoJSON, Overpass JSON, Wikivoyage text or XML, or your own CSV."""
    _run(ctx, city, file)


@app.command()
def check(ctx: typer.Context) -> None:
    """Try each live source."""
    _run(ctx)

"""Running the agents, and the MCP server in front of them."""

import contextlib
import gc
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from tripwright.errors import TripwrightError
from tripwright.roster import FIRST_PORT, LOOPBACK, ORCHESTRATOR, TEAM, agent_name, default_ports
from tripwright.serving.agent import spoken
from tripwright_client.locate import agents, recorded
from tripwright_client.options import options_of

LAST_PORT = 65535

app = typer.Typer()


@app.command()
def up(
    ctx: typer.Context,
    port: Annotated[
        int,
        typer.Option(min=1, max=LAST_PORT + 1 - len(TEAM), help="The orchestrator's port."),
    ] = FIRST_PORT,
) -> None:
    """Run every agent. They take that port and the following ones, until Ctrl-C."""
    # Everything that loads now lives for ever, so collecting would only slow the start.
    gc.disable()
    from tripwright_client.hosting import run_team

    with contextlib.ExitStack() as stack:

        def ready(urls: dict[str, str]) -> None:
            stack.enter_context(recorded(options_of(ctx).settings.home, port))
            lines = [f"{spoken(name):<18} {url}" for name, url in urls.items()]
            hint = f"Open {urls[ORCHESTRATOR]} in a browser, or run tripwright. Ctrl-C stops."
            print(*lines, "", hint, sep="\n", flush=True)

        run_team(port, ready)


@app.command()
def serve(
    agent: Annotated[
        str,
        typer.Argument(
            metavar="AGENT", help=f"One of {', '.join(TEAM)}, or one that a package adds."
        ),
    ],
    host: Annotated[str, typer.Option(help="Beyond loopback, tokens are needed.")] = LOOPBACK,
    port: Annotated[
        int | None, typer.Option(min=1, max=LAST_PORT, help="By default the agent's own.")
    ] = None,
) -> None:
    """Run one agent."""
    name, ports = agent_name(agent), default_ports()
    if name not in ports:
        raise typer.BadParameter(f"choose one of {', '.join(ports)}.", param_hint="AGENT")
    gc.disable()
    from tripwright_client.hosting import run_one

    port = port or ports[name]
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    with contextlib.suppress(KeyboardInterrupt):
        run_one(
            name, host, port, lambda: print(f"The {spoken(name)} is at {address}", file=sys.stderr)
        )


@app.command()
def mcp(ctx: typer.Context) -> None:
    """Offer planning to an assistant as MCP tools, over stdio."""
    if find_spec("mcp") is None:
        raise TripwrightError("MCP is an optional extra: install tripwright[mcp] to use it.")

    with agents(options_of(ctx)) as address:
        from tripwright_client.mcp_server import serve_tools

        serve_tools(address, options_of(ctx).settings.bearer)

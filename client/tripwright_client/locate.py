"""Finds the agents that a command should use, or starts them."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tripwright.roster import FIRST_PORT, LOOPBACK, ORCHESTRATOR, local_url
from tripwright_client.options import Options
from tripwright_client.temporary import temporary_agents

if TYPE_CHECKING:
    from tripwright_client.blocking_client import BlockingClient

RECORDS = "running"
PROBE_SECONDS = 3
MAX_CARD_BYTES = 200_000


@contextmanager
def recorded(home: Path, port: int) -> Iterator[None]:
    """Tells other commands that this home's agents are up. The lock ends with the process."""
    from filelock import FileLock

    (home / RECORDS).mkdir(parents=True, exist_ok=True)
    with FileLock(home / RECORDS / f"{port}.lock"):
        yield


def _is_held(record: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(record, blocking=False):
            return False
    except Timeout:
        return True


def _is_orchestrator(port: int) -> bool:
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection(LOOPBACK, port, timeout=PROBE_SECONDS)) as connection:
            connection.request("GET", "/.well-known/agent-card.json")
            card = json.loads(connection.getresponse().read(MAX_CARD_BYTES))
        return card["name"] == ORCHESTRATOR and "tripwright" in card["skills"][0]["tags"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return False


def recorded_agents(home: Path) -> str | None:
    """Those that `tripwright up` runs on this home."""
    for record in sorted((home / RECORDS).glob("*.lock")):
        if record.stem.isdecimal() and _is_held(record) and _is_orchestrator(int(record.stem)):
            return local_url(int(record.stem))
    return None


def running_agents(options: Options) -> str | None:
    settings = options.settings
    if url := options.agent or settings.agent or recorded_agents(settings.home):
        return url
    # Compose keeps its data in a volume, so someone who names a home does not mean those agents.
    if "home" not in settings.model_fields_set and _is_orchestrator(FIRST_PORT):
        return local_url(FIRST_PORT)
    return None


@contextmanager
def agents(options: Options) -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the agents and returns the address to call."""
    if url := running_agents(options):
        yield lambda: url
        return
    with temporary_agents() as started:
        yield started


@contextmanager
def connected(options: Options) -> Iterator["BlockingClient"]:
    with agents(options) as address:
        # Imported only now, so that the client's libraries load while the agents do.
        from tripwright_client.progress import waiting

        with waiting("Reaching the agents"):
            import asyncio

            from tripwright_client.agent_client import AgentClient
            from tripwright_client.blocking_client import BlockingClient

            agent = AgentClient(address(), options.settings.bearer, json_only=options.as_json)
        with asyncio.Runner() as runner:
            try:
                yield BlockingClient(agent, runner.get_loop())
            finally:
                runner.run(agent.peer.aclose())

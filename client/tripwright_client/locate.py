"""Finds the agents that a command should use, or starts them."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from pydantic import SecretStr

from tripwright.roster import FIRST_PORT, LOOPBACK, ORCHESTRATOR, local_url
from tripwright.settings import Settings
from tripwright_client.temporary import temporary_agents

PROBE_SECONDS = 3
MAX_CARD_BYTES = 200_000


class ClientSettings(Settings):
    agent: str | None = None
    token: SecretStr | None = None


def _records() -> Path:
    return Settings().home / "running"


@contextmanager
def recorded(port: int) -> Iterator[None]:
    """Tells other commands that this home's agents are up. The lock ends with the process."""
    from filelock import FileLock

    _records().mkdir(parents=True, exist_ok=True)
    with FileLock(_records() / f"{port}.lock"):
        yield


def _is_held(record: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(record, blocking=False):
            return False
    except Timeout:
        return True


def _is_orchestrator(port: int) -> bool:
    try:
        with closing(HTTPConnection(LOOPBACK, port, timeout=PROBE_SECONDS)) as connection:
            connection.request("GET", "/.well-known/agent-card.json")
            card = json.loads(connection.getresponse().read(MAX_CARD_BYTES))
        return card["name"] == ORCHESTRATOR and "tripwright" in card["skills"][0]["tags"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return False


def recorded_agents() -> str | None:
    """Those that `tripwright up` runs on this home."""
    for record in sorted(_records().glob("*.lock")):
        if record.stem.isdecimal() and _is_held(record) and _is_orchestrator(int(record.stem)):
            return local_url(int(record.stem))
    return None


def running_agents(given: str | None) -> str | None:
    settings = ClientSettings()
    if url := given or settings.agent or recorded_agents():
        return url
    # Compose keeps its data in a volume, so someone who names a home does not mean those agents.
    if "home" not in settings.model_fields_set and _is_orchestrator(FIRST_PORT):
        return local_url(FIRST_PORT)
    return None


@contextmanager
def agents(given: str | None) -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the agents and returns the address to call."""
    if url := running_agents(given):
        yield lambda: url
        return
    with temporary_agents() as started:
        yield started

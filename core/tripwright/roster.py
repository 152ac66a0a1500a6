"""The agents that can be served: those that installed packages name in their entry points."""

from typing import TYPE_CHECKING

from tripwright.errors import TripwrightError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

LOOPBACK = "127.0.0.1"
FIRST_PORT = 8000
ORCHESTRATOR = "orchestrator"
TEAM = (
    ORCHESTRATOR,
    "profiler",
    "activity_finder",
    "restaurant_finder",
    "synthesizer",
    "critic",
    "treasurer",
)
"""What `tripwright up` runs, in the order of the ports. Entry points have no order of their own."""


def agent_name(written: str) -> str:
    return written.lower().replace("-", "_")


def local_url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}"


def installed() -> dict[str, "EntryPoint"]:
    """Each agent's `create_agent`: the team first, then the others by name."""
    # Even `tripwright --help` imports this module, and this is slow to load.
    from importlib.metadata import entry_points

    found: dict[str, EntryPoint] = {}
    for point in entry_points(group="tripwright.agents"):
        name = agent_name(point.name)
        if found.setdefault(name, point).value != point.value:
            rivals = " and ".join(sorted([found[name].value, point.value]))
            raise TripwrightError(f"Two installed agents are called {name}: {rivals}.")
    return {name: found[name] for name in (*TEAM, *sorted(found)) if name in found}


def default_ports() -> dict[str, int]:
    return {name: port for port, name in enumerate(installed(), FIRST_PORT)}

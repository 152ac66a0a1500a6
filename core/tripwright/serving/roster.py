"""The agents, in the order of their ports."""

from importlib.metadata import entry_points
from typing import TYPE_CHECKING, cast

from tripwright.errors import TripwrightError
from tripwright.wiring import Resources

if TYPE_CHECKING:
    from tripwright.serving.agent import Agent

FIRST_PORT = 8000
AGENTS = (
    "orchestrator",
    "profiler",
    "activity_finder",
    "restaurant_finder",
    "synthesizer",
    "critic",
    "treasurer",
)


def default_port(name: str) -> int:
    return FIRST_PORT + AGENTS.index(name)


def url_variable(name: str) -> str:
    return f"TRIPWRIGHT_{name.upper()}_URL"


def spoken(name: str) -> str:
    return name.replace("_", " ")


def load_agent(name: str) -> "Agent":
    if name not in AGENTS:
        raise TripwrightError(f"There is no agent called {name}. They are {', '.join(AGENTS)}.")
    return cast("Agent", entry_points(group="tripwright.agents")[name].load()(Resources()))

"""Puts the agents together and runs them: one in this process, or the team in a process each."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial

from starlette.applications import Starlette

from tripwright import roster
from tripwright.serving import server
from tripwright.serving.app import create_app
from tripwright.serving.supervisor import supervise
from tripwright.wiring import Resources

TAGS = ("tripwright", "travel")


def _application(urls: Mapping[str, str], name: str) -> Starlette:
    """Called in the agent's own process, because a fork must not inherit open connections."""
    resources = Resources(urls)
    agent = roster.installed()[name].load()(resources)
    agent = dataclasses.replace(agent, tags=(*TAGS, *agent.tags))
    return create_app(agent, resources.serving, resources.database)


def run_one(name: str, host: str, port: int, ready: Callable[[], None]) -> None:
    settings = Resources().serving
    listener = server.listen(host, port, settings)
    server.run(name, partial(_application, {}), listener, settings, ready)


def run_team(
    first_port: int | None, ready: Callable[[dict[str, str]], None], *, until_eof: bool = False
) -> None:
    """With no port, free ones are used. A specialist whose URL is set is left to that address."""
    resources = Resources()
    settings = resources.serving
    listeners = {
        name: server.listen(roster.LOOPBACK, first_port + offset if first_port else 0, settings)
        for offset, name in enumerate(roster.TEAM)
        if name == roster.ORCHESTRATOR or not resources.peer_settings(name).url
    }
    urls = {name: roster.local_url(each.getsockname()[1]) for name, each in listeners.items()}
    supervise(listeners, partial(_application, urls), settings, partial(ready, urls), until_eof)

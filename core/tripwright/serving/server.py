"""Runs one agent in this process."""

import errno
import gc
import ipaddress
import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from tripwright.errors import TripwrightError
from tripwright.serving.settings import ServingSettings
from tripwright.serving.telemetry import configure_logs

# Longer than a client keeps an idle connection, or it may send on one that is just being closed.
KEEP_ALIVE_SECONDS = 75
MAX_CONNECTIONS = 1000
# More than a task keeps alive at once, so that the collector seldom runs in the middle of one.
YOUNG_OBJECTS = 20_000

MakeApp = Callable[[str], ASGIApp]
"""Makes the application of the agent with that name."""


def listen(host: str, port: int, settings: ServingSettings) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        guarded = settings.owners or settings.private_network
        if not guarded and not ipaddress.ip_address(address[0]).is_loopback:
            raise TripwrightError(f"Set TRIPWRIGHT_TOKENS to listen on {host}, beyond loopback.")
        listener = socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise TripwrightError(f"Port {port} is in use; choose another with --port.") from None
        raise TripwrightError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it, each small event waits for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(
    name: str,
    make_app: MakeApp,
    listener: socket.socket,
    settings: ServingSettings,
    ready: Callable[[], None] = lambda: None,
) -> None:
    """Serves until SIGINT or SIGTERM."""
    configure_logs(name, settings.log_level)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            # What is loaded by now lives for ever, so the collector need not walk it again.
            gc.freeze()
            # Young collections are rare, so the older ones must follow closely, or the cycles of
            # tasks that were in flight pile up for a thousand tasks.
            gc.set_threshold(YOUNG_OBJECTS, 0, 0)
            gc.enable()
            if self.started:
                ready()

    config = uvicorn.Config(
        make_app(name),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        lifespan="on",
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2,
        limit_concurrency=MAX_CONNECTIONS,
    )
    Server(config).run([listener])

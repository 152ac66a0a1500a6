"""Runs several agents, each in its own process, and restarts one that dies."""

import contextlib
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from tripwright.errors import TripwrightError
from tripwright.serving import server
from tripwright.serving.agent import spoken
from tripwright.serving.settings import ServingSettings

STOP_SECONDS = 5
STOPS = (signal.SIGINT, signal.SIGTERM)

# A forked agent starts with the server's libraries loaded, and shares their memory.
_processes = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def _hold_stops(*, held: bool) -> None:
    """Round a fork, whose hooks would swallow the exception that a stop raises, and so lose it."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, STOPS)


def _handle_stops(handler: signal.Handlers) -> None:
    for stop in STOPS:
        signal.signal(stop, handler)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os._exit(1)


def _run_agent(
    listeners: Mapping[str, socket.socket],
    make_app: server.MakeApp,
    settings: ServingSettings,
    name: str,
    report: Connection,
) -> None:
    # Ctrl-C goes to the supervisor alone, which stops the agents in order.
    if sys.platform != "win32":
        os.setpgid(0, 0)
    _handle_stops(signal.SIG_DFL)
    _hold_stops(held=False)
    for other, listener in listeners.items():
        if other != name:
            listener.close()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        server.run(name, make_app, listeners[name], settings, lambda: report.send(None))
    except TripwrightError as error:
        report.send(str(error))


def _start(
    names: Iterable[str], run: Callable[[str, Connection], None], running: dict[str, BaseProcess]
) -> None:
    reports = {}
    _hold_stops(held=True)
    for name in names:
        reports[name], report = _processes.Pipe(duplex=False)
        process = _processes.Process(target=run, args=(name, report), name=name)  # type: ignore[attr-defined]
        process.start()
        running[name] = process
        report.close()
    _hold_stops(held=False)
    for name, pipe in reports.items():
        with pipe:
            try:
                fault = pipe.recv()
            except EOFError:
                fault = f"The {spoken(name)} could not start."
        if fault:
            raise TripwrightError(fault)


def _stop(processes: Sequence[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()
        process.join()


def supervise(
    listeners: Mapping[str, socket.socket],
    make_app: server.MakeApp,
    settings: ServingSettings,
    ready: Callable[[], None],
    until_eof: bool,
) -> None:
    """Runs until SIGINT or SIGTERM, or with `until_eof` until standard input closes.

    `make_app` is called in each new process, and is pickled where there is no fork.
    """
    run = partial(_run_agent, listeners, make_app, settings)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.disable()
    gc.freeze()
    running: dict[str, BaseProcess] = {}
    try:
        with contextlib.suppress(KeyboardInterrupt):
            _start(listeners, run, running)
            ready()
            lifeline = [sys.stdin.fileno()] if until_eof and sys.platform != "win32" else []
            while True:
                ended = wait([*lifeline, *(process.sentinel for process in running.values())])
                if any(each in ended for each in lifeline):
                    break
                dead = [name for name, process in running.items() if process.sentinel in ended]
                _start(dead, run, running)
    finally:
        _handle_stops(signal.SIG_IGN)
        _stop(list(running.values()))

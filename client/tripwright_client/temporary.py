"""Starts the agents for the length of one command.

Their supervisor runs this module, and prints a line of JSON: the orchestrator's `url`, or `error`.
"""

import gc
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tripwright.errors import TripwrightError
from tripwright.roster import ORCHESTRATOR


@contextmanager
def temporary_agents() -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the agents and returns the orchestrator's URL.

    They use free ports, so commands can run side by side. They hold a pipe from this process, and
    so stop even if it is killed.
    """
    with subprocess.Popen(
        # -P keeps a folder in the current directory from standing in for a package.
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"TRIPWRIGHT_LOG_LEVEL": "ERROR"} | os.environ,
        start_new_session=True,
    ) as supervisor:

        def url() -> str:
            line = supervisor.stdout.readline() if supervisor.stdout else b""
            report = json.loads(line or '{"error": "The agents could not start."}')
            if "error" in report:
                raise TripwrightError(report["error"])
            return str(report["url"])

        try:
            yield url
        finally:
            supervisor.terminate()


def _report(**fields: str) -> None:
    print(json.dumps(fields), flush=True)


if __name__ == "__main__":
    gc.disable()
    from tripwright_client.hosting import run_team

    try:
        run_team(None, lambda urls: _report(url=urls[ORCHESTRATOR]), until_eof=True)
    except TripwrightError as error:
        _report(error=str(error))

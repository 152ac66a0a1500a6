import subprocess
import sys

import pytest

STOPPED_IN_A_FORK = """
import os, signal, sys, time
from tripwright.serving import server, supervisor
from tripwright.serving.settings import ServingSettings

os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.Signals[sys.argv[1]]))
settings = ServingSettings()
listeners = {name: server.listen("127.0.0.1", 0, settings) for name in ("one", "two")}
supervisor.supervise(listeners, lambda name: time.sleep(60), settings, print, until_eof=False)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="agents are forked only on Linux")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_a_stop_that_lands_in_a_fork_is_not_lost(stop):
    command = [sys.executable, "-c", STOPPED_IN_A_FORK, stop]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=50)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")

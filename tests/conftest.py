import os
import signal
import uuid
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings

from tests.agents import all_agents, postgres_server
from tripwright.wiring import Resources

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

# The same examples on every run, however busy the machine is.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory):
    """Keep the developer's own settings, keys and data out of every test and process."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            ours = name.startswith("TRIPWRIGHT_") and not name.startswith("TRIPWRIGHT_TEST_")
            if ours or name.startswith(("OTEL_", "GOOGLE_", "GEMINI_", "OPENAI_")):
                patch.delenv(name)
        patch.setenv("TRIPWRIGHT_OFFLINE", "1")
        patch.setenv("TRIPWRIGHT_HOME", str(tmp_path_factory.mktemp("session-home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _interruptible():
    """A shell ignores Ctrl-C for a job in the background, and the tests' processes would too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TRIPWRIGHT_HOME", str(path))
    return path


@pytest.fixture
def resources(home):
    """Reads the settings when a test first uses it, so a test sets its variables before that."""
    return Resources()


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the open data in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def agents(_isolated_environment, tmp_path_factory):
    with all_agents(tmp_path_factory.mktemp("agents")) as running:
        yield running


@pytest.fixture(scope="session")
def _postgres():
    with postgres_server() as url:
        yield url


@pytest.fixture
def postgres_url(_postgres):
    """An empty database."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(_postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{_postgres}/{name}"

from contextlib import ExitStack

import pytest

from tests.agents import Rpc, serving, url_variable
from tests.orchestrator.stand_in import StandIn

PLANNERS = ("profiler", "activity_finder", "restaurant_finder", "synthesizer", "critic")


@pytest.fixture(scope="session")
def _stand_ins(agents):
    with ExitStack() as stack:
        yield {name: stack.enter_context(StandIn(agents.urls[name]).serving()) for name in PLANNERS}


@pytest.fixture
def stand_ins(_stand_ins):
    for each in _stand_ins.values():
        each.reset()
    return _stand_ins


@pytest.fixture(scope="session")
def stand_in_urls(_stand_ins):
    return {url_variable(name): each.url for name, each in _stand_ins.items()}


@pytest.fixture(scope="session")
def swapped(stand_in_urls, tmp_path_factory):
    """An orchestrator whose every specialist is swapped for a stand-in."""
    home = tmp_path_factory.mktemp("swapped")
    with serving("orchestrator", TRIPWRIGHT_HOME=home, **stand_in_urls) as orchestrator:
        yield Rpc(orchestrator.url)


@pytest.fixture
def rpc(agents):
    return Rpc(agents.url)

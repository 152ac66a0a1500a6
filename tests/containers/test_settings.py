"""Which settings the Compose files pass on. No container is started."""

import json

import pytest

from tests.agents import url_variable
from tests.containers.compose import Stack, service_of
from tripwright.llm.settings import ModelSettings
from tripwright.outside.settings import SourceSettings
from tripwright.roster import TEAM
from tripwright.serving.settings import ServingSettings
from tripwright_orchestrator.web.settings import WebSettings

pytestmark = pytest.mark.usefixtures("_compose")


def variables(*kinds):
    """Read from the code, so that a new setting cannot be left out of the Compose file."""
    names = set()
    for kind in kinds:
        for name, field in kind.model_fields.items():
            alias = field.validation_alias or f"TRIPWRIGHT_{name.upper()}"
            names.update(getattr(alias, "choices", [alias]))
    return names - {"TRIPWRIGHT_HOME", "TRIPWRIGHT_HOSTS", "TRIPWRIGHT_PRIVATE_NETWORK"}


FOR_ALL = variables(SourceSettings, ModelSettings, ServingSettings)
SWAPS = {name for a in TEAM[1:] for name in (url_variable(a), f"TRIPWRIGHT_{a.upper()}_TOKEN")}


def environments(stack):
    services = json.loads(stack.compose("config", "--format=json"))["services"]
    return {agent: services[service_of(agent)]["environment"] for agent in TEAM}


@pytest.mark.parametrize("scaled", [False, True])
def test_each_setting_reaches_the_agents_that_read_it(scaled):
    given = {name: name.lower() for name in FOR_ALL | SWAPS | variables(WebSettings)}
    if scaled:
        del given["TRIPWRIGHT_DATABASE_URL"]
    found = environments(Stack(scaled=scaled, **given, TRIPWRIGHT_HOSTS="trips.example"))
    for agent, environment in found.items():
        passed = {name for name, value in given.items() if environment.get(name) == value}
        assert passed == (set(given) if agent == "orchestrator" else FOR_ALL & set(given))
        assert {service_of(agent), "trips.example"} < set(
            environment["TRIPWRIGHT_HOSTS"].split(",")
        )


def test_an_unset_setting_stays_unset_and_the_hosts_home_stays_out():
    for environment in environments(Stack(TRIPWRIGHT_HOME="/somewhere")).values():
        assert environment["GOOGLE_API_KEY"] is None
        assert "" not in environment.values()
        assert "TRIPWRIGHT_HOME" not in environment

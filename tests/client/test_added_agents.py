"""Someone else's package, written as docs/cli.md shows, adds an agent."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.agents import Rpc, on_path, serving, text_of
from tripwright import roster

ROOT = Path(__file__).parents[2]
EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/cli.md").read_text(), re.DOTALL))


def agents_in(pyproject):
    return tomllib.loads(pyproject)["project"]["entry-points"]["tripwright.agents"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a distribution out as an installer does, ahead of Tripwright on the path."""

    def install(agents):
        site = tmp_path / "site"
        info = site / "packer-1.0.dist-info"
        info.mkdir(parents=True)
        (site / "packer.py").write_text(EXAMPLES["python"])
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: packer\nVersion: 1.0\n")
        lines = ["[tripwright.agents]", *(f"{name} = {value}" for name, value in agents.items())]
        (info / "entry_points.txt").write_text("\n".join(lines))
        monkeypatch.syspath_prepend(site)
        return site

    return install


def test_the_team_is_what_tripwright_itself_declares():
    assert sorted(roster.TEAM) == sorted(agents_in((ROOT / "pyproject.toml").read_text()))


def test_an_added_agent_is_served(install, command):
    site = install(agents_in(EXAMPLES["toml"]))
    with serving("packer", **on_path(site)) as packer:
        task = Rpc(packer.url).send("Bergen")
        assert text_of(task) == "For Bergen, take an umbrella."
        assert Rpc(packer.url).call("GetTask", id=task["id"]) == task
        assert "For Oslo, take an umbrella." in command("--agent", packer.url, stdin=b"Oslo").out


def test_the_team_keeps_its_ports_and_added_agents_follow_by_name(install):
    install({"Zoo-Guide": "packer:create_agent", "airport": "packer:create_agent"})
    assert roster.default_ports() == {
        "orchestrator": 8000,
        "profiler": 8001,
        "activity_finder": 8002,
        "restaurant_finder": 8003,
        "synthesizer": 8004,
        "critic": 8005,
        "treasurer": 8006,
        "airport": 8007,
        "zoo_guide": 8008,
    }


def test_an_unknown_name_is_answered_with_those_installed(install, command):
    install(agents_in(EXAMPLES["toml"]))
    ran = command("serve", "porter")
    assert ran.code == 2
    assert "critic, treasurer, packer." in ran.err


def test_two_agents_of_one_name_are_an_error(install, command):
    install({"critic": "packer:create_agent"})
    ran = command("serve", "critic")
    assert ran.code == 1
    assert "called critic: packer:create_agent and tripwright_critic" in ran.err

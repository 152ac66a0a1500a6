import json
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest

from tests.agents import TRIPWRIGHT, free_port, serving, wait_until
from tripwright_client import locate
from tripwright_client.options import Options


def port_of(url):
    return urlsplit(url).port


def test_the_agents_of_this_home_are_found_and_no_others(agents, monkeypatch):
    monkeypatch.setattr(locate, "FIRST_PORT", port_of(agents.url))
    assert locate.running_agents(Options()) is None
    monkeypatch.setenv("TRIPWRIGHT_HOME", str(agents.home))
    assert wait_until(lambda: locate.running_agents(Options())) == agents.url


def test_a_stale_record_does_not_lead_to_another_homes_agents(agents, home):
    (home / "running").mkdir()
    (home / "running" / f"{port_of(agents.url)}.lock").touch()
    assert locate.running_agents(Options()) is None


def test_with_no_home_set_only_an_orchestrator_on_the_usual_port_is_used(
    agents, parrot, monkeypatch, tmp_path
):
    monkeypatch.delenv("TRIPWRIGHT_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for url in (agents.url, agents.urls["critic"], parrot.url):
        monkeypatch.setattr(locate, "FIRST_PORT", port_of(url))
        assert locate.running_agents(Options()) == (url if url == agents.url else None)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_command_leaves_no_process(stop, code):
    with subprocess.Popen([TRIPWRIGHT, "plan", "Kyoto for 14 days"], stderr=subprocess.PIPE) as ran:
        command = psutil.Process(ran.pid)
        wait_until(lambda: len(command.children(recursive=True)) >= 8)
        started = command.children(recursive=True)
        ran.send_signal(stop)
        assert b"Traceback" not in ran.communicate()[1]
    assert ran.returncode == code
    assert not psutil.wait_procs(started, timeout=30)[1]


def test_two_commands_at_once_on_a_new_home_both_succeed_and_leave_no_process(command):
    commands = [
        subprocess.Popen([TRIPWRIGHT, "plan", "--json", f"A day in {city}"], stdout=subprocess.PIPE)
        for city in ("Kyoto", "Rome")
    ]
    started = []
    for each in map(psutil.Process, (ran.pid for ran in commands)):
        wait_until(lambda each=each: len(each.children(recursive=True)) >= 8)
        started += each.children(recursive=True)
    ids = {json.loads(ran.communicate()[0])["id"] for ran in commands}
    assert [ran.returncode for ran in commands] == [0, 0]
    assert not any(each.is_running() for each in started)
    assert {plan["id"] for plan in command("plans", "--json").json["plans"]} == ids


def test_a_busy_port_is_one_sentence():
    port = free_port()
    with socket.create_server(("127.0.0.1", port)):
        ran = subprocess.run(
            [TRIPWRIGHT, "up", "--port", str(port)], capture_output=True, text=True
        )
    assert (ran.returncode, ran.stderr) == (
        1,
        f"Port {port} is in use; choose another with --port.\n",
    )


def test_a_token_is_sent_and_a_missing_one_is_named(command, monkeypatch):
    token = "a-token-of-some-length"
    with serving("treasurer", TRIPWRIGHT_TOKENS=f"ann:{token}") as treasurer:
        arguments = ("convert", 1, "USD", "EUR", "--agent", treasurer.url)
        assert command(*arguments).err == "The agent needs a token in TRIPWRIGHT_TOKEN.\n"
        monkeypatch.setenv("TRIPWRIGHT_TOKEN", token[:-1])
        assert command(*arguments).err == "The agent does not accept TRIPWRIGHT_TOKEN.\n"
        monkeypatch.setenv("TRIPWRIGHT_TOKEN", token)
        assert command(*arguments).code == 0


@pytest.mark.parametrize("arguments", [("serve", "critic"), ("up",), ("plans",)])
def test_an_agents_bad_setting_is_named_in_one_sentence(monkeypatch, arguments):
    monkeypatch.setenv("TRIPWRIGHT_MAX_TASKS", "many")
    ran = subprocess.run([TRIPWRIGHT, *arguments], capture_output=True, text=True, timeout=120)
    [sentence] = ran.stderr.splitlines()
    assert ran.returncode == 1
    assert sentence.startswith("TRIPWRIGHT_MAX_TASKS is not valid: ")

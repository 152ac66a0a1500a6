"""What `docker compose up` gives."""

import json
import os
import subprocess

import httpx
import pytest

from tests.agents import KYOTO, TRIPWRIGHT, Rpc, data_of, state_of, wait_until
from tests.containers.compose import ROOT, service_of
from tripwright.roster import TEAM, default_ports
from tripwright.serving.cards import PATHS

# Run in a container: reads each card, and calls the address in it.
VISIT = """
import json, sys, httpx
for url in sys.argv[1:]:
    card = httpx.get(url).json()
    address = card["supportedInterfaces"][0]["url"]
    call = {"jsonrpc": "2.0", "id": 1, "method": "ListTasks", "params": {}}
    reply = httpx.post(address, json=call, headers={"A2A-Version": "1.0"}).json()
    print(json.dumps([card["name"], address, "result" in reply]))
"""
THREADS = """
from concurrent.futures import ThreadPoolExecutor
from tripwright.guide.store.gazetteer import cities_named
names = ["paris", "rome", "london", "kyoto"]
alone = [cities_named(name) for name in names]
with ThreadPoolExecutor(8) as pool:
    print(list(pool.map(cities_named, names * 500)) == alone * 500)
"""


def cli(stack, *arguments, **env):
    command = [TRIPWRIGHT, *arguments, "--json"]
    env = os.environ | {"TRIPWRIGHT_AGENT": stack.url} | env
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    return done.returncode, json.loads(done.stdout)


def test_one_image_runs_each_agent_healthy_and_published_on_loopback_only(stack):
    found = {each.service: each.inspect() for each in stack.containers()}
    assert set(found) == set(map(service_of, TEAM))
    assert len({each["Image"] for each in found.values()}) == 1
    for each in found.values():
        assert each["State"]["Health"]["Status"] == "healthy"
        [published] = each["NetworkSettings"]["Ports"].values()
        assert [binding["HostIp"] for binding in published] == ["127.0.0.1"]


def test_no_agent_is_root(stack):
    for container in stack.containers():
        assert container.run("stat", "--format=%u", "/proc/1").strip() == "10001"


def test_the_image_holds_the_pinned_versions_compiled(stack):
    critic = stack.container("critic")
    listed = json.loads(critic.run("pip", "list", "--format=json"))
    installed = {f"{each['name'].lower().replace('_', '-')}=={each['version']}" for each in listed}
    pinned = {line.split()[0] for line in (ROOT / "constraints.txt").read_text().splitlines()}
    assert {each.split("==")[0] for each in installed - pinned} == {"pip", "tripwright"}
    compiled = (
        "import asyncio, os, httpx, tripwright.errors as ours\n"
        "print(all(os.path.exists(each.__spec__.cached) for each in (asyncio, httpx, ours)))"
    )
    assert critic.run("python", "-c", compiled).strip() == "True"


@pytest.mark.parametrize("path", PATHS)
def test_curl_gets_each_card_and_its_address_works_from_the_host(stack, path):
    for agent, url in stack.urls.items():
        card = json.loads(subprocess.check_output(["curl", "-fsS", "--noproxy", "*", url + path]))
        address = card["supportedInterfaces"][0]["url"]
        assert (card["name"], address) == (agent, f"{url}/")
        assert Rpc(address).call("ListTasks", pageSize=1)["pageSize"] == 1


@pytest.mark.parametrize("path", PATHS)
def test_the_address_in_each_card_works_inside_the_network(stack, path):
    urls = {agent: f"http://{service_of(agent)}:{default_ports()[agent]}" for agent in TEAM}
    said = stack.container("critic").run("python", "-c", VISIT, *(u + path for u in urls.values()))
    visits = [json.loads(line) for line in said.splitlines()]
    assert visits == [[agent, f"{url}/", True] for agent, url in urls.items()]


def test_looking_up_a_stopped_agent_does_not_hold_up_the_others(stack):
    look_up = """
import asyncio, uvloop
async def main():
    find = asyncio.get_running_loop().getaddrinfo
    absent = [asyncio.ensure_future(find("stopped-agent", 80)) for _ in range(4)]
    _, hanging = await asyncio.wait(absent, timeout=0.2)
    await find("critic", 80)
    print(sum(each.done() for each in hanging))
    await asyncio.gather(*absent, return_exceptions=True)
uvloop.run(main())
"""
    assert stack.container("orchestrator").run("python", "-c", look_up).strip() == "0"


def test_a_foreign_host_header_is_refused(stack):
    reply = httpx.get(f"{stack.url}/health", headers={"Host": "rebound.example"})
    assert reply.status_code == 403


def test_the_host_has_a_name(stack):
    hosts = stack.container("profiler").run("getent", "ahostsv4", "host.docker.internal")
    assert "host.docker.internal" in hosts.split()


def test_the_web_page_is_in_the_image(stack):
    assert "<html" in httpx.get(stack.url).text


def test_threads_look_cities_up_together_on_the_images_python(stack):
    """Python 3.11 would not show a clash, so this runs in the container."""
    assert stack.container("profiler").run("python", "-c", THREADS).strip() == "True"


def test_an_agent_that_exits_is_started_again(stack):
    critic = stack.container("critic")
    critic.run("sh", "-c", "kill 1")
    wait_until(lambda: critic.inspect()["RestartCount"] == 1)
    critic.wait_until_serving()
    assert state_of(Rpc(stack.url).send(KYOTO)) == "completed"


def test_the_command_line_plans_a_trip_and_down_and_up_lose_nothing(stack):
    status, plan = cli(stack, "plan", KYOTO)
    assert (status, plan["audit"]["verdict"]) == (0, "approved")
    claim = ["--date=2026-04-06", "--amount=3000", "--currency=JPY", "--purpose=client lunch"]
    assert cli(stack, "expenses", "add", *claim)[0] == 0
    _, claims = cli(stack, "expenses", "list")
    assert "client lunch" in str(claims)
    rpc = Rpc(stack.url)
    asking = rpc.send("Plan a day out")
    with stack.container("critic").killed():
        working = rpc.send("A day in Paris", wait=False)
        stack.compose("stop", "orchestrator")

    stack.compose("down")
    assert stack.containers() == []
    stack.up()

    assert data_of(rpc.send({"skill": "show", "plan_id": plan["id"]}))["days"] == plan["days"]
    assert cli(stack, "expenses", "list") == (0, claims)
    assert state_of(rpc.send("Rome", taskId=asking["id"])) == "completed"
    assert state_of(rpc.settled(working)) == "completed"


def test_tokens_guard_every_container_and_keep_owners_apart(stack):
    ana, ben = "ana-0123456789abcdef", "ben-0123456789abcdef"
    with stack.changed(TRIPWRIGHT_TOKENS=f"ana:{ana},ben:{ben}"):
        for url in stack.urls.values():
            assert httpx.post(url, json={}).status_code == 401
        status, plan = cli(stack, "plan", KYOTO, TRIPWRIGHT_TOKEN=ana)
        assert (status, plan["audit"]["verdict"]) == (0, "approved")
        saved = [data_of(Rpc(stack.url, token).send({"skill": "plans"})) for token in (ana, ben)]
        assert [[each["id"] for each in listed["plans"]] for listed in saved] == [[plan["id"]], []]
        logs = stack.compose("logs")
    assert "Ended as" in logs
    assert ana not in logs
    assert "Kyoto" not in logs

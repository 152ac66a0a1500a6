"""Calling another agent that is busy, restarting or guarded."""

import asyncio
import subprocess
import sys
from contextlib import aclosing

import pytest
from a2a.types import Part

from tests.agents import Rpc, free_port
from tests.serving.scripted import scripted
from tripwright.serving import messages
from tripwright.serving.agent import Call, Turn
from tripwright.serving.delegation import Peers
from tripwright.serving.peer import Peer, Unauthorized, Unreachable
from tripwright.serving.settings import PeerSettings, ServingSettings

TOKEN = "ana-0123456789abcdef"


async def test_a_step_is_sent_its_extras_and_its_progress_is_relayed(agent):
    heard = []

    async def relay(progress):
        heard.append((progress.agent, progress.text))

    peers = Peers({"other": PeerSettings(url=agent.url)}, ServingSettings())
    parts = messages.relayed_parts([Turn("extras"), Turn("this")])
    assert (await peers.send("other", parts, Call(), extras={"ids": [1]})).data == {"ids": [1]}
    await peers.send("other", [Part(text="say hello")], Call(relay=relay))
    assert heard == [("other", "hello")]


async def test_a_peers_own_token_is_sent_in_place_of_a_delegated_one():
    settings = ServingSettings(tokens=f"ana:{TOKEN}")
    job = messages.turn_parts(Turn(data={"skill": "echo", "number": 1}))

    async def reply(token):
        peers = Peers({"scripted": PeerSettings(url=guarded.url, token=token)}, settings)
        return (await peers.send("scripted", job, Call(owner="ben"))).text

    with scripted(TRIPWRIGHT_TOKENS=f"ana:{TOKEN}") as guarded:
        assert await reply("") == "ben sent 1"
        assert await reply(TOKEN) == "ana sent 1"
        with pytest.raises(Unauthorized):
            await reply("another")


async def test_a_task_is_picked_up_again_after_a_kill(gate):
    waiting = asyncio.Event()

    async def hear(progress):
        waiting.set()

    with scripted(TRIPWRIGHT_LEASE_SECONDS=2) as agent:
        async with aclosing(Peer(agent.url, patience=120)) as peer:
            sent = asyncio.create_task(peer.send([Part(text=f"wait {gate}")], on_progress=hear))
            await waiting.wait()
            agent.kill()
            gate.touch()
            await asyncio.to_thread(agent.start)
            assert (await sent).state == "completed"
        assert Rpc(agent.url).call("ListTasks")["totalSize"] == 1


async def test_an_agent_that_stays_full_is_given_up_on_in_its_own_words(gate):
    with scripted(TRIPWRIGHT_MAX_TASKS=1) as agent:
        Rpc(agent.url).send(f"wait {gate}", wait=False)
        async with aclosing(Peer(agent.url, patience=3)) as peer:
            with pytest.raises(Unreachable, match="is full"):
                await peer.send([Part(text="hello")])


def test_retries_print_nothing_where_logging_is_not_set_up():
    script = f"""
import asyncio
from tripwright.serving.peer import Peer, Unreachable
try:
    asyncio.run(Peer("127.0.0.1:{free_port()}", patience=1).send([]))
except Unreachable:
    print("gave up")
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("gave up\n", "")

"""Two processes of one agent on one database, and one process that is killed."""

import signal

import pytest

from tests.agents import Rpc, data_of, state_of, text_of, wait_until
from tests.serving.scripted import scripted


@pytest.fixture(params=["sqlite", "postgresql"])
def replicas(request):
    env = {"TRIPWRIGHT_LEASE_SECONDS": 3}
    if request.param == "postgresql":
        env["TRIPWRIGHT_DATABASE_URL"] = request.getfixturevalue("postgres_url")
    with scripted(**env) as first, scripted(**env) as second:
        yield first, second


def test_a_task_is_followed_answered_cancelled_and_taken_over_elsewhere(replicas, tmp_path):
    first, second = replicas
    here, there = Rpc(first.url), Rpc(second.url)

    task = here.send(f"wait {tmp_path}/followed", wait=False)
    events = there.events("SubscribeToTask", id=task["id"])
    next(events)
    (tmp_path / "followed").touch()
    *_, released, artifact, last = events
    assert released["statusUpdate"]["status"]["message"]["parts"][0]["text"] == "released"
    assert "artifactUpdate" in artifact
    assert state_of(last["statusUpdate"]) == "completed"

    assert text_of(there.send("that", taskId=here.send("ask")["id"])) == "ask | that"

    events = here.stream(f"wait {tmp_path}/cancelled")
    task = next(events)["task"]
    next(events)
    assert state_of(there.call("CancelTask", id=task["id"])) == "canceled"
    assert state_of(list(events)[-1]["statusUpdate"]) == "canceled"
    wait_until((tmp_path / "cancelled.stopped").exists)

    task = here.send(f"wait {tmp_path}/frozen", wait=False)
    first.process.send_signal(signal.SIGSTOP)
    (tmp_path / "frozen").touch()
    try:
        taken_over = there.settled(task)
    finally:
        first.process.send_signal(signal.SIGCONT)
    assert state_of(taken_over) == "completed"
    assert here.settled(task) == taken_over

    task = here.send(f"wait {tmp_path}/killed", wait=False)
    first.kill()
    (tmp_path / "killed").touch()
    assert state_of(there.settled(task)) == "completed"


def test_a_question_and_a_working_task_survive_a_kill(gate):
    with scripted(TRIPWRIGHT_LEASE_SECONDS=2) as agent:
        rpc = Rpc(agent.url)
        asked, working = rpc.send("ask"), rpc.send(f"wait {gate}", wait=False)
        with_extras = rpc.send("extras", metadata={"extras": {"kept": [1], "replaced": "old"}})
        agent.kill()
        agent.start()
        gate.touch()
        assert text_of(rpc.send("that", taskId=asked["id"])) == "ask | that"
        done = rpc.send(
            "that", taskId=with_extras["id"], metadata={"extras": '{"replaced": "new"}'}
        )
        assert data_of(done) == {"kept": [1], "replaced": "new"}
        assert state_of(rpc.settled(working)) == "completed"


def test_a_task_that_finds_the_database_away_is_taken_up_again(tmp_path):
    with scripted(TRIPWRIGHT_LEASE_SECONDS=2) as agent:
        assert state_of(Rpc(agent.url).send(f"outage {tmp_path}/met")) == "completed"
        assert "OperationalError" in agent.log

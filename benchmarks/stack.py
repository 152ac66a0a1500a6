"""Tripwright beside the stock ADK stack, in one run: `python -m benchmarks.stack`."""

import argparse
import asyncio
import contextlib
import datetime as dt
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import httpx
import psutil

from tests.agents import TRIPWRIGHT, free_port, message, state_of
from tripwright.roster import TEAM

CITIES = ("Kyoto", "Barcelona", "Stockholm", "Rome", "Paris", "London")
INTERESTS = ("history", "museums", "gardens", "architecture", "markets", "views", "art")
CLIENTS = 16
STARTS = 3
TARGETS = {
    "Warm p50 (ms)": "at most 1.0",
    "CPU a plan (ms)": "at most 1.0",
    "Plans a second, 16 clients": "at least 1.0",
    "Start until every card answers (s)": "at most 0.6",
    "Idle memory, PSS (MB)": "at most 0.85",
}


def requests(seed: int, days: int = 1) -> Iterator[str]:
    """No two alike."""
    rng = random.Random(seed)
    for number in itertools.count():
        date = dt.date.today() + dt.timedelta(days=30 + number % 300)
        people = rng.randint(1, 4)
        likes = " and ".join(rng.sample(INTERESTS, 2))
        length = "A day" if days == 1 else f"{days} days"
        yield (
            f"{length} in {CITIES[number % len(CITIES)]} on {date} for {people} people with a "
            f"budget of ${days * people * rng.randint(100, 220)}. We like {likes}."
        )


@dataclass
class Stack:
    port: int
    start_seconds: float
    roots: list[subprocess.Popen[bytes]]

    @property
    def url(self) -> str:
        return self.url_of("orchestrator")

    def url_of(self, name: str) -> str:
        return f"http://127.0.0.1:{self.port + TEAM.index(name)}/"

    def processes(self) -> list[psutil.Process]:
        parents = [psutil.Process(root.pid) for root in self.roots]
        return [*parents, *(child for each in parents for child in each.children(recursive=True))]

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.processes())

    def megabytes(self) -> float:
        return sum(each.memory_full_info().pss for each in self.processes()) / 1e6


@contextlib.contextmanager
def started(side: str) -> Iterator[Stack]:
    """Ours is all seven agents and their supervisor, on a new home, with durability on."""
    port = free_port(len(TEAM))
    if side == "ours":
        commands, count = [[TRIPWRIGHT, "up", "--port", str(port)]], len(TEAM)
    else:
        commands = [
            [sys.executable, "-m", "benchmarks.stock", name, str(port)] for name in TEAM[:6]
        ]
        count = len(commands)
    with tempfile.TemporaryDirectory() as home, httpx.Client(timeout=120) as http:
        env = {name: value for name, value in os.environ.items() if "TRIPWRIGHT" not in name}
        env |= {"TRIPWRIGHT_HOME": home, "TRIPWRIGHT_OFFLINE": "1"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        began = time.perf_counter()
        quiet = subprocess.DEVNULL
        roots = [subprocess.Popen(each, env=env, stdout=quiet, stderr=quiet) for each in commands]
        try:
            for each in range(port, port + count):
                while not _answers(http, each):
                    if any(root.poll() is not None for root in roots):
                        raise SystemExit(f"The {side} stack did not start.")
                    time.sleep(0.03)
            yield Stack(port, time.perf_counter() - began, roots)
        finally:
            for root in roots:
                root.terminate()
            for root in roots:
                root.wait()


def _answers(http: httpx.Client, port: int) -> bool:
    try:
        return http.get(f"http://127.0.0.1:{port}/.well-known/agent-card.json").is_success
    except httpx.TransportError:
        return False


async def load(url: str, texts: Iterator[str], count: int, clients: int) -> tuple[list[float], int]:
    """Each completed plan's seconds, and how many did not complete."""
    batch, seconds = itertools.islice(texts, count), []

    async def client(http: httpx.AsyncClient) -> None:
        for text in batch:
            body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage"}
            began = time.perf_counter()
            reply = await http.post(url, json=body | {"params": {"message": message(text)}})
            result = reply.json().get("result")
            if result and state_of(result["task"]) == "completed":
                seconds.append(time.perf_counter() - began)

    async with httpx.AsyncClient(headers={"A2A-Version": "1.0"}, timeout=120) as http:
        await asyncio.gather(*(client(http) for _ in range(clients)))
    return seconds, count - len(seconds)


@dataclass
class Figures:
    starts: list[float] = field(default_factory=list)
    idle: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    cpu: float = 0
    busy_plans: int = 0
    busy_seconds: float = 0
    failed: int = 0

    def start(self, side: str) -> None:
        with started(side) as stack:
            time.sleep(1)
            self.starts.append(stack.start_seconds)
            self.idle.append(stack.megabytes())

    def one_at_a_time(self, stack: Stack, texts: Iterator[str]) -> None:
        cpu = stack.cpu_seconds()
        seconds, failed = asyncio.run(load(stack.url, texts, len(CITIES), 1))
        self.cpu += stack.cpu_seconds() - cpu
        self.seconds += seconds
        self.failed += failed

    def together(self, stack: Stack, texts: Iterator[str]) -> None:
        began = time.perf_counter()
        done, failed = asyncio.run(load(stack.url, texts, 3 * CLIENTS, CLIENTS))
        self.busy_seconds += time.perf_counter() - began
        self.busy_plans += len(done)
        self.failed += failed

    def row(self) -> list[float]:
        """In the order of TARGETS."""
        return [
            1000 * statistics.median(self.seconds),
            1000 * self.cpu / len(self.seconds),
            self.busy_plans / self.busy_seconds,
            statistics.median(self.starts),
            statistics.median(self.idle),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    options = parser.parse_args()
    sides = {"stock": Figures(), "ours": Figures()}
    # A machine's speed drifts, so both stacks are up and take short turns.
    with started("stock") as first, started("ours") as second:
        turns = [(sides["stock"], first, requests(0)), (sides["ours"], second, requests(0))]
        for _, stack, texts in turns:
            asyncio.run(load(stack.url, texts, 3 * len(CITIES), 1))
        for _, (figures, stack, texts) in itertools.product(range(4 * options.rounds), turns):
            figures.one_at_a_time(stack, texts)
        for _, (figures, stack, texts) in itertools.product(range(options.rounds), turns):
            figures.together(stack, texts)
    # Each alone, since processes that share a library share its memory.
    for _, side in itertools.product(range(STARTS), sides):
        sides[side].start(side)

    stock, ours = sides.values()
    print("| Figure | Stock | Tripwright | Ratio | Target |\n|---|---|---|---|---|")
    for (name, target), theirs, own in zip(TARGETS.items(), stock.row(), ours.row(), strict=True):
        print(f"| {name} | {theirs:.1f} | {own:.1f} | {own / theirs:.2f} | {target} |")
    plans = len(ours.seconds) + ours.busy_plans + ours.failed
    print(f"| Failures in {plans} plans | {stock.failed} | {ours.failed} | | 0 |")


if __name__ == "__main__":
    main()

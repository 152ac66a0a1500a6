"""How CPU time and memory grow with the days of a trip and the places in a city.

python -m benchmarks.growth

Time is measured through the agents, as a traveller waits for it. For memory and for large cities,
a plan is both shortlists, the draft and its audit, in one process.
"""

import asyncio
import time
import tracemalloc
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from statistics import median

import httpx

from benchmarks import stack
from benchmarks.trips import GUIDES, guide_of, job_of, trip_requests
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.request import TripRequest
from tripwright.guide.store.city_guide import Guide
from tripwright_critic.audit import audit
from tripwright_synthesizer.drafting import draft

REQUESTS = 12


def city_of(size: int, real: Guide) -> Guide:
    """A real guide's places, then lesser copies of them scattered about."""
    random = Random(size)
    known = sorted([*real.sights, *real.eateries], key=lambda place: -place.fame)
    copies = [
        place.model_copy(
            update={
                "id": f"{place.id}-{number}",
                "name": f"{place.name} {number}",
                "aliases": [],
                "part_of": None,
                "lat": place.lat + random.gauss(0, 0.01),
                "lon": place.lon + random.gauss(0, 0.01),
                "fame": random.randint(5, 60),
            }
        )
        for number, place in enumerate(islice(cycle(known), size))
    ]
    return Guide(real.city, [*known, *copies][:size], real.landmarks)


def plan(request: TripRequest, guide: Guide) -> tuple[float, float]:
    """CPU seconds for the draft, and for the whole."""
    began = time.process_time()
    job = job_of(request, guide)
    found = time.process_time()
    drafted = draft(job)
    seconds = time.process_time() - found
    places = [each.place for f in (job.sights, job.eateries) for each in f.cities[0].candidates]
    audit(
        AuditJob(plan=drafted, places=places, cities=[guide.city], rates=drafted.rates), GUIDES.load
    )
    return seconds, time.process_time() - began


def measure(cases: Sequence[tuple[TripRequest, Guide]]) -> tuple[float, float, float]:
    """Mean milliseconds for the draft and the whole, and the first plan's peak megabytes."""
    times = [plan(*case) for case in cases]
    tracemalloc.start()
    plan(*cases[0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    drafts, wholes = (1000 * sum(column) / len(times) for column in zip(*times, strict=True))
    return drafts, wholes, peak / 1e6


def waits(url: str, days: int, seed: int = 0) -> float:
    """The median, in milliseconds."""
    seconds, failed = asyncio.run(stack.load(url, stack.requests(seed, days), REQUESTS, 1))
    assert not failed
    return 1000 * median(seconds)


async def beside_a_fortnight(url: str, synthesizer: str) -> tuple[float, float]:
    """The median milliseconds for a day, and the most for a health check, as fortnights run."""
    fortnights = asyncio.create_task(stack.load(url, stack.requests(2, 14), 3, 1))
    texts, days, checks = stack.requests(3), [], []
    async with httpx.AsyncClient() as http:
        while not fortnights.done():
            days += (await stack.load(url, texts, 1, 1))[0]
            checks.append((await http.get(f"{synthesizer}health")).elapsed.total_seconds())
    return 1000 * median(days), 1000 * max(checks)


def through_the_agents() -> None:
    with stack.started("ours") as agents:
        waits(agents.url, 1, seed=1)
        times = {days: waits(agents.url, days) for days in (1, 3, 7, 14)}
        day, check = asyncio.run(beside_a_fortnight(agents.url, agents.url_of("synthesizer")))
    print("days  through the agents, ms  ratio")
    for days, each in times.items():
        print(f"{days:4}  {each:22.0f}  {each / times[1]:5.1f}")
    print(f"Beside 14 days, a day takes {day / times[1]:.1f} times as long ({day:.0f} ms).")
    print(f"The slowest health check of the synthesizer took {check:.0f} ms.", flush=True)


def main() -> None:
    through_the_agents()
    for request in islice(trip_requests(1, seed=1), REQUESTS):
        plan(request, guide_of(request))
    print("days  draft ms  plan ms  peak MB  draft ratio  plan ratio")
    first = None
    for days in (1, 3, 7, 14):
        row = measure([(each, guide_of(each)) for each in islice(trip_requests(days), REQUESTS)])
        first = first or row
        print(
            f"{days:4}  {row[0]:8.0f}  {row[1]:7.0f}  {row[2]:7.1f}  "
            f"{row[0] / first[0]:11.1f}  {row[1] / first[1]:10.1f}",
            flush=True,
        )

    print("places  draft ms  plan ms  peak MB  guide MB")
    in_kyoto = (each for each in trip_requests(1) if each.destination.name == "Kyoto")
    warming, *requests = islice(in_kyoto, REQUESTS + 1)
    for size in (100, 1000, 10_000):
        tracemalloc.start()
        guide = city_of(size, guide_of(warming))
        job_of(warming, guide)
        held = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        row = measure([(request, guide) for request in requests])
        print(f"{size:6}  {row[0]:8.0f}  {row[1]:7.0f}  {row[2]:7.1f}  {held:8.1f}", flush=True)


if __name__ == "__main__":
    main()

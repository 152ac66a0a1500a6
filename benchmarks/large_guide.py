"""How much slower and how different Barcelona's plans are with 7,327 more eateries imported.

python -m benchmarks.large_guide PATH/TO/barcelona-food.geojson.gz
"""

import asyncio
import datetime as dt
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from tripwright.contracts.jobs import AuditJob, DraftJob, FindJob
from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.serving.agent import Call
from tripwright.wiring import Resources

BARCELONA = Destination(name="Barcelona", country="ES")
WARM_UP, PLANS = 10, 60
INTERESTS = ["architecture", "art", "market", "beach", "tapas", "seafood", "local_cuisine"]


def requests() -> Iterator[TripRequest]:
    random = Random(0)
    for number in range(WARM_UP + PLANS):
        yield TripRequest(
            destination=BARCELONA,
            start_date=dt.date(2027, 1, 10) + dt.timedelta(days=4 * number),
            interests=random.sample(INTERESTS, random.randrange(3)),
            diet=random.choice([[], [], [], ["vegetarian"], ["vegan"]]),
            spending=random.choice([None, None, "low", "high"]),
            must_see=random.choice([[], [], ["Sagrada Familia"]]),
        )


class Run:
    def __init__(self, home: str) -> None:
        os.environ["TRIPWRIGHT_HOME"] = home
        self.resources = Resources()
        self.guides = self.resources.guides
        self.seconds: dict[str, float] = defaultdict(float)
        self.meals: list[Any] = []

    async def plan(self, request: TripRequest) -> None:
        sights = await self._ask("activity_finder", FindJob(request=request))
        eateries = await self._ask("restaurant_finder", FindJob(request=request))
        plan = await self._ask(
            "synthesizer", DraftJob(request=request, sights=sights, eateries=eateries)
        )
        await self._ask("critic", AuditJob(plan=plan, rates=sights.rates))
        guide = self.guides.load(BARCELONA)
        assert guide is not None
        stops = (stop for day in plan.days for stop in day.stops if stop.kind == "meal")
        self.meals += [guide.by_id.get(stop.place_id) for stop in stops]

    async def _ask(self, name: str, job: Any) -> Any:
        agent = import_module(f"tripwright_{name}.agent").create_agent(self.resources)
        skill = next(skill for skill in agent.skills if skill.id == job.skill)
        started = time.process_time()
        reply = await skill.run(Call(), job)
        self.seconds[agent.name] += time.process_time() - started
        return reply.data


async def main(name: str, content: bytes) -> None:
    os.environ["TRIPWRIGHT_OFFLINE"] = "1"
    with tempfile.TemporaryDirectory() as plain, tempfile.TemporaryDirectory() as large:
        runs = {"starter": Run(plain), "imported": Run(large)}
        started = time.process_time()
        await runs["imported"].resources.guide_updater.import_file(name, content, "Barcelona")
        imported = time.process_time()
        runs["imported"].guides.load(BARCELONA)
        print(f"Import {imported - started:.1f} s; load {time.process_time() - imported:.2f} s")

        for number, request in enumerate(requests()):
            # Whichever goes first works out the opening hours that both then have.
            for run in list(runs.values())[:: 1 if number % 2 else -1]:
                if number == WARM_UP:
                    run.seconds.clear()
                    run.meals.clear()
                await run.plan(request)

    for guide, run in runs.items():
        times = ", ".join(
            f"{agent} {1000 * each / PLANS:.1f}" for agent, each in run.seconds.items()
        )
        named = [place for place in run.meals if place]
        print(f"{guide}: ms of CPU a plan: {times}")
        print(
            f"  {len(named)} of {len(run.meals)} meals at a named place, "
            f"{sum(place.chain for place in named)} at a chain, "
            f"{sum(not place.summary for place in named)} known only from the map, "
            f"mean fame {mean(place.fame for place in named):.1f}"
        )
    starter, grown = (sum(run.seconds.values()) for run in runs.values())
    print(f"A plan takes {grown / starter:.2f} times as long")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[1]).read_bytes()))

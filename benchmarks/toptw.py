"""The product's scheduler beside PyVRP on public team orienteering cases, a CPU second each.

python -m benchmarks.toptw FOLDER
"""

import argparse
import csv
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
import pyvrp

from tripwright_synthesizer.scheduler.problem import DayProblem, Hop, Network, Problem, Visit
from tripwright_synthesizer.scheduler.search import solve

# Times have two decimals.
SCALE = 100
# Of a unit of profit, against a hundredth of a unit of travel.
POINTS = 10_000
# The best for PyVRP of 1,000, 10,000 and 100,000.
PYVRP_POINTS = 1_000
# How much more a chosen stop is taken to be worth than the mean. The best of 1.3, 2, 3 and 4.5.
CHOSEN_OVER_MEAN = 3
# The cooling needs to know the length of the run, so a share of the time measures the speed.
TRIAL_ITERATIONS = 60


@dataclass(frozen=True)
class Row:
    x: float
    y: float
    service: int
    profit: int
    opens: int
    closes: int


def read(path: Path) -> tuple[list[Row], list[list[int]]]:
    rows = []
    for line in path.read_text().splitlines()[2:]:
        if fields := [float(field) for field in line.split()]:
            service, opens, closes = (round(fields[at] * SCALE) for at in (3, -2, -1))
            rows.append(Row(fields[1], fields[2], service, round(fields[4]), opens, closes))
    return rows, [[int(math.hypot(a.x - b.x, a.y - b.y) * SCALE) for b in rows] for a in rows]


def profit(tours: list[list[int]], rows: list[Row], times: list[list[int]]) -> int:
    """Checked here, in the same way for both solvers."""
    visited = [stop for tour in tours for stop in tour]
    assert len(visited) == len(set(visited))
    for tour in tours:
        clock = here = 0
        for stop in [*tour, 0]:
            clock = max(clock + times[here][stop], rows[stop].opens)
            assert clock <= rows[stop].closes
            clock, here = clock + rows[stop].service, stop
    return sum(rows[stop].profit for stop in visited)


def timer(seconds: float) -> Callable[..., bool]:
    end = time.process_time() + seconds
    return lambda *_: time.process_time() > end


def ours(rows: list[Row], times: list[list[int]], days: int, seconds: float) -> list[list[int]]:
    hops = [[Hop(each, penalty=each) for each in row] for row in times]
    network = Network(dict(enumerate(hops)), dict(enumerate(zip(*hops, strict=True))))
    problem = Problem(
        days=[
            DayProblem(
                opens=0,
                closes=rows[0].closes,
                origin=0,
                terminus=0,
                networks=[network],
                visits=[
                    Visit(
                        place=site,
                        day=day,
                        site=site,
                        earliest=row.opens,
                        latest=row.closes,
                        minutes=row.service,
                        prize=row.profit * POINTS,
                    )
                    for site, row in enumerate(rows)
                    if site
                ],
            )
            for day in range(days)
        ],
        places=len(rows),
        typical_prize=mean(row.profit for row in rows[1:]) * POINTS * CHOSEN_OVER_MEAN,
    )
    began, stop = time.process_time(), timer(seconds)
    trial = solve(problem, iterations=TRIAL_ITERATIONS, stop=stop)
    spent = time.process_time() - began
    iterations = int(1.3 * TRIAL_ITERATIONS * (seconds - spent) / spent)
    best = solve(problem, iterations=iterations, start=trial, seed=1, stop=stop)
    return [[visit.site for visit in route.visits] for route in best.routes]


def theirs(rows: list[Row], times: list[list[int]], days: int, seconds: float) -> list[list[int]]:
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(row.x, row.y) for row in rows],
        clients=[
            pyvrp.Client(
                site,
                service_duration=row.service,
                tw_early=row.opens,
                tw_late=row.closes,
                prize=row.profit * PYVRP_POINTS,
                required=False,
            )
            for site, row in enumerate(rows)
            if site
        ],
        depots=[pyvrp.Depot(0)],
        vehicle_types=[pyvrp.VehicleType(days, tw_late=rows[0].closes)],
        distance_matrices=[np.array(times)],
        duration_matrices=[np.array(times)],
    )
    best = pyvrp.solve(data, timer(seconds), seed=0, collect_stats=False).best
    routes = best.routes() if best.is_feasible() else []
    return [[each.idx + 1 for each in route if each.is_client()] for route in routes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with pr01.txt to pr10.txt and best-known.csv")
    parser.add_argument("--seconds", type=float, default=1)
    options = parser.parse_args()
    gaps: dict[str, list[float]] = {"Tripwright": [], "PyVRP": []}
    for case in csv.DictReader((options.folder / "best-known.csv").read_text().splitlines()):
        rows, times = read(options.folder / f"{case['instance']}.txt")
        for name, solver in zip(gaps, (ours, theirs), strict=True):
            tours = solver(rows, times, int(case["days"]), options.seconds)
            gaps[name].append(100 * (1 - profit(tours, rows, times) / int(case["best_known"])))
        shown = ", ".join(f"{name} {each[-1]:.1f}%" for name, each in gaps.items())
        print(f"{case['instance']} in {case['days']} days: {shown}", flush=True)
    for name, each in gaps.items():
        print(f"{name}: mean gap {mean(each):.2f}%, worst {max(each):.2f}%")


if __name__ == "__main__":
    main()

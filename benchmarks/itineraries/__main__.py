"""How `check` does on labelled itineraries, with no model. README.md has the method.

python -m benchmarks.itineraries SET... [--faults] [--show FILE]
"""

import argparse
import asyncio
import datetime as dt
import json
from collections import Counter
from pathlib import Path

from benchmarks.itineraries.scoring import score
from tripwright.contracts.jobs import CheckJob
from tripwright.text.tables import file_text
from tripwright.wiring import Resources
from tripwright_critic.checking.check import check

HERE = Path(__file__).parent
TODAY = dt.date(2027, 1, 4)


async def _quiet(line):
    pass


async def checked(folder, case, resources):
    text = file_text((folder / case["file"]).read_bytes())
    job = CheckJob(itinerary=text, request=case["request"], yes=True)
    return await check(job, TODAY, resources, _quiet)


def cases(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


async def scores(folder, resources, only=None):
    """Yields each case, its plan or its error, its tally, and what went wrong."""
    for case in cases(folder):
        if only in (None, case["file"].partition(".")[0]):
            try:
                plan = await checked(folder, case, resources)
            except Exception as error:
                plan = error
            yield case, plan, *score(case, plan)


def show(plan):
    for day in plan.days:
        print(day.date, day.city)
        for each in sorted([*day.stops, *day.pauses], key=lambda each: each.start):
            name = getattr(each, "name", None) or f"({each.note})"
            kind = "outside" if getattr(each, "outside", 0) else getattr(each, "item", "")
            cost = getattr(each, "cost", None)
            print(
                f"  {each.start:%H:%M}-{each.end:%H:%M}",
                name,
                kind,
                each.assumed,
                cost and cost.amount,
            )
    print(plan.audit.verdict, *(each.message for each in plan.audit.findings), sep="\n  ")
    print("unchecked:", plan.audit.unchecked)


def report(name, n):
    print(
        f"{name}: {n['files']} files, {n['faults']} faults: {n['found']} found "
        f"({n['found'] / max(n['faults'], 1):.0%}), {n['unchecked']} more unchecked "
        f"({(n['found'] + n['unchecked']) / max(n['faults'], 1):.0%}); "
        f"{n['false']} false findings; {n['faulty approved']} faulty approved; "
        f"{n['no verdict']} with no verdict; {n['wrong days']} with the wrong number of days.\n"
        f"  {n['stops']} stops: {n['read']} read, {n['listed']} listed, {n['lost']} lost; "
        f"{n['extra']} extra. Sound files: {n['sound approved']} approved, "
        f"{n['sound incomplete']} incomplete, {n['sound rejected']} rejected."
    )


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", help="A folder, or the name of one beside this file.")
    parser.add_argument("--faults", action="store_true", help="Say what went wrong.")
    parser.add_argument("--show", metavar="NUMBER", help="Show how that file was read.")
    options = parser.parse_args()
    resources = Resources()
    for name in options.sets:
        total = Counter()
        async for case, plan, tally, wrongs in scores(HERE / name, resources, options.show):
            total += tally
            if options.show and isinstance(plan, Exception):
                raise plan
            if options.show:
                show(plan)
            for wrong in wrongs if options.faults or options.show else ():
                print(f"{Path(name).name}/{case['file']}: {wrong}")
        report(Path(name).name, total)


if __name__ == "__main__":
    asyncio.run(main())

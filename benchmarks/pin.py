"""Records what the product does, so that a change meant to alter nothing can be shown to.

    python -m benchmarks.pin record FILE
    python -m benchmarks.pin compare FILE [readings|edits|plans ...] [--every N]

A field that the record lacks is no difference.
"""

import argparse
import asyncio
import json
import logging
from functools import partial
from pathlib import Path

from tests.profiler import plans, test_edits
from tests.reading import corpus
from tests.sweep.pipeline import plan_for
from tests.sweep.requests import CITIES, request_for
from tripwright.errors import CannotBeDone, NeedsAnswer

SEEDS = 34
FOLLOW_UPS = ["swap lunch on day 1 for something cheaper", "drop the first stop", "add a day"]


def edit_texts():
    tests = [each for each in vars(test_edits).values() if hasattr(each, "pytestmark")]
    tables = [m.args[1] for test in tests for m in test.pytestmark if m.name == "parametrize"]
    firsts = [row[0] if isinstance(row, tuple) else row for table in tables for row in table]
    return [each for each in firsts if isinstance(each, str)]


def cases(part):
    if part == "readings":
        return [text for text, _ in corpus.cases()]
    if part == "edits":
        return edit_texts()
    trips = [f"{city}/{seed}" for city in CITIES for seed in range(SEEDS)]
    return trips + [f"{trip}/{FOLLOW_UPS[n % 3]}" for n, trip in enumerate(trips[::7])]


async def planned(case):
    city, seed, *change = case.split("/")
    plan = await plan_for(request_for(city, int(seed)))
    return await plan_for(None, previous=plan, text=change[0]) if change else plan


def outcome(part, case):
    run = {
        "readings": partial(corpus.read, case),
        "edits": lambda: plans.edit(case, plans.plan(), plans.TODAY),
        "plans": lambda: asyncio.run(planned(case)),
    }[part]
    try:
        return run().model_dump(mode="json")
    except NeedsAnswer as stop:
        return {"question": stop.question.model_dump(mode="json")}
    except CannotBeDone as stop:
        return {"reason": str(stop.reason), "suggestion": str(stop.suggestion)}


def differences(then, now, path=""):
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif then != now:
        yield f"{path}: {then!s:.200} -> {now!s:.200}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("file", type=Path)
    parser.add_argument("parts", nargs="*", default=["readings", "edits", "plans"])
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    logging.disable()  # ADK logs each refusal with its traceback.
    if options.action == "record":
        record = {p: {case: outcome(p, case) for case in cases(p)} for p in options.parts}
        options.file.write_text(json.dumps(record))
        return
    record = json.loads(options.file.read_text())
    for part in options.parts:
        pinned, same = list(record[part].items())[:: options.every], 0
        for case, then in pinned:
            found = list(differences(then, outcome(part, case)))
            same += not found
            if found:
                print(f"{case[:150]!r}", *found[:4], sep="\n    ")
        print(f"{part}: {same} of {len(pinned)} are the same")


if __name__ == "__main__":
    main()

"""How `check` does with a model's recorded replies, and without them, on the same itineraries.

python -m benchmarks.itineraries.with_model [FOLDER_OF_SETS]

The replies go through the real client and the stand-in. They are recorded without line or day
numbers, which change with the outline, so each thing is given the next line that has its words.
"""

import asyncio
import json
import logging
import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.itineraries.__main__ import HERE, report, scores
from tests.models.stand_in import StandIn
from tripwright.wiring import Resources

BLANK = {
    **dict.fromkeys(["name", "usual_name", "time", "until", "length", "price", "way"], ""),
    "meal": "none",
    "outside": False,
}


def reply(things, data):
    lines = [(day["day"], line) for day in data["days"] for line in day["lines"]]
    placed = []
    for thing in (BLANK | each for each in things):
        for at, (day, line) in enumerate(lines):
            if thing["name"] in line["text"] and thing["time"] in line["text"]:
                placed.append(thing | {"day": day, "line": line["line"]})
                lines = lines[at:]
                break
    return {"things": placed}


async def tally(sets, resources, stand_in):
    total = Counter()
    for line in (HERE / "model_replies.jsonl").read_text("utf-8").splitlines():
        recorded = json.loads(line)
        stand_in.script["itinerary_reader"] = partial(reply, recorded["things"])
        async for _, _, each, _ in scores(sets / recorded["set"], resources, recorded["file"]):
            total += each
    return total


async def main():
    logging.disable()
    sets = Path(sys.argv[1]) if sys.argv[1:] else HERE
    with StandIn().serving() as stand_in:
        os.environ.pop("TRIPWRIGHT_MODEL", None)
        report("Rules alone", await tally(sets, Resources(), stand_in))
        os.environ.update(stand_in.settings("openai"))
        report("With the replies", await tally(sets, Resources(), stand_in))


if __name__ == "__main__":
    asyncio.run(main())

"""How long a check takes beside planning as many days, through A2A, MCP and the command line.

python -m benchmarks.itineraries.speed
"""

import asyncio
import datetime as dt
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import cycle

from mcp import Client, StdioServerParameters

from tests.agents import TRIPWRIGHT, Rpc, all_agents
from tripwright.guide.store.starter_files import starter

CITIES = ("barcelona", "stockholm", "london")
START = dt.date.today() + dt.timedelta(days=90)
# Days, and lines of description under each stop.
SIZES = ((1, 1), (3, 1), (14, 1), (14, 10))


def itinerary(city, days, wordiness):
    """The city's sights in the guide's order, so that some are shut and a repair is made."""
    sights = cycle(place for place in starter(city).places() if place.kind == "sight")
    lines = [f"# {days} days in {city.title()}"]
    for day in range(days):
        lines.append(f"## Day {day + 1}: {START + dt.timedelta(day):%A %d %B %Y}")
        for hour in (9, 12, 15, 18):
            place = next(sights)
            lines.append(f"- **{hour}:00** Visit **{place.name}**")
            lines += (f"  - Room {room}: {place.summary}" for room in range(wordiness))
    return "\n".join(lines)


async def by_a2a(url, skill, arguments):
    await asyncio.to_thread(Rpc(url).send, {"skill": skill, "yes": True, **arguments})


async def by_mcp(client, skill, arguments):
    result = await client.call_tool(skill, {"yes": True, **arguments})
    assert not result.is_error, result


async def by_command(url, skill, arguments):
    command = [TRIPWRIGHT, skill, "-", "--yes", "--agent", url]
    piped = "".join(arguments.values())
    run = partial(subprocess.run, command, input=piped, text=True, capture_output=True)
    done = await asyncio.to_thread(run)
    assert done.returncode in (0, 4, 5), done.stderr


async def seconds(way, skill, **arguments):
    began = time.perf_counter()
    await way(skill, arguments)
    return time.perf_counter() - began


async def measure(ways):
    for city in CITIES:  # Loads the guides and the reader.
        await seconds(ways["A2A"], "plan", text=f"A day in {city}")
        await seconds(ways["A2A"], "check", itinerary=itinerary(city, 1, 1))
    print("Medians over the cities: a check with its repair, and its share of a plan's time.")
    for days, wordiness in SIZES:
        figures = defaultdict(list)
        for city in CITIES:
            text = itinerary(city, days, wordiness)
            for name, way in ways.items():
                planned = await seconds(way, "plan", text=f"{days} days in {city} from {START}")
                checked = await seconds(way, "check", itinerary=text)
                figures[name].append((checked, checked / planned))
        medians = {
            name: map(statistics.median, zip(*each, strict=True)) for name, each in figures.items()
        }
        shown = (f"{name} {took:.2f} s, {ratio:.2f}" for name, (took, ratio) in medians.items())
        print(f"{days} days, {len(text) / 1000:.0f} KB:", "; ".join(shown))


async def main(url):
    server = StdioServerParameters(
        command=TRIPWRIGHT, args=["mcp", "--agent", url], env=dict(os.environ)
    )
    async with Client(server) as client:
        ways = {"A2A": partial(by_a2a, url), "MCP": partial(by_mcp, client)}
        await measure(ways | {"CLI": partial(by_command, url)})


if __name__ == "__main__":
    os.environ["TRIPWRIGHT_OFFLINE"] = "1"
    with tempfile.TemporaryDirectory() as home, all_agents(home) as agents:
        asyncio.run(main(agents.url))

"""How much of a file of typed hours, and of one of typed prices, can be read.

    python benchmarks/listing_text.py FOLDER [--sample 100 --seed 1]

FOLDER holds hours.txt and prices.txt, one string a line. Coverage says nothing of misreads:
`--sample` prints random strings beside their readings, to be checked by eye.
"""

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path

from tripwright.guide.ingest.listings.figures import is_usable
from tripwright.guide.ingest.listings.hours import read_hours
from tripwright.guide.ingest.listings.prices import TypedPrice, read_price

# The strings come without their city, so a sign is shown as its likeliest currency.
NO_CURRENCY = "XXX"


def hours(text: str) -> str | None:
    read = read_hours(text)
    if read is None or not is_usable(read.value):
        return None
    last_entry = f" (last entry {read.last_entry} min before)" if read.last_entry else ""
    return f"{'' if read.exact else '~ '}{read.value}{last_entry}"


def price(text: str) -> str | None:
    """As a ticket and, where that differs, as a meal: the strings do not say which they are."""
    ticket, meal = (_shown(read_price(text, NO_CURRENCY, meal=each)) for each in (False, True))
    if ticket and meal and ticket.split(" ")[0] != meal.split(" ")[0]:
        return f"{ticket} | as a meal: {meal}"
    return ticket or (meal and f"as a meal: {meal}")


def _shown(read: TypedPrice | None) -> str | None:
    if read is None:
        return None
    parts = [
        f"{read.low}{f'-{read.high}' * (read.high != read.low)}{'+' * read.at_least}",
        read.currency,
        read.buys != "whole" and read.buys,
        read.dinner and f"dinner {read.dinner}",
        *(f"to age {age}: {amount}" for age, amount in read.children),
        read.covers and f"[{read.covers}]",
    ]
    return " ".join(part for part in parts if part)


def report(path: Path, read: Callable[[str], str | None], sample: int, seed: int) -> None:
    lines = path.read_text("utf-8").splitlines()
    started = time.process_time()
    readings = [(line, reading) for line in lines if (reading := read(line))]
    seconds = time.process_time() - started
    vague = sum(reading.startswith("~") for _, reading in readings)
    print(
        f"{path.stem}: {len(readings) - vague} of {len(lines)} read "
        f"({(len(readings) - vague) / len(lines):.1%}), {vague} more in part; "
        f"{seconds / len(lines) * 1000:.2f} ms of CPU each"
    )
    for line, reading in random.Random(seed).sample(readings, sample):
        print(f"  {line}  =>  {reading}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    report(options.folder / "hours.txt", hours, options.sample, options.seed)
    report(options.folder / "prices.txt", price, options.sample, options.seed)

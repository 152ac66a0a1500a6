"""Sentences that were broken at a fixed width, as in an email, put together again."""

import re
from itertools import pairwise

from tripwright.text.clocks import find_clocks
from tripwright_critic.checking.forms import words
from tripwright_critic.checking.forms.cells import is_day

WIDTHS = range(50, 121)
# How much short of the longest a full line may be, where a person did the wrapping.
SLACK = 6
_OPENS_A_BLOCK = re.compile(r"[-#]|\W{0,4}(?:\w+ ){0,2}\w+\W{0,2}:(?!\d)|[^\w(\"'*\[€$£¥]")
_ENDS_A_LINE = re.compile(r"(?:(?<!\bSt)[.!?:][\"')*]{0,2}\s?|  |\\)$")


def unwrapped(lines: list[str]) -> list[str]:
    """A line that goes on from the one above is added to it, and left empty."""
    pairs = [(above, below.strip()) for above, below in pairwise(lines)]
    sure = {at for at, pair in enumerate(pairs) if _may_go_on(*pair) and _must_go_on(*pair)}
    width = _wrapped_at(lines, sure)
    parts = [[line] for line in lines]
    first = 0
    for at, pair in enumerate(pairs):
        full = width is not None and _may_go_on(*pair) and _is_full(*pair, width)
        if at in sure or (full and (first < at or not _opens_an_entry(pair[0]))):
            parts[first].append(parts[at + 1].pop().strip())
        else:
            first = at + 1
    return [" ".join(each) for each in parts]


def _wrapped_at(lines: list[str], broken: set[int]) -> int | None:
    """The width, if the text was wrapped: it then has hardly any longer line."""
    width = max((len(lines[at]) for at in broken), default=0)
    return width if sum(len(line) > width + SLACK for line in lines) < len(broken) else None


def _may_go_on(above: str, below: str) -> bool:
    if len(above) not in WIDTHS or not below or above.lstrip().startswith("#"):
        return False
    return not (_ENDS_A_LINE.search(above) or _OPENS_A_BLOCK.match(below))


def _must_go_on(above: str, below: str) -> bool:
    last = above.rstrip(". ").rpartition(" ")[2].lower()
    if last in words.BEFORE_TIMES and not is_day(below):
        return True
    # Notes that are all in lower case show nothing by it.
    lower = below[0].islower() and not above.islower() and not _opens_an_entry(above)
    return (last in words.UNFINISHED or last.endswith(",") or lower) and not _opens_an_entry(below)


def _is_full(above: str, below: str, width: int) -> bool:
    """The next word would not have fitted, so the break may be inside a name."""
    full = width - SLACK < len(above) + 1 + len(below.split()[0]) and len(above) <= width + SLACK
    return full and not _opens_an_entry(below)


def _opens_an_entry(line: str) -> bool:
    """With a time, or as a day's short title."""
    text = line.lstrip("-*[( ")
    found = next(find_clocks(text[:20]), None)
    timed = found is not None and found.start == 0 and (found.form != "bare" or found.time.padded)
    return timed or (is_day(text) and len(text) < WIDTHS.start)

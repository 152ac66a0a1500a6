"""Sentences that were broken at a fixed width, as in an email, put together again."""

import re
from itertools import pairwise

from tripwright.text.clocks import find_clocks
from tripwright_critic.checking.forms import words

WIDTHS = range(50, 121)
# How much short of the longest a full line may be, where a person did the wrapping.
SLACK = 6
_OPENS_A_BLOCK = re.compile(r"[-#]|\W{0,4}(?:\w+ ){0,2}\w+\W{0,2}:(?!\d)|[^\w(\"'*\[€$£¥]")
_ENDS_A_LINE = re.compile(r"(?:(?<!\bSt)[.!?:][\"')*]{0,2}\s?|  |\\)$")


def unwrapped(lines: list[str]) -> list[str]:
    """A line that goes on from the one above is added to it, and left empty."""
    pairs = [(above, below.strip()) for above, below in pairwise(lines)]
    sure = [_may_go_on(*pair) and _must_go_on(*pair) for pair in pairs]
    width = max(
        (len(pair[0]) for pair, is_sure in zip(pairs, sure, strict=True) if is_sure), default=0
    )
    parts = [[line] for line in lines]
    first = 0
    for at, pair in enumerate(pairs):
        if sure[at] or (width and _may_go_on(*pair) and _is_full(*pair, width)):
            parts[first].append(parts[at + 1].pop().strip())
        else:
            first = at + 1
    return [" ".join(each) for each in parts]


def _may_go_on(above: str, below: str) -> bool:
    if len(above) not in WIDTHS or not below or above.lstrip().startswith("#"):
        return False
    return not (_ENDS_A_LINE.search(above) or _OPENS_A_BLOCK.match(below))


def _must_go_on(above: str, below: str) -> bool:
    last = above.rstrip(". ").rpartition(" ")[2].lower()
    if last in words.BEFORE_TIMES:
        return True
    unfinished = last in words.UNFINISHED or last.endswith(",") or below[0].islower()
    return unfinished and not _opens_with_a_time(below)


def _is_full(above: str, below: str, width: int) -> bool:
    """The next word would not have fitted, so the break may be inside a name."""
    full = width - SLACK < len(above) + 1 + len(below.split()[0]) and len(above) <= width + SLACK
    return full and not _opens_with_a_time(below) and not _opens_with_a_time(above)


def _opens_with_a_time(line: str) -> bool:
    found = next(find_clocks(line.lstrip("-*[( ")[:20]), None)
    return found is not None and found.start == 0 and (found.form != "bare" or found.time.padded)

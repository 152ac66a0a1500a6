"""The tuning itineraries of `benchmarks/itineraries`, so that what was mended stays mended."""

from collections import Counter

import pytest

from benchmarks.itineraries.__main__ import HERE, scores
from tripwright.wiring import Resources

SETS = sorted(each.name for each in HERE.glob("tuning-*"))


@pytest.mark.parametrize("name", SETS)
async def test_faults_are_found_and_none_is_made_up(name):
    total, wrongs = Counter(), []
    async for case, _, tally, wrong in scores(HERE / name, Resources()):
        total += tally
        wrongs += [(case["file"], each) for each in wrong]

    assert (total["false"], total["faulty approved"], total["no verdict"]) == (0, 0, 0), wrongs
    assert total["found"] >= 0.85 * total["faults"] > 0, wrongs
    assert total["found"] + total["unchecked"] >= 0.94 * total["faults"], wrongs

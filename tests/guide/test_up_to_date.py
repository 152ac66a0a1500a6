import asyncio
import datetime as dt
import json

import pytest

from tests.guide.stand_ins import SOURCES, Raw
from tests.guide.test_store import only_file
from tests.guide.towns import city, eatery, quietly, update
from tripwright.guide.store.guides import FRESH_FOR
from tripwright.wiring import Resources

PARIS, PORTO = city("Paris"), city("Porto")
BISTRO = eatery(9, "Chez Zazie") | {"lat": 48.8570, "lon": 2.3520}


@pytest.fixture
def paris_sources(sources):
    sources.pages.clear()
    sources.elements[:] = [BISTRO]
    return sources


def fail(sources):
    sources.always |= dict.fromkeys(SOURCES, Raw(b"No", 406))


def backdate(home, age):
    path = only_file(home)
    header, rest = path.read_text().split("\n", 1)
    fetched = dt.date.today() - age
    path.write_text(json.dumps(json.loads(header) | {"fetched": str(fetched)}) + "\n" + rest)
    return fetched


async def test_a_starter_city_is_fetched_first_and_only_once(paris_sources, resources):
    lines = []

    async def progress(line):
        lines.append(line)

    guide = await resources.guides.up_to_date(PARIS, progress)
    assert guide.find("Chez Zazie")
    assert guide.find("Louvre")
    assert lines[:2] == ["Bringing the guide to Paris up to date", "Reading Paris on Wikivoyage"]
    assert resources.guides.outdated(PARIS) is None
    paris_sources.seen.clear()
    assert await resources.guides.up_to_date(PARIS, quietly) is guide
    assert not paris_sources.seen


@pytest.mark.parametrize("days_over", [0, 1])
async def test_a_guide_is_fetched_again_once_it_is_stale(sources, resources, home, days_over):
    await update("Porto")
    backdate(home, FRESH_FOR + dt.timedelta(days_over))
    sources.elements.append(eatery(9, "Casa Nova"))
    guide = await resources.guides.up_to_date(PORTO, quietly)
    assert ("Casa Nova" in {each.name for each in guide.eateries}) == bool(days_over)


async def test_a_failure_leaves_the_starter_guide_and_is_not_tried_again(sources, resources):
    fail(sources)
    assert (await resources.guides.up_to_date(PARIS, quietly)).find("Louvre")
    assert sources.seen
    sources.seen.clear()
    another_process = Resources().guides
    assert (await another_process.up_to_date(PARIS, quietly)).find("Louvre")
    assert not sources.seen
    assert another_process.outdated(PARIS).code == "guide.never_fetched"


async def test_a_stale_guide_that_cannot_be_fetched_gives_its_date(sources, resources, home):
    await update("Porto")
    fetched = backdate(home, 2 * FRESH_FOR)
    fail(sources)
    assert (await resources.guides.up_to_date(PORTO, quietly)).find("Cork Museum")
    said = resources.guides.outdated(PORTO)
    assert (said.code, said.fields["date"]) == ("guide.stale", str(fetched))


async def test_a_source_that_failed_is_named(sources, resources):
    sources.always["overpass"] = Raw(b"No", 406)
    assert (await resources.guides.up_to_date(PORTO, quietly)).find("Cork Museum")
    assert "OpenStreetMap did not answer" in resources.guides.outdated(PORTO).text


async def test_a_city_with_nothing_at_hand_has_no_guide(sources, resources):
    fail(sources)
    assert await resources.guides.up_to_date(PORTO, quietly) is None


async def test_a_day_trip_that_could_not_be_fetched_is_not_tried_again(sources, resources):
    fail(sources)
    await resources.guides.up_to_date(PORTO, quietly)
    sources.seen.clear()
    paris, porto = await resources.guides.obtain_route([PARIS, PORTO], quietly)
    assert (bool(paris.sights), bool(porto.sights), dict(sources.seen)) == (True, False, {})


async def test_a_slow_fetch_is_not_waited_for_and_ends_unheard(paris_sources, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_REFRESH_SECONDS", "0.01")
    paris_sources.delay = 0.1
    guides, lines = Resources().guides, []

    async def progress(line):
        lines.append(line)

    assert not (await guides.up_to_date(PARIS, progress)).find("Chez Zazie")
    heard = [*lines]
    async with asyncio.timeout(60):
        while guides.outdated(PARIS):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert guides.load(PARIS).find("Chez Zazie")
    assert lines == heard


async def test_offline_nothing_is_asked_or_said(sources, resources, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_OFFLINE", "1")
    assert (await resources.guides.up_to_date(PARIS, quietly)).find("Louvre")
    assert resources.guides.outdated(PARIS) is None
    assert not sources.seen

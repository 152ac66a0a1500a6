import asyncio
import socket

import pytest

from tests.guide.stand_ins import Raw
from tests.guide.test_store import OWN_LIST, only_file
from tests.guide.towns import (
    city,
    eatery,
    guide_to,
    import_file,
    listing,
    obtain,
    page,
    quietly,
    update,
)
from tripwright.contracts.places import Destination
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.source_check import check_sources
from tripwright.guide.ingest.sources import overpass
from tripwright.guide.store.gazetteer import resolve_city

PORTO = city("Porto")
SIGHTS = {"Cork Museum", "Bell Tower", "Swallow Church", "Camellia Garden"}
FAULTS = {
    "slow": (Raw({}, delay=2), "did not answer in"),
    "truncated": (Raw(b'{"elements": [], "query": {}}', cut=True), "broke off"),
    "cut short": (Raw(b'{"elements": [{"type": "no'), "not JSON"),
    "empty": (Raw(b""), "empty"),
    "refused": (Raw(b"<html>No</html>", 406), "HTTP 406"),
    "overloaded": (Raw(b"<html>Later</html>", 504), "HTTP 504"),
    "another shape": (Raw([1, 2]), "usual form"),
    "long wait": (Raw(b"", 429, {"Retry-After": 900}), "no requests for"),
}


def names(places):
    return {place.name for place in places}


async def test_a_new_city_is_fetched_once_and_kept(sources, resources, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_CONTACT", "ops@example.org")
    lines = []

    async def progress(line):
        lines.append(line)

    guide = await resources.guides.obtain(PORTO, progress)
    assert names(guide.sights) == SIGHTS
    assert names(guide.eateries) == {"Tasca da Ponte", "Horta Verde"}
    assert "3 district pages" in " ".join(lines)
    agents = {seen.user_agent for each in sources.seen.values() for seen in each}
    assert [agent.partition(" ")[2] for agent in agents] == ["(ops@example.org)"]
    sources.seen.clear()
    assert await resources.guides.obtain(PORTO, quietly) is guide
    assert not sources.seen


async def test_wikidata_gives_a_position_a_name_and_fame(sources):
    guide = await obtain(PORTO)
    tower = guide.find("Great Belfry")
    assert (tower.name, tower.lat, tower.lon) == ("Bell Tower", 41.1457, -8.6146)
    assert tower == max(guide.sights, key=lambda sight: sight.fame)


async def test_wikidatas_description_makes_an_exclusion_hold(sources):
    sources.elements.append(eatery(3, "Casa Branca", amenity=None, tourism="museum", wikidata="Q7"))
    sources.items["Q7"] = {"sitelinks": 9, "description": "contemporary art museum in Portugal"}
    assert "modern_art" in (await obtain(PORTO)).find("Casa Branca").categories


async def test_continuations_and_batches_reach_every_district(sources):
    sources.pages_a_reply = 20
    for number in range(60):
        sources.pages[f"Porto/Ward {number}"] = page(status="outlinedistrict")
    sources.pages["Porto/Ward 9"] = page(listing("see", "Last Museum", 12))
    assert names((await obtain(PORTO)).sights) == {*SIGHTS, "Last Museum"}


async def test_the_page_is_the_citys_own_and_not_a_namesakes(sources):
    texas = (33.6609, -95.5555)
    sources.pages = {
        "Paris": page(listing("see", "Louvre", lat=48.86, long=2.33), at=(48.85, 2.35)),
        "Paris (Texas)": page(listing("see", "Hat Museum", lat=33.66, long=-95.55), at=texas),
    }
    assert names((await obtain(resolve_city("Paris, Texas"))).sights) == {"Hat Museum"}


async def test_a_page_under_a_longer_name_is_found_by_position(sources):
    sources.pages = {
        "Porto": "{{disambiguation}}",
        "Porto, Douro": page(listing("see", "Cork Museum", 1)),
    }
    assert names((await obtain(PORTO)).sights) == {"Cork Museum"}


async def test_a_city_that_only_the_map_covers_gets_its_sights_there(sources):
    sources.pages = {}
    sources.elements.append(eatery(3, "Tram Museum", amenity=None, tourism="museum"))
    guide = await obtain(PORTO)
    assert (names(guide.sights), guide.missing) == ({"Tram Museum"}, ())
    assert "natural=beach" in sources.seen["overpass"][0].query["data"]


async def test_a_caller_cannot_move_a_city(sources):
    moved = resolve_city("Porto").model_copy(update={"lat": 10.0, "lon": 10.0})
    assert (await obtain(moved)).city.lat == pytest.approx(41.15, abs=0.05)


async def test_a_town_that_geonames_lacks_is_fetched_by_its_position(sources):
    town = Destination(name="../Foz", country="PT", lat=41.15, lon=-8.62, timezone="Europe/Lisbon")
    assert "Horta Verde" in names((await obtain(town)).eateries)


async def test_a_currency_beyond_the_ecbs_takes_the_live_rate(sources):
    sources.pages = {}
    sources.elements = [eatery(1, "Pho Ba") | {"lat": 21.03, "lon": 105.85}]
    guide = await obtain(city("Hanoi"))
    assert guide.city.currency == "VND"
    assert 30_000 < guide.eateries[0].price.amount < 600_000


async def test_two_cities_at_once_share_one_queue_at_overpass(sources):
    sources.delay = 0.05
    sources.elements.append(eatery(9, "Beisl Blau") | {"lat": 48.21, "lon": 16.37})
    wanted = [PORTO, city("Vienna"), PORTO, city("Vienna")]
    await asyncio.gather(*(obtain(each) for each in wanted))
    assert (len(sources.seen["overpass"]), sources.most_at_once["overpass"]) == (2, 1)


async def test_those_waiting_on_a_failed_fetch_do_not_repeat_it(sources):
    sources.always = dict.fromkeys(["wikivoyage", "overpass"], Raw(b"", 403, delay=0.1))
    asked = [obtain(PORTO) for _ in range(2)]
    for failure in await asyncio.gather(*asked, return_exceptions=True):
        assert "HTTP 403" in str(failure)
        assert "Kyoto" in str(failure)
    assert len(sources.seen["overpass"]) == 1
    sources.always = {}
    assert await obtain(PORTO)


async def test_with_no_network_the_message_names_the_sources(sources, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("WIKIVOYAGE", "OVERPASS"):
            url = f"http://127.0.0.1:{closed.getsockname()[1]}/"
            monkeypatch.setenv(f"TRIPWRIGHT_{name}_URL", url)
        with pytest.raises(TripwrightError, match=r"Wikivoyage could not be reached.*guide import"):
            await obtain(PORTO)


async def test_passing_faults_are_retried(sources):
    lag = Raw({"error": {"code": "maxlag", "info": "Waiting"}}, headers={"Retry-After": 0})
    sources.next["wikivoyage"] += [lag, Raw(b"", 429, {"Retry-After": 0}), FAULTS["truncated"][0]]
    sources.next["overpass"] += [FAULTS["overloaded"][0]]
    guide = await obtain(PORTO)
    assert (names(guide.sights), len(guide.eateries)) == (SIGHTS, 2)


async def test_overpass_is_left_alone_after_a_429(sources, monkeypatch):
    monkeypatch.setattr(overpass, "BUSY_PAUSE", 0.4)
    sources.next["overpass"].append(Raw(b"<html></html>", 429, {"Retry-After": 0}))
    await obtain(PORTO)
    first, second = sources.seen["overpass"]
    assert second.at - first.at >= 0.39


@pytest.mark.parametrize("source", ["wikivoyage", "overpass", "wikidata"])
@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failed_update_leaves_the_guide_whole(sources, home, monkeypatch, source, fault):
    await obtain(PORTO)
    before = only_file(home).read_bytes()
    if fault == "slow":
        monkeypatch.setenv("TRIPWRIGHT_SOURCE_SECONDS", "1")
    sources.always[source], message = FAULTS[fault]
    with pytest.raises(TripwrightError, match=f"{message}.*unchanged"):
        await update("Porto")
    assert only_file(home).read_bytes() == before


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"elements": []}, "now lists nothing"),
        ({"elements": [eatery(1, "Half")], "remark": "runtime error: timed out"}, "did not finish"),
    ],
)
async def test_an_error_inside_a_200_is_not_kept(sources, reply, message):
    await obtain(PORTO)
    sources.always["overpass"] = Raw(reply)
    with pytest.raises(TripwrightError, match=message):
        await update("Porto")
    assert len(guide_to("Porto").eateries) == 2


async def test_an_interrupted_update_leaves_the_guide_whole_and_unlocked(sources, home):
    await obtain(PORTO)
    before = only_file(home).read_bytes()

    async def interrupt(line):
        if "Wikidata" in line:
            updating.cancel()

    sources.elements.append(eatery(3, "Nova Mesa"))
    updating = asyncio.create_task(update("Porto", interrupt))
    with pytest.raises(asyncio.CancelledError):
        await updating
    assert only_file(home).read_bytes() == before
    assert (await update("Porto")).added_eateries == 1


async def test_an_update_follows_the_sources_and_keeps_imports_and_ids(sources):
    await import_file("mine.csv", OWN_LIST, "Porto")
    before = await obtain(PORTO)
    assert names(before.sights) == {*SIGHTS, "Tile Museum"}
    sources.elements = [eatery(1, "Tasca Nova da Ponte")]
    assert (await update("Porto")).removed == 1
    after = guide_to("Porto")
    assert names(after.eateries) == {"Tasca Nova da Ponte", "Casa da Avó"}
    assert after.by_id.keys() < before.by_id.keys()


async def test_a_first_fetch_can_do_without_a_source_and_tries_it_again_later(
    sources, resources, home
):
    sources.always["overpass"] = FAULTS["refused"][0]
    guide = await resources.guides.obtain(PORTO, quietly)
    assert (names(guide.sights), guide.missing) == (SIGHTS, ("OpenStreetMap",))
    sources.always.clear()
    assert await resources.guides.obtain(PORTO, quietly) is guide
    only_file(home).with_suffix(".wait").unlink()
    assert len((await resources.guides.obtain(PORTO, quietly)).eateries) == 2


async def test_an_oversized_reply_is_refused(sources, resources):
    sources.always["rates"] = Raw(b" " * (2**20 + 1))
    checks = {check.source: check for check in await check_sources(resources.settings)}
    assert "over 1 MB" in checks["Frankfurter"].detail


async def test_the_check_reports_each_source(sources, resources, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_OSRM_URL", sources.url.replace("//", "//me:secret@") + "/osrm")
    sources.pages["Kyoto/North"] = page(listing("see", "Kinkaku-ji"))
    sources.always["weather"] = FAULTS["refused"][0]
    checks = await check_sources(resources.settings)
    assert {check.source: check.status for check in checks} == {
        "Wikivoyage": "ok",
        "Overpass": "ok",
        "Wikidata": "failed",
        "Frankfurter": "ok",
        "Open-Meteo": "failed",
        "OSRM": "ok",
    }
    assert "secret" not in str(checks)


async def test_offline_nothing_is_asked(sources, resources, monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_OFFLINE", "1")
    assert {check.status for check in await check_sources(resources.settings)} == {"off"}
    with pytest.raises(TripwrightError, match="TRIPWRIGHT_OFFLINE"):
        await update("Kyoto")
    assert not sources.seen


async def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("TRIPWRIGHT_OVERPASS_URL", "overpass")
    with pytest.raises(TripwrightError, match="TRIPWRIGHT_OVERPASS_URL"):
        await obtain(PORTO)

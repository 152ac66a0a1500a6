import asyncio
import gzip
import json
import subprocess
import sys

import pytest

from tests.guide.towns import LAT, LON, city, eatery, guide_to, import_file, obtain
from tripwright.contracts.guide import GuideReport
from tripwright.contracts.places import Destination
from tripwright.errors import TripwrightError
from tripwright.guide.store import known_names
from tripwright.guide.store.gazetteer import resolve_city
from tripwright.guide.store.starter_files import every_starter
from tripwright.render.guide_report import report_markdown
from tripwright.text.names import place_key
from tripwright.wiring import Resources

OWN_LIST = (
    "name,lat,lon,category,hours,price\n"
    f"Tile Museum,{LAT},{LON},museum,Tu-Su 10:00-18:00,€6\n"
    f"Casa da Avó,{LAT + 0.002},{LON},restaurant,12:00-22:00,€15\n"
    "Somewhere,,,museum,,\n"
).encode()


def overpass(*elements):
    return json.dumps({"elements": elements}).encode()


def only_file(home):
    (path,) = (home / "guides").glob("*.jsonl")
    return path


@pytest.mark.parametrize("starter", every_starter(), ids=lambda starter: starter.city.id)
def test_a_starter_city_is_found_however_it_is_given(resources, starter):
    guide = resources.guides.load(resolve_city(starter.city.name))
    assert guide is guide_to(starter.city.name)
    assert len(guide.sights) >= 40
    assert len(guide.eateries) >= 30
    assert all(place.part_of in (None, *guide.by_id) for place in guide.sights)
    assert all(credit.licence for credit in guide.credits)


def test_a_city_is_known_by_its_own_language(resources):
    assert resources.guides.load(Destination(name="Roma", country="IT")) is guide_to("Rome")


@pytest.mark.parametrize("name", ["Paris, Texas", "London, Ontario", "Barcelona, Venezuela"])
def test_a_namesake_never_gets_the_starter_guide(resources, name):
    assert resources.guides.load(resolve_city(name)) is None


def test_an_old_price_has_room_for_inflation():
    prices = [place.price for place in guide_to("Kyoto").sights if place.price.amount]
    old = [price for price in prices if price.as_of and price.as_of < "2026"]
    assert old
    assert all(price.headroom > 0 for price in old)


async def test_offline_an_unknown_city_says_what_there_is_and_how_to_add_it():
    await import_file("mine.csv", OWN_LIST, "Porto")
    with pytest.raises(TripwrightError) as failure:
        await obtain(city("Vienna"))
    for part in ("Vienna", "Kyoto", "Porto", "guide update", "guide import"):
        assert part in str(failure.value)


async def test_an_import_says_what_it_took_and_why_not_the_rest(resources):
    change = await import_file("mine.csv.gz", gzip.compress(OWN_LIST), "Porto")
    assert (change.read, change.added_sights, change.added_eateries) == (3, 1, 1)
    assert [(each.reason, each.count) for each in change.left_out] == [("no position", 1)]
    assert "added 1 sight and 1 eatery" in report_markdown(GuideReport(change=change))
    assert guide_to("Porto").find("tile museum").price.amount == 6
    listed = {guide.city: guide for guide in resources.guide_updater.summaries()}
    assert listed["Porto"].imports == ["mine.csv.gz"]
    assert listed["Kyoto"].starter


async def test_importing_twice_adds_nothing(home):
    await import_file("mine.csv", OWN_LIST, "Porto")
    first = only_file(home).read_bytes()
    change = await import_file("mine.csv", OWN_LIST, "Porto")
    assert (change.added_sights, change.added_eateries, change.removed) == (0, 0, 0)
    assert only_file(home).read_bytes() == first


async def test_a_corrected_list_corrects_the_guide():
    await import_file("mine.csv", OWN_LIST, "Porto")
    await import_file("mine.csv", OWN_LIST.replace("€6".encode(), "€9".encode()), "Porto")
    assert [sight.price.amount for sight in guide_to("Porto").sights] == [9]


@pytest.mark.parametrize("name", ["Vienna", "Rome"])
async def test_a_file_for_another_city_is_refused(name, home):
    with pytest.raises(TripwrightError, match=r"no usable place.*far outside the city"):
        await import_file("mine.csv", OWN_LIST, name)
    assert not list((home / "guides").glob("*.jsonl"))


async def test_a_starter_place_keeps_its_own_write_up():
    before = guide_to("Kyoto").find("Izuju")
    again = eatery(1, "Izuju", cuisine="pizza") | {"lat": before.lat, "lon": before.lon}
    new = eatery(2, "Momiji Shokudo") | {"lat": 35.0, "lon": 135.76}
    change = await import_file("osm.json", overpass(again, new), "Kyoto")
    assert change.added_eateries == 1
    assert guide_to("Kyoto").find("Izuju") == before
    assert guide_to("Kyoto").locate("the station").name == "Kyoto Station"


async def test_a_place_keeps_its_id_when_its_record_changes():
    await import_file("mine.csv", OWN_LIST, "Porto")
    key = guide_to("Porto").find("Casa da Avo").id
    mapped = eatery(7, "Casa da Avó") | {"lat": LAT + 0.0021, "lon": LON}
    await import_file("osm.json", overpass(mapped), "Porto")
    assert [(each.id, each.osm) for each in guide_to("Porto").eateries] == [(key, "node/7")]


async def test_simultaneous_imports_are_all_kept():
    names = ["Adega Azul", "Barco Branco", "Cantina Central", "Dona Doce"]
    await asyncio.gather(
        *(
            import_file(f"{number}.json", overpass(eatery(number, name)), "Porto")
            for number, name in enumerate(names, 1)
        )
    )
    assert sorted(place.name for place in guide_to("Porto").eateries) == names


async def test_a_running_process_sees_another_ones_import(resources):
    await import_file("mine.csv", OWN_LIST, "Porto")
    assert resources.guides.load(city("Porto")).find("Adega Azul") is None
    script = (
        "import asyncio, sys; from tests.guide.towns import import_file;"
        "asyncio.run(import_file('osm.json', sys.stdin.buffer.read(), 'Porto'))"
    )
    content = overpass(eatery(5, "Adega Azul"))
    await asyncio.to_thread(
        subprocess.run, [sys.executable, "-c", script], input=content, check=True
    )
    assert resources.guides.load(city("Porto")).find("Adega Azul")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.replace(b'"format":1', b'"format":2', 1), "newer Tripwright"),
        (lambda data: data[: data.index(b"\n") + 50], "damaged"),
        (lambda data: b"", "damaged"),
    ],
)
async def test_a_file_that_cannot_be_read_is_a_clear_error_and_is_left_alone(home, spoil, message):
    await import_file("mine.csv", OWN_LIST, "Porto")
    path = only_file(home)
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(TripwrightError, match=message):
        guide_to("Porto")
    with pytest.raises(TripwrightError, match=message):
        await import_file("mine.csv", OWN_LIST, "Porto")
    assert path.read_bytes() == spoilt


async def test_an_older_editions_places_are_built_again_once(home):
    await import_file("mine.csv", OWN_LIST, "Porto")
    path = only_file(home)
    header, contents, records = path.read_text("utf-8").splitlines()
    header = json.dumps(json.loads(header) | {"edition": "0.0"})
    path.write_text("\n".join([header, contents.replace("Tile", "Stale"), records]), "utf-8")
    assert guide_to("Porto").sights[0].name == "Tile Museum"
    assert "Stale" not in path.read_text("utf-8")


async def test_a_home_that_cannot_be_written_is_a_clear_error(home):
    (home / "guides").touch()
    assert guide_to("Kyoto")
    with pytest.raises(TripwrightError, match="Cannot write in"):
        await import_file("mine.csv", OWN_LIST, "Porto")


def cities_with(resources, key):
    return [each.name for each in resources.guides.names().cities_with(key)]


@pytest.mark.parametrize("starter", every_starter(), ids=lambda starter: starter.city.id)
def test_every_name_in_a_starter_guide_is_known(resources, starter):
    for place in [*starter.places(), *starter.landmarks]:
        for key in {place_key(name) for name in (place.name, *place.aliases)} - {starter.city.id}:
            assert starter.city.name in cities_with(resources, key)


async def test_an_imported_citys_notable_names_become_known(resources):
    before = resources.guides.names()
    assert resources.guides.names() is before
    assert cities_with(resources, "tile museum") == []
    await import_file("mine.csv", OWN_LIST.replace("Casa da Avó".encode(), b"Sunday"), "Porto")
    await import_file("osm.json", overpass(eatery(5, "Adega Azul")), "Porto")
    assert cities_with(resources, "tile museum") == ["Porto"]
    assert cities_with(resources, "sunday") == cities_with(resources, "adega azul") == []


async def test_names_are_kept_until_their_guide_changes(home, monkeypatch):
    await import_file("mine.csv", OWN_LIST, "Porto")
    only_file(home).with_suffix(".names").write_text("damaged")
    assert cities_with(Resources(), "casa da avo") == ["Porto"]
    with monkeypatch.context() as patch:
        patch.delattr(known_names, "read_contents")
        assert cities_with(Resources(), "casa da avo") == ["Porto"]
    only_file(home).write_text("damaged")
    assert cities_with(Resources(), "casa da avo") == []
    assert cities_with(Resources(), "louvre") == ["Paris"]

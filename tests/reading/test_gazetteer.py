import tomllib
from importlib.resources import files

import pytest

from tripwright.errors import TripwrightError
from tripwright.guide.store import city_index
from tripwright.guide.store.city_index import geography
from tripwright.guide.store.gazetteer import find_cities, full_name, resolve_city


@pytest.mark.parametrize(
    ("text", "city"),
    [
        ("paris", "Paris, France"),
        ("Paris, TX", "Paris, Texas"),
        ("Portland Maine USA", "Portland, Maine"),
        ("Köln", "Cologne, Germany"),
        ("Firenze", "Florence, Italy"),
        ("Stokholm", "Stockholm, Sweden"),
        ("NYC", "New York City, New York"),
        ("Singapore", "Singapore, Singapore"),
    ],
)
def test_a_city_is_resolved(text, city):
    assert full_name(resolve_city(text)) == city


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Springfield", "Illinois"), ("Japan", "Tokyo"), ("Qqqq", "No city"), ("", "No city")],
)
def test_a_failure_names_its_cause(text, cause):
    with pytest.raises(TripwrightError, match=cause):
        resolve_city(text)


def test_every_listed_city_exists():
    for country, names in geography()["visited"].items():
        for name in names:
            assert (name, country) in [(city.name, city.country) for city in find_cities(name)]
    for names in geography()["areas"].values():
        assert all(map(find_cities, names))


def test_each_starter_guides_city_is_found():
    for folder in (files("tripwright.guide") / "starter").iterdir():
        city = tomllib.loads((folder / "city.toml").read_text("utf-8"))
        assert resolve_city(city["name"]).geonames == city["geonames"]


def test_the_index_is_cached_and_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setattr(city_index, "user_cache_path", lambda *_, **__: tmp_path)
    opened = city_index.city_index.__wrapped__
    size = "SELECT count(*) FROM cities"
    built = opened().execute(size).fetchone()
    (cached,) = tmp_path.iterdir()
    cached.write_bytes(b"not a database" * 100)
    assert opened().execute(size).fetchone() == built
    monkeypatch.delattr(city_index, "_build")
    assert opened().execute(size).fetchone() == built

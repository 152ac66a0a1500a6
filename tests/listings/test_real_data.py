"""Against the publishers' own records, where those are at hand."""

import csv

import pytest

from tests.listings.support import build, city
from tripwright.guide.ingest.listings.files import read_file
from tripwright.guide.ingest.listings.hours import read_hours
from tripwright.guide.ingest.listings.prices import read_price
from tripwright.guide.ingest.listings.wikivoyage import read_page


@pytest.fixture
def places_in(shared_data):
    def places(where, *paths):
        readings = (read_file(path, (shared_data / path).read_bytes()) for path in paths)
        built = build(*(each for reading in readings for each in reading.listings), city=where)
        return {each.name: each for each in built.places}

    return places


def test_most_typed_hours_and_prices_are_read(shared_data):
    hours, prices = (
        (shared_data / "listing-text" / name).read_text("utf-8").splitlines()
        for name in ("hours.txt", "prices.txt")
    )
    assert sum(bool(read and read.exact) for read in map(read_hours, hours)) >= 0.65 * len(hours)
    read = [any(read_price(text, "USD", meal=meal) for meal in (False, True)) for text in prices]
    assert sum(read) >= 0.8 * len(prices)


def test_kyoto_listings(shared_data):
    lines = (shared_data / "wikivoyage" / "kyoto-listings.psv").read_text("utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="|"))
    hours = [read_hours(row["hours"]) for row in rows if row["hours"]]
    prices = [
        read_price(row["price"], "JPY", meal=row["type"] in ("eat", "drink"))
        for row in rows
        if row["price"]
    ]
    assert sum(map(bool, hours)) >= 0.85 * len(hours)
    assert sum(map(bool, prices)) >= 0.95 * len(prices)


def test_boston_leads_to_its_districts(shared_data):
    page = read_page(
        "Boston", (shared_data / "wikivoyage" / "Boston.wiki").read_text("utf-8"), None
    )
    assert {"Boston/Downtown", "Boston/North End", "Boston/Charlestown"} <= set(page.districts)
    assert all(title.startswith("Boston/") for title in page.districts)
    assert not [each for each in page.listings if each.kind in ("see", "eat")]


def test_roppongi(places_in):
    places = places_in(city("Tokyo", "JP", 35.69, 139.69), "wikivoyage/Tokyo_Roppongi_2015.wiki")
    mori = places["Mori Art Museum"]
    assert "modern_art" in mori.categories
    assert (mori.source, mori.price.as_of) == (
        "https://en.wikivoyage.org/wiki/Tokyo/Roppongi",
        "2015",
    )
    assert not {"Virgin Toho Cinemas", "Propaganda", "Gourmet City"} & places.keys()


def test_rattanakosin(places_in):
    places = places_in(
        city("Bangkok", "TH", 13.75, 100.5), "wikivoyage/Bangkok_Rattanakosin_2013.xml"
    )
    assert all(places[name].fame >= 90 for name in ("Grand Palace", "Wat Pho", "Wat Phra Kaew"))
    assert (places["Wat Arun"].hours.value, places["Wat Arun"].price.amount) == ("07:30-17:30", 50)


def test_vienna_from_files(places_in):
    places = places_in(
        city("Vienna"), "wikidata/sights-popularity.csv", "osm/vienna-cafes.geojson.gz"
    )
    assert all(places[name].fame >= 88 for name in ("Schönbrunn Palace", "St. Stephen's Cathedral"))
    assert places["Schönbrunn Palace"].categories[0] == "palace"
    assert not {"Leopoldstädter Tempel", "Eiffel Tower"} & places.keys()

import gzip
import json
from xml.sax.saxutils import escape

import pytest

from tests.listings.support import build
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings import files
from tripwright.guide.ingest.listings.files import read_file
from tripwright.guide.ingest.listings.wikivoyage import read_page

PAGE = """'''Old Town''' has the [[Testville/Hill#See|hill]]
and [[Testville/Docks_East]], near [[Elsewhere]].
{{Regionlist|region1name=[[Riverside]]|regionmap=[[File:Map.png]]}}
==Get in==
* {{listing|type=go|name=Central Station|lat=48.19|long=16.37}}
==See==
===Museums===
* {{see
| name=[[w:Clock|Clock]] House | alt=時計館, Uhrenhaus | lat=48.2 | long=16.37 | wikidata=Q7
| hours=Tu&ndash;Su 10:00-17:00 | price={{EUR|12}} | lastedit=2024-03-02
| content=An ''unclosed emphasis and [https://example.org a link].
}}
<!-- {{see|name=Commented out}} -->
The {{marker|type=see|name=Rose Garden|lat=48.21|long=}}, is a walled garden.
Another line.
==Eat==
* {{listing|name=Alba|lat=48.2|long=16.38}}
==Go next==
* {{see|name=Far Castle|lat=48.3|long=16.3}}
{{geo|48.2|16.37}}
"""
CSV = """name,category,lat,lon,hours,price,minutes
Café Müller,restaurant,48.2082,16.3738,"Tu-Su 12-22",€18,
Clock House,art museum,48.21,16.37,,"€12,50",1.5 h
"""
NODE = {
    "type": "node",
    "id": 5,
    "lat": 48.2,
    "lon": 16.37,
    "tags": {"name": "Alba", "amenity": "cafe"},
}


def test_a_wikivoyage_page():
    page = read_page("Testville", PAGE, "2026-01")
    station, museum, garden, eatery = page.listings
    assert [each.kind for each in page.listings] == ["station", "see", "see", "eat"]
    assert museum.names == ["Clock House", "時計館", "Uhrenhaus"]
    assert (museum.hours, museum.price, museum.as_of) == (
        "Tu–Su 10:00-17:00",
        "12 EUR",
        "2024-03-02",
    )
    assert (museum.heading, museum.description) == ("Museums", "An unclosed emphasis and a link.")
    assert (garden.lat, garden.description) == (None, "a walled garden.")
    assert (station.as_of, eatery.source) == ("2026-01", "https://en.wikivoyage.org/wiki/Testville")
    assert page.districts == ["Testville/Hill", "Testville/Docks East", "Riverside"]
    assert [each.name for each in page.skipped] == ["Far Castle"]


def test_an_export_gives_each_pages_title_date_and_latest_text():
    revision = "<revision><timestamp>{}T00:00:00Z</timestamp><text>{}</text></revision>".format
    export = (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
        "<page><title>Testville/Hill</title>"
        f"{revision('2020-01-01', '{{see|name=Gone}}')}"
        f"{revision('2025-06-01', escape(PAGE))}</page></mediawiki>"
    )
    listings = read_file("dump.xml.gz", gzip.compress(export.encode())).listings
    assert [each.name for each in listings][-2:] == ["Alba", "Hill"]
    assert (listings[0].district, listings[0].as_of) == ("Hill", "2025-06-01")


def test_overpass_outlines_are_placed_at_their_centre():
    corners = [{"type": "node", "id": n, "lat": 48 + n / 10, "lon": 16} for n in (1, 3)]
    park = {"type": "way", "tags": {"name": "Park", "leisure": "park"}}
    elements = [
        *corners,
        park | {"id": 1, "nodes": [1, 3]},
        park | {"id": 2, "center": {"lat": 48.2, "lon": 16}},
        park | {"id": 3, "nodes": [9]},
        NODE | {"tags": {"amenity": "cafe"}},
        NODE | {"lat": "north"},
    ]
    reading = read_file("x.json", json.dumps({"elements": elements}).encode())
    assert [(each.osm, each.lat) for each in reading.listings] == [("way/1", 48.2), ("way/2", 48.2)]
    assert [each.reason for each in reading.skipped] == [
        "no position",
        "no name",
        "malformed record",
    ]


def test_geojson():
    def feature(coordinates, **more):
        return {"geometry": {"coordinates": coordinates}, "properties": NODE["tags"] | more}

    features = [
        feature([[[16, 48], [16.2, 48.4]]], **{"@id": "way/9"}),
        feature([16.37, 48.2]),
        feature([1822300, 6141500]),
        None,
    ]
    reading = read_file("x.geojson", json.dumps({"features": features}).encode("utf-8-sig"))
    outline, point = reading.listings
    assert (outline.lat, outline.lon, outline.source) == (
        48.2,
        16.1,
        "https://www.openstreetmap.org/way/9",
    )
    assert "mlat=48.2&mlon=16.37" in point.source
    assert [each.reason for each in reading.skipped] == [
        "position is not in degrees",
        "malformed record",
    ]


def test_a_travellers_list():
    sight, eatery = build(*read_file("mine.csv", CSV.encode()).listings).places
    assert (sight.categories[0], sight.minutes, str(sight.price.amount)) == (
        "art_museum",
        90,
        "12.50",
    )
    assert (eatery.name, eatery.hours.value, eatery.kind) == (
        "Café Müller",
        "Tu-Su 12:00-22:00",
        "eatery",
    )
    assert min(sight.fame, eatery.fame) >= 70


def test_a_list_as_a_european_spreadsheet_saves_it():
    saved = (
        "My trip;;\r\n\r\nPlace;Type;Latitude;Longitude;Opening hours;Price (adult);Duration\r\n"
        "Café Müller ;restaurant;48,2082;16,3738;Tu-Su 12-22;€18;n/a\r\n;;;;;;\r\n"
        "Clock House;art museum;48°12'36\"N;16,37;;€12,50;1:30\r\n"
    )
    assert read_file("mine.csv", saved.encode("cp1252")) == read_file("mine.csv", CSV.encode())


def test_a_price_takes_the_currency_of_its_heading_unless_it_has_its_own():
    saved = "Name,Price (EUR),Currency\nA,12,\nB,12,USD\nC,£9 each,\nD,free,\n"
    prices = [each.price for each in read_file("mine.csv", saved.encode()).listings]
    assert prices == ["12 EUR", "12 USD", "£9 each", "free"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("\x1b[32mClock\x1b[0m House", "Clock House"), ("Clock\u200b\x07House", "Clock House")],
)
def test_a_name_loses_its_colour_codes_and_controls(typed, name):
    texts = {
        "mine.csv": f"name\n{typed}\n",
        "map.json": json.dumps({"elements": [NODE | {"tags": NODE["tags"] | {"name": typed}}]}),
        "page.wiki": f"{{{{see|name={typed}}}}}",
    }
    for file, text in texts.items():
        assert [each.name for each in read_file(file, text.encode()).listings] == [name]


def test_a_districts_centre_that_lacks_its_latitude_is_passed_over():
    assert read_page("Testville/Hill", "{{geo|2=16.37}}", None).listings == []


def test_a_bad_row_is_skipped_by_its_line_and_the_rest_are_kept():
    reading = read_file("mine.csv", b'name,coordinates\nA,"48.2, 16.3"\nB,482082 16\n,"1, 2"\n')
    assert [(each.lat, each.lon) for each in reading.listings] == [(48.2, 16.3)]
    assert [each.name for each in reading.skipped] == ["line 3: B", "line 4"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04", "workbook"),
        (bytes(range(256)), "not text"),
        (gzip.compress(CSV.encode())[:-9], "cut short"),
        (b'{"features": [', "not valid JSON"),
        (b'{"a": 1}', "not GeoJSON"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b'{"elements": [], "remark": "runtime error: timed out"}', "did not finish"),
        (b"<?xml version='1.0'?><kml/>", "MediaWiki export"),
        (b'<!DOCTYPE x [<!ENTITY a "b">]><mediawiki>&a;</mediawiki>', "entities"),
        (b"{{see|name=} } " * 5000, "left open"),
        (b"where,when\nhere,now\n", 'no "name" column'),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(TripwrightError, match=f"Cannot import x.dat. .*{cause}"):
        read_file("folder/x.dat", content)


def test_the_limit_is_on_the_unpacked_size(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 2**20)
    with pytest.raises(TripwrightError, match="more than 1 MB"):
        read_file("x.gz", gzip.compress(b" " * 2**21))

"""Cities with no starter guide, planned from real pages and extracts."""

import csv
import io

import pytest

from tests.guide.stand_ins import Raw
from tests.guide.towns import city, guide_to, import_file, listing, obtain, page, trip, update
from tests.sweep.pipeline import plan_for
from tripwright.errors import TripwrightError


def stops(plan, kind):
    return [stop for day in plan.days for stop in day.stops if stop.kind == kind]


@pytest.mark.parametrize(
    ("district", "file", "icon"),
    [
        ("Tokyo/Roppongi", "Tokyo_Roppongi_2015.wiki", "Mori Art Museum"),
        ("Bangkok/Rattanakosin", "Bangkok_Rattanakosin_2013.xml", "Wat Phra Kaew"),
    ],
)
async def test_a_city_is_planned_from_its_district_page(sources, shared_data, district, file, icon):
    name = district.partition("/")[0]
    text = (shared_data / "wikivoyage" / file).read_text("utf-8")
    sources.pages, sources.elements = (
        {name: f"[[{district}]] {{{{guidecity}}}}", district: text},
        [],
    )
    plan = await plan_for(trip(name))
    assert plan.audit.verdict == "approved"
    assert icon in [stop.name for stop in stops(plan, "sight")]
    assert [district in stop.source for stop in stops(plan, "meal")] == [True, True]


async def test_bostons_page_leads_to_its_districts(sources, shared_data):
    sight = listing("see", "Harbour Museum", lat=42.36, long=-71.05)
    sources.pages = {
        "Boston": (shared_data / "wikivoyage/Boston.wiki").read_text("utf-8"),
        "Boston/Waterside": page(sight, status="usabledistrict", at=(42.36, -71.05)),
    }
    sources.redirects = {"Boston/North End": "Boston/Waterside"}
    guide = await obtain(city("Boston"))
    asked = "|".join(seen.query.get("titles", "") for seen in sources.seen["wikivoyage"]).split("|")
    assert {"Boston/Downtown", "Boston/Back Bay-Beacon Hill", "Boston/Roxbury"} <= set(asked)
    assert guide.find("Harbour Museum")


def sights_of(name, shared_data):
    with (shared_data / "wikidata/sights-popularity.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    text = io.StringIO()
    csv.writer(text).writerows([header, *(row for row in rows if row[0] == name)])
    return text.getvalue().encode()


@pytest.mark.parametrize(
    ("name", "eateries", "icons"),
    [
        ("Istanbul", "istanbul-food", ["Hagia Sophia", "Blue Mosque", "Topkapı", "Grand Bazaar"]),
        ("Vienna", "vienna-cafes", ["Schönbrunn", "St. Stephen", "Hofburg", "Belvedere"]),
    ],
)
async def test_a_city_is_planned_from_imported_files(shared_data, name, eateries, icons):
    await import_file("sights.csv", sights_of(name, shared_data), name)
    await import_file("osm.gz", (shared_data / f"osm/{eateries}.geojson.gz").read_bytes(), name)
    plan = await plan_for(trip(name, days=2))
    assert plan.audit.verdict == "approved"
    seen = " ".join(stop.name for stop in stops(plan, "sight"))
    assert sum(icon in seen for icon in icons) >= 3
    assert sum("openstreetmap" in stop.source for stop in stops(plan, "meal")) >= 2


async def test_barcelonas_thousands_of_eateries_make_no_meal_worse(shared_data):
    wishes = [{}, {"days": 3}, {"spending": "low"}, {"interests": ["tapas"]}]

    async def meals():
        plans = [await plan_for(trip("Barcelona", **each)) for each in wishes]
        by_id = guide_to("Barcelona").by_id
        return [[by_id[stop.place_id] for stop in stops(plan, "meal")] for plan in plans]

    before = await meals()
    content = (shared_data / "osm/barcelona-food.geojson.gz").read_bytes()
    assert (await import_file("food.geojson.gz", content, "Barcelona")).read == 7327
    for old, new in zip(before, await meals(), strict=True):
        assert sum(place.chain for place in new) <= sum(place.chain for place in old)
        assert min(place.fame for place in new) >= min(place.fame for place in old)


@pytest.mark.parametrize(
    ("file", "status"), [("remark-runtime-error-01.json", 200), ("bad-request.html", 400)]
)
async def test_overpasses_real_errors_fail_an_update(sources, shared_data, file, status):
    await obtain(city("Porto"))
    sources.always["overpass"] = Raw(
        (shared_data / "api-replies/overpass" / file).read_bytes(), status
    )
    with pytest.raises(TripwrightError, match=r"Overpass.*unchanged"):
        await update("Porto")

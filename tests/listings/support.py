import datetime as dt
from decimal import Decimal

from tripwright.contracts.money import Rates
from tripwright.contracts.places import Destination
from tripwright.guide.ingest.listings.cities import describe_city
from tripwright.guide.ingest.listings.listing import WIKIVOYAGE, Listing
from tripwright.guide.ingest.listings.osm import read_overpass
from tripwright.guide.ingest.listings.places import build_places

RATES = Rates(
    date=dt.date(2027, 1, 4),
    source="test",
    per_usd={
        "USD": Decimal(1),
        "EUR": Decimal("0.9"),
        "JPY": Decimal(150),
        "THB": Decimal(33),
        "TRY": Decimal(45),
    },
)


def city(name="Testville", country="AT", lat=48.2, lon=16.37, timezone="Europe/Vienna"):
    return describe_city(
        Destination(name=name, country=country, lat=lat, lon=lon, timezone=timezone), RATES
    )


CITY = city()


def written(name, kind="see", **fields):
    """A guidebook's listing."""
    usual = {
        "publisher": WIKIVOYAGE,
        "source": "https://example.org/page",
        "lat": 48.2,
        "lon": 16.37,
    }
    return Listing(name=name, kind=kind, **usual | fields)


def mapped(name, tags, *, id=1, lat=48.2, lon=16.37, as_of="2026-01"):
    """A map's listing. Tags are typed as `key=value key=value`, or as a dict."""
    tags = dict(tag.split("=") for tag in tags.split()) if isinstance(tags, str) else tags
    node = {"type": "node", "id": id, "lat": lat, "lon": lon, "tags": {"name": name} | tags}
    (listing,) = read_overpass({"elements": [node]}, as_of).listings
    return listing


def build(*listings, city=CITY, known=()):
    return build_places(listings, city, known, RATES)


def place(*listings, city=CITY):
    (only,) = build(*listings, city=city).places
    return only

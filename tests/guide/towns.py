"""Requests, and made-up listings for a real town that has no starter guide."""

import datetime as dt

from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.wiring import Resources

COUNTRIES = {
    "Kyoto": "JP", "Paris": "FR", "London": "GB", "Rome": "IT", "Barcelona": "ES",
    "Stockholm": "SE", "Porto": "PT", "Tokyo": "JP", "Bangkok": "TH", "Boston": "US",
    "Istanbul": "TR", "Vienna": "AT", "Hanoi": "VN",
}  # fmt: skip
TUESDAY = dt.date(2027, 4, 6)
LAT, LON = 41.148, -8.611


def city(name):
    return Destination(name=name, country=COUNTRIES[name])


def guide_to(name):
    return Resources().guides.load(city(name))


def trip(name, **wishes):
    return TripRequest(**{"destination": city(name), "start_date": TUESDAY, **wishes})


async def quietly(text):
    pass


# Each of these is a new process in effect: it reads the settings afresh, and has nothing in memory.
async def obtain(destination, progress=quietly):
    return await Resources().guides.obtain(destination, progress)


async def update(name, progress=quietly):
    return await Resources().guide_updater.update(name, progress)


async def import_file(name, content, city_name):
    return await Resources().guide_updater.import_file(name, content, city_name)


def listing(kind, name, step=None, **fields):
    if step is not None:
        fields |= {"lat": LAT + step / 1000, "long": LON + step / 1000}
    rest = " | ".join(f"{key}={value}" for key, value in fields.items())
    return f"* {{{{{kind} | name={name} | {rest} }}}}\n"


def page(*parts, status="usablecity", at=(LAT, LON)):
    return "==See==\n" + "".join(parts) + f"\n{{{{{status}}}}}\n{{{{geo|{at[0]}|{at[1]}}}}}"


def eatery(number, name, **tags):
    tags = {"amenity": "restaurant", "name": name, "opening_hours": "12:00-23:00", **tags}
    step = number * 3 / 1000
    return {"type": "node", "id": number, "lat": LAT + step, "lon": LON - step, "tags": tags}


def stock_porto(sources):
    """A page that lists nothing itself, one district by link and two by prefix alone."""
    sources.pages = {
        "Porto": page("{{Regionlist | region1name=[[Riverside]] }}"),
        "Riverside": page(
            listing("see", "Cork Museum", 1, hours="Tu-Su 10:00-18:00", price="€8"),
            status="usabledistrict",
        ),
        "Porto/Hill": page(
            listing("see", "Bell Tower", wikidata="Q101", content="A tower with a view."),
            listing("see", "Swallow Church", 4, hours="09:00-18:00", price="Free"),
            status="usabledistrict",
        ),
        "Porto/Shore": page(listing("see", "Camellia Garden", 8), status="usabledistrict"),
    }
    sources.elements = [
        eatery(1, "Tasca da Ponte", cuisine="portuguese"),
        eatery(2, "Horta Verde", **{"diet:vegan": "only", "wheelchair": "yes"}),
    ]
    sources.items = {
        "Q101": {"sitelinks": 40, "position": "Point(-8.6146 41.1457)", "label": "Great Belfry"}
    }

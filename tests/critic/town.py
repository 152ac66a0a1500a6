"""A made-up town on one north-south street, and sound plans for it that tests then spoil."""

import datetime as dt
import math
from decimal import Decimal
from itertools import pairwise

from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Rates
from tripwright.contracts.places import City, Landmark, Place
from tripwright.contracts.request import TripRequest
from tripwright.domain.clock import hhmm, to_minutes
from tripwright.domain.pace import pace_of
from tripwright.guide.store.city_guide import Guide
from tripwright.travel.table import TravelTable
from tripwright_critic.audit import audit

TUESDAY = "2027-04-06"
RATES = Rates(date="2027-01-04", source="Test bank", per_usd={"USD": 1, "EUR": "0.8"})


def at(km):
    return {"lat": 48 + km / 111.2, "lon": 11}


TOWN = City(
    id="town",
    name="Testburg",
    country="DE",
    timezone="Europe/Berlin",
    currency="EUR",
    fares={
        "basis": "estimated",
        "transit": 2,
        "transit_per_km": 1,
        "transit_children": [{"up_to_age": 11, "amount": 1}],
        "taxi_base": 4,
        "taxi_per_km": 2,
    },
    meal_times={
        "lunch": {"earliest": "11:30", "latest": "14:00"},
        "dinner": {"earliest": "18:00", "latest": "20:30"},
    },
    meal_allowance={"lunch": 12, "dinner": 20},
    snack_allowance=5,
    **at(0),
)


def place(name, km, category, *, hours="08:00-22:00", last_entry=0, price=None, **facts):
    return Place(
        **{"kind": "sight", "fame": 60, "minutes": 60, **facts},
        id=name,
        name=name,
        categories=[category],
        hours={
            "value": hours,
            "last_entry": last_entry,
            "basis": facts.get("hours_basis", "sourced"),
        },
        price={"amount": 10, "basis": "sourced", **(price or {})},
        source=f"https://example.org/{name}",
        publisher="Test",
        **at(km),
    )


def eatery(name, km, category="restaurant", **facts):
    return place(name, km, category, kind="eatery", **facts)


PLACES = [
    place("Citadel", 0, "castle", fame=95, price={"children": [{"up_to_age": 9, "amount": 3}]}),
    place("Keep", 0, "castle", part_of="Citadel"),
    place("Abbey", 0.3, "church", hours="Tu-Su 09:00-17:00; PH off", wheelchair="yes"),
    place("Mint", 0.3, "museum", hours="09:00-16:00", last_entry=120),
    place("Baths", 0.3, "spa", hours="Apr-Sep 09:00-12:00,15:00-18:00"),
    place("Meadow", 0.4, "park", daylight=True),
    place("Villa", 0.4, "palace", by_appointment=True),
    place("Belfry", 0.2, "viewpoint", strenuous=True, wheelchair="no"),
    place("Kunsthalle", 0.2, "modern_art", hours="10:00-12:00", hours_basis="estimated"),
    place("Circus", 0.2, "theatre", price={"headroom": "0.5"}),
    place("Aquarium", 0.2, "aquarium", price={"basis": "estimated", "amount": 100}),
    place("Quarry", 7, "nature"),
    place("Lighthouse", 7.2, "viewpoint"),
    place("Windmill", 1.2, "monument"),
    *(place(f"Chapel {letter}", 0.1, "church", minutes=20, fame=40) for letter in "ABCDEFGH"),
    eatery("Tavern", 0.1, price={"amount": 15, "dinner": 25}, diets={"vegetarian": "yes"}),
    eatery("Bistro", 0.2, price={"amount": 15, "dinner": 25}),
    eatery("Grill", 0.2, "meat"),
    eatery("Canteen", 0.2, meals=["lunch"]),
    eatery("Salon", 0.2, "fine_dining", price={"amount": 80}),
    eatery("Roadhouse", 9),
]
STATION = Landmark(name="Central Station", kind="station", main=True, **at(-0.4))
GUIDE = Guide(TOWN, PLACES, [STATION])

SOUND = ("09:00 Citadel", "12:00 Tavern lunch", "14:00 Abbey", "18:30 Bistro dinner")


def cost(amount, basis="estimated"):
    return {"amount": str(amount), "currency": "EUR", "basis": basis}


def draft(*entries, base=None, **wishes):
    """A one-day plan as JSON, from entries such as "12:00 Tavern lunch" or "12:00 own lunch"."""
    request = TripRequest(
        **{"destination": {"name": TOWN.name, "country": "DE"}, "start_date": TUESDAY, **wishes}
    )
    stops, here = [], base
    for entry in entries or SOUND:
        clock, name = entry.split(" ", 1)
        meal = next((each for each in ("lunch", "dinner") if name.endswith(each)), None)
        known = GUIDE.by_id.get(name.removesuffix(f" {meal}"))
        start = _minutes(clock)
        leg = _leg(here, known or here, request) if here else None
        here = known or here
        stops.append(
            {
                "kind": "meal" if meal else "sight",
                "meal": meal,
                "lat": here.lat,
                "lon": here.lon,
                "start": clock,
                "end": hhmm(start + (known.minutes if known else 45)),
                "leg": leg,
                **_facts(known, meal, request),
            }
        )
    day = {
        "date": str(request.start_date),
        "city": TOWN.name,
        "timezone": TOWN.timezone,
        "stops": stops,
        "pauses": free_time(stops),
        "start_at": base and base.model_dump(),
        "end_at": base and base.model_dump(),
        "return_leg": base and _leg(here, base, request),
    }
    plan = {"request": request.model_dump(mode="json"), "days": [day]}
    return totalled(plan | {"rates": RATES.model_dump(mode="json")})


def _minutes(clock):
    return to_minutes(dt.time.fromisoformat(clock))


def free_time(stops):
    gaps = [
        (_minutes(a["end"]), _minutes(b["start"]) - (b["leg"] or {"minutes": 0})["minutes"])
        for a, b in pairwise(stops)
    ]
    return [
        {"kind": "free", "note": "Free time", "start": hhmm(start), "end": hhmm(end)}
        for start, end in gaps
        if end - start > 40
    ]


def _facts(known, meal, request):
    if known is None:
        return {
            "name": f"{meal.capitalize()} of your choice",
            "hours": {"value": "24/7", "basis": "estimated"},
            "cost": cost(TOWN.meal_allowance[meal] * request.people),
        }
    adult = (meal == "dinner" and known.price.dinner) or known.price.amount
    return {
        "name": known.name,
        "place_id": known.id,
        "categories": known.categories,
        "source": known.source,
        "hours": known.hours.model_dump(),
        "cost": cost(adult * request.people, known.price.basis),
    }


def _leg(a, b, request):
    travel = TravelTable(TOWN, pace_of(request).walk_kmh)
    km = travel.way(a, b, "walk").km
    mode = "walk" if km < 1.5 else "transit"
    fare = 0 if mode == "walk" else (2 + math.ceil(max(km - 5, 0))) * request.people
    minutes = travel.way(a, b, mode).minutes
    return {"mode": mode, "minutes": minutes, "km": km, "cost": cost(fare)}


def totalled(plan):
    legs = [each for day in plan["days"] for each in (day["return_leg"], *day["stops"]) if each]
    euros = sum(
        Decimal(item["cost"]["amount"]) for each in legs for item in (each, each.get("leg")) if item
    )
    local = {"amount": euros, "currency": "EUR"}
    usd = {"amount": round(euros / Decimal("0.8"), 2), "currency": "USD"}
    budget = local if plan["request"]["budget"] else None
    return plan | {"total": {"local": local, "usd": usd, "budget": budget}}


def euros(amount):
    return {"amount": amount, "currency": "EUR"}


def audited(plan, **job):
    job = AuditJob(**{"plan": plan, "rates": RATES, "last": True, **job})
    return audit(job, lambda destination: GUIDE if destination.name == TOWN.name else None)

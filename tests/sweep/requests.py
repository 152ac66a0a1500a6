"""Seeded trip requests. Each can be met, given enough money."""

import datetime as dt
import random
from decimal import Decimal

from tripwright.contracts.request import TripRequest
from tripwright.domain.categories import vocabulary
from tripwright.domain.diets import diet_fit
from tripwright.domain.geography import distance_km
from tripwright.domain.hours import daylight, open_windows
from tripwright.domain.money import convert, money
from tripwright.guide.store.starter_files import every_starter
from tripwright.rates.exchange import packaged_rates
from tripwright.wiring import Resources

CITIES = {starter.city.id: starter.destination for starter in every_starter()}
HOLIDAYS = [
    "01-01",
    "01-06",
    "03-28",
    "03-29",
    "05-01",
    "06-25",
    "07-14",
    "08-15",
    "12-25",
    "12-31",
]
DIETS = ["vegetarian", "vegan", "pescatarian", "halal", "kosher", "gluten_free", "nut_free"]
EXCLUSIONS = ["museum", "modern_art", "religious", "art", "nature", "seafood", "meat", "historic"]
# US dollars for each person each day, from less than a sandwich to plenty.
DAILY_BUDGETS = [None, None, None, 2, 8, 15, 25, 40, 60, 100, 250]


def guide_to(destination):
    return Resources().guides.load(destination)


def request_for(city, seed):
    rng = random.Random(f"{city}-{seed}")
    guide = guide_to(CITIES[city])
    date = dt.date(2027, 1, 1) + dt.timedelta(days=rng.randrange(365))
    if rng.random() < 0.15:
        date = dt.date.fromisoformat(f"2027-{rng.choice(HOLIDAYS)}")
    days = rng.choice([1] * 8 + [2, 2, 3, 3, 4, 5, rng.randint(6, 14)])
    fields = {"destination": CITIES[city], "start_date": date, "days": days}
    for choose in (_party, _tastes, _ends, _named, _onward, _budget):
        fields |= choose(rng, guide, fields)
    return TripRequest(**fields)


def _party(rng, guide, fields):
    children = [rng.randint(0, 16) for _ in range(rng.choice([0, 0, 0, 0, 1, 2, 3]))]
    return {
        "people": rng.choice([1, 1, 2, 2, 2, 3, 5, 12]) + len(children),
        "children": children,
        "pace": rng.choice(["normal", "normal", "normal", "relaxed", "packed"]),
        "wheelchair": rng.random() < 0.1,
        "limited_walking": rng.random() < 0.1,
        "max_walk_minutes": rng.choice([None] * 12 + [10, 15]),
        "max_walk_km": rng.choice([None] * 15 + [3]),
        "transport": rng.choice(["any"] * 8 + ["taxi", "no_taxi", "walk"]),
    }


def _tastes(rng, guide, fields):
    exclusions = rng.sample(EXCLUSIONS, rng.choice([0, 0, 1, 1, 2]))
    places = rng.sample([*guide.sights, *guide.eateries], rng.choice([0, 1, 2, 3]))
    interests = {place.categories[0] for place in places if not {*place.categories} & {*exclusions}}
    return {
        "interests": sorted(interests & vocabulary().keys()),
        "exclusions": exclusions,
        "diet": rng.sample(DIETS, rng.choice([0, 0, 0, 1, 1, 2])),
    }


def _ends(rng, guide, fields):
    central = [each.name for each in guide.landmarks if distance_km(each, guide.city) < 3]
    can_ride = fields["transport"] in ("any", "taxi")
    kind = rng.choice(["none"] * 5 + ["hotel"] * 3 + ["ship", "flight", "late", "half", "lost"])
    if kind == "hotel":
        return {"staying_at": rng.choice(central)}
    if kind == "lost":
        return {"staying_at": "Hotel Zork"}
    if kind == "ship" and can_ride and guide.city.id in ("barcelona", "stockholm"):
        ship = {"start_at": "port", "end_at": "port", "departure": "ship"}
        return {"days": 1, "day_wishes": [{"start": "08:00", "end": "16:30", **ship}]}
    if kind == "flight" and can_ride:
        flight = {"end": "21:00", "end_at": "airport", "departure": "flight"}
        return {"day_wishes": [{"day": fields["days"], **flight}]}
    if kind == "late":
        return {"day_wishes": [{"day": 1, "start": rng.choice(["11:00", "14:00", "16:30"])}]}
    if kind == "half":
        return {"day_wishes": [rng.choice([{"end": "14:00"}, {"skip_meals": ["dinner"]}])]}
    return {}


def _named(rng, guide, fields):
    """Only places that are open all afternoon on the first day, and that the party can reach."""
    if "day_wishes" in fields or fields["transport"] in ("walk", "no_taxi"):
        return {}
    date = fields["start_date"]

    def open_for(place, start, end):
        windows = open_windows(place.hours.value, guide.city, date)
        light = not place.daylight or end <= daylight(guide.city, date)[1]
        fits = any(
            opens <= start and end + place.hours.last_entry <= shuts for opens, shuts in windows
        )
        return light and fits and not (fields["wheelchair"] and place.wheelchair == "no")

    sights = [each for each in guide.sights if open_for(each, 10 * 60, 885 + each.minutes)]
    sights = [each for each in sights if each.minutes <= 180 and not each.part_of]
    tables = [
        each
        for each in guide.eateries
        if "dinner" in each.meals
        and open_for(each, 19 * 60, 19 * 60 + each.minutes)
        and all(diet_fit(each, diet) != "no" for diet in fields["diet"])
    ]
    kind = rng.choice(["none"] * 5 + ["see", "see", "ticket", "table", "avoid", "lost"])
    if kind == "see" and sights:
        return {"must_see": [rng.choice(sights).name]}
    if kind == "ticket" and sights:
        return {"bookings": [{"name": rng.choice(sights).name, "time": "14:45", "day": 1}]}
    if kind == "table" and tables:
        return {"bookings": [{"name": rng.choice(tables).name, "time": "19:00", "day": 1}]}
    if kind == "avoid":
        return {"avoid": [max(guide.sights, key=lambda place: place.fame).name]}
    return {"must_see": ["Zork's Moon Palace"]} if kind == "lost" else {}


def _onward(rng, guide, fields):
    if fields["days"] < 3 or "day_wishes" in fields or rng.random() > 0.3:
        return {}
    city = rng.choice(sorted(CITIES.keys() - {guide.city.id}))
    return {"onward": [{"destination": CITIES[city], "days": fields["days"] // 2}]}


def _budget(rng, guide, fields):
    daily = rng.choice(DAILY_BUDGETS)
    if daily is None:
        return {"spending": rng.choice([None, None, None, "low", "high"])}
    currency = rng.choice(["USD", "EUR", guide.city.currency])
    dollars = money(Decimal(daily * fields["people"] * fields["days"]), "USD")
    amount = convert(dollars, currency, packaged_rates([currency])).amount
    return {"budget": money(amount.to_integral_value(), currency)}

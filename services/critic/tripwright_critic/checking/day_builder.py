"""A timetable's day, once it has been read and timed, as a day of a `Plan`."""

import datetime as dt
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from tripwright.contracts.base import Point
from tripwright.contracts.items import FreeTime, MealOut, OwnMeal, Sight, Stop, Unlisted
from tripwright.contracts.money import Cost, Money, Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import Hours, Meal, Place
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.contracts.wishes import FromOutside
from tripwright.domain.clock import to_clock
from tripwright.domain.money import money
from tripwright.guide.store.city_guide import Guide
from tripwright.reading.amounts import Amount
from tripwright.travel.table import TravelTable
from tripwright_critic.checking.activity import Activity, StatedWay
from tripwright_critic.checking.costs.purse import Purse
from tripwright_critic.checking.missing_times import quickest
from tripwright_critic.limits import DayLimits, TripLimits
from tripwright_critic.rules.places import LONGEST_LOOK_MINUTES
from tripwright_critic.tariff import entry_cost, way_cost

# A stop at an eatery that names no meal is the latest that may have begun.
MEALS_FROM: list[tuple[Meal, int]] = [("dinner", 16 * 60 + 30), ("lunch", 11 * 60)]
UNKNOWN_HOURS = Hours(value="24/7 unknown", basis="estimated")
_FROM_THE_GUIDE = ("local_name", "categories", "source", "website", "hours", "book_ahead")


def _times(activity: Activity) -> dict[str, Any]:
    said = {"start": activity.said_start, "end": activity.said_end}
    assumed = [key for key, time in said.items() if time is None]
    return {"start": to_clock(activity.start), "end": to_clock(activity.end), "assumed": assumed}


class DayBuilder:
    def __init__(self, limits: TripLimits, guide: Guide, rates: Rates) -> None:
        self._limits, self._guide, self._city = limits, guide, guide.city
        self._purse = Purse(
            guide.city.currency, limits.party.people, rates, len(limits.party.children)
        )
        self._travel = TravelTable(guide.city, limits.pace.walk_kmh)

    def day(self, activities: Sequence[Activity], own: DayLimits, date: dt.date) -> Day:
        city = self._city
        start_at, end_at = (self._guide.locate(name) if name else None for name in own.ends)
        stops = list(self._stops(activities, start_at))
        pauses = [
            FreeTime(**_times(a), note=Note.quoting(a.name)) for a in activities if not a.is_stop
        ]
        return Day(
            date=date,
            city=city.name,
            timezone=city.timezone,
            start_at=start_at,
            stops=stops,
            pauses=pauses,
            end_at=end_at,
            return_leg=self._leg(stops[-1], end_at, StatedWay()) if stops and end_at else None,
        )

    def _stops(self, activities: Sequence[Activity], here: Point | None) -> Iterator[Stop]:
        visited = {each.place.id for each in activities if each.place}
        first = next((each.point for each in activities if each.point), self._city)
        for activity in (each for each in activities if each.is_stop):
            point = activity.point or here or first
            leg = self._leg(here, point, activity.way) if here else None
            yield self._stop(activity, point, leg, visited)
            here = point

    def _stop(self, activity: Activity, point: Point, leg: Leg | None, visited: set[str]) -> Stop:
        place = activity.place
        eating = place.kind == "eatery" if place else activity.meal is not None or activity.snack
        usual = next((meal for meal, start in MEALS_FROM if activity.start >= start), None)
        meal = (activity.meal or usual) if eating and not activity.snack else None
        facts: dict[str, Any] = {
            "name": activity.name,
            "meal": meal,
            "lat": point.lat,
            "lon": point.lon,
            "written": activity.written,
            **_times(activity),
            "cost": self._cost(activity, meal, visited),
            "leg": leg,
        }
        if activity.price is None:
            facts["assumed"].append("cost")
        if place:
            return self._at_a_place(activity, place, facts)
        if activity.unknown:
            facts.update(kind="meal" if eating else "sight")
        return (Unlisted if activity.unknown else OwnMeal)(hours=UNKNOWN_HOURS, **facts)

    def _at_a_place(self, activity: Activity, place: Place, facts: dict[str, Any]) -> Stop:
        facts = facts | {name: getattr(place, name) for name in _FROM_THE_GUIDE}
        if self._is_a_look(activity, place):
            free = Cost(amount=Decimal(0), currency=self._city.currency, basis="sourced")
            return Sight(place_id=place.id, outside=True, **facts | {"cost": free, "meal": None})
        item = MealOut if place.kind == "eatery" else Sight
        return item(place_id=place.id, why=place.summary, **facts)

    def _is_a_look(self, activity: Activity, place: Place) -> bool:
        """A short stop with no price, at a place that is to be seen only from outside."""
        wished = (self._guide.find(wish.name) for wish in self._limits.every(FromOutside))
        short = activity.end - activity.start <= LONGEST_LOOK_MINUTES
        unpaid = not (activity.price and activity.price.value)
        return unpaid and (activity.outside or (short and place in wished))

    def _cost(self, activity: Activity, meal: Meal | None, visited: set[str]) -> Cost:
        """The price as written, or the guide's where none is."""
        city, place, party = self._city, activity.place, self._limits.party
        if place:
            usual = entry_cost(place, meal, party, city, visited)
        else:
            allowance = city.meal_allowance[meal] if meal and not activity.unknown else Decimal(0)
            usual = money(allowance * party.people, city.currency)
        cost = self._as_written(activity.price, usual)
        basis = "sourced" if activity.price else place.price.basis if place else "estimated"
        return Cost(amount=cost.amount, currency=cost.currency, basis=basis)

    def _as_written(self, price: Amount | None, usual: Money) -> Money:
        if price is None:
            return usual
        once = price.value * self._purse.rate(price, usual.currency)
        each = self._purse.for_everyone(price, usual.currency)
        # A price that does not say whom it is for is for whichever makes it nearer the truth.
        for_each = price.per_person or abs(each - usual.amount) < abs(once - usual.amount)
        return money(each if for_each else once, usual.currency)

    def _leg(self, origin: Point, target: Point, said: StatedWay) -> Leg:
        if said.modes:
            way = quickest(self._travel, origin, target, said.modes)
        else:
            way = self._limits.usual_way(self._travel, origin, target)
        fare = self._as_written(said.price, way_cost(way, self._limits.party, self._city))
        cost = Cost(amount=fare.amount, currency=fare.currency, basis="estimated")
        return Leg(mode=way.mode, minutes=way.minutes, km=way.km, basis=way.basis, cost=cost)

"""A timetable that has been read, as a day of a `Plan`."""

import datetime as dt
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from tripwright.contracts.base import Point
from tripwright.contracts.items import FreeTime, MealOut, OwnMeal, Sight, Stop, Unlisted
from tripwright.contracts.money import Cost, Money, Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import Hours, Meal
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import to_clock
from tripwright.domain.money import money
from tripwright.guide.store.city_guide import Guide
from tripwright.reading.amounts import Amount
from tripwright.render.notes import note
from tripwright.travel.table import TravelTable
from tripwright_critic.checking.activities import Activity, StatedWay
from tripwright_critic.checking.missing_times import quickest
from tripwright_critic.checking.totals import Purse
from tripwright_critic.limits import DayLimits, TripLimits
from tripwright_critic.tariff import entry_cost, way_cost

# A stop at an eatery that names no meal is the latest that may have begun.
MEALS_FROM: list[tuple[Meal, int]] = [("dinner", 16 * 60 + 30), ("lunch", 11 * 60)]
UNKNOWN_HOURS = Hours(value="24/7 unknown", basis="estimated")
_FROM_THE_GUIDE = ("local_name", "categories", "source", "hours", "book_ahead")


class DayBuilder:
    def __init__(self, limits: TripLimits, guide: Guide, rates: Rates) -> None:
        self._limits, self._guide, self._city = limits, guide, guide.city
        self._purse = Purse(guide.city.currency, limits.party.people, rates)
        self._travel = TravelTable(guide.city, limits.pace.walk_kmh)

    def day(self, activities: Sequence[Activity], number: int, date: dt.date) -> Day:
        city = self._city
        ends = DayLimits(self._limits, number, city).ends
        start_at, end_at = (self._guide.locate(name) if name else None for name in ends)
        stops = list(self._stops(activities, start_at))
        pauses = [
            FreeTime(
                start=to_clock(each.start), end=to_clock(each.end), note=Note.quoting(each.name)
            )
            for each in activities
            if not each.is_stop and each.end > each.start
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
        eating = place.kind == "eatery" if place else activity.meal is not None
        usual = next((meal for meal, start in MEALS_FROM if activity.start >= start), None)
        meal = (activity.meal or usual) if eating else None
        facts: dict[str, Any] = {
            "name": activity.name,
            "meal": meal,
            "lat": point.lat,
            "lon": point.lon,
            "start": to_clock(activity.start),
            "end": to_clock(activity.end),
            "cost": self._cost(activity, meal, visited),
            "leg": leg,
        }
        if place:
            facts |= {name: getattr(place, name) for name in _FROM_THE_GUIDE}
            return (MealOut if eating else Sight)(place_id=place.id, why=place.summary, **facts)
        if activity.unknown:
            facts.update(kind="meal" if eating else "sight", cautions=[note("timetable.unlisted")])
        return (Unlisted if activity.unknown else OwnMeal)(hours=UNKNOWN_HOURS, **facts)

    def _cost(self, activity: Activity, meal: Meal | None, visited: set[str]) -> Cost:
        """The price as written, or the guide's where none is."""
        city, place, party = self._city, activity.place, self._limits.party
        if place:
            usual = entry_cost(place, meal, party, city, visited)
        else:
            usual = money(
                city.meal_allowance[meal] * party.people if meal else Decimal(0), city.currency
            )
        cost = self._as_written(activity.price, usual)
        basis = place.price.basis if place and cost == usual else "estimated"
        return Cost(amount=cost.amount, currency=cost.currency, basis=basis)

    def _as_written(self, price: Amount | None, usual: Money) -> Money:
        if price is None:
            return usual
        once = self._purse.worth(price, usual.currency)
        each = once * self._purse.people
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

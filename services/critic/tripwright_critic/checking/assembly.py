"""A timetable that has been read, as a day of a `Plan`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tripwright.contracts.base import Point
from tripwright.contracts.items import FreeTime, MealOut, OwnMeal, Sight, Stop, Unlisted
from tripwright.contracts.money import Cost, Money
from tripwright.contracts.places import Hours, Meal
from tripwright.contracts.plan import Day
from tripwright.contracts.request import TripRequest
from tripwright.contracts.travel import Leg, Mode
from tripwright.domain.clock import to_clock
from tripwright.domain.frame import Frame
from tripwright.domain.money import money
from tripwright.domain.pace import pace_of
from tripwright.guide.store.guides import Guide
from tripwright.reading.amounts import Amount
from tripwright.travel.distance import leg_minutes, street_km
from tripwright_critic.checking.items import Item, Way
from tripwright_critic.checking.sums import Purse
from tripwright_critic.tariff import entry_cost, fare
from tripwright_critic.trip import usual_way

DINNER_FROM = 16 * 60 + 30
LUNCH_FROM = 11 * 60
UNKNOWN_HOURS = Hours(value="24/7 unknown", basis="estimated")


@dataclass(frozen=True)
class Assembler:
    request: TripRequest
    guide: Guide
    purse: Purse

    def day(self, items: Sequence[Item], frame: Frame) -> Day:
        city = self.guide.city
        start_at, end_at = (
            self.guide.locate(n) if n else None for n in (frame.start_at, frame.end_at)
        )
        stops: list[Stop] = []
        here: Point | None = start_at
        visited = {item.place.id for item in items if item.place}
        first = next((item.point for item in items if item.point), city)
        for item in (each for each in items if each.is_stop):
            point = item.point or here or first
            leg = self._leg(here, point, item.way) if here else None
            stops.append(self._stop(item, point, leg, visited))
            here = point
        pauses = [
            FreeTime(start=to_clock(item.start), end=to_clock(item.end), note=item.name)
            for item in items
            if not item.is_stop and item.end > item.start
        ]
        return Day(
            date=frame.date,
            city=city.name,
            timezone=city.timezone,
            start_at=start_at,
            stops=stops,
            pauses=pauses,
            end_at=end_at,
            return_leg=self._leg(here, end_at, Way()) if stops and here and end_at else None,
        )

    def _stop(self, item: Item, point: Point, leg: Leg | None, visited: set[str]) -> Stop:
        place = item.place
        eating = place.kind == "eatery" if place else item.meal is not None
        meal = (item.meal or _meal_at(item.start)) if eating else None
        known, other = (MealOut, OwnMeal) if eating else (Sight, Unlisted)
        return (known if place else Unlisted if item.unknown else other)(
            kind="meal" if eating else "sight",
            name=item.name,
            place_id=place.id if place else None,
            local_name=place.local_name if place else None,
            meal=meal,
            lat=point.lat,
            lon=point.lon,
            categories=place.categories if place else [],
            source=place.source if place else "",
            start=to_clock(item.start),
            end=to_clock(item.end),
            hours=place.hours if place else UNKNOWN_HOURS,
            cost=self._cost(item, meal, visited),
            leg=leg,
            why=place.summary if place else "",
            cautions=["It is not in the guide, so nothing about it is checked."] * item.unknown,
            book_ahead=bool(place and place.book_ahead),
        )

    def _cost(self, item: Item, meal: Meal | None, visited: set[str]) -> Cost:
        """The price as written, or the guide's where none is."""
        city, place = self.guide.city, item.place
        allowance = city.meal_allowance[meal] * self.request.people if meal else Decimal(0)
        usual = (
            entry_cost(place, meal, self.request, city, visited)
            if place
            else money(allowance, city.currency)
        )
        cost = self._as_written(item.price, usual)
        basis = place.price.basis if place and cost == usual else "estimated"
        return Cost(amount=cost.amount, currency=cost.currency, basis=basis)

    def _as_written(self, price: Amount | None, usual: Money) -> Money:
        if price is None:
            return usual
        once = self.purse.worth(price, usual.currency)
        each = once * self.request.people
        # A price that does not say whom it is for is for whichever makes it nearer the truth.
        for_each = price.per_person or abs(each - usual.amount) < abs(once - usual.amount)
        return money(each if for_each else once, usual.currency)

    def _leg(self, origin: Point, target: Point, way: Way) -> Leg:
        km, pace = street_km(origin, target), pace_of(self.request)
        ways: list[tuple[int, Mode]] = [(leg_minutes(m, km, pace.walk_kmh), m) for m in way.modes]
        minutes, mode = min(ways, default=usual_way(km, self.request, pace))
        cost = self._as_written(way.price, fare(mode, km, self.request, self.guide.city))
        return Leg(
            mode=mode,
            minutes=minutes,
            km=km,
            cost=Cost(amount=cost.amount, currency=cost.currency, basis="estimated"),
        )


def _meal_at(start: int) -> Meal | None:
    return "dinner" if start >= DINNER_FROM else "lunch" if start >= LUNCH_FROM else None

"""A mended day as a day of the plan. What was written stays, unless it is known to be wrong."""

from decimal import Decimal
from typing import Any

from tripwright.contracts.base import Point
from tripwright.contracts.items import BaseStop, OwnMeal, Stop
from tripwright.contracts.money import Cost
from tripwright.contracts.plan import Day
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import to_clock
from tripwright.domain.money import convert, money
from tripwright.domain.tolerances import least_price
from tripwright.travel.table import Way, spot
from tripwright_synthesizer import prose
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import Entry
from tripwright_synthesizer.mending.timing import DayTimer, Timed
from tripwright_synthesizer.mending.ways import Call
from tripwright_synthesizer.stop_writer import leg_by, stop_at


class DayScribe:
    def __init__(self, inputs: Inputs, timer: DayTimer) -> None:
        self._inputs, self._timer, self._city = inputs, timer, timer.frame.city
        earlier, now = (inputs.job.previous or inputs.job).request, inputs.request
        self._same_party = (earlier.people, earlier.children) == (now.people, now.children)
        self._scale = Decimal(now.people) / earlier.people

    def day(self, timed: Timed) -> Day:
        ways, frame = self._timer.ways, self._timer.frame
        today = {
            e.place.id for e in timed.entries if e.place and not getattr(e.item, "outside", False)
        }
        here: Point | None = ways.start_at
        stops, pauses = [], []
        for call in timed.calls:
            item = call.entry.item
            times = {"start": to_clock(call.start), "end": to_clock(call.start + call.minutes)}
            if isinstance(item, BaseStop):
                leg = self._leg(here, call.at, call.way, item.leg)
                stops.append(self._stop(call, item, today).model_copy(update=times | {"leg": leg}))
                here = call.at
            else:
                pauses.append(item.model_copy(update=times))
        return Day(
            date=frame.date,
            city=self._city.name,
            timezone=self._city.timezone,
            title=self._title(timed.entries, has_stops=bool(stops)),
            start_at=ways.start_at,
            stops=stops,
            pauses=pauses,
            end_at=ways.end_at,
            return_leg=self._leg(here, ways.end_at, timed.way_back, None),
            notes=prose.day_notes(self._timer.frame, self._inputs),
        )

    def _title(self, entries: list[Entry], *, has_stops: bool) -> str:
        sights = [e.candidate for e in entries if e.candidate and e.is_sight]
        if has_stops and not sights:
            return self._city.name
        return prose.title(sights, self._city.name, travelling=False)

    def _stop(self, call: Call, stop: Stop, today: set[str]) -> Stop:
        timer, candidate = self._timer, call.entry.candidate
        cost = self._local(stop.cost)
        if candidate is None:
            cost = cost.model_copy(update={"amount": self._for_this_party(cost, stop)})
            return stop.model_copy(update={"lat": call.at.lat, "lon": call.at.lon, "cost": cost})
        hours = call.start, call.start + call.minutes
        fresh = stop_at(
            candidate,
            self._inputs,
            timer.frame,
            timer.purse,
            meal=stop.meal,
            hours=hours,
            today=today,
        )
        kept: dict[str, Any] = {"written": stop.written, "why": stop.why or fresh.why}
        if getattr(stop, "outside", False):
            kept["outside"] = True
        if (
            "cost" in stop.assumed
            or call.entry.ticket_alone
            or stop.place_id in self._inputs.outside
        ):
            kept["assumed"] = ["cost"]
        elif self._stands(cost, fresh.cost, is_a_ticket=stop.kind == "sight"):
            kept["cost"] = cost
        return fresh.model_copy(update=kept)

    def _stands(self, stated: Cost, usual: Cost, *, is_a_ticket: bool) -> bool:
        """A dearer ticket may be a tour. A price that is the usual one keeps the usual's basis."""
        least = least_price(usual.amount, is_a_ticket=is_a_ticket)
        return self._same_party and least <= stated.amount != usual.amount

    def _for_this_party(self, cost: Cost, stop: Stop) -> Decimal:
        is_new = isinstance(stop, OwnMeal) and stop not in self._timer.written.stops
        return cost.amount if is_new else money(cost.amount * self._scale, cost.currency).amount

    def _local(self, cost: Cost) -> Cost:
        local = convert(cost, self._city.currency, self._inputs.rates)
        return cost.model_copy(update=dict(local))

    def _leg(
        self, origin: Point | None, target: Point | None, way: Way | None, own: Leg | None
    ) -> Leg | None:
        if not (origin and target and way):
            return None
        leg, ends = leg_by(way, self._timer.purse, self._city), (spot(origin), spot(target))
        written = own if own and not (own.km or way.km) else self._timer.ways.written.get(ends)
        if ends in self._timer.ways.between_cities:
            return written
        return self._at_its_stated_fare(leg, written) if written else leg

    def _at_its_stated_fare(self, leg: Leg, written: Leg) -> Leg:
        """A pass may cover any ride but a taxi."""
        fare, is_a_cab = self._local(written.cost), leg.mode == "taxi" and leg.km
        too_low = is_a_cab and fare.amount < least_price(leg.cost.amount, is_a_ticket=False)
        stands = written.mode == leg.mode and self._same_party and not too_low
        return leg.model_copy(update={"cost": fare}) if stands else leg

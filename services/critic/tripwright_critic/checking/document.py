"""Checking a plan that is in Tripwright's JSON."""

import datetime as dt
import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tripwright.contracts.audit import Finding
from tripwright.contracts.dialogue import Answer
from tripwright.contracts.items import Stop
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Rates
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.domain.geography import distance_km
from tripwright.domain.money import written
from tripwright.errors import TripwrightError
from tripwright.guide.store.gazetteer import full_name
from tripwright.guide.store.guides import Guide
from tripwright.reading import read_request
from tripwright_critic.audit import audit
from tripwright_critic.checking.items import Item, Way
from tripwright_critic.checking.mentions import mentions
from tripwright_critic.checking.verdict import verdict
from tripwright_critic.rules.costs import RATE_DRIFT
from tripwright_critic.tariff import added_up, costs_shown
from tripwright_critic.trip import REWORK, Atlas, Trip, span

FORMAT = 1
# A park's gate can be this far from its middle.
MISPLACED_KM = 2
_NOT_WISHES = {"destination", "onward", "start_date", "days", "people", "children", "assumptions"}


def read_document(text: str) -> tuple[Plan, bool]:
    """The plan, and whether Tripwright's planner made it."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TripwrightError(
            f"The itinerary looks like JSON, but is not valid: {error}."
        ) from None
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise TripwrightError(
            f"The plan is in format {version}, and this Tripwright reads only format {FORMAT}."
        )
    try:
        plan = Plan.model_validate(document | {"audit": None})
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        raise TripwrightError(
            f"The JSON is not a Tripwright plan: {where}: {problem['msg']}."
        ) from None
    if not 1 <= len(plan.days) <= MAX_DAYS:
        raise TripwrightError(f"The plan has {len(plan.days)} days; it needs from 1 to {MAX_DAYS}.")
    # A checked itinerary is exported with its `repair`, and stays its writer's.
    ours = (
        plan.rates is not None and all(day.city for day in plan.days) and "repair" not in document
    )
    return plan, ours


def with_request(plan: Plan, asked: str, answers: Sequence[Answer], today: dt.date) -> Plan:
    """The plan, held to further wishes, and moved if they name another date."""
    own = plan.request
    ages = f", children aged {' and '.join(map(str, own.children))}" if own.children else ""
    known = f"{own.days} days in {full_name(own.destination)} from {own.start_date}"
    known += f", {own.people} people{ages}"
    new = read_request(known, today=today, answers=[Answer(text=asked), *answers])
    changes: dict[str, Any] = {"start_date": new.start_date}
    if new.people != own.people:
        changes |= {"people": new.people, "children": new.children}
    for name, value in new:
        if name not in _NOT_WISHES and value != TripRequest.model_fields[name].default:
            before = getattr(own, name)
            changes[name] = (
                [*before, *(v for v in value if v not in before)]
                if isinstance(value, list)
                else value
            )
    moved = new.start_date - own.start_date
    days = [day.model_copy(update={"date": day.date + moved}) for day in plan.days]
    return plan.model_copy(update={"request": own.model_copy(update=changes), "days": days})


def check_own(plan: Plan, rates: Rates, *, rebudgeted: bool) -> Plan:
    budget = plan.request.budget
    if rebudgeted and budget and plan.rates:
        # The plan's own rates stand, and the total in a new budget's currency is not its claim.
        wider = plan.rates.model_copy(update={"per_usd": rates.per_usd | plan.rates.per_usd})
        total = added_up(costs_shown(plan.days), budget.currency, wider)
        plan = plan.model_copy(
            update={"rates": wider, "total": plan.total.model_copy(update={"budget": total})}
        )
    result = audit(AuditJob(plan=plan, last=True, edited=True))
    return plan.model_copy(update={"audit": result})


def check_foreign(plan: Plan, guides: Sequence[Guide], rates: Rates) -> Plan:
    """A plan in the published shape, whose places are known only by name."""
    request, found = plan.request, list(_wrong_totals(plan, rates))
    if len(plan.days) > request.days:
        raise TripwrightError(
            f"The plan has {len(plan.days)} days, but its request is for {request.days}."
        )
    days, items = [], []
    for number, (day, index) in enumerate(zip(plan.days, request.city_of_day, strict=False), 1):
        guide = guides[index]
        own = [_item(stop, guide) for stop in day.stops]
        stops = []
        for stop, item in zip(day.stops, own, strict=True):
            if item.place and (km := distance_km(stop, item.place)) > MISPLACED_KM:
                message = f"{stop.name} is {km:.1f} km from where the plan puts it."
                found.append(
                    Finding(rule="real", message=message, day=number, stop=stop.name, fix=REWORK)
                )
            identity = {"place_id": item.place.id if item.place else None}
            stops.append(TypeAdapter(Stop).validate_python(dict(stop) | identity))
        named = {"city": guide.city.name, "timezone": guide.city.timezone}
        days.append(day.model_copy(update={"stops": stops, **named}))
        items.append(own)
    plan = plan.model_copy(update={"days": days, "author": "other"})
    trip = Trip(plan, [Atlas(guide.city, guide) for guide in guides], rates)
    return plan.model_copy(update={"audit": verdict(trip, items, found)})


def _item(stop: Stop, guide: Guide) -> Item:
    place, named = guide.find(stop.name), mentions(stop.name, guide)
    exact = [mention for mention in named if not mention.approximate]
    if place is None and exact and exact[0].found:
        place = guide.find(exact[0].found.name)
    if stop.kind == "meal" and not exact:
        place = None
    start, end = span(stop.start, stop.end)
    return Item(
        name=place.name if place else stop.name,
        place=place,
        point=place or stop,
        unknown=place is None and (stop.kind == "sight" or any(not m.found for m in exact)),
        meal=(stop.meal or "lunch") if stop.kind == "meal" else None,
        way=Way(modes={stop.leg.mode}, minutes=stop.leg.minutes) if stop.leg else Way(),
        earliest=start,
        latest=start,
        firm_end=end,
    )


def _wrong_totals(plan: Plan, rates: Rates) -> Iterator[Finding]:
    costs = costs_shown(plan.days)
    for shown in dict.fromkeys(filter(None, (plan.total.local, plan.total.budget, plan.total.usd))):
        due = added_up(costs, shown.currency, rates)
        exchanged = any(cost.amount and cost.currency != shown.currency for cost in costs)
        if abs(shown.amount - due.amount) > due.amount * (RATE_DRIFT if exchanged else Decimal(0)):
            right = "about " * exchanged + written(due)
            message = f"The costs add up to {right}, but the total says {written(shown)}."
            yield Finding(rule="costs", message=message, fix=REWORK)

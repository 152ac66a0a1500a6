"""Checking a plan that is in Tripwright's JSON."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pydantic import TypeAdapter, ValidationError

from tripwright.contracts.audit import Finding
from tripwright.contracts.items import Stop
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Rates
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.domain.geography import distance_km
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.audit import audit
from tripwright_critic.checking.activities import Activity, StatedWay
from tripwright_critic.checking.mentions import mentions
from tripwright_critic.checking.verdict import verdict
from tripwright_critic.rules.costs import RATE_DRIFT
from tripwright_critic.tariff import added_up, costs_shown
from tripwright_critic.trip import REWORK, CityFacts, LoadGuide, Trip, span

FORMAT = 1
# A park's gate can be this far from its middle.
MISPLACED_KM = 2
_STOP: TypeAdapter[Stop] = TypeAdapter(Stop)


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
        steps = problem["loc"]
        # After an index into one of these, pydantic names the variant, which is no field.
        tags = {at + 2 for at, step in enumerate(steps) if step in ("stops", "pauses", "wishes")}
        where = ".".join(str(step) for at, step in enumerate(steps) if at not in tags)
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


def with_request(plan: Plan, request: TripRequest) -> Plan:
    """The plan, held to other wishes, and moved if they name another date."""
    moved = request.start_date - plan.request.start_date
    days = [day.model_copy(update={"date": day.date + moved}) for day in plan.days]
    return plan.model_copy(update={"request": request, "days": days})


def check_own(plan: Plan, rates: Rates, load_guide: LoadGuide, *, rebudgeted: bool) -> Plan:
    budget = plan.request.budget
    if rebudgeted and budget and plan.rates:
        # The plan's own rates stand, and the total in a new budget's currency is not its claim.
        wider = plan.rates.model_copy(update={"per_usd": rates.per_usd | plan.rates.per_usd})
        total = added_up(costs_shown(plan.days), budget.currency, wider)
        plan = plan.model_copy(
            update={"rates": wider, "total": plan.total.model_copy(update={"budget": total})}
        )
    result = audit(AuditJob(plan=plan, last=True, edited=True), load_guide)
    return plan.model_copy(update={"audit": result})


def check_foreign(plan: Plan, guides: Sequence[Guide], rates: Rates) -> Plan:
    """A plan in the published shape, whose places are known only by name."""
    request, found = plan.request, list(_wrong_totals(plan, rates))
    if len(plan.days) > request.days:
        raise TripwrightError(
            f"The plan has {len(plan.days)} days, but its request is for {request.days}."
        )
    days, written = [], []
    for number, (day, index) in enumerate(zip(plan.days, request.city_of_day, strict=False), 1):
        city = guides[index].city
        written.append([_activity(stop, guides[index]) for stop in day.stops])
        stops = list(map(_identified, day.stops, written[-1]))
        found += _misplaced(day.stops, written[-1], number)
        days.append(
            day.model_copy(update={"stops": stops, "city": city.name, "timezone": city.timezone})
        )
    plan = plan.model_copy(update={"days": days, "author": "other"})
    trip = Trip(plan, [CityFacts(guide.city, guide) for guide in guides], rates)
    return plan.model_copy(update={"audit": verdict(trip, written, found)})


def _identified(stop: Stop, activity: Activity) -> Stop:
    """With the guide's id in place of any that it claims."""
    place_id = activity.place.id if activity.place else None
    item = "unlisted" if activity.unknown else None
    return _STOP.validate_python(dict(stop) | {"place_id": place_id, "item": item})


def _misplaced(
    stops: Sequence[Stop], activities: Sequence[Activity], day: int
) -> Iterator[Finding]:
    for stop, activity in zip(stops, activities, strict=True):
        if activity.place and (km := distance_km(stop, activity.place)) > MISPLACED_KM:
            message = note("timetable.misplaced", name=stop.name, km=km)
            yield Finding(rule="real", message=message, day=day, stop=stop.name, fix=REWORK)


def _activity(stop: Stop, guide: Guide) -> Activity:
    place, named = guide.find(stop.name), mentions(stop.name, guide)
    exact = [mention for mention in named if not mention.approximate]
    if place is None and exact and exact[0].found:
        place = guide.find(exact[0].found.name)
    if stop.kind == "meal" and not exact:
        place = None
    start, end = span(stop.start, stop.end)
    return Activity(
        name=place.name if place else stop.name,
        place=place,
        point=place or stop,
        unknown=place is None and (stop.kind == "sight" or any(not m.found for m in exact)),
        meal=(stop.meal or "lunch") if stop.kind == "meal" else None,
        way=StatedWay(modes={stop.leg.mode}, minutes=stop.leg.minutes) if stop.leg else StatedWay(),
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
            message = note("costs.total", due=due, shown=shown)
            if exchanged:
                message = note("stated_costs.wrong_exchange", due=due, shown=shown)
            yield Finding(rule="costs", message=message, fix=REWORK)

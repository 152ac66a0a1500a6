"""Checking a plan that is in Tripwright's JSON."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from tripwright.contracts.audit import Finding, verdict_for
from tripwright.contracts.items import Stop, Unlisted
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Money, Rates
from tripwright.contracts.note import Note
from tripwright.contracts.places import Destination, Place
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS, MealCap
from tripwright.domain.clock import span
from tripwright.domain.geography import distance_km
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.known_names import KnownNames
from tripwright.render.notes import note
from tripwright_critic.audit import LoadGuide, audit
from tripwright_critic.checking.activity import Activity, ReadDay, StatedWay
from tripwright_critic.checking.costs.check import shown_costs
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.reader.roles import mark_roles
from tripwright_critic.checking.reader.scopes import mark_scopes
from tripwright_critic.checking.reader.steps import steps_of
from tripwright_critic.checking.reader.tokens import tokens_of
from tripwright_critic.checking.verdict import verdict, written_trip
from tripwright_critic.outcomes.results import wish_results
from tripwright_critic.rules.costs import RATE_DRIFT
from tripwright_critic.tariff import added_up, costs_shown
from tripwright_critic.trip import Findings, fault

FORMAT = 1
# A park's gate can be this far from its middle.
MISPLACED_KM = 2


def read_document(text: str) -> tuple[Plan, bool]:
    """The plan, and whether Tripwright's planner made it. Only a checked one keeps its audit."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        reason = f"The itinerary looks like JSON, but is not valid: {error}."
        raise TripwrightError(reason) from None
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise TripwrightError(
            f"The plan is in format {version}, and this Tripwright reads only format {FORMAT}."
        )
    # Release 0.1 marked a checked itinerary only by exporting it with its `repair`.
    checked = document.get("author") == "other" or "repair" in document
    try:
        plan = Plan.model_validate(document if checked else document | {"audit": None})
    except ValidationError as error:
        raise TripwrightError(f"The JSON is not a Tripwright plan: {_problem(error)}.") from None
    if not 1 <= len(plan.days) <= MAX_DAYS:
        raise TripwrightError(f"The plan has {len(plan.days)} days; it needs from 1 to {MAX_DAYS}.")
    return plan, bool(plan.rates) and all(day.city for day in plan.days) and not checked


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    steps = first["loc"]
    # After an index into one of these, pydantic names the variant, which is no field.
    tags = {at + 2 for at, step in enumerate(steps) if step in ("stops", "pauses", "wishes")}
    where = ".".join(str(step) for at, step in enumerate(steps) if at not in tags)
    return f"{where}: {first['msg']}"


def with_request(plan: Plan, request: TripRequest) -> Plan:
    """The plan, held to other wishes, and moved if they name another date."""
    moved = request.start_date - plan.request.start_date
    days = [day.model_copy(update={"date": day.date + moved}) for day in plan.days]
    return plan.model_copy(update={"request": request, "days": days})


def check_own(
    plan: Plan,
    own_budget: Money | None,
    rates: Rates,
    load_guide: LoadGuide,
    unread: Sequence[Note],
) -> Plan:
    budget = plan.request.budget
    # The plan's own rates stand, but it cannot be blamed for lacking a new wish's currency.
    new_budget = budget if budget != own_budget else None
    if plan.rates and (new_budget or plan.request.of_kind(MealCap)):
        wider = plan.rates.model_copy(update={"per_usd": rates.per_usd | plan.rates.per_usd})
        plan = plan.model_copy(update={"rates": wider})
    if plan.rates and new_budget:
        total = added_up(costs_shown(plan.days), new_budget.currency, plan.rates)
        plan = plan.model_copy(update={"total": plan.total.model_copy(update={"budget": total})})
    result = audit(AuditJob(plan=plan, last=True, edited=True), load_guide)
    unchecked = [*result.unchecked, *(str(each.fields["words"]) for each in unread)]
    said = {"unchecked": unchecked, "notes": [*unread, *result.notes]}
    result = result.model_copy(update=said | {"verdict": verdict_for(result.findings, unchecked)})
    return plan.model_copy(update={"audit": result})


def base_of(plan: Plan) -> Destination:
    """The first day of a checked itinerary may be a day trip, to a city that has no guide."""
    notes = plan.audit.notes if plan.audit else []
    bases = (each.fields.get("base") for each in notes if each.code == "checked_as.day_trip")
    with suppress(ValidationError):
        return Destination.model_validate(next(bases, plan.request.destination))
    return plan.request.destination


def check_foreign(
    plan: Plan,
    guides: Sequence[Guide],
    rates: Rates,
    known: KnownNames,
    notes: Sequence[Note],
    *,
    is_changed: bool,
) -> Plan:
    """A plan in the published shape, whose places are known only by name.

    `guides` has one for each of its destinations, and then that of its base.
    """
    request, found = plan.request, list(_wrong_totals(plan, rates))
    if len(plan.days) > request.days:
        raise TripwrightError(
            f"The plan has {len(plan.days)} days, but its request is for {request.days}."
        )
    days, read = [], []
    for number, (day, index) in enumerate(zip(plan.days, request.city_of_day, strict=False), 1):
        guide = guides[index]
        # A day may have stops in the city that it sets out from.
        base = guides[index - 1]
        finder = NameFinder(list(dict.fromkeys([guide, base])), known)
        activities = [_activity(stop, finder) for stop in day.stops]
        read.append(ReadDay(guide=guide, activities=activities))
        days.append(_with_the_guides_ids(day, read[-1]))
        found += _misplaced(day, activities, number)
    trip = written_trip(plan.model_copy(update={"days": days}), guides, rates)
    earlier = plan.audit.notes if plan.audit else []
    result = verdict(trip, read, [*found, *shown_costs(trip)], [*filter(_lasts, earlier), *notes])
    if plan.audit:
        findings = _with_what_the_text_showed(plan, result.findings, is_changed=is_changed)
        whole = {"findings": findings, "verdict": verdict_for(findings, result.unchecked)}
        result = result.model_copy(update=whole | {"wishes": wish_results(trip, findings)})
    return trip.plan.model_copy(update={"audit": result})


def _lasts(said: Note) -> bool:
    """Whether it is about the itinerary's text, and so cannot be worked out again."""
    if said.topic == "unchecked":
        return "words" in said.fields and said.code != "unchecked.place"
    return said.topic == "checked_as"


def _with_the_guides_ids(day: Day, read: ReadDay) -> Day:
    """They replace any that the stops claim, and decide what kind of item each is."""
    stops = [
        dict(stop, place_id=each.place and each.place.id, item="unlisted" if each.unknown else None)
        for stop, each in zip(day.stops, read.activities, strict=True)
    ]
    city = read.guide.city
    return Day(**dict(day, stops=stops, city=city.name, timezone=city.timezone))


def _misplaced(day: Day, activities: Sequence[Activity], number: int) -> Findings:
    for stop, read in zip(day.stops, activities, strict=True):
        if read.place and (km := distance_km(stop, read.place)) > MISPLACED_KM:
            yield read.fault("real", note("timetable.misplaced", name=stop.name, km=km), number)


def _with_what_the_text_showed(
    plan: Plan, found: Sequence[Finding], *, is_changed: bool
) -> list[Finding]:
    """Where a checked itinerary's JSON lacks the facts, the first audit knew better."""
    earlier = [e for e in (plan.audit.findings if plan.audit else []) if _needs_the_text(e, plan)]
    if is_changed:
        earlier = [e for e in earlier if e.rule != "open" and "budget" not in e.message.code]
    fresh = (e for e in found if (is_changed and e.rule != "legs") or not _needs_the_text(e, plan))
    told = {(each.rule, each.day, each.stop) for each in earlier if each.stop}
    return [*(each for each in fresh if (each.rule, each.day, each.stop) not in told), *earlier]


def _needs_the_text(finding: Finding, plan: Plan) -> bool:
    """It rests on the text's totals or dates, or on a stop or a time that it left open."""
    stops = [stop for day in plan.days for stop in day.stops]
    doubted = set(plan.audit.unchecked if plan.audit else [])
    for before, stop in zip([*stops[:1], *stops], stops, strict=False):
        if stop.name != finding.stop:
            continue
        if {stop.name, stop.written} & doubted:
            return True
        if finding.rule == "legs":
            return _is_of_a_stated_leg(finding, {*before.assumed, *stop.assumed})
        if finding.rule == "open":
            return "start" in stop.assumed and finding.message.code != "open.closed"
    code = finding.message.code
    if code == "broken.must_see":
        return finding.message.fields.get("name") in doubted
    is_stated = code.startswith("stated_costs.") and code != "stated_costs.wrong_exchange"
    return is_stated or code == "checked_as.weekday"


def _is_of_a_stated_leg(finding: Finding, assumed: set[str]) -> bool:
    """Or of one between times that were only assumed."""
    facts = finding.message.fields
    return "stated" in facts or facts.get("mode") == "walk" or bool(assumed & {"start", "end"})


def _named(stop: Stop, finder: NameFinder) -> Name | None:
    """None for such as "Lunch near the Louvre"."""
    tokens = tokens_of(stop.name, finder.names_in(Line(number=1, text=stop.name)))
    if not tokens:
        return None
    mark_scopes(tokens)
    mark_roles(tokens, "entry")
    return next((head.token.name for step in steps_of(tokens) for head in step.heads), None)


def _activity(stop: Stop, finder: NameFinder) -> Activity:
    name = _named(stop, finder)
    # What a check could not place stays unchecked.
    was_unknown = isinstance(stop, Unlisted) and bool(stop.written)
    place = name.found if name and isinstance(name.found, Place) and not was_unknown else None
    # A check puts what it cannot place at a neighbouring stop.
    is_placed = not (stop.written or stop.assumed)
    is_named = stop.kind == "sight" or isinstance(stop, Unlisted) or (name and not name.found)
    way = StatedWay(modes={stop.leg.mode}, minutes=stop.leg.minutes) if stop.leg else StatedWay()
    activity = Activity(
        name=place.name if place else stop.name,
        place=place,
        point=place or (stop if is_placed else None),
        unknown=place is None and bool(is_named),
        elsewhere=name.elsewhere if name else None,
        meal=(stop.meal or "lunch") if stop.kind == "meal" else None,
        way=way if is_placed else StatedWay(),
    )
    return _timed(activity, stop)


def _timed(activity: Activity, stop: Stop) -> Activity:
    start, end = span(stop.start, stop.end)
    activity = replace(activity, said_end=None if "end" in stop.assumed else end)
    if "start" in stop.assumed:
        return replace(activity, in_passing=True)
    return replace(activity, said_start=start, earliest=start, latest=start)


def _wrong_totals(plan: Plan, rates: Rates) -> Findings:
    costs = costs_shown(plan.days)
    for shown in dict.fromkeys(filter(None, (plan.total.local, plan.total.budget, plan.total.usd))):
        due = added_up(costs, shown.currency, rates)
        exchanged = any(cost.amount and cost.currency != shown.currency for cost in costs)
        if abs(shown.amount - due.amount) > due.amount * (RATE_DRIFT if exchanged else 0):
            message = note("costs.total", due=due, shown=shown)
            if exchanged:
                message = note("stated_costs.wrong_exchange", due=due, shown=shown)
            yield fault("costs", message)

"""The audit of someone else's itinerary. It is held to the facts, and not to Tripwright's style."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from tripwright.contracts.audit import Audit, Finding
from tripwright.contracts.money import Money, Rates
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.domain.money import convert
from tripwright.domain.pace import visit_minutes
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.audit import Check, apply
from tripwright_critic.checking.activities import Activity
from tripwright_critic.checking.impossible_legs import impossible_legs
from tripwright_critic.rules import opening, wishes
from tripwright_critic.tariff import added_up, costs_shown, entry_cost
from tripwright_critic.trip import DROP, REWORK, CityFacts, Trip, as_judgement

# A price within this of the guide's is right enough.
PRICE_MARGIN = Decimal("0.1")


def _closed_doors(trip: Trip) -> Iterator[Finding]:
    for day, visit, place in trip.known():
        finding = opening.shut_out(day, visit, place)
        if finding and place.hours.advisory:
            advice = note("timetable.outside_usual_hours", name=place.name, hours=place.hours.value)
            yield as_judgement(visit.fault("open", advice))
        elif finding:
            yield finding


def _prices_and_budget(trip: Trip) -> Iterator[Finding]:
    rates, budget = trip.rates, trip.limits.budget
    assert rates is not None
    costs = costs_shown(trip.plan.days)
    for day, visit, place in trip.known():
        due = entry_cost(place, visit.stop.meal, trip.limits.party, day.city, day.place_ids)
        shown = convert(visit.stop.cost, due.currency, rates)
        if shown.amount < due.amount * (1 - PRICE_MARGIN):
            message = note("costs.price", name=place.name, due=due, shown=shown)
            if place.price.basis == "estimated":
                message = note("stated_costs.low_estimate", name=place.name, due=due, shown=shown)
            yield as_judgement(visit.fault("costs", message))
            if place.kind == "sight":  # What a meal costs is partly one's own choice.
                costs.append(Money(amount=due.amount - shown.amount, currency=due.currency))
    if budget and (total := added_up(costs, budget.currency, rates)).amount > budget.amount:
        message = note("stated_costs.over_budget", total=total, budget=budget)
        yield Finding(rule="costs", message=message, fix=REWORK)


def _rushed_visits(trip: Trip) -> Iterator[Finding]:
    for day in trip.days:
        rushed = [
            note("timetable.usual_length", name=place.name, minutes=usual)
            for visit, place in day.sights
            if 2 * (visit.end - visit.start) < (usual := visit_minutes(place, trip.pace))
        ]
        if rushed:
            yield day.fault("pace", note("timetable.rushed", day=day.number, visits=rushed))


def _repeats(trip: Trip) -> Iterator[Finding]:
    seen = set()
    for _, visit, place in trip.known():
        if place.id in seen and place.kind == "sight":
            yield visit.fault("real", note("timetable.repeated", name=place.name))
        seen.add(place.id)


FAULTS: tuple[Check, ...] = (_closed_doors, wishes.broken, _prices_and_budget)
REMARKS: tuple[Check, ...] = (
    _repeats,
    opening.in_daylight,
    opening.no_appointment_needed,
    _rushed_visits,
    wishes.in_doubt,
)


def written_trip(plan: Plan, guides: Sequence[Guide], rates: Rates) -> Trip:
    cities = [CityFacts(guide.city, guide) for guide in guides]
    return Trip(plan.model_copy(update={"author": "other"}), cities, rates)


def verdict(
    trip: Trip,
    written: Sequence[Sequence[Activity]],
    others: Sequence[Finding],
    notes: Sequence[Note] = (),
) -> Audit:
    """`written` holds the plan's days as they were written. Any judgement becomes a note."""
    found = []
    for day, activities in zip(trip.days, written, strict=False):
        for unknown in (each for each in activities if each.unknown):
            message = note("real.unknown", name=unknown.name, city=day.city.name)
            found.append(unknown.fault("real", message, day.number, DROP))
        found += impossible_legs(activities, day, trip.limits.transport)
    found += [*apply(FAULTS, trip), *others]
    findings = [finding for finding in found if not finding.judgement]
    remarks = [*(finding for finding in found if finding.judgement), *apply(REMARKS, trip)]
    return Audit(
        verdict="rejected" if findings else "approved",
        findings=findings,
        notes=list(dict.fromkeys([*notes, *(finding.message for finding in remarks)])),
    )

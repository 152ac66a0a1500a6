"""Whether an itinerary is sure to cost more than its budget."""

from tripwright.contracts.money import Money
from tripwright.domain.money import convert
from tripwright.domain.tolerances import PRICE_MARGIN
from tripwright.render.notes import note
from tripwright_critic.rules.costs import price_of
from tripwright_critic.tariff import added_up
from tripwright_critic.trip import Findings, Trip, as_judgement, fault


def prices_and_budget(trip: Trip) -> Findings:
    rates, budget, costs = trip.rates, trip.limits.budget, list[Money](trip.costs)
    assert rates is not None
    for day in trip.days:
        for visit, place in day.known:
            due = price_of(day, visit, place)
            shown = convert(visit.stop.cost, due.currency, rates)
            if shown.amount < due.amount * (1 - PRICE_MARGIN):
                facts = {"name": place.name, "due": due, "shown": shown}
                message = note("costs.price", **facts)
                if place.price.basis == "estimated":
                    message = note("stated_costs.low_estimate", **facts)
                yield as_judgement(visit.fault("costs", message))
                if place.kind == "sight":  # What a meal costs is partly one's own choice.
                    costs.append(Money(amount=due.amount - shown.amount, currency=due.currency))
    if budget and (total := added_up(costs, budget.currency, rates)).amount > budget.amount:
        yield fault("costs", note("stated_costs.over_budget", total=total, budget=budget))

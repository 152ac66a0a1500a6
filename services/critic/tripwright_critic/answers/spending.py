"""What a place costs the party, and where the trip's money goes."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from tripwright.contracts.inquiry import Inquiry, Telling
from tripwright.contracts.items import OwnMeal, Unlisted
from tripwright.contracts.money import Cost, Money
from tripwright.contracts.note import Note
from tripwright.contracts.places import Meal, Place
from tripwright.domain.money import adult_price, by_currency, money
from tripwright.render.cost_view import CostView
from tripwright.render.notes import note
from tripwright_critic.answers.desk import Desk, Line, Spot, is_of_kind, of_each, place_of, told
from tripwright_critic.answers.kinds import MEALS, RIDES, called, legs_of
from tripwright_critic.answers.naming import spots_of
from tripwright_critic.answers.places import basis_of, with_a_ticket
from tripwright_critic.tariff import added_up, costs_shown, entry_cost
from tripwright_critic.trip import TripDay

_PARTS = ("sight", "meal", "travel")
DEAREST_SHOWN = 3


def cost(desk: Desk, question: Inquiry) -> Telling:
    if spots := spots_of(desk, question):
        return of_each(spots, lambda spot: _of_a_place(desk, spot, question))
    if question.kind:
        return _of_a_kind(desk, question, question.kind)
    day = desk.asked_day(question)
    return _of_a_day(desk, day) if day and len(desk.days) > 1 else _of_the_trip(desk)


def _of_a_place(desk: Desk, spot: Spot, question: Inquiry) -> Telling:
    visit, party = spot.visit, desk.limits.party
    if visit and isinstance(visit.stop, OwnMeal):
        return told(note("ticket.allowance", name=spot.name, cost=visit.stop.cost, party=party))
    if spot.place is None and (visit or spot.block):
        is_counted = visit and visit.stop.cost.amount
        code = "ticket.unlisted" if is_counted else "ticket.not_counted"
        return told(note(code, name=spot.name, cost=visit and visit.stop.cost))
    place = place_of(spot)
    meal = MEALS.get(question.kind) or (visit.stop.meal if visit else None)
    if visit and (ticket := desk.shared_ticket(visit)):
        lead = note("ticket.shared", name=spot.name, other=ticket.name, cost=ticket.stop.cost)
    elif visit and visit.outside:
        lead = note("ticket.outside", name=spot.name, entry=_price(desk, spot, None))
    else:
        lead = _price(desk, spot, meal)
    inside = with_a_ticket(spot)
    return told(
        lead,
        [
            *_tickets(desk, spot, place, meal),
            _price(desk, inside, None) if inside else None,
            None if visit else desk.standing(spot),
            basis_of(place.price, "price"),
        ],
    )


def _price(desk: Desk, spot: Spot, meal: Meal | None) -> Note:
    place, party, city = place_of(spot), desk.limits.party, spot.day.city
    due = Cost(**dict(entry_cost(place, meal, party, city)), basis=place.price.basis)
    adult = money(adult_price(place.price, meal), city.currency)
    if (visit := spot.visit) and not visit.outside and meal == visit.stop.meal:
        shown = visit.stop.cost
        if shown.amount != due.amount:
            return note("ticket.has_changed", name=spot.name, shown=shown, cost=due, party=party)
    if not adult.amount and not due.amount:
        return note("ticket.free", name=spot.name, cost=due)
    code = "ticket.one" if party.people == 1 and not party.children else "ticket.party"
    return note(code, name=spot.name, cost=due, party=party, adult=adult)


def _tickets(desk: Desk, spot: Spot, place: Place, meal: Meal | None) -> Iterator[Line]:
    price, currency, facts = place.price, spot.day.city.currency, spot.day.facts
    for band in price.children if price.amount else ():
        code = "ticket.child" if band.amount else "ticket.child_free"
        yield note(code, age=band.up_to_age, price=money(band.amount, currency))
    if desk.limits.party.children and price.amount and not price.children:
        yield note("ticket.no_child_price")
    if price.dinner is not None:
        lunch, dinner = (money(each, currency) for each in (price.amount, price.dinner))
        yield note("ticket.by_meal", lunch=lunch, dinner=dinner)
    if price.covers:
        yield note("ticket.covers", covers=price.covers)
    if price.included_with and (main := facts.place(price.included_with)):
        alone = money(price.amount, currency)
        yield note("ticket.included", name=main.name, price=alone)
    if price.amount and price.headroom >= Decimal("0.1"):
        most = money(adult_price(price, meal) * (1 + price.headroom), currency)
        yield note("ticket.at_most", price=most)


def _sum(costs: Iterable[Cost]) -> Note:
    """Each currency stands apart, so that no rounding keeps the parts from adding up."""
    every = list(costs)
    sums = [each for each in by_currency(every) if each.amount]
    is_estimated = any(each.basis == "estimated" for each in every)
    if not sums:
        return note("sum.probably_nothing" if is_estimated else "sum.nothing")
    return note("sum.estimated" if is_estimated else "sum.exact", sums=sums)


def _costs(days: Sequence[TripDay], kind: str | None = None) -> list[Cost]:
    if kind in RIDES:
        return [leg.cost for leg in legs_of(days, kind)]
    if kind is None:
        return costs_shown(day.shown for day in days)
    return [v.stop.cost for day in days for v in day.visits if is_of_kind(v, kind)]


def _worth(desk: Desk, costs: Sequence[Money]) -> Decimal:
    """For comparing amounts that may be in several currencies."""
    rates = desk.plan.rates
    if rates and {each.currency for each in costs} <= rates.per_usd.keys():
        return added_up(costs, "USD", rates).amount
    return sum((each.amount for each in costs), Decimal(0))


def _by_kind(days: Sequence[TripDay]) -> Note:
    return note("spend.by_kind", **{kind: _sum(_costs(days, kind)) for kind in _PARTS})


def _by_day(days: Sequence[TripDay], kind: str | None = None) -> Iterator[Note]:
    for day in days if len(days) > 1 else ():
        yield note("spend.a_day", date=day.shown.date, sum=_sum(_costs([day], kind)))


def _unpriced(days: Sequence[TripDay], kind: str | None = None) -> Note | None:
    stops = (v.stop for day in days for v in day.visits if kind is None or is_of_kind(v, kind))
    unknown = sum(
        isinstance(e, Unlisted) and "cost" in e.assumed and not e.cost.amount for e in stops
    )
    return note("shown.unpriced", count=unknown) if unknown else None


def _a_head(desk: Desk, costs: Sequence[Cost]) -> Note | None:
    people = desk.limits.party.people
    sums = [money(e.amount / people, e.currency) for e in by_currency(costs) if e.amount]
    return note("spend.a_head", sums=sums, people=people) if sums and people > 1 else None


def _of_the_trip(desk: Desk) -> Telling:
    view, days, costs = CostView(desk.plan, desk.views), desk.days, _costs(desk.days)
    facts = {"sum": _sum(costs), "party": desk.limits.party, "budget": view.budget, "gap": view.gap}
    code = "total" if view.budget is None else "over" if view.is_over else "left"
    lead = note(f"spend.{code}", **facts)
    if len(days) > 1:
        day = max(days, key=lambda each: _worth(desk, _costs([each])))
        lead = note("spend.dearest", total=lead, date=day.shown.date, sum=_sum(_costs([day])))
    else:
        lead = note("spend.alone", total=lead)
    total = desk.plan.total
    compared = total.budget or total.usd
    is_converted = {each.currency for each in costs} != {compared.currency}
    return told(
        lead,
        [
            note("spend.converted", total=compared) if is_converted else None,
            *_by_day(days),
            _by_kind(days),
            _unpriced(days),
            _a_head(desk, costs),
            _still_to_pay(desk),
            note("spend.claimed", spent=view.spent) if view.spent else None,
            note("spend.covers"),
        ],
    )


def _still_to_pay(desk: Desk) -> Note | None:
    if desk.moment is None:
        return None
    today = desk.moment.day
    hops = [hop for hop in today.hops if not (hop.visit and desk.is_past(hop.visit))]
    costs = [hop.visit.stop.cost for hop in hops if hop.visit]
    costs += [hop.leg.cost for hop in hops if hop.leg]
    return note("spend.to_come", sum=_sum([*costs, *_costs(desk.days[today.number :])]))


def _of_a_day(desk: Desk, day: TripDay) -> Telling:
    costs = _costs([day])
    lead = note("spend.day", date=day.shown.date, sum=_sum(costs), party=desk.limits.party)
    paid = (visit for visit in day.visits if visit.stop.cost.amount)
    items = [note("spend.item", name=visit.name, cost=visit.stop.cost) for visit in paid]
    lines = [_by_kind([day]), *items, _unpriced([day]), _a_head(desk, costs)]
    return told(lead, [*lines, note("spend.covers")])


def _of_a_kind(desk: Desk, question: Inquiry, kind: str) -> Telling:
    days, scope = desk.asked_days(question), desk.scope(question)
    costs = _costs(days, kind)
    if not costs:
        return told(note("kind.absent", kind=called(kind), scope=scope))
    lead = note(
        "spend.kind", kind=called(kind), sum=_sum(costs), scope=scope, party=desk.limits.party
    )
    lines: list[Line] = [*_by_day(days, kind)]
    if kind in RIDES:
        rides = [leg for leg in legs_of(days, kind) if leg.mode != "walk"]
        lines.append(note("spend.rides", count=len(rides)) if rides else None)
    else:
        paid = [visit for visit in desk.visits(question) if visit.stop.cost.amount]
        paid.sort(key=lambda visit: -_worth(desk, [visit.stop.cost]))
        shown = paid[:DEAREST_SHOWN] if len(days) > 1 else paid
        items = [note("spend.named", name=visit.name, cost=visit.stop.cost) for visit in shown]
        code = "spend.items" if shown == paid else "spend.dearest_items"
        lines.append(note(code, items=items) if items else None)
    return told(lead, [*lines, _unpriced(days, kind), _a_head(desk, costs)])

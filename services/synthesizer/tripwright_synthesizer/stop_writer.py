"""A place, a meal or a way, as the plan shows it."""

from collections.abc import Collection
from decimal import Decimal

from tripwright.contracts import items
from tripwright.contracts.base import Basis, Point
from tripwright.contracts.candidates import Candidate
from tripwright.contracts.items import Stop
from tripwright.contracts.money import Cost
from tripwright.contracts.places import City, Hours, Meal
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import to_clock
from tripwright.domain.hours import Window
from tripwright.render.notes import note
from tripwright.travel.table import Way
from tripwright_synthesizer import prose
from tripwright_synthesizer.fillers import Allowance
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.prices import Purse


def stop_at(
    candidate: Candidate,
    inputs: Inputs,
    frame: DayFrame,
    purse: Purse,
    *,
    meal: Meal | None,
    hours: Window,
    today: Collection[str] = (),
) -> Stop:
    """`today` has the ids of the day's other stops, whose tickets may admit here too."""
    place, cautions = candidate.place, prose.cautions(candidate, inputs)
    booked, entry = place.id in inputs.booked, purse.entry(place, meal)
    if (main := place.price.included_with) and main in today:
        entry = Decimal(0)
        cautions.append(note("caution.shared_ticket", name=inputs.place(main).name))
    price, currency = place.price, frame.city.currency
    stop = (items.MealOut if place.kind == "eatery" else items.Sight)(
        name=place.name,
        place_id=place.id,
        local_name=place.local_name,
        lat=place.lat,
        lon=place.lon,
        meal=meal,
        categories=place.categories,
        source=place.source,
        website=place.website,
        start=to_clock(hours[0]),
        end=to_clock(hours[1]),
        hours=place.hours,
        cost=Cost(amount=entry, currency=currency, basis=price.basis, note=price.covers),
        why=prose.why(candidate, inputs, frame),
        cautions=cautions,
        pinned=place.id in inputs.asked,
        booked=booked,
        book_ahead=(place.book_ahead or place.by_appointment) and not booked,
    )
    return stop.model_copy(update={"outside": True}) if place.id in inputs.outside else stop


def own_meal(own: Allowance, meal: Meal, hours: Window, at: Point, currency: str) -> Stop:
    name, why = prose.own_meal(meal, from_a_shop=own.from_a_shop)
    return items.OwnMeal(
        from_a_shop=own.from_a_shop,
        name=name,
        lat=at.lat,
        lon=at.lon,
        meal=meal,
        start=to_clock(hours[0]),
        end=to_clock(hours[1]),
        hours=Hours(value="24/7", basis="estimated", note="wherever you choose"),
        cost=Cost(amount=own.amount, currency=currency, basis="estimated", note="allowance"),
        why=why,
    )


def leg_by(way: Way, purse: Purse, city: City) -> Leg:
    basis: Basis = "sourced" if way.mode == "walk" else "estimated"
    return Leg(
        mode=way.mode,
        minutes=way.minutes,
        cost=Cost(amount=purse.fare(way, city), currency=city.currency, basis=basis),
        km=way.km,
        basis=way.basis,
        rides=list(way.rides),
    )

"""Each wish is checked against the finished plan, with the wish's own figures."""

from collections.abc import Iterator
from typing import assert_never

from tripwright.contracts import wishes as w
from tripwright.contracts.audit import Finding
from tripwright.domain.clock import to_minutes
from tripwright.domain.pace import (
    IN_A_WHEELCHAIR,
    OWN_MEAL_MINUTES,
    WALKING_LITTLE,
    WITH_YOUNG_CHILDREN,
)
from tripwright.render.notes import note
from tripwright_critic.limits import back_by, has_young_children, minutes_on_foot
from tripwright_critic.rules import costs, legs, meals, pace, preferences, real
from tripwright_critic.trip import DROP, REWORK, Trip, missing

_REFUSED_MODES = {"taxi": (), "no_taxi": ("taxi",), "walk": ("taxi", "transit")}


def all_are_kept(trip: Trip) -> Iterator[Finding]:
    for wish in trip.limits.wishes:
        yield from is_kept(trip, wish)


def broken(trip: Trip) -> Iterator[Finding]:
    """Those that are faults in anyone's itinerary, whatever its style."""
    return (each for each in all_are_kept(trip) if each.message.topic == "broken")


def in_doubt(trip: Trip) -> Iterator[Finding]:
    return (each for each in all_are_kept(trip) if each.message.topic == "doubt")


def is_kept(trip: Trip, wish: w.Wish) -> Iterator[Finding]:
    match wish:
        case w.InCity():
            yield from real.in_the_city(trip, wish)
        case w.StartDate():
            yield from real.rightly_dated(trip, wish)
        case w.TripLength():
            yield from real.as_many_days(trip, wish)
        case w.Party():
            yield from costs.prices(trip, wish)
            yield from costs.fares(trip, wish)
            if has_young_children(wish):
                yield from pace.within(trip, WITH_YOUNG_CHILDREN)
        case w.Budget():
            yield from costs.within_budget(trip, wish.budget)
        case w.SpendingLevel():
            yield from preferences.spends_as_asked(trip, wish)
        case w.Interest():
            yield from preferences.serves_the_interest(trip, wish)
        case w.Theme():
            yield from preferences.serves_the_theme(trip, wish)
        case w.Exclusion():
            yield from _nothing_excluded(trip, wish)
        case w.OnDiet():
            yield from meals.suit_the_diet(trip, wish)
        case w.MustSee():
            yield from _appears(trip, wish)
        case w.Avoid():
            yield from _left_out(trip, wish)
        case w.Booked():
            yield from _booking_holds(trip, wish)
        case w.StayingAt() | w.StartPlace() | w.EndPlace():
            yield from legs.start_or_end_at(trip, wish.place)
        case w.StartTime():
            for day in trip.days_under(wish):
                yield from legs.sets_off_from(day, to_minutes(wish.time))
        case w.EndTime():
            for day in trip.days_under(wish):
                yield from legs.is_back_by(day, back_by(wish), wish.departure)
        case w.SkipMeal():
            yield from meals.left_out(trip, wish)
        case w.MealAt():
            yield from _meal_starts(trip, wish)
        case w.AtPace():
            yield from pace.at_tempo(trip, wish)
        case w.LimitedWalking():
            yield from pace.within(trip, WALKING_LITTLE)
        case w.Wheelchair():
            yield from _wheelchair_gets_in(trip)
            yield from pace.within(trip, IN_A_WHEELCHAIR)
        case w.LongestWalk():
            yield from pace.short_walks(trip, wish.minutes)
        case w.DailyWalk():
            yield from pace.little_walking(trip, minutes_on_foot(wish, trip.pace))
        case w.Transport():
            yield from _travels_as_asked(trip, wish)
        case _:
            assert_never(wish)


def _nothing_excluded(trip: Trip, wish: w.Exclusion) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        if wish.category in place.categories and not visit.named:
            excluded = [each.category for each in trip.limits.every(w.Exclusion)]
            kinds = [each for each in excluded if each in place.categories]
            yield visit.fault(
                "wishes", note("broken.exclusion", kinds=kinds, name=place.name), DROP
            )


def _left_out(trip: Trip, wish: w.Avoid) -> Iterator[Finding]:
    unwanted = {place.id for place in trip.find(wish.name)}
    for _, visit, place in trip.known():
        if place.id in unwanted:
            yield visit.fault("wishes", note("broken.avoid", name=place.name), DROP)


def _appears(trip: Trip, wish: w.MustSee) -> Iterator[Finding]:
    places = trip.find(wish.name)
    # A booking's day overrules this one's.
    booked = any(booking.name == wish.name for booking in trip.limits.every(w.Booked))
    number = None if booked else wish.day
    days = (day for day in trip.days if number in (None, day.number))
    present = trip.avoided.union(*(day.place_ids for day in days))
    if not places:
        yield from _explained(trip, wish.name)
    elif not any(place.id in present or place.part_of in present for place in places):
        message = note("broken.must_see", name=places[0].name)
        if number:
            message = note("broken.must_see_on_day", name=places[0].name, day=number)
        yield missing(places[0], "wishes", message, number)


def _booking_holds(trip: Trip, wish: w.Booked) -> Iterator[Finding]:
    places = trip.find(wish.name)
    if not places:
        yield from _explained(trip, wish.name)
    elif not any(trip.keeps(wish, visit.stop, visit.day) for _, visit, _ in trip.known()):
        name = places[0].name
        message = note("broken.booking", name=name, time=wish.time)
        if wish.day:
            message = note("broken.booking_on_day", name=name, time=wish.time, day=wish.day)
        yield missing(places[0], "wishes", message, wish.day)


def _meal_starts(trip: Trip, wish: w.MealAt) -> Iterator[Finding]:
    time = to_minutes(wish.time)
    for day in trip.days_under(wish):
        # "Lunch at 13:00" asks nothing of a day that begins at 16:00.
        spanned = day.limits.start <= time <= day.limits.end - OWN_MEAL_MINUTES
        if spanned or any(visit.stop.meal == wish.meal for visit in day.visits):
            yield from meals.served_within(day, wish.meal, (time, time))


def _explained(trip: Trip, name: str) -> Iterator[Finding]:
    if not trip.declared_missing(name):
        message = note("broken.unexplained", name=name)
        yield Finding(rule="wishes", message=message, stop=name, fix=REWORK)


def _wheelchair_gets_in(trip: Trip) -> Iterator[Finding]:
    stated = {"caution.access_unconfirmed", "caution.access_limited"}
    for _, visit, place in trip.known():
        if place.wheelchair == "no":
            yield visit.fault("wishes", note("broken.wheelchair", name=place.name), DROP)
        elif place.wheelchair != "yes" and stated.isdisjoint(c.code for c in visit.stop.cautions):
            yield visit.fault("wishes", note("doubt.access", name=place.name))


def _travels_as_asked(trip: Trip, wish: w.Transport) -> Iterator[Finding]:
    for day in trip.days:
        for hop, leg, _ in day.legs:
            if leg.mode in _REFUSED_MODES[wish.transport]:
                message = note("broken.transport", name=hop.name, mode=leg.mode)
                yield day.hop_fault(hop, "wishes", message)

"""Exclusions, must-sees, bookings, access and transport are as the traveller asked."""

from collections.abc import Iterator

from tripwright.contracts.audit import Finding, Fix
from tripwright.contracts.places import Place
from tripwright.domain.categories import label
from tripwright.render.text import listed
from tripwright_critic.trip import DROP, REWORK, Trip, keeps
from tripwright_critic.wording import BY_MODE

_REFUSED_MODES = {"no_taxi": ("taxi",), "walk": ("taxi", "transit")}
_ACCESS_WORDS = ("wheelchair", "step", "access")


def nothing_excluded(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        if place.id in trip.avoided:
            yield visit.fault("wishes", f"You asked to leave out {place.name}.", DROP)
        elif not visit.named and (kinds := trip.excluded(place)):
            message = f"You excluded {listed(map(label, kinds))}, which rules out {place.name}."
            yield visit.fault("wishes", message, DROP)


def must_sees_appear(trip: Trip) -> Iterator[Finding]:
    for name, places in trip.wanted.items():
        booked = any(booking.name == name for booking, _ in trip.bookings)
        day = None if booked else trip.request.must_see_days.get(name)
        days = (outing for outing in trip.outings if day in (None, outing.number))
        present = trip.avoided.union(*(outing.place_ids for outing in days))
        if not places:
            yield from _unexplained(trip, name)
        elif not any(place.id in present or place.part_of in present for place in places):
            where = f"on day {day}" if day else "in the plan"
            yield _missing(places[0], f"{places[0].name} is a must-see, and is not {where}.", day)


def bookings_hold(trip: Trip) -> Iterator[Finding]:
    visits = [visit for _, visit, _ in trip.known()]
    for booking, places in trip.bookings:
        if not places:
            yield from _unexplained(trip, booking.name)
        elif not any(keeps(booking, places, visit.stop, visit.day) for visit in visits):
            when = f"{booking.time:%H:%M}" + (f" on day {booking.day}" if booking.day else "")
            message = f"{places[0].name} is booked for {when}, and the plan is not there then."
            yield _missing(places[0], message, booking.day)


def _missing(place: Place, message: str, day: int | None = None) -> Finding:
    fix = Fix(action="include")
    return Finding(
        rule="wishes", message=message, day=day, stop=place.name, place_id=place.id, fix=fix
    )


def _unexplained(trip: Trip, name: str) -> Iterator[Finding]:
    if not trip.declared_missing(name):
        message = f"You asked for {name}, and the plan neither has it nor says why not."
        yield Finding(rule="wishes", message=message, stop=name, fix=REWORK)


def no_meal_left_out_is_in(trip: Trip) -> Iterator[Finding]:
    for outing in trip.outings:
        wishes = [each for each in trip.request.day_wishes if each.day in (None, outing.number)]
        for visit in outing.visits:
            if not visit.booked and any(visit.stop.meal in wish.skip_meals for wish in wishes):
                yield visit.fault("wishes", f"You wanted no {visit.stop.meal} planned that day.")


def wheelchair_gets_in(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        if trip.request.wheelchair and place.wheelchair == "no":
            yield visit.fault("wishes", f"{place.name} has no wheelchair access.", DROP)


def access_doubts_are_stated(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        doubtful = trip.request.wheelchair and place.wheelchair in (None, "limited")
        cautions = " ".join(map(str, visit.stop.cautions)).casefold()
        if doubtful and not any(word in cautions for word in _ACCESS_WORDS):
            yield visit.fault(
                "wishes",
                f"No source confirms full wheelchair access at {place.name}, "
                "and the plan does not say so.",
            )


def transport_as_asked(trip: Trip) -> Iterator[Finding]:
    refused = _REFUSED_MODES.get(trip.request.transport, ())
    for outing in trip.outings:
        for hop in outing.hops:
            if hop.leg and hop.leg.mode in refused:
                message = f"The way to {hop.name} is {BY_MODE[hop.leg.mode]}, which you ruled out."
                yield outing.hop_fault(hop, "wishes", message)

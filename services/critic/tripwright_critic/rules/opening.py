"""Each place is open for the whole visit."""

from collections.abc import Iterator

from tripwright.contracts.audit import Finding, Fix
from tripwright.contracts.places import Place
from tripwright.domain.hours import Window, daylight
from tripwright.domain.pace import SHORTEST_BOOKED_MINUTES, visit_minutes
from tripwright.render.notes import note
from tripwright_critic.trip import DROP, Trip, TripDay, Visit


def doors(trip: Trip) -> Iterator[Finding]:
    for day, visit, place in trip.known():
        if finding := shut_out(day, visit, place):
            yield finding


def shut_out(day: TripDay, visit: Visit, place: Place) -> Finding | None:
    if visit.booked and place.hours.basis == "estimated":
        return None
    windows = day.opening_hours(place)
    facts = {"name": place.name, "date": day.shown.date, "basis": place.hours.basis}
    if not windows:
        return visit.fault("open", note("open.closed", **facts), Fix(action="not_that_day"))
    closes = next((end for start, end in windows if start <= visit.start <= visit.end <= end), None)
    if closes is None:
        hours = (visit.start, visit.end)
        return visit.fault("open", note("open.closed_then", visit=hours, open=windows, **facts))
    if visit.start > (last := closes - place.hours.last_entry):
        return visit.fault("open", note("open.last_entry", last=last, start=visit.start, **facts))
    return None


def long_enough(trip: Trip) -> Iterator[Finding]:
    for day, visit, place in trip.known():
        given, needed = visit.end - visit.start, visit_minutes(place, trip.pace)
        if visit.booked and any(visit.end == closes for _, closes in day.opening_hours(place)):
            needed = min(needed, SHORTEST_BOOKED_MINUTES)
        if given < needed:
            message = note("open.rushed", name=place.name, given=given, needed=needed)
            yield visit.fault("open", message)


def in_daylight(trip: Trip) -> Iterator[Finding]:
    for day, visit, place in trip.known():
        if place.daylight and not visit.booked:
            light = dawn, dusk = daylight(day.city, day.shown.date)
            if visit.start < dawn or visit.end > dusk:
                message = note("open.dark", name=place.name, light=light, date=day.shown.date)
                yield visit.fault("open", message)


def no_appointment_needed(trip: Trip) -> Iterator[Finding]:
    for _, visit, place in trip.known():
        if place.by_appointment and not visit.named:
            yield visit.fault("open", note("open.by_appointment", name=place.name), DROP)


def start_times(trip: Trip, day: TripDay, place: Place) -> list[Window]:
    """When a whole visit could begin that day."""
    minutes = visit_minutes(place, trip.pace)
    first, last = day.limits.start, day.limits.end
    if place.daylight:
        dawn, dusk = daylight(day.city, day.shown.date)
        first, last = max(first, dawn), min(last, dusk)
    spans = (
        (max(opens, first), min(min(closes, last) - minutes, closes - place.hours.last_entry))
        for opens, closes in day.opening_hours(place)
    )
    return [(earliest, latest) for earliest, latest in spans if earliest <= latest]

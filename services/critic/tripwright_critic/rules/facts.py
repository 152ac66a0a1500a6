"""What holds for anyone's itinerary, and so for a repair of one: the facts, and not our style."""

import math
from decimal import Decimal
from itertools import pairwise

from tripwright.contracts.items import OwnMeal, Unlisted
from tripwright.contracts.money import Money
from tripwright.contracts.note import Note
from tripwright.domain.geography import distance_km
from tripwright.domain.tolerances import BETWEEN_CITIES_KM, least_price
from tripwright.render.notes import note
from tripwright_critic.limits import overlap
from tripwright_critic.rules import costs, legs, opening, wishes
from tripwright_critic.tariff import way_cost
from tripwright_critic.trip import DROP, Findings, Trip, TripDay, as_judgement

# No train between two cities beats this, in a straight line.
EXPRESS_KMH = 300

# Against a usual pace these are matters of style, but not against these kinds of wish.
_ALSO_BROKEN = {
    "dates": {"real.date"},
    "length": {"real.length"},
    "longest_walk": {"tiring.walk"},
    "limited_walking": {"tiring.walk"},
    "wheelchair": {"tiring.walk"},
    "daily_walk": {"tiring.walking"},
}


def broken_limits(trip: Trip) -> Findings:
    """Of what goes against a wish, only these are faults in anyone's itinerary."""
    for wish in trip.plan.request.wishes:
        for finding in wishes.is_kept(wishes.judged_on(trip, wish), wish):
            code = finding.message.code
            if finding.message.topic == "broken" or code in _ALSO_BROKEN.get(wish.kind, ()):
                yield finding


def closed_doors(day: TripDay) -> Findings:
    for visit, place in day.entered:
        for finding in opening.shut_out(day, visit, place):
            advice = note("timetable.outside_usual_hours", name=place.name, hours=place.hours.value)
            usual = place.hours.advisory
            yield as_judgement(visit.fault("open", advice, None)) if usual else finding


def nothing_invented(trip: Trip) -> Findings:
    """A stop that the guide lacks must come from the itinerary that was adopted."""
    given = trip.plan.adopted.unlisted if trip.plan.adopted else []
    for day in trip.days:
        for visit in day.visits:
            kept = isinstance(visit.stop, Unlisted) and visit.name in given
            if not (visit.place or kept or isinstance(visit.stop, OwnMeal)):
                message = note("real.unknown", name=visit.name, city=day.city.name)
                yield visit.fault("real", message, DROP)


def keeps_its_base(trip: Trip) -> Findings:
    """Or the ways to and from the hotel could be left out of a day's hours and fares."""
    names = dict.fromkeys(name for day in trip.days for name in day.limits.ends if name)
    found = (each for name in names for each in legs.start_or_end_at(trip, name))
    return (each for each in found if each.message.code == "legs.wrong_end")


def legs_fit(day: TripDay) -> Findings:
    far = {hop.visit for hop, _, way in day.legs if day.is_away and way.km > BETWEEN_CITIES_KM}
    for before, visit in pairwise(day.visits):
        needed = visit.leg_minutes
        if visit in far:
            needed = math.floor(distance_km(before.point, visit.point) / EXPRESS_KMH * 60)
        if visit.start - before.end < needed:
            gap = {"ends": before.end, "starts": visit.start, "needed": needed}
            message = note("legs.no_time", before=before.name, name=visit.name, **gap)
            yield visit.fault("legs", message)


def pauses_are_free(day: TripDay) -> Findings:
    for visit in day.visits:
        for pause in day.pauses:
            if overlap(pause, (visit.start, visit.end)):
                yield visit.fault("legs", note("legs.pause_overlaps", pause=pause, name=visit.name))


def not_underpriced(day: TripDay) -> Findings:
    """A dearer ticket may be a tour, and a pass may cover any ride but a taxi."""
    for visit, place in day.entered:
        due, shown = costs.price_of(day, visit, place), visit.stop.cost
        if _is_below(shown, due, is_a_ticket=visit.stop.kind == "sight"):
            yield visit.fault("costs", note("costs.price", name=place.name, due=due, shown=shown))
    for hop, leg, way in day.legs:
        due = way_cost(way, day.trip_limits.party, day.city)
        is_a_cab = leg.mode == "taxi" and 0 < way.km <= BETWEEN_CITIES_KM
        if is_a_cab and _is_below(leg.cost, due, is_a_ticket=False):
            message = note("costs.fare", name=hop.name, mode=leg.mode, due=due, shown=leg.cost)
            yield day.hop_fault(hop, "costs", message)


def _is_below(shown: Money, due: Money, *, is_a_ticket: bool) -> bool:
    amount = shown.amount if shown.currency == due.currency else Decimal(0)
    return amount < least_price(due.amount, is_a_ticket=is_a_ticket)


def within_budget(trip: Trip) -> Findings:
    """At the prices shown. What they might rise to is only remarked on, with the wish."""
    found = costs.within_budget(trip, trip.limits.budget) if trip.limits.budget else ()
    return (each for each in found if each.message.code == "costs.over_budget")


def unchecked(trip: Trip) -> list[Note]:
    """The check's notes, less those on stops that have gone, and one for any stop with none."""
    if not (adopted := trip.plan.adopted):
        return []
    cities = _cities_of_the_unlisted(trip)
    gone = set(adopted.unlisted) - cities.keys()
    notes = [each for each in adopted.unchecked if words_of(each) not in gone]
    noted = set(map(words_of, notes))
    unnoted = (name for name in cities if name not in noted)
    return [*notes, *(note("unchecked.place", words=name, city=cities[name]) for name in unnoted)]


def words_of(doubt: Note) -> str:
    return str(doubt.fields.get("words", doubt.text))


def _cities_of_the_unlisted(trip: Trip) -> dict[str, str]:
    days = trip.plan.days
    return {s.name: day.city for day in days for s in day.stops if isinstance(s, Unlisted)}

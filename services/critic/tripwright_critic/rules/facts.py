"""What holds for anyone's itinerary, and so for a repair of one: the facts, and not our style."""

from itertools import pairwise

from tripwright.contracts.items import OwnMeal, Unlisted
from tripwright.contracts.note import Note
from tripwright.domain.tolerances import BETWEEN_CITIES_KM, PRICE_MARGIN
from tripwright.render.notes import note
from tripwright_critic.rules import costs, opening, wishes
from tripwright_critic.trip import DROP, Findings, Trip, TripDay, as_judgement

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


def legs_fit(day: TripDay) -> Findings:
    for before, visit in pairwise(day.visits):
        if day.is_away and visit.stop.leg and visit.stop.leg.km > BETWEEN_CITIES_KM:
            continue
        if visit.start - before.end < visit.leg_minutes:
            gap = {"ends": before.end, "starts": visit.start, "needed": visit.leg_minutes}
            message = note("legs.no_time", before=before.name, name=visit.name, **gap)
            yield visit.fault("legs", message)


def not_underpriced(day: TripDay) -> Findings:
    """What a meal costs is partly one's own choice, and a dearer ticket may be a tour."""
    for visit, place in day.sights:
        due, shown = costs.price_of(day, visit, place), visit.stop.cost
        if shown.currency != due.currency or shown.amount < due.amount * (1 - PRICE_MARGIN):
            yield visit.fault("costs", note("costs.price", name=place.name, due=due, shown=shown))


def within_budget(trip: Trip) -> Findings:
    """At the prices shown. What they might rise to is only remarked on, with the wish."""
    found = costs.within_budget(trip, trip.limits.budget) if trip.limits.budget else ()
    return (each for each in found if each.message.code == "costs.over_budget")


def unchecked(trip: Trip) -> list[Note]:
    """The check's notes, less those on stops that have gone, and one for any stop with none."""
    if not (adopted := trip.plan.adopted):
        return []
    days = trip.plan.days
    cities = {s.name: day.city for day in days for s in day.stops if isinstance(s, Unlisted)}
    gone = set(adopted.unlisted) - cities.keys()
    notes = [each for each in adopted.unchecked if str(each.fields.get("words")) not in gone]
    noted = {str(each.fields.get("words")) for each in notes}
    unnoted = (name for name in cities if name not in noted)
    return [*notes, *(note("unchecked.place", words=name, city=cities[name]) for name in unnoted)]

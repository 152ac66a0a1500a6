"""The audit of someone else's itinerary. It is held to the facts, and not to Tripwright's style."""

from collections.abc import Iterator, Sequence

from tripwright.contracts.audit import Audit, Finding, verdict_for
from tripwright.contracts.money import Rates
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.domain.hours import daylight
from tripwright.domain.pace import visit_minutes
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.audit import apply, daily
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.route import impossible_legs
from tripwright_critic.outcomes.results import wish_results
from tripwright_critic.rules import opening, wishes
from tripwright_critic.rules.facts import broken_limits, closed_doors
from tripwright_critic.trip import DROP, CityFacts, Findings, Trip, TripDay, as_judgement

# Someone who goes for the sunrise or the sunset is there this soon after dawn, or before dusk.
TWILIGHT_MINUTES = 60


def written_trip(plan: Plan, guides: Sequence[Guide], rates: Rates) -> Trip:
    """A day trip may end with dinner back in another guide's city."""
    cities = [
        CityFacts(guide, [p for each in {*guides} - {guide} for p in each.by_id.values()])
        for guide in guides
    ]
    return Trip(plan.model_copy(update={"author": "other"}), cities, rates, is_ours=False)


def verdict(
    trip: Trip, read: Sequence[ReadDay], others: Sequence[Finding], notes: Sequence[Note] = ()
) -> Audit:
    """`read` holds the plan's days as they were written. Any judgement becomes a note."""
    found: list[Finding] = []
    unchecked: list[Note] = []
    for day, written in zip(trip.days, read, strict=False):
        found += [*_in_other_cities(day, written), *impossible_legs(day, written.activities)]
        found += _closed_stand_bys(day, written)
        unchecked += [*_unknown_places(day, written), *_closed_mentions(trip, day, written)]
        unchecked += [*_shut_at_twilight(day, written), *written.unchecked]
    found += [*apply([daily(closed_doors), broken_limits], trip), *others]
    faults = {each: _doubt_about(each, read) for each in found if not each.judgement}
    findings = [each for each, doubt in faults.items() if doubt is None]

    remarks = [each for each in found if each.judgement]
    advice = daily(opening.in_daylight, opening.no_appointment_needed, _rushed_visits)
    remarks += apply([_repeats, advice], trip)
    remarks += (e for e in apply([wishes.all_are_kept], trip) if e.message.topic == "doubt")
    notes = [*unchecked, *filter(None, faults.values()), *notes, *(e.message for e in remarks)]
    words = (str(each.fields["words"]) for each in notes if each.topic == "unchecked")
    listed = list(dict.fromkeys(words))
    return Audit(
        verdict=verdict_for(findings, listed),
        findings=findings,
        unchecked=listed,
        wishes=wish_results(trip, findings),
        notes=list(dict.fromkeys(notes)),
    )


def _doubt_about(finding: Finding, read: Sequence[ReadDay]) -> Note | None:
    """A fault is not proven if it rests on words that may have been misread."""
    for stop in read[finding.day - 1].activities if finding.day else ():
        if stop.unsure and stop.name == finding.stop:
            facts = {
                "words": stop.written,
                "day": finding.day,
                "stop": stop.name,
                "line": stop.line,
            }
            return note("unchecked.if_visited", fault=finding.message, **facts)
    # A must-see may be there after all.
    for each in (each for day in read for each in day.doubts if finding.day is None):
        if each.place and each.place.id == finding.place_id:
            return note("unchecked.mention", words=each.written, line=each.line)
    return None


def _in_other_cities(day: TripDay, read: ReadDay) -> Findings:
    for each in read.activities:
        if each.elsewhere:
            facts = {"name": each.name, "there": each.elsewhere.name, "city": day.city.name}
            yield each.fault("real", note("timetable.elsewhere", **facts), day.number, DROP)


def _unknown_places(day: TripDay, read: ReadDay) -> Iterator[Note]:
    for each in read.activities:
        if each.unknown and not each.elsewhere:
            yield note("unchecked.place", words=each.name, city=day.city.name)


def _closed_mentions(trip: Trip, day: TripDay, read: ReadDay) -> Iterator[Note]:
    """One that is visited on another day is only being spoken of."""
    for each in read.mentions:
        place = each.place
        if place is None or trip.covers(place):
            continue
        if each.unsure:
            yield note("unchecked.mention", words=each.written, line=each.line)
        elif not (place.hours.advisory or day.opening_hours(place)):
            closed = note(
                "open.closed", name=place.name, date=day.shown.date, basis=place.hours.basis
            )
            yield note("unchecked.if_visited", words=each.written, line=each.line, fault=closed)


def _shut_at_twilight(day: TripDay, read: ReadDay) -> Iterator[Note]:
    """It is no proven fault, as a sunset can be watched from the street."""
    for each in read.activities:
        place = each.place
        if not (place and each.light) or place.hours.advisory or each.outside:
            continue
        dawn, dusk = daylight(day.city, day.shown.date)
        start = dawn if each.light == "dawn" else dusk - TWILIGHT_MINUTES
        hours = day.opening_hours(place)
        if hours and not any(a < start + TWILIGHT_MINUTES and start < b for a, b in hours):
            shut = note(f"timetable.shut_at_{each.light}", name=place.name, date=day.shown.date)
            yield note("unchecked.if_visited", words=each.written, line=each.line, fault=shut)


def _closed_stand_bys(day: TripDay, read: ReadDay) -> Findings:
    for place in read.stand_bys:
        if not (place.hours.advisory or day.opening_hours(place)):
            message = note("timetable.closed_stand_by", name=place.name, date=day.shown.date)
            yield as_judgement(day.fault("open", message))


def _rushed_visits(day: TripDay) -> Findings:
    rushed = [
        note("timetable.usual_length", name=place.name, minutes=usual)
        for visit, place in day.sights
        if 2 * (visit.end - visit.start) < (usual := visit_minutes(place, day.trip_pace))
    ]
    if rushed:
        yield day.fault("pace", note("timetable.rushed", day=day.number, visits=rushed))


def _repeats(trip: Trip) -> Findings:
    seen = set()
    for visit, place in trip.known:
        if place.id in seen and place.kind == "sight":
            yield visit.fault("real", note("timetable.repeated", name=place.name))
        seen.add(place.id)

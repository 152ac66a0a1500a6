"""The audit of one of Tripwright's own drafts."""

from collections.abc import Callable, Iterable

from tripwright.contracts.audit import Audit, Finding, verdict_for
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Rates
from tripwright.contracts.places import Destination
from tripwright.contracts.plan import Plan
from tripwright.domain.geography import distance_km
from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright.guide.store.guides import blank_guide
from tripwright.rates.exchange import packaged_rates
from tripwright_critic.outcomes.results import wish_results
from tripwright_critic.rules import (
    aims,
    changes,
    costs,
    facts,
    legs,
    meals,
    opening,
    pace,
    places,
    real,
    taste,
    under_way,
    wishes,
)
from tripwright_critic.trip import CityFacts, Findings, Trip, TripDay, as_judgement

# A finder's record further than this from the centre is not in the city.
CITY_RADIUS_KM = 60

Check = Callable[[Trip], Findings]
LoadGuide = Callable[[Destination], Guide | None]


def daily(*rules: Callable[[TripDay], Findings]) -> Check:
    return lambda trip: (found for rule in rules for day in trip.days for found in rule(day))


RULES: tuple[Check, ...] = (
    wishes.all_are_kept,
    places.fallbacks_are_wanted,
    daily(real.places_exist, real.shown_truly, real.own_meals_stay_put),
    real.appears_once,
    under_way.in_order,
    daily(opening.doors, opening.long_enough, opening.in_daylight, opening.no_appointment_needed),
    daily(legs.timed_truly, legs.fit_their_gaps, legs.reach_their_blocks, legs.within_usual_hours),
    daily(meals.at_usual_times, meals.at_the_right_places, meals.near_the_route),
    costs.real_rates,
    costs.totals,
    daily(pace.no_unstated_wait),
)

# An adopted plan keeps its own pace, hours and meals.
ADOPTED_RULES: tuple[Check, ...] = (
    facts.broken_limits,
    facts.nothing_invented,
    facts.keeps_its_base,
    under_way.in_order,
    daily(real.shown_truly, facts.closed_doors, facts.not_underpriced),
    daily(legs.timed_truly, facts.legs_fit, facts.pauses_are_free),
    costs.real_rates,
    costs.totals,
    facts.within_budget,
)

JUDGEMENTS: tuple[Check, ...] = (
    costs.survives_wrong_estimates,
    daily(pace.no_zig_zag, taste.has_variety),
    taste.famous_come_first,
    taste.no_wasted_hours,
)


def apply(checks: Iterable[Check], trip: Trip) -> list[Finding]:
    """A fault that goes against several wishes is found once."""
    return list(dict.fromkeys(finding for check in checks for finding in check(trip)))


def trip_of(job: AuditJob, load_guide: LoadGuide) -> Trip:
    cities: list[CityFacts] = []
    for destination in job.plan.request.destinations:
        base = cities[0].guide if cities and job.plan.adopted else None
        cities.append(_facts_of(destination, load_guide(destination), base, job))
    rates = job.rates or _reference_rates(job.plan)
    return Trip(job.plan, cities, rates, is_ours=not job.plan.adopted)


def _facts_of(
    city: Destination, guide: Guide | None, base: Guide | None, job: AuditJob
) -> CityFacts:
    """A day trip from `base` needs no guide of its own, and may end with dinner back there."""
    guide = guide or (blank_guide(city, base.city) if base else _empty_guide(city.name, job))
    near = [p for p in job.places if p.source and distance_km(p, guide.city) <= CITY_RADIUS_KM]
    return CityFacts(guide, [*near, *(base.by_id.values() if base else ())])


def _empty_guide(name: str, job: AuditJob) -> Guide:
    """For a city that only the finders know."""
    for city in job.cities:
        if city.name.casefold() == name.casefold():
            return Guide(city, [], [])
    raise TripwrightError(f"There is no guide to {name} to check the plan against.")


def audit(job: AuditJob, load_guide: LoadGuide) -> Audit:
    trip = trip_of(job, load_guide)
    found = [*_against_the_rules(trip), *_against_the_edit(trip, job)]
    findings = [each for each in found if rejects(each, job)]
    remarks = [each.message for each in found if not rejects(each, job)]
    standing = set(map(_subject, found))
    mended = {_subject(each): each for each in job.earlier if _subject(each) not in standing}
    unchecked = facts.unchecked(trip)
    words = list(map(facts.words_of, unchecked))
    remarks += [*legs.taken_on_trust(trip.ahead), *under_way.unchecked(trip), *unchecked]
    return Audit(
        verdict=verdict_for(findings, words),
        rounds=job.round,
        findings=sorted(findings, key=lambda each: each.judgement),
        unchecked=list(dict.fromkeys(words)),
        wishes=wish_results(trip, findings),
        notes=remarks,
        repaired=list(mended.values()),
    )


def _against_the_rules(trip: Trip) -> Findings:
    rules, judgements = (RULES, JUDGEMENTS) if trip.is_ours else (ADOPTED_RULES, ())
    found = [*apply(rules, trip.ahead), *map(as_judgement, apply(judgements, trip.ahead))]
    return (each for each in found if not trip.is_past(each))


def _against_the_edit(trip: Trip, job: AuditJob) -> Findings:
    if not (edit := job.edit):
        return
    if job.previous:
        yield from under_way.is_kept(trip, job.previous, edit)
    for change in edit.changes:
        yield from changes.is_made(trip, change, job.previous)
    if job.previous:
        for aim in edit.aims:
            yield from aims.is_met(trip, aim, Trip(job.previous, trip.cities, trip.rates))


def rejects(finding: Finding, job: AuditJob) -> bool:
    """A judgement rejects only a first draft that can mend it, so it costs one redraft at most."""
    first_draft = job.round == 1 and not job.last and not job.edited
    return not finding.judgement or (first_draft and finding.fix is not None)


def _subject(finding: Finding) -> tuple[object, ...]:
    """What a finding is about, which stays the same while its figures change between drafts."""
    return finding.rule, finding.day, finding.stop, finding.judgement


def _reference_rates(plan: Plan) -> Rates | None:
    if plan.rates is None:
        return None
    try:
        return packaged_rates(list(plan.rates.per_usd), plan.rates.date)
    except TripwrightError:
        return None  # A currency that only a live source quotes.

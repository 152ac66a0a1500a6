"""The audit of one of Tripwright's own drafts."""

from collections.abc import Callable, Iterable, Iterator

from tripwright.contracts.audit import Audit, Finding
from tripwright.contracts.jobs import AuditJob
from tripwright.contracts.money import Rates
from tripwright.contracts.plan import Plan
from tripwright.errors import TripwrightError
from tripwright.rates.exchange import packaged_rates
from tripwright_critic.rules import costs, legs, meals, opening, pace, real, route, taste, wishes
from tripwright_critic.trip import Trip, atlas_of

Check = Callable[[Trip], Iterator[Finding]]

RULES: tuple[Check, ...] = (
    real.calendar,
    real.places_exist,
    real.shown_truly,
    real.own_meals_stay_put,
    real.appears_once,
    opening.doors,
    opening.long_enough,
    opening.in_daylight,
    opening.no_appointment_needed,
    legs.right_ends,
    legs.timed_truly,
    legs.fit_their_gaps,
    legs.within_the_day,
    meals.served_on_time,
    meals.at_the_right_places,
    meals.fit_the_diet,
    meals.doubts_are_stated,
    meals.near_the_route,
    wishes.nothing_excluded,
    wishes.must_sees_appear,
    wishes.bookings_hold,
    wishes.no_meal_left_out_is_in,
    wishes.wheelchair_gets_in,
    wishes.access_doubts_are_stated,
    wishes.transport_as_asked,
    costs.prices,
    costs.fares,
    costs.real_rates,
    costs.totals,
    costs.within_budget,
    pace.not_too_many_sights,
    pace.not_too_much_walking,
    pace.nothing_strenuous,
    pace.no_unstated_wait,
    pace.has_a_rest,
)

JUDGEMENTS: tuple[Check, ...] = (
    costs.survives_wrong_estimates,
    route.no_zig_zag,
    taste.has_variety,
    taste.famous_come_first,
    taste.no_wasted_hours,
)


def apply(checks: Iterable[Check], trip: Trip) -> list[Finding]:
    return [finding for check in checks for finding in check(trip)]


def audit(job: AuditJob) -> Audit:
    atlases = [atlas_of(each, job.cities, job.places) for each in job.plan.request.destinations]
    trip = Trip(job.plan, atlases, job.rates or _reference_rates(job.plan))
    findings = apply(RULES, trip)
    judged = [each.model_copy(update={"judgement": True}) for each in apply(JUDGEMENTS, trip)]

    standing = {_subject(finding) for finding in (*findings, *judged)}
    mended = {_subject(each): each for each in job.earlier if _subject(each) not in standing}
    if job.round == 1 and not job.last and not job.edited:
        findings += [each for each in judged if each.fix]
        judged = [each for each in judged if not each.fix]
    return Audit(
        verdict="rejected" if findings else "approved",
        rounds=job.round,
        findings=findings,
        notes=[finding.message for finding in judged],
        repaired=list(mended.values()),
    )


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

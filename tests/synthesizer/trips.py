"""Requests over the starter cities, drafted from the real guide and checked by the real critic."""

import datetime as dt
from decimal import Decimal

from tripwright.contracts.edit import Edit, Swap
from tripwright.contracts.jobs import AuditJob, FindJob
from tripwright.contracts.money import Money
from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.guide.store.guides import load_guide
from tripwright.rates.exchange import packaged_rates
from tripwright_critic.audit import audit
from tripwright_synthesizer.alone import job_from_guides
from tripwright_synthesizer.drafting import draft

COUNTRIES = {
    "Kyoto": "JP",
    "Paris": "FR",
    "London": "GB",
    "Rome": "IT",
    "Barcelona": "ES",
    "Stockholm": "SE",
}
WEDNESDAY = dt.date(2027, 4, 14)


def destination(city):
    return Destination(name=city, country=COUNTRIES[city])


def usd(amount):
    return Money(amount=Decimal(amount), currency="USD")


def trip(city="Kyoto", start_date=WEDNESDAY, **wishes):
    return TripRequest(destination=destination(city), start_date=start_date, **wishes)


def job_for(request, previous=None, changes=(), findings=()):
    guides = [load_guide(each) for each in request.destinations]
    swaps = [change for change in changes if isinstance(change, Swap)]
    find = FindJob(
        request=request,
        keep=[stop.place_id for stop in stops(previous) if stop.place_id] if previous else [],
        names=[change.name for change in swaps if change.name],
        categories=[category for change in swaps for category in change.categories],
    )
    rates = packaged_rates(["USD", "EUR", *(guide.city.currency for guide in guides)])
    edit = Edit(changes=list(changes)) if changes else None
    return job_from_guides(find, guides, rates).model_copy(
        update={"previous": previous, "edit": edit, "findings": list(findings)}
    )


def findings_on(plan):
    return audit(AuditJob(plan=plan, rates=plan.rates)).findings


def faults(plan):
    return [finding.message.text for finding in findings_on(plan) if not finding.judgement]


def planned(request, **more):
    """The draft, which must keep every rule."""
    plan = draft(job_for(request, **more))
    assert faults(plan) == []
    return plan


def stops(plan):
    return [stop for day in plan.days for stop in day.stops]


def names(plan):
    return [stop.name for stop in stops(plan)]

"""Requests over the starter cities, drafted from the real guide and checked by the real critic."""

import datetime as dt
from decimal import Decimal

from tripwright.contracts.edit import Edit, Swap
from tripwright.contracts.jobs import AuditJob, FindJob
from tripwright.contracts.money import Money
from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.rates.exchange import packaged_rates
from tripwright.wiring import Resources
from tripwright_critic.audit import audit
from tripwright_synthesizer.drafting import draft
from tripwright_synthesizer.from_guide import job_from_guides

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


def guide_to(destination):
    return Resources().guides.load(destination)


def usd(amount):
    return Money(amount=Decimal(amount), currency="USD")


def trip(city="Kyoto", start_date=WEDNESDAY, **wishes):
    return TripRequest(destination=destination(city), start_date=start_date, **wishes)


def job_for(request, previous=None, changes=(), findings=()):
    guides = [guide_to(each) for each in request.destinations]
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


def faults(plan, **edited):
    audited = audit(AuditJob(plan=plan, rates=plan.rates, **edited), guide_to)
    return [finding.message.text for finding in audited.findings if not finding.judgement]


def planned(request, **more):
    """The draft, which must keep every rule."""
    job = job_for(request, **more)
    plan = draft(job)
    assert faults(plan, previous=job.previous, edit=job.edit) == []
    return plan


def stops(plan):
    return [stop for day in plan.days for stop in day.stops]


def names(plan):
    return [stop.name for stop in stops(plan)]

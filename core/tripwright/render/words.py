"""The phrases that every format uses for a plan's parts. They are plain text, not yet escaped."""

import datetime as dt

from tripwright.contracts.items import Pause, Stop
from tripwright.contracts.money import Cost
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.travel import Leg
from tripwright.contracts.wishes import Party
from tripwright.domain.money import written
from tripwright.render.opening import hours_that_day
from tripwright.render.text import counted, listed

PAUSES = {"rest": "Rest", "free": "Free time", "journey": "Journey"}


def long_date(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B %Y}"


def short_date(date: dt.date) -> str:
    return f"{date.day} {date:%b %Y}"


def span(part: Stop | Pause) -> str:
    return f"{part.start:%H:%M}–{part.end:%H:%M}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"


def trip_title(plan: Plan) -> str:
    cities = listed(destination.name for destination in plan.request.destinations)
    return f"{'A day' if len(plan.days) == 1 else f'{len(plan.days)} days'} in {cities}"


def trip_dates(request: TripRequest) -> str:
    first, last = request.dates[0], request.dates[-1]
    if first == last:
        return long_date(first)
    return f"{first:%a} {short_date(first)} to {last:%a} {short_date(last)}"


def party(request: TripRequest | Party) -> str:
    if not request.children:
        return counted(request.people, "person", "people")
    adults = counted(request.people - len(request.children), "adult")
    children = counted(len(request.children), "child", "children")
    return f"{adults} and {children} aged {listed(map(str, request.children))}"


def stop_title(stop: Stop) -> str:
    if stop.meal and stop.meal not in stop.name.lower():
        return f"{stop.meal.capitalize()}: {stop.name}"
    return stop.name


def price(cost: Cost) -> str:
    if cost.basis == "estimated":
        return f"about {written(cost)}" if cost.amount else "probably free"
    return written(cost) if cost.amount else "free"


def way(leg: Leg) -> str:
    facts = [f"{leg.mode.capitalize()} {duration(leg.minutes)}"]
    if leg.km >= 0.05:
        facts.append(f"{leg.km:.1f} km")
    if leg.cost.amount:
        facts.append(price(leg.cost))
    return ", ".join(facts)


def fallback(stop: Stop) -> str:
    if stop.fallback is None:
        return ""
    return f"If it is shut: {stop.fallback.name}, {stop.fallback.walk_minutes} min on foot."


def price_and_hours(plan: Plan, day: Day, stop: Stop) -> str:
    facts = price(stop.cost)
    if hours := hours_that_day(plan, day, stop):
        facts += f" · {hours}" + (" (estimated)" if stop.hours.basis == "estimated" else "")
    return facts[0].upper() + facts[1:]


def details(plan: Plan, day: Day, stop: Stop) -> list[str]:
    """What to know at a stop, as sentences."""
    sentences = [
        stop.why,
        f"Getting there: {way(stop.leg)}." if stop.leg and stop.leg.minutes else "",
        f"{price_and_hours(plan, day, stop)}.",
        "Booked." if stop.booked else "Book ahead." if stop.book_ahead else "",
        *map(str, stop.cautions),
        fallback(stop),
    ]
    return [sentence for sentence in sentences if sentence]


def is_approved(plan: Plan) -> bool:
    return plan.audit is not None and plan.audit.verdict == "approved" and not plan.audit.findings


def warning(plan: Plan) -> str:
    return "" if is_approved(plan) else "This plan has not passed its audit."


def credit_line(plan: Plan) -> str:
    publishers = [
        credit.publisher + (f" ({credit.licence})" if credit.licence else "")
        for credit in plan.credits
    ]
    return f"Facts from {listed(publishers)}." if publishers else ""

"""Applies newly said wishes to the request of an existing plan."""

import datetime as dt
import re
from dataclasses import replace

from tripwright.contracts.money import Money
from tripwright.contracts.request import Stay, TripRequest
from tripwright.domain.categories import with_parents
from tripwright.domain.money import written
from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.gazetteer import currency_of
from tripwright.reading import settle
from tripwright.reading.assembly import checked, settle_tastes, settle_timetable
from tripwright.reading.dates import Span, When
from tripwright.reading.lengths import LAST_DAY
from tripwright.reading.passage import Stance
from tripwright.reading.wishes import Booked, DayDetail, Party, Wishes

# The assumptions that a new value of each field makes untrue.
_ABOUT = {
    "start_date": rf"{settle.NO_DATE}|is taken to start on|The date given",
    "days": rf"{settle.NO_LENGTH}|days of arriving|days are shared out",
    "people": rf"{settle.NO_PARTY}|whose age was not given|number of children",
    "budget": r"^No budget|^The budget",
    "day_wishes": r'^For ".*", the day',
    "destination": r"is taken to be .*, |No city was named",
}


def _start(
    request: TripRequest, wishes: Wishes, today: dt.date, notes: list[str]
) -> tuple[dt.date, int | None]:
    span = wishes.span
    own_days = [each.day for each in wishes.details] + [each.day for each in wishes.bookings]
    own_days += wishes.place_days.values()
    if span is None or (span.first in own_days and any(map(span.first.fits, request.dates))):
        return request.start_date, None
    # "The Monday" and "the 20th" are those near the trip, and not those near today.
    if (
        span.first.month is None
        and not (span.last and span.last.month)
        and not re.match("this|next", wishes.span_typed.lower())
    ):
        near = (
            request.start_date.replace(day=1)
            if span.first.day
            else request.start_date - dt.timedelta(3)
        )
        date = replace(span.first, today_counts=True).first_from(max(near, today))
        wishes = replace(wishes, span=Span(When.exactly(date), span.last) if date else span)
    return settle.settle_start(wishes, today, notes)


def _party(request: TripRequest, said: Party, notes: list[str]) -> tuple[int, list[int]]:
    if not said.counted:
        return request.people, request.children
    known = [age for age in said.children if age is not None]
    children: list[int | None] = [*request.children]
    if known or not children:
        children = said.children or children
    adults = request.people - len(request.children)
    if said.total is not None:
        fitting = children if said.total > len(children) else []
        return settle.settle_party(Party(total=said.total, children=fitting), notes)
    if said.adults == 1 and not said.children:
        children = []
    adults = said.adults or max(adults, 1 + said.companions)
    return settle.settle_party(Party(adults=adults, children=children), notes)


def _earlier(request: TripRequest, wishes: Wishes, days: int) -> Wishes:
    """The request's own wishes, with the new ones laid over them."""

    def stances(wanted: list[str], refused: list[str]) -> dict[str, Stance]:
        return {**dict.fromkeys(wanted, "for"), **dict.fromkeys(refused, "against")}

    refused = {category for category, stance in wishes.categories.items() if stance == "against"}
    interests = [each for each in request.interests if not refused & set(with_parents([each]))]
    still_liked = stances(
        [each for each in interests if wishes.categories.get(each) == "neutral"], []
    )
    renamed = set(map(name_key, wishes.places))
    withdrawn = {name_key(name) for name, stance in wishes.places.items() if stance != "for"}
    places = stances(request.must_see, request.avoid)
    overruled = wishes.settings.keys() & {"pace"}
    details = [
        DayDetail(
            LAST_DAY if wish.departure and wish.day == request.days else wish.day,
            wish.model_dump(exclude={"day", *overruled}, exclude_defaults=True),
            "",
        )
        for wish in request.day_wishes
        if (wish.day or 1) <= days or wish.departure
    ]
    # A new time for every day replaces one that was given for the only day.
    for detail in details if days == 1 else []:
        for new in wishes.details:
            detail.fields.update({k: v for k, v in new.fields.items() if k != "skip_meals"})
    bookings = [
        Booked(each.name, each.time, each.day, f"{each.name} on day {each.day}")
        for each in request.bookings
        if name_key(each.name) not in withdrawn
    ]
    return Wishes(
        categories=stances(interests, request.exclusions) | wishes.categories | still_liked,
        places={k: v for k, v in places.items() if name_key(k) not in renamed} | wishes.places,
        place_days={k: v for k, v in request.must_see_days.items() if v <= days}
        | wishes.place_days,
        diets=stances([*request.diet], []) | wishes.diets,
        other_interests=request.other_interests + wishes.other_interests,
        details=details + wishes.details,
        bookings=bookings + wishes.bookings,
        not_understood=[each.text for each in request.not_understood] + wishes.not_understood,
    )


def _onward(request: TripRequest, days: int, notes: list[str]) -> list[Stay]:
    """The last city takes a gain or a loss of days, if it can."""
    if days == request.days:
        return request.onward
    earlier = [request.city_of_day.count(index) for index in range(len(request.onward))]
    shares: list[int | None] = [None] * len(request.destinations)
    if days > sum(earlier):
        shares[:-1] = earlier
    return settle.share_days(request.destinations, shares, days, notes)


def _budget(
    request: TripRequest, wishes: Wishes, people: int, days: int, notes: list[str]
) -> Money | None:
    if wishes.budgets:
        local = currency_of(request.destination.country)
        held = request.budget.currency if request.budget else local
        amounts = [
            replace(each, currencies=(held,)) if held in (each.currencies or [held]) else each
            for each in wishes.budgets
        ]
        return settle.settle_budget(amounts, local, people, days, notes)
    budget = None if wishes.unlimited else request.budget
    if budget and (people, days) != (request.people, request.days):
        notes.append(f"The budget stays at {written(budget)} for everyone and the whole trip.")
    return budget


def amended(request: TripRequest, wishes: Wishes, today: dt.date) -> TripRequest:
    notes: list[str] = []
    start, dated = _start(request, wishes, today, notes)
    days = settle.settle_days(replace(wishes, cities=[]), dated, notes, usual=request.days)
    people, children = _party(request, wishes.party, notes)
    merged = _earlier(request, wishes, days)
    fields = {
        **dict(request),
        "start_date": start,
        "days": days,
        "onward": _onward(request, days, notes),
        "people": people,
        "children": children,
        "budget": _budget(request, wishes, people, days, notes),
        **settle_tastes(merged, notes),
        **settle_timetable(merged, [start + dt.timedelta(n) for n in range(days)]),
        **wishes.settings,
    }
    resized = request.budget and (people, days) != (request.people, request.days)
    said = {
        "start_date": wishes.span,
        "days": days != request.days or wishes.length,
        "people": wishes.party.counted,
        "budget": wishes.budgets or wishes.unlimited or "spending" in wishes.settings or resized,
        "day_wishes": any(detail.fields.keys() & {"start", "end"} for detail in wishes.details),
    }
    standing = without_assumptions(request, *(field for field, changed in said.items() if changed))
    fields["assumptions"] = list(dict.fromkeys(standing + notes + wishes.notes))
    return checked(fields)


def without_assumptions(request: TripRequest, *fields: str) -> list[str]:
    return [
        sentence.text
        for sentence in request.assumptions
        if not any(re.search(_ABOUT[field], sentence.text) for field in fields)
    ]

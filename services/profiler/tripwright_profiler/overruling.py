"""Joins what the rules read in the traveller's own words to what they read in a model's."""

import datetime as dt
from dataclasses import replace

from tripwright.contracts.request import TripRequest
from tripwright.domain.categories import with_parents
from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.guides import load_guide
from tripwright.reading.amounts import Amount
from tripwright.reading.passage import Stance
from tripwright.reading.sights import known_names
from tripwright.reading.wishes import Wishes
from tripwright_profiler.restating import Wording, wishes_in


def _budgets(own: list[Amount], heard: list[Amount]) -> list[Amount]:
    """Every amount and currency is the text's. A model can add only "each" or "a day"."""
    rates = {each.value: each for each in heard}
    return [
        replace(
            each,
            per_person=each.per_person or rates.get(each.value, each).per_person,
            per_day=each.per_day or rates.get(each.value, each).per_day,
        )
        for each in own
    ]


def _categories(firm: dict[str, Stance], heard: dict[str, Stance]) -> dict[str, Stance]:
    """An interest within an exclusion would be read as an exception to it."""
    refused = {key for key, stance in firm.items() if stance == "against"}
    added = {
        key: stance
        for key, stance in heard.items()
        if key not in firm and (stance == "against" or refused.isdisjoint(with_parents([key])))
    }
    return firm | added


def _places(firm: dict[str, Stance], heard: dict[str, Stance]) -> dict[str, Stance]:
    keys = set(map(name_key, firm))
    return firm | {name: stance for name, stance in heard.items() if name_key(name) not in keys}


def _in_english(own: Wishes, heard: Wishes) -> Wishes:
    """All that the rules understood stands, and the model fills gaps."""
    located = own if own.cities or own.area else heard
    booked = {name_key(each.name) for each in own.bookings}
    timed = {field for detail in own.details for field in detail.fields}
    return replace(
        located,
        origin=own.origin or heard.origin,
        span=own.span or heard.span,
        span_typed=own.span_typed or heard.span_typed,
        length=own.length or (None if own.span and own.span.last else heard.length),
        party=own.party if own.party.counted or not heard.party.counted else heard.party,
        unlimited=own.unlimited or (heard.unlimited and not own.budgets),
        categories=_categories(own.categories, heard.categories),
        places=_places(own.places, heard.places),
        diets=heard.diets | own.diets,
        other_interests=own.other_interests + heard.other_interests,
        bookings=own.bookings + [b for b in heard.bookings if name_key(b.name) not in booked],
        details=own.details + [each for each in heard.details if timed.isdisjoint(each.fields)],
        settings=heard.settings | own.settings,
        notes=list(dict.fromkeys(own.notes + heard.notes)),
        not_understood=heard.not_understood,
    )


def _in_another_language(own: Wishes, heard: Wishes, clauses: list[Wishes]) -> Wishes:
    """The rules mistake foreign words ("mon mari" is no Monday), so only what is plain stands."""
    sure = [city for city in own.cities if city.matches[0].visited]
    understood = [city.matches[0] for city in heard.cities]
    if sure and not any(city.matches[0] in understood for city in sure):
        heard = replace(heard, cities=own.cities, either_city=own.either_city, area=None)
    # "6 April bis 8 April" is plain only as far as its first day.
    dated = own.span and own.span.first.day and any(map(str.isdecimal, own.span_typed))
    if own.span and dated and not (heard.span and heard.span.first == own.span.first):
        heard = replace(heard, span=own.span, span_typed=own.span_typed)
    # Clause by clause, because the rules carry a "no" on through words that they do not know.
    refused: dict[str, Stance] = {
        key: "against"
        for each in clauses
        for key, stance in each.categories.items()
        if stance == "against"
    }
    liked = {key: stance for key, stance in own.categories.items() if stance == "for"}
    famous = {
        name: stance
        for each in clauses
        for name, stance in each.places.items()
        if name_key(name).removeprefix("the ") in known_names()
    }
    shunned: dict[str, Stance] = {name: "against" for name in famous if famous[name] == "against"}
    diets = {key: stance for c in clauses for key, stance in c.diets.items() if stance == "for"}
    return replace(
        heard,
        length=heard.length or own.length,
        unlimited=heard.unlimited and not own.budgets,
        categories=_categories(refused, liked | heard.categories),
        places=_places(_places(shunned, heard.places), famous),
        diets=diets | heard.diets,
        settings=own.settings | heard.settings,
    )


def joined(own: Wishes, wording: Wording, today: dt.date) -> Wishes:
    heard = wishes_in(wording.text, today, any_language=False)
    if wording.foreign:
        clauses = [wishes_in(each.typed, today) for each in wording.clauses]
        wishes = _in_another_language(own, heard, clauses)
    else:
        wishes = _in_english(own, heard)
    return replace(
        wishes,
        any_language=False,
        budgets=_budgets(own.budgets, heard.budgets),
        settings=wishes.settings | {"language": wording.language},
        notes=[*wishes.notes, wording.note],
    )


def within_exclusions(request: TripRequest, text: str, asked: list[str]) -> TripRequest:
    """A must-see outranks an exclusion, so one that only the model names may not break any."""
    typed = name_key(text)
    added = [name for name in request.must_see if name not in asked and name_key(name) not in typed]
    if not (added and request.exclusions):
        return request
    guides = list(filter(None, map(load_guide, request.destinations)))
    barred = [
        name
        for name in added
        if any(
            place and not set(request.exclusions).isdisjoint(place.categories)
            for place in (guide.find(name) for guide in guides)
        )
    ]
    unused = [f"{name}, which your exclusions rule out" for name in barred]
    return request.model_copy(
        update={
            "must_see": [name for name in request.must_see if name not in barred],
            "bookings": [each for each in request.bookings if each.name not in barred],
            "not_understood": request.not_understood + unused,
        }
    )

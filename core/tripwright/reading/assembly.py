"""Puts a request together from what was said."""

import datetime as dt
from typing import Any

from tripwright.contracts.note import Note
from tripwright.contracts.request import MAX_WISHES, TripRequest
from tripwright.contracts.request_fields import Booking, DayWish
from tripwright.domain.categories import label, vocabulary, with_parents
from tripwright.domain.clock import to_minutes
from tripwright.domain.day_limits import DEPARTURE_MARGIN
from tripwright.errors import CannotBeDone
from tripwright.guide.store.gazetteer import (
    currency_of,
)
from tripwright.reading.lengths import LAST_DAY
from tripwright.reading.settle import (
    NO_BUDGET,
    Doubt,
    settle_budget,
    settle_cities,
    settle_days,
    settle_party,
    settle_start,
    share_days,
)
from tripwright.reading.wishes import DayOfTrip, Wishes

_RULED_OUT = {
    "vegetarian": {"meat", "seafood"},
    "vegan": {"meat", "seafood"},
    "pescatarian": {"meat"},
    "halal": {"pork"},
    "kosher": {"pork"},
}


def settle_tastes(wishes: Wishes, notes: list[str]) -> dict[str, Any]:
    for category, stance in wishes.categories.items():
        if stance == "unsure":
            word = label(category)
            raise Doubt(
                f"Do you want {word} in the plan?",
                [f"Include {word}", f"Leave out {word}"],
                subject=category,
            )
    for name, stance in wishes.places.items():
        if stance == "unsure":
            raise Doubt(
                f"Do you want {name} in the plan?",
                [f"Include {name}", f"Leave out {name}"],
                subject=name,
            )

    def those(said: dict[str, Any], stance: str) -> list[str]:
        return [key for key, value in said.items() if value == stance]

    interests, exclusions = those(wishes.categories, "for"), those(wishes.categories, "against")
    diets = those(wishes.diets, "for")
    for interest in interests:
        # "No museums except science museums": an exclusion would take the exception with it.
        for wider in set(with_parents([interest])[1:]).intersection(exclusions):
            exclusions.remove(wider)
            exclusions += _others_within(wider, interests)
    for diet in diets:
        clashing = [
            each for each in interests if _RULED_OUT.get(diet, set()) & set(with_parents([each]))
        ]
        notes += [
            f"The {diet} diet comes first, so there may be no {label(each)}." for each in clashing
        ]
    booked = [booking.name for booking in wishes.bookings]
    return {
        "interests": interests,
        "exclusions": list(dict.fromkeys(exclusions)),
        "diet": diets,
        "other_interests": list(dict.fromkeys(wishes.other_interests)),
        "must_see": list(dict.fromkeys(those(wishes.places, "for") + booked)),
        "avoid": those(wishes.places, "against"),
    }


def _others_within(wider: str, kept: list[str]) -> list[str]:
    spared = with_parents(kept)
    return [
        each.id for each in vocabulary().values() if wider in each.within and each.id not in spared
    ]


def _keep_tighter_hours(own: dict[str, Any], daily: dict[str, Any]) -> None:
    """A ship that sails at 6 does not overrule "back by 4", nor its arrival a late start."""
    if "start_at" in own and "start" in own and "start" in daily:
        own["start"] = max(own["start"], daily["start"])
    if own.get("departure") and "end" in own and "end" in daily:
        margin = DEPARTURE_MARGIN[own["departure"]]
        if to_minutes(daily["end"]) <= to_minutes(own["end"]) - margin:
            own["end"] = daily["end"]
            del own["departure"]


def settle_timetable(wishes: Wishes, dates: list[dt.date]) -> dict[str, Any]:
    unplaced = []

    def number(day: DayOfTrip, typed: str) -> int | None:
        if day is None or day == LAST_DAY:
            return day and len(dates)
        found = (
            day
            if isinstance(day, int)
            else next((n for n, date in enumerate(dates, 1) if day.fits(date)), 0)
        )
        if not 1 <= found <= len(dates):
            unplaced.append(typed)
            return 0
        return found

    days: dict[int | None, dict[str, Any]] = {}
    for detail in wishes.details:
        if (day := number(detail.day, detail.typed)) != 0:
            fields = days.setdefault(day, {})
            skipped = [*fields.get("skip_meals", []), *detail.fields.get("skip_meals", [])]
            fields.update(detail.fields, skip_meals=list(dict.fromkeys(skipped)))
    for day, own in days.items():
        _keep_tighter_hours(own, days.get(None, {}))
        fields = days.get(None, {}) | own
        if (
            "start" in fields
            and "end" in fields
            and to_minutes(fields["end"]) <= to_minutes(fields["start"])
        ):
            raise CannotBeDone(
                Note.quoting(
                    f"{f'Day {day}' if day else 'The day'} would end at {fields['end']:%H:%M}, "
                    f"and it starts at {fields['start']:%H:%M}."
                ),
                Note.quoting("Give an end that is later than the start, or add a day."),
            )
    bookings = {
        booking.name: Booking(name=booking.name, time=booking.time, day=day)
        for booking in wishes.bookings
        if (day := number(booking.day, booking.typed)) != 0
    }
    must_see_days = {
        name: day
        for name, said in wishes.place_days.items()
        if wishes.places.get(name) == "for" and len(dates) > 1
        if (day := number(said, f"the day for {name}"))
    }
    return {
        "must_see_days": must_see_days,
        "day_wishes": [DayWish(day=day, **fields) for day, fields in days.items()],
        "bookings": list(bookings.values()),
        "not_understood": list(dict.fromkeys(wishes.not_understood + unplaced)),
    }


def checked(fields: dict[str, Any]) -> TripRequest:
    for name in ("interests", "other_interests", "exclusions", "must_see", "avoid", "bookings"):
        if len(fields[name]) > MAX_WISHES:
            raise CannotBeDone(
                Note.quoting(
                    f"A list of wishes holds {MAX_WISHES} at most, and one has {len(fields[name])}."
                ),
                Note.quoting(f"Leave out {len(fields[name]) - MAX_WISHES} of them."),
            )
    return TripRequest(**fields)


def assemble(wishes: Wishes, today: dt.date) -> TripRequest:
    notes: list[str] = []
    cities = settle_cities(wishes, notes)
    start, dated = settle_start(wishes, today, notes)
    days = settle_days(wishes, dated, notes)
    onward = share_days(cities, [city.days for city in wishes.cities], days, notes)
    people, children = settle_party(wishes.party, notes)
    budget = None
    if wishes.budgets:
        budget = settle_budget(wishes.budgets, currency_of(cities[0].country), people, days, notes)
    elif not wishes.unlimited and "spending" not in wishes.settings:
        notes.append(NO_BUDGET)
    return checked(
        {
            "destination": cities[0],
            "onward": onward,
            "origin": wishes.origin,
            "start_date": start,
            "days": days,
            "people": people,
            "children": children,
            "budget": budget,
            **settle_tastes(wishes, notes),
            "assumptions": notes + wishes.notes,
            **settle_timetable(wishes, [start + dt.timedelta(n) for n in range(days)]),
            **wishes.settings,
        }
    )

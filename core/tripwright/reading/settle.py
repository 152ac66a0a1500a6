"""Where, when, who and how much: guess what is safe to guess, and ask about the rest."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal

from tripwright.contracts.money import Money
from tripwright.contracts.note import Note
from tripwright.contracts.places import Destination
from tripwright.contracts.request import Stay
from tripwright.contracts.wishes import MAX_DAYS, MAX_PEOPLE
from tripwright.errors import CannotBeDone
from tripwright.guide.store.city_index import name_key
from tripwright.guide.store.gazetteer import (
    CLEAR_LEAD,
    MAX_CHOICES,
    favourite,
    full_name,
    main_cities,
)
from tripwright.reading.amounts import Amount
from tripwright.reading.dates import written_date
from tripwright.reading.wishes import CityWish, Party, Wishes
from tripwright.render.text import counted

USUAL_CHILD_AGE = 8
MAX_BUDGET = 10**12
NO_DATE = "No date was given, so the trip starts tomorrow"
NO_LENGTH = "No length was given, so the trip is"
NO_PARTY = "No number of people was given, so the plan is for"
NO_BUDGET = "No budget was given, so there is no limit on the total."


class Doubt(Exception):
    """Something to ask. Each option, read as an answer, settles it."""

    def __init__(
        self,
        question: str,
        options: Sequence[str] = (),
        field: str = "answer",
        subject: str | None = None,
    ) -> None:
        super().__init__(question)
        self.question, self.options, self.field = question, list(options), field
        self.subject = subject
        """The category or place that the options include and leave out."""


def _city(wish: CityWish, others: list[CityWish], home: set[str], notes: list[str]) -> Destination:
    # Beside Seville, Córdoba is the Spanish one.
    countries = {
        other.matches[0].destination.country
        for other in others
        if len(other.matches) == 1 or favourite(other.matches)
    }
    near = [m for m in wish.matches if m.destination.country in countries and m.well_known]
    best = favourite(wish.matches) or (favourite(near) if near else None)
    at_home = any(match.destination.country in home for match in wish.matches)
    if best and at_home and not best.visited and best.destination.country not in home:
        best = None  # From Las Vegas, Santa Maria is as likely the small one in California.
    if best is None:
        ranked = sorted(wish.matches, key=lambda match: match.destination.country not in home)
        options = dict.fromkeys(full_name(match.destination) for match in ranked)
        if len(options) > 1:
            raise Doubt(
                f"Which {wish.typed} do you mean?", list(options)[:MAX_CHOICES], "destination"
            )
        best = wish.matches[0]
    rivals = any(m.renown * CLEAR_LEAD > best.renown for m in wish.matches if m is not best)
    if wish.note:
        notes.append(wish.note)
    elif rivals or not name_key(best.destination.name).startswith(
        name_key(wish.typed).removesuffix("s")
    ):
        notes.append(f'"{wish.typed}" is taken to be {full_name(best.destination)}.')
    return best.destination


def settle_cities(wishes: Wishes, notes: list[str]) -> list[Destination]:
    if not wishes.cities:
        unknown = (
            f'I know of no city called "{wishes.unknown_city}". ' if wishes.unknown_city else ""
        )
        if wishes.area:
            cities = [match.destination for match in main_cities(wishes.area)]
            options = [full_name(city) for city in cities]
            raise Doubt(
                f"{unknown}Which city in {wishes.area.name} would you like to visit?",
                options,
                "destination",
            )
        advice = " For a village or a small town, name the nearest city." if unknown else ""
        raise Doubt(f"{unknown}Which city would you like to visit?{advice}", field="destination")
    cities = [
        _city(wish, [c for c in wishes.cities if c is not wish], wishes.home, notes)
        for wish in wishes.cities
    ]
    if wishes.either_city:
        raise Doubt(
            "Which city shall I plan for?", [full_name(city) for city in cities], "destination"
        )
    return cities


def settle_start(wishes: Wishes, today: dt.date, notes: list[str]) -> tuple[dt.date, int | None]:
    """The first day, and the number of days where the dates give it."""
    span, typed = wishes.span, wishes.span_typed
    if span is None:
        start = today + dt.timedelta(1)
        notes.append(f"{NO_DATE}, {written_date(start)}.")
        return start, None

    def option(start: dt.date, days: int | None) -> str:
        return written_date(start) + (
            f" to {written_date(start + dt.timedelta(days - 1))}" if days else ""
        )

    readings = span.readings(today)
    if not readings:
        raise Doubt(
            f'"{typed}" is not in the calendar. When does the trip start?', field="start_date"
        )
    if len(readings) > 1:
        raise Doubt(f'Which date is "{typed}"?', [option(*each) for each in readings], "start_date")
    start, days = readings[0]
    if span.first.weekday not in (None, start.weekday()):
        shift = ((span.first.weekday or 0) - start.weekday() + 3) % 7 - 3
        options = [option(start, days), option(start + dt.timedelta(shift), days)]
        raise Doubt(
            f"{start.day} {start:%B %Y} is a {start:%A}. Which day do you mean?",
            options,
            "start_date",
        )
    if start < today:
        notes.append(
            f"The date given, {written_date(start)}, has passed; "
            "hours and prices are the latest known."
        )
    elif str(start.year) not in typed and typed.lower() not in ("today", "tomorrow"):
        notes.append(f'"{typed}" is taken to start on {written_date(start)}.')
    return start, days


def settle_days(
    wishes: Wishes, dated: int | None, notes: list[str], usual: int | None = None
) -> int:
    length, shares = wishes.length, [city.days for city in wishes.cities]
    if length and dated and dated not in (length.days, length.days + length.nights):
        question = (
            f"The dates cover {dated} days, but you also said {length.days}. How long is the trip?"
        )
        raise Doubt(question, [counted(dated, "day"), counted(length.days, "day")], "days")
    days = dated or (length.days + length.nights if length else None)
    if length and length.nights and not dated:
        nights = counted(length.days, "night")
        notes.append(f"With the days of arriving and leaving, {nights} is taken to be {days} days.")
    if days is None and len(shares) > 1:
        days = sum(share or 1 for share in shares)
        if None in shares:
            notes.append(f"{NO_LENGTH} {days} days.")
    if days is None:
        days = (wishes.span and wishes.span.usual_days) or usual
    if days is None:
        days = 1
        notes.append(f"{NO_LENGTH} one day.")
    return within_limit(days)


def within_limit(days: int) -> int:
    if days > MAX_DAYS:
        raise CannotBeDone(
            Note.quoting(f"The trip is {days} days long, and a plan covers at most {MAX_DAYS}."),
            Note.quoting(f"Plan the first {MAX_DAYS} days, and the rest as another trip."),
        )
    if days < 1:
        raise CannotBeDone(
            Note.quoting("A trip of no days has nothing to plan."), Note.quoting("Make it 1 day.")
        )
    return days


def share_days(
    cities: list[Destination], given: list[int | None], days: int, notes: list[str]
) -> list[Stay]:
    """The stays after the first city's."""
    if len(cities) > days:
        question = f"{len(cities)} cities need at least {len(cities)} days. Which shall it be?"
        raise Doubt(
            question, [f"{len(cities)} days", *(f"Only {full_name(city)}" for city in cities)]
        )
    open_ = given.count(None)
    spare = days - sum(share or 0 for share in given)
    if spare < open_ or 0 in given or (spare and not open_):
        if len(cities) > 1:
            total = sum(share or 1 for share in given)
            raise Doubt(
                f"The cities' days add up to {total}, but the trip has {days}. How long is it?",
                [f"{total} days"],
                "days",
            )
        return []
    even = iter([spare // open_ + (index < spare % open_) for index in range(open_)])
    shares = [share or next(even) for share in given]
    if open_ and len(cities) > 1:
        split = ", ".join(
            f"{share} in {city.name}" for city, share in zip(cities, shares, strict=True)
        )
        notes.append(f"The days are shared out: {split}.")
    return [
        Stay(destination=city, days=share)
        for city, share in zip(cities[1:], shares[1:], strict=True)
    ]


def settle_party(party: Party, notes: list[str]) -> tuple[int, list[int]]:
    children = [USUAL_CHILD_AGE if age is None else age for age in party.children]
    adults = party.adults or max(1 + party.companions, 2 if party.plural else 1)
    people = adults + len(children) if party.total is None else party.total
    if party.children_guessed and party.total:
        children = children[: party.total - 1]
        notes.append(f"The number of children was not given, and is taken to be {len(children)}.")
    elif party.total is not None and len(children) >= party.total > 0:
        people += len(children)  # "The two of us and two children".
    if people > MAX_PEOPLE:
        raise CannotBeDone(
            Note.quoting(f"A plan is for at most {MAX_PEOPLE} people, and this party is larger."),
            Note.quoting(f"Split the party into groups of {MAX_PEOPLE} or fewer."),
        )
    if people < 1:
        raise CannotBeDone(Note.quoting("Nobody is going."), Note.quoting("Make it 1 person."))
    if party.total is None and party.adults is None and (party.plural or not party.companions):
        whom = "one adult" if adults == 1 else f"{adults} adults"
        young = (
            f" and {len(children)} {'child' if len(children) == 1 else 'children'}"
            if children
            else ""
        )
        notes.append(f"{NO_PARTY} {whom}{young}.")
    if None in party.children:
        notes.append(f"A child whose age was not given is taken to be {USUAL_CHILD_AGE}.")
    return people, children


def settle_budget(
    amounts: list[Amount], local: str, people: int, days: int, notes: list[str]
) -> Money:
    totals: dict[tuple[Decimal, str], Amount] = {}
    for amount in amounts:
        total = amount.total(people, days)
        currency = amount.currency(local)
        if currency is None:
            options = [f"{total} {each}" for each in amount.currencies[1:]]
            raise Doubt("Which currency is the budget in?", options, "budget")
        totals[total, currency] = amount
    if len(totals) > 1:
        options = [f"{total} {currency}" for total, currency in totals]
        if len({currency for _, currency in totals}) == 1:
            options.append(f"{sum(total for total, _ in totals)} {currency}")
        raise Doubt("What is the budget for the whole party and the whole trip?", options, "budget")
    (total, currency), amount = totals.popitem()
    if total >= MAX_BUDGET:
        raise CannotBeDone(
            Note.quoting("The budget is too large to be meant."),
            Note.quoting("Leave the budget out."),
        )
    if not amount.currencies or currency != amount.currencies[0]:
        notes.append(f"The budget is taken to be in {currency}.")
    if total != amount.value:
        rate = " a person" * amount.per_person + " a day" * amount.per_day
        notes.append(
            f"The budget of {amount.value:,} {currency}{rate} comes to {total:,} {currency} in all."
        )
    return Money(amount=total, currency=currency)

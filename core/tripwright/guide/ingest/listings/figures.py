"""A place's hours and price: a source's where they can be read, else a cautious estimate."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from tripwright.contracts.money import Rates
from tripwright.contracts.places import ChildPrice, City, Hours, Price
from tripwright.domain.categories import Category
from tripwright.domain.clock import hhmm, to_minutes
from tripwright.domain.money import minor_unit, rate
from tripwright.errors import TripwrightError
from tripwright.guide.ingest.listings.cities import at_local_prices, round_up
from tripwright.guide.ingest.listings.hours import closed_days, read_hours
from tripwright.guide.ingest.listings.listing import OPENSTREETMAP, Listing
from tripwright.guide.ingest.listings.prices import TypedPrice, read_price
from tripwright.rates.exchange import packaged_rates

# "From 10" may well be a half more.
OPEN_ENDED = Decimal("0.5")
# A main dish with a drink, against the dish alone.
MEAL_OVER_MAIN = Decimal("1.25")
_DAY = r"\b(?:Mo|Tu|We|Th|Fr|Sa|Su|PH)\b"
_ALWAYS = re.compile(r"(24/7|(Mo-Su(,PH)? )?00:00-(24:00|00:00|23:59))(;.*)?")


def hours_of(listings: list[Listing], category: Category, city: City) -> Hours:
    newest_first = sorted(listings, key=lambda each: each.as_of or "9999", reverse=True)
    stated = [hours for listing in newest_first if (hours := _stated_hours(listing))]
    if not stated:
        usual = _usual_hours(category, city)
        typed = (each.hours or "" for each in listings if each.publisher != OPENSTREETMAP)
        shut = next(filter(None, map(closed_days, typed)), None)
        value = f"{usual}; {shut} off" if shut else usual
        note = _guess_note(category, (each.hours for each in listings))
        return Hours(basis="estimated", value=value, advisory=not shut, note=note)
    hours = min(stated, key=lambda each: each.basis != "sourced")
    if category.kind == "sight" and (always := _ALWAYS.fullmatch(hours.value)):
        # Open all night is true of a park's gate, and a mistake for a museum's door.
        usual = category.hours if category.indoor else "08:00-20:00"
        note = "listed as always open; sensible hours"
        return Hours(basis="estimated", value=usual + (always[5] or ""), advisory=True, note=note)
    return hours


def _guess_note(category: Category, written: Iterable[str | None]) -> str:
    """With what a source says, since a person may make sense of it."""
    unread = next(filter(None, written), None)
    return f"usual for {category.label}" + (f"; listed as: {unread[:120]}" if unread else "")


def _stated_hours(listing: Listing) -> Hours | None:
    text = listing.hours or ""
    fact = {"publisher": listing.publisher, "as_of": listing.as_of}
    if listing.publisher == OPENSTREETMAP:
        # The hours library takes the "Su" of "Su, Tu 12:30-15:00" as open all day.
        text = re.sub(rf"({_DAY}) ?, (?={_DAY})", r"\1,", text)
        # It takes "SH Mo 10:00-17:00" as holding on any Monday, and not just in the holidays.
        text = re.sub(rf"[;,]? ?\b[PS]H {_DAY}[^;]*\d", "", text).lstrip("; ")
        return Hours(basis="sourced", value=text, **fact) if is_usable(text) else None
    typed = read_hours(text)
    if typed is None or not is_usable(typed.value):
        return None
    return Hours(
        basis="sourced" if typed.exact else "estimated",
        value=typed.value,
        last_entry=typed.last_entry,
        note=None if typed.exact else f"listed as: {text[:120]}",
        **fact,
    )


@lru_cache(maxsize=4096)
def is_usable(value: str) -> bool:
    """Whether the hours library reads it, and it gives times that hold in any year."""
    from opening_hours import validate

    # The library takes days with no times, or "18:00+", as open until midnight.
    timed = re.search(r"\d:\d\d ?- ?\d|24/7|(dawn|sunrise|\d) ?- ?(dusk|sunset)", value)
    untimed = re.search(rf"(^|[;,] ?)(?<!{_DAY},){_DAY}([,-]{_DAY})* ?(;|$)", value)
    dated = re.match(r"20\d\d", value)
    return bool(timed and not untimed and not dated and len(value) <= 500 and validate(value))


def _usual_hours(category: Category, city: City) -> str:
    value = category.hours
    if category.kind == "eatery" and "12:00-14:30" in value:
        # A restaurant is open when the country eats, and for long enough to finish.
        lunch, dinner = (
            f"{each.earliest:%H:%M}-{hhmm(to_minutes(each.latest) + 60)}"
            for each in (city.meal_times["lunch"], city.meal_times["dinner"])
        )
        value = value.replace("12:00-14:30", lunch).replace("18:30-21:30", dinner)
    elif category.indoor and category.usd >= 12:
        value += "; PH off"
    return value


def price_of(
    listings: list[Listing], category: Category, dollars: Decimal, city: City, rates: Rates | None
) -> Price:
    """`dollars` is the estimate, at United States prices."""
    estimate = round_up(at_local_prices(dollars, city), city.currency)
    meal = category.kind == "eatery"
    for listing in listings:
        typed = listing.price and read_price(listing.price, city.currency, meal=meal)
        if typed and (price := _stated_price(typed, listing, estimate, city, rates)):
            return price
    note = _guess_note(category, (each.price for each in listings))
    return Price(basis="estimated", amount=estimate, note=note)


def _stated_price(
    typed: TypedPrice, listing: Listing, estimate: Decimal, city: City, rates: Rates | None
) -> Price | None:
    exchange = None
    if typed.currency:
        try:
            rates = rates or packaged_rates([typed.currency, city.currency])
            exchange = rate(typed.currency, city.currency, rates)
        except TripwrightError:
            return None

    def local(amount: Decimal) -> Decimal:
        if exchange:
            return round_up(amount * exchange, city.currency)
        whole = amount == amount.to_integral()
        return amount if whole else amount.quantize(minor_unit(city.currency))

    middle, high = local((typed.low + typed.high) / 2), local(typed.high)
    if not _is_plausible(typed, high, estimate, city):
        return None
    headroom = _headroom(typed, middle, high)
    return Price(
        basis="estimated" if typed.currency else "sourced",
        publisher=listing.publisher,
        as_of=typed.year or listing.as_of,
        note=f"listed as: {(listing.price or '')[:120]}" if typed.currency or headroom else None,
        amount=middle,
        dinner=local(typed.dinner) if typed.dinner else None,
        children=[ChildPrice(up_to_age=age, amount=local(paid)) for age, paid in typed.children],
        covers=typed.covers if typed.buys == "whole" else "a main dish",
        headroom=headroom.quantize(Decimal("0.01"), "ROUND_CEILING"),
    )


def _is_plausible(typed: TypedPrice, high: Decimal, estimate: Decimal, city: City) -> bool:
    dollar = at_local_prices(Decimal(1), city)
    # Beyond these it is another currency, money from before a redenomination, or a private tour.
    if high and not dollar / 20 <= high <= dollar * 1000:
        return False
    return not (typed.buys == "bite" or (typed.buys == "dish" and high < estimate / 3))


def _headroom(typed: TypedPrice, middle: Decimal, high: Decimal) -> Decimal:
    headroom = OPEN_ENDED if typed.at_least else high / middle - 1 if middle else Decimal(0)
    one_dish = typed.buys != "whole" and typed.low == typed.high
    return max(headroom, MEAL_OVER_MAIN - 1) if one_dish else headroom

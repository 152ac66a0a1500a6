"""Prices as people type them. A misread is far worse than an unknown."""

import html
import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from tripwright.guide.ingest.listings.cues import data, phrase, says
from tripwright.guide.ingest.listings.price_offers import Offer, offers_in

MAX_LENGTH = 400
# Where no age is given, a child's price is counted on only for those who are surely children.
SURELY_A_CHILD = 11

Buys = Literal["whole", "main", "dish", "bite"]


@dataclass(frozen=True, kw_only=True)
class TypedPrice:
    low: Decimal
    high: Decimal
    currency: str | None = None
    """None is the city's own."""
    buys: Buys = "whole"
    """A `dish` is something named, which may or may not make a meal."""
    at_least: bool = False
    dinner: Decimal | None = None
    children: tuple[tuple[int, Decimal], ...] = ()
    covers: str | None = None
    year: str | None = None


def read_price(text: str, currency: str, *, meal: bool) -> TypedPrice | None:
    """What one adult pays for a visit, or for a meal, in a city with that currency."""
    if len(text) > MAX_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", html.unescape(text)).lower()
    text = " ".join(re.sub("''+", "", re.sub("[–—−]", "-", text)).split())
    dated = phrase("dated").search(text)
    offers = offers_in(phrase("dated").sub("", text).replace("()", ""), currency)
    # A figure before the first amount may be the real price, with no sign.
    if len(offers) == 1 and re.search(r"\d{3}|\d[.,]\d", offers[0].before):
        return None
    if not (chosen := _meal(offers) if meal else _ticket(offers, text)):
        return None
    offer, price = chosen
    # A sign that several currencies share is the city's own wherever it can be.
    foreign = offer.currencies and currency not in offer.currencies
    year = dated and (dated[1] or dated[2])
    return replace(price, currency=offer.currencies[0] if foreign else None, year=year)


def _for_any_adult(offer: Offer) -> bool:
    return bool(offer.labels & {"adult", "foreigner"} or not offer.labels & {"child", "concession"})


def _ticket(offers: list[Offer], text: str) -> tuple[Offer, TypedPrice] | None:
    for_adults = filter(_for_any_adult, offers)
    tickets = [each for each in for_adults if not each.labels & {"extra", "drink"}]
    if not tickets:
        return None
    offer = next((each for each in tickets if "foreigner" in each.labels), tickets[0])
    # Unless it says so, an amount that is not the first may be another concession.
    if offer is not offers[0] and not offer.labels & {"adult", "foreigner"}:
        return None
    paid = offer if offer.high else _beyond_free(offer, tickets, text)
    return (paid, _ticket_price(paid, tickets, offers)) if paid else None


def _beyond_free(free: Offer, tickets: list[Offer], text: str) -> Offer | None:
    """Free grounds do not make the museum free, but a special exhibition is a choice."""
    if paid := [each for each in tickets if each.high and "special" not in each.labels]:
        return min(paid, key=lambda each: "when" in each.labels)
    sometimes = free.labels & {"when", "condition"} and not re.search("except|but", free.words)
    return None if sometimes or says("some_charge", text) else free


def _ticket_price(offer: Offer, tickets: list[Offer], offers: list[Offer]) -> TypedPrice:
    seasonal = [each for each in tickets if "when" in each.labels & offer.labels and each.high]
    is_a_part = len(tickets) > 1 or "grounds" in offer.words
    return TypedPrice(
        low=min(each.low for each in (offer, *seasonal)),
        high=max(each.high for each in (offer, *seasonal)),
        at_least=offer.is_floor,
        children=() if seasonal else _children(offers, offer),
        covers=_named(offer) if is_a_part and not seasonal else None,
    )


def _children(offers: list[Offer], adult: Offer) -> tuple[tuple[int, Decimal], ...]:
    """From the amounts beside the adult's, up to the next kind of ticket."""
    at = offers.index(adult)
    first = not any(map(_for_any_adult, offers[:at]))
    by_age: dict[int, Decimal] = {}
    for offer in [*(offers[:at] if first else ()), *offers[at + 1 :]]:
        if _for_any_adult(offer) and offer.high:
            break
        age = _oldest_child(offer)
        if age is not None and 0 <= age <= 18 and offer.high <= adult.high:
            by_age[age] = max(offer.high, by_age.get(age, offer.high))
    return tuple(sorted(by_age.items()))


def _oldest_child(offer: Offer) -> int | None:
    """The age up to which any child pays it."""
    by_height = re.search(r"\d ?(c?m|months?)\b", offer.words)
    if by_height or offer.labels & {"child", "extra", "adult", "when", "condition"} != {"child"}:
        return None
    limited = re.search(r"\d|under|below|height|tall", offer.words)
    if not limited and offer.up_to_age is None and re.search("child|kid|elementary", offer.words):
        return SURELY_A_CHILD
    return offer.up_to_age


def _named(offer: Offer) -> str | None:
    """What the amount is for, where the text says."""
    plain = {word + plural for word in data("prices")["plain"].split() for plural in ("", "s")}
    for part in (offer.before, offer.after):
        words = re.sub(r"[^\w&+' -]", " ", part).split()
        telling = [at for at, word in enumerate(words) if word.isalpha() and word not in plain]
        if telling:
            return " ".join(words[telling[0] : telling[-1] + 1][:10])
    return None


def _meal(offers: list[Offer]) -> tuple[Offer, TypedPrice] | None:
    eaten = {"meal", "lunch", "dinner", "main", "small", "for_two"}
    food = [
        each
        for each in offers
        if each.high and "child" not in each.labels
        if each.labels & eaten or not each.labels & {"drink", "extra", "concession"}
    ]
    if not food or (food[0] is not offers[0] and not any(each.labels & eaten for each in food)):
        return None
    lunches = [each for each in food if "lunch" in each.labels] or food
    offer = min(lunches, key=lambda it: ("small" in it.labels, not it.labels & {"meal", "main"}))
    dearer = [each for each in food if each.high > offer.high]
    dinners = [each for each in dearer if "dinner" in each.labels]
    if "lunch" in offer.labels:
        dinners += [each for each in dearer if each.labels & {"meal", "main"}]
    return offer, TypedPrice(
        low=offer.low / offer.diners,
        high=offer.high / offer.diners,
        buys=_buys(offer),
        at_least=offer.is_floor,
        dinner=dinners[0].high / dinners[0].diners if dinners else None,
    )


def _buys(offer: Offer) -> Buys:
    if "small" in offer.labels and not offer.labels & {"lunch", "dinner", "meal", "for_two"}:
        return "bite"
    if "main" in offer.labels and "for_two" not in offer.labels:
        return "main"
    return "dish" if _named(offer) and not offer.labels else "whole"

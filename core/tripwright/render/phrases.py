"""Dates, lengths of time, parties and prices, as plain text that is not yet escaped."""

import datetime as dt

from tripwright.contracts.money import Cost
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import Party
from tripwright.domain.money import written
from tripwright.render.text import counted, listed


def long_date(date: dt.date, *, year: bool = True) -> str:
    return f"{date:%A} {date.day} {date:%B}" + (f" {date.year}" if year else "")


def short_date(date: dt.date) -> str:
    return f"{date.day} {date:%b %Y}"


def trip_dates(request: TripRequest) -> str:
    first, last = request.dates[0], request.dates[-1]
    if first == last:
        return long_date(first)
    return f"{first:%a} {short_date(first)} to {last:%a} {short_date(last)}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"


def party(who: TripRequest | Party) -> str:
    if not who.children:
        return counted(who.people, "person", "people")
    adults = counted(who.people - len(who.children), "adult")
    children = counted(len(who.children), "child", "children")
    return f"{adults} and {children} aged {listed(map(str, who.children))}"


def price(cost: Cost) -> str:
    if cost.basis == "estimated":
        return f"about {written(cost)}" if cost.amount else "probably free"
    return written(cost) if cost.amount else "free"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

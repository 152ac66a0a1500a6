"""A request, as labelled lines of plain text."""

from collections.abc import Iterator

from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.contracts.request_fields import DayWish
from tripwright.domain.categories import label
from tripwright.domain.money import written
from tripwright.render import words
from tripwright.render.text import counted

_TRANSPORT = {"any": "", "taxi": "taxis are fine", "no_taxi": "no taxis", "walk": "on foot only"}


def wishes(request: TripRequest) -> dict[str, str]:
    """Only what the request holds."""
    bookings = (
        f"{booking.name} at {booking.time:%H:%M}"
        + (f" on day {booking.day}" if booking.day else "")
        for booking in request.bookings
    )
    lines = {
        "Where": _where(request),
        "From": request.origin or "",
        "When": f"{words.trip_dates(request)} ({counted(request.days, 'day')})",
        "Who": words.party(request),
        "Budget": written(request.budget) if request.budget else request.spending or "none given",
        "Interests": ", ".join([*map(label, request.interests), *request.other_interests]),
        "Left out": ", ".join([*map(label, request.exclusions), *request.avoid]),
        "Diet": ", ".join(diet.replace("_", "-") for diet in request.diet),
        "Must see": ", ".join(
            f"{name} on day {day}" if (day := request.must_see_days.get(name)) else name
            for name in request.must_see
        ),
        "Booked": "; ".join(bookings),
        "Staying at": request.staying_at or "",
        "Times": "; ".join(map(_day_wish, request.day_wishes)),
        "Pace": "" if request.pace == "normal" else request.pace,
        "Getting about": ", ".join(filter(None, _getting_about(request))),
    }
    return {name: value for name, value in lines.items() if value}


def _place(destination: Destination) -> str:
    region = destination.region if destination.region != destination.name else None
    return ", ".join(filter(None, [destination.name, region, destination.country]))


def _where(request: TripRequest) -> str:
    if not request.onward:
        return _place(request.destination)
    return ", then ".join(
        f"{_place(destination)} ({counted(request.city_of_day.count(index), 'day')})"
        for index, destination in enumerate(request.destinations)
    )


def _day_wish(wish: DayWish) -> str:
    parts = []
    for verb, clock, place in (
        ("start", wish.start, wish.start_at),
        ("end", wish.end, wish.end_at),
    ):
        where = f" at {place}" if place else ""
        when = f" {'from' if verb == 'start' else 'by'} {clock:%H:%M}" if clock else ""
        if where or when:
            parts.append(f"{verb}{where}{when}")
    if wish.departure:
        parts.append(f"a {wish.departure} to catch")
    if wish.pace:
        parts.append(f"a {wish.pace} pace")
    parts += (f"no {meal}" for meal in wish.skip_meals)
    return f"{f'day {wish.day}' if wish.day else 'each day'}: {', '.join(parts)}"


def _getting_about(request: TripRequest) -> Iterator[str]:
    if request.wheelchair:
        yield "wheelchair access"
    if request.limited_walking:
        yield "little walking"
    if request.max_walk_minutes:
        yield f"walks of at most {request.max_walk_minutes} min"
    if request.max_walk_km:
        yield f"at most {request.max_walk_km:g} km on foot a day"
    yield _TRANSPORT[request.transport]

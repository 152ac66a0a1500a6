"""The concierge's review of one place, from the guide's facts alone."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tripwright.contracts.concierge import Review
from tripwright.contracts.places import City, Place
from tripwright.contracts.request import TripRequest
from tripwright.domain.categories import label
from tripwright.domain.diets import diet_fit
from tripwright.domain.geography import distance_km
from tripwright.domain.hours import open_windows
from tripwright.domain.money import convert, written
from tripwright.domain.pace import pace_of
from tripwright.errors import TripwrightError
from tripwright.guide.store.guides import Guide
from tripwright.rates.exchange import packaged_rates
from tripwright.render.text import listed
from tripwright.travel.distance import leg_minutes, street_km
from tripwright_critic.tariff import entry_cost
from tripwright_critic.wording import day_name, priced, times

ICONIC, WELL_KNOWN, WORTHWHILE, OBSCURE = 90, 75, 55, 30
EASY_WALK_MINUTES = 20
LONG_RIDE_MINUTES = 35
LONG_VISIT_MINUTES = 150
NEXT_DOOR_KM = 0.8
ALTERNATIVES = 3


@dataclass(frozen=True)
class Remark:
    weight: Literal["pro", "con", "hitch", "bar"]
    """A hitch makes the visit doubtful for this party, and a bar rules it out."""
    text: str


def review(place: Place, guide: Guide, request: TripRequest) -> Review:
    peers = guide.sights if place.kind == "sight" else guide.eateries
    remarks = [
        *_fit(place, guide.city, request),
        *_renown(place),
        *_price(place, peers, guide.city),
        *_hours(place, guide.city, request),
        *_distance(place, guide, request),
        *_comfort(place),
    ]
    weights = {remark.weight for remark in remarks}
    needed = WORTHWHILE if set(request.interests) & set(place.categories) else WELL_KNOWN
    verdict: Literal["go", "go if it suits you", "skip"] = "go if it suits you"
    if "bar" in weights or (place.fame < OBSCURE and needed == WELL_KNOWN):
        verdict = "skip"
    elif place.fame >= needed and "hitch" not in weights:
        verdict = "go"

    rank = 1 + sum(peer.fame > place.fame for peer in peers)
    total = len({place.id, *(peer.id for peer in peers)})
    kinds = "sights" if place.kind == "sight" else "eateries"
    return Review(
        popularity=max(1, (place.fame + 5) // 10),
        reasoning=f"The guide puts its fame at {place.fame} out of 100, which is number {rank} "
        f"of {total} {kinds} in {guide.city.name}.",
        pros=[remark.text for remark in remarks if remark.weight == "pro"],
        cons=[r.text for weight in ("bar", "hitch", "con") for r in remarks if r.weight == weight],
        verdict=verdict,
        alternatives=_alternatives(place, peers, guide.city, request),
    )


def _fit(place: Place, city: City, request: TripRequest) -> Iterator[Remark]:
    if liked := [label(each) for each in request.interests if each in place.categories]:
        yield Remark("pro", f"It meets your interest in {listed(liked)}.")
    if unwanted := [label(each) for each in request.exclusions if each in place.categories]:
        yield Remark("bar", f"You excluded {listed(unwanted)}.")
    if place.wheelchair == "yes":
        yield Remark("pro", "It has wheelchair access.")
    elif place.wheelchair == "no":
        yield Remark("bar" if request.wheelchair else "con", "It has no wheelchair access.")
    elif request.wheelchair:
        yield Remark("hitch", "No source confirms full wheelchair access.")
    if place.strenuous:
        weight: Literal["hitch", "con"] = "hitch" if pace_of(request).avoids_strenuous else "con"
        yield Remark(weight, "Expect long climbs, many steps or rough ground.")
    for diet in request.diet if place.kind == "eatery" else ():
        fit, words = diet_fit(place, diet), diet.replace("_", "-")
        if fit == "no":
            yield Remark("bar", f"It does not suit a {words} diet.")
        elif fit == "unknown":
            yield Remark("hitch", f"No source confirms {words} food.")
    if request.budget and _over_budget(place, city, request):
        yield Remark("bar", f"It costs more than your budget of {written(request.budget)}.")


def _over_budget(place: Place, city: City, request: TripRequest) -> bool:
    if (budget := request.budget) is None:
        return False
    try:
        rates = packaged_rates([city.currency, budget.currency])
    except TripwrightError:
        return False  # With no rate there is nothing to hold against the place.
    cost = convert(entry_cost(place, None, request, city), budget.currency, rates)
    return cost.amount > budget.amount


def _renown(place: Place) -> Iterator[Remark]:
    if place.fame >= ICONIC:
        yield Remark("pro", "It is one of the few places that nearly every visitor goes for.")
    if place.fame >= WELL_KNOWN:
        yield Remark("con", "A place this well known draws crowds.")
    elif place.fame < WORTHWHILE:
        yield Remark("pro", "It is off the usual route, so crowds are unlikely.")
        yield Remark("con", "It is not among the city's best-known places.")


def _price(place: Place, peers: list[Place], city: City) -> Iterator[Remark]:
    amount = place.price.amount
    basis = " (estimated)" if place.price.basis == "estimated" else ""
    if amount == 0:
        yield Remark("pro", f"It is free{basis}.")
        return
    paid = [peer.price.amount for peer in peers if peer.price.amount]
    cost = f"An adult pays {priced(amount, city.currency)}{basis}"
    if 2 * sum(other < amount for other in paid) > len(paid):
        yield Remark("con", f"{cost}, more than at most places here that charge.")
    else:
        yield Remark("pro", f"{cost}, no more than at most places here that charge.")


def _hours(place: Place, city: City, request: TripRequest) -> Iterator[Remark]:
    week = [request.start_date + dt.timedelta(days=offset) for offset in range(7)]
    shut = [date for date in week if not open_windows(place.hours.value, city, date)]
    first = day_name(request.start_date)
    if place.by_appointment:
        yield Remark("hitch", "It opens only by appointment.")
    elif len(shut) == len(week):
        yield Remark("bar", f"It is closed all week from {first}.")
    elif request.start_date in shut:
        reopens = next(date for date in week if date not in shut)
        weight: Literal["hitch", "con"] = "con" if reopens in request.dates else "hitch"
        yield Remark(weight, f"It is closed on {first}, and next opens on {day_name(reopens)}.")
    else:
        windows = open_windows(place.hours.value, city, request.start_date)
        yield Remark("pro", f"On {first} you can visit {times(windows)}.")
        if shut:
            yield Remark("con", f"That week it is closed on {listed(f'{d:%A}' for d in shut)}.")
    if place.hours.basis == "estimated":
        yield Remark("con", "Its hours are an estimate, so check them before you go.")


def _distance(place: Place, guide: Guide, request: TripRequest) -> Iterator[Remark]:
    base = guide.locate(request.staying_at) if request.staying_at else None
    origin = base.name if base else "the centre"
    km, speed = street_km(base or guide.city, place), pace_of(request).walk_kmh
    walk, ride = leg_minutes("walk", km, speed), leg_minutes("transit", km, speed)
    if walk <= EASY_WALK_MINUTES:
        yield Remark("pro", f"It is about {max(walk, 2)} minutes on foot from {origin}.")
    else:
        text = f"It is about {ride} minutes from {origin} by public transport."
        yield Remark("con" if ride >= LONG_RIDE_MINUTES else "pro", text)
    neighbours = [
        other
        for other in guide.sights
        if other.fame >= WELL_KNOWN
        and _is_apart(other, place)
        and distance_km(other, place) <= NEXT_DOOR_KM
        and not set(other.categories) & set(request.exclusions)
    ]
    if neighbours:
        yield Remark("pro", f"{max(neighbours, key=lambda p: p.fame).name} is a short walk away.")


def _comfort(place: Place) -> Iterator[Remark]:
    if place.kind == "sight" and place.indoor:
        yield Remark("pro", "It is indoors, so it suits a wet day.")
    if "family" in place.categories:
        yield Remark("pro", "Children enjoy it.")
    if place.book_ahead:
        yield Remark("con", "It needs booking ahead.")
    if place.minutes >= LONG_VISIT_MINUTES:
        yield Remark("con", f"A visit takes about {round(place.minutes / 30) / 2:g} hours.")
    if place.daylight:
        yield Remark("con", "There is little to see after dark.")


def _is_apart(other: Place, place: Place) -> bool:
    return other.id not in (place.id, place.part_of) and other.part_of != place.id


def _alternatives(place: Place, peers: list[Place], city: City, request: TripRequest) -> list[str]:
    """The best-known places of a like kind that are open and that suit the party."""

    def appeal(other: Place) -> int:
        shared = len(set(other.categories) & {*place.categories, *request.interests})
        return other.fame + 25 * (other.categories[0] == place.categories[0]) + 8 * min(shared, 3)

    names: list[str] = []
    for other in sorted(peers, key=appeal, reverse=True):
        if (
            _is_apart(other, place)
            and other.name not in (place.name, *names, *request.avoid)
            and not other.by_appointment
            and all(remark.weight != "bar" for remark in _fit(other, city, request))
            and not (other.strenuous and pace_of(request).avoids_strenuous)
            and any(open_windows(other.hours.value, city, date) for date in request.dates)
        ):
            names.append(other.name)
        if len(names) == ALTERNATIVES:
            break
    return names

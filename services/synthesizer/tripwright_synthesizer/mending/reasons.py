"""Why a stop of the itinerary is left out."""

from tripwright.contracts.audit import Finding
from tripwright.contracts.items import Stop, Unlisted
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.domain.hours import open_windows
from tripwright.domain.money import adult_price, convert
from tripwright.render.notes import note
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import Entry
from tripwright_synthesizer.mending.placing import Board

# The planner would not choose such a place, but the traveller may.
_OF_STYLE = ("objection.strenuous", "objection.by_appointment", "objection.famous")


def barred(entry: Entry, frame: DayFrame, inputs: Inputs) -> Note | None:
    """Why no day or hour would do."""
    stop = entry.stop
    assert stop is not None
    if fatal := next((each for each in entry.faults if _is_fatal(each, stop)), None):
        return fatal.message
    return _unwanted(stop, entry.place, inputs) or _unwanted_meal(entry, stop, frame, inputs)


def _is_fatal(finding: Finding, stop: Stop) -> bool:
    is_elsewhere = finding.rule == "real" and isinstance(stop, Unlisted)
    return is_elsewhere or bool(finding.fix and finding.fix.action == "drop")


def _unwanted(stop: Stop, place: Place | None, inputs: Inputs) -> Note | None:
    if stop.place_id and not place:
        return note("objection.not_in_guide", name=stop.name)
    if inputs.is_unwanted(stop):
        return note("objection.avoided", name=stop.name)
    objection = inputs.objection(place) if place else None
    return objection if objection and objection.code not in _OF_STYLE else None


def _unwanted_meal(entry: Entry, stop: Stop, frame: DayFrame, inputs: Inputs) -> Note | None:
    if not stop.meal or entry.owed:
        return None
    if frame.wished.meals.get(stop.meal, True) is None:
        return note("dropped.meal_not_wanted", meal=stop.meal)
    paid = convert(stop.cost, frame.city.currency, inputs.rates).amount / inputs.request.people
    price = adult_price(entry.place.price, stop.meal) if entry.place else paid
    cap = inputs.cap(stop.meal, frame.city)
    return note("dropped.over_the_cap") if cap is not None and price > cap else None


def homeless(entry: Entry, board: Board) -> Note:
    """Why no slot was found."""
    if not (place := entry.place):
        return note("dropped.no_time")
    frames = [board.timers[number].frame for number in board.city_days(entry)]
    if not any(open_windows(place.hours.value, each.city, each.date) for each in frames):
        return note("dropped.shut")
    if not entry.is_sight:
        is_shut = not board.timers[entry.day].hours.admits(entry)
        return note("dropped.shut_then") if is_shut else note("dropped.no_time")
    days = sorted(board.open_days(entry))
    return note("dropped.no_room", days=days) if days else note("dropped.no_day")

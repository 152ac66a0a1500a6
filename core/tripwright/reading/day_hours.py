"""What times and places fix: a day's start and end, a departure, a booking, the hotel."""

import datetime as dt
from collections.abc import Sequence
from itertools import takewhile

from tripwright.contracts.wishes import (
    Booked,
    Departure,
    EndPlace,
    EndTime,
    StartPlace,
    StartTime,
    StayingAt,
)
from tripwright.reading.commitments import read_commitments
from tripwright.reading.days import Hours, day_of, hour_wishes, hours_assumed, own_day
from tripwright.reading.draft import DayOfTrip, Mention, RequestDraft
from tripwright.reading.lengths import LAST_DAY
from tripwright.reading.lexicon import pattern
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.round_trip import TERMINALS, close_round_trip
from tripwright.reading.statements import says, set_aside, statement, strange_words
from tripwright.render.notes import note
from tripwright.text.clocks import CLOCK
from tripwright.text.partial_dates import PartialDate

_ROLE = (
    r"\b(?:(?P<arrival><arriving>)|(?P<start><starting>)"
    r"|(?P<end><finishing>)|(?P<departure><departing>))\b"
)
_PLACES = ("name", "unknown", "terminal")
_FACTS = ("city", "date", "length", "amount", "time", "aside")
_RANGE = f"<until> ?{CLOCK}"
_ASHORE = r"\b(?:before|after|pre|post)[ -](?:our |the |my |a )?cruise"
_LEADS_A_BASE = "<lodged_at>|<starting_at>|<ending_at>"
PARTS_OF_DAY = {
    "morning": {"end": dt.time(12, 30)},
    "afternoon": {"start": dt.time(13), "end": dt.time(18)},
    "evening": {"start": dt.time(17)},
}
_HABITS = {
    "late_start": {"start": dt.time(10, 30)},
    "early_start": {"start": dt.time(7, 30)},
    "early_end": {"end": dt.time(20)},
}
_OPPOSITE_HABITS = {"early_start": "late_start", "late_start": "early_start"}


def _place_name(passage: Passage, token: Token) -> str:
    return token.value if token.kind == "terminal" else passage.typed(token)


def _role(passage: Passage, time: Token, previous: Token | None) -> str | None:
    """What a time is the time of, by the words since the last one in its clause."""
    opening = passage.clauses[time.clause][0].start
    if previous and previous.clause == time.clause:
        opening = previous.end
        if passage.joined_by(opening, time.start, "<until>"):
            return "departure" if passage.of("vehicle") else "end"
    roles = [each.lastgroup for each in pattern(_ROLE).finditer(passage.plain, opening, time.start)]
    by_vehicle = any(token.start >= opening for token in passage.beside(time, "vehicle"))
    if roles:
        by_vehicle |= bool(passage.before(time.start, "back on(?: board)? (?:by|at|before)"))
        return "departure" if roles[-1] == "end" and by_vehicle else roles[-1]
    if passage.after(time.end, "onwards?"):
        return "start"
    if following := passage.after(time.end, _ROLE):
        return following.lastgroup
    opens_range = passage.after(time.end, _RANGE)
    if by_vehicle:
        return "arrival" if opens_range else "departure"
    if opens_range or passage.before(time.start, "(?:from|after)(?: about| around)?"):
        return "start"
    return "end" if passage.before(time.start, "until|till?|by|before") else None


def _read_booking(passage: Passage, time: Token, draft: RequestDraft) -> bool:
    held = passage.beside(time, "booking")
    names = passage.beside(time, "name") + [
        token for token in passage.beside(time, "unknown") if held or passage.is_proper(token)
    ]
    own = statement(passage, time)
    if any(token.kind in ("category", "meal") for token in own):
        names = [token for token in names if token in own]  # The hour is of that other thing.
    earlier = passage.clauses[time.clause - 1] if time.clause else []
    if not names:  # "We have Louvre tickets, for 2pm".
        held += [token for token in earlier if token.kind == "booking" and not token.used]
        names = [token for token in earlier if token.kind == "name" and held]
    name = next((token for token in names if not token.used), None)
    if name is None:
        return False
    meals = passage.beside(time, "meal")
    dining = any(passage.typed(token).lower() in ("table", "dinner") for token in held + meals)
    clock = time.value.clock(morning_from=11 if dining else 8)
    use(time, name, *held, *meals)
    quote = passage.quote(name, *passage.clauses[time.clause])
    draft.add(Booked(name=passage.typed(name), time=clock, quote=quote), day_of(passage, time))
    return True


def _vehicle(passage: Passage, time: Token) -> Departure | None:
    for vehicle in passage.beside(time, "vehicle"):
        vehicle.used = True
        kind: Departure = vehicle.value
        return kind
    clause = passage.clause_of(time).lower()
    on_a_cruise = any(token.value == "ship" for token in passage.of("vehicle"))
    on_a_cruise &= not passage.has(_ASHORE)
    if on_a_cruise or pattern("dock|sail|in port").search(clause):
        return "ship"
    return "flight" if says(passage, time, "<by_flight>") else None


def _terminal(passage: Passage, time: Token, vehicle: Departure | None) -> str | None:
    for token in passage.beside(time, *_PLACES):
        worded = passage.plain[token.start].isalpha() and not token.used
        led = passage.before(token.start, "(?:at|from|into|in|to)(?: the)?") or (
            passage.is_proper(token) and passage.before(token.start, "<arriving>|<departing>")
        )
        if worded and (led or passage.after(token.end, "arrival|departure")):
            token.used = True
            return _place_name(passage, token)
    for token in passage.of("name", "unknown"):
        if not token.used and passage.before(token.start, "(?:layover|stopover) at(?: the)?"):
            token.used = True
            return passage.typed(token)
    return TERMINALS[vehicle] if vehicle else None


def _read_arrival(passage: Passage, time: Token, draft: RequestDraft) -> None:
    vehicle, quote = _vehicle(passage, time), passage.clause_of(time)
    kinds = {token.value for token in passage.of("vehicle")}
    if vehicle is None and len(kinds) == 1 and passage.before(time.start, "gets in(?: at)?"):
        (vehicle,) = kinds  # "Gets in" is said of the train.
    start = time.value.clock(morning_from=6)
    if vehicle == "flight":
        start = start.replace(hour=min(start.hour + 1, 23))
        draft.assumptions.append(note("arrival.airport"))
    draft.add(StartTime(time=start, quote=quote), 1)
    if terminal := _terminal(passage, time, vehicle):
        draft.add(StartPlace(place=terminal, quote=quote), 1)
    day_of(passage, time)  # Whatever it is called, it is the first.
    time.used = True


def _read_departure(passage: Passage, time: Token, draft: RequestDraft) -> None:
    vehicle, quote = _vehicle(passage, time), passage.clause_of(time)
    terminal, day = _terminal(passage, time, vehicle), day_of(passage, time) or LAST_DAY
    end = time.value.clock(morning_from=10 if vehicle in ("train", "flight") else 12)
    vehicle = "Eurostar" if vehicle == "train" and passage.has("eurostar") else vehicle
    draft.add(EndTime(time=end, departure=vehicle, quote=quote), day)
    if terminal:
        draft.add(EndPlace(place=terminal, quote=quote), day)
    time.used = True


def _read_limit(passage: Passage, time: Token, role: str, draft: RequestDraft) -> None:
    day, dates = day_of(passage, time), passage.of("date")
    if (
        isinstance(day, PartialDate)
        and len(dates) == 1
        and not passage.before(dates[0].start, "on")
    ):
        day = None  # The date is the trip's own.
    time.used = True
    earliest = 3 if passage.before(time.start, "up at") else 6
    clock = time.value.clock(morning_from=earliest if role == "start" else 12)
    draft.add(hour_wishes({role: clock}, passage.clause_of(time))[0], day)


def _is_setting_out(passage: Passage, time: Token, *, last: bool) -> bool:
    """Whether "leave at 9" begins a day, and is not the way home."""
    afternoon = time.value.clock(morning_from=1).hour >= 12
    if afternoon or passage.of("vehicle") or passage.beside(time, "day", "date"):
        return False
    return time.value.exact or not last


def _is_refused(passage: Passage, time: Token) -> bool:
    """As in "I don't want to start at 9"."""
    return time.stance == "against" and bool(
        passage.before(time.start, "<refusing> [a-z ]{0,20}(?:<starting>|<finishing>) at")
    )


def _is_of_something_else(passage: Passage, time: Token) -> bool:
    """Whether the hour may be a nap's or a museum's, and not the day's own."""
    early = passage.before(time.start, "up at") and passage.after(time.end, "for|to")
    if early or passage.before(time.start, "<hour_of_a_meal>|(?:out|there|up) by"):
        return True
    if passage.before(time.start, "<free_time>|<must_be_back>|<not_before>|<asleep_until>"):
        return False
    part = [each for each in statement(passage, time) if each.start < time.start]
    if says(passage, time, "<opening_hours>") or _is_refused(passage, time):
        return True
    if any(each.kind in ("vehicle", "booking") for each in statement(passage, time)):
        unclear = any(each in part for each in strange_words(passage, time))
        return unclear and bool(passage.before(time.start, "until|till?"))
    # Only the words since the last figure or city can be what the hour is said of.
    recent = list(takewhile(lambda each: each.kind not in _FACTS, reversed(part)))
    strange = strange_words(passage, time)
    if any(each in strange or each.kind == "commitment" for each in recent):
        return not passage.before(time.start, "<arriving>(?: at| in| to| into)?(?: [a-z]+){1,2}")
    ranged = passage.after(time.end, _RANGE)
    if ranged and any(each.start == ranged.end() + 1 for each in strange):
        return True  # "A 1-3pm nap".
    if ranged and recent and passage.before(time.start, "<routine>"):
        return True
    if ranged and passage.of("commitment") and not says(passage, time, f"{_ROLE}|free|so|have"):
        return True  # More of the hours that are taken.
    timed = ranged or passage.before(time.start, "until|till?|from|after|before")
    things = [each for each in recent if each.kind in ("name", "category", "meal", "effort")]
    return bool(timed) and any(not passage.before(each.start, _LEADS_A_BASE) for each in things)


def _set_aside_other_hours(passage: Passage) -> None:
    previous = None
    for time in passage.of("time"):
        if previous and passage.joined_by(previous.end, time.start, "<until>"):
            foreign = previous.kind == "aside"
        else:
            foreign = _is_of_something_else(passage, time)
        if foreign:
            set_aside(passage, time)
        previous = time


def _read_times(passage: Passage, draft: RequestDraft) -> None:
    _set_aside_other_hours(passage)
    times = passage.of("time")
    for previous, time in zip([None, *times], times, strict=False):
        role = _role(passage, time, previous)
        if role == "departure" and _is_setting_out(passage, time, last=time is times[-1]):
            role = "start"
        cities = passage.beside(time, "city")
        if role == "departure" and any(passage.before(city.start, "to") for city in cities):
            continue  # The way to one of the trip's cities is not the way home.
        ticketed = passage.beside(time, "booking") and not passage.beside(time, "vehicle")
        if ticketed or role is None:
            _read_booking(passage, time, draft)
        elif role == "arrival":
            _read_arrival(passage, time, draft)
        elif role == "departure":
            _read_departure(passage, time, draft)
        elif role == "end" or not passage.beside(time, "meal"):
            _read_limit(passage, time, role, draft)
    for token in passage.of("booking") if draft.of_kind(Booked) else []:
        token.used |= not passage.beside(token, "name", "unknown", "category")  # "Both booked".


def _read_place(passage: Passage, token: Token, draft: RequestDraft) -> bool:
    """Whether the party sleeps at the place, or starts or ends a day there."""
    name = _place_name(passage, token)
    start = passage.before(token.start, "<starting_at>")
    end = passage.before(token.start, "<ending_at>")
    if not end and passage.after(token.end, r"by \d\w*"):
        end = passage.before(token.start, "(?:be at|get to)(?: the)?")
    hotel = token.kind == "name" and pattern(r"\b(?:hotel|hostel)\b").search(name.lower())
    lodged = passage.before(token.start, "<lodged_at>") or (
        passage.before(token.start, "(?:near|next to|close to)(?: the)?")
        and any(each.kind == "lodging" for each in statement(passage, token))
    )
    if lodged or (hotel and not start and not end):
        draft.add(StayingAt(place=name, quote=passage.quote(*statement(passage, token))))
        for district in passage.beside(token, "name", "unknown"):
            district.used |= passage.joined_by(token.end, district.start, "in(?: the)?")
    elif start or end:
        both = end and passage.before(end.start(), r"(?:start|begin)\w* and")
        day = 1 if start and "arriv" in start[0] else day_of(passage, token)
        if both or not end:
            draft.add(StartPlace(place=name, quote=passage.clause_of(token)), day)
        if end:
            draft.add(EndPlace(place=name, quote=passage.clause_of(token)), day)
    else:
        return False
    return True


def _is_whole_trip(passage: Passage, token: Token) -> bool:
    """Whether a part of the day is all that there is, as in "an afternoon in Rome"."""
    named = passage.before(token.start, "<before_part_of_day>") or passage.after(token.end, "only")
    named = named or passage.after(token.end, "(?:is )?(?:free|off|to kill|to spare)")
    if passage.before(token.start, "(?:keep|leave)[a-z ]{0,15}|<refusing>[a-z ]{0,25}"):
        return False
    longer = len(passage.of("date")) > 1 or any(t.value.days > 1 for t in passage.of("length"))
    # In "an afternoon nap" it only says when.
    things = passage.beside(token, "unknown", "category", "effort", "vehicle")
    describes = any(
        thing.start == token.end + 1 and not passage.after(thing.end, "in|around|through")
        for thing in things
    )
    return bool(named) and not (longer or describes or passage.beside(token, "name", "meal"))


def _times_a_wish(passage: Passage, token: Token) -> bool:
    """As in "museums in the morning", which no field can carry."""
    part = statement(passage, token)
    if passage.before(token.start, "good") or any(each.kind == "time" for each in part):
        return False
    wishes = any(each.kind in ("category", "name", "effort") for each in part)
    wishes = wishes or bool(passage.before(token.start, "in the"))
    wishes = wishes and token.value != "night"
    dated = any(each.kind == "date" and each.end + 1 == token.start for each in part)
    return (
        wishes
        or dated
        or (token.value != "night" and says(passage, token, "free|off|clear|empty|nothing|no"))
    )


def _hours_given(draft: RequestDraft) -> Hours:
    given: dict[str, Sequence[StartTime | EndTime]] = {
        "start": draft.of_kind(StartTime),
        "end": draft.of_kind(EndTime),
    }
    return {key: wishes[-1].time for key, wishes in given.items() if wishes}


def _assume(
    passage: Passage, token: Token, hours: Hours, day: DayOfTrip, draft: RequestDraft
) -> None:
    """Hours in words go first, and so give way to any in figures."""
    token.used = True
    wishes = hour_wishes(hours, passage.clause_of(token))
    draft.mentions[:0] = [Mention(wish, day) for wish in wishes]
    draft.assumptions.append(hours_assumed(hours, passage.typed(token)))


def _read_habits(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("hour"):
        habit = _OPPOSITE_HABITS.get(token.value) if token.stance == "against" else token.value
        token.used = habit is not None
        if habit and _hours_given(draft).keys().isdisjoint(_HABITS[habit]):
            _assume(passage, token, _HABITS[habit], own_day(passage, token, draft), draft)


def _read_parts_of_day(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("filler"):
        if token.value.removesuffix("s") not in (*PARTS_OF_DAY, "night"):
            continue
        given = _hours_given(draft)
        hours = {k: time for k, time in PARTS_OF_DAY.get(token.value, {}).items() if k not in given}
        free = not given or passage.before(token.start, "free|spare")
        if hours and free and not draft.of_kind(Booked) and _is_whole_trip(passage, token):
            _assume(passage, token, hours, 1, draft)
        elif _times_a_wish(passage, token):
            token.used = False


def _read_durations(passage: Passage, draft: RequestDraft) -> None:
    """As in "we have 5 hours"."""
    for token in passage.of("hours"):
        strange = strange_words(passage, token)
        if token.used or any(0 < token.start - each.end < 12 for each in strange):
            continue
        of_one_stop = passage.after(token.end, "at|of|for (?:lunch|dinner)|break|rest|nap")
        if of_one_stop or passage.before(token.start, "<lasting>"):
            continue
        given = _hours_given(draft)
        token.used = "end" in given
        if not token.used and 2 <= token.value <= 16:
            start = given.get("start", dt.time(9))
            end = start.replace(hour=min(23, start.hour + token.value))
            _assume(passage, token, {"start": start, "end": end}, None, draft)


def _is_in_port(passage: Passage, ship: Token, ends: set[str]) -> bool:
    ours = passage.before(ship.start, "(?:on|off|from) a|from the|our|my")
    calling = passage.after(ship.end, "stop|day|port|docks") or passage.after(
        ship.start, "port|shore"
    )
    return (
        ship.stance == "for"
        and bool("port" in ends or ours or calling)
        and not passage.has(_ASHORE)
    )


def _read_vehicles(passage: Passage, draft: RequestDraft) -> None:
    ends = {wish.place for wish in draft.wishes if isinstance(wish, StartPlace | EndPlace)}
    departures = {wish.departure: wish.quote for wish in draft.of_kind(EndTime)}
    berths = (end.place for end in draft.of_kind(EndPlace) if end.quote == departures.get("ship"))
    port = next(berths, "port")
    for token in passage.of("vehicle"):
        if token.value == "ship" and _is_in_port(passage, token, ends):
            quote, token.used = passage.clause_of(token), True
            draft.mentions[:0] = [
                Mention(StartPlace(place=port, quote=quote)),
                Mention(EndPlace(place=port, quote=quote)),
            ]
        token.used |= TERMINALS[token.value] in ends or token.value in departures
    for token in passage.of("terminal", "lodging"):
        token.used |= token.value in ends or any(t.used for t in passage.beside(token, "time"))


def read_day_hours(passage: Passage, draft: RequestDraft) -> None:
    read_commitments(passage, draft)
    _read_times(passage, draft)
    for token in passage.of(*_PLACES):
        numbered = pattern(r"\d+(?:st|nd|rd|th)?").fullmatch(passage.typed(token))
        if not (token.used or numbered) and _read_place(passage, token, draft):
            use(token, *passage.beside(token, "lodging"))
    close_round_trip(passage, draft)
    _read_habits(passage, draft)
    _read_parts_of_day(passage, draft)
    _read_durations(passage, draft)
    _read_vehicles(passage, draft)

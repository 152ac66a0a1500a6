"""What times and places fix: a day's start and end, a departure, a booking, the hotel."""

from itertools import product

from tripwright.contracts import wishes as w
from tripwright.reading.commitments import read_commitments
from tripwright.reading.days import day_of, hour_wishes, own_day
from tripwright.reading.draft import Mention, RequestDraft
from tripwright.reading.lengths import LAST_DAY
from tripwright.reading.lexicon import pattern
from tripwright.reading.loose_hours import read_loose_hours
from tripwright.reading.other_hours import UNTIL_A_TIME, set_aside_other_hours
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.round_trip import TERMINALS, close_round_trip
from tripwright.reading.statements import in_statement, says, statement, strange_words
from tripwright.render.notes import note
from tripwright.text.partial_dates import PartialDate

_PLACES = ("name", "unknown", "terminal")


def _place_name(passage: Passage, token: Token) -> str:
    return token.value if token.kind == "terminal" else passage.typed(token)


def _role(passage: Passage, time: Token, previous: Token | None) -> str | None:
    """What a time is the time of, by the words since the last one in its clause."""
    opening = passage.clauses[time.clause][0].start
    if previous and previous.clause == time.clause:
        opening = previous.end
        if passage.joined_by(opening, time.start, "<until>"):
            return "departure" if passage.of("vehicle") else "end"
    roles = [
        each.lastgroup
        for each in pattern("<role_of_a_time>").finditer(passage.plain, opening, time.start)
    ]
    by_vehicle = any(token.start >= opening for token in passage.beside(time, "vehicle"))
    if roles:
        by_vehicle |= bool(passage.before(time.start, "back on(?: board)? (?:by|at|before)"))
        return "departure" if roles[-1] == "end" and by_vehicle else roles[-1]
    if passage.after(time.end, "onwards?"):
        return "start"
    if following := passage.after(time.end, "<role_of_a_time>"):
        return following.lastgroup
    opens_range = passage.after(time.end, UNTIL_A_TIME)
    if by_vehicle:
        return "arrival" if opens_range else "departure"
    if opens_range or passage.before(time.start, "(?:from|after)(?: about| around)?"):
        return "start"
    return "end" if passage.before(time.start, "until|till?|by|before") else None


def _what_is_booked(passage: Passage, time: Token) -> tuple[list[Token], list[Token]]:
    """The names that the hour may be for, and the words that say that it is booked."""
    held = passage.beside(time, "booking")
    unknown = [each for each in passage.beside(time, "unknown") if held or passage.is_proper(each)]
    names = passage.beside(time, "name") + unknown
    if in_statement(passage, time, "category", "meal"):  # The hour is of that other thing.
        names = [token for token in names if token in statement(passage, time)]
    if names or not time.clause:
        return names, held
    earlier = passage.clauses[time.clause - 1]  # "We have Louvre tickets, for 2pm".
    held += [token for token in earlier if token.kind == "booking" and not token.used]
    return [token for token in earlier if token.kind == "name" and held], held


def _read_booking(passage: Passage, time: Token, draft: RequestDraft) -> None:
    names, held = _what_is_booked(passage, time)
    if name := next((token for token in names if not token.used), None):
        held += passage.beside(time, "meal")
        dining = any(passage.typed(token).lower() in ("table", "dinner") for token in held)
        clock = time.value.clock(morning_from=11 if dining else 8)
        use(time, name, *held)
        quote = passage.quote(name, *passage.clauses[time.clause])
        draft.add(
            w.Booked(name=passage.typed(name), time=clock, quote=quote), day_of(passage, time)
        )


def _vehicle(passage: Passage, time: Token) -> w.Departure | None:
    for vehicle in passage.beside(time, "vehicle"):
        vehicle.used = True
        kind: w.Departure = vehicle.value
        return kind
    clause = passage.clause_of(time).lower()
    on_a_cruise = any(token.value == "ship" for token in passage.of("vehicle"))
    on_a_cruise &= not passage.has("<around_a_cruise>")
    if on_a_cruise or pattern("dock|sail|in port").search(clause):
        return "ship"
    return "flight" if says(passage, time, "<by_flight>") else None


def _terminal(passage: Passage, time: Token, vehicle: w.Departure | None) -> str | None:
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
    draft.add(w.StartTime(time=start, quote=quote), 1)
    if terminal := _terminal(passage, time, vehicle):
        draft.add(w.StartPlace(place=terminal, quote=quote), 1)
    day_of(passage, time)  # Whatever it is called, it is the first.
    time.used = True


def _read_departure(passage: Passage, time: Token, draft: RequestDraft) -> None:
    vehicle, quote = _vehicle(passage, time), passage.clause_of(time)
    terminal, day = _terminal(passage, time, vehicle), day_of(passage, time) or LAST_DAY
    end = time.value.clock(morning_from=10 if vehicle in ("train", "flight") else 12)
    vehicle = "Eurostar" if vehicle == "train" and passage.has("eurostar") else vehicle
    draft.add(w.EndTime(time=end, departure=vehicle, quote=quote), day)
    if terminal:
        draft.add(w.EndPlace(place=terminal, quote=quote), day)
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


def _read_times(passage: Passage, draft: RequestDraft) -> None:
    set_aside_other_hours(passage)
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
    for token in passage.of("booking") if draft.of_kind(w.Booked) else []:
        token.used |= not passage.beside(token, "name", "unknown", "category")  # "Both booked".


def _is_hour_of(passage: Passage, meal: Token, time: Token) -> bool:
    """As in "lunch at 1" and "a 1pm lunch". "A dinner at 7" is an engagement, as is a table."""
    link = "(?:(?:is|should be|must be) )?(?:at|(?:at )?<roughly>)|:?"
    follows = passage.joined_by(meal.end, time.start, link) and not passage.before(meal.start, "a")
    leads = passage.joined_by(time.end, meal.start, "") and not (
        passage.before(time.start, "at|by|from|<until>") or passage.after(meal.end, "at")
    )
    return (follows or leads) and not (
        in_statement(passage, time, "name", "booking", "commitment")
        or strange_words(passage, time)
        or passage.after(time.end, UNTIL_A_TIME)
    )


def _read_meal_times(passage: Passage, draft: RequestDraft) -> None:
    wanted = [t for t in passage.of("meal") if t.value != "both" and t.stance != "against"]
    for meal, time in product(wanted, passage.of("time")):
        if not (meal.used or time.used) and _is_hour_of(passage, meal, time):
            clock = time.value.clock(morning_from=10 if meal.value == "lunch" else 12)
            dated = passage.after(time.end, "on") and day_of(passage, time)
            wish = w.MealAt(meal=meal.value, time=clock, quote=passage.quote(meal, time))
            draft.add(wish, dated or own_day(passage, time, draft))
            use(meal, time)
            meal.kind = time.kind = "read"  # No later reader takes them for an hour of the day.


def _is_lodging(passage: Passage, token: Token) -> bool:
    near = passage.before(token.start, "(?:near|next to|close to)(?: the)?")
    said = passage.before(token.start, "<lodged_at>")
    return bool(said or (near and in_statement(passage, token, "lodging")))


def _read_place(passage: Passage, token: Token, draft: RequestDraft) -> bool:
    """Whether the party sleeps at the place, or starts or ends a day there."""
    name, quote = _place_name(passage, token), passage.clause_of(token)
    start = passage.before(token.start, "<starting_at>")
    end = passage.before(token.start, "<ending_at>")
    if not end and passage.after(token.end, r"by \d\w*"):
        end = passage.before(token.start, "(?:be at|get to)(?: the)?")
    hotel = token.kind == "name" and passage.within(token.start, token.end, "hotel|hostel")
    if _is_lodging(passage, token) or (hotel and not (start or end)):
        draft.add(w.StayingAt(place=name, quote=passage.quote(*statement(passage, token))))
        for district in passage.beside(token, "name", "unknown"):
            district.used |= passage.joined_by(token.end, district.start, "in(?: the)?")
        return True
    if not (start or end):
        return False
    day = 1 if start and "arriv" in start[0] else day_of(passage, token)
    if not end or passage.before(end.start(), r"(?:start|begin)\w* and"):
        draft.add(w.StartPlace(place=name, quote=quote), day)
    if end:
        draft.add(w.EndPlace(place=name, quote=quote), day)
    return True


def _is_in_port(passage: Passage, ship: Token, ends: set[str]) -> bool:
    ours = passage.before(ship.start, "(?:on|off|from) a|from the|our|my")
    calling = passage.after(ship.end, "stop|day|port|docks") or passage.after(
        ship.start, "port|shore"
    )
    return (
        ship.stance == "for"
        and bool("port" in ends or ours or calling)
        and not passage.has("<around_a_cruise>")
    )


def _read_vehicles(passage: Passage, draft: RequestDraft) -> None:
    ends = {wish.place for wish in draft.wishes if isinstance(wish, w.StartPlace | w.EndPlace)}
    departures = {wish.departure: wish.quote for wish in draft.of_kind(w.EndTime)}
    berths = (end.place for end in draft.of_kind(w.EndPlace) if end.quote == departures.get("ship"))
    port = next(berths, "port")
    for token in passage.of("vehicle"):
        if token.value == "ship" and _is_in_port(passage, token, ends):
            quote, token.used = passage.clause_of(token), True
            draft.mentions[:0] = [
                Mention(w.StartPlace(place=port, quote=quote)),
                Mention(w.EndPlace(place=port, quote=quote)),
            ]
        token.used |= TERMINALS[token.value] in ends or token.value in departures
    for token in passage.of("terminal", "lodging"):
        token.used |= token.value in ends or any(t.used for t in passage.beside(token, "time"))


def read_day_hours(passage: Passage, draft: RequestDraft) -> None:
    read_commitments(passage, draft)
    _read_meal_times(passage, draft)
    _read_times(passage, draft)
    for token in passage.of(*_PLACES):
        numbered = pattern(r"\d+(?:st|nd|rd|th)?").fullmatch(passage.typed(token))
        if not (token.used or numbered) and _read_place(passage, token, draft):
            use(token, *passage.beside(token, "lodging"))
    close_round_trip(passage, draft)
    read_loose_hours(passage, draft)
    _read_vehicles(passage, draft)

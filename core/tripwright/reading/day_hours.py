"""What times and places fix: a day's start and end, a departure, a booking, the hotel."""

from itertools import product

from tripwright.contracts import wishes as w
from tripwright.reading.asides import UNTIL_A_TIME, set_aside_other_hours
from tripwright.reading.commitments import read_commitments
from tripwright.reading.days import day_of, hour_wishes, meal_clock, own_day
from tripwright.reading.draft import RequestDraft
from tripwright.reading.lengths import LAST_DAY
from tripwright.reading.lexicon import pattern
from tripwright.reading.loose_hours import read_loose_hours
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.round_trip import TERMINALS, close_round_trip
from tripwright.render.notes import note
from tripwright.text.partial_dates import PartialDate

_PLACES = ("name", "unknown", "terminal")


def _place_name(token: Token) -> str:
    return token.value if token.kind == "terminal" else token.typed


def _role(passage: Passage, time: Token, previous: Token | None) -> str | None:
    """What a time is the time of, by the words since the last one in its clause."""
    opening = passage.clauses[time.clause][0].start
    if previous and previous.clause == time.clause:
        opening = previous.end
        if passage.joined_by(opening, time.start, "<until>"):
            return "departure" if passage.of("vehicle") else "end"
    roles = list(pattern("<role_of_a_time>").finditer(passage.plain, opening, time.start))
    by_vehicle = any(token.start >= opening for token in time.beside("vehicle"))
    if roles:
        by_vehicle |= time.follows("back on(?: board)? (?:by|at|before)")
        role = roles[-1].lastgroup
        return "departure" if role == "end" and by_vehicle else role
    if time.precedes("onwards?"):
        return "start"
    if following := passage.after(time.end, "<role_of_a_time>"):
        return following.lastgroup
    opens_range = time.precedes(UNTIL_A_TIME)
    if by_vehicle:
        return "arrival" if opens_range else "departure"
    if opens_range or time.follows("(?:from|after)(?: about| around)?"):
        return "start"
    return "end" if time.follows("until|till?|by|before") else None


def _what_is_booked(passage: Passage, time: Token) -> tuple[list[Token], list[Token]]:
    """The names that the hour may be for, and the words that say that it is booked."""
    held = time.beside("booking")
    unknown = [each for each in time.beside("unknown") if held or each.is_proper]
    names = time.beside("name") + unknown
    if time.in_statement("category", "meal"):  # The hour is of that other thing.
        names = [token for token in names if token in time.statement]
    if names or not time.clause:
        return names, held
    earlier = passage.clauses[time.clause - 1]  # "We have Louvre tickets, for 2pm".
    held += [token for token in earlier if token.kind == "booking" and not token.used]
    return [token for token in earlier if token.kind == "name" and held], held


def _read_booking(passage: Passage, time: Token, draft: RequestDraft) -> None:
    names, held = _what_is_booked(passage, time)
    if name := next((token for token in names if not token.used), None):
        held += time.beside("meal")
        dining = any(token.typed.lower() in ("table", "dinner") for token in held)
        clock = time.value.clock(morning_from=11 if dining else 8)
        use(time, name, *held)
        quote = passage.quote(name, *passage.clauses[time.clause])
        draft.add(w.Booked(name=name.typed, time=clock, quote=quote), day_of(time))


def _vehicle(passage: Passage, time: Token) -> w.Departure | None:
    for vehicle in time.beside("vehicle"):
        vehicle.used = True
        kind: w.Departure = vehicle.value
        return kind
    on_a_cruise = any(token.value == "ship" for token in passage.of("vehicle"))
    on_a_cruise &= not passage.has("<around_a_cruise>")
    if on_a_cruise or pattern("dock|sail|in port").search(time.clause_quote.lower()):
        return "ship"
    return "flight" if time.says("<by_flight>") else None


def _terminal(passage: Passage, time: Token, vehicle: w.Departure | None) -> str | None:
    for token in time.beside(*_PLACES):
        worded = token.plain[0].isalpha() and not token.used
        led = token.follows("(?:at|from|into|in|to)(?: the)?")
        led |= token.is_proper and token.follows("<arriving>|<departing>")
        if worded and (led or token.precedes("arrival|departure")):
            token.used = True
            return _place_name(token)
    for token in passage.of("name", "unknown"):
        if not token.used and token.follows("<layover> at(?: the)?"):
            token.used = True
            return token.typed
    return TERMINALS[vehicle] if vehicle else None


def _read_arrival(passage: Passage, time: Token, draft: RequestDraft) -> None:
    vehicle, quote = _vehicle(passage, time), time.clause_quote
    kinds = {token.value for token in passage.of("vehicle")}
    if vehicle is None and len(kinds) == 1 and time.follows("gets in(?: at)?"):
        (vehicle,) = kinds  # "Gets in" is said of the train.
    start = time.value.clock(morning_from=6)
    if vehicle == "flight":
        start = start.replace(hour=min(start.hour + 1, 23))
        draft.assumptions.append(note("arrival.airport"))
    draft.add(w.StartTime(time=start, quote=quote), 1)
    if terminal := _terminal(passage, time, vehicle):
        draft.add(w.StartPlace(place=terminal, quote=quote), 1)
    day_of(time)  # Whatever it is called, it is the first.
    time.used = True


def _read_departure(passage: Passage, time: Token, draft: RequestDraft) -> None:
    vehicle, quote = _vehicle(passage, time), time.clause_quote
    terminal, day = _terminal(passage, time, vehicle), day_of(time) or LAST_DAY
    end = time.value.clock(morning_from=10 if vehicle in ("train", "flight") else 12)
    vehicle = "Eurostar" if vehicle == "train" and passage.has("eurostar") else vehicle
    draft.add(w.EndTime(time=end, departure=vehicle, quote=quote), day)
    if terminal:
        draft.add(w.EndPlace(place=terminal, quote=quote), day)
    time.used = True


def _read_limit(passage: Passage, time: Token, role: str, draft: RequestDraft) -> None:
    day, dates = day_of(time), passage.of("date")
    if isinstance(day, PartialDate) and len(dates) == 1 and not dates[0].follows("on"):
        day = None  # The date is the trip's own.
    time.used = True
    earliest = 3 if time.follows("up at") else 6
    clock = time.value.clock(morning_from=earliest if role == "start" else 12)
    draft.add(hour_wishes({role: clock}, time.clause_quote)[0], day)


def _is_setting_out(passage: Passage, time: Token, *, last: bool) -> bool:
    """Whether "leave at 9" begins a day, and is not the way home."""
    afternoon = time.value.clock(morning_from=1).hour >= 12
    if afternoon or passage.of("vehicle") or time.beside("day", "date"):
        return False
    return time.value.exact or not last


def _read_times(passage: Passage, draft: RequestDraft) -> None:
    set_aside_other_hours(passage)
    times = passage.of("time")
    for previous, time in zip([None, *times], times, strict=False):
        role = _role(passage, time, previous)
        if role == "departure" and _is_setting_out(passage, time, last=time is times[-1]):
            role = "start"
        if role == "departure" and any(city.follows("to") for city in time.beside("city")):
            continue  # The way to one of the trip's cities is not the way home.
        ticketed = time.beside("booking") and not time.beside("vehicle")
        if ticketed or role is None:
            _read_booking(passage, time, draft)
        elif role == "arrival":
            _read_arrival(passage, time, draft)
        elif role == "departure":
            _read_departure(passage, time, draft)
        elif role == "end" or not time.beside("meal"):
            _read_limit(passage, time, role, draft)
    for token in passage.of("booking") if draft.of_kind(w.Booked) else []:
        token.used |= not token.beside("name", "unknown", "category")  # "Both booked".


def _is_hour_of(meal: Token, time: Token) -> bool:
    """As in "lunch at 1" and "a 1pm lunch". "A dinner at 7" is an engagement, as is a table."""
    if time.in_statement("name", "booking", "commitment") or time.strange_words():
        return False
    follows = meal.leads_to(time, "<meal_is_at>") and not meal.follows("a")
    of_another = time.follows("at|by|from|<until>") or meal.precedes("at")
    leads = time.leads_to(meal, "") and not of_another
    return (follows or leads) and not time.precedes(UNTIL_A_TIME)


def _read_meal_times(passage: Passage, draft: RequestDraft) -> None:
    wanted = [t for t in passage.of("meal") if t.value != "both" and t.stance != "against"]
    for meal, time in product(wanted, passage.of("time")):
        if not (meal.used or time.used) and _is_hour_of(meal, time):
            clock = meal_clock(meal.value, time.value)
            dated = time.precedes("on") and day_of(time)
            wish = w.MealAt(meal=meal.value, time=clock, quote=passage.quote(meal, time))
            draft.add(wish, dated or own_day(time, draft))
            use(meal, time)
            meal.kind = time.kind = "read"  # No later reader takes them for an hour of the day.


def _is_lodging(token: Token) -> bool:
    near = token.follows("(?:near|next to|close to)(?: the)?")
    return token.follows("<lodged_at>") or bool(near and token.in_statement("lodging"))


def _read_place(passage: Passage, token: Token, draft: RequestDraft) -> bool:
    """Whether the party sleeps at the place, or starts or ends a day there."""
    name, quote = _place_name(token), token.clause_quote
    start = passage.before(token.start, "<starting_at>")
    end = passage.before(token.start, "<ending_at>")
    if not end and token.precedes(r"by \d\w*"):
        end = passage.before(token.start, "(?:be at|get to)(?: the)?")
    hotel = token.kind == "name" and passage.within(token.start, token.end, "hotel|hostel")
    if _is_lodging(token) or (hotel and not (start or end)):
        draft.add(w.StayingAt(place=name, quote=passage.quote(*token.statement)))
        for district in token.beside("name", "unknown"):
            district.used |= token.leads_to(district, "in(?: the)?")
        return True
    if not (start or end):
        return False
    day = 1 if start and "arriv" in start[0] else day_of(token)
    if not end or passage.before(end.start(), r"(?:start|begin)\w* and"):
        draft.add(w.StartPlace(place=name, quote=quote), day)
    if end:
        draft.add(w.EndPlace(place=name, quote=quote), day)
    return True


def _is_in_port(ship: Token, ends: set[str]) -> bool:
    ours = ship.follows("(?:on|off|from) a|from the|our|my")
    calling = "port" in ends or ship.precedes("stop|day|port|docks") or ship.begins("port|shore")
    return ship.stance == "for" and (ours or calling) and not ship.passage.has("<around_a_cruise>")


def _read_vehicles(passage: Passage, draft: RequestDraft) -> None:
    ends = {wish.place for wish in draft.wishes if isinstance(wish, w.StartPlace | w.EndPlace)}
    departures = {wish.departure: wish.quote for wish in draft.of_kind(w.EndTime)}
    berths = (end.place for end in draft.of_kind(w.EndPlace) if end.quote == departures.get("ship"))
    port = next(berths, "port")
    for token in passage.of("vehicle"):
        if token.value == "ship" and _is_in_port(token, ends):
            quote, token.used = token.clause_quote, True
            draft.suppose(kind(place=port, quote=quote) for kind in (w.StartPlace, w.EndPlace))
        token.used |= TERMINALS[token.value] in ends or token.value in departures
    for token in passage.of("terminal", "lodging"):
        token.used |= token.value in ends or any(t.used for t in token.beside("time"))


def read_day_hours(passage: Passage, draft: RequestDraft) -> None:
    read_commitments(passage, draft)
    _read_meal_times(passage, draft)
    _read_times(passage, draft)
    for token in passage.of(*_PLACES):
        numbered = pattern(r"\d+(?:st|nd|rd|th)?").fullmatch(token.typed)
        if not (token.used or numbered) and _read_place(passage, token, draft):
            use(token, *token.beside("lodging"))
    close_round_trip(passage, draft)
    read_loose_hours(passage, draft)
    _read_vehicles(passage, draft)

"""A trip that arrives at a named airport, station or port leaves from there too."""

from tripwright.contracts.wishes import Departure, EndPlace, EndTime, StartPlace, StartTime
from tripwright.reading.days import is_several_days
from tripwright.reading.draft import RequestDraft
from tripwright.reading.lengths import LAST_DAY
from tripwright.reading.lexicon import pattern
from tripwright.reading.passage import Passage, use
from tripwright.render.notes import note

TERMINALS: dict[Departure, str] = {"ship": "port", "train": "station", "flight": "airport"}


def _came_by(arrival: StartPlace) -> Departure | None:
    words = f"{arrival.place} {arrival.quote}".lower()
    return next((each for each in TERMINALS if pattern(rf"\b<by_{each}>\b").search(words)), None)


def _read_layover(passage: Passage, draft: RequestDraft, start: StartTime) -> None:
    """The flight out of "a 9 hour layover, landing at 6am" is at 15:00."""
    for hours in passage.of("hours"):
        if hours.precedes("<layover>") or hours.follows("<layover>(?: of| is| for)?"):
            # The day starts an hour after the landing.
            end = start.time.replace(hour=min(23, start.time.hour - 1 + hours.value))
            quote = hours.clause_quote
            draft.add(EndTime(time=end, departure="flight", quote=quote), LAST_DAY)
            draft.add(EndPlace(place="airport", quote=quote), LAST_DAY)
            use(hours, *hours.beside("vehicle"))


def _leave_as_they_came(draft: RequestDraft, vehicle: Departure) -> None:
    """In "we land at 9 and leave at 6" it is a flight that leaves."""
    placed = [place.quote for place in draft.of_kind(EndPlace)]
    for mention in list(draft.mentions):
        end = mention.wish
        leaves = isinstance(end, EndTime) and not end.departure and mention.day == LAST_DAY
        if leaves and end.quote not in placed:
            mention.wish = end.model_copy(update={"departure": vehicle})
            draft.add(EndPlace(place=TERMINALS[vehicle], quote=end.quote), LAST_DAY)


def _end_where_it_begins(draft: RequestDraft, arrival: StartPlace, terminal: str) -> None:
    by_eurostar = any(end.departure == "Eurostar" for end in draft.of_kind(EndTime))
    if arrival.place == terminal or (by_eurostar and "eurostar" not in arrival.quote.lower()):
        return
    for mention in draft.mentions:
        if isinstance(mention.wish, EndPlace) and mention.wish.place == terminal:
            mention.wish = mention.wish.model_copy(update={"place": arrival.place})
            draft.assumptions.append(note("end_place.round_trip", place=arrival.place))


def close_round_trip(passage: Passage, draft: RequestDraft) -> None:
    first_day = [mention.wish for mention in draft.mentions if mention.day == 1]
    arrival = next((wish for wish in first_day if isinstance(wish, StartPlace)), None)
    vehicle = _came_by(arrival) if arrival else None
    if arrival is None or vehicle is None or len(draft.cities) > 1:
        return
    landings = [start for start in draft.of_kind(StartTime) if start.quote == arrival.quote]
    if vehicle == "flight" and landings and not draft.of_kind(EndTime):
        _read_layover(passage, draft, landings[0])
    if not is_several_days(passage):
        _leave_as_they_came(draft, vehicle)
    _end_where_it_begins(draft, arrival, TERMINALS[vehicle])

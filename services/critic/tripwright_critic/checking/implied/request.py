"""Puts the request together with what the timetable says of its city, dates, party and budget."""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from tripwright.contracts.audit import Finding
from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Destination
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import MAX_DAYS, MealCap, StartDate, StayingAt
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.guide.store.gazetteer import favourite
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.amounts import find_amounts
from tripwright.reading.dialogue import request_from
from tripwright.reading.draft import NamedCity, NamedDates, RequestDraft
from tripwright.reading.lengths import Length
from tripwright.reading.reader import check_length, passage_of, read_into
from tripwright.render.notes import note
from tripwright.text.partial_dates import DateRange
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.implied.cities import home_of
from tripwright_critic.checking.implied.dates import Dating, dating_of, misdated, moved_from
from tripwright_critic.checking.implied.party import base_named, budget_words, party_words
from tripwright_critic.checking.implied.stated_dates import unread_dates
from tripwright_critic.checking.words import pattern
from tripwright_critic.trip import fault

_TITLE_LINES, _TITLE_LENGTH = 4, 200
_CLAUSE = re.compile(r"[^.,;:!?\n]+[.,;:!?]*")
_ASKS = pattern("<asks_for_a_check>")
_LEFT_OVER = pattern(r"<asks_for_a_check>|<small_talk>|<left_over>|<weekday>|(?<=day) \d+|\W")
_A_LIMIT, _OF_LODGING = pattern("<at_most>"), pattern(r"<staying>|\bnight\b")
_IDLE = pattern(r"<asks_for_a_check>|<small_talk>|'s|\W")


@dataclass(frozen=True)
class Setting:
    request: TripRequest
    days: list[WrittenDay]
    """One for each day of the trip, and so for any that the outline passes over."""
    cities: list[Destination]
    """The first city, and then all that the request and the title name."""
    dating: Dating
    notes: list[Note]
    findings: list[Finding]


def request_draft(text: str, today: dt.date, names: KnownNames) -> RequestDraft:
    """Without such clauses as "Is this doable?", which only ask for the check."""
    check_length(text)
    draft = RequestDraft(today, names)
    wishes = _CLAUSE.sub(lambda clause: "" if _only_asks(clause[0]) else clause[0], text).strip()
    if wishes:
        read_into(draft, passage_of(wishes, names), guess_city=False)
        _take_the_limit(draft, wishes)
    # What could not be used is listed as unchecked, so there is no need to ask about it.
    draft.unsure = [each for each in draft.unsure if each.code != "unsure.unread"]
    return draft


def _take_the_limit(draft: RequestDraft, text: str) -> None:
    """Beside an itinerary, a sum that is called a limit is its budget, however that is put."""
    sums = [each for each in find_amounts(text) if each.value]
    if len(sums) != 1 or draft.budgets or draft.of_kind(MealCap):
        return
    for clause in re.split(r"[.,;!?] ", text):
        if find_amounts(clause) and _A_LIMIT.search(clause) and not _OF_LODGING.search(clause):
            draft.budgets = {sums[0]: clause.rstrip(".")}
            draft.not_understood = [e for e in draft.not_understood if not find_amounts(e.text)]


def _only_asks(clause: str) -> bool:
    return bool(_ASKS.search(clause)) and not _IDLE.sub("", clause.replace("’", "'"))


def unread_wishes(request: TripRequest) -> list[Note]:
    """Less what is left of a date or a budget that was read, such as "Mon and Tue"."""
    wishes = (each.text for each in request.not_understood)
    return [note("unchecked.wish", words=words) for words in wishes if _LEFT_OVER.sub("", words)]


def setting_of(outline: Outline, job: CheckJob, today: dt.date, names: KnownNames) -> Setting:
    _check_length(len(outline.days))
    draft = request_draft(job.request, today, names)
    cities, notes = _settle_city(draft, outline)
    asked_days = _days_asked(draft)
    dating = dating_of(outline, draft.dates.span if draft.dates else None, today)
    covered = _check_length(dating.offsets[-1] + outline.days[-1].length)
    _settle_dates(draft, dating, covered)
    _settle_party_and_budget(draft, outline)
    if base := base_named(outline, names):
        draft.suppose([StayingAt(place=base)])

    request = request_from(draft, job.answers, yes=job.yes)
    request = request.model_copy(update={"days": covered, "onward": []})
    if any(not dating.is_known and each.quote for each in request.of_kind(StartDate)):
        dating = replace(dating, is_known=True)  # An answer gave it.
    if asked_days not in (None, covered):
        notes.append(note("checked_as.length", asked=asked_days, days=covered))
    if dating.is_known and (words := moved_from(outline.days, request.start_date)):
        notes.append(note("checked_as.moved", words=words, date=request.start_date))
    notes += unread_wishes(request)
    notes += [] if dating.is_known else islice(unread_dates(outline, today), 1)
    notes += (note("checked_as.new_day", line=line.number) for line in outline.guessed)
    for line in outline.alternatives:
        notes.append(note("unchecked.other_plan", words=line.text, line=line.number))
    findings = [
        fault("real", note("checked_as.weekday", words=words, date=request.dates[at]), day=at + 1)
        for at, words in misdated(outline.days, request.start_date, dating.offsets)
        if at  # The first day's was asked about.
    ]
    written = dict(zip(dating.offsets, outline.days, strict=True))
    days = [written.get(offset, WrittenDay()) for offset in range(covered)]
    return Setting(request, days, [request.destination, *cities], dating, notes, findings)


def _check_length(days: int) -> int:
    if days > MAX_DAYS:
        raise TripwrightError(f"The timetable covers {days} days, and the most is {MAX_DAYS}.")
    return days


def _said_in(text: str, like: RequestDraft) -> RequestDraft:
    """The itinerary's words are read apart from the request, since they hold no wishes."""
    draft = RequestDraft(like.today, like.names)
    with suppress(CannotBeDone):
        read_into(draft, passage_of(text, like.names), guess_city=False)
    return draft


def _cities_in(draft: RequestDraft) -> list[Destination]:
    named = (favourite(city.matches) for city in draft.cities)
    return [match.destination for match in named if match]


def _settle_city(draft: RequestDraft, outline: Outline) -> tuple[list[Destination], list[Note]]:
    """Leaves the first day's in the draft, and gives all that are named."""
    first = outline.days[0]
    lines = [*outline.preamble[:_TITLE_LINES], *filter(None, [first.title])]
    titles = (_said_in(line.text[:_TITLE_LENGTH], draft) for line in lines)
    titled = [city for title in titles for city in _cities_in(title)]
    asked = _cities_in(draft)
    home = home_of(outline, asked or titled, draft.names)
    is_titled = home and any(home.name.lower() in line.text.lower() for line in outline.preamble)
    # A request may only mention a city, as in "no waxworks, we saw them in Amsterdam".
    if len(draft.cities) == 1 and (home in asked or not is_titled):
        draft.cities = [replace(draft.cities[0], days=None)]
    elif home:
        draft.cities, draft.either_city = [NamedCity.of(home)], False
        if home not in asked and (asked or not is_titled):
            return titled, [note("checked_as.city", city=home.name)]
    return [*asked, *titled], []


def _days_asked(draft: RequestDraft) -> int | None:
    if draft.length:
        return draft.length.days + draft.length.nights
    readings = draft.dates.span.readings(draft.today) if draft.dates else []
    return readings[0][1] if readings else None


def _settle_dates(draft: RequestDraft, dating: Dating, days: int) -> None:
    """The timetable's own days say how long it is, so a range gives only the start."""
    said, draft.dates, draft.length = draft.dates, None, Length(days)
    if dating.start:
        quote = dating.words or (said.quote if said else "")
        is_past = (dating.start.first_from(draft.today) or draft.today) < draft.today
        # With a name, the reader says which date it was taken to be.
        name = quote if dating.is_known and not is_past else ""
        draft.dates = NamedDates(DateRange(dating.start), quote if dating.is_known else "", name)


def _settle_party_and_budget(draft: RequestDraft, outline: Outline) -> None:
    if not draft.party.counted and (words := party_words(outline)):
        draft.party = _said_in(words, draft).party
    if not (draft.budgets or draft.unlimited) and (limit := next(budget_words(outline), None)):
        draft.budgets = dict(list(_said_in(limit, draft).budgets.items())[:1])

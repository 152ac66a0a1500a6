"""Reads one text into the wishes, and lists what it could not use."""

import datetime as dt
from dataclasses import replace
from itertools import groupby

from tripwright.contracts.note import Note
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import CannotBeDone
from tripwright.reading.amounts import claim_amounts
from tripwright.reading.asides import claim_corrections, set_aside_figures, set_aside_remarks
from tripwright.reading.commitments import claim_commitments
from tripwright.reading.dates import Span, When, claim_dates
from tripwright.reading.destinations import read_destinations
from tripwright.reading.foreign import set_aside_foreign
from tripwright.reading.lengths import Length, claim_lengths
from tripwright.reading.needs import claim_walking_limits, read_needs
from tripwright.reading.party import read_party
from tripwright.reading.passage import Passage, Token
from tripwright.reading.settle import NO_LENGTH
from tripwright.reading.sights import claim_awkward_names
from tripwright.reading.spelling import mend_spelling
from tripwright.reading.stance import mark_stances
from tripwright.reading.statements import says, set_aside, statement
from tripwright.reading.tastes import read_tastes
from tripwright.reading.times import claim_times
from tripwright.reading.timetable import read_timetable
from tripwright.reading.wishes import Party, Wishes
from tripwright.reading.words import claim_words

MAX_CHARACTERS = 4000
# An amount that is ruled out, or only another in a second currency.
_ASIDE = r"not|instead of|(?:\d|<money_word>) \((?:that'?s |i\.?e\.? |so )?(?:<roughly> ?)?"
_REMARKED_ON = ("unknown", "category", "aside")
_GLUE = ("filler", "cue", "verdict")


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CannotBeDone(
            Note.quoting(
                f"The text has {len(text):,} characters, and the most is {MAX_CHARACTERS:,}."
            ),
            Note.quoting(f"Shorten it by {len(text) - MAX_CHARACTERS:,} characters."),
        )


def _scan(text: str, today: dt.date) -> tuple[Passage, Party]:
    """Figures are claimed before words, and the most distinctive figures first."""
    check_length(text)
    passage = Passage(mend_spelling(text))
    for found in passage.find(r"\b<courtesy>"):
        passage.claim(*found.span())
    claim_awkward_names(passage)
    claim_corrections(passage)
    claim_dates(passage, today)
    claim_walking_limits(passage)
    claim_amounts(passage)
    claim_lengths(passage)
    party = read_party(passage)
    claim_times(passage)
    claim_commitments(passage)
    claim_words(passage)
    mark_stances(passage)
    set_aside_remarks(passage)
    return passage, party


def _exactness(date: Token) -> tuple[bool, ...]:
    """The most exact mention is the trip's: "a weekend in Rome, 6-7 March"."""
    span: Span = date.value
    return bool(span.last), not span.usual_days, bool(span.first.day), not date.used


def _around_dated_wishes(passage: Passage, dates: list[Token], today: dt.date) -> Span | None:
    """The shortest trip that holds the day of each booking and must-see."""
    days: list[When] = [token.value.first for token in dates]
    wished = [token for token in dates if token.used or passage.beside(token, "name", "category")]
    single = not any(token.value.last or token.value.usual_days for token in dates)
    if not (wished and single and all(day.day or day.weekday is not None for day in days)):
        return None
    if any(day.either_order for day in days) or any(passage.before(t.start, "or") for t in dates):
        return None
    trips = []
    for first in days:
        start = first.first_from(today)
        ends = [start and replace(day, today_counts=True).first_from(start) for day in days]
        if start and all(ends):
            trips.append(((max(filter(None, ends)) - start).days, start, first))
    if not trips:
        return None
    later, start, first = min(trips, key=lambda trip: trip[:2])
    return Span(first, usual_days=later + 1) if 0 < later < MAX_DAYS else None


def _read_span(passage: Passage, wishes: Wishes, today: dt.date) -> None:
    for token in passage.of("date") if wishes.amending else []:
        # "It will rain on Saturday" does not move the trip.
        remark = any(each.kind in _REMARKED_ON for each in statement(passage, token))
        remark = remark and not passage.beside(token, "meal")
        if remark and not token.used and token.value.first.day is None and not token.value.last:
            set_aside(passage, token)
    dates = [token for token in passage.of("date") if token.stance != "against"]
    if not dates:
        return
    dates = [token for token in dates if says(passage, token, "only (?:free |full )?day")] or dates
    main = max(dates, key=_exactness)
    span: Span = main.value
    arrival = next((t for t in dates if passage.before(t.start, "<arriving>(?: on)?")), main)
    if arrival is not main and arrival.value.first.day and not span.last:
        # In "my birthday is 12 June, arriving the 10th" the month is for both.
        opening = Span(arrival.value.first, span.first).opening
        main, span = arrival, replace(arrival.value, first=opening)
    for token in dates:
        other: Span = token.value
        only_a_month = other.first.day is None and other.first.weekday is None
        if (
            token.start > main.start
            and not span.last
            and passage.before(token.start, "<going_home>")
        ):
            span, token.used = Span(span.first, other.first), True
        elif only_a_month or other.usual_days or span.usual_days or other == span:
            span = Span(span.first, span.last, span.usual_days or other.usual_days)
            token.used = True
    if len(dates) == 1 and not span.last and passage.before(main.start, "until|till?"):
        span = Span(When(today_counts=False), span.first)  # From tomorrow.
    if not (span.last or wishes.amending) and (held := _around_dated_wishes(passage, dates, today)):
        span, main = held, next(token for token in dates if token.value.first == held.first)
        for token in dates:
            token.used |= not passage.beside(token, "name", "category")
        if not passage.of("length"):
            wishes.notes.append(f"{NO_LENGTH} {held.usual_days} days, to hold each day named.")
    main.used = True
    wishes.span, wishes.span_typed = span, passage.typed(main)
    if span.last:
        wishes.length = None


def _read_length(passage: Passage, wishes: Wishes) -> None:
    tokens = [
        token for token in passage.of("length") if token.stance != "against" and not token.used
    ]
    if not tokens:
        return
    main = min(tokens, key=lambda token: (token.value.passing, token.value.nights))
    length: Length = main.value
    if not passage.of("date") and wishes.span:
        wishes.span = Span(wishes.span.opening)
    if not (length.passing and wishes.span and wishes.span.last):
        wishes.length = length
    for token in tokens:
        token.used = token.value.days == length.days or token.value.nights or token.value.passing


def _count_back(passage: Passage, wishes: Wishes, today: dt.date) -> None:
    """In "3 days, flying home on Sunday" the date is the last day's."""
    dates, span, length = passage.of("date"), wishes.span, wishes.length
    if len(dates) != 1 or not span or not length or span.last or span.usual_days or wishes.amending:
        return
    earlier = dt.timedelta(length.days + length.nights - 1)
    exact = span.first.day or span.first.weekday is not None
    if exact and not span.first.either_order and earlier.days < MAX_DAYS:
        last = (
            span.first.first_from(today + earlier)
            if says(passage, dates[0], "<last_day>")
            else None
        )
        if last and not passage.beside(dates[0], "length"):
            wishes.span = Span(When.exactly(last - earlier))
            wishes.span_typed = f"{length.days + length.nights} days to {wishes.span_typed}"


def _read_budget(passage: Passage, wishes: Wishes) -> None:
    amounts = [t for t in passage.of("amount") if not passage.before(t.start, _ASIDE)]
    if amounts:
        wishes.budgets = list(dict.fromkeys(token.value for token in amounts))
    for token in passage.of("amount"):
        token.used = True


def _unread(passage: Passage) -> list[str]:
    """Each stretch that holds something unused, out to the nearest thing that was understood."""
    lost = [token for token in passage.tokens if not token.used]
    ends = {token.end + 1 for token in lost}

    # "At 8" means nothing without the dinner or the place that it was said of.
    timed = {token.clause for token in lost if token.kind in ("time", "day", "date", "filler")}

    def belongs(token: Token) -> bool:
        if token.kind in ("name", "meal", "category") and token.clause in timed:
            return True
        return (
            not token.used
            or token.quoted
            or token.kind in _GLUE
            or token.value == "or"
            or (token.kind == "category" and token.start in ends)
        )

    unread = []
    for inside, group in groupby(passage.tokens, belongs):
        tokens = list(group)
        unused = [token for token in tokens if inside and not token.used]
        if not unused:
            continue
        last = max(
            token.end
            for token in tokens
            if token.kind != "filler" or token.quoted or token in unused
        )
        text = passage.text[tokens[0].start : last]
        cue = next((token.cue for token in unused if token.stance != "for"), None)
        if cue and cue.start < tokens[0].start:
            text = f"{passage.typed(cue)} … {text}"  # Alone, it would read as a wish for it.
        unread.append(text)
    return unread


def read_into(wishes: Wishes, text: str, today: dt.date, *, guess_city: bool) -> None:
    """With `guess_city` a city is wanted, so that a faint mention of one is enough."""
    passage, party = _scan(text, today)
    read_destinations(passage, wishes, guess=guess_city)
    if not wishes.any_language:
        set_aside_foreign(passage)
    set_aside_figures(passage, amending=wishes.amending)
    read_timetable(passage, wishes)
    _read_span(passage, wishes, today)
    _read_length(passage, wishes)
    _count_back(passage, wishes, today)
    _read_budget(passage, wishes)
    read_needs(passage, wishes)
    read_tastes(passage, wishes)
    if party.counted or not (wishes.party.counted or wishes.party.plural):
        wishes.party = party
    wishes.not_understood += _unread(passage)

"""Reads one text into a draft, and lists what it could not use."""

import datetime as dt
from dataclasses import replace
from itertools import groupby

from tripwright.contracts.note import Note
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import CannotBeDone
from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.amounts import claim_amounts
from tripwright.reading.asides import claim_corrections, set_aside_figures, set_aside_remarks
from tripwright.reading.commitments import claim_commitments
from tripwright.reading.dates_and_times import claim_dates, claim_times
from tripwright.reading.day_hours import read_day_hours
from tripwright.reading.destinations import read_destinations
from tripwright.reading.draft import Headcount, NamedDates, RequestDraft
from tripwright.reading.foreign import set_aside_foreign
from tripwright.reading.lengths import Length, claim_lengths
from tripwright.reading.needs import claim_walking_limits, read_needs
from tripwright.reading.party import read_party
from tripwright.reading.passage import Passage, Token
from tripwright.reading.spelling import mend_spelling
from tripwright.reading.stance import mark_stances
from tripwright.reading.statements import in_statement, says, set_aside
from tripwright.reading.tastes import read_tastes
from tripwright.reading.tokenizer import claim_awkward_names, claim_words
from tripwright.render.notes import note
from tripwright.text.partial_dates import DateRange, PartialDate

MAX_CHARACTERS = 4000
_REMARKED_ON = ("unknown", "category", "aside")
_GLUE = ("filler", "cue", "verdict")


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CannotBeDone(
            note("refusal.too_long", length=len(text), most=MAX_CHARACTERS),
            note("remedy.shorten", count=len(text) - MAX_CHARACTERS),
        )


def passage_of(text: str, names: KnownNames, original: str | None = None) -> Passage:
    """Quotes come from `original`, where the text is not quite what the traveller typed."""
    original = text if original is None else original
    check_length(original)
    return Passage(mend_spelling(text, names), original)


def _scan(passage: Passage, draft: RequestDraft) -> Headcount:
    """Figures are claimed before words, and the most distinctive figures first."""
    for found in passage.find(r"\b<courtesy>"):
        passage.claim(*found.span())
    claim_awkward_names(passage, draft.names)
    claim_corrections(passage)
    claim_dates(passage, draft.today)
    claim_walking_limits(passage)
    claim_amounts(passage)
    claim_lengths(passage)
    party = read_party(passage)
    claim_times(passage)
    claim_commitments(passage)
    claim_words(passage, draft.names)
    mark_stances(passage)
    set_aside_remarks(passage)
    return party


def _exactness(date: Token) -> tuple[bool, ...]:
    """The most exact mention is the trip's: "a weekend in Rome, 6-7 March"."""
    span: DateRange = date.value
    return bool(span.last), not span.usual_days, bool(span.first.day), not date.used


def _is_one_sure_day(passage: Passage, date: Token) -> bool:
    span: DateRange = date.value
    several = span.last or span.usual_days or passage.before(date.start, "or")
    exact = span.first.day or span.first.weekday is not None
    return bool(exact and not several and not span.first.either_order)


def _around_dated_wishes(passage: Passage, dates: list[Token], today: dt.date) -> DateRange | None:
    """The shortest trip that holds the day of each booking and must-see."""
    wished = any(token.used or passage.beside(token, "name", "category") for token in dates)
    if not (wished and all(_is_one_sure_day(passage, token) for token in dates)):
        return None
    days: list[PartialDate] = [token.value.first for token in dates]
    trips = []
    for first in days:
        start = first.first_from(today)
        ends = [start and replace(day, today_counts=True).first_from(start) for day in days]
        if start and all(ends):
            trips.append(((max(filter(None, ends)) - start).days, start, first))
    later, _, first = min(trips, key=lambda trip: trip[:2], default=(0, today, days[0]))
    return DateRange(first, usual_days=later + 1) if 0 < later < MAX_DAYS else None


def _set_aside_remarks_on_days(passage: Passage) -> None:
    """ "It will rain on Saturday" does not move the trip."""
    for token in passage.of("date"):
        remark = in_statement(passage, token, *_REMARKED_ON) and not passage.beside(token, "meal")
        if remark and not token.used and token.value.first.day is None and not token.value.last:
            set_aside(passage, token)


def _main_date(passage: Passage, dates: list[Token]) -> tuple[Token, DateRange]:
    main = max(dates, key=_exactness)
    arrival = next((t for t in dates if passage.before(t.start, "<arriving>(?: on)?")), main)
    if arrival is main or main.value.last or not arrival.value.first.day:
        return main, main.value
    # In "my birthday is 12 June, arriving the 10th" the month is for both.
    opening = DateRange(arrival.value.first, main.value.first).opening
    return arrival, replace(arrival.value, first=opening)


def _completed(passage: Passage, main: Token, span: DateRange, dates: list[Token]) -> DateRange:
    """With what the other dates add: the day of going home, or that it is a weekend."""
    for token in dates:
        other: DateRange = token.value
        only_a_month = other.first.day is None and other.first.weekday is None
        homeward = token.start > main.start and passage.before(token.start, "<going_home>")
        if homeward and not span.last:
            span, token.used = DateRange(span.first, other.first), True
        elif only_a_month or other.usual_days or span.usual_days or other == span:
            span = DateRange(span.first, span.last, span.usual_days or other.usual_days)
            token.used = True
    if len(dates) == 1 and not span.last and passage.before(main.start, "until|till?"):
        return DateRange(PartialDate(today_counts=False), span.first)  # From tomorrow.
    return span


def _read_dates(passage: Passage, draft: RequestDraft) -> None:
    if draft.amending:
        _set_aside_remarks_on_days(passage)
    dates = [token for token in passage.of("date") if token.stance != "against"]
    if not dates:
        return
    dates = [token for token in dates if says(passage, token, "only (?:free |full )?day")] or dates
    main, first = _main_date(passage, dates)
    span = _completed(passage, main, first, dates)
    quoted = [main] if span == first else [main, *(token for token in dates if token.used)]
    around = not (span.last or draft.amending) and _around_dated_wishes(passage, dates, draft.today)
    if around:
        span, main = around, next(token for token in dates if token.value.first == around.first)
        quoted = [main]
        for token in dates:
            token.used |= not passage.beside(token, "name", "category")
        if not passage.of("length"):
            draft.assumptions.append(note("length.holds_named_days", days=around.usual_days))
    main.used = True
    draft.set_dates(NamedDates(span, passage.quote(*quoted), passage.typed(main)))


def _read_length(passage: Passage, draft: RequestDraft) -> None:
    tokens = [
        token for token in passage.of("length") if token.stance != "against" and not token.used
    ]
    if not tokens:
        return
    main = min(tokens, key=lambda token: (token.value.passing, token.value.nights))
    length: Length = replace(main.value, quote=passage.quote(main))
    if not passage.of("date"):
        draft.set_length(length)
    elif not (length.passing and draft.dates and draft.dates.span.last):
        draft.length = length
    for token in tokens:
        token.used = token.value.days == length.days or token.value.nights or token.value.passing


def _count_back(passage: Passage, draft: RequestDraft) -> None:
    """In "3 days, flying home on Sunday" the date is the last day's."""
    tokens, dates, length = passage.of("date"), draft.dates, draft.length
    if len(tokens) != 1 or not dates or not length or draft.amending:
        return
    (token,), span, days = tokens, dates.span, length.days + length.nights
    exact = (span.first.day or span.first.weekday is not None) and not span.first.either_order
    if span.last or span.usual_days or not exact or days > MAX_DAYS:
        return
    earlier = dt.timedelta(days - 1)
    last = span.first.first_from(draft.today + earlier)
    if last and says(passage, token, "<last_day>") and not passage.beside(token, "length"):
        first = DateRange(PartialDate.exactly(last - earlier))
        draft.dates = NamedDates(first, passage.clause_of(token), dates.name, counted_back=days)


def _read_budget(passage: Passage, draft: RequestDraft) -> None:
    amounts = [
        t for t in passage.of("amount") if not passage.before(t.start, "<before_a_spare_amount>")
    ]
    if amounts:
        draft.budgets = {token.value: passage.quote(token) for token in amounts}
    for token in passage.of("amount"):
        token.used = True


def _unread(passage: Passage) -> list[Note]:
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

    stretches = [list(group) for inside, group in groupby(passage.tokens, belongs) if inside]
    return [_listed(passage, each) for each in stretches if not all(t.used for t in each)]


def _listed(passage: Passage, tokens: list[Token]) -> Note:
    end = max(each.end for each in tokens if each.kind != "filler" or each.quoted or not each.used)
    words = passage.text[tokens[0].start : end]
    cue = next((each.cue for each in tokens if not each.used and each.stance != "for"), None)
    if cue and cue.start < tokens[0].start:
        # Alone, it would read as a wish for it.
        return note("unused.refused", refusal=passage.typed(cue), words=words)
    return Note.quoting(words)


def read_into(draft: RequestDraft, passage: Passage, *, guess_city: bool) -> None:
    """With `guess_city` a city is wanted, so that a faint mention of one is enough."""
    party = _scan(passage, draft)
    read_destinations(passage, draft, guess=guess_city)
    if not draft.any_language:
        set_aside_foreign(passage)
    set_aside_figures(passage, amending=draft.amending)
    read_day_hours(passage, draft)
    _read_dates(passage, draft)
    _read_length(passage, draft)
    _count_back(passage, draft)
    _read_budget(passage, draft)
    read_needs(passage, draft)
    read_tastes(passage, draft)
    if party.counted or not (draft.party.counted or draft.party.plural):
        draft.party = party
    draft.not_understood += _unread(passage)

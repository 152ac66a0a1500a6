"""Claims a passage's dates and times of day, and picks the trip's own dates and length."""

import datetime as dt
from dataclasses import replace

from tripwright.contracts.wishes import MAX_DAYS
from tripwright.reading.draft import NamedDates, RequestDraft
from tripwright.reading.lengths import Length
from tripwright.reading.passage import Passage, Token
from tripwright.render.notes import note
from tripwright.text.clocks import FoundClock, find_clocks
from tripwright.text.dates import find_dates
from tripwright.text.partial_dates import DateRange, PartialDate


def claim_dates(passage: Passage, today: dt.date) -> None:
    for date in find_dates(passage.free, today):
        # "This afternoon" gives the hours as well as the day.
        hours = passage.within(date.start, date.end, "afternoon|evening")
        passage.claim(date.start, hours.start() - 1 if hours else date.end, "date", date.range)


def _stands_for_an_hour(passage: Passage, clock: FoundClock) -> bool:
    if passage.after(clock.end, "<not_after_an_hour>"):
        return bool(passage.before(clock.start, "at|by") and passage.after(clock.end, "in"))
    in_figures = passage.plain[clock.start].isdecimal()
    opens_range = in_figures and passage.after(clock.end, "<to_an_hour>")
    return bool(opens_range or passage.before(clock.start, "<before_an_hour>"))


def claim_times(passage: Passage) -> None:
    previous_end = None
    for clock in find_clocks(passage.free):
        closes_range = previous_end and passage.joined_by(previous_end, clock.start, "<until>")
        is_time = clock.form != "bare" or _stands_for_an_hour(passage, clock)
        if clock.time.readings and (closes_range or (is_time and clock.time.hour <= 24)):
            previous_end = passage.claim(clock.start, clock.end, "time", clock.time).end


def _exactness(date: Token) -> tuple[bool, ...]:
    """The most exact mention is the trip's: "a weekend in Rome, 6-7 March"."""
    span: DateRange = date.value
    return bool(span.last), not span.usual_days, bool(span.first.day), not date.used


def _is_one_sure_day(date: Token, span: DateRange) -> bool:
    several = span.last or span.usual_days or date.follows("or")
    return span.first.is_one_day and not (several or span.first.either_order)


def _around_dated_wishes(dates: list[Token], today: dt.date) -> DateRange | None:
    """The shortest trip that holds the day of each booking and must-see."""
    wished = any(token.used or token.beside("name", "category") for token in dates)
    if not (wished and all(_is_one_sure_day(token, token.value) for token in dates)):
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
        remark = token.in_statement("unknown", "category", "aside") and not token.beside("meal")
        if remark and not token.used and token.value.first.day is None and not token.value.last:
            token.set_aside()


def _main_date(dates: list[Token]) -> tuple[Token, DateRange]:
    main = max(dates, key=_exactness)
    arrival = next((t for t in dates if t.follows("<arriving>(?: on)?")), main)
    if arrival is main or main.value.last or not arrival.value.first.day:
        return main, main.value
    # In "my birthday is 12 June, arriving the 10th" the month is for both.
    opening = DateRange(arrival.value.first, main.value.first).opening
    return arrival, replace(arrival.value, first=opening)


def _completed(main: Token, span: DateRange, dates: list[Token]) -> DateRange:
    """With what the other dates add: the day of going home, or that it is a weekend."""
    for token in dates:
        other: DateRange = token.value
        homeward = token.start > main.start and token.follows("<going_home>")
        if homeward and not span.last:
            span, token.used = DateRange(span.first, other.first), True
        elif not other.first.is_one_day or other.usual_days or span.usual_days or other == span:
            span = DateRange(span.first, span.last, span.usual_days or other.usual_days)
            token.used = True
    if len(dates) == 1 and not span.last and main.follows("until|till?"):
        return DateRange(PartialDate(today_counts=False), span.first)  # From tomorrow.
    return span


def _read_dates(passage: Passage, draft: RequestDraft) -> None:
    if draft.amending:
        _set_aside_remarks_on_days(passage)
    dates = [token for token in passage.of("date") if token.stance != "against"]
    if not dates:
        return
    dates = [token for token in dates if token.says("only (?:free |full )?day")] or dates
    main, first = _main_date(dates)
    span = _completed(main, first, dates)
    quoted = [main] if span == first else [main, *(token for token in dates if token.used)]
    around = not (span.last or draft.amending) and _around_dated_wishes(dates, draft.today)
    if around:
        span, main = around, next(token for token in dates if token.value.first == around.first)
        quoted = [main]
        for token in dates:
            token.used |= not token.beside("name", "category")
        if not passage.of("length"):
            draft.assumptions.append(note("length.holds_named_days", days=around.usual_days))
    main.used = True
    draft.set_dates(NamedDates(span, passage.quote(*quoted), main.typed))


def _read_length(passage: Passage, draft: RequestDraft) -> None:
    tokens = [t for t in passage.of("length") if t.stance != "against" and not t.used]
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
    (token,), days = tokens, length.days + length.nights
    if days > MAX_DAYS or not _is_one_sure_day(token, dates.span):
        return
    earlier = dt.timedelta(days - 1)
    last = dates.span.first.first_from(draft.today + earlier)
    if last and token.says("<last_day>") and not token.beside("length"):
        first = DateRange(PartialDate.exactly(last - earlier))
        draft.dates = NamedDates(first, token.clause_quote, dates.name, counted_back=days)


def read_when(passage: Passage, draft: RequestDraft) -> None:
    _read_dates(passage, draft)
    _read_length(passage, draft)
    _count_back(passage, draft)

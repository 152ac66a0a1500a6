"""A row of a table or a calendar as the tokens of one line."""

import datetime as dt
from zoneinfo import ZoneInfo

from tripwright.text.clocks import ClockTime
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.reader.clocks import Times
from tripwright_critic.checking.reader.tokens import Token, has, mark, tokens_of


def row_tokens(row: Row, finder: NameFinder, zone: ZoneInfo) -> list[Token]:
    """Such as "9:00: Guided tour at the Louvre (2 hours, €32)"."""
    what = tokens_of(row.text, finder.names_in(row))
    what = [each for each in what if not each.is_("end") or each is not what[-1]]
    when = _event_time(row, zone) or [e for e in tokens_of(row.time) if not e.is_("end")]
    for token in when:
        token.end = 0  # It is no part of the row's own text.
    if row.time.isdecimal() and not has(when, "time"):
        when = tokens_of(f"{row.time}:00")
    cells = tokens_of(f"({row.length})") + tokens_of(row.price)
    figures = [each for each in cells if each.minutes or each.price]
    first = next((at for at, each in enumerate(what) if each.is_("end")), len(what))
    added = [*_where(row, what, finder), mark("opening"), *figures, mark("closing")]
    return [*when, *[mark("colon")] * bool(when), *what[:first], *added, *what[first:]]


def _event_time(row: Row, zone: ZoneInfo) -> list[Token]:
    if not isinstance(row.start, dt.datetime):
        return []
    start, end = (
        each and (each.astimezone(zone) if each.tzinfo else each) for each in (row.start, row.end)
    )
    assert start is not None
    is_brief = end and dt.timedelta() < end - start < dt.timedelta(hours=20)
    last = ClockTime.exactly(end.time()) if end and is_brief else None
    return [
        Token(0, 0, frozenset(["time"]), times=Times(0, 0, ClockTime.exactly(start.time()), last))
    ]


def _where(row: Row, what: list[Token], finder: NameFinder) -> list[Token]:
    """The second cell counts where the first names no place. It may be only an address."""
    names = [each for each in what if each.name and each.is_("name")]
    if not row.where or any(
        e.place or (e.name and (e.name.sure and not e.name.found)) for e in names
    ):
        return []
    where = tokens_of(row.where, finder.names_in(Line(number=row.number, text=row.where)))
    first = next((each for each in where if each.is_("name")), None)
    if first is None or first is not next(each for each in where if each.word != "the"):
        return []
    if names and (first.is_an_area or not first.place):
        return []
    return [mark("comma"), mark("within" if first.is_an_area else "at"), first]

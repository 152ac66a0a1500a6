"""Opening hours as people type them. A misread is far worse than an unknown."""

import html
import re
import unicodedata
from dataclasses import dataclass

from tripwright.domain.clock import MINUTES_A_DAY
from tripwright.guide.ingest.listings.cues import phrase, says
from tripwright.guide.ingest.listings.hours_rules import rules_of
from tripwright.guide.ingest.listings.hours_tokens import (
    HOLIDAY,
    WEEK,
    Token,
    Unreadable,
    reduce,
    signs,
    tokenize,
    written_days,
)
from tripwright.guide.ingest.listings.hours_weeks import SeasonalHours, closing_times
from tripwright.text.clocks import CLOCK, length_in, read_clock

MAX_LENGTH = 400

_LAST_ENTRY = re.compile(
    rf"(?:{phrase('last_entry').pattern})(?: ?:| is| at| until| sold| by)* ?"
    r"(?:(?P<before>(?:half )?[\w.]{1,5} ?(?:h[a-z]* \d\d ?min|min|h)[a-z]*)\.? "
    rf"(?:before|prior to|earlier)(?: clos\w+(?: time)?)?|(?P<time>{CLOCK}))"
)


@dataclass(frozen=True)
class TypedHours:
    value: str
    """In OpenStreetMap's opening_hours syntax."""
    last_entry: int = 0
    exact: bool = True
    """Otherwise the text is vague in part, and this is a cautious reading of the rest."""


def read_hours(text: str) -> TypedHours | None:
    if len(text) > MAX_LENGTH:
        return None
    try:
        return _read(_normal(text))
    except Unreadable:
        return None


def closed_days(text: str) -> str | None:
    """The weekdays that a text rules out, such as "Mo,Tu", even if it gives no times."""
    try:
        tokens = tokenize(_normal(text[:MAX_LENGTH]))
    except Unreadable:
        return None
    row = signs(tokens)
    shut = re.search(r"[cx]d(?:,?d)*|(?<![^,;(])d(?:,?d)*c(?!d)", row)
    named = tokens[slice(*shut.span())] if shut else tokens
    days = WEEK & {day for token in named if token.sign == "d" for day in token.value}
    if not shut:
        days = WEEK - days if days and not re.search("[ar?]", row) else frozenset()
    return written_days(days) if days < WEEK and days else None


def is_by_appointment(text: str) -> bool:
    """True unless an appointment is only an alternative to the stated hours."""
    text = _normal(text[:MAX_LENGTH])
    if not (match := phrase("by_appointment").search(text)):
        return False
    before = text[: match.start()]
    return not (says("or_else", before) and re.search(r"\d ?[ap]?m? ?(-|–|to)", before))


def _normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", html.unescape(text)).lower().replace("’", "'")
    return " ".join(re.sub(r"'{2,}|\*", "", text.replace("<br>", ";")).split())


def _read(text: str) -> TypedHours:
    tokens = tokenize(_LAST_ENTRY.sub(" ", text))
    if "!" in signs(tokens):
        raise Unreadable
    table = SeasonalHours()
    table.fill(rules_of(_without_closures(_without_asides(tokens, table), table)))
    closings = {closes for week in table.weeks.values() for closes in closing_times(week)}
    entries = list(_LAST_ENTRY.finditer(text))
    gaps = [_last_entry(match, closings, len(entries) == 1) for match in entries]
    return TypedHours(table.written(), max(gaps, default=0), table.exact)


def _without_asides(tokens: list[Token], table: SeasonalHours) -> list[Token]:
    """Drops the remarks that follow the hours. One that may alter them leaves the rest inexact."""

    def drop(run: list[Token]) -> list[Token]:
        said = signs(run)
        if re.search("[cx]" if "i" in said else "[cxdSNTUnbsh]", said):
            table.exact = False
        if not re.search("c.*[dS]|[dS].*c", said):
            return [Token(";")]
        if re.search("[TiSo]", said):
            raise Unreadable
        return [Token(";"), Token("c"), *(each for each in run if each.sign == "d"), Token(";")]

    def keep_closed(run: list[Token]) -> list[Token]:
        table.exact = False
        return [Token(",") if each.sign in "?-" else each for each in run]

    # Days and dates that go on from a closure are closures too, whatever words lie between.
    tokens = reduce(tokens, r"c[dSNh,]+\?[?,-]*[dSNh][dSNh?,-]*(?=[;()]|$)", keep_closed)
    first = signs(tokens).find("T") + 1
    rest = reduce(tokens[first:], r"\([^()?i]*[?i][^()]*\)?", drop)
    return tokens[:first] + reduce(
        rest, r"(?<=[,;)])[^,;()T]*[?i][^;()]*|(?<![^Tda])\??i[^;()]*", drop
    )


def _without_closures(tokens: list[Token], table: SeasonalHours) -> list[Token]:
    def close(run: list[Token]) -> list[Token]:
        # A closure for one meal, or on a movable feast, is widened to the day, or to all holidays.
        table.exact &= not re.search("[Lh]", signs(run))
        for group in re.finditer(r"d(?:,?d)*S(?:,S)*(?!d)|Sd|[dSNh]", signs(run)):
            parts = run[group.start() : group.end()]
            days = {day for part in parts if part.sign == "d" for day in part.value}
            dates = ",".join(part.value for part in parts if part.sign in "SN")
            if not dates:
                table.closed_days |= days or {HOLIDAY}
            else:
                table.closures.append(" ".join(filter(None, (dates, written_days(days), "off"))))
        return [Token(",")]

    things = r"[dSNh](?:,*[dSNh])*"
    after_span = "(?<=T)" if re.match(r"[^T]*d", signs(tokens)) else "(?<=T)(?=dc)"
    tokens = reduce(tokens, rf"(?:(?<![^,;(])|{after_span}){things}-?c(?![dSNh])", close)
    # Before any hours, "except Mon 12-11" closes Monday. After them it gives Monday its own.
    first = max(signs(tokens).find("T"), 0)
    tokens = reduce(tokens[:first], rf"x{things}", close) + tokens[first:]
    # The days that lead into the next span are not part of the closure before them.
    listed = rf"{things}(?![dSN]*[L(]*[TU])(?:L|\(L\))?(?:;+{things}(?=;|$))*"
    return reduce(tokens, rf"[cx]-?{listed}", close)


def _last_entry(match: re.Match[str], closings: set[int], alone: bool) -> int:
    """Minutes before closing."""
    if minutes := length_in(match["before"] or ""):
        return minutes
    typed = read_clock(match["time"] or "")
    gaps = [
        gap
        for closes in closings
        for reading in (typed.readings if typed else ())
        if (gap := (closes - reading) % MINUTES_A_DAY) <= 180
    ]
    if not gaps:
        raise Unreadable
    return max(gaps) if alone else min(gaps)

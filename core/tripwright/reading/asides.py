"""Figures and places that are mentioned, and not asked for: another trip, a price, a slip."""

from itertools import pairwise

from tripwright.reading.days import is_several_days
from tripwright.reading.passage import Passage, Token
from tripwright.reading.statements import in_statement, says, set_aside, statement, strange_words

_CORRECTABLE = ("length", "date", "amount", "time", "city")
_PRICED = ("name", "unknown", "category", "vehicle", "lodging", "booking", "transport", "meal")
_WISHED = ("name", "unknown", "category")


def claim_corrections(passage: Passage) -> None:
    """Before the "no" of "no wait" can refuse anything."""
    for found in passage.find(r"\b<correction>\b"):
        passage.claim(*found.span(), "read", "correction")


def _drop_corrected(passage: Passage) -> None:
    """As in "3 days, no wait, 4 days"."""
    for kind in _CORRECTABLE:
        for old, new in pairwise(passage.of(kind)):
            if kind != "time" and passage.before(new.start, "make (?:it|that)"):
                old.kind, old.used = "read", True
            elif passage.joined_by(old.end, new.start, "<corrected_to>"):
                old.kind, old.used, new.stance, new.cue = "read", True, "for", None
                for token in passage.tokens:
                    token.used |= old.end <= token.start < new.start
    for old in passage.of("length", "amount"):
        if passage.after(old.end, r"<corrected_to>(?:\d+|<money_word>)(?=[.!,]|$)"):
            set_aside(passage, old)  # The figure that replaces it is not whole.


def _read_past(passage: Passage) -> None:
    """What was seen on another trip is left out, and its figures are not this trip's."""
    for token in passage.of("name", "category", "date", "length", "amount", "time", "hours"):
        if token.stance != "for" or not says(passage, token, "<in_the_past>"):
            continue
        part = statement(passage, token)
        marker = passage.within(part[0].start, part[-1].end, "<in_the_past>")
        if token.kind not in ("name", "category"):
            # "Rome 2 days went there as a child" has moved on from the 2 days.
            if marker and (marker.start() < token.start or marker.start() - token.end < 12):
                set_aside(passage, token)
        elif says(passage, token, "<still_wanted>") or (token.cue and token.cue.value == "want"):
            continue
        elif token.kind == "name" and _was_only_seen(passage, token):
            token.stance = "against"
        elif not (token.cue and token.cue.value in ("like", "see")) or _is_past(passage, token.cue):
            set_aside(passage, token)


def _is_past(passage: Passage, cue: Token) -> bool:
    return passage.plain.endswith("ed", 0, cue.end)


def _was_only_seen(passage: Passage, name: Token) -> bool:
    following = passage.within(name.end, name.end + 70, "<wanted_again>")
    return says(passage, name, "<have_seen>") and not following


def set_aside_remarks(passage: Passage) -> None:
    """Those that their own wording gives away."""
    _drop_corrected(passage)
    if passage.has(r"\b<in_the_past>\b"):
        _read_past(passage)
    for token in passage.of("walk"):
        if says(passage, token, "<as_a_habit>") or passage.after(token.end, "<distance_away>"):
            set_aside(passage, token)
    for token in passage.of("amount"):
        if passage.before(token.start, "(?:usually|normally)[a-z ]{0,20}"):
            set_aside(passage, token)
    for token in passage.of("spending"):
        if passage.after(token.start, "broke (?:my|his|her|an?|the|down)"):
            set_aside(passage, token)
    for token in passage.of("length", "hours"):
        if passage.before(token.start, "<not_a_stay_before>") or passage.after(
            token.end, "<not_a_stay_after>"
        ):
            set_aside(passage, token)


def _is_a_price(passage: Passage, amount: Token, *, amending: bool) -> bool:
    if passage.before(amount.start, "<price_before>") or passage.after(amount.end, "<price_after>"):
        return not passage.before(amount.start, "<limit_before>")
    if passage.before(amount.start, "budget(?: [a-z]+){0,6}"):
        return False
    if passage.before(amount.start, "<budget_before>") and not passage.after(amount.end, "on|for"):
        return False
    opening = statement(passage, amount)[0]
    if passage.joined_by(opening.start, amount.start, "<one_expense>:?"):
        return True
    only_sum = not amending and len(passage.of("amount")) == 1
    for thing in statement(passage, amount):
        if thing.kind not in _PRICED or passage.after(thing.start, "<covered>"):
            continue
        # "Temples and ramen for $90" is a whole day's, where "a hotel for $90" is not.
        if only_sum and thing.kind in _WISHED and passage.joined_by(thing.end, amount.start, "for"):
            continue
        if passage.joined_by(thing.end, amount.start, "<is_priced>"):
            return True
        if passage.joined_by(amount.end, thing.start, "(?:for|on)(?: the| an?| our| my| their)?"):
            return thing.kind != "unknown" or not passage.before(amount.start, "<budget_before>")
        if (
            thing.kind in ("lodging", "vehicle", "booking", "meal")
            and thing.start == amount.end + 1
        ):
            return bool(passage.before(amount.start, "an?|the|our|my"))
    return False


def _is_some_day_of_the_trip(passage: Passage, date: Token) -> bool:
    """ "He golfs on Saturday" need not be the first day."""
    first, alone = date.value.first, len(passage.of("date")) == 1 and not date.value.last
    weekday = alone and first.day is None and first.weekday is not None
    return (
        weekday
        and is_several_days(passage)
        and not says(passage, date, "<arriving>|<starting>|from")
    )


def _is_of_an_event(passage: Passage, date: Token, *, amending: bool) -> bool:
    """As in "her wedding is on 20 June"."""
    one_of_several = len(passage.of("date")) > 1
    if passage.after(date.end, "<ruled_out_day>"):
        return True
    if passage.before(date.start, "<dealt_with_on>"):
        return one_of_several and not in_statement(passage, date, "time", "name")
    strange = [each for each in strange_words(passage, date) if each.start < date.start]
    if not strange or in_statement(passage, date, "city", "time", "length", "booking"):
        return False

    def follows_one(link: str) -> bool:
        return any(passage.joined_by(each.end, date.start, link) for each in strange)

    if follows_one("<falls_on>") or _is_some_day_of_the_trip(passage, date):
        return True
    if one_of_several and not in_statement(passage, date, "meal", "name") and follows_one("on|in"):
        return not says(passage, date, "<arriving>|<departing>")
    return amending and bool(in_statement(passage, date, "name", "category"))


def set_aside_figures(passage: Passage, *, amending: bool) -> None:
    """Those that belong to something other than the trip. The cities are known by now."""
    for one, other in pairwise(passage.of("amount")):
        if one.value.value == 1 and passage.joined_by(one.end, other.start, "=|<is_priced>"):
            set_aside(passage, one)  # A rate of exchange.
            set_aside(passage, other)
    for token in passage.of("amount"):
        if _is_a_price(passage, token, amending=amending):
            set_aside(passage, token)
    for token in passage.of("date"):
        if _is_of_an_event(passage, token, amending=amending):
            set_aside(passage, token)
    if any(city.used for city in passage.of("city")):
        for token in passage.of("length"):
            of_a_country = any(
                passage.joined_by(token.end, area.start, "(?:trip )?(?:in|to|around|across)?")
                or passage.joined_by(area.end, token.start, "for")
                for area in passage.of("area")
            )
            if of_a_country and len(passage.of("length")) > 1 and not token.used:
                set_aside(passage, token)

"""The prices on a line of an itinerary, and what the words beside each say of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import prod
from typing import Literal

from tripwright.reading.amounts import Amount, claim_amounts
from tripwright.reading.lexicon import pattern
from tripwright.reading.passage import Passage
from tripwright.text.amounts import find_figures, likeliest_amount
from tripwright.text.currencies import currencies_meant
from tripwright.text.numbers import SPELT_NUMBER, count
from tripwright_critic.checking.costs.purse import AdultPrice
from tripwright_critic.checking.costs.words import AWAY, NOTHING, TOPICS, Said, said_by
from tripwright_critic.checking.forms.lines import LOCAL_MONEY
from tripwright_critic.checking.memo import once_a_check

Role = Literal["item", "extra", "reduced", "total", "result", "again", "unpaid"]
"""An extra may be paid or not. A result follows "=". "Again" is the last price in other terms."""

_FREE = re.compile(r"(?<![\w-])free(?= ?(?:$|[).,;|!]|entry|admission))", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(?<=[ ~])\d[\d,]*(?:\.\d\d)?$")
# As in "total_eur: 398".
_KEY_PART = re.compile(r"(?:\b(?=..._)|_(?=...:))(?!all|top)([a-z]{3})")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(rf"\d|{SPELT_NUMBER}", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<![. ])(?<!approx)(?<!incl)(?<!excl)(?<!\best)(?<!\bca)[.!?] ")
_CLAUSE_END = re.compile(r"[,;:()\[\]+=|·•]|[.!?](?!\w)| - | (?:and|plus|or|but|then|which) ")
_TIMES_BEFORE = re.compile(r"\b(\d\d?) ?(?:[a-z]+ )?(?:[x×*@]|(?<=s )at) ?~?$")
_TIMES_AFTER = re.compile(r"(?:[ /a-z]{0,12}?(?<![a-z])[x×*] ?\d\d?\b(?![.,]\d))+")
_NIGHTLY = re.compile(r" ?(?:/|per|a|each) ?night")
_HEADS = (
    r"\b(?:(?:for|of) (?:the |all )?(\d\d?|two|three|four|five|six)\b"
    r"(?![ -]?(?:day|night|h|min|[.:]\d))"
    r"|(\d\d?) (?:people|persons|adults|travell?ers|pax))"
)
# Words further than this from a price are not about it.
_REACH = 90
# The top of a range is at most this many times its bottom, so "Day 2 - 48 EUR" is none.
_WIDEST_RANGE = 4


@dataclass(frozen=True, kw_only=True)
class Price:
    start: int
    end: int
    top: Amount
    low: Decimal
    """Less than `top` only in a range. Both are already multiplied, as in "2 x €17"."""
    role: Role = "item"
    said: Said = NOTHING
    lead: str = ""
    """The words before it, back to the last price or the start of its sentence."""
    heads: int | None = None
    """How many it is said to be for. With 0 it is for the whole party, however many."""
    nightly: bool = False
    bracketed: bool = False
    multiplied: bool = False
    unclear: bool = False
    """Its clause tells of money, and does not say that the traveller pays it."""

    @property
    def terms(self) -> tuple[object, ...]:
        """Two prices can be compared as they stand only if these are the same."""
        return self.top.per_person, self.top.per_day, self.heads, self.top.currencies

    @property
    def is_a_choice(self) -> bool:
        """It is paid in place of the price before it."""
        return bool(re.match(r"[^\w.]*(?:or\b|/)", self.lead))

    @property
    def is_plainly_labelled(self) -> bool:
        """Unlike "overall, Paris is dear: a coffee is €5", its words leave no doubt of it."""
        is_a_label = self.lead.rstrip(" ~").endswith((":", "=")) and len(self.said.phrases) < 16
        marks = [at for at, each in enumerate(self.said.phrases) if each & {"total", "comes_to"}]
        nearest = Said(self.said.phrases[marks[-1] if marks else 0 :])
        return (is_a_label and bool(marks)) or nearest.strange <= (bool(marks) or is_a_label)

    @property
    def is_a_pass(self) -> bool:
        return self.said.has("pass") and self.said.topic not in ("food", *AWAY)

    @property
    def amount(self) -> Amount | None:
        """None unless it may be what a stop or a ride costs."""
        is_a_cell = self.role == "total" and not self.lead and len(self.said.phrases) == 1
        is_a_stops = is_a_cell or self.role in ("item", "extra", "result")
        is_away = self.nightly or (self.said.topic in AWAY and not self.said.strange)
        is_shared = self.is_a_pass and self.said.has("covered")
        return self.top if is_a_stops and not (is_away or is_shared or self.unclear) else None


@once_a_check
def prices_in(text: str) -> Sequence[Price]:
    """In order. "Free" is one too, and one in `LOCAL_MONEY` has no currency."""
    found: list[Price] = []
    if _NUMBER.search(text):
        passage = Passage(text.replace(LOCAL_MONEY, "€"))
        figures = list(_figures(passage, text)) or _bare_figure(passage.plain)
        for price in _in_context(figures, passage.plain):
            found.append(replace(price, role=_role(price, found[-1] if found else None)))
            if found[-1].role == "reduced" and price.said.has("child"):
                found[-2] = _with_a_childs(found[-2], price)
    zero = Decimal(0)
    free = (
        Price(start=m.start(), end=m.end(), top=Amount(zero), low=zero)
        for m in _FREE.finditer(text)
    )
    return tuple(found or list(free)[:1])


def states_a_total(text: str) -> bool:
    """Whether the line is there to give a total, of money or of anything else."""
    if prices := prices_in(text.rstrip()):
        return prices[0].role == "total" and prices[0].said.has("total", "comes_to", "cost")
    return bool(_DIGIT.search(text)) and Said(said_by(text[:_REACH]).phrases[:2]).has("total")


def only_prices_a_kind(text: str) -> bool:
    """Such as "Tickets: €48", which is of the stop above or of a breakdown, and is no stop."""
    said = prices[0].said if (prices := prices_in(text)) else NOTHING
    return said.topic in ("tickets", "transport", "food") and not said.strange


def heads_in(words: str) -> int | None:
    """How many people the words say that something is for: 0 for the whole party."""
    if found := pattern(_HEADS).search(words.lower()):
        return count(found[1] or found[2]) or None
    return 0 if said_by(words).has("party") else None


def _with_a_childs(adults: Price, childs: Price) -> Price:
    top = adults.top
    if adults.heads is not None or childs.multiplied or isinstance(top, AdultPrice):
        return adults
    return replace(adults, top=AdultPrice(**vars(top), child=childs.top))


def _figures(passage: Passage, text: str) -> Iterator[Price]:
    claim_amounts(passage)
    for token in passage.tokens:
        top, start = token.value, token.start
        if LOCAL_MONEY in text[start : token.end]:
            top = replace(top, currencies=())
        low, ends = top.value, find_figures(token.typed)
        if len(ends) > 1:
            bottom = likeliest_amount(ends[0].unsigned().number, top.currency()) or low
            signed = not ends[1].marks or token.typed[ends[1].unsigned().start].isdigit()
            is_wide = " - " in token.typed and bottom * _WIDEST_RANGE < low
            if is_wide and ends[0].marks:
                first = Amount(bottom, top.currencies)
                yield Price(start=start, end=start + ends[0].end, top=first, low=bottom)
            if is_wide or not (signed or ends[0].marks):
                start += ends[1].start
            else:
                low = min(bottom, low)
        # Such a sum is a building's or a painting's.
        role: Role = "unpaid" if re.search("[mb]illion", token.plain) else "item"
        yield Price(start=start, end=token.end, top=top, low=low, role=role)


def _bare_figure(text: str) -> list[Price]:
    """A number with no currency that ends a line, after a row of dots or a label such as "Cost"."""
    found = _LAST_NUMBER.search(text[-_REACH:])
    if not found or (value := likeliest_amount(found[0], None)) is None:
        return []
    start = len(text) - len(found[0])
    label = text[:start][-_REACH:]
    keyed = (currencies_meant(each.upper()) for each in _KEY_PART.findall(label))
    currencies = next(filter(None, keyed), ())
    said = said_by(label)
    is_labelled = (
        said.has("total", "cost", "price")
        and not said.strange
        and not re.search(r"(?<!the) (?:day|for) $", label)
    )
    is_led_to = ".. " in label[-3:] and (text[0].isdigit() or said.topic)
    price = Price(start=start, end=len(text), top=Amount(value, currencies), low=value)
    return [price] if currencies or is_labelled or is_led_to else []


def _in_context(prices: Sequence[Price], text: str) -> Iterator[Price]:
    """The words between two prices are the first one's up to a break, and then the second's."""
    taken = depth = 0
    for price, following in zip(prices, [*prices[1:], None], strict=False):
        before = text[taken : price.start]
        depth = max(depth + before.count("(") - before.count(")"), 0)
        lead = _SENTENCE_END.split(before[-_REACH:])[-1]
        lead = f".{lead}" if _SENTENCE_END.search(before) else lead
        after = text[price.end : following.start if following else None][:_REACH]
        stop = _CLAUSE_END.search(after)
        tail = after[: stop.start()] if stop else "" if following else after
        taken = price.end + len(tail)
        # A total's small print runs to the end of its sentence.
        rest = "" if following else _SENTENCE_END.split(after)[0][len(tail) :]
        yield _described(replace(price, lead=lead, bracketed=depth > 0), after, tail, rest)


def _described(price: Price, after: str, tail: str, rest: str) -> Price:
    near = _CLAUSE_END.split(price.lead.rstrip(" :-(=~"))[-1]
    lead = said_by(price.lead)
    if not lead.has("total", "cost") and len(lead.phrases) > 6:
        lead = said_by(near)
    said = lead + said_by(tail)
    if said.has("total", "comes_to") and (more := said_by(rest)).has("including", "excluding"):
        said += more
    if "~" in price.lead[-3:] or "≈" in price.lead[-3:]:
        said += said_by("about")
    each = price.top.per_person or said.has("each") or said_by(rest[:14]).has("each")
    heads = None if each else heads_in(f"{near} {tail}")
    top = replace(price.top, per_person=each)
    closest = said_by(_CLAUSE_END.split(price.lead.rstrip(" :-~"))[-1]).phrases[-3:]
    is_a_pass = lead.has("covered") and (Said(closest[-1:]) + said_by(tail)).has("pass")
    if Said(closest + said_by(tail).phrases[:3]).has("unpaid") and not is_a_pass:
        price = replace(price, role="unpaid")
    clause = _CLAUSE_END.split(price.lead)[-1]
    is_waived = said.has("cancelled") or Said(said_by(rest).phrases[:1]).has("covered")
    price = replace(price, unclear=is_waived or _is_unclear(clause, tail))
    price = replace(price, top=top, said=said, heads=heads, nightly=bool(_NIGHTLY.match(after)))
    return _multiplied(price, after)


def _is_unclear(lead: str, tail: str) -> bool:
    """Of the words either side of a price in its clause. Those of a label leave no doubt."""
    before, after = said_by(lead), said_by(tail)
    said = before + after
    is_a_label = not lead.strip(" ~") and not after.has("verb")
    if is_a_label or Said(before.phrases[-8:] + after.phrases[:3]).has("hearsay"):
        return not is_a_label
    if said.has("pays", "total", "comes_to", "each", "heads", "adult", *TOPICS):
        return False
    if before.has("local") and before.strange > 1:
        return True
    if said.has("cost", "price"):
        return False
    is_told_of = Said(after.phrases[:2]).has("verb") or min(before.strange, after.strange) > 1
    return is_told_of and bool(after.strange) and not re.search(r"\bfor\W*$", lead)


def _multiplied(price: Price, after: str) -> Price:
    """As in "2 x €17", "3 nights at €100" and "€50 x 2 people x 2 days"."""
    before, behind = _TIMES_BEFORE.search(price.lead), _TIMES_AFTER.match(after)
    if not (before or behind):
        return price
    factors = re.findall(r"\d+", f"{before and before[1]} {behind and behind[0]}")
    times, top = prod(map(int, factors)), price.top
    by_time = len(factors) == 1 and (
        price.nightly or top.per_day or price.said.has("night", "span")
    )
    top = Amount(top.value * times, top.currencies, top.per_person and by_time)
    heads = price.heads if by_time else 0
    return replace(
        price, top=top, low=price.low * times, heads=heads, nightly=False, multiplied=True
    )


def _role(price: Price, last: Price | None) -> Role:
    if price.role == "unpaid":
        return "unpaid"
    last = None if price.lead.startswith(".") else last
    if last and (role := _role_after(price, last)):
        return role
    said = price.said
    if _is_a_total(said):
        return "total"
    if said.has("budget") and not (said.topic or said.has("span")):
        return "unpaid"
    return _role_of_an_item(price, last)


def _role_after(price: Price, last: Price) -> Role | None:
    """Where it is worked out from the last price, or is that price again."""
    if "=" in price.lead and last.role != "unpaid":
        return "again" if _converts(price, last) else "result"
    if last.bracketed and not price.bracketed and re.match(r"\W*\) ?:", price.lead):
        return "result"
    if _restates(price, last):
        return "unpaid" if last.role == "unpaid" else "again"
    return None


def _role_of_an_item(price: Price, last: Price | None) -> Role:
    if last and price.said.has("reduced"):
        return "reduced"
    may_not_be_paid = price.unclear or price.said.has("optional")
    return "extra" if may_not_be_paid or (last and _is_beside(price, last)) else "item"


def _is_a_total(said: Said) -> bool:
    if said.has("total"):
        return True
    spans = said.has("cost") and said.has("span") and said.strange < 2
    is_the_trips = said.has("whole") and not (said.strange or said.has("price"))
    return not said.topic and (spans or is_the_trips or said.has("comes_to"))


def _converts(price: Price, last: Price) -> bool:
    return bool(price.top.currencies) and price.top.currencies != last.top.currencies


def _restates(price: Price, last: Price) -> bool:
    """In another currency, or for more people or nights."""
    lead = said_by(price.lead)
    if "+" in price.lead or not lead.names_nothing or price.said.has("reduced", "unpaid"):
        return False
    terms = [(p.top.per_person, p.top.per_day, p.nightly, p.heads) for p in (price, last)]
    return _converts(price, last) or terms[0] != terms[1]


def _is_beside(price: Price, last: Price) -> bool:
    """Another choice, or a detail of the last price."""
    if last.role == "total" and said_by(last.lead).has("total", "cost"):
        return False
    details = price.bracketed and ("(" in price.lead[:3] or last.role == "extra")
    return details or price.is_a_choice or price.said.has("including")

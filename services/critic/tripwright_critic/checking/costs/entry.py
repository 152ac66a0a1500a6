"""The prices on one line, each with the figures that restate it or work it out."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from tripwright_critic.checking.activity import Activity
from tripwright_critic.checking.costs.words import AWAY, NOTHING, said_by
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.prices import Price, Role, prices_in

_DAY = re.compile(r"\bday (\d\d?)\b", re.IGNORECASE)
_BRIEF = 30


@dataclass(eq=False, kw_only=True)
class Entry:
    price: Price
    role: Role
    line: Line
    day: int | None
    """The day that it stands in or after, from 0."""
    timetabled: bool = False
    """It is among a day's stops, and not in a breakdown or in advice."""
    section: int = 0
    """The number of the line that heads it."""
    in_costs: bool = False
    """That heading is about money."""
    topic: str | None = None
    stop: Activity | None = None
    """The one whose price it is."""
    under_a_stop: bool = False
    in_passing: bool = False
    """It is in the description of a stop that has a price already, so a total may leave it out."""
    doubtful: bool = False
    """It may not be meant as a total, so it cannot be faulted as one."""
    forms: list[Price] = field(default_factory=list)
    """The same sum in other terms."""
    parts: list["Entry"] = field(default_factory=list)
    """What its own line works it out from."""

    @property
    def is_paid(self) -> bool:
        return self.role in ("item", "result")

    def may_be(self, value: Decimal) -> bool:
        return any(e.price.low <= value <= e.price.top.value for e in (self, *self.parts))

    @property
    def is_said_of_a_day(self) -> bool:
        return self.price.said.has("span") and not self.price.said.has("whole")

    @property
    def named_day(self) -> int | None:
        found = _DAY.search(self.price.lead)
        return int(found[1]) - 1 if found else None


def text_of(line: Line) -> str:
    """A row's remarks come last, where they read as details of its price."""
    if not isinstance(line, Row):
        return line.text
    remark = f" ({line.remark})" if line.price else f". {line.remark}"
    way = f"Fare: {line.way}. " * any(each.top.value for each in prices_in(line.way))
    text = line.text if line.price and prices_in(line.text) else f"{line.text}:"
    return f"{way}{text} {line.price}{remark * bool(line.remark)}"


def entries_on(line: Line, day: int | None, above: str = "") -> list[Entry]:
    """`above` is the line before it, which may be the label of its figure."""
    found: list[Entry] = []
    for price in prices_in(_labelled(text_of(line), above)):
        entry = Entry(price=price, role=price.role, line=line, day=day, topic=_topic(price, line))
        entry.doubtful = price.role == "total" and not price.is_plainly_labelled
        if price.role == "again":
            found[-1].forms.append(price)
        elif price.role == "result":
            found.append(_worked_out(entry, found))
        elif price.role == "extra" and price.is_a_choice and found and found[-1].is_paid:
            found[-1].price = _either(found[-1].price, price)
        else:
            found.append(entry)
    if isinstance(line, Row):
        _pay_the_cell(line, found)
    return found


def _pay_the_cell(row: Row, found: list[Entry]) -> None:
    """The price in a row's own cell is paid, whatever the other cells say."""
    cell = [each.top.value for each in prices_in(row.price)]
    for entry in found:
        if [entry.price.top.value] == cell and entry.role in ("unpaid", "reduced"):
            entry.role = "item"


def _topic(price: Price, line: Line) -> str | None:
    if price.role == "total" and price.said.has("excluding", "including"):
        return None
    if price.nightly:
        return "lodging"
    # A flight's price may come long after its label.
    label = said_by(line.text[:_BRIEF].rpartition(": ")[0]) if price.role == "item" else NOTHING
    return price.said.topic or (label.topic if label.topic in AWAY and not label.strange else None)


def _labelled(text: str, above: str) -> str:
    is_a_label = len(above) < _BRIEF and said_by(above).has("total") and not prices_in(above)
    is_bare = is_a_label and len(text) < _BRIEF and said_by(text).names_nothing
    return f"{above}: {text}" if is_bare else text


def _either(first: Price, second: Price) -> Price:
    if first.top.currencies != second.top.currencies:
        return first
    top = replace(first.top, value=max(first.top.value, second.top.value))
    return replace(first, top=top, low=min(first.low, second.low))


def _worked_out(result: Entry, found: list[Entry]) -> Entry:
    """Takes the place of the figures that lead up to it, and has the first one's label."""
    parts = [found.pop()]
    while found and _goes_on(parts[-1].price, found[-1].price):
        parts.append(found.pop())
    first, price = parts[-1], result.price
    is_a_total = first.role == "total" or (price.said.has("total") and len(parts) > 1)
    result.role = "total" if is_a_total else "extra" if first.role == "extra" else "result"
    result.topic = first.topic if len({each.topic for each in parts} - {None}) == 1 else None
    heads = first.price.heads if price.heads is None and not price.top.per_person else price.heads
    result.price = replace(price, lead=first.price.lead, heads=heads)
    result.parts = _terms_of_a_sum(parts[::-1])
    return result


def _terms_of_a_sum(parts: list[Entry]) -> list[Entry]:
    """Any other working, such as a share or a discount, is taken on trust."""
    first, *others = parts
    is_a_sum = all("+" in each.price.lead for each in others) and (others or first.price.multiplied)
    return [replace(each, role="item") for each in parts] if is_a_sum else []


def _goes_on(price: Price, last: Price) -> bool:
    in_one_bracket = price.bracketed and last.bracketed and "(" not in price.lead
    return "+" in price.lead or price.lead.strip() == "-" or in_one_bracket

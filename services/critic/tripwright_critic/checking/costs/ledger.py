"""Every price in an itinerary, with where it stands and what it is for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import takewhile

from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright_critic.checking.activity import Activity, ReadDay
from tripwright_critic.checking.costs.words import AWAY, Said, said_by
from tripwright_critic.checking.forms.lines import LOCAL_MONEY, Line, Row
from tripwright_critic.checking.outline import Outline, WrittenDay
from tripwright_critic.checking.prices import Price, Role, heads_in, prices_in
from tripwright_critic.checking.reader.openings import opening_of

MAX_PRICES = 3000
_BARE_TOTAL = re.compile(r"([^\d]{3,40}[:=] ?~?)(\d[\d,.]*)")
_DAY = re.compile(r"\bday (\d\d?)\b", re.IGNORECASE)
_LABEL_LENGTH = 80
_LABEL_WORDS = 4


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
    def named_day(self) -> int | None:
        found = _DAY.search(self.price.lead)
        return int(found[1]) - 1 if found else None


def text_of(line: Line) -> str:
    """A row's remarks come last, where they read as details of its price."""
    if not isinstance(line, Row):
        bare = _BARE_TOTAL.fullmatch(line.text)
        is_money = bare and (said := said_by(bare[1])).has("total") and not said.strange
        return f"{bare[1]}{LOCAL_MONEY}{bare[2]}" if bare and is_money else line.text
    remark = f" ({line.remark})" if line.price else f". {line.remark}"
    way = f"Fare: {line.way}. " * any(each.top.value for each in prices_in(line.way))
    text = line.text if line.price and prices_in(line.text) else f"{line.text}:"
    return f"{way}{text} {line.price}{remark * bool(line.remark)}"


def currencies_in(outline: Outline, guides: Sequence[Guide]) -> set[str]:
    """All that the prices may be in."""
    amounts = [each.top for line in outline.lines for each in prices_in(text_of(line))]
    if len(amounts) > MAX_PRICES:
        raise TripwrightError(
            f"The itinerary has {len(amounts):,} prices, and the most is {MAX_PRICES:,}."
        )
    local = {guide.city.currency for guide in guides}
    return {amount.currency(each) or each for amount in amounts for each in local}


def ledger_of(outline: Outline, read: Sequence[ReadDay]) -> list[Entry]:
    """In the order of the file."""
    stops = defaultdict(list)
    for activity in (each for day in read for each in day.activities):
        stops[activity.line].append(activity)
    each = any(_says_all_are_each(line.text) for line in outline.lines)
    writer = _Writer(stops, each=each)
    # With no day's heading, the preamble and the first day share some lines.
    own = {id(line) for line in outline.days[0].lines + outline.days[0].asides}
    for line in outline.preamble:
        if id(line) not in own:
            writer.add(line, None, timetabled=False)
    for number, day in enumerate(outline.days):
        writer.add_day(day, number)
    return writer.entries


def _says_all_are_each(text: str) -> bool:
    said = said_by(text[: 3 * _LABEL_LENGTH])
    return (
        said.has("each")
        and bool(re.search(r"(?i)\b(?:prices|costs) (?:\w+ ){0,3}(?:are|per)\b", text))
        and not prices_in(text)
    )


class _Writer:
    def __init__(self, stops: dict[int, list[Activity]], *, each: bool) -> None:
        self.entries: list[Entry] = []
        self._stops, self._each = stops, each
        self._head = self._above = Line(number=0, text="")
        self._heading = Said()
        self._here: list[Activity] = []
        """The stops on the last line that had any."""
        self._depth = 0
        self._taken: dict[Activity, Decimal] = {}
        """Those of them that have been given a price."""
        self._listed: Entry | None = None

    def add_day(self, day: WrittenDay, number: int) -> None:
        self._head, self._heading = Line(number=-number - 1, text=""), Said()
        self._here, self._taken = [], {}
        if day.title and day.title.number not in self._stops:
            for entry in self._entries(day.title, number)[:1]:
                entry.role, entry.timetabled = "total" if entry.is_paid else entry.role, True
                self.entries += [entry] * bool(entry.price.top.value)
        timetabled = set(map(id, day.lines))
        for line in sorted([*day.lines, *day.asides], key=lambda line: line.number):
            self.add(line, number, timetabled=id(line) in timetabled)

    def add(self, line: Line, day: int | None, *, timetabled: bool) -> None:
        opening, found = opening_of(line), self._entries(line, day)
        if stops := self._stops.get(line.number):
            self._here, self._taken, self._depth = stops, {}, line.depth
        if (line.heading or opening.heads_an_aside) and not (found and line.heading > 6):
            self._head, self._heading = line, said_by(line.text[:_LABEL_LENGTH])
        is_advice = self._is_advice(line, timetabled=timetabled)
        for entry in found:
            entry.timetabled, entry.section = timetabled, self._head.number
            entry.in_costs = self._heading.has("cost", "total")
            self._inherit(entry)
            if entry.role == "total" and self._is_a_stops_own(entry, found):
                entry.role, entry.price = "item", replace(entry.price, heads=0)
            if entry.is_paid and is_advice and not (timetabled and stops):
                entry.role = "extra" if timetabled or entry.topic in AWAY else "unpaid"
            if timetabled and (entry.is_paid or (stops and entry.role == "extra")):
                self._give_to_a_stop(entry, is_first=entry is found[0])
            elif not timetabled and entry is found[0]:
                self._list(entry)
            if entry is found[0] and _is_the_cost_of_it_all(entry):
                entry.role = "total"
        self.entries += found
        if any(each.role == "total" for each in found):
            self._take_the_breakdown_out(len(self.entries) - len(found))
        self._above = line

    def _entries(self, line: Line, day: int | None) -> list[Entry]:
        found: list[Entry] = []
        text = text_of(line)
        # A label may have its figure on the line below.
        is_bare = len(text) < 30 and not prices_in(self._above.text)
        if is_bare and said_by(self._above.text[:30]).has("total") and not said_by(text).strange:
            text = text if said_by(text).topic else f"{self._above.text}: {text}"
        for price in prices_in(text):
            entry = Entry(price=price, role=price.role, line=line, day=day, topic=price.said.topic)
            if price.role == "again":
                found[-1].forms.append(price)
            elif price.role == "result":
                found.append(_worked_out(entry, found))
            elif found and price.is_a_choice and found[-1].is_paid and price.role == "extra":
                found[-1].price = _either(found[-1].price, price)
            else:
                entry.topic = "lodging" if price.nightly else entry.topic
                found.append(entry)
        if isinstance(line, Row) and line.price and len(cell := prices_in(line.price)) == 1:
            for entry in found:  # The price in its own cell is the row's, whatever the rest say.
                is_it = entry.price.top.value == cell[0].top.value
                if is_it and entry.role in ("unpaid", "reduced"):
                    entry.role = "item"
        return found

    def _inherit(self, entry: Entry) -> None:
        """From its heading, such as "Rough costs per person"."""
        price, heading = entry.price, self._heading
        if price.heads is None and not price.top.per_person:
            heads = heads_in(self._head.text[:_LABEL_LENGTH]) if entry.in_costs else None
            shared = entry.topic in (*AWAY, "transport") or entry.role == "total"
            each = heading.has("each") or (self._each and heads is None and not shared)
            price = replace(
                price, top=replace(price.top, per_person=each), heads=None if each else heads
            )
        if entry.in_costs and heading.has("rough"):
            price = replace(price, said=price.said + said_by("about"))
        entry.price = price

    def _is_a_stops_own(self, entry: Entry, found: Sequence[Entry]) -> bool:
        """As in "Cooking class, €250 in total", or a table's column of line totals."""
        if entry is not found[0] or entry.parts:
            return False
        if self._stops.get(entry.line.number):
            return True
        label = said_by(entry.price.lead)
        is_labelled = label.has("total", "comes_to", "cost", "span")
        return not is_labelled and bool(label.topic or label.strange) and len(label.phrases) < 6

    def _is_advice(self, line: Line, *, timetabled: bool) -> bool:
        for each in (line,) if timetabled else (line, self._head):
            opening, label = opening_of(each), said_by(each.text[:40].partition(":")[0])
            if each is line and label.topic and self._heading.has("cost"):
                return label.has("optional")
            if opening.is_stand_by or (label.has("unpaid") and not opening.is_slot):
                return True
            if opening.is_aside and not (
                label.has("cost", "total") or (label.topic and each is line)
            ):
                return not (each is self._head and isinstance(line, Row))
        return False

    def _give_to_a_stop(self, entry: Entry, *, is_first: bool) -> None:
        price, entry.under_a_stop = entry.price, bool(self._here)
        priced = (s for s in self._here if s.price and s not in self._taken and s.is_stop)
        stop = next((s for s in priced if s.price and entry.may_be(s.price.value)), None)
        if stop and (entry.topic != "transport" or stop.line == entry.line.number):
            self._taken[stop] = price.top.value
            entry.stop, entry.topic = stop, _topic_of(stop) or entry.topic
            entry.role = "item" if entry.role == "extra" else entry.role
        elif entry.is_paid and self._taken and len(self._taken) == len(self._here):
            self._after_the_stops_own(entry, is_first=is_first)

    def _after_the_stops_own(self, entry: Entry, *, is_first: bool) -> None:
        said, line = entry.price.said, entry.line
        is_theirs = entry.topic in (None, *map(_topic_of, self._here))
        describes = line.depth > self._depth or line.number == self._here[0].line
        if "+" in entry.price.lead or Said(said.phrases[:2]).has("also") or not describes:
            return
        if is_theirs and is_first and entry.price.top.value in self._taken.values():
            entry.role = "unpaid"  # The same price, given again.
        elif is_theirs and not is_first:
            entry.role = "extra"  # Such as the price at the door.
        else:
            is_wordy = len(entry.price.lead.split()) > _LABEL_WORDS
            entry.in_passing = is_wordy and entry.topic != "transport"

    def _list(self, entry: Entry) -> None:
        """In a breakdown, a line may be a detail of the one above it, or a discount."""
        price, above = entry.price, self._listed
        if above and above.section == entry.section and entry.line.depth > above.line.depth:
            entry.role = "unpaid" if entry.is_paid else entry.role
            return
        if (
            entry.in_costs
            and len(price.said.phrases) <= _LABEL_WORDS
            and price.said.has("discount")
        ):
            top = replace(price.top, value=-price.top.value)
            entry.role, entry.price = "item", replace(price, top=top, low=top.value)
        self._listed = entry if entry.is_paid and entry.line.item else None

    def _take_the_breakdown_out(self, end: int) -> None:
        """Lines such as "Food: €60", just above a total, sum the day up and are not more of it."""
        run = list(takewhile(_may_be_a_category, (self.entries[at] for at in reversed(range(end)))))
        while run and (run[-1].price.said.strange or not run[-1].price.said.topic):
            run.pop()
        if len({each.price.said.topic for each in run} - {None}) > 1:
            for entry in [*run, *self.entries[end:]]:
                entry.timetabled, entry.stop, entry.section = False, None, run[-1].line.number
                entry.in_costs, entry.topic = True, entry.price.said.topic
                entry.role = "item" if entry.price.role == "item" else entry.role


def _is_the_cost_of_it_all(entry: Entry) -> bool:
    """Such as "It costs €660", where that is no stop's price."""
    said, line = entry.price.said, entry.line
    stands_apart = not (entry.stop or line.depth or (entry.timetabled and opening_of(line).is_slot))
    return entry.role == "item" and said.has("cost") and said.names_nothing and stands_apart


def _may_be_a_category(entry: Entry) -> bool:
    said = entry.price.said
    is_a_stop = (
        entry.stop
        and entry.stop.line == entry.line.number
        and (entry.stop.place or entry.stop.meal)
    )
    is_listed = entry.timetabled and entry.role != "total" and not opening_of(entry.line).is_slot
    return is_listed and len(said.phrases) <= 2 * _LABEL_WORDS and not is_a_stop


def _topic_of(stop: Activity) -> str | None:
    if stop.meal or stop.snack or (stop.place and stop.place.kind == "eatery"):
        return "food"
    return "tickets" if stop.place and stop.place.price.amount else None


def _either(first: Price, second: Price) -> Price:
    if first.top.currencies != second.top.currencies:
        return first
    top = replace(first.top, value=max(first.top.value, second.top.value))
    return replace(first, top=top, low=min(first.low, second.low))


def _worked_out(result: Entry, found: list[Entry]) -> Entry:
    """Takes the place of the figures before its "=", and has the first one's label."""
    while found and (not result.parts or "+" in result.parts[0].price.lead):
        result.parts.insert(0, found.pop())
    first = result.parts[0]
    is_a_total = first.role == "total" or (result.price.said.has("total") and len(result.parts) > 1)
    topics = {each.topic for each in result.parts}
    result.role = "total" if is_a_total else "extra" if first.role == "extra" else "result"
    result.topic = first.topic if len(topics - {None}) == 1 else None
    heads = (
        result.price.heads
        if result.price.heads is not None or result.price.top.per_person
        else first.price.heads
    )
    result.price = replace(result.price, lead=first.price.lead, heads=heads)
    for part in result.parts:
        part.role = "item"
    return result

"""Every price in an itinerary, with where it stands and what it is for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from tripwright.errors import TripwrightError
from tripwright.guide.store.city_guide import Guide
from tripwright_critic.checking.activity import Activity, ReadDay
from tripwright_critic.checking.costs.entry import Entry, entries_on, text_of
from tripwright_critic.checking.costs.words import AWAY, Said, said_by
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.prices import heads_in, prices_in
from tripwright_critic.checking.reader.openings import opening_of

MAX_PRICES = 3000
_LABEL_LENGTH = 80
_LABEL_WORDS = 4


def check_price_count(count: int) -> None:
    if count > MAX_PRICES:
        raise TripwrightError(
            f"The itinerary has {count:,} prices, and the most is {MAX_PRICES:,}."
        )


def currencies_in(outline: Outline, guides: Sequence[Guide]) -> set[str]:
    """All that the prices may be in."""
    amounts = [each.top for line in outline.lines for each in prices_in(text_of(line))]
    check_price_count(len(amounts))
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
    _count_passes_once(writer.entries)
    return writer.entries


def _count_passes_once(entries: Sequence[Entry]) -> None:
    """Only one for transport may well be bought anew each day."""
    bought = set()
    for entry in entries:
        price = entry.price
        if entry.is_paid and entry.timetabled and price.is_a_pass:
            is_daily = price.said.topic == "transport" or price.said.has("span")
            key = (price.top.value, entry.day if is_daily else None)
            if key in bought:
                entry.role = "extra"
            bought.add(key)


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

    @property
    def _is_in_costs(self) -> bool:
        return self._heading.has("cost", "price", "total") and not self._heading.has("advice")

    def add_day(self, day: WrittenDay, number: int) -> None:
        self._head, self._heading = Line(number=-number - 1, text=""), Said()
        self._here, self._taken = [], {}
        if day.title and day.title.number not in self._stops:
            self.entries += _of_a_title(day.title, number)
        timetabled = set(map(id, day.lines))
        for line in sorted([*day.lines, *day.asides], key=lambda line: line.number):
            self.add(line, number, timetabled=id(line) in timetabled)

    def add(self, line: Line, day: int | None, *, timetabled: bool) -> None:
        found = entries_on(line, day, self._above.text)
        if stops := self._stops.get(line.number):
            self._here, self._taken, self._depth = stops, {}, line.depth
        is_a_bold_price = bool(found) and line.heading == BOLD_HEADING
        if (line.heading or opening_of(line).heads_an_aside) and not is_a_bold_price:
            self._head, self._heading = line, said_by(line.text[:_LABEL_LENGTH])
        is_advice = bool(found) and self._is_advice(line, timetabled=timetabled)
        for entry in found:
            entry.timetabled = timetabled
            self._inherit(entry)
            self._settle(entry, found, is_advice=is_advice)
        self.entries += found
        if any(each.role == "total" for each in found):
            self._take_the_breakdown_out(len(self.entries) - len(found))
        self._above = line

    def _settle(self, entry: Entry, found: Sequence[Entry], *, is_advice: bool) -> None:
        """Its role, now that the lines around it are known. `found` holds all on its line."""
        is_first, is_summed = entry is found[0], found[-1].role == "total"
        beside_a_stop = entry.timetabled and entry.line.number in self._stops
        if is_first and _is_a_lines_total(entry, beside_a_stop):
            entry.role, entry.price = "item", replace(entry.price, heads=0)
        if is_advice and not beside_a_stop:
            _set_aside(entry)
        if entry.timetabled:
            self._in_the_timetable(entry, found, beside_a_stop=beside_a_stop)
        elif is_first:
            self._list(entry)
        if is_first and not is_summed and _is_the_cost_of_it_all(entry):
            entry.role, entry.doubtful = "total", bool(entry.price.said.strange)

    def _in_the_timetable(
        self, entry: Entry, found: Sequence[Entry], *, beside_a_stop: bool
    ) -> None:
        if entry.is_paid or (beside_a_stop and entry.role == "extra"):
            self._give_to_a_stop(entry)
            if entry.is_paid and not entry.stop and found[-1].role != "total":
                self._after_the_stops_own(entry, is_first=entry is found[0])

    def _inherit(self, entry: Entry) -> None:
        """From its heading, such as "Rough costs per person"."""
        price, heading, entry.section = entry.price, self._heading, self._head.number
        entry.in_costs = self._is_in_costs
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

    def _is_advice(self, line: Line, *, timetabled: bool) -> bool:
        for each in (line,) if timetabled else (line, self._head):
            opening = opening_of(each)
            label = said_by(re.split(r"[:\d]", each.text[:40])[0])
            if each is line and label.topic and self._is_in_costs:
                return label.has("optional")
            if opening.is_stand_by or (label.has("unpaid") and not opening.is_slot):
                return True
            if opening.is_aside and not (
                label.has("cost", "total") or (label.topic and each is line)
            ):
                return not (each is self._head and isinstance(line, Row))
        return False

    def _give_to_a_stop(self, entry: Entry) -> None:
        price, entry.under_a_stop = entry.price, bool(self._here)
        priced = (s for s in self._here if s.price and s not in self._taken and s.is_stop)
        stop = next((s for s in priced if s.price and entry.may_be(s.price.value)), None)
        if stop and (entry.topic != "transport" or stop.line == entry.line.number):
            self._taken[stop] = price.top.value
            entry.stop, entry.topic = stop, _topic_of(stop) or entry.topic
            entry.role = "item" if entry.role == "extra" else entry.role

    def _after_the_stops_own(self, entry: Entry, *, is_first: bool) -> None:
        if not self._taken or len(self._taken) < len(self._here):
            return
        said, line = entry.price.said, entry.line
        is_theirs = entry.topic in (None, *map(_topic_of, self._here))
        describes = line.depth > self._depth or line.number == self._here[0].line
        describes |= said.has("price")
        if "+" in entry.price.lead or Said(said.phrases[:2]).has("also") or not describes:
            return
        if is_theirs and is_first and entry.price.top.value in self._taken.values():
            entry.role = "unpaid"  # The same price, given again.
        elif is_theirs and (said.has("price") or not is_first):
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


def _of_a_title(title: Line, day: int) -> list[Entry]:
    """A price on a day's heading is the day's total, unless it is part of a phrase."""
    found = [
        each for each in entries_on(title, day)[:1] if each.price.low and each.role != "unpaid"
    ]
    for entry in found:
        is_set_off = entry.price.lead.rstrip(" ~")[-1:] in "(:-·|," or entry.price.said.has("rough")
        entry.doubtful = not (is_set_off or entry.role == "total") or entry.price.top.per_day
        entry.role, entry.timetabled = "total", True
    return found


def _set_aside(entry: Entry) -> None:
    if entry.is_paid or entry.doubtful:
        entry.role = "extra" if entry.timetabled or entry.topic in AWAY else "unpaid"


def _is_a_lines_total(entry: Entry, beside_a_stop: bool) -> bool:
    """As in "Tickets, €96 in total", or a table's column of them."""
    if entry.role != "total":
        return False
    label = said_by(entry.price.lead)
    is_labelled = label.has("total", "comes_to", "cost", "span") or bool(entry.parts)
    if label.names_nothing and (is_labelled or not beside_a_stop):
        return False
    return beside_a_stop or (not is_labelled and len(label.phrases) < 6)


def _is_the_cost_of_it_all(entry: Entry) -> bool:
    """Such as "It costs €660" or "€68 for the day", where that is no stop's price."""
    said, line = entry.price.said, entry.line
    stands_apart = not (
        entry.stop or line.depth or opening_of(line).is_slot or isinstance(line, Row)
    )
    is_of_all = said.has("cost") or (
        entry.timetabled and said.has("span") and not said.has("price")
    )
    is_plain = not (said.topic or said.has("discount") or entry.price.top.per_day)
    is_plain = is_plain and said.strange < 2
    return entry.role == "item" and is_of_all and is_plain and stands_apart


def _may_be_a_category(entry: Entry) -> bool:
    said = entry.price.said
    is_a_stop = (
        entry.stop
        and entry.stop.line == entry.line.number
        and (entry.stop.place or entry.stop.meal)
    )
    is_listed = (
        (entry.timetabled or not entry.in_costs)
        and entry.role != "total"
        and not opening_of(entry.line).is_slot
    )
    return is_listed and len(said.phrases) <= 2 * _LABEL_WORDS and not is_a_stop


def _topic_of(stop: Activity) -> str | None:
    if stop.meal or stop.snack or (stop.place and stop.place.kind == "eatery"):
        return "food"
    return "tickets" if stop.place and stop.place.price.amount else None

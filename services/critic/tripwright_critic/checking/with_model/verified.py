"""One day of a model's reply, as activities. Any part of it that is not in the text fails it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tripwright.contracts.note import Note
from tripwright.render.notes import note
from tripwright.text.clocks import clock_span
from tripwright_critic.checking.activity import WHOLE_DAY, Activity, StatedWay
from tripwright_critic.checking.naming.name import Name
from tripwright_critic.checking.reader import ways
from tripwright_critic.checking.reader.doings import named_activity
from tripwright_critic.checking.reader.heads import Head
from tripwright_critic.checking.reader.slots import Slot, period_of
from tripwright_critic.checking.reader.timeline import Timeline
from tripwright_critic.checking.reader.tokens import Token, lead_of
from tripwright_critic.checking.with_model.places import is_borne_out, name_in, place_called
from tripwright_critic.checking.with_model.quotes import Quote, Quotes, Unverified
from tripwright_critic.checking.with_model.reply import AskedDay, Thing


@dataclass(frozen=True)
class Aside:
    """A place that the model does not take for a stop of this day."""

    role: str
    activity: Activity


class VerifiedDay:
    def __init__(self, day: AskedDay, things: Sequence[Thing]) -> None:
        self.activities: list[Activity] = []
        self.asides: list[Aside] = []
        self.notes: list[Note] = []
        self.faults: list[dict[str, object]] = []
        self._day, self._quotes = day, Quotes(day, things)
        self._slots: dict[object, Slot] = {}
        self._time, self._way = Timeline(), StatedWay()
        for thing in sorted(things, key=lambda thing: thing.line):
            try:
                self._take(thing)
            except Unverified as failure:
                self.faults.append(failure.fault)
        for slot in self._slots.values():
            slot.settle()

    def _take(self, thing: Thing) -> None:
        if thing.role == "travel":
            self._travel(thing)
        elif thing.role == "stop" and thing.day == self._day.number:
            self._stop(thing)
        elif thing.name:
            name = name_in(self._quotes.name(thing), self._day.finder)
            self.asides.append(Aside(thing.role, self._activity(thing, name)))

    def _travel(self, thing: Thing) -> None:
        way = self._stated_way(thing)
        price = self._token(thing, "price", "price")
        length = self._token(thing, "length", "length")
        way.price = price.price if price else way.price
        way.minutes = length.minutes if length else way.minutes
        way.leaves = self._slot(thing).start
        self._way = ways.merged(self._way, way)

    def _stop(self, thing: Thing) -> None:
        name = self._name(thing) if thing.name else None
        activity = self._activity(thing, name)
        # The city of a day trip is no stop in it.
        if not activity.name or (name and name.city and not name.found):
            return
        length = self._token(thing, "length", "length")
        price = self._token(thing, "price", "price")
        activity.length = length.minutes if length else None
        activity.price = price.price if price else None
        activity.way, self._way = ways.merged(self._way, self._stated_way(thing)), StatedWay()
        slot = self._slot(thing)
        self._end(thing, activity, slot)
        slot.activities.append(activity)
        self.activities.append(activity)

    def _activity(self, thing: Thing, name: Name | None) -> Activity:
        token = Token(0, 0, frozenset(["name"]), name=name)
        looks = thing.outside and token.place is not None and token.place.kind == "sight"
        head = Head(token, thing.eaten, outside=looks)
        return named_activity(head, self._day.lines[thing.line], None)

    def _name(self, thing: Thing) -> Name | None:
        quote = self._quotes.name(thing)
        if thing.eaten and all(each.is_(thing.meal) for each in quote.tokens):
            return None
        name = name_in(quote, self._day.finder)
        if name.found or name.elsewhere or name.city or not thing.usual_name:
            return name
        if (place := place_called(thing.usual_name, self._day.finder)) is None:
            return name
        sure = is_borne_out(name.words, place)
        code = "by_model.usual_name" if sure else "by_model.guess"
        self.notes.append(note(code, words=name.words, name=place.name))
        return replace(name, found=place) if sure else name

    def _token(self, thing: Thing, field: str, sort: str) -> Token | None:
        quote = self._quotes.figure(thing, field, sort)
        return quote.first(sort) if quote else None

    def _stated_way(self, thing: Thing) -> StatedWay:
        quote = self._quotes.figure(thing, "way")
        tokens = quote.tokens if quote else ()
        return StatedWay(
            modes=ways.modes_in(tokens),
            minutes=next((each.minutes for each in tokens if each.minutes), None),
            price=next((each.price for each in tokens if each.price), None),
        )

    def _slot(self, thing: Thing) -> Slot:
        """Those that quote the same words share one."""
        quote = self._quotes.figure(thing, "time", "time", "period")
        key = (id(quote.line), quote.start, thing.role) if quote else object()
        if key not in self._slots:
            self._slots[key] = self._new_slot(thing, quote) if quote else Slot()
        return self._slots[key]

    def _end(self, thing: Thing, activity: Activity, slot: Slot) -> None:
        until, clock = self._token(thing, "until", "time"), self._time.clock
        times = until.times if until else None
        span = clock_span(times.last or times.first, None, earliest=clock + 1) if times else None
        if span and span[0] > clock and slot.start is None:
            activity.said_end = span[0]
        elif span and span[0] > clock:
            slot.end = slot.end or span[0]

    def _new_slot(self, thing: Thing, quote: Quote) -> Slot:
        word, clock = quote.first("period"), quote.first("time")
        period = (word and period_of(word, lead_of(word, quote.tokens))) or WHOLE_DAY
        self._time.enter(Slot(period=period, labelled=True))
        if clock is None:
            self._time.clock = max(self._time.clock, period.earliest)
            return self._time.slot
        if (slot := self._time.timed(clock, quote.tokens, Head(clock, thing.eaten))) is None:
            raise Unverified(thing, "time", "These words give no time. Leave the field empty.")
        slot.labelled = word is not None and not thing.eaten
        return slot

"""Reads a day's lines, in order, into what is done and when."""

from collections.abc import Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright.text.clocks import PARTS_OF_DAY, clock_span
from tripwright_critic.checking.activity import WHOLE_DAY, Activity, ReadDay, StatedWay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.prices import states_a_total
from tripwright_critic.checking.reader import ways
from tripwright_critic.checking.reader.cells import row_tokens
from tripwright_critic.checking.reader.openings import leading_period, leading_time, opening_of
from tripwright_critic.checking.reader.roles import Stance, mark_roles
from tripwright_critic.checking.reader.scopes import mark_scopes
from tripwright_critic.checking.reader.slots import (
    LONGEST_JOURNEY,
    QUEUE_MINUTES,
    ROUGHLY_MINUTES,
    Slot,
    period_of,
)
from tripwright_critic.checking.reader.steps import Head, Step, lead_of, steps_of
from tripwright_critic.checking.reader.tokens import Sentence, Token, sentences, tokens_of

# A stop may be written to start this long before the one above it, and still be in that half-day.
OVERLAP_MINUTES = 150
_LABEL_LENGTH = 80


class DayReader:
    def __init__(self, guide: Guide, finder: NameFinder) -> None:
        self._finder, self._zone = finder, ZoneInfo(guide.city.timezone)
        self.day = ReadDay(guide=guide)
        self.doubts: list[tuple[Token, Line]] = []
        self.slots = [Slot()]
        self._slot = self._period = self.slots[0]
        self._clock = 0
        self._way = StatedWay()
        self._line = self._entry = Line(number=0, text="", depth=99)
        """The line in hand, and the last one that named a stop or gave a time."""
        self._itemised = False
        """That one was an entry of a timetable, so the lines that follow it describe it."""
        self._awaits = False
        """A time or a label has been given, and no stop for it yet."""
        self._blank: Activity | None = None
        """What stands for that stop meanwhile."""
        self._aside: Line | None = None

    def read(self, line: Line) -> None:
        self._line = line
        if isinstance(line, Row):
            self._row(line)
        elif not (states_a_total(line.text) and not opening_of(line).is_slot):
            tokens = tokens_of(line.text, self._finder.names_in(line))
            if not self._is_advice(line, tokens):
                self._sentences(tokens)

    def _row(self, row: Row) -> None:
        if states_a_total(f"{row.text} {row.price}") and not (row.time or row.start):
            return
        way = tokens_of(row.way)
        self._add_way(way, next((each.minutes for each in way if each.minutes), None))
        self._sentences(row_tokens(row, self._finder, self._zone))
        remark = Line(number=row.number, text=row.remark, depth=row.depth + 1)
        for sentence in sentences(tokens_of(remark.text, self._finder.names_in(remark))):
            mark_scopes(sentence)
            self._describe(sentence)

    def _is_advice(self, line: Line, tokens: Sequence[Token]) -> bool:
        """A line with a label such as "Tip", or one under it."""
        opening = opening_of(line)
        if opening.is_aside:
            self._aside = line
        elif not (self._aside and line.depth > self._aside.depth and not opening.is_slot):
            self._aside = None
            return False
        if self._aside and opening_of(self._aside).is_stand_by:
            self.day.stand_bys += filter(None, (each.place for each in tokens))
        elif tokens and tokens[0].word in ("cost", "costs", "price", "prices", "estimated"):
            self._describe(list(tokens))
        return True

    def _sentences(self, tokens: Sequence[Token]) -> None:
        for at, sentence in enumerate(sentences(tokens)):
            mark_scopes(sentence)
            stance = self._stance(sentence, opens=not at)
            mark_roles(sentence, stance)
            self.day.stand_bys += (e.place for e in sentence if e.place and e.role == "stand_by")
            self.doubts += ((each, self._line) for each in sentence if each.role == "doubt")
            self._sentence(sentence, stance, opens=not at)

    def _stance(self, sentence: Sentence, *, opens: bool) -> Stance:
        line = self._line
        under = line.depth > self._entry.depth or line is self._entry
        if opens and (leading_time(sentence) or isinstance(line, Row)):
            return "entry"
        if leading_period(sentence) and (opens or not self._itemised):
            return "entry"
        if self._awaits:
            return "entry"
        if opens and self._is_an_entry(sentence) and not (under and self._itemised):
            return "entry"
        moves_on = sentence[0].is_("then", "after") or _gives_a_time_to_go(sentence)
        return "remark" if self._itemised and not moves_on else "prose"

    def _is_an_entry(self, sentence: Sentence) -> bool:
        """A heading, an item of a list, or a line that opens with a name and is no sentence."""
        if self._line.heading or self._line.item:
            return True
        words = [each for each in sentence if not each.is_("slight")]
        if words and words[0].is_("lunch", "dinner"):
            return not self._itemised or any(each.is_("at") for each in words[:3])
        told = any(each.is_("tells") for each in words[1:3]) or sentence[-1].is_("end")
        named = bool(words) and words[0].is_("name")
        follows = not words[1:] or words[1].is_("colon", "opening", "time", "price")
        return named and (follows or not (told or self._itemised))

    def _sentence(self, sentence: Sentence, stance: Stance, *, opens: bool) -> None:
        steps = steps_of(sentence)
        if stance == "remark" and not any(step.heads for step in steps):
            self._describe(sentence)
            return
        if not any(step.heads for step in steps) and self._travels(sentence, steps):
            return
        timed = opens and leading_time(sentence) is not None
        label = leading_period(sentence) if stance == "entry" else None
        if timed and self._times_the_stop_above(steps):
            return
        if label:
            self._begin_period(label, sentence, labelled=True)
        for step in steps:
            if stance != "remark":
                self._set_the_scene(step, label, timed=timed)
            for head in step.heads:
                self._add(head, step, stance)
            self._close(step, stance)
        found = any(step.heads for step in steps)
        if opens and stance == "entry" and (found or timed):
            self._entry = self._line
            self._itemised = timed or not label or any(step.starts for step in steps)
        elif found and stance != "remark" and self._line is not self._entry:
            self._entry, self._itemised = self._line, self._itemised and stance == "entry"
        if not (
            timed or label or self._awaits or self._slot.labelled or opens and stance == "entry"
        ):
            self._leave_the_slot()

    def _leave_the_slot(self) -> None:
        """What prose says of the time holds to the end of its sentence."""
        if self._slot is not self._period or not self._period.labelled:
            self._period = self._period if self._period.labelled else self._new(Slot())
            self._slot = self._period

    def _new(self, slot: Slot) -> Slot:
        self.slots.append(slot)
        return slot

    def _begin_period(self, token: Token, tokens: Sequence[Token], *, labelled: bool) -> None:
        period = period_of(token, tokens[: tokens.index(token)][-2:])
        if period and period.latest > self._clock:
            self._slot = self._period = self._new(Slot(period=period, labelled=labelled))
            self._clock = max(self._clock, period.earliest)
            self._blank = None
        self._awaits |= labelled

    def _set_the_scene(self, step: Step, label: Token | None, *, timed: bool) -> None:
        """Takes up a part of the day, and a time that comes before any of the step's stops."""
        for token in step.tokens:
            is_a_meal = token.is_("lunch", "dinner", "snack")
            is_said = token.is_("period") and token.scope == "main" and token is not label
            after = is_said and any(each.is_("after") for each in lead_of(token, step.tokens, 2))
            if is_said and not (timed or label and not after) and (after or not is_a_meal):
                if _is_when(token, step.tokens):
                    self._begin_period(token, step.tokens, labelled=False)
                    break
        if step.spare_times:
            head = next(iter(step.heads), None)
            slot = self._timed(step.spare_times[0], step, head)
            if slot:
                slot.labelled = label is not None and not label.is_("lunch", "dinner")
                self._slot = slot
                self._period = slot if slot.labelled else self._period
                self._awaits, self._blank = not step.heads, None

    def _timed(self, token: Token, step: Step, head: Head | None) -> Slot | None:
        times = token.times
        assert times is not None
        period = PARTS_OF_DAY[head.meal] if head and head.meal else self._period.period
        earliest = max(self._clock - OVERLAP_MINUTES, period.earliest - 60, WHOLE_DAY.earliest)
        if (span := clock_span(times.first, times.last, earliest=earliest)) is None:
            self._leave_unread()
            return None
        self._clock = span[0]
        slot = self._new(Slot(start=span[0], end=span[1]))
        lead = lead_of(token, step.tokens, 3)
        following = step.tokens[step.tokens.index(token) + 1 :][:1]
        if any(each.is_("rough") for each in lead) or token.word == "ish":
            slot.sooner = slot.later = ROUGHLY_MINUTES
        if span[1] is None and any(e.is_("arrives") or e.word == "by" for e in step.tokens[:12]):
            slot.later = QUEUE_MINUTES
        if head and head.sets_off and span[1] is None:
            slot.later = LONGEST_JOURNEY
        opens_it = any(e.is_("after") for e in lead[:1]) or any(e.is_("onwards") for e in following)
        if span[1] is None and (opens_it or (lead[:1] and lead[0].is_("from") and not head)):
            slot.start, slot.period = None, replace(WHOLE_DAY, earliest=span[0], usual=span[0])
        return slot

    def _times_the_stop_above(self, steps: Sequence[Step]) -> bool:
        """A time on a line of its own, under the name that it is for."""
        tokens, last = steps[0].tokens, next(reversed(self.day.activities), None)
        words = [each for each in tokens if each.name or (each.word.isalpha() and not each.sorts)]
        is_bare = len(steps) == 1 and len(words) <= 1 and not any(each.name for each in words)
        is_bare = is_bare and not steps[0].heads and not any(e.is_("rest", "snack") for e in tokens)
        if not (is_bare and last and last.line == self._entry.number and self._itemised):
            return False
        home = next(slot for slot in reversed(self.slots) if last in slot.activities)
        if home.start is not None and not home.labelled or not steps[0].starts:
            return False
        if slot := self._timed(steps[0].starts[0], steps[0], Head(tokens[0], last.meal)):
            home.activities.remove(last)
            slot.activities.append(last)
            self._describe(list(tokens))
        return True

    def _add(self, head: Head, step: Step, stance: Stance) -> None:
        activity = _activity(head, self._line.number, self.day.activities)
        if stance == "remark":
            if not head.token.name:
                return
            activity.in_passing = not activity.meal
        if head.time and stance != "remark":
            self._slot = self._timed(head.time, step, head) or self._slot
        elif (
            not head.listed
            and self._slot.end
            and not self._slot.labelled
            and self._is_past_its_slot(step, head)
        ):
            self._slot = self._period
        activity.way, self._way = ways.merged(self._way, head.way), StatedWay()
        if head.sets_off and self._slot.start is not None and not self._slot.activities:
            activity.way.leaves = self._slot.start
        if not self._fills_the_blank(activity, head):
            self.day.activities.append(activity)
            self._slot.activities.append(activity)
        self._awaits = head.token.name is None and stance == "entry"
        self._blank = activity if head.token.name is None else None
        if (
            activity.meal
            and self._slot.start is None
            and self._period.period.latest <= PARTS_OF_DAY[activity.meal].latest
        ):
            # What is listed after a meal is after it, and not in the morning any more.
            self._slot = self._period = self._new(Slot(labelled=self._period.labelled))

    def _is_past_its_slot(self, step: Step, head: Head) -> bool:
        """A range that was given to one stop is not the next one's too."""
        taken = self._slot.activities
        return (
            bool(taken)
            and self._blank is None
            and not (
                self._line.depth > self._entry.depth
                or leading_time(step.tokens)
                or self._slot is self._period
                or self._ranges_over_all
            )
        )

    _ranges_over_all = False

    def _fills_the_blank(self, activity: Activity, head: Head) -> bool:
        """A name on the line under "12:30 Lunch" or "9:00 Old town" is where that is."""
        blank = self._blank
        if blank is None or head.time or (blank.meal and not _may_be_eaten_at(activity)):
            return False
        if blank.meal and activity.meal not in (None, blank.meal):
            return False
        activity.meal, activity.price = activity.meal or blank.meal, activity.price or blank.price
        activity.way, activity.point = (
            ways.merged(blank.way, activity.way),
            activity.point or blank.point,
        )
        for holder in (self.day.activities, *(slot.activities for slot in self.slots[-3:])):
            if blank in holder:
                holder[holder.index(blank)] = activity
        return True

    def _close(self, step: Step, stance: Stance) -> None:
        """Gives a time or a price that names nowhere something to stand for."""
        last = next(reversed(self.day.activities), None)
        own = bool(step.spare_times) and not self._slot.activities and not self._slot.labelled
        priced = stance == "entry" and any(each.value for each in step.spare_prices)
        if (
            not step.heads
            and stance != "remark"
            and (own or (priced and not self._blank and not self._line.depth > self._entry.depth))
        ):
            last = self._blank = _unnamed(step, self._line, is_entry=stance == "entry")
            last.way, self._way = self._way, StatedWay()
            self.day.activities.append(last)
            self._slot.activities.append(last)
        elif not step.heads:
            self._describe(list(step.tokens))
        if step.ends and step.ends[0].times and last:
            self._end(last, step.ends[0])

    def _end(self, last: Activity, token: Token) -> None:
        assert token.times is not None
        span = clock_span(token.times.first, None, earliest=self._clock + 1)
        if (
            span
            and self._slot.start is not None
            and self._slot.end is None
            and span[0] > self._clock
        ):
            self._slot.end, self._slot.labelled = span[0], self._awaits
            self._period = self._slot if self._awaits else self._period
        elif span and last.said_end is None and span[0] > self._clock and self._slot.end is None:
            last.said_end = span[0]

    def _travels(self, sentence: Sentence, steps: Sequence[Step]) -> bool:
        """Takes a sentence that is only of the way to the next stop."""
        timed = [each for step in steps for each in step.starts]
        leads_off = ways.sets_off(sentence[:8]) and not any(e.is_("lodging") for e in sentence)
        if not (ways.is_only_travel(sentence) or (timed and leads_off)):
            return False
        minutes = next((each.minutes for each in sentence if each.minutes), None)
        looks_back = any(each.word in ("there", "from") for each in sentence)
        if not ways.is_only_travel(sentence) or (
            looks_back and self._line.depth > self._entry.depth
        ):
            self._way.price = self._way.price or next((e.price for e in sentence if e.price), None)
        else:
            self._add_way(sentence, minutes)
        if timed and timed[0].times:
            span = clock_span(timed[0].times.first, None, earliest=self._clock)
            self._way.leaves = self._way.leaves or (span[0] if span else None)
            self._entry, self._itemised, self._blank = self._line, True, None
            self._awaits = False
        return True

    def _add_way(self, tokens: Sequence[Token], minutes: int | None) -> None:
        price = next((each.price for each in tokens if each.price), None)
        said = StatedWay(modes=ways.modes_in(tokens), minutes=minutes, price=price)
        self._way = ways.merged(self._way, said)

    def _describe(self, sentence: Sentence) -> None:
        """Takes a price, a length or a way on from words about the stop above."""
        last = next(reversed(self.day.activities), None)
        if ways.is_only_travel(sentence) or ways.sets_off(sentence[:8]):
            if ways.is_only_travel(sentence) and not any(
                e.word in ("there", "from") for e in sentence
            ):
                self._add_way(sentence, next((e.minutes for e in sentence if e.minutes), None))
            else:
                self._way.price = self._way.price or next(
                    (e.price for e in sentence if e.price), None
                )
        elif last:
            said = [each for each in sentence if each.scope != "maybe"]
            last.price = last.price or next((each.price for each in said if each.price), None)
            if last.place and any(
                e.is_("outside") and " " in e.word and e.scope != "refused" for e in said[:6]
            ):
                last.outside = True

    def _leave_unread(self) -> None:
        words = self._line.text[:_LABEL_LENGTH]
        self.day.unchecked.append(note("unchecked.line", words=words, line=self._line.number))


def _gives_a_time_to_go(sentence: Sentence) -> bool:
    said = [each for each in sentence if each.scope in ("main", "bracket")]
    timed = any(each.is_("time") for each in said) and not any(each.is_("fact") for each in said)
    return timed and any(each.is_("name") for each in said)


def _is_when(period: Token, tokens: Sequence[Token]) -> bool:
    """Not as in "late-afternoon views" or "a morning coffee"."""
    at = tokens.index(period)
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    is_a_noun = following is None or bool(following.sorts - {"sees", "snack", "rest"})
    leads = any(
        each.word in ("in", "the", "this", "at", "after") for each in tokens[max(0, at - 2) : at]
    )
    return is_a_noun or at == 0 or (leads and not (following and following.is_("sees")))


def _may_be_eaten_at(activity: Activity) -> bool:
    place = activity.place
    return place is None or place.kind == "eatery" or "market" in place.categories


def _activity(head: Head, line: int, earlier: Sequence[Activity]) -> Activity:
    name = head.token.name
    activity = Activity(name="", line=line, meal=head.meal, price=head.price, length=head.length)
    if name is None:
        near = head.near.name.found if head.near and head.near.name else None
        activity.name = (head.meal or "").capitalize() + (f" near {near.name}" if near else "")
        activity.point = near or (earlier[-1].point if head.near and earlier else None)
        return activity
    activity.name, activity.written = (name.found.name if name.found else name.words), name.words
    activity.place, activity.point, activity.outside = head.token.place, name.found, head.outside
    activity.unknown, activity.elsewhere = name.found is None, name.elsewhere
    return activity


def _unnamed(step: Step, line: Line, *, is_entry: bool) -> Activity:
    """A time or a price with no place: a rest, or something that the guide cannot know."""
    words = [
        each
        for each in step.tokens
        if each.scope == "main" and each.end and not (each.times or each.price or each.minutes)
    ]
    words = [each for each in words if each.name or each.word[:1].isalnum()]
    label = line.text[words[0].start : words[-1].end] if words else ""
    price = next(iter(step.spare_prices), None)
    paid = bool(price and price.value) and not any(each.is_("lodging") for each in words)
    snack = any(each.is_("snack") for each in words)
    plain = snack or not words or any(each.is_("rest", "travels", *ways.MODES) for each in words)
    unknown = (paid and not snack) or (is_entry and not plain)
    return Activity(
        name=label or "Free time",
        written=label,
        line=line.number,
        unknown=unknown,
        snack=paid and snack,
        price=price if paid or unknown else None,
        length=next((each.minutes for each in step.tokens if each.minutes), None),
    )

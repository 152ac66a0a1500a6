"""Reads a day's lines, in order, into what is done and when."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.checking.activity import Activity, ReadDay, StatedWay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.prices import states_a_total
from tripwright_critic.checking.reader import ways
from tripwright_critic.checking.reader.cells import row_tokens
from tripwright_critic.checking.reader.doings import (
    is_a_rest,
    may_be_eaten_at,
    named_activity,
    unnamed_activity,
)
from tripwright_critic.checking.reader.layout import Layout
from tripwright_critic.checking.reader.openings import leading_period, leading_time, opening_of
from tripwright_critic.checking.reader.roles import mark_roles
from tripwright_critic.checking.reader.scopes import label_of, mark_scopes
from tripwright_critic.checking.reader.slots import Slot
from tripwright_critic.checking.reader.steps import Head, Step, steps_of
from tripwright_critic.checking.reader.timeline import Timeline
from tripwright_critic.checking.reader.tokens import Sentence, Token, sentences, tokens_of


class DayReader:
    def __init__(self, guide: Guide, finder: NameFinder) -> None:
        self._finder, self._zone = finder, ZoneInfo(guide.city.timezone)
        self.day, self.time = ReadDay(guide=guide), Timeline()
        self.doubts: list[tuple[Token, Line]] = []
        self._layout, self._way = Layout(), StatedWay()
        self._line = Line(number=0, text="")
        self._advice: Line | None = None
        self._blank: Activity | None = None
        """Such as "12:30 Lunch", whose place the next line may give."""

    @property
    def _last(self) -> Activity | None:
        return self.day.activities[-1] if self.day.activities else None

    def read(self, line: Line) -> None:
        self._line = line
        price = line.price if isinstance(line, Row) else ""
        if states_a_total(f"{line.text} {price}") and not opening_of(line).is_slot:
            return
        if isinstance(line, Row):
            self._add_way(tokens_of(line.way))
            tokens = row_tokens(line, self._finder, self._zone)
        else:
            tokens = tokens_of(line.text, self._finder.names_in(line))
        if self._is_advice(tokens):
            return
        for at, sentence in enumerate(sentences(tokens)):
            self._sentence(sentence, opens=not at)
        self._layout.is_listing = self._layout.entry is line and len(tokens) <= 3
        if isinstance(line, Row):
            for sentence in sentences(tokens_of(line.remark)):
                mark_scopes(sentence)
                self._describe(sentence)

    def _is_advice(self, tokens: list[Token]) -> bool:
        """A line with a label such as "Tip", or one under it."""
        line, opening = self._line, opening_of(self._line)
        if opening.is_aside:
            self._advice = line
        elif opening.is_slot or not (self._advice and line.depth > self._advice.depth):
            self._advice = None
        if self._advice and opening_of(self._advice).is_stand_by:
            self.day.stand_bys += filter(None, (each.place for each in tokens))
        elif self._advice and self._layout.described and _gives_a_cost(tokens):
            self._describe(tokens)
        return self._advice is not None

    def _sentence(self, sentence: Sentence, *, opens: bool) -> None:
        mark_scopes(sentence)
        stance = self._layout.stance(sentence, self._line, opens=opens)
        mark_roles(sentence, stance)
        self.day.stand_bys += (e.place for e in sentence if e.place and e.role == "stand_by")
        self.doubts += ((each, self._line) for each in sentence if each.role == "doubt")
        steps = steps_of(sentence)
        if stance in ("remark", "part"):
            self._remark(sentence, steps)
        elif any(step.heads for step in steps) or not self._only_adds_to_a_stop(sentence, steps):
            self._tell(sentence, steps, is_entry=stance == "entry", opens=opens)

    def _remark(self, sentence: Sentence, steps: Sequence[Step]) -> None:
        """A description may send its reader on to somewhere else, or say where to eat."""
        heads = [head for step in steps for head in step.heads if head.token.name]
        for head in heads:
            self._add(head, self.time.slot, in_passing=True)
        if not heads:
            self._describe(sentence)

    def _tell(self, sentence: Sentence, steps: list[Step], *, is_entry: bool, opens: bool) -> None:
        layout, before = self._layout, len(self.day.activities)
        timed = opens and leading_time(sentence) is not None
        label = leading_period(sentence) if is_entry else None
        is_slot = timed or label is not None
        if label:
            self.time.begin_period(label, sentence, labelled=True)
        if is_slot:
            self._blank = None
        # "Afterwards, the park" under "9:00-12:00 Louvre" must not shorten the Louvre.
        passing = layout.described and not (is_entry or layout.awaited) and bool(self.time.slot.end)
        if is_entry and not is_slot and layout.described and not self._in_a_range():
            self.time.leave_the_time()
        for step in steps:
            self._step(step, label, timed=timed, is_entry=is_entry, passing=passing)
        named = any(head.token.name for step in steps for head in step.heads)
        if is_slot or (is_entry and opens and (named or len(self.day.activities) > before)):
            layout.entry = self._line
            layout.described = not label or any(step.starts for step in steps)
        if is_slot or named or self._blank:
            layout.awaited = not named and (self._blank is not None or label is not None)
        if timed and self._blank and is_a_rest(steps[0]):
            layout.awaited, self._blank = False, None
        if not (is_entry or layout.described or layout.awaited):
            self.time.end_sentence()

    def _in_a_range(self) -> bool:
        """An entry is one of those that a line above gave a time to."""
        return self._layout.awaited or self._line.depth > self.time.slot.depth

    def _step(
        self, step: Step, label: Token | None, *, timed: bool, is_entry: bool, passing: bool
    ) -> None:
        time = self.time
        if (period := step.period(label)) and not timed:
            time.begin_period(period, step.tokens, labelled=False)
        if step.spare_times and (slot := self._timed(step.spare_times[0], step, step.first)):
            slot.labelled = step.spans_all(label)
            time.enter(slot)
            passing = False
        slot = time.slot
        for head in step.heads:
            own = self._timed(head.time, step, head) if head.time else None
            slot = own or (slot if head.listed else time.slot)
            self._add(head, slot, in_passing=passing and not own and slot.start is not None)
        if not step.heads:
            self._without_a_name(step, is_entry=is_entry)
        if step.ends and self._last:
            time.end_at(step.ends[0], self._last, for_all=self._last is self._blank)
        if step.heads and not (timed or time.slot.labelled or passing or is_entry):
            time.leave_the_time()

    def _timed(self, token: Token, step: Step, head: Head | None) -> Slot | None:
        if slot := self.time.timed(token, step.tokens, head):
            slot.depth = self._line.depth
        else:
            words = self._line.text
            self.day.unchecked.append(note("unchecked.line", words=words, line=self._line.number))
        return slot

    def _add(self, head: Head, slot: Slot, *, in_passing: bool) -> None:
        activity = named_activity(head, self._line, self._last)
        activity.in_passing = in_passing
        activity.way, self._way = ways.merged(self._way, head.way), StatedWay()
        if slot.activities and activity.is_part_of(slot.activities[-1]):
            slot.activities[-1].take_in(activity)
        elif not self._fills_the_blank(activity, slot):
            self._append(activity, slot)
        is_a_district = activity.point and not activity.is_stop
        self._blank = activity if is_a_district or not head.token.name else None
        if activity.meal:
            self.time.pass_meal(activity.meal)

    def _append(self, activity: Activity, slot: Slot) -> None:
        self.day.activities.append(activity)
        slot.activities.append(activity)

    def _fills_the_blank(self, activity: Activity, slot: Slot) -> bool:
        """A name under "12:30 Lunch" or "9:00 Old town" is where that is."""
        blank = self._blank
        if blank is None or blank is not self._last:
            return False
        home = self.time.slot_of(blank)
        is_apart = slot is not home and (slot.start is not None or not blank.meal)
        is_apart |= bool(blank.point and not blank.meal and blank.line != activity.line)
        eats = may_be_eaten_at(activity) and activity.meal in (None, blank.meal)
        if is_apart or ((blank.meal or blank.snack) and not eats):
            return False
        activity.meal, activity.price = activity.meal or blank.meal, activity.price or blank.price
        activity.way, activity.in_passing = ways.merged(blank.way, activity.way), False
        activity.point = activity.point or blank.point
        self.day.activities[-1] = home.activities[home.activities.index(blank)] = activity
        return True

    def _without_a_name(self, step: Step, *, is_entry: bool) -> None:
        """A time or a price that names nowhere gets something to stand for it."""
        slot = self.time.slot
        has_a_time = bool(step.spare_times) and not (slot.activities or slot.labelled)
        is_free_standing = is_entry and not (self._blank or self._layout.is_under(self._line))
        is_priced = any(each.value for each in step.spare_prices)
        if has_a_time or (is_priced and (is_free_standing or not slot.activities and is_entry)):
            self._blank = unnamed_activity(step, self._line, is_entry=is_entry)
            self._blank.way, self._way = self._way, StatedWay()
            self._append(self._blank, slot)
        else:
            self._describe(step.tokens)

    def _only_adds_to_a_stop(self, sentence: Sentence, steps: Sequence[Step]) -> bool:
        """Takes a sentence that is only the way to the next stop, or the time of the last."""
        time = next((each for step in steps for each in step.starts), None)
        if ways.is_only_travel(sentence) or (time and ways.leads_off(sentence)):
            self._describe(sentence)
            if time and (span := self.time.minutes(time)):
                self._way.leaves = self._way.leaves or span[0]
                self._layout, self._blank = Layout(self._line, described=True), None
            return True
        last, entry = self._last, self._layout.entry
        if not (time and last and entry and last.line == entry.number and steps[0].is_bare):
            return False
        home = self.time.slot_of(last)
        if (home.start is not None and not home.labelled) or not self._layout.described:
            return False
        if slot := self._timed(time, steps[0], Head(time, last.meal)):
            home.activities.remove(last)
            slot.activities.append(last)
            self.time.enter(slot)
            self._describe(sentence)
        return True

    def _describe(self, tokens: Sequence[Token]) -> None:
        """Takes a price, a length or a way on from words about the stop above."""
        said = [each for each in tokens if each.scope not in ("maybe", "refused")]
        price = next((each.price for each in said if each.price), None)
        if ways.is_only_travel(tokens) and not ways.looks_back(tokens):
            self._add_way(said)
        elif ways.is_only_travel(tokens) or ways.leads_off(tokens):
            self._way.price = self._way.price or price
        elif last := self._last:
            last.price = last.price or price
            last.outside |= any(each.is_("outside") and " " in each.word for each in said[:6])

    def _add_way(self, tokens: Sequence[Token]) -> None:
        self._way = ways.merged(self._way, ways.way_in(tokens))


def _gives_a_cost(tokens: Sequence[Token]) -> bool:
    """ "Cost: €20" is of the stop above, and "Estimated budget: €90 a day" is not."""
    label = label_of(tokens)
    return all(each.is_("costs") or not each.is_("aside") for each in label) and any(
        each.is_("costs") for each in label
    )

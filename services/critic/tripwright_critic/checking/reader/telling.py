"""Turns each sentence of a day into activities, at the times that it gives."""

from collections.abc import Sequence
from itertools import zip_longest

from tripwright.render.notes import note
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.reader import doings, ways
from tripwright_critic.checking.reader.entries import Entries
from tripwright_critic.checking.reader.heads import Head
from tripwright_critic.checking.reader.layout import Layout, Told
from tripwright_critic.checking.reader.slots import Slot
from tripwright_critic.checking.reader.steps import Step, steps_of
from tripwright_critic.checking.reader.timeline import EVENING, Timeline
from tripwright_critic.checking.reader.tokens import Token, has, tokens_of


class Teller:
    def __init__(self, day: ReadDay, layout: Layout) -> None:
        self.time, self._layout, self.day = Timeline(), layout, day
        self.entries = Entries(self.time, day.activities)

    def take(self, told: Told) -> None:
        """Its names have been given their roles."""
        steps = steps_of(told.sentence)
        heads = [head for step in steps for head in step.heads]
        named = [head for head in heads if head.token.name]
        if told.stance in ("remark", "part"):
            self._remark(told, named)
        elif heads or not (self._is_only_the_way(told, steps) or self._times_the_last(told, steps)):
            self._tell(told, steps)
        if len(named) <= 1:
            self.entries.take_way_there(told.sentence)

    def _remark(self, told: Told, heads: Sequence[Head]) -> None:
        """A description may send its reader on to somewhere else, or say where to eat."""
        entries = self.entries
        if told.locates and heads and entries.last:
            if entries.blank or not heads[0].token.is_an_area:
                entries.locate(doings.named_activity(heads[0], told.line))
            self._layout.awaited = entries.blank is not None
            return
        for head in heads:
            self._add(head, told, self.time.slot, in_passing=True)
        if not heads:
            entries.describe(told.sentence)
            if told.opens and not told.is_under and doings.is_a_timed_event(told.sentence):
                self.leave_unread(told.line)

    def _tell(self, told: Told, steps: Sequence[Step]) -> None:
        layout, entries, time = self._layout, self.entries, self.time
        if told.label:
            time.begin_period(told.label, told.sentence, labelled=True)
        if told.is_slot:
            entries.blank = None
        elif told.stance == "entry" and layout.has_left(told.line, time.slot):
            time.leave_the_time()
        count = len(entries.all)
        for step, following in zip_longest(steps, steps[1:]):
            self._step(step, told)
            if following and following.tokens[0].is_("then") and not step.heads:
                # In "wake at 7, then the Louvre" the time is not the Louvre's.
                entries.blank = None
                time.leave_the_time()
        if told.timed and entries.blank and doings.is_a_rest(steps[0]):
            entries.blank = None
        layout.note(told, steps, added=len(entries.all) > count, blank=entries.blank)
        if not (told.stance == "entry" or layout.described or layout.awaited):
            time.end_sentence()

    def _step(self, step: Step, told: Told) -> None:
        time, entries = self.time, self.entries
        # "Afterwards, the park" under "9:00-12:00 Louvre" must not shorten the Louvre.
        passing = told.is_an_afterthought and time.slot.end is not None and not step.spare_times
        if (period := step.period(told.label)) and not told.timed:
            time.begin_period(period, step.tokens, labelled=False)
        if step.spare_times and (slot := self._timed(step.spare_times[0], step, step.first, told)):
            slot.labelled = step.spans_all(told.label)
            time.enter(slot)
        slot = time.slot
        for head in step.heads:
            own = self._timed(head.time, step, head, told) if head.time else None
            slot = own or (slot if head.listed else time.slot)
            self._add(head, told, slot, in_passing=passing and not own and slot.start is not None)
        if not step.heads:
            self._without_a_name(step, told)
        if step.ends and entries.last:
            time.end_at(step.ends[0], entries.last, for_all=entries.last is entries.blank)
        if step.heads and told.stance == "prose" and not (time.slot.labelled or passing):
            time.leave_the_time()

    def _timed(self, token: Token, step: Step, head: Head | None, told: Told) -> Slot | None:
        if slot := self.time.timed(token, step.tokens, head):
            slot.depth = told.line.depth
        else:
            self.leave_unread(told.line)
        return slot

    def leave_unread(self, line: Line) -> None:
        self.time.leave_the_time()
        self.day.unchecked.append(note("unchecked.line", words=line.text, line=line.number))

    def _add(self, head: Head, told: Told, slot: Slot, *, in_passing: bool) -> None:
        activity = doings.named_activity(head, told.line, self.entries.last)
        if self.time.is_lost and told.stance == "prose":
            self.day.doubts += [activity] if activity.written else []
            return
        is_timed = (slot.start is not None or slot.labelled) and not slot.activities
        # After the evening, prose that does not say "then" may have left the day behind.
        is_placed = told.is_under or has(told.sentence, "time", "period", "then")
        is_adrift = told.stance == "prose" and self.time.clock >= EVENING and not is_placed
        is_weak = head.token.role == "likely" or told.is_stray or is_adrift
        activity.unsure = is_weak and not is_timed and not head.token.bold
        activity.in_passing = in_passing or activity.unsure
        activity.unsure |= head.token.hedged
        is_a_district = activity.point is not None and not activity.is_stop
        self.entries.add(activity, slot, is_blank=is_a_district or head.token.name is None)
        if activity.meal:
            self.time.pass_meal(activity.meal)

    def _without_a_name(self, step: Step, told: Told) -> None:
        """A time, a price or an entry that names nowhere gets something to stand for it."""
        slot, is_entry = self.time.slot, told.stance == "entry"
        has_a_time = bool(step.spare_times) and not (slot.activities or slot.labelled)
        is_its_own = is_entry and not (self.entries.blank or told.is_under or told.is_stray)
        is_first = is_entry and told.opens and step.tokens[0].step == 0
        is_listed = is_its_own and is_first and doings.is_something(step, told.line)
        if has_a_time or is_listed or (told.stance == "prose" and doings.is_paid_for_next(step)):
            line, above = told.line, self._layout.above
            if step.is_bare and above and (above.heading or above.depth < line.depth):
                # The time is that of the line above, which named no place.
                step, line = Step(tokens_of(above.text)), above
            activity = doings.unnamed_activity(step, line, is_entry=is_entry)
            self.entries.add(activity, slot, is_blank=True)
        else:
            self.entries.describe(step.tokens)

    def _is_only_the_way(self, told: Told, steps: Sequence[Step]) -> bool:
        """A journey to another city is shown as written. Any other is the next stop's leg."""
        sentence, entries = told.sentence, self.entries
        time = next((each for step in steps for each in step.starts), None)
        if not (ways.is_only_travel(sentence) or (time and ways.leads_off(sentence))):
            return False
        if time and has(sentence, "city"):
            return False
        entries.describe(sentence)
        if time and (span := self.time.minutes(time)):
            entries.way.leaves, entries.blank = entries.way.leaves or span[0], None
            self._layout.note(told, steps, added=False, blank=None)
        return True

    def _times_the_last(self, told: Told, steps: Sequence[Step]) -> bool:
        """A time on a line of its own, under the name that it is for."""
        last, entry, step = self.entries.last, self._layout.entry, steps[0]
        if not (step.starts and step.is_bare and last and entry and last.line == entry.number):
            return False
        home = self.time.slot_of(last)
        if (home.start is not None and not home.labelled) or not self._layout.described:
            return False
        if slot := self._timed(step.starts[0], step, Head(step.starts[0], last.meal), told):
            self.entries.move_last_to(slot)
            self.time.enter(slot)
            self.entries.describe(told.sentence)
        return True

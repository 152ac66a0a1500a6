"""Reads a day's lines, in order, into what is done and when."""

import re
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright.text.names import fold
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.prices import states_a_total
from tripwright_critic.checking.reader import doings, ways
from tripwright_critic.checking.reader.cells import row_tokens
from tripwright_critic.checking.reader.entries import Entries
from tripwright_critic.checking.reader.layout import Layout, Told
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.reader.roles import mark_roles
from tripwright_critic.checking.reader.scopes import mark_scopes
from tripwright_critic.checking.reader.slots import Slot
from tripwright_critic.checking.reader.steps import Head, Step, steps_of
from tripwright_critic.checking.reader.timeline import Timeline
from tripwright_critic.checking.reader.tokens import Token, sentences, tokens_of

# The hour in Japanese, Chinese or Korean.
_FOREIGN_CLOCK = re.compile(r"\d[時点點시](?![間간])")


class DayReader:
    def __init__(self, guide: Guide, finder: NameFinder) -> None:
        self._finder, self._zone = finder, ZoneInfo(guide.city.timezone)
        self.time, self._layout = Timeline(), Layout()
        self._entries = Entries(self.time)
        self._above: Line | None = None
        """The last line, if it was no entry."""
        self.day = ReadDay(guide=guide, activities=self._entries.all)

    def read(self, line: Line) -> None:
        price = line.price if isinstance(line, Row) else ""
        if states_a_total(f"{line.text} {price}") and not _is_timed(line):
            return
        last = self._entries.last
        if last and last.place and fold(line.text) == fold(last.place.summary):
            return  # An export has the guide's own words under a stop.
        if isinstance(line, Row):
            self._entries.add_way(tokens_of(line.way))
            tokens = row_tokens(line, self._finder, self._zone)
        else:
            tokens = tokens_of(line.text, self._finder.names_in(line), line.bold)
        if _FOREIGN_CLOCK.search(line.text):
            self._entries.blank = None
            self._leave_unread(line)
        tokens = self._layout.without_its_number(tokens, is_first=not self.time.clock)
        if advice := self._layout.advice_over(line):
            self._take_advice(advice, line, tokens)
            return
        places = [each.bold for each in tokens if each.place]
        bolds = 2 * sum(places) >= len(places) and any(places) and not line.heading
        for at, sentence in enumerate(sentences(tokens)):
            mark_scopes(sentence)
            self._sentence(self._layout.told(sentence, line, opens=not at), bolds=bolds)
        self._above = None if self._layout.entry is line else line
        self._layout.is_listing = self._layout.entry is line and len(tokens) <= 3
        for sentence in sentences(tokens_of(line.remark)) if isinstance(line, Row) else ():
            mark_scopes(sentence)
            if not ways.is_travel(sentence):
                self._entries.describe(sentence)

    def _take_advice(self, label: Line, line: Line, tokens: Sequence[Token]) -> None:
        opening = opening_of(label)
        self.day.mentions += doings.timed_names(tokens, line)
        if opening.is_stand_by:
            self.day.stand_bys += filter(None, (each.place for each in tokens))
        elif line is not label and not opening.gives_a_cost:
            self._mention(tokens, line)
        elif opening.gives_a_cost and self._layout.described:
            self._entries.describe(tokens)

    def _mention(self, tokens: Sequence[Token], line: Line) -> None:
        self.day.mentions += (doings.named_activity(Head(e), line, None) for e in tokens if e.place)

    def _sentence(self, told: Told, *, bolds: bool) -> None:
        sentence = told.sentence
        mark_roles(sentence, told.stance, bolds=bolds)
        self._mention([e for e in sentence if e.role in ("mention", "stand_by")], told.line)
        doubts = (Head(each) for each in sentence if each.role == "doubt")
        self.day.doubts += (doings.named_activity(each, told.line, None) for each in doubts)
        steps = steps_of(sentence)
        heads = [head for step in steps for head in step.heads]
        if told.stance in ("remark", "part"):
            self._remark(told, [head for head in heads if head.token.name])
        elif heads or not (self._is_only_the_way(told, steps) or self._times_the_last(told, steps)):
            self._tell(told, steps)
        if sum(bool(head.token.name) for head in heads) <= 1:
            self._entries.take_way_there(sentence)

    def _remark(self, told: Told, heads: Sequence[Head]) -> None:
        """A description may send its reader on to somewhere else, or say where to eat."""
        entries = self._entries
        if told.locates and heads and entries.last:
            if entries.blank or not heads[0].token.is_an_area:
                entries.locate(doings.named_activity(heads[0], told.line, None))
            self._layout.awaited = entries.blank is not None
            return
        for head in heads:
            self._add(head, told, self.time.slot, in_passing=True)
        if not heads:
            entries.describe(told.sentence)

    def _tell(self, told: Told, steps: Sequence[Step]) -> None:
        layout, entries, time = self._layout, self._entries, self.time
        if told.label:
            time.begin_period(told.label, told.sentence, labelled=True)
        if told.is_slot:
            entries.blank = None
        elif told.stance == "entry" and layout.has_left(told.line, time.slot):
            time.leave_the_time()
        count = len(entries.all)
        for step in steps:
            self._step(step, told)
        if told.timed and entries.blank and doings.is_a_rest(steps[0]):
            entries.blank = None
        layout.note(told, steps, added=len(entries.all) > count, blank=entries.blank is not None)
        if not (told.stance == "entry" or layout.described or layout.awaited):
            time.end_sentence()

    def _step(self, step: Step, told: Told) -> None:
        time, entries = self.time, self._entries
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
            self._leave_unread(told.line)
        return slot

    def _leave_unread(self, line: Line) -> None:
        self.time.leave_the_time()
        self.day.unchecked.append(note("unchecked.line", words=line.text, line=line.number))

    def _add(self, head: Head, told: Told, slot: Slot, *, in_passing: bool) -> None:
        activity = doings.named_activity(head, told.line, self._entries.last)
        if self.time.is_lost and told.stance == "prose":
            self.day.doubts += [activity] if activity.written else []
            return
        is_timed = (slot.start is not None or slot.labelled) and not slot.activities
        # After the evening, prose that does not say "then" may have left the day behind.
        is_adrift = told.stance == "prose" and self.time.is_over(slot) and not head.token.step
        is_weak = head.token.role == "likely" or told.is_stray or is_adrift
        activity.unsure = is_weak and not is_timed and not head.token.bold
        activity.in_passing = in_passing or activity.unsure
        is_a_district = activity.point is not None and not activity.is_stop
        self._entries.add(activity, slot, is_blank=is_a_district or head.token.name is None)
        if activity.meal:
            self.time.pass_meal(activity.meal)

    def _without_a_name(self, step: Step, told: Told) -> None:
        """A time, a price or an entry that names nowhere gets something to stand for it."""
        slot, is_entry = self.time.slot, told.stance == "entry"
        has_a_time = bool(step.spare_times) and not (slot.activities or slot.labelled)
        is_its_own = is_entry and not (self._entries.blank or told.is_under or told.is_stray)
        is_first = is_entry and told.opens and step.tokens[0].step == 0
        if has_a_time or (is_its_own and is_first and doings.is_something(step, told.line)):
            line, above = told.line, self._above
            if step.is_bare and above and (above.heading or above.depth < line.depth):
                # The time is that of the line above, which named no place.
                step, line = Step(tokens_of(above.text)), above
            activity = doings.unnamed_activity(step, line, is_entry=is_entry)
            self._entries.add(activity, slot, is_blank=True)
        else:
            self._entries.describe(step.tokens)

    def _is_only_the_way(self, told: Told, steps: Sequence[Step]) -> bool:
        """A journey to another city is shown as written. Any other is the next stop's leg."""
        sentence, entries = told.sentence, self._entries
        time = next((each for step in steps for each in step.starts), None)
        if not (ways.is_only_travel(sentence) or (time and ways.leads_off(sentence))):
            return False
        if time and any(each.is_("city") for each in sentence):
            return False
        entries.describe(sentence)
        if time and (span := self.time.minutes(time)):
            entries.way.leaves, entries.blank = entries.way.leaves or span[0], None
            self._layout.note(told, steps, added=False, blank=False)
        return True

    def _times_the_last(self, told: Told, steps: Sequence[Step]) -> bool:
        """A time on a line of its own, under the name that it is for."""
        last, entry, step = self._entries.last, self._layout.entry, steps[0]
        if not (step.starts and step.is_bare and last and entry and last.line == entry.number):
            return False
        home = self.time.slot_of(last)
        if (home.start is not None and not home.labelled) or not self._layout.described:
            return False
        if slot := self._timed(step.starts[0], step, Head(step.starts[0], last.meal), told):
            self._entries.move_last_to(slot)
            self.time.enter(slot)
            self._entries.describe(told.sentence)
        return True


def _is_timed(line: Line) -> bool:
    opening = opening_of(line)
    return opening.is_slot and (opening.has_a_time or isinstance(line, Row))

"""Reads a day's lines in order, and keeps account of the names that are no stops."""

import re
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from tripwright.guide.store.city_guide import Guide
from tripwright.text.names import fold
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.prices import states_a_total
from tripwright_critic.checking.reader import ways
from tripwright_critic.checking.reader.cells import row_tokens
from tripwright_critic.checking.reader.doings import named_activity, timed_names
from tripwright_critic.checking.reader.heads import Head
from tripwright_critic.checking.reader.layout import Layout
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.reader.roles import mark_roles
from tripwright_critic.checking.reader.scopes import mark_scopes
from tripwright_critic.checking.reader.telling import Teller
from tripwright_critic.checking.reader.tokens import Sentence, Token, has, sentences, tokens_of

# The hour in Japanese, Chinese or Korean.
_FOREIGN_CLOCK = re.compile(r"\d[時点點시](?![間간])")


class DayReader:
    def __init__(self, guide: Guide, finder: NameFinder) -> None:
        self._finder, self._zone = finder, ZoneInfo(guide.city.timezone)
        self.day, self._layout = ReadDay(guide=guide), Layout()
        self._teller = Teller(self.day, self._layout)
        self.time, self._entries = self._teller.time, self._teller.entries

    def read(self, line: Line) -> None:
        last = self._entries.last
        if last and last.place and fold(line.text) == fold(last.place.summary):
            return  # An export has the guide's own words under a stop.
        if _FOREIGN_CLOCK.search(line.text):
            self._entries.blank = None
            self._teller.leave_unread(line)
        if isinstance(line, Row):
            self._row(line)
        else:
            self._line(line, tokens_of(line.text, self._finder.names_in(line), line.bold))

    def _row(self, row: Row) -> None:
        if not (row.time or row.start) and states_a_total(f"{row.text} {row.price}"):
            return
        self._entries.add_way(tokens_of(row.way))
        self._line(row, row_tokens(row, self._finder, self._zone))
        remark = Line(number=row.number, text=row.remark)
        for sentence in sentences(tokens_of(remark.text, self._finder.names_in(remark))):
            mark_scopes(sentence)
            mark_roles(sentence, "remark")
            self._mention([each for each in sentence if each.role not in ("aside", "near")], row)
            if not ways.is_travel(sentence):
                self._entries.describe(sentence)

    def _line(self, line: Line, tokens: list[Token]) -> None:
        layout = self._layout
        tokens = layout.without_its_number(tokens, is_first=not self.time.clock)
        if advice := layout.advice_over(line):
            self._take_advice(advice, line, tokens)
            return
        places = [each.bold for each in tokens if each.place]
        bolds = 2 * sum(places) >= len(places) and any(places) and not line.heading
        for at, sentence in enumerate(sentences(tokens)):
            if _only_sums_up(sentence, line):
                self._mention(sentence, line)
                continue
            mark_scopes(sentence)
            told = layout.told(sentence, line, opens=not at)
            mark_roles(sentence, told.stance, bolds=bolds)
            self._mention([e for e in sentence if e.role in ("mention", "stand_by")], line)
            self.day.doubts += (
                named_activity(Head(e), line) for e in sentence if e.role == "doubt"
            )
            self._teller.take(told)
        layout.end_line(line, tokens)

    def _take_advice(self, label: Line, line: Line, tokens: Sequence[Token]) -> None:
        opening = opening_of(label)
        self.day.mentions += timed_names(tokens, line)
        if opening.is_stand_by:
            self.day.stand_bys += filter(None, (each.place for each in tokens))
        elif line is not label and not opening.gives_a_cost:
            self._mention(tokens, line)
        elif opening.gives_a_cost and self._layout.described:
            self._entries.describe(tokens)

    def _mention(self, tokens: Sequence[Token], line: Line) -> None:
        self.day.mentions += (named_activity(Head(e), line) for e in tokens if e.place)


def _only_sums_up(sentence: Sentence, line: Line) -> bool:
    """Such as "Morning total: €52", but not "Morning: Louvre and Orsay, total €48"."""
    is_an_entry = isinstance(line, Row) or has(sentence, "time")
    is_an_entry |= has(sentence, "name") and has(sentence, "period", "go")
    return not is_an_entry and states_a_total(line.text[sentence[0].start : sentence[-1].end])

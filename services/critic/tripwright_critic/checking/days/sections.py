"""Parts a day's lines from the sections of advice among and after them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tripwright.guide.store.known_names import KnownNames
from tripwright.text.names import place_key
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import BOLD_HEADING, Line, Row
from tripwright_critic.checking.naming.elsewhere import cities_of
from tripwright_critic.checking.naming.words import words_of
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.reader.tokens import tokens_of
from tripwright_critic.checking.words import pattern

# A label ranks below any heading.
LABEL = BOLD_HEADING + 1
_LINE_LENGTH = 1000
_UNDECIDED = pattern("<undecided>|<staying>")
_AT_A_PLACE = pattern(r"(?!.*(?:\bif\b|:)).*<time_at_a_place> (?:at|in)\b")


def has_stops(line: Line, known: KnownNames) -> bool:
    """Whether it has a time for a known place, or opens by sending one there."""
    text = line.text[:_LINE_LENGTH]
    tokens = tokens_of(text)
    is_bidden = any(each.is_("time") for each in tokens) or (tokens and tokens[0].is_("go"))
    is_sure = is_bidden and not (opening_of(line).is_aside or _UNDECIDED.search(text))
    return bool(is_sure and cities_of([replace(line, text=text)], known))


def _are_only_priced(rows: Sequence[Row]) -> bool:
    priced = sum(bool(row.price) for row in rows)
    return 2 * priced > len(rows) and not any(row.time for row in rows)


@dataclass
class _Aside:
    head: Line
    first: Line | None = None
    """The line under its head."""

    def ends_at(self, line: Line, day_rank: int, *, last_day: bool) -> bool:
        head, first, opening = self.head, self.first or line, opening_of(line)
        rank = head.heading or LABEL
        if 0 < line.heading <= rank:
            return True
        if 0 < head.heading <= day_rank < BOLD_HEADING:
            return False
        if head.depth and line.depth <= head.depth:
            return True
        if opening.is_slot:
            # A stand-by may have a timetable of its own.
            is_own = line.depth > head.depth or (head.heading and opening_of(first).is_slot)
            return not (opening_of(head).is_stand_by and is_own)
        after_its_list = rank >= BOLD_HEADING and first.item and not line.depth
        return after_its_list and (opening.has_a_time or not last_day)


class Sections:
    def __init__(self, known: KnownNames) -> None:
        self._known = known
        self._ranks: set[int] = set()
        """Of the headings that have been seen inside a day."""

    def fill(self, day: WrittenDay, lines: Sequence[Line], rank: int, *, last_day: bool) -> None:
        """`rank` is that of the day's heading."""
        aside: _Aside | None = None
        breakdowns = self._breakdowns(lines)
        for line in lines:
            if line.number in breakdowns:
                day.asides.append(line)
            elif aside and not aside.ends_at(line, rank, last_day=last_day):
                aside.first = aside.first or line
                day.asides.append(line)
                day.unplaced += [line] if opening_of(line).is_slot else []
            elif self._is_advice(line) or (day.lines and self._outranks(line, rank, last_day)):
                aside = _Aside(line)
                day.asides.append(line)
                day.unplaced += [line] if self._names_a_place(line) else []
            else:
                aside = None
                is_misjudged = opening_of(line).heads_an_aside
                day.lines.append(replace(line, heading=0, item=True) if is_misjudged else line)
                self._ranks.add(line.heading)

    def _breakdowns(self, lines: Sequence[Line]) -> set[int]:
        """The line numbers of tables with prices and no times, below stops that are in no table."""
        found, has_entries = set[int](), False
        parts = [list(run) for _, run in groupby(lines, type)]
        for above, part in pairwise(parts):
            if rows := [each for each in part if isinstance(each, Row)]:
                has_entries = has_entries or any(has_stops(each, self._known) for each in above)
                if has_entries and _are_only_priced(rows):
                    found.update(row.number for row in rows)
        return found

    def _is_advice(self, line: Line) -> bool:
        """The "Weather Museum" and a "Rainy morning at the Louvre" only have its words."""
        if not opening_of(line).heads_an_aside:
            return False
        words = words_of(line)
        is_a_name = 1 < len(words) <= 3 and words[-1].kind and words[-1].capital
        is_a_name = is_a_name and not any(word.gap for word in words[1:])
        is_known = self._known.cities_with(place_key(line.text))
        return not (is_a_name or is_known or _AT_A_PLACE.match(line.text))

    def _outranks(self, line: Line, rank: int, last_day: bool) -> bool:
        """A heading such as "Final thoughts" ends the day."""
        if not 0 < line.heading <= min(rank, BOLD_HEADING - 1) or opening_of(line).is_slot:
            return False
        is_flat = line.heading == rank and (line.heading in self._ranks or not last_day)
        return not (is_flat or self._names_a_place(line))

    def _names_a_place(self, line: Line) -> bool:
        return bool(cities_of([line], self._known))

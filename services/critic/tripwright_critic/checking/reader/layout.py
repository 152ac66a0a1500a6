"""What each sentence is there for, by how its line is laid out under the lines above."""

from collections.abc import Sequence
from dataclasses import dataclass

from tripwright_critic.checking.activity import Activity
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.reader.leads import Mention
from tripwright_critic.checking.reader.openings import leading_period, leading_time, opening_of
from tripwright_critic.checking.reader.roles import Stance
from tripwright_critic.checking.reader.scopes import label_of, says_where
from tripwright_critic.checking.reader.slots import Slot
from tripwright_critic.checking.reader.steps import Step
from tripwright_critic.checking.reader.tokens import Sentence, Token, has

_SHORTEST_PARAGRAPH = 160


@dataclass(frozen=True, kw_only=True)
class Told:
    """A sentence in its place."""

    sentence: Sentence
    line: Line
    stance: Stance
    opens: bool
    """It is the first of its line."""
    timed: bool
    """It opens its line with a time."""
    label: Token | None
    """The part of the day, or the meal, that it is labelled with."""
    is_under: bool
    is_an_afterthought: bool
    """It goes on from an entry, and is not one itself."""
    is_stray: bool
    """It has no time among entries that have, and is not laid out as they are."""

    @property
    def is_slot(self) -> bool:
        return self.timed or self.label is not None

    @property
    def locates(self) -> bool:
        return self.opens and says_where(label_of(self.sentence))


@dataclass
class Layout:
    entry: Line | None = None
    """The last line that opened with a stop, a time or a part of the day."""
    described: bool = False
    """That line is an entry of a timetable, so what follows describes it."""
    awaited: bool = False
    """It named no place, and leaves that to what follows."""
    is_listing: bool = False
    """The line above held only a name or a label."""
    above: Line | None = None
    """The line above, if it was no entry."""
    _is_titled: bool = False
    """What it has in place of a name is a title, such as "10:00 Dig for treasure"."""
    _timed: Line | None = None
    _advice: Line | None = None
    _count: int = 0

    def without_its_number(self, tokens: list[Token], *, is_first: bool) -> list[Token]:
        """In a list that counts 1, 2, 3 the figures are no times."""
        first = tokens[0].times if tokens else None
        is_bare = first and not first.last and tokens[0].end - tokens[0].start <= 2
        if first and is_bare and first.first.hour == self._count + 1 and (self._count or is_first):
            self._count += 1
            return tokens[1:]
        return tokens

    def advice_over(self, line: Line) -> Line | None:
        """The line itself if it has a label such as "Tip", or the one that it is under."""
        opening = opening_of(line)
        if opening.is_aside:
            self._advice = line
        elif opening.is_slot or not (self._advice and _is_under(line, self._advice)):
            self._advice = None
        return self._advice

    def end_line(self, line: Line, tokens: Sequence[Token]) -> None:
        self.above = None if self.entry is line else line
        self.is_listing = self.entry is line and len(tokens) <= 3

    def has_left(self, line: Line, slot: Slot) -> bool:
        """Whether an entry is none of those that a line above gave a time to."""
        return self.described and not self.awaited and line.depth <= slot.depth

    def told(self, sentence: Sentence, line: Line, *, opens: bool) -> Told:
        timed = opens and leading_time(sentence) is not None
        label = leading_period(sentence)
        if label and self.described and not (opens or label_of(sentence)):
            label = None
        is_under = self.entry is not None and (line is self.entry or line.depth > self.entry.depth)
        is_slot = timed or label is not None or (opens and isinstance(line, Row))
        stance = "entry" if is_slot else self._stance(sentence, line, opens=opens, under=is_under)
        is_bare = not (line.item or line.heading or isinstance(line, Row))
        follows = self.described and not (self.awaited or is_slot)
        words = [each for each in sentence if each.word.isalpha() and not each.is_("and", "slight")]
        is_a_caption = stance == "entry" and sentence[-1].is_("end") and bool(words)
        is_out_of_place = (follows and self._timed is not None) or (
            is_a_caption and not self.awaited
        )
        return Told(
            sentence=sentence,
            line=line,
            stance=stance,
            opens=opens,
            timed=timed,
            label=label,
            is_under=is_under and not is_slot,
            is_an_afterthought=follows and stance != "entry",
            is_stray=is_bare
            and is_out_of_place
            and len(sentence) > 1
            and stance != "part"
            and not _has_a_time(sentence),
        )

    def note(
        self, told: Told, steps: Sequence[Step], *, added: bool, blank: Activity | None
    ) -> None:
        """Takes note of a sentence that has been read, which may have `added` an activity."""
        heads = [head for step in steps for head in step.heads]
        named = any(head.token.name for head in heads)
        is_entry = told.stance == "entry" and told.opens and (named or added)
        if told.is_slot or (is_entry and not (told.is_under and label_of(told.sentence))):
            # "Morning: Casa Vicens." is an entry, and "Morning: Start at the Louvre." is prose.
            is_a_title = named and not any(
                each.is_("go", "then", "tells") or each.word == "!" for each in told.sentence
            )
            self.entry = told.line
            is_set_off = told.line.item or told.line.heading or isinstance(told.line, Row)
            is_prose = told.label or not (is_set_off or len(told.line.text) < _SHORTEST_PARAGRAPH)
            self.described = not is_prose or is_a_title or any(step.starts for step in steps)
        if told.is_slot or named or blank:
            self.awaited = not named and bool(blank or told.label)
            self._is_titled = bool(blank and blank.unknown and told.line.heading)
        if told.timed:
            self._timed = told.line

    def _stance(self, sentence: Sentence, line: Line, *, opens: bool, under: bool) -> Stance:
        label = label_of(sentence) if opens else []
        names = has(label, "names", "dawn", "dusk") or says_where(label)
        names |= len(label) == 1 and label[0].is_("then")
        is_a_detail = bool(label) and not (names or has(label, "name"))
        if (
            self.described
            and is_a_detail
            and not names
            and (under or not line.item)
            and not label[0].is_("go")
        ):
            return "prose" if _gives_a_time_to_go(sentence) else "remark"
        if self.described and says_where(label):
            return "part"
        if self.awaited:
            is_named = (
                names
                or line is self.entry
                or (opens and self._is_titled)
                or self._is_an_entry(sentence, line)
            )
            return "entry" if is_named else "prose"
        if opens and (names or self._is_an_entry(sentence, line)):
            if not (self.described and (under or (names and self.entry is self._timed))):
                return "entry"
            return "part" if names or _opens_with_a_name(sentence) else "remark"
        moves_on = sentence[0].is_("then", "after", "next") or _gives_a_time_to_go(sentence)
        return "remark" if self.described and not moves_on else "prose"

    def _is_an_entry(self, sentence: Sentence, line: Line) -> bool:
        """A heading, an item of a list, or a line that opens with a name and is no sentence."""
        words = [each for each in sentence if not (each.is_("slight") or each.word.isdecimal())]
        if not words or (words[0].is_vague and words[-1].word == "!"):
            return False  # Such as "Buon viaggio!"
        if line.heading or line.item:
            return True
        if words[0].is_("lunch", "dinner", "snack"):
            return not self.described or has(words[:3], "at", "name")
        if not words[0].is_("name"):
            return False
        if words[1:] and words[1].is_("colon", "opening", "time", "price"):
            return True
        if words[0].is_vague and not (self.is_listing or self.awaited or self._count):
            return False  # Such as the name under a letter.
        is_like_the_last = self.entry is not self._timed and not sentence[-1].is_("end")
        goes_on = self.is_listing or is_like_the_last or not self.described
        return not words[1:] or (_opens_with_a_name(sentence) and goes_on)


def _is_under(line: Line, label: Line) -> bool:
    """A list is not under a paragraph that merely comes before it."""
    return line.depth > label.depth and (label.item or label.text.endswith(":"))


def _opens_with_a_name(sentence: Sentence) -> bool:
    first = next((at for at, each in enumerate(sentence) if not each.is_("slight")), 0)
    return sentence[first].is_("name") and not Mention(sentence, first).is_told_of


def _has_a_time(sentence: Sentence) -> bool:
    return any(each.is_("time", "period") and each.scope != "described" for each in sentence)


def _gives_a_time_to_go(sentence: Sentence) -> bool:
    for at, token in enumerate(sentence):
        before = sentence[max(0, at - 4) : at]
        is_when = token.is_("period") and any(
            each.word in ("the", "after", "your") for each in before[-2:]
        )
        if (token.is_("time") or is_when) and token.scope in ("main", "bracket"):
            named = has(sentence[max(0, at - 8) : at + 16], "name")
            return named and not has(before, "fact")
    return False

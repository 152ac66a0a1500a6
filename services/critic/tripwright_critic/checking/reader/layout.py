"""What each sentence is there for, by how its line is laid out under the lines above."""

from dataclasses import dataclass

from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.reader.openings import leading_period, leading_time
from tripwright_critic.checking.reader.roles import Stance, is_told_of, is_vague
from tripwright_critic.checking.reader.scopes import label_of
from tripwright_critic.checking.reader.tokens import Sentence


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

    def is_under(self, line: Line) -> bool:
        return self.entry is not None and (line is self.entry or line.depth > self.entry.depth)

    def stance(self, sentence: Sentence, line: Line, *, opens: bool) -> Stance:
        if opens and (isinstance(line, Row) or leading_time(sentence)):
            return "entry"
        if leading_period(sentence) and (opens or not self.described):
            return "entry"
        if self.awaited:
            return "entry" if line is self.entry or self._is_an_entry(sentence, line) else "prose"
        if opens and self._is_an_entry(sentence, line):
            if not (self.described and self.is_under(line)):
                return "entry"
            return "part" if _opens_with_a_name(sentence) else "remark"
        moves_on = sentence[0].is_("then", "after") or _gives_a_time_to_go(sentence)
        return "remark" if self.described and not moves_on else "prose"

    def _is_an_entry(self, sentence: Sentence, line: Line) -> bool:
        """A heading, an item of a list, or a line that opens with a name and is no sentence."""
        if line.heading or line.item or any(each.is_("names") for each in label_of(sentence)):
            return True
        words = [each for each in sentence if not each.is_("slight")]
        if words and words[0].is_("lunch", "dinner"):
            return not self.described or any(each.is_("at") for each in words[:3])
        if not (words and words[0].is_("name")):
            return False
        if words[1:] and words[1].is_("colon", "opening", "time", "price"):
            return True
        if is_vague(words[0]) and not (self.is_listing or self.awaited):
            return False  # Such as the name under a letter.
        told = is_told_of(sentence, sentence.index(words[0]))
        return not (words[1:] and (told or (self.described and not self.is_listing)))


def _opens_with_a_name(sentence: Sentence) -> bool:
    label = label_of(sentence)
    if any(each.is_("names") for each in label):
        return True
    first = next((at for at, each in enumerate(sentence) if not each.is_("slight")), 0)
    return sentence[first].is_("name") and not is_told_of(sentence, first)


def _gives_a_time_to_go(sentence: Sentence) -> bool:
    said = [each for each in sentence if each.scope in ("main", "bracket")]
    timed = any(each.is_("time") for each in said) and not any(each.is_("fact") for each in said)
    return timed and any(each.is_("name") for each in said)

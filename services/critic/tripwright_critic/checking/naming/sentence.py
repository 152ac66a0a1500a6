"""What the way that a line is written says about its words."""

from functools import cached_property

from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.words import MEALS, Word, words_of

_INDEFINITE = frozenset(["a", "an", "any", "another", "some", "its", "their", "your", "our"])
_LOOK_BACK = 6


class Sentence:
    """Positions count words, and a span is from its first word to the one after its last."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.words = words_of(line)

    def text(self, first: int, last: int) -> str:
        return self.line.text[self.words[first].start : self.words[last - 1].end]

    def mark_before(self, at: int) -> str:
        return self.words[at].gap if at < len(self.words) else ""

    def before(self, first: int) -> str:
        """The word that leads straight up to this one."""
        gap = self.words[first].gap
        if gap == "@":
            return "at"
        return self.words[first - 1].key if gap in ("", "*", '"', "“") else ""

    def has_article(self, first: int) -> bool:
        """One of its own, as "La Pergola" has."""
        article = self.words[first - 1]
        return self.runs_on(first) and article.role == "joint" and article.capital

    def runs_on(self, at: int) -> bool:
        """Whether there is a word there, with only a space before it."""
        return at < len(self.words) and not self.words[at].gap

    def lead_up(self, first: int) -> list[Word]:
        """The last few words before this one in its clause, the nearest first."""
        words: list[Word] = []
        while self.before(first) not in ("", "then", "and") and len(words) < _LOOK_BACK:
            first -= 1
            words.append(self.words[first])
        return words

    def stands_alone(self, first: int, last: int) -> bool:
        """Whether its clause says no more than when and how it is visited."""
        around = [*self.lead_up(first), *self.words[last : last + self.runs_on(last)]]
        return all(word.role in ("beside", "number") for word in around)

    def is_indefinite(self, first: int) -> bool:
        """As in "a traditional tea house" and "its rock garden"."""
        for word in self.lead_up(first)[:3]:
            if word.key in _INDEFINITE:
                return True
            if word.key in ("the", "at", "to", "of", "in", "and", "then", "through", "around"):
                break
        return False

    def follows_a_meal(self, first: int) -> bool:
        """As in "Dinner at Rules" and "Lunch: Rules"."""
        if self.runs_on(first) and (
            self.before(first) == "the" or self.words[first - 1].role == "joint"
        ):
            first -= 1
        led = self.before(first) == "at" or self.words[first].gap not in ("", ".", ",")
        return led and any(word.key in MEALS for word in self.words[max(first - 3, 0) : first])

    def is_label(self, last: int) -> bool:
        return self.mark_before(last).startswith(":")

    def owns_something(self, last: int) -> bool:
        """As "Monet's" does in "Monet's lilies"."""
        owns = self.words[last - 1].possessive and self.runs_on(last)
        return owns and self.words[last].role != "beside"

    def is_marked(self, at: int) -> bool:
        """Whether it has a capital that only a name would have."""
        word = self.words[at]
        return word.capital and not word.opens and not self._titled[at]

    def is_titled(self, at: int) -> bool:
        return self._titled[at]

    @cached_property
    def _titled(self) -> list[bool]:
        """For each word, whether its clause gives capitals to words that are no name's."""
        clauses: list[list[Word]] = []
        for word in self.words:
            if word.opens or word.gap == "*":
                clauses.append([])
            clauses[-1].append(word)
        return [titled for each in clauses for titled in [self._is_title(each)] * len(each)]

    def _is_title(self, clause: list[Word]) -> bool:
        if any(not word.capital and len(word.key) > 4 and word.role != "number" for word in clause):
            return False
        shown = (w.capital and w.role == "beside" and len(w.key) > 3 for w in clause[1:])
        return bool(self.line.heading) or any(shown)

    @cached_property
    def is_caseless(self) -> bool:
        """Its writer does not trouble with capitals."""
        return not any(word.capital and not word.opens for word in self.words)

"""One step of a sentence: the things that it says are done, and when."""

from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from typing import Literal

from tripwright_critic.checking.reader.heads import Head, light_in
from tripwright_critic.checking.reader.meals import with_meals
from tripwright_critic.checking.reader.tokens import SAID, Sentence, Token, has, lead_of

_PASSED_OVER = ("rough", "colon", "at", "opening", "from")


class Step:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.heads = with_meals([Head(each) for each in tokens if each.is_a_stop], tokens)
        self._at = {head: tokens.index(head.token) for head in self.heads}
        self._describe_heads()
        self.starts = [each for each in tokens if self._time_is(each) == "start"]
        self.ends = [each for each in tokens if self._time_is(each) == "end"]
        self.spare_times = [each for each in self.starts if not self._give(each)]
        """Those that come before every head, and so are the whole step's."""
        self.prices = [each.price for each in tokens if each.price and each.scope != "maybe"]
        # "The chapel after dinner at Chartier" tells them in the other order.
        self.heads.sort(key=lambda h: not (h.meal and has(lead_of(h.token, tokens), "after")))

    @property
    def first(self) -> Head | None:
        return self.heads[0] if self.heads else None

    @property
    def is_bare(self) -> bool:
        """It has figures, and at most a word such as "Time" besides."""
        words = [each for each in self.tokens if each.word.isalpha() and not each.sorts]
        return len(words) <= 1 and not has(self.tokens, "name", "city", "rest", "snack", "period")

    def spans_all(self, label: Token | None) -> bool:
        """Whether its first time is a stretch of the day, and not one stop's."""
        between = any(each.word == "between" for each in lead_of(self.spare_times[0], self.tokens))
        return between or (label is not None and not label.is_("lunch", "dinner", "snack"))

    def period(self, label: Token | None) -> Token | None:
        """The word that says when it is. Under a `label`, only "after lunch" still does."""
        for at, word in enumerate(self.tokens):
            if word.is_("period") and word.scope == "main" and word is not label:
                lead = [each.word for each in self.tokens[max(0, at - 3) : at]]
                is_a_meal = word.is_("lunch", "dinner", "snack")
                if lead[-1:] == ["after"] if is_a_meal else not label and self._says_when(at, lead):
                    return word
        return None

    def _says_when(self, at: int, lead: list[str]) -> bool:
        """Not as in "late-afternoon views" or "the late night"."""
        if self.tokens[at].word == "night":
            return lead[-1:] == ["at"]
        is_led = self.tokens[at].word == "tonight" or at <= 1
        is_led |= not {"in", "the", "this", "at"}.isdisjoint(lead)
        is_led |= has(self.tokens[at + 1 : at + 2], "at")
        return is_led and not has(self.tokens[at + 1 : at + 2], "sees")

    def _describe_heads(self) -> None:
        tokens, edges = self.tokens, [-1, *self._at.values(), len(self.tokens)]
        all_lit = any(a.word == "all" and b.is_("lit", "outside") for a, b in pairwise(tokens))
        for head, before, at, after in zip(self.heads, edges, edges[1:], edges[2:], strict=False):
            head.describe(tokens[before + 1 : at], tokens[at + 1 : after], is_first=before < 0)
            head.outside |= all_lit and bool(head.token.place and not head.meal)

    def _time_is(self, token: Token) -> Literal["start", "end"] | None:
        """None for the place's own hours, and for advice."""
        if not token.is_("time") or token.scope in ("refused", "maybe"):
            return None
        lead = list(takewhile(lambda each: not each.is_("time"), lead_of(token, self.tokens)))
        words = [e for e in lead if not (e.is_(*_PASSED_OVER) or e.word == "by")]
        if has(words[:1], "ends") and not has(words, "fact"):
            return "end" if token.scope != "described" or words[0].is_("describes") else None
        is_as_it_opens = self.heads and any(each.word in ("when", "as") for each in words)
        if has(words[:1], "before") or (has(words[:2], "fact") and not is_as_it_opens):
            return None
        return "start" if self._is_a_heads(token, lead) else None

    def _is_a_heads(self, time: Token, lead: Sequence[Token]) -> bool:
        if time.scope == "bracket":
            # "(booked for 2pm)" is the stop's time, and "(stalls pack up at 2pm)" is not.
            inside = takewhile(lambda e: not e.is_("opening", "comma", "semicolon"), lead)
            return all(each.sorts and not each.is_("rest") for each in inside)
        return time.scope in SAID or any(head.token.part == time.part for head in self.heads)

    def _give(self, time: Token) -> bool:
        """To the nearest head between the same commas, or to the first of a list."""
        at = self.tokens.index(time)
        if not any(index < at for index in self._at.values()):
            return False
        free = [head for head in self.heads if head.time is None]
        earlier = [head for head in free if self._at[head] < at]
        nearest = [*reversed(earlier), *free[len(earlier) :]]
        if head := min(nearest, key=lambda each: each.token.part != time.part, default=None):
            while head.listed and (before := self.heads[self.heads.index(head) - 1]) in earlier:
                head = before
            head.time = time
        return True


def steps_of(sentence: Sentence) -> list[Step]:
    steps = [Step(list(tokens)) for _, tokens in groupby(sentence, lambda token: token.step)]
    for before, step in pairwise(steps):
        if step.first and not before.heads:  # "At dusk, visit the Forum"
            step.first.light = step.first.light or light_in(before.tokens)
    # "Before heading to the Louvre, have breakfast" tells them in the other order.
    return [*steps[1:2], steps[0], *steps[2:]] if sentence[0].word == "before" else steps

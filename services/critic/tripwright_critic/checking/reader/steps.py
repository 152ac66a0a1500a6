"""One step of a sentence: the things that it says are done, each with its own figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from tripwright.contracts.places import Meal
from tripwright.reading.amounts import Amount
from tripwright_critic.checking.activity import StatedWay
from tripwright_critic.checking.reader.tokens import Sentence, Token
from tripwright_critic.checking.reader.ways import is_a_ride, modes_in, sets_off, way_before

_MEALS: tuple[Meal, ...] = ("lunch", "dinner")
_SAID = ("main", "bracket")


@dataclass(eq=False)
class Head:
    """A name, or a meal that has none."""

    token: Token
    meal: Meal | None = None
    near: Token | None = None
    listed: bool = False
    """It goes on from the name before it, as the Forum does in "the Colosseum and the Forum"."""
    time: Token | None = None
    length: int | None = None
    price: Amount | None = None
    way: StatedWay = field(default_factory=StatedWay)
    sets_off: bool = False
    outside: bool = False


def lead_of(token: Token, tokens: Sequence[Token], size: int = 4) -> list[Token]:
    """The few words before a token, between commas, the nearest first."""
    at = tokens.index(token)
    before = reversed(tokens[max(0, at - size) : at])
    return [each for each in before if each.part >= token.part - 1 and not each.is_("slight")]


class Step:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.heads = [Head(each) for each in tokens if each.is_a_stop]
        self._add_meals()
        self.starts = [each for each in tokens if self._time_is(each) == "start"]
        self.ends = [each for each in tokens if self._time_is(each) == "end"]
        self.spare_prices = [each.price for each in tokens if each.price and each.scope != "maybe"]
        for at, head in enumerate(self.heads):
            self._describe(head, self.heads[at - 1] if at else None, self.heads[at + 1 : at + 2])
        if any(a.word == "all" and b.is_("lit", "outside") for a, b in pairwise(tokens)):
            for head in self.heads:
                head.outside = bool(head.token.place and head.token.place.kind == "sight")
        self._put_after_the_meal()
        self.spare_times = [each for each in self.starts if not self._give(each)]

    @property
    def first(self) -> Head | None:
        return self.heads[0] if self.heads else None

    @property
    def is_bare(self) -> bool:
        """It has figures, and at most a word such as "Time" besides."""
        words = [each for each in self.tokens if each.word.isalpha() and not each.sorts]
        says = any(each.name or each.is_("rest", "snack", "period") for each in self.tokens)
        return len(words) <= 1 and not says

    def spans_all(self, label: Token | None) -> bool:
        """Whether its first time is a stretch of the day, and not one stop's."""
        between = any(each.word == "between" for each in lead_of(self.spare_times[0], self.tokens))
        return between or (label is not None and not label.is_("lunch", "dinner", "snack"))

    def period(self, label: Token | None) -> Token | None:
        """The word that says when it is, as that of "late-afternoon views" does not."""
        for at, word in enumerate(self.tokens):
            if not word.is_("period") or word.scope != "main" or word is label:
                continue
            lead = [each.word for each in self.tokens[max(0, at - 3) : at]]
            if word.is_("lunch", "dinner", "snack"):
                if lead[-1:] == ["after"]:
                    return word
            elif label is None and not any(
                each.is_("sees") for each in self.tokens[at + 1 : at + 2]
            ):
                said = {"in", "the", "this", "at"}.intersection(lead) or at <= 1
                if said and (word.word != "night" or lead[-1:] == ["at"]):
                    return word
        return None

    def _time_is(self, token: Token) -> str:
        if not token.is_("time") or token.scope in ("refused", "maybe"):
            return ""
        lead = [each for each in lead_of(token, self.tokens) if not each.is_("rough", "colon")]
        lead = list(takewhile(lambda each: not each.is_("time"), lead))
        words = [
            each for each in lead if not each.is_("at", "opening", "from") and each.word != "by"
        ]
        if words and words[0].is_("ends") and not any(each.is_("fact") for each in words):
            return "end" if token.scope != "described" or words[0].is_("describes") else ""
        is_ours = any(each.word in ("when", "as") for each in words) and self.heads
        if any(each.is_("fact") for each in words[:2]) and not is_ours:
            return ""
        if words and words[0].is_("before"):
            return ""
        if token.scope == "bracket":
            # "(booked for 2pm)" is the stop's time, and "(stalls pack up at 2pm)" is not.
            inside = takewhile(lambda e: not e.is_("opening", "comma", "semicolon"), lead)
            return "start" if all(e.sorts and not e.is_("rest") for e in inside) else ""
        beside = any(head.token.part == token.part for head in self.heads)
        return "start" if token.scope in _SAID or beside else ""

    def _add_meals(self) -> None:
        for token in self.tokens:
            meal = next((each for each in _MEALS if token.is_(each)), None)
            if meal is None or not self._is_eaten(token):
                continue
            if head := self._table(token):
                head.meal = head.meal or meal
            elif token.scope == "main" and not any(each.meal == meal for each in self.heads):
                self.heads.append(Head(token, meal, near=self._whereabouts(token)))
        order = {token: at for at, token in enumerate(self.tokens)}
        self.heads.sort(key=lambda head: order[head.token])

    def _put_after_the_meal(self) -> None:
        """ "The chapel after dinner at Chartier" tells them in the other order."""
        for head in self.heads[1:]:
            lead = lead_of(head.token, self.tokens)
            if head.meal and any(each.is_("after") for each in lead):
                self.heads.insert(0, self.heads.pop(self.heads.index(head)))

    def _is_eaten(self, token: Token) -> bool:
        lead = lead_of(token, self.tokens, 2)
        at = self.tokens.index(token)
        there = any(each.is_("at") for each in self.tokens[at + 1 : at + 2])
        only_a_time = lead and lead[0].is_("after", "before", "ends") and not there
        return token.scope not in ("refused", "maybe") and not only_a_time

    def _table(self, meal: Token) -> Head | None:
        """The name that a meal is eaten at."""
        at = self.tokens.index(meal)
        named = [(self.tokens.index(head.token), head) for head in self.heads if head.token.name]
        following = next(((index, head) for index, head in named if index > at), None)
        if following and meal.scope in _SAID:
            index, head = following
            between = self.tokens[at + 1 : index]
            there = any(each.is_("at") for each in between[-3:])
            if _serves(head.token) or there or (not between[1:] and not head.token.is_an_area):
                return head
            if head.token.is_an_area and not any(each.is_("go", "and") for each in between):
                self.heads.remove(head)
                head.token.role = "near"
        earlier = next((head for index, head in reversed(named) if index < at), None)
        return earlier if earlier and _serves(earlier.token) and not earlier.meal else None

    def _whereabouts(self, meal: Token) -> Token | None:
        after = self.tokens[self.tokens.index(meal) + 1 :]
        found = (
            e for e in after if (e.role == "near" and e.name and e.name.found) or e.is_("nearby")
        )
        return next(found, None)

    def _describe(self, head: Head, before: Head | None, following: Sequence[Head]) -> None:
        tokens, at = self.tokens, self.tokens.index(head.token)
        left = tokens[tokens.index(before.token) + 1 if before else 0 : at]
        right = tokens[at + 1 : tokens.index(following[0].token) if following else len(tokens)]
        head.listed = before is not None and all(e.is_("and", "comma", "slight") for e in left)
        head.way, ride = way_before(left)
        head.sets_off = sets_off(left) and not head.meal
        own = [*right, *(() if before else left)]
        lengths = [e for e in own if e.is_("length") and e is not ride and e.scope in _SAID]
        if head.sets_off and lengths and lengths[0] in right[:4] and modes_in(left):
            head.way.minutes, head.way.modes = lengths[0].minutes, modes_in(left)
        else:
            visits = (each.minutes for each in lengths if not is_a_ride(each, tokens))
            head.length = next(visits, None)
        head.price = next(
            (each.price for each in own if each.price and each.scope != "maybe"), None
        )
        if head.price:
            self.spare_prices.remove(head.price)
        head.outside = _is_a_look(head.token, left, right)

    def _give(self, time: Token) -> bool:
        """Gives a time to the head that it is of. One that comes before them all is the step's."""
        at = self.tokens.index(time)
        free = [(self.tokens.index(h.token), h) for h in self.heads if h.time is None]
        earlier = [head for index, head in free if index < at]
        later = [head for index, head in free if index > at]
        if not any(self.tokens.index(head.token) < at for head in self.heads):
            return False
        beside = [head for head in reversed(earlier) if head.token.part == time.part]
        ahead = [head for head in later if head.token.part == time.part]
        if head := next(iter([*beside, *ahead, *reversed(earlier), *later]), None):
            while head.listed and (before := self.heads[self.heads.index(head) - 1]) in earlier:
                head = before
            head.time = time
        return True


def _serves(token: Token) -> bool:
    place = token.place
    if place is None:
        return bool(token.name and not token.name.found and not token.name.elsewhere)
    return place.kind == "eatery" or "market" in place.categories


def _is_a_look(token: Token, left: Sequence[Token], right: Sequence[Token]) -> bool:
    place, around = token.place, [*left[-5:], *takewhile(lambda e: not e.is_("colon"), right[:10])]
    said = [each for each in around if each.scope != "maybe"]
    if place is None or place.kind != "sight":
        return False
    # A temple or a garden has walls, so there is nothing to see of it from the street.
    walled = not {"temple", "shrine", "garden", "park"}.isdisjoint(place.categories)
    goes_in = any(each.is_("enters") for each in said)
    lit = not (walled or goes_in) and any(each.is_("lit") for each in said)
    lit |= any(each.is_("photos") for each in (*left[-3:], *right[:1])) and not goes_in
    # "Outside the gates" is where something else is.
    beside = [*left[-3:], *right[:3]]
    return lit or any(e.is_("outside") and (" " in e.word or e in beside) for e in said)


def steps_of(sentence: Sentence) -> list[Step]:
    return [Step(list(tokens)) for _, tokens in groupby(sentence, lambda token: token.step)]

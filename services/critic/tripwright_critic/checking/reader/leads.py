"""What the words around a name make of it."""

from functools import cached_property
from itertools import dropwhile, islice, takewhile
from typing import Literal

from tripwright.text.names import kinds_in, plain_words
from tripwright_critic.checking.reader.tokens import Sentence, Token, has
from tripwright_critic.checking.reader.ways import MODES
from tripwright_critic.checking.reader.words import sorts_of

Lead = Literal["list", "sends", "go", "at", "to", "within", "from", "near", "sees", "for", "none"]

# A verb further back than this is not about the name.
_REACH = 10
_PREPOSITIONS: tuple[Lead, ...] = ("at", "to", "near", "within", "from", "for")
_OUTDOORS = {"garden", "park", "market", "viewpoint"}
_PASSED_THROUGH = {"hotel", "station", "airport", "port"}


class Mention:
    """A name in its sentence. `mark_scopes` comes first."""

    def __init__(self, sentence: Sentence, at: int) -> None:
        self.token = token = sentence[at]
        left = [each for each in sentence[max(0, at - 3 * _REACH) : at] if each.step == token.step]
        if token.scope != "bracket":
            left = [e for e in left if e.scope != "bracket" and not e.is_("opening", "closing")]
        self.before = [each for each in reversed(left) if each.word != "the"]
        """The words before it in its step, the nearest first."""
        self._earlier = sentence[max(0, at - _REACH) : at]
        self.after = sentence[at + 1 : at + 2 * _REACH]
        self.clause = [each for each in self.before[:_REACH] if each.part == token.part]

    def follows(self, *sorts: str, within: int = 1) -> bool:
        return any(each.is_(*sorts) for each in self.before[:within])

    def since(self, other: Token) -> list[Token]:
        return list(takewhile(lambda each: each is not other, self.before))

    @cached_property
    def lead(self) -> Lead:
        words = [each for each in self.before if not each.is_("slight") or each.is_("to", "of")]
        joints = list(takewhile(lambda e: e.is_("comma", "and", "time", "price", "length"), words))
        last = words[len(joints)] if len(joints) < len(words) else None
        if last and last.is_("name") and last.scope == self.token.scope:
            return "list" if joints else "within"
        if self.before[1:] and self.follows("rough") and self.before[1].is_("lunch", "dinner"):
            return "near"  # "Dinner around the market"
        nearest: Lead = "none"
        for word in self.clause:
            if self.token.scope == "described" and word.scope == "main":
                break
            if lead := _governs(word, nearest):
                return lead
            if nearest == "none":
                nearest = next((sort for sort in _PREPOSITIONS if word.is_(sort)), "none")
        return nearest

    @property
    def is_gone_to(self) -> bool:
        return self.lead in ("sends", "go")

    @property
    def is_eaten_at(self) -> bool:
        return self.follows("at", within=2) and self.follows(
            "lunch", "dinner", "snack", within=_REACH
        )

    @property
    def is_where_to_do_it(self) -> bool:
        """As in "Buy a bun at X", and not "Marvel at X"."""
        is_an_order = has(self.before[-1:], "go") and len(self.before) > 2
        return is_an_order and self.follows("at") and not self.follows("go", within=2)

    @property
    def is_a_meeting_point(self) -> bool:
        """As in "Ghost tour, meet at X"."""
        is_a_table = self.token.place and self.token.place.kind == "eatery"
        is_for_an_event = has(self._earlier, "event", "walk") and not is_a_table
        return is_for_an_event and self.follows("meets", within=3)

    @property
    def may_not_be_entered(self) -> bool:
        """As in "Book X tickets" and "Gelato at X"."""
        place = self.token.place
        for_tickets = has([*self.before[:2], *self.after[:1]], "tickets")
        is_outdoors = place and not _OUTDOORS.isdisjoint(place.categories)
        is_a_backdrop = bool(place and place.kind == "sight" and not is_outdoors)
        return (for_tickets and self.follows("buys", within=4)) or (
            is_a_backdrop and self.follows("at") and self.follows("snack", within=2)
        )

    @property
    def is_recommended(self) -> bool:
        """As the place to eat a meal that its step has named."""
        is_a_table = self.token.place and self.token.place.kind == "eatery"
        is_put_forward = self.follows("recommends", within=2) and not self.token.place
        return bool(is_a_table or is_put_forward) and self.follows("lunch", "dinner", within=_REACH)

    @property
    def is_said_to_be_closed(self) -> bool:
        return self.is_told_of and any(each.word in ("closed", "shut") for each in self.after[:4])

    @property
    def is_right_at(self) -> bool:
        """As in "jazz at X" and "a coffee from X"."""
        return self.follows("at") or (self.follows("from") and self.follows("snack", within=4))

    @property
    def has_a_time(self) -> bool:
        """Or a part of the day, anywhere in its step."""
        around = (*self.before, *(each for each in self.after if each.step == self.token.step))
        said = (each for each in around if each.scope in ("main", "bracket", self.token.scope))
        return has(said, "time", "period")

    @property
    def has_its_own_time(self) -> bool:
        """As in "the Louvre at 9", and not "the Louvre closes at 6"."""
        rest = dropwhile(lambda each: each.is_("at", "for", "from", "rough"), self.after[:3])
        return any(each.is_("time") for each in islice(rest, 1))

    @property
    def opens(self) -> bool:
        """It is the first thing in its sentence, or after a label."""
        return all(each.is_("slight") for each in self.clause if not each.is_("colon")) and (
            not self.token.step and (not self.token.part or self.follows("colon", within=3))
        )

    @property
    def stands_alone(self) -> bool:
        """It has nothing beside it but marks and figures, as the second of "Louvre | Orsay"."""
        ends = all(
            each.is_("colon", "opening", "end", "price", "length") for each in self.after[:1]
        )
        return ends and self.follows("colon") and self.follows("name", "closing", within=2)

    @property
    def is_said_to_be_next(self) -> bool:
        return any(
            each.is_("then", "after") or each.word == "next" for each in self.after[:2]
        ) and (len(self.after) <= 3)

    @property
    def is_told_of(self) -> bool:
        """It is the subject of a sentence about it, alone or in a list."""
        rest = (each for each in self.after if not each.is_("name", "and") and each.word != "the")
        return any(each.is_("tells") for each in islice(rest, 1))

    @property
    def is_far_off(self) -> bool:
        """As in "watch the tower light up across the river"."""
        is_looked_at = self.lead == "go" and not self.has_its_own_time
        return is_looked_at and has(self.after[:4], "afar")

    @property
    def is_declined(self) -> bool:
        """By the words after it, as in "Versailles - no, too far"."""
        if self.after and (self.after[0].is_("view") and self.after[0].word.startswith("view")):
            return True  # "Dinner with Colosseum views"
        words = (each for each in self.after[:4] if not each.is_("colon", "opening", "comma"))
        first = next(words, None)
        if first is None or not first.is_("declines"):
            return False
        # "No reservations" is said of a place that is gone to.
        following = self.after[self.after.index(first) + 1 :][:1]
        return first.word != "no" or all(
            e.is_("declines") or not e.word.isalpha() for e in following
        )

    @property
    def is_an_address(self) -> bool:
        """A street that the guide lacks, after a comma."""
        name = self.token.name
        return bool(name and not name.found and "street" in kinds_in(name.words)) and self.follows(
            "comma"
        )

    @property
    def is_set_out_from(self) -> bool:
        return self.lead == "from" and self.follows("travels", *MODES, within=_REACH)

    @property
    def is_a_vehicle(self) -> bool:
        """Such as "Leonardo Express", or "Nozomi 44 to Tokyo"."""
        if self.token.name is None or self.token.name.found or self.token.name.elsewhere:
            return False
        following = next((each for each in self.after if not each.word.isdecimal()), None)
        goes = following is not None and following.word in ("to", "from", "back", "home")
        opens = all(each.is_("time", "colon", "period", "way") for each in self.before)
        words = plain_words(self.token.name.words)
        is_a_line = len(words) <= 3 and any("transit" in sorts_of(words[at]) for at in (0, -1))
        return is_a_line or (goes and opens and self.token.is_vague)

    @property
    def is_passed_through(self) -> bool:
        """Where one sleeps, sets off or changes trains, which need not be in the guide."""
        token, words = self.token, [each.word for each in self.before[:2]]
        assert token.name is not None
        if self.follows("leaves") or any(
            "station" in kinds_in(each.word) for each in self.after[:1]
        ):
            return True
        if token.place or token.name.elsewhere:
            return words[1:] == ["arrive"] and token.is_an_area
        kinds = {token.name.found.kind} if token.name.found else kinds_in(token.name.words)
        stays = self.follows("bed", within=5) or "bed" in self._own_sorts
        return bool(kinds & _PASSED_THROUGH or stays) and not (
            self.is_eaten_at and not token.name.found
        )

    @property
    def _own_sorts(self) -> set[str]:
        words = plain_words(self.token.name.words) if self.token.name else []
        return {sort for word in words for sort in sorts_of(word)}


def _governs(word: Token, nearest: Lead) -> Lead | None:
    """The lead that a word gives, where `nearest` is the preposition between it and the name."""
    if word.is_("view") and nearest in ("at", "from"):
        return "go"  # The view at a place, or from it, is had there.
    if word.is_("sees"):
        return "sees"
    if word.is_("passes") or (word.is_("transit", "taxi") and nearest == "within"):
        return nearest if nearest in ("to", "at") else "near"
    if word.is_("name") and not word.is_vague:
        is_passed = word.role in ("aside", "near") and word.place
        return "sees" if is_passed and nearest not in ("at", "to", "from") else nearest
    if not word.is_("go"):
        return None
    # "Head for" goes there, where "eat near" and "walk from" do not.
    if nearest in ("near", "from") or (nearest == "for" and not word.is_("travels")):
        return nearest
    return "sends" if word.is_("sends") else "go"

"""A name or a meal in a sentence, with the length, price and way that stand beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from tripwright.contracts.places import Meal
from tripwright.reading.amounts import Amount
from tripwright_critic.checking.activity import Light, StatedWay
from tripwright_critic.checking.reader.tokens import SAID, Token, has
from tripwright_critic.checking.reader.ways import is_a_ride, modes_in, sets_off, way_before

# These have walls, so there is nothing to see of them from the street.
_WALLED = {"temple", "shrine", "garden", "park"}
_LIGHTS: tuple[Light, ...] = ("dawn", "dusk")


@dataclass(eq=False)
class Head:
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
    light: Light | None = None

    def describe(self, left: Sequence[Token], right: Sequence[Token], *, is_first: bool) -> None:
        """From the words between it and its neighbours. Those before the first are its own too."""
        self.listed = not is_first and all(each.is_("and", "comma", "slight") for each in left)
        self.sets_off = sets_off(left) and not self.meal
        self.outside = _is_a_look(self.token, left, right)
        own = [*right, *(left if is_first else ())]
        self.light = light_in([*(left if is_first else _clause(left[::-1])), *_clause(right)])
        self.price = next((e.price for e in own if e.price and e.scope != "maybe"), None)
        self.way, ride = way_before(left)
        lengths = [e for e in own if e.minutes and e is not ride and e.scope in SAID]
        if self.sets_off and lengths and lengths[0] in right[:4] and modes_in(left):
            self.way = StatedWay(modes=modes_in(left), minutes=lengths[0].minutes)
        else:
            around = [*left, self.token, *right]
            self.length = next((e.minutes for e in lengths if not is_a_ride(e, around)), None)


def _clause(tokens: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda each: not each.is_("and", "comma"), tokens))


def light_in(tokens: Sequence[Token]) -> Light | None:
    said = [each for each in tokens if each.scope == "main"]
    lights = (each for each in _LIGHTS if has(said, each))
    return None if has(said, "before", "ends") else next(lights, None)


def _is_a_look(token: Token, left: Sequence[Token], right: Sequence[Token]) -> bool:
    if token.place is None or token.place.kind != "sight":
        return False
    around = [*left[-5:], *takewhile(lambda each: not each.is_("colon"), right[:10])]
    said = [each for each in around if each.scope != "maybe"]
    # A lone word further off is of something else, as in "with skateboarders outside".
    beside = [*left[-3:], *right[:3]]
    if any(each.is_("outside") and (" " in each.word or each in beside) for each in said):
        return True
    is_lit = _WALLED.isdisjoint(token.place.categories) and has(said, "lit")
    return (is_lit or has([*left[-3:], *right[:1]], "photos")) and not has(said, "enters")

"""What a sentence says of getting from one stop to the next."""

from collections.abc import Sequence
from itertools import pairwise

from tripwright.contracts.travel import Mode
from tripwright_critic.checking.activity import Activity, StatedWay
from tripwright_critic.checking.reader.scopes import label_of
from tripwright_critic.checking.reader.tokens import Token, has

MODES: tuple[Mode, ...] = ("walk", "transit", "taxi")
_MARKS = ("colon", "comma", "opening", "closing", "end", "arrow", "rough", "time", "price")
_NEAR_TOKENS = 5


def modes_in(tokens: Sequence[Token]) -> set[Mode]:
    return {mode for mode in MODES for each in tokens if each.is_(mode)}


def is_only_travel(tokens: Sequence[Token]) -> bool:
    """Such as "20 min walk" or "Getting there: bus 12", which names nowhere."""
    words = [each for each in tokens if not each.is_(*_MARKS, "length")]
    others = [e for e in words if not (e.is_("way", "travels", *MODES) or len(e.word) in (1, 2, 3))]
    others = [each for each in others if not (each.name and not each.place)]
    timed = has(tokens, "length")
    travels = modes_in(tokens) or (timed and has(words, "travels"))
    named = any(each.is_a_stop for each in words)
    return bool(travels) and not named and len(others) <= timed


def sets_off(before: Sequence[Token]) -> bool:
    """Whether the words before a name are of the journey there: "Taxi to", "Head over to"."""
    words = [each for each in before if not each.is_(*_MARKS, "length", "period")]
    leads_there = has(words[-4:], "to")
    return leads_there and has(words[:4], "travels", *MODES)


def leads_off(tokens: Sequence[Token]) -> bool:
    """Such as "Bus to the old town". Going back to the hotel is a rest, and shown as one."""
    return sets_off(tokens[:8]) and not has(tokens, "lodging")


def is_travel(tokens: Sequence[Token]) -> bool:
    label = label_of(tokens)
    leads_on = any(a.is_("then") and b.is_("to") for a, b in pairwise(label))
    is_labelled = leads_on or any(each.is_("travels") for each in label)
    return is_labelled or is_only_travel(tokens) or leads_off(tokens)


def is_the_way_on(tokens: Sequence[Token]) -> bool:
    """Not a way "from the station", nor one whose label leaves it open which leg it is of."""
    label = [each.word for each in label_of(tokens) if each.is_("travels", "there", "way")]
    is_open = bool(label) and {"back", "next", "to"}.isdisjoint(label)
    is_from = any(each.word in ("there", "from") for each in tokens)
    return is_only_travel(tokens) and not (is_open or is_from)


def way_in(tokens: Sequence[Token]) -> StatedWay:
    return StatedWay(
        modes=modes_in(tokens),
        minutes=next((each.minutes for each in tokens if each.minutes), None),
        price=next((each.price for each in tokens if each.price), None),
    )


def way_before(before: Sequence[Token]) -> tuple[StatedWay, Token | None]:
    """Of "a 20-minute walk to" in front of a name, with the token that gives its length."""
    near = list(before[-3 * _NEAR_TOKENS :])
    if not any(each.is_("to") or each.word == "on to" for each in near[-_NEAR_TOKENS - 1 :]):
        return StatedWay(), None
    length = next((each for each in reversed(near) if is_a_ride(each, near)), None)
    said = [each for each in near if each.scope in ("main", "bracket")]
    modes = modes_in(said if length else said[-_NEAR_TOKENS:])
    return StatedWay(modes=modes, minutes=length.minutes if length else None), length


def is_a_ride(length: Token, tokens: Sequence[Token]) -> bool:
    """Whether a length is of travel, by the words beside it."""
    if not length.is_("length"):
        return False
    at = tokens.index(length)
    beside = [*tokens[max(0, at - 3) : at], *tokens[at + 1 : at + 5]]
    return any(each.is_(*MODES, "here") and each.part == length.part for each in beside)


def way_from(tokens: Sequence[Token], before: Activity) -> StatedWay | None:
    """Of "a 10-minute walk from X", where X is the stop before."""
    for at, token in enumerate(tokens):
        following = [each for each in tokens[at + 1 : at + 3] if each.word != "the"][:1]
        said = [each for each in tokens[max(0, at - 4) : at] if each.minutes or each.is_(*MODES)]
        is_before = any(e.is_("previous") or e.place is before.place is not None for e in following)
        if token.is_("from") and is_before and modes_in(said) and any(e.minutes for e in said):
            return way_in(said)
    return None


def merged(first: StatedWay, second: StatedWay) -> StatedWay:
    return StatedWay(
        modes=first.modes | second.modes,
        minutes=second.minutes or first.minutes,
        price=first.price or second.price,
        leaves=first.leaves or second.leaves,
    )

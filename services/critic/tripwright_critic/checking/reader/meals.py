"""Where the meals that a sentence names are eaten."""

from collections.abc import Sequence

from tripwright.contracts.places import Meal, Place
from tripwright_critic.checking.reader.heads import Head
from tripwright_critic.checking.reader.tokens import SAID, Token, has, lead_of

_MEALS: tuple[Meal, ...] = ("lunch", "dinner")


def serves_meals(place: Place) -> bool:
    return place.kind == "eatery" or "market" in place.categories


def with_meals(named: Sequence[Head], tokens: Sequence[Token]) -> list[Head]:
    """The heads of a step in order, with one for each meal that is at none of them."""
    heads = list(named)
    for at, token in enumerate(tokens):
        meal = next((each for each in _MEALS if token.is_(each)), None)
        if meal is None or not _is_eaten(tokens, at):
            continue
        if head := _table_after(heads, tokens, at) or _table_before(heads, tokens[:at]):
            head.meal = head.meal or meal
        elif token.scope == "main" and not any(each.meal == meal for each in heads):
            heads.append(Head(token, meal, near=_whereabouts(tokens[at + 1 :])))
    return [head for token in tokens for head in heads if head.token is token]


def _is_eaten(tokens: Sequence[Token], at: int) -> bool:
    """ "After lunch" only says when, but "after lunch at Izuju" also says where."""
    says_when = has(lead_of(tokens[at], tokens, 2)[:1], "after", "before", "ends")
    is_a_time = says_when and not has(tokens[at + 1 : at + 2], "at")
    return tokens[at].scope not in ("refused", "maybe") and not is_a_time


def _table_after(heads: list[Head], tokens: Sequence[Token], at: int) -> Head | None:
    """A district that only says where the meal is comes out of `heads`."""
    rest = tokens[at + 1 :]
    head = next((each for each in heads if each.token.name and each.token in rest), None)
    if head is None or tokens[at].scope not in SAID:
        return None
    between, is_an_area = rest[: rest.index(head.token)], head.token.is_an_area
    if _may_serve(head.token) or has(between[-3:], "at") or not (between[1:] or is_an_area):
        return head
    if is_an_area and not has(between, "go", "and"):
        heads.remove(head)
        head.token.role = "near"
    return None


def _table_before(heads: Sequence[Head], before: Sequence[Token]) -> Head | None:
    head = next(
        (each for each in reversed(heads) if each.token.name and each.token in before), None
    )
    return head if head and _may_serve(head.token) and not head.meal else None


def _may_serve(token: Token) -> bool:
    if token.place:
        return serves_meals(token.place)
    return bool(token.name and not (token.name.found or token.name.elsewhere))


def _whereabouts(after: Sequence[Token]) -> Token | None:
    near = (e for e in after if (e.role == "near" and e.name and e.name.found) or e.is_("nearby"))
    return next(near, None)

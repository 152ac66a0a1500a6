"""Which stretches of a sentence say what is done, and which describe, refuse or suggest."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from tripwright_critic.checking.reader.tokens import Scope, Sentence, Token, has

# So many tokens on, it is clear whether a new clause has begun.
_AHEAD = 9
_LABEL_WORDS = 6


def label_of(tokens: Sequence[Token]) -> Sequence[Token]:
    """The few words before a line's colon, as in "Insider tip: ..."."""
    for at, token in enumerate(tokens[: _LABEL_WORDS + 3]):
        if token.is_("colon", "question") and token.word != "-":
            return tokens[:at]
    return []


def says_where(label: Sequence[Token]) -> bool:
    """As "Where" and "Address" do of the entry above, and "Where to eat" does not."""
    return has(label, "locates") and not has(label, "go")


def mark_scopes(sentence: Sentence) -> None:
    """Sets each token's scope, step and part."""
    whole = _scope_of_all(sentence)
    scope: Scope = whole or "main"
    outer: list[Scope] = []
    step = part = 0
    named = False
    for at, token in enumerate(sentence):
        ahead = sentence[at + 1 : at + 1 + _AHEAD]
        if token.is_("opening"):
            outer.append(scope)
            scope = "bracket" if scope == "main" else scope
        elif token.is_("closing"):
            scope = outer.pop() if outer else scope
        elif not outer and _moves_on(token, ahead, named=named, described=scope != "main"):
            step, part, scope, named = step + 1, part + 1, whole or "main", False
        elif not whole:
            # "Start with the Louvre", but "a fine view, with the Louvre below".
            has_begun = named or (token.is_("with") and at > 0 and sentence[at - 1].is_("comma"))
            scope = _next_scope(scope, token, ahead, named=has_begun, bracketed=bool(outer))
        part += token.is_("comma", "colon") and not outer
        named |= scope == "main" and _is_a_place(token)
        token.scope, token.step, token.part = scope, step, part


def _scope_of_all(sentence: Sentence) -> Scope | None:
    if sentence[-1].is_("question") and not has(sentence, "time"):
        return "refused"
    opening = next((each for each in sentence if not each.is_("opening", "slight", "and")), None)
    if opening and opening.is_("maybe", "or") and opening.word != "/":
        return "maybe"
    timed = has(sentence, "time", "then")
    # In "the park, and if it rains the museum instead" the park still stands.
    if not timed and has(takewhile(lambda each: each.word != "if", sentence), "remark"):
        return "refused"
    is_placed = timed or has(sentence, "period")
    return "maybe" if not is_placed and has(sentence[:4], "might") else None


def _is_a_place(token: Token) -> bool:
    """A title or a district only leads up to one."""
    name = token.name
    return bool(token.is_("name") and name and (token.place or (name.sure and not name.found)))


def _moves_on(token: Token, ahead: Sequence[Token], *, named: bool, described: bool) -> bool:
    if token.is_("then", "semicolon"):
        leads_in = token.is_("arrow") or has(ahead[:1], "colon")
        return named or described or not leads_in or has(ahead[:1], "time")
    if not token.is_("comma", "and", "with"):
        return False
    words = [each for each in ahead if not each.is_("slight", "and", "rough")]
    if not words:
        return False
    begins_a_clause = token.is_("comma") and ahead[0].word in ("and", "so") and not words[0].name
    if words[0].is_("lunch", "dinner") or (begins_a_clause and (named or described)):
        return True
    if token.is_("with"):
        return False
    timed = has(words[:2], "time") and words[0].is_("time", "at", "from", "name")
    timed = timed and has(words, "name", "lunch", "dinner", "go")
    in_a_period = words[0].is_("within", "after", "for") and has(words[:3], "period")
    in_a_period |= words[0].is_("name") and has(words[1:4], "period")
    # "Climbing" and "built" go on about the same place.
    acts = words[0].is_("go") and not words[0].word.endswith(("ed", "ing", "s"))
    return acts or (named and (timed or in_a_period))


def _is_for_today(ahead: Sequence[Token]) -> bool:
    """As in "save it for the evening", and not "for tomorrow evening"."""
    words = [each for each in ahead if not each.is_("slight", "rough", "early", "late")]
    return any(a.is_("for", "ends") and b.is_("time", "period") for a, b in pairwise(words))


def _next_scope(
    scope: Scope, token: Token, ahead: Sequence[Token], *, named: bool, bracketed: bool
) -> Scope:
    plain: Scope = "bracket" if bracketed else "main"
    if token.word == "without" and scope == "refused":
        return plain  # "Don't leave without seeing it."
    if token.word == "save" and _is_for_today(ahead):
        return scope
    if token.is_("refuses"):
        # "No queue" and "without a ticket" refuse only their noun.
        is_narrow = token.word in ("no", "without") and not any(
            e.is_("name", "to", "for") for e in ahead[:2]
        )
        return scope if is_narrow else "refused"
    if token.is_("maybe") or (token.is_("or") and named):
        return "maybe"
    if token.is_("colon") and scope != "refused":
        leads_on = has(ahead[:2], "time")
        return "described" if named and not (bracketed or leads_on) else plain
    if token.is_("comma") and scope != "main":
        if len(ahead) > 1 and ahead[0].is_("at") and ahead[1].is_("time"):
            return plain
        lists = has(ahead[:2], "name")
        stays = lists if scope != "described" else named
        return scope if stays else plain
    if token.word == "so" and not named:
        return scope
    if scope == "main" and (token.is_("describes") or (named and token.is_("with"))):
        return (
            scope if token.is_("ends") and ahead and ahead[0].is_("time", "rough") else "described"
        )
    return scope

"""Whether a name is of somewhere to go, or is only mentioned."""

from itertools import islice
from typing import Literal

from tripwright.contracts.places import Landmark
from tripwright.text.names import kinds_in, plain_words
from tripwright_critic.checking.reader.tokens import Role, Sentence, Token
from tripwright_critic.checking.reader.words import sorts_of

Stance = Literal["entry", "prose", "part", "remark"]
"""What a sentence is there for: to name a stop, to tell the day, to list a part of the stop
above, or to describe that stop."""
Lead = Literal["list", "sends", "go", "at", "to", "within", "from", "near", "sees", "for", "none"]

# A verb further back than this is not about the name.
_REACH = 10
_PASSED_THROUGH = {"hotel", "station", "airport", "port"}
_AREAS = {"neighbourhood", "square", "shopping"}


def mark_roles(sentence: Sentence, stance: Stance) -> None:
    """`mark_scopes` comes first."""
    before: Token | None = None
    stop: Token | None = None
    for at, token in enumerate(sentence):
        if not token.is_("name"):
            continue
        lead = _lead(sentence, at)
        same_step = stop if stop and stop.step == token.step else None
        if lead == "list" and before and _is_like(before, token):
            token.role = before.role
        elif same_step and _only_leads_up(same_step, token, lead):
            same_step.role, token.role = "near" if is_an_area(same_step) else "aside", "stop"
        else:
            lead = "none" if lead == "list" else lead
            token.role = _role(sentence, at, lead, stance, same_step, is_first=stop is None)
        before, stop = token, token if token.role == "stop" else stop
    if stance == "entry" and stop is None:
        _take_the_first(sentence)


def _is_like(before: Token, token: Token) -> bool:
    """In "the Louvre, Leonardo's home" the second name is no part of a list."""
    if before.role == "stop":
        return not is_vague(token) or (is_vague(before) and before.part == token.part)
    return not (is_vague(before) and token.place)


def is_an_area(token: Token) -> bool:
    place, found = token.place, token.name.found if token.name else None
    is_open = place and place.hours.advisory or (place and not place.price.amount)
    return isinstance(found, Landmark) or bool(place and is_open and _AREAS & {*place.categories})


def is_vague(token: Token) -> bool:
    return bool(token.name and not (token.name.found or token.name.sure or token.name.elsewhere))


def _lead(sentence: Sentence, at: int) -> Lead:
    """What the words before a name make of it."""
    token = sentence[at]
    left = [each for each in sentence[max(0, at - 3 * _REACH) : at] if each.step == token.step]
    if token.scope != "bracket":
        left = [e for e in left if e.scope != "bracket" and not e.is_("opening", "closing")]
    words = [each for each in reversed(left) if not each.is_("slight") or each.is_("to", "of")]
    joints = 0
    while joints < len(words) and words[joints].is_("comma", "and", "time", "price", "length"):
        joints += 1
    if joints < len(words) and words[joints].is_("name") and words[joints].scope == token.scope:
        return "list" if joints else "within"
    nearest: Lead = "none"
    for word in (each for each in words[:_REACH] if each.part == token.part):
        if token.scope == "described" and word.scope == "main":
            break
        # The view at a place, or from it, is had there.
        if word.is_("sees") and not (word.is_("view") and nearest in ("at", "from")):
            return "sees"
        if word.is_("name"):
            is_seen = word.role == "aside" and word.place and nearest not in ("at", "to", "from")
            if is_seen or not is_vague(word):
                return "sees" if is_seen else nearest
        if word.is_("go"):
            placed = nearest in ("near", "from", "within", "for") and not _moves(word, nearest)
            return nearest if placed else "sends" if word.is_("sends") else "go"
        if nearest == "none":
            nearest = _preposition(word)
    return nearest


def _moves(verb: Token, preposition: Lead) -> bool:
    """ "Walk through" and "head for" go there, where "have lunch in" says only whereabouts."""
    return preposition == "within" or (preposition == "for" and verb.is_("travels"))


def _preposition(word: Token) -> Lead:
    sorts: tuple[Lead, ...] = ("at", "to", "near", "within", "from", "for")
    return next((sort for sort in sorts if word.is_(sort)), "none")


def _only_leads_up(first: Token, token: Token, lead: Lead) -> bool:
    """As "the Crown Jewels" do to "at the Tower", and "in Gion" to "at Izuju"."""
    if token.scope != "main" or lead in ("sees", "near", "from", "for", "list"):
        return False
    if is_an_area(first):
        return lead == "at" and not is_an_area(token) and first.part == token.part
    # "At Septime in the Marais" is at Septime.
    return (
        is_vague(first)
        and not is_an_area(token)
        and (lead == "at" or bool(token.place and lead != "to"))
    )


def _role(
    sentence: Sentence, at: int, lead: Lead, stance: Stance, stop: Token | None, *, is_first: bool
) -> Role:
    token = sentence[at]
    if token.scope in ("refused", "maybe"):
        return "stand_by" if token.scope == "maybe" and lead != "sees" else "aside"
    if lead == "sees" or token.scope == "bracket":
        return "aside"
    if lead == "near" or _is_passed_through(sentence, at):
        return "near"
    if stance in ("remark", "part"):
        return _in_a_remark(sentence, at, lead, listed=stance == "part" and is_first)
    if token.scope == "described":
        return _in_a_description(sentence, at, lead, stance)
    if stop and not (lead in ("sends", "go") and not is_vague(token)):
        return _after_a_stop(sentence, at, lead, stop, stance)
    if is_vague(token):
        return _vague(sentence, at, lead, opens=stance == "entry" and is_first)
    if stance == "entry" and is_first and lead != "from":
        return "stop"
    return _in_prose(sentence, at, lead)


def _is_passed_through(sentence: Sentence, at: int) -> bool:
    """Where one sleeps or changes trains is no stop, so it need not be in the guide."""
    token = sentence[at]
    assert token.name is not None
    left = [each for each in sentence[max(0, at - 5) : at] if each.step == token.step]
    words = [each.word for each in left if each.word != "the"][-2:]
    if words in (["start", "from"], ["set off", "from"]) or words[-1:] in (["leave"], ["depart"]):
        return True
    if words[:1] == ["arrive"] and not token.name.elsewhere and is_an_area(token):
        return True
    if token.place or token.name.elsewhere:
        return False
    kinds = {token.name.found.kind} if token.name.found else kinds_in(token.name.words)
    eats = any(each.is_("lunch", "dinner", "snack") for each in left)
    own = (sorts_of(word) for word in plain_words(token.name.words))
    stays = any(each.is_("bed") for each in left) or any("bed" in each for each in own)
    return bool(kinds & _PASSED_THROUGH or stays) and not (eats and token.name.found is None)


def _in_a_remark(sentence: Sentence, at: int, lead: Lead, *, listed: bool) -> Role:
    token = sentence[at]
    if token.scope != "main":
        return "aside"
    if lead != "none" and _eats_at(sentence, at):
        return "stop"
    is_known = token.place or (token.name and token.name.elsewhere)
    is_told = any(each.is_("go") for each in sentence[:2]) and lead in ("go", "sends")
    moves_on = lead == "sends" and token.step > 0
    return (
        "stop"
        if (is_known and (listed or is_told)) or (moves_on and not is_vague(token))
        else "aside"
    )


def _in_a_description(sentence: Sentence, at: int, lead: Lead, stance: Stance) -> Role:
    token = sentence[at]
    if lead not in ("sends", "go", "at", "to") or (is_vague(token) and not _eats_at(sentence, at)):
        return "aside"
    timed = any(each.is_("time") and each.part == token.part for each in sentence)
    if (timed and lead in ("sends", "go")) or _eats_at(sentence, at):
        return "stop"
    return "doubt" if stance == "prose" or lead == "sends" else "aside"


def _after_a_stop(sentence: Sentence, at: int, lead: Lead, stop: Token, stance: Stance) -> Role:
    """With no verb that we know, it is another stop, or it says where the last one is."""
    token = sentence[at]
    left = sentence[max(0, at - _REACH) : at]
    between = left[left.index(stop) + 1 :] if stop in left else left
    goes_on = any(each.is_("and", "lunch", "dinner") for each in between)
    if is_vague(token):
        return "stop" if between[-1:] and between[-1].is_("at") and goes_on else "aside"
    if (goes_on and lead != "for") or lead == "to":
        return "stop" if stop.part == token.part or stance == "prose" else "aside"
    is_an_address = lead in ("within", "at") and stop.part == token.part
    return "doubt" if stance == "prose" and token.place and not is_an_address else "aside"


def _eats_at(sentence: Sentence, at: int) -> bool:
    token = sentence[at]
    left = [each for each in sentence[max(0, at - _REACH) : at] if each.part == token.part]
    there = any(each.is_("at") for each in left[-3:])
    return there and any(each.is_("lunch", "dinner", "snack") for each in left)


def _vague(sentence: Sentence, at: int, lead: Lead, *, opens: bool) -> Role:
    """Any proper name may be a dish's, a painter's or a painting's, so it needs a plain sign."""
    words = [each for each in sentence[max(0, at - 3) : at] if each.word != "the"]
    following = sentence[at + 1] if at + 1 < len(sentence) else None
    if words and (words[-1].is_("at") or (words[-1].is_("to") and lead == "sends")):
        return "stop"
    if following and following.word == "s":
        return "aside"
    direct = bool(words) and words[-1].is_("go", "colon", "then", "time", "lunch", "dinner")
    return "stop" if (opens and (direct or not words)) or (direct and lead == "sends") else "aside"


def _in_prose(sentence: Sentence, at: int, lead: Lead) -> Role:
    token = sentence[at]
    step = [each for each in sentence if each.step == token.step]
    if lead in ("from", "for"):
        eats = token.place and token.place.kind == "eatery"
        return "stop" if eats else "aside"
    if lead != "none":
        return "stop"
    placed = token.step > 0 or any(each.is_("time", "period") for each in step)
    return "stop" if placed or not is_told_of(sentence, at) else "doubt"


def is_told_of(sentence: Sentence, at: int) -> bool:
    """Whether the name is the subject of a sentence about it, alone or in a list."""
    rest = (
        each
        for each in sentence[at : at + _REACH]
        if not each.is_("name", "and") and each.word != "the"
    )
    return any(each.is_("tells") for each in islice(rest, 1))


def _take_the_first(sentence: Sentence) -> None:
    """An entry that names a place at all is of that place: "Sunset from X", "Lunch (X)"."""
    for at, token in enumerate(sentence):
        known = token.place or (token.name and token.name.sure and not token.name.found)
        if token.is_("name") and known and token.scope in ("main", "bracket"):
            travels = any(each.is_("travels", "transit", "taxi", "walk") for each in sentence[:at])
            lead = _lead(sentence, at)
            if token.role == "aside" and lead != "sees" and not (lead == "from" and travels):
                token.role = "stop"
                return

"""Whether a name is of somewhere to go, or is only mentioned."""

from itertools import groupby
from typing import Literal

from tripwright_critic.checking.reader.leads import Mention
from tripwright_critic.checking.reader.tokens import Role, Sentence, Token, has

Stance = Literal["entry", "prose", "part", "remark"]
"""What a sentence is there for: to name a stop, to tell the day, to list a part of the stop
above, or to describe that stop."""


def mark_roles(sentence: Sentence, stance: Stance, *, bolds: bool = False) -> None:
    """`mark_scopes` comes first. With `bolds`, the writer sets this line's stops in bold."""
    mentions = [Mention(sentence, at) for at, each in enumerate(sentence) if each.is_("name")]
    before: Token | None = None
    stop: Token | None = None
    for mention in mentions:
        token = mention.token
        beside = stop if stop and stop.step == token.step else None
        if mention.is_a_vehicle:
            token.sorts = frozenset(["transit"])
        elif beside and mention.is_an_address:
            token.role = "near"
        elif mention.lead == "list" and before and _is_like(before, mention):
            token.role = before.role
        elif beside and _only_leads_up(beside, mention):
            beside.role, token.role = "near" if beside.is_an_area else "aside", "stop"
        else:
            role = _set_aside(mention) or _role(mention, stance, beside, is_first=stop is None)
            token.role = _by_its_type(role, mention) if bolds and stance != "remark" else role
        token.hedged = mention.may_not_be_entered
        before, stop = token, token if token.is_a_stop else stop
    for step, group in groupby(mentions, lambda each: each.token.step):
        own = list(group)
        is_an_entry = stance == "entry" and step == mentions[0].token.step
        is_timed = stance == "prose" and any(e.is_("time") and e.step == step for e in sentence)
        if (is_an_entry or is_timed) and not any(each.token.is_a_stop for each in own):
            _take_the_first(own, is_an_entry=is_an_entry)


def _is_like(before: Token, mention: Mention) -> bool:
    """In "the Louvre, Leonardo's home" the second name is no part of a list."""
    token = mention.token
    if before.is_a_stop:
        is_last = mention.follows("and") and not any(
            each.word.isalpha() for each in mention.after[:1]
        )
        is_inside = (
            mention.follows("comma")
            and has(mention.after[:1], "comma", "and")
            and has(mention.after[1:2], "name")
        )
        return (
            not token.is_vague
            or is_last
            or is_inside
            or (before.is_vague and before.part == token.part)
        )
    return not (before.is_vague and token.place)


def _only_leads_up(first: Token, mention: Mention) -> bool:
    """As "the Crown Jewels" do to "at the Tower", and "in Gion" to "at Izuju"."""
    token, between = mention.token, mention.since(first)
    if token.scope != "main" or token.is_an_area or has(between, "and"):
        return False
    if first.is_an_area:
        return mention.lead == "at" and first.part == token.part
    titles = bool(token.place) and mention.lead in ("none", "within", "go", "sends")
    return first.is_vague and (mention.lead == "at" or titles)


def _set_aside(mention: Mention) -> Role | None:
    """The role of a name that is no stop, whatever its sentence is there for."""
    token = mention.token
    if token.scope == "refused" or mention.lead == "sees" or mention.is_declined:
        return "aside"
    if mention.is_far_off:
        return "mention"
    is_a_table = token.place and token.place.kind == "eatery" and mention.follows("of")
    is_timed = token.place and mention.has_its_own_time and not mention.follows("near", within=2)
    if (mention.lead == "near" and not (is_a_table or is_timed)) or mention.is_passed_through:
        return "near"
    if mention.is_a_meeting_point:
        return "near"
    if token.scope == "maybe" and not (mention.has_its_own_time and not mention.follows("or")):
        return "stand_by"
    if token.scope != "main" and mention.is_said_to_be_closed:
        return "aside"
    return "mention" if token.scope == "bracket" and not mention.is_recommended else None


def _role(mention: Mention, stance: Stance, beside: Token | None, *, is_first: bool) -> Role:
    token = mention.token
    if stance in ("remark", "part"):
        return _in_a_remark(mention, listed=stance == "part" and mention.opens)
    if mention.is_recommended and not (beside and beside.place and beside.place.kind == "eatery"):
        return "stop"
    if mention.has_its_own_time and not (token.is_vague or _says_where(mention, beside)):
        return "stop" if token.scope == "main" else "likely"
    if token.place and stance == "entry" and mention.stands_alone:
        return "stop" if not (beside and token.is_an_area) else "near"
    if token.scope == "described":
        return _in_a_description(mention, stance)
    if beside and not (mention.is_gone_to and token.name and token.name.found):
        return _after_a_stop(mention, beside, stance)
    if token.is_vague:
        return _vague(mention, opens=stance == "entry" and is_first)
    if stance == "entry" and is_first and mention.lead != "from":
        return "stop"
    return _in_prose(mention)


def _says_where(mention: Mention, stop: Token | None) -> bool:
    if stop is None or stop.part != mention.token.part or mention.lead not in ("within", "at"):
        return False
    return not any(each.is_("and", "lunch", "dinner", "time") for each in mention.since(stop))


def _by_its_type(role: Role, mention: Mention) -> Role:
    if mention.token.bold:
        return "stop" if role in ("likely", "doubt") else role
    return "mention" if role == "doubt" and not mention.has_a_time else role


def _in_a_remark(mention: Mention, *, listed: bool) -> Role:
    token = mention.token
    if token.scope != "main":
        return "mention"
    if mention.is_eaten_at or (listed and (token.is_known or mention.before)):
        return "stop"
    if mention.is_where_to_do_it and not (token.name and token.name.found):
        return "doubt"
    is_next = mention.follows("period", "then", within=6) and token.step
    is_led = mention.is_gone_to or (token.bold and mention.lead == "at")
    if token.is_known and (is_led or is_next or mention.is_said_to_be_next):
        return "likely"
    return "likely" if mention.lead == "sends" and token.step and not token.is_vague else "mention"


def _in_a_description(mention: Mention, stance: Stance) -> Role:
    timed = any(each.is_("time") for each in (*mention.clause, *mention.after[:3]))
    if mention.is_eaten_at or (timed and mention.is_gone_to and not mention.token.is_vague):
        return "likely"
    is_led = mention.lead in ("go", "at", "to", "within") and stance == "prose"
    may_be = is_led or mention.lead == "sends" or (stance == "entry" and mention.follows("and"))
    return "doubt" if may_be and mention.token.is_known and not mention.is_told_of else "mention"


def _after_a_stop(mention: Mention, stop: Token, stance: Stance) -> Role:
    """It is another stop, or it says where the last one is, or what is seen there."""
    token, lead = mention.token, mention.lead
    goes_on = any(each.is_("and", "lunch", "dinner") for each in mention.since(stop)[:10])
    if token.is_vague:
        is_another = goes_on or stop.part != token.part
        return "stop" if token.bold or (is_another and mention.is_right_at) else "aside"
    if mention.is_gone_to:
        has_a_purpose = not goes_on and has(mention.before[1:3], "to")
        return "aside" if has_a_purpose and not token.is_known else "stop"
    if lead == "for" and token.place and stop.is_an_area:
        return "stop"  # "Out to Djurgården for the Vasa"
    if (goes_on and lead != "for") or lead == "to":
        if stop.part == token.part:
            return "stop" if lead != "none" or mention.has_a_time else "likely"
        return _in_prose(mention) if stance == "prose" or mention.has_a_time else "mention"
    if _says_where(mention, stop):
        # "The Palm House at Kew" is a visit to Kew, but a café at a museum has its own door.
        is_its_whole = stop.name and not stop.name.found and token.place and not token.is_an_area
        return "likely" if is_its_whole and lead == "at" else "near"
    is_brief = len(mention.since(stop)) <= 3 and lead == "none"
    return "doubt" if token.place and (stance == "prose" or is_brief) else "mention"


def _vague(mention: Mention, *, opens: bool) -> Role:
    """Any proper name may be a dish's, a painter's or a painting's, so it needs a plain sign."""
    if mention.is_right_at or (mention.follows("to") and mention.is_gone_to):
        return "stop"
    if (
        opens
        and mention.follows("within")
        and mention.token.name
        and " " in mention.token.name.words
    ):
        return "stop"  # "Mulled wine in La Petite France"
    direct = mention.follows("go", "colon", "then", "time", "lunch", "dinner", "snack")
    is_plain = (opens and not mention.before) or (direct and (opens or mention.lead == "sends"))
    return "stop" if is_plain or mention.token.bold else "aside"


def _in_prose(mention: Mention) -> Role:
    token, lead = mention.token, mention.lead
    if lead in ("from", "for"):
        eats = token.place and token.place.kind == "eatery"
        return (
            "stop"
            if eats or (lead == "for" and mention.has_a_time)
            else "doubt"
            if lead == "for"
            else "mention"
        )
    # "Start at the Louvre" is an instruction, where "most people go to the Louvre" is not.
    subject = [each for each in mention.before[-3:] if not each.sorts]
    is_next = token.step > 0 or mention.follows("then", "after", within=3)
    eats = bool(token.place and token.place.kind == "eatery" and not mention.is_told_of)
    if (
        mention.has_a_time
        or eats
        or mention.is_eaten_at
        or (mention.is_gone_to and len(subject) < 2)
    ):
        return "stop"
    if mention.is_told_of:
        return "doubt"
    if mention.follows("colon") or (is_next and (lead != "none" or len(mention.before) <= 3)):
        return "stop"
    is_said_of = mention.follows("tells", within=10) and not mention.is_gone_to
    return "doubt" if is_said_of or (lead == "none" and len(mention.before) > 3) else "likely"


def _take_the_first(mentions: list[Mention], *, is_an_entry: bool) -> None:
    """An entry or a time that names a place at all is of that place: "Buns from X", "Lunch (X)"."""
    for mention in (each for each in mentions if each.token.is_("name")):
        token = mention.token
        if token.is_vague or token.is_an_area or mention.is_set_out_from:
            continue
        is_offered = is_an_entry and token.role == "stand_by" and mention.has_a_time
        if is_offered or (token.role == "mention" and token.scope != "described"):
            token.role = "stop" if is_an_entry else "likely"
            return
        is_the_point = not mention.follows("with", "lunch", "dinner", "snack", "rest", within=10)
        if mention.follows("view", within=2) and is_the_point:
            token.role = "doubt"  # "A private view of X"

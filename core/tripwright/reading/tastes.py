"""The places, and the kinds of place, that the traveller wants and refuses."""

from tripwright.contracts.wishes import Interest, MustSee, Theme
from tripwright.domain.categories import vocabulary
from tripwright.reading.days import day_of, is_several_days
from tripwright.reading.draft import RequestDraft
from tripwright.reading.lexicon import is_known
from tripwright.reading.loose_hours import WHOLE_TRIPS
from tripwright.reading.passage import Passage, Stance, Token, use
from tripwright.reading.statements import (
    in_statement,
    quote_with_cue,
    says,
    set_aside,
    statement,
    strange_words,
)
from tripwright.render.notes import note

_LONGEST_NAME = 80
_MOST_WORDS_OF_AN_INTEREST = 3
_NATIONAL = ("ese", "an", "ish", "french", "greek", "thai")
_ADJECTIVES = ("historic", "ruins", "palace", "nature", "modern_art")
_EAGER = ("like", "see", "for")
_ANY_FOOD = "restaurant"


def _stance_of(tokens: list[Token]) -> tuple[Stance, Token]:
    """Within one text, wanting and refusing the same thing is a conflict to ask about."""
    telling = [token for token in tokens if token.stance != "neutral"] or tokens
    agreed = all(token.stance == telling[0].stance for token in telling)
    return telling[0].stance if agreed else "unsure", telling[0]


def _is_plural(passage: Passage, token: Token) -> bool:
    return passage.plain[token.end - 1] == "s"


def _heads(passage: Passage) -> dict[Token, Token]:
    """The category that directly follows a word, as "museums" follows "wax"."""
    return {
        word: head
        for word, head in zip(passage.tokens, passage.tokens[1:], strict=False)
        if head.kind == "category" and passage.plain[word.end : head.start] in (" ", "-")
    }


def _judged_unknowably(passage: Passage, token: Token) -> bool:
    """As in "museums make me yawn": to take that for a wish could be to reverse it."""
    if token.cue or not passage.after(token.end, r"is|are|(?:make|give|leave|put|send|drive)s?"):
        return False
    later = [t for t in passage.beside(token, "unknown") if 0 < t.start - token.end < 30]
    return bool(later) and not passage.is_proper(later[0])


def _is_weighed_up(passage: Passage, token: Token) -> bool:
    clause = passage.clauses[token.clause]
    if token.cue and token.cue.kind == "verdict":
        return False
    if says(passage, token, "<conditional>"):
        return not (token.cue and token.cue.value in ("see", "like"))
    if passage.after(clause[-1].end, "but|though|however"):
        return says(passage, token, "<reported>")
    if not passage.after(clause[-1].end, r"\?+"):
        return False
    alone = len(clause) == 1 and passage.opens_sentence(token.start)
    answered = bool(passage.text[clause[-1].end :].strip("? "))
    return bool(passage.after(clause[0].start, "<wondering>") or (alone and answered))


def _is_refused_only_then(passage: Passage, token: Token, draft: RequestDraft) -> bool:
    """As in "no museums on day 2", which allows them on the other days."""
    if token.stance != "against" or token.used:
        return False
    if passage.before(token.start, "(?:start|begin|end|finish) (?:with|at|on)(?: an?| the)?"):
        return True
    if says(passage, token, "<conditional>") and not says(passage, token, "if (?:i|we)"):
        return True
    several = draft.amending or is_several_days(passage)
    return bool(passage.after(token.end, "<only_then>")) or any(
        several and passage.joined_by(token.end, day.start, "on(?: the| our| my)?")
        for day in passage.beside(token, "day", "date", "aside")
        if not day.used
    )


def _is_in_doubt(passage: Passage, token: Token) -> bool:
    if says(passage, token, "<grudging>") and not (token.cue and token.cue.value in _EAGER):
        return True
    if passage.before(token.start, "<mentioned_before>") or _is_weighed_up(passage, token):
        return True
    return token.cue is None and bool(token.quoted or passage.after(token.start, "<a_terminal>"))


def _is_asked_for(passage: Passage, token: Token) -> bool:
    booked = passage.beside(token, "booking") and not says(passage, token, "<refusing>")
    return bool(token.cue in statement(passage, token) or passage.beside(token, "time") or booked)


def _is_among_strange_words(passage: Passage, token: Token, heads: dict[Token, Token]) -> bool:
    strange = [
        each
        for each in strange_words(passage, token)
        if each not in heads and not passage.before(each.start, "and|or|&")
    ]
    # "Sick to death of temples".
    governed = (
        passage.joined_by(t.end, token.start, "(?:of|with|by|off)(?: the)?") for t in strange
    )
    return bool(strange) and (any(governed) or says(passage, token, "<speakers>|<a_verb>"))


def _is_only_mentioned(passage: Passage, token: Token, heads: dict[Token, Token]) -> bool:
    """Whether nothing asks for it, and the rest of its sentence could be saying anything."""
    if token.used or token.stance != "for" or token.value == _ANY_FOOD:
        return False
    if _is_in_doubt(passage, token):
        return True
    # "Not the whole day in temples".
    limits = in_statement(passage, token, "length", "aside")
    return not _is_asked_for(passage, token) and bool(
        passage.after(token.end, "<mentioned_after>")
        or any(each.stance == "against" and each.end < token.start for each in limits)
        or _is_among_strange_words(passage, token, heads)
    )


def _is_other_sense(passage: Passage, token: Token, head: Token | None) -> bool:
    """Whether a category's word is not naming that category here."""
    word = passage.plain[token.start : token.end]
    if word in ("design", "craft", "book", "park"):
        return bool(passage.after(token.end, "an?|me|us|my|our|the|it|them"))
    if word.endswith(_NATIONAL) and passage.before(
        token.start,
        "i'?m|am|we'?re|are|is|(?:speak|read|know|understand)s?(?: no| any| much| little| some)?",
    ):
        return True
    if word.endswith("ans") and vocabulary()[token.value].kind == "eatery":
        return True  # Americans are not a cuisine.
    if head is None or head.value == _ANY_FOOD or _is_plural(passage, token):
        return False
    if word in ("modern", "contemporary"):
        return head.value not in ("museum", "gallery")
    if vocabulary()[token.value].kind != vocabulary()[head.value].kind:
        return word.endswith(_NATIONAL)  # Japanese gardens are not food.
    # "No historic churches" allows other history.
    return token.stance != "for" and token.value in _ADJECTIVES


def _read_categories(passage: Passage, draft: RequestDraft, heads: dict[Token, Token]) -> None:
    said: dict[str, list[Token]] = {}
    qualifiers = {head: word for word, head in heads.items()}
    for token in passage.of("category"):
        qualifier, refused = qualifiers.get(token), token.stance == "against"
        if _judged_unknowably(passage, token):
            continue
        if refused and qualifier and qualifier.kind == "unknown" and not qualifier.used:
            continue  # "No wax museums" does not refuse every museum.
        if token.value == _ANY_FOOD:
            token.used = not refused or (qualifier is not None and qualifier.kind != "cue")
            continue
        token.used = True
        narrowed = qualifier and qualifier.value == "modern_art" and token.value == "museum"
        if narrowed or _is_other_sense(passage, token, heads.get(token)):
            continue
        if refused and passage.before(token.start, "<only_few>"):
            draft.assumptions.append(note("tastes.few", category=token.value))
        said.setdefault(token.value, []).append(token)
    for category, tokens in said.items():
        stance, token = _stance_of(tokens)
        draft.weigh(Interest(category=category, quote=quote_with_cue(passage, token)), stance)


def _is_capitalised_name(passage: Passage, token: Token) -> bool:
    if says(passage, token, "<in_the_past>|loved|liked") and token.stance == "for":
        return False
    listed = passage.beside(token, "booking") or passage.before(token.start, r"the|at|and|[,:&+]")
    return bool(token.cue or listed) and not passage.before(token.start, "an?|i'?m")


def _is_to_be_seen(passage: Passage, token: Token, cue: Token) -> bool:
    typed = passage.typed(token)
    # In "my pins gave out" and "we keep forgetting things", neither word is what it seems.
    if passage.before(cue.start, "my|our|his|her|their|an?|the") or typed.endswith("ed"):
        return False
    alone = cue.end + 1 == token.start and passage.after(token.end, "<after_a_name>")
    return bool(passage.before(token.start, "the") or (alone and not is_known(typed)))


def _is_lower_case_name(passage: Passage, token: Token) -> bool:
    cue = token.cue
    if _is_plural(passage, token) or passage.after(token.end, "<vague_nouns>"):
        return False
    if cue and cue.kind == "verdict":
        return token.stance == "for" and passage.typed(cue).lower().endswith("must")
    if cue and cue.value == "see":
        return _is_to_be_seen(passage, token, cue)
    meant = passage.beside(token, "booking") or (cue and cue.value == "shun")
    return bool(meant and passage.before(token.start, "the"))


def _is_name(passage: Passage, token: Token) -> bool:
    """Whether unknown words stand where the name of a place would."""
    typed = passage.typed(token)
    if len(typed) > _LONGEST_NAME or not any(map(str.isalpha, typed)):
        return False
    if token.stance == "for" and _is_weighed_up(passage, token):
        return False
    return (_is_capitalised_name if passage.is_proper(token) else _is_lower_case_name)(
        passage, token
    )


def _is_interest(passage: Passage, token: Token, head: Token | None) -> bool:
    typed = passage.typed(token)
    describes = head is not None and not passage.before(token.start, "<speakers>")
    liked = describes or (token.cue is not None and token.cue.value == "like")
    brief = typed[0].isalpha() and len(typed.split()) <= _MOST_WORDS_OF_AN_INTEREST
    return token.stance == "for" and liked and brief and not says(passage, token, "<conditional>")


def _is_dated(passage: Passage, name: Token) -> bool:
    """As in "Versailles on the last day" and "day 2: Versailles"."""
    return any(
        passage.joined_by(name.end, day.start, "(?:on|for)(?: the| our| my)?")
        or (day.kind == "day" and passage.joined_by(day.end, name.start, "(?:the)?"))
        for day in passage.beside(name, "day", "date")
    )


def _weigh_place(passage: Passage, name: str, tokens: list[Token], draft: RequestDraft) -> None:
    stance, token = _stance_of(tokens)
    quote, day = quote_with_cue(passage, token), None
    for each in tokens:
        if each.stance == "for" and _is_dated(passage, each):
            quote, day = passage.clause_of(each), day_of(passage, each)
    draft.weigh(MustSee(name=name, quote=quote), stance, day)


def _read_names(passage: Passage, draft: RequestDraft, heads: dict[Token, Token]) -> None:
    said: dict[str, list[Token]] = {}
    for token in passage.of("name", "unknown"):
        if token.used or _judged_unknowably(passage, token):
            continue
        head = heads.get(token)
        if token.kind == "name" or (head is None and _is_name(passage, token)):
            said.setdefault(passage.typed(token), []).append(token)
            use(token, *passage.beside(token, "booking", "meal"))
            # A must-see has no way to hold "in the morning", so that is listed as not understood.
            for word in passage.beside(token, "filler"):
                word.used &= not (word.value in WHOLE_TRIPS and word.start > token.start)
        elif _is_interest(passage, token, head):
            theme = passage.text[token.start : (head or token).end]
            draft.add(Theme(theme=theme, quote=passage.quote(token, head or token)))
            token.used = True
    for name, tokens in said.items():
        _weigh_place(passage, name, tokens, draft)


def read_tastes(passage: Passage, draft: RequestDraft) -> None:
    heads = _heads(passage)
    for token in passage.of("name", "category"):
        if _is_only_mentioned(passage, token, heads) or _is_refused_only_then(
            passage, token, draft
        ):
            set_aside(passage, token)
        elif token.stance == "for" and (then := passage.after(token.end, "<only_then>")):
            # No wish carries "at night" or "after lunch".
            for word in passage.beside(token, "filler"):
                word.used &= not token.end <= word.start < then.end()
    _read_names(passage, draft, heads)
    _read_categories(passage, draft, heads)

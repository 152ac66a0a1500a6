"""Which places a line of a timetable names."""

import re
from dataclasses import dataclass

from tripwright.contracts.places import Landmark, Meal, Place
from tripwright.guide.store.city_guide import Guide, is_called
from tripwright.text.names import kinds_in, name_words, plain_words
from tripwright_critic.checking import timetable_words as words

# What follows one of these describes what went before.
_CLAUSE = re.compile(r"\s-+\s|[|:;(\[!?]|(?<!\bSt)(?<!\bMt)(?<!\bSte)(?<!\b[A-Z])\.(?:\s|$)")
_LIST = re.compile(r"\s(?:and|then|or|to)\s|\s?(?:[,&+/]|->)\s?", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W_]+(?:['.-][^\W_]+)*")
_AREAS = {"district", "station", "airport", "port"}
_PASSED_THROUGH = {"hotel", "station", "airport"}
MAX_CLAUSES = 4
MAX_WORDS = 16
MAX_NAME_WORDS = 8
MAX_NAMES = 6


@dataclass(frozen=True)
class Mention:
    name: str
    found: Place | Landmark | None
    approximate: bool = False
    """It says only whereabouts something is, as in "lunch near the Louvre"."""


def meal_in(text: str) -> Meal | None:
    opening = " ".join(_clauses(text)[:2]).casefold()
    opening = re.sub(r"\b(?:after|before|pre|post|until)[ -]\w+", "", opening)
    return next((words.MEALS[word] for word in plain_words(opening) if word in words.MEALS), None)


def mentions(text: str, guide: Guide) -> list[Mention]:
    """The names in the first clause that has any. Later clauses are description."""
    clauses = _clauses(text)
    doubtful: list[Mention] = []
    for number, clause in enumerate(clauses):
        named = _in_clause(clause, guide)
        if any(mention.found for mention in named):
            # "Zen hour: Ryoan-ji" starts with a title. "Zork (like the Louvre)" does not.
            if not doubtful or f"{clauses[number - 1]}: {clause}" in text:
                return named
            break
        doubtful = doubtful or (named if _is_label(clauses[:number]) else [])
        if doubtful and any(names_a_kind(each.name) for each in doubtful):
            break
    return doubtful


def _clauses(text: str) -> list[str]:
    clauses = (clause.strip(' )]"“”') for clause in _CLAUSE.split(text))
    return [clause for clause in clauses if any(c.isalpha() for c in clause)][:MAX_CLAUSES]


def _is_label(clauses: list[str]) -> bool:
    """Such as "Late morning", or nothing at all."""
    return words.FILLERS.issuperset(plain_words(" ".join(clauses)))


def names_a_kind(name: str) -> bool:
    """Whether it says what sort of place it is, as a title such as "Zen hour" does not."""
    return bool(kinds_in(name) - {"district"})


def _in_clause(clause: str, guide: Guide) -> list[Mention]:
    """A clause may be a list of names, and a name may have "and" in it."""
    parts = _LIST.split(clause, maxsplit=MAX_NAMES)[:MAX_NAMES]
    whole = _across(parts, clause, guide) if len(parts) > 1 else None
    named: dict[str, Mention] = {}
    for part in parts:
        tokens = _tokens(part)
        own = set(name_words(part)) - words.FILLERS
        if whole and own and own <= set(name_words(whole.name)):
            match: Mention | None = whole
        else:
            match = _match(tokens, guide) or _unknown(tokens, guide, sure_only=bool(named))
        if match and not (named and _only_describes(match, tokens)):
            named.setdefault((match.found or match).name, match)
    return list(named.values())[: 1 if " or " in clause else None]


def _across(parts: list[str], clause: str, guide: Guide) -> Mention | None:
    """A place whose name runs over several parts, such as the Victoria and Albert Museum."""
    tokens, apart = _tokens(clause), [set(name_words(part)) for part in parts]
    for start, end in _spans(tokens):
        name = " ".join(tokens[start:end])
        if not any(each.issuperset(name_words(name)) for each in apart):
            place = guide.find(name)
            if place and is_called(place, name):
                return Mention(name, place)
    return None


def _only_describes(mention: Mention, tokens: list[str]) -> bool:
    """As after a stop do "with views of the Eiffel Tower" and "a World Heritage Site"."""
    if mention.approximate or tokens[0].casefold() in ("a", "an", "one"):
        return True
    alone = name_words(" ".join(tokens)) == name_words(mention.name)
    return not (mention.found or alone or names_a_kind(mention.name))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)[:MAX_WORDS]


def _is_in(token: str, vocabulary: frozenset[str]) -> bool:
    return token[0].isdigit() or vocabulary.issuperset(plain_words(token))


def _says_near(tokens: list[str]) -> bool:
    return not words.WHEREABOUTS.isdisjoint(map(str.casefold, tokens))


def _spans(tokens: list[str]) -> list[tuple[int, int]]:
    """The runs of words that could be a whole name, longest first.

    A run never stops inside a name, or the Golden Dragon Temple would pass for the Golden Temple.
    """
    loose = [_is_in(token, words.FILLERS) for token in tokens]
    for index, token in enumerate(tokens):
        if token.casefold() in words.JOINTS:
            loose[index] = index == 0 or loose[index - 1] or not tokens[index - 1][0].isupper()

    def edge(index: int) -> bool:
        if index in (0, len(tokens)) or loose[index - 1] or loose[index]:
            return True
        before, after = tokens[index - 1 : index + 1]
        joined = {before.casefold(), after.casefold()} & words.JOINTS
        cased = index > 1 or not before[0].isupper()  # A line's first word is capital anyway.
        return (
            not joined
            and before[0].isupper() != after[0].isupper()
            and (cased or _is_in(after, words.COMMON))
        )

    edges = [index for index in range(len(tokens) + 1) if edge(index)]
    spans = [
        (a, b) for a in edges for b in edges if a < b <= a + MAX_NAME_WORDS and not all(loose[a:b])
    ]
    return sorted(spans, key=lambda span: span[0] - span[1])


def _match(tokens: list[str], guide: Guide) -> Mention | None:
    for start, end in _spans(tokens):
        name = " ".join(tokens[start:end])
        if tokens[start].casefold() not in words.WHEREABOUTS and (found := _look_up(name, guide)):
            near = _says_near(tokens[:start])
            # In "Moon Palace near the Louvre" it is the Moon Palace that is visited.
            if near and (unknown := _unknown(tokens[:start], guide, sure_only=True)):
                return _match(tokens[:start], guide) or unknown
            return Mention(name, found, near)
    return None


def _look_up(name: str, guide: Guide) -> Place | Landmark | None:
    place = guide.find(name)
    if place and is_called(place, name):
        return place
    if is_everyday(name, guide):
        return None
    # "Arashiyama" is the district, though it is also half the name of a bamboo grove.
    landmark = next((each for each in guide.landmarks if is_called(each, name)), None)
    if landmark is None and place is None and kinds_in(name) & _AREAS:
        area = guide.locate(name) if not _is_in(name.split()[0], words.FILLERS) else None
        return area if area and area.kind in _AREAS else None
    return landmark or place


def is_everyday(text: str, guide: Guide) -> bool:
    plain, city = plain_words(text), plain_words(guide.city.name)
    return all(word in words.COMMON or word in city or word[0].isdigit() for word in plain)


def _unknown(tokens: list[str], guide: Guide, *, sure_only: bool) -> Mention | None:
    """What reads as a name, though the guide lacks it."""
    for start, end in reversed(_spans(tokens)):
        name = " ".join(tokens[start:end])
        if is_everyday(name, guide):
            continue
        capital = any(token[0].isupper() for token in tokens[max(start, 1) : end])
        alone = (start, end) == (0, len(tokens)) and name[0].isupper() and end == 1
        after_at = start > 0 and tokens[start - 1].casefold() == "at"
        if capital or alone or (not sure_only and (after_at or names_a_kind(name))):
            # Where one sleeps or changes trains is no stop, so it need not be in the guide.
            passing = kinds_in(name) & _PASSED_THROUGH or "check" in plain_words(tokens[0])
            return Mention(name, None, bool(passing) or _says_near(tokens[:start]))
    return None

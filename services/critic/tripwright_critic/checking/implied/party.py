"""The itinerary's own words for who is going, where they stay and the most that they spend."""

from collections.abc import Iterator, Sequence

from tripwright.guide.store.known_names import KnownNames
from tripwright.reading.amounts import find_amounts
from tripwright.text.currencies import sign_pattern
from tripwright.text.names import place_key
from tripwright_critic.checking.costs.words import said_by
from tripwright_critic.checking.days.outline import Outline
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.words import pattern

_COUNT = r"\b(?:\d\d?|one|two|three|four|five|six|seven|eight)"
_AGES = r"\d\d?(?:(?:,| and| &) \d\d?){0,9}"
_PARTY = pattern(
    rf"{_COUNT} (?:<grown_ups>|of us\b)(?:(?:,| and| ?[+&]| with) ?(?:{_COUNT}|an?) <children>"
    rf"(?: \((?:ages? |aged )?{_AGES}\)|,? (?:ages?|aged) {_AGES})?)?"
    rf"|\b(?:family|group|party) of {_COUNT}\b|\bfor a couple\b(?! of)"
    rf"|\bfor {_COUNT}\b(?![ -]?(?:\w|[.:,]\d))"
)
_LABELLED_PARTY = pattern(rf"(?:<grown_ups>|party size|group size): ({_COUNT})(?= ?$| [|·•])")
_SUM = rf"(?:{sign_pattern()}|[a-z]{{3}})? ?\d[\d,.]*+(?! ?(?:-|to) ?\D{{0,3}}\d)"
_SUM_AND_TERMS = rf"{_SUM}(?:[^;|·•().,!?]|[.,](?=\d)){{0,30}}"
_IS = r"(?: of| is| ?:)? (?:max\.? |up to |under )?"
# With any other word before it, it may be a fare's, as in "Oyster cap".
_CEILING = pattern(rf"(?:^|[|·•,.] |<before_a_ceiling> )<ceilings>{_IS}({_SUM_AND_TERMS})")
_UNDER = pattern(rf"\b(?:under|less than) ({_SUM_AND_TERMS})")
_BUDGET = pattern(
    rf"\bbudget{_IS}{_SUM_AND_TERMS}"
    rf"|(?:{sign_pattern()} ?[\d,.]{{1,12}}|\b\d[\d,.]{{0,11}} (?-i:[A-Z]{{3}}))"
    r"(?: \w+ (?:day|person))? budget\b"
)
_ESTIMATE, _LIMIT = pattern("<estimates>"), pattern("<limits>(?: total| daily)? $")
_BASE = pattern(r"staying at: (.{1,80}?)(?: - |$)")
_FOR_WHOM = pattern(r"\bfor\b|<grown_ups>:")


def party_words(outline: Outline) -> str:
    """After the timetable, only what the costs are for says who is going."""
    asides = (line for day in outline.days for line in day.asides)
    closing = (line for line in asides if line.heading or "total" in line.text.lower())
    for line in [*outline.preamble, *(each for each in closing if _FOR_WHOM.search(each.text))]:
        if found := _PARTY.search(line.text):
            return found[0]
        if found := _LABELLED_PARTY.search(line.text):
            return f"{found[1]} people"
    booked = [line.people for line in outline.lines if isinstance(line, Row) and line.people]
    return f"{max(set(booked), key=booked.count)} people" if booked else ""


def base_named(outline: Outline, known: KnownNames) -> str | None:
    """Only a place that a guide has, since the rides from any other cannot be worked out."""
    named = (found[1] for line in outline.lines if (found := _BASE.match(line.text)))
    return next((each for each in named if known.cities_with(place_key(each))), None)


def budget_words(outline: Outline) -> Iterator[str]:
    """One that only sums the plan up is no limit."""
    opening = set(map(id, outline.preamble))
    for line in (each for each in outline.lines if "budget" in each.text.lower()):
        for found in _BUDGET.finditer(line.text):
            before = line.text[max(found.start() - 25, 0) : found.start()]
            is_a_label = ":" in found[0] and not (before or line.depth or isinstance(line, Row))
            is_stated = id(line) in opening or _LIMIT.search(before) or is_a_label
            if is_stated and not (_ESTIMATE.search(before) or "night" in found[0]):
                yield found[0]
    yield from (f"budget {words}" for words in _ceilings(outline.preamble) if find_amounts(words))


def _ceilings(preamble: Sequence[Line]) -> Iterator[str]:
    """As in "Your limit: €100 each", or the title "Rome for under €300"."""
    for at, line in enumerate(preamble):
        found = _CEILING.search(line.text) or (None if at else _UNDER.search(line.text))
        if found and not said_by(line.text[: found.end()]).topic:
            yield found[1]

"""Diet, pace, spending, getting about, and meals to leave out."""

from typing import Any

from tripwright.contracts import wishes as w
from tripwright.contracts.places import Meal
from tripwright.reading.days import day_of, own_day
from tripwright.reading.draft import RequestDraft
from tripwright.reading.lexicon import data
from tripwright.reading.passage import Passage, Token, use
from tripwright.reading.stance import quote_with_cue
from tripwright.text.numbers import count, readings

_KM_A_MILE = 1.609
_METRES_A_MINUTE = 60


def _walking_limit(figure: str, unit: str) -> w.DailyWalk | w.LongestWalk:
    if figure.startswith("half"):
        number = 0.5
    else:
        number = float(readings(figure)[0]) if figure[0].isdecimal() else count(figure)
    if unit.startswith(("k", "mile")):
        return w.DailyWalk(km=max(0.1, round(number * (_KM_A_MILE if unit[0] == "m" else 1), 1)))
    minutes_each = 60 if unit == "hour" else 1 if unit.startswith("min") else 1 / _METRES_A_MINUTE
    return w.LongestWalk(minutes=max(1, round(number * minutes_each)))


def claim_walking_limits(passage: Passage) -> None:
    if not passage.has("walk|on foot"):
        return
    for found in passage.find("<walking_limit>"):
        near = passage.plain[max(0, found.start() - 45) : found.end() + 25]
        if "walk" in near or "on foot" in near:
            passage.claim(*found.span(), "walk", _walking_limit(found[1], found[2]))


def _refused(token: Token) -> bool:
    return token.stance in ("against", "unsure")


def _read_diets(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("diet"):
        if token.precedes("<optional>"):
            token.set_aside()  # A diet is a hard rule.
            continue
        token.used = True
        diet = w.OnDiet(diet=token.value, quote=quote_with_cue(token))
        if _refused(token):
            draft.withdraw(diet)
        elif diet.diet == "vegetarian" and passage.has(r"\b(?:i|but|do|does) eats? fish"):
            draft.add(w.OnDiet(diet="pescatarian", quote=diet.quote))
        else:
            draft.add(diet)
    for token in passage.of("allergen"):
        if _refused(token):
            draft.add(w.OnDiet(diet=token.value, quote=quote_with_cue(token)))
        token.used = token.stance != "for"


def _read_style(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("pace", "spending"):
        token.used = not (token.value == "dear" and token.stance == "for")
        if token.value == "unlimited":
            draft.unlimited = True
        elif token.value == "low" and token.precedes(r"of ?\W?\d[\d.,]*\w*"):
            continue  # "On a budget of 2,000" says how much, and not how little.
        elif _refused(token) or (token.kind == "pace" and token.follows("too")):
            _set_style(token, data("opposites").get(token.value, token.value), draft)
        elif token.stance == "for" and token.used:
            _set_style(token, token.value, draft)


def _set_style(token: Token, value: Any, draft: RequestDraft) -> None:
    quote = quote_with_cue(token) if value == token.value else token.clause_quote
    if token.kind == "spending":
        draft.add(w.SpendingLevel(level=value, quote=quote))
    elif day := own_day(token, draft):
        draft.add(w.AtPace(pace=value, quote=token.clause_quote), day)
    else:
        draft.add(w.AtPace(pace=value, quote=quote))


def _read_transit(passage: Passage, token: Token, draft: RequestDraft) -> None:
    if _refused(token):
        # A plan cannot promise to keep off the buses, unless it is all on foot.
        token.used = [each.transport for each in draft.of_kind(w.Transport)][-1:] == ["walk"]
    elif token.follows("only(?: by| use)?|stick to") or token.precedes("only"):
        draft.add(w.Transport(transport="no_taxi", quote=passage.quote(*token.statement)))


def _read_getting_about(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("access", "walk", "effort", "transport"):
        # "The taxi is $40" does not ask for one.
        token.used = not (token.quoted and token.kind == "transport" and token.cue is None)
        if not token.used:
            continue
        refused, quote = _refused(token), quote_with_cue(token)
        if token.kind == "access":
            need = (w.Wheelchair if token.value == "wheelchair" else w.LimitedWalking)(quote=quote)
            (draft.withdraw if refused else draft.add)(need)
        elif token.kind == "walk":
            quote = passage.quote(*token.statement)
            draft.add(token.value.model_copy(update={"quote": quote}))
        elif token.value == "taxi":
            draft.add(w.Transport(transport="no_taxi" if refused else "taxi", quote=quote))
        elif token.value == "transit":
            _read_transit(passage, token, draft)
        elif token.beside("walk"):
            continue  # The figure says how much.
        elif refused:
            draft.add(w.LimitedWalking(quote=quote))
        elif token.value == "walk":
            draft.add(w.Transport(transport="walk", quote=quote))


def _read_meals(passage: Passage, draft: RequestDraft) -> None:
    for token in passage.of("meal"):
        if token.used:
            continue
        token.used = True
        # "No sushi for dinner" refuses the sushi.
        others = token.beside("category", "spending", "unknown", "allergen")
        refused = token.stance == "against" and not any(each.cue is token.cue for each in others)
        arranged = passage.after(token.end, "(?:is |are )?<arranged>")
        if not (refused or arranged or token.follows("<our_own>")):
            continue
        if arranged:
            use(*(t for t in passage.clauses[token.clause] if token.end < t.start < arranged.end()))
        meals: list[Meal] = ["lunch", "dinner"] if token.value == "both" else [token.value]
        day = day_of(token) if token.precedes("on") else own_day(token, draft)
        for meal in meals:
            draft.add(w.SkipMeal(meal=meal, quote=token.clause_quote), day)


def read_needs(passage: Passage, draft: RequestDraft) -> None:
    _read_meals(passage, draft)
    _read_diets(passage, draft)
    _read_style(passage, draft)
    _read_getting_about(passage, draft)

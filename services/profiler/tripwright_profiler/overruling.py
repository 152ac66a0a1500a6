"""Joins what the rules read in the traveller's own words to what they read in a model's."""

from dataclasses import replace

from tripwright.contracts.edit import Withdraw
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import Avoid, Booked, Exclusion, Interest, MustSee, OnDiet, Wish
from tripwright.domain.categories import with_parents
from tripwright.guide.store.guides import GuideStore
from tripwright.reading.amounts import Amount
from tripwright.reading.draft import Mention, RequestDraft
from tripwright.render.notes import note
from tripwright.text.names import name_key, place_key
from tripwright_profiler.restating import Paraphrase, draft_of
from tripwright_profiler.rules import RuleReader

# In another language, the rules are trusted with these wherever they find them.
_PLAIN_TOPICS = (
    "category", "pace", "spending", "transport", "staying_at",
    "wheelchair", "limited_walking", "longest_walk", "daily_walk",
)  # fmt: skip


def _budgets(own: dict[Amount, str], heard: dict[Amount, str]) -> dict[Amount, str]:
    """Every amount and currency is the text's. A model can add only "each" or "a day"."""
    rates = {each.value: each for each in heard}
    return {
        replace(
            each,
            per_person=each.per_person or rates.get(each.value, each).per_person,
            per_day=each.per_day or rates.get(each.value, each).per_day,
        ): quote
        for each, quote in own.items()
    }


def _subject(wish: Wish | Withdraw) -> tuple[object, ...]:
    held = wish.wish if isinstance(wish, Withdraw) else wish
    return tuple(name_key(part) if isinstance(part, str) else part for part in held.subject)


def _filled(firm: list[Mention], more: list[Mention]) -> list[Mention]:
    """An interest within an exclusion is left out, since it would be an exception to it."""
    subjects = {_subject(each.wish) for each in firm}
    refused = {each.wish.category for each in firm if isinstance(each.wish, Exclusion)}
    return firm + [
        each
        for each in more
        if _subject(each.wish) not in subjects
        if not (isinstance(each.wish, Interest) and refused & {*with_parents([each.wish.category])})
    ]


def _in_english(own: RequestDraft, heard: RequestDraft) -> RequestDraft:
    """All that the rules understood stands, and the model fills gaps."""
    decided = {_subject(wish) for wish in [*own.wishes, *own.undecided]}
    doubted = {_subject(wish) for wish in own.undecided}
    return replace(
        own if own.cities or own.area else heard,
        origin=own.origin or heard.origin,
        dates=own.dates or heard.dates,
        length=own.length or (None if own.dates and own.dates.span.last else heard.length),
        party=own.party if own.party.counted or not heard.party.counted else heard.party,
        unlimited=own.unlimited or (heard.unlimited and not own.budgets),
        mentions=_filled(
            own.mentions, [m for m in heard.mentions if _subject(m.wish) not in doubted]
        ),
        undecided=own.undecided
        + [each for each in heard.undecided if _subject(each) not in decided],
        assumptions=list(dict.fromkeys(own.assumptions + heard.assumptions)),
        not_understood=heard.not_understood,
    )


def _plain_wishes(
    own: RequestDraft, clauses: list[RequestDraft]
) -> tuple[list[Mention], list[Mention]]:
    """Those that overrule the model, and those that only fill its gaps."""
    firm, loose = [], []
    # Clause by clause, because the rules carry a "no" on through words that they do not know.
    for mention in (mention for clause in clauses for mention in clause.mentions):
        wish = mention.wish
        famous = isinstance(wish, MustSee | Avoid) and own.names.cities_with(place_key(wish.name))
        if isinstance(wish, Exclusion) or (famous and isinstance(wish, Avoid)):
            firm.append(mention)
        elif famous or isinstance(wish, OnDiet):
            loose.append(mention)
    trusted = [each for each in own.mentions if each.wish.topic in _PLAIN_TOPICS]
    return firm, loose + [each for each in trusted if not isinstance(each.wish, Exclusion)]


def _in_another_language(
    own: RequestDraft, heard: RequestDraft, clauses: list[RequestDraft]
) -> RequestDraft:
    """The rules mistake foreign words ("mon mari" is no Monday), so only what is plain stands."""
    sure = [city for city in own.cities if city.matches[0].visited]
    understood = [city.matches[0] for city in heard.cities]
    if sure and not any(city.matches[0] in understood for city in sure):
        heard = replace(heard, cities=own.cities, either_city=own.either_city, area=None)
    # "6 April bis 8 April" is plain only as far as its first day.
    dates = own.dates
    if dates and dates.span.first.day and any(map(str.isdecimal, dates.name)):
        agreed = heard.dates and heard.dates.span.first == dates.span.first
        heard = heard if agreed else replace(heard, dates=dates)
    firm, loose = _plain_wishes(own, clauses)
    return replace(
        heard,
        length=heard.length or own.length,
        unlimited=heard.unlimited and not own.budgets,
        mentions=_filled(_filled(firm, heard.mentions), loose),
    )


def joined(
    own: RequestDraft, paraphrase: Paraphrase, rules: RuleReader, *, guess_city: bool
) -> RequestDraft:
    heard = draft_of(paraphrase.text, rules, any_language=False, guess_city=guess_city)
    if paraphrase.foreign:
        clauses = [draft_of(each.typed, rules) for each in paraphrase.clauses]
        draft = _in_another_language(own, heard, clauses)
    else:
        draft = _in_english(own, heard)
    return replace(
        draft,
        any_language=False,
        budgets=_budgets(own.budgets, heard.budgets),
        language=paraphrase.language,
        assumptions=[*draft.assumptions, paraphrase.assumption],
    )


def within_exclusions(
    request: TripRequest, text: str, asked: list[str], store: GuideStore
) -> TripRequest:
    """A must-see outranks an exclusion, so one that only the model names may not break any."""
    typed, excluded = name_key(text), set(request.exclusions)
    added = [name for name in request.must_see if name not in asked and name_key(name) not in typed]
    guides = list(filter(None, map(store.load, request.destinations))) if added and excluded else []
    barred = [
        name
        for name in added
        if any(place and excluded & {*place.categories} for place in (g.find(name) for g in guides))
    ]
    kept = [w for w in request.wishes if not (isinstance(w, MustSee | Booked) and w.name in barred)]
    unused = request.not_understood + [note("unused.excluded", name=name) for name in barred]
    return request.model_copy(update={"wishes": kept, "not_understood": unused})

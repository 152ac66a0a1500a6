"""Reading with a model, which is asked only where the rules leave something unread.

What the rules read in the traveller's own words overrules what they read in the model's.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from tripwright.contracts import wishes as w
from tripwright.contracts.edit import Edit, Withdraw
from tripwright.contracts.jobs import Profile, ProfileJob
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.domain.categories import with_parents
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.reading.amounts import Amount, find_amounts
from tripwright.reading.draft import Mention, RequestDraft
from tripwright.reading.reader import check_length
from tripwright.render.notes import note
from tripwright.text.names import name_key, place_key
from tripwright_profiler.languages import figures_in, is_english
from tripwright_profiler.restating import Paraphrase, is_unclear, plain_draft, restate
from tripwright_profiler.rules import RuleReader, profile_of

Quoted = TypeVar("Quoted", bound=w.BaseWish)
# In another language, the rules are trusted with these wherever they find them.
_PLAIN_TOPICS = (
    "category", "pace", "spending", "transport", "staying_at",
    "wheelchair", "limited_walking", "longest_walk", "daily_walk",
)  # fmt: skip


async def read_with_model(job: ProfileJob, rules: RuleReader, model: Model) -> Profile:
    check_length(job.text)
    try:
        needed = await asyncio.to_thread(_needs_a_model, job, rules)
        if needed and (paraphrase := await restate(job.text, job.plan, rules, model)):
            return await asyncio.to_thread(_Restated(job, rules, paraphrase).read)
    except ModelFailed as failure:
        return _noting(rules.read(job), failure.to_note("change" if job.plan else "request"))
    return await asyncio.to_thread(rules.read, job)


def _unanswered(job: ProfileJob, rules: RuleReader) -> Profile:
    """Without the answers, so that every turn of one task takes the same path."""
    return rules.read(job.model_copy(update={"answers": []}))


def _needs_a_model(job: ProfileJob, rules: RuleReader) -> bool:
    if not is_english(job.text, rules.guides.names()):
        return True
    if job.plan is None:
        return is_unclear(plain_draft(job.text, rules, guess_city=job.earlier is None))
    try:
        unread = _unanswered(job, rules).request.not_understood
    except NeedsAnswer as need:
        return not need.question.options
    return not set(unread) <= set(job.plan.request.not_understood)


def _noting(read: Profile, assumption: Note) -> Profile:
    assumptions = list(dict.fromkeys([*read.request.assumptions, assumption]))
    request = read.request.model_copy(update={"assumptions": assumptions})
    return Profile(request=request, edit=read.edit)


def _subject(wish: w.Wish | Withdraw) -> tuple[object, ...]:
    held = wish.wish if isinstance(wish, Withdraw) else wish
    return tuple(name_key(part) if isinstance(part, str) else part for part in held.subject)


def _filled(firm: list[Mention], more: list[Mention]) -> list[Mention]:
    """An interest within an exclusion is left out, since it would be an exception to it."""
    subjects = {_subject(each.wish) for each in firm}
    refused = {each.wish.category for each in firm if isinstance(each.wish, w.Exclusion)}

    def fills_a_gap(wish: w.Wish | Withdraw) -> bool:
        barred = isinstance(wish, w.Interest) and refused & {*with_parents([wish.category])}
        return not barred and _subject(wish) not in subjects

    return firm + [each for each in more if fills_a_gap(each.wish)]


def _rated(own: Amount, heard: RequestDraft) -> Amount:
    """Every amount and currency is the text's. A model can add only "each" or "a day"."""
    rate = next((each for each in heard.budgets if each.value == own.value), own)
    per_person, per_day = own.per_person or rate.per_person, own.per_day or rate.per_day
    return replace(own, per_person=per_person, per_day=per_day)


def _in_english(own: RequestDraft, heard: RequestDraft) -> RequestDraft:
    """All that the rules understood stands, and the model fills gaps."""
    doubted = set(map(_subject, own.undecided))
    said = doubted | set(map(_subject, own.wishes))
    more = [each for each in heard.mentions if _subject(each.wish) not in doubted]
    return replace(
        own if own.cities or own.area else heard,
        origin=own.origin or heard.origin,
        dates=own.dates or heard.dates,
        length=own.length or (None if own.dates and own.dates.span.last else heard.length),
        party=own.party if own.party.counted or not heard.party.counted else heard.party,
        mentions=_filled(own.mentions, more),
        undecided=own.undecided + [each for each in heard.undecided if _subject(each) not in said],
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
        famous = isinstance(wish, w.MustSee | w.Avoid) and own.names.cities_with(
            place_key(wish.name)
        )
        if isinstance(wish, w.Exclusion) or (famous and isinstance(wish, w.Avoid)):
            firm.append(mention)
        elif famous or isinstance(wish, w.OnDiet):
            loose.append(mention)
    trusted = [each for each in own.mentions if each.wish.topic in _PLAIN_TOPICS]
    return firm, loose + [each for each in trusted if not isinstance(each.wish, w.Exclusion)]


def _in_another_language(
    own: RequestDraft, heard: RequestDraft, clauses: list[RequestDraft]
) -> RequestDraft:
    """The rules mistake foreign words ("mon mari" is no Monday), so only what is plain stands."""
    sure = [city.matches[0] for city in own.cities if city.matches[0].visited]
    if sure and not any(city.matches[0] in sure for city in heard.cities):
        heard = replace(heard, cities=own.cities, either_city=own.either_city, area=None)
    # "6 April bis 8 April" is plain only as far as its first day.
    dates = own.dates
    if dates and dates.span.first.day and any(map(str.isdecimal, dates.name)):
        agreed = heard.dates and heard.dates.span.first == dates.span.first
        heard = heard if agreed else replace(heard, dates=dates)
    firm, loose = _plain_wishes(own, clauses)
    mentions = _filled(_filled(firm, heard.mentions), loose)
    return replace(heard, length=heard.length or own.length, mentions=mentions)


def _meanings(request: TripRequest, edit: Edit | None, kind: type[w.BaseWish]) -> set[str]:
    wishes = [*request.wishes, *(edit.changes if edit else [])]
    return {each.meaning for each in wishes if isinstance(each, kind) and each.kind != "theme"}


class _Restated:
    """A job, with the model's English for its text."""

    def __init__(self, job: ProfileJob, rules: RuleReader, paraphrase: Paraphrase) -> None:
        self.job, self.rules, self.paraphrase = job, rules, paraphrase
        replies = [str(said) for each in job.answers for said in [each.text, *each.values.values()]]
        self.typed = " ".join([job.text, *replies])
        before = job.plan.request if job.plan else job.earlier
        self.older = {wish.quote for wish in [*(before.wishes if before else []), *job.wishes]}

    def read(self) -> Profile:
        try:
            read = self._edit(self.job.plan) if self.job.plan else self._request()
        except CannotBeDone:
            if not self.job.plan and figures_in(self.paraphrase.text) <= figures_in(self.job.text):
                raise
            raise ModelFailed("nonsense") from None  # It was the model that went past a limit.
        request, edit = read.request, read.edit
        places = [wish for wish in request.wishes if isinstance(wish, w.MustSee | w.Booked)]
        barred = [wish for wish in places if self._breaks_an_exclusion(wish, request)]
        unused = [note("unused.excluded", name=wish.name) for wish in barred]
        changes: dict[str, object] = {
            "wishes": [self._requoted(wish) for wish in request.wishes if wish not in barred],
            "not_understood": request.not_understood + unused,
        }
        if self.paraphrase.foreign and edit is None:
            changes["language"] = self.paraphrase.language
        edit = edit and Edit(undo=edit.undo, changes=list(map(self._requoted, edit.changes)))
        read = Profile(request=request.model_copy(update=changes), edit=edit)
        return _noting(read, self.paraphrase.assumption)

    def _request(self) -> Profile:
        rules, guess_city = self.rules, self.job.earlier is None
        own = plain_draft(self.job.text, rules, guess_city=guess_city)
        heard = rules.draft_of(self.paraphrase.text, guess_city=guess_city)
        if self.paraphrase.foreign:
            clauses = [plain_draft(each.typed, rules) for each in self.paraphrase.clauses]
            draft = _in_another_language(own, heard, clauses)
        else:
            draft = _in_english(own, heard)
        draft.any_language = False
        draft.budgets = {_rated(each, heard): quote for each, quote in own.budgets.items()}
        draft.unlimited = own.unlimited or (heard.unlimited and not own.budgets)
        return profile_of(self.job, draft)

    def _edit(self, plan: Plan) -> Profile:
        heard = self.rules.read(self.job.model_copy(update={"text": self.paraphrase.text}))
        if not (self._budget_holds(heard, plan) and self._upholds_the_rules(heard, plan)):
            raise ModelFailed("nonsense")
        return heard

    def _budget_holds(self, heard: Profile, plan: Plan) -> bool:
        """In an edit even a bare number is a budget, so a new one must rest on the text's own."""
        budget, english = heard.request.budget, self.paraphrase.text
        if budget == plan.request.budget:
            return True
        if budget is None:
            return heard.edit is None or "budget" in self.typed.lower() or self.paraphrase.foreign
        cheaper = "cheaper" in english and not figures_in(english)
        # Each sum of money in the paraphrase is already known to be the text's own.
        return bool(cheaper or find_amounts(english) or budget.amount in figures_in(self.typed))

    def _upholds_the_rules(self, heard: Profile, plan: Plan) -> bool:
        """Whether it keeps their changes. In another language they are sure only of exclusions."""
        foreign = self.paraphrase.foreign
        kind = w.Exclusion if foreign else w.BaseWish
        before = ruled = _meanings(plan.request, None, kind)
        with suppress(NeedsAnswer):
            own = _unanswered(self.job, self.rules)
            ruled = _meanings(own.request, own.edit, kind)
        read = _meanings(heard.request, heard.edit, kind)
        return ruled - before <= read and (foreign or read.isdisjoint(before - ruled))

    def _is_typed(self, wish: w.BaseWish) -> bool:
        return wish.quote in self.older or wish.quote in self.typed

    def _requoted(self, wish: Quoted) -> Quoted:
        """A quote is the traveller's, and never the model's."""
        if self._is_typed(wish):
            return wish
        sources = (each.typed for each in self.paraphrase.clauses if wish.quote in each.text)
        return wish.model_copy(update={"quote": next(sources, self.job.text)})

    def _breaks_an_exclusion(self, wish: w.MustSee | w.Booked, request: TripRequest) -> bool:
        """A must-see outranks an exclusion, so one that only the model names may not break any."""
        if not request.exclusions or self._is_typed(wish):
            return False
        guides = filter(None, map(self.rules.guides.load, request.destinations))
        places = filter(None, (guide.find(wish.name) for guide in guides))
        excluded = any({*place.categories} & {*request.exclusions} for place in places)
        return excluded and name_key(wish.name) not in name_key(self.typed)

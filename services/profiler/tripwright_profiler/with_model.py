"""Reading with a model, which is asked only where the rules leave something unread."""

import asyncio
import re
from contextlib import suppress
from typing import TypeVar

from tripwright.contracts.edit import Edit
from tripwright.contracts.jobs import Profile, ProfileJob
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import BaseWish, Exclusion, MustSee, Theme
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.reading.amounts import find_amounts
from tripwright.reading.draft import RequestDraft
from tripwright.reading.reader import check_length
from tripwright_profiler.languages import is_english, with_plain_amounts
from tripwright_profiler.overruling import joined, within_exclusions
from tripwright_profiler.restating import Paraphrase, draft_of, is_unclear, restate
from tripwright_profiler.rules import RuleReader, request_for

Quoted = TypeVar("Quoted", bound=BaseWish)


async def read_with_model(job: ProfileJob, rules: RuleReader, model: Model) -> Profile:
    check_length(job.text)
    try:
        read = await (
            _edit(job, job.plan, rules, model) if job.plan else _request(job, rules, model)
        )
    except ModelFailed as failure:
        return _noting(rules.read(job), failure.to_note("change" if job.plan else "request"))
    return read or await asyncio.to_thread(rules.read, job)


def _noting(read: Profile, assumption: Note) -> Profile:
    assumptions = list(dict.fromkeys([*read.request.assumptions, assumption]))
    request = read.request.model_copy(update={"assumptions": assumptions})
    return Profile(request=request, edit=read.edit)


def _typed(job: ProfileJob) -> str:
    """All that the traveller wrote in this task."""
    replies = [str(value) for each in job.answers for value in [each.text, *each.values.values()]]
    return " ".join([job.text, *replies])


def _in_own_words(read: Profile, job: ProfileJob, paraphrase: Paraphrase) -> Profile:
    """A quote is the traveller's, and never the model's."""
    before = job.plan.request if job.plan else job.earlier
    older = {wish.quote for wish in [*(before.wishes if before else []), *job.wishes]}
    typed = _typed(job)

    def requoted(wish: Quoted) -> Quoted:
        if wish.quote in older or wish.quote in typed:
            return wish
        return wish.model_copy(update={"quote": paraphrase.source_of(wish.quote) or job.text})

    request = read.request.model_copy(update={"wishes": list(map(requoted, read.request.wishes))})
    edit = read.edit and Edit(undo=read.edit.undo, changes=[requoted(c) for c in read.edit.changes])
    return Profile(request=request, edit=edit)


async def _request(job: ProfileJob, rules: RuleReader, model: Model) -> Profile | None:
    """None where the model has nothing to add."""
    own = await asyncio.to_thread(draft_of, job.text, rules, guess_city=job.earlier is None)
    if not is_unclear(own) and is_english(job.text, own.names):
        return None
    paraphrase = await restate(job.text, rules, model)
    if not any(each.english for each in paraphrase.clauses):
        return None
    return await asyncio.to_thread(_restated, job, own, paraphrase, rules)


def _restated(
    job: ProfileJob, own: RequestDraft, paraphrase: Paraphrase, rules: RuleReader
) -> Profile:
    asked = [wish.name for wish in own.of_kind(MustSee)] + (
        job.earlier.must_see if job.earlier else []
    )
    try:
        request = request_for(job, joined(own, paraphrase, rules, guess_city=job.earlier is None))
    except CannotBeDone:
        if _figures(paraphrase.text) <= _figures(job.text):
            raise
        raise ModelFailed("nonsense") from None  # It was the model that went past a limit.
    request = within_exclusions(request, job.text, asked, rules.guides)
    return _in_own_words(Profile(request=request), job, paraphrase)


def _figures(text: str) -> set[int]:
    return set(map(int, re.findall(r"\d+", with_plain_amounts(text))))


async def _edit(job: ProfileJob, plan: Plan, rules: RuleReader, model: Model) -> Profile | None:
    """None where the model has nothing to add."""
    own, unclear = None, not is_english(job.text, rules.guides.names())
    try:
        # Without the answers, so that every turn of one task takes the same path.
        own = await asyncio.to_thread(rules.read, job.model_copy(update={"answers": []}))
        unclear |= not set(own.request.not_understood) <= set(plan.request.not_understood)
    except NeedsAnswer as need:
        unclear |= not need.question.options
    if not unclear:
        return None
    names = [stop.name for day in plan.days for stop in day.stops]
    paraphrase = await restate(job.text, rules, model, names)
    if not any(each.english for each in paraphrase.clauses):
        return None
    with suppress(CannotBeDone):
        heard, typed = rules.read(job.model_copy(update={"text": paraphrase.text})), _typed(job)
        if _budget_holds(heard, plan, typed, paraphrase) and _upholds(heard, own, plan, paraphrase):
            request = within_exclusions(heard.request, typed, plan.request.must_see, rules.guides)
            if paraphrase.foreign and heard.edit is None:
                request = request.model_copy(update={"language": paraphrase.language})
            read = _in_own_words(Profile(request=request, edit=heard.edit), job, paraphrase)
            return _noting(read, paraphrase.assumption)
    raise ModelFailed("nonsense")


def _budget_holds(heard: Profile, plan: Plan, given: str, paraphrase: Paraphrase) -> bool:
    """In an edit even a bare number is a budget, so a new one must rest on the text's figures."""
    budget = heard.request.budget
    if budget == plan.request.budget or (budget is None and heard.edit is None):
        return True
    if budget is None:
        return "budget" in given.lower() or paraphrase.foreign
    if "cheaper" in paraphrase.text and not _figures(paraphrase.text):
        return True
    # Each sum of money in the paraphrase is already known to be the text's own.
    return bool(find_amounts(paraphrase.text)) or budget.amount in _figures(given)


def _meanings(request: TripRequest, edit: Edit | None, kind: type[BaseWish]) -> set[str]:
    wishes = [*request.wishes, *(edit.changes if edit else [])]
    return {
        each.meaning for each in wishes if isinstance(each, kind) and not isinstance(each, Theme)
    }


def _upholds(heard: Profile, own: Profile | None, plan: Plan, paraphrase: Paraphrase) -> bool:
    """Whether the model's reading keeps the changes that the rules read.

    In another language the rules are sure only of exclusions.
    """
    if own is None:
        return True
    kind = Exclusion if paraphrase.foreign else BaseWish
    before = _meanings(plan.request, None, kind)
    ruled, read = (_meanings(each.request, each.edit, kind) for each in (own, heard))
    return ruled - before <= read and (paraphrase.foreign or read.isdisjoint(before - ruled))

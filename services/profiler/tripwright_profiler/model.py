"""Reading with a model, which is asked only where the rules leave something unread."""

import asyncio
import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress

from tripwright.contracts.dialogue import Answer
from tripwright.contracts.jobs import Profile, ProfileJob
from tripwright.contracts.plan import Plan
from tripwright.contracts.request import TripRequest
from tripwright.errors import CannotBeDone, NeedsAnswer
from tripwright.llm.prompt import NONSENSE, ModelFailed
from tripwright.reading import read_request
from tripwright.reading.amounts import find_amounts
from tripwright.reading.dialogue import request_from
from tripwright.reading.reader import check_length
from tripwright.reading.wishes import Wishes
from tripwright_profiler.edits import read_edit
from tripwright_profiler.languages import is_english, with_plain_amounts
from tripwright_profiler.overruling import joined, within_exclusions
from tripwright_profiler.restating import Wording, is_unclear, restate, wishes_in

_REMARKS = {"assumptions", "not_understood", "other_interests"}


async def read_with_model(job: ProfileJob, today: dt.date, answers: Sequence[Answer]) -> Profile:
    check_length(job.text)
    if job.plan is None:
        return Profile(request=await _request(job.text, today, answers))
    return await _edit(job.text, job.plan, today, answers)


def _noting(request: TripRequest, note: str) -> TripRequest:
    assumptions = list(dict.fromkeys([*map(str, request.assumptions), str(note)]))
    return request.model_copy(update={"assumptions": assumptions})


async def _request(text: str, today: dt.date, answers: Sequence[Answer]) -> TripRequest:
    own = await asyncio.to_thread(wishes_in, text, today)
    note = None
    if is_unclear(own) or not is_english(text):
        try:
            wording = await restate(text, today)
            if any(each.english for each in wording.clauses):
                return await asyncio.to_thread(_restated, text, own, wording, today, answers)
        except ModelFailed as failure:
            note = failure.note("the rules alone read the request")
    request = read_request(text, today=today, answers=answers)
    return _noting(request, note) if note else request


def _restated(
    text: str, own: Wishes, wording: Wording, today: dt.date, answers: Sequence[Answer]
) -> TripRequest:
    try:
        request = request_from(joined(own, wording, today), today=today, answers=answers)
    except CannotBeDone:
        if _figures(wording.text) <= _figures(text):
            raise
        raise ModelFailed(NONSENSE) from None  # It was the model that went past a limit.
    return within_exclusions(request, text, list(own.places))


def _figures(text: str) -> set[int]:
    return set(map(int, re.findall(r"\d+", with_plain_amounts(text))))


async def _edit(text: str, plan: Plan, today: dt.date, answers: Sequence[Answer]) -> Profile:
    def read(words: str, given: Sequence[Answer]) -> Profile:
        return read_edit(words, plan, today=today, answers=given)

    # Without the answers, so that every turn of one task takes the same path.
    own, unclear = None, not is_english(text)
    try:
        own = await asyncio.to_thread(read, text, [])
        unclear |= not set(own.request.not_understood) <= set(plan.request.not_understood)
    except NeedsAnswer as need:
        unclear |= not need.question.options
    if not unclear:
        return await asyncio.to_thread(read, text, answers)
    try:
        wording = await restate(text, today, [s.name for day in plan.days for s in day.stops])
        if not any(each.english for each in wording.clauses):
            return read(text, answers)
        with suppress(CannotBeDone):
            heard = read(wording.text, answers)
            given = " ".join([text, *(each.text for each in answers)])
            if _budget_holds(heard, plan, given, wording) and _upholds(heard, own, plan, wording):
                request = within_exclusions(heard.request, given, plan.request.must_see)
                if wording.foreign and heard.edit is None:
                    request = request.model_copy(update={"language": wording.language})
                return Profile(request=_noting(request, wording.note), edit=heard.edit)
        raise ModelFailed(NONSENSE)
    except ModelFailed as failure:
        note = failure.note("the rules alone read the change")
    ruled = read(text, answers)
    return Profile(request=_noting(ruled.request, note), edit=ruled.edit)


def _budget_holds(heard: Profile, plan: Plan, given: str, wording: Wording) -> bool:
    """In an edit even a bare number is a budget, so a new one must rest on the text's figures."""
    budget = heard.request.budget
    if budget == plan.request.budget or (budget is None and heard.edit is None):
        return True
    if budget is None:
        return "budget" in given.lower() or wording.foreign
    if "cheaper" in wording.text and not _figures(wording.text):
        return True
    # Each sum of money in the wording is already known to be the text's own.
    return bool(find_amounts(wording.text)) or budget.amount in _figures(given)


def _upholds(heard: Profile, own: Profile | None, plan: Plan, wording: Wording) -> bool:
    """Whether the model's reading keeps the exclusions, and the changes, that the rules read."""
    if own is None:
        return True
    before, ruled, read = (dict(each.request) for each in (plan, own, heard))
    if not set(ruled["exclusions"]) - set(before["exclusions"]) <= set(read["exclusions"]):
        return False
    if wording.foreign:
        return True

    def kept(name: str) -> bool:
        if isinstance(ruled[name], list):
            return all(each in read[name] for each in ruled[name])
        return bool(ruled[name] == read[name])

    changed = [name for name in ruled.keys() - _REMARKS if ruled[name] != before[name]]
    moves = [each.edit.changes if each.edit else [] for each in (own, heard)]
    return all(map(kept, changed)) and all(each in moves[1] for each in moves[0])

"""Checking an itinerary with a model. Where it fails the rules' reading stands, and says so."""

from asyncio import to_thread
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tripwright.contracts.audit import Finding
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Plan
from tripwright.errors import TripwrightError
from tripwright.llm.failure import ModelFailed
from tripwright.llm.model import Model
from tripwright.render.notes import note
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.with_model.merging import Merger
from tripwright_critic.checking.with_model.reply import AskedDay, Reply, prompt_for
from tripwright_critic.checking.with_model.verified import VerifiedDay

# The answer to this much text fits in `MAX_TOKENS`, and so many calls fit in a task's time.
CHARACTERS_A_CALL, MAX_CALLS = 6000, 4
MAX_THINGS_A_DAY = 120
TRIES = 2

Judge = Callable[[Sequence[ReadDay], Sequence[Note]], Plan]
"""Audits a reading, and adds the notes."""


async def check_with_model(
    read: Sequence[ReadDay], days: Sequence[AskedDay], judge: Judge, model: Model
) -> Plan:
    batches = _batches(days)[:MAX_CALLS]
    asked = [day for batch in batches for day in batch]
    verified: dict[AskedDay, VerifiedDay] = {}
    notes = _about("by_model.too_long", [day for day in days if day not in asked])
    try:
        for batch in batches:
            await _ask(batch, model, verified)
        notes += _about("by_model.unverified", [day for day in asked if day not in verified])
    except ModelFailed as failure:
        notes.append(failure.to_note("other_days" if verified else "itinerary"))
    if not verified:
        return await to_thread(judge, read, notes)
    notes = [*_about("by_model.read", list(verified)), *notes]
    return await to_thread(_judged, read, asked, verified, judge, notes)


def _about(code: str, days: Sequence[AskedDay]) -> list[Note]:
    numbers = [note("by_model.day", day=number) for number in sorted(day.number for day in days)]
    return [note(code, days=numbers)] if days else []


def _batches(days: Sequence[AskedDay]) -> list[list[AskedDay]]:
    batches: list[list[AskedDay]] = []
    for day in (each for each in days if each.size <= CHARACTERS_A_CALL):
        if not batches or sum(each.size for each in batches[-1]) + day.size > CHARACTERS_A_CALL:
            batches.append([])
        batches[-1].append(day)
    return batches


async def _ask(days: list[AskedDay], model: Model, verified: dict[AskedDay, VerifiedDay]) -> None:
    """Adds each day that passes to `verified` at once, as a later call may fail."""
    faults: list[dict[str, object]] = []
    for _ in range(TRIES):
        things = (await model.ask(prompt_for(days, faults), Reply)).things
        own = {day: [each for each in things if each.line in day.lines] for day in days}
        if not (faults or any(own.values())) or max(map(len, own.values())) > MAX_THINGS_A_DAY:
            raise ModelFailed("nonsense")
        faults = []
        for day in days:
            reading = await to_thread(VerifiedDay, day, own[day])
            faults += reading.faults
            if not own[day] and any(each.is_stop for each in day.by_rules.activities):
                faults.append({"day": day.number, "fault": "Nothing is listed for its lines."})
            elif not reading.faults:
                verified[day] = reading
        if not (days := [day for day in days if day not in verified]):
            return


def _judged(
    read: Sequence[ReadDay],
    days: Sequence[AskedDay],
    verified: dict[AskedDay, VerifiedDay],
    judge: Judge,
    notes: list[Note],
) -> Plan:
    """A fault that only the rules' reading has is not proven, and is not cleared either."""
    merged = list(read)
    # A text that speaks to a model may have been obeyed.
    is_addressed = any(day.addresses_a_model for day in days)
    for day, reading in verified.items():
        merger = Merger(day, reading, may_only_add=is_addressed)
        merged[day.number - 1] = merger.day()
        notes += merger.notes
    by_rules = None
    with suppress(TripwrightError):  # The rules alone may have found no stop.
        by_rules = judge(read, ())
    if not any(each.place or each.unknown for day in merged for each in day.activities):
        return judge(read, [ModelFailed("nonsense").to_note("itinerary")])
    plan = judge(merged, notes)
    if disputed := list(_disputed(_findings(by_rules), _findings(plan))):
        merged[0] = replace(merged[0], unchecked=[*merged[0].unchecked, *disputed])
        return judge(merged, notes)
    return plan


def _findings(plan: Plan | None) -> Sequence[Finding]:
    return plan.audit.findings if plan and plan.audit else ()


def _disputed(by_rules: Sequence[Finding], found: Sequence[Finding]) -> Iterator[Note]:
    agreed = set(map(_subject, found))
    for each in by_rules:
        if _subject(each) not in agreed:
            yield note(
                "unchecked.disputed", words=each.stop or each.message.text, fault=each.message
            )


def _subject(finding: Finding) -> tuple[str, int | None, str | None]:
    """A day with too much in it may be blamed on any of its stops."""
    is_overfull = finding.message.code == "timetable.overfull"
    return finding.rule, finding.day, None if is_overfull else finding.stop

"""Making, editing and checking itineraries, and saving the results."""

import asyncio
import base64
import hashlib

from tripwright.contracts.audit import Finding
from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.plan import CheckedPlan, Plan
from tripwright.contracts.request import TripRequest
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.markdown import checked_markdown, plan_markdown
from tripwright.serving.agent import Call, Reply
from tripwright.storage.plans import PlanStore
from tripwright.text.tables import decode
from tripwright_orchestrator.difference import differences
from tripwright_orchestrator.durable import step
from tripwright_orchestrator.planning import planning
from tripwright_orchestrator.planning_nodes import counted
from tripwright_orchestrator.sessions import run_workflow
from tripwright_orchestrator.specialists import ask, finished, starting


def _is_approved(plan: Plan) -> bool:
    return plan.audit is not None and plan.audit.verdict == "approved"


def _reply(plan: Plan) -> Reply:
    return Reply(plan, plan_markdown(plan), rejected=not _is_approved(plan))


async def _save(call: Call, plan: Plan, undo_to: int | None = None) -> Plan:
    return await asyncio.to_thread(
        lambda: PlanStore().save(
            call.owner, plan, task_id=call.task_id, context_id=call.context_id, undo_to=undo_to
        )
    )


async def _save_new(call: Call, plan: Plan, changes: list[str]) -> Plan:
    plan_id = base64.b32encode(hashlib.sha256(call.task_id.encode()).digest())[:8].decode().lower()
    return await _save(
        call, plan.model_copy(update={"id": plan_id, "version": 1, "changes": changes})
    )


def _successor(old: Plan, new: Plan) -> Plan:
    lineage = {"id": old.id, "version": old.version + 1, "changes": differences(old, new)}
    return new.model_copy(update=lineage)


async def plan_trip(call: Call, text: str, request: TripRequest | None = None) -> Reply:
    state = await run_workflow(planning, text, given=request)
    return _reply(await _save_new(call, state["final_itinerary"], []))


async def edit_plan(call: Call, plan_id: str, text: str) -> Reply:
    async def load() -> str:
        plan = await asyncio.to_thread(lambda: PlanStore().get(call.owner, plan_id))
        return plan.model_dump_json()

    # Even without its steps, a task that runs again must not apply its edit a second time.
    if done := await asyncio.to_thread(lambda: PlanStore().saved_by(call.owner, call.task_id)):
        return _reply(done)
    old = Plan.model_validate_json(await step("load", load))
    state = await run_workflow(planning, text, previous=old)
    if state["edit"] is None:
        return _reply(await _save_new(call, state["final_itinerary"], []))
    if state["edit"].undo:
        return _reply(await _undo(call, old))
    new = _successor(old, state["final_itinerary"])
    if _is_approved(old) and not _is_approved(new):
        kept = f"This change is not saved: version {old.version} stands."
        return _reply(new.model_copy(update={"changes": [kept, *new.changes]}))
    return _reply(await _save(call, new, undo_to=old.version))


async def _undo(call: Call, current: Plan) -> Plan:
    """The earlier version returns as a new one, so nothing is lost and calendars update."""

    def earlier() -> tuple[Plan, int | None]:
        store = PlanStore()
        version = store.undo_target(call.owner, current.id, current.version)
        if version is None:
            raise CannotBeDone("There is nothing to undo.", "This is the plan as first made.")
        further = store.undo_target(call.owner, current.id, version)
        return store.get(call.owner, current.id, version), further

    restored, further = await asyncio.to_thread(earlier)
    return await _save(call, _successor(current, restored), undo_to=further)


async def check_itinerary(call: Call, itinerary: str, request: str) -> Reply:
    if call.files:
        itinerary = decode(call.files[0].content)
    await starting("critic", "Checking the itinerary")
    job = CheckJob(itinerary=itinerary, request=request, answers=call.answers, today=call.today)
    checked = await ask("critic", job, Plan)
    if checked.audit is None:
        raise TripwrightError("The critic failed: its answer has no audit.")
    findings = checked.audit.findings
    await finished("critic", counted(len(findings), "finding"), [each.message for each in findings])
    repair = None
    if findings:
        try:
            repair = await _repair(call, checked, findings)
        except CannotBeDone as why:
            notes = [*checked.audit.notes, f"It cannot be repaired. {why.reason} {why.suggestion}"]
            audit = checked.audit.model_copy(update={"notes": notes})
            checked = checked.model_copy(update={"audit": audit})
    result = CheckedPlan(**dict(checked), repair=repair)
    return Reply(result, checked_markdown(result))


async def _repair(call: Call, faulty: Plan, findings: list[Finding]) -> Plan:
    state = await run_workflow(
        planning, "", given=faulty.request, previous=faulty, known_faults=findings
    )
    repaired: Plan = state["final_itinerary"]
    if not _is_approved(repaired):
        raise CannotBeDone("No repair passed the audit.", "Ask for a new plan instead.")
    return await _save_new(call, repaired, differences(faulty, repaired))

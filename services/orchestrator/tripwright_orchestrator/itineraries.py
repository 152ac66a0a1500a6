"""Making and checking itineraries, and saving the results."""

import base64
import hashlib
from asyncio import to_thread

from tripwright.contracts.audit import Finding
from tripwright.contracts.jobs import CheckJob
from tripwright.contracts.orchestration import PlanTrip
from tripwright.contracts.plan import CheckedPlan, Plan
from tripwright.contracts.request import TripRequest
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.markdown import checked_markdown, plan_markdown
from tripwright.render.notes import note
from tripwright.render.repair_changes import repair_notes
from tripwright.render.text import counted, joined
from tripwright.serving.agent import Call, Reply
from tripwright.text.itinerary_size import within_limit
from tripwright.text.tables import file_text
from tripwright_orchestrator.plan_store import PlanStore
from tripwright_orchestrator.planning import planning_workflow
from tripwright_orchestrator.sessions import run_workflow
from tripwright_orchestrator.specialists import SpecialistFailed, Specialists, finished, starting


class Itineraries:
    def __init__(self, specialists: Specialists, store: PlanStore) -> None:
        self._specialists, self._store = specialists, store
        self.planning = planning_workflow(specialists)

    async def plan(self, call: Call, job: PlanTrip, request: TripRequest | None = None) -> Reply:
        state = await run_workflow(
            self.planning, job.text, given=request, wishes=job.wishes, carried=job.carried
        )
        return plan_reply(await self.save_new(call, state["final_itinerary"], []))

    async def check(self, call: Call, itinerary: str, request: str) -> Reply:
        if file := call.only_file():
            itinerary = await to_thread(file_text, file.content)
        await starting("critic", "Checking the itinerary")
        job = CheckJob(
            itinerary=within_limit(itinerary),
            request=request,
            answers=call.answers,
            yes=call.yes,
            today=call.today,
        )
        try:
            checked = await self._specialists.ask("critic", job, Plan)
        except SpecialistFailed as failure:
            # It says what is wrong with the file, which is no failure of the critic's.
            raise TripwrightError(failure.cause) from None
        if checked.audit is None:
            raise TripwrightError("The critic failed: its answer has no audit.")
        findings = checked.audit.findings
        unchecked = len(checked.audit.unchecked)
        result_in_brief = joined(
            counted(len(findings), "finding"), f"{unchecked} unchecked" if unchecked else ""
        )
        await finished("critic", result_in_brief, findings)
        try:
            repair = await self._repair(call, checked, findings) if findings else None
        except CannotBeDone as why:
            said = note("repair.impossible", reason=why.reason, suggestion=why.suggestion)
            audit = checked.audit.model_copy(update={"notes": [*checked.audit.notes, said]})
            checked, repair = checked.model_copy(update={"audit": audit}), None
        result = CheckedPlan(**dict(checked), repair=repair)
        return Reply(result, checked_markdown(result))

    async def _repair(self, call: Call, faulty: Plan, findings: list[Finding]) -> Plan:
        state = await run_workflow(
            self.planning, "", given=faulty.request, previous=faulty, known_faults=findings
        )
        repaired: Plan = state["final_itinerary"]
        if not is_usable(repaired):
            raise CannotBeDone(note("repair.failed_audit"), note("repair.plan_afresh"))
        changes = [each.text for each in repair_notes(faulty, repaired)]
        return await self.save_new(call, repaired, changes)

    async def save_new(self, call: Call, plan: Plan, changes: list[str]) -> Plan:
        digest = hashlib.sha256(call.task_id.encode()).digest()
        lineage = {
            "id": base64.b32encode(digest)[:8].decode().lower(),
            "version": 1,
            "changes": changes,
        }
        return await to_thread(self._store.save, call, plan.model_copy(update=lineage))


def is_usable(plan: Plan) -> bool:
    """No fault was found in it, though something may be unchecked."""
    return plan.audit is not None and plan.audit.verdict != "rejected"


def plan_reply(plan: Plan) -> Reply:
    return Reply(plan, plan_markdown(plan), rejected=not is_usable(plan))

"""A message about a saved plan: a change, a question, or the number of an option."""

from asyncio import to_thread
from collections.abc import Sequence

from tripwright.contracts.base import Contract
from tripwright.contracts.inquiry import AnsweredPlan, Inquiry, PlanAnswer, Telling
from tripwright.contracts.jobs import ProfileJob
from tripwright.contracts.orchestration import AskPlan, EditPlan
from tripwright.contracts.plan import Plan
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.after_edit import edit_markdown
from tripwright.render.answers import answer_markdown, answer_text
from tripwright.render.changes import differences
from tripwright.render.difference import compare
from tripwright.render.notes import note
from tripwright.serving.agent import Call, Reply
from tripwright_orchestrator.answering import answers_to
from tripwright_orchestrator.durable import step
from tripwright_orchestrator.itineraries import Itineraries, is_usable, plan_reply
from tripwright_orchestrator.offers import Offer
from tripwright_orchestrator.plan_store import PlanStore, Subject
from tripwright_orchestrator.planning_steps import read_request
from tripwright_orchestrator.sessions import run_workflow
from tripwright_orchestrator.specialists import Specialists


class _Saved(Contract):
    plan: Plan
    offer: Offer | None


class FollowUps:
    def __init__(self, specialists: Specialists, store: PlanStore, planner: Itineraries) -> None:
        self._specialists, self._store, self._planner = specialists, store, planner

    async def ask(self, call: Call, job: AskPlan) -> Reply:
        if not job.text.strip():
            raise TripwrightError("Say what you would like to know about the plan.")
        plan = (await self._load(call, job.plan_id)).plan
        asking = ProfileJob(text=job.text, plan=plan, asking=True)
        read = await read_request(self._specialists, asking)
        # Another maker's profiler may know nothing of questions.
        unread = Inquiry(topic="change" if read.edit else "other", quote=job.text)
        return await self._answer(call, plan, read.questions or [unread])

    async def edit(self, call: Call, job: EditPlan) -> Reply:
        # Even without its steps, a task that runs again must not apply its edit a second time.
        if done := await to_thread(self._store.saved_by, call.owner, call.task_id):
            return plan_reply(done)
        saved = await self._load(call, job.plan_id)
        old, text, wishes = saved.plan, job.text, job.wishes
        if option := saved.offer and saved.offer.taken_by(text, old.version):
            text, wishes = "", [*wishes, *option.wishes]
        state = await run_workflow(self._planner.planning, text, previous=old, wishes=wishes)
        edit, questions = state["edit"], state["questions"]
        if edit is None and questions:
            return await self._answer(call, old, questions)
        if edit is None:
            return plan_reply(await self._planner.save_new(call, state["final_itinerary"], []))
        if edit.undo:
            new = standing = await self._undo(call, old)
        else:
            new, standing = await self._keep_if_sound(call, old, state["final_itinerary"])
        data, markdown = new, edit_markdown(old, new)
        if questions:
            try:
                tellings = await self._tell(call, standing, questions)
            except TripwrightError as error:
                # The change is saved by now, and must be shown whatever became of the question.
                tellings = [Telling(lead=note("offer.unanswered", cause=str(error)))]
            data = AnsweredPlan(**dict(new), answer=answer_text(tellings), tellings=tellings)
            markdown += f"\n{answer_markdown(tellings)}"
        return Reply(data, markdown, rejected=not is_usable(new))

    async def _load(self, call: Call, plan_id: str) -> _Saved:
        def load() -> str:
            plan = self._store.get(call.owner, plan_id)
            return _Saved(plan=plan, offer=self._store.offer(call.owner, plan.id)).model_dump_json()

        return _Saved.model_validate_json(await step("load", lambda: to_thread(load)))

    async def _answer(self, call: Call, plan: Plan, questions: list[Inquiry]) -> Reply:
        tellings = await self._tell(call, plan, questions)
        await to_thread(self._store.set_subject, call, Subject(plan_id=plan.id))
        answer = PlanAnswer(
            answer=answer_text(tellings),
            plan_id=plan.id,
            version=plan.version,
            questions=questions,
            tellings=tellings,
            options=[option for each in tellings for option in each.options],
        )
        return Reply(answer, answer_markdown(tellings))

    async def _tell(self, call: Call, plan: Plan, questions: Sequence[Inquiry]) -> list[Telling]:
        tellings = await answers_to(self._specialists, plan, questions)
        if options := [option for each in tellings for option in each.options]:
            offer = Offer(version=plan.version, options=options)
            await to_thread(self._store.set_offer, call.owner, plan.id, offer)
        return tellings

    async def _keep_if_sound(self, call: Call, old: Plan, edited: Plan) -> tuple[Plan, Plan]:
        """Gives the plan to show, and the one that now stands."""
        new = _successor(old, edited)
        if is_usable(old) and not is_usable(new):
            kept = f"This change is not saved: version {old.version} stands."
            return new.model_copy(update={"changes": [kept, *new.changes]}), old
        new = await to_thread(self._store.save, call, new, undo_to=old.version)
        return new, new

    async def _undo(self, call: Call, current: Plan) -> Plan:
        """The earlier version returns as a new one, so nothing is lost and calendars update."""
        store, owner = self._store, call.owner
        version = await to_thread(store.undo_target, owner, current.id, current.version)
        if version is None:
            raise CannotBeDone(note("undo.nothing"), note("undo.first_version"))
        further = await to_thread(store.undo_target, owner, current.id, version)
        restored = await to_thread(store.get, owner, current.id, version)
        return await to_thread(store.save, call, _successor(current, restored), undo_to=further)


def _successor(old: Plan, new: Plan) -> Plan:
    changes = {"changes": differences(old, new), "changed_days": compare(old, new).days}
    return new.model_copy(update={"id": old.id, "version": old.version + 1, **changes})

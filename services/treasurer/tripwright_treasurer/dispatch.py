"""Hands each job, typed or in plain words, to the action that does it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from pydantic import ValidationError

from tripwright.contracts.treasury import Action, Claim, ConvertJob, ExpensesJob, SpendingJob, Trips
from tripwright.errors import TripwrightError, in_a_sentence
from tripwright.serving.agent import Call, Reply
from tripwright.wiring import Resources
from tripwright_treasurer import converting, fees, importing, policy, receipts, recording, reports
from tripwright_treasurer.context import Context
from tripwright_treasurer.intents import job_for
from tripwright_treasurer.ledger import Books
from tripwright_treasurer.trips import KnownTrips

Job = ConvertJob | ExpensesJob | SpendingJob
ACTIONS: dict[Action, Callable[[Context, ExpensesJob], Awaitable[Reply]]] = {
    "add": recording.add,
    "list": reports.show,
    "import": importing.import_file,
    "export": reports.export,
    "attach": receipts.attach,
    "policy": policy.show_or_set,
    "fees": fees.show_or_set,
}


async def run(resources: Resources, call: Call, job: Job) -> Reply:
    try:
        trips = KnownTrips(Trips.model_validate(call.extras.get("trips", {})))
    except ValidationError as error:
        raise TripwrightError(f"The trips are not valid: {in_a_sentence(error)}") from None
    books = Books(resources.database, call.owner)
    context = Context(call, books, trips, resources.rates, resources.model)
    match job:
        case ConvertJob():
            return await converting.convert(context, job)
        case SpendingJob():
            return await reports.spending(context, job)
        case ExpensesJob(action="policy" | "fees"):
            return await ACTIONS[job.action](context, _with_its_words(call, job))
        case ExpensesJob(action="receipt"):
            return await receipts.fetch(context, job)
        case ExpensesJob():
            return await _with_its_trip(context, job)


def job_in_words(text: str, call: Call) -> ConvertJob | ExpensesJob | None:
    try:
        # A form may come back as a new message, long after its task.
        if form := recording.form_in(call.turns[0]):
            return ExpensesJob.model_validate({"action": "add", **form})
        return job_for(text, call.turns[0].files)
    except ValidationError as error:
        raise TripwrightError(f"The input is not valid: {in_a_sentence(error)}") from None


def _with_its_words(call: Call, job: ExpensesJob) -> ExpensesJob:
    said = job_in_words(job.text, call) if job.text else None
    if isinstance(said, ExpensesJob) and said.action == job.action:
        return said.model_copy(update=job.model_dump(exclude_none=True))
    return job


async def _with_its_trip(context: Context, job: ExpensesJob) -> Reply:
    plan_id, text = context.trips.take_from(job.text, job.plan_id and job.plan_id.strip().lower())
    resolved = job.model_copy(update={"plan_id": plan_id, "text": text})
    reply = await ACTIONS[job.action](context, resolved)
    # A claim's trip may have come later, with its form.
    if job.action == "add":
        plan_id = reply.data.plan_id if isinstance(reply.data, Claim) else None
    if caution := context.trips.caution(plan_id, job.text):
        text = reply.text if isinstance(reply.text, str) else reply.text()
        return replace(reply, text=f"{text}\n\n{caution.text}")
    return reply

"""Hands each job, typed or in plain words, to the action that does it."""

from dataclasses import replace
from functools import partial

from pydantic import ValidationError

from tripwright.contracts.treasury import Claim, ConvertJob, ExpensesJob, SpendingJob, Trips
from tripwright.errors import TripwrightError, in_a_sentence
from tripwright.serving.agent import Call, Reply
from tripwright.wiring import Resources
from tripwright_treasurer import converting, fees, importing, policy, receipts, recording, reports
from tripwright_treasurer.context import Context
from tripwright_treasurer.intents import job_for
from tripwright_treasurer.trips import KnownTrips

WITH_A_TRIP = {
    "add": recording.add,
    "import": importing.import_file,
    "attach": receipts.attach,
    "list": reports.list_or_export,
    "export": reports.list_or_export,
}


async def run(
    resources: Resources, call: Call, job: ConvertJob | ExpensesJob | SpendingJob
) -> Reply:
    try:
        trips = KnownTrips(Trips.model_validate(call.extras.get("trips", {})))
    except ValidationError as error:
        raise TripwrightError(f"The trips are not valid: {in_a_sentence(error)}") from None
    context = Context(call, trips, resources.database, resources.rates)
    match job:
        case ConvertJob():
            return await converting.convert(context, job, resources.model)
        case SpendingJob():
            return await reports.spending(context, job)
        case ExpensesJob(action="policy"):
            return await policy.show_or_set(context, _with_its_words(call, job))
        case ExpensesJob(action="fees"):
            return await fees.show_or_set(context, _with_its_words(call, job))
        case ExpensesJob(action="receipt"):
            return await context.read(partial(receipts.fetch, call, job))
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
    reply = await WITH_A_TRIP[job.action](context, resolved)
    # A claim's trip may have come later, with its form.
    if job.action == "add":
        plan_id = reply.data.plan_id if isinstance(reply.data, Claim) else None
    if caution := context.trips.caution(plan_id, job.text):
        text = reply.text if isinstance(reply.text, str) else reply.text()
        return replace(reply, text=f"{text}\n\n{caution.text}")
    return reply

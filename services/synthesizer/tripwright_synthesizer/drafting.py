"""A draft job in, a plan out. The same job gives the same plan."""

from collections.abc import Callable, Sequence

from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.plan import Plan
from tripwright.errors import CannotBeDone
from tripwright.render.difference import compare
from tripwright.travel.table import TravelTable
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.mender import Mender
from tripwright_synthesizer.mending.scope import is_for_mending
from tripwright_synthesizer.plan_writer import write_plan
from tripwright_synthesizer.refusal import refusal, refuse_the_unreachable
from tripwright_synthesizer.revision import Revision
from tripwright_synthesizer.slotting import slotted
from tripwright_synthesizer.solving import attempt


def draft(
    job: DraftJob,
    stop: Callable[[], bool] = bool,
    tables: Sequence[TravelTable] = (),
    *,
    advise: bool = True,
) -> Plan:
    """Raises CannotBeDone. Once `stop` is true the search ends, with a result of no use."""
    inputs = Inputs(job, tables)
    refuse_the_unreachable(inputs)
    if job.previous and is_for_mending(job):
        return Mender(inputs, job.previous, stop).mend()
    best = attempt(inputs, stop)
    if not best.works and (inputs.cautious or job.findings or inputs.is_disrupted):
        best = attempt(Inputs(job, tables, judgements=False), stop)
    if not best.works:
        raise refusal(best, stop, advise=advise)
    if best.revision:
        best.revision.check(best.schedule)
    return write_plan(best.formulation, best.schedule)


def draft_without_search(job: DraftJob, tables: Sequence[TravelTable] = ()) -> Plan | None:
    """What `draft` gives for an edit that only slots a place in, and None for any other."""
    if job.previous is None or (job.previous.adopted and not is_for_mending(job)):
        return None
    try:
        inputs = Inputs(job, tables)
        if job.previous.adopted:
            mended = Mender(inputs, job.previous, bool).mend()
            swaps = len(job.edit.changes) if job.edit else 0
            return mended if len(compare(job.previous, mended).lost) <= swaps else None
        formulation = Formulation(inputs)
        revision = Revision(formulation, inputs.job.previous or job.previous)
        if schedule := slotted(formulation, revision.start()):
            revision.check(schedule)
    except CannotBeDone:
        return None
    return write_plan(formulation, schedule) if schedule else None

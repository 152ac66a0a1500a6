"""Reads a job by rule: a new request, a follow-up to an earlier one, or a change to a plan."""

import datetime as dt
from dataclasses import dataclass

from tripwright.contracts.jobs import Profile, ProfileJob
from tripwright.contracts.request import TripRequest
from tripwright.contracts.wishes import Interest
from tripwright.errors import TripwrightError
from tripwright.guide.store.guides import GuideStore
from tripwright.reading.dialogue import request_from
from tripwright.reading.draft import RequestDraft
from tripwright.reading.reader import passage_of, read_into


@dataclass(frozen=True)
class RuleReader:
    today: dt.date
    guides: GuideStore

    def blank(self) -> RequestDraft:
        return RequestDraft(self.today, self.guides.names())

    def read(self, job: ProfileJob) -> Profile:
        if job.plan is not None:
            from tripwright_profiler.edits import read_edit

            return read_edit(job, job.plan, today=self.today, guides=self.guides)
        draft = self.blank()
        read_into(draft, passage_of(job.text, draft.names), guess_city=job.earlier is None)
        return Profile(request=request_for(job, draft))


def request_for(job: ProfileJob, draft: RequestDraft) -> TripRequest:
    if job.wishes:
        raise TripwrightError("`wishes` are a change to a plan, so the job needs `plan` too.")
    earlier = job.earlier and job.earlier.model_copy(update={"not_understood": []})
    if earlier and draft.of_kind(Interest):
        # "A garden, then" asks for one in place of the temple that was asked for before.
        earlier = earlier.without_wishes(earlier.of_kind(Interest))
    return request_from(draft, job.answers, earlier)

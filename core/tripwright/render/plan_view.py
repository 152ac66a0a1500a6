"""The one view of a plan, as plain text. Every format and the web page are drawn from it."""

from tripwright.contracts.audit import RULES, Audit, Finding
from tripwright.contracts.note import WORDS
from tripwright.contracts.plan import Plan
from tripwright.render.cost_view import CostView
from tripwright.render.day_view import DayView
from tripwright.render.phrases import capitalised, party, trip_dates
from tripwright.render.text import joined, listed


class PlanView:
    def __init__(self, plan: Plan) -> None:
        request, audit = plan.request, plan.audit or Audit(verdict="rejected")
        self.id, self.version, self.introduction = plan.id, plan.version, plan.introduction
        self.days = [DayView(plan, day, number) for number, day in enumerate(plan.days, 1)]
        self.costs = CostView(plan, self.days)

        length = "a day" if len(plan.days) == 1 else f"{len(plan.days)} days"
        self.trip = f"{length} in {listed(city.name for city in request.destinations)}"
        self.title = capitalised(self.trip)
        self.subtitle = f"{trip_dates(request)} · {party(request)}"
        self.changes_city = bool(request.onward)

        self.audited, self.redrafts = plan.audit is not None, audit.rounds - 1
        self.approved = audit.verdict == "approved" and not audit.findings
        self.warning = "" if self.approved else "This plan has not passed its audit."
        self._findings, self._repaired = audit.findings, audit.repaired
        self.faults = list(map(self._placed, audit.findings))

        self.changes, self.web = plan.changes, plan.web
        self.not_understood = list(map(str, request.not_understood))
        self.worth_knowing = list(map(str, audit.notes))
        self.assumptions = list(map(str, [*request.assumptions, *plan.assumptions]))
        self.credits = plan.credits

    @property
    def mended(self) -> list[str]:
        return [self._placed(each) for each in self._repaired if each not in self._findings]

    @property
    def checks(self) -> dict[str, list[str]]:
        """Each rule, with the faults against it."""
        return {
            text: [self._placed(each) for each in self._findings if each.rule == rule]
            for rule, text in RULES.items()
        }

    @property
    def credit_line(self) -> str:
        publishers = listed(
            f"{each.publisher} ({each.licence})" if each.licence else each.publisher
            for each in self.credits
        )
        return publishers and f"Facts from {publishers}."

    def _placed(self, finding: Finding) -> str:
        """Its message, with its day, and its stop unless that would repeat the name."""
        message, stop = finding.message, finding.stop or ""
        # Someone else's words have no fields to say what they name.
        is_named = stop in (message.text if message.code == WORDS else message.fields.values())
        day = f"day {finding.day}" if finding.day and len(self.days) > 1 else ""
        where = joined(day, "" if is_named else stop)
        return f"{message} ({where})" if where else message.text

"""A plan as it is laid out to be looked at. The web page and the HTML export both show this."""

from collections.abc import Sequence
from dataclasses import dataclass

from tripwright.contracts.audit import RULES, Audit, Finding
from tripwright.contracts.plan import Day, Plan
from tripwright.render import words
from tripwright.render.budget import Budget, budget_of
from tripwright.render.costs import rate_sentence
from tripwright.render.route_map import day_map
from tripwright.render.text import counted, web_address
from tripwright.render.timeline import Fact, Row, timeline
from tripwright.render.wishes import summary


@dataclass(frozen=True)
class DaySheet:
    label: str
    title: str
    notes: Sequence[str]
    rows: Sequence[Row]
    map: str
    """SVG. Everything else in a sheet is plain text."""
    modes: Sequence[str]


@dataclass(frozen=True)
class Check:
    rule: str
    findings: Sequence[str]


@dataclass(frozen=True)
class Sheet:
    title: str
    subtitle: str
    approved: bool
    verdict: str
    introduction: str
    budget: Budget
    days: Sequence[DaySheet]
    checks: Sequence[Check]
    faults: Sequence[str]
    not_understood: Sequence[str]
    lists: dict[str, list[str]]
    """Further sentences, under their headings."""
    credits: Sequence[Fact]
    small_print: str


def _day(plan: Plan, day: Day, number: int) -> DaySheet:
    rows = list(timeline(plan, day))
    date = words.long_date(day.date).rpartition(" ")[0]
    label = [
        f"Day {number}" if len(plan.days) > 1 else "",
        date if day.title else "",
        day.city if plan.request.onward else "",
    ]
    return DaySheet(
        label=" · ".join(filter(None, label)),
        title=day.title or date,
        notes=list(map(str, day.notes)),
        rows=rows,
        map=day_map(day),
        modes=[mode for mode in ("walk", "transit", "taxi") if any(r.kind == mode for r in rows)],
    )


def _sentence(plan: Plan, finding: Finding) -> str:
    day = f"Day {finding.day}" if finding.day and len(plan.days) > 1 else ""
    stop = finding.stop if finding.stop and finding.stop not in finding.message.text else ""
    where = ", ".join(filter(None, [day, stop]))
    return f"{where}: {finding.message.text}" if where else finding.message.text


def _checks(plan: Plan, audit: Audit) -> list[Check]:
    return [
        Check(text, [_sentence(plan, each) for each in audit.findings if each.rule == rule])
        for rule, text in RULES.items()
    ]


def _verdict(plan: Plan) -> str:
    if plan.audit is None:
        return "Not audited"
    if not words.is_approved(plan):
        return "Rejected by the critic"
    redrafts = plan.audit.rounds - 1
    return (
        f"Approved after {counted(redrafts, 'redraft')}" if redrafts else "Approved by the critic"
    )


def _lists(plan: Plan) -> dict[str, list[str]]:
    audit = plan.audit or Audit(verdict="rejected")
    mended = (each for each in audit.repaired if each not in audit.findings)
    lists: dict[str, Sequence[object]] = {
        "Worth knowing": audit.notes,
        "What you asked for": [f"{name}: {value}" for name, value in summary(plan.request).items()],
        "Assumptions": [*plan.request.assumptions, *plan.assumptions],
        "Found in earlier drafts": [_sentence(plan, each) for each in mended],
    }
    return {title: list(dict.fromkeys(map(str, items))) for title, items in lists.items() if items}


def sheet_of(plan: Plan) -> Sheet:
    checks = _checks(plan, plan.audit) if plan.audit else []
    small_print = [
        "Costs cover sights, meals and local transport, for the whole party.",
        rate_sentence(plan),
        "Times are local.",
        f"Plan {plan.id}, version {plan.version}." if plan.id else "",
    ]
    return Sheet(
        title=words.trip_title(plan),
        subtitle=f"{words.trip_dates(plan.request)} · {words.party(plan.request)}",
        approved=words.is_approved(plan),
        verdict=_verdict(plan),
        introduction=plan.introduction,
        budget=budget_of(plan),
        days=[_day(plan, day, number) for number, day in enumerate(plan.days, 1)],
        checks=checks,
        faults=[finding for check in checks for finding in check.findings],
        not_understood=list(map(str, plan.request.not_understood)),
        lists=_lists(plan),
        credits=[
            Fact(
                f"{credit.publisher} ({credit.licence})" if credit.licence else credit.publisher,
                url=web_address(credit.url),
            )
            for credit in plan.credits
        ],
        small_print=" ".join(filter(None, small_print)),
    )

"""Each of the orchestrator's results as Markdown."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote_plus

from tripwright.contracts.audit import Finding
from tripwright.contracts.concierge import ReviewedRecommendation
from tripwright.contracts.desk import SavedPlans
from tripwright.contracts.plan import CheckedPlan, Plan, WebFinding
from tripwright.contracts.request import TripRequest
from tripwright.domain.money import written
from tripwright.render import words
from tripwright.render.costs import budget_sentence, cost_table, rate_sentence
from tripwright.render.text import counted, escape_markdown, link, listed, shortened, table
from tripwright.render.timetable import day_markdown
from tripwright.render.wishes import summary

SEARCH_PAGE = "https://www.google.com/search?q="


def plan_markdown(plan: Plan) -> str:
    if isinstance(plan, CheckedPlan):
        return checked_markdown(plan)
    return _document(_plan(plan, words.trip_title(plan)))


def checked_markdown(checked: CheckedPlan) -> str:
    """With a repair, the faulty timetable is left out, so that nobody follows it by mistake."""
    title = f"Your itinerary: {words.trip_title(checked).replace('A day', 'a day', 1)}"
    if checked.repair is None:
        return _document(_plan(checked, title))
    repair = _plan(checked.repair, "A repaired plan")
    notes = _section("Worth knowing", checked.audit.notes if checked.audit else ())
    return _document([f"# {escape_markdown(title)}", *_verdict(checked), notes, *repair])


def request_markdown(request: TripRequest) -> str:
    lines = (f"**{name}:** {escape_markdown(value)}" for name, value in summary(request).items())
    return _document(
        [
            "# The request, as understood",
            _bullets(lines),
            _section("Not understood", request.not_understood),
            _section("Assumptions", request.assumptions),
        ]
    )


def saved_plans_markdown(saved: SavedPlans) -> str:
    if not saved.plans:
        return "There are no saved plans yet.\n"
    rows = [
        (
            escape_markdown(plan.id) + (f" v{plan.version}" if plan.version > 1 else ""),
            escape_markdown(shortened(plan.city, 16)),
            plan.start_date.isoformat(),
            str(plan.days),
            written(plan.total),
            plan.verdict,
        )
        for plan in saved.plans
    ]
    header = ("Plan", "City", "Starts", "Days", "Total", "Audit")
    return _document([table([header, *rows], right=(3, 4))])


def review_markdown(reviewed: ReviewedRecommendation) -> str:
    pick, review = reviewed.recommendation, reviewed.review
    facts = {
        "Kind": pick.category.replace("_", " "),
        "Allow": words.duration(pick.minutes),
        "Best time": pick.best_time,
        "Why": pick.why,
    }
    bar = "█" * review.popularity + "░" * (10 - review.popularity)
    rating = review.visitor_rating
    return _document(
        [
            f"# {escape_markdown(pick.name)}, {escape_markdown(pick.city)}",
            escape_markdown(pick.description),
            _bullets(f"**{name}:** {escape_markdown(value)}" for name, value in facts.items()),
            f"## The concierge's verdict: {review.verdict}",
            f"**Popularity** {bar} {review.popularity}/10",
            escape_markdown(review.reasoning),
            f"**Visitor rating** {rating.value:g}/5 ({escape_markdown(rating.source)})"
            if rating
            else "",
            _section("Pros", review.pros, level=3),
            _section("Cons", review.cons, level=3),
            _section("Alternatives", review.alternatives, level=3),
            f"Source: {link(pick.place.publisher, pick.place.source)}",
        ]
    )


def _document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def _section(title: str, sentences: Iterable[object], level: int = 2) -> str:
    body = _bullets(map(escape_markdown, dict.fromkeys(map(str, sentences))))
    return body and f"{'#' * level} {title}\n\n{body}"


def _plan(plan: Plan, title: str) -> Iterator[str]:
    request = plan.request
    facts = f"{words.trip_dates(request)} · {words.party(request)}"
    if plan.id:
        version = f", version {plan.version}" if plan.version > 1 else ""
        facts += f"  \nPlan {escape_markdown(plan.id)}{version}"
    yield f"# {escape_markdown(title)}"
    yield facts
    yield from _verdict(plan)
    yield budget_sentence(plan)
    yield escape_markdown(plan.introduction)
    yield _section("What changed", plan.changes)
    yield _section("Not understood, so not planned for", request.not_understood)
    for number, day in enumerate(plan.days, 1):
        heading = words.long_date(day.date).rpartition(" ")[0]
        if len(plan.days) > 1:
            heading = f"Day {number}, {heading}"
        about = ", ".join(filter(None, [day.city if request.onward else "", day.title]))
        yield f"## {heading}: {escape_markdown(about)}" if about else f"## {heading}"
        yield day_markdown(plan, day)
    yield _section("Book ahead", _to_book(plan))
    yield from _costs(plan)
    yield _section("Worth knowing", plan.audit.notes if plan.audit else ())
    yield _section("Assumptions", [*request.assumptions, *plan.assumptions])
    yield from _web(plan.web)
    yield _sources(plan)


def _verdict(plan: Plan) -> Iterator[str]:
    audit = plan.audit
    if audit is None:
        yield "**A draft.** It has not been audited."
    elif not words.is_approved(plan):
        faults = counted(len(audit.findings), "fault")
        yield f"**Rejected.** Do not follow it as it stands. The audit found {faults}:"
        yield _bullets(_finding(plan, finding) for finding in audit.findings)
    else:
        mended = f", after {counted(audit.rounds - 1, 'redraft')}" if audit.rounds > 1 else ""
        yield f"**Approved** by the critic{mended}: hours, travel times and sums all hold."


def _finding(plan: Plan, finding: Finding) -> str:
    unnamed = finding.stop if finding.stop and finding.stop not in finding.message.text else ""
    day = f"day {finding.day}" if finding.day and len(plan.days) > 1 else ""
    where = ", ".join(filter(None, [day, unnamed]))
    return escape_markdown(finding.message.text + (f" ({where})" if where else ""))


def _to_book(plan: Plan) -> Iterator[str]:
    for day in plan.days:
        for stop in day.stops:
            if stop.book_ahead and not stop.booked:
                yield f"{stop.name}: {day.date:%a} {day.date.day} {day.date:%b}, {stop.start:%H:%M}"


def _costs(plan: Plan) -> Iterator[str]:
    yield "## Costs"
    yield cost_table(plan)
    subject = "The budget" if plan.request.budget else "The total"
    spending = plan.spending
    yield _bullets(
        [
            f"{subject} covers sights, meals and local transport, for the whole party.",
            "Prices marked ~ are estimates, as are travel times and any hours marked so.",
            rate_sentence(plan),
            f"**Spent so far:** {written(spending.spent)} in {counted(spending.claims, 'claim')}, "
            f"against {written(spending.planned)} planned."
            if spending
            else "",
        ]
    )


def _web(findings: list[WebFinding]) -> Iterator[str]:
    if findings:
        yield "## From the web (unverified)"
    for finding in findings:
        lines = finding.answer.splitlines()
        yield "  \n".join(f"> {escape_markdown(line)}" for line in lines)
        yield _bullets(link(citation.title, citation.url) for citation in finding.citations)
        suggestions = (link(each, SEARCH_PAGE + quote_plus(each)) for each in finding.searches)
        yield f"Search Google for: {', '.join(suggestions)}" if finding.searches else ""


def _sources(plan: Plan) -> str:
    places: dict[str, list[str]] = {}
    for day in plan.days:
        for stop in day.stops:
            if stop.source:
                places.setdefault(stop.source, []).append(stop.name)
    credits = [
        link(credit.publisher, credit.url)
        + (f" ({escape_markdown(credit.licence)})" if credit.licence else "")
        for credit in plan.credits
    ]
    records = ";\n".join(link(listed(names), source) for source, names in places.items())
    body = [f"Facts from {listed(credits)}." if credits else "", records and f"Places:\n{records}."]
    return "\n\n".join(filter(None, ["## Sources", *body])) if any(body) else ""

"""Each of the orchestrator's results as Markdown."""

from collections.abc import Collection, Iterable, Iterator
from urllib.parse import quote_plus

from tripwright.contracts.orchestration import SavedPlans
from tripwright.contracts.plan import CheckedPlan, Plan, WebFinding
from tripwright.contracts.recommendation import ReviewedRecommendation
from tripwright.contracts.request import TripRequest
from tripwright.domain.money import written
from tripwright.render.blocks import LINE_BREAK, bullets, document, section, titled
from tripwright.render.cost_view import CostView
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry
from tripwright.render.notes import note
from tripwright.render.phrases import duration, long_date
from tripwright.render.plan_view import PlanView
from tripwright.render.text import counted, escape_markdown, joined, link, listed, shortened, table
from tripwright.render.to_book import to_book_section
from tripwright.render.verdict_view import VerdictView, WishLine
from tripwright.render.wishes import Reading, readings

SEARCH_PAGE = "https://www.google.com/search?q="
TABLE_WIDTH = 80
SHORTEST_ITEM = 16


def plan_markdown(plan: Plan) -> str:
    if isinstance(plan, CheckedPlan):
        return checked_markdown(plan)
    view = PlanView(plan)
    return document(_plan(view, view.title))


def checked_markdown(checked: CheckedPlan) -> str:
    """Above a repair, even our own faulty timetable is only a table, so that nobody follows it."""
    view = PlanView(checked)
    title = f"Your itinerary: {view.trip}"
    if checked.repair is None:
        return document(_plan(view, title))
    repair = PlanView(checked.repair)
    return document(
        [
            f"# {escape_markdown(title)}",
            view.subtitle,
            *verdict_blocks(view.verdict),
            section("Not checked", view.verdict.unchecked),
            *_as_a_table(view),
            section("Worth knowing", view.verdict.notes),
            *_plan(repair, "A repaired plan", said=view.verdict.unchecked),
        ]
    )


def _timetable(view: PlanView) -> Iterator[str]:
    if view.is_as_read:
        yield from _as_a_table(view)
    else:
        yield from (block for day in view.days for block in day_blocks(view, day))


def _as_a_table(view: PlanView) -> Iterator[str]:
    yield "## Your timetable, as it was read"
    yield escape_markdown(view.brackets(around_prices=True))
    for day in view.days:
        yield f"**{escape_markdown(day.label)}**"
        rows = [
            (each.span, escape_markdown(each.title_as_read), each.price_as_read, _result(each))
            for each in day.entries
            if each.end
        ]
        header = ("Time", "Stop", "Price", "Result")
        yield table([header, *rows], right=(2,)) if rows else "Nothing was read for this day."


def _result(entry: Entry) -> str:
    return "**Fault**" if entry.faults else "Not checked" if entry.unchecked else ""


def request_markdown(request: TripRequest) -> str:
    return reading_markdown("The request, as understood", readings(request), request)


def reading_markdown(title: str, rows: Iterable[Reading], request: TripRequest) -> str:
    return document(
        [
            f"# {escape_markdown(title)}",
            bullets(map(_reading, rows)),
            section("Not understood", request.not_understood),
            section("Assumptions", request.assumptions),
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
    return document([table([header, *rows], right=(3, 4))])


def review_markdown(reviewed: ReviewedRecommendation) -> str:
    pick, review = reviewed.recommendation, reviewed.review
    facts = {
        "Kind": pick.category.replace("_", " "),
        "Allow": duration(pick.minutes),
        "Best time": pick.best_time,
        "Why": pick.why,
    }
    bar = "█" * review.popularity + "░" * (10 - review.popularity)
    rating = review.visitor_rating
    return document(
        [
            f"# {escape_markdown(pick.name)}, {escape_markdown(pick.city)}",
            escape_markdown(pick.description),
            _facts(facts),
            f"## The concierge's verdict: {review.verdict}",
            f"**Popularity** {bar} {review.popularity}/10",
            escape_markdown(review.reasoning),
            f"**Visitor rating** {rating.value:g}/5 ({escape_markdown(rating.source)})"
            if rating
            else "",
            section("Pros", review.pros, level=3),
            section("Cons", review.cons, level=3),
            section("Alternatives", review.alternatives, level=3),
            f"Source: {link(pick.place.publisher, pick.place.source)}",
        ]
    )


def _facts(facts: dict[str, str]) -> str:
    return bullets(f"**{name}:** {escape_markdown(value)}" for name, value in facts.items())


def _reading(reading: Reading) -> str:
    heading, line, quote = map(escape_markdown, reading)
    return joined(f"**{heading}:** {line}", quote, by=" ← ")


def _plan(view: PlanView, title: str, said: Collection[str] = ()) -> Iterator[str]:
    """`said` is what the document has already listed as not checked."""
    version = f", version {view.version}" if view.version > 1 else ""
    yield f"# {escape_markdown(title)}"
    yield view.subtitle + (view.id and f"  \nPlan {escape_markdown(view.id)}{version}")
    yield from verdict_blocks(view.verdict)
    yield against_budget(view.costs)
    yield escape_markdown(view.introduction)
    new = [each for each in view.verdict.unchecked if each not in said]
    again = len(view.verdict.unchecked) - len(new)
    yield section("Not checked", [*new, note("shown.as_above", count=again)] if again else new)
    yield titled("Wishes not fully met", bullets(map(missed_wish, view.verdict.missed)))
    yield section("Not understood, so not planned for", view.verdict.not_understood)
    yield section("What changed", view.changes)
    yield from _timetable(view)
    yield to_book_section("Book ahead", view.to_book)
    yield from _costs(view)
    yield section("Wishes met", (f"{each.text} — {each.why}" for each in view.verdict.met))
    yield section("Worth knowing", view.verdict.notes)
    yield section("Assumptions", view.assumptions)
    yield from _web(view.web)
    yield _sources(view)


def verdict_blocks(verdict: VerdictView) -> Iterator[str]:
    if not verdict.audited:
        yield "**A draft.** It has not been audited."
    elif verdict.faults:
        faults = counted(len(verdict.faults), "fault")
        yield f"**Rejected.** Do not follow it as it stands. The audit found {faults}:"
        yield bullets(map(escape_markdown, verdict.faults))
    elif verdict.rejected:
        yield "**Rejected,** though the audit names no fault."
    elif verdict.status == "incomplete":
        lead = f"**Incomplete.** {verdict.warning}"
        yield joined(lead, verdict.checked, verdict.estimates, by="  \n")
    else:
        mended = f", after {counted(verdict.redrafts, 'redraft')}" if verdict.redrafts > 0 else ""
        approved = f"**Approved** by the critic{mended}. {verdict.checked}"
        yield joined(approved.rstrip(), verdict.estimates, by="  \n")


def missed_wish(wish: WishLine) -> str:
    return (
        f"**{wish.status}.** {escape_markdown(wish.asked)}{LINE_BREAK}{escape_markdown(wish.why)}"
    )


def against_budget(costs: CostView) -> str:
    return joined(_total(costs), costs.left_out, by=" ")


def _total(costs: CostView) -> str:
    total = f"It costs **{costs.total}**" + (costs.converted and f" ({costs.converted})")
    if costs.budget is None:
        return f"{total} in all."
    if costs.is_over:
        return f"{total}, which is **{costs.gap} over** the budget of {written(costs.budget)}."
    return f"{total}, which leaves {costs.gap} of the {written(costs.budget)} budget."


def day_blocks(view: PlanView, day: DayView, *, ahead: bool = False) -> Iterator[str]:
    """With `ahead`, what is behind the party is left out."""
    number = f"Day {day.number}, " if len(view.days) > 1 else ""
    about = escape_markdown(joined(day.city if view.names_cities else "", day.title))
    yield joined(f"## {number}{long_date(day.date, year=False)}", about, by=": ")
    # A way is the last line of the entry that it leaves.
    rows: list[list[str]] = [[]]
    if ahead and day.resumes:
        yield f"From {day.resumes:%H:%M}:"
    for entry in day.entries:
        if entry.past:
            rows += [] if ahead else [[_done(entry)]]
            continue
        if entry.way:
            rows[-1].append(f"*↓ {escape_markdown(str(entry.way))}*")
        rows.append(list(filter(None, _entry(entry))))
    yield bullets(map(LINE_BREAK.join, rows)) or (
        "Nothing more is planned." if day.entries else "Nothing is planned."
    )
    yield from map(escape_markdown, day.notes)


def _done(entry: Entry) -> str:
    return f"✓ {entry.span} {escape_markdown(entry.title)} (done)"


def _entry(entry: Entry) -> Iterator[str]:
    span, title = entry.span, escape_markdown(entry.title)
    heading = f"**{joined(span, title, by=' ')}**" if entry.end else f"**{span}** {title}"
    yield heading + (entry.local_name and f" ({escape_markdown(entry.local_name)})")
    yield escape_markdown(entry.text)
    tags = (f"**{tag}**" for tag in (entry.booking, "not checked" * entry.unchecked) if tag)
    yield joined(escape_markdown(entry.price_and_hours), *tags, by=" · ")
    yield from (f"**Fault:** {escape_markdown(fault)}" for fault in entry.faults)
    yield from (f"**Note:** {escape_markdown(caution)}" for caution in entry.cautions)
    yield escape_markdown(entry.fallback)


def _costs(view: PlanView) -> Iterator[str]:
    costs = view.costs
    yield "## Costs"
    yield _cost_table(costs, by_day=len(view.days) > 1)
    subject = "The budget" if costs.budget else "The total"
    yield bullets(
        [
            f"{subject} covers sights, meals and local transport, for the whole party.",
            "Prices marked ~ are estimates, as are travel times and any hours marked so.",
            escape_markdown(costs.rate_sentence),
            f"**Spent so far:** {costs.spent}" if costs.spent else "",
        ]
    )


def _cost_table(costs: CostView, *, by_day: bool) -> str:
    columns = [
        [currency, *costs.column(currency), f"**{total:,f}**"]
        for currency, total in costs.totals.items()
    ]
    days = [["Day", *(str(each.day) for each in costs.charges), ""]] if by_day else []
    taken = sum(max(map(len, column)) + 3 for column in (*days, *columns)) + 4
    room = max(TABLE_WIDTH - taken, SHORTEST_ITEM)
    names = (escape_markdown(shortened(each.name, room)) for each in costs.charges)
    rows = list(zip(*days, ["Item", *names, "**Total**"], *columns, strict=True))
    return table(rows, right=range(len(days) + 1, len(rows[0])))


def _web(findings: list[WebFinding]) -> Iterator[str]:
    if findings:
        yield "## From the web (unverified)"
    for finding in findings:
        lines = finding.answer.splitlines()
        yield "  \n".join(f"> {escape_markdown(line)}" for line in lines)
        yield bullets(link(citation.title, citation.url) for citation in finding.citations)
        suggestions = (link(each, SEARCH_PAGE + quote_plus(each)) for each in finding.searches)
        yield f"Search Google for: {', '.join(suggestions)}" if finding.searches else ""


def _sources(view: PlanView) -> str:
    places: dict[str, list[str]] = {}
    for entry in (entry for day in view.days for entry in day.entries if entry.source):
        places.setdefault(entry.source, []).append(entry.name)
    credits = listed(
        link(each.publisher, each.url) + (each.licence and f" ({escape_markdown(each.licence)})")
        for each in view.credits
    )
    records = ";\n".join(link(listed(names), source) for source, names in places.items())
    body = [credits and f"Facts from {credits}.", records and f"Places:\n{records}."]
    return joined("## Sources", *body, by="\n\n") if any(body) else ""

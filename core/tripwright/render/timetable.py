"""A day as a Markdown list: each stop or pause, and under it the way to the next."""

from tripwright.contracts.items import BasePause, BaseStop, Pause, Stop
from tripwright.contracts.plan import Day, Plan
from tripwright.domain.clock import hhmm, to_minutes
from tripwright.render import words
from tripwright.render.text import escape_markdown

LINE_BREAK = "  \n  "


def in_order(day: Day) -> list[Stop | Pause]:
    """The stops in the plan's order, which a faulty plan's times may not follow, with pauses."""
    parts: list[Stop | Pause] = []
    pauses = sorted(day.pauses, key=lambda pause: to_minutes(pause.start))
    for stop in day.stops:
        while pauses and to_minutes(pauses[0].start) < to_minutes(stop.start):
            parts.append(pauses.pop(0))
        parts.append(stop)
    return [*parts, *pauses]


def day_markdown(plan: Plan, day: Day) -> str:
    parts = in_order(day)
    entries: list[list[str]] = []
    if day.start_at and parts:
        first = parts[0]
        lead = first.leg.minutes if isinstance(first, BaseStop) and first.leg else 0
        leave = hhmm(to_minutes(first.start) - lead)
        entries.append([f"**{leave}** Start from {escape_markdown(day.start_at.name)}"])
    for part in parts:
        if isinstance(part, BasePause):
            title = f"**{words.span(part)} {words.PAUSES[part.kind]}**"
            entries.append([title, escape_markdown(part.note.text)])
            continue
        if part.leg and (part.leg.minutes or part.leg.cost.amount):
            entries = entries or [[]]
            entries[-1].append(f"*↓ {words.way(part.leg)}*")
        entries.append(_stop_lines(plan, day, part))
    if day.return_leg and parts:
        entries[-1].append(f"*↓ {words.way(day.return_leg)}*")
        arrive = hhmm(to_minutes(parts[-1].end) + day.return_leg.minutes)
        place = escape_markdown(day.end_at.name) if day.end_at else "your base"
        entries.append([f"**{arrive}** Arrive at {place}"])
    timetable = "\n".join(f"- {LINE_BREAK.join(filter(None, lines))}" for lines in entries)
    return "\n\n".join(
        [timetable or "Nothing is planned.", *(escape_markdown(n.text) for n in day.notes)]
    )


def _stop_lines(plan: Plan, day: Day, stop: Stop) -> list[str]:
    title = f"**{words.span(stop)} {escape_markdown(words.stop_title(stop))}".rstrip() + "**"
    if stop.local_name and stop.local_name != stop.name:
        title += f" ({escape_markdown(stop.local_name)})"
    facts = escape_markdown(words.price_and_hours(plan, day, stop))
    if stop.booked or stop.book_ahead:
        facts += " · **booked**" if stop.booked else " · **book ahead**"
    return [
        title,
        escape_markdown(stop.why),
        facts,
        *(f"**Note:** {escape_markdown(caution.text)}" for caution in stop.cautions),
        escape_markdown(words.fallback(stop)),
    ]

"""A plan as Markdown, JSON, a calendar, a route or a web page."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tripwright.contracts.orchestration import ExportFormat
    from tripwright.contracts.plan import Plan

MEDIA_TYPES: dict["ExportFormat", str] = {
    "md": "text/markdown",
    "json": "application/json",
    "ics": "text/calendar",
    "gpx": "application/gpx+xml",
    "html": "text/html",
}


def export(plan: "Plan", format: "ExportFormat") -> bytes:
    # Each format's library loads only when that format is asked for.
    match format:
        case "md":
            from tripwright.render.markdown import plan_markdown

            return plan_markdown(plan).encode()
        case "json":
            from tripwright.render.text import json_text

            return json_text(plan.model_dump(mode="json")).encode()
        case "ics":
            from tripwright.render.calendar import plan_calendar

            return plan_calendar(plan)
        case "gpx":
            from tripwright.render.gpx import plan_gpx

            return plan_gpx(plan).encode()
        case "html":
            from tripwright.render.html import plan_html

            return plan_html(plan).encode()

"""The upkeep of the place store, for a client that does not share this machine."""

from tripwright.contracts.guide import GuideJob, GuideReport
from tripwright.errors import TripwrightError
from tripwright.outside.settings import guide_settings
from tripwright.serving.agent import Call, Reply


async def keep_guide(call: Call, job: GuideJob) -> Reply:
    from tripwright.render.guide_report import report_markdown

    if job.action != "list":
        _require_editor(call.owner)
    report = await _report(call, job)
    return Reply(report, lambda: report_markdown(report))


def _require_editor(owner: str) -> None:
    """All of a server's users plan from one guide, so not all of them may change it."""
    editors = {name.strip() for name in guide_settings().guide_editors.split(",")}
    if owner != Call.owner and owner not in editors:
        raise TripwrightError(
            "This server's guide is shared, and only those named in TRIPWRIGHT_GUIDE_EDITORS "
            "may update it, import into it or check its sources."
        )


async def _report(call: Call, job: GuideJob) -> GuideReport:
    from tripwright.guide.ingest import updates

    if job.action == "list":
        return await updates.list_guides()
    if job.action == "check":
        return await updates.check_sources()
    if not job.city:
        raise TripwrightError(f"Name the city to {job.action}.")
    if job.action == "update":
        return await updates.update_guide(job.city, call.progress)
    if len(call.files) != 1:
        raise TripwrightError("Attach the one file to import.")
    return await updates.import_file(call.files[0].name, call.files[0].content, job.city)

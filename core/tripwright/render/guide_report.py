"""A report on the place store, as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from tripwright.contracts.guide import GuideChange, GuideReport, GuideSummary
from tripwright.render.text import escape_markdown, joined, table


def report_markdown(report: GuideReport) -> str:
    if report.change:
        return "\n\n".join(_paragraphs(report.change))
    if report.checks:
        rows = ([check.source, check.status, check.detail] for check in report.checks)
        return _table(["Source", "Status", "Detail"], rows)
    rows = (
        [_name(guide), f"{guide.sights:,}", f"{guide.eateries:,}", _origins(guide)]
        for guide in report.guides
    )
    return _table(["City", "Sights", "Eateries", "From"], rows)


def _name(guide: GuideSummary) -> str:
    return joined(guide.city, guide.region, guide.country)


def _origins(guide: GuideSummary) -> str:
    live = f"live sources on {guide.fetched}" if guide.fetched else None
    return joined("starter guide" if guide.starter else None, live, *guide.imports, by="; ")


def _paragraphs(change: GuideChange) -> Iterator[str]:
    guide, gone = change.guide, change.removed
    removed = f" Removed {gone:,} no longer listed or now merged." if gone else ""
    yield (
        f"**{escape_markdown(_name(guide))}:** read {_count(change.read, 'record', 'records')}, "
        f"and added {_places(change.added_sights, change.added_eateries)}.{removed} "
        f"The guide now has {_places(guide.sights, guide.eateries)}."
    )
    if change.added_landmarks:
        yield f"Stations, hotels and districts to start a day from: {change.added_landmarks:,}."
    taken = change.added_sights + change.added_eateries + change.added_landmarks
    if (rest := change.read - taken - sum(each.count for each in change.left_out)) > 0:
        yield f"Repeats, and places that the guide already had: {rest:,}."
    yield from map(escape_markdown, change.notes)
    rows = [[f"{each.count:,}", each.reason, "; ".join(each.examples)] for each in change.left_out]
    if rows:
        yield _table(["Left out", "Why", "Such as"], rows)


def _places(sights: int, eateries: int) -> str:
    return f"{_count(sights, 'sight', 'sights')} and {_count(eateries, 'eatery', 'eateries')}"


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return table([heads, *([*map(escape_markdown, row)] for row in rows)])

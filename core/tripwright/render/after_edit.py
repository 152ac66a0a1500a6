"""What is shown after an edit or an undo: the change and the days that it touched."""

from collections.abc import Iterator

from tripwright.contracts.plan import Plan, ToBook
from tripwright.render import markdown
from tripwright.render.blocks import bullets, document, section, titled
from tripwright.render.changes import differences
from tripwright.render.difference import compare
from tripwright.render.notes import note
from tripwright.render.plan_view import PlanView
from tripwright.render.text import escape_markdown, joined
from tripwright.render.to_book import booking_line, to_book_section


def edit_markdown(old: Plan, new: Plan) -> str:
    was, view = PlanView(old), PlanView(new)
    touched = [view.days[number - 1] for number in compare(old, new).days]
    others = note("edited.others_stand").text if 0 < len(touched) < len(view.days) else ""
    whole = note("edited.whole", id=view.id).text if view.id else ""
    return document(
        [
            f"# {escape_markdown(view.title)}: what changed",
            view.id and f"Plan {escape_markdown(view.id)}, version {view.version}",
            bullets(map(escape_markdown, new.changes or differences(old, new))),
            *markdown.verdict_blocks(view.verdict),
            markdown.against_budget(view.costs),
            section("Not checked", view.verdict.unchecked),
            *_shortfalls(was, view),
            section("Not understood, so not planned for", _unread(old, view)),
            *(block for day in touched for block in markdown.day_blocks(view, day, ahead=True)),
            to_book_section("To book, or to book again", _to_book(view, was)),
            section("Worth knowing", _new(view.verdict.notes, was.verdict.notes)),
            section("Assumptions", _new(view.assumptions, was.assumptions)),
            escape_markdown(joined(others, whole, by=" ")),
        ]
    )


def _shortfalls(was: PlanView, view: PlanView) -> Iterator[str]:
    """A wish that was missed before is only counted."""
    known = {(wish.status, wish.text) for wish in was.verdict.missed}
    missed = [wish for wish in view.verdict.missed if (wish.status, wish.text) not in known]
    if standing := len(view.verdict.missed) - len(missed):
        yield note("edited.still_missed", count=standing).text
    yield titled("Wishes not fully met", bullets(map(markdown.missed_wish, missed)))


def _unread(old: Plan, view: PlanView) -> list[str]:
    """Those of the first request were shown with it. An edit's are said each time it has them."""
    first = [each.text for each in old.request.not_understood if each.topic != "change"]
    return _new(view.verdict.not_understood, first)


def _to_book(view: PlanView, was: PlanView) -> list[ToBook]:
    listed = set(map(booking_line, was.to_book))
    return [each for each in view.to_book if booking_line(each) not in listed]


def _new(sentences: list[str], before: list[str]) -> list[str]:
    return [each for each in sentences if each not in before]

"""From an outline's days to what is done on each, with every name accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from tripwright.contracts.note import Note
from tripwright.contracts.places import Landmark
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright_critic.checking.activity import Activity, ReadDay
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.naming.finder import NameFinder
from tripwright_critic.checking.reader.day import DayReader
from tripwright_critic.checking.reader.doings import timed_names
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.reader.timeline import LONGEST_JOURNEY
from tripwright_critic.checking.reader.tokens import tokens_of
from tripwright_critic.checking.reader.ways import merged

_SHORTEST_PARAGRAPH = 50


def read_day(written: WrittenDay, guide: Guide, finder: NameFinder) -> ReadDay:
    introduction, lines = _parted(written.lines)
    # An introduction mostly tells of the stops that follow. Any other must not be lost.
    told = _read(introduction, guide, finder).activities if introduction else []
    sure = [each for each in told if (each.place or each.elsewhere) and not each.unsure]
    if any(each.said_start is not None for each in sure):
        lines, sure = written.lines, []
    day = _read(lines, guide, finder)
    if written.title and not any(each.is_stop for each in day.activities):
        day = _read([*lines, replace(written.title, heading=0, item=True)], guide, finder)
    _from_the_title(day, written.title, finder)
    names = {each.name for each in day.activities}
    day.doubts = [each for each in (*day.doubts, *sure) if each.is_stop and each.name not in names]
    day.unchecked += (_doubt(each.written, each.line) for each in day.doubts)
    for line in written.asides:
        day.mentions += timed_names(tokens_of(line.text, finder.names_in(line)), line)
    day.unchecked += _left_over(written, finder, is_empty=not day.activities)
    return day


def _read(lines: Sequence[Line], guide: Guide, finder: NameFinder) -> ReadDay:
    reader = DayReader(guide, finder)
    for line in lines:
        reader.read(line)
    reader.time.settle()
    reader.day.activities = tidied(reader.day.activities)
    return reader.day


def _doubt(words: str, line: int) -> Note:
    return note("unchecked.mention", words=words, line=line)


def _parted(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The paragraphs that introduce a day's times or parts of the day, and the rest."""
    slots = [at for at, line in enumerate(lines) if opening_of(line).is_slot]
    if not slots or sum(len(line.text) for line in lines[slots[0] :]) < len(lines[0].text) / 4:
        return [], list(lines)
    before = lines[: slots[0]]
    entries = [e for e in before if e.item or e.heading > 1 or len(e.text) < _SHORTEST_PARAGRAPH]
    return [line for line in before if line not in entries], [*entries, *lines[slots[0] :]]


def tidied(activities: list[Activity]) -> list[Activity]:
    """By the clock where all have a time, and with each visit once however often it is named."""
    if all(each.said_start is not None for each in activities):
        activities = sorted(activities, key=lambda each: each.said_start or 0)
    activities = [each for each in _without_parts(activities) if each.name]
    kept: list[Activity] = []
    named = {each.name for each in activities if each.said_start is not None}
    for activity, following in zip_longest(activities, activities[1:]):
        is_said_again = activity.said_start is None and activity.written and activity.name in named
        if kept and _is_same_visit(kept[-1], activity):
            kept[-1] = _joined(kept[-1], activity)
        elif is_said_again and following and following.name == activity.name:
            following.way = merged(activity.way, following.way)  # "Walk to X (5 min)"
        elif not (is_said_again or (following and _only_heads(activity, following))):
            kept.append(activity)
            named.add(activity.name)
    return kept


def _without_parts(activities: Sequence[Activity]) -> Iterator[Activity]:
    """Timed entries that are set in under a visit are its rooms, or else it only heads them."""
    whole: Activity | None = None
    for each in activities:
        ends = whole.said_end or whole.earliest + whole.usual_minutes if whole else 0
        if not (whole and each.depth > whole.depth and whole.earliest <= each.earliest < ends):
            whole = each if each.place and each.said_start is not None else None
        elif each.said_start is not None and (each.place is None or each.is_part_of(whole)):
            whole.price = whole.price or each.price
            if not (each.price and each.price.value and each.price is not whole.price):
                continue
            each.in_passing = True
        elif each.said_start is not None:
            whole.in_passing = True
        yield each


def _is_same_visit(first: Activity, second: Activity) -> bool:
    """ "Taxi to the Louvre" and the visit below it are one, and so are a place and its part."""
    is_a_part = second.said_start is None and second.is_part_of(first)
    ends = first.said_end or first.earliest + first.usual_minutes
    is_a_return = first.said_start is not None and second.earliest > ends + LONGEST_JOURNEY
    is_again = bool(first.written) and first.name == second.name and first.is_stop
    return is_a_part or (is_again and not is_a_return)


def _only_heads(activity: Activity, following: Activity) -> bool:
    """A heading such as "9:00-12:00 Old town" takes no time of its own."""
    start, end = following.said_start, activity.said_end
    is_a_title = not (activity.place or activity.meal or activity.price)
    return is_a_title and start is not None and end is not None and start == activity.said_start


def _joined(first: Activity, second: Activity) -> Activity:
    is_the_way = first.way.leaves is not None and first.latest > first.earliest
    if second.said_start is not None and (
        first.said_start is None or first.latest > first.earliest
    ):
        second.way = merged(first.way, second.way)
        if is_the_way:
            second.way.price, first.price = second.way.price or first.price, None
        second.price = second.price or first.price
        return second
    first.take_in(second)
    if second.said_start is not None:
        first.said_end = second.said_end
    return first


def _from_the_title(day: ReadDay, title: Line | None, finder: NameFinder) -> None:
    """Under "Day 3: Versailles", the lines may speak only of "the palace"."""
    if title is None or any(each.place and each.place.kind == "sight" for each in day.activities):
        return
    for name in finder.names_in(title):
        if name.found and not isinstance(name.found, Landmark):
            visit = Activity(
                name=name.found.name,
                written=name.words,
                line=title.number,
                place=name.found,
                point=name.found,
                in_passing=True,
            )
            day.activities.insert(0, visit)


def _left_over(written: WrittenDay, finder: NameFinder, *, is_empty: bool) -> Iterator[Note]:
    """A time and a sight among the advice, or any sight there if the day has none of its own."""
    for line in written.asides:
        opening = opening_of(line)
        if is_empty or (opening.is_slot and opening.has_a_time):
            for name in finder.names_in(line)[:1]:
                if name.sure and not (isinstance(name.found, Landmark) or name.city):
                    yield _doubt(name.words, line.number)

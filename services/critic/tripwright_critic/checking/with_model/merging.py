"""One reading of a day from the model's and the rules'. Nothing that the rules read just goes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tripwright.contracts.note import Note
from tripwright.render.notes import note
from tripwright.text.names import is_same_name
from tripwright_critic.checking.activity import WHOLE_DAY, Activity, ReadDay, StatedWay
from tripwright_critic.checking.reader.openings import opening_of
from tripwright_critic.checking.reader.timetable import tidied
from tripwright_critic.checking.with_model.reply import AskedDay
from tripwright_critic.checking.with_model.verified import VerifiedDay

_TIMING = ("said_start", "said_end", "earliest", "latest", "usual", "over_by")


class Merger:
    def __init__(self, day: AskedDay, verified: VerifiedDay, *, may_only_add: bool) -> None:
        self._rules, self._model, self._may_only_add = day.by_rules, verified, may_only_add
        lines = day.lines.values()
        self._asked = {line.number for line in lines}
        entries = {e.number for e in lines if e.item or e.heading or opening_of(e).is_slot}
        firsts = {each.line: each for each in reversed(self._rules.activities)}
        self._entries = {each for line, each in firsts.items() if line in entries}
        """Those that open an entry of a timetable, where there is little to misread."""
        self.notes = list(verified.notes)
        self._unchecked: list[Note] = []

    def day(self) -> ReadDay:
        activities = tidied(self._activities())
        asides = [each.activity for each in self._model.asides if each.role == "stand_by"]
        stand_bys = {p.id: p for p in (*self._rules.stand_bys, *(a.place for a in asides)) if p}
        unchecked = [*self._unchecked, *self._doubts(activities), *self._lost_figures(activities)]
        return replace(
            self._rules, activities=activities, stand_bys=[*stand_bys.values()], unchecked=unchecked
        )

    def _activities(self) -> list[Activity]:
        merged, free = list(self._model.activities), list(self._model.activities)
        at = 0
        for ours in self._rules.activities:
            same = (each for each in free if _is_same(ours, each))
            if theirs := min(same, key=lambda each: abs(each.line - ours.line), default=None):
                free.remove(theirs)
                at = merged.index(theirs) + 1
                merged[at - 1] = ours if self._is_firm(ours, theirs) else self._filled(theirs, ours)
            elif self._stays(ours):
                at = next(
                    (n for n in range(at, len(merged)) if not _is_before(merged[n], ours)),
                    len(merged),
                )
                merged.insert(at, ours)
                at += 1
        return merged

    def _is_firm(self, ours: Activity, theirs: Activity | None = None) -> bool:
        if theirs and theirs.point and not (ours.point or ours.elsewhere):
            return False  # The model has found a name where the rules had none.
        is_timed_entry = ours in self._entries and ours.said_start is not None
        return self._may_only_add or is_timed_entry or ours.line not in self._asked

    def _filled(self, theirs: Activity, ours: Activity) -> Activity:
        """With what the rules read of it, where the model gives that to nothing."""
        others = self._model.activities
        is_untimed = (theirs.earliest, theirs.over_by) == (WHOLE_DAY.earliest, WHOLE_DAY.latest)
        is_spare = theirs.said_start is None and ours.said_start not in _clocks(others)
        way = replace(ours.way, leaves=None) if theirs.way == StatedWay() else theirs.way
        if is_spare and (is_untimed or ours.said_start is not None):
            timing = {name: getattr(ours, name) for name in _TIMING}
            theirs = replace(theirs, **timing | {"said_end": theirs.said_end or ours.said_end})
            way = replace(way, leaves=way.leaves or ours.way.leaves)
        if theirs.said_start == ours.said_start and ours.said_end not in _clocks(others):
            theirs = replace(theirs, said_end=theirs.said_end or ours.said_end)
        if ours.price and not any(_pays(each, ours) for each in others):
            theirs = replace(theirs, price=theirs.price or ours.price)
        return replace(theirs, point=theirs.point or ours.point, way=way)

    def _stays(self, ours: Activity) -> bool:
        """For one that is none of the model's stops. To go, it must be called something else."""
        if not (ours.point or ours.elsewhere or ours.meal) and self._is_only_a_label(ours):
            return False
        aside = next((each for each in self._model.asides if _is_same(ours, each.activity)), None)
        if aside is None or not ours.is_stop or self._is_firm(ours):
            return True
        doubted = ours.unknown or ours.price or ours.said_start is not None or ours in self._entries
        facts = {"words": ours.written or ours.name, "line": ours.line}
        if doubted:
            self._unchecked.append(note("unchecked.mention", **facts))
        else:
            self.notes.append(note("by_model.no_stop", **facts))
        return False

    def _is_only_a_label(self, ours: Activity) -> bool:
        """As "9:00 Say hello to the old town" is, once the model has found what is done then."""
        same_time = (e for e in self._model.activities if e.said_start == ours.said_start)
        is_named = ours.said_start is not None and any(e.line == ours.line for e in same_time)
        return is_named and not ours.unknown and not self._may_only_add

    def _doubts(self, activities: Sequence[Activity]) -> Iterator[Note]:
        """A doubt is cleared only by checking the place, and never on the model's word."""
        visited = [each.written for each in activities if not each.outside]
        for doubt in self._rules.unchecked:
            if doubt.code != "unchecked.mention" or doubt.fields["words"] not in visited:
                yield doubt
        for aside in self._model.asides:
            each = aside.activity
            if aside.role == "stop" and not any(_is_same(each, kept) for kept in activities):
                yield note("unchecked.mention", words=each.written, line=each.line)

    def _lost_figures(self, activities: Sequence[Activity]) -> Iterator[Note]:
        for ours in self._rules.activities:
            lost_time = ours.said_start is not None and ours.said_start not in _clocks(activities)
            lost_price = ours.price and not any(_pays(each, ours) for each in activities)
            if (lost_time or lost_price) and any(_is_same(ours, each) for each in activities):
                yield note("unchecked.figure", words=ours.written or ours.name, line=ours.line)


def _is_same(one: Activity, other: Activity) -> bool:
    if one.place and other.place:
        return one.place.id == other.place.id
    if one.meal and one.meal == other.meal and not (one.written and other.written):
        return True
    return (
        (is_same_name(one.written, other.written)
        and not (one.point and other.point))
        or (bool(one.written) and one.name == other.name)
    )


def _is_before(one: Activity, other: Activity) -> bool:
    if one.said_start is not None and other.said_start is not None:
        return one.said_start < other.said_start
    return one.line < other.line or (one.line == other.line and one.earliest < other.earliest)


def _clocks(activities: Sequence[Activity]) -> set[int]:
    times = (t for each in activities for t in (each.said_start, each.said_end, each.way.leaves))
    return {each for each in times if each is not None}


def _pays(one: Activity, other: Activity) -> bool:
    return one.line == other.line and other.price in (one.price, one.way.price)

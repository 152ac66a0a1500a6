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

_TIMING = ("said_start", "earliest", "latest", "usual", "over_by")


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
        merged, added = list(self._model.activities), list(self._model.activities)
        at = 0
        for ours in self._rules.activities:
            same = (each for each in added if _is_same(ours, each))
            if theirs := min(same, key=lambda each: abs(each.line - ours.line), default=None):
                added.remove(theirs)
                at = merged.index(theirs)
                merged[at] = self._better(ours, theirs)
                at += 1
            elif self._stays(ours):
                while at < len(merged) and _is_before(merged[at], ours):
                    at += 1
                merged.insert(at, ours)
                at += 1
        for theirs in filter(self._takes_a_firm_time, added):
            merged.remove(theirs)
            self._unchecked.append(_about("unchecked.mention", theirs))
        return merged

    def _is_firm(self, ours: Activity) -> bool:
        is_timed_entry = ours in self._entries and ours.said_start is not None
        return self._may_only_add or is_timed_entry or ours.line not in self._asked

    def _takes_a_firm_time(self, theirs: Activity) -> bool:
        rivals = (each for each in self._rules.activities if _share_a_time(each, theirs))
        return any(each.is_stop and self._is_firm(each) for each in rivals)

    def _better(self, ours: Activity, theirs: Activity) -> Activity:
        if theirs.place and not (ours.place or self._may_only_add):
            return self._filled(theirs, ours)
        loses_a_name = ours.written and not theirs.written
        if loses_a_name or self._is_firm(ours) or self._takes_a_firm_time(theirs):
            return ours
        return self._filled(theirs, ours)

    def _filled(self, theirs: Activity, ours: Activity) -> Activity:
        """With what the rules read of it, where the model gives that to nothing."""
        others = self._model.activities
        is_untimed = (theirs.earliest, theirs.over_by) == (WHOLE_DAY.earliest, WHOLE_DAY.latest)
        is_spare = theirs.said_start is None and ours.said_start not in _clocks(others)
        way = replace(ours.way, leaves=None) if theirs.way == StatedWay() else theirs.way
        if is_spare and (is_untimed or ours.said_start is not None):
            theirs = replace(theirs, **{name: getattr(ours, name) for name in _TIMING})
            way = replace(way, leaves=way.leaves or ours.way.leaves)
        if theirs.said_start == ours.said_start and ours.said_end not in _clocks(others):
            theirs = replace(theirs, said_end=theirs.said_end or ours.said_end)
        if ours.price and not any(_pays(each, ours) for each in others):
            theirs = replace(theirs, price=theirs.price or ours.price)
        return replace(theirs, point=theirs.point or ours.point, way=way)

    def _stays(self, ours: Activity) -> bool:
        """For one that is none of the model's stops. Being left out is not enough to remove it."""
        gave_its_time = any(_share_a_time(ours, each) for each in self._model.activities)
        if not ours.is_stop:
            return not gave_its_time
        is_an_aside = any(_is_same(ours, each.activity) for each in self._model.asides)
        if self._is_firm(ours) or not (is_an_aside or gave_its_time):
            return True
        if ours.unknown or ours.price or ours.said_start is not None or ours in self._entries:
            self._unchecked.append(_about("unchecked.mention", ours))
        else:
            self.notes.append(_about("by_model.no_stop", ours))
        return False

    def _doubts(self, activities: Sequence[Activity]) -> Iterator[Note]:
        """A doubt is cleared only by checking the place, and never on the model's word."""
        visited = [each.written for each in activities if not each.outside]
        for doubt in self._rules.unchecked:
            if doubt.code != "unchecked.mention" or doubt.fields["words"] not in visited:
                yield doubt
        for aside in self._model.asides:
            each = aside.activity
            if aside.role == "stop" and not any(_is_same(each, kept) for kept in activities):
                yield _about("unchecked.mention", each)

    def _lost_figures(self, activities: Sequence[Activity]) -> Iterator[Note]:
        for ours in self._rules.activities:
            lost_time = ours.said_start is not None and ours.said_start not in _clocks(activities)
            lost_price = ours.price and not any(_pays(each, ours) for each in activities)
            if (lost_time or lost_price) and any(_is_same(ours, each) for each in activities):
                yield _about("unchecked.figure", ours)


def _about(code: str, activity: Activity) -> Note:
    return note(code, words=activity.written or activity.name, line=activity.line)


def _is_same(one: Activity, other: Activity) -> bool:
    if not (one.written and other.written):
        return one.meal is not None and one.meal == other.meal
    if one.point or other.point or one.elsewhere != other.elsewhere:
        return one.name == other.name or one.written == other.written
    return is_same_name(one.written, other.written)


def _share_a_time(one: Activity, other: Activity) -> bool:
    is_timed = one.said_start is not None
    return is_timed and (one.line, one.said_start) == (other.line, other.said_start)


def _is_before(one: Activity, other: Activity) -> bool:
    if one.said_start is not None and other.said_start is not None:
        return one.said_start < other.said_start
    return one.line < other.line or (one.line == other.line and one.earliest < other.earliest)


def _clocks(activities: Sequence[Activity]) -> set[int]:
    times = (t for each in activities for t in (each.said_start, each.said_end, each.way.leaves))
    return {each for each in times if each is not None}


def _pays(one: Activity, other: Activity) -> bool:
    return one.line == other.line and other.price in (one.price, one.way.price)

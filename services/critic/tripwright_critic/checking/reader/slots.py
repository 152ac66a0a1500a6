"""The times and parts of the day that a line gives, and what they allow the stops under them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tripwright.domain.clock import NOON
from tripwright.text.clocks import PARTS_OF_DAY, PartOfDay
from tripwright_critic.checking.activity import WHOLE_DAY, Activity
from tripwright_critic.checking.reader.tokens import Token

_MANY = 4
_HOUR = 60
_LATE_MINUTES = 3 * 60


@dataclass(kw_only=True, eq=False)
class Slot:
    period: PartOfDay = WHOLE_DAY
    labelled: bool = False
    """It is called a part of the day, so a range with it need not be filled."""
    start: int | None = None
    end: int | None = None
    sooner: int = 0
    later: int = 0
    """How far from `start` its first stop may begin."""
    waits: int = 0
    depth: int = 0
    """Of the line that gave its time."""
    activities: list[Activity] = field(default_factory=list)

    def settle(self) -> None:
        """Sets when each of its activities may start."""
        is_crowded = sum(bool(each.place and not each.meal) for each in self.activities) >= _MANY
        for activity in self.activities:
            activity.is_one_of_many = is_crowded
            self._bound(activity)
        main = [each for each in self.activities if not each.in_passing]
        if main and self.start is not None and not self._is_loose(main):
            first = main[0]
            first.said_start, first.usual, first.waits = self.start, self.start, self.waits
            first.earliest, first.latest = self.start - self.sooner, self.start + self.later
            if len(main) == 1 and self.end is not None:
                first.said_end = self.end

    def _bound(self, activity: Activity) -> None:
        period = self.period
        if activity.meal and self.start is None:
            period = PARTS_OF_DAY[activity.meal]
        activity.earliest = max(activity.earliest, self.start or period.earliest)
        activity.over_by = max(self.end or period.latest, activity.earliest)
        if self.start is not None and (self.end is None or activity.in_passing):
            activity.over_by = WHOLE_DAY.latest
        activity.over_by = activity.said_end or activity.over_by
        # A visit that takes all day may well be begun in the morning.
        begun = min(activity.least_minutes, activity.length or _HOUR)
        activity.latest = max(activity.over_by - begun, activity.earliest)
        activity.usual = max(self.start or period.usual, activity.earliest)

    def _is_loose(self, main: Sequence[Activity]) -> bool:
        if not self.labelled or self.start is None or self.end is None:
            return False
        first, minutes = main[0], self.end - self.start
        filled = max(first.usual_minutes * 3 // 2, first.usual_minutes + 45)
        return len(main) > 1 or first.length is not None or minutes > filled


def period_of(token: Token, before: Sequence[Token]) -> PartOfDay | None:
    """The part of the day that a word names, with the words before it, the nearest first."""
    period = PARTS_OF_DAY["evening" if token.word == "tonight" else token.word]
    lead = next(iter(before), None)
    is_a_meal = token.is_("lunch", "dinner", "snack")
    if lead and lead.is_("before", "ends"):
        return PARTS_OF_DAY["morning"] if token.is_("lunch") else None
    if lead and lead.is_("after"):
        following = period.earliest + 45
        rest = replace(WHOLE_DAY, earliest=following, usual=period.usual + 90)
        return rest if is_a_meal else None
    if is_a_meal:
        return period
    if lead and lead.is_("late"):
        earliest = period.earliest + _LATE_MINUTES
        return replace(period, earliest=earliest, usual=earliest + 60, latest=period.latest + 30)
    # Only an early evening begins while the sights are still open.
    if period.earliest > NOON and not (lead and lead.is_("early")):
        return replace(period, earliest=min(period.start, period.earliest + 60))
    return period

"""From a text's rules to the hours of each day of the week, in each season."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tripwright.guide.ingest.listings.hours_rules import VAGUE, HoursRule
from tripwright.guide.ingest.listings.hours_spans import (
    Unreadable,
    closing_time,
    opening_time,
    span,
)
from tripwright.guide.ingest.listings.hours_tokens import WEEK, Token
from tripwright.guide.ingest.listings.hours_writing import Span
from tripwright.text.clocks import ClockTime

# "Till late" is taken as this, or as two hours after opening.
LATE = 22 * 60

Spans = tuple[Span, ...]


@dataclass
class SeasonalHours:
    weeks: dict[str | None, dict[int, Spans]] = field(default_factory=dict)
    """By season. That of None holds when no other does."""
    closed_days: set[int] = field(default_factory=set)
    closures: list[str] = field(default_factory=list)
    exact: bool = True

    def fill(self, rules: list[HoursRule]) -> None:
        clock_24 = any(
            isinstance(end, ClockTime) and end.on_24_hour_clock and end.hour > 12
            for rule in rules
            for token in rule.times
            for end in (token.value if token.sign == "T" else [token.value])
        )
        for number, rule in enumerate(rules):
            earlier = [each for each in rules[:number] if each.season == rule.season]
            usual_days = frozenset(next(iter(self.weeks.values()), WEEK))
            only_closes = rule.times[0].sign == "U"
            if rule.season not in self.weeks:
                self.weeks[rule.season] = self._new_season(rule, only_closes)
            week = self.weeks[rule.season]
            if rule.days is None:
                rule.days = earlier[-1].days if earlier else usual_days
            rule.days = rule.days or WEEK - week.keys()
            for day in rule.days:
                old = week.get(day, ())
                week[day] = self._spans(rule.times, old, clock_24)
                rivals = [each.days for each in earlier if each.days and day in each.days]
                if rivals and not only_closes:
                    week[day] = self._combined(
                        old, rivals[-1], week[day], rule.days, rule.names_meals
                    )
        self._settle_seasons()

    def _new_season(self, rule: HoursRule, only_closes: bool) -> dict[int, Spans]:
        """A season that adds a day or moves a closing time keeps the usual hours otherwise."""
        usual = self.weeks.get(None, {})
        if only_closes or (rule.days and rule.days.isdisjoint(usual)):
            return dict(usual)
        # Whether the days that it leaves out are shut or as usual, it does not say.
        self.exact &= not rule.days or rule.days.issuperset(usual)
        return {}

    def _spans(self, times: list[Token], old: Spans, clock_24: bool) -> Spans:
        spans: list[Any] = []
        for token in times:
            if token.sign == "U":
                if not old or not isinstance(opens := old[-1][0], int):
                    raise Unreadable
                spans += [*old[:-1], (opens, closing_time(token.value, opens, clock_24))]
                continue
            start, end = token.value
            if end == "late" and isinstance(start, ClockTime):
                opens = opening_time(start, clock_24)
                spans.append((opens, max(LATE, opens + 120)))
                self.exact = False
            elif isinstance(start, str) or isinstance(end, str):
                if start in ("dusk", "sunset") or end not in ("dusk", "sunset"):
                    raise Unreadable
                spans.append((start if isinstance(start, str) else opening_time(start, True), end))
            else:
                after = spans[-1][1] if spans and isinstance(spans[-1][1], int) else 0
                spans.append(span(start, end, after, clock_24))
        if _overlap(spans):
            raise Unreadable
        return tuple(sorted(spans))

    def _combined(
        self,
        old: Spans,
        old_days: frozenset[int],
        new: Spans,
        new_days: frozenset[int],
        meals: bool,
    ) -> Spans:
        """A day that is named twice has a second sitting, or is an exception to the wider rule."""
        if not _overlap([*old, *new]):
            if new_days < old_days == WEEK and not meals:
                self.exact = False
                return new
            return tuple(sorted((*old, *new)))
        if new_days < old_days:
            return new
        if old_days < new_days:
            return old
        raise Unreadable

    def _settle_seasons(self) -> None:
        """Nobody knows when a place's summer starts, so only the hours of every season are sure."""
        weeks = self.weeks
        if None not in weeks and (rest := weeks.pop(f"{VAGUE}othermonths", None)):
            weeks[None] = rest
        if not any(VAGUE in (season or "") for season in weeks):
            self.weeks = dict(sorted(weeks.items(), key=lambda each: each[0] is not None))
            return
        if len(weeks) == 1:
            raise Unreadable
        common, *others = weeks.values()
        for week in others:
            days = common.keys() & week.keys()
            common = {day: both for day in days if (both := _shared(common[day], week[day]))}
        self.weeks, self.exact = {None: common}, False


def _by_the_sun(spans: Any) -> bool:
    return any(isinstance(end, str) for each in spans for end in each)


def _overlap(spans: list[Any]) -> bool:
    if _by_the_sun(spans):
        return len(spans) > 1
    return any(one[1] > other[0] for one, other in pairwise(sorted(spans)))


def _shared(ones: tuple[Any, ...], others: tuple[Any, ...]) -> Spans:
    if _by_the_sun(ones + others):
        raise Unreadable
    both = ((max(one[0], other[0]), min(one[1], other[1])) for one in ones for other in others)
    return tuple(each for each in both if each[0] < each[1])

"""From a text's rules to the hours of each day of the week, in each season, and their writing."""

from dataclasses import dataclass, field

from tripwright.domain.clock import MINUTES_A_DAY, hhmm
from tripwright.guide.ingest.listings.hours_rules import VAGUE, HoursRule
from tripwright.guide.ingest.listings.hours_spans import Spans, overlap, shared, spans_of
from tripwright.guide.ingest.listings.hours_tokens import HOLIDAY, WEEK, Unreadable, written_days
from tripwright.text.clocks import ClockTime

Week = dict[int, Spans]


@dataclass
class SeasonalHours:
    weeks: dict[str | None, Week] = field(default_factory=dict)
    """By season. That of None holds when no other does."""
    closed_days: set[int] = field(default_factory=set)
    closures: list[str] = field(default_factory=list)
    exact: bool = True

    def fill(self, rules: list[HoursRule]) -> None:
        clocks = [end for rule in rules for end in rule.ends if isinstance(end, ClockTime)]
        clock_24 = any(clock.on_24_hour_clock and clock.hour > 12 for clock in clocks)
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
                week[day] = spans_of(rule.times, old, clock_24)
                rivals = [each.days for each in earlier if each.days and day in each.days]
                if rivals and not only_closes:
                    week[day] = self._combined(old, rivals[-1], week[day], rule)
                self.exact &= "late" not in rule.ends
        self._settle_seasons()

    def written(self) -> str:
        """In OpenStreetMap's opening_hours syntax."""
        rules: list[str] = []
        for season, week in self.weeks.items():
            week = {day: spans for day, spans in week.items() if day not in self.closed_days}
            if not week.keys() & WEEK:
                raise Unreadable
            shut = dict.fromkeys(WEEK, ()) if season and None in self.weeks else {}
            rules += _written_week(shut | week, season or "")
        weekdays = self.closed_days - {HOLIDAY}
        if weekdays and any(HOLIDAY in week for week in self.weeks.values()):
            rules.append(f"{written_days(weekdays)} off")
        rules += self.closures + ["PH off"] * (HOLIDAY in self.closed_days)
        return "; ".join(dict.fromkeys(rules))

    def _new_season(self, rule: HoursRule, only_closes: bool) -> Week:
        """A season that adds a day or moves a closing time keeps the usual hours otherwise."""
        usual = self.weeks.get(None, {})
        if only_closes or (rule.days and rule.days.isdisjoint(usual)):
            return dict(usual)
        # Whether the days that it leaves out are shut or as usual, it does not say.
        self.exact &= not rule.days or rule.days.issuperset(usual)
        return {}

    def _combined(self, old: Spans, old_days: frozenset[int], new: Spans, rule: HoursRule) -> Spans:
        """A day that is named twice has a second sitting, or is an exception to the wider rule."""
        new_days = rule.days or WEEK
        if not overlap([*old, *new]):
            if new_days < old_days == WEEK and not rule.names_meals:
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
            common = {day: both for day in days if (both := shared(common[day], week[day]))}
        self.weeks, self.exact = {None: common}, False


def closing_times(week: Week) -> list[int]:
    return [closes for day in week.values() for _, closes in day if isinstance(closes, int)]


def _written_week(week: Week, season: str) -> list[str]:
    """One rule for each set of days that share their hours, with that of holidays last."""
    days_with: dict[Spans, list[int]] = {}
    for day in sorted(week):
        days_with.setdefault(week[day], []).append(day)
    rules = []
    for spans, days in sorted(days_with.items(), key=lambda each: HOLIDAY in each[1]):
        when = "" if len(days_with) == 1 and days[:7] == [*range(7)] else written_days(days)
        times = ",".join(f"{_clock(opens)}-{_clock(closes)}" for opens, closes in spans)
        rules.append(" ".join(filter(None, (season, when, times or "off"))))
    late = max(closing_times(week), default=0) > MINUTES_A_DAY
    # After a semicolon, a day's rule would cut off the night before at midnight.
    return [", ".join(rules)] if late and not season and HOLIDAY not in week else rules


def _clock(time: int | str) -> str:
    if isinstance(time, str):
        return time
    return "24:00" if time == MINUTES_A_DAY else hhmm(time)

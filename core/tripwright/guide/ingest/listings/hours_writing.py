"""Writing a week's hours in OpenStreetMap's opening_hours syntax."""

from collections.abc import Iterable, Mapping
from itertools import groupby

# Minutes after midnight, or a word such as "sunset".
Span = tuple[int | str, int | str]
Week = Mapping[int, tuple[Span, ...]]

_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su", "PH")


def written_days(days: Iterable[int]) -> str:
    # Days in a row are the same distance from their place in the list. Holidays follow no day.
    runs = groupby(enumerate(sorted(days)), lambda each: (each[1] - each[0], each[1] == 7))
    names = [[_DAYS[day] for _, day in run] for _, run in runs]
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(run) for run in names)


def written_week(week: Week, season: str = "") -> list[str]:
    """One rule for each set of days that share their hours, with that of holidays last."""
    days_with: dict[tuple[Span, ...], list[int]] = {}
    for day in sorted(week):
        days_with.setdefault(week[day], []).append(day)
    rules = []
    for spans, days in sorted(days_with.items(), key=lambda each: 7 in each[1]):
        when = "" if len(days_with) == 1 and days[:7] == [*range(7)] else written_days(days)
        times = ",".join(f"{_clock(opens)}-{_clock(closes)}" for opens, closes in spans)
        rules.append(" ".join(filter(None, (season, when, times or "off"))))
    late = any(isinstance(end, int) and end > 1440 for day in week.values() for _, end in day)
    # After a semicolon, a day's rule would cut off the night before at midnight.
    return [", ".join(rules)] if late and not season and 7 not in week else rules


def _clock(time: int | str) -> str:
    if isinstance(time, str):
        return time
    hour, minute = divmod(time - 1440 if time > 1440 else time, 60)
    return f"{hour:02}:{minute:02}"

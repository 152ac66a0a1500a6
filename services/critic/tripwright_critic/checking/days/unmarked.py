"""Days that nothing names: a new one begins where the timetable goes back to the morning."""

from itertools import pairwise

from tripwright.domain.clock import to_minutes
from tripwright.text.clocks import PARTS_OF_DAY
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.reader.openings import leading_period, leading_time
from tripwright_critic.checking.reader.tokens import tokens_of

_DAWN, _NOON, _AFTERNOON = 5 * 60, 12 * 60, 13 * 60


def split_by_the_clock(day: WrittenDay) -> list[WrittenDay]:
    timed = [(at, time) for at, line in enumerate(day.lines) if (time := _start(line))]
    # An unsorted list has its morning once, and a "9" after dinner may be in the evening.
    if not timed or timed[0][1] >= _NOON:
        return [day]
    last_afternoon = max((at for at, time in timed if time >= _AFTERNOON), default=0)
    starts = [0]
    for (above, before), (at, time) in pairwise(timed):
        if before >= _AFTERNOON and _DAWN <= time < _NOON and at < last_afternoon:
            has_a_title = at - 1 > above and not day.lines[at - 1].depth
            starts.append(at - has_a_title)
    days = [WrittenDay(lines=day.lines[a:b]) for a, b in pairwise([*starts, len(day.lines)])]
    days[-1].asides, days[-1].unplaced = day.asides, day.unplaced
    return days


def _start(line: Line) -> int | None:
    tokens = tokens_of(line.time if isinstance(line, Row) else line.text[:80])
    if (time := leading_time(tokens)) and time.times and time.times.first.readings:
        return to_minutes(time.times.first.clock(morning_from=8))
    period = leading_period(tokens)
    return PARTS_OF_DAY[period.word].usual if period and period.word in PARTS_OF_DAY else None

"""From the text of any form to its lines."""

import re
from dataclasses import replace

from tripwright_critic.checking.forms.calendars import calendar_rows, is_calendar
from tripwright_critic.checking.forms.lines import Line
from tripwright_critic.checking.forms.messages import without_stamps
from tripwright_critic.checking.forms.prose import prose_lines
from tripwright_critic.checking.forms.rows import table_lines
from tripwright_critic.checking.forms.tables import split_tables

_LINE_END = re.compile(r"\r\n?|\n")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_QUOTE_MARKS = re.compile(r"^(?: {0,3}>(?!>*\d) ?)+")


def read_lines(text: str) -> list[Line]:
    """In the order of the file, but for a calendar or a grid, which is read day by day."""
    text = _TERMINAL_COLOUR.sub("", text.lstrip("\ufeff"))
    if is_calendar(text):
        return calendar_rows(_LINE_END.split(text))
    source = _LINE_END.split(text)
    prose, tables = split_tables(without_stamps([_QUOTE_MARKS.sub("", line) for line in source]))
    quoted = {number for number, line in enumerate(source, 1) if _QUOTE_MARKS.match(line)}
    placed = [(line.number, _as_quoted(line, quoted)) for line in prose_lines(prose)]
    placed += [(table.number, line) for table in tables for line in table_lines(table)]
    return [line for _, line in sorted(placed, key=lambda each: each[0])]


def _as_quoted(line: Line, quoted: set[int]) -> Line:
    """One quoted line remarks on the line above. More may be a whole forwarded itinerary."""
    alone = quoted & {line.number - 1, line.number, line.number + 1} == {line.number}
    return replace(line, depth=line.depth or 1) if alone and not line.heading else line

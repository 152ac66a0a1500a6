"""What the model is asked about an itinerary, and the form of its answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tripwright.contracts.places import Meal
from tripwright.data_files import load_toml
from tripwright.llm.prompt import Output, Prompt
from tripwright.llm.screening import gives_an_order
from tripwright_critic.checking.activity import ReadDay
from tripwright_critic.checking.days.written_day import WrittenDay
from tripwright_critic.checking.forms.lines import Line, Row
from tripwright_critic.checking.naming.finder import NameFinder

MAX_TOKENS = 8192
# An itinerary says these to its reader.
_HARMLESS = re.compile(r"->|\bignore (?:him|her)\b|\byou must\b", re.IGNORECASE)


class Thing(Output):
    line: int
    day: int
    role: Literal["stop", "stand_by", "mention", "travel", "rest"]
    name: str
    usual_name: str
    time: str
    until: str
    length: str
    price: str
    way: str
    meal: Literal["lunch", "dinner", "none"]
    outside: bool

    @property
    def eaten(self) -> Meal | None:
        return None if self.meal == "none" else self.meal


class Reply(Output):
    things: list[Thing]


@dataclass(frozen=True, eq=False)
class AskedDay:
    number: int
    lines: Mapping[int, Line]
    """By the numbers that the model sees. The file's own will not do, as lines may share one."""
    finder: NameFinder
    by_rules: ReadDay

    @property
    def size(self) -> int:
        return sum(len(line.text) for line in self.lines.values())

    @property
    def addresses_a_model(self) -> bool:
        return any(gives_an_order(_HARMLESS.sub("", line.text)) for line in self.lines.values())


def days_to_ask(
    written: Sequence[WrittenDay], finders: Sequence[NameFinder], read: Sequence[ReadDay]
) -> list[AskedDay]:
    """A table's or a calendar's rows need no model, and nor does a day that has only rows."""
    days, first = [], 1
    for number, (day, finder, by_rules) in enumerate(zip(written, finders, read, strict=True), 1):
        text = [line for line in day.lines if line.text and not isinstance(line, Row)]
        if text or (day.title and not day.lines):
            lines = [*filter(None, [day.title]), *text]
            days.append(AskedDay(number, dict(enumerate(lines, first)), finder, by_rules))
            first += len(lines)
    return days


def prompt_for(days: Sequence[AskedDay], faults: Sequence[Mapping[str, object]]) -> Prompt:
    shown = [
        {
            "day": day.number,
            "city": day.by_rules.guide.city.name,
            "lines": [{"line": at, "text": line.text} for at, line in day.lines.items()],
        }
        for day in days
    ]
    instruction = load_toml(__package__, "prompt")["instruction"]
    data = {"days": shown, "faults": faults}
    return Prompt("itinerary_reader", instruction, data, max_tokens=MAX_TOKENS)

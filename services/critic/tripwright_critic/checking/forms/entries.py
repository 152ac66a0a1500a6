"""One row's cells, sorted by their columns' roles, as an entry of a timetable."""

import re
from collections import defaultdict

from tripwright.text.currencies import currencies_meant
from tripwright.text.names import plain_words
from tripwright_critic.checking.forms import cells, words
from tripwright_critic.checking.forms.columns import Cell, Column
from tripwright_critic.checking.forms.lines import Row
from tripwright_critic.checking.forms.prices import row_price, with_currency

_MINUTES = re.compile(r"\bmin", re.IGNORECASE)
_HOURS = re.compile(r"\b(?:h|hrs?|hours?)\b", re.IGNORECASE)
# A bare length of up to so many is in hours.
_MOST_HOURS = 8


class Entry:
    """Each cell is taken once, and those that are left make the remark."""

    def __init__(self, held: list[Cell]) -> None:
        self.days: dict[Column, str] = {}
        self._left: dict[str, list[Cell]] = defaultdict(list)
        for column, cell in held:
            self._sort(column, cell)
        is_known = currencies_meant(_joined(self._left["currency"]))
        self._currency = self._take("currency") if is_known else ""
        self.is_cancelled = any(_calls_off(*each) for each in held)
        self.is_a_meal = _joined(self._left["kind"][:1]).lower() in words.MEALS
        self.way, self.onward = self._way(onward=False), self._way(onward=True)

    def row(self, number: int) -> Row:
        """Without its day and its way, which depend on the rows above."""
        left = self._left
        price, left["cost"] = row_price(left["cost"], self._currency, _joined(left["quantity"]))
        text = self._text()
        counted = re.fullmatch(r"\d{1,3}", _joined(left["people"]))
        return Row(
            number=number,
            text=text,
            time=self._time(),
            length=_length(*left["length"].pop(0)) if left["length"] else "",
            price=price,
            where=_joined([*left.pop("place", []), *left.pop("area", [])]),
            people=int(self._take("people")) if counted else None,
            remark=labelled([cell for role in left if role != "index" for cell in left[role]]),
        )

    def _sort(self, column: Column, cell: str) -> None:
        role = column.role
        if role in ("day", "start", "end", "index") and cells.is_total(cell):
            role = "total"
        elif role in ("day", "start", "end"):
            day, cell = _day_and_time(column, cell)
            if day and role != "end":
                self.days[column] = day
            role = "kind" if cell.lower() in words.MEALS else role.replace("day", "start")
        if cell:
            self._left[role].append((column, cell))

    def _take(self, role: str) -> str:
        return self._left[role].pop(0)[1] if self._left[role] else ""

    def _text(self) -> str:
        doing = [cell for role in ("total", "what") for _, cell in self._left.pop(role, [])]
        text = " - ".join(doing) or self._take("place")
        text = f"Travel to {text}" if text and self._left["origin"] else text
        if text and _joined(self._left["kind"][:1]).lower() not in words.TELLING_KINDS:
            return text
        kind = self._take("kind")
        return text if kind.lower() in text.lower() else f"{kind}: {text}".removesuffix(": ")

    def _time(self) -> str:
        starts, ends = self._left.pop("start", []), self._left.pop("end", [])
        clocks = [each for each in starts if not cells.is_period(each[1])]
        if ends and not clocks:
            return f"{_joined(starts)} until {_joined(ends)}".lstrip()
        # A journey from one place to another departs before it arrives.
        times = [*clocks, *ends]
        if self._left["origin"]:
            times.sort(key=lambda each: each[0].position)
        return " - ".join(cell for _, cell in times) or _joined(starts)

    def _way(self, *, onward: bool) -> str:
        """Its mode, length and fare may each have a column, of which only one says "to next"."""
        said = [*self._left["way"], *self._left["fare"]]
        if onward != any(column.says(words.ONWARD) for column, _ in said):
            return ""
        ways = [_way(*each) for each in self._left.pop("way")]
        fares = [with_currency(*each, self._currency) for each in self._left.pop("fare")]
        return ", ".join([*ways, *fares])


def labelled(held: list[Cell]) -> str:
    return "; ".join(
        f"{column.heading}: {cell}" if column.heading and column.role != "remark" else cell
        for column, cell in held
    )


def _calls_off(column: Column, cell: str) -> bool:
    """Not a note such as "Cancelled if it rains"."""
    if column.says(words.CANCELLED):
        return cell.lower() in words.TICKS
    status = "_".join(plain_words(re.split(r"[,;:(]| - ", cell)[0]))
    return status in words.CANCELLED and "?" not in cell


def _joined(held: list[Cell]) -> str:
    return ", ".join(cell for _, cell in held)


def _day_and_time(column: Column, cell: str) -> tuple[str, str]:
    day, time = cells.day_and_time(cell)
    if column.role != "day":
        return day, cells.clock_text(time)
    if day or cells.is_time(cell, surely=True) or cells.is_period(cell):
        return day, time
    number = re.sub(r"^(\d\d?)[.,]0+$", r"\1", cell)
    return f"Day {number}" if re.match(r"\d\d?(?:$| ?[(:] ?\D| - \D)", number) else cell, ""


def _length(column: Column, cell: str) -> str:
    if found := re.fullmatch(r"(\d\d?):(\d\d)(?::00)?", cell):
        return f"{int(found[1]) * 60 + int(found[2])} min"
    if not re.fullmatch(r"\d{1,4}(?:[.,]\d+)?", cell):
        return cell
    number, heading = float(cell.replace(",", ".")), column.heading.replace("_", " ")
    in_hours = _HOURS.search(heading) or (number <= _MOST_HOURS and not _MINUTES.search(heading))
    return f"{round(number * 60 if in_hours else number)} min"


def _way(column: Column, cell: str) -> str:
    """A bare figure takes its unit from the heading, and its mode too."""
    said = plain_words(column.heading)
    if cells.is_number(cell) and (unit := {"km", "miles", "distance"}.intersection(said)):
        cell = f"{cell} {max(unit)}"
    elif cells.is_number(cell) or cells.is_time(cell):
        cell = _length(Column(f"{column.heading} min", ""), cell)
    walked = not {"walk", "walking"}.isdisjoint(said) and cell[0].isdigit()
    return f"walk {cell}" if walked else cell

"""When an entry may start on one day."""

from collections.abc import Sequence

from tripwright.contracts.items import Block
from tripwright.contracts.places import Place
from tripwright.domain.day_limits import USUAL_START
from tripwright.domain.hours import Window
from tripwright_synthesizer.frames import DayFrame, meal_times
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.mending.entries import ANY_TIME, Entry
from tripwright_synthesizer.windows import (
    SIGHTSEEING_ENDS,
    admits_booking,
    at_any_hour,
    dry_starts,
    open_starts,
)

# How far a stop with no fault may be from its written time.
SIGHT_DRIFT, MEAL_DRIFT = 180, 90
# A day is not stretched past these, unless it was written so.
EARLIEST_START, LATEST_START = USUAL_START["packed"], 22 * 60


class DayHours:
    def __init__(self, inputs: Inputs, frame: DayFrame) -> None:
        self._inputs, self._frame = inputs, frame
        self._open: dict[tuple[Entry, int], list[Window]] = {}

    def open(self, entry: Entry, minutes: int) -> list[Window]:
        """By the doors and the wishes alone."""
        if (entry, minutes) not in self._open:
            starts = self._doors(entry, entry.place, minutes) if entry.place else [ANY_TIME]
            starts = clipped(starts, entry.starts or ANY_TIME)
            self._open[entry, minutes] = (
                starts if entry.only_on in (None, self._frame.number) else []
            )
        return self._open[entry, minutes]

    def admits(self, entry: Entry) -> bool:
        """Whether it can stay just as it is."""
        return bool(clipped(self.open(entry, entry.minutes), (entry.start, entry.start)))

    def sensible(self, entry: Entry, minutes: int) -> Window:
        """The starts that keep it what it was meant to be: lunch at midday, a bar at night."""
        start = entry.start
        if entry.starts:
            return ANY_TIME
        if entry.is_sight and entry.floats:
            return min(start, EARLIEST_START), max(start, SIGHTSEEING_ENDS - minutes)
        drift = MEAL_DRIFT if entry.item.kind == "meal" else SIGHT_DRIFT
        first, last = start - drift, start + drift
        if entry.meal:
            usual = meal_times(self._frame.city)[entry.meal]
            first, last = min(max(first, usual[0] - 30), start, usual[0]), max(last, usual[1])
        return max(first, min(start, EARLIEST_START)), min(last, max(start, LATEST_START))

    def wished(self, entry: Entry, way_there: int, until_back: int) -> Window:
        """The starts that keep within the hours that the traveller gave the day."""
        wished = self._frame.wished
        if isinstance(entry.item, Block):
            return ANY_TIME
        first = ANY_TIME[0] if wished.start is None else wished.start + way_there
        return first, ANY_TIME[1] if wished.end is None else self._frame.due_back - until_back

    def _doors(self, entry: Entry, place: Place, minutes: int) -> list[Window]:
        inputs, frame = self._inputs, self._frame
        asked = place.id in inputs.asked
        excluded = not (asked or set(frame.wished.exclusions).isdisjoint(place.categories))
        if excluded or inputs.is_shut(place, frame.number):
            return []
        if place.id in inputs.booked and entry.starts:
            return [ANY_TIME] if admits_booking(place, entry.starts[0], frame, inputs) else []
        starts, rain = self._open_starts(entry, place, minutes), frame.wished.indoors
        if rain and entry.is_sight and not asked:
            return dry_starts(starts, place, minutes, [rain])
        return starts

    def _open_starts(self, entry: Entry, place: Place, minutes: int) -> list[Window]:
        """Whoever chose to see a square by night may still do so."""
        frame = self._frame
        chosen = entry.starts or (entry.day == frame.number and not entry.floats)
        if chosen and not self._is_usual_at(entry, place):
            place = at_any_hour(place)
        return open_starts(place, minutes, frame.city, frame.date)

    def _is_usual_at(self, entry: Entry, place: Place) -> bool:
        starts = open_starts(place, entry.minutes, self._frame.city, self._frame.date)
        return bool(clipped(starts, entry.starts or (entry.start, entry.start)))


def clipped(starts: Sequence[Window], *limits: Window) -> list[Window]:
    first, last = max(each[0] for each in limits), min(each[1] for each in limits)
    return [(max(a, first), min(b, last)) for a, b in starts if max(a, first) <= min(b, last)]

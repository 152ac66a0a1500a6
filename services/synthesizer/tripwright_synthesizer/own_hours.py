"""Hours that are the traveller's own: a nap, a tour, or a booking at a place the guide lacks."""

from collections.abc import Iterable
from dataclasses import dataclass

from tripwright.contracts.items import Stop
from tripwright.contracts.note import Note
from tripwright.contracts.places import Meal
from tripwright.contracts.wishes import Booked, Busy
from tripwright.domain.clock import MINUTES_A_DAY, span, to_minutes
from tripwright.domain.day_limits import EVENING, UNLISTED_BOOKING_MINUTES, is_a_nap
from tripwright.domain.hours import Window
from tripwright.render.notes import note

# Own hours that count as a meal and last longer than this are a tour.
LONGEST_TABLE = UNLISTED_BOOKING_MINUTES


@dataclass(frozen=True, kw_only=True)
class OwnHours:
    start: int
    end: int
    note: Note
    meal: Meal | None = None
    nap: bool = False


@dataclass(frozen=True)
class Engagement:
    """Own hours with no gap between them, which the day is planned round as one."""

    parts: tuple[OwnHours, ...]

    @property
    def start(self) -> int:
        return self.parts[0].start

    @property
    def end(self) -> int:
        return max(part.end for part in self.parts)

    @property
    def nap(self) -> bool:
        return all(part.nap for part in self.parts)

    @property
    def tiring_minutes(self) -> int:
        """A nap, a table and an evening out take nothing from the day's sights."""
        table = all(part.meal for part in self.parts) and self.end - self.start <= LONGEST_TABLE
        return 0 if self.nap or table else max(min(self.end, EVENING) - self.start, 0)


def busy_hours(busy: Busy) -> OwnHours:
    start = to_minutes(busy.start)
    end = start + (to_minutes(busy.end) - start) % MINUTES_A_DAY
    words = note("pause.own", what=busy.what) if busy.what else note("pause.kept_free")
    return OwnHours(start=start, end=end, note=words, meal=busy.meal, nap=is_a_nap(busy.what))


def booked_hours(booking: Booked, meal_times: dict[Meal, Window]) -> OwnHours:
    """At a meal's usual time it is taken for a table."""
    start = to_minutes(booking.time)
    meal = next((m for m, (first, last) in meal_times.items() if first <= start <= last), None)
    words = (
        note("pause.unlisted_table", name=booking.name, meal=meal)
        if meal
        else note("pause.unlisted_booking", name=booking.name)
    )
    return OwnHours(start=start, end=start + UNLISTED_BOOKING_MINUTES, note=words, meal=meal)


def kept_hours(stop: Stop) -> OwnHours:
    start, end = span(stop.start, stop.end)
    return OwnHours(start=start, end=end, note=note("pause.own", what=stop.name), meal=stop.meal)


def engagements(hours: Iterable[OwnHours]) -> list[Engagement]:
    joined: list[Engagement] = []
    for each in sorted(hours, key=lambda each: each.start):
        earlier = joined.pop().parts if joined and each.start <= joined[-1].end else ()
        joined.append(Engagement((*earlier, each)))
    return joined

"""A draft job, digested: the days' frames, the places that are allowed, and those that are owed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Landmark, Place
from tripwright.contracts.wishes import Booked
from tripwright.domain.diets import diet_fit
from tripwright.domain.pace import pace_of
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.notes import note
from tripwright.travel.table import TravelTable
from tripwright_synthesizer.constraints import compile_wishes
from tripwright_synthesizer.frames import DayFrame


@dataclass(frozen=True)
class Owed:
    """A place that the plan must have."""

    place: Place
    day: int | None
    booking: Booked | None = None


class Inputs:
    """With `judgements` off, it heeds only those findings that are not a matter of degree.

    `tables` has one for each destination. Without them, all travel is estimated.
    """

    def __init__(
        self, job: DraftJob, tables: Sequence[TravelTable] = (), *, judgements: bool = True
    ) -> None:
        self.job, self.request = job, job.request
        if not len(job.sights.cities) == len(job.eateries.cities) == len(job.request.destinations):
            raise TripwrightError("The sights and eateries must be given for each destination.")
        if job.sights.rates is None:
            raise TripwrightError("The sights must come with exchange rates.")
        self.rates = job.sights.rates
        self.cautious = judgements and job.previous is None
        """It keeps margins of money and time. They are no reason to change an earlier plan."""
        self.fixes: dict[str, list[Finding]] = defaultdict(list)
        """The findings that it heeds, by the action that they call for."""
        for finding in job.findings:
            if finding.fix and (judgements or not finding.judgement):
                self.fixes[finding.fix.action].append(finding)
        self.constraints, self.pace = compile_wishes(job.request), pace_of(job.request)
        self.before = compile_wishes(job.previous.request) if job.previous else self.constraints
        """The constraints that an earlier plan was made under."""
        earlier = job.previous.days if job.previous else []
        self.earlier_ids = {stop.place_id for day in earlier for stop in day.stops}
        self.cities = [found.city for found in job.sights.cities]
        self.tables = tables or [TravelTable(city, self.pace.walk_kmh) for city in self.cities]
        self.frames = [DayFrame(job.request, n + 1, self.tables) for n in range(job.request.days)]
        self._found = list(zip(job.sights.cities, job.eateries.cities, strict=True))
        self.candidates = [
            {each.place.id: each for each in (*sights.candidates, *eateries.candidates)}
            for sights, eateries in self._found
        ]
        self._landmarks = [food.landmarks | sights.landmarks for sights, food in self._found]
        avoided = filter(None, map(self.find, self.constraints.avoid))
        self._avoided = {place.name for place in avoided}
        self._dropped = {finding.place_id for finding in self.fixes["drop"]}
        self.owed = self._owed()
        self.allowed = [
            [each for each in city.values() if not self.objection(each.place)]
            for city in self.candidates
        ]
        self.points = [self._points(city) for city in range(len(self.cities))]

    def find(self, name: str) -> Place | None:
        """The place that the finders took a name for."""
        matches = [
            candidates[found.named[name]].place
            for candidates, pair in zip(self.candidates, self._found, strict=True)
            for found in pair
            if found.named.get(name) in candidates
        ]
        return max(matches, key=lambda place: place.fame, default=None)

    def days_in(self, city: int) -> int:
        """A trip may come back to a city."""
        return sum(self.cities[frame.city].id == self.cities[city].id for frame in self.frames)

    def ends(self, frame: DayFrame) -> tuple[Landmark | None, Landmark | None]:
        known = self._landmarks[frame.city]
        return known.get(frame.wished.start_at or ""), known.get(frame.wished.end_at or "")

    def wet_hours(self, frame: DayFrame) -> list[int]:
        return self._found[frame.city][0].wet_hours.get(frame.date, [])

    def most_of_a_kind(self, frame: DayFrame) -> dict[str | None, int]:
        return {
            finding.fix.category: min(finding.fix.count, frame.pace.max_sights)
            for finding in self.fixes["vary"]
            if finding.fix and finding.fix.count is not None and finding.day in (None, frame.number)
        }

    def not_found(self) -> list[str]:
        places = [*(each.name for each in self.constraints.bookings), *self.constraints.must_see]
        ends = [name for f in self.frames for name in (f.wished.start_at, f.wished.end_at) if name]
        lost = [name for name in places if not self.find(name)]
        lost += [name for name in ends if not any(name in known for known in self._landmarks)]
        return list(dict.fromkeys(lost))

    def spendable(self) -> Decimal | None:
        """The budget, less what a finding has set aside."""
        if self.constraints.budget is None:
            return None
        reserves = [each.fix.amount or 0 for each in self.fixes["reserve"] if each.fix]
        return self.constraints.budget.amount - max(reserves, default=0)

    def _points(self, city: int) -> list[Landmark | Place]:
        """Everywhere that a leg in that city may start or end."""
        ends = [end for frame in self.frames if frame.city == city for end in self.ends(frame)]
        return [*filter(None, ends), *(candidate.place for candidate in self.allowed[city])]

    def objection(self, place: Place) -> Note | None:
        """Why this party cannot go there, on any day."""
        if self.constraints.wheelchair and place.wheelchair == "no":
            return note("objection.no_access", name=place.name)
        for diet in self.constraints.diets if place.kind == "eatery" else ():
            if diet_fit(place, diet) == "no":
                return note("objection.diet", name=place.name, diet=diet)
        return None if place.id in self.owed else self._objection_unless_owed(place)

    def _objection_unless_owed(self, place: Place) -> Note | None:
        if place.name in self._avoided:
            return note("objection.avoided", name=place.name)
        if place.id in self._dropped:
            return note("objection.failed_audit", name=place.name)
        for category in self.constraints.exclusions:
            if category in place.categories:
                return note("objection.excluded", name=place.name, category=category)
        if place.strenuous and self.pace.avoids_strenuous:
            return note("objection.strenuous", name=place.name)
        return note("objection.by_appointment", name=place.name) if place.by_appointment else None

    def _owed(self) -> dict[str, Owed]:
        owed: dict[str, Owed] = {}
        for booking in self.constraints.bookings:
            if place := self.find(booking.name):
                earlier = owed[place.id].booking if place.id in owed else None
                if earlier and earlier.time != booking.time:
                    reason = note("cannot.booked_twice", name=place.name)
                    raise CannotBeDone(reason, note("instead.one_booking"))
                owed[place.id] = Owed(place, booking.day, booking)
        for name, day in self.constraints.must_see.items():
            if (place := self.find(name)) and place.name not in self._avoided:
                owed.setdefault(place.id, Owed(place, day))
        # The visit to a whole covers its parts.
        return {key: o for key, o in owed.items() if o.booking or o.place.part_of not in owed}

"""A draft job, digested: the days' frames, the places that are allowed, and those that are owed."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.base import Point
from tripwright.contracts.candidates import Candidate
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
from tripwright_synthesizer.frames import DayFrame, frames_of


@dataclass(frozen=True)
class Owed:
    """A place that the plan must have."""

    candidate: Candidate
    city: int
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
        self.findings = [f for f in job.findings if f.fix and (judgements or not f.judgement)]
        self.constraints, self.pace = compile_wishes(job.request), pace_of(job.request)
        self.cities = [found.city for found in job.sights.cities]
        self.tables = tables or [TravelTable(city, self.pace.walk_kmh) for city in self.cities]
        self.frames = list(frames_of(job.request, self.tables))
        self._found = list(zip(job.sights.cities, job.eateries.cities, strict=True))
        self.candidates = [
            {each.place.id: each for each in (*sights.candidates, *eateries.candidates)}
            for sights, eateries in self._found
        ]
        avoided = filter(None, map(self.find, self.constraints.avoid))
        self._avoided = {candidate.place.name for candidate, _ in avoided}
        self._dropped = {finding.place_id for finding in self.fixes("drop")}
        self.owed = self._owed()
        self.allowed = [
            [each for each in city.values() if not self.objection(each.place)]
            for city in self.candidates
        ]

    def fixes(self, action: str) -> list[Finding]:
        return [each for each in self.findings if each.fix and each.fix.action == action]

    def find(self, name: str) -> tuple[Candidate, int] | None:
        """The place that the finders took a name for, and its city."""
        matches = [
            (self.candidates[city][found.named[name]], city)
            for city, pair in enumerate(self._found)
            for found in pair
            if found.named.get(name) in self.candidates[city]
        ]
        return max(matches, key=lambda match: match[0].place.fame, default=None)

    def landmark(self, name: str | None, city: int) -> Landmark | None:
        sights, eateries = self._found[city]
        return sights.landmarks.get(name or "") or eateries.landmarks.get(name or "")

    def ends(self, frame: DayFrame) -> tuple[Landmark | None, Landmark | None]:
        start, end = frame.wished.start_at, frame.wished.end_at
        return self.landmark(start, frame.city), self.landmark(end, frame.city)

    def wet_hours(self, frame: DayFrame) -> list[int]:
        return self._found[frame.city][0].wet_hours.get(frame.date, [])

    def not_found(self) -> list[str]:
        places = [*(each.name for each in self.constraints.bookings), *self.constraints.must_see]
        ends = [
            name
            for frame in self.frames
            for name in (frame.wished.start_at, frame.wished.end_at)
            if name
        ]
        cities = range(len(self.cities))
        lost = [name for name in places if not self.find(name)]
        lost += [name for name in ends if not any(self.landmark(name, city) for city in cities)]
        return list(dict.fromkeys(lost))

    def spendable(self) -> Decimal | None:
        """The budget, less what a finding has set aside."""
        if self.constraints.budget is None:
            return None
        reserves = [each.fix.amount or 0 for each in self.fixes("reserve") if each.fix]
        return self.constraints.budget.amount - max(reserves, default=0)

    def points(self, city: int) -> list[Point]:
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
            if found := self.find(booking.name):
                place = found[0].place
                earlier = owed[place.id].booking if place.id in owed else None
                if earlier and earlier.time != booking.time:
                    reason = note("cannot.booked_twice", name=place.name)
                    raise CannotBeDone(reason, note("instead.one_booking"))
                owed[place.id] = Owed(*found, booking.day, booking)
        for name, day in self.constraints.must_see.items():
            if (found := self.find(name)) and found[0].place.name not in self._avoided:
                owed.setdefault(found[0].place.id, Owed(*found, day))
        # The visit to a whole covers its parts.
        return {
            key: each
            for key, each in owed.items()
            if each.booking or each.candidate.place.part_of not in owed
        }

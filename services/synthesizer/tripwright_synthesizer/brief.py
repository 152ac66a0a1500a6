"""A draft job, digested: the days' frames, the places that are allowed, and those that are owed."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from tripwright.contracts.audit import Finding
from tripwright.contracts.candidates import Candidate, CityCandidates
from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Landmark, Place
from tripwright.contracts.request_fields import Booking
from tripwright.domain.diets import diet_fit
from tripwright.domain.frame import Frame, frames_of
from tripwright.domain.pace import pace_of
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.notes import note


@dataclass(frozen=True)
class Owed:
    """A place that the plan must have."""

    candidate: Candidate
    city: int
    booking: Booking | None = None
    day: int | None = None
    """The booking's day, or the one that was asked for."""


class Brief:
    """With `judgements` off, it heeds only those findings that are not a matter of degree."""

    def __init__(self, job: DraftJob, *, judgements: bool = True) -> None:
        self.job, self.request = job, job.request
        self.cautious = judgements and job.previous is None
        """It keeps margins of money and time. They are no reason to change an earlier plan."""
        request = job.request
        if not len(job.sights.cities) == len(job.eateries.cities) == len(request.destinations):
            raise TripwrightError("The sights and eateries must be given for each destination.")
        if job.sights.rates is None:
            raise TripwrightError("The sights must come with exchange rates.")
        self.rates = job.sights.rates
        self.cities = [found.city for found in job.sights.cities]
        self.pace = pace_of(request)
        self.frames = frames_of(request, self.cities)
        self._found: list[tuple[CityCandidates, CityCandidates]] = list(
            zip(job.sights.cities, job.eateries.cities, strict=True)
        )
        self.candidates = [
            {each.place.id: each for found in pair for each in found.candidates}
            for pair in self._found
        ]
        self.findings = [f for f in job.findings if f.fix and (judgements or not f.judgement)]
        self._avoided = {found[0].place.name for n in request.avoid if (found := self.find(n))}
        self._dropped = {finding.place_id for finding in self.fixes("drop")}
        self.not_found: list[str] = []
        self.owed = self._owed()
        ends = [name for frame in self.frames for name in (frame.start_at, frame.end_at) if name]
        self.not_found += [
            name
            for name in dict.fromkeys(ends)
            if not any(self.landmark(name, city) for city in range(len(self.cities)))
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

    def wet_hours(self, frame: Frame) -> list[int]:
        return self._found[frame.city][0].wet_hours.get(frame.date, [])

    def spendable(self) -> Decimal | None:
        """The budget, less what a finding has set aside."""
        if self.request.budget is None:
            return None
        reserves = [each.fix.amount or 0 for each in self.fixes("reserve") if each.fix]
        return self.request.budget.amount - max(reserves, default=0)

    def objection(self, place: Place) -> Note | None:
        """Why this party cannot go there, on any day."""
        request = self.request
        if request.wheelchair and place.wheelchair == "no":
            return note("objection.no_access", name=place.name)
        if place.kind == "eatery":
            for diet in request.diet:
                if diet_fit(place, diet) == "no":
                    return note("objection.diet", name=place.name, diet=diet)
        if place.id in self.owed:
            return None
        if place.name in self._avoided:
            return note("objection.avoided", name=place.name)
        if place.id in self._dropped:
            return note("objection.failed_audit", name=place.name)
        for category in request.exclusions:
            if category in place.categories:
                return note("objection.excluded", name=place.name, category=category)
        if place.strenuous and self.pace.avoids_strenuous:
            return note("objection.strenuous", name=place.name)
        return note("objection.by_appointment", name=place.name) if place.by_appointment else None

    def _owed(self) -> dict[str, Owed]:
        owed: dict[str, Owed] = {}
        for booking in self.request.bookings:
            for candidate, city in self._look_up(booking.name):
                earlier = owed.get(candidate.place.id)
                if earlier and earlier.booking and earlier.booking.time != booking.time:
                    raise CannotBeDone(
                        note("cannot.booked_twice", name=candidate.place.name),
                        note("instead.one_booking"),
                    )
                owed[candidate.place.id] = Owed(candidate, city, booking, booking.day)
        for name in self.request.must_see:
            for candidate, city in self._look_up(name):
                if candidate.place.name not in self._avoided:
                    day = self.request.must_see_days.get(name)
                    owed.setdefault(candidate.place.id, Owed(candidate, city, day=day))
        # The visit to a whole covers its parts.
        return {
            key: each
            for key, each in owed.items()
            if each.booking or each.candidate.place.part_of not in owed
        }

    def _look_up(self, name: str) -> Iterable[tuple[Candidate, int]]:
        if found := self.find(name):
            yield found
        else:
            self.not_found.append(name)

"""A draft job, digested: the days' frames, the places that are allowed, and those that are owed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import ROUND_FLOOR, Decimal
from functools import partial
from itertools import chain, starmap

from tripwright.contracts.audit import Finding
from tripwright.contracts.candidates import Candidate, CityCandidates
from tripwright.contracts.edit import Edit
from tripwright.contracts.items import Sight, Stop, Unlisted
from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import City, Hours, Landmark, Meal, Place, Price
from tripwright.contracts.plan import Day
from tripwright.contracts.wishes import Booked
from tripwright.domain.clock import span, to_minutes
from tripwright.domain.day_limits import OVERSTAY_MINUTES, is_a_show
from tripwright.domain.diets import diet_fit
from tripwright.domain.money import adult_price, minor_unit, rate
from tripwright.domain.tolerances import OUTSIDE_MINUTES
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.notes import note
from tripwright.text.names import name_words
from tripwright.travel.table import TravelTable
from tripwright_synthesizer.constraints import compile_wishes
from tripwright_synthesizer.excuses import excused
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.mending.scope import is_for_mending
from tripwright_synthesizer.past import split
from tripwright_synthesizer.totals import total_of


class Inputs:
    """With `judgements` off, it heeds only those findings that are not a matter of degree.

    `tables` has one for each destination. Without them, all travel is estimated.
    """

    def __init__(
        self, job: DraftJob, tables: Sequence[TravelTable] = (), *, judgements: bool = True
    ) -> None:
        self.whole_job, self.request = job, job.request
        if not len(job.sights.cities) == len(job.eateries.cities) == len(job.request.destinations):
            raise TripwrightError("The sights and eateries must be given for each destination.")
        if job.sights.rates is None:
            raise TripwrightError("The sights must come with exchange rates.")
        self.rates = job.sights.rates
        self.cautious = judgements and job.previous is None
        """It keeps margins of money and time. They are no reason to change an earlier plan."""
        self.last_resort = not judgements
        self.fixes = _by_action(job.findings, judgements=judgements)
        self.constraints = compile_wishes(job.request)
        self.pace = self.constraints.pace
        self.before = compile_wishes((job.previous or job).request)
        """The constraints that an earlier plan was made under."""
        self.cities = [found.city for found in job.sights.cities]
        self.tables = tables or [TravelTable(city, self.pace.walk_kmh) for city in self.cities]
        self._found = list(zip(job.sights.cities, job.eateries.cities, strict=True))
        self.candidates = {c.place.id: c for found in chain(*self._found) for c in found.candidates}
        self._landmarks = [food.landmarks | sights.landmarks for sights, food in self._found]
        outdoors = (c.place for c in self.candidates.values() if not c.place.indoor)
        sights = {place.id for place in outdoors if place.kind == "sight"}
        self.past, self.job = split(job, self.find, self._locate, sights)
        """`job` is for what is still ahead. Its earlier plan has nothing of the past in it."""
        self.earlier_days = self.job.previous.days if self.job.previous else []
        self.earlier_ids = {stop.place_id for day in self.earlier_days for stop in day.stops}
        self.seen = self.past.seen
        self.frames = list(map(self.rest_of, self._frames()))
        self.day_trips = {} if is_for_mending(job) else self._unguided_days()
        """By number, the adopted days in a city with no guide, which the planner leaves alone."""
        for number, day in self.day_trips.items():
            self.frames[number - 1].close()
            self.seen = self.seen | {stop.place_id for stop in day.stops if stop.place_id}
        self._avoided = {p.name for p in filter(None, map(self.find, self.constraints.avoid))}
        unentered = [*self.constraints.avoid, *self.constraints.outside]
        self._unentered = list(filter(None, map(self.find, unentered)))
        self.best_known = {key for sights, _ in self._found for key in sights.best_known}
        self._dropped = {finding.place_id for finding in self.fixes["drop"]}
        self.booked = self._booked()
        self.outside = self.ids(self.constraints.outside) - self.booked.keys()
        """The ids of the places to see from the street, whose candidates say only that."""
        self.candidates |= {key: from_outside(self.candidates[key]) for key in self.outside}
        self.owed = self._owed()
        """The id of each place that the plan must have, with its day if it has one."""
        self.excused = excused(self)
        named = {*self.owed}
        for key in (*self.excused.places, *self.excused.bookings):
            del self.owed[key]
        self.booked = {k: each for k, each in self.booked.items() if k not in self.excused.missed}
        lengths = self.constraints.lengths.items()
        self.lengths = {place.id: m for name, m in lengths if (place := self.find(name))}
        wished = self.ids(self.constraints.visited) - self._dropped - self.seen
        self.asked = {*named, *(k for k in wished if self.place(k).name not in self._avoided)}
        """Those, and the places that a wish for a time or a length names, which may be missed."""
        self.allowed = list(starmap(self._allowed, self._found))
        """For each destination, by id."""

    @property
    def is_upset(self) -> bool:
        return any(frame.is_upset for frame in self.frames)

    @property
    def is_disrupted(self) -> bool:
        return any(frame.is_disrupted for frame in self.frames)

    def rest_of(self, frame: DayFrame) -> DayFrame:
        """Takes from a new frame what is behind the party."""
        if frame.number < self.past.number:
            frame.close()
        elif frame.number == self.past.number and self.past.today:
            done = (stop for stop in self.past.today.behind.stops if isinstance(stop, Sight))
            frame.resume(self.past.today, sum(map(self._tiring_minutes, done)))
        return frame

    def _tiring_minutes(self, stop: Sight) -> int:
        start, end = span(stop.start, stop.end)
        if known := self.candidates.get(stop.place_id):
            usual = max([known.place.minutes, *self.constraints.lengths.values()])
            end = min(end, start + usual + OVERSTAY_MINUTES)
        return 0 if stop.outside else end - start

    def place(self, place_id: str) -> Place:
        return self.candidates[place_id].place

    def find(self, name: str) -> Place | None:
        """The place that the finders took a name for."""
        ids = [found.named.get(name, "") for found in chain(*self._found)]
        places = [self.place(each) for each in ids if each in self.candidates]
        return max(places, key=lambda place: place.fame, default=None)

    def days_in(self, stay: int) -> int:
        """In that destination's city, which the trip may come back to."""
        return sum(frame.city.id == self.cities[stay].id for frame in self.frames)

    def ends(self, frame: DayFrame) -> tuple[Landmark | None, Landmark | None]:
        """Of what is left of the day."""
        start, end = self.day_ends(frame)
        today = frame.resumed
        set_out = today and (today.behind.stops or today.at != today.planned.start_at)
        return today.at if today and set_out else start, end

    def day_ends(self, frame: DayFrame) -> tuple[Landmark | None, Landmark | None]:
        wished = frame.wished
        return self.landmark(wished.start_at, frame), self.landmark(wished.end_at, frame)

    def base(self, frame: DayFrame) -> Landmark | None:
        """Where the party is staying, if the day starts or ends there."""
        base = self.landmark(frame.wished.base, frame)
        return base if base in self.day_ends(frame) else None

    def landmark(self, name: str | None, frame: DayFrame) -> Landmark | None:
        return self._landmarks[frame.stay].get(name or "")

    def _locate(self, name: str, day: int) -> Landmark | None:
        return self._landmarks[self.request.city_of_day[day - 1]].get(name)

    def cap(self, meal: Meal, city: City) -> Decimal | None:
        """The most that one person's meal may cost, in the city's currency."""
        if not (caps := self.constraints.meal_caps):
            return None
        own = [c for c in caps if c.meal == meal] or [c for c in caps if not c.meal]
        local = [c.most.amount * rate(c.most.currency, city.currency, self.rates) for c in own]
        return min(local).quantize(minor_unit(city.currency), ROUND_FLOOR) if local else None

    def within_cap(self, place: Place, meal: Meal, city: City) -> bool:
        """A place that was asked for by name overrules it."""
        cap = self.cap(meal, city)
        return cap is None or place.id in self.asked or adult_price(place.price, meal) <= cap

    def wet_hours(self, frame: DayFrame) -> list[int]:
        return self._found[frame.stay][0].wet_hours.get(frame.date, [])

    def is_shut(self, place: Place, day: int) -> bool:
        """By the critic's word, or the traveller's."""
        found = (each.place_id for each in self.fixes["not_that_day"] if each.day == day)
        return place.id in found or self.is_said_shut(place, day)

    def is_said_shut(self, place: Place, day: int) -> bool:
        said = self.ids(each.name for each in self.constraints.not_on if each.day == day)
        return place.id in said or place.part_of in said

    def has_a_show(self, place: Place) -> bool:
        booking = self.booked.get(place.id)
        return booking is not None and is_a_show(place, to_minutes(booking.time))

    def most_of_a_kind(self, frame: DayFrame) -> dict[str | None, int]:
        return {
            finding.fix.category: min(finding.fix.count, frame.pace.max_sights)
            for finding in self.fixes["vary"]
            if finding.fix and finding.fix.count is not None and finding.day in (None, frame.number)
        }

    def not_found(self) -> list[str]:
        asked = self.constraints
        places = [*(each.name for each in asked.bookings), *asked.must_see]
        places += [*asked.outside, *asked.visited]
        ends = [name for f in self.frames for name in (f.wished.start_at, f.wished.end_at) if name]
        ends += [each.place for frame in self.frames for each in frame.wished.near]
        lost = [name for name in places if not self.find(name)]
        lost += [name for name in ends if not any(name in known for known in self._landmarks)]
        return list(dict.fromkeys(lost))

    def spendable(self) -> Decimal | None:
        """The budget, less what has been spent and what a finding has set aside."""
        if self.constraints.budget is None:
            return None
        reserves = [each.fix.amount or 0 for each in self.fixes["reserve"] if each.fix]
        budget = self.constraints.budget
        kept = (Day(date=frame.date, stops=frame.kept) for frame in self.frames if not frame.over)
        spent = total_of(
            [*self.past.parts, *self.day_trips.values(), *kept], budget.currency, self.rates
        )
        return budget.amount - spent.amount - max(reserves, default=0)

    def points(self, stay: int) -> list[Landmark | Place]:
        """Everywhere that a leg in that destination may start or end."""
        frames = [frame for frame in self.frames if frame.stay == stay]
        ends = [*map(self.day_ends, frames), *map(self.ends, frames)]
        return [*filter(None, chain(*ends)), *map(self.place, self.allowed[stay])]

    def objection(self, place: Place) -> Note | None:
        """Why this party cannot go there, on any day."""
        if place.id in self.seen:
            return note("objection.seen", name=place.name)
        if self.constraints.wheelchair and place.wheelchair == "no":
            return note("objection.no_access", name=place.name)
        for diet in self.constraints.diets if place.kind == "eatery" else ():
            if diet_fit(place, diet) == "no":
                return note("objection.diet", name=place.name, diet=diet)
        return None if place.id in self.asked else self._objection_unless_asked(place)

    def _objection_unless_asked(self, place: Place) -> Note | None:
        if place.name in self._avoided or self._is_within(place):
            return note("objection.avoided", name=place.name)
        seen = [self.place(key) for key in self.seen if key in self.candidates]
        if place.part_of in self.seen or any(each.part_of == place.id for each in seen):
            return note("objection.seen", name=place.name)
        if place.id in self._dropped:
            return note("objection.failed_audit", name=place.name)
        for category in self.constraints.exclusions:
            always = all(category in frame.wished.exclusions for frame in self.frames)
            if category in place.categories and always:
                return note("objection.excluded", name=place.name, category=category)
        less_famous = self.constraints.less_famous
        if less_famous and less_famous.skip_famous and place.id in self.best_known:
            return note("objection.famous", name=place.name)
        if place.strenuous and self.pace.avoids_strenuous:
            return note("objection.strenuous", name=place.name)
        return note("objection.by_appointment", name=place.name) if place.by_appointment else None

    def _is_within(self, place: Place) -> bool:
        """Whether it means going into a place that is avoided, or only to be seen from outside."""
        return any(place.part_of == each.id or place.id == each.inside for each in self._unentered)

    def _allowed(self, sights: CityCandidates, eateries: CityCandidates) -> dict[str, Candidate]:
        found = [
            self.candidates[each.place.id] if each.place.id in self.outside else each
            for each in sights.candidates + eateries.candidates
        ]
        return {each.place.id: each for each in found if not self.objection(each.place)}

    def ids(self, names: Iterable[str]) -> set[str]:
        return {place.id for place in map(self.find, names) if place}

    def _frames(self) -> list[DayFrame]:
        """A booking that names no day, at a place that the guide lacks, takes the first it fits."""
        frame = partial(DayFrame, self.request, tables=self.tables)
        numbers = range(1, self.request.days + 1)
        frames = [frame(number, adopted=self.adopted_day(number)) for number in numbers]
        unlisted: dict[int, list[Booked]] = defaultdict(list)
        for booking in self.constraints.bookings:
            if not (self.find(booking.name) or self._is_kept(booking)):
                fitting = (f.number for f in frames if f.start <= to_minutes(booking.time) < f.end)
                unlisted[booking.day or next(fitting, 1)].append(booking)
        return [
            frame(n, unlisted=unlisted[n], adopted=self.adopted_day(n)) if n in unlisted else each
            for n, each in enumerate(frames, 1)
        ]

    def _is_kept(self, booking: Booked) -> bool:
        days = (d for n, d in enumerate(self.earlier_days, 1) if booking.day in (None, n))
        stops = (stop for day in days for stop in day.stops if isinstance(stop, Unlisted))
        return any(stop.start == booking.time for stop in stops)

    def adopted_day(self, number: int) -> Day | None:
        """Of an adopted plan, with only the unlisted stops that the planner must keep."""
        previous = self.job.previous
        if not (previous and previous.handed_down(self.request) and number <= len(previous.days)):
            return None
        day = previous.days[number - 1]
        if day.city != self.cities[self.request.city_of_day[number - 1]].name:
            return None
        kept = [] if is_for_mending(self.whole_job) else self._unlisted_to_keep(day, number)
        return day.model_copy(update={"stops": kept})

    def _unlisted_to_keep(self, day: Day, number: int) -> list[Stop]:
        changes = (self.job.edit or Edit()).changes
        changed = {change.stop for change in changes if change.day == number}
        stops = (stop for at, stop in enumerate(day.stops) if at not in changed)
        unlisted = (s for s in stops if isinstance(s, Unlisted) and not self.is_unwanted(s))
        return [stop.model_copy(update={"leg": None}) for stop in unlisted]

    def _unguided_days(self) -> dict[int, Day]:
        ahead = (frame for frame in self.frames if not (frame.over or frame.resumed))
        unguided = (frame.number for frame in ahead if not self._found[frame.stay][0].candidates)
        return {n: self.earlier_days[n - 1] for n in unguided if self.adopted_day(n)}

    def is_unwanted(self, stop: Stop) -> bool:
        """Whether a wish leaves it out. One that the guide lacks is known only by its name."""
        if stop.place_id:
            return stop.place_id in self.ids(self.constraints.avoid)
        return name_words(stop.name) in map(name_words, self.constraints.avoid)

    def _booked(self) -> dict[str, Booked]:
        booked: dict[str, Booked] = {}
        for booking in self.constraints.bookings:
            place = self.find(booking.name)
            old = any(booking.meaning == each.meaning for each in self.before.bookings)
            if place and not (old and place.id in self.seen):
                if booked.get(place.id, booking).time != booking.time:
                    reason = note("cannot.booked_twice", name=place.name)
                    raise CannotBeDone(reason, note("instead.one_booking"))
                booked[place.id] = booking
        return booked

    def _owed(self) -> dict[str, int | None]:
        owed = {key: booking.day for key, booking in self.booked.items()}
        for name, day in self.constraints.must_see.items():
            if (place := self.find(name)) and place.name not in self._avoided:
                owed.setdefault(place.id, day)
        owed |= {key: owed.get(key) for key in sorted(self.outside)}
        # The visit to a whole covers its parts.
        entered = (owed.keys() | self.seen) - self.outside
        covered = {key for key in entered if self.place(key).part_of in entered} - {*self.booked}
        return {
            key: day
            for key, day in owed.items()
            if key not in covered | (self.seen - {*self.booked})
        }


def from_outside(candidate: Candidate) -> Candidate:
    """The street has no hours, ticket or stairs, and meets no interest in what is inside."""
    street = {
        "kind": "sight",
        "minutes": OUTSIDE_MINUTES,
        "hours": Hours(value="24/7", basis="estimated", note="from outside", advisory=True),
        "price": Price(amount=Decimal(0), basis="sourced"),
        "wheelchair": None if candidate.place.wheelchair == "no" else candidate.place.wheelchair,
        "best_time": None,
    } | dict.fromkeys(("indoor", "strenuous", "daylight", "book_ahead", "by_appointment"), False)
    return Candidate(place=candidate.place.model_copy(update=street), score=candidate.score)


def _by_action(findings: Sequence[Finding], *, judgements: bool) -> dict[str, list[Finding]]:
    fixes: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.fix and (judgements or not finding.judgement):
            fixes[finding.fix.action].append(finding)
    return fixes

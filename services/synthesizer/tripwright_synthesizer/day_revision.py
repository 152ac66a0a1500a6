"""One day of an edit: what it keeps, where newcomers may go, and what upheaval costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.edit import Move, StopChange
from tripwright.contracts.items import MealOut, Stop
from tripwright.contracts.plan import Day, Plan
from tripwright.domain.clock import to_minutes
from tripwright.domain.hours import Window
from tripwright_synthesizer.aims import Aims
from tripwright_synthesizer.earlier_visits import as_before, keep_rest, minutes_of
from tripwright_synthesizer.fillers import MEAL_OF_SLOT
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.keeping import KEPT, Keeping
from tripwright_synthesizer.objective import doubtful_diets
from tripwright_synthesizer.scheduler.problem import NEVER, Visit
from tripwright_synthesizer.scheduler.schedule import Route
from tripwright_synthesizer.stop_changes import Replacement
from tripwright_synthesizer.tightening import Tightening
from tripwright_synthesizer.transport import legs_of

# What it costs to shift a stop, and to reorder two. A day whose hours have changed takes whatever
# order now makes a good route.
AS_IT_WAS, RESHAPED = (30, 4500), (5, 60)
# An eatery was chosen for being on the way, so a new route does not double back for it.
EATERY_IF_RESHAPED = 120
# On the day itself, the party is counting on it.
EATERY_ON_THE_DAY = 300
# Minutes, with the way there. A brief one needs half as many.
ROOM_FOR_A_SIGHT = 120
# With a point for each minute filled, this makes a fair sight worth a ride to fill a gap.
REFILL = 250
# A shrine fills a temple's gap only where nothing else is near.
MORE_OF_THE_SAME = 400
# The best match for a new theme displaces this many stops, where a new interest displaces one.
NEW_THEME = 3
# And a sight that is named for a swap this many, or the order of a day.
ROOM_FOR_A_NAME = 2
# A better route is no reason to give up an eatery that is known to suit a diet.
DIET_IN_DOUBT = 2 * KEPT


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What holds for every day of the edit."""

    previous: Plan
    keeping: Keeping
    aims: Aims
    changes: dict[tuple[int, int], StopChange]
    """By day and stop."""
    swaps: Sequence[Replacement]
    unsettled: set[str | None]
    """The ids of earlier stops that have no claim to stay."""
    richer: bool


class DayRevision:
    """Rewrites that day of the problem."""

    def __init__(self, formulation: Formulation, terms: Terms, frame: DayFrame) -> None:
        self._formulation, self._terms, self._frame = formulation, terms, frame
        self._inputs, self._day = formulation.inputs, formulation.problem.days[frame.number - 1]
        self._source = terms.aims.sources[frame.number]
        self._old, self._then = self._earlier_day(), self._earlier_frame()
        self._networks = self._day.networks
        self._gaps: list[Window] = []
        self.kept: list[Visit] = []
        """The visits that stand for its earlier stops, in their order."""
        offered, self._day.visits = list(filter(self._may_come, self._day.visits)), []
        aim, old = terms.aims.tightening(frame.number), self._old
        self._tight = (
            Tightening(formulation, terms.keeping, terms.aims, old) if aim and old else None
        )
        self._most = self._keep(old, offered) if old else 0
        for visit in filter(self._weakens_a_diet, offered) if self._is_reshaped() else ():
            visit.prize -= DIET_IN_DOUBT
        roomy = old is None or self._has_more_room()
        # A party that is late or tired wants no sight that it had not planned on.
        same_tastes = self._inputs.constraints.interests == self._inputs.before.interests
        closed = self._inputs.is_upset and same_tastes and not (roomy or self._gaps)
        for visit in (v for v in offered if not closed or v.slot or self._has_its_own_claim(v)):
            self._day.visits += self._as_newcomer(visit, [] if roomy else self._gaps)
        for swap in terms.swaps:
            self._day.visits += self._replacements(swap, offered)
        if aim and self._tight:
            self._tight.apply(aim, frame, self._most)
        elif not roomy:
            self._allow_no_more_sights()
        if old and not self._tight:
            self._withhold_taxis(old)
        if self._opens_earlier:
            if not self._tight:
                afresh = formulation.transport_on(frame).afresh()
                self._day.networks = [afresh, *self._day.networks[1:]]
            for visit in self._day.visits:
                visit.usual = None

    def stands_in(self, route: Route) -> bool:
        """Whether that route has all that the day had, and all that it needs."""
        whole = not self._gaps and len(route.visits) == len(self.kept)
        due = self._day.due & ~route.filled
        return self._old is not None and whole and not due and not self._has_more_room()

    def claimants(self) -> set[int]:
        """The places that it could take, and that are worth making room for."""
        places = {visit.place: visit for visit in self._day.visits if visit.site >= 0}
        return {place for place, visit in places.items() if self._has_its_own_claim(visit)}

    def allow_taxis(self) -> None:
        if not self._tight:
            self._day.networks = self._networks

    def allow_a_sight_less(self) -> None:
        if self._tight:
            self._tight.allow_a_sight_less(self._frame, self._most)

    def _earlier_day(self) -> Day | None:
        days, city = self._terms.previous.days, self._frame.city.name
        old = days[self._source - 1] if self._source <= len(days) else None
        return old if old and old.city in ("", city) else None

    def _earlier_frame(self) -> DayFrame | None:
        old, inputs = self._terms.previous.request, self._inputs
        comparable = old.destinations == inputs.request.destinations and self._source <= old.days
        if not comparable:
            return None
        adopted = inputs.adopted_day(self._source)
        return inputs.rest_of(DayFrame(old, self._source, inputs.tables, adopted=adopted))

    @property
    def _opens_earlier(self) -> bool:
        """For a visit at dawn, which the rest of the morning should follow."""
        then, now = self._then, self._frame
        return then is not None and now.start < min(then.start, now.usual_hours[0])

    def _is_reshaped(self) -> bool:
        then, now = self._then, self._frame
        if then is None:
            return False
        fixed = attrgetter("start", "end", "meals", "engagements")
        return (
            self._source != now.number
            or now.is_upset
            or self._tight is not None
            or now.pace.max_sights < then.pace.max_sights
            or fixed(now) != fixed(then)
        )

    def _has_more_room(self) -> bool:
        inputs, then, now = self._inputs, self._then, self._frame
        if self._terms.richer or inputs.before.pace.max_sights < inputs.pace.max_sights:
            return True
        if then is None:
            return False
        # A booking lengthens a day too, but is no call for more sights.
        hours = attrgetter("start", "end", "departure", "tempo")
        longer = now.end - now.start > then.end - then.start
        roomier = longer or now.pace.max_sights > then.pace.max_sights
        freed = len(now.wished.busy) < len(then.wished.busy)
        return freed or (roomier and hours(now.wished) != hours(then.wished))

    def _may_come(self, visit: Visit) -> bool:
        terms, place = self._terms, self._formulation.place_of(visit)
        if place is None:
            return True
        if place.id in self._inputs.earlier_ids:
            swapped_out = any(swap.stop.place_id == place.id for swap in terms.swaps)
            return not swapped_out and place.id not in terms.aims.leaving
        return place.id in self._inputs.asked or not terms.aims.rules_out(place, self._frame.number)

    def _keep(self, old: Day, offered: list[Visit]) -> int:
        """Moves the earlier stops' visits from `offered` to the day. Gives its most sights."""
        day, most = self._day, 0
        upheaval = RESHAPED if self._is_reshaped() else AS_IT_WAS
        day.shift_penalty, day.disorder_penalty = upheaval
        for index, stop in enumerate(old.stops):
            change, start = self._terms.changes.get((self._source, index)), to_minutes(stop.start)
            if stop in self._frame.kept:
                continue
            end, filled = start + minutes_of(stop), 0
            if not change and (same := self._take(offered, stop)):
                forms = as_before(
                    stop, same, self._worth_keeping(stop, reshaped=upheaval is RESHAPED)
                )
                self.kept.append(forms[0])
                day.visits += forms
                most, filled = most + (stop.kind == "sight"), forms[0].length
            retimed = isinstance(change, Move) and change.to_day in (None, change.day)
            if (
                stop.kind == "sight"
                and (self._opens_earlier or not retimed)
                and not self._is_merely_missed(stop, change)
            ):
                gaps = list(_gaps(start + filled, end, emptied=not filled))
                self._gaps += gaps
                most += len(gaps)
        keep_rest(old, offered, self.kept, day)
        sightless = not any(stop.kind == "sight" for stop in old.stops)
        return most or int(sightless and not self._frame.resumed)

    def _is_merely_missed(self, stop: Stop, change: StopChange | None) -> bool:
        """The hours that a delay has taken leave no gap to fill."""
        known = self._inputs.allowed[self._frame.stay].get(stop.place_id or "")
        wanted = known and not (change or self._inputs.is_shut(known.place, self._frame.number))
        return self._frame.is_upset and bool(wanted) and not self._frame.wished.indoors

    def _worth_keeping(self, stop: Stop, *, reshaped: bool) -> int:
        if self._tight:
            return self._tight.in_place(stop)
        on_the_way = reshaped and isinstance(stop, MealOut)
        on_the_way &= stop.place_id not in self._terms.keeping.best_matches
        # A table for tonight may have been reserved by now.
        on_the_way &= not (self._frame.resumed and stop.meal == "dinner")
        eatery = EATERY_ON_THE_DAY if self._frame.resumed else EATERY_IF_RESHAPED
        return eatery if on_the_way else self._terms.keeping.in_place(stop)

    def _take(self, offered: list[Visit], stop: Stop) -> list[Visit]:
        """A meal of one's own gives way to an eatery with more to spend."""
        if self._terms.richer if stop.place_id is None else stop.place_id in self._terms.unsettled:
            return []
        same = [
            visit
            for visit in offered
            if stop.meal == MEAL_OF_SLOT.get(visit.slot)
            and self._formulation.stands_for(visit, stop)
        ]
        offered[:] = [visit for visit in offered if visit not in same]
        return same

    def _as_newcomer(self, visit: Visit, gaps: Sequence[Window]) -> list[Visit]:
        subject, terms = self._formulation.subjects[visit.place], self._terms
        if not isinstance(subject, Candidate):
            return [visit]
        if subject.place.id not in self._inputs.earlier_ids:
            self._favour_new_interests(visit, subject)
            visit.prize -= MORE_OF_THE_SAME * terms.aims.is_more_of_the_same(subject.place)
        elif subject.place.id not in terms.unsettled:
            visit.prize += (self._tight or terms.keeping).elsewhere(subject.place.id)
        if visit.slot or not gaps or self._has_its_own_claim(visit):
            return [visit]
        return [
            replace(visit, usual=start, prize=visit.prize + REFILL + min(visit.length, end - start))
            for start, end in gaps
        ]

    def _replacements(self, swap: Replacement, offered: Sequence[Visit]) -> list[Visit]:
        named = swap.named_id and swap.stop.kind == "sight"
        worth = ROOM_FOR_A_NAME * self._terms.keeping.middling if named else 0
        visits = swap.anywhere(offered, worth) if named else []
        return visits + (swap.among(offered, worth) if swap.swap.day == self._source else [])

    def _weakens_a_diet(self, visit: Visit) -> bool:
        """It would replace a meal where a source confirms the diet with one where none does."""
        inputs, meal = self._inputs, MEAL_OF_SLOT.get(visit.slot)
        if not (meal and inputs.constraints.diets and self._old):
            return False
        keys = (stop.place_id or "" for stop in self._old.stops if stop.meal == meal)
        old, new = inputs.candidates.get(next(keys, "")), self._formulation.place_of(visit)
        confirmed = old is not None and not doubtful_diets(old.place, inputs)
        return confirmed and (new is None or bool(doubtful_diets(new, inputs)))

    def _favour_new_interests(self, visit: Visit, newcomer: Candidate) -> None:
        inputs, worth = self._inputs, self._terms.keeping.middling
        for interest in filter(inputs.constraints.interests.__contains__, newcomer.matches):
            if interest not in inputs.before.interests:
                visit.tallies += (self._formulation.tally(("new", interest), (worth, 0)),)
                best = self._formulation.preferences.best_of_theme.get(interest)
                visit.prize += NEW_THEME * worth * (best == newcomer.place.id)

    def _has_its_own_claim(self, visit: Visit) -> bool:
        """It was asked for, or is a famous stop from another day. Neither needs a gap."""
        place = self._formulation.place_of(visit)
        key = place.id if place and place.id not in self._terms.unsettled else None
        return visit.required or visit.wished or self._terms.keeping.is_famous(key)

    def _allow_no_more_sights(self) -> None:
        steps = [0] * self._most + [NEVER]
        tally = self._formulation.tally((self._frame.number, "as many"), steps)
        for visit in self._day.visits:
            if not visit.slot and (visit.usual is not None or not self._has_its_own_claim(visit)):
                visit.tallies += (tally,)

    def _withhold_taxis(self, old: Day) -> None:
        """A day is not switched to them merely to keep its stops."""
        modes = [leg.mode for *_, leg in legs_of(old)]
        if 2 * modes.count("taxi") <= len(modes):
            self._day.networks = self._formulation.transport_on(self._frame).unhurried


def _gaps(start: int, end: int, *, emptied: bool) -> Iterator[Window]:
    """Where other sights could go, in time that a stop has left or no longer needs."""
    last = max(end - ROOM_FOR_A_SIGHT // 2, start if emptied else -1)
    return ((time, end) for time in range(start, last + 1, ROOM_FOR_A_SIGHT))

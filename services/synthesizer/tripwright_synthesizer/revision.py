"""Editing or repairing a plan: the same problem, with most of its worth in changing nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tripwright.contracts import items
from tripwright.contracts.base import Point
from tripwright.contracts.candidates import Candidate
from tripwright.contracts.edit import Move, StopChange, Swap
from tripwright.contracts.items import Stop
from tripwright.contracts.note import Note
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.request import TripRequest
from tripwright.contracts.travel import Leg
from tripwright.domain.clock import to_minutes
from tripwright.domain.frame import frames_of
from tripwright.domain.money import convert
from tripwright.domain.pace import pace_of
from tripwright.errors import CannotBeDone, TripwrightError
from tripwright.render.notes import note
from tripwright_synthesizer.brief import Brief
from tripwright_synthesizer.scheduler.model import NEVER, Visit
from tripwright_synthesizer.scheduler.schedule import Schedule
from tripwright_synthesizer.setting import MEAL_OF_SLOT, REST_SLOT, OwnMeal, Setting
from tripwright_synthesizer.transport import KnownLeg, Spot
from tripwright_synthesizer.windows import round_up

# A new interest may displace a stop. A swap may neither displace one nor reorder two.
NEW_INTEREST = 9000
KEPT = 8000
DISORDER = 4500
# Someone else's timetable is better reordered than cut, and the stop at fault is the first to go.
DISORDER_IN_A_REPAIR, KEPT_THOUGH_SHUT = 1000, 3500
SWAPPED = 4000
KEPT_ON_ANOTHER_DAY = 2000
OUT_OF_ITS_GAP = 1500
SHIFT = 30
# A nicer meal that is dearer may be this much less well known.
FAME_LEEWAY = 10


def legs_of(day: Day) -> Iterator[tuple[Point, Point, Leg]]:
    points: list[Point | None] = [day.start_at, *day.stops, day.end_at]
    legs = [*(stop.leg for stop in day.stops), day.return_leg]
    for (a, b), leg in zip(pairwise(points), legs, strict=True):
        if a and b and leg:
            yield a, b, leg


def known_legs(brief: Brief) -> dict[tuple[Spot, Spot], KnownLeg]:
    """The earlier plan's legs, which stay as they were unless the way of getting about changed."""
    previous = brief.job.previous
    # The legs of someone else's plan may be guesses.
    if previous is None or previous.author != "tripwright":
        return {}
    old, new = previous.request, brief.request
    same_speed = pace_of(old).walk_kmh == brief.pace.walk_kmh
    same_habits = same_speed and (old.transport, old.spending) == (new.transport, new.spending)
    reworked = {finding.day for finding in brief.fixes("rework") if finding.rule == "legs"}
    known = {}
    for number, day in enumerate(previous.days, 1):
        for a, b, leg in legs_of(day) if number not in reworked else ():
            here, there = (a.lat, a.lon), (b.lat, b.lon)
            known[here, there] = known[there, here] = KnownLeg(
                leg.mode if same_habits else None,
                leg.minutes if leg.routed and same_speed else None,
            )
    return known


class Revision:
    """Rewrites the setting's problem, and gives the earlier plan as a schedule to start from."""

    def __init__(self, setting: Setting, previous: Plan) -> None:
        self._setting, self._brief, self._previous = setting, setting.brief, previous
        brief = setting.brief
        self._changes = {
            (change.day - 1, change.stop): (change, self._stop_of(change))
            for change in (brief.job.edit.changes if brief.job.edit else [])
        }
        self._earlier = {stop.place_id for day in previous.days for stop in day.stops}
        self._richer = self._has_more_to_spend(previous.request)
        self._swaps: list[tuple[Swap, Stop, int]] = []
        self._new_interests = [
            interest
            for interest in (*brief.request.interests, *brief.request.other_interests)
            if interest not in (*previous.request.interests, *previous.request.other_interests)
        ]
        self._unsettled = {stop.place_id for _, stop in self._changes.values()} | {
            found[0].place.id
            for change, _ in self._changes.values()
            if isinstance(change, Swap) and change.name and (found := brief.find(change.name))
        }
        problem = setting.problem
        kept = [self._revise_day(number) for number in range(len(problem.days))]
        for change, stop in self._changes.values():
            if isinstance(change, Move):
                self._move(change, stop)
        self.start = Schedule.empty(problem)
        for number, visits in enumerate(kept):
            for visit in visits:
                steps = [problem.tallies[t][self.start.counts[t]] for t in visit.tallies]
                taken = visit.slot & self.start.routes[number].filled
                if self.start.day_of[visit.place] < 0 and NEVER not in steps and not taken:
                    self.start.insert(visit, len(self.start.routes[number].visits))

    def check(self, schedule: Schedule) -> None:
        """Refuses the edit if a swap found nothing."""
        for change, stop, tally in self._swaps:
            if not schedule.counts[tally]:
                keep = note("instead.keep_meal") if stop.meal else note("instead.keep_sight")
                raise CannotBeDone(_no_replacement(change, stop), keep)

    def _stop_of(self, change: StopChange) -> Stop:
        days = self._previous.days
        if not (
            1 <= change.day <= len(days) and 0 <= change.stop < len(days[change.day - 1].stops)
        ):
            raise TripwrightError(f"The plan has no stop {change.stop + 1} on day {change.day}.")
        stop = days[change.day - 1].stops[change.stop]
        owed = self._brief.owed.get(stop.place_id or "")
        if owed and (owed.booking or isinstance(change, Swap)):
            reason = (
                note("cannot.change_booked", name=stop.name)
                if owed.booking
                else note("cannot.change_must_see", name=stop.name)
            )
            raise CannotBeDone(reason, note("instead.drop_first", name=stop.name))
        if isinstance(change, Swap) and change.name:
            found = self._brief.find(change.name)
            unknown = note("objection.not_in_guide", name=change.name)
            if fault := self._brief.objection(found[0].place) if found else unknown:
                raise CannotBeDone(fault, note("instead.name_another"))
        if isinstance(change, Move) and not 1 <= (change.to_day or 1) <= self._brief.request.days:
            raise CannotBeDone(
                note("cannot.move_past_the_trip", day=change.to_day), note("instead.add_day_first")
            )
        return stop

    def _has_more_to_spend(self, old: TripRequest) -> bool:
        new, rates = self._brief.request.budget, self._brief.rates
        if old.budget is None or new is None or old.budget.currency not in rates.per_usd:
            return old.budget is not None and new is None
        return convert(old.budget, new.currency, rates).amount < new.amount

    def _has_more_room(self, number: int) -> bool:
        brief, old = self._brief, self._previous.request
        if self._richer or pace_of(old).max_sights < brief.pace.max_sights:
            return True
        if old.destinations != brief.request.destinations or number >= old.days:
            return False
        before, now = frames_of(old, brief.cities)[number], brief.frames[number]
        longer = now.end - now.start > before.end - before.start
        return (
            longer or now.max_sights > before.max_sights
        ) and old.day_wishes != brief.request.day_wishes

    def _revise_day(self, number: int) -> list[Visit]:
        """Returns the visits that stand for that day's earlier stops, in their order."""
        setting, day = self._setting, self._setting.problem.days[number]
        city = self._brief.cities[self._brief.frames[number].city]
        old = self._previous.days[number] if number < len(self._previous.days) else None
        if old and old.city not in ("", city.name):
            old = None
        offered = [v for v in day.visits if not self._is_swapped_out(v)]
        shut = {each.place_id for each in self._brief.job.findings if each.rule == "open"}
        repair = self._previous.author != "tripwright"
        kept: list[Visit] = []
        gaps: list[int] = []
        day.visits = []
        for index, stop in enumerate(old.stops if old else []):
            same = [] if (number, index) in self._changes else self._same(offered, stop)
            if same:
                time = to_minutes(stop.start)
                keep = KEPT_THOUGH_SHUT if repair and stop.place_id in shut else KEPT
                variants = [replace(v, prize=v.prize + keep, usual=time) for v in _widest(same)]
                kept.append(min(variants, key=lambda v: max(v.earliest - time, time - v.latest)))
                day.visits += variants
                offered = [visit for visit in offered if visit not in same]
            elif stop.kind == "sight":
                gaps.append(to_minutes(stop.start))
        if old:
            self._keep_rest(old, offered, kept, day.visits)
            day.shift_penalty = SHIFT
            day.disorder_penalty = DISORDER_IN_A_REPAIR if repair else DISORDER
        roomy = old is None or self._has_more_room(number)
        for visit in offered:
            day.visits += self._as_newcomer(visit, [] if roomy else gaps)
        for (at, _), (change, stop) in self._changes.items():
            if at == number and isinstance(change, Swap):
                day.visits += self._replacements(change, stop, offered)
        if old and not roomy:
            count = max(1, sum(stop.kind == "sight" for stop in old.stops))
            tally = setting.tally((number, "as many"), [0] * count + [NEVER])
            for visit in day.visits:
                if not visit.slot and (not visit.required or visit.usual in _times(kept)):
                    visit.tallies += (tally,)
        return kept

    def _is_swapped_out(self, visit: Visit) -> bool:
        place = self._setting.place_of(visit)
        return place is not None and any(
            isinstance(change, Swap) and stop.place_id == place.id
            for change, stop in self._changes.values()
        )

    def _stands_for(self, visit: Visit, stop: Stop) -> bool:
        subject = self._setting.subjects[visit.place]
        if isinstance(subject, OwnMeal):
            return isinstance(stop, items.OwnMeal) and (stop.meal, stop.from_a_shop) == (
                MEAL_OF_SLOT[visit.slot],
                subject.from_a_shop,
            )
        return isinstance(subject, Candidate) and subject.place.id == stop.place_id

    def _same(self, offered: Sequence[Visit], stop: Stop) -> list[Visit]:
        if self._richer if stop.place_id is None else stop.place_id in self._unsettled:
            return []
        return [
            visit
            for visit in offered
            if self._stands_for(visit, stop) and stop.meal == MEAL_OF_SLOT.get(visit.slot)
        ]

    @staticmethod
    def _keep_rest(old: Day, offered: list[Visit], kept: list[Visit], visits: list[Visit]) -> None:
        rests = [visit for visit in offered if visit.slot == REST_SLOT]
        times = [to_minutes(pause.start) for pause in old.pauses if pause.kind == "rest"]
        if rests and times:
            rest = replace(_widest(rests)[0], usual=times[0])
            kept.insert(sum(time < times[0] for time in _times(kept)), rest)
            visits.append(rest)
            offered[:] = [visit for visit in offered if visit not in rests]

    def _as_newcomer(self, visit: Visit, gaps: Sequence[int]) -> list[Visit]:
        subject = self._setting.subjects[visit.place]
        if not isinstance(subject, Candidate):
            return [visit]
        if subject.place.id not in self._earlier:
            visit.tallies += tuple(
                self._setting.tally(("new", interest), (NEW_INTEREST, 0))
                for interest in subject.matches
                if interest in self._new_interests
            )
        elif subject.place.id not in self._unsettled:
            visit.prize += KEPT_ON_ANOTHER_DAY
        if visit.slot or visit.required or not gaps:
            return [visit]
        return [replace(visit, usual=time) for time in gaps]

    def _replacements(self, change: Swap, stop: Stop, offered: list[Visit]) -> list[Visit]:
        tally = self._setting.tally(("swap", change.day, change.stop), (SWAPPED, NEVER))
        self._swaps.append((change, stop, tally))
        time = to_minutes(stop.start)
        return [
            replace(visit, tallies=(*visit.tallies, tally), usual=usual, prize=visit.prize - loss)
            for visit in offered
            if visit.slot != REST_SLOT
            and MEAL_OF_SLOT.get(visit.slot) == stop.meal
            and self._can_replace(visit, change, stop)
            for usual, loss in ((time, 0), (None, OUT_OF_ITS_GAP))
        ]

    def _can_replace(self, visit: Visit, change: Swap, stop: Stop) -> bool:
        brief, subject = self._brief, self._setting.subjects[visit.place]
        if isinstance(subject, OwnMeal):
            plain = not (change.name or change.categories or change.nicer)
            return plain and change.cheaper and subject.amount < stop.cost.amount
        assert isinstance(subject, Candidate)
        place, city = subject.place, brief.frames[visit.day].city
        if change.name:
            found = brief.find(change.name)
            return found is not None and found[0] is subject
        amount = self._setting.purses[city].entry(place, stop.meal)
        old = brief.candidates[city].get(stop.place_id or "")
        fame = old.place.fame if old else 0
        nicer = place.fame > fame or (
            amount > stop.cost.amount and place.fame >= fame - FAME_LEEWAY
        )
        return (
            place.id not in self._earlier
            and (not change.categories or not set(change.categories).isdisjoint(place.categories))
            and (not change.cheaper or amount < stop.cost.amount)
            and (not change.nicer or nicer)
        )

    def _move(self, change: Move, stop: Stop) -> None:
        days = self._setting.problem.days
        target = (change.to_day or change.day) - 1
        time = to_minutes(change.to_time) if change.to_time else None
        options = [v for v in days[target].visits if self._stands_for(v, stop)]
        if time is not None:
            options = [
                replace(v, earliest=round_up(time), latest=round_up(time))
                for v in options
                if v.earliest <= round_up(time) <= v.latest
            ]
        if not options:
            facts = {"name": stop.name, "day": target + 1, "kind": stop.kind}
            raise CannotBeDone(
                note("cannot.move_to_time", time=change.to_time, **facts)
                if change.to_time
                else note("cannot.move_to_day", **facts),
                note("instead.other_time_within", hours=stop.hours.value),
            )
        for day in days:
            day.visits = [visit for visit in day.visits if visit.place != options[0].place]
        days[target].visits += [replace(v, required=True, usual=None, tallies=()) for v in options]


def _no_replacement(swap: Swap, stop: Stop) -> Note:
    name, kinds = stop.name, swap.categories
    qualities = [each for each in ("cheaper", "nicer") if getattr(swap, each)]
    if swap.name:
        return note("cannot.swap_for_place", name=name, other=swap.name)
    if qualities and kinds:
        return note("cannot.swap_for_better_kind", name=name, qualities=qualities, kinds=kinds)
    if qualities:
        return note("cannot.swap_for_better", name=name, qualities=qualities)
    if kinds:
        return note("cannot.swap_for_kind", name=name, kinds=kinds)
    return note("cannot.swap", name=name)


def _times(visits: Sequence[Visit]) -> list[int]:
    return [visit.usual for visit in visits if visit.usual is not None]


def _widest(visits: Sequence[Visit]) -> list[Visit]:
    """Those whose window lies within no other's."""
    return [
        visit
        for visit in visits
        if not any(
            other.slot == visit.slot
            and other.earliest <= visit.earliest
            and visit.latest <= other.latest
            and other.latest - other.earliest > visit.latest - visit.earliest
            for other in visits
        )
    ]

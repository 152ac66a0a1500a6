"""Applies wishes to a plan, whether they were typed, came from a button or from another agent."""

from collections.abc import Iterator, Sequence

from tripwright.contracts import wishes as w
from tripwright.contracts.edit import (
    Edit,
    EditWish,
    Fewer,
    LessTravel,
    Move,
    Resume,
    StopBound,
    Swap,
    SwapDays,
    Undo,
    Withdraw,
)
from tripwright.contracts.jobs import Profile
from tripwright.contracts.note import Note
from tripwright.contracts.request import TripRequest
from tripwright.domain.tolerances import ICON_FAME
from tripwright.errors import CannotBeDone
from tripwright.reading.amending import amended, days_after
from tripwright.reading.changes import Remarks
from tripwright.reading.validating import check_category, check_day, check_wishes
from tripwright.render.notes import note
from tripwright.text.names import place_key
from tripwright_profiler.stops import PlanStops

OfAPlace = w.MustSee | w.Avoid | w.NotOn | w.Booked | w.FromOutside | w.VisitLength | w.VisitTime
Aiming = Fewer | LessTravel | SwapDays
Once = Swap | Move | Aiming | Resume
"""The wishes that an Edit carries."""
_WANTING = (w.MustSee, w.Booked, w.FromOutside, w.VisitLength, w.VisitTime)


def _check_stop(wish: StopBound, stops: PlanStops) -> None:
    check_day(wish.day, len(stops.plan.days))
    count = len(stops.plan.days[wish.day - 1].stops)
    if not 0 <= wish.stop < count:
        reason = note("refusal.no_such_stop", day=wish.day, stop=wish.stop, stops=count)
        raise CannotBeDone(reason, note("remedy.stop_of_the_day"))


def _check_moment(resume: Resume, stops: PlanStops) -> None:
    check_day(resume.day, len(stops.plan.days))
    count = len(stops.plan.days[resume.day - 1].stops)
    if (resume.done or 0) > count:
        reason = note("refusal.too_many_done", day=resume.day, done=resume.done, stops=count)
        raise CannotBeDone(reason, note("remedy.count_done"))


def _check(wish: EditWish, stops: PlanStops, days: int) -> None:
    if not isinstance(wish, StopBound):
        check_wishes([wish], days)
        check_day(getattr(wish, "other", None), days)
        if isinstance(wish, Resume):
            _check_moment(wish, stops)
        return
    _check_stop(wish, stops)
    check_day(getattr(wish, "to_day", None), days)
    for category in wish.categories if isinstance(wish, Swap) else ():
        check_category(category)


class _Places:
    """Finds what a request holds about a place, by whichever of its names."""

    def __init__(self, stops: PlanStops, remarks: Remarks, *, rerouted: bool) -> None:
        self.stops, self.rerouted = stops, rerouted
        self.notes, self.unused = remarks.assumptions, remarks.not_understood
        places = [wish for wish in stops.plan.request.wishes if isinstance(wish, OfAPlace)]
        self.held = [(wish, self._key(wish.name)) for wish in places if wish.name]

    def _key(self, name: str) -> str:
        return place_key(self.stops.proper_name(name) or name)

    def _about(self, name: str, *kinds: type[OfAPlace]) -> list[OfAPlace]:
        key = self._key(name)
        return [wish for wish, other in self.held if other == key and isinstance(wish, kinds)]

    def _withdrawn(self, name: str, *kinds: type[OfAPlace]) -> list[Withdraw]:
        return [Withdraw(wish=wish) for wish in self._about(name, *kinds)]

    def _wanted(self, wish: w.MustSee) -> Iterator[w.Wish | Withdraw]:
        held = self._about(wish.name, w.MustSee, w.Booked)
        yield from self._withdrawn(wish.name, w.FromOutside) if not wish.day else ()
        name = held[0].name if held else self.stops.proper_name(wish.name)
        if name is None and wish.name.islower():
            self.unused.append(Note.quoting(wish.name))
        elif wish.day or not held:
            yield from self._withdrawn(wish.name, w.Avoid)
            yield wish.model_copy(update={"name": name or wish.name})

    def _refused(self, wish: w.Avoid) -> Iterator[w.Wish | Withdraw]:
        withdrawn = self._withdrawn(wish.name, *_WANTING, w.Avoid)
        name = self.stops.proper_name(wish.name)
        if name or withdrawn:
            yield from withdrawn
            yield wish.model_copy(update={"name": name or wish.name})
        else:
            self.unused.append(note("unused.not_in_plan", name=wish.name))

    def _shut(self, wish: w.NotOn) -> Iterator[w.Wish | Withdraw]:
        """It is still wanted, on any other day."""
        name = self.stops.proper_name(wish.name)
        if name is None:
            self.unused.append(note("unused.not_in_plan", name=wish.name))
            return
        there = any(each.day == wish.day for each in self.stops.named(name))
        for old in self._about(name, w.MustSee, w.VisitTime, w.Booked):
            day = getattr(old, "day", None)
            if isinstance(old, w.Booked) and (day == wish.day or (there and not day)):
                self.notes.append(note("change.booking_lost", name=name, time=old.time))
            elif day != wish.day:
                continue
            yield from (Withdraw(wish=old), w.MustSee(name=name, quote=old.quote))
        yield wish.model_copy(update={"name": name})

    def _open_after_all(self, name: str, day: int | None) -> list[Withdraw]:
        shut = self._about(name, w.NotOn)
        return [Withdraw(wish=each) for each in shut if getattr(each, "day", None) == day]

    def _around_stop(self, wish: Swap | Move) -> Iterator[w.Wish | Withdraw]:
        stop = self.stops.plan.days[wish.day - 1].stops[wish.stop]
        name = stop.name
        if isinstance(wish, Swap):
            yield from self._withdrawn(name, *_WANTING)
            yield from self._withdrawn(wish.name, w.Avoid) if wish.name else ()
            return
        timed = self._about(name, w.VisitTime)
        yield from (Withdraw(wish=e) for e in timed if wish.to_time or getattr(e, "day", None))
        yield from self._open_after_all(name, wish.to_day or wish.day)
        if wish.to_day:
            dated = (each for each in self._about(name, w.MustSee) if getattr(each, "day", None))
            for each in dated:
                yield each.model_copy(update={"day": wish.to_day, "quote": wish.quote})
            barred = self.stops.plan.request.of_kind(w.Exclusion)
            if any(e.day == wish.to_day and e.category in stop.categories for e in barred):
                # Only a place that is asked for by name overrules that day's exclusion.
                yield w.MustSee(name=name, day=wish.to_day, quote=wish.quote)
        if wish.to_time and stop.place_id and not (stop.meal or self._about(name, w.Booked)):
            # Or the next edit would be free to move it again.
            day = wish.to_day or wish.day
            yield w.VisitTime(name=name, when=wish.to_time, day=day, quote=wish.quote)
        elif timed and not self._about(name, w.MustSee, w.FromOutside):
            yield w.MustSee(name=name, quote=timed[0].quote)  # It is still wanted.

    def _about_a_visit(self, wish: w.AboutAVisit, name: str) -> Iterator[w.Wish | Withdraw]:
        """It replaces one of its kind, whatever that called the place."""
        yield from self._withdrawn(name, w.Avoid, type(wish))
        if isinstance(wish, w.FromOutside):
            yield from self._withdrawn(name, w.MustSee, w.Booked, w.VisitLength)
        yield wish.model_copy(update={"name": self.stops.proper_name(name) or name})

    def lasting(self, wish: w.Wish | Withdraw | Swap | Move) -> Iterator[w.Wish | Withdraw]:
        """What the wish does to the request."""
        if isinstance(wish, w.MustSee | w.Booked | w.VisitTime) and wish.name:
            yield from self._open_after_all(wish.name, wish.day)
        match wish:
            case Swap() | Move():
                yield from self._around_stop(wish)
            case w.MustSee() | w.Avoid() if self.rerouted and not self._about(
                wish.name, w.MustSee, w.Avoid
            ):
                yield wish  # It may be in a city whose guide is not at hand yet.
            case w.MustSee():
                yield from self._wanted(wish)
            case w.Avoid():
                yield from self._refused(wish)
            case w.NotOn():
                yield from self._shut(wish)
            case w.FromOutside(name=name) | w.VisitLength(name=name) | w.VisitTime(name=str(name)):
                yield from self._about_a_visit(wish, name)
            case Withdraw(wish=w.MustSee(name=name)):
                yield from self._withdrawn(name, *_WANTING)
            case Withdraw(wish=old) if isinstance(old, OfAPlace) and old.name:
                yield from self._withdrawn(old.name, type(old))
            case w.Booked():
                yield from self._withdrawn(wish.name, w.Avoid, w.Booked, w.FromOutside, w.VisitTime)
                yield wish
            case w.SkipMeal():
                for each in self.stops.all:
                    if (each.day, each.stop.meal) == (wish.day, wish.meal):
                        yield from self._withdrawn(each.stop.name, *_WANTING)
                yield wish
            case _:
                yield wish

    def named_properly(self, change: Swap | Move) -> Swap | Move:
        place = isinstance(change, Swap) and change.name and self.stops.in_guide(change.name)
        return change.model_copy(update={"name": place.name}) if place else change


def _ceiling(wish: Fewer, stops: PlanStops) -> list[w.Count]:
    """Half of those still to come may stay, or the next edit would bring the others back."""
    kind = [each.stop for each in stops.of_kind(wish.category)]
    icons = {s.name for s in kind if (place := stops.in_guide(s.name)) and place.fame >= ICON_FAME}
    fixed = sum(stop.past or stop.pinned or stop.booked or stop.name in icons for stop in kind)
    most = max(fixed, len(kind) - sum(not stop.past for stop in kind) // 2)
    if wish.day or most >= len(kind):
        return []
    return [w.Count(category=wish.category, count=most, bound="at_most", quote=wish.quote)]


def _traded(wish: SwapDays, request: TripRequest) -> list[w.Wish]:
    """A place that was asked for on one of the days goes with it."""
    other = {wish.day: wish.other, wish.other: wish.day}
    dated = (old for old in request.wishes if isinstance(old, w.MustSee | w.VisitTime))
    return [old.model_copy(update={"day": other[old.day]}) for old in dated if old.day in other]


def _lapsed(request: TripRequest, wishes: Sequence[EditWish]) -> list[Withdraw]:
    """A closure or a rainy day belongs to its date."""
    dates = [wish.start_date for wish in wishes if isinstance(wish, w.StartDate)]
    moved = dates and dates[-1] != request.start_date
    dated = (old for old in request.wishes if isinstance(old, w.NotOn | w.Indoors) and old.day)
    return [Withdraw(wish=old) for old in dated if moved]


def apply_wishes(stops: PlanStops, wishes: Sequence[EditWish], remarks: Remarks) -> Profile:
    """What lasts goes into the request, and the rest into the Edit.

    A trip that gives up one of its cities is planned afresh, and has no Edit.
    Raises CannotBeDone for a wish that cannot be meant, and Doubt for one that needs a question.
    """
    request = stops.plan.request
    changes = [wish for wish in wishes if not isinstance(wish, Undo)]
    if len(changes) < len(wishes):
        if changes:
            raise CannotBeDone(note("refusal.undo_with_more"), note("remedy.undo_alone"))
        return Profile(request=request, edit=Edit(undo=True))
    days = days_after(request, wishes)
    for wish in wishes:
        _check(wish, stops, days)
    rerouted = any(isinstance(wish, w.InCity) for wish in wishes)
    places = _Places(stops, remarks, rerouted=rerouted)
    lasting: list[w.Wish | Withdraw] = [*_lapsed(request, wishes)]
    for wish in changes:
        if isinstance(wish, Fewer):
            lasting += _ceiling(wish, stops)
        elif isinstance(wish, SwapDays):
            lasting += _traded(wish, request)
        elif not isinstance(wish, LessTravel | Resume):
            lasting += places.lasting(wish)
    changed = amended(request, lasting, remarks)
    if changed.destinations[: len(request.destinations)] != request.destinations:
        return Profile(request=changed)
    once = [places.named_properly(wish) for wish in changes if isinstance(wish, Swap | Move)]
    aims = [wish for wish in changes if isinstance(wish, Aiming | Resume)]
    return Profile(request=changed, edit=edit_of([*once, *aims]))


def edit_of(wishes: Sequence[Once]) -> Edit:
    """Of two moments the later one said holds."""
    moments = [wish for wish in wishes if isinstance(wish, Resume)]
    aims = {wish.meaning: wish for wish in wishes if isinstance(wish, Aiming)}
    changes = [wish for wish in wishes if isinstance(wish, Swap | Move)]
    return Edit(changes=changes, aims=[*aims.values()], resume=moments[-1] if moments else None)


def wishes_in(edit: Edit | None) -> list[Once]:
    return [*edit.changes, *edit.aims, *filter(None, [edit.resume])] if edit else []


def substance(request: TripRequest) -> tuple[object, ...]:
    """The same for two requests that ask for the same trip, in whatever words."""
    settled = w.InCity | w.StartDate | w.TripLength | w.Party
    wishes = {wish.meaning for wish in request.wishes if not isinstance(wish, settled)}
    trip = request.destinations, request.city_of_day, request.start_date
    return *trip, request.people, request.children, wishes - {w.AtPace(pace="normal").meaning}

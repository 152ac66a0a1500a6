"""The result of each wish: its faults if it has any, and otherwise what the plan does for it."""

from collections.abc import Sequence
from typing import assert_never

from tripwright.contracts import wishes as w
from tripwright.contracts.audit import Finding, WishResult
from tripwright.render.notes import note
from tripwright.render.phrases import party
from tripwright.render.wishes import wish_text
from tripwright_critic.outcomes import hours, money, needs, places, tastes
from tripwright_critic.outcomes.outcome import Outcome, met, partly, unmet
from tripwright_critic.rules.wishes import is_kept, judged_on
from tripwright_critic.trip import Trip

# What someone else's itinerary may fall short in without being rejected.
_LESSER_TOPICS = ("tiring", "legs", "meals")
_OVER_BUDGET = [f"stated_costs.{each}over_budget" for each in ("", "total_", "prices_")]


def wish_results(trip: Trip, findings: Sequence[Finding]) -> list[WishResult]:
    """`findings` are those that reject the plan."""
    results = []
    for wish in trip.plan.request.wishes:
        judged = judged_on(trip, wish)
        status, why = _against(judged, wish, findings) or _with_the_past(judged, wish)
        results.append(WishResult(quote=wish.quote, text=wish_text(wish), status=status, why=why))
    return results


def _against(trip: Trip, wish: w.Wish, findings: Sequence[Finding]) -> Outcome | None:
    own = [each for each in is_kept(trip, wish) if not each.judgement]
    if isinstance(wish, w.Budget):
        own += (each for each in findings if each.message.code in _OVER_BUDGET)
    if faults := [each.message for each in own if each in findings]:
        several = note("missed.several", first=faults[0], count=len(faults) - 1)
        return Outcome("unmet", several if faults[1:] else faults[0])
    lesser = (each.message for each in own if each.message.topic in _LESSER_TOPICS)
    return next((Outcome("partly", message) for message in lesser), None)


def _with_the_past(trip: Trip, wish: w.Wish) -> Outcome:
    """Where what is behind the party goes against the wish, it is met only from here on."""
    whole = trip.with_past
    if trip is whole:
        return _outcome(trip, wish)
    faults = {each.rule for each in is_kept(whole, wish) if not each.judgement}
    if not (faults & {"costs"} if isinstance(wish, w.Party) else faults):
        return _outcome(whole, wish)
    if not trip.days_under(wish):
        return partly("day_is_over")
    status, why = _outcome(trip, wish)
    if isinstance(wish, w.Busy | w.MealAt) and status == "met":
        return partly("not_in_the_past")
    return Outcome(status, note("met.from_here_on", why=why) if status == "met" else why)


def _outcome(trip: Trip, wish: w.Wish) -> Outcome:
    days = trip.days_under(wish)
    if not days:
        number = getattr(wish, "day", None) or 0
        return unmet("no_such_day", day=number) if number > len(trip.days) else unmet("overruled")
    match wish:
        case w.InCity():
            return hours.city(days, wish)
        case w.StartDate():
            return met("dates", date=days[0].shown.date)
        case w.TripLength():
            return met("length", date=days[-1].shown.date)
        case w.Party():
            return met("party", party=party(wish))
        case w.Budget():
            return money.budget(trip, wish)
        case w.SpendingLevel():
            return money.spending(trip, wish)
        case w.MealCap():
            return money.meal_cap(trip, wish)
        case w.SpecialMeal():
            return tastes.special_meal(trip, wish)
        case w.Interest():
            return tastes.interest(trip, wish)
        case w.Theme():
            return tastes.theme(trip, wish)
        case w.Count():
            return tastes.count(trip, wish)
        case w.LessFamous():
            return tastes.less_famous(trip, wish)
        case w.Near():
            return tastes.near(days, wish)
        case w.Exclusion():
            return places.exclusion(days, wish)
        case w.Avoid():
            return places.avoid(trip, wish)
        case w.NotOn():
            return places.not_on(trip, wish)
        case w.Indoors():
            return places.indoors(days, wish)
        case w.MustSee():
            return places.must_see(trip, wish)
        case w.Booked():
            return places.booking(trip, wish)
        case w.FromOutside():
            return places.from_outside(trip, wish)
        case w.VisitLength():
            return places.visit_length(trip, wish)
        case w.VisitTime():
            return places.visit_time(trip, wish)
        case w.StayingAt() | w.StartPlace() | w.EndPlace():
            return hours.base(days, wish)
        case w.StartTime():
            return hours.overruled(trip, wish) or hours.start_time(days)
        case w.EndTime():
            return hours.overruled(trip, wish) or hours.end_time(days)
        case w.Busy():
            return hours.busy(days, wish)
        case w.SkipMeal():
            return hours.skip_meal(days, wish)
        case w.MealAt():
            return hours.meal_time(days, wish)
        case w.OnDiet():
            return needs.diet(trip, wish)
        case w.Wheelchair():
            return needs.wheelchair(trip)
        case w.AtPace():
            return needs.pace(trip, wish)
        case w.LimitedWalking() | w.LongestWalk() | w.DailyWalk() | w.WalkingRange():
            return needs.walking(trip, wish)
        case w.Rests():
            return needs.rests(trip)
        case w.Transport():
            return needs.transport(trip)
    assert_never(wish)

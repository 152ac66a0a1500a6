"""One attraction to recommend, with why, and the best time to go."""

import datetime as dt
from collections.abc import Iterator

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.jobs import FindJob, RecommendJob
from tripwright.contracts.note import Note
from tripwright.contracts.places import Place
from tripwright.contracts.recommendation import Recommendation
from tripwright.contracts.request import TripRequest
from tripwright.domain.categories import label
from tripwright.domain.clock import MINUTES_A_DAY, NOON
from tripwright.domain.hours import daylight, open_windows
from tripwright.domain.pace import pace_of, visit_minutes
from tripwright.errors import CannotBeDone
from tripwright.guide.ranking.shortlist import sights_for
from tripwright.guide.store.city_guide import Guide
from tripwright.render.notes import note
from tripwright.render.text import escape_markdown
from tripwright.serving.agent import Call, Reply
from tripwright.wiring import Resources
from tripwright_activity_finder.sights import require_sights

_CROWDED_FAME = 80


async def recommend(resources: Resources, call: Call, job: RecommendJob) -> Reply:
    request = job.request
    guide = await resources.guides.obtain(request.destination, call.progress)
    require_sights(guide)
    offered = sights_for(guide, FindJob(request=request), without=job.skip)
    named = set(offered.named.values())
    fresh = [each for each in offered.candidates if each.place.id not in job.skip]
    if not fresh:
        raise CannotBeDone(
            note("guide.no_further_sight", city=guide.city.name), note("guide.ask_again")
        )
    pick = min(fresh, key=lambda each: (each.place.id not in named, *_misses(each, request)))
    place = pick.place
    recommendation = Recommendation(
        city=guide.city.name,
        name=place.name,
        description=place.summary
        or note("recommend.one_of", category=place.categories[0], city=guide.city.name).text,
        category=place.categories[0],
        minutes=visit_minutes(place, pace_of(request)),
        why=" ".join(reason.text for reason in _reasons(pick, request, guide)),
        best_time=_best_time(place, request, guide),
        place=place,
    )
    return Reply(recommendation, lambda: _markdown(recommendation))


def _misses(pick: Candidate, request: TripRequest) -> tuple[bool, ...]:
    """With one place to offer, meeting each wish counts for more than fame."""
    place = pick.place
    return (
        not pick.matches,
        bool(request.children) and "family" not in place.categories,
        request.spending == "low" and place.price.amount > 0,
    )


def _reasons(pick: Candidate, request: TripRequest, guide: Guide) -> Iterator[Note]:
    place, city = pick.place, guide.city.name
    rank = 1 + sum(other.fame > place.fame for other in guide.sights)
    if rank == 1:
        yield note("recommend.best_known", city=city)
    else:
        yield note("recommend.rank", rank=rank, sights=len(guide.sights), city=city)
    if pick.matches:
        yield note("recommend.interests", interests=pick.matches)
    if request.children and "family" in place.categories:
        yield note("recommend.children")
    if request.wheelchair and place.wheelchair == "yes":
        yield note("recommend.wheelchair")
    if not place.price.amount and place.price.basis == "sourced":
        yield note("recommend.free")


def _best_time(place: Place, request: TripRequest, guide: Guide) -> str:
    from tripwright.text.clocks import PARTS_OF_DAY  # Slow to load, and a plan does without.

    wished = PARTS_OF_DAY[place.best_time or "morning"].usual
    for date in request.dates:
        if (start := _arrival(place, guide, date, wished)) is not None:
            parts = [note("recommend.arrive", start=start, date=date)]
            if start < NOON and place.fame >= _CROWDED_FAME:
                parts.append(note("recommend.before_crowds"))
            if place.hours.basis == "estimated":
                parts.append(note("recommend.hours_estimated"))
            return "".join(part.text for part in parts)
    return note("recommend.closed", hours=place.hours.value).text


def _arrival(place: Place, guide: Guide, date: dt.date, wished: int) -> int | None:
    """The time nearest the wished one at which a whole visit fits."""
    dawn, dusk = daylight(guide.city, date) if place.daylight else (0, MINUTES_A_DAY)
    starts = []
    for opens, closes in open_windows(place.hours.value, guide.city, date):
        first = max(opens, -(-dawn // 15) * 15)
        last = min(closes - max(place.minutes, place.hours.last_entry), dusk - place.minutes)
        if first <= last:
            starts.append(max(first, min(wished, last // 15 * 15)))
    return min(starts, key=lambda start: abs(start - wished), default=None)


def _markdown(pick: Recommendation) -> str:
    return (
        f"## {escape_markdown(f'{pick.name}, {pick.city}')}\n\n"
        f"{escape_markdown(pick.description)}\n\n"
        f"- **Kind:** {escape_markdown(label(pick.category))}\n"
        f"- **Stay:** about {pick.minutes} minutes\n"
        f"- **Why:** {escape_markdown(pick.why)}\n"
        f"- **Best time:** {escape_markdown(pick.best_time)}"
    )

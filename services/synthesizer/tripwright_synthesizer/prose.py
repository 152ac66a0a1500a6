"""The plan's words."""

from collections.abc import Iterable, Sequence

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.note import Note
from tripwright.contracts.places import Meal
from tripwright.domain.day_limits import DEPARTURE_MARGIN
from tripwright.domain.hours import holiday_name
from tripwright.render.notes import note
from tripwright.render.text import listed
from tripwright_synthesizer.frames import DayFrame
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.objective import doubtful_diets


def own_meal(meal: Meal, *, from_a_shop: bool) -> tuple[str, str]:
    """Its name, and why it is there."""
    if from_a_shop:
        return note("own_meal.from_a_shop", meal=meal).text, note("why.from_a_shop").text
    return note("own_meal.own_choice", meal=meal).text, note("why.own_choice").text


def why(candidate: Candidate, inputs: Inputs, frame: DayFrame) -> str:
    place = candidate.place
    today = [each for each in frame.wished.day_interests if each in place.categories]
    if place.id in inputs.outside:
        return note("why.outside").text
    if place.id in inputs.asked:
        reason = note("why.booked") if place.id in inputs.booked else note("why.asked")
    elif interests := list(dict.fromkeys(candidate.matches + today)):
        reason = note("why.interest", interests=interests)
    elif place.summary.strip():
        return place.summary.strip()
    elif place.categories:
        reason = note("why.on_route_for", kind=place.categories[0])
    else:
        reason = note("why.on_route")
    return f"{place.summary} {reason}".strip()


def cautions(candidate: Candidate, inputs: Inputs) -> list[Note]:
    place = candidate.place
    notes = [note("caution.diet_unconfirmed", diet=diet) for diet in doubtful_diets(place, inputs)]
    if inputs.constraints.wheelchair and place.wheelchair == "limited":
        notes.append(note("caution.access_limited"))
    elif inputs.constraints.wheelchair and place.wheelchair is None:
        notes.append(note("caution.access_unconfirmed"))
    if place.strenuous and inputs.pace.avoids_strenuous:
        notes.append(note("caution.strenuous"))
    if place.by_appointment:
        notes.append(note("caution.by_appointment"))
    if place.unverified:
        notes.append(note("caution.unverified", publisher=place.publisher))
    return notes


def _highlights(sights: Sequence[Candidate], count: int) -> list[str]:
    """The best few, in the order of their visits."""
    best = sorted(sights, key=lambda sight: -sight.score)[:count]
    return [sight.place.name for sight in sights if any(sight is each for each in best)]


def title(sights: Sequence[Candidate], city: str, *, travelling: bool) -> str:
    if not sights:
        journey, free_day = note("title.journey", city=city), note("title.free_day", city=city)
        return (journey if travelling else free_day).text
    names = _highlights(sights, 2)
    if len(names) > 1 and any(" and " in name for name in names):
        return note("title.from_to", first=names[0], last=names[1]).text
    return listed(names)


def day_notes(frame: DayFrame, inputs: Inputs) -> list[Note]:
    notes = []
    if holiday := holiday_name(frame.city.country, frame.date):
        notes.append(note("day.holiday", name=holiday))
    hours = range(frame.start // 60, frame.end // 60 + 1)
    if wet := [hour for hour in inputs.wet_hours(frame) if hour in hours]:
        notes.append(note("day.rain", start=min(wet) * 60, end=max(wet) * 60 + 60))
    if departure := frame.wished.departure:
        margin = DEPARTURE_MARGIN[departure]
        notes.append(note("day.back_by", time=frame.due_back, margin=margin, departure=departure))
    return notes


def introduction(sights: Sequence[Candidate], inputs: Inputs) -> str:
    days, people = inputs.request.days, inputs.request.people
    if not (names := _highlights(sights, min(2 + days, 5))):
        return ""
    length = note("trip_length.days", days=days) if days > 1 else note("trip_length.a_day")
    facts = {"length": length, "cities": [city.name for city in inputs.cities], "names": names}
    if people > 1:
        return note("introduction.for_a_party", people=people, **facts).text
    return note("introduction.for_one", **facts).text


def assumptions(chosen: Sequence[Candidate], inputs: Inputs) -> list[Note]:
    request, job, met = inputs.request, inputs.job, _met_by(chosen)
    # The activity finder says that nothing meets a topic, unaware of what the other has found.
    untrue = {note("interest.not_in_guide", interest=interest) for interest in met}
    given = (*request.assumptions, *job.sights.notes, *job.eateries.notes)
    notes = [each for each in given if each not in untrue]
    offered = _met_by(inputs.candidates.values())
    if unmet := [each for each in inputs.constraints.interests if each in offered - met]:
        notes.append(note("interest.does_not_fit", interests=unmet))
    if name := inputs.past.unknown_place:
        notes.append(note("draft.unknown_position", name=name))
    if any(frame.journey for frame in inputs.frames):
        notes.append(note("draft.journeys_estimated"))
    if not all(inputs.day_ends(frame)[0] for frame in inputs.frames):
        notes.append(note("draft.no_starting_point"))
    if any(own.nap and not inputs.base(f) for f in inputs.frames for own in f.engagements):
        notes.append(note("draft.nap_on_the_way"))
    return list(dict.fromkeys(notes))


def not_understood(inputs: Inputs) -> list[Note]:
    unread = [each for each in inputs.request.not_understood if each.code != "unused.not_found"]
    return unread + [note("unused.not_found", name=name) for name in inputs.not_found()]


def _met_by(candidates: Iterable[Candidate]) -> set[str]:
    return {interest for candidate in candidates for interest in candidate.matches}

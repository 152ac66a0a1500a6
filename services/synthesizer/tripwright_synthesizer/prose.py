"""The plan's words."""

from collections.abc import Sequence

from tripwright.contracts.candidates import Candidate
from tripwright.contracts.note import Note
from tripwright.contracts.places import Meal
from tripwright.contracts.plan import Day
from tripwright.domain.categories import label
from tripwright.render.notes import note
from tripwright.render.text import listed
from tripwright_synthesizer.brief import Brief
from tripwright_synthesizer.worth import doubtful_diets


def own_meal_name(meal: Meal, *, from_a_shop: bool) -> str:
    return f"{meal.capitalize()} {'from a shop' if from_a_shop else 'of your own choice'}"


def own_meal_why(*, from_a_shop: bool) -> str:
    if from_a_shop:
        return "Something simple from a shop or stall nearby keeps the trip within the budget."
    return "Nothing in the guide suits here at this hour and price, so pick a place that you like."


def why(candidate: Candidate, brief: Brief) -> str:
    reason = ""
    if owed := brief.owed.get(candidate.place.id):
        reason = "You have a booking." if owed.booking else "You asked for it."
    elif candidate.matches:
        reason = f"For your interest in {listed(map(label, candidate.matches))}."
    return f"{candidate.place.summary} {reason}".strip() or _kind_of_place(candidate)


def _kind_of_place(candidate: Candidate) -> str:
    kinds = candidate.place.categories
    return f"On the day's route, for {label(kinds[0])}." if kinds else "On the day's route."


def cautions(candidate: Candidate, brief: Brief) -> list[Note]:
    place = candidate.place
    notes = [note("caution.diet_unconfirmed", diet=diet) for diet in doubtful_diets(place, brief)]
    if brief.request.wheelchair and place.wheelchair == "limited":
        notes.append(note("caution.access_limited"))
    elif brief.request.wheelchair and place.wheelchair is None:
        notes.append(note("caution.access_unconfirmed"))
    if place.strenuous and brief.pace.avoids_strenuous:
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
        return f"The journey to {city}" if travelling else f"A free day in {city}"
    names = _highlights(sights, 2)
    return " to ".join(names) if any(" and " in name for name in names) else listed(names)


def introduction(days: Sequence[Day], sights: Sequence[Candidate], brief: Brief) -> str:
    request = brief.request
    length = "A day" if len(days) == 1 else f"{len(days)} days"
    party = f" for {request.people}" if request.people > 1 else ""
    cities = listed(city.name for city in brief.cities)
    names = _highlights(sights, min(2 + len(days), 5))
    return f"{length} in {cities}{party}, built around {listed(names)}." if names else ""


def assumptions(chosen: Sequence[Candidate], brief: Brief) -> list[Note]:
    request, job = brief.request, brief.job
    met = {match for candidate in chosen for match in candidate.matches}
    # The activity finder says that nothing meets a topic, unaware of what the other has found.
    untrue = {note("interest.not_in_guide", interest=interest) for interest in met}
    given = (*request.assumptions, *job.sights.notes, *job.eateries.notes)
    notes = [each for each in given if each not in untrue]
    offered = {m for city in brief.candidates for each in city.values() for m in each.matches}
    wishes = [*request.interests, *request.other_interests]
    if unmet := [wish for wish in wishes if wish in offered and wish not in met]:
        notes.append(note("interest.does_not_fit", interests=unmet))
    if request.onward:
        notes.append(note("draft.journeys_estimated"))
    if not all(brief.landmark(frame.start_at, frame.city) for frame in brief.frames):
        notes.append(note("draft.no_starting_point"))
    return list(dict.fromkeys(notes))

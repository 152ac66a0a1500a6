"""Which jobs are mended, and which take the planner."""

from tripwright.contracts import wishes as w
from tripwright.contracts.edit import Edit
from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.request import TripRequest

# Any other new wish is about taste or pace, and takes the planner.
_MENDED = (
    *(w.StartDate, w.Party, w.Budget, w.MealCap, w.OnDiet, w.Exclusion, w.Avoid, w.NotOn),
    *(w.Indoors, w.MustSee, w.Booked, w.FromOutside, w.VisitLength, w.VisitTime, w.Busy),
    *(w.StayingAt, w.StartPlace, w.EndPlace, w.StartTime, w.EndTime, w.SkipMeal, w.MealAt),
    *(w.Transport, w.LongestWalk, w.DailyWalk),
)


def is_for_mending(job: DraftJob) -> bool:
    previous, edit, request = job.previous, job.edit or Edit(), job.request
    if previous is None or not previous.handed_down(request):
        return False
    if previous.author != "tripwright":
        return True
    under_way = edit.resume or any(day.resumes for day in previous.days)
    return _changes_plainly(previous.request, request) and not (under_way or edit.aims)


def _changes_plainly(old: TripRequest, new: TripRequest) -> bool:
    if (old.destinations, old.city_of_day) != (new.destinations, new.city_of_day):
        return False
    known = {wish.meaning for wish in old.wishes}
    added = (wish for wish in new.wishes if wish.meaning not in known)
    return all(isinstance(wish, _MENDED) and getattr(wish, "name", True) for wish in added)

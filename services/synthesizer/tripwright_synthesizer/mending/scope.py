"""Which jobs are mended, and which take the planner."""

from tripwright.contracts import wishes as w
from tripwright.contracts.edit import Edit
from tripwright.contracts.jobs import DraftJob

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
    old = previous.request
    same_trip = (old.destinations, old.city_of_day) == (request.destinations, request.city_of_day)
    under_way = edit.resume or any(day.resumes for day in previous.days)
    known = {wish.meaning for wish in old.wishes}
    new = (wish for wish in request.wishes if wish.meaning not in known)
    plain = all(isinstance(wish, _MENDED) and getattr(wish, "name", True) for wish in new)
    return same_trip and plain and not (under_way or edit.aims)

"""Whether someone who hurries could keep a day's times."""

from collections.abc import Iterator, Sequence

from tripwright.contracts.audit import Finding
from tripwright.contracts.request import TripRequest
from tripwright.contracts.travel import Mode
from tripwright.domain.clock import hhmm
from tripwright.travel.distance import leg_minutes, street_km
from tripwright_critic.checking.items import Item, Way
from tripwright_critic.checking.timing import BRISK_KMH, least_minutes
from tripwright_critic.trip import REWORK
from tripwright_critic.wording import BY_MODE

# Travel times are estimates, so only a leg that is short by more than this is impossible.
GRACE_MINUTES = 10
_OPEN_TO: dict[str, set[Mode]] = {"walk": set(), "no_taxi": {"transit"}}


def impossible_legs(items: Sequence[Item], day: int, request: TripRequest) -> Iterator[Finding]:
    """A leg that is only tight is yielded as a judgement."""
    before: Item | None = None
    origin: Item | None = None
    free_from = spare = 0
    for item in (each for each in items if each.is_stop or each.point):
        if before and before.firm_end is None and item.way.leaves:
            free_from = max(free_from, item.way.leaves)
        gap = item.latest - free_from
        needed, fault = 0, None
        if origin and origin.point and item.point:
            km = street_km(origin.point, item.point)
            direct = origin is before
            modes = (direct and item.way.modes) or _OPEN_TO.get(
                request.transport, {"transit", "taxi"}
            )
            needed, mode = min((leg_minutes(m, km, BRISK_KMH), m) for m in {"walk", *modes})
            way = f"{origin.name} to {item.name} is {km:.1f} km, "
            way += f"about {needed} minutes {BY_MODE[mode]}"
            fault = _too_far(way, needed, gap + spare, item.way if direct else Way())
        if before and (stated := item.way.minutes or 0) > max(gap, 0) and (not fault or fault[1]):
            given = f"The way to {item.name} is given as {stated} minutes"
            fault = f"{given}, and {_leaves(gap)}.", False
        if before and gap < 0 and (before.firm_end or item.latest <= before.earliest):
            fault = (
                f"{item.name} starts at {hhmm(item.latest)}, before {before.name} is over.",
                False,
            )
        if fault:
            message, tight = fault
            place_id = item.place.id if item.place else None
            yield Finding(
                rule="legs",
                message=message,
                day=day,
                stop=item.name,
                place_id=place_id,
                fix=REWORK,
                judgement=tight,
            )
        begins = min(max(item.earliest, free_from + max(needed - spare, 0)), item.latest)
        # Time before a meal with no address can be spent on the way to the stop after it.
        spare = 0 if item.point else spare + max(begins - free_from, 0)
        before, origin = item, item if item.point else origin
        free_from = item.firm_end or begins + least_minutes(item)


def _leaves(gap: int) -> str:
    return f"the timetable leaves {max(gap, 0)} minutes for it"


def _too_far(way: str, needed: int, gap: int, said: Way) -> tuple[str, bool] | None:
    """The fault, and whether the leg is only tight."""
    grace = max(GRACE_MINUTES, needed // 4)
    if needed - gap > grace:
        return f"{way}, and {_leaves(gap)}.", False
    # People give a train's own minutes, without the walk and the wait.
    grace += GRACE_MINUTES * (said.modes not in ({"walk"}, {"taxi"}))
    if said.minutes is not None and needed - said.minutes > grace:
        return f"{way}, not {said.minutes}.", False
    if needed > gap:
        return f"{way}, so {max(gap, 0)} minutes is tight.", True
    return None

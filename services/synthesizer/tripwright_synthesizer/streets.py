"""Putting real walking times in place of estimates, where a router is configured."""

import math
from collections.abc import Awaitable, Callable

from tripwright.contracts.jobs import DraftJob
from tripwright.contracts.plan import Day, Plan
from tripwright.contracts.travel import Leg
from tripwright.domain.pace import pace_of
from tripwright.travel.distance import DETOUR, leg_minutes
from tripwright.travel.streets import walking_minutes
from tripwright_synthesizer.revision import legs_of

# The speed that OSRM's foot profile assumes.
ROUTER_KMH = 5


async def on_real_streets(
    plan: Plan, job: DraftJob, draft: Callable[[DraftJob], Awaitable[Plan]]
) -> Plan:
    """A walk that proves longer moves the times after it, or becomes a ride."""
    seen = [leg for day in job.previous.days for leg in legs_of(day)] if job.previous else []
    settled = {(a.lat, a.lon, b.lat, b.lon) for a, b, _ in seen}
    walks = [
        (a, b, leg)
        for day in plan.days
        for a, b, leg in legs_of(day)
        if leg.mode == "walk" and leg.km and (a.lat, a.lon, b.lat, b.lon) not in settled
    ]
    kmh = pace_of(plan.request).walk_kmh
    routed: dict[int, Leg] = {}
    answers = await walking_minutes([(a, b) for a, b, _ in walks])
    for (_, _, leg), minutes in zip(walks, answers, strict=True):
        if minutes is not None:
            straight = leg_minutes("walk", leg.km / DETOUR, kmh)
            paced = max(math.ceil(minutes * ROUTER_KMH / kmh), straight)
            routed[id(leg)] = leg.model_copy(update={"minutes": paced, "basis": "streets"})
    if not routed:
        return plan

    def retimed(day: Day) -> Day:
        stops = [s.model_copy(update={"leg": routed.get(id(s.leg), s.leg)}) for s in day.stops]
        way_back = routed.get(id(day.return_leg), day.return_leg)
        return day.model_copy(update={"stops": stops, "return_leg": way_back})

    measured = plan.model_copy(update={"days": [retimed(day) for day in plan.days]})
    findings = [each for each in job.findings if not each.fix or each.fix.action != "rework"]
    return await draft(
        job.model_copy(update={"previous": measured, "edit": None, "findings": findings})
    )

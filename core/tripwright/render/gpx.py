"""A plan as a GPX file: a waypoint for each place, and a route for each day."""

from collections.abc import Iterator

from gpxpy.gpx import GPX, GPXRoute, GPXRoutePoint, GPXWaypoint

from tripwright.contracts.places import Landmark
from tripwright.contracts.plan import Plan
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry
from tripwright.render.phrases import long_date
from tripwright.render.plan_view import PlanView
from tripwright.render.text import joined, plain


def plan_gpx(plan: Plan) -> str:
    view, gpx = PlanView(plan), GPX()
    gpx.creator = "Tripwright"
    gpx.name = plain(view.title)
    about = [str(view.verdict.warning or ""), *view.verdict.lead, view.credit_line]
    gpx.description = joined(*map(plain, about), by="\n") or None
    for day in view.days:
        gpx.waypoints += _stops(day)
        name = f"Day {day.number}, {long_date(day.date)}"
        route = GPXRoute(name, plain(day.title) or None, day.number)
        route.points = [
            GPXRoutePoint(at.lat, at.lon, name=_name(entry))
            for entry in day.entries
            if (at := entry.point) and (entry.position_is_known or entry.stop is None)
        ]
        gpx.routes.append(route)
    bases = {base.name: base for day in view.days for base in (day.start_at, day.end_at) if base}
    gpx.waypoints += map(_waypoint, bases.values())
    return gpx.to_xml(version="1.1") + "\n"


def _stops(day: DayView) -> Iterator[GPXWaypoint]:
    for entry in day.stops:
        if entry.point and entry.position_is_known:
            yield GPXWaypoint(
                entry.point.lat,
                entry.point.lon,
                name=_name(entry),
                comment=f"Day {day.number}, {day.date}, {entry.span}",
                description=plain(" ".join([entry.local_name, *entry.details])),
                type=entry.kind,
            )


def _name(entry: Entry) -> str:
    return plain(entry.title if entry.outside else entry.name)


def _waypoint(base: Landmark) -> GPXWaypoint:
    return GPXWaypoint(base.lat, base.lon, name=plain(base.name), type=base.kind)

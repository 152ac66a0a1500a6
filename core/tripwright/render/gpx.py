"""A plan as a GPX file: a waypoint for each place, and a route for each day."""

from collections.abc import Iterator

from gpxpy.gpx import GPX, GPXRoute, GPXRoutePoint, GPXWaypoint

from tripwright.contracts.places import Landmark
from tripwright.contracts.plan import Plan
from tripwright.render.day_view import DayView
from tripwright.render.phrases import long_date
from tripwright.render.plan_view import PlanView
from tripwright.render.text import plain


def plan_gpx(plan: Plan) -> str:
    view, gpx = PlanView(plan), GPX()
    gpx.creator = "Tripwright"
    gpx.name = plain(view.title)
    gpx.description = plain(f"{view.warning} {view.credit_line}") or None
    for day in view.days:
        stops = list(_stops(day))
        gpx.waypoints += stops
        name = f"Day {day.number}, {long_date(day.date)}"
        route = GPXRoute(name, plain(day.title) or None, day.number)
        start, end = (_waypoint(base) if base else None for base in (day.start_at, day.end_at))
        places = filter(None, [start, *stops, end])
        route.points = [GPXRoutePoint(at.latitude, at.longitude, name=at.name) for at in places]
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
                name=plain(entry.name),
                comment=f"Day {day.number}, {day.date}, {entry.span}",
                description=plain(" ".join([entry.local_name, *entry.details])),
                type=entry.kind,
            )


def _waypoint(base: Landmark) -> GPXWaypoint:
    return GPXWaypoint(base.lat, base.lon, name=plain(base.name), type=base.kind)

"""A plan as HTML: one file for a phone or a printer, or the same plan inside the web page."""

from collections import Counter
from functools import cache
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tripwright.contracts.base import Point
from tripwright.contracts.plan import CheckedPlan, Plan
from tripwright.domain.money import written
from tripwright.render import map_layout
from tripwright.render.phrases import capitalised, long_date
from tripwright.render.plan_view import PlanView
from tripwright.render.route_map import route_map
from tripwright.render.stop_actions import stop_actions
from tripwright.render.text import counted, plain, web_address
from tripwright.render.wishes import summary

_TRAVEL_MODES = {"walk": "walking", "transit": "transit", "taxi": "driving"}


def plan_html(plan: Plan) -> str:
    """It has no script and makes no request."""
    return _render("export.html", plan, on_page=False, checked=None)


def plan_fragment(plan: Plan) -> str:
    """For the page. Each stop has its buttons, unless the plan is someone's checked itinerary."""
    checked = plan if isinstance(plan, CheckedPlan) else None
    return _render("plan.html", plan, on_page=True, checked=checked)


def _render(template: str, plan: Plan, **options: object) -> str:
    view = PlanView(plan)
    visits = Counter(stop.name for day in view.days for stop in day.stops)
    page = _environment().get_template(template)
    return page.render(view=view, visits=visits, asked_for=summary(plan.request), **options)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tripwright.render"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["layout"] = map_layout
    for helper in (capitalised, counted, long_date, web_address, written):
        environment.globals[helper.__name__] = helper
    environment.globals.update(directions=_directions, route_map=route_map, actions=stop_actions)
    return environment


def _without_controls(value: object) -> object:
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _directions(target: Point, origin: Point | None = None, mode: str = "transit") -> str:
    ends = {"destination": target, "origin": origin}
    query = {end: f"{at.lat:.5f},{at.lon:.5f}" for end, at in ends.items() if at}
    query["travelmode"] = _TRAVEL_MODES[mode]
    return f"https://www.google.com/maps/dir/?api=1&{urlencode(query)}"

"""A day's route as an SVG drawing, for the web page and the HTML export. map.css styles it."""

from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from tripwright.render import map_layout as layout
from tripwright.render.day_view import DayView
from tripwright.render.entries import Entry
from tripwright.render.map_layout import HEIGHT, MARKER_RADIUS, WIDTH, Spot
from tripwright.render.text import plain

# Laying out costs the square of the count, and more markers than this could not be read anyway.
MAX_STOPS = 40


def _add(parent: Element, tag: str, style: str, text: str = "", **values: str | float) -> Element:
    written = {
        key: each if isinstance(each, str) else f"{each:.1f}" for key, each in values.items()
    }
    element = SubElement(parent, tag, {"class": style} if style else {}, **written)
    element.text = text
    return element


def _xy(spot: Spot) -> str:
    return f"{spot.real:.1f} {spot.imag:.1f}"


def _draw_paper(svg: Element, step: float) -> None:
    """A grid whose squares are as long as the scale bar."""
    columns = (f"M{12 + step * n:.1f} 0V{HEIGHT}" for n in range(int(WIDTH / step) + 1))
    rows = (f"M0 {HEIGHT - 12 - step * n:.1f}H{WIDTH}" for n in range(int(HEIGHT / step) + 1))
    _add(svg, "path", "grid", d="".join([*columns, *rows]))
    _add(svg, "g", "tiles")


def _draw_furniture(svg: Element, length: float, distance: str) -> None:
    _add(svg, "path", "scale", d=f"M12 {HEIGHT - 17}v5h{length:.1f}v-5")
    _add(svg, "text", "note distance", distance, x=17, y=HEIGHT - 18)
    _add(svg, "path", "north", d=f"M{WIDTH - 19} 23l6 16l-6-4l-6 4z")
    _add(svg, "text", "note middle", "N", x=WIDTH - 19, y=19)


def _draw_route(svg: Element, markers: list[Spot], reached: list[Entry]) -> None:
    curves = [f"M{_xy(a)}Q{_xy(layout.bend(a, b))} {_xy(b)}" for a, b in pairwise(markers)]
    _add(svg, "path", "casing", d="".join(curves))
    for curve, place in zip(curves, reached, strict=True):
        _add(svg, "path", f"route {place.way.mode if place.way else 'walk'}", d=curve)


def _draw_leader(svg: Element, place: Entry, spot: Spot, marker: Spot) -> None:
    """From a marker that had to stand off. A stop outside the guide has no true spot."""
    if place.in_guide and abs(spot - marker) > layout.MARKER_SPACING:
        _add(svg, "path", "leader", d=f"M{_xy(marker)}L{_xy(spot)}")
        _add(svg, "circle", "spot", cx=spot.real, cy=spot.imag, r=2)


def _draw_marker(svg: Element, place: Entry, at: Spot, label: layout.Label | None) -> None:
    marker = _add(svg, "g", f"marker {place.kind}" + ("" if place.in_guide else " anywhere"))
    marker.set("data-stop", place.sign)
    _add(marker, "title", "", plain(place.name))
    if label and label.pointer:
        _add(marker, "path", "pointer", d=f"M{_xy(at)}L{_xy(label.pointer)}")
    # Meals differ in shape as well as colour, for a printer with only black.
    size, rounding = 2 * MARKER_RADIUS, 6 if place.kind == "meal" else MARKER_RADIUS
    left, top = at.real - MARKER_RADIUS, at.imag - MARKER_RADIUS
    _add(marker, "rect", "", x=left, y=top, width=size, height=size, rx=rounding)
    _add(marker, "text", "sign middle", place.sign, x=at.real, y=at.imag + 4.2)
    if label:
        for row, line in enumerate(label.lines):
            baseline = label.box.top + 10 + row * layout.LINE_HEIGHT
            _add(marker, "text", f"label {label.anchor}", line, x=label.x, y=baseline)


def day_map(day: DayView) -> str:
    """Empty for a day with nothing to draw, or too much."""
    if not 0 < len(day.stops) <= MAX_STOPS:
        return ""
    visited = [entry for entry in day.entries if entry.point]
    # A day that ends where it started has one marker there.
    returns = visited[-1].sign == visited[0].sign and len(visited) > 1
    places = visited[:-1] if returns else visited
    view = layout.view_of([each.point for each in places if each.point])
    markers = layout.spread(view.spots)
    names = [plain(each.name) for each in places]
    svg = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "class": "map",
            "viewBox": f"0 0 {WIDTH} {HEIGHT}",
            "role": "img",
            "aria-label": f"Map of the route: {', then '.join(names)}",
            # What the page needs in order to lay street tiles beneath.
            "data-world": f"{view.world:.1f}",
            "data-corner": _xy(view.corner),
        },
    )
    length, distance = layout.scale_of(view)
    _draw_paper(svg, length)
    route = [*markers, markers[0]] if returns else markers
    _draw_route(svg, route, visited[1:])
    for place, spot, marker in zip(places, view.spots, markers, strict=True):
        _draw_leader(svg, place, spot, marker)
    labels = layout.labels(names, markers, route)
    for place, marker, label in zip(places, markers, labels, strict=True):
        _draw_marker(svg, place, marker, label)
    _draw_furniture(svg, length, distance)
    return tostring(svg, encoding="unicode")

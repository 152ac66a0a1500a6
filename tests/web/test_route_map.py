import re
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.render.plans import day, leg, plan, stop
from tripwright.contracts.base import Point
from tripwright.domain.geography import distance_km
from tripwright.render import export
from tripwright.render import map_layout as layout
from tripwright.render.route_map import MAX_STOPS

quickly = settings(derandomize=True, deadline=None, max_examples=40)
offsets = st.sampled_from([0, 0.0001, 0.001]) | st.floats(-0.05, 0.05)
crowds = st.lists(st.tuples(offsets, offsets, st.text(max_size=40)), min_size=1, max_size=14)


def map_of(one_day):
    html = export(plan(one_day), "html").decode()
    return "".join(re.findall(r'<svg [^>]*class="map".*?</svg>', html, re.S))


@quickly
@given(crowds)
def test_markers_and_labels_stay_on_the_sheet_and_apart(crowd):
    view = layout.Window([Point(lat=35 + north, lon=135 + east) for north, east, _ in crowd])
    markers = layout.spread(view.spots)
    boxes = [
        label.box
        for label in layout.labels([name for *_, name in crowd], markers, markers)
        if label
    ]

    assert all(abs(a - b) > 2 * layout.MARKER_RADIUS for a, b in combinations(markers, 2))
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(box.gap_to(at) > layout.MARKER_RADIUS for box in boxes for at in markers)
    corners = [complex(x, y) for b in boxes for x, y in ((b.left, b.top), (b.right, b.bottom))]
    assert all(map(layout.SHEET.holds, [*markers, *corners]))


@pytest.mark.parametrize(
    ("lat", "lon", "other_lon"), [(35, 135.7, 135.75), (64, -21.9, -21.8), (-16.8, 179.98, -179.98)]
)
def test_the_scale_bar_measures_true_and_north_is_up(lat, lon, other_lon):
    here, there = Point(lat=lat, lon=lon), Point(lat=lat + 0.02, lon=other_lon)
    view = layout.Window([here, there])
    length, name = view.scale, view.distance
    figure, unit = name.split()
    way = view.spots[1] - view.spots[0]

    measured = abs(way) / length * float(figure) / {"km": 1, "m": 1000}[unit]
    assert measured == pytest.approx(distance_km(here, there), rel=0.01)
    assert way.real > 0 > way.imag


def test_a_day_that_returns_to_its_hotel_has_one_marker_there_and_a_line_for_each_mode():
    hotel = {"name": "Hotel", "kind": "hotel", "lat": 35.0, "lon": 135.75}
    stops = stop("A", "09:00", "10:00", leg=leg()), stop("B", "11:00", "12:00", leg=leg("walk"))
    svg = fromstring(map_of(day(*stops, start_at=hotel, end_at=hotel, return_leg=leg("taxi"))))

    styles = [each.get("class", "") for each in svg.iter()]
    assert [s for s in styles if "route" in s] == ["route transit", "route walk", "route taxi"]
    assert [each.get("data-stop") for each in svg.iterfind("*[@data-stop]")] == ["S", "1", "2"]


@pytest.mark.parametrize("count", [0, MAX_STOPS + 1])
def test_a_day_with_no_stops_or_too_many_has_no_map(count):
    assert map_of(day() | {"stops": [stop("A", "09:00", "10:00")] * count}) == ""

"""What the travel table is told reaches the plan, from a router, a caller or an earlier plan."""

from dataclasses import replace
from decimal import Decimal
from itertools import permutations

import pytest

from tests.guide.stand_ins import Raw, stand_ins
from tests.synthesizer.trips import destination, faults, guide_to, job_for, trip
from tripwright.contracts.base import Point
from tripwright.contracts.travel import Ride
from tripwright.serving.agent import Call
from tripwright.travel.table import TravelTable, spot
from tripwright_synthesizer.agent import create_agent
from tripwright_synthesizer.drafting import draft
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.transport import legs_of

WEST, EAST = Point(lat=35.005, lon=135.760), Point(lat=35.004, lon=135.772)
RIDE = Ride(line="Karasuma", towards="Takeda", origin="Kitaoji", to="Kyoto", stops=7)
FAULTS = [Raw([], delay=2), Raw(b"[1, 2]", cut=True), Raw(b""), Raw([]), Raw(b"No", 503)]


@pytest.fixture
def osrm(monkeypatch):
    """It takes a minute for each thousandth of a degree of longitude."""
    with stand_ins() as server:
        for name, value in (
            server.settings | {"TRIPWRIGHT_OSRM_URL": f"{server.url}/osrm"}
        ).items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def table():
    return TravelTable(guide_to(destination("Kyoto")).city, walk_kmh=5)


def legs(plan):
    return [leg for day in plan.days for leg in legs_of(day)]


def with_ways(job, mode, changes):
    """The job's table, with `changes(origin, target, way)` made to every way by that mode."""
    inputs = Inputs(job)
    [table] = inputs.tables
    measured = {
        (spot(a), spot(b), mode): replace(way := table.way(a, b, mode), **changes(a, b, way))
        for a, b in permutations(inputs.points(0), 2)
        if spot(a) != spot(b)
    }
    return replace(table, measured=measured)


def by_metro(origin, target, way):
    northward = target.lat > origin.lat
    minutes = way.minutes + (12 if northward else -3)
    return {"minutes": minutes, "fare": Decimal(260), "basis": "lines", "rides": (RIDE,)}


def test_a_ride_in_the_table_reaches_the_plan_in_its_own_direction():
    job = job_for(trip(people=2, staying_at="station"))
    table = with_ways(job, "transit", by_metro)
    plan = draft(job, tables=[table])

    rides = [(a, b, leg) for a, b, leg in legs(plan) if leg.mode == "transit"]
    assert {b.lat > a.lat for a, b, _ in rides} == {True, False}
    for a, b, leg in rides:
        assert (leg.basis, leg.rides, leg.cost.amount) == ("lines", [RIDE], 520)
        assert leg.minutes == table.way(a, b, "transit").minutes
        assert leg.minutes != table.way(b, a, "transit").minutes


def test_the_search_sees_the_same_hop_from_either_end():
    job = job_for(trip(must_see=["Kinkaku-ji"]))
    problem = Formulation(Inputs(job, [with_ways(job, "transit", by_metro)])).problem
    for outward, inward in problem.days[0].networks:
        pairs = list(permutations(range(len(outward[0])), 2))
        assert all(outward[a][b] == inward[b][a] for a, b in pairs)
        assert any(outward[a][b] != outward[b][a] for a, b in pairs)


def test_an_edit_keeps_measured_legs_with_no_source_at_hand():
    def winding(origin, target, way):
        return {"minutes": way.minutes + 2, "walk_minutes": way.minutes + 2, "basis": "streets"}

    job = job_for(trip("Rome"))
    plan = draft(job, tables=[with_ways(job, "walk", winding)])
    assert "streets" in {leg.basis for _, _, leg in legs(plan)}
    assert draft(job_for(plan.request, previous=plan)).days == plan.days


async def drafted(resources, job):
    return (await create_agent(resources).skills[0].run(Call(), job)).data


async def test_the_router_is_asked_once_before_the_search(osrm, resources):
    plan = await drafted(resources, job_for(trip("Rome", pace="packed", staying_at="Termini")))
    assert faults(plan) == []
    assert {leg.basis for _, _, leg in legs(plan) if leg.mode == "walk" and leg.km} == {"streets"}
    assert len(osrm.seen["osrm"]) == 1


async def test_a_new_router_retimes_no_leg_of_an_earlier_plan(osrm, resources):
    plan = draft(job_for(trip("Rome")))
    assert (await drafted(resources, job_for(plan.request, previous=plan))).days == plan.days


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_failing_router_is_done_without_and_then_left_alone(
    osrm, resources, monkeypatch, fault
):
    monkeypatch.setenv("TRIPWRIGHT_QUICK_SECONDS", "1")
    osrm.always["osrm"] = fault
    job = job_for(trip())
    for _ in range(2):
        assert await drafted(resources, job) == draft(job)
    assert len(osrm.seen["osrm"]) == 1


async def test_walks_are_asked_longitude_first_and_remembered(osrm, resources, table):
    far = Point(lat=35.1, lon=135.9)
    for _ in range(2):
        measured = await resources.streets.measure(table, [WEST, EAST, far], 25)
        assert measured.way(WEST, EAST, "walk").basis == "streets"
        assert measured.way(WEST, far, "walk").basis == "distance"
    [seen] = osrm.seen["osrm"]
    assert seen.path == "/osrm/table/v1/foot/135.77200,35.00400;135.76000,35.00500"


async def test_a_walk_is_paced_for_the_party_and_never_beats_the_straight_line(
    osrm, resources, table
):
    reply = {"code": "Ok", "sources": [{"distance": 5}] * 2, "durations": [[0, 60], [1200, 0]]}
    osrm.always["osrm"] = Raw(reply)
    slow = await resources.streets.measure(replace(table, walk_kmh=4), [WEST, EAST], 25)
    assert (slow.way(WEST, EAST, "walk").minutes, slow.way(EAST, WEST, "walk").minutes) == (25, 17)


async def test_many_walks_take_a_few_tables_within_the_limit(osrm, resources, table):
    points = [Point(lat=35, lon=135 + step / 10_000) for step in range(140)]
    measured = await resources.streets.measure(table, points, 25)
    assert {measured.way(a, b, "walk").basis for a, b in permutations(points, 2)} == {"streets"}
    sizes = [seen.path.count(";") + 1 for seen in osrm.seen["osrm"]]
    assert (len(sizes), max(sizes)) == (3, 100)


@pytest.mark.parametrize(("seconds", "off_path"), [(None, 5), (0, 90_000)])
async def test_a_walk_with_no_route_or_off_the_map_is_estimated(
    osrm, resources, table, seconds, off_path
):
    reply = {"sources": [{"distance": off_path}] * 2, "durations": [[0, seconds], [seconds, 0]]}
    osrm.always["osrm"] = Raw({"code": "Ok", **reply})
    assert await resources.streets.measure(table, [WEST, EAST], 25) == table

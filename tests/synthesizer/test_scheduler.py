"""The optimiser alone, on small problems that can be solved by trying everything."""

from itertools import permutations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tripwright_synthesizer.scheduler.problem import (
    IN_PLACE,
    DayProblem,
    Hop,
    Network,
    Problem,
    Visit,
)
from tripwright_synthesizer.scheduler.recreate import Builder
from tripwright_synthesizer.scheduler.schedule import Route, Schedule
from tripwright_synthesizer.scheduler.search import solve

quick = settings(derandomize=True, deadline=None, max_examples=100)


def network_of(hops):
    return Network(dict(enumerate(hops)), dict(enumerate(zip(*hops, strict=True))))


@st.composite
def one_way_problems(draw, most):
    """No hop tells anything about the hop back."""
    problem = draw(problems(most))
    sites, figure = range(problem.places + 1), st.integers(0, 50)
    hop = st.builds(Hop, figure, penalty=figure, cost=st.integers(0, 3))
    hops = [[Hop(0) if a == b else draw(hop) for b in sites] for a in sites]
    problem.days[0].networks = [network_of(hops)]
    return problem


@st.composite
def problems(draw, most=5, days=1):
    """Places along a slope, where up is slower and dearer. Some are visited in place."""
    count = draw(st.integers(1, most))
    spots = [draw(st.integers(0, 40)) for _ in range(count + 1)]
    uphill = draw(st.integers(1, 3))
    minutes = [[max((b - a) * uphill, a - b) for b in spots] for a in spots]
    network = network_of([[Hop(m, penalty=m, cost=m // 10) for m in row] for row in minutes])
    each_day = [
        DayProblem(opens=0, closes=240, origin=0, terminus=0, networks=[network])
        for _ in range(days)
    ]
    for place in range(count):
        earliest = draw(st.integers(0, 180))
        facts = {
            "site": draw(st.sampled_from([place + 1, place + 1, IN_PLACE])),
            "latest": earliest + draw(st.integers(0, 120)),
            "minutes": draw(st.integers(10, 80)),
            "prize": draw(st.integers(100, 300)),
            "cost": draw(st.integers(0, 10)),
        }
        for number, day in enumerate(each_day):
            day.visits.append(Visit(place=place, day=number, earliest=earliest, **facts))
    return Problem(days=each_day, places=count, typical_prize=200, budget=draw(st.integers(10, 60)))


def walked(day, visits):
    """The value and cost of an order, or None if it is late anywhere."""
    network = day.networks[0].outward
    clock = value = cost = here = 0
    for visit in visits:
        hop = network[here][visit.site] if visit.site >= 0 else Hop(0)
        here = visit.site if visit.site >= 0 else here
        clock = max(clock + hop.minutes, visit.earliest)
        if clock > visit.latest:
            return None
        clock, value = clock + visit.minutes, value + visit.prize - hop.penalty
        cost += visit.cost + hop.cost
    home = network[here][0]
    return (value - home.penalty, cost + home.cost) if clock + home.minutes <= day.closes else None


@quick
@given(problems())
def test_a_small_problem_is_solved_to_the_optimum(problem):
    [day] = problem.days
    orders = (o for size in range(len(day.visits) + 1) for o in permutations(day.visits, size))
    results = filter(None, (walked(day, order) for order in orders))
    optimum = max(value for value, cost in results if cost <= problem.budget)
    assert solve(problem, iterations=300).value == optimum


@quick
@given(problems(most=12, days=3) | one_way_problems(most=7), st.integers(0, 5))
def test_a_schedule_keeps_its_limits_and_its_accounts(problem, seed):
    schedule = solve(problem, iterations=40, seed=seed)
    results = [walked(route.day, route.visits) for route in schedule.routes]
    assert schedule.value == sum(value for value, _ in results)
    assert schedule.cost == sum(cost for _, cost in results) <= problem.budget
    places = [visit.place for route in schedule.routes for visit in route.visits]
    assert len(places) == len(set(places))


@quick
@given(problems(most=7) | one_way_problems(most=7))
def test_the_best_insertion_is_made_exactly_when_one_is_possible(problem):
    problem.budget = 10**6
    [day], builder, schedule = problem.days, Builder(problem, Random(0)), Schedule.empty(problem)
    for visit in day.visits:
        before = schedule.routes[0].visits
        orders = [[*before[:at], visit, *before[at:]] for at in range(len(before) + 1)]
        builder.add_place(schedule, visit.place, [0], builder.taste(0, 0, 0))
        assert (schedule.day_of[visit.place] == 0) == any(walked(day, order) for order in orders)
        assert not schedule.routes[0].faults
        if results := [result for order in orders if (result := walked(day, order))]:
            assert schedule.value == max(results)[0]


@quick
@given(problems(most=7) | one_way_problems(most=7), st.integers(0, 240))
def test_wished_starts_stay_within_every_window(problem, wish):
    [route] = solve(problem, iterations=10).routes
    starts = route.starts([wish] * len(route.visits))
    assert all(
        v.earliest <= start <= v.latest for v, start in zip(route.visits, starts, strict=True)
    )
    for visit, start in zip(route.visits, starts, strict=True):
        visit.earliest = visit.latest = start
    assert not Route(route.day, route.network, route.visits).faults

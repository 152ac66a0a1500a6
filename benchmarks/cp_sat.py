"""A one-day scheduling problem as a CP-SAT model with the same objective and limits.

Visits at a site form a circuit. A visit made in place hangs off the one before it.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ortools.sat.python import cp_model

from tripwright_synthesizer.scheduler.problem import NEVER, UNLIMITED, Network, Problem, Visit
from tripwright_synthesizer.scheduler.schedule import Route, Schedule


@dataclass(eq=False)
class Node:
    """The visits to one place for one slot, which differ only in window and prize."""

    visits: dict[Visit, Any]
    site: int
    on: Any
    arrives: Any
    ends: Any
    leaves: Any
    """When it ends, or the last of the visits made in place after it."""
    is_last: Any
    first_end: int
    last_start: int


@dataclass(frozen=True)
class Proof:
    best: Schedule
    bound: float
    """No schedule is worth more."""

    @property
    def optimal(self) -> bool:
        return self.bound < self.best.value + 1


def prove(problem: Problem, known: Schedule, seconds: float) -> Proof:
    """Looks for a better schedule than the known one, in each style of getting about."""
    best, bounds = known, []
    for network in problem.days[0].networks:
        model = DayModel(problem, network)
        while True:
            found, bound = model.better_than(best.value, seconds)
            if found is None or not found.routes[0].faults:
                break
            model.forbid_detours(found.routes[0].visits)
        best = found or best
        bounds.append(bound)
    return Proof(best, max(best.value, *bounds))


class DayModel:
    def __init__(self, problem: Problem, network: Network) -> None:
        [self.day] = problem.days
        self.problem, self.network, self.model = problem, network, cp_model.CpModel()
        self.terms: list[Any] = []
        groups: dict[tuple[int, int], list[Visit]] = defaultdict(list)
        for visit in self.day.visits:
            groups[visit.place, visit.slot].append(visit)
        nodes = [self._node(visits) for visits in groups.values()]
        self.chosen = {visit: on for node in nodes for visit, on in node.visits.items()}
        self.origin = self._origin()
        self.sited = [node for node in nodes if node.site >= 0]
        self.arcs: dict[tuple[Node, Node], Any] = {}
        self.follows: dict[tuple[Node, Node], Any] = {}
        self._circuit()
        self._in_place([node for node in nodes if node.site < 0])
        self._limits()
        self._tallies()
        self.objective = sum(self.terms)
        self.model.maximize(self.objective)

    def better_than(self, value: int, seconds: float) -> tuple[Schedule | None, float]:
        self.model.add(self.objective >= value + 1)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_deterministic_time = seconds
        solver.parameters.linearization_level = 2
        # Probing thousands of arcs takes several times as long as the proof.
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        solver.parameters.max_presolve_iterations = 1
        solver.parameters.use_sat_inprocessing = False
        status = solver.solve(self.model)
        if status == cp_model.INFEASIBLE:
            return None, value
        if status == cp_model.UNKNOWN:
            return None, solver.best_objective_bound
        nodes = sorted(
            (solver.value(node.ends), index, visit)
            for index, node in enumerate(
                {node for pair in (*self.arcs, *self.follows) for node in pair}
            )
            for visit, on in node.visits.items()
            if solver.value(on)
        )
        visits = [visit for _, _, visit in nodes]
        schedule = Schedule.empty(self.problem)
        schedule.change(0, Route(self.day, self.network, visits), added=visits)
        # The two statements of the objective check each other.
        assert schedule.routes[0].faults or schedule.value >= round(solver.objective_value)
        return schedule, solver.best_objective_bound

    def forbid_detours(self, visits: list[Visit]) -> None:
        """Too many triples break the limit to list them all, so each is added when it is met."""
        node_of = {visit: node for node in self.sited for visit in node.visits}
        path = [self.origin, *(node_of[v] for v in visits if v in node_of), self.origin]
        cuts = 0
        for (before, meal), (_, after) in pairwise(pairwise(path)):
            limit = next(iter(meal.visits)).max_detour
            there, onward = self._hop(before, meal), self._hop(meal, after)
            if limit and there.riding + onward.riding - self._hop(before, after).direct > limit:
                self.model.add_bool_or([~self.arcs[before, meal], ~self.arcs[meal, after]])
                cuts += 1
        assert cuts, "the model allows a schedule that the scheduler does not"

    def _hop(self, a: Node, b: Node) -> Any:
        return self.network.outward[a.site][self.day.terminus if b is self.origin else b.site]

    def _time(self) -> Any:
        return self.model.new_int_var(self.day.opens, self.day.closes, "")

    def _origin(self) -> Node:
        opens, true = self.day.opens, self.model.new_constant(1)
        is_last = self.model.new_constant(0)
        return Node(
            {}, self.day.origin, true, opens, opens, self._time(), is_last, opens, UNLIMITED
        )

    def _node(self, visits: list[Visit]) -> Node:
        model, day, minutes = self.model, self.day, visits[0].minutes
        on, arrives, starts = model.new_bool_var(""), self._time(), self._time()
        choices = {visit: model.new_bool_var("") if len(visits) > 1 else on for visit in visits}
        model.add(sum(choices.values()) == on)
        for visit, chosen in choices.items():
            model.add(starts <= visit.latest).only_enforce_if(chosen)
            self.terms.append(visit.prize * chosen)
        earliest = sum(visit.earliest * chosen for visit, chosen in choices.items())
        model.add_max_equality(starts, [arrives, earliest])
        if max(visit.earliest for visit in visits) > day.opens + day.patience:
            idle = model.new_int_var(0, day.closes - day.opens, "")
            model.add(idle >= starts - arrives - day.patience).only_enforce_if(on)
            self.terms.append(-day.idle_penalty * idle)
        return Node(
            choices,
            visits[0].site,
            on,
            arrives,
            starts + minutes,
            self._time(),
            model.new_bool_var(""),
            min(visit.earliest for visit in visits) + minutes,
            max(visit.latest for visit in visits),
        )

    def _circuit(self) -> None:
        model, nodes = self.model, [self.origin, *self.sited]
        circuit = [(index, index, ~node.on) for index, node in enumerate(nodes) if index]
        for i, a in enumerate(nodes):
            for j, b in enumerate(nodes):
                hop = self._hop(a, b)
                slots = [next(iter(node.visits)).slot for node in (a, b) if node.visits]
                same_meal = len(slots) == 2 and slots[0] and slots[0] == slots[1]
                if i == j or same_meal or a.first_end + hop.minutes > b.last_start:
                    continue
                arc = self.arcs[a, b] = a.is_last if j == 0 else model.new_bool_var("")
                circuit.append((i, j, arc))
                if j:
                    model.add(b.arrives == a.leaves + hop.minutes).only_enforce_if(arc)
                else:
                    model.add(a.leaves + hop.minutes <= self.day.closes).only_enforce_if(arc)
                self.terms.append(-hop.penalty * arc)
        model.add_circuit(circuit)

    def _in_place(self, floating: list[Node]) -> None:
        model, hosts = self.model, [self.origin, *self.sited, *floating]
        for host in hosts:
            followers = []
            for node in floating:
                between = next(iter(node.visits)).between
                if node is host or host.first_end > node.last_start:
                    continue
                if between and host is self.origin:
                    continue
                follows = self.follows[host, node] = model.new_bool_var("")
                followers.append(follows)
                model.add(node.arrives == host.ends).only_enforce_if(follows)
                model.add(host.leaves == node.leaves).only_enforce_if(follows)
                model.add(node.is_last == host.is_last).only_enforce_if(follows)
            model.add(sum(followers) <= host.on)
            model.add(host.leaves >= host.ends).only_enforce_if(host.on)
            alone = [host.on, *(~follows for follows in followers)]
            model.add(host.leaves == host.ends).only_enforce_if(alone)
            if any(visit.between for visit in host.visits):
                model.add(host.is_last == 0).only_enforce_if(alone)
        for node in floating:
            model.add(sum(f for (_, each), f in self.follows.items() if each is node) == node.on)

    def _limits(self) -> None:
        model, day, chosen = self.model, self.day, self.chosen
        hops = [(self._hop(a, b), b, arc) for (a, b), arc in self.arcs.items()]
        model.add(sum(visit.load * on for visit, on in chosen.items()) <= day.max_load)
        model.add(sum(hop.walk * arc for hop, _, arc in hops) <= day.max_walk)
        if self.problem.budget != UNLIMITED:
            fares = sum(hop.cost * arc for hop, _, arc in hops)
            model.add(fares + sum(v.cost * on for v, on in chosen.items()) <= self.problem.budget)
        for slot in {visit.slot for visit in chosen} - {0}:
            model.add_exactly_one(on for visit, on in chosen.items() if visit.slot == slot)
        for place in {visit.place for visit in chosen}:
            model.add_at_most_one(on for visit, on in chosen.items() if visit.place == place)
        # Implied, and a help to the bound: all that must be over by a time fits before it.
        for by in range(day.closes, day.opens + 240, -60):
            due = {
                visit for visit in chosen if visit.latest + visit.minutes <= by or by == day.closes
            }
            travel = sum(
                hop.minutes * arc for hop, b, arc in hops if b.visits and due >= b.visits.keys()
            )
            model.add(
                travel + sum(v.minutes * on for v, on in chosen.items() if v in due)
                <= by - day.opens
            )
        sights = [on for visit, on in chosen.items() if not visit.slot]
        steps = [b - a for a, b in pairwise(day.fullness)] + [0] * day.max_sights
        self._count(sights, steps[: day.max_sights])

    def _tallies(self) -> None:
        members = defaultdict(list)
        for visit, on in self.chosen.items():
            for tally in visit.tallies:
                members[tally].append(on)
        for tally, each in members.items():
            steps = self.problem.tallies[tally][: min(len(each), self.day.max_sights + 2)]
            self._count(each, [step for step in steps if step != NEVER])

    def _count(self, members: list[Any], steps: list[int]) -> None:
        reached = [self.model.new_bool_var("") for _ in steps]
        self.model.add(sum(reached) == sum(members))
        for earlier, later in pairwise(reached):
            self.model.add_implication(later, earlier)
        self.terms += [step * on for step, on in zip(steps, reached, strict=True)]

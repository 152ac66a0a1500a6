"""The scheduler beside a planner that takes the best-ranked sights in turn.

python -m benchmarks.greedy
"""

from itertools import islice
from statistics import mean

from benchmarks.trips import GUIDES, job_of, score, trip_requests
from tripwright.contracts.candidates import Candidate
from tripwright.contracts.jobs import AuditJob
from tripwright_critic.audit import audit
from tripwright_synthesizer.formulation import Formulation
from tripwright_synthesizer.inputs import Inputs
from tripwright_synthesizer.plan_writer import write_plan
from tripwright_synthesizer.scheduler.problem import MUST, Visit
from tripwright_synthesizer.scheduler.schedule import Route, Schedule
from tripwright_synthesizer.solving import attempt
from tripwright_synthesizer.transport import legs_of

REQUESTS = {1: 36, 3: 12}


def greedy(formulation: Formulation) -> Schedule:
    """Goes next to the best-ranked place that is open, and eats once the time for it has come.

    It minds opening hours, the day's limits on sights and the money left, and never looks ahead.
    """
    schedule = Schedule.empty(formulation.problem)

    def rank(visit: Visit) -> tuple[int, int]:
        subject = formulation.subjects[visit.place]
        return subject.score if isinstance(subject, Candidate) else -1, visit.prize

    for number, day in enumerate(formulation.problem.days):
        ranked = sorted(day.visits, key=rank, reverse=True)
        while True:
            route = schedule.routes[number]
            now = route.gaps()[-1][1]
            options = [
                visit
                for visit in ranked
                if schedule.day_of[visit.place] < 0
                and not visit.slot & route.filled
                and _can_follow(schedule, route, visit)
            ]
            meals = [visit for visit in options if visit.slot]
            ready = [visit for visit in options if visit.earliest <= now + 45]
            choices = [visit for visit in ready if visit.slot] or ready
            if not (choices or meals):
                break
            following = choices[0] if choices else min(meals, key=lambda visit: visit.slot)
            schedule.insert(following, len(route.visits))
    return schedule


def _can_follow(schedule: Schedule, route: Route, visit: Visit) -> bool:
    longer = Route(route.day, route.network, [*route.visits, visit])
    affordable = schedule.cost + longer.cost - route.cost <= schedule.problem.budget
    # A rest is last only until the next stop is added.
    return affordable and longer.faults <= (visit.between and len(longer.visits) > 2)


def main() -> None:
    print("days  planner     score a day  travel a day  broken rules  plans with any")
    for days, count in REQUESTS.items():
        rows: dict[str, list[tuple[float, float, int]]] = {"scheduler": [], "greedy": []}
        for request in islice(trip_requests(days), count):
            outcome = attempt(Inputs(job_of(request)), stop=bool)
            formulation = outcome.formulation
            for name, schedule in (
                ("scheduler", outcome.schedule),
                ("greedy", greedy(formulation)),
            ):
                plan = write_plan(formulation, schedule)
                findings = audit(AuditJob(plan=plan, rates=plan.rates), GUIDES.load).findings
                travel = sum(leg.minutes for day in plan.days for _, _, leg in legs_of(day))
                # Broken rules are counted in their own column, and not in the score.
                points = score(schedule) - round(schedule.value / MUST) * MUST
                broken = sum(not finding.judgement for finding in findings)
                rows[name].append((points / days, travel / days, broken))
        for name, results in rows.items():
            points_each, minutes, faults = zip(*results, strict=True)
            print(
                f"{days:4}  {name:10}  {mean(points_each):11.0f}  {mean(minutes):8.0f} min  "
                f"{sum(faults):12}  {sum(map(bool, faults)):8} of {count}"
            )


if __name__ == "__main__":
    main()

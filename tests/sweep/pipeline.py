"""The orchestrator's own planning workflow, with its specialists in this process."""

from importlib import import_module

from tripwright.serving.agent import Call
from tripwright.wiring import Resources
from tripwright_orchestrator.planning import planning_workflow
from tripwright_orchestrator.sessions import run_workflow


async def ask(agent, job):
    skill = next(skill for skill in agent.skills if skill.id == job.skill)
    return (await skill.run(Call(), job)).data


class InProcess:
    """In place of the network. Jobs and answers still pass through their JSON."""

    def __init__(self, resources):
        self._resources = resources

    async def ask(self, name, job, output):
        agent = import_module(f"tripwright_{name}.agent").create_agent(self._resources)
        sent = type(job).model_validate_json(job.model_dump_json(exclude_none=True))
        return output.model_validate(
            self.in_transit((await ask(agent, sent)).model_dump(mode="json"))
        )

    def in_transit(self, answer):
        return answer


async def plan_for(request=None, previous=None, *, text="", wishes=(), specialists=None):
    """`previous` is a checked itinerary to repair, or with `text` or `wishes` a plan to edit."""
    state = await run_workflow(
        planning_workflow(specialists or InProcess(Resources())),
        text,
        given=request,
        previous=previous,
        wishes=list(wishes),
        known_faults=previous.audit.findings if previous and request else [],
    )
    return state["final_itinerary"]

"""The orchestrator's card: the one agent that a traveller talks to."""

from pydantic import BaseModel

from tripwright.contracts import desk
from tripwright.render.markdown import request_markdown
from tripwright.serving.agent import Agent, Call, Reply, Skill
from tripwright.wiring import Resources
from tripwright_orchestrator import web
from tripwright_orchestrator.conversation import GREETING, converse
from tripwright_orchestrator.durable import durable_engine
from tripwright_orchestrator.front_desk import recommend_one
from tripwright_orchestrator.itineraries import check_itinerary, edit_plan, plan_trip
from tripwright_orchestrator.planning import planning
from tripwright_orchestrator.planning_nodes import read_request
from tripwright_orchestrator.routing import is_greeting, takes_as_answer
from tripwright_orchestrator.saved import export_plan, list_plans, show_plan
from tripwright_orchestrator.specialists import hand_over

# What `adk web services/orchestrator` loads.
root_agent = planning


class HandedOver(BaseModel):
    """Input that the specialist validates for itself."""


async def _plan(call: Call, job: desk.PlanTrip) -> Reply:
    return Reply(None, GREETING) if is_greeting(job.text) else await plan_trip(call, job.text)


async def _understand(call: Call, job: desk.Understand) -> Reply:
    request = (await read_request(job.text)).request
    return Reply(request, request_markdown(request))


async def _recommend(call: Call, job: desk.Recommend) -> Reply:
    return await recommend_one(call, (await read_request(job.text)).request, [])


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="orchestrator",
        description=(
            "Tripwright plans city trips of 1 to 14 days: real places, open when you arrive, at a pace "
            "you can keep, for a total that adds up. A second agent audits every plan. It also edits "
            "and checks itineraries, recommends sights, converts money and keeps expense claims."
        ),
        converse=converse,
        takes_as_answer=takes_as_answer,
        engine=durable_engine,
        routes=web.routes,
        skills=[
            Skill(
                id="plan",
                name="Plan a trip",
                description="Makes a timed, priced and audited itinerary, and saves it.",
                examples=[
                    "A day in Kyoto for $100: temples and local food, no modern art",
                    "Rome for 3 days with kids aged 4 and 9, staying near Termini",
                ],
                input=desk.PlanTrip,
                run=_plan,
            ),
            Skill(
                id="edit",
                name="Change a plan",
                description="Changes only what it must in the conversation's plan, or a saved one.",
                examples=["Swap lunch for something cheaper", "Make it $70", "Undo"],
                input=desk.EditPlan,
                run=lambda call, job: edit_plan(call, job.plan_id, job.text),
            ),
            Skill(
                id="check",
                name="Check an itinerary",
                description="Finds closed doors, impossible legs and wrong sums, and offers a repair.",
                examples=[
                    "Check this plan for Paris on Tuesday:\n09:00 Louvre\n12:00 Eiffel Tower"
                ],
                input=desk.CheckItinerary,
                run=lambda call, job: check_itinerary(call, job.itinerary, job.request),
            ),
            Skill(
                id="recommend",
                name="Recommend an attraction",
                description="The front desk picks one place, and the concierge reviews it.",
                examples=["I want to visit an attraction in Stockholm"],
                input=desk.Recommend,
                run=_recommend,
            ),
            Skill(
                id="convert",
                name="Convert money",
                description="Converts an amount at a dated rate, after the payment method's fee.",
                examples=["Convert 1,250 USD to INR by bank transfer"],
                input=HandedOver,
                run=lambda call, job: hand_over("treasurer"),
            ),
            Skill(
                id="expenses",
                name="Keep expense claims",
                description="Records, lists, imports and exports claims and their receipts.",
                examples=["Can you reimburse me $20 for lunch?", "List my expenses"],
                input=HandedOver,
                run=lambda call, job: hand_over("treasurer"),
            ),
            Skill(
                id="understand",
                name="Read a request",
                description="Shows how a request is read, without planning it.",
                examples=['{"skill": "understand", "text": "barcelona sat+sun, €60/day, veggie"}'],
                input=desk.Understand,
                run=_understand,
            ),
            Skill(
                id="plans",
                name="List saved plans",
                description="Lists the caller's plans, the latest first.",
                examples=["Show my plans"],
                input=desk.ListPlans,
                run=list_plans,
            ),
            Skill(
                id="show",
                name="Open a saved plan",
                description="Shows a plan and makes it the subject of the conversation.",
                examples=["Open plan k3v7q2ab"],
                input=desk.ShowPlan,
                run=show_plan,
            ),
            Skill(
                id="export",
                name="Export a plan",
                description="Gives a saved plan as Markdown, JSON, a calendar, GPX or one HTML file.",
                examples=['{"skill": "export", "plan_id": "k3v7q2ab", "format": "ics"}'],
                input=desk.ExportPlan,
                run=export_plan,
            ),
            Skill(
                id="guide",
                name="Keep the guide",
                description="Lists, updates and imports the cities that plans draw on.",
                examples=['{"skill": "guide", "action": "list"}'],
                input=HandedOver,
                run=lambda call, job: hand_over("activity_finder"),
            ),
        ],
    )


AGENT = create_agent(Resources())  # TEMPORARY

"""The recommending workflow: the activity finder picks a place, and the critic reviews it."""

from asyncio import to_thread

from google.adk.agents.context import Context
from google.adk.workflow import START, Workflow

from tripwright.contracts.jobs import RecommendJob, ReviewJob
from tripwright.contracts.recommendation import Recommendation, Review, ReviewedRecommendation
from tripwright.contracts.request import TripRequest
from tripwright.render.markdown import review_markdown
from tripwright.serving.agent import Call, Reply
from tripwright_orchestrator.plan_store import PlanStore, Subject
from tripwright_orchestrator.sessions import run_workflow
from tripwright_orchestrator.specialists import Specialists, finished, starting


class Recommender:
    def __init__(self, specialists: Specialists, store: PlanStore) -> None:
        self._specialists, self._store = specialists, store
        self._workflow = Workflow(name="recommending", edges=[(START, self.pick, self.review)])

    async def recommend(self, call: Call, request: TripRequest, offered: list[str]) -> Reply:
        state = await run_workflow(self._workflow, "", user_preferences=request, offered=offered)
        chosen = state["recommendation"]
        result = ReviewedRecommendation(recommendation=chosen, review=state["review"])
        offered = [*offered, chosen.place.id]
        subject = Subject(request=request, recommended=chosen.name, offered=offered)
        await to_thread(self._store.set_subject, call, subject)
        return Reply(result, review_markdown(result))

    async def pick(self, ctx: Context, user_preferences: TripRequest, offered: list[str]) -> None:
        await starting("activity_finder", "Choosing one place")
        job = RecommendJob(request=user_preferences, skip=offered)
        chosen = await self._specialists.ask("activity_finder", job, Recommendation)
        ctx.state["recommendation"] = chosen
        await finished("activity_finder", chosen.name)

    async def review(
        self, ctx: Context, user_preferences: TripRequest, recommendation: Recommendation
    ) -> None:
        await starting("critic", f"Reviewing {recommendation.name}")
        job = ReviewJob(request=user_preferences, recommendation=recommendation)
        reviewed = ctx.state["review"] = await self._specialists.ask("critic", job, Review)
        await finished("critic", f"Popularity {reviewed.popularity} of 10")

"""The orchestrator's skills as MCP tools."""

import asyncio
import datetime as dt
from collections.abc import Callable, Sequence
from contextlib import aclosing
from functools import cache
from importlib.metadata import version
from itertools import count
from typing import Annotated
from zoneinfo import ZoneInfo

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field

from tripwright.contracts.orchestration import CheckItinerary, EditPlan, PlanTrip
from tripwright.errors import TripwrightError
from tripwright.serving.agent import Progress, Turn, spoken
from tripwright.serving.peer import TaskResult
from tripwright_client.agent_client import AgentClient
from tripwright_client.prompts import chosen, question_text

INSTRUCTIONS = """\
Tripwright makes timed, priced and audited city itineraries from real places. Pass on the \
traveller's own words, and do not alter the times or amounts that come back. When a tool returns a \
question, ask the traveller, then call it again with the same arguments and `answers`."""

Answers = Annotated[
    Sequence[str], Field(description="The traveller's answers to this call's questions, in order.")
]


class LocalTime(BaseModel):
    city: str
    timezone: str
    time: str = Field(description="ISO 8601, with the offset from UTC.")
    weekday: str


def _tool_result(result: TaskResult) -> CallToolResult:
    text, data = result.text, result.data
    if result.state == "input_required":
        question = result.question
        text = f"{question_text(question)}\n\nAsk the traveller, then call again with `answers`."
        data = question.model_dump(mode="json", include={"question", "options"})
    return CallToolResult(
        content=[TextContent(text=text)],
        structured_content=data,
        is_error=result.state == "rejected",
    )


async def _perform(
    agent: AgentClient, job: BaseModel, answers: Sequence[str], ctx: Context
) -> TaskResult:
    steps = count(1)

    async def report(news: Progress) -> None:
        await ctx.report_progress(next(steps), message=f"{spoken(news.agent)}: {news.text}")

    async with aclosing(agent.peer):
        # This fails at once, where a message would wait for the agent to come back.
        await agent.peer.card()
        result = await agent.send(Turn.of(job), "", report)
        for answer in answers:
            if result.state == "input_required":
                turn = Turn(text=chosen(answer, result.question.options))
                result = await agent.send(turn, result.task_id, report)
        if result.state == "input_required":
            # The next call starts afresh with its answers, so this task would wait for ever.
            await agent.cancel(result.task_id)
        return result


def local_time(
    destination: Annotated[str, Field(description='Such as "Paris, Texas".')],
) -> LocalTime:
    """The date and time in a city now."""
    from tripwright.guide.store.gazetteer import full_name, resolve_city

    try:
        city = resolve_city(destination)
    except TripwrightError as error:
        raise ToolError(str(error)) from None
    if city.timezone is None:
        raise ToolError(f"The time zone of {city.name} is not known.")
    now = dt.datetime.now(ZoneInfo(city.timezone))
    return LocalTime(
        city=full_name(city),
        timezone=city.timezone,
        time=now.isoformat(timespec="seconds"),
        weekday=f"{now:%A}",
    )


def serve_tools(address: Callable[[], str], token: str) -> None:
    """`address` waits for the agents, so the tools are listed while they are still starting."""
    server = MCPServer(
        "tripwright", instructions=INSTRUCTIONS, version=version("tripwright"), log_level="WARNING"
    )
    url, starting = cache(address), asyncio.Lock()
    # Every version of a plan is kept, so nothing is destroyed.
    saves = ToolAnnotations(read_only_hint=False, destructive_hint=False)

    async def call(job: BaseModel, answers: Sequence[str], ctx: Context) -> CallToolResult:
        try:
            async with starting:
                agent = AgentClient(await asyncio.to_thread(url), token)
            return _tool_result(await _perform(agent, job, answers, ctx))
        except TripwrightError as error:
            raise ToolError(str(error)) from None

    @server.tool(annotations=saves)
    async def plan(
        text: Annotated[str, Field(description="City, dates, party, budget and wishes, in words.")],
        ctx: Context,
        answers: Answers = (),
    ) -> CallToolResult:
        """Plans a trip of 1 to 14 days, audits it and saves it. The result's `id` is for `edit`."""
        return await call(PlanTrip(text=text), answers, ctx)

    @server.tool(annotations=saves)
    async def edit(
        plan_id: str,
        text: Annotated[str, Field(description='Such as "a cheaper lunch", or "undo".')],
        ctx: Context,
        answers: Answers = (),
    ) -> CallToolResult:
        """Changes a saved plan as little as it can, audits it again and keeps the old version."""
        return await call(EditPlan(plan_id=plan_id, text=text), answers, ctx)

    @server.tool(annotations=saves)
    async def check(
        itinerary: Annotated[str, Field(description="A timetable as text, or Tripwright's JSON.")],
        ctx: Context,
        request: Annotated[str, Field(description="The city, date, budget and wishes.")] = "",
        answers: Answers = (),
    ) -> CallToolResult:
        """Finds closed doors, impossible legs, wrong sums and unknown places; offers a repair."""
        return await call(CheckItinerary(itinerary=itinerary, request=request), answers, ctx)

    server.tool(annotations=ToolAnnotations(read_only_hint=True))(local_time)
    server.run()

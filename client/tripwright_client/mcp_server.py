"""The orchestrator's skills as MCP tools."""

import asyncio
import base64
import datetime as dt
from collections.abc import Callable, Sequence
from contextlib import aclosing
from functools import cache
from importlib.metadata import version
from itertools import count
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field, ValidationError, WithJsonSchema

from tripwright.contracts.orchestration import (
    AskPlan,
    CheckItinerary,
    EditPlan,
    PlanTrip,
    ShowToday,
)
from tripwright.errors import TripwrightError, in_a_sentence
from tripwright.render.wish_schema import tool_schema
from tripwright.serving.agent import Progress, spoken
from tripwright.serving.peer import TaskResult
from tripwright.text.itinerary_size import within_limit
from tripwright_client.agent_client import AgentClient
from tripwright_client.files import itinerary_text
from tripwright_client.prompts import opening, prepared, question_text

INSTRUCTIONS = """\
Tripwright makes timed, priced and audited city itineraries from real places. Read the traveller's \
words yourself and pass typed `wishes`, which is surer than `text`. Tell the traveller of each \
wish in `unmet` and all that is in `unchecked` first, and do not alter the times or amounts that \
come back. When a tool returns a question, ask the traveller, then call it again with the same \
arguments and `answers`. Put the traveller's own questions about a plan to `ask`, \
and use `today` during the trip."""
TO_ANSWER = "Ask the traveller, then call again with `answers`."
TO_CONFIRM = """\
Nothing is planned yet. Check this reading with the traveller. To accept it, call again with the \
same arguments and `yes`; to correct it, add `answers`, or give typed `wishes` and no text."""

Job = TypeVar("Job", PlanTrip, EditPlan)
Answers = Annotated[
    Sequence[str], Field(description="The traveller's answers to this call's questions, in order.")
]
Yes = Annotated[bool, Field(description="Accepts the reading of the words without being shown it.")]
# The job checks them, since its errors name the wish and the cause.
PlanWishes = Annotated[Any, WithJsonSchema(tool_schema(for_edit=False))]
EditWishes = Annotated[Any, WithJsonSchema(tool_schema(for_edit=True))]


class LocalTime(BaseModel):
    city: str
    timezone: str
    time: str = Field(description="ISO 8601, with the offset from UTC.")
    weekday: str


def _tool_result(result: TaskResult) -> CallToolResult:
    text, data = result.text, result.data
    if result.state == "input_required":
        question = result.question
        text = f"{question_text(question)}\n\n{TO_CONFIRM if question.reading else TO_ANSWER}"
        shown = {"question", "options", "reading"}
        data = question.model_dump(mode="json", include=shown, exclude_none=True)
    elif isinstance(data, dict) and data.get("audit"):
        # Some hosts give their model only this, and a long plan is cut short.
        missed = [each for each in data["audit"].get("wishes", []) if each["status"] != "met"]
        audit = data["audit"]
        first = {"verdict": audit.get("verdict"), "unchecked": audit.get("unchecked", [])}
        data = {"unmet": missed, **first, **data}
    return CallToolResult(
        content=[TextContent(text=text)],
        structured_content=data,
        is_error=result.state == "rejected",
    )


def _job(kind: type[Job], text: str, wishes: Any, **more: str) -> Job:
    if not (text.strip() or wishes):
        raise ToolError("Give `wishes` or `text`.")
    try:
        return kind(text=text, wishes=wishes, **more)
    except ValidationError as error:
        raise ToolError(in_a_sentence(error)) from None


def _itinerary(text: str, file: str) -> str:
    if bool(text.strip()) == bool(file):
        raise ToolError("Give either `itinerary` or `file`.")
    try:
        return itinerary_text(base64.b64decode(file, validate=True)) if file else within_limit(text)
    except TripwrightError as error:
        raise ToolError(str(error)) from None
    except ValueError:
        raise ToolError("`file` is not base64.") from None


async def _perform(
    agent: AgentClient, job: BaseModel, answers: list[str], ctx: Context, *, yes: bool
) -> TaskResult:
    steps = count(1)

    async def report(news: Progress) -> None:
        await ctx.report_progress(next(steps), message=f"{spoken(news.agent)}: {news.text}")

    async with aclosing(agent.peer):
        # This fails at once, where a message would wait for the agent to come back.
        await agent.peer.card()
        result = await agent.send(opening(job, answers, yes=yes), "", report)
        while answers and result.state == "input_required":
            turn = prepared(answers, result.question, yes=yes)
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
    reads = ToolAnnotations(read_only_hint=True)

    async def call(
        job: BaseModel, answers: Sequence[str], yes: bool, ctx: Context
    ) -> CallToolResult:
        try:
            async with starting:
                agent = AgentClient(await asyncio.to_thread(url), token)
            return _tool_result(await _perform(agent, job, [*answers], ctx, yes=yes))
        except TripwrightError as error:
            raise ToolError(str(error)) from None

    @server.tool(annotations=saves)
    async def plan(
        ctx: Context,
        wishes: PlanWishes = (),
        text: Annotated[
            str, Field(description="Or the request in English. Wishes go over it.")
        ] = "",
        answers: Answers = (),
        yes: Yes = False,
    ) -> CallToolResult:
        """Plans a trip of 1 to 14 days, audits it and saves it. The result's `id` is for `edit`."""
        return await call(_job(PlanTrip, text, wishes), answers, yes, ctx)

    @server.tool(annotations=saves)
    async def edit(
        plan_id: str,
        ctx: Context,
        wishes: EditWishes = (),
        text: Annotated[str, Field(description='Or words, such as "a cheaper lunch".')] = "",
        answers: Answers = (),
        yes: Yes = False,
    ) -> CallToolResult:
        """Changes a saved plan as little as it can, audits it again and keeps the old version.

        Text that is only a question gives an `answer`, as `ask` does, and changes nothing.
        """
        return await call(_job(EditPlan, text, wishes, plan_id=plan_id), answers, yes, ctx)

    @server.tool(annotations=reads)
    async def ask(
        plan_id: str,
        text: Annotated[str, Field(description='In English, such as "what do I need to book?"')],
        ctx: Context,
        answers: Answers = (),
    ) -> CallToolResult:
        """Answers a question about a saved plan: bookings, hours, prices, ways, why, what else.

        To take one of the result's `options`, give its number to `edit` as `text`.
        """
        return await call(AskPlan(plan_id=plan_id, text=text), answers, False, ctx)

    @server.tool(annotations=reads)
    async def today(
        plan_id: str,
        ctx: Context,
        at: Annotated[
            str, Field(max_length=100, description='In place of now, such as "2027-04-12T14:00".')
        ] = "",
    ) -> CallToolResult:
        """What is next in a saved plan, when to leave and the way, on the destination's clock."""
        return await call(ShowToday(plan_id=plan_id, at=at or None), (), False, ctx)

    @server.tool(annotations=saves)
    async def check(
        ctx: Context,
        itinerary: Annotated[
            str, Field(description="The whole of it: text, Markdown, CSV, iCalendar or JSON.")
        ] = "",
        file: Annotated[str, Field(description="Or a file, such as an xlsx, in base64.")] = "",
        request: Annotated[str, Field(description="The city, date, budget and wishes.")] = "",
        answers: Answers = (),
        yes: Yes = False,
    ) -> CallToolResult:
        """Finds closed doors, impossible legs and wrong sums, and offers a repair.

        The verdict `incomplete` means that no fault was found, but `unchecked` is not empty.
        """
        job = CheckItinerary(itinerary=_itinerary(itinerary, file), request=request)
        return await call(job, answers, yes, ctx)

    server.tool(annotations=reads)(local_time)
    server.run()

"""A2A's operations, behind the SDK's routes.

The SDK's own handler ties a task to the process that began it, so it can neither resume a task
after a crash nor stop one from another replica. This one works from the shared task store.
"""

import asyncio
import copy
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from uuid import uuid4

from a2a import types as a2a
from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers import RequestHandler, validate_request_params
from a2a.utils import errors
from a2a.utils import task as task_utils
from a2a.utils.constants import DEFAULT_LIST_TASKS_PAGE_SIZE, TERMINAL_TASK_STATES

from tripwright.serving import messages, push
from tripwright.serving.agent import Agent
from tripwright.serving.execution import moved_to
from tripwright.serving.intake import Intake
from tripwright.serving.limits import MAX_WEBHOOKS
from tripwright.serving.runner import Run, Runner
from tripwright.serving.settings import ServingSettings
from tripwright.serving.task_store import WORKING, TaskStore, Webhooks

POLL_SECONDS = 0.25
QUICK_SECONDS = 0.05
CANCELED = a2a.TaskState.TASK_STATE_CANCELED


def _owner(context: ServerCallContext) -> str:
    return context.user.user_name


def _status_event(task: a2a.Task, status: a2a.TaskStatus) -> a2a.TaskStatusUpdateEvent:
    return a2a.TaskStatusUpdateEvent(task_id=task.id, context_id=task.context_id, status=status)


async def _ends_at_once(run: Run) -> a2a.Task | None:
    """A quick step as one event in place of four, with its progress as the status message."""
    with suppress(TimeoutError):
        async with asyncio.timeout(QUICK_SECONDS):
            while run.task.status.state == WORKING:
                await run.changed.wait()
    task, progress = run.task, run.task.history[1:]
    if task.status.state != a2a.TaskState.TASK_STATE_COMPLETED or len(progress) > 1:
        return None
    if progress:
        task.status.message.CopyFrom(progress[0])
    return task


class Handler(RequestHandler):
    def __init__(
        self, agent: Agent, store: TaskStore, runner: Runner, settings: ServingSettings
    ) -> None:
        self._store = store
        self._runner = runner
        self._settings = settings
        self._intake = Intake(agent, store, runner, settings.max_tasks)

    async def _task(self, task_id: str, context: ServerCallContext) -> a2a.Task:
        run = self._runner.runs.get(task_id)
        if run is not None and run.owner == _owner(context):
            return copy.deepcopy(run.task)
        task = await self._store.get(task_id, _owner(context))
        if task is None:
            raise errors.TaskNotFoundError
        return task

    async def _accept(
        self, params: a2a.SendMessageRequest, context: ServerCallContext
    ) -> tuple[a2a.Task, Run | None]:
        configuration, webhooks = params.configuration, []
        task_utils.validate_history_length(configuration)
        if configuration.HasField("task_push_notification_config"):
            webhooks = await self._webhook(configuration.task_push_notification_config, context)
        headers = context.state["headers"]
        return await self._intake.accept(params.message, _owner(context), webhooks, headers)

    async def _changes(
        self, task: a2a.Task, run: Run | None, context: ServerCallContext
    ) -> AsyncGenerator[a2a.Task, None]:
        """The task each time that it may have changed, here or on another replica."""
        while True:
            if run is not None:
                changed = run.changed
                yield run.task
                if self._runner.runs.get(task.id) is run or changed.is_set():
                    await changed.wait()
                    continue
            elif task.id not in self._runner.runs:
                yield await self._task(task.id, context)
                await asyncio.sleep(POLL_SECONDS)
            run = self._runner.runs.get(task.id)

    async def _stream(
        self,
        start: a2a.Task,
        run: Run | None,
        context: ServerCallContext,
        configuration: a2a.SendMessageConfiguration | None = None,
    ) -> AsyncGenerator[Event, None]:
        """The task, then its progress until it ends or asks something new."""
        seen = {message.message_id for message in start.history}
        began = start.status.timestamp.ToNanoseconds()
        yield task_utils.apply_history_length(start, configuration)
        async with aclosing(self._changes(start, run, context)) as changes:
            async for task in changes:
                for message in list(task.history):
                    if message.message_id not in seen and messages.metadata(message, "phase"):
                        seen.add(message.message_id)
                        status = a2a.TaskStatus(state=WORKING, message=message)
                        status.timestamp.GetCurrentTime()
                        yield _status_event(task, status)
                if task.status.state != WORKING and task.status.timestamp.ToNanoseconds() != began:
                    break
        for artifact in task.artifacts:
            yield a2a.TaskArtifactUpdateEvent(
                task_id=task.id, context_id=task.context_id, artifact=artifact, last_chunk=True
            )
        yield _status_event(task, task.status)

    @validate_request_params
    async def on_message_send(
        self, params: a2a.SendMessageRequest, context: ServerCallContext
    ) -> a2a.Task | a2a.Message:
        task, run = await self._accept(params, context)
        if not params.configuration.return_immediately:
            async with aclosing(self._changes(task, run, context)) as changes:
                while task.status.state == WORKING:
                    task = await anext(changes)
        return task_utils.apply_history_length(task, params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: a2a.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event, None]:
        task, run = await self._accept(params, context)
        if task.status.state != WORKING:
            yield task_utils.apply_history_length(task, params.configuration)
            return
        try:
            if run is not None and not run.stored and (whole := await _ends_at_once(run)):
                yield task_utils.apply_history_length(whole, params.configuration)
                return
            async with aclosing(self._stream(task, run, context, params.configuration)) as events:
                async for event in events:
                    yield event
        finally:
            if run is not None and not run.stored:
                self._runner.stop(run)

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: a2a.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event, None]:
        task = await self._task(params.id, context)
        if task.status.state in TERMINAL_TASK_STATES:
            raise errors.UnsupportedOperationError("That task has ended. Get it instead.")
        async with aclosing(self._stream(task, None, context)) as events:
            async for event in events:
                yield event

    @validate_request_params
    async def on_get_task(self, params: a2a.GetTaskRequest, context: ServerCallContext) -> a2a.Task:
        task_utils.validate_history_length(params)
        return task_utils.apply_history_length(await self._task(params.id, context), params)

    @validate_request_params
    async def on_list_tasks(
        self, params: a2a.ListTasksRequest, context: ServerCallContext
    ) -> a2a.ListTasksResponse:
        task_utils.validate_history_length(params)
        size = params.page_size if params.HasField("page_size") else DEFAULT_LIST_TASKS_PAGE_SIZE
        task_utils.validate_page_size(size)
        after = None
        if params.page_token:
            after = task_utils.decode_list_tasks_cursor(params.page_token)
            if after is None or not 0 <= (after.timestamp_ns or 0) < 2**63:
                raise errors.InvalidParamsError("That page token is not one of ours.")
        found, total = await self._store.page(_owner(context), params, after, size + 1)
        page = a2a.ListTasksResponse(page_size=size, total_size=total)
        for task in found[:size]:
            if not params.include_artifacts:
                task.ClearField("artifacts")
            page.tasks.append(task_utils.apply_history_length(task, params))
        if len(found) > size:
            last = found[size - 1]
            cursor = task_utils.ListTasksCursor(last.status.timestamp.ToNanoseconds(), last.id)
            page.next_page_token = task_utils.encode_list_tasks_cursor(cursor)
        return page

    @validate_request_params
    async def on_cancel_task(
        self, params: a2a.CancelTaskRequest, context: ServerCallContext
    ) -> a2a.Task:
        task = await self._task(params.id, context)
        run = self._runner.runs.get(task.id)
        while True:
            if task.status.state in TERMINAL_TASK_STATES:
                raise errors.TaskNotCancelableError("That task has already ended.")
            canceled = moved_to(task, CANCELED)
            webhooks = [] if run and not run.stored else await self._store.replace(task, canceled)
            if webhooks is not None:
                break
            task = await self._store.get(task.id, _owner(context)) or task
        if run := self._runner.runs.get(task.id):
            run.task = canceled
            self._runner.stop(run)
        self._runner.notify(canceled, webhooks)
        return canceled

    async def _webhook(
        self, config: a2a.TaskPushNotificationConfig, context: ServerCallContext
    ) -> Webhooks:
        await push.permitted_address(config.url, self._settings)
        config.id = config.id or config.task_id or uuid4().hex
        return [push.webhook(config, "0.3" if "/" in context.state["method"] else "1.0")]

    async def _configs(
        self, task_id: str, context: ServerCallContext
    ) -> list[a2a.TaskPushNotificationConfig]:
        webhooks = await self._store.webhooks(task_id, _owner(context))
        if webhooks is None:
            raise errors.TaskNotFoundError
        configs = [push.config_of(webhook) for webhook in webhooks]
        for config in configs:
            config.task_id = task_id
        return configs

    async def _replace_webhook(
        self, task_id: str, config_id: str, added: Webhooks, context: ServerCallContext
    ) -> None:
        def change(webhooks: Webhooks) -> Webhooks:
            kept = [webhook for webhook in webhooks if push.config_of(webhook).id != config_id]
            if len(kept + added) > MAX_WEBHOOKS:
                raise errors.InvalidParamsError(f"A task has {MAX_WEBHOOKS} webhooks at most.")
            return kept + added

        if not await self._store.change_webhooks(task_id, _owner(context), change):
            raise errors.TaskNotFoundError

    @validate_request_params
    async def on_create_task_push_notification_config(
        self, params: a2a.TaskPushNotificationConfig, context: ServerCallContext
    ) -> a2a.TaskPushNotificationConfig:
        await self._task(params.task_id, context)
        added = await self._webhook(params, context)
        await self._replace_webhook(params.task_id, params.id, added, context)
        return params

    @validate_request_params
    async def on_get_task_push_notification_config(
        self, params: a2a.GetTaskPushNotificationConfigRequest, context: ServerCallContext
    ) -> a2a.TaskPushNotificationConfig:
        for config in await self._configs(params.task_id, context):
            if config.id == params.id:
                return config
        raise errors.TaskNotFoundError("That task has no such webhook.")

    @validate_request_params
    async def on_list_task_push_notification_configs(
        self, params: a2a.ListTaskPushNotificationConfigsRequest, context: ServerCallContext
    ) -> a2a.ListTaskPushNotificationConfigsResponse:
        configs = await self._configs(params.task_id, context)
        return a2a.ListTaskPushNotificationConfigsResponse(configs=configs)

    @validate_request_params
    async def on_delete_task_push_notification_config(
        self, params: a2a.DeleteTaskPushNotificationConfigRequest, context: ServerCallContext
    ) -> None:
        await self._replace_webhook(params.task_id, params.id, [], context)

    async def on_get_extended_agent_card(
        self, params: a2a.GetExtendedAgentCardRequest, context: ServerCallContext
    ) -> a2a.AgentCard:
        raise errors.UnsupportedOperationError("There is no extended card.")

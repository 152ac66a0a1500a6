"""Wires an agent into an ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from a2a.server.routes import create_jsonrpc_routes
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from tripwright.serving.agent import Agent
from tripwright.serving.cards import card_routes
from tripwright.serving.guard import Guard
from tripwright.serving.handler import Handler
from tripwright.serving.runner import Runner
from tripwright.serving.settings import ServingSettings
from tripwright.serving.task_store import TaskStore
from tripwright.serving.telemetry import configure_traces
from tripwright.storage.database import Database


def create_app(
    agent: Agent,
    settings: ServingSettings,
    database: Database,
    handler_type: type[Handler] = Handler,
) -> Starlette:
    store = TaskStore(database, agent.name, settings.lease_seconds)
    runner = Runner(agent, store, settings)

    async def health(request: Request) -> JSONResponse:
        try:
            await store.ping()
        except sa.exc.SQLAlchemyError:
            return JSONResponse({"status": "the database cannot be reached"}, 503)
        return JSONResponse({"status": "ok", "agent": agent.name, "tasks": len(runner.runs)})

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        flush_traces = configure_traces(agent.name) if settings.traces_url else None
        async with runner.running():
            yield
        if flush_traces:
            await asyncio.to_thread(flush_traces)

    handler = handler_type(agent, store, runner, settings)
    return Starlette(
        routes=[
            *create_jsonrpc_routes(handler, "/", enable_v0_3_compat=True),
            *card_routes(agent, settings),
            Route("/health", health),
            *agent.routes(),
        ],
        middleware=[Middleware(Guard, agent.name, settings)],
        lifespan=lifespan,
    )

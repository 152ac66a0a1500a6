"""Steps that a traveller takes in the page, and servers to take them against."""

import socket
import threading
from contextlib import contextmanager
from functools import partial

import uvicorn

from tests.agents import wait_until
from tripwright.serving.agent import Agent
from tripwright.serving.app import create_app
from tripwright.wiring import Resources
from tripwright_orchestrator import web
from tripwright_orchestrator.web.settings import WebSettings


def ask(page, url, text):
    page.goto(url)
    page.get_by_label("Describe your trip").fill(text)
    page.keyboard.press("Enter")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@contextmanager
def served(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def scripted(converse, *skills):
    """The real page and A2A server, around an orchestrator that says what a test needs."""
    routes = partial(web.routes, WebSettings.read())
    agent = Agent(
        name="orchestrator", description="", skills=skills, converse=converse, routes=routes
    )
    resources = Resources()
    return served(create_app(agent, resources.serving, resources.database))

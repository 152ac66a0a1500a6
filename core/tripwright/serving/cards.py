"""An agent's card, at both well-known paths."""

from email.utils import formatdate
from importlib.metadata import version

from a2a import types as a2a
from a2a.server.routes import create_agent_card_routes
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tripwright.serving.agent import Agent
from tripwright.serving.messages import JSON, MARKDOWN
from tripwright.serving.settings import ServingSettings

PATHS = ("/.well-known/agent-card.json", "/.well-known/agent.json")
VERSION = version("tripwright")


def _card(agent: Agent, *, needs_token: bool) -> a2a.AgentCard:
    card = a2a.AgentCard(
        name=agent.name,
        description=agent.description,
        version=VERSION,
        capabilities=a2a.AgentCapabilities(streaming=True, push_notifications=True),
        default_input_modes=["text/plain", JSON],
        default_output_modes=[MARKDOWN, "text/plain", JSON],
        skills=[
            a2a.AgentSkill(
                id=skill.id,
                name=skill.name,
                description=skill.description,
                examples=skill.examples,
                tags=[*agent.tags, skill.id],
            )
            for skill in agent.skills
        ],
    )
    if needs_token:
        card.security_schemes["bearer"].http_auth_security_scheme.scheme = "bearer"
        card.security_requirements.add().schemes["bearer"].SetInParent()
    return card


def card_routes(agent: Agent, settings: ServingSettings) -> list[Route]:
    started = formatdate(usegmt=True)

    async def serve(request: Request) -> Response:
        # A 0.3 client needs fields that 1.0's schema forbids, and names no version when it asks.
        strict = settings.strict_card and request.url.path == PATHS[0]
        only_new = strict or request.headers.get("a2a-version") == "1.0"
        versions = ["1.0"] if only_new else ["1.0", "0.3"]
        card = _card(agent, needs_token=bool(settings.owners))
        for protocol in versions:
            # The address that the caller used is the one that works for the caller.
            card.supported_interfaces.add(
                url=str(request.base_url), protocol_binding="JSONRPC", protocol_version=protocol
            )
        [route] = create_agent_card_routes(card, cache_control="max-age=60")
        response: Response = await route.endpoint(request)
        response.headers.update({"Vary": "A2A-Version", "Last-Modified": started})
        return response

    return [Route(path, serve) for path in PATHS]

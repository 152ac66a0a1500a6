"""The web page's files and settings, and the drawing of a plan that it has been given.

The page does all its work as an A2A client. `/sheet` reads nothing and stores nothing: it lets the
page and the HTML export share one template.
"""

import asyncio
from pathlib import Path

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import tripwright.render
from tripwright.contracts.plan import CheckedPlan, Plan
from tripwright.contracts.wishes import MAX_DAYS
from tripwright.errors import in_a_sentence
from tripwright_orchestrator.web.settings import WebSettings

STATIC = Path(__file__).parent / "static"
SHARED = Path(tripwright.render.__file__).parent / "templates"

# Not left to `mimetypes`, which Windows can set up to call a module plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'"
# A search engine's suggestions bring their own styles, so they get a document of their own.
_FRAME_POLICY = f"{_LOCKED}; style-src 'unsafe-inline'; frame-ancestors 'self'"


def _page_policy(settings: WebSettings) -> str:
    own = "script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'"
    return (
        f"{_LOCKED}; {own}; frame-ancestors 'none'; img-src 'self' {settings.tile_origin}".strip()
    )


def _file_route(url: str, path: Path, policy: str) -> Route:
    headers = {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        # OpenStreetMap's tile policy asks for a Referer. The origin alone says nothing of the trip.
        "Referrer-Policy": "strict-origin",
        "Cache-Control": "no-cache",
    }

    def serve(request: Request) -> Response:
        return Response(path.read_bytes(), headers=headers, media_type=_MEDIA_TYPES[path.suffix])

    return Route(url, serve)


def _refusal(message: str) -> Response:
    return JSONResponse({"error": {"message": f"The plan cannot be shown: {message}"}}, 400)


def _drawn(document: bytes, contract: type[Plan]) -> Response:
    from tripwright.render.html import plan_fragment

    try:
        plan = contract.model_validate_json(document)
        if len(plan.days) > MAX_DAYS:
            return _refusal(f"it has more than {MAX_DAYS} days.")
        return JSONResponse({"html": plan_fragment(plan)})
    except ValidationError as error:
        return _refusal(in_a_sentence(error))
    except OverflowError:
        return _refusal("its dates run past the end of the calendar.")


async def _sheet(request: Request) -> Response:
    contract = CheckedPlan if "checked" in request.query_params else Plan
    return await asyncio.to_thread(_drawn, await request.body(), contract)


def routes(settings: WebSettings) -> list[BaseRoute]:
    policy = _page_policy(settings)
    tiles = {
        "url": settings.tile_url,
        "credit": settings.tile_credit,
        "creditUrl": settings.tile_credit_url,
    }

    async def page_settings(request: Request) -> Response:
        return JSONResponse({"tiles": tiles if settings.tile_origin else None})

    files = (*STATIC.iterdir(), *SHARED.iterdir())
    assets = [path for path in files if path.suffix in (".js", ".css", ".svg")]
    return [
        _file_route("/", STATIC / "index.html", policy),
        _file_route("/static/frame.html", STATIC / "frame.html", _FRAME_POLICY),
        *(_file_route(f"/static/{path.name}", path, policy) for path in assets),
        Route("/static/settings.json", page_settings),
        Route("/sheet", _sheet, methods=["POST"]),
    ]

"""Turns away what must not reach an agent: foreign pages, strangers and oversized requests."""

import asyncio
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.authentication import SimpleUser
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tripwright.serving.limits import MAX_BODY_BYTES, MAX_BODY_SECONDS, shape_fault
from tripwright.serving.settings import ServingSettings
from tripwright.serving.tokens import owner_of

INVALID_REQUEST = -32600
CONTENT_TYPE_NOT_SUPPORTED = -32005


@dataclass
class _Refused(Exception):
    status: int
    message: str
    code: int = INVALID_REQUEST


class Guard:
    """Cards, health and the page's files are public. Every POST is JSON-RPC, and has an owner."""

    def __init__(self, app: ASGIApp, agent: str, settings: ServingSettings) -> None:
        self._app = app
        self._agent = agent
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            self._check_source(request)
            if request.method == "POST":
                scope["user"] = SimpleUser(self._owner(request))
                receive = _replay(await _read_body(request), receive)
        except ClientDisconnect:
            return None
        except _Refused as refusal:
            error = {"code": refusal.code, "message": refusal.message}
            response = JSONResponse(
                {"jsonrpc": "2.0", "id": None, "error": error},
                refusal.status,
                headers={"WWW-Authenticate": "Bearer"} if refusal.status == 401 else None,
            )
            return await response(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check_source(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        try:
            hostname = urlsplit(f"//{host}").hostname
        except ValueError:
            hostname = None
        # Without tokens, the Host header is all that stops DNS rebinding.
        if not self._settings.owners and hostname not in self._settings.allowed_hosts:
            raise _Refused(403, "This Host is not served. List it in TRIPWRIGHT_HOSTS.")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise _Refused(403, "Pages from another origin may not call this agent.")

    def _owner(self, request: Request) -> str:
        owner = owner_of(self._settings, self._agent, request.headers.get("authorization", ""))
        if owner is None:
            raise _Refused(401, "A valid bearer token is needed.")
        return owner


async def _read_body(request: Request) -> bytes:
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if not media_type.strip().lower().endswith("json"):
        raise _Refused(415, "Send Content-Type: application/json.", CONTENT_TYPE_NOT_SUPPORTED)
    too_large = _Refused(413, f"The request is larger than {MAX_BODY_BYTES // 2**20} MB.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except TimeoutError:
        raise _Refused(408, f"The request took over {MAX_BODY_SECONDS} s to arrive.") from None
    # Python would read UTF-16 as JSON too, which the check of its shape cannot see into.
    if b"\0" in body:
        raise _Refused(400, "The request must be JSON in UTF-8.")
    if fault := shape_fault(bytes(body)):
        raise _Refused(400, fault)
    return bytes(body)


def _replay(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replayed() -> Message:
        return waiting.pop() if waiting else await receive()

    return replayed

"""httpx's asynchronous client, safe on the agents' event loop."""

from typing import Any

import httpx


class HttpClient(httpx.AsyncClient):
    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        try:
            return await super().send(request, **options)
        except AttributeError as error:
            # uvloop has no socket for a connection reset as it opens, which anyio misses.
            if error.name != "getpeername":
                raise
            raise httpx.ConnectError("The connection was reset.", request=request) from error

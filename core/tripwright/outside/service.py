"""Asking an outside service politely, and within bounds of time and size."""

import asyncio
import json
import logging
import zlib
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import httpx
import stamina

from tripwright.errors import TripwrightError
from tripwright.outside.http import HttpClient
from tripwright.outside.settings import SourceSettings
from tripwright.storage.disk import held_for, hold, locked

Result = TypeVar("Result")

logger = logging.getLogger(__name__)

MEGABYTE = 2**20
CONNECT_SECONDS = 10
# A service that a plan can do without is left alone for this long after it fails.
REST_SECONDS = 5 * 60
LONGEST_HOLD_SECONDS = 60 * 60

_trust = cache(httpx.create_ssl_context)


class SourceError(TripwrightError):
    """An outside service gave no usable answer."""


class Passing(SourceError):
    """A failure that another attempt may not meet."""


class Busy(Exception):
    """Raised by a reply's reader when a successful reply really says to come back later."""


@dataclass
class Service:
    """One endpoint. Processes that share a home take turns at it, and keep to its pauses."""

    name: str
    url: str
    seconds: float
    _: KW_ONLY
    settings: SourceSettings
    megabytes: int = 1
    attempts: int = 1
    one_at_a_time: bool = False
    pause: float = 0
    """Between any two requests."""
    busy_pause: float = 60
    """After being told to slow down, when it does not say for how long."""
    least_busy_pause: float = 0
    _flights: dict[object, asyncio.Task[Any]] = field(default_factory=dict, init=False)

    def _mark(self, suffix: str) -> Path:
        """A file by which processes agree about this endpoint."""
        return self.settings.home / "sources" / f"{zlib.crc32(self.url.encode()):08x}{suffix}"

    async def ask(
        self,
        read: Callable[[Any], Result],
        *,
        path: str = "",
        query: Mapping[str, str] | None = None,
        form: Mapping[str, str] | None = None,
    ) -> Result:
        """`read` is given the reply's JSON in a thread, and may trip over any shape it dislikes."""
        if self.settings.offline:
            raise SourceError(f"TRIPWRIGHT_OFFLINE is set, so {self.name} was not asked.")

        @stamina.retry(on=Passing, attempts=self.attempts, timeout=None, wait_initial=0.3)
        async def attempt() -> Result:
            await self._wait_for_turn()
            body, retry_after = await self._fetch(path, query, form)
            try:
                return await asyncio.to_thread(self._read, body, read)
            except Busy:
                raise self._busy(retry_after) from None

        async with locked(self._mark(".lock")) if self.one_at_a_time else nullcontext():
            return await attempt()

    async def if_it_answers(
        self, key: object, fetch: Callable[[], Awaitable[Result]]
    ) -> Result | None:
        """For what a plan can do without. Callers that want the same `key` share one request."""

        async def once() -> Result | None:
            try:
                async with asyncio.timeout(self.seconds * 2):
                    return await fetch()
            except (TripwrightError, TimeoutError) as error:
                logger.info("Going without %s for a while. %s", self.name, error)
                hold(self._mark(".down"), REST_SECONDS)
                return None
            finally:
                del self._flights[key]

        if held_for(self._mark(".down")):
            return None
        if key not in self._flights:
            self._flights[key] = asyncio.create_task(once())
        result: Result | None = await asyncio.shield(self._flights[key])
        return result

    def end_rest(self) -> None:
        """Lets `if_it_answers` try again at once after a failure."""
        hold(self._mark(".down"), 0)

    async def _wait_for_turn(self) -> None:
        wait = held_for(self._mark(".wait"))
        if wait > self.seconds:
            raise SourceError(f"{self.name} has asked for no requests for {wait:.0f} seconds.")
        await asyncio.sleep(wait)
        if self.pause:
            hold(self._mark(".wait"), self.pause)

    async def _fetch(
        self, path: str, query: Mapping[str, str] | None, form: Mapping[str, str] | None
    ) -> tuple[bytes, str]:
        url = httpx.URL(self.url.rstrip("/") + path if path else self.url)
        try:
            async with (
                asyncio.timeout(self.seconds),
                await asyncio.to_thread(self._client) as client,
                client.stream(
                    "POST" if form else "GET", url.copy_merge_params(query or {}), data=form
                ) as reply,
            ):
                return await self._body(reply), reply.headers.get("Retry-After", "")
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise SourceError(f"{self.name} could not be reached at {url.host}.") from None
        except TimeoutError:
            raise SourceError(f"{self.name} did not answer in {self.seconds:g} seconds.") from None
        except httpx.HTTPError:
            raise Passing(f"The reply from {self.name} broke off.") from None

    def _client(self) -> HttpClient:
        """Blocks while it first loads the certificates."""
        product, contact = f"Tripwright/{version('tripwright')}", self.settings.contact
        agent = f"{product} ({contact})" if contact else product
        return HttpClient(
            headers={"User-Agent": agent, "Accept": "application/json"},
            timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
            verify=_trust(),
        )

    async def _body(self, reply: httpx.Response) -> bytes:
        status, retry_after = reply.status_code, reply.headers.get("Retry-After", "")
        if status == httpx.codes.TOO_MANY_REQUESTS or (status >= 500 and retry_after):
            raise self._busy(retry_after)
        if not reply.is_success:
            failure = Passing if status >= 500 else SourceError
            raise failure(f"{self.name} refused the request with HTTP {status}.")
        body = bytearray()
        async for chunk in reply.aiter_bytes():
            body += chunk
            if len(body) > self.megabytes * MEGABYTE:
                raise SourceError(f"The reply from {self.name} is over {self.megabytes} MB.")
        return bytes(body)

    def _read(self, body: bytes, read: Callable[[Any], Result]) -> Result:
        try:
            document = json.loads(body)
        except (ValueError, RecursionError):
            raise Passing(f"The reply from {self.name} is empty, cut short or not JSON.") from None
        try:
            return read(document)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise SourceError(f"The reply from {self.name} is not in its usual form.") from None

    def _busy(self, retry_after: str) -> Passing:
        asked = float(retry_after) if retry_after.isdecimal() else self.busy_pause
        hold(self._mark(".wait"), min(max(asked, self.least_busy_pause), LONGEST_HOLD_SECONDS))
        return Passing(f"{self.name} is too busy to answer.")

"""ADK's model for the settings, on a client that retries 429 and 5xx with backoff."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache

from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse

from tripwright.llm.failure import ModelFailed
from tripwright.llm.settings import ModelSettings

ATTEMPTS = 4
FIRST_WAIT_SECONDS = 0.5
# Each client library has classes of its own for these.
_UNREACHABLE = {"APIConnectionError", "TransportError", "ClientConnectionError", "OSError"}


@asynccontextmanager
async def connected(settings: ModelSettings, max_tokens: int) -> AsyncIterator[BaseLlm]:
    """In a thread, since a vendor's library and certificates are slow to load."""
    async with AsyncExitStack() as clients:
        if settings.is_google:
            yield await asyncio.to_thread(_gemini, settings, clients)
        else:
            yield await asyncio.to_thread(_openai, settings, clients, max_tokens)


def failure_of(error: Exception) -> ModelFailed:
    """Never with the error's own message, which may quote the request or the key."""
    if isinstance(error, ModelFailed):
        return error
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    if isinstance(status, int) and status >= 300:
        return ModelFailed("http_error", status=status)
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if kinds & _UNREACHABLE:
        return ModelFailed("unreachable")
    return ModelFailed("no_credentials" if "GoogleAuthError" in kinds else "nonsense")


class _Discreet(BaseLlm):
    """ADK puts an error's message in its trace, so the error is replaced before ADK sees it."""

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        try:
            replies = super().generate_content_async(llm_request, stream)
            responses = [each async for each in replies]
        except Exception as error:
            raise failure_of(error) from None
        for response in responses:
            yield response


@cache
def _discreet(vendor: type[BaseLlm]) -> Callable[..., BaseLlm]:
    return type(vendor.__name__, (_Discreet, vendor), {"__module__": __name__})


def _gemini(settings: ModelSettings, clients: AsyncExitStack) -> BaseLlm:
    from google.adk.models.google_llm import Gemini
    from google.genai import Client, types

    retries = types.HttpRetryOptions(
        attempts=ATTEMPTS,
        initial_delay=FIRST_WAIT_SECONDS,
        jitter=FIRST_WAIT_SECONDS / 2,
        http_status_codes=[408, 429, *range(500, 600)],
    )
    by_project = settings.vertex and not settings.key
    client = Client(
        vertexai=settings.vertex,
        api_key=settings.key,
        project=settings.project if by_project else None,
        location=settings.location if by_project else None,
        http_options=types.HttpOptions(base_url=settings.url, retry_options=retries),
    )
    clients.callback(client.close)
    clients.push_async_callback(client.aio.aclose)
    return _discreet(Gemini)(model=settings.model or "", client=client)


def _openai(settings: ModelSettings, clients: AsyncExitStack, max_tokens: int) -> BaseLlm:
    from google.adk.integrations.openai import OpenAILlm
    from openai import AsyncOpenAI

    client = AsyncOpenAI(
        base_url=settings.url,
        # With no key given, the library would send OPENAI_API_KEY to whatever this address is.
        api_key=settings.key or "none",
        max_retries=ATTEMPTS - 1,
    )
    clients.push_async_callback(client.close)
    return _discreet(OpenAILlm)(model=settings.model or "", client=client, max_tokens=max_tokens)

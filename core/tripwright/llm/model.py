"""The three ways to use the model. Each raises ModelFailed, and nothing else, when it cannot."""

import asyncio
import importlib
import re
from typing import TypeVar

from pydantic import ValidationError

from tripwright.llm.prompt import NONSENSE, ModelFailed, Output, Prompt, Said
from tripwright.llm.settings import usable_settings

Typed = TypeVar("Typed", bound=Output)

# Some local models think aloud, or fence their JSON, whatever the schema.
_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?)?|```\s*\Z", re.DOTALL)


async def _run(prompt: Prompt, output: type[Output] | None = None, *, web: bool = False) -> Said:
    settings = usable_settings()
    # Loading ADK takes a second or more, which would stall the agent's other tasks.
    await asyncio.to_thread(importlib.import_module, "tripwright.llm.running")
    from tripwright.llm.running import run

    return await run(settings, prompt, output, web=web)


async def ask(prompt: Prompt, output: type[Typed]) -> Typed:
    said = await _run(prompt, output)
    try:
        return output.model_validate_json(_WRAPPING.sub("", said.text))
    except ValidationError:
        raise ModelFailed(NONSENSE) from None


async def search(prompt: Prompt) -> Said:
    """With Google Search, which gives prose: only Vertex can combine it with a typed output."""
    return await _run(prompt, web=True)


async def use_tools(prompt: Prompt) -> None:
    """The result is what the tools did. What the model says is thrown away."""
    await _run(prompt)
    if not prompt.done():
        raise ModelFailed("did not finish with its tools")


class Model:
    ask = staticmethod(ask)
    search = staticmethod(search)
    use_tools = staticmethod(use_tools)

"""Many parts of a check ask the same of each line. The answers are kept until that check ends."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# `asyncio.to_thread` hands it on to the check's threads.
_RESULTS: ContextVar[dict[Hashable, Any] | None] = ContextVar("results", default=None)


@contextmanager
def one_check() -> Iterator[None]:
    token = _RESULTS.set({})
    try:
        yield
    finally:
        _RESULTS.reset(token)


def once_a_check(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Unlike `functools.cache`, it keeps nobody's text afterwards. Callers share each result."""

    @wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        results, key = _RESULTS.get(), (function, args)
        if results is None or kwargs:
            return function(*args, **kwargs)
        if key not in results:
            results[key] = function(*args, **kwargs)
        result: Result = results[key]
        return result

    return remembering

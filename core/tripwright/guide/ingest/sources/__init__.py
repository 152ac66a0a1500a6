"""The outside services that the guide reads, one module each."""

from typing import Any

from tripwright.outside.service import Service
from tripwright.outside.settings import SourceSettings


class Source(Service):
    """A public service whose answers are large and slow, so it is asked one thing at a time."""

    def __init__(self, name: str, url: str, settings: SourceSettings, **limits: Any) -> None:
        seconds = settings.source_seconds
        super().__init__(name, url, seconds, settings=settings, one_at_a_time=True, **limits)

"""Logs that carry the task's id and nothing that a caller wrote, and traces over OTLP."""

import logging
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from opentelemetry import propagate, trace

_task_id: ContextVar[str] = ContextVar("task_id", default="-")
_tracer = trace.get_tracer("tripwright")


class _DiscreetFormatter(logging.Formatter):
    """Libraries and exceptions quote their input, so of those only the place and type are kept."""

    def __init__(self, agent: str) -> None:
        super().__init__()
        self._agent = agent

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("tripwright")
        text = record.getMessage() if ours else f"{record.name}, {record.filename}:{record.lineno}"
        when = self.formatTime(record)
        line = f"{when} {record.levelname} {self._agent} task={_task_id.get()} {text}"
        if record.exc_info and record.exc_info[0]:
            frames = "".join(traceback.format_tb(record.exc_info[2]))
            return f"{line}\n{frames}{record.exc_info[0].__name__}"
        return line


def configure_logs(agent: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_DiscreetFormatter(agent))
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in ("tripwright", f"tripwright_{agent}"):
        logging.getLogger(name).setLevel(level.upper())
    # ADK logs each exception that leaves a node, and a question is one.
    logging.getLogger("google_adk").setLevel(logging.CRITICAL)


def configure_traces(agent: str) -> Callable[[], None]:
    """Gives a function that sends what is still unsent."""
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"tripwright-{agent}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    return provider.shutdown


@contextmanager
def working_on(agent: str, task_id: str, headers: Mapping[str, str]) -> Iterator[None]:
    """`headers` are the caller's, which may name a trace to join."""
    reset = _task_id.set(task_id if task_id.isprintable() else ascii(task_id))
    try:
        with _tracer.start_as_current_span(
            agent,
            context=propagate.extract(headers),
            kind=trace.SpanKind.SERVER,
            attributes={"a2a.task.id": task_id},
            record_exception=False,
        ):
            yield
    finally:
        _task_id.reset(reset)

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.agents import KYOTO, Rpc, all_agents
from tests.collector import collecting
from tripwright.roster import TEAM

TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


def test_one_trace_spans_the_agents_and_logs_carry_the_task_id(tmp_path):
    with (
        collecting() as (endpoint, bodies),
        all_agents(tmp_path, OTEL_EXPORTER_OTLP_ENDPOINT=endpoint) as agents,
    ):
        rpc = Rpc(agents.url)
        rpc.headers["traceparent"] = f"00-{TRACE}-00f067aa0ba902b7-01"
        task = rpc.send(KYOTO)
        log = agents.supervisor.log

    traces = {}
    for body in bodies:
        for group in ExportTraceServiceRequest.FromString(body).resource_spans:
            about = {each.key: each.value.string_value for each in group.resource.attributes}
            for span in (span for scope in group.scope_spans for span in scope.spans):
                traces.setdefault(span.trace_id.hex(), set()).add(about["service.name"])
    assert traces == {TRACE: {f"tripwright-{name}" for name in TEAM[:6]}}
    assert not any(b"Kyoto" in body for body in bodies)
    assert all(f"{name} task={task['id']}" in log for name in TEAM[1:5])

"""Serving an agent over A2A, and calling another."""

import os

# Both are read when the libraries load. The SDK's span on each method is costly and says little,
# and ADK's spans would otherwise carry what callers wrote.
os.environ.setdefault("OTEL_INSTRUMENTATION_A2A_SDK_ENABLED", "false")
os.environ.setdefault("ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS", "false")

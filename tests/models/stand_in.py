"""One loopback server that speaks both Gemini's protocol and OpenAI's, from a script."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "dummy-key-for-the-stand-in"
SUGGESTIONS = '<style>.chip{color:red}</style><a class="chip" href="https://example.org/q">q</a>'


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def is_openai(self):
        return "messages" in self.body

    @property
    def instruction(self):
        if self.is_openai:
            return self.body["messages"][0]["content"]
        return "".join(part["text"] for part in self.body["systemInstruction"]["parts"])

    @property
    def agent(self):
        return re.search(r'internal name is "(\w+)"', self.instruction)[1]

    @property
    def data(self):
        if self.is_openai:
            return json.loads(self.body["messages"][1]["content"])
        return json.loads(self.body["contents"][0]["parts"][0]["text"])

    @property
    def results(self):
        """What the tools have given so far."""
        if self.is_openai:
            return [json.loads(m["content"]) for m in self.body["messages"] if m["role"] == "tool"]
        parts = (part for content in self.body["contents"] for part in content["parts"])
        return [p["functionResponse"]["response"] for p in parts if "functionResponse" in p]


@dataclass
class Status:
    code: int


@dataclass
class Body:
    content: bytes


@dataclass
class Tools:
    names: list
    arguments: dict = field(default_factory=dict)
    with_ids: bool = True


@dataclass
class Seeing:
    """A reply that is made from the whole request."""

    reply: Callable


@dataclass
class Grounded:
    """Each line of a search's answer, with the site that is cited for it or None."""

    lines: list


SILENCE = object()


def _prose(data):
    return {
        "introduction": f"Welcome to {data['cities'][0]}.",
        "titles": [{"day": day["day"], "title": "A fine wander"} for day in data["days"]],
        "stops": [{"id": s["id"], "why": f"{s['name']} is a delight."} for s in data["stops"]],
    }


WELL_BEHAVED = {
    # No reading suits every text. With none, the rules read.
    "profiler": {"language": "en"},
    "activity_finder": {"matches": [], "found": []},
    "restaurant_finder": {"matches": [], "found": []},
    "sight_search": Grounded([("Prices are much as they were.", "prices.example")]),
    "eatery_search": Grounded([("Prices are much as they were.", "prices.example")]),
    "synthesizer": _prose,
    "proofreader": lambda data: {
        "lines": [
            {"id": each["id"], "english": "", "speaks_of": [], "places": []}
            for each in data["lines"]
        ]
    },
    "critic": {"objections": []},
    "itinerary_reader": {"things": []},
    "adviser": Tools(["answer"], {"language": "en", "facts": []}),
    "concierge": {"known": True, "stars": 4.5},
}


def _grounded(lines):
    supports, chunks, start = [], [], 0
    for text, site in lines:
        end = start + len(text.encode())
        if site:
            # Google leaves out an offset of zero.
            segment = {"endIndex": end} | ({"startIndex": start} if start else {})
            supports.append({"segment": segment, "groundingChunkIndices": [len(chunks)]})
            chunks.append({"web": {"uri": f"https://{site}/page", "title": site}})
        start = end + 1
    return {
        "content": {"role": "model", "parts": [{"text": "\n".join(text for text, _ in lines)}]},
        "groundingMetadata": {
            "webSearchQueries": ["ticket prices"],
            "groundingChunks": chunks,
            "groundingSupports": supports,
            "searchEntryPoint": {"renderedContent": SUGGESTIONS},
        },
    }


def _as_gemini(reply):
    if isinstance(reply, Grounded):
        return {"candidates": [_grounded(reply.lines) | {"finishReason": "STOP"}]}
    parts = [{"text": reply}]
    if isinstance(reply, Tools):
        parts = [{"functionCall": {"name": name, "args": reply.arguments}} for name in reply.names]
    return {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}]}


def _as_openai(reply):
    said = {"content": reply}
    if isinstance(reply, Tools):
        calls = [{"name": name, "arguments": json.dumps(reply.arguments)} for name in reply.names]
        said = {
            "tool_calls": [
                {"id": each["name"] if reply.with_ids else "", "type": "function", "function": each}
                for each in calls
            ]
        }
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **said}}
    return {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}


class StandIn:
    """`script[agent]` is a reply, a function of the data, or a list whose last reply repeats."""

    def __init__(self):
        self.script, self.requests = dict(WELL_BEHAVED), []
        self._closing = threading.Event()

    def reset(self):
        self.script, self.requests = dict(WELL_BEHAVED), []

    def always(self, reply):
        self.script = dict.fromkeys([*WELL_BEHAVED, "treasurer"], reply)

    @property
    def agents(self):
        return [request.agent for request in self.requests]

    def settings(self, vendor):
        if vendor == "openai":
            return {
                "TRIPWRIGHT_MODEL": "small",
                "TRIPWRIGHT_MODEL_URL": f"{self.url}/v1",
                "TRIPWRIGHT_MODEL_KEY": KEY,
            }
        google = {"TRIPWRIGHT_MODEL": "gemini-3.8-flash", "GOOGLE_API_KEY": KEY}
        if vendor == "vertex":
            return google | {"GOOGLE_GENAI_USE_VERTEXAI": "1", "GOOGLE_VERTEX_BASE_URL": self.url}
        return google | {"GOOGLE_GEMINI_BASE_URL": self.url}

    def _answer(self, request):
        self.requests.append(request)
        reply = self.script[request.agent]
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        reply = reply(request.data) if callable(reply) else reply
        reply = reply.reply(request) if isinstance(reply, Seeing) else reply
        if reply is SILENCE:
            self._closing.wait()
            reply = Status(504)
        if isinstance(reply, Status):
            # Real services quote the key in their errors.
            error = {"code": reply.code, "message": f"No luck with {KEY}", "status": "FAILED"}
            return reply.code, json.dumps({"error": error}).encode()
        if isinstance(reply, Body):
            return 200, reply.content
        reply = json.dumps(reply) if isinstance(reply, dict) else reply
        return 200, json.dumps((_as_openai if request.is_openai else _as_gemini)(reply)).encode()

    @contextmanager
    def serving(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                headers = {name.lower(): value for name, value in self.headers.items()}
                status, content = answer(Request(self.path, headers, body))
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.send_header("Content-Length", str(len(content)))
                    self.end_headers()
                    self.wfile.write(content)

            def log_message(self, *arguments):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            self.url = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield self
            finally:
                self._closing.set()
                server.shutdown()

"""A model on loopback that follows a script, in any host's wire format, and records what it was sent."""

import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Protocol

from tests.support.waiting import DEADLINE, wait_until


@dataclass
class Say:
    """Ends the turn with this answer. A plain string in a script means the same."""

    text: str


@dataclass
class Call:
    """Calls one of the host's tools. Drivers make the usual ones: `agent.shell("ls")`."""

    name: str
    arguments: dict


@dataclass
class Fail:
    message: str
    status: int = 400


@dataclass
class Hold:
    """Keeps the agent mid-turn until the test releases it, then plays `step`."""

    step: object
    _reached: threading.Event = field(default_factory=threading.Event)
    _released: threading.Event = field(default_factory=threading.Event)

    def wait(self):
        assert self._reached.wait(DEADLINE), "the agent never reached the held step"

    def release(self):
        self._released.set()

    def __call__(self, request):
        self._reached.set()
        self._released.wait(2 * DEADLINE)
        return self.step


@dataclass
class Request:
    body: dict
    text: str  # Every string that the model was sent, but for the descriptions of tools.
    news: str  # Those that follow its own last message: prompts, tool results, reminders.


class Dialect(Protocol):
    """One API's wire format."""

    def is_turn(self, path: str, body: dict) -> bool:
        """False for side requests, such as titles, which are neither scripted nor recorded."""

    def news(self, body: dict) -> object:
        """The part of the conversation that follows the model's last message."""

    def encode(self, step: Say | Call, path: str, body: dict) -> tuple[str, str]:
        """The content type and the body of the response."""


class ScriptedModel:
    """A step is a Say, Call, Fail or Hold, a string, or a function from the Request to a step."""

    def __init__(self, dialect):
        self.requests = []
        self.otherwise = "The script has ended."
        self._dialect = dialect
        self._script = deque()
        self._branches = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.respond = self._respond
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def script(self, *steps):
        """Adds steps, which answer one request each."""
        self._script.extend(steps)

    def when(self, matches, *steps):
        """Steps that go before the script for the requests that `matches` accepts: a subagent's, for instance."""
        self._branches.append((matches, deque(steps)))

    def wait_for(self, words, timeout=DEADLINE):
        """The first request that brought `words` to the model."""
        return wait_until(
            lambda: next((request for request in self.requests if words in request.news), None),
            lambda: f"the model never received {words!r}. It received:\n{self.log()}",
            timeout,
        )

    def wait_for_script(self):
        wait_until(lambda: not self._script, lambda: f"steps remain: {self._script}. Received:\n{self.log()}")

    def log(self):
        return "\n".join(f"--- request {n}\n{request.news[-1200:]}" for n, request in enumerate(self.requests))

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def _respond(self, path, body):
        step = self._play(body) if self._dialect.is_turn(path, body) else Say("Untitled")
        if isinstance(step, Fail):
            error = {"type": "invalid_request_error", "code": step.status, "message": step.message}
            return step.status, "application/json", json.dumps({"type": "error", "error": error})
        return 200, *self._dialect.encode(step, path, body)

    def _play(self, body):
        sent = {name: value for name, value in body.items() if name != "tools"}
        request = Request(body, "\n".join(_strings(sent)), "\n".join(_strings(self._dialect.news(body))))
        with self._lock:
            self.requests.append(request)
            steps = next((steps for matches, steps in self._branches if steps and matches(request)), self._script)
            step = steps.popleft() if steps else self.otherwise
        while callable(step):
            step = step(request)
        return Say(step) if isinstance(step, str) else step


def event_stream(*events, named=True):
    """Server-sent events for `Dialect.encode`, each named after its "type" unless the API names none."""
    text = ""
    for event in events:
        text += f"event: {event['type']}\n" if named else ""
        text += f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n"
    return "text/event-stream", text


def after_last(messages, is_models):
    """For `Dialect.news`."""
    last = max((n for n, message in enumerate(messages) if is_models(message)), default=-1)
    return messages[last + 1 :]


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


class _Handler(BaseHTTPRequestHandler):
    timeout = DEADLINE

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, content_type, text = self.server.respond(self.path, body)
        try:
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())
        except ConnectionError:
            pass  # The agent was interrupted while the step was held.

    def log_message(self, *arguments):
        pass

"""A server on loopback that speaks Anthropic's Messages API and OpenAI's Chat Completions. Its model is a stand-in,
which follows a script and looks at no screenshot."""

import contextlib
import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

MODEL = "stand-in"


@dataclass
class Turn:
    """One reply. A call is a tool's name and its arguments, which for OpenAI may be any text."""

    text: str = ""
    calls: list[tuple[str, Any]] = field(default_factory=list)
    thinking: str = ""


@dataclass
class StandIn:
    url: str
    #: The replies still to give. With none left, a request is refused.
    script: list[Turn]
    requests: list[dict[str, Any]] = field(default_factory=list)
    betas: list[str | None] = field(default_factory=list)


def as_anthropic(turn: Turn, number: int) -> dict[str, Any]:
    content: list[dict[str, Any]] = []
    if turn.thinking:
        content.append({"type": "thinking", "thinking": turn.thinking, "signature": "signed"})
    if turn.text:
        content.append({"type": "text", "text": turn.text})
    for at, (name, given) in enumerate(turn.calls):
        toolset = {} if name in ("computer", "done", "decline") else {"toolset_name": "computer"}
        content.append({"type": "tool_use", "id": f"call-{number}-{at}", "name": name, "input": given, **toolset})
    ending = {"stop_reason": "tool_use" if turn.calls else "end_turn", "usage": {"input_tokens": 1, "output_tokens": 1}}
    return {
        "id": f"reply-{number}",
        "type": "message",
        "role": "assistant",
        "model": MODEL,
        "content": content,
    } | ending


def as_openai(turn: Turn, number: int) -> dict[str, Any]:
    calls = []
    for at, (name, given) in enumerate(turn.calls):
        function = {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)}
        calls.append({"id": f"call-{number}-{at}", "type": "function", "function": function})
    message = {
        "role": "assistant",
        "content": turn.text or None,
        "reasoning_content": turn.thinking,
        "tool_calls": calls,
    }
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return {"id": f"reply-{number}", "object": "chat.completion", "created": 0, "model": MODEL, "choices": [choice]}


@contextlib.contextmanager
def standing_in(*script: Turn) -> Iterator[StandIn]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            model.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            model.betas.append(self.headers["anthropic-beta"])
            word = {"/v1/messages": as_anthropic, "/v1/chat/completions": as_openai}[self.path]
            status, reply = 400, {"error": {"message": "the script has ended"}}
            if model.script:
                status, reply = 200, word(model.script.pop(0), len(model.requests))
            body = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """Prints nothing."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model = StandIn(f"http://127.0.0.1:{server.server_port}", list(script))
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield model
        finally:
            server.shutdown()
